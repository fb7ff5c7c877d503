package bot_test

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/league/rules/calendar"
	"podium/league/rules/settings"
)

// look takes in the new posts and the league's tables, and holds both against the truth.
func (m *model) look() {
	if m.down() {
		return
	}
	wasBehind, behind := m.waiting.behind, m.postsWait()
	m.waiting.behind = wasBehind || behind
	posts := m.readPosts()
	for _, t := range m.league.Tables() {
		if m.atTable[t.ID] == nil && !t.Solo() {
			m.fault(nil, "wrong result", "nobody played %s: %s", m.league.Title(t), countedAt(m.league, t))
		}
	}
	for _, g := range m.games {
		m.subject = g
		if !g.void {
			m.audit(g)
		}
	}
	m.subject = nil
	for _, post := range posts {
		m.auditStrikes(post)
	}
	m.planSignUps()
	m.auditPromises()
	m.auditWait()
	m.waiting.behind = behind
}

// audit holds what the league has of a table against what happened there.
func (m *model) audit(g *realGame) {
	var rows countedTable
	if t := m.league.Table(g.table); t != nil {
		rows = countedAt(m.league, t)
	}
	before, changed := g.rows, !slices.Equal(rows, g.rows)
	g.rows = rows
	if changed {
		m.note("the league has %s: %s", g.title(), rows)
	}
	switch {
	case len(rows) == 0 && g.stage == inOpen && changed: // withdrawn, cleared or expired
		g.words, g.bonuses, g.ruled = nil, nil, false
		clear(g.toldOfReport)
	case g.stage != inOpen && !samePlayers(rows.with(), g.seated): // by an undo, or by a correction that changes who plays
		g.void = true
		delete(m.atTable, g.table)
		m.meetTables()
		return
	}
	end, counts := g.counted()
	if m.mustCount(g) && (!counts || end != g.result) {
		m.fault(g, "result lost", "%v vouch for it, but the league has %q", g.backers(g.result), rows)
	}
	for _, p := range except(rows.with("missed"), append(before.with("missed"), g.absent)...) {
		m.auditIgnored(g, p)
	}
	backers, forfeited := g.backers(end), len(g.seated) == 2 && g.absent != "" && end.winner != g.absent
	switch {
	case !counts, forfeited, g.calledOff && end == noWinner, rows.String() == g.bySilence:
	case len(backers) == 0 && (!g.ruled || !g.isTrue(end)):
		m.auditSilence(g, end)
	case !changed:
	case len(backers) == 1 && !g.ruled && len(g.toldOfReport) == 0:
		m.fault(g, "not told", "it counts on the word of %s, and no post has told the others", backers[0])
	case g.isTrue(end):
		m.tally["true result in "+string(g.stage)]++
	}
	if g.absent != "" && slices.Contains(rows.with("win", "loss", "draw"), g.absent) && len(g.seated) > 2 {
		m.fault(g, "wrong result", "%s is known not to have come, but the league has %s", g.absent, rows)
	}
}

