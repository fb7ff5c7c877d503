package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/board"
	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// opening is the post that states a league's rules.
func opening(l *league.League) discord.Message {
	s := &l.ScoredPhase().Settings
	format := fmt.Sprintf("1v1, best of %d", s.BestOf)
	if s.Pods() {
		format = fmt.Sprintf("Pods of %d", s.PodSize)
	}
	how := "Press **Join** to play. You are pinged when you have a table."
	if s.OpenPlay() {
		how = "Play when you like, and log each game with `/report`. `/queue` finds you a table."
	}
	players := phrase.Plural(l.CountStatus(league.Active), "player")
	switch joined := l.CountStatus(league.Active); {
	case s.MaxPlayers > 0:
		players = fmt.Sprintf("%d of %s taken", joined, phrase.Plural(s.MaxPlayers, "place"))
	case joined == 0 && !l.Over():
		players = "be the first to join"
	}
	if l.PastRegularPlay() || l.Season.Over {
		how = nextStep(l)
	}
	message := card(l.Name, paragraphs(Text(s.About), lines(format+" · "+players, how)), blue, append(joinButton(l), button("My status", discordgo.SecondaryButton, ShowStatus, l.ID))...)
	message.Embeds[0].Fields = slices.Concat(field("Plan", lines(planLine(l), scheduleLine(l), limitsLine(s), hiddenLine(l))), field("Points", byPhase(l, pointsRule)), field("Ties", byPhase(l, tieRule)))
	return message
}

// byPhase states a rule, and again for each planned phase that changes it.
func byPhase(l *league.League, rule func(*settings.Settings) string) string {
	var all []string
	before := ""
	for i, phase := range phasesAhead(l) {
		text := rule(&phase.Settings)
		if text == before {
			continue
		}
		if i > 0 {
			all = append(all, say("**Once %s begins:**", phase.Name))
		}
		all, before = append(all, text), text
	}
	return lines(all...)
}

func pointsRule(s *settings.Settings) string {
	if s.Wagers() {
		rule := fmt.Sprintf("Everyone starts on %d and wagers %d%% of their score at each table. The winner takes the wagers; a draw splits them.", s.StartPoints, s.Wager)
		if s.Shuffle {
			rule += " Scores are averaged over every order of the rounds."
		}
		return rule
	}
	rule := fmt.Sprintf("Win %d, draw %d, loss %d", s.Win, s.Draw, s.Loss)
	if !s.OpenPlay() {
		rule += fmt.Sprintf(", bye %d", s.Rules().Bye)
	}
	return rule + "."
}

func tieRule(s *settings.Settings) string {
	var steps []string
	for i, key := range s.Tiebreakers {
		tiebreaker, _ := scoring.Lookup(key)
		steps = append(steps, fmt.Sprintf("%d. %s", i+1, tiebreaker.Name))
	}
	if s.TiesByEntry {
		return lines(append(steps, "A full tie goes to whoever registered first.")...)
	}
	return lines(append(steps, "A full tie is broken by a random draw, made once.")...)
}

// limitsLine states who may join, how much they may play, and what the cut takes.
func limitsLine(s *settings.Settings) string {
	var limits []string
	for _, limit := range []struct {
		applies bool
		number  int
		text    string
		count   phrase.Phrase
	}{
		{s.OpenPlay(), s.MinGames, "Ranked after %s.", phrase.Count(s.MinGames, "game")},
		{s.OpenPlay(), s.RecentDays, "The cut takes a game in the last %s.", phrase.Count(s.RecentDays, "day")},
		{true, s.MaxGames, "Your season ends after %s.", phrase.Count(s.MaxGames, "game")},
		{true, s.MaxLosses, "You are out at your %s loss.", phrase.Say("%s", board.Ordinal(s.MaxLosses))},
		{s.OpenPlay(), s.MaxGamesPerWeek, "At most %s in 7 days.", phrase.Count(s.MaxGamesPerWeek, "game")},
		{s.OpenPlay(), s.MaxMeetings, "At most %s with the same opponent.", phrase.Count(s.MaxMeetings, "game")},
		{s.OpenPlay(), s.MaxMeetingsPerWeek, "At most %s with the same opponent in 7 days.", phrase.Count(s.MaxMeetingsPerWeek, "game")},
	} {
		if limit.applies && limit.number > 0 {
			limits = append(limits, say(limit.text, limit.count))
		}
	}
	if s.LateEntry == settings.LateClosed && !s.OpenPlay() {
		limits = append(limits, "Entry closes when round 1 is paired.")
	}
	return lines(append(limits, deckRules[s.DeckRule])...)
}

var deckRules = map[settings.DeckRule]string{
	settings.DeckRequired: "You need a deck to join.",
	settings.DeckLocked:   "You need a deck to join, and keep it from your first table on.",
}
