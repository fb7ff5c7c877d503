package league_test

import (
	"cmp"
	"time"

	"podium/league"
	"podium/league/settings"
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
	closeRound = (*league.Edit).CloseRound
	undo       = (*league.Edit).Undo
	finish     = (*league.Edit).Finish
	reopen     = (*league.Edit).Reopen
	repost     = (*league.Edit).Repost
	queue      = (*league.Edit).ToggleQueue
	hurry      = (*league.Edit).Hurry
)

func register(e *league.Edit) error  { return errorOf(e.Register()) }
func pair(e *league.Edit) error      { return errorOf(e.Pair(false)) }
func forcePair(e *league.Edit) error { return errorOf(e.Pair(true)) }
func rewind(e *league.Edit) error    { e.Rewind(); return nil }

func add(name string) operation {
	return func(e *league.Edit) error { return errorOf(e.AddPlayer(member(name))) }
}

func drop(name string) operation {
	return func(e *league.Edit) error { return e.Drop(entrant(e, name), false) }
}

func bar(name string) operation {
	return func(e *league.Edit) error { return e.Drop(entrant(e, name), true) }
}

func leftServer(name string) operation {
	return func(e *league.Edit) error { e.NoteLeftServer(member(name).Account); return nil }
}

func plan(name string, next league.Plan) operation {
	return func(e *league.Edit) error { return e.PlanNext(entrant(e, name), next) }
}

func deck(name, text string) operation {
	return func(e *league.Edit) error { return e.SetDeck(entrant(e, name), text) }
}

func transfer(from, to string) operation {
	return func(e *league.Edit) error { return e.Transfer(entrant(e, from), member(to)) }
}

func reporting(t *league.Table, text string) operation {
	return func(e *league.Edit) error { return e.ReportResult(e.Table(t.ID), league.Typed{Text: text}) }
}

func reportWinner(t *league.Table, name string) operation {
	return func(e *league.Edit) error {
		return e.ReportResult(e.Table(t.ID), league.Typed{Winner: entrant(e, name).ID})
	}
}

// A ref is what a button holds: a table and one of its reports.
type ref struct{ table, report int }

// version refers to one of a table's reports, counted from the oldest.
func version(t *league.Table, index int) ref { return ref{t.ID, t.Reports[index].ID} }

func (r ref) press(act func(*league.Edit, *league.Table, int) error) operation {
	return func(e *league.Edit) error { return act(e, e.Table(r.table), r.report) }
}

func confirm(r ref) operation  { return r.press((*league.Edit).Confirm) }
func dispute(r ref) operation  { return r.press((*league.Edit).Dispute) }
func withdraw(r ref) operation { return r.press((*league.Edit).Withdraw) }
func uphold(r ref) operation   { return r.press((*league.Edit).Uphold) }

func concede(t *league.Table) operation {
	return func(e *league.Edit) error { return e.Concede(e.Table(t.ID)) }
}

func rule(t *league.Table, side, text string) operation {
	return func(e *league.Edit) error {
		return e.SetResult(e.Table(t.ID), league.Typed{Side: entrant(e, side).ID, Text: text})
	}
}

func clearResult(t *league.Table) operation {
	return func(e *league.Edit) error { return e.ClearResult(e.Table(t.ID)) }
}

func propose(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return e.Propose(e.Table(t.ID), at) }
}

func acceptTime(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return errorOf(e.AnswerOffer(e.Table(t.ID), at, true)) }
}

func declineTime(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return errorOf(e.AnswerOffer(e.Table(t.ID), at, false)) }
}

func noShow(t *league.Table, name string) operation {
	return func(e *league.Edit) error { return e.ClaimNoShow(e.Table(t.ID), entrant(e, name).ID) }
}

func answerNoShow(t *league.Table, accept bool) operation {
	return func(e *league.Edit) error { return e.AnswerClaim(e.Table(t.ID), accept) }
}

func seatWith(a, b string) operation {
	return func(e *league.Edit) error { return e.SeatWith(entrant(e, a), entrant(e, b), 0) }
}

func set(key, value string) operation { return setIn("", key, value) }

func setIn(phase, key, value string) operation {
	return func(e *league.Edit) error {
		return errorOf(e.SetAll([]settings.Assignment{{Key: key, Value: value}}, phase))
	}
}

func schedule(change league.ScheduleChange) operation {
	return func(e *league.Edit) error { return e.Schedule(change) }
}

func extend(text string) operation {
	return func(e *league.Edit) error { return e.Extend(text) }
}

func swap(a, b string) operation {
	return func(e *league.Edit) error { return e.Swap(entrant(e, a), entrant(e, b), 0) }
}

func phase(name string, assignments ...settings.Assignment) operation {
	return planPhase(league.PhasePlan{Name: name, Settings: assignments})
}

func placeIn(name, group string) operation {
	return func(e *league.Edit) error { return errorOf(e.PlaceInGroup(entrant(e, name), group)) }
}

func planPhase(plan league.PhasePlan) operation {
	return func(e *league.Edit) error { return errorOf(e.StartPhase(plan)) }
}

func move(channel string) operation {
	return func(e *league.Edit) error { return e.Move(channel) }
}

func cut(size int) operation { return cutWith(league.CutRequest{Size: size}) }

func cutWith(request league.CutRequest) operation {
	return func(e *league.Edit) error { return e.Cut(request) }
}

func logGame(result string, opponents ...string) operation {
	return logAs(league.Game{Result: result}, opponents...)
}

func logAs(game league.Game, opponents ...string) operation {
	for _, name := range opponents {
		game.Opponents = append(game.Opponents, member(name))
	}
	return func(e *league.Edit) error { return errorOf(e.LogGame(game)) }
}
