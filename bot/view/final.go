package view

import (
	"slices"

	"podium/bot/discord"
	"podium/bot/picture"
	"podium/league"
	"podium/league/bracket"
	"podium/league/scoring"
)

const (
	chartFile  = "ranks.png"
	chartLines = 8
)

// finalMessages crowns the champion and gives the whole table. The function, which is nil if there is
// no picture, draws the first message's chart without reading the league.
func finalMessages(l *league.League) ([]discord.Message, func() ([]discord.File, error)) {
	s := rankingAt(l, 0)
	list := s.list(0, len(s.Rows))
	list.title, list.colour = l.Name+" · Final standings", amber
	list.head = paragraphs(honours(l), list.head)
	posts := list.messages()
	posts[0].Rows = rows(deedButton("Start next season", discord.Success, NextSeason, l))
	if s.played {
		posts[0].Rows[0].Buttons = append(posts[0].Rows[0].Buttons, s.publicButtons(0)[0].Buttons...)
	}
	if !s.played || l.LastRound() < 2 || chartWork(l) > chartBudget {
		return posts, nil
	}
	posts[0].Embeds[len(posts[0].Embeds)-1].Image = chartFile
	return posts, rankChart(l, s.Standings)
}

func honours(l *league.League) string {
	var champion, finalists []int
	for _, p := range l.Entrants() {
		switch p.Badge {
		case bracket.Champion:
			champion = append(champion, p.ID)
		case bracket.Finalist:
			finalists = append(finalists, p.ID)
		}
	}
	// An imported file may hold any badges; the table shows them all.
	champion, finalists = champion[:min(len(champion), 1)], finalists[:min(len(finalists), 4)]
	switch {
	case len(champion) == 0 && l.Bracket() != nil:
		return "The playoff ended undecided."
	case len(champion) == 0:
		return ""
	case len(finalists) == 0:
		return "🏆 **" + names(l, champion) + "** is the champion!"
	}
	return "🏆 **" + names(l, champion) + "** is the champion!\nWon the final against " + namesAnd(l, finalists) + "."
}

// chartBudget is a few seconds of ranking. Only a large shuffled league needs more, and goes without a chart.
const chartBudget = 2_000_000_000

// chartWork estimates what ranking the league after every round takes, in replays of one seat.
func chartWork(l *league.League) int64 {
	const replaysPerRanking = 200
	work, orderings := int64(0), int64(1)
	for round := int64(1); round < int64(l.LastRound()); round++ {
		if l.Phase(l.Round(int(round)).Phase).Settings.Shuffle {
			orderings = min(orderings*round, scoring.MaxOrderings)
		}
		work += int64(len(l.Entrants())) * round * (replaysPerRanking + orderings)
	}
	return work
}

// rankChart copies what the chart needs. The earlier rounds are ranked only when it is drawn.
func rankChart(l *league.League, final *league.Standings) func() ([]discord.File, error) {
	title, event := l.Name, l.Event(l.LastRound())
	leaders := slices.Clone(final.Rows[:min(len(final.Rows), chartLines)])
	if at := slices.IndexFunc(final.Rows, func(row league.Standing) bool { return row.Entrant.Badge == bracket.Champion }); at >= chartLines {
		leaders[chartLines-1] = final.Rows[at]
	}
	entrants := make([]league.Entrant, len(l.Entrants()))
	for i, p := range l.Entrants() {
		entrants[i] = *p
	}
	return func() ([]discord.File, error) {
		chart := make([]picture.Line, len(leaders))
		for round := 1; round < len(event.Rounds); round++ {
			ranks := ranksAfter(event, entrants, round)
			for i, row := range leaders {
				chart[i].Ranks = append(chart[i].Ranks, ranks[row.Player])
			}
		}
		for i, row := range leaders {
			chart[i].Player, chart[i].Ranks = picturePlayer(&entrants[row.Player]), append(chart[i].Ranks, row.Rank)
		}
		png, err := picture.RankChart(title, chart)
		return pictureFiles(chartFile, png, err)
	}
}

// ranksAfter gives each player the rank that the standings showed after a round, or 0.
func ranksAfter(event scoring.Event, entrants []league.Entrant, round int) []int {
	event.Rounds = event.Rounds[:round]
	event.Phases = event.Phases[:event.Rounds[round-1].Phase+1]
	ranks, listed := make([]int, len(entrants)), 0
	for _, row := range scoring.Rank(event).Rows {
		if p := &entrants[row.Player]; p.Entered <= round && (p.Status == league.Active || row.Rounds > 0) {
			listed++
			ranks[row.Player] = listed
		}
	}
	return ranks
}
