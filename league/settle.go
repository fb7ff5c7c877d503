package league

import (
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
)

func (l *League) checkResult(t *Table, r Result) error {
	if l.InPlayoff(t) && r.Winner == 0 && (!r.Drawn || !l.SettingsOf(t).Pods()) {
		return phrase.Refuse("A playoff table must send someone on. Play until there is a winner, and give that result.")
	}
	return nil
}

// settle gives a table its result. Seats marked missed stay so.
func (e *Edit) settle(t *Table, r Result, basis Basis) {
	e.changeTable(t)
	t.Basis, t.GameDraws, t.Forfeit = basis, r.DrawnGames, r.Forfeit
	for i := range t.Seats {
		seat := &t.Seats[i]
		if seat.Outcome == scoring.Missed && seat.Entrant != r.Winner {
			continue
		}
		seat.Outcome, seat.GameWins, seat.Strike = r.OutcomeOf(seat.Entrant), r.LoserGames, false
		if seat.Outcome == scoring.Win {
			seat.GameWins = r.WinnerGames
		}
	}
	if present := t.Present(); len(present) == 1 {
		*t.Seat(present[0]) = Seat{Entrant: present[0], Outcome: scoring.Bye, Deck: t.Seat(present[0]).Deck, Tried: true}
		t.GameDraws, t.Forfeit = 0, false
	}
	e.resultChanged(t)
}

func (e *Edit) resultChanged(t *Table) {
	if e.InPlayoff(t) {
		e.refreshBracket()
	} else {
		e.rescore()
	}
}

// unsettle takes a table's result out of the standings. Seats marked missed stay so.
func (e *Edit) unsettle(t *Table) {
	e.changeTable(t)
	if t.Settled() {
		e.resultChanged(t)
	}
	t.Basis, t.GameDraws, t.Forfeit, t.Final = "", 0, false, false
	for i := range t.Seats {
		if seat := &t.Seats[i]; seat.Outcome != scoring.Missed {
			seat.Outcome, seat.GameWins, seat.Strike = scoring.Unsettled, 0, false
		}
	}
}

// decide gives a table a result that no player can dispute, in place of any reports.
func (e *Edit) decide(t *Table, r Result, basis Basis) {
	e.settle(t, r, basis)
	e.dropReports(t)
	t.NoShows = nil
	e.finalise(t)
}

// reopenTable takes away a table's result and reports, and puts it back on the clock. Where its
// round has closed, the moderators are reminded of it daily.
func (e *Edit) reopenTable(t *Table) {
	e.unsettle(t)
	e.dropReports(t)
	t.Called, t.Reminded = time.Time{}, e.Now
	switch r := e.Round(t.Round); {
	case r == nil:
		t.Deadline = later(t.Deadline, e.deadlineFrom(e.Now))
	case r.Open:
		t.Deadline = r.Deadline
	default:
		t.Called = e.Now
	}
}

func (e *Edit) dropReports(t *Table) {
	e.refreshReports(t)
	e.changeTable(t)
	t.Report, t.Rival, t.Disputers = 0, 0, nil
}

func (e *Edit) finalise(t *Table) {
	e.changeTable(t).Final = true
	if r := e.Round(t.Round); r == nil || !r.Open { // too late for a claim to change it
		t.NoShows = nil
	}
	if e.InPlayoff(t) {
		e.resultChanged(t)
	}
	e.refresh(t)
}
