package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"podium/bot/sandbox"
)

// realBonus is one that a player has earned, and that the bot has said is saved.
type realBonus struct {
	name, earner, by string
	points           int
	doubted          bool // another player has disputed it, so the moderator decides whether it was earned
}

// bonusPoints is what a player's bonuses at a table add up to.
func (g *realGame) bonusPoints(p string) (points int) {
	for _, b := range g.bonuses {
		if b.earner == p {
			points += b.points
		}
	}
	if g.rules.BonusCap > 0 {
		return min(points, g.rules.BonusCap)
	}
	return points
}

// recordBonus has a player who has just reported a table record one of its bonuses.
func (m *model) recordBonus(g *realGame, p string) {
	t := m.league.Table(g.table)
	if t == nil || g.stage == inPlayoff || g.round == 0 || len(m.league.BonusesAt(t)) == 0 ||
		slices.ContainsFunc(g.bonuses, func(b realBonus) bool { return b.by == p || b.doubted }) {
		return
	}
	listed, earner := oneOf(m.random, m.league.BonusesAt(t)...), oneOf(m.random, p, oneOf(m.random, g.came...))
	typed := fmt.Sprintf("/bonus name:%s player:%s", listed.Name, earner)
	newest := m.latest(func(e *realGame) bool { return e.seats(p) })
	playedSince := m.latest(func(e *realGame) bool { return e.seats(p) && e.round > g.round && (len(e.words) > 0 || e.counts()) }) != nil
	mayBeMeant := newest == g || !playedSince && m.Now().Sub(newest.created) < newest.youth(time.Hour) // or else a player says which
	if g.stage == inOpen || !mayBeMeant || m.chance(50) {
		typed += fmt.Sprint(" round:", g.round)
	}
	isOpen, before := m.league.TakesBonuses(t) && slices.Contains(g.rows.with("", "win", "loss", "draw"), earner), asJSON(t.Bonuses)
	reply, _ := m.answerQuestions(g, p, []string{"Add it"}, m.types(p, m.here, typed))
	switch text := reply.Text(); {
	case strings.HasPrefix(text, "Saved") && asJSON(m.league.Table(g.table).Bonuses) == before:
		m.fault(g, "wrong table", "the bonus of %s went to another: %s", p, m.oneLine(reply))
		m.faults["wrong files"] = true // which would only say so again
	case strings.HasPrefix(text, "Saved"):
		m.tally["bonus"]++
		doubted := strings.Contains(text, "until a moderator rules") // as it was ruled on before
		g.bonuses = append(g.bonuses, realBonus{name: listed.Name, earner: earner, by: p, points: listed.Points, doubted: doubted})
	case isOpen && !strings.Contains(text, "already") && !strings.Contains(text, "yourself"):
		m.fault(g, "refused", "%s cannot record a bonus: %s", p, text)
	}
}

// doubtBonus now and then disputes a table's only bonus.
func (m *model) doubtBonus(g *realGame, p string, post sandbox.Message) {
	if len(g.bonuses) != 1 || m.chance(70) {
		return
	}
	reply := m.presses(p, post, "Dispute the bonus").Message
	if strings.HasPrefix(reply.Text(), "Disputed") {
		m.tally["bonus disputed"]++
		g.bonuses[0].doubted = true
	}
}

// settleBonus is the moderator's answer to that.
func (m *model) settleBonus(g *realGame, call sandbox.Message) {
	label := oneOf(m.random, "Let it stand", "Undo it")
	reply := m.agrees(moderator, m.presses(moderator, call, label).Message)
	if saved(reply) && label == "Undo it" {
		g.bonuses = slices.DeleteFunc(g.bonuses, func(b realBonus) bool { return b.doubted })
	}
}
