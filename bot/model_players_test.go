package bot_test

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"podium/bot/sandbox"
)

var (
	replyHeading = regexp.MustCompile(`^\*\*(Saved|Confirmed|Disputed|Withdrawn|Time proposed|No-show claimed)[^*]*\*\* · (.+)`)
	reportShown  = regexp.MustCompile(`(?:reports|✅ [^:]+): \*\*([^*]+)\*\*`)
	statusTable  = regexp.MustCompile(`(?m)^__(.+?)__`)
	otherGame    = regexp.MustCompile(`^Game \d+, against `)
	queueShown   = regexp.MustCompile(queueTitle + `.* from <t:(\d+)`)
)

// The ways to report.
const (
	inChannel = "in the channel"
	inThread  = "in the thread"
	byButton  = "by button"
	byNaming  = "by naming the others"
)

func hasButton(message sandbox.Message, label string) bool {
	return slices.ContainsFunc(message.Components(), func(c sandbox.Component) bool { return c.Label == label && !c.Disabled })
}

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
	if !slices.ContainsFunc(labels, func(label string) bool { return hasButton(message, label) }) || m.chance(20) {
		message = m.types(p, m.here, "/status")
		shown := statusTable.FindAllStringSubmatch(message.Text(), -1)
		_, counts := g.rows.end()
		isFirst := len(shown) > 0 && shown[0][1] == g.title() && m.latest(func(e *realGame) bool { return e.queued && e.seats(p) && g.queued && e.created.After(g.created) }) == nil
		if !isFirst || len(shown) > 1 && (counts || len(g.words) > 0) { // the plain labels may be another table's
			labels = []string{labels[0] + " · " + g.title()}
		}
	}
	for _, label := range labels {
		if hasButton(message, label) {
			return m.presses(p, message, label)
		}
	}
	return sandbox.Answer{}
}

