package roster

import (
	"unicode/utf8"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Join is Register with the actor's details. For someone who is in already, it changes those.
func Join(e *league.Edit, d Details) (*league.Entrant, error) {
	return enterWith(e, d, e.ByAccount(e.Actor.Account), Register, SetDeck)
}

// Add is Join done by a moderator, for a member or, if they have no account, for a walk-in.
func Add(e *league.Edit, m league.Member, d Details) (*league.Entrant, error) {
	if m.Account == "" {
		return enterWith(e, d, e.ByPerson(m.Key()), func(e *league.Edit) (*league.Entrant, error) { return addWalkIn(e, m.Name) }, CorrectDeck)
	}
	return enterWith(e, d, e.ByAccount(m.Account), func(e *league.Edit) (*league.Entrant, error) { return AddPlayer(e, m) }, CorrectDeck)
}

func enterWith(e *league.Edit, d Details, known *league.Entrant, enter func(*league.Edit) (*league.Entrant, error), setDeck func(*league.Edit, *league.Entrant, string) error) (*league.Entrant, error) {
	wasIn := known != nil && (known.Status == league.Active || known.Status == league.Waiting)
	p, err := enter(e)
	if wasIn && d != (Details{}) {
		p, err = known, e.CheckRunning()
	}
	if err == nil && d.Deck != "" {
		err = setDeck(e, p, d.Deck)
	}
	if err == nil && d.Handle != "" {
		err = setHandle(e, p, d.Handle)
	}
	if err == nil && !wasIn {
		err = checkHasDeck(e, p)
	}
	return p, err
}

func setHandle(e *league.Edit, p *league.Entrant, handle string) error {
	handle = phrase.OneLine(handle)
	if utf8.RuneCountInString(handle) > league.MaxHandleLength {
		return phrase.Refuse("A handle has %s characters at most.", league.MaxHandleLength)
	}
	p.Handle = handle
	if phrase.Lower(handle) == settings.Off {
		p.Handle = ""
	}
	e.Note("%s has a new handle.", p)
	return nil
}

func checkHasDeck(e *league.Edit, p *league.Entrant) error {
	switch {
	case !e.LacksDeck(p):
		return nil
	case p.Account != e.Actor.Account && p.ClaimedBy.Account != e.Actor.Account:
		return phrase.Refuse("%s needs a deck from every player. Give that of %s with the deck option.", e.Name, p)
	}
	return NeedsDeck{phrase.Refusal{
		Phrase: phrase.Say("%s needs a deck from every player. Join with its name or a link first: `/register deck:Mono Red`.", e.Name),
	}}
}

// readDeck returns a deck as it is kept. Where the deck is locked, only that one will do.
func readDeck(l *league.League, p *league.Entrant, deck string, locked bool) (string, error) {
	deck = phrase.OneLine(deck)
	switch {
	case l.Over():
		return "", l.CheckRunning()
	case deck == "" || utf8.RuneCountInString(deck) > league.MaxDeckLength:
		return "", phrase.Refuse("Give the deck a name or a link of 1 to %s characters.", league.MaxDeckLength)
	case locked && phrase.Fold(deck) != phrase.Fold(p.Deck):
		return "", phrase.Refuse("Decks in %s are locked from a player's first table on, and yours is %s. Only a moderator can change it.",
			l.Name, p.Deck)
	case locked:
		return p.Deck, nil
	}
	return deck, nil
}

// SetDeck names a player's deck. A table that already has one keeps it.
func SetDeck(e *league.Edit, p *league.Entrant, deck string) error {
	deck, err := readDeck(e.League, p, deck, e.DeckLocked(p))
	if err == nil {
		giveDeck(e, p, deck)
		e.Note("%s named a deck.", p)
	}
	return err
}

// CorrectDeck is SetDeck by a moderator, whom no lock stops. The league is told if one would have.
func CorrectDeck(e *league.Edit, p *league.Entrant, deck string) error {
	deck, err := readDeck(e.League, p, deck, false)
	switch {
	case err != nil || deck == p.Deck:
		return err
	case e.DeckLocked(p):
		e.Announce([]int{p.ID}, phrase.Say("%s changed the locked deck of %s.", e.Actor, p))
	default:
		e.Note("Named the deck of %s.", p)
	}
	giveDeck(e, p, deck)
	return nil
}

func giveDeck(e *league.Edit, p *league.Entrant, deck string) {
	if p.Deck == "" {
		for _, t := range e.RecentOf(p, func(t *league.Table) bool { return !t.Settled() && t.Plays(p.ID) && t.Seat(p.ID).Deck == "" }) {
			t.Seat(p.ID).Deck = deck
		}
	}
	p.Deck = deck
}

// PlayDeck records the deck that the actor played at one table.
func PlayDeck(e *league.Edit, t *league.Table, deck string) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	if deck, err = readDeck(e.League, p, deck, e.DeckLocked(p)); err != nil {
		return err
	}
	if e.LacksDeck(p) {
		giveDeck(e, p, deck)
	}
	if seat := t.Seat(p.ID); seat.Deck != deck {
		seat.Deck = deck
		e.Note("%s: %s named the deck that they played.", e.Title(t), p)
	}
	return nil
}

// checkLateEntry lets back in whoever has had a place, as a member or under an imported name.
func checkLateEntry(l *league.League, m league.Member) error {
	if p := l.ByAccount(m.Account); !l.EntryClosed() || l.PastRegularPlay() || p != nil && p.Placed || p == nil && l.Namesake(m) != nil {
		return nil
	}
	return phrase.Refuse("Entry to %s closed when round 1 was paired. Only a moderator can add you now.", l.Name)
}

// Details is what a player gives on joining. Either may be empty.
type Details struct{ Deck, Handle string }

// NeedsDeck is the refusal of someone who would join without the deck that the league asks for.
type NeedsDeck struct{ phrase.Refusal }

func (n NeedsDeck) Unwrap() error { return n.Refusal }
