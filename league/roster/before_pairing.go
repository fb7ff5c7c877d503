package roster

import (
	"cmp"

	"podium/league"
	"podium/league/phrase"
)

// LeaveOutAbsent takes those who were asked to check in, and have not, out of round 1. Their places go to the waiting list.
func LeaveOutAbsent(e *league.Edit) error {
	if !e.CheckingIn() || !e.CheckIn.Told {
		return nil
	}
	if here, needed := e.CountCheckedIn(), e.Settings().SmallestTable(); here < needed {
		return phrase.Refuse("A round needs at least %s players, and %s has %s checked in.", needed, e.Name, here)
	}
	absent := e.NotCheckedIn()
	if len(absent) > 0 {
		e.Note("Left out for not checking in: %s.", e.Names(absent))
		e.Post(league.Post{Kind: league.PostLeftOut, Players: absent})
	}
	changeForPairing(e, func() {
		for _, id := range absent {
			TakeOut(e, e.Entrant(id), league.Absent)
			e.Entrant(id).Placed = false
		}
		AdmitWaiting(e)
	})
	return nil
}

// AdmitAfterPairing lets in those who waited only for a round robin to end.
func AdmitAfterPairing(e *league.Edit) {
	if len(e.WaitingList()) > 0 {
		changeForPairing(e, func() { FillPlaces(e) })
	}
}

// ForgetCheckIns leaves nobody checked in.
func ForgetCheckIns(e *league.Edit) {
	for _, p := range e.SelectEntrants().Where(func(p *league.Entrant) bool { return p.CheckedIn }) {
		p.CheckedIn = false
	}
}

func entryOf(l *league.League, p *league.Entrant) league.Entry {
	return league.Entry{
		Status: p.Status, StruckOut: p.StruckOut, Next: p.Next, Placed: p.Placed,
		Entered: p.Entered, Returned: p.Returned, Waiting: p.Waiting, Group: l.GroupOf(p),
	}
}

// changeForPairing makes a change to the field that belongs to the coming pairing, and notes it for an undo.
func changeForPairing(e *league.Edit, change func()) {
	var before []league.Entry
	e.SelectEntrants().Each(func(p *league.Entrant) {
		before = append(before, entryOf(e.League, p))
	})
	phase, lastTable := e.CurrentPhase(), e.LastTable
	length := league.LengthChange{Was: phase.Settings.Rounds, Fitted: phase.Draw.Fitted}
	change()
	e.SelectEntrants().Each(func(p *league.Entrant) {
		if was := before[p.ID-1]; was.Status != p.Status {
			e.PairingPrior.Entries = append(e.PairingPrior.Entries, league.EntryChange{Entrant: p.ID, Was: was, Became: p.Status})
			e.PairingPrior.LastTable = cmp.Or(e.PairingPrior.LastTable, lastTable)
		}
	})
	length.Became = phase.Settings.Rounds
	if length.Became != length.Was && e.RoundsIn(phase) > 0 {
		e.PairingPrior.Length = length
	}
}
