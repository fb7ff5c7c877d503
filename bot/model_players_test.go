package bot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/bot/sandbox"
)

var (
	replyHeading = regexp.MustCompile(`^\*\*(Saved|Confirmed|Disputed|Withdrawn|Time proposed|No-show claimed)[^*]*\*\* · (.+)`)
	reportShown  = regexp.MustCompile(`(?:reports|✅ [^:]+): \*\*([^*]+)\*\*`)
	statusTable  = regexp.MustCompile(`(?m)^__(.+?)__`)
)

// taken returns the table at which a reply says that the bot has done as it was asked, or "".
func taken(reply sandbox.Message) string {
	if heading := replyHeading.FindStringSubmatch(reply.Text()); heading != nil {
		return heading[2]
	}
	return ""
}

// asSeen is a post as it now is or, sometimes, as a client that has missed its edits shows it.
func (m *model) asSeen(post sandbox.Message) sandbox.Message {
	if now, exists := m.Box.Message(post.ID); exists && m.chance(85) {
		return now
	}
	return post
}

// pressAt presses one of a table's buttons, on its card or else under /status. The answer is empty if there is none.
func (m *model) pressAt(g *realGame, p string, labels ...string) sandbox.Answer {
	message := m.asSeen(g.card)
	if firstButton(message, labels) == "" || m.chance(20) {
		message, labels = m.findInStatus(g, p, labels)
	}
	if label := firstButton(message, labels); label != "" {
		return m.presses(p, message, label)
	}
	return sandbox.Answer{}
}

func firstButton(message sandbox.Message, labels []string) string {
	at := slices.IndexFunc(labels, func(label string) bool { return hasButton(message, label) })
	if at < 0 {
		return ""
	}
	return labels[at]
}

// findInStatus returns the reply that has a table's buttons, and the labels that they go by there.
func (m *model) findInStatus(g *realGame, p string, labels []string) (sandbox.Message, []string) {
	status := m.types(p, m.here, "/status")
	for _, button := range status.Components() {
		if g.stage == inRound && strings.HasPrefix(button.Label, fmt.Sprintf("R%d vs ", g.round)) { // one of a batch
			return m.presses(p, status, button.Label).Message, labels
		}
	}
	shown := statusTable.FindAllStringSubmatch(status.Text(), -1)
	requeued := g.queued && g != m.latest(func(e *realGame) bool { return e.queued && e.seats(p) })
	isFirst := len(shown) > 0 && shown[0][1] == g.title() && !requeued
	if !isFirst || len(shown) > 1 && (g.counts() || len(g.words) > 0) { // the plain labels may be another table's
		return status, []string{labels[0] + " · " + g.title()}
	}
	return status, labels
}

func (m *model) reportOrSlip(g *realGame, p string) {
	_, spoke := g.wordOf(p)
	slip, strangers := m.drawEnd(g), except(m.members(), g.seated...)
	switch {
	case spoke || !m.chance(12):
		m.report(g, p, g.result)
	case g.stage == inOpen && !g.queued && len(strangers) > 0 && m.chance(50):
		other := except(g.seated, append(playersIn(g.result.String()), p)...)
		if len(other) > 0 {
			unreal := m.addGame(inOpen, append(except(g.seated, other[0]), strangers[0]))
			m.note("SLIP: %s names the wrong opponent", p)
			m.slip(unreal, p, g.result)
		}
		m.after(m.delay(), g, func() { m.report(g, p, g.result) })
	case slip != g.result:
		m.note("SLIP: %s gives the wrong result", p)
		m.slip(g, p, slip)
	}
}

// slip reports what is not so, and puts it right a little later.
func (m *model) slip(g *realGame, p string, wrong gameEnd) {
	m.tally["slip"]++
	reply := m.report(g, p, wrong)
	m.after(m.delay(), g, func() {
		if said, stands := g.wordOf(p); stands && !g.isTrue(said) && (!g.played || m.chance(50)) {
			m.withdraw(g, p, reply)
			m.look()
		}
		if g.played {
			m.report(g, p, g.result)
		}
		if said, stands := g.wordOf(p); stands && !g.isTrue(said) {
			m.askModerator(g)
		}
	})
}

