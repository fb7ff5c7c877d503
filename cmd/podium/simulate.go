package main

import (
	"fmt"
	"os"
	"time"

	"podium/league/files/sheet"
	"podium/league/rules/settings"
	"podium/league/shown/simulate"
)

type simulateCommand struct {
	Players int      `required:"" placeholder:"N" help:"How many play."`
	Rounds  int      `required:"" placeholder:"R" help:"How many rounds they play: the rounds setting."`
	Preset  string   `default:"swiss" placeholder:"P" help:"swiss (the default), mmta, hareruya, topdeck or casual."`
	Set     []string `sep:"none" placeholder:"KEY=VALUE" help:"Change a setting, as in pairing=power. May be repeated."`
	Seed    uint64   `default:"1" placeholder:"S" help:"The same seed gives the same file. The default is 1."`
}

func (c simulateCommand) Run() error {
	chosen, err := c.settings()
	if err != nil {
		return err
	}
	var total, slowest time.Duration
	l, stats, err := simulate.Play(chosen, c.Players, c.Seed, func() (stop func()) {
		start := time.Now()
		return func() {
			took := time.Since(start)
			total, slowest = total+took, max(slowest, took)
		}
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "repeats: %d\nmean point spread from round 2: %.3f\npairing time: %s (slowest round %s)\n",
		stats.Repeats, stats.MeanSpread, total.Round(time.Microsecond), slowest.Round(time.Microsecond))
	return sheet.WriteResults(os.Stdout, l)
}

func (c simulateCommand) settings() (settings.Settings, error) {
	set, err := parseAssignments(c.Set)
	if err != nil {
		return settings.Settings{}, err
	}
	chosen, err := settings.New(c.Preset)
	if err != nil {
		return chosen, err
	}
	if chosen, err = chosen.With(set...); err != nil {
		return chosen, err
	}
	if chosen.Rounds != 0 && chosen.Rounds != c.Rounds {
		return chosen, fmt.Errorf("--rounds is %d, but --set makes rounds %d; give it once", c.Rounds, chosen.Rounds)
	}
	chosen.Rounds = c.Rounds
	return chosen, nil
}
