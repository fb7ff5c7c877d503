package league

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"podium/league/phrase"
	"podium/league/rules/bracket"
)

// Status is an entrant's place in the league.
type Status string

// The statuses.
const (
	Active  Status = "active"
	Waiting Status = "waiting" // for a place under max-players
	Guest   Status = "guest"   // named in an open-play game, but not yet registered
	Absent  Status = "absent"  // did not check in, and can still enter late
	Dropped Status = "dropped"
	Barred  Status = "barred"   // dropped, and only a moderator can bring them back
	StandIn Status = "stand-in" // a placeholder of an imported file, who fills seats and is not listed
)

// Plan is what an entrant does in the next round in place of playing.
type Plan string

// The plans.
const (
	Plays      Plan = ""
	SitsOut    Plan = "skip"
	AwardedBye Plan = "bye"
)

// Member is someone in the server, or with no account only a name. The zero Member is the bot itself.
type Member struct {
	Account  string `json:"account,omitempty"` // empty for an imported player
	Name     string `json:"name"`
	Username string `json:"username,omitempty"`
}

// Entrant is a player in one league. IDs count from 1 in entry order.
type Entrant struct {
	ID int `json:"id"`
	Member
	Unseen      bool      `json:"unseen,omitempty"`  // came with a file from another server, and has not been seen in this one
	WalkIn      bool      `json:"walk_in,omitempty"` // a moderator added them by name, so they are there but have no account
	Handle      string    `json:"handle,omitempty"`  // their name on Arena, MTGO or SpellTable
	Status      Status    `json:"status"`
	StruckOut   int       `json:"struck_out,omitempty"` // the strikes that dropped them, if any did
	Deck        string    `json:"deck,omitempty"`
	Next        Plan      `json:"next,omitempty"`
	CheckedIn   bool      `json:"checked_in,omitempty"`
	SignedUpFor int       `json:"signed_up_for,omitempty"` // the round that they last said they are in for
	Placed      bool      `json:"placed,omitempty"`        // has had a place, and so is no late entrant
	Entered     int       `json:"entered,omitempty"`       // rounds paired when they first got a place
	Returned    int       `json:"returned,omitempty"`      // rounds paired when they last got one; strikes count from there
	Waiting     time.Time `json:"waiting,omitzero"`        // since when they are on the waiting list
	Queued      time.Time `json:"queued,omitzero"`         // until when they hold a place in the queue

	Adjustments []Adjustment `json:"adjustments,omitempty"` // in the order in which they were given

	// These two lists are replaced and never written to.
	Formerly []Member `json:"formerly,omitempty"` // whose records have been merged into this one
	Merges   []Merge  `json:"-"`                  // earliest first
	Mark     Mark     `json:"-"`                  // of who it was before `/forget`

	FileName  string `json:"file_name,omitempty"` // as an imported file had it, by which a further file finds them
	ClaimedBy Member `json:"claim,omitzero"`      // who says that this imported record is theirs
	Given     Line   `json:"given,omitzero"`      // in a league that was imported as a final table alone

	// Set at the finish, so that past seasons can be listed without ranking them again.
	FinalRank int           `json:"final_rank,omitempty"`
	Badge     bracket.Badge `json:"badge,omitempty"`
}

func (p *Entrant) key() int { return p.ID }

// Detached is a copy that shares nothing which an edit may write to.
func (p *Entrant) Detached() *Entrant {
	own := *p
	own.Adjustments, own.Formerly, own.Merges = slices.Clone(p.Adjustments), slices.Clone(p.Formerly), slices.Clone(p.Merges)
	return &own
}

// Named lets a sentence name a member.
func (m Member) Named() phrase.Arg { return phrase.Arg{Text: m.Name, Of: m.Account} }

// Named lets a sentence name an entrant.
func (p *Entrant) Named() phrase.Arg { return phrase.Arg{Text: p.Name, Of: p.RecordID()} }

// Left reports whether the entrant has dropped.
func (p *Entrant) Left() bool { return p.Status == Dropped || p.Status == Barred }

// Contends reports whether the entrant is in the running for a cut. One who has
// dropped is not, even if they now wait for a place again.
func (p *Entrant) Contends() bool { return p.Status == Active || p.Status == Guest }

// RecordID is a way to name the entrant to Find that never is ambiguous.
func (p *Entrant) RecordID() string { return recordIDPrefix + strconv.Itoa(p.ID) }

const recordIDPrefix = "player#"

// Entrants lists everyone who has entered, in that order.
func (l *League) Entrants() []*Entrant { return l.entrants.handAll(l.entrants.list) }

