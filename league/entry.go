package league

import (
	"cmp"
	"slices"
	"strings"

	"podium/league/phrase"
	"podium/league/rules/settings"
)

// RefuseBarred is the answer to a player whom a moderator has removed.
func (l *League) RefuseBarred() error {
	return phrase.Refuse("A moderator has removed you from %s. Only a moderator can add you again.", l.Name)
}

// RefuseMorePlayers is the answer to one entrant more than MaxPlayers.
func (l *League) RefuseMorePlayers() error {
	return phrase.Refuse("%s has %s players, which is the most that a league can hold.", l.Name, MaxPlayers)
}

// Full reports whether max-players leaves no place.
func (l *League) Full() bool {
	most := l.Settings().MaxPlayers
	return most > 0 && l.CountStatus(Active) >= most
}

// WaitingList lists those who wait for a place, first come first.
func (l *League) WaitingList() []*Entrant {
	waiting := l.WithStatus(Waiting)
	slices.SortStableFunc(waiting, func(a, b *Entrant) int { return a.Waiting.Compare(b.Waiting) })
	return waiting
}

func (l *League) unplayedTablesOf(p *Entrant) []*Table {
	return l.RecentOf(p, func(t *Table) bool { return t.Unreported() && t.Plays(p.ID) })
}

// The most characters of a deck's name or link, and of a handle.
const (
	MaxDeckLength   = 200
	MaxHandleLength = 50
)

// LacksDeck reports whether the league asks for a deck, and a player has named none.
func (l *League) LacksDeck(p *Entrant) bool {
	return p.Deck == "" && l.Settings().DeckRule != settings.DeckOptional
}

// DeckLocked reports whether only a moderator can change a player's deck.
func (l *League) DeckLocked(p *Entrant) bool {
	return l.Settings().DeckRule == settings.DeckLocked && p.Deck != "" && l.SelectTablesOf(p.ID).Any(func(t *Table) bool { return !t.Solo() })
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

// Linkable reports whether the entrant is a name from a file that no member has been linked to.
func (p *Entrant) Linkable() bool { return p.FileName != "" && p.Account == "" }

// Claimed reports whether a member says that the imported record is theirs.
func (p *Entrant) Claimed() bool { return p.ClaimedBy.Account != "" }

// Linkable lists the imported names that have no member, claimed or not, in entry order.
func (l *League) Linkable() []*Entrant { return l.SelectEntrants().Where((*Entrant).Linkable) }

// Claimed lists the records whose claims wait for a moderator.
func (l *League) Claimed() []*Entrant { return l.SelectEntrants().Where((*Entrant).Claimed) }

// ClaimOf returns the record that an account has claimed, or nil.
func (l *League) ClaimOf(account string) *Entrant {
	claimed := l.SelectEntrants().Where(func(p *Entrant) bool { return p.Claimed() && p.ClaimedBy.Account == account })
	if len(claimed) == 0 {
		return nil
	}
	return claimed[0]
}

// IsCalled reports whether an imported name is a member's, but for case and accents.
func (m Member) IsCalled(name string) bool {
	fold := func(text string) string { return phrase.Fold(phrase.Plain(text)) }
	name = fold(name)
	return name == fold(m.Name) || name == fold(m.Username)
}

// Namesake returns the record that a member has claimed, or else the one unclaimed record with their name, or nil.
func (l *League) Namesake(m Member) *Entrant {
	if p := l.ClaimOf(m.Account); p != nil || m.Account == "" {
		return p
	}
	found := l.SelectEntrants().Where(func(p *Entrant) bool {
		return p.Linkable() && !p.Claimed() && p.Status != Barred && (m.IsCalled(p.FileName) || len(p.Formerly) > 0 && m.IsCalled(p.Name))
	})
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// TakeOver keeps what a player had said or been given under a record that goes.
func (p *Entrant) TakeOver(old *Entrant) {
	p.Deck, p.Handle, p.Next = cmp.Or(old.Deck, p.Deck), cmp.Or(old.Handle, p.Handle), cmp.Or(old.Next, p.Next)
	p.CheckedIn = p.CheckedIn || old.CheckedIn
	p.Adjustments = append(p.Adjustments, old.Adjustments...)
}

// Namesakes lists the entrants with a name, in any letter case.
func (l *League) Namesakes(name string) []*Entrant {
	return l.SelectEntrants().Where(func(p *Entrant) bool { return strings.EqualFold(p.Name, name) })
}

// EntrantOf returns the entrant that a member plays as or, for a name alone, the one with that name. It is nil if there is none.
func (l *League) EntrantOf(m Member) *Entrant {
	if m.Account != "" {
		return l.ByAccount(m.Account)
	}
	p, _ := l.Find(m.Name)
	return p
}

// Former reports whether the name is what is left of someone who asked to be forgotten.
func (m Member) Former() bool { return m.Account == "" && strings.HasPrefix(m.Name, FormerPlayer) }

// MaxDeckBytes is far above what real decks add up to over all of a league's seats. A file
// states a player's deck once, so without it a small one could fill the database.
const MaxDeckBytes = 16 << 20

// DecksFit reports whether the decks at all the league's seats are within what a file may bring.
func (l *League) DecksFit() bool {
	size := 0
	l.SelectTables().Each(func(t *Table) {
		for _, seat := range t.Seats {
			size += len(seat.Deck)
		}
	})
	return size <= MaxDeckBytes
}
