package sheet

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"podium/league"
	"podium/league/files/sheet/games"
)

func TestATableWithAScoreAndPointsIsAskedAbout(t *testing.T) {
	const table = "Rank,Participant,Score,Pts\n1,Ana,3,6\n2,Ben,2,7\n3,Cy,1,2\n"
	_, err := Read(strings.NewReader(table), Options{})
	if _, asked := errors.AsType[*games.Question](err); !asked {
		t.Errorf("got %v, want a question", err)
	}
	file, err := Read(strings.NewReader(table), columns("place,player,score,-"))
	if err != nil || file.Data.Entrants[1].Given.Points != 2 {
		t.Errorf("with its columns named, got %v", err)
	}
}

func answers(given string) Options {
	return Options{Options: games.Options{Answers: strings.Fields(given)}}
}

// wantChoices holds a file to one question, and gives the league that each of its answers makes.
func wantChoices(t *testing.T, text string, o Options, want int) map[string]*league.League {
	t.Helper()
	_, err := Parse([]byte(text), o)
	q, asked := errors.AsType[*games.Question](err)
	if !asked || len(q.Choices) != want {
		t.Fatalf("%s\ngot %v, want a question with %d choices", text, err, want)
	}
	leagues := map[string]*league.League{}
	for _, c := range q.Choices {
		o.Answers = []string{c.Answer}
		leagues[c.Answer] = opened(t, text, o)
	}
	return leagues
}

func TestEachAnswerGivesItsOwnRecords(t *testing.T) {
	type stories = map[string]string // by answer
	for rows, want := range map[string]stories{
		"Player,Opponent,Result // A,B,W // B,A,L // A,B,W // A,B,L": {
			"repeats=once": "A:w B:l, A:w B:l, A:l B:w", "repeats=all": "A:w B:l, B:l A:w, A:w B:l, A:l B:w",
		},
		"P1,P2,Score // A,B,2-1 // B,A,1-2": {"repeats=once": "A:w2 B:l1", "repeats=all": "A:w2 B:l1, B:l1 A:w2"},
		"Date,P1,P2,Winner // 2026-01-05,A,B,A // 2026-01-05,C,D,C // 2026-01-05,E,F,E // 2026-01-05,B,A,A": {
			"repeats=once": "A:w B:l, C:w D:l, E:w F:l", "repeats=all": "A:w B:l, C:w D:l, E:w F:l, B:l A:w",
		},
		"Winner,Loser // A,B // C,A // A,B // C,A": {
			"repeats=once": "A:w B:l, C:w A:l", "repeats=all": "A:w B:l, C:w A:l, A:w B:l, C:w A:l",
		},
		"P1,P2,P3,Winner // A,B,C,A // B,A,C,A // C,A,B,A": {
			"repeats=once": "A:w B:l C:l", "repeats=all": "A:w B:l C:l, B:l A:w C:l, C:l A:w B:l",
		},
		"Date,Winner,Loser // 03/04/2026,A,B // 04/03/2026,C,D": {
			"dates=day-first": "C:w D:l, A:w B:l", "dates=month-first": "A:w B:l, C:w D:l",
		},
		"Week,Winner,Loser // 2,A,B // 2,A,C // 1,D,A": {
			"order=downwards": "D:w A:l, A:w B:l, A:w C:l", "order=upwards": "D:w A:l, A:w C:l, A:w B:l",
			"order=file": "A:w B:l, A:w C:l, D:w A:l",
		},
		`Players,Winner // "A, B & C, D",A`: {"list=players": "A:w B:l C:l D:l", "list=team": "A:w B & C:l D:l"},
		"1st,2nd,3rd // A,B,C // A,B / C,": {
			"joined=players": "A:w1 B:l2 C:l3, A:w1 B:l2 C:l2", "joined=team": "A:w1 B:l2 C:l3, A:w1 B / C:l2",
		},
		"Winner,Loser // A (Elves),B // C,A": {
			"names=same": "A:w B:l, C:w A:l", "names=different": "A (Elves):w B:l, C:w A:l",
		},
		"Winner,Loser // José,B // C,Jose.": {
			"names=same": "José:w B:l, C:w José:l", "names=different": "José:w B:l, C:w Jose.:l",
		},
		"Week,Winner,Loser // 1,A,B // 1,A,B // 2,C,A": {
			"repeats=once": "R1 A:w B:l, R2 C:w A:l", "repeats=all": "A:w B:l, A:w B:l, C:w A:l",
		},
		"Winner,Loser,Notes // A,B,It was a draw. // C,D,cancelled // A,C,good card draw": {
			"remarks=follow": "A:d B:d, A:w C:l", "remarks=ignore": "A:w B:l, C:w D:l, A:w C:l",
		},
		"Round,P1,P2,Score // 1,A,B,2-0 // 2,A,B,0-0": {
			"zeros=draw": "R1 A:w2 B:l, R2 A:d B:d", "zeros=unplayed": "R1 A:w2 B:l, R2 A:? B:?",
		},
		"Game,Player,Won // 1,A,yes // 1,B,no // 2,A,no // 2,C,no": {
			"no-winner=draw": "A:w B:l, A:d C:d", "no-winner=unplayed": "A:w B:l", "no-winner=loss": "A:w B:l, A:l C:l",
		},
	} {
		for answer, l := range wantChoices(t, lines(rows), Options{}, len(want)) {
			if got := story(l); got != want[answer] {
				t.Errorf("%s\n%s gives %s\nwant %s", rows, answer, got, want[answer])
			}
		}
	}
}

