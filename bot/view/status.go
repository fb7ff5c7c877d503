package view

import (
	"cmp"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/shown/board"
)

// How much of a long history /status shows.
const (
	statusResults = 8
	statusDecks   = 5
	statusSeasons = 5
)

// statusRoom is what a status leaves for its description beside its three fields.
const statusRoom = discord.MaxEmbedTotal - discord.MaxEmbedTitle - 3*(fieldSize+20)

// Status is a player's own page: what to do next, then how they stand. p is nil for someone who has not joined.
func (w Writer) Status(l *league.League, p *league.Entrant, seasons []Season, threads map[int]string) discord.Message {
	if p == nil {
		message := card(l.Name, w.say("You are not in this league."), grey, w.joinButton(l)...)
		message.Embeds[0].Fields = field(w.label("Past seasons"), w.seasonList(seasons))
		return message
	}
	var parts []string
	var buttons []discordgo.Button
	current := board.Current(l, p)
	if l.LastBatch().Several() && l.OpenRound() != nil && !l.Over() {
		text, tables := w.batchTables(l, p, current)
		parts, buttons, current = []string{text}, tables, nil
	}
	for _, status := range current {
		t := status.Table
		heading := "__" + w.Phrase(l.Title(t)) + "__" + w.threadLink(l, threads[t.ID])
		parts = append(parts, lines(heading, w.seatList(l, t, p.ID), w.tableState(l, t, p.ID)))
		for _, b := range w.moveButtons(l, t, status.Moves) {
			if slices.ContainsFunc(buttons, func(other discordgo.Button) bool { return other.Label == b.Label }) {
				b.Label = clip(b.Label+" · "+w.Printer.Text(status.Title), discord.MaxButtonLabel)
			}
			buttons = append(buttons, b)
		}
	}
	if p.Status != league.Active && p.Status != league.Barred && p.Status != league.Waiting {
		buttons = append(buttons, w.joinButton(l)...)
	}
	if l.MustCheckIn(p) {
		buttons = append(buttons, w.checkInButton(l))
	} else if l.MustSignUp(p) {
		buttons = append(buttons, w.signUpButton(l))
	}
	if p.Next == league.SitsOut {
		buttons = append(buttons, w.undoSkipButton(l))
	}
	message := card(l.Name, paragraphs(append(parts, w.playerState(l, p), w.stillNeeded(l, p))...), blue, buttons...)
	standing := lines(w.groupLine(l, p), w.hiddenLine(l))
	if !l.StandingsHidden() {
		standing = w.rankLine(l, p)
		if standing != "" {
			message.Rows = append(message.Rows, rows(w.standingsButton(l, 0), w.whyButton(l, 0))...)
		}
	}
	message.Embeds[0].Fields = slices.Concat(
		field(w.label("Standing"), lines(standing, w.breakdowns(l, p, true))),
		field(w.label("Results"), w.resultList(l, p)),
		field(w.label("Past seasons"), w.seasonList(seasons)),
	)
	message.Embeds[0].Description = clip(message.Embeds[0].Description, statusRoom)
	return message
}

// threadLink follows a table's title. A mention of the thread would say the title again.
func (w Writer) threadLink(l *league.League, thread string) string {
	if thread == "" {
		return ""
	}
	return " · [" + w.say("Open thread") + "](https://discord.com/channels/" + l.Server + "/" + thread + ")"
}

