package view

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/pairing"
	"podium/league/scoring"
)

// Sentence shows a phrase of any length.
func Sentence(p league.Phrase) discord.Message {
	text := Phrase(p)
	if discord.Length(text) > discord.MaxContent {
		return card("", text, grey)
	}
	return plain(text)
}

// Apology is the reply to a failure that is not the user's doing.
func Apology(reference string) discord.Message {
	return Say("Sorry, something went wrong on my side. Check `/status`, then try again. If it keeps happening, give whoever hosts me this reference: %s.", reference)
}

// Ask puts a question with a button for each answer. A question of yes or no ends with Cancel.
func Ask(question league.Phrase, draft int, answers []string, yesOrNo bool) discord.Message {
	var buttons []discord.Button
	for i, answer := range answers {
		buttons = append(buttons, button(answer, discord.Primary, Resume, 0, draft, i))
	}
	if yesOrNo {
		buttons[0].Style = discord.Danger
		buttons = append(buttons, button("Cancel", discord.Secondary, Cancel, 0, draft))
	}
	message := Sentence(question)
	message.Rows = rows(buttons...)
	return message
}

// Done confirms a moderator's change, and says what comes next.
func Done(l *league.League, sentence string, values ...any) discord.Message {
	return plain(lines(say(sentence, values...), NextStep(l), moderatorHint(l)))
}

// WithNote adds a paragraph to a reply, if there is room.
func WithNote(message discord.Message, note string) discord.Message {
	message.Content = clip(paragraphs(message.Content, note), discord.MaxContent)
	return message
}

// InLeague says which league a reply is about, unless name is empty or an embed's title does.
func InLeague(message discord.Message, name string) discord.Message {
	if name != "" && len(message.Embeds) == 0 && !strings.Contains(message.Content, Text(name)) {
		message.Content = clip(lines(message.Content, say("-# In %s", name)), discord.MaxContent)
	}
	return message
}

// MissingPermissions names what the bot lacks in a channel, and what is lost without it. It is empty if nothing is.
func MissingPermissions(missing discord.Permissions) string {
	var costs []string
	for _, need := range []struct {
		permissions discord.Permissions
		cost        string
	}{
		{discord.CreatePrivateThreads | discord.SendMessagesInThreads, "for a private thread at each table"},
		{discord.AttachFiles, "for the bracket and the chart"},
		{discord.PinMessages, "to pin the standings"},
		{discord.ReadMessageHistory, "to avoid double posts after an outage"},
	} {
		if lacking := missing & need.permissions; lacking != 0 {
			costs = append(costs, "- "+lacking.String()+", "+need.cost)
		}
	}
	if len(costs) == 0 {
		return ""
	}
	return lines(append([]string{"⚠️ The league will run, but in that channel's permissions I still lack:"}, costs...)...)
}

// Created is the reply to /league create.
func Created(l *league.League) discord.Message {
	next := "Next, `/league schedule` sets when rounds are paired, such as `mon 19:00`; after that it runs itself. Or pair by hand with `/pair`."
	if l.OpenPlay() {
		next = "Players can log games now. Next, `/league set setting:season-ends` gives the season an end, such as `in 4 weeks`."
	}
	return plain(lines(say("**%s** is open. I am posting its rules here, with a Join button.", l.Name), next))
}

// Scheduled is the reply to /league schedule.
func Scheduled(l *league.League) discord.Message {
	upcoming, _ := l.Upcoming(3)
	var times []string
	for i, at := range upcoming {
		times = append(times, fmt.Sprintf("Round %d: %s", len(l.Rounds)+i+1, When(at)))
	}
	if schedule, on := l.Calendar(l.StandingsSchedule); on && len(times) == 0 {
		for at := l.NextStandings; len(times) < 3; at = schedule.Next(at) {
			times = append(times, "Standings: "+When(at))
		}
	}
	schedule, next := scheduleLine(l), ""
	if schedule == "" {
		schedule = "Nothing is scheduled."
		if l.Zone != "" {
			schedule = say("The league's time zone is %s. Nothing is scheduled.", l.Zone)
		}
	}
	if len(upcoming) == 0 {
		next = NextStep(l)
	}
	if len(upcoming) > 0 && len(l.Rounds) == 0 {
		next = "Players now press **Join**, and I do the rest."
	}
	return plain(paragraphs(lines(schedule, lines(times...)), planAndNext(l, next)))
}

