// Package roster has who is in a league: entry, drops, decks, groups, strikes, and the round robin that follows its field.
package roster

import (
	"cmp"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// admitter is who asks for a player to be let in. A moderator's word keeps nobody waiting.
type admitter int

const (
	bySelf admitter = iota
	byModerator
)

// mustWait reports whether an entrant can have only a place on the waiting list.
func mustWait(e *league.Edit, p *league.Entrant, by admitter) bool {
	return by == bySelf && (e.Full() || !e.InField(p) || entryAddsRounds(e, p))
}

// Register enters the actor, or brings them back. They may land on the waiting list. If an
// imported record has their name, they claim it and it is returned, so that they are not in twice.
func Register(e *league.Edit) (*league.Entrant, error) {
	if p := e.ByAccount(e.Actor.Account); p != nil && p.Status == league.Barred {
		return nil, e.RefuseBarred()
	}
	if err := cmp.Or(CheckEntry(e.League), e.CheckInPlay(), checkInField(e.League, e.ByAccount(e.Actor.Account))); err != nil {
		return nil, err
	}
	if err := checkLateEntry(e.League, e.Actor); err != nil {
		return nil, err
	}
	return enter(e, e.Actor, bySelf)
}

// AddPlayer enters someone else, even past max-players or a bar.
func AddPlayer(e *league.Edit, m league.Member) (*league.Entrant, error) {
	return enter(e, m, byModerator)
}

// CheckEntry refuses a league that not even a moderator can add to.
func CheckEntry(l *league.League) error {
	if !l.Over() && l.Playoff() != nil {
		return phrase.Refuse("%s has reached its playoff, so nobody can join until next season.", l.Name)
	}
	return l.CheckRunning()
}

func enter(e *league.Edit, m league.Member, by admitter) (*league.Entrant, error) {
	if err := CheckEntry(e.League); err != nil {
		return nil, err
	}
	record := e.Namesake(m)
	claimable := record != nil && e.ByAccount(m.Account) == nil && checkNotForgotten(e.League, m, record) == nil
	if claimable && (record.Status == league.Active || !mustWait(e, record, by)) {
		enterAs(e, record, m)
		return record, nil
	}
	return enterAnew(e, m, by)
}

// enterAnew enters a member as themselves, whatever imported names there are.
func enterAnew(e *league.Edit, m league.Member, by admitter) (*league.Entrant, error) {
	p, err := EntrantFor(e, m)
	if err != nil {
		return nil, err
	}
	return p, admit(e, p, by)
}

func admit(e *league.Edit, p *league.Entrant, by admitter) error {
	switch wait := mustWait(e, p, by); {
	case !wait && !e.InField(p):
		letIn(e, p)
		e.Announce([]int{p.ID}, phrase.Say("%s let %s go on to %s.", e.Actor, p, e.PairedPhase().Name))
		GivePlace(e, p)
	case p.Status == league.Active && e.SigningUp() && !e.SignedUp(p) && e.HasGamesLeft(p):
		e.Note("%s is in for %s.", p, e.NextBatch().Name())
	case e.CheckingIn() && !p.CheckedIn && (p.Status == league.Active || p.Status == league.Waiting && wait):
		e.Note("%s checked in.", p)
	case e.CheckingIn() && p.Status == league.Active:
		return phrase.Refuse("%s is already checked in. Round 1 is paired %s.", p, e.CheckIn.Ends)
	case p.Status == league.Active && e.SigningUp() && e.SignedUp(p):
		return phrase.Refuse("%s is already in for %s.", p, e.NextBatch().Name())
	case p.Status == league.Active && p.Account == e.Actor.Account:
		return phrase.Refuse("You are already in %s. `/status` shows what comes next.", e.Name)
	case p.Status == league.Active:
		return phrase.Refuse("%s is already in %s. `/status` shows what comes next.", p, e.Name)
	case p.Status == league.Waiting && wait:
		return phrase.Refuse("%s is already on the waiting list, and will be pinged when they get a place.", p)
	case wait:
		p.Status, p.Waiting = league.Waiting, e.Now
		e.Note("%s joined the waiting list.", p)
		if !e.Full() && e.InField(p) {
			askToAdmit(e, []int{p.ID})
		}
	default:
		e.Note("%s joined.", p)
		GivePlace(e, p)
	}
	p.CheckedIn = e.CheckingIn()
	signUp(e, p)
	return nil
}

// signUp has a player be in for the next round, where they have to say so.
func signUp(e *league.Edit, p *league.Entrant) {
	if !e.SigningUp() {
		return
	}
	p.SignedUpFor = e.LastRound() + 1
	if p.Next == league.SitsOut {
		p.Next = league.Plays
	}
}

// EntrantFor finds a member's entrant, or makes them a guest.
func EntrantFor(e *league.Edit, m league.Member) (*league.Entrant, error) {
	if p := e.ByAccount(m.Account); p != nil {
		Recognise(e, m)
		return p, nil
	}
	if err := checkNotForgotten(e.League, m, nil); err != nil {
		return nil, err
	}
	return AddRecord(e, &league.Entrant{Member: m, Status: league.Guest})
}

// AddRecord adds an entrant, if there is room, under a name that nobody else in the league has.
func AddRecord(e *league.Edit, p *league.Entrant) (*league.Entrant, error) {
	if e.SelectEntrants().Len() >= league.MaxPlayers {
		return nil, e.RefuseMorePlayers()
	}
	e.AddEntrant(p)
	if p.Status != league.StandIn {
		makeNameUnique(e, p)
	}
	return p, nil
}

// GivePlace makes an entrant active, and fills in the rounds that they were not there for.
func GivePlace(e *league.Edit, p *league.Entrant) {
	outcome := scoring.Missed
	if !p.Placed && e.Settings().LateEntry == settings.LateByes {
		outcome = scoring.Bye
	}
	if e.SelectTablesOf(p.ID).Len() == 0 {
		p.Entered = e.LastRound()
	}
	p.Waiting, p.Returned, p.Placed, p.StruckOut = time.Time{}, e.LastRound(), true, 0
	changeField(e, func() {
		p.Status = league.Active
		JoinGroup(e, p)
		joinRoundRobin(e, p)
	})
	if e.Playoff() == nil {
		FillAbsences(e, p, outcome)
	}
}

// AdmitWaiting fills the free places from the waiting list. Where that would add rounds, it asks the moderators as a place opens.
func AdmitWaiting(e *league.Edit) {
	if held := FillPlaces(e); len(held) > 0 && e.Before().Full() {
		askToAdmit(e, held)
	}
}

// FillPlaces lets in those who wait, and returns those for whom there is room but who need a moderator's word.
func FillPlaces(e *league.Edit) (held []int) {
	for _, p := range e.WaitingList() {
		switch {
		case e.Full() || e.PastRegularPlay():
			return nil
		case !e.InField(p) || !p.Placed && e.EntryClosed():
		case len(held) > 0 || entryAddsRounds(e, p):
			held = append(held, p.ID)
		default:
			e.Announce([]int{p.ID}, phrase.Say("A place has opened: %s is now in %s.", p, e.Name))
			GivePlace(e, p)
		}
	}
	return held
}

func askToAdmit(e *league.Edit, waiting []int) {
	e.CallModerators(phrase.Say("The round robin has been drawn, and a late entry adds rounds for everyone, so it is up to you. "+
		"Waiting to join: %s. `/player add` lets a player in, and `/player drop` turns them down.", e.SomeNames(waiting)))
}

// PlanNext has a player skip the next round, get a bye in it, or play it after all.
func PlanNext(e *league.Edit, p *league.Entrant, plan league.Plan) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	switch {
	case e.OpenPlay():
		return phrase.Refuse("Open play has no rounds, so there are no byes and nothing to skip. Play when you like.")
	case e.PlayedOut():
		return phrase.Refuse("%s has no further round to sit out.", e.Name)
	case p.Status != league.Active:
		return phrase.Refuse("%s is not playing in %s at the moment, and has to join first.", p, e.Name)
	case plan == p.Next:
		return nil
	case !e.InField(p):
		return checkInField(e.League, p)
	case plan != league.Plays && e.NextPhase().Settings.Batch == settings.WholeRoundRobin:
		return phrase.Refuse("The whole round robin is paired at once, so it has no round to sit out. Play its matches in any order.")
	case plan != league.Plays && waitsForOtherGroups(e.League, p):
		return phrase.Refuse("The group of %s has played all its matches, so it has no round to sit out.", p)
	}
	switch next := e.LastRound() + 1; plan {
	case league.AwardedBye:
		e.Announce([]int{p.ID}, phrase.Say("%s gave %s a bye for round %s.", e.Actor, p, next))
	case league.SitsOut:
		if p.Account == e.Actor.Account {
			e.Note("%s skips %s.", p, e.NextBatch().Name())
		} else {
			e.Announce([]int{p.ID}, phrase.Say("%s has %s sit out %s.", e.Actor, p, e.NextBatch().Name()))
		}
	case league.Plays:
		e.Note("%s plays round %s after all.", p, next)
		signUp(e, p)
	}
	p.Next = plan
	return nil
}

// Recognise takes note of a member who has turned up, under the name that they now go by.
func Recognise(e *league.Edit, m league.Member) {
	if e.Knows(m) {
		return
	}
	p := e.ByAccount(m.Account)
	was := *p
	p.Member = e.WithUniqueName(m, p.ID)
	if p.Name != was.Name {
		e.Note("%s is now called %s.", &was, p)
	}
	NoteInServer(e, m.Account)
}

// NoteInServer records that an account is in the league's server, where posts reach it.
func NoteInServer(e *league.Edit, account string) {
	if p := e.ByAccount(account); p != nil && p.Unseen {
		p.Unseen = false
		play.TellNewcomer(e, p)
	}
}
