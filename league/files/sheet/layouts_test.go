package sheet

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/progress"
)

// lines makes a file of rows that are separated by " // ".
func lines(rows string) string { return strings.ReplaceAll(rows, " // ", "\n") + "\n" }

func columns(words string) Options { return Options{Options: games.Options{Columns: words}} }

// story tells a league's tables in a line: the round if it has one, then each seat's outcome and games or place.
func story(l *league.League) string {
	var tables []string
	for _, t := range l.Tables() {
		var parts []string
		if t.Kind == league.InPlayoff {
			parts = append(parts, "playoff")
		} else if t.Round > 0 {
			parts = append(parts, fmt.Sprint("R", t.Round))
		}
		for _, seat := range t.Seats {
			figure := strings.TrimPrefix(fmt.Sprint(seat.GameWins+seat.Place), "0")
			parts = append(parts, l.Entrant(seat.Entrant).Name+":"+(seat.Outcome.String() + "?")[:1]+figure)
		}
		tables = append(tables, strings.Join(parts, " "))
	}
	return strings.Join(tables, ", ")
}

func wantStory(t *testing.T, rows string, o Options, want string) {
	t.Helper()
	file, err := Read(strings.NewReader(lines(rows)), o)
	if err != nil {
		t.Errorf("%s\n%v", rows, err)
	} else if got := story(league.FromData(file.Data)); got != want {
		t.Errorf("%s\ngot  %s\nwant %s\n%v", rows, got, want, file.How)
	}
}