func TestSeveralGamesInARoundAreAskedAbout(t *testing.T) {
	const rows = "Date,Round,Winner,Loser // 2026-01-05,1,A,B // 2026-01-05,2,A,C // 2026-01-12,2,C,A"
	got := wantChoices(t, lines(rows), Options{SkipBad: true}, 3)
	for answer, want := range map[string]string{
		"rounds=open": "A:w B:l, A:w C:l, C:w A:l", "rounds=strict": "R1 A:w B:l, R2 A:w C:l",
		"rounds=daily": "R1 A:w B:l, R2 A:w C:l, R3 C:w A:l",
	} {
		if story(got[answer]) != want {
			t.Errorf("%s gives %s", answer, story(got[answer]))
		}
	}
}

func TestWhatTheFileSettlesIsNotAsked(t *testing.T) {
	for rows, want := range map[string]string{
		"Player,Opponent,Score // A,B,2-1 // B,A,1-2":                                         "A:w2 B:l1",
		"Round,P1,P2,Winner // 1,A,B,A // 1,B,A,A":                                            "R1 A:w B:l",
		"Date,Winner,Loser // 2026-01-05 1:15 PM,A,B // 2026-01-05 11:00 AM,B,C":              "B:w C:l, A:w B:l",
		"Date,Game,Winner,Loser // 2026-01-12,3,C,A // 2026-01-05,2,A,B // 2026-01-05,1,B,C":  "B:w C:l, A:w B:l, C:w A:l",
		"Winner,Loser,Start,Time,Colour // A,B,Play,19:30,W // B,C,Draw,20:15,B":              "A:w B:l, B:w C:l",
		"Winner,Loser,Notes,Reported by // A,B,won on the draw,C // B,C,too much card draw,A": "A:w B:l, B:w C:l",
		"P1,P2,Winner,P1 Points,P2 Points // A,B,A,3,0 // A,C,Draw,1,1":                       "A:w B:l, A:d C:d",
		"P1,P2,P3,Location,Winner // A,B,C,Dragon Inn,A":                                      "A:w B:l C:l",
		"1st,2nd // A,B // A,B // B,A":                                                        "A:w B:l, A:w B:l, B:w A:l",
		"1st,2nd // A,B // C,D // A/B,C/D":                                                    "A:w B:l, C:w D:l, A/B:w C/D:l",
	} {
		wantStory(t, rows, Options{}, want)
	}
}

func TestTwoSidesThatDisagreeAreABadRow(t *testing.T) {
	const rows = "Player,Opponent,Score // A,B,2-1 // B,A,1-2 // C,D,2-0 // D,C,2-1"
	wantRefusal(t, lines(rows), answers("repeats=once"), "Line 5: line 4 has the same game with another result")
}

func TestALeftOutColumnThatLooksLikeResultsIsAskedAbout(t *testing.T) {
	for rows, guess := range map[string]string{
		"Winner,2nd,3rd,Last // A,B,C,Dot // B,C,A,Eve":                           "winner,order,order,order",
		"P1,P2,Extra,Winner // A,B,X,A // A,C,Y,A // A,B,C,B":                     "player,player,player,winner",
		"Winner,Loser,Tally // A,B,2-1":                                           "winner,loser,score",
		"P1,P2,Winner,How it went // A,B,A,won // A,C,C,lost":                     "player,player,winner,result",
		"P1,P2,Also,Winner // A,B,C,A // C,B,A,C // P1,P2,Also,Winner // A,B,D,A": "player,player,player,winner",
	} {
		_, err := Parse([]byte(lines(rows)), Options{})
		if q, asked := errors.AsType[*games.Question](err); !asked || q.Option() != guess {
			t.Errorf("%s\ngot %#v", rows, err)
		}
		mustRead(t, lines(rows), columns(guess))
	}
}

