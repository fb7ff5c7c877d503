package view

import (
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/board"
)

// StatusOf is a player's page as someone else sees it. Only a moderator sees their part of hidden standings.
func (w Writer) StatusOf(l *league.League, p *league.Entrant, seasons []Season, moderator bool) discord.Message {
	parts := []string{lines("**"+Text(p.Name)+"**"+handleOf(p), w.placeInLeague(l, p, moderator))}
	if shown := l.DeckShown(p); shown != "" && l.DecksVisible() {
		parts[0] = lines(parts[0], w.say("Deck: %s", markup(deck(shown))))
	}
	for _, status := range board.Current(l, p) {
		if !status.Settled() {
			parts = append(parts, lines("__"+w.Phrase(status.Title)+"__", w.seatList(l, status.Table, board.Anyone)))
		}
	}
	message := card(l.Name, paragraphs(parts...), blue)
	message.Embeds[0].Description = clip(message.Embeds[0].Description, statusRoom)
	if l.StandingsHidden() && !moderator {
		message.Embeds[0].Fields = slices.Concat(
			field(w.label("Standing"), w.hiddenLine(l)),
			field(w.label("Past seasons"), w.seasonList(seasons)),
		)
		return message
	}
	standing := w.rankLine(l, p)
	if standing != "" {
		message.Rows = rows(w.whyButton(l, p.ID))
	}
	message.Embeds[0].Fields = slices.Concat(
		field(w.label("Standing"), lines(standing, w.breakdowns(l, p, l.DecksVisible()))),
		field(w.label("Results"), w.resultList(l, p)),
		field(w.label("Past seasons"), w.seasonList(seasons)),
	)
	return w.ForModerators(l, message)
}

// placeInLeague says what sets a player apart from those who are simply playing, if anything does.
func (w Writer) placeInLeague(l *league.League, p *league.Entrant, moderator bool) string {
	switch {
	case p.Status == league.Waiting:
		return w.say("On the waiting list.")
	case p.Left():
		return w.say("Has left this league.")
	case p.Status == league.Absent:
		return w.say("Did not check in.")
	case p.Status != league.Active:
		return w.say("Has not joined this league.")
	case l.LimitReached(p) != league.NoLimit && !l.PastRegularPlay() && (moderator || !l.StandingsHidden()):
		return w.say("Has no games left this season.")
	case p.WalkIn:
		return w.say("A walk-in.")
	}
	return ""
}

// limitState tells a player whose season a limit has ended, and is otherwise empty.
func (w Writer) limitState(l *league.League, p *league.Entrant) string {
	switch s := l.Settings(); l.LimitReached(p) {
	case league.AllLosses:
		return w.say("Your season has ended at your %s loss. You stay in the standings.", phrase.Ordinal(s.MaxLosses))
	case league.AllGames:
		return w.say("You have played your %s {game|games}, so your season is complete. You stay in the standings.", s.MaxGames)
	case league.NoLimit:
	}
	return ""
}

// stillNeeded reminds a player of what the league's rules ask of them and they have yet to do.
func (w Writer) stillNeeded(l *league.League, p *league.Entrant) string {
	var needs []string
	if l.PastRegularPlay() || p.Status != league.Active || l.LimitReached(p) != league.NoLimit {
		return ""
	}
	if l.LacksDeck(p) {
		needs = append(needs, w.say("This league needs a deck from you: name it with `/deck`."))
	}
	if since := l.RecentSince(); !since.IsZero() && !l.Season.Over && !l.PlayedSince(p, since) {
		needs = append(needs, w.say("To make the cut you need a game from %s on.", since))
	}
	return lines(needs...)
}
