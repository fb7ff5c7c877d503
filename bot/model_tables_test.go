package bot_test

// This file decides what becomes of each table.

import (
	"slices"
	"time"

	"podium/league"
)

// meetTables makes a game of each table that the bot has newly seated, and follows the titles of all.
func (m *model) meetTables() {
	l := m.league
	for _, t := range l.Tables() {
		g := m.atTable[t.ID]
		if g == nil && !t.Solo() && t.Kind != league.Logged {
			g = m.seated(t)
		}
		if title := l.Title(t).String(); g != nil && g.title() != title {
			g.titles = append(g.titles, title)
		}
		if g != nil && t.InOpenPlay() && g.round != t.Number {
			g.round, g.logged = t.Number, m.Now()
		}
	}
}

func (m *model) seated(t *league.Table) *realGame {
	l, at := m.league, map[league.Kind]stage{league.InRound: inRound, league.InPlayoff: inPlayoff, league.FromQueue: inOpen}[t.Kind]
	isNewRound := m.latest(func(g *realGame) bool {
		return g.stage == at && (g.round == t.Round || at == inRound && l.BatchOf(t.Round).Has(g.round)) // a late entry may lengthen a batch
	}) == nil
	rows := countedAt(l, t)
	g := m.addGame(at, rows.with())
	g.table, g.round, g.rules, g.rows, m.atTable[t.ID] = t.ID, t.Round, l.SettingsOf(t), rows, g
	switch {
	case at == inOpen:
		g.queued, g.due = true, m.Now().Add(day)
		m.tally["table from the queue"]++
		m.begin(g)
		return g
	case l.TimingOf(t).AtOnce:
		g.due = m.Now().Add(time.Duration(g.rules.RoundMinutes+g.rules.OvertimeMinutes) * time.Minute)
	case at == inRound && !isNewRound && !t.Deadline.Ends.IsZero(): // also one that a late entrant adds to an open batch
		g.due = t.Deadline.Ends
	case m.interval > 0:
		g.due = m.deadlineAfter(m.Now())
	default: // it has no deadline, but the players have a sense of one
		g.due = m.Now().Add(3 * day)
	}
	if at == inRound {
		g.batch = l.BatchOf(t.Round)
	} else {
		m.auditAdvance(g)
	}
	if isNewRound {
		m.planMishap(m.Now(), g.due)
		m.planEvents(g.due.Sub(m.Now()))
	}
	if m.chance(25) { // they look it up, with or without a ping
		m.after(m.delay(), g, func() { m.begin(g) })
	}
	return g
}

// begin settles the fate of a table, once its players know of it.
func (m *model) begin(g *realGame) {
	if g.begun {
		return
	}
	g.begun = true
	left := max(g.due.Sub(m.Now()), m.longest()/30)
	wait := oneOf(m.random, m.delay(), m.within(left), m.within(left), m.within(left), left-m.within(m.longest()/90), left+m.delay())
	if m.chance(20) && !g.seats(walkIn) {
		g.came = except(g.seated, oneOf(m.random, g.seated...))
		if g.stage != inOpen || m.chance(50) {
			m.after(wait+m.delay()-5*time.Minute, g, func() { m.claim(g, oneOf(m.random, g.came...)) })
		}
	}
	if g.stage != inOpen && !g.rules.OnClock() && m.chance(40) {
		m.after(m.within(wait), g, func() { m.propose(g, oneOf(m.random, g.members()...), wait) })
	}
	if m.chance(85) {
		m.at(m.Now().Add(wait), g, func() { m.playGame(g) })
	}
}

func (m *model) playGame(g *realGame) {
	if g.played || g.calledOff || g.void || len(g.came) < 2 {
		return
	}
	g.played, g.result = true, m.drawEnd(g)
	m.note("TRUTH: %s", g)
	for _, p := range g.members() {
		for _, percent := range []int{110 / len(g.came), 12} {
			if m.chance(percent + 10) {
				m.after(m.delay(), g, func() { m.reportOrSlip(g, p) })
			}
		}
	}
}

// members lists those who have joined, and can use the bot.
func (m *model) members() (names []string) {
	for _, p := range m.league.Entrants() {
		if !p.WalkIn {
			names = append(names, p.Name)
		}
	}
	return names
}

// planOpenPlay fills a season with evenings on which a few players meet, or queue.
func (m *model) planOpenPlay(length time.Duration) {
	for range 3 {
		m.planMishap(m.Now(), m.Now().Add(oneOf(m.random, length, m.within(length))))
		m.planEvents(length)
	}
	for range m.random.IntN(3) {
		m.after(m.within(length), nil, m.appendSheet)
	}
	for range 6 {
		players := shuffled(m.random, m.members())[:m.league.Settings().TableSize()]
		evening := oneOf(m.random, m.within(length), m.within(length), length-m.within(day))
		if m.chance(40) {
			for _, p := range players {
				m.after(evening+m.within(time.Hour), nil, func() { m.types(p, m.here, "/queue") })
			}
			continue
		}
		for range 1 + m.random.IntN(2) {
			m.at(m.Now().Add(evening), nil, func() { m.meet(players) })
			evening += 30*time.Minute + m.within(2*time.Hour)
		}
	}
}

// meet has some players play. If they have a table from the queue, this is its game.
func (m *model) meet(players []string) {
	m.subject = m.latest(func(g *realGame) bool {
		return g.queued && !g.played && g.due.After(m.Now()) && samePlayers(g.seated, players)
	})
	if m.subject == nil {
		m.subject = m.addGame(inOpen, slices.Clone(players))
	}
	m.playGame(m.subject)
}
