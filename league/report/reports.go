// Package report has what players say happened: reports of paired tables, logged games, and the queue.
package report

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
)

// Submit records what the actor says happened at a table. The same result as another
// player's confirms theirs, and a different one disputes it.
func Submit(e *league.Edit, t *league.Table, typed league.Typed) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	if len(t.Reports) == 0 && !e.MayReport(t, p.ID) {
		return e.RefuseSettled(t)
	}
	typed.Side = p.ID
	result, err := e.ReadResult(e.SettingsOf(t), t.Present(), typed)
	if err == nil {
		err = checkPrecise(e.League, t, p, typed, result)
	}
	if err != nil {
		return err
	}
	return back(e, t, p, result)
}

// back makes a result the one that a player vouches for.
func back(e *league.Edit, t *league.Table, p *league.Entrant, result league.Result) error {
	same := t.ReportSaying(result)
	switch {
	case same != nil && (same.BackedBy(p.ID) || !e.MayReport(t, p.ID)):
		return nil
	case !e.MayReport(t, p.ID):
		return e.RefuseSettled(t)
	}
	if err := e.CheckResult(t, result); err != nil {
		return err
	}
	if err := enterGame(e, t, p); err != nil {
		return err
	}
	play.NoteAttempt(t, p.ID)
	play.Unback(t, p.ID)
	same = t.ReportSaying(result)
	if same != nil {
		same.Backers = append(same.Backers, p.ID)
		e.Note("%s: confirmed %s.", e.Title(t), e.Describe(result))
	} else {
		e.LastReport++
		t.Reports = append(t.Reports, league.Report{ID: e.LastReport, Result: result, At: e.Now, Backers: []int{p.ID}})
		// Whoever is said to have won, or to have played a match, came.
		t.NoShows = lists.Filter(t.NoShows, func(c league.NoShow) bool { return e.SettingsOf(t).Pods() && c.Against != result.Winner() })
		e.Note("%s: reported %s.", e.Title(t), e.Describe(result))
	}
	play.Review(e, t)
	return nil
}

// answering returns the actor's entrant and the report that they answer, if it still stands.
func answering(e *league.Edit, t *league.Table, report int) (*league.Entrant, *league.Report, error) {
	p, err := e.SeatOf(t, e.Actor.Account)
	switch {
	case err != nil:
		return nil, nil, err
	case t.Report(report) != nil && e.MayReport(t, p.ID), t.Report(report) != nil && !t.Final:
		return p, t.Report(report), nil
	case t.Settled() && !e.MayReport(t, p.ID):
		return nil, nil, e.RefuseSettled(t)
	case len(t.Reports) > 0:
		current := &t.Reports[len(t.Reports)-1]
		return nil, nil, phrase.Refuse("That report has been replaced. %s now reports %s. Answer it from `/status`.",
			e.Entrant(current.By()), e.Describe(current.Result))
	}
	return nil, nil, phrase.Refuse("That report was withdrawn or cleared. Send the result with `/report`.")
}

// Confirm agrees with another player's report.
func Confirm(e *league.Edit, t *league.Table, report int) error {
	p, r, err := answering(e, t, report)
	switch {
	case err != nil:
		return err
	case r.By() == p.ID:
		return phrase.Refuse("That is your own report. Another player at the table has to confirm it.")
	}
	return back(e, t, p, r.Result)
}

// Dispute objects to a report, which freezes its table and calls the moderators.
func Dispute(e *league.Edit, t *league.Table, report int) error {
	p, r, err := answering(e, t, report)
	switch {
	case err != nil:
		return err
	case !e.MayReport(t, p.ID):
		return e.RefuseSettled(t)
	case r.By() == p.ID:
		return phrase.Refuse("That is your own report. To change it, send `/report` again; `/status` has a button to withdraw it.")
	case slices.Contains(t.Objectors, p.ID), t.ReportOf(p.ID) != nil && !r.BackedBy(p.ID):
		return nil
	}
	e.Note("%s: disputed %s.", e.Title(t), e.Describe(r.Result))
	play.NoteAttempt(t, p.ID)
	play.Unback(t, p.ID)
	t.Objectors = append(t.Objectors, p.ID)
	play.Review(e, t)
	return nil
}

// Withdraw takes back the actor's word on a result. A logged game that nobody else vouches for goes with it.
func Withdraw(e *league.Edit, t *league.Table, report int) error {
	p, r, err := answering(e, t, report)
	switch {
	case err != nil:
		return err
	case !r.BackedBy(p.ID):
		return phrase.Refuse("Only %s can withdraw that report. If it is wrong, dispute it.", e.Entrant(r.By()))
	case !e.MayReport(t, p.ID):
		return e.RefuseSettled(t)
	}
	text := phrase.Say("%s: %s withdraws their report: %s.", e.Title(t), p, e.Describe(r.Result))
	disputed := t.Disputed()
	play.Unback(t, p.ID)
	if disputed && len(t.Reports) == 1 { // nobody had to answer the other version while this one stood
		t.Confirmation = league.Confirmation{}
	}
	e.Tell(league.Post{Table: t.ID, Players: t.Others(p.ID), Text: text})
	play.Review(e, t)
	return nil
}