func TestARowPerMatch(t *testing.T) {
	const want = "Ana:w2 Ben:l1, Cy:l Di:w2, Ana:d1 Cy:d1, Ed:b"
	for _, rows := range []string{
		"Player 1,Player 2,P1 Wins,P2 Wins // Ana,Ben,2,1 // Cy,Di,0,2 // Ana,Cy,1,1 // Ed,BYE,2,0",
		"games_b;playerB;games_a;playerA // 1;Ben;2;Ana // 2;Di;0;Cy // 1;Cy;1;Ana // 2;Ed;0;bye",
		"Home,Home Score,Away Score,Away // Ana,2,1,Ben // Cy,0,2,Di // Ana,1,1,Cy // Ed,,,",
		"Player,Score,Player,Score // Ana,2,Ben,1 // Cy,0,Di,2 // Ana,1,Cy,1 // Ed,2,-,0",
		"Name,Score,Opponent,Opponent Score // Ana,2,Ben,1 // Cy,0,Di,2 // Ana,1,Cy,1 // Ed,2,** BYE **,0",
		"Player,Opponent,Wins,Losses,Draws // Ana,Ben,2,1,0 // Cy,Di,0,2,0 // Ana,Cy,1,1,1 // Ed,,2,0,0",
		"Player One,vs,Player Two,Result // Ana,vs,Ben,2–1 // Cy,vs,Di,0:2 // Ana,vs,Cy,1-1-1 // Ed,,,Bye",
		"Player 1,Player 2,Winner,Score // Ana,Ben,ana,2-1 // Cy,Di,Di,2-0 // Ana,Cy,Draw,1-1 // Ed,Bye,Ed,",
		"Player 1,Player 2,Winner,Score // Ana,Ben,1,2-1 // Cy,Di,Player 2,0-2 // Ana,Cy,tie,1-1 // Ed,Bye,,",
		"Player 1,Player 2,Result // Ana,Ben,Ana won 2-1-0 // Cy,Di,Di won 2-0-0 // Ana,Cy,1-1-0 Draw // Ed,,Ed was assigned a bye",
		"Player,Opponent,Result // Ana,Ben,Won 2-1 // Cy,Di,L (0-2) // Ana,Cy,Draw 1-1 // Ed,,Bye",
		"Player,Opponent,Result,Games // Ana,Ben,W,2-1 // Cy,Di,L,0-2 // Ana,Cy,D,1-1 // Ed,BYE,W,2-0",
		"Match,Score // Ana vs Ben,2-1 // Cy vs. Di,0-2 // Ana v Cy,1-1 // Ed vs BYE,2-0",
		"Spieler 1;Spieler 2;Ergebnis // Ana;Ben;2:1 // Cy;Di;0:2 // Ana;Cy;1:1 // Ed;Freilos;2:0",
		"| Player 1 | Player 2 | Score | // |---|:-:|---| // | Ana | Ben | 2-1 | // | Cy | Di | 0-2 | // | Ana | Cy | 1-1 | // | Ed | BYE | |",
		"\"Spring\" league // Player 1,Player 2,P1 Wins,P2 Wins // Ana,Ben,2,1 // Cy,Di,0,2 // ,,0,0 // Player 1,Player 2,P1 Wins,P2 Wins // Ana,Cy,1,1 // Ed,,2,0 // Total,,5,4",
		"Rank,Player,Points,,Player 1,Player 2,Score // 1,Ana,4,,Ana,Ben,2-1 // 2,Di,3,,Cy,Di,0-2 // 3,Ed,3,,Ana,Cy,1-1 // 4,Cy,1,,Ed,, // 5,Ben,0",
		"Rank,Player,Points // 1,Ana,4 // 2,Di,3 //  // Player 1,Player 2,Score // Ana,Ben,2-1 // Cy,Di,0-2 // Ana,Cy,1-1 // Ed,,",
		"Player,Opponent,Score // Ana,Ben,2-1 // Ben,Ana,1-2 // Cy,Di,0-2 // Ana,Cy,1-1 // Di,Cy,2-0 // Cy,Ana,1-1 // Ed,BYE,2-0",
	} {
		wantStory(t, rows, Options{}, want)
	}
	for rows, want := range map[string]string{
		"Winner,Loser // Ana,Ben // Ben,Cy":                                                "Ana:w Ben:l, Ben:w Cy:l",
		"Loser,Score,Winner // Ben,2-1,Ana // Cy,1-1,Ben":                                  "Ana:w2 Ben:l1, Ben:d1 Cy:d1",
		"winner_name,winner_games,loser_name,loser_games // Ana,2,Ben,1 // Ben,1,Cy,1":     "Ana:w2 Ben:l1, Ben:d1 Cy:d1",
		"Winner,Loser,Draw // Ana,Ben,FALSE // Ben,Cy,TRUE // Cy,Ana,1":                    "Ana:w Ben:l, Ben:d Cy:d, Cy:d Ana:d",
		"Player 1,Player 2,Winner,Loser // Ana,Ben,Ben,Ana":                                "Ana:l Ben:w",
		"Player 1,Player 2,P1 Points,P2 Points // Ana,Ben,0,3 // Ana,Cy,1,1 // Ben,Cy,0,0": "Ana:l Ben:w, Ana:d Cy:d",
		"P1,P2,Score,Notes // Ana,Ben,0-0, // Ana,Cy,0-0,not played // Cy,Di,2-0,":         "Ana:d Ben:d, Cy:w2 Di:l",
		"Player 1,Player 2,Score,Status // Ana,Ben,2-0,done // Ana,Cy,2-0,Cancelled":       "Ana:w2 Ben:l",
		"Player 1,Player 2,First player,Winner // Ana,Ben,Ben,Ana":                         "Ana:w Ben:l",
		"Player 1,Player 2,Winner // Player 2,Player 1,Player 1":                           "Player 2:l Player 1:w",
		"Player 1,P1 ID,Player 2,P2 ID,Winner // Al,7,Bo,8,Bo // Al,9,Bo,8,Al":             "Al:l Bo:w, Al:w Bo:l",
		"Player 1,Player 2,Winner // \"Lee, Ana\",\"Ray, Ben\",\"Ray, Ben\" // =1+1,@x,@x": "Lee, Ana:l Ray, Ben:w, =1+1:l @x:w",
	} {
		wantStory(t, rows, Options{}, want)
	}
}

