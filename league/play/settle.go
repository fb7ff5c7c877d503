// Package play has what happens at one table: agreeing on a time, absences, confirming a result, bonuses and rulings.
package play

import (
	"podium/internal/lists"
	"podium/league"
	"podium/league/rules/scoring"
)

// countResult gives a table its result. Seats that the result leaves out stay as they are.
func countResult(t *league.Table, r league.Result, basis league.Basis) {
	t.Basis, t.GameDraws, t.Forfeit, t.Final = basis, r.GameDraws, r.Forfeit, false
	for _, score := range r.Scores {
		seat := t.Seat(score.Entrant)
		seat.Score, seat.Silence = score, ""
	}
	if present := t.Present(); len(present) == 1 {
		t.Seat(present[0]).Score = league.Score{Entrant: present[0], Outcome: scoring.Bye}
		t.GameDraws, t.Forfeit = 0, false
	}
}

// UncountResult takes a table's result out of the standings. Seats marked missed stay so.
func UncountResult(t *league.Table) {
	t.Basis, t.GameDraws, t.Forfeit, t.Final = "", 0, false, false
	for _, id := range t.Present() {
		clearSeat(t.Seat(id))
	}
}

// clearSeat puts a seat back to having no result.
func clearSeat(s *league.Seat) { s.Score, s.Silence = league.Score{Entrant: s.Entrant}, "" }

// Decide gives a table a result that no player can dispute, in place of any reports.
func Decide(t *league.Table, r league.Result, basis league.Basis) {
	countResult(t, r, basis)
	DropReports(t)
	t.Final = true
	if basis != league.ByDeadline { // which can be undone, with all that was outstanding
		t.NoShows = nil
	}
}

// DropReports takes away all that a table's players have said of its result.
func DropReports(t *league.Table) {
	t.Reports, t.Objectors, t.Confirmation = nil, nil, league.Confirmation{}
}

// Unback takes away whatever an entrant has said of the result, and with it a version that was theirs alone.
func Unback(t *league.Table, entrant int) {
	t.Objectors = lists.Without(t.Objectors, entrant)
	if r := t.ReportOf(entrant); r != nil {
		r.Backers = lists.Without(r.Backers, entrant)
	}
	t.Reports = lists.Filter(t.Reports, func(r league.Report) bool { return len(r.Backers) > 0 })
}

// strikeFromReports leaves the versions that can be true without one of the players.
func strikeFromReports(t *league.Table, entrant int) {
	if !t.Final && t.ReportOf(entrant) != nil { // it may have counted on their word
		UncountResult(t)
	}
	Unback(t, entrant)
	versions := lists.Filter(t.Reports, func(r league.Report) bool { return !r.Result.RestsOn(entrant) })
	t.Reports = nil
	for _, r := range versions {
		r.Result = r.Result.Without(entrant)
		if same := t.ReportSaying(r.Result); same != nil {
			same.Backers = append(same.Backers, r.Backers...)
		} else {
			t.Reports = append(t.Reports, r)
		}
	}
	for _, score := range t.Result().ClosedUp().Scores {
		t.Seat(score.Entrant).Place = score.Place
	}
}

// reopen takes away a table's result and reports, and puts it back on the clock, which runs
// once a post about it has been delivered.
func reopen(e *league.Edit, t *league.Table) {
	UncountResult(t)
	DropReports(t)
	t.Reminded = e.Now
	RestartDeadline(e, t)
}

// GiveNumber makes a table of open play the season's next game.
func GiveNumber(e *league.Edit, t *league.Table) {
	e.LastGame++
	t.Number = e.LastGame
	openBonusTime(e, t)
}
