package view

import (
	"fmt"
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/league/bracket"
	"podium/league/phrase"
	"podium/league/settings"
)

// Standings is a page of the table after a round. Round 0 is now, and page 0 is the viewer's.
func Standings(l *league.League, viewer *league.Entrant, round, page int) (discord.Message, error) {
	if round != 0 && l.OpenPlay() {
		return discord.Message{}, phrase.Refuse("%s is open play, which has no rounds. Leave the round out.", l.Name)
	}
	if round != 0 && l.Round(round) == nil {
		return discord.Message{}, refuseRound(l, round)
	}
	s := rankingAt(l, round)
	s.viewer = viewer
	mine, _ := s.Of(viewer)
	p := turnTo(page, len(s.Rows), s.perPage(), mine.Rank-1)
	var actions []discord.Button
	if s.now && s.played && mine.Entrant != nil {
		actions = append(actions, button("Why?", discord.Primary, ShowWhy, l.ID, 0, 0))
	}
	actions = append(actions, deedButton("Share", discord.Secondary, ShareStandings, l, round))
	return p.finish(s.list(p.from, p.to).messages()[0], ShowStandings, l, round, roundSteps(ShowStandings, l, s.Round), actions), nil
}

// standingsMessages is the whole table for the channel, now or after a round.
func standingsMessages(l *league.League, round int) []discord.Message {
	if l.Round(round) == nil {
		round = 0
	}
	s := rankingAt(l, round)
	posts := s.list(0, len(s.Rows)).messages()
	posts[len(posts)-1].Rows = s.publicButtons(round)
	return posts
}

// liveStandings is the top of the table, for the message that follows the results.
func liveStandings(l *league.League) discord.Message {
	s := rankingAt(l, 0)
	shown := min(s.perPage(), len(s.Rows))
	list := s.list(0, shown)
	list.title = l.Name + " · Live standings"
	if !s.played && shown > 0 { // a line each would push the first pairings off the screen
		players := make([]int, shown)
		for i, row := range s.Rows[:shown] {
			players[i] = row.Entrant.ID
		}
		list.items = []string{names(l, players)}
	}
	if rest := len(s.Rows) - shown; rest > 0 {
		list.items = append(list.items, fmt.Sprintf("…and %d more", rest))
	}
	m := list.messages()[0]
	m.Rows = s.publicButtons(0)
	return m
}

// ranking is a table with what it takes to show it.
type ranking struct {
	*league.Standings
	l      *league.League
	before *league.Standings // what moves are shown against, or nil
	viewer *league.Entrant
	now    bool
	played bool
}

func rankingAt(l *league.League, round int) ranking {
	s := ranking{l: l, now: round == 0 || round == l.LastRound()}
	switch {
	case !s.now:
		s.Standings = l.StandingsAfter(round)
		if round > 1 {
			s.before = l.StandingsAfter(round - 1)
		}
	case l.PastRegularPlay():
		s.Standings = l.Standings()
	default:
		if s.Standings = l.Standings(); l.PreviousRound() > 0 {
			s.before = l.StandingsAfter(l.PreviousRound())
		}
	}
	s.played = slices.ContainsFunc(s.Rows, func(row league.Standing) bool { return row.Rounds > 0 })
	return s
}

func (s ranking) settings() *settings.Settings {
	if r := s.l.Round(s.Round); r != nil && !s.now {
		return &s.l.Phase(r.Phase).Settings
	}
	return &s.l.ScoredPhase().Settings
}

func (s ranking) publicButtons(round int) []discord.Row {
	buttons := []discord.Button{button("My row", discord.Primary, ShowStandings, s.l.ID, round, 0)}
	if s.now && s.played {
		buttons = append(buttons, button("Why?", discord.Secondary, ShowWhy, s.l.ID, 0, 0))
	}
	return rows(buttons...)
}

