package view

import (
	"fmt"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/shown/board"
)

// Standings is a page of the table after a round. Round 0 is now, and page 0 is the viewer's.
func (w Writer) Standings(l *league.League, viewer *league.Entrant, round, page int) (discord.Message, error) {
	if round != 0 && l.OpenPlay() {
		return discord.Message{}, phrase.Refuse("%s is open play, which has no rounds. Leave the round out.", l.Name)
	}
	if round != 0 && l.Round(round) == nil {
		return discord.Message{}, w.refuseRound(l, round)
	}
	s := w.rankingAt(l, round)
	s.viewer = viewer
	mine, _ := s.Of(viewer)
	p := w.turnTo(page, len(s.Rows), s.perPage(), s.Index(viewer))
	var actions []discordgo.Button
	if s.Current && s.Played && mine.Entrant != nil {
		actions = append(actions, button(w.label("Why?"), discordgo.PrimaryButton, ShowWhy, l.ID, 0, 0))
	}
	if !l.StandingsHidden() {
		actions = append(actions, deedButton(w.label("Share"), discordgo.SecondaryButton, ShareStandings, l, round))
	}
	return p.finish(s.list(p.from, p.to).page(), ShowStandings, l, round, w.roundSteps(ShowStandings, l, s.Round), actions), nil
}

// standingsMessages is the whole table for the channel, now or after a round.
func (w Writer) standingsMessages(l *league.League, round int) []discord.Message {
	if l.Round(round) == nil {
		round = 0
	}
	s := w.rankingAt(l, round)
	posts := s.list(0, len(s.Rows)).messages()
	posts[len(posts)-1].Rows = rows(s.publicButtons(round)...)
	return posts
}

// liveStandings is the top of the table, for the message that follows the results.
func (w Writer) liveStandings(l *league.League) discord.Message {
	if l.StandingsHidden() {
		return w.hiddenStandings(l)
	}
	s := w.rankingAt(l, 0)
	shown := min(s.perPage(), len(s.Rows))
	list := s.list(0, shown)
	list.title = w.label("%s · Live standings", l.Name)
	if !s.Played && shown > 0 { // a line each would push the first pairings off the screen
		list.items = nil
		for left, groups := shown, s.Groups; left > 0; groups = groups[1:] {
			var players []int
			for _, line := range groups[0].Lines[:min(left, len(groups[0].Lines))] {
				players = append(players, line.Entrant.ID)
			}
			list.items, left = append(list.items, lines(w.bold(groups[0].Title), names(l, players))), left-len(players)
		}
	}
	if rest := len(s.Rows) - shown; rest > 0 {
		list.items = append(list.items, w.say("…and %s more", rest))
	}
	m := list.page()
	m.Rows = rows(s.publicButtons(0)...)
	return m
}

// ranking is a table with what it takes to show it.
type ranking struct {
	Writer

	board.Standings
	l      *league.League
	viewer *league.Entrant
}

func (w Writer) rankingAt(l *league.League, round int) ranking {
	return ranking{Writer: w, Standings: board.StandingsOf(l, round), l: l}
}

func (s ranking) publicButtons(round int) []discordgo.Button {
	buttons := []discordgo.Button{button(s.label("My row"), discordgo.PrimaryButton, ShowStandings, s.l.ID, round, 0)}
	if s.Current && s.Played {
		buttons = append(buttons, button(s.label("Why?"), discordgo.SecondaryButton, ShowWhy, s.l.ID, 0, 0))
	}
	return buttons
}

// list shows some of the rows.
func (s ranking) list(from, to int) listing {
	list := listing{Writer: s.Writer, title: s.label("%s · Standings", s.l.Name), head: s.Phrase(s.Moment), colour: blue}
	switch {
	case s.Frozen:
		list.head = lines(list.head, s.say("-# Frozen at the cut: playoff results change no rank."))
	case len(s.Rows) == 0 && !s.l.Over():
		list.head = inLine(list.head, s.say("Join with `/register`."))
	}
	shown := s.Lines[from:to]
	if !s.Played {
		for i, line := range shown {
			list.items = append(list.items, lines(s.groupHeading(shown, i), "• "+s.player(line)))
		}
		return list
	}
	if mine, listed := s.Of(s.viewer); listed {
		list.head = lines(list.head, s.say("You are **%s**.", board.Place(mine)))
	}
	g := s.grid(shown)
	list.columns, list.foot = g.heading(), s.legend()
	for i, line := range shown {
		item := g.line(i, s.player(line), s.playerWidth(line), line.Entrant == s.viewer)
		if line.Unranked && (i == 0 || !shown[i-1].Unranked) {
			item = lines(s.say("**Unranked: under %s {game|games}**", s.Settings.MinGames), item)
		}
		if line.CutBelow {
			item = lines(item, s.say("───── %s ─────", s.CutTitle))
		}
		list.items = append(list.items, lines(s.groupHeading(shown, i), item))
	}
	return list
}

// groupHeading goes above one of a page's lines, if that is the first shown of its group.
func (w Writer) groupHeading(shown []board.Line, i int) string {
	if i > 0 && shown[i-1].Group == shown[i].Group && shown[i-1].Behind == shown[i].Behind {
		return ""
	}
	return w.bold(board.GroupTitle(shown[i].Standing))
}

func (w Writer) bold(text phrase.Phrase) string {
	if text.Empty() {
		return ""
	}
	return "**" + w.Phrase(text) + "**"
}

// player is a row's name with its marks.
func (s ranking) player(line board.Line) string {
	if line.Entrant == s.viewer {
		return "**" + Text(line.Entrant.Name) + "**" + s.marks(line)
	}
	return Text(line.Entrant.Name) + s.marks(line)
}

// badgeSigns stand for the badges that are too long to go beside a name.
var badgeSigns = map[bracket.Badge]string{bracket.Champion: "🏆", bracket.Finalist: "🥈"}

// marks says how a player has moved, and what has become of them. An arrow never wraps without its name.
func (w Writer) marks(line board.Line) (text string) {
	switch {
	case line.Moved > 0:
		text = fmt.Sprintf("\u00a0▲%d", line.Moved)
	case line.Moved < 0:
		text = fmt.Sprintf("\u00a0▼%d", -line.Moved)
	}
	switch {
	case badgeSigns[line.Badge] != "":
		text += "\u00a0" + badgeSigns[line.Badge]
	case line.Badge != "":
		text += " · " + w.Phrase(line.Badge.Title())
	case line.Seed != 0:
		text += " · " + w.say("seed %s", line.Seed)
	}
	if line.Dropped {
		text += " · " + w.say("dropped")
	} else if mark := line.ExclusionMark(); !mark.Empty() {
		text += " · " + w.Phrase(mark)
	}
	return text
}