// auditAdvance is for a new table of the playoff.
func (m *model) auditAdvance(g *realGame) {
	for _, p := range g.seated {
		earlier := m.latest(func(e *realGame) bool { return e.stage == inPlayoff && e.round < g.round && e.seats(p) })
		if earlier != nil && earlier.claimed == p && !earlier.tried[p] && !g.rules.DoubleCut {
			m.fault(earlier, "wrong result", "%s goes through, though they have not answered a no-show claim", p)
		}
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
	return g.stage != inOpen || !g.rules.Pods() || len(except(backers[1:], g.result.winner)) > 0
}

// auditSilence is for a result that nobody gave, which only the end of a round may bring about.
func (m *model) auditSilence(g *realGame, end gameEnd) {
	pressedHome := g.offered[end.winner] || g.claimed != "" && g.claimed != end.winner
	unplayed, decides := map[settings.Unplayed]gameEnd{settings.UnplayedLoss: noWinner, settings.UnplayedDraw: {}}[g.rules.Unplayed]
	forfeit := !g.rules.Pods() && end.won == g.rules.WinsNeeded() && end.lost == 0 && pressedHome
	switch {
	case g.stage == inRound && forfeit:
		m.auditIgnored(g, except(g.seated, end.winner)[0])
	case g.stage == inRound && decides && end == unplayed:
		for _, p := range g.rows.with("loss", "draw") {
			m.auditDeadline(g, p)
		}
	default:
		m.fault(g, "wrong result", "the league has %s", g.rows)
		return
	}
	if len(g.words) > 0 {
		m.fault(g, "result lost", "%s had reported it, but the league has %s", g.words[0].by, g.rows)
	}
	g.bySilence = g.rows.String()
	m.tally["table decided by silence"]++
}

// auditDeadline wants a player to have had a round's clock, its last day, or half of a short round, bar a tenth.
func (m *model) auditDeadline(g *realGame, p string) {
	from := g.told[p]
	if g.rules.OnClock() {
		left := g.due.Sub(calendar.Later(g.created, g.cleared)) // a cleared table has that, or else an overtime
		m.auditTime(g, p, "the table", from, max(left, calendar.Minutes(g.rules.OvertimeMinutes)))
		return
	}
	if lastDay := g.due.Add(-day); !from.IsZero() && from.Before(lastDay) {
		from = lastDay
	}
	m.auditTime(g, p, "the table", from, max(g.due.Sub(from), min(day, g.due.Sub(g.created)/2)))
}

func (m *model) auditIgnored(g *realGame, p string) {
	m.tally["offer or claim ignored"]++
	m.auditTime(g, p, "an offer or claim that they left unanswered", g.pressed[p], g.rules.Confirm)
}

func (m *model) auditTime(g *realGame, p, what string, told time.Time, due time.Duration) {
	g.punished[p] = true
	switch {
	case told.IsZero():
		m.fault(g, "not told", "the league has %s, but %s had no ping about %s", g.rows, p, what)
	case !m.hadTime(told, due):
		m.fault(g, "no time", "the league has %s, but %s had %s of %s for %s", g.rows, p, m.upSince(told), due, what)
	case m.justBack():
		m.fault(g, "no time", "the league has %s the moment that the bot is back", g.rows)
	}
}

// hadTime allows a tenth to be lost, and of a longer time all but its last day.
func (m *model) hadTime(told time.Time, due time.Duration) bool {
	last := min(due, day)
	return !told.IsZero() && m.upSince(told.Add(due-last)) >= last*9/10
}

var (
	closedRound = regexp.MustCompile(`^Time is up in (?:round|the batch of rounds) (\d+)`)
	struckNames = regexp.MustCompile(`A strike for [^.]+`)
	struckOut   = regexp.MustCompile(`(P\d\d) made no attempt`)
)

// deservesStrike allows one only for a silence that audit has found fair, in a player who made no attempt in that batch.
func (m *model) deservesStrike(p string, round int) bool {
	inBatch := func(g *realGame) bool { return g.stage == inRound && g.batch.Has(round) }
	return m.latest(func(g *realGame) bool { return inBatch(g) && g.punished[p] }) != nil &&
		m.latest(func(g *realGame) bool { return inBatch(g) && g.tried[p] }) == nil
}

func (m *model) auditStrikes(post string) {
	if heading := closedRound.FindStringSubmatch(post); heading != nil {
		for _, p := range playersIn(strings.Join(struckNames.FindAllString(post, -1), " ")) {
			m.tally["strike"]++
			if !m.deservesStrike(p, number(heading[1])) {
				m.fault(nil, "unfair strike", "for %s in round %s", p, heading[1])
			}
		}
	}
	if dropped := struckOut.FindStringSubmatch(post); dropped != nil {
		strikes := 0
		for round := 1; round <= m.league.LastRound(); round = m.league.BatchOf(round).Last + 1 {
			if m.deservesStrike(dropped[1], round) {
				strikes++
			}
		}
		if strikes < m.league.Settings().Strikes {
			m.fault(nil, "unfair strike", "%s is dropped after %d", dropped[1], strikes)
		}
	}
}

// auditEnd allows no result but the true one, now that every slip has had its time to be put right.
func (m *model) auditEnd() {
	for _, g := range m.games {
		switch end, counts := g.counted(); {
		case g.void, !counts && g.stage == inOpen:
		case !counts:
			m.fault(g, "result lost", "the league has finished with the table open")
		case !g.isTrue(end) && len(g.backers(end)) > 0:
			m.allow(uncorrectedSlip)
		case g.rules.Pods() && g.isTrue(end) && slices.Contains(g.rows.with("loss", "draw"), g.absentee()):
			m.allow(unclaimedAbsence)
		}
	}
}

// mayStillAnswer reports whether the rules leave a table open to a player's report.
func (m *model) mayStillAnswer(g *realGame, p string) bool {
	_, spoke := g.wordOf(p)
	switch {
	case len(g.rows) == 0 || g.ruled || g.calledOff || slices.Contains(g.rows.with("missed"), p):
		return false
	case !g.counts():
		return true
	case g.rows.String() == g.bySilence:
		return !m.league.PastRegularPlay() && len(g.words) < 2
	case spoke || len(g.words) == 0:
		return false
	}
	// A report's time runs from the first ping about it.
	return !slices.ContainsFunc(g.seated, func(q string) bool { return m.hadTime(g.toldOfReport[q], g.rules.Confirm) })
}
