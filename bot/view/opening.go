package view

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/rules/settings"
	"podium/league/shown/board"
)

// opening is the post that states a league's rules.
func (w Writer) opening(l *league.League) discord.Message {
	s := &l.ScoredPhase().Settings
	text := paragraphs(Text(s.About), lines(w.Phrase(board.Format(s))+" · "+w.turnout(l), w.howToPlay(l)))
	status := button(w.label("My status"), discordgo.SecondaryButton, ShowStatus, l.ID)
	message := card(l.Name, text, blue, append(slices.Concat(w.joinButton(l), w.logGameButton(l)), status)...)
	more := w.bonusListButton(l)
	if s.OnClock() || s.SignUp == settings.EachRound { // where a moderator can see who has come
		more = append(more, w.attendanceButton(l)...)
	}
	message.Rows = append(message.Rows, rows(more...)...)
	message.Embeds[0].Fields = field(w.label("Plan"), lines(
		w.planLine(l), w.sentences(board.Shape(l)), w.scheduleLine(l), w.sentences(board.Pace(s)),
		w.sentences(board.Limits(s)), w.hiddenLine(l), w.circuitLine(l)))
	for _, rule := range board.Scoring(l) {
		message.Embeds[0].Fields = append(message.Embeds[0].Fields, field(w.Printer.Text(rule.Name), w.sentences(rule.Lines))...)
	}
	return message
}

func (w Writer) turnout(l *league.League) string {
	joined, places := l.CountStatus(league.Active), l.ScoredPhase().Settings.MaxPlayers
	switch {
	case places > 0:
		return w.say("%s of %s {place|places} taken", joined, places)
	case joined == 0 && !l.Over():
		return w.say("be the first to join")
	}
	return w.say("%s {player|players}", joined)
}

// howToPlay is for a newcomer. Once nobody can join, it says what happens next.
func (w Writer) howToPlay(l *league.League) string {
	switch {
	case l.PastRegularPlay() || l.Season.Over || l.EntryClosed() || l.Narrowed():
		return w.nextStep(l)
	case l.ScoredPhase().Settings.OpenPlay():
		return w.say("Play when you like, and log each game with the button or `/report`. `/queue` finds you a table.")
	case l.SigningUp():
		return w.say("Press **Join** to play the next round. For each round after that, press **I'm in** when I ask.")
	}
	return w.say("Press **Join** to play. You are pinged when you have a table.")
}

func (w Writer) circuitLine(l *league.League) string {
	return onlyIf(l.Circuit() != "", w.say("`/leaderboard` shows **%s**, which this counts toward.", l.Circuit()))
}
