package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/rules/settings"
	"podium/league/shown/board"
)

// bonusesAtOnce bounds the posts that one use of a menu makes.
const bonusesAtOnce = 5

// BonusMenu shows a table's bonuses, with menus to record some for one of its players and to take back the viewer's own.
// viewer is 0 for a moderator who is not at the table.
func (w Writer) BonusMenu(l *league.League, t *league.Table, viewer, player, page int, heading phrase.Phrase) discord.Message {
	if !t.Plays(player) && len(t.Present()) > 0 {
		player = t.Present()[0]
	}
	message := plain(lines(w.Phrase(heading), w.say("**Bonuses** · %s", l.Title(t)), w.recordedBonuses(l, t)))
	if viewer != 0 && !l.TakesBonuses(t) {
		return WithNote(message, w.say("-# Only a moderator can change these now."))
	}
	listed := l.BonusesAt(t)
	p := w.turnTo(page, len(listed), discord.MaxChoices, -1)
	var options []discordgo.SelectMenuOption
	vote := ""
	for _, b := range listed[p.from:p.to] {
		if b.Limit == settings.ByVote && player == viewer {
			vote = b.Name
		} else {
			note := w.Printer.Text(limitNotes[b.Limit])
			options = append(options, discordgo.SelectMenuOption{Label: bonusLabel(b), Value: b.Name, Description: note})
		}
	}
	if vote != "" {
		message = WithNote(message, w.say("-# To give your vote for %s, press another player.", vote))
	}
	var players, turns []discordgo.Button
	for _, id := range t.Present() {
		b := deedButton(w.label("For %s", l.Entrant(id)), discordgo.SecondaryButton, ShowBonuses, l, t.ID, id, p.number)
		if id == player {
			b.Disabled, b.Style = true, discordgo.PrimaryButton
		}
		players = append(players, b)
	}
	for number := 1; number <= p.pages && p.pages > 1; number++ {
		// The last number keeps its ID apart from that of a player's button.
		b := deedButton(w.label("Page %s", number), discordgo.SecondaryButton, ShowBonuses, l, t.ID, player, number, 1)
		b.Disabled = number == p.number
		turns = append(turns, b)
	}
	message.Rows = slices.Concat(rows(players...),
		bonusSelect(w.label("Record for %s", l.Entrant(player)), deed(PickBonus, l, t.ID, player, p.number), options),
		rows(turns...),
		bonusSelect(w.label("Take back"), deed(TakeBackBonus, l, t.ID, player, p.number), w.takeBackOptions(l, t, viewer)))
	return message
}

func bonusSelect(placeholder string, action Action, options []discordgo.SelectMenuOption) []discordgo.ActionsRow {
	if len(options) == 0 {
		return nil
	}
	return []discordgo.ActionsRow{{Components: []discordgo.MessageComponent{discordgo.SelectMenu{
		MenuType: discordgo.StringSelectMenu, CustomID: action.String(), Placeholder: clip(isolate(placeholder), discord.MaxChoiceText),
		Options: options, MaxValues: min(len(options), bonusesAtOnce),
	}}}}
}

var limitNotes = map[settings.Limit]phrase.Phrase{
	settings.EachTime:    phrase.Say("Pick it again for each time"),
	settings.OnceASeason: phrase.Say("Once a season"),
	settings.ByVote:      phrase.Say("Your vote"),
}

func bonusLabel(b settings.Bonus) string {
	return clip(isolate(fmt.Sprintf("%s (%+d)", b.Name, b.Points)), discord.MaxChoiceText)
}

// takeBackOptions lists the latest that a viewer can take back. `/bonus` reaches the rest.
func (w Writer) takeBackOptions(l *league.League, t *league.Table, viewer int) (options []discordgo.SelectMenuOption) {
	for _, b := range slices.Backward(t.Bonuses) {
		value := strconv.Itoa(b.Entrant) + " " + b.Name
		offered := slices.ContainsFunc(options, func(o discordgo.SelectMenuOption) bool { return o.Value == value })
		fits := len(options) < discord.MaxChoices && discord.Length(value) <= discord.MaxChoiceText
		if b.Times > 0 && (viewer == 0 || b.By == viewer) && !offered && fits {
			label := w.label("%s for %s", b.Name, l.Entrant(b.Entrant))
			options = append(options, discordgo.SelectMenuOption{Label: clip(isolate(label), discord.MaxChoiceText), Value: value})
		}
	}
	return options
}

// TakenBack reads a value of the menu that takes a bonus back.
func TakenBack(value string) play.BonusEntry {
	id, name, _ := strings.Cut(value, " ")
	entrant, _ := strconv.Atoi(id)
	return play.BonusEntry{Entrant: entrant, Name: name}
}

