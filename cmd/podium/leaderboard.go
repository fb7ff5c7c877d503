package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"podium/league"
	"podium/league/files/sheet"
	"podium/league/files/sheet/games"
	"podium/league/people"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/restore"
	"podium/league/shown/circuit"
	"podium/league/shown/page"
	"podium/league/shown/recap"
)

type leaderboardCommand struct {
	Set       []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a circuit setting, as in count-best=7. May be repeated."`
	Points    string   `placeholder:"FILE" help:"Points by hand, as rows of player,points."`
	Format    string   `enum:"table,csv,json,html" default:"table" help:"table, csv, json, or html for a page."`
	Name      string   `default:"Circuit" help:"What the circuit is called."`
	Preset    string   `placeholder:"P" help:"How each event is scored, as for standings."`
	LeagueSet []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a league setting in each event, as in draw=0. May be repeated."`
	Sheet     string   `placeholder:"NAME" help:"The sheet of each workbook, or all."`
	Columns   words    `placeholder:"WORDS" help:"What each column is, as for standings."`
	SkipBad   bool     `help:"Leave out the games that have a bad row."`
	Answer    []string `placeholder:"TOPIC=WORD" help:"Answer a question for every file that raises it. May be repeated."`
	Files     []string `arg:"" name:"file" help:"One event each, in any format that standings reads; - is standard input."`
}

var leaderboardWriters = map[string]func(io.Writer, *circuit.Board) error{
	"table": sheet.WriteLeaderboardText, "csv": sheet.WriteLeaderboard, "json": sheet.WriteLeaderboardJSON,
	"html": func(w io.Writer, b *circuit.Board) error { return page.OfCircuit(b).Write(w) },
}

func (c leaderboardCommand) Run() error {
	set, err := parseAssignments(c.Set)
	if err != nil {
		return err
	}
	rules, err := circuit.DefaultRules().With(set...)
	if err != nil {
		return err
	}
	events, err := c.readEvents()
	if err != nil {
		return err
	}
	awards, err := c.readAwards(circuit.Rank(c.Name, rules, events, nil))
	if err != nil {
		return fmt.Errorf("%s: %w", c.Points, err)
	}
	return leaderboardWriters[c.Format](os.Stdout, circuit.Rank(c.Name, rules, events, awards))
}

func (c leaderboardCommand) readEvents() (events []*recap.Recap, err error) {
	reading := games.Options{Sheet: c.Sheet, Columns: string(c.Columns), Answers: c.Answer}
	options, now := sheet.Options{Options: reading, SkipBad: c.SkipBad, Preset: c.Preset}, time.Now()
	if options.Set, err = parseAssignments(c.LeagueSet); err != nil {
		return nil, err
	}
	var rolls []*people.Roll
	for i, path := range c.Files {
		file, err := readFile(path, options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		l := league.New(league.Header{ID: int64(i + 1), Name: sheet.EventName(path)}, file.Data.Phases[0].Settings)
		if err := progress.Apply(l, league.Member{}, now, func(e *league.Edit) error { return restore.File(e, file.Data) }); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		event := recap.Of(l)
		for _, told := range file.Told(len(file.Skipped)) {
			fmt.Fprintf(os.Stderr, "%s: %s\n", path, told)
		}
		if file.Guessed && l.Settings().Pods() {
			fmt.Fprintf(os.Stderr, "%s: Scored with the %s preset, going by the table sizes. --preset chooses another.\n", path, l.Settings().Preset)
		}
		if at := slices.IndexFunc(events, event.Repeats); at >= 0 {
			fmt.Fprintf(os.Stderr, "%s: It has the same results as %s, and both are counted.\n", path, c.Files[at])
		}
		_, doubts := people.Open(rolls).Identify(people.NamesIn(new(l.Data())), "")
		tellOfDoubts(path, doubts)
		events, rolls = append(events, event), append(rolls, people.RollOf(&l.Header, l.Settings(), l.Entrants()))
	}
	return events, nil
}

// tellOfDoubts points out the names that Discord would ask about. Here nobody can answer, so they stay two people.
func tellOfDoubts(path string, doubts []people.Doubt) {
	const most = 10
	var pairs []string
	for _, doubt := range doubts[:min(len(doubts), most)] {
		pairs = append(pairs, fmt.Sprintf(`"%s" and "%s"`, doubt.Name.Name, doubt.Like.Name))
	}
	if len(pairs) > 0 {
		fmt.Fprintf(os.Stderr, "%s: Counted as different people, though their names are alike: %s.\n", path, strings.Join(pairs, "; "))
	}
}

// readAwards gives each row of the points file to whoever it names in a table.
func (c leaderboardCommand) readAwards(table *circuit.Board) ([]circuit.Award, error) {
	if c.Points == "" {
		return nil, nil
	}
	in, err := open(c.Points)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	awards, err := sheet.ReadAwards(in)
	for i, award := range awards {
		switch found := league.Called(award.Name, slices.Values(table.Rows), func(row circuit.Row) league.Person { return row.Person }); {
		case len(found) > 1:
			return nil, phrase.Refuse("Several players are called %s. Spell the name as the table does.", award.Name)
		case len(found) == 1:
			awards[i].Member = found[0].Known
		default:
			fmt.Fprintf(os.Stderr, "%s: %s is in no event, and is listed with these points alone.\n", c.Points, award.Name)
		}
	}
	return awards, err
}
