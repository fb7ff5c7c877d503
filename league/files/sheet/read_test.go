package sheet

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"podium/league"
	"podium/league/rules/bracket"
	"podium/league/rules/settings"
)

const sample = `round,table,player,result,game_wins,game_draws
1,1,José,win,2,0
1,1,O'Neil,loss,1,0
1,2,Cy,draw,1,1
1,2,Dee,draw,1,1
1,,Eli,bye,2,0
2,1,José,loss,0,0
2,1,Eli,win,2,0
2,2,Cy,win,1,0
2,2,O'Neil,loss,0,0
2,,Dee,missed,,
`

// rowsOf makes a file of rows that are separated by spaces.
func rowsOf(extraHeadings, rows string) string {
	return "round,table,player,result" + extraHeadings + "\n" + strings.Join(strings.Fields(rows), "\n") + "\n"
}

func opened(t *testing.T, text string, o Options) *league.League {
	t.Helper()
	return league.FromData(mustRead(t, text, o).Data)
}

func packed(text string) string {
	var out bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = packer.Write([]byte(text))
	packer.Close()
	return out.String()
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const want = `rank,player,points,wins,losses,draws,byes,omw,gw,ogw
1,Eli,6,2,0,0,1,0.500000000,1.000000000,0.400000000
2,Cy,4,1,0,1,0,0.333333333,0.583333333,0.388888889
3,José,3,1,1,0,0,0.666666667,0.400000000,0.666666667
4,Dee,1,0,1,1,0,0.666666667,0.444444444,0.583333333
5,O'Neil,0,0,2,0,0,0.583333333,0.333333333,0.491666667
`
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(sample) }
	eachLine := func(change func(cells []string) []string) (text string) {
		for _, line := range strings.Fields(sample) {
			text += strings.Join(change(strings.Split(line, ",")), ",") + "\n"
		}
		return text
	}
	utf16 := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(replace(",", "\t", "\n", "\r\n"))
		return text
	}
	lines := strings.Fields(sample)
	slices.Reverse(lines[1:])
	for name, text := range map[string]string{
		"as written":     sample,
		"gzip":           packed(sample),
		"mark":           "\ufeff" + sample,
		"UTF-16 LE":      utf16(unicode.LittleEndian),
		"UTF-16 BE":      utf16(unicode.BigEndian),
		"semicolons":     "sep=;\n" + replace(",", ";"),
		"CR":             replace("\n", "\r"),
		"no last break":  strings.TrimSpace(sample),
		"spaces":         replace(",", " , "),
		"quotes":         `"` + strings.TrimSuffix(replace(",", `", "`, "\n", "\"\n\""), `"`),
		"headings":       replace("round,table,player,result,game_wins,game_draws", "Round #,TABLE,Player,Result,Game Wins,game-draws"),
		"letters":        replace(",win,", ",W,", ",loss,", ",l,", ",draw,", ",D,", ",bye,", ",BYE,"),
		"blank rows":     replace("\n", "\n\n,,,,,\n"),
		"title":          "Spring league: round by round, table by table,,\n\n" + sample,
		"headings again": replace("2,1,José", lines[0]+"\n2,1,José"),
		"columns":        eachLine(func(c []string) []string { return []string{"", c[5], c[3], "note", c[2], c[0], c[4], c[1]} }),
		"rows reversed":  strings.Join(lines, "\n"),
		"dashes":         replace("missed,,", "missed,-,–"),
		"short rows":     replace("missed,,", "missed", "bye,2,0", "bye"),
		"numbers":        replace("\n1,1,", "\nRound 1,1.0,", "\n1,2,", "\nR1,#2,", "\n2,2,", "\n２,Table 2,"),
		"table names":    replace("\n1,1,", "\n1,Feature,", "\n1,,", "\n1,-,", "\n2,,", "\n2,0,"),
		"spellings":      replace("2,1,José", "2,1,JOSE\u0301\u200b", "2,2,O'Neil", "2,2,o’neil"),
	} {
		if got := written(t, WriteStandings, opened(t, text, Options{})); got != want {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestWrongFilesAreRefusedByLineAndCause(t *testing.T) {
	const games = ",game_wins,game_draws"
	var crowd, season strings.Builder
	for i := range league.MaxGames + 1 {
		fmt.Fprintf(&season, "%d,1,A,w,open %[1]d,1,B,l,open ", i+1)
		if i <= league.MaxPlayers {
			fmt.Fprintf(&crowd, "1,,P%d,bye ", i)
		}
	}
	for want, text := range map[string]string{
		"Line 3: round 1, table 1 has two winners, A (line 2) and B":  rowsOf("", "1,1,A,win 1,1,B,win"),
		"Line 4: A is seated twice in round 1, here and on line 2":    rowsOf("", "1,1,A,win 1,1,B,loss 1,,a,bye"),
		"Line 3: the games contradict the result: B has a win with 1": rowsOf(games, "1,1,A,loss,2,0 1,1,B,win,1,0"),
		"Line 2: the games contradict the result: A has a draw":       rowsOf(games, "1,1,A,draw,1,0 1,1,B,draw,0,0"),
		"Line 3: game_draws is 0, but 1":                              rowsOf(games, "1,1,A,win,2,1 1,1,B,loss,0,0"),
		"Line 2: A and B have games but no result":                    rowsOf(games, "1,1,A,,2,0 1,1,B,,0,0"),
		`Line 2: game_wins is "-1"`:                                   rowsOf(games, "1,1,A,win,-1,0"),
		"Line 3: round 1, table 1 has draw for B, but win for A":      rowsOf("", "1,1,A,win 1,1,B,draw 1,1,C,loss"),
		"Line 3: round 1, table 1 has no result for B, but win for A": rowsOf("", "1,1,A,win 1,1,B,"),
		"Line 2: round 1, table 7 has no opponent for A":              rowsOf("", "1,7,A,win 1,7,B,missed"),
		"Line 8: round 1, table 1 seats 7 players":                    rowsOf("", "1,1,A,w 1,1,B,l 1,1,C,l 1,1,D,l 1,1,E,l 1,1,F,l 1,1,G,l"),
		"Line 2: A has no table":                                      rowsOf("", "1,,A,win"),
		"Line 2: the row has no player":                               rowsOf("", "1,1,,win"),
		`Line 4: "2-1" is not a result`:                               "Title\n\n" + rowsOf("", "1,1,A,2-1"),
		`Line 2: round is "1.5"`:                                      rowsOf("", "1.5,1,A,win"),
		"Line 3: the row has no round":                                rowsOf("", "1,1,A,win ,,B,loss"),
		"not an Excel workbook":                                       "PK\x03\x04\x14\x00\x06\x00\xe9\xff",
		`Line 2: round is "0", and must be a whole number, 1 or more`: rowsOf("", "0,1,A,win"),
		"Line 2: a league can have 64 rounds at most":                 rowsOf("", "65,,A,bye"),
		"Line 4098: the file has more than 4096 players":              rowsOf("", crowd.String()),
		"Line 40002: a season can hold 20000 games":                   rowsOf(",stage", season.String()),
		"is longer than 100 characters":                               rowsOf("", "1,,"+strings.Repeat("é", 101)+",bye"),
		"Line 2: the row has more cells":                              rowsOf("", "1,1,Cy,Jr,win"),
		"Line 2: a quotation mark is opened":                          rowsOf(",note", `1,,A,bye,"late 1,,B,bye,`),
		"Line 2: the row is longer than":                              rowsOf("", strings.Repeat(",", 1<<20)),
		"I cannot tell which rows make up a game, or who won it":      "round,table,player\n",
		"Line 1: there are two columns called player":                 rowsOf(",Player", ""),
		"Line 2: this is not UTF-8":                                   rowsOf("", "1,,Jos\xe9,bye"),
		"The file is empty":                                           "",
		`Line 2: "final" is not a stage`:                              rowsOf(",stage", "1,1,A,win,final"),
		"Line 3: the file mixes open play":                            rowsOf(",stage", "1,1,A,win,open 1,1,B,loss,"),
		"Line 2: open play has no missed rounds":                      rowsOf(",stage", "1,,A,missed,open"),
		"Line 3: round 1 is in the phase Modern here, but in Draft":   rowsOf(",phase", "1,1,A,win,Draft 1,1,B,loss,Modern"),
		"Line 3: B has entry_order 1, which line 2 gives to A":        rowsOf(",entry_order", "1,1,A,win,1 1,1,B,loss,1"),
		"Line 4: several players are called A":                        rowsOf(",player_id", "1,1,A,win,11 1,1,A,loss,12 2,,A,bye,"),
		"cannot be read to its end":                                   packed(sample)[:40],
		"larger than 64 MiB":                                          strings.Repeat(packed(strings.Repeat("\n", 1<<20)), 65),
	} {
		wantRefusal(t, text, Options{}, want)
	}
	wantRefusal(t, rowsOf("", "1,1,A,w 1,1,B,l 1,1,C,l"), Options{Preset: "swiss"}, "Line 4: round 1, table 1 seats 3 players, and the swiss preset is for two")
	wantRefusal(t, rowsOf(",stage", "1,1,A,w,open 1,1,B,l,open"), Options{Set: assignments("pairing=swiss")}, "pairing can only be open")
}

func playersOf(l *league.League) string {
	var entrants []string
	for _, p := range l.Entrants() {
		entrants = append(entrants, strings.TrimSuffix(p.Name+":"+p.Account, ":"))
	}
	return strings.Join(entrants, " ")
}

func TestWhoIsWho(t *testing.T) {
	for rows, want := range map[string]string{
		"1,1,Al,w,11 1,1,Al,l,12 2,1,Alf,w,11 2,1,Al,l,12":                                   "Al:11 Al:12",
		"1,1,Bo,w, 1,1,Al,l, 2,1,Al,w,11 2,1,Bo,l,":                                          "Bo Al:11",
		"1,1,Al,w, 1,1,Al,l,12 2,1,Al,w,12 2,1,Al,l,":                                        "Al Al:12",
		"1,1,Al,w,x7 1,1,Al,l,x8 2,1,Bo,w,<@13> 2,1,Al,l,x8":                                 "Al Al Bo:13",
		"1,1,Al,w,8.12E+17 1,1,Bo,l,8.12E+17 2,,Al,bye,8.12E+17":                             "Al Bo",
		"1,1,Al,w,8.12E+17,2 1,1,Al,l,8.12E+17,1 2,,Al,bye,8.12E+17,2":                       "Al Al",
		"1,1,Al,w,812345678901234000 1,1,Bo,l,812345678901234000":                            "Al Bo",
		"1,1,Al,w,812345678901234000 1,1,Bo,l,812345678901234567":                            "Al:812345678901234000 Bo:812345678901234567",
		"1,1,Al,w,,9 1,1,Bo,l,,4 1,,Cy,bye,, 2,1,Al,w,, 2,1,Cy,l,, 2,,'=1+1,b,, 2,,'Tis,b,,": "Bo Al Cy =1+1 'Tis",
	} {
		if got := playersOf(opened(t, rowsOf(",player_id,entry_order", rows), Options{})); got != want {
			t.Errorf("%s\ngives %s, want %s", rows, got, want)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{"=1+1": "'=1+1", "'=1+1": "''=1+1", "@all": "'@all", "+1": "'+1", "-": "'-", "'Tis": "'Tis", "a=b": "a=b", "a;=1": "a;'=1"} {
		l := opened(t, rowsOf("", "1,,A,bye"), Options{})
		l.Entrants()[0].Name, l.Phases()[0].Name = name, name
		results := written(t, WriteResults, l)
		if strings.Count(results, ","+want+",") != 2 || !strings.Contains(written(t, WriteStandings, l), ","+want+",") {
			t.Errorf("%s is not written as %s:\n%s", name, want, results)
		}
		if again := opened(t, results, Options{}); again.Entrants()[0].Name != name || again.Phases()[0].Name != name {
			t.Errorf("%s comes back as %s", name, again.Entrants()[0].Name)
		}
	}
}

func TestALeagueMovesInMidSeason(t *testing.T) {
	file := mustRead(t, rowsOf(",phase", "1,1,A,w,Draft 1,1,B,l, 1,,C,bye, 2,1,A,l,Modern 2,1,C,w, 3,1,C,, 3,1,D,, 3,,A,bye,"), Options{})
	l := adopted(t, file, opening)
	var statuses []league.Status
	for _, p := range l.Entrants() {
		statuses = append(statuses, p.Status)
	}
	if want := []league.Status{league.Active, league.Active, league.Active, league.Active}; !slices.Equal(statuses, want) {
		t.Errorf("statuses %v, want %v", statuses, want)
	}
	if r := l.OpenRound(); r == nil || r.Number != 3 || l.Unreported(3)[0].Deadline.Told || l.Phase(r.Phase).Name != "Modern" || len(l.Unreported(3)) != 1 {
		t.Errorf("open round %+v", r)
	}
	if first := l.Tables()[0]; first.Basis != league.ByImport || !first.Final || l.Phase(first.Phase).Name != "Draft" {
		t.Errorf("first table %+v", first)
	}
	if notes := fmt.Sprint(file.Notes); !file.Guessed || !strings.Contains(notes, "no row for D, B,") {
		t.Errorf("guessed %v, notes %s", file.Guessed, notes)
	}
}

func TestABareDrawIsIntentional(t *testing.T) {
	for rows, want := range map[string]int{"1,1,A,d,, 1,1,B,d,,": 3, "1,1,A,d,0,0 1,1,B,d,0,0": 0, "1,1,A,d,1, 1,1,B,d,1,": 0, "1,1,A,d,, 1,1,B,d,,1": 1} {
		if got := opened(t, rowsOf(",game_wins,game_draws", rows), Options{}).Tables()[0].GameDraws; got != want {
			t.Errorf("%s: %d drawn games, want %d", rows, got, want)
		}
	}
}

func TestMissingGamesArePointedOut(t *testing.T) {
	for _, c := range []struct {
		heading, tiebreakers string
		noted                bool
	}{{"games won", "omw,gw", true}, {"games won", "omw", false}, {"game wins", "omw,gw", false}} {
		file := mustRead(t, rowsOf(","+c.heading, "1,1,A,w,2 1,1,B,l,1"), Options{Set: assignments("tiebreakers=" + c.tiebreakers)})
		if notes := fmt.Sprint(file.Notes); strings.Contains(notes, "no game scores") != c.noted {
			t.Errorf("%+v: notes %s", c, notes)
		}
	}
}

func TestAnUnsettledRoundLosesNobodyAndNoRunningTotal(t *testing.T) {
	const want = `rank,player,points,wins,losses,draws,byes,cmp
1,A,6,2,0,0,0,12
2,B,0,0,2,0,0,0
3,C,0,0,0,0,0,0
`
	l := opened(t, rowsOf("", "1,1,A,w 1,1,B,l 2,1,A, 2,1,C, 3,1,A,w 3,1,B,l 4,1,A, 4,1,B,"), Options{Set: assignments("tiebreakers=cmp last-tiebreak=entry")})
	if got := written(t, WriteStandings, l); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestPodSizeFollowsTheTables(t *testing.T) {
	for sizes, want := range map[string]int{"44": 4, "33": 4, "333": 4, "4333": 4, "5": 4, "54": 4, "3333": 3, "55": 5, "554": 5} {
		rows := ""
		for table, size := range sizes {
			for seat := range size - '0' {
				rows += fmt.Sprintf("1,%d,P%[1]d-%d,draw ", table+1, seat)
			}
		}
		if s := opened(t, rowsOf("", rows), Options{}).Settings(); s.Preset != settings.MMTA || s.PodSize != want {
			t.Errorf("tables of %s: %s with pod-size %d, want %d", sizes, s.Preset, s.PodSize, want)
		}
		if s := opened(t, rowsOf("", rows), Options{Set: assignments("pod_size=4")}).Settings(); s.PodSize != 4 {
			t.Errorf("tables of %s overrule the setting", sizes)
		}
	}
}

func TestForeignPlayoffs(t *testing.T) {
	const swiss = "1,1,A,w, 1,1,D,l, 1,2,B,w, 1,2,C,l, 2,1,A,w, 2,1,B,l, 2,2,C,w, 2,2,D,l, "
	o := Options{Set: assignments("last-tiebreak=entry")} // A, B, C, D
	frozen := figures(opened(t, rowsOf(",stage", swiss), o))
	for _, c := range []struct {
		rows     string
		style    bracket.Style
		seeds    int
		champion string
	}{
		{"1,1,D,w 1,1,A,l 1,2,B,w 1,2,C,l 2,1,D,w 2,1,B,l", bracket.Single, 4, "D"},
		{"3,1,B, 3,1,C,", bracket.Single, 2, ""},
		{"3,,A,bye 3,1,B,l 3,1,C,w 4,1,A,w 4,1,C,l", bracket.Single, 3, "A"},
		{"3,1,A,w 3,1,B,l 4,1,A,l 4,1,B,w 5,1,A,l 5,1,B,w", bracket.Double, 2, "B"},
		{"3,1,A,w 3,1,B,l 3,2,C,w 3,2,D,l", "", 4, ""},
		{"3,1,A,w 3,1,B,l 3,2,C,w 3,2,D,l 4,1,A,l 4,1,C,w", "", 4, "C"},
		{"3,1,A,w 3,1,D,l 3,2,B,w 3,2,C,l 4,1,A,l 4,1,B,w 4,2,C,w 4,2,D,l", "", 4, "B"},
		{"3,1,A,d 3,1,B,d", "", 2, ""},
	} {
		l := adopted(t, mustRead(t, rowsOf(",stage", swiss+strings.ReplaceAll(c.rows+" ", " ", ",playoff ")), o), opening).League
		champion := ""
		for _, p := range l.Entrants() {
			if strings.Contains(written(t, WriteStandingsText, l), p.Name+" (Champion)") {
				champion = p.Name
			}
		}
		if p := l.Playoff(); p.Style != c.style || len(p.Seeds) != c.seeds || champion != c.champion || p.Style == "" && l.Over() != (champion != "") {
			t.Errorf("%s: %+v won by %q", c.rows, p, champion)
		}
		if got := figures(l); !slices.Equal(got, frozen) {
			t.Errorf("%s moves the standings:\n%s", c.rows, got)
		}
	}
}

func TestWrongLeagueFiles(t *testing.T) {
	good := written(t, WriteLeague, opened(t, sample, Options{}))
	for _, c := range [][3]string{
		{`"version": 3,`, `"version": 4, "new": 1,`, "version 4, from a newer Podium"},
		{`"version": 3,`, `"new": 1, "version": 4,`, "version 4, from a newer Podium"},
		{`"version": 3,`, ``, "not a league.json"},
		{`"name":"Cy"`, `"nick":"Cy"`, `Line 10: unknown field "nick"`},
		{`"name":"Cy"`, `"name":7`, "Line 10: name cannot be this number"},
		{`"name":"Cy"`, `"name":Cy`, "Line 10: invalid character"},
		{`"win":"3"`, `"win":"999"`, `Line 5: win cannot be "999"`},
		{`"outcome":"bye"`, `"outcome":"lucky"`, `"lucky" is not an outcome`},
		{`"outcome":"loss"`, `"outcome":"win"`, "Table 1 must have one winner"},
		{`"rounds": [`, `"rounds": [` + strings.Repeat("{},", 65), "64 rows at most"},
		{`"tables": [`, `"tables": [` + strings.Repeat("{},", 3<<20), "more than a league can"},
		{`"seats":[`, `"seats":[` + strings.Repeat("null,", 2<<20), "more than a league can"},
		{"\n]\n}\n", "", "ends too early"},
		{"\n]\n}\n", "]}{}", "more after"},
	} {
		wantRefusal(t, strings.Replace(good, c[0], c[1], 1), Options{}, c[2])
	}
	wantRefusal(t, good, Options{Preset: "mmta"}, "cannot be scored as mmta")
}