// planAndNext ends a reply about the league's shape.
func planAndNext(l *league.League, next string) string {
	if l.OpenPlay() && l.Hold == league.Running && l.Playoff() == nil && !l.Over() {
		next = "" // the season's end is both the plan and the next step
	}
	return lines("**Plan:** "+planLine(l), next, moderatorHint(l))
}

// SettingChanged is the reply to /league set.
func SettingChanged(l *league.League, setting league.Setting, phase *league.Phase) discord.Message {
	s, where := &phase.Settings, ""
	if slices.ContainsFunc(l.Phases, func(other *league.Phase) bool { return setting.Value(&other.Settings) != setting.Value(s) }) {
		where = " in " + Text(phase.Name)
	}
	reply := fmt.Sprintf("Saved: %s is **%s**%s.\n-# %s.", setting.Key, settingValue(setting, s), where, setting.Help)
	switch setting.Key {
	case "mod-role":
		if s.ModRole != "" {
			reply += "\nTo show that role the moderator commands, open Server Settings, Integrations, Podium, and allow it on each. Make the role mentionable too, or my calls will not ping it."
		}
	case "rounds", "cut", "season-ends", "pairing":
		reply = paragraphs(reply, planAndNext(l, NextStep(l)))
	}
	return plain(reply)
}

// Joined is the reply to someone who has registered or been added.
func Joined(l *league.League, p *league.Entrant, self bool, now time.Time) discord.Message {
	if p.Status == league.Waiting {
		return plain(lines(say("%s is full.", l.Name), playerState(l, p, now)))
	}
	greeting := say("%s is in **%s**.", p, l.Name)
	if self {
		greeting = say("You are in **%s**.", l.Name)
	}
	greeting += roundsAway(l.TablesOf(p))
	if l.OpenPlay() && self {
		return plain(lines(greeting, playerState(l, p, now)))
	}
	if slices.ContainsFunc(l.Entrants, unlinked) {
		greeting += "\nIf the standings already have a record under an imported name, a moderator can link it with `/player transfer`, before the next round."
	}
	return plain(lines(greeting, NextStep(l)))
}

// unlinked reports whether an entrant is an imported player who still needs an account.
func unlinked(p *league.Entrant) bool { return p.Account == "" && !p.Left() }

// roundsAway says what the rounds just before someone joined, or came back, count as.
func roundsAway(tables []*league.Table) string {
	from := len(tables)
	for from > 0 && tables[from-1].Basis == league.ByAbsence {
		from--
	}
	if from == len(tables) {
		return ""
	}
	first, last, counts := tables[from], tables[len(tables)-1], "a loss"
	if last.Seats[0].Outcome == scoring.Bye {
		counts = "a bye"
	}
	if first == last {
		return fmt.Sprintf(" Round %d is already paired, and counts as %s.", last.Round, counts)
	}
	return fmt.Sprintf(" Rounds %d to %d are already paired, and each counts as %s.", first.Round, last.Round, counts)
}

// Skipped is the reply to /skip.
func Skipped(l *league.League, p *league.Entrant) discord.Message {
	reply := fmt.Sprintf("You sit out round %d. It counts as a missed round, with no strike.", len(l.Rounds)+1)
	if r := l.OpenRound(); r != nil && l.TableIn(p, r.Number) != nil && l.TableIn(p, r.Number).Unreported() {
		reply += fmt.Sprintf(" Your table in round %d still stands.", r.Number)
	}
	return plain(reply, undoSkipButton(l))
}

