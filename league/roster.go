package league

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"podium/league/phrase"
	"podium/league/scoring"
)

const maxDeckLength = 200

// Register enters the actor, or brings them back. They may land on the waiting list.
func (e *Edit) Register() (*Entrant, error) {
	if p := e.ByAccount(e.Actor.Account); p != nil && p.Status == Barred {
		return nil, phrase.Refuse("A moderator has removed you from %s. Only a moderator can add you again.", e.Name)
	}
	return e.enter(e.Actor, e.full())
}

// AddPlayer enters someone else, even past max-players or a bar.
func (e *Edit) AddPlayer(m Member) (*Entrant, error) { return e.enter(m, false) }

func (l *League) full() bool {
	most := l.Settings().MaxPlayers
	return most > 0 && len(l.WithStatus(Active)) >= most
}

func (e *Edit) enter(m Member, wait bool) (*Entrant, error) {
	if err := e.checkRunning(); err != nil {
		return nil, err
	}
	if e.Playoff() != nil {
		return nil, phrase.Refuse("%s has reached its playoff, so nobody can join until next season.", e.Name)
	}
	p, err := e.entrantFor(m)
	switch {
	case err != nil:
		return nil, err
	case p.Status == Active:
		return nil, phrase.Refuse("%s is already in %s. `/status` shows what comes next.", p, e.Name)
	case p.Status == Waiting && wait:
		return nil, phrase.Refuse("%s is already on the waiting list, and will be pinged when a place opens.", p)
	case wait:
		e.changeEntrant(p)
		p.Status, p.Waiting = Waiting, e.Now
		e.log("%s joined the waiting list.", p)
	default:
		e.givePlace(p)
		e.log("%s joined.", p)
	}
	return p, nil
}

// entrantFor finds a member's entrant, or makes them a guest.
func (e *Edit) entrantFor(m Member) (*Entrant, error) {
	if p := e.ByAccount(m.Account); p != nil {
		return p, nil
	}
	if len(e.Entrants) >= MaxPlayers {
		return nil, phrase.Refuse("%s has %s players, which is the most that a league can hold.", e.Name, MaxPlayers)
	}
	return e.addEntrant(&Entrant{Member: e.distinct(m, nil), Status: Guest}), nil
}

// distinct adds the username, or else a number, to a name that someone else in the league already has.
func (l *League) distinct(m Member, self *Entrant) Member {
	m.Name = phrase.OneLine(m.Name)
	if m.Name == "" {
		m.Name = m.Username
	}
	taken := func(p *Entrant) bool { return p != self && strings.EqualFold(p.Name, m.Name) }
	name := m.Name
	if m.Username != "" && slices.ContainsFunc(l.Entrants, taken) {
		m.Name = name + " (" + m.Username + ")"
	}
	for n := 2; slices.ContainsFunc(l.Entrants, taken); n++ {
		m.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	return m
}

// givePlace makes an entrant active, and fills in the rounds that they were not there for.
func (e *Edit) givePlace(p *Entrant) {
	e.changeEntrant(p)
	firstEntry := len(e.TablesOf(p)) == 0
	outcome := scoring.Missed
	if firstEntry && !p.Left() && e.Settings().LateByes {
		outcome = scoring.Bye
	}
	if firstEntry {
		p.Entered = len(e.Rounds)
	}
	p.Status, p.Waiting, p.Returned = Active, time.Time{}, len(e.Rounds)
	for _, r := range e.Rounds {
		if e.TableIn(p, r.Number) == nil {
			e.addSolo(r, p.ID, outcome, ByAbsence)
		}
	}
	e.rescore()
	e.refreshOpening()
}

// TableIn returns an entrant's table in a round, or nil.
func (l *League) TableIn(p *Entrant, round int) *Table {
	for _, t := range slices.Backward(l.TablesOf(p)) {
		if t.Round == round {
			return t
		}
	}
	return nil
}

func (e *Edit) addSolo(r *Round, entrant int, outcome scoring.Outcome, basis Basis) {
	t := &Table{Phase: r.Phase, Round: r.Number, Basis: basis, Final: true}
	t.Seats = []Seat{{Entrant: entrant, Outcome: outcome}}
	e.addTable(t)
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
		e.givePlace(p)
		e.announce([]int{p.ID}, phrase.Say("A place has opened: %s is now in %s.", p, e.Name))
	}
}

// Drop takes a player out of future rounds. Their results stay, and so does a pending report.
func (e *Edit) Drop(p *Entrant, bar bool) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	if p.Status == Barred || p.Left() && !bar {
		return phrase.Refuse("%s has already left %s.", p, e.Name)
	}
	if cost := e.dropCost(p); cost.Format != "" {
		if err := e.ask("Drop", cost); err != nil {
			return err
		}
	}
	e.log("%s dropped.", p)
	e.drop(p)
	if bar {
		p.Status = Barred
		e.log("%s may not register again.", p)
	}
	return nil
}

