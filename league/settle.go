package league

import (
	"podium/league/phrase"
	"podium/league/scoring"
)

func (l *League) checkResult(t *Table, r Result) error {
	if t.Kind == InPlayoff && r.Winner() == 0 && (!r.Drawn() || !l.SettingsOf(t).Pods()) {
		return phrase.Refuse("A playoff table must send someone on. Play until there is a winner, and give that result.")
	}
	return nil
}

// count gives a table its result. Seats that the result leaves out stay as they are.
func (t *Table) count(r Result, basis Basis) {
	t.Basis, t.GameDraws, t.Forfeit, t.Final = basis, r.GameDraws, r.Forfeit, false
	for _, score := range r.Scores {
		seat := t.Seat(score.Entrant)
		seat.Score, seat.Silence = score, ""
	}
	if present := t.Present(); len(present) == 1 {
		t.Seat(present[0]).Score = Score{Entrant: present[0], Outcome: scoring.Bye}
		t.GameDraws, t.Forfeit = 0, false
	}
}

// uncount takes a table's result out of the standings. Seats marked missed stay so.
func (t *Table) uncount() {
	t.Basis, t.GameDraws, t.Forfeit, t.Final = "", 0, false, false
	for _, id := range t.Present() {
		t.Seat(id).restore()
	}
}

// restore puts a seat back to having no result.
func (s *Seat) restore() { s.Score, s.Silence = Score{Entrant: s.Entrant}, "" }

// decide gives a table a result that no player can dispute, in place of any reports.
func (t *Table) decide(r Result, basis Basis) {
	t.count(r, basis)
	t.dropReports()
	t.Final = true
	if basis != ByDeadline { // which can be undone, with all that was outstanding
		t.Claims = nil
	}
}

func (t *Table) dropReports() { t.Reports, t.Objectors, t.Confirmation = nil, nil, Confirmation{} }

// reopen takes away a table's result and reports, and puts it back on the clock, which runs
// once a post about it has been delivered.
func (e *Edit) reopen(t *Table) {
	t.uncount()
	t.dropReports()
	t.Reminded = e.Now
	e.restartDeadline(t)
}

func (e *Edit) restartDeadline(t *Table) {
	switch t.Kind {
	case InRound:
		if r := e.Round(t.Round); r.OnClock() {
			e.startClock(r, t)
		} else if r.Open {
			t.Deadline = e.windowUntil(r.Deadline)
		}
	case InPlayoff:
		t.Deadline = e.windowUntil(later(t.Deadline.Ends, e.playoffDeadline()))
	case FromQueue:
		t.Deadline = e.windowUntil(e.Now.Add(e.TimingOf(t).Length))
	case Logged:
	}
}

// podOrMatch chooses a sentence by the kind of table. Not coming misses the round in a pod, and forfeits a match.
func (l *League) podOrMatch(t *Table, inPod, inMatch phrase.Phrase) phrase.Phrase {
	if l.SettingsOf(t).Pods() {
		return inPod
	}
	return inMatch
}

// markAbsent forfeits a player's match, or takes them out of their pod.
func (e *Edit) markAbsent(t *Table, entrant int, basis Basis) {
	if s := e.SettingsOf(t); !s.Pods() && len(t.Others(entrant)) == 1 {
		t.decide(forfeitTo(s, t.Present(), t.Others(entrant)[0]), basis)
		return
	}
	e.markMissed(t, entrant, basis)
}

// markMissed leaves a table to its other players, with whatever they say of it that can still be true.
func (e *Edit) markMissed(t *Table, entrant int, basis Basis) {
	wasPlayed := !t.Unreported()
	if t.Result().restsOn(entrant) {
		t.uncount()
	}
	t.Seat(entrant).Score = Score{Entrant: entrant, Outcome: scoring.Missed}
	t.strikeFromReports(entrant)
	switch {
	case len(t.Present()) < 2:
		t.decide(noWinner(t.Present()), basis)
	case wasPlayed && t.Unreported():
		e.reopen(t)
		e.retell(t)
	default:
		e.review(t)
	}
	e.fitOffer(t, entrant)
}
