package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"podium/league"
	"podium/league/files/sheet"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/settings"
	"podium/league/shown/page"
)

type standingsCommand struct {
	Preset  string   `placeholder:"P" help:"swiss, mmta, hareruya, topdeck or casual. For results the default is swiss if all tables seat two, else mmta."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a setting, as in tiebreakers=omw,gw. May be repeated."`
	Format  string   `enum:"table,csv,json,html" default:"table" help:"table, csv, json, or html for a page."`
	Sheet   string   `placeholder:"NAME" help:"The sheet of a workbook, or all."`
	Columns words    `placeholder:"WORDS" help:"What each column is, as in player,score,player, with - for one to leave out."`
	SkipBad bool     `help:"Leave out the games that have a bad row."`
	Answer  []string `placeholder:"TOPIC=WORD" help:"Answer a question about the file, as in repeats=once. May be repeated."`
	File    string   `arg:"" help:"Results as CSV, .xlsx or a platform's JSON, or a league.json, gzipped or not; - is standard input."`
}

// words is a flag's value that may begin with a hyphen, as "-,date,order" does.
type words string

func (w *words) Decode(ctx *kong.DecodeContext) error {
	token := ctx.Scan.Pop()
	if token.IsEOL() {
		return errors.New("expected a word for each column")
	}
	*w = words(token.String())
	return nil
}

var standingsWriters = map[string]func(io.Writer, *league.League) error{
	"table": sheet.WriteStandingsText, "csv": sheet.WriteStandings, "json": sheet.WriteStandingsJSON,
	"html": func(w io.Writer, l *league.League) error { return page.OfLeague(l).Write(w) },
}

func (c standingsCommand) Run() error {
	set, err := parseAssignments(c.Set)
	if err != nil {
		return err
	}
	reading := games.Options{Sheet: c.Sheet, Columns: string(c.Columns), Answers: c.Answer}
	file, err := readFile(c.File, sheet.Options{Options: reading, SkipBad: c.SkipBad, Preset: c.Preset, Set: set})
	if err != nil {
		return err
	}
	file.Data.Name = cmp.Or(file.Data.Phases[0].Settings.Name, file.Data.Name, sheet.EventName(c.File)) // a page's title
	l := league.FromData(file.Data)
	for _, told := range file.Told(len(file.Skipped)) {
		fmt.Fprintln(os.Stderr, told)
	}
	if file.Guessed {
		fmt.Fprintf(os.Stderr, "Scored with the %s preset, going by the table sizes. --preset chooses another.\n", l.Settings().Preset)
	}
	return standingsWriters[c.Format](os.Stdout, l)
}

// open opens a file, or with - standard input.
func open(path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(path)
}

func readFile(path string, options sheet.Options) (sheet.File, error) {
	in, err := open(path)
	if err != nil {
		return sheet.File{}, err
	}
	defer in.Close()
	file, err := sheet.Read(in, options)
	return file, withAdvice(err, options)
}

// withAdvice adds the flag that answers a file's question, or gets past its bad rows.
func withAdvice(err error, options sheet.Options) error {
	if bad, ok := errors.AsType[sheet.BadRows](err); ok && options.SkipBad {
		return fmt.Errorf("%w\nNo game is left without the bad rows. If the columns were misread, name them with --columns", err)
	} else if ok {
		return fmt.Errorf("%w\n%s", err, phrase.Say("Correct %s bad {row|rows}, or leave their games out with --skip-bad. "+
			"If the columns were misread, name them with --columns", len(bad)))
	}
	q, ok := errors.AsType[*games.Question](err)
	switch {
	case !ok:
		return err
	case len(q.Choices) > 0:
		return fmt.Errorf("%w\nRun the command again with one of these added:%s", err, answerFlags(q.Choices))
	case len(q.Sheets) > 0:
		return fmt.Errorf("%w\nName one with --sheet, or give --sheet all. They are: %s", err, games.Some(q.Sheets, len(q.Sheets), games.Quote))
	}
	var rows strings.Builder
	table := tabwriter.NewWriter(&rows, 0, 0, 2, ' ', 0)
	for _, cells := range q.Rows {
		fmt.Fprintln(table, "  "+strings.Join(cells, "\t"))
	}
	table.Flush()
	return fmt.Errorf("%w\n%sSay what each column is with --columns, from these words: %s.\nMy guess, to check and correct: --columns=%s",
		err, &rows, games.Words(), q.Option())
}

func answerFlags(choices []games.Choice) string {
	var flags strings.Builder
	for _, c := range choices {
		fmt.Fprintf(&flags, "\n  --answer %-20s %s", c.Answer, c.Label())
	}
	return flags.String()
}

// parseAssignments reads the values of --set.
func parseAssignments(texts []string) ([]settings.Assignment, error) {
	var assignments []settings.Assignment
	for _, text := range texts {
		key, value, found := strings.Cut(text, "=")
		if !found {
			return nil, fmt.Errorf("--set takes key=value, such as win=3, and %q has no =", text)
		}
		assignments = append(assignments, settings.Assignment{Key: key, Value: value})
	}
	return assignments, nil
}