// list shows some of the rows.
func (s ranking) list(from, to int) listing {
	list := listing{title: s.l.Name + " · Standings", head: s.state(), colour: blue}
	shown := s.Rows[from:to]
	if !s.played {
		for _, row := range shown {
			list.items = append(list.items, "• "+s.player(row))
		}
		return list
	}
	if mine, listed := s.Of(s.viewer); listed {
		list.head = lines(list.head, "You are **"+place(mine)+"**.")
	}
	g := s.grid(shown)
	list.columns, list.foot = g.heading(), s.legend()
	cutAfter := s.cutRank()
	for i, row := range shown {
		item := g.line(i, s.player(row), row.Entrant == s.viewer)
		if row.Unranked && (i == 0 || !shown[i-1].Unranked) {
			item = lines(fmt.Sprintf("**Unranked: under %s**", phrase.Plural(s.settings().MinGames, "game")), item)
		}
		if row.Rank == cutAfter {
			item = lines(item, fmt.Sprintf("───── Top %d cut ─────", s.l.ScoredPhase().Settings.Cut))
		}
		list.items = append(list.items, item)
	}
	return list
}

// state says what moment the table shows.
func (s ranking) state() string {
	l := s.l
	switch {
	case len(s.Rows) == 0 && !l.Over():
		return "No players yet. Join with `/register`."
	case !s.played && l.Over():
		return "Finished with nothing played."
	case !s.played:
		return phrase.Plural(len(s.Rows), "player") + ", no results yet."
	}
	moment := "After " + phrase.Plural(len(s.Games), "game")
	if s.Round > 0 {
		moment = "After r" + roundHeading(l, s.Round)[1:]
	}
	switch {
	case s.now && l.Playoff() != nil:
		return lines(moment, "-# Frozen at the cut: playoff results change no rank.")
	case s.now && l.Over():
		return "Final · " + moment
	case s.Round == 0:
		return moment
	}
	out := 0
	for _, t := range l.TablesIn(s.Round) {
		if !t.Settled() {
			out++
		}
	}
	if out > 0 {
		return roundHeading(l, s.Round) + " · " + phrase.Plural(out, "table") + " still out"
	}
	return moment
}

// cutRank is the rank of the last player who would make the planned cut, or 0 where no line is drawn.
func (s ranking) cutRank() int {
	places := s.l.ScoredPhase().Settings.Cut
	if places == 0 || s.l.PastRegularPlay() {
		return 0
	}
	for _, row := range s.Rows[:len(s.Rows)-1] {
		if row.Contends() {
			if places--; places == 0 {
				return row.Rank
			}
		}
	}
	return 0
}

// player is a row's name with its marks.
func (s ranking) player(row league.Standing) string {
	if row.Entrant == s.viewer {
		return "**" + Text(row.Entrant.Name) + "**" + s.marks(row)
	}
	return Text(row.Entrant.Name) + s.marks(row)
}

// badgeSigns stand for the badges that are too long to go beside a name.
var badgeSigns = map[bracket.Badge]string{bracket.Champion: "🏆", bracket.Finalist: "🥈"}

// marks says how a player has moved, and what has become of them. An arrow never wraps without its name.
func (s ranking) marks(row league.Standing) string {
	p, text := row.Entrant, ""
	if s.before != nil {
		switch was, listed := s.before.Of(p); {
		case listed && was.Rank > row.Rank:
			text += fmt.Sprintf("\u00a0▲%d", was.Rank-row.Rank)
		case listed && was.Rank < row.Rank:
			text += fmt.Sprintf("\u00a0▼%d", row.Rank-was.Rank)
		}
	}
	switch playoff := s.l.Playoff(); {
	case !s.now:
	case badgeSigns[p.Badge] != "":
		text += "\u00a0" + badgeSigns[p.Badge]
	case p.Badge != "":
		text += " · " + p.Badge.String()
	case playoff != nil && playoff.SeedOf(p.ID) != 0:
		text += fmt.Sprintf(" · seed %d", playoff.SeedOf(p.ID))
	}
	if p.Left() {
		text += " · dropped"
	}
	return text
}
