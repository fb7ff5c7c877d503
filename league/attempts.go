package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
)

// Offer is a time to play that not everyone has accepted yet.
type Offer struct {
	By       int       `json:"by"`
	For      time.Time `json:"for"`
	Accepted []int     `json:"accepted,omitempty"`
	Answer   Window    `json:"answer,omitzero"` // zero once anyone has answered
}

// Claim says that a player did not come.
type Claim struct {
	By      int    `json:"by"`
	Against int    `json:"against"`
	Answer  Window `json:"answer"`
}

// OpenClaims lists the no-show claims that wait for an answer.
func (t *Table) OpenClaims() []Claim {
	return filter(t.Claims, func(c Claim) bool { return !t.Final && t.Plays(c.Against) })
}

// ClaimAgainst returns the open claim against an entrant.
func (t *Table) ClaimAgainst(entrant int) (Claim, bool) {
	claims := filter(t.OpenClaims(), func(c Claim) bool { return c.Against == entrant })
	if len(claims) == 0 {
		return Claim{}, false
	}
	return claims[0], true
}

// ModeratorDecides reports whether a claim or an offer that gets no answer at a table is left to a moderator.
func (l *League) ModeratorDecides(t *Table) bool { return !l.TimingOf(t).SilenceForfeits }

// noteAttempt records that a player has shown up: it answers an offer, contests a no-show claim
// against them, and spares them a strike. After the deadline's decision it is too late for that.
func (t *Table) noteAttempt(entrant int) {
	if t.Basis == ByDeadline {
		return
	}
	t.Seat(entrant).Tried = true
	t.release(entrant)
}

// release leaves a player with no offer and no claim to answer.
func (t *Table) release(entrant int) {
	if t.Offer.By != entrant {
		t.Offer.Answer = Window{}
	}
	t.Claims = filter(t.Claims, func(c Claim) bool { return c.Against != entrant })
}

// SeatToPlay is SeatOf for a table that is still to be played.
func (l *League) SeatToPlay(t *Table, account string) (*Entrant, error) {
	return l.seatWhile(t, account, (*Table).Unreported)
}

// SeatToClaim is SeatOf for a table at which a no-show can be claimed.
func (l *League) SeatToClaim(t *Table, account string) (*Entrant, error) {
	return l.seatWhile(t, account, l.MayClaim)
}

func (l *League) seatWhile(t *Table, account string, open func(*Table) bool) (*Entrant, error) {
	switch p, err := l.SeatOf(t, account); {
	case err != nil || open(t):
		return p, err
	case t.Settled():
		return nil, l.refuseSettled(t)
	}
	return nil, phrase.Refuse("That table already has a report. Confirm or dispute it from `/status`.")
}

// answer records that the actor is there, at a table that is still to be played, and returns their entrant.
func (e *Edit) answer(t *Table) (*Entrant, error) {
	p, err := e.SeatToPlay(t, e.Actor.Account)
	if err != nil {
		return nil, err
	}
	if claim, accused := t.ClaimAgainst(p.ID); accused {
		e.contest(t, claim)
	}
	t.noteAttempt(p.ID)
	return p, nil
}

// Propose offers the table a time to play. One that is agreed stands until the new one is.
func (e *Edit) Propose(t *Table, at time.Time) error {
	if t != nil && e.TimingOf(t).AtOnce {
		return phrase.Refuse("%s is played now, so there is no time to agree on.", e.Title(t))
	}
	p, err := e.answer(t)
	if err := cmp.Or(err, e.checkToCome(at)); err != nil {
		return err
	}
	if deadline := t.Deadline.Ends; deadline.After(e.Now) && at.After(deadline) {
		if t.Open() {
			return phrase.Refuse("%s is after this table lapses, %s. Propose an earlier time.", at, deadline)
		}
		return phrase.Refuse("%s is after the deadline, %s. Propose an earlier time, or ask a moderator to extend the round.", at, deadline)
	}
	answer := t.Offer.Answer // a second offer does not restart the wait for an answer
	if answer.Ends.IsZero() {
		answer = e.answerWindow()
	}
	t.Offer = Offer{By: p.ID, For: at.UTC().Truncate(time.Second), Answer: answer}
	e.note("%s: proposed %s.", e.Title(t), at)
	e.post(Post{Kind: PostOffer, Table: t.ID})
	return nil
}

// AnswerOffer accepts or declines the time on offer, which the caller names in case it has changed.
// Whatever has become of it, they have answered. If it cannot be taken, hitch says why.
func (e *Edit) AnswerOffer(t *Table, at time.Time, accept bool) (hitch phrase.Phrase, err error) {
	p, err := e.answer(t)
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
		e.tell(Post{Table: t.ID, Players: []int{offer.By}, Text: phrase.Say("%s: %s cannot make %s.", e.Title(t), p, at)})
		t.Offer = Offer{}
	case !at.After(e.Now):
		e.tell(Post{Table: t.ID, Players: []int{offer.By}, Text: phrase.Say("%s: %s answered, but %s has passed. Propose another time.", e.Title(t), p, at)})
		t.Offer = Offer{}
		return phrase.Say("%s has passed. Your answer is noted; propose another time.", at), nil
	case !slices.Contains(offer.Accepted, p.ID):
		offer.Accepted = append(offer.Accepted, p.ID)
		e.note("%s: accepted %s.", e.Title(t), at)
		if len(t.YetToAccept()) == 0 {
			t.Claims = nil
			e.agree(t, t.Others(p.ID))
		}
	}
	return hitch, nil
}

