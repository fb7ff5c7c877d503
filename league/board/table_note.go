package board

import (
	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// TableNote says of a table in a list what its names and its score do not. It may be empty.
func TableNote(l *league.League, t *league.Table) phrase.Phrase {
	switch t.State() {
	case league.Unplayed:
		return phrase.Phrase{}
	case league.Reported:
		return phrase.Say("reported, not yet confirmed")
	case league.ReportedLate:
		return phrase.Say("reported late, not yet confirmed")
	case league.Disputed:
		return phrase.Say("disputed")
	case league.Counted, league.Defaulted, league.Decided:
	}
	switch result, status := t.Result(), TableOf(l, t, Anyone); {
	case result.Forfeit:
		return phrase.Say("won by forfeit")
	case status.Advances != 0:
		return phrase.Say("drawn: the best seed advances")
	case result.Drawn():
		return phrase.Say("drawn")
	case result.Winner() == 0:
		return phrase.Say("no winner")
	case t.Kind == league.InPlayoff && status.Wait != Nothing:
		return phrase.Say("can still be disputed")
	}
	return phrase.Phrase{}
}

// Absence labels a table of one.
func Absence(t *league.Table) string {
	switch {
	case t.Seats[0].Outcome == scoring.Bye:
		return "Bye"
	case t.Basis == league.ByPlan:
		return "Skips"
	}
	return "Not playing"
}
