package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/pairing"
	"podium/league/phrase"
	"podium/league/scoring"
)

// MissingPermissions names what the bot lacks in a channel, and what is lost without it. It is empty if nothing is.
func (w Writer) MissingPermissions(missing discord.Permissions) string {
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
func (w Writer) Created(l *league.League) discord.Message {
	next := "Next, `/league schedule` sets when rounds are paired, such as `mon 19:00`; after that it runs itself. Or, once players have joined, pair by hand with `/pair`."
	if l.Settings().OnClock() {
		next = "Next, `/league schedule` sets when round 1 is, such as `fri 19:00`. Or, once players have joined, start it with `/pair`. After that it runs itself."
	}
	if l.OpenPlay() {
		next = "Players can log games now. Next, `/league set setting:season-ends` gives the season an end, such as `in 4 weeks`."
	}
	return plain(lines(w.say("**%s** is open. I am posting its rules here, with a Join button.", l.Name), next))
}

// Scheduled is the reply to /league schedule.
func (w Writer) Scheduled(l *league.League) discord.Message {
	upcoming, _ := l.Upcoming(3)
	var times []string
	for i, at := range upcoming {
		title := l.NextPairingName()
		if i > 0 {
			title = l.BatchesToCome(len(upcoming))[i].Title()
		}
		times = append(times, w.Phrase(title)+": "+When(at))
	}
	if schedule, on := l.Calendar(l.StandingsSchedule); on && len(times) == 0 {
		for at := l.NextStandings; len(times) < 3; at = schedule.Next(at) {
			times = append(times, "Standings: "+When(at))
		}
	}
	schedule, extended, next := w.scheduleLine(l), "", ""
	if r := l.OpenRound(); r != nil && r.Extended && !r.OnClock() && !l.NextStep().Until.IsZero() && l.PairingSchedule != "" {
		extended = w.say("%s keeps the deadline that a moderator gave it, %s. `/round extend` moves it.", l.LastBatch().Title(), r.Deadline)
	}
	if schedule == "" {
		schedule = "Nothing is scheduled."
		if l.Zone != "" {
			schedule = w.say("The league's time zone is %s. Nothing is scheduled.", l.Zone)
		}
	}
	if len(upcoming) == 0 {
		next = w.nextStep(l)
	}
	if len(upcoming) > 0 && l.LastRound() == 0 {
		next = "Players now press **Join**, and I do the rest."
	}
	if evening := l.Settings().OnClock(); l.LastRound() == 0 && (evening || l.Settings().CheckIn > 0) && len(upcoming) > 0 {
		next = lines(w.nextStep(l), next)
	}
	return plain(paragraphs(lines(schedule, extended, lines(times...)), w.planAndNext(l, next)))
}

// planAndNext ends a reply about the league's shape.
func (w Writer) planAndNext(l *league.League, next string) string {
	if l.OpenPlay() && l.Hold == league.Running && !l.PastRegularPlay() {
		next = "" // the season's end is both the plan and the next step
	}
	return lines("**Plan:** "+w.planLine(l), next, w.moderatorHint(l))
}

var pairingReasons = map[pairing.Reason]string{
	pairing.UnavoidableRepeat:     "meet again: no pairing has fewer rematches and shares any byes evenly",
	pairing.RepeatNotAvoided:      "meet again: the search found no pairing with fewer rematches",
	pairing.RepeatByRank:          "meet again: power pods follow the standings",
	pairing.OddGroup:              "are on different points: their group is odd",
	pairing.AvoidsRepeat:          "are on different points: closer tables would need a rematch",
	pairing.KeepsLaterRoundsClean: "are on different points: closer tables would force a rematch later",
}

func isPairDown(note pairing.Note) bool {
	return note.Reason == pairing.OddGroup || note.Reason == pairing.AvoidsRepeat || note.Reason == pairing.KeepsLaterRoundsClean
}

// Paired is the reply to /pair: one line on the round's quality, and the reason for each blemish.
func (w Writer) Paired(l *league.League, quality pairing.Quality) discord.Message {
	const shownNotes = 8
	batch := l.LastBatch()
	round, tables := batch.First, l.BatchTables(batch.First)
	played := slices.DeleteFunc(slices.Clone(tables), (*league.Table).Solo)
	counts := []phrase.Phrase{phrase.Count(len(played), "table")}
	if byes := slices.DeleteFunc(slices.Clone(tables), func(t *league.Table) bool { return t.Seats[0].Outcome != scoring.Bye }); len(byes) > 0 {
		counts = append(counts, phrase.Count(len(byes), "bye"))
	}
	closeness := ""
	switch repeats := phrase.Count(quality.Repeats, "repeat"); {
	case round == l.TableStart(round) && !batch.Several():
	case round == l.TableStart(round): // nobody has points yet
		counts = append(counts, repeats)
	case l.Settings().Pods() || l.Settings().RankBy == scoring.ByRating:
		// Few are ever level, so a gap at one table is no blemish.
		quality.Notes = slices.DeleteFunc(slices.Clone(quality.Notes), isPairDown)
		counts = append(counts, repeats)
		closeness = fmt.Sprintf("The highest and lowest scores at a table are %.1f points apart, on average.", quality.MeanSpread)
	default:
		counts = append(counts, repeats, phrase.Count(quality.PairDowns, "pair-down"))
	}
	reply := []string{w.say("%s is paired: %s.", batch.Title(), phrase.Join(", ", counts...)), closeness}
	for _, note := range quality.Notes[:min(len(quality.Notes), shownNotes)] {
		table := fmt.Sprintf("Table %d", played[note.Table].Number)
		if batch.Several() {
			table = w.Phrase(l.Title(played[note.Table]))
		}
		reply = append(reply, fmt.Sprintf("- %s: %s %s.", table, clip(w.namesAnd(l, note.Players), 110), pairingReasons[note.Reason]))
	}
	if more := len(quality.Notes) - shownNotes; more > 0 {
		reply = append(reply, fmt.Sprintf("- and %d more", more))
	}
	if round == 1 && !l.Standings().Grouped {
		reply = append(reply, w.suggestion(l))
	}
	return plain(lines(append(reply, "I am posting it now. "+w.nextStep(l))...))
}

// Ruled is the reply to a moderator's ruling on a table.
func (w Writer) Ruled(l *league.League, t *league.Table) discord.Message {
	state := phrase.Say("it has no result, and its players can report")
	switch {
	case l.Table(t.ID) == nil:
		state = phrase.Say("it no longer counts")
	case t.Solo():
		state = phrase.Say("it counts as %s", t.Seats[0].Outcome)
	case t.Settled():
		state = l.DescribeTable(t)
	case len(t.Present()) < len(t.Seats):
		state = phrase.Say("the absence is marked, and the other %s players decide the result", len(t.Present()))
	}
	return w.Say("Saved. %s: %s. I am posting the ruling.", l.Title(t), state)
}

// NameInput is the input of DeleteForm.
const NameInput = "name"

// DeleteForm asks for a league's name before it is erased.
func (w Writer) DeleteForm(l *league.League) discord.Modal {
	return discord.Modal{
		CustomID: deed(Delete, l).String(),
		Title:    "Erase this league for good?",
		Inputs: []discordgo.TextInput{{
			CustomID: NameInput, Label: "Type its name. You get a last export.", Placeholder: clip(l.Name, discord.MaxChoiceText),
			Style: discordgo.TextInputShort, Required: true,
		}},
	}
}