func TestARowPerPodOrSeat(t *testing.T) {
	const won, placed = "Ana:l Ben:w Cy:l, Di:w Ana:l Ben:l Cy:l", "Ana:l2 Ben:w1 Cy:l3, Di:w1 Ana:l2 Ben:l2 Cy:l4"
	const ordered, first = "Ben:w1 Ana:l2 Cy:l3, Di:w1 Ana:l2 Ben:l3 Cy:l4", "Ben:w Ana:l Cy:l, Di:w Ana:l Ben:l Cy:l"
	for rows, want := range map[string]string{
		"Seat 1,Seat 2,Seat 3,Seat 4,Winner // Ana,Ben,Cy,,Ben // Di,Ana,Ben,Cy,Di":                                                     won,
		"P1,P2,P3,P4,Winning seat // Ana,Ben,Cy,N/A,2 // Di,Ana,Ben,Cy,1":                                                               won,
		"Players,Winner // \"Ana, Ben, Cy\",Ben // Di; Ana; Ben; Cy,Di":                                                                 won,
		"Players,P1,P2,P3,P4,Winner // 3,Ana,Ben,Cy,BYE,Ben // 4,Di,Ana,Ben,Cy,Di":                                                      won,
		"Winner,Loser 1,Loser 2,Loser 3 // Ben,Ana,Cy, // Di,Ana,Ben,Cy":                                                                first,
		"Winner,Opponents // Ben,Ana / Cy // Di,Ana / Ben / Cy":                                                                         first,
		"1st,2nd,3rd,4th // Ben,Ana,Cy, // Di,Ana,Ben,Cy":                                                                               ordered,
		"Fourth place,Third place,Runner-up,Winner // ,Cy,Ana,Ben // Cy,Ben,Ana,Di":                                                     ordered,
		"Date,Finishing order // 2026-01-05,Ben > Ana > Cy // 2026-01-05,Di > Ana > Ben > Cy":                                           ordered,
		"P1,Place 1,P2,Place 2,P3,Place 3,P4,Place 4 // Ana,2,Ben,1,Cy,3,, // Di,1st,Ana,2nd,Ben,2nd,Cy,4th":                            placed,
		"P1,P2,P3,Winner,2nd // Ana,Ben,Cy,Ben,Cy":                                                                                      "Ana:l Ben:w1 Cy:l2",
		"P1,P2,P3,Winner // Ana,Ben,Cy,Draw // guest,Ana,guest,guest":                                                                   "Ana:d Ben:d Cy:d, guest:w Ana:l guest:l",
		"Game ID,Player,Place // 7,Ana,2 // 9,Di,1 // 7,Ben,1 // 7,Cy,3 // 9,Ana,2 // 9,Ben,2 // 9,Cy,4":                                placed,
		"Game,Player,Position // 7,Ana,2 // 7,Ben,1 // 7,Cy,3 // 9,Di,1 // 9,Ana,2 // 9,Ben,2 // 9,Cy,4":                                placed,
		"game,name,won // a,Ana,no // a,Ben,yes // a,Cy,no // b,Di,1 // b,Ana,0 // b,Ben,0 // b,Cy,0":                                   won,
		"Game #,Seat,Pilot,Winner // 1,1,Ana, // ,2,Ben,x // ,3,Cy, // 2,1,Di,x // ,2,Ana, // ,3,Ben, // ,4,Cy,":                        won,
		"Match,Player,Winner // 1,Ana,Ben // 1,Ben,Ben // 1,Cy,Ben // 2,Di,Di // 2,Ana,Di // 2,Ben,Di // 2,Cy,Di":                       won,
		"Date,Pod,Player,Result // 1/13/26,1,Ana,L // 1/13/26,1,Ben,W // 1/13/26,1,Cy,L // 1/20/26,1,Di,W // 1/20/26,1,Ana,L":           "Ana:l Ben:w Cy:l, Di:w Ana:l",
		"round,table,player,place // 1,1,Ana,1 // 1,1,Ben,1 // 1,1,Cy,1":                                                                "R1 Ana:d1 Ben:d1 Cy:d1",
		"round,table,player,result,place // 1,1,Ana,draw,1 // 1,1,Ben,,1 // 1,1,Cy,,3":                                                  "R1 Ana:d1 Ben:d1 Cy:l3",
		"round,table,player,result,game_wins,opponent,winner // 1,1,Ana,win,2,Ben,x // 1,1,Ben,loss,1,Ana,x // 1,2,Cy,w,2 // 1,2,BYE,l": "R1 Ana:w2 Ben:l1, R1 Cy:b",
	} {
		wantStory(t, rows, Options{}, want)
	}
}

