package bot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

// look takes in results.csv and the new posts, and holds both against the truth.
func (m *model) look() {
	if m.down() {
		return
	}
	tables := m.matchTables(m.exportedSeats())
	posts := m.readPosts()
	for _, g := range m.games {
		if m.subject = g; !g.void {
			m.audit(g, tables[g])
		}
	}
	m.subject = nil
	for _, post := range posts {
		m.auditStrikes(post)
	}
}

// matchTables finds the game that each row is of. Tables that the bot has just paired become games.
func (m *model) matchTables(seats []exportedSeat) map[*realGame]exportedTable {
	type place struct {
		stage, table string
		round        int
	}
	var places []place
	rows := map[place]exportedTable{}
	for _, seat := range seats {
		at := place{seat.stage, seat.table, seat.round}
		if g := m.gameIn(seat.round, seat.player); seat.table == "" && g != nil { // an absentee's row names no table
			at.table = g.rows[slices.IndexFunc(g.rows, func(s exportedSeat) bool { return s.player == seat.player })].table
			seat.table = at.table
		}
		if rows[at] == nil && at.table != "" {
			places = append(places, at)
		}
		rows[at] = append(rows[at], seat)
	}
	tables := map[*realGame]exportedTable{}
	for _, at := range places {
		players := rows[at].with()
		index := slices.IndexFunc(m.games, func(g *realGame) bool {
			return !g.void && g.stage == at.stage && g.round == at.round && samePlayers(g.seated, players)
		})
		switch {
		case at.stage == "open":
			m.matchLogged(tables, fmt.Sprint("Game ", at.round), rows[at])
		case index >= 0:
			tables[m.games[index]] = rows[at]
		default:
			tables[m.paired(rows[at])] = rows[at]
		}
	}
	return tables
}

func (m *model) matchLogged(tables map[*realGame]exportedTable, title string, rows exportedTable) {
	g := m.numbers[title]
	_, counts := rows.end()
	_, counted := tables[g].end()
	switch {
	case g == nil:
		m.fault(nil, "wrong result", "nobody logged %s: %s", title, rows)
	case counts && counted:
		m.fault(g, "counted twice", "as %s too", title)
	case !counted:
		tables[g] = rows
	}
}

// gameIn is a player's table in a round of the Swiss, or nil.
func (m *model) gameIn(round int, player string) *realGame {
	return m.latest(func(g *realGame) bool { return g.stage == "swiss" && g.round == round && g.seats(player) })
}

func (m *model) latest(fits func(*realGame) bool) *realGame {
	for _, g := range slices.Backward(m.games) {
		if !g.void && fits(g) {
			return g
		}
	}
	return nil
}

// audit holds what the league has of a table against what happened there.
func (m *model) audit(g *realGame, rows exportedTable) {
	before, changed := g.rows, rows.String() != g.rows.String()
	if g.rows = rows; changed {
		m.note("results.csv has %s: %s", g.title(), rows)
	}
	switch {
	case len(rows) > 0:
	case g.stage == "playoff":
		g.void = true
		return
	case changed: // withdrawn or expired
		g.words, g.ruled = nil, false
		clear(g.toldOfReport)
	}
	end, counts := rows.end()
	if m.mustCount(g) && (!counts || end != g.result) {
		m.fault(g, "result lost", "%v vouch for it, but results.csv has %q", g.backers(g.result), rows)
	}
	for _, p := range except(rows.with("missed"), append(before.with("missed"), g.absent)...) {
		m.auditIgnored(g, p)
	}
	backers := g.backers(end)
	switch {
	case !counts, rows.String() == g.bySilence, g.calledOff && end == noWinner, end.winner != g.absent && g.absent != "" && len(g.seated) == 2:
	case len(backers) == 0 && (!g.ruled || !g.isTrue(end)):
		m.auditSilence(g, end)
	case !changed:
	case len(backers) == 1 && !g.ruled && len(g.toldOfReport) == 0:
		m.fault(g, "not told", "it counts on the word of %s, and no post has told the others", backers[0])
	case g.isTrue(end):
		m.tally["true result in "+g.stage]++
	}
	if g.absent != "" && slices.Contains(rows.with("win", "loss", "draw"), g.absent) && m.plan.pods && len(g.seated) > 2 {
		m.fault(g, "wrong result", "%s is known not to have come, but results.csv has %s", g.absent, rows)
	}
}

// mustCount reports whether the bot has been given a table's true result by all that the guide asks for.
func (m *model) mustCount(g *realGame) bool {
	backers := g.backers(g.result)
	switch {
	case !g.played:
		return false
	case g.ruled:
		return true
	case len(backers) < 2 || len(backers) < len(g.words):
		return false
	}
	return g.stage != "open" || !m.plan.pods || len(except(backers[1:], g.result.winner)) > 0
}

