package play

import (
	"cmp"
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// showUp records that the actor is there, at a table that is still to be played, and returns their entrant.
func showUp(e *league.Edit, t *league.Table) (*league.Entrant, error) {
	p, err := e.SeatToPlay(t, e.Actor.Account)
	if err != nil {
		return nil, err
	}
	if claim, accused := t.NoShowAgainst(p.ID); accused {
		contest(e, t, claim)
	}
	NoteAttempt(t, p.ID)
	return p, nil
}

// Propose offers the table a time to play. One that is agreed stands until the new one is.
func Propose(e *league.Edit, t *league.Table, at time.Time) error {
	if t != nil && e.TimingOf(t).AtOnce {
		return phrase.Refuse("%s is played now, so there is no time to agree on.", e.Title(t))
	}
	p, err := showUp(e, t)
	if err := cmp.Or(err, CheckToCome(e, at)); err != nil {
		return err
	}
	if deadline := t.Deadline.Ends; deadline.After(e.Now) && at.After(deadline) {
		if t.InOpenPlay() {
			return phrase.Refuse("%s is after this table lapses, %s. Propose an earlier time.", at, deadline)
		}
		return phrase.Refuse("%s is after the deadline, %s. Propose an earlier time, or ask a moderator to extend the round.", at, deadline)
	}
	answer := t.Offer.Answer // a second offer does not restart the wait for an answer
	if answer.Ends.IsZero() {
		answer = e.AnswerWindow()
	}
	t.Offer = league.Offer{By: p.ID, For: at.UTC().Truncate(time.Second), Answer: answer}
	e.Note("%s: proposed %s.", e.Title(t), at)
	e.Post(league.Post{Kind: league.PostOffer, Table: t.ID})
	return nil
}

// AnswerOffer accepts or declines the time on offer, which the caller names in case it has changed.
// Whatever has become of it, they have answered. If it cannot be taken, hitch says why.
func AnswerOffer(e *league.Edit, t *league.Table, at time.Time, accept bool) (hitch phrase.Phrase, err error) {
	p, err := showUp(e, t)
	switch offer := &t.Offer; {
	case err != nil:
		return hitch, err
	case accept && t.Agreed.Equal(at):
	case offer.By == 0:
		return phrase.Say("That time is no longer on offer."), nil
	case !offer.For.Equal(at):
		return phrase.Say("That offer has been replaced."), nil
	case offer.By == p.ID:
		return hitch, phrase.Refuse("That is your own offer. It is waiting for the others.")
	case !accept:
		e.Tell(league.Post{Table: t.ID, Players: []int{offer.By}, Text: phrase.Say("%s: %s cannot make %s.", e.Title(t), p, at)})
		t.Offer = league.Offer{}
	case !at.After(e.Now):
		e.Tell(league.Post{Table: t.ID, Players: []int{offer.By},
			Text: phrase.Say("%s: %s answered, but %s has passed. Propose another time.", e.Title(t), p, at)})
		t.Offer = league.Offer{}
		return phrase.Say("%s has passed. Your answer is noted; propose another time.", at), nil
	case !slices.Contains(offer.Accepted, p.ID):
		offer.Accepted = append(offer.Accepted, p.ID)
		e.Note("%s: accepted %s.", e.Title(t), at)
		if len(t.YetToAccept()) == 0 {
			t.NoShows = nil
			agree(e, t, t.Others(p.ID))
		}
	}
	return hitch, nil
}

// agree makes the time on offer the table's own, and tells some of its players.
func agree(e *league.Edit, t *league.Table, players []int) {
	t.Agreed, t.Offer, t.Opposed = t.Offer.For, league.Offer{}, false
	e.Post(league.Post{Kind: league.PostNotice, Table: t.ID, Players: players, Expires: t.Agreed,
		Text: phrase.Say("%s is on: %s.", e.Title(t), t.Agreed)})
}

// fitOffer follows a player's leaving a table that the rest still play: nobody waits for them, or on their offer.
func fitOffer(e *league.Edit, t *league.Table, gone int) {
	t.Offer.Accepted = lists.Without(t.Offer.Accepted, gone)
	switch {
	case t.Offer.By == 0 || t.Offer.By != gone && len(t.YetToAccept()) > 0:
	case t.Offer.By != gone && t.Offer.For.After(e.Now) && t.Unreported():
		agree(e, t, t.Present())
	default:
		t.Offer = league.Offer{}
	}
}

// NoteAttempt records that a player has shown up: it answers an offer, contests a no-show claim
// against them, and spares them a strike. After the deadline's decision it is too late for that.
func NoteAttempt(t *league.Table, entrant int) {
	if t.Basis == league.ByDeadline {
		return
	}
	t.Seat(entrant).Tried = true
	excuseAnswers(t, entrant)
}

// excuseAnswers leaves a player with no offer and no claim to answer.
func excuseAnswers(t *league.Table, entrant int) {
	if t.Offer.By != entrant {
		t.Offer.Answer = league.Window{}
	}
	t.NoShows = lists.Filter(t.NoShows, func(c league.NoShow) bool { return c.Against != entrant })
}