// agree makes the time on offer the table's own, and tells some of its players.
func (e *Edit) agree(t *Table, players []int) {
	t.Agreed, t.Offer, t.Opposed = t.Offer.For, Offer{}, false
	e.post(Post{Kind: PostNotice, Table: t.ID, Players: players, Expires: t.Agreed, Text: phrase.Say("%s is on: %s.", e.Title(t), t.Agreed)})
}

// fitOffer follows a player's leaving a table that the rest still play: nobody waits for them, or on their offer.
func (e *Edit) fitOffer(t *Table, gone int) {
	t.Offer.Accepted = without(t.Offer.Accepted, gone)
	switch {
	case t.Offer.By == 0 || t.Offer.By != gone && len(t.YetToAccept()) > 0:
	case t.Offer.By != gone && t.Offer.For.After(e.Now) && t.Unreported():
		e.agree(t, t.Present())
	default:
		t.Offer = Offer{}
	}
}

// YetToAccept lists who has not accepted the time on offer.
func (t *Table) YetToAccept() []int {
	return slices.DeleteFunc(t.Others(t.Offer.By), func(id int) bool { return slices.Contains(t.Offer.Accepted, id) })
}

// MayClaim reports whether a no-show can be claimed at a table. The rest of a pod may well have
// reported before they think of the absentee.
func (l *League) MayClaim(t *Table) bool {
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

// ClaimNoShow says that another player at the table did not come.
func (e *Edit) ClaimNoShow(t *Table, against int) error {
	p, err := e.SeatToClaim(t, e.Actor.Account)
	if err != nil {
		return err
	}
	_, claimed := t.ClaimAgainst(against)
	switch {
	case !slices.Contains(t.Others(p.ID), against):
		return phrase.Refuse("Pick one of the other players at your table.")
	case claimed:
		return phrase.Refuse("%s is already claimed as a no-show.", e.Entrant(against))
	case t.Agreed.After(e.Now) && t.Unreported():
		return phrase.Refuse("You have agreed to play at %s, which is still to come. Claim a no-show after that.", t.Agreed)
	}
	if err := e.checkAbsent(t, against); err != nil {
		return err
	}
	t.noteAttempt(p.ID)
	if t.Open() {
		e.leaveOut(t, against)
		return nil
	}
	answer := e.windowUntil(e.Now.Add(e.TimingOf(t).ClaimTime))
	if r := e.Round(t.Round); t.Final && t.Kind == InRound && r.Open && !r.OnClock() {
		t.Deadline.Ends = r.Deadline // which may have moved since the table became final
	}
	t.Claims, t.Final = append(t.Claims, Claim{By: p.ID, Against: against, Answer: answer}), false
	e.note("%s: claimed that %s did not come.", e.Title(t), e.Entrant(against))
	e.post(Post{Kind: PostClaim, Table: t.ID, Players: []int{against}})
	return nil
}

// checkAbsent refuses to call a player absent whom the table's reports have playing.
func (l *League) checkAbsent(t *Table, entrant int) error {
	switch {
	case slices.Contains(t.Objectors, entrant):
		return phrase.Refuse("%s has disputed the result, so a moderator will rule on this table.", l.Entrant(entrant))
	case t.reportWhere(func(r *Report) bool { return r.BackedBy(entrant) || r.Result.restsOn(entrant) }) != nil:
		return phrase.Refuse("The report has %s playing at this table. If that is wrong, dispute it or ask a moderator.", l.Entrant(entrant))
	}
	return nil
}

// AnswerClaim accepts or contests the claim against the actor.
func (e *Edit) AnswerClaim(t *Table, accept bool) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	claim, accused := t.ClaimAgainst(p.ID)
	if !accused {
		return phrase.Refuse("There is no open no-show claim against you at that table. `/status` shows where it stands.")
	}
	t.noteAttempt(p.ID)
	if !accept {
		e.contest(t, claim)
		e.review(t)
		return nil
	}
	e.tell(Post{Table: t.ID, Players: []int{claim.By}, Text: e.podOrMatch(t,
		phrase.Say("%s: %s accepts the no-show claim, and misses the round.", e.Title(t), p),
		phrase.Say("%s: %s accepts the no-show claim, and forfeits the match.", e.Title(t), p))})
	e.markAbsent(t, p.ID, ByConcession)
	return nil
}

func (e *Edit) contest(t *Table, claim Claim) {
	t.Opposed = true
	e.tell(Post{Table: t.ID, Players: []int{claim.By}, Text: phrase.Say("%s: %s contests the no-show claim. Agree on a time, or ask a moderator.", e.Title(t), e.Entrant(claim.Against))})
}

// Concede gives up one table that is still to be played. The player stays in the league.
func (e *Edit) Concede(t *Table) error {
	p, err := e.answer(t)
	switch {
	case err != nil:
		return err
	case t.Open():
		e.leaveOut(t, p.ID)
		return nil
	}
	question := e.podOrMatch(t,
		phrase.Say("Concede %s? It means that %s misses the round, with no strike.", e.Title(t), p),
		phrase.Say("Concede %s? It means that %s forfeits the match, with no strike.", e.Title(t), p))
	if err := e.ask(AskConcede, phrase.Say("Concede"), question); err != nil {
		return err
	}
	e.tell(Post{Table: t.ID, Players: t.Others(p.ID), Text: e.podOrMatch(t,
		phrase.Say("%s: %s concedes, and misses the round.", e.Title(t), p),
		phrase.Say("%s: %s concedes, and forfeits the match.", e.Title(t), p))})
	e.markAbsent(t, p.ID, ByConcession)
	return nil
}
