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
				texts = append(texts, m.readPost(post, channel)...)
			} else if edits != post.Edits {
				m.notePromises(post)
			}
		}
	}
	return texts
}

// readPost returns its text, and whatever it shows in private to those whom it pings.
func (m *model) readPost(post sandbox.Message, channel *sandbox.Channel) []string {
	texts := []string{m.oneLine(post)}
	for _, p := range m.pingedBy(post) {
		if p != moderator && !channel.VisibleTo(m.member(p)) {
			continue
		}
		shown := m.unveil(p, post)
		texts = append(texts, m.oneLine(shown))
		if p == moderator {
			m.noteCall()
			m.hearCall(shown)
		} else {
			m.reach(p, shown)
		}
	}
	texts = slices.Compact(texts)
	if len(m.pingedBy(post)) > 0 || *modelTrace {
		m.note("POST %s", strings.Join(texts, " SHOWS "))
	}
	m.subject = nil
	m.auditWords(post, "")
	return texts
}

// pingedBy names those whom a post has notified. The only role is the moderator's.
func (m *model) pingedBy(post sandbox.Message) (names []string) {
	for _, id := range post.Pinged {
		names = append(names, m.nameOf(id))
	}
	if len(post.PingedRoles) > 0 && !slices.Contains(names, moderator) {
		names = append(names, moderator)
	}
	return names
}

const showMe = "Show me"

// unveil is a post or, where hidden standings keep its words out of the channel, what its button shows to someone.
func (m *model) unveil(who string, post sandbox.Message) sandbox.Message {
	if !hasButton(post, showMe) {
		return post
	}
	answer, err := m.member(who).Press(m.ctx, post, showMe)
	answer, err = m.settle(m.member(who), answer, err)
	m.check(err)
	m.tally["hidden post shown"]++
	answer.Message.SentAt = post.SentAt
	return answer.Message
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
func (m *model) reach(p string, post sandbox.Message) {
	text := m.oneLine(post)
	switch {
	case struckOut.MatchString(text), strings.Contains(text, "You did not check in") && m.chance(50):
		m.after(m.delay(), nil, func() { m.register(p) })
	case hasButton(post, "Check in") && m.chance(90):
		m.after(m.delay()/4, nil, func() { m.presses(p, post, "Check in") })
	}
	for _, g := range m.gamesIn(p, post, text) {
		m.subject = g
		if !g.counts() {
			m.noteCall()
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
	case reportShown.MatchString(text) && !strings.Contains(text, p+" reports"):
		first(g.toldOfReport)
	}
	if g.stage != inOpen {
		m.begin(g)
	}
	if len(post.Components()) > 0 && len(post.Embeds) == 0 && m.chance(70) {
		m.after(m.delay(), g, func() { m.react(g, p, post) })
	}
}
