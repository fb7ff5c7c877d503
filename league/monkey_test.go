package league_test

import (
	"fmt"
	"slices"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/settings"
	"podium/league/rules/settings/settingstest"
)

const mostNames = 13

type action struct {
	who, name   string
	op          operation
	table       *league.Table // the one whose result it may change
	valid       bool          // the rules plainly allow it, so it must not be refused
	removes     bool          // it may take whole tables away
	settlesLate bool          // it may change a result that is not final, at a table that it finds by itself
}

func pick[T any](m *monkey, choices ...T) T { return choices[m.IntN(len(choices))] }

func (m *monkey) anyone() string { return nameOf(m.IntN(mostNames)) }

// someone is a player with an account.
func (m *monkey) someone() string {
	for {
		if p := pick(m, m.Entrants()...); p.Account != "" {
			return p.Name
		}
	}
}

func (m *monkey) hasMembers() bool {
	return slices.ContainsFunc(m.Entrants(), func(p *league.Entrant) bool { return p.Account != "" })
}

func (m *monkey) invent() action {
	var a action
	switch n := m.IntN(100); {
	case !m.hasMembers():
		a = action{who: mod, name: "add", op: add(m.anyone())}
	case m.Over() && n < 30:
		a = action{who: mod, name: "reopen", op: reopen, valid: true}
	case n < 25 && m.OpenPlay() && m.Playoff() == nil:
		a = m.inventGame()
	case n >= 60 && n < 76 && len(m.Tables()) > 0 && len(m.Settings().Bonuses) > 0:
		a = m.inventBonus()
	case n < 76 && len(m.Tables()) > 0:
		a = m.inventAtTable()
	case n < 85:
		a = m.inventEntry()
	case n < 88 || n < 92 && m.SigningUp():
		a = m.inventAboutPeople()
	default:
		a = m.inventModeration()
	}
	if m.IntN(4) > 0 {
		a.op = sure(a.op)
	}
	return a
}

func (m *monkey) result() string {
	return pick(m, m.win(), m.win(), m.win(), m.win(), "loss", "draw", "1-2", "0-1", "1-1", "nonsense")
}

func (m *monkey) inventGame() action {
	if m.IntN(2) == 0 {
		return action{who: m.anyone(), name: "queue", op: queue}
	}
	var names []string
	size := m.Settings().TableSize()
	if size > 3 && m.IntN(3) == 0 {
		size--
	}
	for _, i := range m.Perm(6)[:size] {
		names = append(names, nameOf(i))
	}
	game := report.Game{Result: m.result(), Seat: m.IntN(3)}
	if queued := m.OpenPlayTables(); len(queued) > 0 && m.IntN(2) == 0 { // the players of a recent game, or all but one, or one more
		t := queued[max(0, len(queued)-1-m.IntN(3))]
		names = append(m.names(t.Seated()), m.anyone())[m.IntN(2):][:len(t.Seats)-m.IntN(2)]
		game.Table = pick(m, 0, t.ID, t.ID)
	} else if m.IntN(2) == 0 {
		game.Table = report.NewGame
	}
	return action{who: names[0], name: fmt.Sprint("log ", game, names), op: logAs(game, names[1:]...), settlesLate: true}
}

func (m *monkey) someTable() *league.Table {
	if open := m.Undecided(); len(open) > 0 && m.IntN(5) > 0 {
		return pick(m, open...)
	}
	return pick(m, m.Tables()...)
}

// order is how some of a pod's losers may have finished.
func (m *monkey) order(t *league.Table) (order league.Order) {
	for place, seat := range m.Perm(len(t.Seats))[:m.IntN(min(len(t.Seats), league.NamedPlaces+1))] {
		order.Next[place] = t.Seats[seat].Entrant
	}
	return pick(m, order, order, league.Order{Out: []int{pick(m, t.Seats...).Entrant}})
}