// auditSilence is for a result that nobody gave, which only the end of a round may bring about.
func (m *model) auditSilence(g *realGame, end gameEnd) {
	forfeit := !m.plan.pods && end.won == 2 && end.lost == 0 && (g.offered[end.winner] || g.claimed != "" && g.claimed != end.winner)
	switch {
	case g.stage == "swiss" && forfeit:
		m.auditIgnored(g, except(g.seated, end.winner)[0])
	case g.stage == "swiss" && (m.plan.unplayed == "loss" && end == noWinner || m.plan.unplayed == "draw" && end == gameEnd{}):
		for _, p := range g.rows.with("loss", "draw") {
			m.auditDeadline(g, p)
		}
	default:
		m.fault(g, "wrong result", "results.csv has %s", g.rows)
		return
	}
	if len(g.words) > 0 {
		m.fault(g, "result lost", "%s had reported it, but results.csv has %s", g.words[0].by, g.rows)
	}
	g.bySilence = g.rows.String()
	m.tally["table decided by silence"]++
}

// auditDeadline wants a player to have had the last day of a round, or half of a short one, bar a tenth.
func (m *model) auditDeadline(g *realGame, p string) {
	from := g.told[p]
	if lastDay := g.due.Add(-day); !from.IsZero() && from.Before(lastDay) {
		from = lastDay
	}
	m.auditTime(g, p, "the table", from, max(g.due.Sub(from), min(day, g.due.Sub(g.created)/2)))
}

func (m *model) auditIgnored(g *realGame, p string) {
	m.tally["offer or claim ignored"]++
	m.auditTime(g, p, "an offer or claim that they left unanswered", g.pressed[p], m.plan.confirm)
}

func (m *model) auditTime(g *realGame, p, what string, told time.Time, due time.Duration) {
	switch g.punished[p] = true; {
	case told.IsZero():
		m.fault(g, "not told", "results.csv has %s, but %s had no ping about %s", g.rows, p, what)
	case !m.hadTime(told, due):
		m.fault(g, "no time", "results.csv has %s, but %s had %s of %s for %s", g.rows, p, m.upSince(told), due, what)
	case m.justBack():
		m.fault(g, "no time", "results.csv has %s the moment that the bot is back", g.rows)
	}
}

func (m *model) hadTime(told time.Time, due time.Duration) bool {
	return !told.IsZero() && m.upSince(told) >= due*9/10
}

var (
	closedRound = regexp.MustCompile(`^Time is up in round (\d+)`)
	struckNames = regexp.MustCompile(`A strike for [^.]+`)
	struckOut   = regexp.MustCompile(`(P\d\d) made no attempt`)
)

// auditStrikes allows a strike only for a silence that audit has found fair, in a player who made no attempt.
func (m *model) auditStrikes(post string) {
	deserved := func(g *realGame, p string) bool { return g != nil && g.punished[p] && !g.tried[p] }
	if heading := closedRound.FindStringSubmatch(post); heading != nil {
		for _, p := range playerName.FindAllString(strings.Join(struckNames.FindAllString(post, -1), " "), -1) {
			m.tally["strike"]++
			g := m.latest(func(g *realGame) bool { return g.stage == "swiss" && fmt.Sprint(g.round) == heading[1] && g.seats(p) })
			if !deserved(g, p) {
				m.fault(g, "unfair strike", "for %s", p)
			}
		}
	}
	if dropped := struckOut.FindStringSubmatch(post); dropped != nil {
		if struck := slices.DeleteFunc(slices.Clone(m.games), func(g *realGame) bool { return !deserved(g, dropped[1]) }); len(struck) < 2 {
			m.fault(nil, "unfair strike", "%s is dropped after %d", dropped[1], len(struck))
		}
	}
}

// auditEnd allows no result but the true one, now that every slip has had its time to be put right.
func (m *model) auditEnd() {
	for _, g := range m.games {
		switch end, counts := g.rows.end(); {
		case g.void, !counts && g.stage == "open":
		case !counts:
			m.fault(g, "result lost", "the league has finished with the table open")
		case !g.isTrue(end) && len(g.backers(end)) > 0:
			m.excuse("a mistyped result that nobody put right before the finish")
		case m.plan.pods && g.isTrue(end) && slices.Contains(g.rows.with("loss", "draw"), g.absentee()):
			m.excuse("an absentee scored with their pod, as no claim was made or none had its time")
		}
	}
}

// mayStillAnswer reports whether the rules leave a table open to a player's report.
func (m *model) mayStillAnswer(g *realGame, p string) bool {
	_, counts := g.rows.end()
	_, spoke := g.wordOf(p)
	switch {
	case len(g.rows) == 0 || g.ruled || g.calledOff || slices.Contains(g.rows.with("missed"), p):
		return false
	case !counts:
		return true
	case g.rows.String() == g.bySilence:
		return !m.playoff && len(g.words) < 2
	case spoke || len(g.words) == 0:
		return false
	}
	// A report's time runs from the first ping about it.
	return !slices.ContainsFunc(g.seated, func(q string) bool { return m.hadTime(g.toldOfReport[q], m.plan.confirm) })
}
