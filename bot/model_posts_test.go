package bot_test

// This file has people read the bot's posts, and keeps track of who has been told what.

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/bot/sandbox"
)

// readPosts notes whom each new post has reached, has them react in their own time, and returns the texts.
func (m *model) readPosts() (texts []string) {
	for _, channel := range append(m.here.Threads(), m.here) {
		for _, post := range channel.Messages(nil) {
			edits, known := m.read[post.ID]
			m.read[post.ID] = post.Edits
			if !known {
				texts = append(texts, m.readPost(post, channel))
			} else if edits != post.Edits {
				m.notePromises(post)
			}
		}
	}
	return texts
}

func (m *model) readPost(post sandbox.Message, channel *sandbox.Channel) (text string) {
	text = m.oneLine(post)
	for _, id := range slices.Concat(post.Pinged, post.PingedRoles) {
		p := m.nameOf(id)
		switch {
		case !playerName.MatchString(p): // the moderator, or their role
			m.noteCall(post)
			m.hearCall(post, text)
		case channel.VisibleTo(m.member(p)):
			m.reach(p, post, text)
		}
	}
	if len(post.Pinged)+len(post.PingedRoles) > 0 || *modelTrace {
		m.note("POST %s", text)
	}
	m.subject = nil
	m.auditWords(post, "")
	return text
}

var roundsPaired = regexp.MustCompile(`Rounds? (\d+)(?: to \d+)? (?:is paired:|are paired,|has begun)`)

// gamesIn lists those of a player's games that a post is about, the latest first.
func (m *model) gamesIn(p string, post sandbox.Message, text string) (games []*realGame) {
	paired := roundsPaired.FindStringSubmatch(text)
	for _, g := range slices.Backward(m.games) {
		isCard := g.queued && g.card.ID == "" && len(post.Embeds) > 0 && samePlayers(g.seated, playersIn(text))
		isPaired := paired != nil && g.stage == inRound && g.batch.Has(number(paired[1]))
		isAdded := strings.Contains(text, "has joined the round robin") && g.stage == inRound && g.told[p].IsZero()
		switch {
		case g.void || !g.seats(p):
		case isPaired || isAdded:
			games = append(games, g)
		case isCard || g.namedIn(text):
			return append(games, g)
		}
	}
	return games
}

// reach is a ping's arrival.
func (m *model) reach(p string, post sandbox.Message, text string) {
	switch {
	case struckOut.MatchString(text), strings.Contains(text, "You did not check in") && m.chance(50):
		m.after(m.delay(), nil, func() { m.register(p) })
	case hasButton(post, "Check in") && m.chance(90):
		m.after(m.delay()/4, nil, func() { m.presses(p, post, "Check in") })
	}
	for _, g := range m.gamesIn(p, post, text) {
		m.subject = g
		if !g.counts() {
			m.noteCall(post)
		}
		m.tell(g, p, post, text)
	}
}

func (m *model) tell(g *realGame, p string, post sandbox.Message, text string) {
	first := func(pings map[string]time.Time) {
		if pings[p].IsZero() {
			pings[p] = post.SentAt
		}
	}
	first(g.told)
	switch {
	case len(post.Embeds) > 0:
		g.card = post
	case hasButton(post, "I contest it"), strings.Contains(text, " proposes ") && !strings.Contains(text, p+" proposes "):
		first(g.pressed)
	case reportShown.MatchString(text):
		first(g.toldOfReport)
	}
	if g.stage != inOpen {
		m.begin(g)
	}
	if len(post.Components()) > 0 && len(post.Embeds) == 0 && m.chance(70) {
		m.after(m.delay(), g, func() { m.react(g, p, post) })
	}
}
