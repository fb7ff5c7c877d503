package board

import (
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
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

// SeatNote says how a pod ended for one of its seats, unless TableNote or the winner's note says it all.
func SeatNote(t *league.Table, seat league.Seat) phrase.Phrase {
	switch result := t.Result(); {
	case seat.Outcome == scoring.Loss && seat.Place > 1:
		return phrase.Say("%s", phrase.Ordinal(seat.Place))
	case seat.Outcome == scoring.Loss && result.Drawn():
		return phrase.Say("out")
	case seat.Outcome == scoring.Draw && result.PartlyDrawn():
		return phrase.Say("drew")
	}
	return seatNotes[seat.Outcome]
}

var seatNotes = map[scoring.Outcome]phrase.Phrase{
	scoring.Win: phrase.Say("won"), scoring.Missed: phrase.Say("absent"), scoring.Bye: phrase.Say("bye"),
}

// Absence labels a table of one.
func Absence(t *league.Table) phrase.Phrase {
	switch {
	case t.Seats[0].Outcome == scoring.Bye:
		return phrase.Say("Bye")
	case t.Basis == league.ByPlan:
		return phrase.Say("Skips")
	}
	return phrase.Say("Not playing")
}
