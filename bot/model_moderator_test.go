package bot_test

import (
	"fmt"
	"slices"
	"strings"

	"podium/bot/sandbox"
	"podium/league"
)

// hearCall has the moderator answer a ping in their own time, or now and then overlook it.
func (m *model) hearCall(post sandbox.Message) {
	if text := m.oneLine(post); m.chance(85) {
		m.after(m.delay(), nil, func() { m.answerCall(post, text) })
	}
}

func (m *model) answerCall(post sandbox.Message, text string) {
	for _, g := range m.games {
		if g.void || !g.namedIn(text) || m.league.Over() {
			continue
		}
		m.subject = g
		switch label := g.buttonFor(post, "Rule"); {
		case hasButton(post, "Let it stand"):
			m.settleBonus(g, post)
		case g.counts() && !strings.Contains(text, "disputed") && g.claimed == "":
		case label != "" && g.absentee() == "" && m.chance(70):
			m.ruled(g, saved(m.agrees(moderator, m.presses(moderator, post, label).Message)))
		default:
			m.rule(g)
		}
		m.look()
	}
	m.subject = nil
	if strings.Contains(text, "Change group-size") && m.league.AdvancesNext() { // newcomers would make that field no larger
		m.orders("/league set setting:group-size value:off phase:" + m.league.NextPhase().Name)
	} else if strings.Contains(text, "signed up") && m.refusalOf("/pair", moderator) == nil {
		m.orders("/pair")
	} else if strings.Contains(text, "could not be paired") {
		m.addPlayer()
	}
	if strings.Contains(text, "`/result set` rules on one") {
		m.ruleOpenTables()
	}
	m.moveOn()
}

// moveOn does what a league that does not go on by itself is waiting for.
func (m *model) moveOn() {
	switch l := m.league; {
	case l.Over() || l.Playoff() != nil || l.OpenPlay():
	case l.Hold == league.Paused && l.OpenRound() != nil && !l.Settings().OnClock():
		m.orders(oneOf(m.random, "/league schedule", "/round extend time:2 days"))
		for _, g := range m.games { // and rouses the players
			if !g.counts() && m.chance(50) {
				m.askModerator(g)
			}
		}
	case l.Hold == league.Paused && !l.Settings().OnClock():
		m.orders("/league schedule")
	case l.Hold == league.Paused || !l.RunsItself():
		m.runByHand()
	}
}

// runByHand takes a league one step on, and mostly remembers to come back for the next.
func (m *model) runByHand() {
	m.ruleOpenTables()
	switch l := m.league; {
	case l.Over() || slices.ContainsFunc(l.Undecided(), (*league.Table).Unreported): // a result was cleared, to be reported again
	case m.refusalOf("/pair", moderator) == nil:
		m.orders("/pair")
	case !l.Begun():
		m.addPlayer()
	case l.OpenRound() != nil:
		m.orders("/round close")
	case len(l.Undecided()) > 0:
	default:
		m.cutOrFinish()
	}
	if m.chance(85) && !m.league.RunsItself() && !m.visitPlanned {
		m.planVisit()
	}
}

func (m *model) cutOrFinish() {
	if m.league.Settings().Cut > 0 {
		m.orders("/cut")
	}
	if m.league.Playoff() == nil {
		m.orders("/league finish")
	}
}

func (m *model) planVisit() {
	m.visitPlanned = true
	m.after(2*day+m.within(3*day), nil, func() {
		m.visitPlanned = false
		m.moveOn()
	})
}

func (m *model) ruleOpenTables() {
	for _, g := range m.games {
		if !g.void && !g.counts() && g.stage != inOpen && !m.league.Over() {
			m.subject = g
			m.rule(g)
			m.look()
		}
	}
}

// askModerator is a player's asking for a ruling, which is given if the table still needs one.
func (m *model) askModerator(g *realGame) {
	m.after(m.delay(), g, func() {
		if end, counts := g.counted(); !counts || len(g.backers(end)) > 0 && !g.isTrue(end) {
			m.rule(g)
		}
	})
}

// rule has the moderator find out what happened at a table, and tell the bot.
func (m *model) rule(g *realGame) {
	absentee := g.absentee()
	if g.stage == inPlayoff { // someone must go through
		m.playGame(g)
	}
	mayReplay := g.stage == inRound && !m.league.PastRegularPlay() && len(g.words) > 0
	switch {
	case len(g.rows) == 0:
	case !g.played && (g.stage == inOpen || len(g.words) > 0) || mayReplay && m.chance(20):
		m.clearResult(g)
	case len(g.came) == 1:
		m.ruleAbsent(g, " result:forfeit")
	case !g.played:
		g.calledOff = m.rules(g, "set", g.came[0], " result:no-winner")
	default:
		if absentee != "" && g.absent == "" {
			m.ruleAbsent(g, " result:missed")
		}
		side := g.result.winner
		if side == "" || !g.rules.Pods() {
			side = oneOf(m.random, except(g.came, playersIn(g.result.out)...)...)
		}
		m.ruled(g, m.rules(g, "set", side, g.result.inFull(side)))
	}
}

func (m *model) ruleAbsent(g *realGame, result string) {
	done := m.rules(g, "set", g.absentee(), result)
	if done {
		g.absent = g.absentee()
	}
}

func saved(reply sandbox.Message) bool { return strings.HasPrefix(reply.Text(), "Saved.") }

func (m *model) ruled(g *realGame, taken bool) {
	if taken {
		m.tally["ruling"]++
		g.ruled, g.words = true, nil
	}
}

// clearResult leaves the players to report afresh.
func (m *model) clearResult(g *realGame) {
	cleared := m.rules(g, "clear", g.came[0], "")
	if !cleared {
		return
	}
	m.tally["result cleared"]++
	g.words, g.ruled, g.absent, g.bySilence = nil, false, "", ""
	g.cleared = m.Now()
	clear(g.told)
	clear(g.toldOfReport)
	if g.played {
		m.after(m.delay(), g, func() { m.report(g, oneOf(m.random, g.members()...), g.result) })
	}
}

// rules runs /result for a table, and reports whether it was taken. The round may be left out for a player's latest table.
func (m *model) rules(g *realGame, verb, player, result string) bool {
	if m.league.Over() {
		return false
	}
	typed := "/result " + verb + " player:" + player + result
	isLatest := g == m.latest(func(e *realGame) bool { return e.seats(player) }) && g.round >= m.league.LastRound()
	if g.round > 0 && (g.stage == inOpen || !isLatest || g.stage == inRound && m.chance(50)) {
		typed += fmt.Sprint(" round:", g.round)
	}
	reply, _ := m.answerQuestions(g, moderator, nil, m.types(moderator, m.here, typed))
	reply = m.agrees(moderator, reply)
	if title := tableTitle.FindString(reply.Text()); saved(reply) && !slices.Contains(g.titles, title) {
		m.fault(g, "wrong table", "the ruling went to %s", title)
		return false
	}
	return saved(reply)
}
