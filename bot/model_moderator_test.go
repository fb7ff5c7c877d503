package bot_test

import (
	"fmt"
	"slices"
	"strings"

	"podium/bot/sandbox"
)

// answerCall is the moderator's answer to a ping. They do nothing that nobody has asked for.
func (m *model) answerCall(post sandbox.Message, text string) {
	if strings.Contains(text, "schedule is paused") {
		m.types("Mod", m.here, oneOf(m.random, "/league schedule", "/round extend time:2 days"))
		for _, g := range m.games { // and rouses the players
			if _, counts := g.rows.end(); !counts && g.stage == "swiss" && m.chance(50) {
				m.askModerator(g)
			}
		}
	}
	for _, g := range m.games {
		if _, counts := g.rows.end(); g.void || !g.namedIn(text) || counts && !strings.Contains(text, "disputed") && g.claimed == "" {
			continue
		}
		m.subject = g
		if label := "Rule: " + g.result.String(); g.played && g.absentee() == "" && hasButton(post, label) && m.chance(70) {
			m.ruled(g, saved(m.presses("Mod", post, label).Message))
		} else {
			m.rule(g)
		}
		m.look()
	}
}

func (m *model) askModerator(g *realGame) {
	m.after(m.delay(), g, func() {
		if end, counts := g.rows.end(); !counts || len(g.backers(end)) > 0 && !g.isTrue(end) {
			m.rule(g)
		}
	})
}

// rule has the moderator find out what happened at a table, and tell the bot.
func (m *model) rule(g *realGame) {
	absentee := g.absentee()
	if g.stage == "playoff" { // someone must go through
		m.playGame(g)
	}
	switch {
	case len(g.rows) == 0:
	case !g.played && (g.stage == "open" || len(g.words) > 0) || g.stage == "swiss" && !m.playoff && len(g.words) > 0 && m.chance(20):
		m.clearResult(g)
	case len(g.came) == 1:
		if m.rules(g, "set", absentee, " result:forfeit") {
			g.absent = absentee
		}
	case !g.played:
		g.calledOff = m.rules(g, "set", g.came[0], " result:no-winner")
	default:
		if absentee != "" && g.absent == "" && m.rules(g, "set", absentee, " result:missed") {
			g.absent = absentee
		}
		side := g.result.winner
		if side == "" || !m.plan.pods {
			side = oneOf(m.random, g.came...)
		}
		m.ruled(g, m.rules(g, "set", side, " result:"+g.result.scoreFor(side)))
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
	if !m.rules(g, "clear", g.came[0], "") {
		return
	}
	m.tally["result cleared"]++
	g.words, g.ruled, g.absent, g.bySilence = nil, false, "", ""
	clear(g.told)
	clear(g.toldOfReport)
	if g.played {
		m.after(m.delay(), g, func() { m.report(g, oneOf(m.random, g.came...), g.result) })
	}
}

// rules runs /result for a table, and reports whether it was taken. The round is left out
// for a player's latest table, and in the playoff, whose stages the guide gives no numbers.
func (m *model) rules(g *realGame, verb, player, result string) bool {
	typed := "/result " + verb + " player:" + player + result
	isLatest := g == m.latest(func(e *realGame) bool { return e.seats(player) }) && g.round == m.games[len(m.games)-1].round
	if g.stage == "open" || g.stage == "swiss" && (!isLatest || m.chance(50)) {
		typed += fmt.Sprint(" round:", g.rows[0].round)
	}
	reply, _ := m.answerQuestions(g, "Mod", "", m.types("Mod", m.here, typed))
	if title := tableTitle.FindString(reply.Text()); saved(reply) && !slices.Contains(g.titles, title) {
		m.fault(g, "wrong table", "the ruling went to %s", title)
		return false
	}
	return saved(reply)
}
