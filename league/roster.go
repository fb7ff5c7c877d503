package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// Register enters the actor, or brings them back. They may land on the waiting list. If an
// imported record has their name, they claim it and it is returned, so that they are not in twice.
func (e *Edit) Register() (*Entrant, error) {
	if p := e.ByAccount(e.Actor.Account); p != nil && p.Status == Barred {
		return nil, e.refuseBarred()
	}
	if err := cmp.Or(e.checkEntry(), e.checkInField(e.ByAccount(e.Actor.Account))); err != nil {
		return nil, err
	}
	if err := e.checkLateEntry(e.Actor); err != nil {
		return nil, err
	}
	return e.enter(e.Actor, e.full())
}

func (l *League) refuseBarred() error {
	return phrase.Refuse("A moderator has removed you from %s. Only a moderator can add you again.", l.Name)
}

// AddPlayer enters someone else, even past max-players or a bar.
func (e *Edit) AddPlayer(m Member) (*Entrant, error) { return e.enter(m, false) }

func (l *League) full() bool {
	most := l.Settings().MaxPlayers
	return most > 0 && l.CountStatus(Active) >= most
}

func (l *League) checkEntry() error {
	if !l.Over() && l.Playoff() != nil {
		return phrase.Refuse("%s has reached its playoff, so nobody can join until next season.", l.Name)
	}
	return l.checkRunning()
}

func (e *Edit) enter(m Member, wait bool) (*Entrant, error) {
	if err := e.checkEntry(); err != nil {
		return nil, err
	}
	if record := e.namesake(m); record != nil && e.ByAccount(m.Account) == nil && e.checkFree(m, record) == nil && (!wait || record.Status == Active) {
		e.enterAs(record, m)
		return record, nil
	}
	return e.enterAnew(m, wait)
}

// enterAnew enters a member as themselves, whatever imported names there are.
func (e *Edit) enterAnew(m Member, wait bool) (*Entrant, error) {
	p, err := e.entrantFor(m)
	if err != nil {
		return nil, err
	}
	return p, e.admit(p, wait)
}

func (e *Edit) admit(p *Entrant, wait bool) error {
	switch {
	case !wait && !e.InField(p):
		e.letIn(p)
		e.announce([]int{p.ID}, phrase.Say("%s let %s go on to %s.", e.Actor, p, e.pairedPhase().Name))
		e.givePlace(p)
	case e.CheckingIn() && !p.CheckedIn && (p.Status == Active || p.Status == Waiting && wait):
		e.note("%s checked in.", p)
	case e.CheckingIn() && p.Status == Active:
		return phrase.Refuse("%s is already checked in. Round 1 is paired %s.", p, e.CheckIn.Ends)
	case p.Status == Active && p.Account == e.Actor.Account:
		return phrase.Refuse("You are already in %s. `/status` shows what comes next.", e.Name)
	case p.Status == Active:
		return phrase.Refuse("%s is already in %s. `/status` shows what comes next.", p, e.Name)
	case p.Status == Waiting && wait:
		return phrase.Refuse("%s is already on the waiting list, and will be pinged when a place opens.", p)
	case wait:
		p.Status, p.Waiting = Waiting, e.Now
		e.note("%s joined the waiting list.", p)
	default:
		e.note("%s joined.", p)
		e.givePlace(p)
	}
	p.CheckedIn = e.CheckingIn()
	return nil
}

// entrantFor finds a member's entrant, or makes them a guest.
func (e *Edit) entrantFor(m Member) (*Entrant, error) {
	if p := e.ByAccount(m.Account); p != nil {
		e.recognise(m)
		return p, nil
	}
	if err := e.checkNotForgotten(m, nil); err != nil {
		return nil, err
	}
	if len(e.entrants.list) >= MaxPlayers {
		return nil, phrase.Refuse("%s has %s players, which is the most that a league can hold.", e.Name, MaxPlayers)
	}
	return e.addEntrant(&Entrant{Member: e.distinct(m, 0), Status: Guest}), nil
}

// givePlace makes an entrant active, and fills in the rounds that they were not there for.
func (e *Edit) givePlace(p *Entrant) {
	outcome := scoring.Missed
	if !p.Placed && e.Settings().LateEntry == settings.LateByes {
		outcome = scoring.Bye
	}
	if len(e.byEntrant.get(p.ID)) == 0 {
		p.Entered = e.LastRound()
	}
	p.Waiting, p.Returned, p.Placed, p.StruckOut = time.Time{}, e.LastRound(), true, 0
	e.changeField(func() {
		p.Status = Active
		e.joinGroup(p)
		e.joinRoundRobin(p)
	})
	if e.Playoff() == nil {
		e.fillAbsences(p, outcome)
	}
}

func (e *Edit) addSolo(r *Round, entrant int, outcome scoring.Outcome, basis Basis) {
	e.addTable(&Table{Phase: r.Phase, Round: r.Number, Basis: basis, Final: true, Seats: []Seat{{Score: Score{Entrant: entrant, Outcome: outcome}}}})
}

// WaitingList lists those who wait for a place, first come first.
func (l *League) WaitingList() []*Entrant {
	waiting := l.WithStatus(Waiting)
	slices.SortStableFunc(waiting, func(a, b *Entrant) int { return a.Waiting.Compare(b.Waiting) })
	return waiting
}

func (e *Edit) admitWaiting() {
	for _, p := range e.WaitingList() {
		if e.full() || e.PastRegularPlay() {
			return
		}
		if e.InField(p) && (p.Placed || !e.EntryClosed()) {
			e.announce([]int{p.ID}, phrase.Say("A place has opened: %s is now in %s.", p, e.Name))
			e.givePlace(p)
		}
	}
}

// PlanNext has a player skip the next round, get a bye in it, or play it after all.
func (e *Edit) PlanNext(p *Entrant, plan Plan) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	switch {
	case e.OpenPlay():
		return phrase.Refuse("Open play has no rounds, so there are no byes and nothing to skip. Play when you like.")
	case e.PlayedOut():
		return phrase.Refuse("%s has no further round to sit out.", e.Name)
	case p.Status != Active:
		return phrase.Refuse("%s is not playing in %s at the moment, and has to join first.", p, e.Name)
	case plan == p.Next:
		return nil
	case !e.InField(p):
		return e.checkInField(p)
	case plan != Plays && e.NextPhase().Settings.Batch == settings.WholeRoundRobin:
		return phrase.Refuse("The whole round robin is paired at once, so it has no round to sit out. Play its matches in any order.")
	}
	switch next := e.LastRound() + 1; plan {
	case AwardedBye:
		e.announce([]int{p.ID}, phrase.Say("%s gave %s a bye for round %s.", e.Actor, p, next))
	case SitsOut:
		e.note("%s skips %s.", p, e.NextBatch().Name())
	case Plays:
		e.note("%s plays round %s after all.", p, next)
	}
	p.Next = plan
	return nil
}

func (l *League) unplayedTablesOf(p *Entrant) []*Table {
	return l.recentOf(p, func(t *Table) bool { return t.Unreported() && t.Plays(p.ID) })
}