// playerState says what comes next for a player, beyond their tables.
func (w Writer) playerState(l *league.League, p *league.Entrant) string {
	switch {
	case l.Over():
		return w.say("This league has finished.")
	case l.StoodDown:
		return w.nextStep(l)
	case p.Status == league.Waiting && l.Playoff() != nil:
		return w.say("The playoff has begun, so no place will open this season.")
	case p.Status == league.Waiting && l.EntryClosed() && !p.Placed:
		return w.say("Entry has closed, so only a moderator can give you a place now.")
	case p.Status == league.Waiting && l.InFullRoundRobin():
		return w.say("You are on the waiting list. The round robin has been drawn, so a moderator decides whether you can still join.")
	case p.Status == league.Waiting:
		place := slices.Index(l.WaitingList(), p) + 1
		return lines(w.say("You are number %s on the waiting list, and will be pinged when a place opens.", place), w.checkInState(l, p))
	case p.Status == league.Absent && l.Playoff() == nil:
		return w.leftOut(l)
	case p.Left():
		return w.say("You are no longer playing in this league.")
	case l.Playoff() != nil:
		return w.playoffState(l, p)
	case !l.InField(p):
		return w.say("You did not go on to %s, so you have no more rounds.", l.CurrentPhase().Name)
	case l.LimitReached(p) != league.NoLimit:
		return w.limitState(l, p)
	case !p.Queued.IsZero():
		return w.say("You are in the queue until %s. `/queue` leaves it.", p.Queued)
	case l.OpenPlay() && l.Season.Over:
		return lines(w.say("The season takes no new games."), w.nextStep(l))
	case l.OpenPlay() && slices.ContainsFunc(l.Undecided(), func(t *league.Table) bool { return !t.Settled() && t.Plays(p.ID) }):
		return lines(w.say("Log another game with `/report`."), w.nextStep(l))
	case l.OpenPlay() && l.Settings().MaxGamesPerWeek > 0:
		return lines(w.say("While you have had fewer than %s {game|games} in the last 7 days, "+
			"log a game with `/report`, or find a table with `/queue`.", l.Settings().MaxGamesPerWeek), w.nextStep(l))
	case l.OpenPlay():
		return lines(w.say("Log a game with `/report`, or find a table with `/queue`."), w.nextStep(l))
	}
	state := []string{cmp.Or(w.checkInState(l, p), onlyIf(!l.Begun() && !l.SigningUp(), w.say("You are in.")))}
	r := l.OpenRound()
	if r != nil {
		state = w.roundsOff(l, p)
	}
	state = append(state,
		w.signUpState(l, p),
		onlyIf(p.Next == league.SitsOut, w.skipState(l)),
		onlyIf(p.Next == league.AwardedBye, w.say("You have a bye next round.")),
		w.strikeState(l, p),
	)
	if r == nil || l.Hold != league.Running || l.TableIn(p, r.Number) == nil || l.TableIn(p, r.Number).Settled() {
		state = append(state, w.nextStep(l))
	}
	return lines(state...)
}

func (w Writer) skipState(l *league.League) string {
	if next := l.NextBatch(); next.Several() {
		return w.say("You sit out %s.", next.Name())
	}
	return w.say("You sit out the next round.")
}

// strikeState says nothing once no round is left for strikes to keep a player out of.
func (w Writer) strikeState(l *league.League, p *league.Entrant) string {
	strikes, limit := l.Strikes(p), l.Settings().Strikes
	if strikes == 0 || !l.Settings().GivesStrikes() || l.PlayedOut() {
		return ""
	}
	count := w.say("You have %s {strike|strikes}; %s in a row drop you. A strike is a table at which you made no attempt to play.",
		strikes, limit)
	if l.LastBatch().Several() {
		count = w.say("You have %s {strike|strikes}; %s in a row drop you. A strike is a batch in which you made no attempt to play.",
			strikes, limit)
	}
	switch t := l.TableIn(p, l.LastRound()); {
	case t != nil && !t.Settled():
		return inLine(count, w.say("Any attempt at your current table, such as proposing a time, clears your strikes."))
	case strikes >= limit:
		return inLine(count, w.say("You are dropped when the next round is paired. If that is wrong, ask a moderator."))
	}
	return inLine(count, w.say("Any attempt at your next table, such as proposing a time, clears your strikes."))
}

func (w Writer) playoffState(l *league.League, p *league.Entrant) string {
	seed, badge := l.Playoff().SeedOf(p.ID), l.PlayoffBadge(p)
	switch {
	case seed == 0 || l.Bracket() == nil:
		return w.say("The playoff is under way. `/pairings` shows it.")
	case badge != "":
		return w.say("Your playoff is over: %s.", badge)
	}
	return w.say("You are seed %s. Each table is made, and you are pinged, once the results before it are final.", seed)
}