func (m *monkey) inventBonus() action {
	t := m.someTable()
	who := pick(m, m.Entrant(pick(m, t.Seats...).Entrant).Name, m.Entrant(pick(m, t.Seats...).Entrant).Name, mod)
	entry := play.BonusEntry{Entrant: pick(m, t.Seats...).Entrant, Name: pick(m, m.Settings().Bonuses...).Name, Times: pick(m, play.OneMore, play.OneMore, 0, 2), Moderator: who == mod}
	a := action{who: who, name: fmt.Sprint("bonus ", entry), op: func(e *league.Edit) error { return play.RecordBonus(e, e.Table(t.ID), entry) }}
	listed, _ := m.SettingsOf(t).Bonus(entry.Name)
	a.valid = listed.Name != "" && !listed.Rotating && listed.Limit == settings.EachTime && entry.Times == play.OneMore &&
		len(t.Bonuses) == 0 && t.Kind == league.InRound && m.Round(t.Round).Open && m.mayPlay(t, who) && t.Plays(entry.Entrant)
	if len(t.Bonuses) > 0 {
		change, stands := pick(m, t.Bonuses...).Change.ID, m.IntN(2) == 0
		a = pick(m, a, a,
			action{who: who, name: "dispute a bonus", op: func(e *league.Edit) error { return play.DisputeBonus(e, e.Table(t.ID), change) }},
			action{who: mod, name: fmt.Sprint("a bonus stands ", stands), op: func(e *league.Edit) error { return play.SettleBonus(e, e.Table(t.ID), change, stands) }})
	}
	a.name += fmt.Sprint(" at table ", t.ID)
	return a
}

func (m *monkey) inventAtTable() action {
	t := m.someTable()
	seated := func() *league.Entrant { return m.Entrant(pick(m, t.Seats...).Entrant) }
	who, other, text := seated().Name, seated().RecordID(), m.result()
	if m.IntN(20) == 0 {
		who = m.anyone()
	}
	r := ref{t.ID, m.IntN(m.LastReport + 1)}
	if len(t.Reports) > 0 && m.IntN(10) > 0 {
		r = version(t, m.IntN(len(t.Reports)))
	}
	ruling := pick(m, text, text, "forfeit", "missed", "no-winner", "bye")
	mayPlay, mayAnswer := m.mayPlay(t, who), m.mayAnswer(t, who, r.report)
	reporting := action{who: who, name: "report " + text, op: reporting(t, text), valid: mayPlay && text == "win"}
	if !m.SettingsOf(t).Pods() && text == fmt.Sprintf("%d-0", m.SettingsOf(t).WinsNeeded()) {
		reporting.valid = mayPlay
	}
	if typed := (league.Typed{Text: text, Order: m.order(t)}); m.SettingsOf(t).Pods() && m.IntN(2) == 0 {
		reporting = action{who: who, name: fmt.Sprint("report ", typed), op: func(e *league.Edit) error { return report.Submit(e, e.Table(t.ID), typed) }}
	}
	confirming := action{who: who, name: fmt.Sprint("confirm ", r), op: confirm(r), valid: mayAnswer && !t.InOpenPlay()}
	a := pick(m, reporting, reporting, reporting, reporting, confirming, confirming, confirming, confirming, confirming,
		action{who: who, name: "report a win for " + other, op: reportWinner(t, other)},
		action{who: who, name: fmt.Sprint("dispute ", r), op: dispute(r), valid: mayAnswer},
		action{who: who, name: fmt.Sprint("withdraw ", r), op: withdraw(r)},
		action{who: who, name: "propose", op: propose(t, m.now.Add(5*time.Hour))},
		pick(m, action{who: who, name: "accept the time", op: acceptTime(t, t.Offer.For)},
			action{who: who, name: "decline the time", op: declineTime(t, t.Offer.For)}, action{who: who, name: "concede", op: concede(t), valid: mayPlay}),
		action{who: who, name: "no-show " + other, op: noShow(t, other)},
		action{who: who, name: "no-show " + other, op: noShow(t, other)},
		action{who: who, name: "answer the no-show", op: answerNoShow(t, m.IntN(2) == 0)},
		action{who: mod, name: fmt.Sprint("uphold ", r), op: uphold(pick(m, r, r, ref{table: t.ID}))},
		action{who: mod, name: "rule " + other + " " + ruling, op: rule(t, other, ruling), valid: ruling == "draw" && m.mayRule(t)},
		pick(m, action{who: mod, name: "clear", op: clearResult(t)}, confirming),
	)
	a.name, a.table = fmt.Sprint(a.name, " at table ", t.ID), t
	return a
}

