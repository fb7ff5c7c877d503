package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"podium/league"
	"podium/league/board"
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

func (w Writer) groupLine(l *league.League, p *league.Entrant) string {
	if g := l.GroupOf(p); g != 0 {
		return "Group " + g.String()
	}
	return ""
}

func (w Writer) rankLine(l *league.League, p *league.Entrant) string {
	standings, row := l.LastStanding(p)
	if standings == nil || row.Rounds == 0 {
		return w.groupLine(l, p)
	}
	rank := fmt.Sprintf("Rank **%d** of %d", row.Rank, standings.SizeOf(row.Group))
	if row.Group != 0 {
		rank += fmt.Sprintf(" in group %s", row.Group)
	}
	if standings.Round < l.LastRound() {
		rank = w.say("%s: ", standings.Phase.Name) + rank
	}
	if row.Unranked {
		rank = "Ranked after " + phrase.Plural(l.ScoredPhase().Settings.MinGames, "game")
	}
	return lines(p.Badge.String(), fmt.Sprintf("%s · %s · %s", rank, w.shortScore(standings, row), board.RecordOf(row)))
}

// shortScore is what ranks a row, with its unit.
func (w Writer) shortScore(standings *league.Standings, row league.Standing) string {
	switch rankBy := standings.Scoring.RankBy; {
	case rankBy == scoring.ByRating:
		return "Rating " + league.Rounded(row.Score, rankBy.Decimals())
	case rankBy == scoring.ByAverage:
		return "Average " + league.Rounded(row.Score, rankBy.Decimals())
	case row.Points == 1:
		return "1 pt"
	}
	return strings.TrimSuffix(league.Rounded(row.Points, standings.Decimals()), ".00") + " pts"
}

var outcomeWords = map[scoring.Outcome]string{scoring.Win: "Won", scoring.Loss: "Lost", scoring.Draw: "Drew", scoring.Bye: "Bye", scoring.Missed: "Missed"}

func (w Writer) resultList(l *league.League, p *league.Entrant) string {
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
			when = w.Phrase(l.Title(t))
		}
		results = append(results, when+": "+w.Phrase(w.resultFor(l, t, p)))
	}
	return lines(results...)
}

// resultFor says how a settled table ended for a player, and against whom.
func (w Writer) resultFor(l *league.League, t *league.Table, p *league.Entrant) phrase.Phrase {
	outcome, result, others := t.Seat(p.ID).Outcome, t.Result(), t.Others(p.ID)
	word := outcomeWords[outcome]
	switch games := result.GamesFor(p.ID); {
	case outcome == scoring.Bye || outcome == scoring.Missed || len(others) == 0:
		return phrase.Say(word)
	case result.Winner() == 0 && !result.Drawn():
		return phrase.Say("Lost (no winner) vs %s", shortNames(l, others...))
	case result.Forfeit:
		return phrase.Say("%s by forfeit vs %s", word, shortNames(l, others...))
	case games != "":
		return phrase.Say("%s %s vs %s", word, games, shortNames(l, others...))
	case outcome == scoring.Loss && result.Placed():
		return phrase.Say("%s vs %s", board.Ordinal(t.Seat(p.ID).Place), shortNames(l, others...))
	case outcome == scoring.Loss && result.Drawn():
		return phrase.Say("Out before a draw vs %s", shortNames(l, others...))
	case outcome == scoring.Loss && len(others) > 1:
		rest := slices.DeleteFunc(others, func(id int) bool { return id == result.Winner() })
		return phrase.Say("Lost to %s, with %s", shortNames(l, result.Winner()), shortNames(l, rest...))
	}
	return phrase.Say("%s vs %s", word, shortNames(l, others...))
}

// shortNames leaves room in one field for the opponents of every result shown.
func shortNames(l *league.League, entrants ...int) phrase.Phrase {
	names := l.Names(entrants)
	for i := range names.Args {
		names.Args[i].Text = clip(names.Args[i].Text, 20)
	}
	return names
}

type tally struct {
	label               string
	wins, losses, draws int
}

func (t tally) games() int { return t.wins + t.losses + t.draws }

// breakdowns gives a player's record by seat and by deck, over the tables that were really played.
func (w Writer) breakdowns(l *league.League, p *league.Entrant, byDeck bool) string {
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
		if l.InTurnOrder(t) {
			seats = add(seats, board.Ordinal(slices.Index(t.Present(), p.ID)+1), seat.Outcome)
		}
		if seat.Deck != "" && byDeck {
			decks = add(decks, seat.Deck, seat.Outcome)
		}
	}
	slices.SortFunc(seats, func(a, b tally) int { return cmp.Compare(a.label, b.label) })
	slices.SortStableFunc(decks, func(a, b tally) int { return b.games() - a.games() })
	return lines(w.tallyList("seat", seats), w.tallyList("deck", decks[:min(len(decks), statusDecks)]))
}

func (w Writer) tallyList(by string, tallies []tally) string {
	if len(tallies) == 0 {
		return ""
	}
	list := make([]string, len(tallies))
	for i, t := range tallies {
		list[i] = Text(clip(t.label, 48)) + " " + board.Record(t.wins, t.losses, t.draws)
	}
	return "-# By " + by + ": " + strings.Join(list, " · ")
}

func (w Writer) seasonList(seasons []Season) string {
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
