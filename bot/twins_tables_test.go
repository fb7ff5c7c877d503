package bot_test

// This file has what is done and seen in one of TestHiddenTwins's two leagues.

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/rules/settings"
)

type twin struct {
	*world
	id    int64
	luck  *rand.Rand // for who wins
	trail []string
}

// league is a copy of the first season, even once the next has opened.
func (w *twin) league() (copied *league.League) {
	if w.id == 0 {
		w.read(func(l *league.League) { w.id = l.ID })
	}
	w.check(w.Store.Read(w.ctx, w.id, func(l *league.League) error {
		copied = l.Copy()
		return nil
	}))
	return copied
}

func (w *twin) hasOpenGame(players []string) bool {
	l := w.league()
	return slices.ContainsFunc(l.Undecided(), func(t *league.Table) bool { return samePlayers(countedAt(l, t).with(), players) })
}

func (w *twin) reply(who string) sandbox.Message { return w.answers[w.member(who).ID].Message }

// says runs a command, and then answers each question with a yes, or with the first button that begins with one of some answers.
func (w *twin) says(who, typed string, answers ...string) {
	w.heard(who+": "+typed, w.run(who, typed))
	for taken(w.reply(who)) == "" {
		buttons := w.reply(who).Components()
		at := slices.IndexFunc(buttons, func(c sandbox.Component) bool {
			return asksYesOrNo(w.reply(who)) || slices.ContainsFunc(answers, func(a string) bool { return strings.HasPrefix(c.Label, a) })
		})
		if at < 0 {
			return
		}
		w.heard(who+" presses "+buttons[at].Label, w.press(who, buttons[at].Label))
	}
}

func (w *twin) heard(deed, reply string) {
	w.trail = append(w.trail, fmt.Sprintf("%s %s -> %.100s", w.Now().Format("Jan 2 15:04"), deed, strings.ReplaceAll(reply, "\n", " | ")))
}

var roundNamed = regexp.MustCompile(`(?i)\brounds? (\d+)`)

// isOfLater reports whether a post may tell of a round, or of one after it.
func isOfLater(post sandbox.Message, r *league.Round) bool {
	if r == nil {
		return false
	}
	named := roundNamed.FindAllStringSubmatch(post.Text(), -1)
	return len(named) == 0 && !post.SentAt.Before(r.Paired) ||
		slices.ContainsFunc(named, func(found []string) bool { return number(found[1]) >= r.Number })
}

// channelFor is every post that someone can read in the channel and its threads, up to a round or with nil to the end.
func (w *twin) channelFor(who string, upTo *league.Round) string {
	var places []string
	for _, place := range append(w.here.Threads(), w.here) {
		var text string
		for _, post := range place.Messages(w.member(who)) {
			post.Pinged = nil // a reader sees who is mentioned, and not who was notified
			if !post.Ephemeral && !isOfLater(post, upTo) && place.VisibleTo(w.member(who)) {
				text += w.render(post)
			}
		}
		if text != "" {
			places = append(places, "== "+place.Name+"\n"+text)
		}
	}
	slices.Sort(places) // threads are made side by side
	return strings.Join(places, "")
}

// pry presses the button of each post in the channel that keeps its words private.
func (w *twin) pry(who string) (replies string) {
	for _, post := range w.here.Messages(w.member(who)) {
		if hasButton(post, showMe) {
			replies += w.render(w.pressOn(who, post, showMe))
		}
	}
	return replies
}

func (w *twin) page() (text string) {
	w.run(moderator, "/league share")
	for _, file := range w.reply(moderator).Files {
		text += file.Name + "\n" + string(file.Data)
	}
	if text == "" {
		w.fatalf("there is no page: %s", w.reply(moderator).Text())
	}
	return text
}

// twinTable is a table of one league, or in open play a meeting.
type twinTable struct {
	*twin
	luck    *rand.Rand
	id      int // 0 until it is logged
	players []string
	rules   *settings.Settings
	end     gameEnd
}

// twinStories are what can happen at a table. Onlookers look after each deed. The first two are for an onlooker's own tables.
var twinStories = [][]func(*twinTable){
	{(*twinTable).report, (*twinTable).agree},
	{(*twinTable).report},
	{(*twinTable).report, (*twinTable).bonus, (*twinTable).agree},
	{(*twinTable).report, (*twinTable).bonus, (*twinTable).disputeBonus, (*twinTable).ruleOnBonus},
	{(*twinTable).report, (*twinTable).disagree, (*twinTable).rule},
	{(*twinTable).report, (*twinTable).disagree},
	{(*twinTable).report, (*twinTable).withdraw},
	{(*twinTable).report, (*twinTable).agree, (*twinTable).correct, (*twinTable).clear},
	{(*twinTable).rule, (*twinTable).correct},
	{(*twinTable).forfeit},
	{(*twinTable).claim},
	{(*twinTable).concede},
	{},
}

