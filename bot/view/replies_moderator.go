package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

// MissingPermissions names what the bot lacks in a channel, and what is lost without it. It is empty if nothing is.
func (w Writer) MissingPermissions(missing discord.Permissions) string {
	lacks := func(permission discord.Permissions) bool { return missing&permission != 0 }
	var forThreads []phrase.Phrase
	if lacks(discord.CreatePrivateThreads) {
		forThreads = append(forThreads, phrase.Say("Create Private Threads"))
	}
	if lacks(discord.SendMessagesInThreads) {
		forThreads = append(forThreads, phrase.Say("Send Messages in Threads"))
	}
	costs := lines(
		onlyIf(len(forThreads) > 0, w.say("- %s, for a private thread at each table", phrase.List(phrase.Commas, forThreads))),
		onlyIf(lacks(discord.AttachFiles), w.say("- Attach Files, for the bracket and the chart")),
		onlyIf(lacks(discord.PinMessages), w.say("- Pin Messages, to pin the standings")),
		onlyIf(lacks(discord.ReadMessageHistory), w.say("- Read Message History, to avoid double posts after an outage")),
	)
	if costs == "" {
		return ""
	}
	return lines(w.say("⚠️ The league will run, but in that channel's permissions I still lack:"), costs)
}

// Created is the reply to /league create.
func (w Writer) Created(l *league.League) discord.Message {
	next := w.say("Next, `/league schedule` sets when rounds are paired, such as `mon 19:00`; after that it runs itself. " +
		"Or, once players have joined, pair by hand with `/pair`.")
	if l.Settings().OnClock() {
		next = w.say("Next, `/league schedule` sets when round 1 is, such as `fri 19:00`. " +
			"Or, once players have joined, start it with `/pair`. After that it runs itself.")
	}
	if l.OpenPlay() {
		next = w.say("Players can log games now. Next, `/league set setting:season-ends` gives the season an end, such as `in 4 weeks`.")
	}
	return plain(lines(w.say("**%s** is open. I am posting its rules here, with a Join button.", l.Name), next), w.attendanceButton(l)...)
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
		times = append(times, w.say("%s: %s", title, at))
	}
	if schedule, on := l.Calendar(l.StandingsSchedule); on && len(times) == 0 {
		for at := l.NextStandings; len(times) < 3; at = schedule.Next(at) {
			times = append(times, w.say("Standings: %s", at))
		}
	}
	schedule, extended, next := w.scheduleLine(l), "", ""
	if r := l.OpenRound(); r != nil && r.Extended && !r.OnClock() && !l.NextStep().Until.IsZero() && l.PairingSchedule != "" {
		extended = w.say("%s keeps the deadline that a moderator gave it, %s. `/round extend` moves it.", l.LastBatch().Title(), r.Deadline)
	}
	if schedule == "" {
		schedule = w.say("Nothing is scheduled.")
		if l.Zone != "" {
			schedule = w.say("The league's time zone is %s. Nothing is scheduled.", l.Zone)
		}
	}
	if len(upcoming) == 0 {
		next = w.nextStep(l)
	}
	if len(upcoming) > 0 && l.LastRound() == 0 {
		next = w.say("Players now press **Join**, and I do the rest.")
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
	return lines(w.say("**Plan:** %s", markup(w.planLine(l))), next, w.moderatorHint(l))
}

// pairingNote explains a rematch, or a table of players on different points.
func (w Writer) pairingNote(l *league.League, note pairing.Note) string {
	players := markup(clip(w.Phrase(everyOne(l, note.Players)), 110))
	switch note.Reason {
	case pairing.UnavoidableRepeat:
		return w.say("%s meet again: no pairing has fewer rematches and shares any byes evenly.", players)
	case pairing.RepeatNotAvoided:
		return w.say("%s meet again: the search found no pairing with fewer rematches.", players)
	case pairing.RepeatByRank:
		return w.say("%s meet again: power pods follow the standings.", players)
	case pairing.OddGroup:
		return w.say("%s are on different points: their group is odd.", players)
	case pairing.AvoidsRepeat:
		return w.say("%s are on different points: closer tables would need a rematch.", players)
	case pairing.KeepsLaterRoundsClean:
		return w.say("%s are on different points: closer tables would force a rematch later.", players)
	}
	return ""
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
	counts := []phrase.Phrase{phrase.Say("%s {table|tables}", len(played))}
	byes := slices.DeleteFunc(slices.Clone(tables), func(t *league.Table) bool { return t.Seats[0].Outcome != scoring.Bye })
	if len(byes) > 0 {
		counts = append(counts, phrase.Say("%s {bye|byes}", len(byes)))
	}
	closeness := ""
	switch repeats := phrase.Say("%s {repeat|repeats}", quality.Repeats); {
	case round == l.TableStart(round) && !batch.Several():
	case round == l.TableStart(round): // nobody has points yet
		counts = append(counts, repeats)
	case l.Settings().Pods() || l.Settings().RankBy == scoring.ByRating:
		// Few are ever level, so a gap at one table is no blemish.
		quality.Notes = slices.DeleteFunc(slices.Clone(quality.Notes), isPairDown)
		counts = append(counts, repeats)
		closeness = w.say("The highest and lowest scores at a table are %s points apart, on average.", fmt.Sprintf("%.1f", quality.MeanSpread))
	default:
		counts = append(counts, repeats, phrase.Say("%s {pair-down|pair-downs}", quality.PairDowns))
	}
	reply := []string{w.say("%s is paired: %s.", batch.Title(), phrase.List(phrase.Commas, counts)), closeness}
	for _, note := range quality.Notes[:min(len(quality.Notes), shownNotes)] {
		reply = append(reply, w.say("- %s: %s", titleInBatch(l, played[note.Table]), markup(w.pairingNote(l, note))))
	}
	if more := len(quality.Notes) - shownNotes; more > 0 {
		reply = append(reply, w.say("- and %s more", more))
	}
	if round == 1 && !l.Standings().Grouped {
		reply = append(reply, w.suggestion(l))
	}
	return plain(lines(append(reply, inLine(w.say("I am posting it now."), w.nextStep(l)))...))
}

// Ruled is the reply to a moderator's ruling on a table.
func (w Writer) Ruled(l *league.League, t *league.Table) discord.Message {
	state := w.say("%s: it has no result, and its players can report.", l.Title(t))
	switch {
	case l.Table(t.ID) == nil:
		state = w.say("%s: it no longer counts.", l.Title(t))
	case t.Solo():
		state = w.say("%s: it counts as %s.", l.Title(t), t.Seats[0].Outcome)
	case t.Settled():
		state = w.say("%s: %s.", l.Title(t), l.DescribeTable(t))
	case len(t.Present()) < len(t.Seats):
		state = w.say("%s: the absence is marked, and the other %s players decide the result.", l.Title(t), len(t.Present()))
	}
	return plain(inLine(w.say("Saved."), state, w.say("I am posting the ruling.")))
}

// NameInput is the input of DeleteForm.
const NameInput = "name"

// DeleteForm asks for a league's name before it is erased.
func (w Writer) DeleteForm(l *league.League) discord.Modal {
	return discord.Modal{
		CustomID: deed(Delete, l).String(),
		Title:    w.label("Erase this league for good?"),
		Inputs: []discordgo.TextInput{{
			CustomID: NameInput, Label: w.label("Type its name. You get a last export."), Placeholder: clip(l.Name, discord.MaxChoiceText),
			Style: discordgo.TextInputShort, Required: true,
		}},
	}
}
