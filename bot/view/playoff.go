package view

import (
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/bot/picture"
	"podium/league"
	"podium/league/rules/bracket"
	"podium/league/shown/board"
)

const bracketFile = "bracket.png"

// bracketMessage shows the playoff. The function, which is nil if there is no picture, draws it
// without reading the league.
func (w Writer) bracketMessage(l *league.League) (discord.Message, func() ([]discord.File, error)) {
	if l.Playoff() == nil {
		return card(titled(l.Name, w.label("Playoff")), w.say("There is no playoff. A moderator starts one with `/cut`."), grey), nil
	}
	b := l.Bracket()
	m := w.playoffText(l, b)
	m.Rows = rows(w.statusButton(l), button(w.label("All tables"), discordgo.SecondaryButton, ShowPairings, l.ID, 0, 0))
	if b == nil {
		return m, nil
	}
	setPicture(&m, bracketFile)

	title, playoff := titled(l.Name, l.CurrentPhase().Name), l.Playoff()
	var seeds []picture.Player
	for _, id := range playoff.Seeds {
		seeds = append(seeds, picturePlayer(l.Entrant(id).Member))
	}
	scores := map[int]map[int]int{}
	for _, t := range l.PlayoffTables() {
		if t.State() == league.Decided && !t.Forfeit && t.Result().Games() != "" {
			scores[t.Slot] = map[int]int{}
			for _, seat := range t.Seats {
				scores[t.Slot][playoff.SeedOf(seat.Entrant)] = seat.GameWins
			}
		}
	}
	champion := 0
	if p := board.HonoursOf(l).Champion; p != nil {
		champion = playoff.SeedOf(p.ID)
	}
	return m, func() ([]discord.File, error) {
		png, err := picture.Bracket(w.Printer, title, b, seeds, scores, champion)
		return pictureFiles(bracketFile, png, err)
	}
}

// setPicture shows one of a message's files at its foot.
func setPicture(m *discord.Message, file string) {
	m.Embeds[len(m.Embeds)-1].Image = &discordgo.MessageEmbedImage{URL: "attachment://" + file}
}

func picturePlayer(p league.Member) picture.Player {
	return picture.Player{Name: p.Name, Username: p.Username}
}

func pictureFiles(name string, png []byte, err error) ([]discord.File, error) {
	if err != nil {
		return nil, fmt.Errorf("drawing %s: %w", name, err)
	}
	return []discord.File{{Name: name, Data: png}}, nil
}

// playoffText has every table that fits one message. The earliest results are left out first.
func (w Writer) playoffText(l *league.League, b *bracket.Bracket) discord.Message {
	s := tableList{Writer: w, l: l, playoff: true, results: true, tables: l.PlayoffTables()}
	list := listing{Writer: w, title: titled(l.Name, w.label("Playoff")), head: w.playoffHeading(l, b), colour: amber}
	for fromStage := 1; ; fromStage++ {
		more := false
		if b == nil {
			list.items = s.items()
		} else {
			list.items = s.slots(b, fromStage)
			more = fromStage < b.Slots[len(b.Slots)-1].Stage
		}
		messages := list.squeezed()
		if len(messages) > 1 && more {
			continue
		}
		if len(messages) > 1 || fromStage > 1 {
			setFooter(&messages[0], w.label("Press All tables for the rest."))
		}
		return messages[0]
	}
}

func (w Writer) playoffHeading(l *league.League, b *bracket.Bracket) string {
	heading := "**" + Text(l.CurrentPhase().Name) + "**"
	if b == nil {
		return heading
	}
	switch b.Style {
	case bracket.Single:
		heading += " · " + w.say("single elimination")
	case bracket.Double:
		heading += " · " + w.say("double elimination")
	case bracket.Pods:
	}
	switch h := board.HonoursOf(l); {
	case h.Champion != nil:
		return lines(heading, w.say("🏆 **%s** wins", h.Champion))
	case !h.Final.Empty():
		return lines(heading, w.Phrase(h.Final))
	}
	return lines(heading, w.say("The better seed plays first."))
}

// slots shows a bracket's tables and who waits for one, without the results before a stage.
func (s tableList) slots(b *bracket.Bracket, fromStage int) []string {
	var items []string
	stages := stageHeadings{spaced: b.Style == bracket.Pods}
	for _, slot := range b.Slots {
		at := slices.IndexFunc(s.tables, func(t *league.Table) bool { return t.Slot == slot.ID })
		switch {
		case slot.Stage < fromStage && slot.Winner != 0:
		case at >= 0:
			items = append(items, stages.under(s.Phrase(slot.Name), s.table(s.tables[at], 0)))
		case slot.Seeds[0] != 0:
			items = append(items, stages.under(s.Phrase(slot.Name), s.waitingSlot(s.l, slot)))
		}
	}
	return items
}

func (w Writer) waitingSlot(l *league.League, slot bracket.Slot) string {
	var seats []string
	for _, seed := range slot.Seeds {
		if seed != 0 {
			id := l.Playoff().Seeds[seed-1]
			seats = append(seats, seedTag(l, id)+name(l, id))
		}
	}
	open := len(slot.Seeds) - len(seats)
	switch {
	case len(slot.Seeds) <= 2:
		seats = append(seats, "…", "…") // for those still to be won
		return w.versus(seats[0], seats[1])
	case open > 0:
		return lines(append(seats, "└ "+w.say("%s {seat|seats} to be won", open))...)
	}
	return lines(seats...)
}

func seedTag(l *league.League, entrant int) string {
	playoff := l.Playoff()
	seed := playoff.SeedOf(entrant)
	if seed == 0 {
		return ""
	}
	return fmt.Sprintf("`%d` ", seed)
}

// stageHeadings heads a run of tables with the name that they share.
type stageHeadings struct {
	last   string
	spaced bool // tables take several lines, and so need one between them
}

func (p *stageHeadings) under(stage, item string) string {
	first, same := p.last == "", p.last == stage
	p.last = stage
	if !same {
		item = "**" + stage + "**\n" + item
	}
	if !first && (!same || p.spaced) {
		item = "\n" + item
	}
	return item
}
