// Package simulate plays leagues out between equally skilled players: a whole season from
// nothing, or the rest of a real league for its players' Odds of making the cut.
package simulate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/pairing"
	"podium/league/rules/settings"
)

// The random streams of a league's seed. Those up to league.MaxRounds pair its rounds.
const (
	resultStream = league.MaxRounds + 1 + iota
	oddsStream
)

// Stats says how well a season was paired.
type Stats struct {
	Repeats    int     // the sum, over all pairs who met, of their meetings after the first
	MeanSpread float64 // a table's highest points minus its lowest, averaged over the tables from round 2
}

// season is a made-up league that is played through the same operations as a real one.
type season struct {
	League *league.League
	Stats  Stats

	rng          *rand.Rand
	spreadTables int
}

// Play plays every round of a season, and stops short of any cut. The last round is left open
// with all its results in. The same arguments give the same league.
//
// timePairing, unless nil, is called before each round is paired, and what it returns after.
func Play(plan settings.Settings, players int, seed uint64, timePairing func() (stop func())) (*league.League, Stats, error) {
	s, err := newSeason(plan, players, seed)
	if err != nil {
		return nil, Stats{}, err
	}
	for !s.League.PlayedOut() {
		stop := func() {}
		if timePairing != nil {
			stop = timePairing()
		}
		if err := s.pair(); err != nil {
			return nil, Stats{}, err
		}
		stop()
		if err := s.settle(); err != nil {
			return nil, Stats{}, err
		}
	}
	return s.League, s.Stats, nil
}

// newSeason founds a league and enters its players, who have no accounts.
func newSeason(plan settings.Settings, players int, seed uint64) (*season, error) {
	switch {
	case plan.OpenPlay():
		return nil, phrase.Refuse("Open play has no rounds to simulate. Choose another pairing.")
	case plan.Rounds < 1 || plan.Rounds > league.MaxRounds:
		return nil, phrase.Refuse("A simulated league takes from 1 to %s rounds, not %s.", league.MaxRounds, plan.Rounds)
	case players < plan.SmallestTable() || players > league.MaxPlayers:
		return nil, phrase.Refuse("The %s preset takes from %s to %s players, not %s.",
			plan.Preset, plan.SmallestTable(), league.MaxPlayers, players)
	}
	plan.SignUp = settings.Once // everyone comes to every round
	s := &season{
		League: league.New(league.Header{Name: "Simulation", Seed: seed}, plan),
		rng:    rand.New(rand.NewPCG(seed, resultStream)),
	}
	return s, s.edit(func(e *league.Edit) error {
		for number := 1; number <= players; number++ {
			if _, err := roster.AddPlayer(e, league.Member{Name: fmt.Sprint("Player ", number)}); err != nil {
				return err
			}
		}
		return manage.Found(e)
	})
}

// edit lets a week go by for each round.
func (s *season) edit(operate func(*league.Edit) error) error {
	now := time.Date(2026, time.January, 5+7*s.League.LastRound(), 19, 0, 0, 0, time.UTC)
	return progress.Apply(s.League, league.Member{Name: "Podium"}, now, operate)
}

func (s *season) pair() error {
	return s.edit(func(e *league.Edit) error {
		quality, err := progress.Pair(e, false)
		if err == nil {
			s.note(e.League, quality)
		}
		return err
	})
}

func (s *season) note(l *league.League, quality pairing.Quality) {
	s.Stats.Repeats += quality.Repeats
	if round := l.LastRound(); round > 1 {
		tables := len(l.Unreported(round))
		s.spreadTables += tables
		s.Stats.MeanSpread += (quality.MeanSpread - s.Stats.MeanSpread) * float64(tables) / float64(max(1, s.spreadTables))
	}
}

// settle gives a random result to every table of the latest round that has no report.
func (s *season) settle() error {
	return s.edit(func(e *league.Edit) error {
		var bySize [league.MaxSeats + 1][]ending
		for _, t := range e.Unreported(e.LastRound()) {
			rules, present := e.SettingsOf(t).Rules(), t.Present()
			if bySize[len(present)] == nil {
				bySize[len(present)] = likelyEndings(&rules, len(present))
			}
			end := pick(s.rng, bySize[len(present)])
			typed := league.Typed{Side: present[0], Text: "draw"}
			if !end.drawn() {
				winner := present[slices.Index(end.places, 1)]
				typed = league.Typed{Side: winner, Text: cmp.Or(league.Won(present, winner, end.won, end.lost).Games(), "win")}
			}
			for seat, place := range end.places {
				if next := place - 2; len(rules.Places) > 0 && next >= 0 && next < league.NamedPlaces {
					typed.Next[next] = present[seat]
				}
			}
			if err := play.SetResult(e, t, typed); err != nil {
				return err
			}
		}
		return nil
	})
}