// recordedBonuses has a line for each player who has any at a table.
func (w Writer) recordedBonuses(l *league.League, t *league.Table) string {
	var all []string
	for _, id := range t.Present() {
		var earned []string
		for _, line := range t.BonusLines(id) {
			text := Text(line.Name)
			if line.Times > 1 {
				text += fmt.Sprintf(" ×%d", line.Times)
			}
			earned = append(earned, fmt.Sprintf("%s (%+d)", text, line.Points))
		}
		if len(earned) > 0 {
			all = append(all, clip("- **"+name(l, id)+"**: "+strings.Join(earned, ", "), discord.MaxContent/(len(t.Seats)+2)))
		}
	}
	if len(all) == 0 {
		all = append(all, w.say("None so far."))
	} else if !t.Settled() {
		all = append(all, w.say("-# They count once the table's result does."))
	}
	if t.BonusDisputed() {
		all = append(all, w.say("-# A disputed change is left out until a moderator rules."))
	}
	return lines(all...)
}

// BonusList is a page of a league's whole list, for someone who has no table to record at.
func (w Writer) BonusList(l *league.League, page int) discord.Message {
	listed := l.ScoredPhase().Settings.Bonuses
	p := w.turnTo(page, len(listed), discord.MaxChoices, -1)
	var all []string
	for _, b := range listed[p.from:p.to] {
		all = append(all, w.Phrase(board.BonusRule(b)))
	}
	return p.finish(card(w.label("Bonuses"), cmp.Or(lines(all...), w.say("There are none.")), blue), ListBonuses, l, 0)
}

func (w Writer) bonusButton(l *league.League, t *league.Table) []discordgo.Button {
	if !l.TakesBonuses(t) {
		return nil
	}
	return w.moveButtons(l, t, []board.Move{{Deed: board.Bonuses}})
}

// bonusListButton is for the opening post, which has room for only the start of a long list.
func (w Writer) bonusListButton(l *league.League) []discordgo.Button {
	if len(l.ScoredPhase().Settings.Bonuses) == 0 {
		return nil
	}
	return []discordgo.Button{button(w.label("All bonuses"), discordgo.SecondaryButton, ListBonuses, l.ID, 0, 1)}
}

// drawnLine names a round's rotating bonuses, if it has any.
func (w Writer) drawnLine(l *league.League, round int) string {
	if r := l.Round(round); r != nil {
		if drawn := l.Phase(r.Phase).Drawn(round); len(drawn) > 0 {
			return clip(w.say("**Rotating bonuses:** %s", league.ListBonuses(drawn)), fieldSize)
		}
	}
	return ""
}

// BonusChoices offers some bonuses by name.
func BonusChoices(bonuses []settings.Bonus, typed string) (choices []discord.Choice) {
	for _, b := range bonuses {
		choices = append(choices, discord.Choice{Name: bonusLabel(b), Value: b.Name})
	}
	return Matching(choices, typed)
}

// BonusIn is the name in the label of a suggested bonus, which Discord may send in place of its value.
func BonusIn(s *settings.Settings, label string) string {
	if at := slices.IndexFunc(s.Bonuses, func(b settings.Bonus) bool { return bonusLabel(b) == label }); at >= 0 {
		return s.Bonuses[at].Name
	}
	return label
}

func (w Writer) bonusPost(l *league.League, t *league.Table, p league.Post) []Piece {
	b := t.ChangedBonus(p.Report)
	if b == nil || l.Over() {
		return nil
	}
	text := w.say("%s: %s.", l.Title(t), l.DescribeChange(*b))
	if b.Disputed() && b.Change.Objector == 0 {
		note := w.say("That bonus has been disputed or ruled on before, so this counts once a moderator agrees.")
		return addressed(l, t.Others(b.By), lines(text, note))
	}
	if b.Disputed() {
		note := w.say("Disputed by %s, so it does not count until a moderator rules.", l.Entrant(b.Change.Objector))
		return addressed(l, t.Others(b.By), lines(text, note))
	}
	return addressed(l, t.Others(b.By), lines(text, w.say("-# It can be disputed until %s.", b.Change.Answer.Ends)),
		deedButton(w.label("Dispute the bonus"), discordgo.SecondaryButton, DisputeBonus, l, t.ID, b.Change.ID))
}

// pastBonus leaves a change on record, once it can no longer be disputed.
func (w Writer) pastBonus(l *league.League, p league.Post) discord.Message {
	if l.Table(p.Table) == nil {
		return w.withdrawnReport(l, p)
	}
	return w.Say("-# %s", p.Text)
}

func (w Writer) bonusDisputePost(l *league.League, p league.Post, thread string) []Piece {
	t := l.Table(p.Table)
	if t == nil || l.Over() || t.ChangedBonus(p.Report) == nil {
		return nil
	}
	b := t.ChangedBonus(p.Report)
	why := w.say("That bonus has been disputed or ruled on before.")
	if objector := l.Entrant(b.Change.Objector); objector != nil {
		why = w.say("%s disputes it.", objector)
	}
	text := w.say("%s: %s.", l.Title(t), l.DescribeChange(*b)) + " " + why
	return w.callToTable(l, p.Table, thread, text, w.say("Moderators: rule with a button, or with `/bonus`."),
		deedButton(w.label("Let it stand"), discordgo.PrimaryButton, SettleBonus, l, t.ID, p.Report, 1),
		deedButton(w.label("Undo it"), discordgo.PrimaryButton, SettleBonus, l, t.ID, p.Report, 0))
}

func (w Writer) bonusDisputeOver(*league.League, league.Post) discord.Message {
	return w.Say("-# The dispute about a bonus is over.")
}
