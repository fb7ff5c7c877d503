package settings

import (
	"podium/league/phrase"
	"podium/league/rules/pairing"
)

// Grouping is how a field is dealt into groups.
type Grouping string

// The values of the group-by setting.
const (
	AtRandom Grouping = "random"
	Snake    Grouping = "snake"
	Tiers    Grouping = "tiers"
)

// The limits of group-size.
const (
	MinGroupSize = 3
	MaxGroupSize = 64
)

// WholeRoundRobin is the Batch that has every round of a round robin.
const WholeRoundRobin = -1

func groupSizeOf(s *Settings) *int { return &s.GroupSize }
func batchOf(s *Settings) *int     { return &s.Batch }

var (
	groupSize = number(MinGroupSize, MaxGroupSize, groupSizeOf, "4", "5", "6", "8").or(Off, 0, groupSizeOf)
	groupBy   = word(func(s *Settings) *Grouping { return &s.GroupBy }, always([]Grouping{AtRandom, Snake, Tiers}))
	batch     = batchValue()
)

func batchValue() value {
	v := number(1, MaxRounds, batchOf).or("all", WholeRoundRobin, batchOf)
	v.examples = func(s *Settings) []string {
		if s.Pairing == pairing.RoundRobin {
			return []string{"1", "2", "3", "all"}
		}
		return []string{"1", "2", "3", "4"}
	}
	return v
}

func grouped(s *Settings) phrase.Phrase {
	return unless(s.GroupSize > 0, phrase.Say("it is for groups; set group-size first"))
}

// Batched reports whether several rounds are paired at once.
func (s *Settings) Batched() bool { return s.Batch != 1 }

// EndsWhenAllHaveMet reports whether the phase is one round robin, which takes its number of rounds from the draw.
func (s *Settings) EndsWhenAllHaveMet() bool {
	return s.Pairing == pairing.RoundRobin && (s.GroupSize > 0 || s.Batch == WholeRoundRobin || s.Cut > 0 || s.AutoCut)
}

// Ends reports whether the phase has a last round, or will have once it is paired.
func (s *Settings) Ends() bool { return s.Rounds > 0 || s.AutoRounds || s.EndsWhenAllHaveMet() }

// checkGroups refuses groups and batches beside what they make no sense with.
func (s *Settings) checkGroups() error {
	switch {
	case s.OpenPlay() && (s.GroupSize > 0 || s.Batched()):
		return phrase.Refuse("Open play has no rounds to pair in groups or batches. Set group-size to off and batch to 1 first.")
	case s.OnClock() && s.Batched():
		return phrase.Refuse("A batch is played in any order over days, and a round on a clock all at once. " +
			"Set batch to 1, or round-minutes to off.")
	case s.Batch == WholeRoundRobin && s.Pairing != pairing.RoundRobin:
		return phrase.Refuse("A batch of all is a whole round robin, so it needs pairing to be round-robin, which is for 1v1. " +
			"Otherwise give batch a number.")
	case s.Batched() && s.Pairing == pairing.Power:
		return phrase.Refuse("Power pairing follows the standings, which do not move within a batch. Set batch to 1, or choose another pairing.")
	case s.GroupSize > 0 && s.GroupSize < s.TableSize():
		return phrase.Refuse("A group of %s cannot fill a pod of %s. Keep group-size at pod-size or above.", s.GroupSize, s.PodSize)
	case s.GroupSize > 0 && s.CountBest > 0:
		return phrase.Refuse("Groups are compared by points per table played, which count-best would hide. Choose one of the two.")
	}
	return nil
}

// SameKind reports whether two phases can share a table: both 1v1, both pods for points, or both wagers.
func (s *Settings) SameKind(other *Settings) bool {
	return s.Pods() == other.Pods() && s.Wagers() == other.Wagers()
}

// WithPreset returns another preset's way of scoring, with as much of how these settings run a league as goes with it.
func (s Settings) WithPreset(preset string) (Settings, error) {
	next, err := New(preset)
	if err != nil || next.Preset == s.Preset {
		return s.Clone(), err
	}
	for _, setting := range settingsTable {
		if setting.Scope == OfLeague {
			setting.Copy(&next, &s)
		}
	}
	for _, setting := range settingsTable {
		if setting.Scope == OfLeague || setting.Effect == Rescores || !setting.Changed(&s) {
			continue
		}
		if kept, err := next.With(Assignment{setting.Key, setting.Value(&s)}); err == nil {
			next = kept
		}
	}
	return next, next.Check()
}
