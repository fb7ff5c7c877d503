package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
)

// noteAttempt records that a player has shown up: it answers a proposed time, contests a
// no-show claim against them, and spares them a strike.
func (e *Edit) noteAttempt(t *Table, p *Entrant) {
	e.changeTable(t).Seat(p.ID).Tried = true
	if t.Proposal.By != p.ID {
		t.Proposal.Asked = time.Time{}
	}
	if _, accused := t.NoShowAgainst(p.ID); accused {
		t.NoShows = filter(t.NoShows, func(claim NoShow) bool { return claim.Against != p.ID })
		e.post(Post{Kind: PostNoShow, Table: t.ID, Players: []int{p.ID}, Refresh: true})
	}
}

// refreshAttempts brings a table's offer and claims up to date, as what silence costs depends on the deadline.
func (e *Edit) refreshAttempts(t *Table) {
	if t.Unreported() && !t.Proposal.Asked.IsZero() {
		e.post(Post{Kind: PostProposal, Table: t.ID, Refresh: true})
	}
	for _, claim := range t.NoShows {
		e.post(Post{Kind: PostNoShow, Table: t.ID, Players: []int{claim.Against}, Refresh: true})
	}
}

// seatToArrange returns the actor's entrant at a table that is still to be played.
func (e *Edit) seatToArrange(t *Table) (*Entrant, error) {
	p, err := e.SeatOf(t, e.Actor.Account)
	switch {
	case err != nil:
		return nil, err
	case t.Settled():
		return nil, e.refuseSettled(t)
	case t.Report != 0:
		return nil, phrase.Refuse("That table already has a report. Confirm or dispute it from `/status`.")
	}
	return p, nil
}

// Propose offers the table a time to play.
func (e *Edit) Propose(t *Table, at time.Time) error {
	p, err := e.seatToArrange(t)
	if err := cmp.Or(err, e.checkToCome(at)); err != nil {
		return err
	}
	if t.Deadline.After(e.Now) && at.After(t.Deadline) {
		return phrase.Refuse("%s is after the deadline, %s. Propose an earlier time, or ask a moderator to extend the round.", at, t.Deadline)
	}
	e.noteAttempt(t, p)
	asked := t.Proposal.Asked // a second offer does not restart the wait for an answer
	if asked.IsZero() {
		asked = e.Now
	}
	t.Proposal = Proposal{By: p.ID, For: at.UTC().Truncate(time.Second), Asked: asked}
	e.log("%s: proposed %s.", e.Title(t), at)
	e.post(Post{Kind: PostProposal, Table: t.ID, Expires: at})
	e.refresh(t)
	return nil
}

// AcceptTime agrees to the time proposed, which the caller names in case it has changed.
func (e *Edit) AcceptTime(t *Table, at time.Time) error {
	p, err := e.seatToArrange(t)
	switch {
	case err != nil:
		return err
	case t.Proposal.By == 0:
		return phrase.Refuse("No time is proposed at that table. Propose one from `/status`.")
	case !t.Proposal.For.Equal(at):
		return phrase.Refuse("That offer has been replaced: %s now proposes %s. Answer it from `/status`.", e.Entrant(t.Proposal.By), t.Proposal.For)
	case t.Proposal.By == p.ID:
		return phrase.Refuse("That is your own offer. It is waiting for the others.")
	case !at.After(e.Now):
		return phrase.Refuse("%s has passed. Propose another time from `/status`.", at)
	case slices.Contains(t.Proposal.Accepted, p.ID):
		return nil
	}
	e.noteAttempt(t, p)
	t.Proposal.Accepted = append(slices.Clip(t.Proposal.Accepted), p.ID)
	e.log("%s: accepted %s.", e.Title(t), at)
	e.post(Post{Kind: PostProposal, Table: t.ID, Refresh: true})
	e.refresh(t)
	if t.Agreed() {
		e.post(Post{Kind: PostNotice, Table: t.ID, Players: t.Others(p.ID), Expires: at, Text: phrase.Say("%s is on: %s.", e.Title(t), at)})
	}
	return nil
}

// Agreed reports whether everyone at the table has accepted the time proposed.
func (t *Table) Agreed() bool {
	return t.Proposal.By != 0 && !slices.ContainsFunc(t.Others(t.Proposal.By), func(id int) bool {
		return !slices.Contains(t.Proposal.Accepted, id)
	})
}

