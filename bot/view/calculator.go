package view

import (
	"errors"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
	"podium/league/shown/board"
)

// CalculatorInput is the options of `/calculator`, as typed.
type CalculatorInput struct {
	Record, Games, Opponents, OpponentGames string
	Players                                 int
}

var samples = []struct {
	label phrase.Phrase
	CalculatorInput
}{
	{phrase.Say("A 3-1 night"), CalculatorInput{
		Record: "3-1", Games: "7-3", Opponents: "3-1, 3-1, 2-2, 2-2", OpponentGames: "6-3, 7-4, 5-5, 4-5",
	}},
	{phrase.Say("With a draw"), CalculatorInput{Record: "2-1-1", Games: "5-4-1"}},
	{phrase.Say("The floor"), CalculatorInput{Opponents: "3-1, 2-2, 1-3, 0-4"}},
	{phrase.Say("24 players"), CalculatorInput{Players: 24}},
}

// Calculator works out what it can from typed records and a number of players.
// With nothing typed it offers samples.
func (w Writer) Calculator(in CalculatorInput) (discord.Message, error) {
	parts, err := w.percentages(in)
	if err != nil {
		return discord.Message{}, err
	}
	if in.Players != 0 {
		if in.Players < 2 || in.Players > league.MaxPlayers {
			return discord.Message{}, phrase.Refuse("A league has 2 to %s players. Give players a number in that range.", league.MaxPlayers)
		}
		parts = append(parts, w.usualPlans(in.Players))
	}
	if len(parts) == 0 {
		return card(w.label("Calculator"), w.Phrase(calculatorGuide), blue, w.sampleButtons(-1)...), nil
	}
	return listing{Writer: w, title: w.label("Calculator"), items: spacedItems(parts), colour: blue}.page(), nil
}

var calculatorGuide = phrase.Say("Tiebreakers from records, typed as wins-losses or wins-losses-draws.\n\n" +
	"`record` your matches: MW%\n" +
	"`games` your games: GW%\n" +
	"`opponents` their matches: OMW%\n" +
	"`opponent-games` theirs: OGW%\n" +
	"`players` usual rounds and cut\n\n" +
	"Give any of them, or try a sample.")

// CalculatorSample works out one of the samples, and shows the command that gives it.
func (w Writer) CalculatorSample(n int) (discord.Message, error) {
	if n < 0 || n >= len(samples) {
		return discord.Message{}, phrase.Refuse("That sample is gone. `/calculator` offers the present ones.")
	}
	in := samples[n].CalculatorInput
	command := "/calculator"
	for _, option := range in.options() {
		if option.text != "" {
			command += " " + string(option.name) + ":" + option.text
		}
	}
	if in.Players != 0 {
		command += fmt.Sprintf(" players:%d", in.Players)
	}
	m, err := w.Calculator(in)
	m.Content, m.Rows = "`"+command+"`", rows(w.sampleButtons(n)...)
	return m, err
}

func (w Writer) sampleButtons(shown int) []discordgo.Button {
	buttons := make([]discordgo.Button, len(samples))
	for n, sample := range samples {
		buttons[n] = button(w.Printer.Text(sample.label), discordgo.SecondaryButton, ShowSample, 0, n)
		buttons[n].Disabled = n == shown
	}
	return buttons
}

// recordOption is a typed option and the percentage that it gives.
type recordOption struct {
	name  phrase.Key
	text  string
	list  bool
	gives func(scoring.Percentages) scoring.Working
}

func (in CalculatorInput) options() []recordOption {
	return []recordOption{
		{"record", in.Record, false, func(p scoring.Percentages) scoring.Working { return p.MW }},
		{"games", in.Games, false, func(p scoring.Percentages) scoring.Working { return p.GW }},
		{"opponents", in.Opponents, true, func(p scoring.Percentages) scoring.Working { return p.OMW }},
		{"opponent-games", in.OpponentGames, true, func(p scoring.Percentages) scoring.Working { return p.OGW }},
	}
}