func pointsOf(l *league.League) string {
	var points []string
	for _, row := range l.Standings().Rows {
		points = append(points, fmt.Sprint(row.Entrant.Name, " ", row.Points))
	}
	return strings.Join(points, ", ")
}

func TestPointsThatTheLeagueWouldNotGiveAreAskedAbout(t *testing.T) {
	for _, rows := range []string{
		"P1,Pts,P2,Pts,Winner // A,4,B,3,A // A,5,B,9,A",
		"Game,Player,Place,Points // 1,A,1,4 // 1,B,2,3 // 2,A,1,5 // 2,B,2,9",
		"round,table,player,result,points // 1,1,A,w,4 // 1,1,B,l,3 // 2,1,A,w,5 // 2,1,B,l,9",
	} {
		got := wantChoices(t, lines(rows), Options{}, 2)
		exported := opened(t, written(t, WriteResults, got["points=file"]), Options{})
		kept, scored := pointsOf(got["points=file"]), pointsOf(got["points=league"])
		if kept != "B 12, A 9" || pointsOf(exported) != kept || scored != "A 6, B 0" {
			t.Errorf("%s gives %s (exported as %s), or %s", rows, kept, pointsOf(exported), scored)
		}
	}
	halves := lines("P1,Pts,P2,Pts,Winner // A,4,B,3,A // A,2.5,B,1,A")
	wantRefusal(t, halves, answers("points=file"), "which this league cannot give")
	if got := pointsOf(opened(t, halves, answers("points=file points=league"))); got != "A 6, B 0" {
		t.Errorf("the later answer gives %s", got)
	}
}

func TestOnlyAProgramsFileDropsTheAbsent(t *testing.T) {
	const topDeck = `{"TID":"x","rounds":[{"round":1,"tables":[{"players":[{"name":"A"},{"name":"B"}],"winner":"A"}]},
		{"round":2,"tables":[{"players":[{"name":"B"},{"name":"C"}],"winner":"B"}]}]}`
	for text, want := range map[string]league.Status{
		lines("Week,Winner,Loser // 1,A,B // 2,B,C"):                                    league.Active,
		rowsOf("", "1,1,A,w 1,1,B,l 2,1,B,w 2,1,C,l"):                                   league.Active,
		rowsOf(",entry_order", "1,1,A,w,1 1,1,B,l,2 2,1,B,w,2 2,1,C,l,3"):               league.Active,
		rowsOf(",entry_order", "1,1,A,w,1 1,1,B,l,2 1,,C,missed,3 2,1,B,w,2 2,1,C,l,3"): league.Dropped,
		topDeck: league.Dropped,
	} {
		if got := opened(t, text, Options{}).Entrant(1).Status; got != want {
			t.Errorf("%s\nleaves A %s", text, got)
		}
	}
}

func TestAFileWithNothingToReadIsRefused(t *testing.T) {
	for rows, want := range map[string]string{
		"Winner,Loser":                                    "I read a row for each match",
		"round,table,player,result":                       "I read a row for each match",
		"P1,P2,Winner // A,B, // C,D,":                    "Left out for having no result",
		"P1,P2,Winner // Note: nothing was played in May": "Passed over as a title",
		"P1,P2,Winner // A,B,Z // C,BYE,C":                "No row can be read",
		"round,table,player,result // 1,1,A,w // 1,1,B,w": "two winners",
		"Rank,Player,Points // 1,A,many":                  "No row can be read",
		`{"data":{},"rounds":{"first":[]}}`:               "I read Podium's league.json",
		`{"event":"Cup","rounds":{"first":[]}}`:           "I read Podium's league.json",
		`[{"rounds":{"first":[]}}]`:                       "I read Podium's league.json",
		`{"version":"3.1","matches":[]}`:                  "I read Podium's league.json",
	} {
		wantRefusal(t, lines(rows), Options{SkipBad: true}, want)
	}
}
