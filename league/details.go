package league

import (
	"unicode/utf8"

	"podium/league/phrase"
	"podium/league/settings"
)

// The most characters of a deck's name or link, and of a handle.
const (
	MaxDeckLength   = 200
	MaxHandleLength = 50
)

// Details is what a player gives on joining. Either may be empty.
type Details struct{ Deck, Handle string }

// NeedsDeck is the refusal of someone who would join without the deck that the league asks for.
type NeedsDeck struct{ phrase.Refusal }

func (n NeedsDeck) Unwrap() error { return n.Refusal }

// Join is Register with the actor's details. For someone who is in already, it changes those.
func (e *Edit) Join(d Details) (*Entrant, error) {
	return e.enterWith(d, e.ByAccount(e.Actor.Account), (*Edit).Register, (*Edit).SetDeck)
}

// Add is Join done by a moderator, for a member or, if they have no account, for a walk-in.
func (e *Edit) Add(m Member, d Details) (*Entrant, error) {
	if m.Account == "" {
		return e.enterWith(d, e.walkInCalled(m.Name), func(e *Edit) (*Entrant, error) { return e.addWalkIn(m.Name) }, (*Edit).CorrectDeck)
	}
	return e.enterWith(d, e.ByAccount(m.Account), func(e *Edit) (*Entrant, error) { return e.AddPlayer(m) }, (*Edit).CorrectDeck)
}

func (e *Edit) enterWith(d Details, known *Entrant, enter func(*Edit) (*Entrant, error), setDeck func(*Edit, *Entrant, string) error) (*Entrant, error) {
	wasIn := known != nil && (known.Status == Active || known.Status == Waiting)
	p, err := enter(e)
	if wasIn && d != (Details{}) {
		p, err = known, e.checkRunning()
	}
	if err == nil && d.Deck != "" {
		err = setDeck(e, p, d.Deck)
	}
	if err == nil && d.Handle != "" {
		err = e.setHandle(p, d.Handle)
	}
	if err == nil && !wasIn {
		err = e.checkHasDeck(p)
	}
	return p, err
}

func (e *Edit) setHandle(p *Entrant, handle string) error {
	if handle = phrase.OneLine(handle); utf8.RuneCountInString(handle) > MaxHandleLength {
		return phrase.Refuse("A handle has %s characters at most.", MaxHandleLength)
	}
	if p.ScreenName = handle; phrase.Lower(handle) == settings.Off {
		p.ScreenName = ""
	}
	e.note("%s has a new handle.", p)
	return nil
}

// LacksDeck reports whether the league asks for a deck, and a player has named none.
func (l *League) LacksDeck(p *Entrant) bool {
	return p.Deck == "" && l.Settings().DeckRule != settings.DeckOptional
}

func (e *Edit) checkHasDeck(p *Entrant) error {
	switch {
	case !e.LacksDeck(p):
		return nil
	case p.Account != e.Actor.Account && p.Claim.Account != e.Actor.Account:
		return phrase.Refuse("%s needs a deck from every player. Give that of %s with the deck option.", e.Name, p)
	}
	return NeedsDeck{phrase.Refusal{Phrase: phrase.Say("%s needs a deck from every player. Join with its name or a link first: `/register deck:Mono Red`.", e.Name)}}
}

// DeckLocked reports whether only a moderator can change a player's deck.
func (l *League) DeckLocked(p *Entrant) bool {
	return l.Settings().DeckRule == settings.DeckLocked && p.Deck != "" && l.SelectTablesOf(p.ID).Any(func(t *Table) bool { return !t.Solo() })
}

// readDeck returns a deck as it is kept. Where the deck is locked, only that one will do.
func (l *League) readDeck(p *Entrant, deck string, locked bool) (string, error) {
	switch deck = phrase.OneLine(deck); {
	case l.Over():
		return "", l.checkRunning()
	case deck == "" || utf8.RuneCountInString(deck) > MaxDeckLength:
		return "", phrase.Refuse("Give the deck a name or a link of 1 to %s characters.", MaxDeckLength)
	case locked && phrase.Fold(deck) != phrase.Fold(p.Deck):
		return "", phrase.Refuse("Decks in %s are locked from a player's first table on, and yours is %s. Only a moderator can change it.", l.Name, p.Deck)
	case locked:
		return p.Deck, nil
	}
	return deck, nil
}

// SetDeck names a player's deck. A table that already has one keeps it.
func (e *Edit) SetDeck(p *Entrant, deck string) error {
	deck, err := e.readDeck(p, deck, e.DeckLocked(p))
	if err == nil {
		e.giveDeck(p, deck)
		e.note("%s named a deck.", p)
	}
	return err
}

// CorrectDeck is SetDeck by a moderator, whom no lock stops. The league is told if one would have.
func (e *Edit) CorrectDeck(p *Entrant, deck string) error {
	deck, err := e.readDeck(p, deck, false)
	switch {
	case err != nil || deck == p.Deck:
		return err
	case e.DeckLocked(p):
		e.announce([]int{p.ID}, phrase.Say("%s changed the locked deck of %s.", e.Actor, p))
	default:
		e.note("Named the deck of %s.", p)
	}
	e.giveDeck(p, deck)
	return nil
}

func (e *Edit) giveDeck(p *Entrant, deck string) {
	if p.Deck == "" {
		for _, t := range e.recentOf(p, func(t *Table) bool { return !t.Settled() && t.Plays(p.ID) && t.Seat(p.ID).Deck == "" }) {
			t.Seat(p.ID).Deck = deck
		}
	}
	p.Deck = deck
}

// PlayDeck records the deck that the actor played at one table.
func (e *Edit) PlayDeck(t *Table, deck string) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	if deck, err = e.readDeck(p, deck, e.DeckLocked(p)); err != nil {
		return err
	}
	if e.LacksDeck(p) {
		e.giveDeck(p, deck)
	}
	if seat := t.Seat(p.ID); seat.Deck != deck {
		seat.Deck = deck
		e.note("%s: %s named the deck that they played.", e.Title(t), p)
	}
	return nil
}

// DecksVisible reports whether players may see each other's decks.
func (l *League) DecksVisible() bool { return l.Over() || l.Settings().PublicDecks }

// DeckShown is the deck that others see as a player's: the one at their table, while a round is open.
func (l *League) DeckShown(p *Entrant) string {
	if r := l.OpenRound(); r != nil {
		if t := l.TableIn(p, r.Number); t != nil && t.Seat(p.ID).Deck != "" {
			return t.Seat(p.ID).Deck
		}
	}
	return p.Deck
}

// EntryClosed reports whether only a moderator can add a newcomer.
func (l *League) EntryClosed() bool {
	return l.Settings().LateEntry == settings.LateClosed && l.LastRound() > 0
}

// checkLateEntry lets back in whoever has had a place, as a member or under an imported name.
func (l *League) checkLateEntry(m Member) error {
	if p := l.ByAccount(m.Account); !l.EntryClosed() || l.PastRegularPlay() || p != nil && p.Placed || p == nil && l.namesake(m) != nil {
		return nil
	}
	return phrase.Refuse("Entry to %s closed when round 1 was paired. Only a moderator can add you now.", l.Name)
}