// Deck shows a player's deck to someone who may see it.
func Deck(l *league.League, p *league.Entrant, text string, own bool) discord.Message {
	switch {
	case text == "" && own:
		return Say("You have not named a deck. Add a name or a link: `/deck deck:Mono Red`.")
	case text == "":
		return Say("%s has not named a deck.", p)
	case !own:
		return plain(name(l, p.ID) + " plays " + deck(text))
	}
	seen := "Others see it once the league finishes."
	if l.DecksVisible() {
		seen = "Others can see it."
	}
	return plain(lines("Your deck: "+deck(text), seen+" A change applies from your next table."))
}

// Queued is the reply to /queue when no table came of it.
func Queued(l *league.League, p *league.Entrant, now time.Time) discord.Message {
	if !p.Queued.After(now) {
		return Say("You have left the queue. `/queue` joins it again.")
	}
	return Say("You are in the queue (%s waiting, %s to a table) until %s. You are pinged when a table fills; `/queue` leaves.", len(l.Queue(now)), l.Settings().TableSize(), p.Queued)
}

var pairingReasons = map[pairing.Reason]string{
	pairing.UnavoidableRepeat:     "meet again: no pairing has fewer rematches",
	pairing.RepeatNotAvoided:      "meet again: the search found no pairing with fewer rematches",
	pairing.RepeatByRank:          "meet again: power pods follow the standings",
	pairing.OddGroup:              "are on different points: their group is odd",
	pairing.AvoidsRepeat:          "are on different points: closer tables would need a rematch",
	pairing.KeepsLaterRoundsClean: "are on different points: closer tables would force a rematch later",
}

// namesAnd is names with an "and" before the last.
func namesAnd(l *league.League, entrants []int) string {
	if last := len(entrants) - 1; last > 0 {
		return names(l, entrants[:last]) + " and " + name(l, entrants[last])
	}
	return names(l, entrants)
}

// Paired is the reply to /pair: one line on the round's quality, and the reason for each blemish.
func Paired(l *league.League, quality pairing.Quality) discord.Message {
	const shownNotes = 8
	round := len(l.Rounds)
	tables := l.TablesIn(round)
	played := len(slices.DeleteFunc(slices.Clone(tables), (*league.Table).Solo))
	summary := fmt.Sprintf("Round %d is paired: %s", round, league.Plural(played, "table"))
	if byes := slices.DeleteFunc(slices.Clone(tables), func(t *league.Table) bool { return t.Seats[0].Outcome != scoring.Bye }); len(byes) > 0 {
		summary += ", " + league.Plural(len(byes), "bye")
	}
	switch repeats := league.Plural(quality.Repeats, "repeat"); {
	case round == 1:
	case l.Settings().Pods():
		summary += fmt.Sprintf(", %s, mean point spread %.1f", repeats, quality.MeanSpread)
	default:
		summary += ", " + repeats + ", " + league.Plural(quality.PairDowns, "pair-down")
	}
	if quality.Proven && round > 1 {
		summary += ", provably the best"
	}
	reply := []string{summary + "."}
	for _, note := range quality.Notes[:min(len(quality.Notes), shownNotes)] {
		reply = append(reply, fmt.Sprintf("- Table %d: %s %s.", note.Table+1, clip(namesAnd(l, note.Players), 110), pairingReasons[note.Reason]))
	}
	if more := len(quality.Notes) - shownNotes; more > 0 {
		reply = append(reply, fmt.Sprintf("- and %d more", more))
	}
	if round == 1 {
		reply = append(reply, suggestion(l))
	}
	return plain(lines(append(reply, "I am posting it now. "+NextStep(l))...))
}

// LogPageSize is how many lines of the audit trail a page holds.
const LogPageSize = 12

