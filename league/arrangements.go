package league

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league/phrase"
)

// Offer is a time to play that not everyone has accepted yet.
type Offer struct {
	By       int       `json:"by"`
	For      time.Time `json:"for"`
	Accepted []int     `json:"accepted,omitempty"`
	Answer   Window    `json:"answer,omitzero"` // zero once anyone has answered
}

// NoShow says that a player did not come.
type NoShow struct {
	By      int    `json:"by"`
	Against int    `json:"against"`
	Answer  Window `json:"answer"`
}

// OpenNoShows lists the no-show claims that wait for an answer.
func (t *Table) OpenNoShows() []NoShow {
	return lists.Filter(t.NoShows, func(c NoShow) bool { return !t.Final && t.Plays(c.Against) })
}

// NoShowAgainst returns the open claim against an entrant.
func (t *Table) NoShowAgainst(entrant int) (NoShow, bool) {
	claims := lists.Filter(t.OpenNoShows(), func(c NoShow) bool { return c.Against == entrant })
	if len(claims) == 0 {
		return NoShow{}, false
	}
	return claims[0], true
}

// SeatToPlay is SeatOf for a table that is still to be played.
func (l *League) SeatToPlay(t *Table, account string) (*Entrant, error) {
	return l.seatWhile(t, account, (*Table).Unreported)
}

// SeatToClaimNoShow is SeatOf for a table at which a no-show can be claimed.
func (l *League) SeatToClaimNoShow(t *Table, account string) (*Entrant, error) {
	return l.seatWhile(t, account, l.MayClaimNoShow)
}

func (l *League) seatWhile(t *Table, account string, open func(*Table) bool) (*Entrant, error) {
	switch p, err := l.SeatOf(t, account); {
	case err != nil || open(t):
		return p, err
	case t.Settled():
		return nil, l.RefuseSettled(t)
	}
	return nil, phrase.Refuse("That table already has a report. Confirm or dispute it from `/status`.")
}

// YetToAccept lists who has not accepted the time on offer.
func (t *Table) YetToAccept() []int {
	return slices.DeleteFunc(t.Others(t.Offer.By), func(id int) bool { return slices.Contains(t.Offer.Accepted, id) })
}

// MayClaimNoShow reports whether a no-show can be claimed at a table. The rest of a pod may well have
// reported before they think of the absentee.
func (l *League) MayClaimNoShow(t *Table) bool {
	switch {
	case l.Over() || t.Kind == Logged:
		return false
	case t.Unreported():
		return true
	case len(t.Present()) < 3 || t.Settled() && t.Basis != ByReport:
		return false
	}
	return !t.Final || t.Kind == InRound && l.Round(t.Round).Open
}

// OwedAnswer is a player whom silence would cost a table.
type OwedAnswer struct {
	Entrant int
	Silence Silence
	Answer  Window
}

// OwedAnswers lists who has a claim or an offer to answer that decides a table of a round if they do not.
func (l *League) OwedAnswers(t *Table) (pressed []OwedAnswer) {
	if t.Kind != InRound || l.ModeratorDecides(t) {
		return nil
	}
	for _, claim := range t.OpenNoShows() {
		pressed = append(pressed, OwedAnswer{claim.Against, IgnoredNoShow, claim.Answer})
	}
	if offer := t.Offer; len(pressed) == 0 && t.Unreported() && !offer.Answer.Ends.IsZero() && t.Agreed.IsZero() && !l.SettingsOf(t).Pods() {
		pressed = append(pressed, OwedAnswer{t.Others(offer.By)[0], IgnoredOffer, offer.Answer})
	}
	return lists.Filter(pressed, func(p OwedAnswer) bool { return l.Reachable(p.Entrant) })
}

// ModeratorDecides reports whether a claim or an offer that gets no answer at a table is left to a moderator.
func (l *League) ModeratorDecides(t *Table) bool { return !l.TimingOf(t).SilenceForfeits }

// IgnoredNoShows lists the no-show claims at a table that only a moderator can now decide.
func (l *League) IgnoredNoShows(t *Table) []NoShow {
	return lists.Filter(t.OpenNoShows(), func(c NoShow) bool { return c.Answer.Over && l.ModeratorDecides(t) })
}

// AwaitsAnswerForModerator reports whether a table has an unanswered claim or offer that its round's close leaves to a moderator.
func (l *League) AwaitsAnswerForModerator(t *Table) bool {
	return l.ModeratorDecides(t) && (len(t.OpenNoShows()) > 0 || !t.Offer.Answer.Ends.IsZero() && !l.SettingsOf(t).Pods())
}
