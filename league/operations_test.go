package league_test

import (
	"cmp"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// The league's operations, as short as the commands that call them.

func sure(op operation) operation {
	return func(e *league.Edit) error { e.Sure = true; return op(e) }
}

func errorOf[T any](_ T, err error) error { return err }

func entrant(e *league.Edit, name string) *league.Entrant {
	return cmp.Or(e.ByAccount(member(name).Account), e.EntrantOf(league.Member{Name: name}))
}

var (
	closeRound = progress.CloseRound
	undo       = manage.Undo
	finish     = progress.Finish
	reopen     = progress.Reopen
	repost     = progress.Repost
	queue      = report.ToggleQueue
	hurry      = progress.Hurry
)

func register(e *league.Edit) error  { return errorOf(roster.Register(e)) }
func pair(e *league.Edit) error      { return errorOf(progress.Pair(e, false)) }
func forcePair(e *league.Edit) error { return errorOf(progress.Pair(e, true)) }
func rewind(e *league.Edit) error    { progress.Rewind(e); return nil }

func add(name string) operation {
	return func(e *league.Edit) error { return errorOf(roster.AddPlayer(e, member(name))) }
}

func drop(name string) operation {
	return func(e *league.Edit) error { return roster.Drop(e, entrant(e, name), false) }
}

func bar(name string) operation {
	return func(e *league.Edit) error { return roster.Drop(e, entrant(e, name), true) }
}

func leftServer(name string) operation {
	return func(e *league.Edit) error { roster.NoteLeftServer(e, member(name).Account); return nil }
}

func plan(name string, next league.Plan) operation {
	return func(e *league.Edit) error { return roster.PlanNext(e, entrant(e, name), next) }
}

func deck(name, text string) operation {
	return func(e *league.Edit) error { return roster.SetDeck(e, entrant(e, name), text) }
}

func transfer(from, to string) operation {
	return func(e *league.Edit) error { return roster.Transfer(e, entrant(e, from), member(to)) }
}

func reporting(t *league.Table, text string) operation {
	return func(e *league.Edit) error { return report.Submit(e, e.Table(t.ID), league.Typed{Text: text}) }
}

func reportWinner(t *league.Table, name string) operation {
	return func(e *league.Edit) error {
		return report.Submit(e, e.Table(t.ID), league.Typed{Winner: entrant(e, name).ID})
	}
}

// A ref is what a button holds: a table and one of its reports.
type ref struct{ table, report int }

// version refers to one of a table's reports, counted from the oldest.
func version(t *league.Table, index int) ref { return ref{t.ID, t.Reports[index].ID} }

func (r ref) press(act func(*league.Edit, *league.Table, int) error) operation {
	return func(e *league.Edit) error { return act(e, e.Table(r.table), r.report) }
}

func confirm(r ref) operation  { return r.press(report.Confirm) }
func dispute(r ref) operation  { return r.press(report.Dispute) }
func withdraw(r ref) operation { return r.press(report.Withdraw) }
func uphold(r ref) operation   { return r.press(play.Uphold) }

func concede(t *league.Table) operation {
	return func(e *league.Edit) error { return play.Concede(e, e.Table(t.ID)) }
}

func rule(t *league.Table, side, text string) operation {
	return func(e *league.Edit) error {
		return play.SetResult(e, e.Table(t.ID), league.Typed{Side: entrant(e, side).ID, Text: text})
	}
}

func clearResult(t *league.Table) operation {
	return func(e *league.Edit) error { return play.ClearResult(e, e.Table(t.ID)) }
}

func propose(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return play.Propose(e, e.Table(t.ID), at) }
}

func acceptTime(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return errorOf(play.AnswerOffer(e, e.Table(t.ID), at, true)) }
}

func declineTime(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return errorOf(play.AnswerOffer(e, e.Table(t.ID), at, false)) }
}

func noShow(t *league.Table, name string) operation {
	return func(e *league.Edit) error { return play.ClaimNoShow(e, e.Table(t.ID), entrant(e, name).ID) }
}

func answerNoShow(t *league.Table, accept bool) operation {
	return func(e *league.Edit) error { return play.AnswerNoShow(e, e.Table(t.ID), accept) }
}

func seatWith(a, b string) operation {
	return func(e *league.Edit) error { return manage.SeatWith(e, entrant(e, a), entrant(e, b), 0) }
}

func set(key, value string) operation { return setIn("", key, value) }

func setIn(phase, key, value string) operation {
	return func(e *league.Edit) error {
		return errorOf(manage.SetAll(e, []settings.Assignment{{Key: key, Value: value}}, phase))
	}
}

func schedule(change manage.ScheduleChange) operation {
	return func(e *league.Edit) error { return manage.Schedule(e, change) }
}

func extend(text string) operation {
	return func(e *league.Edit) error { return manage.Extend(e, text) }
}

func swap(a, b string) operation {
	return func(e *league.Edit) error { return manage.Swap(e, entrant(e, a), entrant(e, b), 0) }
}

func phase(name string, assignments ...settings.Assignment) operation {
	return planPhase(manage.PhasePlan{Name: name, Settings: assignments})
}

func placeIn(name, group string) operation {
	return func(e *league.Edit) error { return errorOf(roster.PlaceInGroup(e, entrant(e, name), group)) }
}

func planPhase(plan manage.PhasePlan) operation {
	return func(e *league.Edit) error { return errorOf(manage.StartPhase(e, plan)) }
}

func move(channel string) operation {
	return func(e *league.Edit) error { return manage.Move(e, channel) }
}

func cut(size int) operation { return cutWith(progress.CutRequest{Size: size}) }

func cutWith(request progress.CutRequest) operation {
	return func(e *league.Edit) error { return progress.Cut(e, request) }
}

func logGame(result string, opponents ...string) operation {
	return logAs(report.Game{Result: result}, opponents...)
}

func logAs(game report.Game, opponents ...string) operation {
	for _, name := range opponents {
		game.Opponents = append(game.Opponents, member(name))
	}
	return func(e *league.Edit) error { return errorOf(report.LogGame(e, game)) }
}