func TestRoundsAreFound(t *testing.T) {
	const two = "R1 A:w B:l, R2 A:l C:w"
	for rows, want := range map[string]string{
		"Round,P1,P2,Winner // 7,A,C,C // 6,A,B,A":                                                                  two,
		"Week,P1,P2,Winner // Week 10,A,C,C // Week 9,A,B,A":                                                        two,
		"P1,P2,Winner // Round 1 // A,B,A // Round 2 // A,C,C":                                                      two,
		"Round 1 // P1,P2,Winner // A,B,A //  // Round 2 // P1,P2,Winner // A,C,C":                                  two,
		"Date,Round,P1,P2,Winner // 2026-02-01,1,A,C,C // 2026-01-25,1,A,B,A":                                       two,
		"Round,Table,Player,Opponent,Result // 1,1,A,B,W // 1,1,B,A,L // 2,1,A,C,L // 2,1,C,A,W":                    two,
		"Round,P1,P2,Winner // 1,A,B,A // ,C,D,D // 2,A,D,":                                                         "R1 A:w B:l, R1 C:l D:w, R2 A:? D:?",
		"Week,P1,P2,Winner // 1,A,B,A // 1,A,C,C":                                                                   "A:w B:l, A:l C:w",
		"Round,P1,P2,Winner // Final,A,C,C // 1,A,B,A // 1,C,D,C // Semifinals,A,D,A // Semifinals,B,C,C":           "R1 A:w B:l, R1 C:w D:l, playoff A:w D:l, playoff C:w B:l, playoff A:l C:w",
		"Event,Round,P1,P2,Winner // May,1,A,B,A // May,Final,A,B,B // June,1,A,B,A // June,Final,A,B,A":            "R1 A:w B:l, R2 A:l B:w, R3 A:w B:l, R4 A:w B:l",
		"Round,Pod,P1,P2,P3,Winner // 1,1,A,guest,B,A // 1,2,guest,C,guest,C // 1,,D,E,,Bye // 2,1,A,C,guest,guest": "R1 A:w guest:l B:l, R1 guest:l C:w guest:l, R1 D:b, R1 E:b, R2 A:l C:l guest:w",
	} {
		wantStory(t, rows, Options{Set: assignments("last-tiebreak=entry")}, want)
	}
}

func TestWhatCouldBeReadTwoWaysIsAsked(t *testing.T) {
	for _, c := range []struct{ rows, why, guess, answer, want string }{
		{"Ana,2-1,Ben // Ben,2-0,Ana", "no headings that I know", "player,score,player", "player,score,player", "Ana:w2 Ben:l1, Ben:w2 Ana:l"},
		{"Player 01,Player 02 // Player 02,Player 01", "no headings", "player,player", "loser,winner", "Player 01:l Player 02:w, Player 02:l Player 01:w"},
		{"P1,P2,P3 // Ana,Ben,Cy", "says who won", "player,player,player", "order,order,order", "Ana:w1 Ben:l2 Cy:l3"},
		{"Round,Winner,P1,P2 // 0,1,Ana,Ana,Ben // 1,2,Ben,Ana,Ben", "more cells than there are headings", "", "-,round,winner,player,player", "R1 Ana:w Ben:l, R2 Ana:l Ben:w"},
		{"P1,P2,Also,Winner // Ana,Ben,Cy,Ana // Cy,Ana,Ben,Cy", "Column 3 holds players", "player,player,player,winner", "player,player,player,winner", "Ana:w Ben:l Cy:l, Cy:w Ana:l Ben:l"},
		{"P1,P2,Result // Ana,Ben,1 // Ana,Cy,0", "No row can be read", "player,player,result", "", ""},
		{"P1,P2,P3,P1 Points,P2 Points,P3 Points // Ana,Ben,Cy,0,7,0", "says who won", "", "player,player,player,points,points,points", "Ana:l Ben:w Cy:l"},
		{"P1,P2,Winner,,P1,P2,Winner // Ana,Ben,Ana,,Ana,Cy,Cy", "Several columns name a winner", "", "", ""},
		{"Kto,Ile,Z kim,Ile // Ana,2,Ben,1 // Ben,0,Ana,2", "no headings", "", "player,wins,player,wins", "Ana:w2 Ben:l1, Ben:l Ana:w2"},
		{"ID,Player,Result // 1,Ana,W // 1,Ben,L // 2,Ana,L // 2,Ben,W", "which rows make up a game", "-,player,result", "game,player,result", "Ana:w Ben:l, Ana:l Ben:w"},
	} {
		_, err := Read(strings.NewReader(lines(c.rows)), Options{SkipBad: true})
		q, asked := errors.AsType[*games.Question](err)
		if !asked || !strings.Contains(q.Error(), c.why) || c.guess != "" && strings.Join(q.Guess, ",") != c.guess || len(q.Rows) < 2 {
			t.Errorf("%s\ngot %v %+v", c.rows, err, q)
		}
		if c.answer != "" {
			wantStory(t, c.rows, columns(c.answer), c.want)
		}
	}
	wantRefusal(t, lines("Ana,Ben,2-1"), columns("player,foe,score"), `"foe" is not a word for a column`)
	wantRefusal(t, lines("Ana,Ben,Cy // Cy,Ben,Ana"), columns("order,order"), "The file has 3 columns, and columns has 2 words")
}