func (m *monkey) inventEntry() action {
	name, newcomer := m.someone(), m.anyone()
	ownDeck := pick(m, "", "Elves")
	joining := action{who: newcomer, name: "register", op: join(ownDeck), valid: ownDeck != "" && m.mayJoin(newcomer)}
	playing := !m.Over() && m.player(name) != nil && m.player(name).Status == league.Active
	walkIn := pick(m, "Walt", "Wendy")
	return pick(m, joining, joining, joining,
		action{who: mod, name: "add " + newcomer, op: add(newcomer), valid: !m.PastRegularPlay() && m.player(newcomer) == nil},
		action{who: mod, name: "add " + walkIn, op: addWalkIn(walkIn)},
		action{who: name, name: "drop", op: drop(name), valid: playing},
		pick(m, action{who: mod, name: "bar " + name, op: bar(name), settlesLate: true, valid: playing}, action{name: name + " left", op: leftServer(name)}),
		action{who: name, name: "plan", op: plan(name, pick(m, league.SitsOut, league.AwardedBye, league.Plays))},
		action{who: name, name: "deck", op: deck(name, pick(m, "Elves", "Burn"))},
		action{who: mod, name: "transfer " + name + " to " + newcomer, op: transfer(name, newcomer), removes: true},
	)
}

func (m *monkey) inventModeration() action {
	setting := pick(m, settings.All()...)
	value := pick(m, settingstest.Value(m.Rand, setting, m.Settings()), settingstest.Value(m.Rand, setting, m.Settings()), settings.Off)
	change := pick(m, manage.ScheduleChange{}, manage.ScheduleChange{Pairings: "off"}, manage.ScheduleChange{Standings: "fri 18:00", Zone: "Berlin"},
		manage.ScheduleChange{Pairings: "mon,thu 02:30", Zone: "New York"}, manage.ScheduleChange{Pairings: "daily 09:00", Zone: "UTC"})
	request := progress.CutRequest{Size: pick(m, 2, 3, 4, 4, 7), Force: m.IntN(2) == 0}
	cutByHand := func(e *league.Edit) error {
		seeds := e.WithStatus(league.Active)
		return progress.Cut(e, progress.CutRequest{Seeds: seeds[:min(4, len(seeds))], Force: true})
	}
	given := league.Adjustment{Points: pick(m, 2, -3), Reason: "Judged", Round: m.IntN(3)}
	a, b := m.someone(), m.someone()
	setter := action{name: "set " + setting.Key + " " + value, op: setIn(pick(m, "", "", "", "1", "1", "playoff"), setting.Key, value), removes: setting.Key == "pairing"}
	pairing := action{name: "pair by force", op: forcePair, valid: m.mayPair()}
	chosen := pick(m, setter, setter,
		action{name: "pair", op: pair},
		pairing, pairing,
		action{name: "close", op: closeRound, valid: !m.Over() && m.OpenRound() != nil},
		action{name: "swap " + a + " " + b, op: swap(a, b), removes: true},
		action{name: "seat " + a + " with " + b, op: seatWith(a, b), removes: true},
		action{name: "undo", op: undo, removes: true, valid: !m.Over() && (m.LastRound() > 0 || m.Playoff() != nil)},
		pick(m, action{name: "extend", op: extend("2 days")}, action{name: "extend " + a, op: extendTable(a, "10")}),
		action{name: fmt.Sprint("schedule ", change), op: schedule(change)},
		action{name: fmt.Sprint("cut ", request), op: cutWith(request)},
		action{name: "hurry", op: hurry},
		action{name: fmt.Sprint("points ", a, given), op: func(e *league.Edit) error { return play.Adjust(e, entrant(e, a), given) }},
		pick(m, m.inventPhase(),
			action{name: "cut by hand", op: cutByHand}, action{name: "group " + a, op: placeIn(a, pick(m, "A", "B")), removes: true}),
		pick(m, action{name: "phase", op: phase(pick(m, "Draft", "Cube"))}, action{name: "finish", op: finish, valid: !m.Over()},
			action{name: "repost", op: repost, valid: !m.Over()}, action{name: "move", op: move(pick(m, "2", "3"))}),
	)
	chosen.who = mod
	return chosen
}

func (m *monkey) inventPhase() action {
	plan := manage.PhasePlan{
		Name: pick(m, "Finals", "Stage"), Preset: string(pick(m, append(settings.Presets(), "", "", "")...)), Advance: new(pick(m, 0, 4, 6)), Carry: pick(m, nil, new(false)),
		Settings: []settings.Assignment{{Key: "rounds", Value: pick(m, "1", "2")}},
	}
	return action{who: mod, name: fmt.Sprintf("phase %s %s, advance %d", plan.Name, plan.Preset, *plan.Advance), op: planPhase(plan)}
}

func join(deck string) operation {
	return func(e *league.Edit) error { return errorOf(roster.Join(e, roster.Details{Deck: deck})) }
}
