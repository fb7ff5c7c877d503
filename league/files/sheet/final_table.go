package sheet

import (
	"cmp"
	"slices"

	"podium/league"
	"podium/league/files/sheet/games"
)

// addFinalTable makes a league that has only its last standings. Where the file
// has no points they follow from the records, and where it has no ranks, from the points.
func (b *builder) addFinalTable(o Options) error {
	if err := cmp.Or(b.identify(nil), b.finishSettings(o, nil)); err != nil {
		return err
	}
	listed, unranked := map[*person]games.Spot{}, 0
	for _, line := range b.results.Table {
		p := b.people[line.Player]
		if earlier, twice := listed[p]; twice {
			b.Skipped = append(b.Skipped, *line.At.Fault("%s is listed twice, here and on %s.", p.Name, earlier.Within()))
			continue
		}
		given := league.Line{Rank: line.Rank, Wins: max(0, line.Wins), Losses: max(0, line.Losses), Draws: max(0, line.Draws)}
		given.Points = float64(given.Wins*b.settings.Rules().Win + given.Draws*b.settings.Draw + given.Losses*b.settings.Loss)
		if line.Points != nil {
			given.Points = *line.Points
		}
		if line.Rank == games.Blank {
			unranked++
		}
		entrant := b.addEntrant(p, league.Active)
		listed[p], entrant.Given, entrant.Deck = line.At, given, line.Deck
	}
	if unranked == len(b.Data.Entrants) {
		byPoints := slices.SortedStableFunc(slices.Values(b.Data.Entrants), func(p, q *league.Entrant) int {
			return cmp.Compare(q.Given.Points, p.Given.Points)
		})
		for i, p := range byPoints {
			p.Given.Rank = i + 1
		}
		b.note("The file has no ranks, so its players are ranked by points, and then in its order.")
	}
	for i, p := range b.Data.Entrants {
		if p.Given.Rank == games.Blank { // tables leave a shared rank empty, and so does ours for someone unranked
			p.Given.Rank = i + 1
			if above := b.Data.Entrants[max(0, i-1)].Given; above.Points == p.Given.Points {
				p.Given.Rank = above.Rank
			}
		}
	}
	if !slices.ContainsFunc(b.results.Table, func(line games.Standing) bool { return line.Points != nil }) {
		b.note("The file has no points, so they are %s for a win and %s for a draw.", b.settings.Rules().Win, b.settings.Draw)
	}
	return nil
}
