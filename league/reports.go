package league

import (
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
)

// recentTables bounds how far back an entrant's tables are searched for one to act on,
// so that a report costs the same in a long open-play season as in a short one.
const recentTables = MaxRounds + 16

func (l *League) recentTablesOf(p *Entrant) []*Table {
	tables := l.TablesOf(p)
	return tables[max(0, len(tables)-recentTables):]
}

// Reportable lists the tables that an entrant's report could be for, latest first.
func (l *League) Reportable(p *Entrant, now time.Time) []*Table {
	if l.Over() {
		return nil
	}
	seated := filter(l.recentTablesOf(p), func(t *Table) bool { return !t.Solo() && t.Seat(p.ID).Outcome != scoring.Missed })
	tables := filter(seated, l.takesReport)
	if len(tables) == 0 {
		tables = filter(seated, func(t *Table) bool { return l.MayDispute(t, p.ID, now) })
	}
	slices.Reverse(tables)
	return tables
}

// TakesLateResult reports whether the players can still replace what the deadline gave a table.
func (l *League) TakesLateResult(t *Table) bool {
	return t.Basis == ByDeadline && len(t.Present()) > 1 && !l.PastRegularPlay()
}

func (l *League) takesReport(t *Table) bool { return !t.Settled() || l.TakesLateResult(t) }

// MayDispute reports whether an entrant at a table can still object to its report.
func (l *League) MayDispute(t *Table, entrant int, now time.Time) bool {
	r := l.Report(t.Report)
	if r == nil || r.BackedBy(entrant) || l.Over() || !slices.Contains(t.Present(), entrant) {
		return false
	}
	return l.takesReport(t) || !t.Final && now.Before(r.Until)
}

