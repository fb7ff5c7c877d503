package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/shown/board"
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
		return w.say("Group %s", g)
	}
	return ""
}

func (w Writer) rankLine(l *league.League, p *league.Entrant) string {
	standings, row := l.LastStanding(p)
	if standings == nil || row.Rounds == 0 {
		return w.groupLine(l, p)
	}
	rank := w.say("Rank **%s** of %s", row.Rank, standings.SizeOf(row.Group))
	if row.Group != 0 {
		rank = w.say("Rank **%s** of %s in group %s", row.Rank, standings.SizeOf(row.Group), row.Group)
	}
	if standings.Round < l.LastRound() {
		rank = w.say("%s: %s", standings.Phase.Name, markup(rank))
	}
	if row.Unranked {
		rank = w.say("Ranked after %s {game|games}", l.ScoredPhase().Settings.MinGames)
	}
	return lines(w.Phrase(p.Badge.Title()), fmt.Sprintf("%s · %s · %s", rank, w.shortScore(standings, row), board.RecordOf(row)))
}

// shortScore is what ranks a row, with its unit.
func (w Writer) shortScore(standings *league.Standings, row league.Standing) string {
	switch rankBy := standings.Scoring.RankBy; {
	case rankBy == scoring.ByRating:
		return w.say("Rating %s", league.Rounded(row.Score, rankBy.Decimals()))
	case rankBy == scoring.ByAverage:
		return w.say("Average %s", league.Rounded(row.Score, rankBy.Decimals()))
	case row.Points == 1:
		return w.say("1 pt")
	}
	return w.say("%s pts", markup(strings.TrimSuffix(league.Rounded(row.Points, standings.Decimals()), ".00")))
}

var outcomeWords = map[scoring.Outcome]phrase.Phrase{
	scoring.Win: phrase.Say("Won"), scoring.Loss: phrase.Say("Lost"), scoring.Draw: phrase.Say("Drew"),
	scoring.Bye: phrase.Say("Bye"), scoring.Missed: phrase.Say("Missed"),
}

func (w Writer) resultList(l *league.League, p *league.Entrant) string {
	var results []string
	for _, t := range slices.Backward(l.TablesOf(p)) {
		if len(results) == statusResults {
			return lines(append(results, w.say("`/pairings` has the earlier ones."))...)
		}
		if !t.Settled() {
			continue
		}
		when := w.say("R%s", t.Round)
		if t.Kind != league.InRound {
			when = w.Phrase(l.Title(t))
		}
		results = append(results, when+": "+w.Phrase(resultFor(l, t, p)))
	}
	return lines(results...)
}

// resultFor says how a settled table ended for a player, and against whom.
func resultFor(l *league.League, t *league.Table, p *league.Entrant) phrase.Phrase {
	outcome, result, others := t.Seat(p.ID).Outcome, t.Result(), t.Others(p.ID)
	games, opponents := result.GamesFor(p.ID), shortNames(l, others...)
	switch won := outcome == scoring.Win; {
	case outcome == scoring.Bye || outcome == scoring.Missed || len(others) == 0:
		return outcomeWords[outcome]
	case result.Winner() == 0 && !result.Drawn():
		return phrase.Say("Lost (no winner) vs %s", opponents)
	case result.Forfeit && won:
		return phrase.Say("Won by forfeit vs %s", opponents)
	case result.Forfeit:
		return phrase.Say("Lost by forfeit vs %s", opponents)
	case won && games != "":
		return phrase.Say("Won %s vs %s", games, opponents)
	case won:
		return phrase.Say("Won vs %s", opponents)
	case outcome == scoring.Draw && games != "":
		return phrase.Say("Drew %s vs %s", games, opponents)
	case outcome == scoring.Draw:
		return phrase.Say("Drew vs %s", opponents)
	case games != "":
		return phrase.Say("Lost %s vs %s", games, opponents)
	case result.Placed():
		return phrase.Say("%s vs %s", phrase.Ordinal(t.Seat(p.ID).Place), opponents)
	case result.Drawn():
		return phrase.Say("Out before a draw vs %s", opponents)
	case len(others) > 1:
		rest := slices.DeleteFunc(others, func(id int) bool { return id == result.Winner() })
		return phrase.Say("Lost to %s, with %s", shortNames(l, result.Winner()), shortNames(l, rest...))
	}
	return phrase.Say("Lost vs %s", opponents)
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
			seats = add(seats, w.label("%s", phrase.Ordinal(slices.Index(t.Present(), p.ID)+1)), seat.Outcome)
		}
		if seat.Deck != "" && byDeck {
			decks = add(decks, seat.Deck, seat.Outcome)
		}
	}
	slices.SortFunc(seats, func(a, b tally) int { return cmp.Compare(a.label, b.label) })
	slices.SortStableFunc(decks, func(a, b tally) int { return b.games() - a.games() })
	return lines(
		onlyIf(len(seats) > 0, w.say("-# By seat: %s", tallyList(seats))),
		onlyIf(len(decks) > 0, w.say("-# By deck: %s", tallyList(decks[:min(len(decks), statusDecks)]))),
	)
}

func tallyList(tallies []tally) phrase.Arg {
	list := make([]string, len(tallies))
	for i, t := range tallies {
		list[i] = Text(clip(t.label, 48)) + " " + board.Record(t.wins, t.losses, t.draws)
	}
	return markup(strings.Join(list, " · "))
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
		result := w.say("played")
		if s.Rank > 0 {
			result = w.say("rank %s of %s", s.Rank, s.Players)
		}
		if s.Badge != "" {
			result += ", " + w.Phrase(s.Badge.Title())
		} else if s.Dropped {
			result += ", " + w.say("dropped")
		}
		list = append(list, Text(clip(s.Name, 40))+": "+result)
	}
	if titles > 0 {
		list = append(list, w.say("🏆 %s {title|titles} in %s {season|seasons}", titles, len(seasons)))
	}
	return lines(list...)
}
