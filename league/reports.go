package league

import (
	"slices"
	"time"

	"podium/league/phrase"
)

// Report is one version of what happened at a table.
type Report struct {
	ID      int       `json:"id"`
	Result  Result    `json:"result"`
	At      time.Time `json:"at"`
	Backers []int     `json:"backers"` // its reporter, then those who agree
}

// Confirmation is the time to answer a table's report.
type Confirmation struct {
	Report int `json:"report"`
	Window
}

// By is the entrant whose report it is.
func (r *Report) By() int { return r.Backers[0] }

// BackedBy reports whether an entrant made or confirmed the report.
func (r *Report) BackedBy(entrant int) bool { return slices.Contains(r.Backers, entrant) }

func (t *Table) reportWhere(test func(*Report) bool) *Report {
	for i := range t.Reports {
		if test(&t.Reports[i]) {
			return &t.Reports[i]
		}
	}
	return nil
}

// Report returns one of the table's versions, or nil if nobody backs it any more.
func (t *Table) Report(id int) *Report {
	return t.reportWhere(func(r *Report) bool { return r.ID == id })
}

// ReportOf returns the version that an entrant backs, or nil.
func (t *Table) ReportOf(entrant int) *Report {
	return t.reportWhere(func(r *Report) bool { return r.BackedBy(entrant) })
}

func (t *Table) reportSaying(result Result) *Report {
	return t.reportWhere(func(r *Report) bool { return r.Result.Equal(result) })
}

// unback takes away whatever an entrant has said of the result, and with it a version that was theirs alone.
func (t *Table) unback(entrant int) {
	t.Objectors = without(t.Objectors, entrant)
	if r := t.ReportOf(entrant); r != nil {
		r.Backers = without(r.Backers, entrant)
	}
	t.Reports = filter(t.Reports, func(r Report) bool { return len(r.Backers) > 0 })
}

// strikeFromReports leaves the versions that can be true without one of the players.
func (t *Table) strikeFromReports(entrant int) {
	if !t.Final && t.ReportOf(entrant) != nil { // it may have counted on their word
		t.uncount()
	}
	t.unback(entrant)
	versions := filter(t.Reports, func(r Report) bool { return !r.Result.restsOn(entrant) })
	t.Reports = nil
	for _, r := range versions {
		r.Result = r.Result.without(entrant)
		if same := t.reportSaying(r.Result); same != nil {
			same.Backers = append(same.Backers, r.Backers...)
		} else {
			t.Reports = append(t.Reports, r)
		}
	}
	for _, score := range t.Result().closedUp().Scores {
		t.Seat(score.Entrant).Place = score.Place
	}
}

// TakesLateResult reports whether the players can still replace what the deadline gave a table.
func (l *League) TakesLateResult(t *Table) bool {
	return t.Basis == ByDeadline && len(t.Present()) > 1 && !l.PastRegularPlay()
}

// MayReport reports whether an entrant can still give, change or withdraw their word on a table's result.
func (l *League) MayReport(t *Table, entrant int) bool {
	if l.Over() || !t.Plays(entrant) || l.Entrant(entrant).Status == Barred {
		return false
	}
	switch t.State() {
	case Unplayed, Reported, Disputed:
		return true
	case Counted:
		r := &t.Reports[0]
		return !t.Confirmation.Over && (!r.BackedBy(entrant) || len(r.Backers) == 1)
	case Defaulted, ReportedLate:
		return l.TakesLateResult(t)
	case Decided:
	}
	return false
}

// SeatOf returns the entrant that an account plays as at a table, or a refusal for anyone else.
func (l *League) SeatOf(t *Table, account string) (*Entrant, error) {
	if err := l.checkInPlay(); err != nil {
		return nil, err
	}
	if t == nil {
		return nil, phrase.Refuse("That table no longer exists. `/status` shows your current one.")
	}
	p := l.ByAccount(account)
	if p == nil || t.Seat(p.ID) == nil {
		return nil, phrase.Refuse("Only the players at that table can do that. `/status` shows your own.")
	}
	if p.Status == Barred {
		return nil, l.refuseBarred()
	}
	if t.Solo() || !t.Plays(p.ID) {
		return nil, phrase.Refuse("You are not playing at that table. If that is wrong, ask a moderator.")
	}
	return p, nil
}

// ReportResult records what the actor says happened at a table. The same result as another
// player's confirms theirs, and a different one disputes it.
func (e *Edit) ReportResult(t *Table, typed Typed) error {
	p, err := e.SeatOf(t, e.Actor.Account)
	if err != nil {
		return err
	}
	if len(t.Reports) == 0 && !e.MayReport(t, p.ID) {
		return e.refuseSettled(t)
	}
	typed.Side = p.ID
	result, err := e.ReadResult(e.SettingsOf(t), t.Present(), typed)
	if err == nil {
		err = e.checkPrecise(t, p, typed, result)
	}
	if err != nil {
		return err
	}
	return e.back(t, p, result)
}