// ClaimNoShow says that another player at the table did not come.
func (e *Edit) ClaimNoShow(t *Table, against int) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	// The rest of a pod may well have reported before they think of the absentee.
	if r := e.Round(t.Round); len(t.Present()) == 2 || r == nil || !r.Open || t.Basis == ByRuling {
		if _, err := e.seatToArrange(t); err != nil {
			return err
		}
	}
	_, claimed := t.NoShowAgainst(against)
	report := e.Report(t.Report)
	switch {
	case t.Round == 0:
		return phrase.Refuse("Open play has no no-shows: a table that is not reported simply lapses.")
	case !slices.Contains(t.Others(p.ID), against):
		return phrase.Refuse("Pick one of the other players at your table.")
	case claimed:
		return phrase.Refuse("%s is already claimed as a no-show, and has been told.", e.Entrant(against))
	case slices.Contains(t.Disputers, against):
		return phrase.Refuse("%s has disputed the result, so a moderator will rule on this table.", e.Entrant(against))
	case report != nil && (report.BackedBy(against) || report.Result.Winner == against):
		return phrase.Refuse("The report has %s playing at this table. If that is wrong, dispute it or ask a moderator.", e.Entrant(against))
	}
	e.noteAttempt(t, p)
	t.NoShows = append(slices.Clip(t.NoShows), NoShow{By: p.ID, Against: against, At: e.Now})
	e.log("%s: claimed that %s did not come.", e.Title(t), e.Entrant(against))
	e.post(Post{Kind: PostNoShow, Table: t.ID, Players: []int{against}})
	e.refresh(t)
	return nil
}

// AnswerNoShow accepts or contests the claim against the actor.
func (e *Edit) AnswerNoShow(t *Table, accept bool) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	claim, accused := t.NoShowAgainst(p.ID)
	if !accused {
		return phrase.Refuse("There is no open no-show claim against you at that table. `/status` shows where it stands.")
	}
	e.noteAttempt(t, p)
	text := phrase.Say("%s: %s contests the no-show claim. Agree on a time, or ask a moderator.", e.Title(t), p)
	if accept {
		text = phrase.Say("%s: %s accepts the no-show claim, and %s.", e.Title(t), p, e.AbsenceCost(t))
	}
	e.log("%s", text)
	e.post(Post{Kind: PostNotice, Table: t.ID, Players: []int{claim.By}, Text: text})
	if accept {
		e.markAbsent(t, p.ID, ByConcession)
	} else {
		e.refresh(t)
	}
	return nil
}

// AbsenceCost says what not coming to a table leads to.
func (l *League) AbsenceCost(t *Table) phrase.Phrase {
	if l.SettingsOf(t).Pods() {
		return phrase.Say("misses the round")
	}
	return phrase.Say("forfeits the match")
}

// markAbsent forfeits a player's match, or takes them out of their pod.
func (e *Edit) markAbsent(t *Table, entrant int, basis Basis) {
	if s := e.SettingsOf(t); !s.Pods() && len(t.Others(entrant)) == 1 {
		e.decide(t, forfeitTo(s, t.Others(entrant)[0]), basis)
		return
	}
	e.markMissed(t, entrant, basis)
}

func (e *Edit) markMissed(t *Table, entrant int, basis Basis) {
	report := e.Report(t.Report)
	if t.Result().Winner == entrant || report != nil && report.Result.Winner == entrant {
		e.reopenTable(t)
	}
	seat := e.changeTable(t).Seat(entrant)
	seat.Outcome, seat.GameWins = scoring.Missed, 0
	if t.Disputed() {
		e.post(Post{Kind: PostDispute, Table: t.ID, Refresh: true})
	}
	t.Disputers = without(t.Disputers, entrant)
	if rival := e.Report(t.Rival); !t.Disputed() || rival != nil && rival.Result.Winner == entrant {
		t.Rival = 0
	}
	t.NoShows = filter(t.NoShows, func(claim NoShow) bool { return claim.Against != entrant })
	switch {
	case len(t.Present()) < 2:
		e.decide(t, Result{}, basis)
	case t.Basis == ByReport && !t.Final:
		e.resultChanged(t)
		e.accept(t, e.Report(t.Report))
	case t.Settled():
		e.resultChanged(t)
		e.refresh(t)
	default:
		e.refresh(t)
	}
}
