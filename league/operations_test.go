package league_test

import (
	"time"

	"podium/league"
	"podium/league/settings"
)

// The league's operations, as short as the commands that call them.

func sure(op operation) operation {
	return func(e *league.Edit) error { e.Sure = true; return op(e) }
}

func errorOf[T any](_ T, err error) error { return err }

func entrant(e *league.Edit, name string) *league.Entrant { return e.ByAccount(member(name).Account) }

var (
	closeRound = (*league.Edit).CloseRound
	undo       = (*league.Edit).Undo
	finish     = (*league.Edit).Finish
	reopen     = (*league.Edit).Reopen
	repost     = (*league.Edit).Repost
	hurry      = (*league.Edit).Hurry
)

func register(e *league.Edit) error  { return errorOf(e.Register()) }
func pair(e *league.Edit) error      { return errorOf(e.Pair(false)) }
func forcePair(e *league.Edit) error { return errorOf(e.Pair(true)) }
func queue(e *league.Edit) error     { return errorOf(e.ToggleQueue()) }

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

func report(t *league.Table, text string) operation {
	return func(e *league.Edit) error { return e.ReportResult(t, league.Typed{Text: text}) }
}

func reportWinner(t *league.Table, name string) operation {
	return func(e *league.Edit) error { return e.ReportResult(t, league.Typed{Winner: entrant(e, name).ID}) }
}

func confirm(id int) operation { return func(e *league.Edit) error { return errorOf(e.Confirm(id)) } }
func dispute(id int) operation { return func(e *league.Edit) error { return errorOf(e.Dispute(id)) } }
func uphold(id int) operation  { return func(e *league.Edit) error { return errorOf(e.Uphold(id)) } }

func rule(t *league.Table, side, text string) operation {
	return func(e *league.Edit) error { return e.SetResult(t, league.Typed{Side: entrant(e, side).ID, Text: text}) }
}

func clearResult(t *league.Table) operation {
	return func(e *league.Edit) error { return e.ClearResult(t) }
}

func propose(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return e.Propose(t, at) }
}

func acceptTime(t *league.Table, at time.Time) operation {
	return func(e *league.Edit) error { return e.AcceptTime(t, at) }
}

func noShow(t *league.Table, name string) operation {
	return func(e *league.Edit) error { return e.ClaimNoShow(t, entrant(e, name).ID) }
}

func answerNoShow(t *league.Table, accept bool) operation {
	return func(e *league.Edit) error { return e.AnswerNoShow(t, accept) }
}

func noteThread(t *league.Table, thread string) operation {
	return func(e *league.Edit) error { e.NoteThread(t.ID, thread); return nil }
}

func set(key, value string) operation { return setIn("", key, value) }

func setIn(phase, key, value string) operation {
	return func(e *league.Edit) error { return e.Set(key, value, phase) }
}

func schedule(change league.ScheduleChange) operation {
	return func(e *league.Edit) error { return e.Schedule(change) }
}

func extend(text string) operation {
	return func(e *league.Edit) error { return errorOf(e.Extend(text)) }
}

func swap(a, b string) operation {
	return func(e *league.Edit) error { return e.Swap(entrant(e, a), entrant(e, b)) }
}

func phase(name string, assignments ...settings.Assignment) operation {
	return func(e *league.Edit) error { return e.StartPhase(name, assignments...) }
}

func move(channel string) operation {
	return func(e *league.Edit) error { return e.Move(channel, false) }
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
