package view

import (
	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/board"
)

// Why explains a player's rank against their neighbours, or against one other player.
func (w Writer) Why(l *league.League, player, versus *league.Entrant) (discord.Message, error) {
	s := ranking{Writer: w, Standings: board.TableOfPlayers(l, player, versus), l: l}
	own, rivals, err := s.rowsOf(player, versus)
	if err != nil {
		return discord.Message{}, err
	}
	why := s.Standings.Why(l, own, rivals, w.whyRooms())
	parts := []string{w.sentences(why.Summary)}
	for _, verdict := range why.Verdicts {
		parts = append(parts, lines(w.Phrase(verdict.Heading), w.sentences(verdict.Reasons)))
	}
	var workings []string
	for _, sum := range why.Workings {
		workings = append(workings, w.working(sum))
	}
	var buttons []discordgo.Button
	for _, rival := range rivals {
		label := w.label("%s's side", clip(rival.Entrant.Name, 32))
		buttons = append(buttons, button(label, discordgo.SecondaryButton, ShowWhy, l.ID, rival.Entrant.ID, player.ID))
	}
	if versus != nil {
		buttons = append(buttons, button(w.label("Neighbours"), discordgo.SecondaryButton, ShowWhy, l.ID, player.ID, 0))
	}
	title := w.label("Why is %s %s?", clip(player.Name, 64), board.Place(own))
	m := listing{Writer: w, title: title, head: paragraphs(parts...), items: spacedItems(workings), colour: blue}.page()
	page := s.Index(player)/s.perPage() + 1
	table := w.standingsButton(l, page)
	if !s.Current {
		table = button(table.Label, table.Style, ShowStandings, l.ID, s.Round, page)
	}
	m.Rows = rows(append(buttons, table)...)
	return m, nil
}

// rowsOf finds a player and those to compare them with.
func (s ranking) rowsOf(player, versus *league.Entrant) (own league.Standing, rivals []league.Standing, err error) {
	switch {
	case !s.Played:
		return own, nil, phrase.Refuse("No result counts in %s yet, so there is no rank to explain. Ask again after the first one.", s.l.Name)
	case player == nil:
		return own, nil, phrase.Refuse("You are not playing in %s. Name someone who is: `/why player`.", s.l.Name)
	case player == versus:
		return own, nil, phrase.Refuse("Name two different players, or leave versus out.")
	}
	for _, p := range []*league.Entrant{player, versus} {
		if _, listed := s.Of(p); p != nil && !listed {
			return own, nil, phrase.Refuse("%s is not in the standings. `/standings` shows who is.", p)
		}
	}
	own, _ = s.Of(player)
	if s.l.TableOnly() { // it has nothing to compare them on
		return own, nil, nil
	}
	if rival, named := s.Of(versus); named {
		return own, []league.Standing{rival}, nil
	}
	return own, s.Neighbours(own), nil
}
