package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"podium/league"
	"podium/league/bracket"
	"podium/league/phrase"
	"podium/league/scoring"
)

// Season is how a player did in a finished league.
type Season struct {
	Name          string
	Badge         bracket.Badge
	Dropped       bool
	Rank, Players int
}

func rankLine(l *league.League, p *league.Entrant) string {
	standings := l.Standings()
	row, listed := standings.Of(p)
	if !listed || row.Rounds == 0 {
		return ""
	}
	rank := fmt.Sprintf("Rank **%d** of %d", row.Rank, len(standings.Rows))
	if row.Unranked {
		rank = "Ranked after " + phrase.Plural(l.ScoredPhase().Settings.MinGames, "game")
	}
	points := strings.TrimSuffix(league.Rounded(row.Points, standings.Decimals()), ".00")
	return lines(p.Badge.String(), fmt.Sprintf("%s · %s pts · %s", rank, points, recordOf(row)))
}

var outcomeWords = map[scoring.Outcome]string{scoring.Win: "Won", scoring.Loss: "Lost", scoring.Draw: "Drew", scoring.Bye: "Bye", scoring.Missed: "Missed"}

func resultList(l *league.League, p *league.Entrant) string {
	var results []string
	for _, t := range slices.Backward(l.TablesOf(p)) {
		if len(results) == statusResults {
			return lines(append(results, "`/pairings` has the earlier ones.")...)
		}
		if !t.Settled() {
			continue
		}
		when := fmt.Sprintf("R%d", t.Round)
		if t.Kind != league.InRound {
			when = Phrase(l.Title(t))
		}
		outcome, result := t.Seat(p.ID).Outcome, t.Result()
		line := when + ": " + outcomeWords[outcome]
		switch {
		case outcome == scoring.Bye || outcome == scoring.Missed:
		case result.Winner() == 0 && !result.Drawn():
			line += " (no winner)"
		case !l.SettingsOf(t).Pods():
			score := result.GamesFor(p.ID)
			if result.Forfeit {
				score = "by forfeit"
			}
			line = strings.TrimSpace(line+" "+score) + " vs " + names(l, t.Others(p.ID))
		case outcome == scoring.Loss:
			line += " to " + name(l, result.Winner())
		}
		results = append(results, line)
	}
	return lines(results...)
}

type tally struct {
	label               string
	wins, losses, draws int
}

func (t tally) games() int { return t.wins + t.losses + t.draws }

// breakdowns gives a player's record by seat and by deck, over the tables that were really played.
func breakdowns(l *league.League, p *league.Entrant) string {
	var seats, decks []tally
	add := func(tallies []tally, label string, outcome scoring.Outcome) []tally {
		at := slices.IndexFunc(tallies, func(t tally) bool { return t.label == label })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, tally{label: label})
		}
		switch outcome {
		case scoring.Win:
			tallies[at].wins++
		case scoring.Loss:
			tallies[at].losses++
		default:
			tallies[at].draws++
		}
		return tallies
	}
	for _, t := range l.TablesOf(p) {
		seat, result := t.Seat(p.ID), t.Result()
		if seat.Outcome == scoring.Bye || seat.Outcome == scoring.Missed || t.Forfeit || result.Winner() == 0 && !result.Drawn() {
			continue
		}
		seats = add(seats, ordinal(slices.Index(t.Present(), p.ID)+1), seat.Outcome)
		if seat.Deck != "" {
			decks = add(decks, seat.Deck, seat.Outcome)
		}
	}
	slices.SortFunc(seats, func(a, b tally) int { return cmp.Compare(a.label, b.label) })
	slices.SortStableFunc(decks, func(a, b tally) int { return b.games() - a.games() })
	return lines(tallyList("seat", seats), tallyList("deck", decks[:min(len(decks), statusDecks)]))
}

func tallyList(by string, tallies []tally) string {
	if len(tallies) == 0 {
		return ""
	}
	list := make([]string, len(tallies))
	for i, t := range tallies {
		list[i] = Text(clip(t.label, 48)) + " " + record(t.wins, t.losses, t.draws)
	}
	return "-# By " + by + ": " + strings.Join(list, " · ")
}

func seasonList(seasons []Season) string {
	var list []string
	titles := 0
	for i, s := range seasons {
		if s.Badge == bracket.Champion {
			titles++
		}
		if i >= statusSeasons {
			continue
		}
		result := "played"
		if s.Rank > 0 {
			result = fmt.Sprintf("rank %d of %d", s.Rank, s.Players)
		}
		if s.Badge != "" {
			result += ", " + s.Badge.String()
		} else if s.Dropped {
			result += ", dropped"
		}
		list = append(list, Text(clip(s.Name, 40))+": "+result)
	}
	if titles > 0 {
		list = append(list, "🏆 "+phrase.Plural(titles, "title")+" in "+phrase.Plural(len(seasons), "season"))
	}
	return lines(list...)
}