// Log is a page of the audit trail, from 1, newest first.
func Log(leagueID int64, leagueName string, entries []league.LogEntry, page, total int) discord.Message {
	var all []string
	for _, entry := range entries {
		actor := "Podium"
		if entry.Actor.Account != "" {
			actor = Text(entry.Actor.Name)
		}
		all = append(all, clip(fmt.Sprintf("-# %s · %s\n%s", When(entry.At), actor, Phrase(entry.Text)), discord.MaxEmbedDescription/LogPageSize-1))
	}
	pages := max(1, (total+LogPageSize-1)/LogPageSize)
	newer, older := button("Newer", discord.Secondary, ShowLog, leagueID, page-1), button("Older", discord.Secondary, ShowLog, leagueID, page+1)
	newer.Disabled, older.Disabled = page <= 1, page >= pages
	message := card(leagueName+": log", lines(all...), grey, newer, older)
	message.Embeds[0].Footer = fmt.Sprintf("Page %d of %d", page, pages)
	return message
}

// NameInput is the input of DeleteForm.
const NameInput = "name"

// DeleteForm asks for a league's name before it is erased.
func DeleteForm(leagueID int64, leagueName string) discord.Modal {
	return discord.Modal{
		CustomID: Action{Verb: Delete, League: leagueID}.String(),
		Title:    "Erase this league for good?",
		Inputs:   []discord.Input{{CustomID: NameInput, Label: "Type its name. You get a last export.", Placeholder: clip(leagueName, discord.MaxChoiceText)}},
	}
}

// Help is a short guide for a player, or for a moderator.
func Help(moderator bool) discord.Message {
	message := card("Podium", lines(
		"`/register` joins this channel's league.",
		"`/status` shows your table and what to do next.",
		"`/report` gives your result; an opponent confirms with one tap.",
		"`/standings` and `/pairings` show the league.",
		"`/why` explains your rank.",
		"`/odds` gives your chance to make the cut.",
		"`/skip` sits out a round; `/drop` leaves.",
		"`/deck` names your deck.",
		"`/queue` finds a table in open play.",
		"`/calculator` works out tiebreakers."), blue)
	if moderator {
		message.Embeds = append(message.Embeds, embed("For moderators", lines(
			"**Two commands start a league:** `/league create`, then `/league schedule`. After that it runs itself.",
			"`/league show` says what happens next; `/league set` changes a rule.",
			"`/pair` pairs a round now.",
			"`/result set` rules on any table.",
			"`/player` adds, drops or transfers someone, or awards a bye.",
			"`/round` extends, closes, swaps or undoes.",
			"`/cut` starts the playoff; `/league finish` ends the league.",
			"`/league import` brings in a spreadsheet."), amber))
	}
	return message
}

// Ruled is the reply to a moderator's ruling on a table.
func Ruled(l *league.League, t *league.Table) discord.Message {
	state := league.Say("it has no result, and its players can report")
	switch {
	case l.Table(t.ID) == nil:
		state = league.Say("it no longer counts")
	case t.Solo():
		state = league.Say("it counts as %s", t.Seats[0].Outcome)
	case t.Settled():
		state = l.DescribeTable(t)
	case len(t.Present()) < len(t.Seats):
		state = league.Say("the absence is marked, and the other %s players decide the result", len(t.Present()))
	}
	return Say("Saved. %s: %s. I am posting the ruling.", l.Title(t), state)
}

// Imported is the reply to /league import.
func Imported(l *league.League, guessed bool, notes []league.Phrase) discord.Message {
	played := league.Plural(len(l.Rounds), "round")
	if l.OpenPlay() {
		played = league.Plural(len(l.Games()), "game")
	}
	reply := say("Imported **%s**: %s, %s, scored as %s.", l.Name, league.Plural(len(l.Standings().Rows), "player"), played, l.Settings().Preset)
	if guessed {
		reply += " I chose that from the size of the tables; the preset option names another."
	}
	for _, note := range notes {
		reply += "\n- " + clip(Phrase(note), 300)
	}
	link := ""
	if slices.ContainsFunc(l.Entrants, unlinked) {
		link = "Link each imported name to its member with `/player transfer`, so that they can report."
	}
	return plain(lines(reply, link, NextStep(l), moderatorHint(l)))
}