// dropCost says what a drop gives up that registering again cannot bring back, if anything.
func (l *League) dropCost(p *Entrant) phrase.Phrase {
	if open := l.unplayedTablesOf(p); len(open) > 0 && open[0].Round != 0 {
		return phrase.Say("%s has no result yet. By dropping now, %s %s.", l.Title(open[0]), p, l.AbsenceCost(open[0]))
	}
	if b := l.Bracket(); b != nil && !p.Left() {
		if seed := l.Playoff().SeedOf(p.ID); seed != 0 && b.Badge(seed) == "" {
			return phrase.Say("%s is still in the playoff. Dropping forfeits the rest of it, and there is no way back in.", p)
		}
	}
	return phrase.Phrase{}
}

// NoteLeftServer drops the player with an account that is no longer in the server.
func (e *Edit) NoteLeftServer(account string) {
	if p := e.ByAccount(account); p != nil && !p.Left() && !e.Over() {
		e.announce(nil, phrase.Say("%s has left the server, and is dropped from %s.", p, e.Name))
		e.drop(p)
	}
}

func (l *League) unplayedTablesOf(p *Entrant) []*Table {
	return filter(l.recentTablesOf(p), func(t *Table) bool { return t.Unreported() && slices.Contains(t.Present(), p.ID) })
}

func (e *Edit) drop(p *Entrant) {
	e.changeEntrant(p)
	p.Status, p.Next, p.Queued, p.Waiting = Dropped, Plays, time.Time{}, time.Time{}
	for _, t := range e.unplayedTablesOf(p) {
		if t.Round == 0 {
			e.announce(t.Others(p.ID), phrase.Say("%s has dropped, so their table from the queue is off. `/queue` finds another.", p))
			e.removeTables([]*Table{t})
			continue
		}
		e.concede(t, p)
	}
	e.rescore()
	e.refreshOpening()
	e.admitWaiting()
}

func (e *Edit) concede(t *Table, p *Entrant) {
	text := phrase.Say("%s: %s has dropped, and %s.", e.Title(t), p, e.AbsenceCost(t))
	e.log("%s", text)
	e.post(Post{Kind: PostNotice, Table: t.ID, Players: t.Others(p.ID), Text: text})
	e.markAbsent(t, p.ID, ByConcession)
}

// PlanNext has a player skip the next round, get a bye in it, or play it after all.
func (e *Edit) PlanNext(p *Entrant, plan Plan) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	switch {
	case e.OpenPlay():
		return phrase.Refuse("Open play has no rounds, so there are no byes and nothing to skip. Play when you like.")
	case e.Playoff() != nil || e.PlayedOut():
		return phrase.Refuse("%s has no further round to sit out.", e.Name)
	case p.Status != Active:
		return phrase.Refuse("%s is not playing in %s at the moment, and has to join first.", p, e.Name)
	}
	next := len(e.Rounds) + 1
	switch plan {
	case p.Next:
	case AwardedBye:
		e.announce([]int{p.ID}, phrase.Say("%s gave %s a bye for round %s.", e.Actor.Name, p, next))
	case SitsOut:
		e.log("%s skips round %s.", p, next)
	default:
		e.log("%s plays round %s after all.", p, next)
	}
	e.changeEntrant(p).Next = plan
	return nil
}

// SetDeck names a player's deck. A table that already has one keeps it.
func (e *Edit) SetDeck(p *Entrant, deck string) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	deck = phrase.OneLine(deck)
	if deck == "" || utf8.RuneCountInString(deck) > maxDeckLength {
		return phrase.Refuse("Give the deck a name or a link of 1 to %s characters.", maxDeckLength)
	}
	if p.Deck == "" {
		for _, t := range e.unplayedTablesOf(p) {
			e.changeTable(t).Seat(p.ID).Deck = deck
		}
	}
	e.changeEntrant(p).Deck = deck
	e.log("%s named a deck.", p)
	return nil
}

// DecksVisible reports whether players may see each other's decks.
func (l *League) DecksVisible() bool { return l.Over() || l.Settings().PublicDecks }

// Transfer moves a player's record to another account, which must have played nothing here.
func (e *Edit) Transfer(p *Entrant, to Member) error {
	other := e.ByAccount(to.Account)
	switch {
	case other == p:
		return phrase.Refuse("That record already belongs to %s.", p)
	case other != nil && (slices.ContainsFunc(e.TablesOf(other), func(t *Table) bool { return !t.Solo() }) || e.Playoff() != nil && e.Playoff().SeedOf(other.ID) != 0):
		return phrase.Refuse("%s already has tables of their own here, and two records cannot be merged. Choose another account, or drop one of the two.", other)
	case other != nil:
		e.removeTables(slices.Clone(e.TablesOf(other)))
		*e.changeEntrant(other) = Entrant{ID: other.ID, Member: Member{Name: other.Handle()}, Status: Dropped}
	}
	was := p.Name
	e.changeEntrant(p)
	if p.Account == "" { // they had no way to try until now, so no earlier round is a strike
		p.Returned = len(e.Rounds)
	}
	p.Member = e.distinct(to, p)
	e.reshaped = true
	e.reindex()
	e.rescore()
	e.refreshOpening()
	e.announce([]int{p.ID}, phrase.Say("%s moved the record of %s to %s.", e.Actor.Name, was, p))
	for _, t := range e.unplayedTablesOf(p) {
		if t.Thread != "" {
			e.post(Post{Kind: PostTable, Table: t.ID, Threaded: true})
		}
	}
	e.admitWaiting()
	return nil
}
