package bot_test

// This file sends a report in each of the ways that the guide allows, and follows it to the table at which it lands.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"podium/bot/sandbox"
	"podium/league"
)

var (
	otherGame  = regexp.MustCompile(`^Game \d+, against `)
	queueShown = regexp.MustCompile(queueTitle + `.* from <t:(\d+)`)
)

// The ways to report.
const (
	inChannel = "in the channel"
	inThread  = "in the thread"
	byButton  = "by button"
	byNaming  = "by naming the others"
)

// sentReport is a report as its sender meant it.
type sentReport struct {
	*realGame
	by     string
	says   gameEnd
	way    string
	asked  bool           // which table it is for
	before *league.League // as it was when the report was sent
}

func (m *model) waysToReport(g *realGame) []string {
	ways := []string{inChannel, inChannel, byButton}
	switch {
	case g.queued:
		ways = []string{inChannel, byButton, byNaming, byNaming}
	case g.stage == inOpen && len(g.rows) > 0 && g.played:
		ways = []string{inChannel, byNaming, byNaming, byNaming}
	case g.stage == inOpen:
		ways = []string{byNaming}
	case g.batch.Several() && !g.seats(walkIn):
		ways = append(ways, byNaming)
	}
	if thread := m.here.Guild.Channel(g.card.ChannelID); thread != nil && thread.Parent == m.here && !thread.Archived() {
		ways = append(ways, inThread, inThread)
	}
	return ways
}

// reportResult gives a result, and returns the bot's last word.
func (m *model) report(g *realGame, p string, says gameEnd) (reply sandbox.Message) {
	r := sentReport{realGame: g, by: p, says: says, before: m.league, way: oneOf(m.random, m.waysToReport(g)...)}
	typed := "/report" + oneOf(m.random, says.optionsFor(p)...)
	switch r.way {
	case byButton:
		reply = m.pressAt(g, p, "Report result", "Report a late result", "Change my report").Message
	case inThread:
		reply = m.types(p, m.here.Guild.Channel(g.card.ChannelID), typed)
	case byNaming:
		reply = m.types(p, m.here, typed+naming(except(g.came, p)))
	default:
		reply = m.types(p, m.here, typed)
	}
	if r.way == byButton && firstButton(reply, says.labelsFor(p)) == "" { // not every result has a button
		return m.report(g, p, says)
	}
	reply, r.asked = m.answerQuestions(g, p, says.labelsFor(p), reply)
	m.follow(r, reply)
	return reply
}

func naming(opponents []string) (typed string) {
	for i, p := range opponents {
		typed += " opponent" + strings.TrimSuffix(strconv.Itoa(i+1), "1") + ":@" + p
	}
	return typed
}

// answerQuestions says truthfully which table is meant and how it ended, and whether the first was asked.
func (m *model) answerQuestions(g *realGame, who string, labels []string, reply sandbox.Message) (_ sandbox.Message, asked bool) {
	for taken(reply) == "" {
		choice := g.tableButton(reply)
		isAnother := g.stage == inOpen && !g.queued && otherGame.MatchString(reply.Text()) && !g.namedIn(reply.Text())
		if choice != "" {
			asked = true
			m.tally["question answered"]++
		} else if !isAnother {
			choice = firstButton(reply, labels)
		}
		if choice == "" {
			break
		}
		reply = m.presses(who, reply, choice).Message
	}
	return reply, asked
}

// tableButton is the true answer to the question of which table is meant, or "".
func (g *realGame) tableButton(question sandbox.Message) string {
	shown := queueShown.FindStringSubmatch(question.Text()) // such a table is known by its time
	isOurQueue := shown != nil && g.queued && shown[1] == strconv.FormatInt(g.created.Unix(), 10)
	for _, button := range question.Components() {
		title, _, isTable := strings.Cut(strings.Replace(button.Label, " (late)", "", 1), " vs ")
		isOurs := isTable && slices.Contains(g.titles, title) && (title != queueTitle || isOurQueue)
		if isOurs || button.Label == "The same game" && (isOurQueue || g.namedIn(question.Text())) {
			return button.Label
		}
	}
	return firstButton(question, []string{"Another game"})
}

// tableCalled is the latest of a player's tables that has a title, or nil.
func (m *model) tableCalled(title, p string) *league.Table {
	player, err := m.league.Find(p)
	m.check(err)
	for _, t := range slices.Backward(m.league.TablesOf(player)) {
		if m.league.Title(t).String() == title {
			return t
		}
	}
	return nil
}

