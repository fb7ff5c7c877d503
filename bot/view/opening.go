package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/board"
	"podium/league/phrase"
)

// opening is the post that states a league's rules.
func (w Writer) opening(l *league.League) discord.Message {
	s := &l.ScoredPhase().Settings
	how := "Press **Join** to play. You are pinged when you have a table."
	if s.OpenPlay() {
		how = "Play when you like, and log each game with the button or `/report`. `/queue` finds you a table."
	}
	players := phrase.Plural(l.CountStatus(league.Active), "player")
	switch joined := l.CountStatus(league.Active); {
	case s.MaxPlayers > 0:
		players = fmt.Sprintf("%d of %s taken", joined, phrase.Plural(s.MaxPlayers, "place"))
	case joined == 0 && !l.Over():
		players = "be the first to join"
	}
	if l.PastRegularPlay() || l.Season.Over || l.EntryClosed() || l.Narrowed() {
		how = w.nextStep(l)
	}
	message := card(l.Name, paragraphs(Text(s.About), lines(w.Phrase(board.Format(s))+" · "+players, how)), blue, append(slices.Concat(w.joinButton(l), w.logGameButton(l)), button("My status", discordgo.SecondaryButton, ShowStatus, l.ID))...)
	message.Rows = append(message.Rows, rows(w.bonusListButton(l)...)...)
	message.Embeds[0].Fields = field("Plan", lines(w.planLine(l), w.sentences(board.Shape(l)), w.scheduleLine(l), w.sentences(board.Pace(s)), w.sentences(board.Limits(s)), w.hiddenLine(l), w.circuitLine(l)))
	for _, rule := range board.Scoring(l) {
		message.Embeds[0].Fields = append(message.Embeds[0].Fields, field(rule.Name, w.sentences(rule.Lines))...)
	}
	return message
}

func (w Writer) circuitLine(l *league.League) string {
	return onlyIf(l.Circuit() != "", w.say("`/leaderboard` shows **%s**, which this counts toward.", l.Circuit()))
}