// Entrant returns an entrant by ID, or nil.
func (l *League) Entrant(id int) *Entrant {
	if id < 1 || id > len(l.entrants.list) {
		return nil
	}
	return l.entrants.hand(l.entrants.list[id-1])
}

// ByAccount returns the entrant that an account plays as, or nil.
func (l *League) ByAccount(account string) *Entrant { return l.entrants.hand(l.byAccount.get(account)) }

// Player returns the entrant that an account plays as, or says whether they can join.
func (l *League) Player(account string) (*Entrant, error) {
	switch p := l.ByAccount(account); {
	case p != nil:
		return p, nil
	case l.ClaimOf(account) != nil:
		return nil, phrase.Refuse("Your claim to the imported name %s is waiting for a moderator. I will ping you once the record is yours.",
			l.ClaimOf(account))
	case l.PastRegularPlay():
		return nil, phrase.Refuse("You are not in %s, and it takes no more players.", l.Name)
	}
	return nil, phrase.Refuse("You are not in %s. Join with `/register`.", l.Name)
}

// WithStatus lists the entrants that have a status, in entry order.
func (l *League) WithStatus(status Status) []*Entrant {
	return l.SelectEntrants().Where(func(p *Entrant) bool { return p.Status == status })
}

// CountStatus counts the entrants that have a status.
func (l *League) CountStatus(status Status) int {
	return l.SelectEntrants().Count(func(p *Entrant) bool { return p.Status == status })
}

// Reachable reports whether a post can tell an entrant anything. Only then can their silence be held against them.
func (l *League) Reachable(entrant int) bool {
	p := l.entrants.peek(l.entrants.list[entrant-1])
	return p.Account != "" && !p.Unseen
}

// Find returns the entrant meant by a RecordID, or by whatever Called takes.
func (l *League) Find(text string) (*Entrant, error) {
	text = phrase.OneLine(text)
	if digits, isID := strings.CutPrefix(text, recordIDPrefix); isID {
		if id, err := strconv.Atoi(digits); err == nil && l.Entrant(id) != nil && !l.Entrant(id).Vacant() {
			return l.Entrant(id), nil
		}
	}
	if p := l.ByAccount(text); p != nil {
		return p, nil
	}
	found := Called(text, l.entrants.look(l.entrants.list), func(p *Entrant) (nobody Person) {
		if !p.IsSomeone() {
			return nobody
		}
		return Person{Member: p.Member, Formerly: p.Formerly}
	})
	switch len(found) {
	case 0:
		return nil, phrase.Refuse("Nobody in %s is called %s. Pick a name from the list that appears as you type.", l.Name, phrase.Clip(text))
	case 1:
		return l.Entrant(found[0].ID), nil
	}
	return nil, phrase.Refuse("%s players are called %s. Pick one from the list that appears as you type.", len(found), phrase.Clip(text))
}

// Names lists some entrants, with commas between.
func (l *League) Names(ids []int) phrase.Phrase {
	names := phrase.Phrase{List: phrase.Commas}
	for _, id := range ids {
		names.Args = append(names.Args, l.Entrant(id).Named())
	}
	return names
}

// SomeNames is Names for a list that may be too long for a message.
func (l *League) SomeNames(ids []int) phrase.Phrase {
	const shown = 30
	if len(ids) > shown {
		return phrase.Say("%s and %s more", l.Names(ids[:shown]), len(ids)-shown)
	}
	return l.Names(ids)
}

// WithUniqueName adds the username, or else a number, to a name that someone else in the league already has.
func (l *League) WithUniqueName(m Member, self int) Member {
	m.Name = phrase.OneLine(m.Name)
	if m.Name == "" {
		m.Name = m.Username
	}
	taken := func() bool {
		return slices.ContainsFunc(l.entrants.list, func(p *Entrant) bool {
			return p.ID != self && strings.EqualFold(l.entrants.peek(p).Name, m.Name)
		})
	}
	name := m.Name
	if m.Username != "" && taken() {
		m.Name = name + " (" + m.Username + ")"
	}
	for n := 2; taken(); n++ {
		m.Name = fmt.Sprintf("%s (%d)", name, n)
	}
	return m
}

// Knows reports whether the league has nothing to learn from seeing a member: any edit of theirs would teach it.
func (l *League) Knows(m Member) bool {
	p := l.ByAccount(m.Account)
	return p == nil || l.Over() || !p.Unseen && (p.Member == m || p.Member == l.WithUniqueName(m, p.ID))
}