// follow finds out which table a report has gone to.
func (m *model) follow(r sentReport, reply sandbox.Message) {
	g, title := r.realGame, taken(reply)
	t := m.tableCalled(title, r.by)
	if title != "" && t == nil {
		m.fatalf("the report of %s is saved at %s, which is no table of theirs", r.by, title)
	}
	if t == nil || t.ID != g.table && asJSON(t) == asJSON(r.before.Table(t.ID)) { // it has changed nothing
		if g.stage != inOpen && reply.ID != "" && m.mayStillAnswer(g, r.by) {
			m.fault(g, "refused", "%s cannot report it %s: %s", r.by, r.way, m.oneLine(reply))
		}
		return
	}
	m.tally["Saved "+r.way]++
	landed := m.atTable[t.ID]
	if landed == nil {
		landed = m.newlyLogged(r, t)
	} else if landed != g {
		m.auditStray(r, landed)
		r.says = m.wordAt(t, r.by, landed)
	}
	landed.say(r.by, r.says)
	if landed != g {
		m.takeBackStray(r, landed, reply)
		return
	}
	if g.queued && r.way == byNaming && g.absentee() != "" {
		g.absent = g.absentee()
	}
	if g.played && m.chance(60) {
		m.after(m.within(5*m.longest()/180), g, func() { m.recordBonus(g, r.by) })
	}
}

// wordAt is what a player is taken to have said at a table. "I lost" names another winner at each.
func (m *model) wordAt(t *league.Table, p string, g *realGame) gameEnd {
	report := t.ReportOf(m.league.ByAccount(m.member(p).ID).ID)
	if report == nil {
		m.fatalf("the report of %s is saved at %s, which does not have it", p, g)
	}
	return readEnd(m.league.Describe(report.Result).String(), g.came)
}

// newlyLogged finds the game that a new table of open play stands for.
func (m *model) newlyLogged(r sentReport, t *league.Table) *realGame {
	g := r.realGame
	end, counts := g.counted()
	looksLikeRematch := counts && end != r.says && slices.Contains(g.backers(end), r.by) // they have vouched for another result
	switch {
	case len(g.rows) == 0 || g.queued && g.round == 0: // a table from the queue may have been played with fewer
		delete(m.atTable, g.table)
	case g.isTrue(r.says) && !looksLikeRematch && m.Now().Sub(g.logged) < day+g.rules.Confirm:
		m.fault(g, "logged twice", "%s has made it game %d too, with no question", r.by, t.Number)
		g = m.addGame(inOpen, g.came)
	default:
		m.allow(loggedAgain)
		g = m.addGame(inOpen, g.came)
	}
	g.table, m.atTable[t.ID] = t.ID, g
	m.meetTables()
	return g
}

// auditStray is for a report that went to another table than its own. Only what no bot could have known is allowed.
func (m *model) auditStray(r sentReport, landed *realGame) {
	unasked := !r.asked && r.way != inThread && r.way != byButton
	closed := !m.mayStillAnswer(r.realGame, r.by) || !landed.created.Before(m.Now())
	switch {
	case unasked && landed.stage != inOpen && closed && !m.looksLikeAnAnswer(r, landed):
		m.allow(reportedTooLate)
	case unasked && landed.queued && len(landed.words) == 0 && !landed.counts():
		m.allow(takenForQueued)
	case unasked && landed.stage == inOpen && !landed.counts() && len(landed.backers(r.says)) > 0:
		m.allow(takenForConfirmed)
	default:
		m.fault(r.realGame, "wrong table", "the report of %s %s went to %s", r.by, r.way, landed)
	}
}

// looksLikeAnAnswer reports whether a report agrees with one that its sender left unanswered at their last table, and comes
// before anything has been done at a table that is still young. Without those signs, the bot would have to ask every time.
func (m *model) looksLikeAnAnswer(r sentReport, landed *realGame) bool {
	last := m.latest(func(g *realGame) bool { return g != landed && g.seats(r.by) })
	untouched := len(landed.words) == 0 && !landed.tried[r.by] && m.Now().Sub(landed.created) < landed.youth(day)
	end, counts := r.counted()
	return last == r.realGame && !r.spoke[r.by] && counts && end == r.says && len(r.backers(end)) > 0 && untouched
}

// takeBackStray is the sender's seeing in the reply that a report has gone to another table.
func (m *model) takeBackStray(r sentReport, landed *realGame, reply sandbox.Message) {
	m.withdraw(landed, r.by, reply)
	if slices.Equal(landed.backers(r.says), []string{r.by}) && !landed.ruled {
		m.fault(landed, "cannot withdraw", "the report of %s, which was meant for %s", r.by, r.realGame)
	}
	if _, stands := landed.wordOf(r.by); stands && !landed.isTrue(r.says) {
		m.askModerator(landed)
	}
}
