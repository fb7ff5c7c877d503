package view

import (
	"slices"

	"podium/bot/discord"
	"podium/bot/picture"
	"podium/league"
	"podium/league/scoring"
)

const (
	finalPicture = "ranks.png"
	finalLeaders = 8
)

// Final crowns the champion and gives the whole table. The function, which is nil if there is
// no picture, draws the first message's chart without reading the league.
func Final(l *league.League) ([]discord.Message, func() ([]discord.File, error)) {
	s := standingsAt(l, 0)
	list := s.list(0, len(s.Rows))
	list.title, list.colour = l.Name+" · Final standings", amber
	list.head = paragraphs(finalHonours(l), list.head)
	posts := list.messages()
	posts[0].Rows = rows(button("Start next season", discord.Success, NextSeason, l.ID))
	if s.played {
		posts[0].Rows[0].Buttons = append(posts[0].Rows[0].Buttons, s.publicButtons(0)[0].Buttons...)
	}
	if !s.played || len(l.Rounds) < 2 || finalChartWork(l) > finalChartBudget {
		return posts, nil
	}
	posts[0].Embeds[len(posts[0].Embeds)-1].Image = finalPicture
	return posts, finalChart(l, s.Standings)
}

func finalHonours(l *league.League) string {
	var champion, finalists []int
	for _, p := range l.Entrants {
		switch p.Badge {
		case league.Champion:
			champion = append(champion, p.ID)
		case finalist:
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

// finalChartBudget is a few seconds of ranking. Only a large shuffled league needs more, and goes without a chart.
const finalChartBudget = 2_000_000_000

// finalChartWork estimates what ranking the league after every round takes, in replays of one seat.
func finalChartWork(l *league.League) int64 {
	const replaysPerRanking = 200
	work, orderings := int64(0), int64(1)
	for round := int64(1); round < int64(len(l.Rounds)); round++ {
		if l.ScoredPhase().Settings.Shuffle {
			orderings = min(orderings*round, scoring.MaxOrderings)
		}
		work += int64(len(l.Entrants)) * round * (replaysPerRanking + orderings)
	}
	return work
}

// finalChart copies what the chart needs. The earlier rounds are ranked only when it is drawn.
func finalChart(l *league.League, final *league.Standings) func() ([]discord.File, error) {
	title, event := l.Name, l.Event(len(l.Rounds))
	leaders := slices.Clone(final.Rows[:min(len(final.Rows), finalLeaders)])
	if at := slices.IndexFunc(final.Rows, func(row league.Standing) bool { return row.Entrant.Badge == league.Champion }); at >= finalLeaders {
		leaders[finalLeaders-1] = final.Rows[at]
	}
	entrants := make([]league.Entrant, len(l.Entrants))
	for i, p := range l.Entrants {
		entrants[i] = *p
	}
	return func() ([]discord.File, error) {
		chart := make([]picture.Line, len(leaders))
		for round := 1; round < len(event.Rounds); round++ {
			ranks := finalRanksAfter(event, entrants, round)
			for i, row := range leaders {
				chart[i].Ranks = append(chart[i].Ranks, ranks[row.Player])
			}
		}
		for i, row := range leaders {
			chart[i].Player, chart[i].Ranks = picturePlayer(&entrants[row.Player]), append(chart[i].Ranks, row.Rank)
		}
		png, err := picture.RankChart(title, chart)
		return pictureFiles(finalPicture, png, err)
	}
}

// finalRanksAfter gives each player the rank that the standings showed after a round, or 0.
func finalRanksAfter(event scoring.Event, entrants []league.Entrant, round int) []int {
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
