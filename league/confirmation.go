package league

import (
	"slices"
	"time"

	"podium/league/phrase"
)

// review draws the consequences of what a table's players now say, and of their silence.
func (e *Edit) review(t *Table) {
	if t.Basis == ByReport && (len(t.Reports) == 0 || t.Disputed() || t.Reports[0].ID != t.Confirmation.Report) {
		t.uncount()
	}
	if len(t.Reports) == 0 {
		e.leaveUnreported(t)
		return
	}
	r := &t.Reports[0]
	if len(t.Reports) == 1 && t.Confirmation.Report != r.ID {
		t.Confirmation = Confirmation{Report: r.ID, Window: e.answerWindow()}
		e.post(Post{Kind: PostReport, Table: t.ID, Report: r.ID, Text: e.RecordOf(t, r)})
	}
	switch {
	case t.Disputed():
	case t.Basis == ByReport, vouchedFor(t, r):
		e.accept(t)
	case !t.Confirmation.Over || t.Basis == ByDeadline: // silence never overturns a result
	case e.OnlyWalkInsCanConfirm(t): // it waits for a moderator
	case !e.TimingOf(t).SilenceConfirms:
		e.note("%s (%s): expired unconfirmed: %s.", e.Title(t), e.Names(t.Seated()), e.Describe(r.Result))
		news := phrase.Say("%s was not confirmed in time, and does not count. It was of %s, and reported as: %s.", e.Title(t), e.Names(t.Seated()), e.Describe(r.Result))
		e.post(Post{Kind: PostNotice, Players: t.Seated(), Secret: true, Text: e.withAdvice(news, phrase.Say("Log it again with `/report`."))})
		e.removeTables(t)
	case e.silenceSettles(t):
		e.note("%s: settled with no objection: %s.", e.Title(t), e.Describe(r.Result))
		e.accept(t)
	}
}

// RecordOf is what a report's post goes on saying once the report, or its whole table, has gone.
func (l *League) RecordOf(t *Table, r *Report) phrase.Phrase {
	return phrase.Say("%s (%s): %s reported: %s.", l.Title(t), l.Names(t.Present()), l.Entrant(r.By()), l.Describe(r.Result))
}

func (e *Edit) leaveUnreported(t *Table) {
	wasReported := t.Confirmation.Report != 0
	t.Opposed = t.Opposed || len(t.Objectors) > 0
	t.dropReports()
	switch {
	case !wasReported || t.Settled():
	case t.Kind == Logged:
		e.removeTables(t)
	default: // the others had every reason to think it done
		if t.Kind == FromQueue {
			t.Number = 0
		}
		e.restartDeadline(t)
		e.retell(t)
	}
}

// vouchedFor reports whether enough players agree. In an open-play pod the winner's word does
// not count as a confirmation, as nobody paired those players.
func vouchedFor(t *Table, r *Report) bool {
	if t.Open() && len(t.Seats) > 2 {
		return len(without(r.Backers[1:], r.Result.Winner())) > 0
	}
	return len(r.Backers) > 1
}

// unanswered lists the players at a table who have not backed its report.
func (t *Table) unanswered() []int { return slices.DeleteFunc(t.Present(), t.Reports[0].BackedBy) }

// silenceSettles reports whether a table's report can count with no answer: it has reached someone who could object, and nobody has before.
func (l *League) silenceSettles(t *Table) bool {
	return t.Confirmation.Told && !t.Opposed && slices.ContainsFunc(t.unanswered(), l.reachable)
}

// accept counts a table's one report, for good if nothing is left to wait for.
func (e *Edit) accept(t *Table) {
	result := t.Reports[0].Result
	if t.Basis == ByDeadline {
		e.announceResult(t.Present(), phrase.Say("%s: a late result replaces what the deadline gave. It is now: %s.", e.Title(t), e.Describe(result)))
		t.Claims = nil
	}
	if t.Basis != ByReport {
		t.count(result, ByReport)
		e.checkSeeds(t.Phase)
	}
	t.Final = t.Final || len(t.OpenClaims()) == 0 && (t.Confirmation.Over || len(t.unanswered()) == 0)
}

// awaitsObjection reports whether the table's report needs only time to become final.
func (t *Table) awaitsObjection() bool {
	state := t.State()
	return (state == Reported || state == Counted) && (t.Kind != InPlayoff || len(t.OpenClaims()) == 0)
}

// stopWaiting is a moderator's making the undisputed reports and bonuses of some tables final.
func (e *Edit) stopWaiting(tables []*Table) {
	for _, t := range tables {
		e.closeBonuses(t, true)
	}
	for _, t := range filter(tables, (*Table).awaitsObjection) {
		t.Confirmation.Ends, t.Confirmation.Over, t.Claims, t.Called = e.Now, true, nil, time.Time{}
		e.note("%s: made final without waiting: %s.", e.Title(t), e.Describe(t.Reports[0].Result))
		e.accept(t)
	}
}
