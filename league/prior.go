package league

import (
	"time"
)

// Prior is how things stood before a pairing, as far as it changed them. An undo puts them back.
type Prior struct {
	Calendar  *Calendar     `json:"calendar,omitempty"` // only where a moderator did not wait for it
	Entries   []EntryChange `json:"entries,omitempty"`
	Length    LengthChange  `json:"length,omitzero"`
	LastTable int           `json:"last_table,omitempty"` // before the changes of entry, which add later ones
}

// Calendar is what a league was waiting for.
type Calendar struct {
	Hold        Hold      `json:"hold,omitempty"`
	NextPairing time.Time `json:"next_pairing,omitzero"`
	Break       Window    `json:"break,omitzero"`
}

// Entry is an entrant's place in the league.
type Entry struct {
	Status    Status    `json:"status"`
	StruckOut int       `json:"struck_out,omitempty"`
	Next      Plan      `json:"next,omitempty"`
	Placed    bool      `json:"placed,omitempty"`
	Entered   int       `json:"entered,omitempty"`
	Returned  int       `json:"returned,omitempty"`
	Waiting   time.Time `json:"waiting,omitzero"`
	Group     Group     `json:"group,omitempty"`
}

// EntryChange is a player whom a pairing dropped on strikes, left out at check-in, or let in from the waiting list.
type EntryChange struct {
	Entrant int    `json:"entrant"`
	Was     Entry  `json:"was"`
	Became  Status `json:"became"`
}

// LengthChange is what those changes did to the number of rounds of a round robin.
type LengthChange struct {
	Was    int  `json:"was"`
	Became int  `json:"became"`
	Fitted bool `json:"fitted,omitempty"` // it was already
}

// Course is how far a table had got. The close of a round keeps that of each table that it changes, for an undo to put back.
type Course struct {
	Seats        []Seat       `json:"seats"` // without their decks
	Deadline     Window       `json:"deadline,omitzero"`
	Basis        Basis        `json:"basis,omitempty"`
	Reports      []Report     `json:"reports,omitempty"`
	Objectors    []int        `json:"objectors,omitempty"`
	Confirmation Confirmation `json:"confirmation,omitzero"`
	Offer        Offer        `json:"offer,omitzero"`
	Agreed       time.Time    `json:"agreed,omitzero"`
	NoShows      []NoShow     `json:"claims,omitempty"`
	Clock        Clock        `json:"clock,omitempty"`
	Reminded     time.Time    `json:"reminded,omitzero"`
	Called       time.Time    `json:"called,omitzero"`
	Final        bool         `json:"final,omitempty"`
}

// Course copies how far the table has got.
func (t *Table) Course() *Course {
	own := t.Detached()
	for i := range own.Seats {
		own.Seats[i].Deck = ""
	}
	return &Course{
		own.Seats, own.Deadline, own.Basis, own.Reports, own.Objectors, own.Confirmation,
		own.Offer, own.Agreed, own.NoShows, own.Clock, own.Reminded, own.Called, own.Final,
	}
}

// AsItWas returns a copy of the table as it was earlier in its course. A close leaves games and forfeits only where there was no result.
func (t *Table) AsItWas(c *Course) *Table {
	was := *t
	was.Seats, was.Deadline, was.Basis, was.Final, was.BeforeClose = c.Seats, c.Deadline, c.Basis, c.Final, nil
	was.Reports, was.Objectors, was.Confirmation = c.Reports, c.Objectors, c.Confirmation
	was.Offer, was.Agreed, was.NoShows, was.Clock, was.Reminded, was.Called = c.Offer, c.Agreed, c.NoShows, c.Clock, c.Reminded, c.Called
	if !was.Settled() {
		was.GameDraws, was.Forfeit = 0, false
	}
	own := was.Detached()
	for i := range own.Seats {
		own.Seats[i].Deck = t.Seats[i].Deck
	}
	return own
}
