package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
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
	message := card(l.Name, lines(format+" · "+players, how), blue, append(joinButton(l), button("My status", discordgo.SecondaryButton, ShowStatus, l.ID))...)
	message.Embeds[0].Fields = slices.Concat(field("Plan", lines(planLine(l), scheduleLine(l), limitsLine(s))), field("Points", byPhase(l, pointsRule)), field("Ties", byPhase(l, tieRule)))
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

func limitsLine(s *settings.Settings) string {
	var limits []string
	for _, limit := range []struct {
		games int
		text  string
	}{{s.MinGames, "Ranked after %s."}, {s.MaxGamesPerWeek, "At most %s in 7 days."}, {s.MaxMeetings, "At most %s with the same opponent."}} {
		if s.OpenPlay() && limit.games > 0 {
			limits = append(limits, fmt.Sprintf(limit.text, phrase.Plural(limit.games, "game")))
		}
	}
	return lines(limits...)
}