// back makes a result the one that a player vouches for.
func (e *Edit) back(t *Table, p *Entrant, result Result) error {
	same := t.reportSaying(result)
	switch {
	case same != nil && (same.BackedBy(p.ID) || !e.MayReport(t, p.ID)):
		return nil
	case !e.MayReport(t, p.ID):
		return e.refuseSettled(t)
	}
	if err := e.checkResult(t, result); err != nil {
		return err
	}
	if err := e.enterGame(t, p); err != nil {
		return err
	}
	t.noteAttempt(p.ID)
	t.unback(p.ID)
	if same = t.reportSaying(result); same != nil {
		same.Backers = append(same.Backers, p.ID)
		e.note("%s: confirmed %s.", e.Title(t), e.Describe(result))
	} else {
		e.LastReport++
		t.Reports = append(t.Reports, Report{ID: e.LastReport, Result: result, At: e.Now, Backers: []int{p.ID}})
		// Whoever is said to have won, or to have played a match, came.
		t.Claims = filter(t.Claims, func(c Claim) bool { return e.SettingsOf(t).Pods() && c.Against != result.Winner() })
		e.note("%s: reported %s.", e.Title(t), e.Describe(result))
	}
	e.review(t)
	return nil
}

func (l *League) refuseSettled(t *Table) error {
	return phrase.Refuse("%s is settled: %s. If that is wrong, ask a moderator to correct it.", l.Title(t), l.DescribeTable(t))
}

// answering returns the actor's entrant and the report that they answer, if it still stands.
func (e *Edit) answering(t *Table, report int) (*Entrant, *Report, error) {
	p, err := e.SeatOf(t, e.Actor.Account)
	switch {
	case err != nil:
		return nil, nil, err
	case t.Report(report) != nil && e.MayReport(t, p.ID), t.Report(report) != nil && !t.Final:
		return p, t.Report(report), nil
	case t.Settled() && !e.MayReport(t, p.ID):
		return nil, nil, e.refuseSettled(t)
	case len(t.Reports) > 0:
		current := &t.Reports[len(t.Reports)-1]
		return nil, nil, phrase.Refuse("That report has been replaced. %s now reports %s. Answer it from `/status`.", e.Entrant(current.By()), e.Describe(current.Result))
	}
	return nil, nil, phrase.Refuse("That report was withdrawn or cleared. Send the result with `/report`.")
}

// Confirm agrees with another player's report.
func (e *Edit) Confirm(t *Table, report int) error {
	p, r, err := e.answering(t, report)
	switch {
	case err != nil:
		return err
	case r.By() == p.ID:
		return phrase.Refuse("That is your own report. Another player at the table has to confirm it.")
	}
	return e.back(t, p, r.Result)
}

// Dispute objects to a report, which freezes its table and calls the moderators.
func (e *Edit) Dispute(t *Table, report int) error {
	p, r, err := e.answering(t, report)
	switch {
	case err != nil:
		return err
	case !e.MayReport(t, p.ID):
		return e.refuseSettled(t)
	case r.By() == p.ID:
		return phrase.Refuse("That is your own report. To change it, send `/report` again; `/status` has a button to withdraw it.")
	case slices.Contains(t.Objectors, p.ID), t.ReportOf(p.ID) != nil && !r.BackedBy(p.ID):
		return nil
	}
	e.note("%s: disputed %s.", e.Title(t), e.Describe(r.Result))
	t.noteAttempt(p.ID)
	t.unback(p.ID)
	t.Objectors = append(t.Objectors, p.ID)
	e.review(t)
	return nil
}

// Withdraw takes back the actor's word on a result. A logged game that nobody else vouches for goes with it.
func (e *Edit) Withdraw(t *Table, report int) error {
	p, r, err := e.answering(t, report)
	switch {
	case err != nil:
		return err
	case !r.BackedBy(p.ID):
		return phrase.Refuse("Only %s can withdraw that report. If it is wrong, dispute it.", e.Entrant(r.By()))
	case !e.MayReport(t, p.ID):
		return e.refuseSettled(t)
	}
	text := phrase.Say("%s: %s withdraws their report: %s.", e.Title(t), p, e.Describe(r.Result))
	disputed := t.Disputed()
	if t.unback(p.ID); disputed && len(t.Reports) == 1 { // nobody had to answer the other version while this one stood
		t.Confirmation = Confirmation{}
	}
	e.tell(Post{Table: t.ID, Players: t.Others(p.ID), Text: text})
	e.review(t)
	return nil
}
