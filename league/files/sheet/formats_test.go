package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"podium/league"
	"podium/league/files/sheet/games"
)

// workbookOf makes an .xlsx file of names and rows in turn. A cell that is a number is stored as one.
func workbookOf(t testing.TB, change func(*excelize.File) error, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	err := book.SetSheetName("Sheet1", sheets[0])
	for pair := range slices.Chunk(sheets, 2) {
		err = errors.Join(err, second(book.NewSheet(pair[0])))
		for y, row := range strings.Split(lines(pair[1]), "\n") {
			for x, cell := range strings.Split(row, ",") {
				at, _ := excelize.CoordinatesToCellName(x+1, y+1)
				if n, notNumber := strconv.ParseInt(cell, 10, 64); notNumber == nil {
					err = errors.Join(err, book.SetCellInt(pair[0], at, n))
				} else if cell != "" {
					err = errors.Join(err, book.SetCellStr(pair[0], at, cell))
				}
			}
		}
	}
	if change != nil {
		err = errors.Join(err, change(book))
	}
	out, written := book.WriteToBuffer()
	if err := errors.Join(err, written); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func sheet(name string) Options { return Options{Options: games.Options{Sheet: name}} }

func TestWorkbooks(t *testing.T) {
	const notes, table = "Read me // Bring sleeves", "Rank,Player,Points // 1,A,3"
	one := workbookOf(t, nil, "Notes", notes, "Table", table, "Games", " // ,P1,P2,Winner // ,A,B,A")
	two := workbookOf(t, nil, "Table", table, "May", "P1,P2,Winner // A,B,A", "June", "Winner,Loser // C,A")
	for _, c := range []struct {
		file string
		o    Options
		want string
	}{
		{one, Options{}, "A:w B:l"},
		{two, sheet("june"), "C:w A:l"},
		{two, sheet("ALL"), "R1 A:w B:l, R2 C:w A:l"},
		{workbookOf(t, nil, "Notes", notes, "Log", "A,2-1,B // B,0-2,A"), columns("player,score,player"), "A:w2 B:l1, B:l A:w2"},
		{workbookOf(t, nil, "Export", rowsOf("", "1,1,A,w 1,1,B,l")), Options{}, "R1 A:w B:l"},
	} {
		if got := story(opened(t, c.file, c.o)); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	if how := fmt.Sprint(mustRead(t, one, Options{}).How); !strings.Contains(how, "Sheets left out: Notes, Table.") {
		t.Error(how)
	}
	for name, want := range map[string]string{"": "[May June]", "July": "[Table May June]"} {
		_, err := Read(strings.NewReader(two), sheet(name))
		if q, asked := errors.AsType[*games.Question](err); !asked || fmt.Sprint(q.Sheets) != want {
			t.Errorf("sheet %q: %v", name, err)
		}
	}
	wantRefusal(t, workbookOf(t, nil, "May", "P1,P2,Winner // A,B,A // A,B,Z"), Options{}, "May, line 3: the winner")
	wantRefusal(t, sample, sheet("May"), "Only a workbook has sheets")
}

func TestAFormulaGivesItsSavedValueAndIsNotRun(t *testing.T) {
	file := workbookOf(t, func(book *excelize.File) error {
		return errors.Join(book.SetCellFormula("Games", "D2", "0+0"), book.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(true)}))
	}, "Games", "Date,P1,P2,P1 Wins,P2 Wins // 44621,=1+1,B,2,1")
	if l := opened(t, file, Options{}); story(l) != "=1+1:w2 B:l1" || l.Tables()[0].Created.Format("2006-01-02") != "2026-03-02" {
		t.Error(story(l), l.Tables()[0].Created)
	}
}

