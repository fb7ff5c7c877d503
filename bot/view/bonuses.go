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
	"podium/league/board"
	"podium/league/phrase"
	"podium/league/settings"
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
		return WithNote(message, "-# Only a moderator can change these now.")
	}
	listed := l.BonusesAt(t)
	p := w.turnTo(page, len(listed), discord.MaxChoices, -1)
	var options []discordgo.SelectMenuOption
	vote := ""
	for _, b := range listed[p.from:p.to] {
		if b.Limit == settings.ByVote && player == viewer {
			vote = b.Name
		} else {
			options = append(options, discordgo.SelectMenuOption{Label: bonusLabel(b), Value: b.Name, Description: limitNotes[b.Limit]})
		}
	}
	if vote != "" {
		message = WithNote(message, w.say("-# To give your vote for %s, press another player.", vote))
	}
	var players, turns []discordgo.Button
	for _, id := range t.Present() {
		b := deedButton("For "+l.Entrant(id).Name, discordgo.SecondaryButton, ShowBonuses, l, t.ID, id, p.number)
		if b.Disabled = id == player; b.Disabled {
			b.Style = discordgo.PrimaryButton
		}
		players = append(players, b)
	}
	for number := 1; number <= p.pages && p.pages > 1; number++ {
		b := deedButton(fmt.Sprintf("Page %d", number), discordgo.SecondaryButton, ShowBonuses, l, t.ID, player, number, 1) // the last number keeps the ids apart
		b.Disabled, turns = number == p.number, append(turns, b)
	}
	message.Rows = slices.Concat(rows(players...),
		bonusSelect("Record for "+l.Entrant(player).Name, deed(PickBonus, l, t.ID, player, p.number), options),
		rows(turns...),
		bonusSelect("Take back", deed(TakeBackBonus, l, t.ID, player, p.number), w.takeBackOptions(l, t, viewer)))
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

var limitNotes = map[settings.Limit]string{
	settings.EachTime:    "Pick it again for each time",
	settings.OnceASeason: "Once a season",
	settings.ByVote:      "Your vote",
}

func bonusLabel(b settings.Bonus) string {
	return clip(isolate(fmt.Sprintf("%s (%+d)", b.Name, b.Points)), discord.MaxChoiceText)
}

// takeBackOptions lists the latest that a viewer can take back. `/bonus` reaches the rest.
func (w Writer) takeBackOptions(l *league.League, t *league.Table, viewer int) (options []discordgo.SelectMenuOption) {
	for _, b := range slices.Backward(t.Bonuses) {
		value := strconv.Itoa(b.Entrant) + " " + b.Name
		offered := slices.ContainsFunc(options, func(o discordgo.SelectMenuOption) bool { return o.Value == value })
		if b.Times > 0 && (viewer == 0 || b.By == viewer) && !offered && len(options) < discord.MaxChoices && discord.Length(value) <= discord.MaxChoiceText {
			options = append(options, discordgo.SelectMenuOption{Label: clip(isolate(b.Name+" for "+l.Entrant(b.Entrant).Name), discord.MaxChoiceText), Value: value})
		}
	}
	return options
}

// TakenBack reads a value of the menu that takes a bonus back.
func TakenBack(value string) league.BonusEntry {
	id, name, _ := strings.Cut(value, " ")
	entrant, _ := strconv.Atoi(id)
	return league.BonusEntry{Entrant: entrant, Name: name}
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
		all = append(all, "None so far.")
	} else if !t.Settled() {
		all = append(all, "-# They count once the table's result does.")
	}
	if t.BonusDisputed() {
		all = append(all, "-# A disputed change is left out until a moderator rules.")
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
	return p.finish(card("Bonuses", cmp.Or(lines(all...), "There are none."), blue), ListBonuses, l, 0)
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
	return []discordgo.Button{button("All bonuses", discordgo.SecondaryButton, ListBonuses, l.ID, 0, 1)}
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
		return addressed(l, t.Others(b.By), lines(text, "That bonus has been disputed or ruled on before, so this counts once a moderator agrees."))
	}
	if b.Disputed() {
		return addressed(l, t.Others(b.By), lines(text, w.say("Disputed by %s, so it does not count until a moderator rules.", l.Entrant(b.Change.Objector))))
	}
	return addressed(l, t.Others(b.By), lines(text, w.say("-# It can be disputed until %s.", b.Change.Answer.Ends)),
		deedButton("Dispute the bonus", discordgo.SecondaryButton, DisputeBonus, l, t.ID, b.Change.ID))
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
	text := w.say("%s: %s. That bonus has been disputed or ruled on before.", l.Title(t), l.DescribeChange(*b))
	if objector := l.Entrant(b.Change.Objector); objector != nil {
		text = w.say("%s: %s, and %s disputes it.", l.Title(t), l.DescribeChange(*b), objector)
	}
	return w.callToTable(l, p.Table, thread, text, "Moderators: rule with a button, or with `/bonus`.",
		deedButton("Let it stand", discordgo.PrimaryButton, SettleBonus, l, t.ID, p.Report, 1),
		deedButton("Undo it", discordgo.PrimaryButton, SettleBonus, l, t.ID, p.Report, 0))
}

func (w Writer) bonusDisputeOver(*league.League, league.Post) discord.Message {
	return plain("-# The dispute about a bonus is over.")
}
