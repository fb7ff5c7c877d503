package play

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// ClaimNoShow says that another player at the table did not come.
func ClaimNoShow(e *league.Edit, t *league.Table, against int) error {
	p, err := e.SeatToClaimNoShow(t, e.Actor.Account)
	if err != nil {
		return err
	}
	_, claimed := t.NoShowAgainst(against)
	switch {
	case !slices.Contains(t.Others(p.ID), against):
		return phrase.Refuse("Pick one of the other players at your table.")
	case claimed:
		return phrase.Refuse("%s is already claimed as a no-show.", e.Entrant(against))
	case t.Agreed.After(e.Now) && t.Unreported():
		return phrase.Refuse("You have agreed to play at %s, which is still to come. Claim a no-show after that.", t.Agreed)
	}
	if err := CheckAbsent(e.League, t, against); err != nil {
		return err
	}
	NoteAttempt(t, p.ID)
	if t.InOpenPlay() {
		LeaveOut(e, t, against)
		return nil
	}
	answer := e.WindowUntil(e.Now.Add(e.TimingOf(t).NoShowTime))
	if r := e.Round(t.Round); t.Final && t.Kind == league.InRound && r.Open && !r.OnClock() {
		t.Deadline.Ends = r.Deadline // which may have moved since the table became final
	}
	t.NoShows, t.Final = append(t.NoShows, league.NoShow{By: p.ID, Against: against, Answer: answer}), false
	e.Note("%s: claimed that %s did not come.", e.Title(t), e.Entrant(against))
	e.Post(league.Post{Kind: league.PostNoShow, Table: t.ID, Players: []int{against}})
	return nil
}

// CheckAbsent refuses to call a player absent whom the table's reports have playing.
func CheckAbsent(l *league.League, t *league.Table, entrant int) error {
	switch {
	case slices.Contains(t.Objectors, entrant):
		return phrase.Refuse("%s has disputed the result, so a moderator will rule on this table.", l.Entrant(entrant))
	case t.ReportWhere(func(r *league.Report) bool { return r.BackedBy(entrant) || r.Result.RestsOn(entrant) }) != nil:
		return phrase.Refuse("The report has %s playing at this table. If that is wrong, dispute it or ask a moderator.", l.Entrant(entrant))
	}
	return nil
}

// AnswerNoShow accepts or contests the claim against the actor.
func AnswerNoShow(e *league.Edit, t *league.Table, accept bool) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	claim, accused := t.NoShowAgainst(p.ID)
	if !accused {
		return phrase.Refuse("There is no open no-show claim against you at that table. `/status` shows where it stands.")
	}
	NoteAttempt(t, p.ID)
	if !accept {
		contest(e, t, claim)
		Review(e, t)
		return nil
	}
	e.Tell(league.Post{Table: t.ID, Players: []int{claim.By}, Text: PodOrMatch(e.League, t,
		phrase.Say("%s: %s accepts the no-show claim, and misses the round.", e.Title(t), p),
		phrase.Say("%s: %s accepts the no-show claim, and forfeits the match.", e.Title(t), p))})
	MarkAbsent(e, t, p.ID, league.ByConcession)
	return nil
}

func contest(e *league.Edit, t *league.Table, claim league.NoShow) {
	t.Opposed = true
	e.Tell(league.Post{Table: t.ID, Players: []int{claim.By},
		Text: phrase.Say("%s: %s contests the no-show claim. Agree on a time, or ask a moderator.", e.Title(t), e.Entrant(claim.Against))})
}

// Concede gives up one table that is still to be played. The player stays in the league.
func Concede(e *league.Edit, t *league.Table) error {
	p, err := showUp(e, t)
	switch {
	case err != nil:
		return err
	case t.InOpenPlay():
		LeaveOut(e, t, p.ID)
		return nil
	}
	question := PodOrMatch(e.League, t,
		phrase.Say("Concede %s? It means that %s misses the round, with no strike.", e.Title(t), p),
		phrase.Say("Concede %s? It means that %s forfeits the match, with no strike.", e.Title(t), p))
	if err := e.Ask(league.AskConcede, phrase.Say("Concede"), question); err != nil {
		return err
	}
	e.Tell(league.Post{Table: t.ID, Players: t.Others(p.ID), Text: PodOrMatch(e.League, t,
		phrase.Say("%s: %s concedes, and misses the round.", e.Title(t), p),
		phrase.Say("%s: %s concedes, and forfeits the match.", e.Title(t), p))})
	MarkAbsent(e, t, p.ID, league.ByConcession)
	return nil
}

// MarkAbsent forfeits a player's match, or takes them out of their pod.
func MarkAbsent(e *league.Edit, t *league.Table, entrant int, basis league.Basis) {
	if s := e.SettingsOf(t); !s.Pods() && len(t.Others(entrant)) == 1 {
		Decide(t, forfeitTo(s, t.Present(), t.Others(entrant)[0]), basis)
		return
	}
	markMissed(e, t, entrant, basis)
}

// markMissed leaves a table to its other players, with whatever they say of it that can still be true.
func markMissed(e *league.Edit, t *league.Table, entrant int, basis league.Basis) {
	wasPlayed := !t.Unreported()
	if t.Result().RestsOn(entrant) {
		UncountResult(t)
	}
	t.Seat(entrant).Score = league.Score{Entrant: entrant, Outcome: scoring.Missed}
	strikeFromReports(t, entrant)
	switch {
	case len(t.Present()) < 2:
		Decide(t, league.NoWinner(t.Present()), basis)
	case wasPlayed && t.Unreported():
		reopen(e, t)
		Retell(e, t)
	default:
		Review(e, t)
	}
	fitOffer(e, t, entrant)
}

// LeaveOut takes a player who did not come out of an open-play table, at no cost to them. A table
// that has too few left is off.
func LeaveOut(e *league.Edit, t *league.Table, absent int) {
	if len(t.Seats) <= e.Settings().SmallestTable() {
		e.Announce(t.Seated(), e.WithAdvice(
			phrase.Say("%s (%s) is off: %s says that %s is not playing.", e.Title(t), e.Names(t.Seated()), e.Actor, e.Entrant(absent)),
			phrase.Say("If you play after all, log the game with `/report`.")))
		e.RemoveTables(t)
		return
	}
	e.Announce([]int{absent}, phrase.Say("%s (%s): %s says that %s did not play, so it counts without them. "+
		"If that is wrong, tell a moderator.", e.Title(t), e.Names(t.Seated()), e.Actor, e.Entrant(absent)))
	e.RemoveSeat(t, absent)
	strikeFromReports(t, absent)
	fitOffer(e, t, absent)
	Review(e, t)
}

// PodOrMatch chooses a sentence by the kind of table. Not coming misses the round in a pod, and forfeits a match.
func PodOrMatch(l *league.League, t *league.Table, inPod, inMatch phrase.Phrase) phrase.Phrase {
	if l.SettingsOf(t).Pods() {
		return inPod
	}
	return inMatch
}