// withPart replaces one part of a workbook.
func withPart(t *testing.T, workbook, name, content string) string {
	var out bytes.Buffer
	from, err := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	to := zip.NewWriter(&out)
	for _, part := range from.File {
		if part.Name != name {
			err = errors.Join(err, to.Copy(part))
		}
	}
	w, created := to.Create(name)
	if err := errors.Join(err, created, second(w.Write([]byte(content))), to.Close()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWorkbooksPastTheLimitsAreRefused(t *testing.T) {
	const first = "xl/worksheets/sheet1.xml"
	book := workbookOf(t, nil, "Games", "P1,P2,Winner // A,B,A")
	wantRefusal(t, withPart(t, book, first, strings.Repeat(" ", MaxSize+1)), Options{}, "larger than 64 MiB")
	wantRefusal(t, withPart(t, book, "xl/sharedStrings.xml", strings.Repeat("<si/>", 2<<20)), Options{}, "MiB of text, styles and charts")
	wantRefusal(t, withPart(t, book, first, "<worksheet><sheetData>"+strings.Repeat(`<row><c r="XFD1"><f/></c></row>`, 2000)), Options{}, "million cells")
}

func TestPlatforms(t *testing.T) {
	short := strings.NewReplacer("'", `"`, "<", `{"Team":{"Players":[{"DisplayName":"`, "=", `"}]},"GameWins":`, ">", "}")
	const a, b, c, d = "{'name':'A','id':'a'}", "{'name':'B','id':'b'}", "{'name':'C','id':'c'}", "{'name':'A','id':'d'}"
	const topDeck = `[{'round':1,'tables':[{'table':1,'players':[` + a + `,` + b + `],'winner':'B','winner_id':'b','winner_games':2,'loser_games':1,'status':'Completed'},
		{'table':'Byes','players':[` + c + `,` + d + `],'status':'Bye'}]},
		{'round':2,'tables':[{'table':1,'players':[` + a + `,` + d + `],'winner':'A','winner_id':'d'},{'table':2,'players':[` + b + `,` + c + `],'winner':null,'winner_id':'Draw'}]},
		{'round':'Top 2','tables':[{'table':1,'players':[` + d + `,` + b + `],'winner':null,'status':'Active'}]}]`
	const topDeckStory = "R1 A:l1 B:w2, R1 C:b, R1 A:b, R2 A:l A:w, R2 B:d C:d, playoff A:? B:?"
	const melee = `[{'RoundNumber':1,'PhaseSortOrder':2,'RoundName':'Finals','Competitors':[<A=2>,<B=1>],'ResultString':'A won 2-1-0'},
		{'RoundNumber':2,'PhaseSortOrder':1,'Competitors':[<A=0>,<C=0>],'ResultString':'C forfeited the match'},
		{'RoundNumber':2,'PhaseSortOrder':1,'Competitors':[<B=0>,<D=0>],'GameDraws':3,'ResultString':'0-0-3 Draw'},
		{'RoundNumber':1,'PhaseSortOrder':1,'Competitors':[<C=0>,<D=0>],'ResultString':'Players forfeited the match'},
		{'RoundNumber':1,'PhaseSortOrder':1,'Competitors':[<A=null>],'ByeReason':0},
		{'RoundNumber':1,'PhaseSortOrder':1,'Competitors':[<B=0>],'ByeReason':null,'ResultString':'B was assigned a loss'}]`
	const meleeStory = "R1 C:l D:l, R1 A:b, R1 B:m, R2 A:w C:l, R2 B:d D:d, playoff A:w2 B:l1"
	const challonge = `{'tournament':{'name':'Cup','tournament_type':'single elimination','participants':[
		{'participant':{'id':1,'name':'A','group_player_ids':[11]}},{'participant':{'id':2,'name':'','display_name':'B','group_player_ids':[12]}}],'matches':[
		{'match':{'round':1,'state':'complete','player1_id':1,'player2_id':2,'winner_id':2,'scores_csv':'20-3,0-20,4-20'}},
		{'match':{'round':2,'state':'pending','player1_id':2,'player2_id':null}},
		{'match':{'round':1,'group_id':5,'state':'complete','player1_id':11,'player2_id':12,'winner_id':11,'scores_csv':'0--1'}},
		{'match':{'round':2,'group_id':5,'state':'complete','player1_id':12,'player2_id':11,'winner_id':null,'scores_csv':'1-1'}}]}}`
	for text, want := range map[string]string{
		topDeck: topDeckStory, "{'rounds':" + topDeck + ",'TID':'x'}": topDeckStory, "[{'TID':'x','rounds':" + topDeck + "}]": topDeckStory,
		melee: meleeStory, "{'Content':" + melee + "}": meleeStory, "{'draw':1,'data':" + melee + "}": meleeStory,
		challonge: "R1 A:w B:l, R2 B:d1 A:d1, playoff A:l1 B:w2",
	} {
		wantStory(t, short.Replace(text), Options{}, want)
	}
	if l := adopted(t, mustRead(t, short.Replace(challonge), Options{}), opening); l.Name != "Cup" || l.PlayoffBadge(l.Entrant(2)).String() != "Champion" {
		t.Errorf("%s is won by %+v", l.Name, l.Entrant(2))
	}
	standings := short.Replace("{'TID':'x','standings':[{'name':'B','wins':2,'losses':0,'draws':1},{'name':'A','wins':0,'losses':2,'draws':1}]}")
	if l := league.FromData(mustRead(t, standings, Options{}).Data); !l.TableOnly() || fmt.Sprint(records(l)) != "[A 0-2-1 B 2-0-1]" {
		t.Error(records(l))
	}
	wantRefusal(t, short.Replace(strings.Replace(topDeck, "'winner_id':'b'", "'winner_id':'z'", 1)), Options{}, `Round 1, table 1: the winner, "B", is not`)
	wantRefusal(t, `[{"colour": "blue"}]`, Options{}, "no results that I can read")
	wantRefusal(t, "[{},\n{]", Options{}, "Line 2: this is not valid JSON")
	wantRefusal(t, "["+strings.Repeat("{},", 2<<20)+"{}]", Options{}, "more than a million values")
}

func TestAHiddenSheetIsReadOnlyByName(t *testing.T) {
	hide := func(book *excelize.File) error { return book.SetSheetVisible("Template", false) }
	const template = "Winner,Loser // Example,Sample"
	book := workbookOf(t, hide, "May", "P1,P2,Winner // A,B,A", "Template", template)
	for name, want := range map[string]string{"": "A:w B:l", "all": "A:w B:l", "Template": "Example:w Sample:l"} {
		if got := story(opened(t, book, sheet(name))); got != want {
			t.Errorf("sheet %q gives %s", name, got)
		}
	}
	wantRefusal(t, workbookOf(t, hide, "May", "A,2-1,B // B,2-0,A", "Template", template), Options{}, "no headings that I know")
}

func TestASheetInDoubtIsNotPassedOver(t *testing.T) {
	book := workbookOf(t, nil, "Table", "Rank,Player,Points // 1,A,3",
		"May", "Winner,Loser // A,B", "June", "Winner,Loser,Tally // B,A,2-1")
	wantRefusal(t, book, Options{}, "Several sheets")
	wantRefusal(t, book, sheet("all"), "seems to hold scores")
}

func TestTheWorkOnAWorkbookIsHeldToItsSize(t *testing.T) {
	const first, links, refusal = "xl/worksheets/sheet1.xml", "xl/_rels/workbook.xml.rels", "far more than a file of its size"
	empty := func(cells int) string {
		row := "<row>" + strings.Repeat("<c/>", 1000) + "</row>"
		return "<worksheet><sheetData>" + strings.Repeat(row, cells/1000) + "</sheetData></worksheet>"
	}
	sheets := []string{"Games", "Winner,Loser // A,B"}
	shared := `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	for i := range 20 {
		sheets = append(sheets, fmt.Sprint("Blank ", i), "")
	}
	for i := range 30 {
		shared += fmt.Sprintf(`<Relationship Id="rId%d" Target="worksheets/sheet1.xml"/>`, i)
	}
	book := workbookOf(t, nil, sheets...)
	wantRefusal(t, withPart(t, book, first, empty(2_000_000)), Options{}, refusal)
	headings := "<row>" + strings.Repeat(`<c t="str"><v>Player</v></c><c t="str"><v>Rank</v></c>`, 8) + "</row>" // every row is tried
	wordy := withPart(t, book, first, "<worksheet><sheetData>"+strings.Repeat(headings, 200)+"</sheetData></worksheet>")
	wantRefusal(t, withPart(t, wordy, links, shared+"</Relationships>"), Options{}, refusal)
	modest := withPart(t, book, first, empty(200_000))
	wantRefusal(t, modest, Options{}, "The workbook is empty")
	wantRefusal(t, withPart(t, modest, links, shared+"</Relationships>"), Options{}, refusal)
}

func TestAnEventKeepsItsLocalDay(t *testing.T) {
	topDeck := func(start int, venue string) string {
		return fmt.Sprintf(`{"TID":"x","startDate":%d,"eventData":{%s},
			"rounds":[{"round":1,"tables":[{"players":[{"name":"A"},{"name":"B"}],"winner":"A"}]}]}`, start, venue)
	}
	const midnight = 1768521600 // 16 January 2026 in UTC: 19:00 the day before in New York, and 9:00 in Tokyo
	const sides = `"Competitors":[{"Team":{"Players":[{"Name":"A"}]},"GameWins":2},{"Team":{"Players":[{"Name":"B"}]},"GameWins":0}]`
	const melee = `[{"RoundNumber":1,"DateCreated":"2026-01-15T23:10:00Z",` + sides + `},
		{"RoundNumber":2,"DateCreated":"2026-01-16T00:10:00Z",` + sides + `}]`
	unplaced := wantChoices(t, topDeck(midnight, ""), Options{}, 2)
	for name, c := range map[string]struct {
		*league.League
		day int
	}{
		"New York": {opened(t, topDeck(midnight, `"lng":-74.0`), Options{}), 15},
		"Tokyo":    {opened(t, topDeck(midnight, `"lng":139.7`), Options{}), 16},
		"west":     {unplaced["played=west"], 15}, "east": {unplaced["played=east"], 16},
		"the evening in UTC": {opened(t, topDeck(midnight-5*3600, ""), Options{}), 15}, "past midnight": {opened(t, melee, Options{}), 15},
	} {
		for _, table := range c.Tables() {
			if got := c.PlayedOn(table); got.Day() != c.day {
				t.Errorf("%s: played on %v", name, got)
			}
		}
	}
	wantChoices(t, `{"Content":`+melee+`,"HasMore":true}`, Options{}, 1)
}

func TestAForfeitIsNoGame(t *testing.T) {
	challonge := func(ending string) string {
		return `{"participants":[{"participant":{"id":1,"name":"A"}},{"participant":{"id":2,"name":"B"}}],
			"matches":[{"match":{"round":1,"state":"complete","player1_id":1,"player2_id":2,"winner_id":2,` + ending + `}}]}`
	}
	const melee = `[{"Competitors":[{"Team":{"Players":[{"Name":"A"}]}},{"Team":{"Players":[{"Name":"B"}]}}],
		"ResultString":"A forfeited the match"}]`
	for text, want := range map[string]bool{
		challonge(`"scores_csv":"-1-0"`): true, challonge(`"forfeited":true`): true, challonge(`"scores_csv":"0-2"`): false, melee: true,
		lines("P1,P2,Result // A,B,A forfeited"): true, lines("Winner,Loser,Notes // B,A,no show"): true,
	} {
		if table := opened(t, text, answers("remarks=follow")).Tables()[0]; table.Forfeit != want || table.Scored().Rated() == want {
			t.Errorf("%s\ngives %+v", text, table)
		}
	}
}
