package league

import (
	"time"

	"podium/league/phrase"
)

// CheckingIn reports whether players are being asked to say that they are here for round 1.
func (l *League) CheckingIn() bool {
	return !l.CheckIn.Ends.IsZero() && l.LastRound() == 0 && !l.PastRegularPlay()
}

// CheckInOpens is when a check-in that is still to come does, and otherwise zero.
func (l *League) CheckInOpens() time.Time {
	before := minutes(l.Settings().CheckIn)
	if before == 0 || l.LastRound() > 0 || l.CheckingIn() || l.NextPairing.IsZero() || l.Hold != Running {
		return time.Time{}
	}
	return l.NextPairing.Add(-before)
}

// MustCheckIn reports whether an entrant will be left out unless they check in. That spares whoever
// cannot be pinged, as a walk-in, and whoever is not to play round 1 anyway.
func (l *League) MustCheckIn(p *Entrant) bool {
	return l.CheckingIn() && p.Expected() && !p.CheckedIn && p.Next == Plays && l.reachable(p.ID)
}

// Expected reports whether the entrant has a place, or waits for one.
func (p *Entrant) Expected() bool { return p.Status == Active || p.Status == Waiting }

func (l *League) notCheckedIn() (ids []int) {
	for _, p := range l.SelectEntrants().Where(l.MustCheckIn) {
		ids = append(ids, p.ID)
	}
	return ids
}

// CountCheckedIn counts those who would have a place, or the next to open, if round 1 were paired now.
func (l *League) CountCheckedIn() int {
	return l.SelectEntrants().Count(func(p *Entrant) bool { return p.Expected() && !l.MustCheckIn(p) })
}

// askToEndCheckIn is for a moderator who pairs round 1 early.
func (e *Edit) askToEndCheckIn() error {
	missing := e.notCheckedIn()
	if len(missing) == 0 || !e.CheckIn.Told {
		return nil
	}
	return e.ask(AskCheckIn, phrase.Say("Pair without them"), phrase.Say("Check-in is open until %s. Pairing now leaves out those who have not checked in: %s.", e.CheckIn.Ends, e.someNames(missing)))
}

// leaveOutAbsent takes those who were asked to check in, and have not, out of round 1. Their places go to the waiting list.
func (e *Edit) leaveOutAbsent() error {
	if !e.CheckingIn() || !e.CheckIn.Told {
		return nil
	}
	if here, needed := e.CountCheckedIn(), e.Settings().SmallestTable(); here < needed {
		return phrase.Refuse("A round needs at least %s players, and %s has %s checked in.", needed, e.Name, here)
	}
	absent := e.notCheckedIn()
	if len(absent) > 0 {
		e.note("Left out for not checking in: %s.", e.Names(absent))
		e.post(Post{Kind: PostLeftOut, Players: absent})
	}
	e.changeForPairing(func() {
		for _, id := range absent {
			e.takeOut(e.Entrant(id), Absent)
			e.Entrant(id).Placed = false
		}
		e.admitWaiting()
	})
	return nil
}

func (e *Edit) forgetCheckIns() {
	for _, p := range e.SelectEntrants().Where(func(p *Entrant) bool { return p.CheckedIn }) {
		p.CheckedIn = false
	}
}