func TestBadRowsAreAllListedAndTakeTheirGames(t *testing.T) {
	for rows, causes := range map[string][]string{
		"P1,P2,Winner,Score // A,B,A,2-0 // A,C,Z, // A,a,A, // A,#REF!,A, // A,D,A,0-2 // A,E,E,2-1 // A,F,,2-Jan-2026 // A,G,,Jr,2-0": {
			`Line 3: the winner, "Z", is not`, "Line 4: a is seated twice", "Line 5: #REF! is a spreadsheet's error", "Line 6: the games contradict",
			"Line 7: E is given as the winner, but", `Line 8: "2-Jan-2026" is a date`, "Line 9: the row has more cells",
		},
		"P1,P1 Wins,P2,P2 Wins // A,2,B,0 // A,1,C, // A,two,D,0 // A,0,,2": {"Line 3: only one of A and C", `Line 4: P1 Wins is "two"`, "Line 5: a seat has a result, but no player"},
		"Game,Player,Place // 1,A,1 // 1,B,2 // 2,A,1 // 2,C,1 // 2,D,3 // 3,A,1 // 3,E,x // 3,F,2 // 4,G,2 // 4,H,3": {
			"Line 5: the game has two winners, A (line 4) and C", `Line 8: Place is "x"`, "Line 10: the game has places, but nobody in first",
		},
		"Round,P1,P2,Winner // 1,A,B,A // 1,A,C,A":                                         {"Line 3: A is seated twice in round 1, here and on line 2"},
		"round,table,player,result // 1,1,A,w // 1,1,B,l // 1,2,C,w // x,2,D,l // 1,2,E,l": {`Line 5: round is "x"`},
	} {
		o := answers("rounds=strict")
		_, err := Read(strings.NewReader(lines(rows)), o)
		o.SkipBad = true
		file, skipped := Read(strings.NewReader(lines(rows)), o)
		bad, _ := errors.AsType[BadRows](err)
		if len(bad) != len(causes) || skipped != nil || file.Skipped.Error() != err.Error() {
			t.Errorf("%s\n%v\n%v", rows, err, skipped)
			continue
		}
		for i, cause := range causes {
			if got := bad[i].Phrase().String(); !strings.HasPrefix(got, cause) {
				t.Errorf("got %s\nwant %s", got, cause)
			}
		}
		if got := fmt.Sprint(records(league.FromData(file.Data))); got != "[A 1-0-0 B 0-1-0]" {
			t.Errorf("%s leaves %s", rows, got)
		}
	}
}

func TestAnImportSaysHowItRead(t *testing.T) {
	file := mustRead(t, lines("When,Date,P1,P2,Games 1,Games 2 // noon,1 Feb,Ana,Ben,0,0 // ,1 Feb,Cy,,2,0 // ,1 Feb,Ana,stranger,2,0"), Options{})
	said := fmt.Sprint(file.How, file.Notes)
	for _, want := range []string{
		"a row per match", "Games 2 as wins", "Columns left out: When.", "no rounds. So the games are open play", "agreed draw: line 2", "given a bye: line 3",
		`"1 feb" (line 2) does not name one day`, "not listed: stranger",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in %s", want, said)
		}
	}
}

