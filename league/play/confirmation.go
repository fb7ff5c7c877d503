package play

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// Review draws the consequences of what a table's players now say, and of their silence.
func Review(e *league.Edit, t *league.Table) {
	if t.Basis == league.ByReport && (len(t.Reports) == 0 || t.Disputed() || t.Reports[0].ID != t.Confirmation.Report) {
		UncountResult(t)
	}
	if len(t.Reports) == 0 {
		leaveUnreported(e, t)
		return
	}
	r := &t.Reports[0]
	if len(t.Reports) == 1 && t.Confirmation.Report != r.ID {
		t.Confirmation = league.Confirmation{Report: r.ID, Window: e.AnswerWindow()}
		e.Post(league.Post{Kind: league.PostReport, Table: t.ID, Report: r.ID, Text: e.RecordOf(t, r)})
	}
	switch {
	case t.Disputed():
	case t.Basis == league.ByReport, vouchedFor(t, r):
		Accept(e, t)
	case !t.Confirmation.Over || t.Basis == league.ByDeadline: // silence never overturns a result
	case e.OnlyWalkInsCanConfirm(t): // it waits for a moderator
	case !e.TimingOf(t).SilenceConfirms:
		e.Note("%s (%s): expired unconfirmed: %s.", e.Title(t), e.Names(t.Seated()), e.Describe(r.Result))
		news := phrase.Say("%s was not confirmed in time, and does not count. It was of %s, and reported as: %s.",
			e.Title(t), e.Names(t.Seated()), e.Describe(r.Result))
		e.Post(league.Post{Kind: league.PostNotice, Players: t.Seated(), Secret: true,
			Text: e.WithAdvice(news, phrase.Say("Log it again with `/report`."))})
		e.RemoveTables(t)
	case e.SilenceSettles(t):
		e.Note("%s: settled with no objection: %s.", e.Title(t), e.Describe(r.Result))
		Accept(e, t)
	}
}

func leaveUnreported(e *league.Edit, t *league.Table) {
	wasReported := t.Confirmation.Report != 0
	t.Opposed = t.Opposed || len(t.Objectors) > 0
	DropReports(t)
	switch {
	case !wasReported || t.Settled():
	case t.Kind == league.Logged:
		e.RemoveTables(t)
	default: // the others had every reason to think it done
		if t.Kind == league.FromQueue {
			t.Number = 0
		}
		RestartDeadline(e, t)
		Retell(e, t)
	}
}

// vouchedFor reports whether enough players agree. In an open-play pod the winner's word does
// not count as a confirmation, as nobody paired those players.
func vouchedFor(t *league.Table, r *league.Report) bool {
	if t.InOpenPlay() && len(t.Seats) > 2 {
		return len(lists.Without(r.Backers[1:], r.Result.Winner())) > 0
	}
	return len(r.Backers) > 1
}

// Accept counts a table's one report, for good if nothing is left to wait for.
func Accept(e *league.Edit, t *league.Table) {
	result := t.Reports[0].Result
	if t.Basis == league.ByDeadline {
		e.AnnounceResult(t.Present(),
			phrase.Say("%s: a late result replaces what the deadline gave. It is now: %s.", e.Title(t), e.Describe(result)))
		t.NoShows = nil
	}
	if t.Basis != league.ByReport {
		countResult(t, result, league.ByReport)
		CheckSeeds(e, t.Phase)
	}
	t.Final = t.Final || len(t.OpenNoShows()) == 0 && (t.Confirmation.Over || len(t.Unanswered()) == 0)
}

// StopWaiting is a moderator's making the undisputed reports and bonuses of some tables final.
func StopWaiting(e *league.Edit, tables []*league.Table) {
	for _, t := range tables {
		CloseBonuses(e, t, true)
	}
	for _, t := range lists.Filter(tables, (*league.Table).AwaitsObjection) {
		t.Confirmation.Ends, t.Confirmation.Over, t.NoShows, t.Called = e.Now, true, nil, time.Time{}
		e.Note("%s: made final without waiting: %s.", e.Title(t), e.Describe(t.Reports[0].Result))
		Accept(e, t)
	}
}

// CallAbout asks the moderators to rule on those of some tables that newly need it.
func CallAbout(e *league.Edit, tables []*league.Table) {
	var stuck []*league.Table
	for _, t := range tables {
		switch {
		case e.Over() || !e.WaitsForRuling(t):
			t.Called = time.Time{}
		case !t.Called.IsZero():
		case t.Disputed():
			t.Called = e.Now
			e.Post(league.Post{Kind: league.PostDispute, Table: t.ID})
		default:
			t.Called, stuck = e.Now, append(stuck, t)
		}
	}
	if len(stuck) > 0 {
		e.Post(league.Post{Kind: league.PostOverdue, Tables: league.TableIDs(stuck)})
	}
}
