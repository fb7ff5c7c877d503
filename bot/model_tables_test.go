package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"podium/bot/sandbox"
)

// paired makes a game of a table that results.csv has for the first time.
func (m *model) paired(rows exportedTable) *realGame {
	first := rows[0]
	isNewRound := m.latest(func(g *realGame) bool { return g.stage == first.stage && g.round == first.round }) == nil
	g := m.addGame(first.stage, rows.with())
	g.round, g.due, g.rows = first.round, m.plan.deadlineAfter(m.Now()), rows
	if g.stage == "swiss" {
		g.titles = []string{fmt.Sprintf("Round %d, table %s", g.round, first.table)}
	} else {
		m.enterPlayoff(g)
	}
	if isNewRound {
		m.planMishap(m.Now(), g.due)
	}
	if m.chance(25) { // they look it up, with or without a ping
		m.after(m.delay(), g, func() { m.begin(g) })
	}
	return g
}

func (m *model) enterPlayoff(g *realGame) {
	m.playoff = true
	for _, p := range g.seated {
		earlier := m.latest(func(e *realGame) bool { return e.stage == "playoff" && e.round < g.round && e.seats(p) })
		if earlier != nil && earlier.claimed == p && !earlier.tried[p] {
			m.fault(earlier, "wrong result", "%s goes through, though they have not answered a no-show claim", p)
		}
	}
	g.titles = tableTitle.FindAllString(m.types(g.seated[0], m.here, "/status").Text(), 1)
}

// begin settles the fate of a table, once its players know of it.
func (m *model) begin(g *realGame) {
	if g.begun {
		return
	}
	g.begun = true
	left := max(g.due.Sub(m.Now()), time.Hour)
	wait := oneOf(m.random, m.delay(), m.within(left), m.within(left), m.within(left), left-m.within(20*time.Minute), left+m.delay())
	if m.chance(20) {
		g.came = except(g.seated, oneOf(m.random, g.seated...))
		if g.stage != "open" || m.chance(50) {
			m.after(wait+m.delay()-5*time.Minute, g, func() { m.claim(g, oneOf(m.random, g.came...)) })
		}
	}
	if g.stage != "open" && m.chance(40) {
		m.after(m.within(wait), g, func() { m.propose(g, oneOf(m.random, g.came...), wait) })
	}
	if g.stage == "playoff" || m.chance(85) {
		m.at(m.Now().Add(wait), g, func() { m.playGame(g) })
	}
	if g.stage == "playoff" && m.plan.open { // which has no deadline to call a moderator
		m.after(wait+5*day, g, func() { m.askModerator(g) })
	}
}

func (m *model) playGame(g *realGame) {
	if g.played || g.calledOff || g.void || len(g.came) < 2 {
		return
	}
	g.played, g.result = true, m.drawEnd(g)
	m.note("TRUTH: %s", g)
	for _, p := range g.came {
		for _, percent := range []int{110 / len(g.came), 12} {
			if m.chance(percent + 10) {
				m.after(m.delay(), g, func() { m.reportOrSlip(g, p) })
			}
		}
	}
}

// planOpenPlay fills a season with evenings on which a few players meet, or queue.
func (m *model) planOpenPlay(length time.Duration) {
	for range 3 {
		m.planMishap(m.Now(), m.Now().Add(oneOf(m.random, length, m.within(length))))
	}
	for range 6 {
		players := slices.Clone(m.players)
		m.random.Shuffle(len(players), func(i, j int) { players[i], players[j] = players[j], players[i] })
		players = players[:map[bool]int{false: 2, true: 4}[m.plan.pods]]
		evening := oneOf(m.random, m.within(length), m.within(length), length-m.within(day))
		if m.chance(40) {
			for _, p := range players {
				m.after(evening+m.within(time.Hour), nil, func() { m.queue(p) })
			}
			continue
		}
		for range 1 + m.random.IntN(2) {
			m.at(m.Now().Add(evening), nil, func() {
				// Whatever the players of a table from the queue play first is its game.
				if m.subject = m.latest(func(g *realGame) bool {
					return g.queued && !g.played && g.due.After(m.Now()) && samePlayers(g.seated, players)
				}); m.subject == nil {
					m.subject = m.addGame("open", players)
				}
				m.playGame(m.subject)
			})
			evening += 30*time.Minute + m.within(2*time.Hour)
		}
	}
}

func (m *model) queue(p string) {
	reply := m.types(p, m.here, "/queue")
	if !hasButton(reply, "Report result") {
		return
	}
	g := m.addGame("open", playersIn(reply.Text()))
	g.queued, g.titles, g.due = true, []string{queueTitle}, m.Now().Add(day)
	m.tally["table from the queue"]++
	m.begin(g)
}

// readPosts notes whom each new post has reached, has them react in their own time, and returns the texts.
func (m *model) readPosts() (texts []string) {
	type post struct {
		sandbox.Message
		text string
	}
	var posts []post
	for _, channel := range append(m.here.Threads(), m.here) {
		for _, message := range channel.Messages(nil) {
			if !m.read[message.ID] {
				m.read[message.ID] = true
				posts = append(posts, post{message, m.oneLine(message)})
			}
		}
	}
	for _, post := range posts {
		texts = append(texts, post.text)
		m.over = m.over || hasButton(post.Message, "Start next season")
		if m.subject = nil; len(post.Pinged) == 0 && !*modelTrace {
			continue
		}
		for _, id := range post.Pinged {
			if p := m.nameOf(id); p == "Mod" {
				m.after(m.delay(), nil, func() { m.answerCall(post.Message, post.text) })
			} else if m.here.Guild.Channel(post.ChannelID).VisibleTo(m.member(p)) {
				m.reach(p, post.Message, post.text)
			}
		}
		m.note("POST %s", post.text)
	}
	m.subject = nil
	return texts
}

// reach is a ping's arrival.
func (m *model) reach(p string, post sandbox.Message, text string) {
	if struckOut.MatchString(text) {
		m.after(m.delay(), nil, func() { m.types(p, m.here, "/register") })
	}
	g := m.latest(func(g *realGame) bool {
		if g.queued && g.card.ID == "" && len(post.Embeds) > 0 && samePlayers(g.seated, playersIn(text)) {
			return true
		}
		return g.seats(p) && (g.namedIn(text) || g.stage == "swiss" && strings.Contains(text, fmt.Sprintf("Round %d is paired", g.round)))
	})
	if g == nil {
		return
	}
	m.subject = g
	first := func(pings map[string]time.Time) {
		if pings[p].IsZero() {
			pings[p] = post.SentAt
		}
	}
	switch first(g.told); {
	case len(post.Embeds) > 0:
		g.card = post
	case hasButton(post, "I contest it"), strings.Contains(text, " proposes ") && !strings.Contains(text, p+" proposes "):
		first(g.pressed)
	case reportShown.MatchString(text):
		first(g.toldOfReport)
	}
	if g.stage != "open" {
		m.begin(g)
	}
	if len(post.Components()) > 0 && len(post.Embeds) == 0 && m.chance(70) {
		m.after(m.delay(), g, func() { m.react(g, p, post) })
	}
}