// SeatOf returns the entrant that an account plays as at a table, or a refusal for anyone else.
func (l *League) SeatOf(t *Table, account string) (*Entrant, error) {
	if err := l.checkRunning(); err != nil {
		return nil, err
	}
	if t == nil {
		return nil, phrase.Refuse("That table no longer exists. `/status` shows your current one.")
	}
	p := l.ByAccount(account)
	if p == nil || t.Seat(p.ID) == nil {
		return nil, phrase.Refuse("Only the players at that table can do that. `/status` shows your own.")
	}
	if t.Solo() || t.Seat(p.ID).Outcome == scoring.Missed {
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
	if !e.takesReport(t) && t.Report == 0 {
		return e.refuseSettled(t)
	}
	typed.Side = p.ID
	result, err := e.ReadResult(e.SettingsOf(t), t.Present(), typed)
	if err != nil {
		return err
	}
	return e.report(t, p, result)
}

func (e *Edit) report(t *Table, p *Entrant, result Result) error {
	if err := e.checkResult(t, result); err != nil {
		return err
	}
	standing, rival := e.Report(t.Report), e.Report(t.Rival)
	switch {
	case standing != nil && standing.Result == result:
		return e.back(t, standing, p)
	case rival != nil && rival.Result == result:
		return e.back(t, rival, p)
	case e.takesReport(t) && (standing == nil || standing.By == p.ID):
		if t.Round == 0 && t.Number == 0 {
			if err := e.checkGame(t.Present()); err != nil {
				return err
			}
			e.giveNumber(t)
		}
		e.refreshReports(t)
		r := e.addReport(t, p, result)
		t.Report = r.ID
		e.post(Post{Kind: PostReport, Report: r.ID})
		if t.Disputed() {
			e.post(Post{Kind: PostDispute, Table: t.ID, Refresh: true})
		}
		e.refresh(t)
		return nil
	case e.MayDispute(t, p.ID, e.Now):
		t.Rival = e.addReport(t, p, result).ID
		e.dispute(t, p)
		return nil
	}
	return e.refuseSettled(t)
}

func (l *League) refuseSettled(t *Table) error {
	if !t.Settled() {
		return phrase.Refuse("You have already confirmed this: %s. If that was a mistake, ask a moderator to correct it.", l.Describe(l.Report(t.Report).Result))
	}
	return phrase.Refuse("%s is settled: %s. If that is wrong, ask a moderator to correct it.", l.Title(t), l.DescribeTable(t))
}

func (e *Edit) addReport(t *Table, p *Entrant, result Result) *Report {
	e.LastReport++
	r := &Report{ID: e.LastReport, Table: t.ID, By: p.ID, Result: result, At: e.Now, Until: e.Now.Add(e.Settings().ConfirmTime())}
	e.Reports = append(e.Reports, e.changeReport(r))
	e.noteAttempt(t, p)
	t.NoShows = filter(t.NoShows, func(claim NoShow) bool { return len(t.Present()) > 2 && claim.Against != result.Winner })
	e.log("%s: reported %s.", e.Title(t), e.Describe(result))
	return r
}

// liveReport returns a report that still stands or conflicts, with its table and the actor's entrant.
func (e *Edit) liveReport(id int) (*Table, *Report, *Entrant, error) {
	r := e.Report(id)
	if r == nil {
		return nil, nil, nil, phrase.Refuse("That report no longer exists. `/status` shows your current table.")
	}
	t := e.Table(r.Table)
	p, err := e.SeatOf(t, e.Actor.Account)
	switch {
	case err != nil:
	case id == t.Report || id == t.Rival:
	case t.Report != 0:
		current := e.Report(t.Report)
		err = phrase.Refuse("That report has been replaced. %s now reports %s. Answer it from `/status`.", e.Entrant(current.By), e.Describe(current.Result))
	case t.Settled():
		err = e.refuseSettled(t)
	default:
		err = phrase.Refuse("That report was cleared. Send the result again with `/report`.")
	}
	return t, r, p, err
}

// Confirm agrees with another player's report.
func (e *Edit) Confirm(report int) (*Table, error) {
	t, r, p, err := e.liveReport(report)
	if err != nil {
		return nil, err
	}
	if r.By == p.ID {
		return nil, phrase.Refuse("That is your own report. Another player at the table has to confirm it.")
	}
	if t.Final && !e.TakesLateResult(t) {
		return nil, e.refuseSettled(t)
	}
	return t, e.back(t, r, p)
}

func (e *Edit) back(t *Table, r *Report, p *Entrant) error {
	if t.Round == 0 && !t.Settled() && !t.Disputed() && !e.Now.Before(r.Until) {
		return phrase.Refuse("That report has expired. Log the game again with `/report`.")
	}
	if r.BackedBy(p.ID) || t.Final && !e.TakesLateResult(t) {
		return nil
	}
	if err := e.registerByPlaying(p); err != nil {
		return err
	}
	e.noteAttempt(t, p)
	e.changeReport(r).Confirmed = append(slices.Clip(r.Confirmed), p.ID)
	e.log("%s: confirmed %s.", e.Title(t), e.Describe(r.Result))
	e.refreshReports(t)
	if t.Disputed() {
		e.post(Post{Kind: PostDispute, Table: t.ID, Refresh: true})
	}
	switch {
	case r.ID != t.Rival:
	case p.ID == e.Report(t.Report).By: // the reporter gives way, and the rest may now answer the other report
		t.Report, t.Rival, r.Until = r.ID, 0, e.Now.Add(e.Settings().ConfirmTime())
		e.post(Post{Kind: PostReport, Report: r.ID})
	default:
		t.Disputers = append(without(t.Disputers, p.ID), p.ID)
	}
	standing := e.Report(t.Report)
	t.Disputers = filter(t.Disputers, func(id int) bool { return !standing.BackedBy(id) })
	if t.Disputed() {
		return nil
	}
	t.Rival = 0
	if e.vouchedFor(t, standing) {
		e.accept(t, standing)
	}
	return nil
}

// vouchedFor reports whether enough players agree. In an open-play pod the winner's word does
// not count as a confirmation, as nobody paired those players.
func (l *League) vouchedFor(t *Table, r *Report) bool {
	if t.Round == 0 && len(t.Seats) > 2 {
		return len(without(r.Confirmed, r.Result.Winner)) > 0
	}
	return len(r.Confirmed) > 0
}

// accept settles a table on its report, for good if nobody is left who could dispute it.
func (e *Edit) accept(t *Table, r *Report) {
	if t.Basis == ByDeadline {
		e.announce(nil, phrase.Say("%s: a late result replaces what the deadline gave. It is now: %s.", e.Title(t), e.Describe(r.Result)))
	}
	if t.Basis != ByReport {
		e.settle(t, r.Result, ByReport)
		t.Final = false
		e.checkSeeds(t.Phase)
	}
	if slices.ContainsFunc(t.Present(), func(id int) bool { return e.MayDispute(t, id, e.Now) }) {
		e.refresh(t)
	} else {
		e.finalise(t)
	}
}

// Dispute objects to a report, which freezes its table and calls the moderators.
func (e *Edit) Dispute(report int) (*Table, error) {
	t, r, p, err := e.liveReport(report)
	switch {
	case err != nil:
		return nil, err
	case slices.Contains(t.Disputers, p.ID) || r.ID == t.Rival:
		return t, nil
	case r.By == p.ID && e.takesReport(t):
		return nil, phrase.Refuse("That is your own report. To change it, send `/report` again.")
	case !e.MayDispute(t, p.ID, e.Now):
		return nil, e.refuseSettled(t)
	}
	e.noteAttempt(t, p)
	e.dispute(t, p)
	return t, nil
}

func (e *Edit) dispute(t *Table, p *Entrant) {
	if t.Basis == ByReport {
		e.unsettle(t)
	}
	// A second voice updates the call to the moderators and does not repeat it.
	e.post(Post{Kind: PostDispute, Table: t.ID, Refresh: t.Disputed()})
	if !t.Disputed() {
		t.Called = e.Now
	}
	t.Disputers = append(without(t.Disputers, p.ID), p.ID)
	e.log("%s: disputed %s.", e.Title(t), e.Describe(e.Report(t.Report).Result))
	e.refreshReports(t)
	e.refresh(t)
}