func (m *model) reportOrSlip(g *realGame, p string) {
	_, spoke := g.wordOf(p)
	slip := m.drawEnd(g)
	switch {
	case spoke || !m.chance(12):
		m.report(g, p, g.result)
	case g.stage == "open" && !g.queued && len(g.seated) < len(m.players) && m.chance(50):
		other := except(g.seated, p, g.result.winner)
		if len(other) > 0 {
			unreal := m.addGame("open", append(except(g.seated, other[0]), except(m.players, g.seated...)[0]))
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
	if hasButton(reply, "Withdraw") && taken(m.presses(p, reply, "Withdraw").Message) != "" {
		m.tally["Withdraw"]++
		g.takeBack(p)
		clear(g.toldOfReport)
		if g.queued && len(g.words) == 0 {
			g.titles = append(g.titles, queueTitle)
		}
	}
}

// report gives a result in one of the ways that the guide allows, and returns the bot's last word.
func (m *model) report(g *realGame, p string, says gameEnd) (reply sandbox.Message) {
	ways := []string{inChannel, inChannel, byButton}
	switch {
	case g.queued:
		ways = []string{inChannel, byButton, byNaming, byNaming}
	case g.stage == "open" && len(g.rows) > 0 && g.played:
		ways = []string{inChannel, byNaming, byNaming, byNaming}
	case g.stage == "open":
		ways = []string{byNaming}
	}
	thread := m.here.Guild.Channel(g.card.ChannelID)
	if thread != nil && thread != m.here && !thread.Archived() {
		ways = append(ways, inThread, inThread)
	}
	way, typed := oneOf(m.random, ways...), "/report"+oneOf(m.random, says.optionsFor(p)...)
	var waiting *realGame
	if g.stage == "open" && (way == inChannel || way == byNaming) {
		waiting = m.waitingQueueTable(p)
	}
	switch way {
	case byButton:
		if reply = m.pressAt(g, p, "Report result", "Report a late result", "Change my report").Message; reply.ID == "" {
			return m.report(g, p, says)
		}
	case inThread:
		reply = m.types(p, thread, typed)
	case byNaming:
		for i, other := range except(g.came, p) {
			typed += " opponent" + strings.TrimSuffix(strconv.Itoa(i+1), "1") + ":@" + other
		}
		fallthrough
	default:
		reply = m.types(p, m.here, typed)
	}
	reply, asked := m.answerQuestions(g, p, says.labelFor(p), reply)
	if waiting != nil && (asked || way == byNaming && !samePlayers(waiting.seated, g.came)) {
		waiting = nil
	}
	m.follow(sentReport{g, p, says, way, asked, waiting}, reply)
	return reply
}

// waitingQueueTable is the table from the queue that a player has still to report, or nil.
func (m *model) waitingQueueTable(p string) *realGame {
	g := m.latest(func(g *realGame) bool { return g.queued && g.seats(p) })
	if g == nil || !strings.Contains(m.types(p, m.here, "/status").Text(), "__"+queueTitle) {
		return nil
	}
	return g
}

// answerQuestions says truthfully which table is meant and how it ended, and whether the first was asked.
func (m *model) answerQuestions(g *realGame, who, result string, reply sandbox.Message) (_ sandbox.Message, asked bool) {
	for taken(reply) == "" {
		text, choice := reply.Text(), ""
		recognised := g.namedIn(text)
		if shown := queueShown.FindStringSubmatch(text); shown != nil && g.queued {
			recognised = recognised || shown[1] == strconv.FormatInt(g.created.Unix(), 10)
		}
		for _, button := range reply.Components() {
			title, _, isTable := strings.Cut(strings.Replace(button.Label, " (late)", "", 1), " vs ")
			if isTable && slices.Contains(g.titles, title) && (title != queueTitle || recognised) || button.Label == "The same game" && recognised {
				choice = button.Label
			}
		}
		if choice == "" && hasButton(reply, "Another game") {
			choice = "Another game"
		}
		if choice != "" {
			asked = true
			m.tally["question answered"]++
		} else if choice = result; !hasButton(reply, result) || otherGame.MatchString(text) && !recognised && g.stage == "open" && !g.queued {
			break
		}
		reply = m.presses(who, reply, choice).Message
	}
	return reply, asked
}

// sentReport is a report as its sender meant it.
type sentReport struct {
	*realGame
	by      string
	says    gameEnd
	way     string
	asked   bool      // which table it is for
	waiting *realGame // a table from the queue that it fits as well
}

// follow finds out which table a report has gone to.
func (m *model) follow(r sentReport, reply sandbox.Message) {
	g, title := r.realGame, taken(reply)
	if title == "" {
		if g.stage != "open" && reply.ID != "" && m.mayStillAnswer(g, r.by) {
			m.fault(g, "refused", "%s cannot report it %s: %s", r.by, r.way, m.oneLine(reply))
		}
		return
	}
	m.tally["Saved "+r.way]++
	landed := m.latest(func(e *realGame) bool { return e.seats(r.by) && slices.Contains(e.titles, title) })
	if landed == nil {
		landed = m.number(r, title)
	}
	if landed != g && !m.couldNotKnow(r, landed) {
		m.fault(g, "wrong table", "the report of %s %s went to %s", r.by, r.way, landed)
		return
	}
	landed.say(r.by, r.says)
	if landed == g && r.way == byNaming && g.absentee() != "" {
		g.absent = g.absentee()
	}
	if landed != g { // the reply shows the sender as much
		m.withdraw(landed, r.by, reply)
		if slices.Equal(landed.backers(r.says), []string{r.by}) {
			m.fault(landed, "cannot withdraw", "the report of %s, which was meant for %s", r.by, g)
		}
		if _, stands := landed.wordOf(r.by); stands && !landed.isTrue(r.says) {
			m.askModerator(landed)
		}
	}
}

// number gives the title of a game that is new to the league to the game that it is.
func (m *model) number(r sentReport, title string) *realGame {
	g := r.realGame
	switch {
	case r.waiting != nil:
		g = r.waiting
	case len(g.rows) > 0 && g.isTrue(r.says) && m.Now().Sub(g.logged) < day+m.plan.confirm:
		m.fault(g, "logged twice", "%s has made it %s too, with no question", r.by, title)
	case len(g.rows) > 0:
		g = m.addGame("open", g.came)
	}
	g.titles, g.logged, m.numbers[title] = append(g.titles, title), m.Now(), g
	return g
}

// couldNotKnow reports whether a report went astray by the rule that the bot does not ask when just one table fits.
func (m *model) couldNotKnow(r sentReport, landed *realGame) bool {
	_, counts := landed.rows.end()
	switch {
	case landed.stage == "open" && len(landed.rows) == 0 && landed != r.waiting && !landed.queued:
		m.excuse("a game that was logged again days later, or with another winner, was taken for a new one")
	case r.asked || r.way == inThread || r.way == byButton || m.mayStillAnswer(r.realGame, r.by) && landed.created.Before(m.Now()):
		return false
	case landed.stage != "open" && (!counts || len(landed.words) > 0 || m.mayStillAnswer(landed, r.by) && landed.rows.String() != landed.bySilence):
		m.excuse("a report in the channel, for a table past reporting, went to the sender's only other table")
	case landed.stage != "open" || counts:
		return false
	case landed == r.waiting:
		m.excuse("a report of an earlier game went to the sender's table from the queue")
	case len(landed.backers(r.says)) > 0 || r.way == inChannel && len(landed.words) > 0:
		m.excuse("a game was taken to confirm a pending one with the same players and result")
	default:
		return false
	}
	return true
}

// react answers a post that has pinged a player.
func (m *model) react(g *realGame, p string, post sandbox.Message) {
	post = m.asSeen(post)
	came := slices.Contains(g.came, p)
	switch shown := reportShown.FindAllStringSubmatch(post.Text(), -1); {
	case hasButton(post, "I did not come") && !came && m.chance(40):
		if taken(m.presses(p, post, "I did not come").Message) != "" {
			m.tally["no-show admitted"]++
			g.absent = p
		}
	case hasButton(post, "Accept time") && (came || m.chance(30)):
		m.answerOffer(g, p, post)
	case len(shown) > 0 && came:
		m.answerReport(g, p, post, shown[0][1])
	case hasButton(post, "Report result") && came && g.played:
		m.report(g, p, g.result)
	}
}

func (m *model) answerReport(g *realGame, p string, post sandbox.Message, shown string) {
	_, spoke := g.wordOf(p)
	confirm := "Confirm: " + g.result.String()
	if shown == g.result.String() && hasButton(post, "Confirm") {
		confirm = "Confirm"
	}
	switch {
	case spoke:
	case g.played && hasButton(post, confirm):
		if taken(m.presses(p, post, confirm).Message) != "" {
			m.tally["Confirm"]++
			g.say(p, g.result)
		}
	case hasButton(post, "Dispute") && (!g.played || shown != g.result.String()):
		if taken(m.presses(p, post, "Dispute").Message) != "" {
			m.tally["Dispute"]++
			g.say(p, objection)
		}
		if g.played {
			m.after(m.within(time.Hour), g, func() { m.report(g, p, g.result) })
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
	if taken(m.answered(p, answer, err).Message) != "" {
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
	_, counts := g.rows.end()
	if m.presses(p, post, label).Message.ID != "" && !counts && len(g.words) == 0 && !g.offered[p] {
		m.tally["offer answered"]++
		g.attempt(p)
	}
	if m.chance(25) && !g.played && slices.Contains(g.came, p) {
		m.after(m.delay(), g, func() { m.propose(g, p, day) })
	}
}

func (m *model) claim(g *realGame, p string) {
	absentee := g.absentee()
	menu := m.pressAt(g, p, "Claim a no-show").Message
	if label := absentee + " did not come"; hasButton(menu, label) && taken(m.presses(p, menu, label).Message) != "" {
		m.tally["No-show claimed"]++
		g.attempt(p)
		if g.claimed = absentee; g.queued {
			g.absent = absentee
		}
	}
}
