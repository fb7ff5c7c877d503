package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"podium/league"
	"podium/league/settings"
	"podium/league/sheet"
)

type standingsCommand struct {
	Preset string   `placeholder:"P" help:"swiss, mmta, hareruya or topdeck. For a CSV the default is swiss if all tables seat two, else mmta."`
	Set    []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a setting, as in tiebreakers=omw,gw. May be repeated."`
	Format string   `enum:"table,csv,json" default:"table" help:"table, csv or json."`
	File   string   `arg:"" help:"A results.csv or a league.json, gzipped or not; - is standard input."`
}

var standingsWriters = map[string]func(io.Writer, *league.League) error{
	"table": sheet.WriteStandingsText, "csv": sheet.WriteStandings, "json": sheet.WriteStandingsJSON,
}

func (c standingsCommand) Run() error {
	set, err := parseAssignments(c.Set)
	if err != nil {
		return err
	}
	in := os.Stdin
	if c.File != "-" {
		if in, err = os.Open(c.File); err != nil {
			return err
		}
		defer in.Close()
	}
	file, err := sheet.Read(in, sheet.Options{Preset: c.Preset, Set: set})
	if err != nil {
		return err
	}
	l := league.Open(file.Data)
	if file.Guessed {
		fmt.Fprintf(os.Stderr, "Scored with the %s preset, going by the table sizes. --preset chooses another.\n", l.Settings().Preset)
	}
	for _, note := range file.Notes {
		fmt.Fprintln(os.Stderr, note)
	}
	return standingsWriters[c.Format](os.Stdout, l)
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
