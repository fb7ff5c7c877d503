package view

import (
	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/bot/picture"
	"podium/league"
	"podium/league/shown/board"
)

const chartFile = "ranks.png"

// finalMessages crowns the champion and gives the whole table. The function, which is nil if there is
// no picture, draws the first message's chart without reading the league.
func (w Writer) finalMessages(l *league.League) ([]discord.Message, func() ([]discord.File, error)) {
	s := w.rankingAt(l, 0)
	list := s.list(0, len(s.Rows))
	list.title, list.colour = titled(l.Name, w.label("Final standings")), amber
	list.head = paragraphs(w.honours(board.HonoursOf(l)), list.head)
	posts, buttons := list.messages(), []discordgo.Button{w.nextSeasonButton(l)}
	if l.Settings().Repeat { // the next season opens by itself
		buttons = nil
	}
	if s.Played {
		buttons = append(buttons, s.publicButtons(0)...)
	}
	posts[0].Rows = rows(buttons...)
	title, courses := l.Name, board.Chart(l)
	if courses == nil {
		return posts, nil
	}
	setPicture(&posts[0], chartFile)
	return posts, func() ([]discord.File, error) {
		png, err := picture.RankChart(w.Printer, title, chartLines(courses()))
		return pictureFiles(chartFile, png, err)
	}
}

func (w Writer) nextSeasonButton(l *league.League) discordgo.Button {
	return deedButton(w.label("Start next season"), discordgo.SuccessButton, NextSeason, l)
}

func (w Writer) honours(h board.Honours) string {
	if h.Champion == nil {
		return w.Phrase(h.Final)
	}
	return lines(w.say("🏆 **%s** is the champion!", h.Champion), w.Phrase(h.Final))
}

func chartLines(courses []board.Course) (chart []picture.Line) {
	for _, c := range courses {
		chart = append(chart, picture.Line{Player: picturePlayer(c.Member), Ranks: c.Ranks, Champion: c.Champion, Dropped: c.Dropped})
	}
	return chart
}
