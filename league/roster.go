package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// admitter is who asks for a player to be let in. A moderator's word keeps nobody waiting.
type admitter int

const (
	bySelf admitter = iota
	byModerator
)

// mustWait reports whether an entrant can have only a place on the waiting list.
func (e *Edit) mustWait(p *Entrant, by admitter) bool {
	return by == bySelf && (e.Full() || !e.InField(p) || e.entryAddsRounds(p))
}

// Register enters the actor, or brings them back. They may land on the waiting list. If an
// imported record has their name, they claim it and it is returned, so that they are not in twice.
func (e *Edit) Register() (*Entrant, error) {
	if p := e.ByAccount(e.Actor.Account); p != nil && p.Status == Barred {
		return nil, e.refuseBarred()
	}
	if err := cmp.Or(e.checkEntry(), e.checkInPlay(), e.checkInField(e.ByAccount(e.Actor.Account))); err != nil {
		return nil, err
	}
	if err := e.checkLateEntry(e.Actor); err != nil {
		return nil, err
	}
	return e.enter(e.Actor, bySelf)
}

func (l *League) refuseBarred() error {
	return phrase.Refuse("A moderator has removed you from %s. Only a moderator can add you again.", l.Name)
}

// AddPlayer enters someone else, even past max-players or a bar.
func (e *Edit) AddPlayer(m Member) (*Entrant, error) { return e.enter(m, byModerator) }

// Full reports whether max-players leaves no place.
func (l *League) Full() bool {
	most := l.Settings().MaxPlayers
	return most > 0 && l.CountStatus(Active) >= most
}

func (l *League) checkEntry() error {
	if !l.Over() && l.Playoff() != nil {
		return phrase.Refuse("%s has reached its playoff, so nobody can join until next season.", l.Name)
	}
	return l.checkRunning()
}

func (e *Edit) enter(m Member, by admitter) (*Entrant, error) {
	if err := e.checkEntry(); err != nil {
		return nil, err
	}
	record := e.namesake(m)
	claimable := record != nil && e.ByAccount(m.Account) == nil && e.checkFree(m, record) == nil
	if claimable && (record.Status == Active || !e.mustWait(record, by)) {
		e.enterAs(record, m)
		return record, nil
	}
	return e.enterAnew(m, by)
}

// enterAnew enters a member as themselves, whatever imported names there are.
func (e *Edit) enterAnew(m Member, by admitter) (*Entrant, error) {
	p, err := e.entrantFor(m)
	if err != nil {
		return nil, err
	}
	return p, e.admit(p, by)
}

func (e *Edit) admit(p *Entrant, by admitter) error {
	switch wait := e.mustWait(p, by); {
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
		return phrase.Refuse("%s is already on the waiting list, and will be pinged when they get a place.", p)
	case wait:
		p.Status, p.Waiting = Waiting, e.Now
		e.note("%s joined the waiting list.", p)
		if !e.Full() && e.InField(p) {
			e.askToAdmit([]int{p.ID})
		}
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
	if e.SelectEntrants().Len() >= MaxPlayers {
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
	if e.SelectTablesOf(p.ID).Len() == 0 {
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

// admitWaiting fills the free places from the waiting list. Where that would add rounds, it asks the moderators as a place opens.
func (e *Edit) admitWaiting() {
	if held := e.fillPlaces(); len(held) > 0 && e.Before().Full() {
		e.askToAdmit(held)
	}
}

// fillPlaces lets in those who wait, and returns those for whom there is room but who need a moderator's word.
func (e *Edit) fillPlaces() (held []int) {
	for _, p := range e.WaitingList() {
		switch {
		case e.Full() || e.PastRegularPlay():
			return nil
		case !e.InField(p) || !p.Placed && e.EntryClosed():
		case len(held) > 0 || e.entryAddsRounds(p):
			held = append(held, p.ID)
		default:
			e.announce([]int{p.ID}, phrase.Say("A place has opened: %s is now in %s.", p, e.Name))
			e.givePlace(p)
		}
	}
	return held
}

func (e *Edit) askToAdmit(waiting []int) {
	e.callModerators(phrase.Say("The round robin has been drawn, and a late entry adds rounds for everyone, so it is up to you. "+
		"Waiting to join: %s. `/player add` lets a player in, and `/player drop` turns them down.", e.someNames(waiting)))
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
	case plan != Plays && e.waitsForOtherGroups(p):
		return phrase.Refuse("The group of %s has played all its matches, so it has no round to sit out.", p)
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
