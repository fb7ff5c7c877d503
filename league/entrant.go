package league

import (
	"strconv"
	"strings"
	"time"

	"podium/league/phrase"
)

// Status is an entrant's place in the league.
type Status string

// The statuses.
const (
	Active  Status = "active"
	Waiting Status = "waiting" // for a place under max-players
	Guest   Status = "guest"   // named in an open-play game, but not yet registered
	Dropped Status = "dropped"
	Barred  Status = "barred" // dropped, and only a moderator can bring them back
)

// Plan is what an entrant does in the next round in place of playing.
type Plan string

// The plans.
const (
	Plays      Plan = ""
	SitsOut    Plan = "skip"
	AwardedBye Plan = "bye"
)

// Member is a person in the server. The zero Member is the bot itself.
type Member struct {
	Account  string `json:"account,omitempty"` // empty for an imported player
	Name     string `json:"name"`
	Username string `json:"username,omitempty"`
}

// Entrant is a player in one league. IDs count from 1 in entry order.
type Entrant struct {
	ID int `json:"id"`
	Member
	Status   Status    `json:"status"`
	Deck     string    `json:"deck,omitempty"`
	Next     Plan      `json:"next,omitempty"`
	Entered  int       `json:"entered,omitempty"`  // rounds paired when they first got a place
	Returned int       `json:"returned,omitempty"` // rounds paired when they last got one; strikes count from there
	Waiting  time.Time `json:"waiting,omitzero"`   // since when they are on the waiting list
	Queued   time.Time `json:"queued,omitzero"`    // until when they hold a place in the queue

	// Set at the finish, so that past seasons can be listed without ranking them again.
	FinalRank int    `json:"final_rank,omitempty"`
	Badge     string `json:"badge,omitempty"`
}

// Left reports whether the entrant has dropped.
func (p *Entrant) Left() bool { return p.Status == Dropped || p.Status == Barred }

// Handle is a way to name the entrant to Find that never is ambiguous.
func (p *Entrant) Handle() string { return handlePrefix + strconv.Itoa(p.ID) }

const handlePrefix = "player#"

// Entrant returns an entrant by ID, or nil.
func (l *League) Entrant(id int) *Entrant {
	if id < 1 || id > len(l.Entrants) {
		return nil
	}
	return l.Entrants[id-1]
}

// ByAccount returns the entrant that an account plays as, or nil.
func (l *League) ByAccount(account string) *Entrant { return l.byAccount[account] }

// Player returns the entrant that an account plays as, or tells them how to join.
func (l *League) Player(account string) (*Entrant, error) {
	if p := l.byAccount[account]; p != nil {
		return p, nil
	}
	return nil, phrase.Refuse("You are not in %s. Join with `/register`.", l.Name)
}

// WithStatus lists the entrants that have a status, in entry order.
func (l *League) WithStatus(status Status) []*Entrant {
	return filter(l.Entrants, func(p *Entrant) bool { return p.Status == status })
}

// Find returns the entrant meant by a handle, an account, a name or a username.
func (l *League) Find(text string) (*Entrant, error) {
	text = phrase.OneLine(text)
	if digits, isHandle := strings.CutPrefix(text, handlePrefix); isHandle {
		if id, err := strconv.Atoi(digits); err == nil && l.Entrant(id) != nil {
			return l.Entrant(id), nil
		}
	}
	if p := l.byAccount[text]; p != nil {
		return p, nil
	}
	bare := strings.TrimPrefix(text, "@")
	for _, matches := range []func(*Entrant) bool{
		func(p *Entrant) bool { return p.Name == text },
		func(p *Entrant) bool { return strings.EqualFold(p.Name, text) || strings.EqualFold(p.Name, bare) },
		func(p *Entrant) bool { return bare != "" && strings.EqualFold(p.Username, bare) },
	} {
		switch found := filter(l.Entrants, matches); {
		case len(found) == 1:
			return found[0], nil
		case len(found) > 1:
			return nil, phrase.Refuse("%s players are called %s. Pick one from the list that appears as you type.", len(found), phrase.Clip(text))
		}
	}
	return nil, phrase.Refuse("Nobody in %s is called %s. Pick a name from the list that appears as you type.", l.Name, phrase.Clip(text))
}

// Named lets a sentence name a member.
func (m Member) Named() phrase.Arg { return phrase.Arg{Text: m.Name, Of: m.Account} }

// Named lets a sentence name an entrant.
func (p *Entrant) Named() phrase.Arg { return phrase.Arg{Text: p.Name, Of: p.Handle()} }

// Names lists some entrants as plain text, with commas between.
func (l *League) Names(ids []int) string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = l.Entrant(id).Name
	}
	return strings.Join(names, ", ")
}