// table is the league's, or nil if it has none.
func (t *twinTable) table() *league.Table { return t.league().Table(t.id) }

func (t *twinTable) title() string {
	if t.table() == nil {
		return "Another game"
	}
	return t.league().Title(t.table()).String()
}

func (t *twinTable) reports(who string, end gameEnd) {
	answers, last := []string{t.title(), "The rest went out", "Everyone drew"}, t.league().LastTable
	if t.id != 0 {
		answers = append(answers, "The same game")
	}
	t.says(who, "/report"+end.inFull(who)+naming(except(t.players, who)), answers...)
	if t.id == 0 && t.league().LastTable > last {
		t.id = last + 1
	}
}

func (t *twinTable) report() { t.reports(t.players[0], t.end) }

func (t *twinTable) agree() {
	for _, who := range t.players[1:] {
		if t.table() != nil {
			t.reports(who, t.end)
		}
	}
}

func (t *twinTable) otherEnd() gameEnd {
	for {
		if other := drawEnd(t.luck, t.rules, t.players, false); other.winner != t.end.winner {
			return other
		}
	}
}

func (t *twinTable) disagree() {
	if t.table() != nil {
		t.reports(t.players[1], t.otherEnd())
	}
}

// taps presses a button, if a player has it in their last reply or in a post about the table.
func (t *twinTable) taps(who, label string) {
	posts := t.here.Messages(t.member(who))
	for _, thread := range t.here.Threads() {
		if thread.VisibleTo(t.member(who)) && !thread.Archived() {
			posts = append(posts, thread.Messages(nil)...)
		}
	}
	posts = slices.DeleteFunc(posts, func(post sandbox.Message) bool { return post.Ephemeral || !strings.Contains(post.Text(), t.title()) })
	for _, message := range slices.Backward(append(posts, t.reply(who))) {
		if hasButton(message, showMe) {
			message = t.pressOn(who, message, showMe)
		}
		if hasButton(message, label) {
			t.pressOn(who, message, label)
			return
		}
	}
}

func (w *twin) pressOn(who string, message sandbox.Message, label string) sandbox.Message {
	answer, err := w.member(who).Press(w.ctx, message, label)
	w.heard(who+" presses "+label, w.shown(w.settle(w.member(who), answer, err)))
	return answer.Message
}

func (t *twinTable) withdraw()     { t.taps(t.players[0], "Withdraw") }
func (t *twinTable) disputeBonus() { t.taps(t.players[1], "Dispute the bonus") }

// sides gives a match to either of its players. In a pod it is always the second who stays away, as that is no secret.
func (t *twinTable) sides() (winner, absentee string) {
	players := t.players
	if !t.rules.Pods() {
		players = shuffled(t.luck, players)
	}
	return players[0], players[1]
}

func (t *twinTable) claim() {
	winner, absentee := t.sides()
	t.taps(winner, "Claim a no-show")
	t.taps(winner, absentee+" did not come")
}

func (t *twinTable) concede() {
	_, absentee := t.sides()
	if t.id != 0 {
		t.says(absentee, "/report result:concede"+naming(except(t.players, absentee)), t.title())
	}
}

// orders runs a command that takes the table's round, or its number in open play.
func (t *twinTable) orders(who, typed string) {
	if table := t.table(); table != nil && table.InOpenPlay() {
		t.says(who, fmt.Sprint(typed, " round:", table.Number))
	} else if table != nil {
		t.says(who, fmt.Sprint(typed, " round:", table.Round))
	}
}

// earner is the winner, or else the first player, so that a bonus would give a result away.
func (t *twinTable) earner() string { return append(playersIn(t.end.winner), t.players[0])[0] }

func (t *twinTable) bonus()       { t.recordBonus(t.players[0], "") }
func (t *twinTable) ruleOnBonus() { t.recordBonus(moderator, " times:0") }

func (t *twinTable) recordBonus(who, times string) {
	if len(t.rules.Bonuses) > 0 {
		t.orders(who, "/bonus name:"+t.rules.Bonuses[0].Name+" player:"+t.earner()+times)
	}
}

func (t *twinTable) rule() {
	if t.id == 0 {
		t.report()
	}
	side := t.earner()
	if t.end.winner == "" {
		side = except(t.players, playersIn(t.end.out)...)[0]
	}
	t.orders(moderator, "/result set player:"+side+t.end.inFull(side))
}

func (t *twinTable) correct() {
	t.end = t.otherEnd()
	t.rule()
}

func (t *twinTable) clear() { t.orders(moderator, "/result clear player:"+t.players[0]) }

func (t *twinTable) forfeit() {
	_, absentee := t.sides()
	t.orders(moderator, "/result set result:forfeit player:"+absentee)
}