func TestDecksPlacesAndDatesAreKept(t *testing.T) {
	const want = `round,table,player,result,game_wins,game_draws,player_id,phase,stage,entry_order,place,deck,date
1,1,Ana,win,,,,Main,open,1,1,Elves,2026-03-02
1,1,Ben,loss,,,,Main,open,2,2,'=Storm,2026-03-02
1,1,Cy,loss,,,,Main,open,3,3,,2026-03-02
`
	for _, dates := range [][2]string{
		{"2026-03-02T23:30:00-06:00", ""}, {"3/2/26", "3/13/26"}, {"02/03/2026 19:00", "13/03/2026"}, {"2.3.2026", ""}, {"46083", ""}, {`"Mon, March 2nd, 2026"`, ""}, {"2-Mar-26", ""},
	} {
		text := lines("Date,1st,Deck 1,2nd,Deck 2,3rd,Deck 3 // " + dates[0] + ",Ana,Elves,Ben,=Storm,Cy, // " + dates[1] + ",Ana,,Cy,,Ben,")
		got := written(t, WriteResults, opened(t, text, Options{}))
		if !strings.HasPrefix(got, want) || written(t, WriteResults, opened(t, got, Options{})) != got {
			t.Errorf("%s:\n%s", dates[0], got)
		}
	}
}

func TestAFinalTableMakesAFinishedLeague(t *testing.T) {
	const head = "rank,player,points,wins,losses,draws,byes,status\n"
	for rows, want := range map[string]string{
		"rank,player,points // 2,Ben,9 // 1,Ana,7 // T2,Cy,9":                                  "1,Ana,7,0,0,0,0,Champion // 2,Ben,9,0,0,0,0, // 2,Cy,9,0,0,0,0,",
		"Pos;Name;Username;Games;W;L;D;Pts // 1;Ana;a1;3;2;0;1;7,5 // 2;Ben;b2;3;1;2;0;3":      "1,Ana,7.50,2,0,1,0,Champion // 2,Ben,3.00,1,2,0,0,",
		"First Name,Last Name,Record,OMW% // Ben,Ray,1-2-0,50% // Ana,Lee,2-0-1,40%":           "1,Ana Lee,7,2,0,1,0,Champion // 2,Ben Ray,3,1,2,0,0,",
		"Place,Player,Week 1,Week 2,Total // 1st,Ana,3,3,6 // 2nd,Ben,0,-1,-1 // Total,,3,2,5": "1,Ana,6,0,0,0,0,Champion // 2,Ben,-1,0,0,0,0,",
	} {
		l := adopted(t, mustRead(t, lines(rows), Options{}), opening).League
		got := written(t, WriteStandings, l)
		if got != head+lines(want) || !l.Over() || progress.Apply(l, moderator, opening, progress.Reopen) == nil {
			t.Errorf("%s\n%s", rows, got)
		}
		for _, text := range []string{got, written(t, WriteLeague, l)} {
			if again := written(t, WriteStandings, adopted(t, mustRead(t, text, Options{}), opening).League); again != got {
				t.Errorf("%s comes back as\n%s", text, again)
			}
		}
	}
	wantRefusal(t, lines(`rank,player,points // 1,Ana,"1,500" // 2,Ben,900`), Options{}, `Line 2: "1,500" is not a number of points`)
}

func TestFormsAndMirroredRows(t *testing.T) {
	wantStory(t, "Timestamp,Your name,Opponent,Games you won,Games you lost // 2026-01-05 19:00,Ana,Ben,2,1", Options{}, "Ana:w2 Ben:l1")
	wantStory(t, "Your name,Your wins,Your opponent,Opponent's wins // Ana,1E+00,Ben,2.00E+00", Options{}, "Ana:l1 Ben:w2")
	wantStory(t, "Round,Table,Player,Opponent,Result // 1,1,Ana,Ben,Win // 1,1,Ben,Ana,Loss // 1,2,Cy,BYE,Win", Options{}, "R1 Ana:w Ben:l, R1 Cy:b")
	wantStory(t, "Winner,Player,Opponent,Score // Ana,Ana,Ben,2-0-0 // Cy,Cy,,Bye", Options{}, "Ana:w2 Ben:l, Cy:b")
}