func (o recordOption) read() ([]scoring.TypedRecord, error) {
	typed, err := scoring.ParseRecords(o.text)
	var unread scoring.NotARecordError
	switch {
	case errors.As(err, &unread):
		return nil, phrase.Refuse("In %s, “%s” is not a record. Type wins-losses, as in 3-1, or add draws, as in 3-1-1.",
			o.name, clip(unread.Text, 40))
	case !o.list && (err != nil || len(typed) > 1):
		return nil, phrase.Refuse("Give %s one total, such as 7-3.", o.name)
	case err != nil:
		return nil, phrase.Refuse("Give %s %s records at most.", o.name, scoring.MaxTypedRecords)
	}
	return typed, nil
}

func (w Writer) percentages(in CalculatorInput) ([]string, error) {
	rules := presetSettings(settings.Swiss).Rules()
	var parts []string
	for _, option := range in.options() {
		typed, err := option.read()
		if err != nil {
			return nil, err
		}
		if len(typed) == 0 {
			continue
		}
		// An option gives one percentage, which reads either the matches or the games.
		records := make([]scoring.Record, len(typed))
		for i, r := range typed {
			records[i] = scoring.Record{
				Wins: r.Wins, Losses: r.Losses, Draws: r.Draws,
				GameWins: r.Wins, GameLosses: r.Losses, GameDraws: r.Draws,
			}
		}
		sum := option.gives(scoring.Calculate(rules, records[0], records))
		sum.Tiebreaker.Name = sum.Tiebreaker.Short
		if !option.list {
			sum.Tiebreaker.Name = phrase.Say("%s at %s", sum.Tiebreaker.Short, typed[0])
		}
		parts = append(parts, w.working(board.Arithmetic(sum, 1, func(term scoring.Term) (when, who phrase.Phrase) {
			return phrase.Say("#%s", term.Opponent+1), phrase.Say("%s", typed[term.Opponent])
		}, w.whyRooms().Sum)))
	}
	if len(parts) > 0 {
		parts = append(parts, lines(
			w.say("A win is %s {point|points} and a draw %s.", rules.Win, rules.Draw),
			w.say("The floor is %s%.", league.Rounded(100*rules.Floor.Float(), 1))))
	}
	return parts, nil
}

func presetSettings(preset settings.Preset) *settings.Settings {
	usual, _ := settings.New(string(preset)) // fails only on a name that is not a preset's
	return &usual
}

// usualPlans gives the usual length of a league, for 1v1 and for pods.
func (w Writer) usualPlans(players int) string {
	return paragraphs(w.usualPlan(players, presetSettings(settings.Swiss)), w.usualPlan(players, presetSettings(settings.MMTA)))
}

func (w Writer) usualPlan(players int, s *settings.Settings) string {
	usual := pairing.Suggest(players, s.Pods())
	if usual.Rounds == 0 {
		return ""
	}
	heading := w.say("**%s {player|players}, 1v1**", players)
	if s.Pods() {
		heading = w.say("**%s {player|players}, pods**", players)
	}
	length := w.say("%s {round|rounds}, no cut", usual.Rounds)
	if usual.Cut > 0 {
		length = w.say("%s {round|rounds}, then a Top %s", usual.Rounds, usual.Cut)
	}
	plan := []string{heading, length}
	if points := pairing.PointsForCut(players, usual.Rounds, usual.Cut, s.TableSize(), s.Win, s.Draw); points > 0 {
		plan = append(plan, w.say("Usual line: **%s {point|points}** (%s a win)", points, s.Win), w.say("On the line, tiebreakers decide."))
	}
	if points := pairing.SafePoints(players, usual.Rounds, usual.Cut, s.TableSize(), s.Win, s.Draw); points > 0 {
		plan = append(plan, w.say("Safe: **%s {point|points}**, if tables follow the standings.", points))
	}
	return lines(plan...)
}