func (m *model) withdraw(g *realGame, p string, reply sandbox.Message) {
	done := m.does(p, reply, "Withdraw")
	if done {
		g.takeBack(p)
		clear(g.toldOfReport)
	}
}

// does presses a button of a table if it is there, and reports whether the bot did as it says.
func (m *model) does(p string, message sandbox.Message, label string) bool {
	if !hasButton(message, label) {
		return false
	}
	reply := m.presses(p, message, label).Message
	if taken(reply) != "" {
		m.tally[strings.TrimPrefix(playerName.ReplaceAllString(strings.Split(label, ":")[0], ""), " ")]++
	}
	return taken(reply) != ""
}

// react answers a post that has pinged a player.
func (m *model) react(g *realGame, p string, post sandbox.Message) {
	post = m.asSeen(post)
	came := slices.Contains(g.came, p)
	switch shown := reportShown.FindStringSubmatch(post.Text()); {
	case hasButton(post, "I did not come") && !came && m.chance(40):
		admitted := m.does(p, post, "I did not come")
		if admitted {
			g.absent = p
		}
	case hasButton(post, "Accept time") && (came || m.chance(30)):
		m.answerOffer(g, p, post)
	case hasButton(post, "Dispute the bonus") && came:
		m.doubtBonus(g, p, post)
	case shown != nil && came:
		m.answerReport(g, p, post, readEnd(shown[1], g.came))
	case hasButton(post, "Report result") && came && g.played:
		m.report(g, p, g.result)
	}
}

// buttonFor finds the button that has a verb and a table's true result, such as "Confirm: P01 won". It is "" if there is none.
func (g *realGame) buttonFor(message sandbox.Message, verb string) string {
	for _, button := range message.Components() {
		if words, found := strings.CutPrefix(button.Label, verb+": "); found && g.isTrue(readEnd(words, g.came)) {
			return button.Label
		}
	}
	return ""
}

func (m *model) answerReport(g *realGame, p string, post sandbox.Message, shown gameEnd) {
	_, spoke := g.wordOf(p)
	confirm := g.buttonFor(post, "Confirm")
	if g.isTrue(shown) && hasButton(post, "Confirm") {
		confirm = "Confirm"
	}
	switch {
	case spoke:
	case confirm != "":
		confirmed := m.does(p, post, confirm)
		if confirmed {
			g.say(p, g.result)
		}
	case hasButton(post, "Dispute") && !g.isTrue(shown):
		disputed := m.does(p, post, "Dispute")
		if disputed {
			g.say(p, objection)
		}
		if g.played {
			m.after(m.within(m.longest()/30), g, func() { m.report(g, p, g.result) })
		}
	}
}

func (m *model) propose(g *realGame, p string, wait time.Duration) {
	form := m.pressAt(g, p, "Propose a time", "Propose another").Modal
	if form == nil {
		return
	}
	when := m.Now().Add(oneOf(m.random, time.Minute, m.within(wait))).Format("Mon 3:04pm")
	m.note("%s proposes %s", p, when)
	answer, err := m.member(p).Submit(m.ctx, form, map[string]string{"time": when, "zone": "UTC"})
	reply := m.answered(p, answer, err).Message
	if taken(reply) != "" {
		m.tally["Time proposed"]++
		g.offered[p] = true
		g.attempt(p)
	}
}

// answerOffer is an answer whatever the bot makes of the time.
func (m *model) answerOffer(g *realGame, p string, post sandbox.Message) {
	label := "Accept time"
	if hasButton(post, "Decline") && m.chance(25) {
		label = "Decline"
	}
	reply := m.presses(p, post, label).Message
	if reply.ID != "" && !g.counts() && len(g.words) == 0 && !g.offered[p] {
		m.tally["offer answered"]++
		g.attempt(p)
	}
	if m.chance(25) && !g.played && slices.Contains(g.came, p) {
		m.after(m.delay(), g, func() { m.propose(g, p, day) })
	}
}

func (m *model) claim(g *realGame, p string) {
	absentee := g.absentee()
	claimed := m.does(p, m.pressAt(g, p, "Claim a no-show").Message, absentee+" did not come")
	if !claimed {
		return
	}
	g.attempt(p)
	g.claimed = absentee
	if g.queued {
		g.absent = absentee
	}
}
