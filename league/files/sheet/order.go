package sheet

import (
	"cmp"
	"slices"
	"time"

	"podium/league/files/sheet/games"
	"podium/league/phrase"
)

var (
	downwards = games.NewChoice("order=downwards", phrase.Say("By date, then top to bottom"))
	upwards   = games.NewChoice("order=upwards", phrase.Say("By date, then bottom to top"))
	asListed  = games.NewChoice("order=file", phrase.Say("Just as the file lists them"))
)

// withinADay are the things that may say which of a day's games came first. Each is 0 where a game lacks it.
var withinADay = []func(*games.Game) int{
	func(g *games.Game) int { return g.Second },
	func(g *games.Game) int { return g.Round },
	func(g *games.Game) int { return g.Number },
}

// putInOrder sorts open play as it was played, which ratings and wagers depend on. It reports whether the file says when that was.
func (b *builder) putInOrder(played []*games.Game) bool {
	days := daysOf(played)
	if days == nil {
		return false
	}
	byDay := func(g, h *games.Game) int { return cmp.Compare(days[g], days[h]) }
	for _, moment := range withinADay {
		stated := !slices.ContainsFunc(played, func(g *games.Game) bool { return moment(g) == 0 })
		sitting := func(g *games.Game) period { return period{number: days[g], round: moment(g)} }
		if stated && b.clashes(played, games.InRounds, sitting) == 0 {
			slices.SortStableFunc(played, func(g, h *games.Game) int { return cmp.Or(byDay(g, h), moment(g)-moment(h)) })
			return true
		}
	}
	first, last := days[played[0]], days[played[len(played)-1]]
	// A file that runs forward is taken to do so within each day. One day alone does not show which way it runs.
	forward := slices.IsSortedFunc(played, byDay) && (first < last || !b.byOrder)
	choice := downwards
	if !forward && b.clashes(played, games.InRounds, func(g *games.Game) period { return period{number: days[g]} }) > 0 {
		why := phrase.Say("Some players have several games on one day or in one week, and the file does not show which came first. " +
			"In what order were they played? Ratings depend on it.")
		choice = b.results.Ask(why, downwards, upwards, asListed)
	} else if first > last {
		choice = upwards
	}
	if choice == upwards {
		slices.Reverse(played)
	}
	if choice != asListed {
		slices.SortStableFunc(played, byDay)
	}
	return choice != asListed
}

// daysOf numbers the games' days, or else their weeks. It is nil if the file has neither. A game with no date stays with the one above.
func daysOf(played []*games.Game) map[*games.Game]int {
	dated := slices.ContainsFunc(played, func(g *games.Game) bool { return !g.Date.IsZero() })
	days, day := map[*games.Game]int{}, 0
	for _, g := range played {
		switch {
		case !dated:
			day = games.EventNumber(g.Event)
		case !g.Date.IsZero():
			day = int(g.Date.Sub(time.Unix(0, 0)) / (24 * time.Hour))
		}
		if day == games.Blank {
			return nil
		}
		days[g] = day
	}
	return days
}

// enterByDate has the players of a dated sheet enter by their first day and then by name, so that full ties do not hang on its rows' order.
func (b *builder) enterByDate(played []*games.Game) {
	first := map[*person]time.Time{}
	for _, g := range played {
		if g.Day == "" || g.Date.IsZero() {
			return
		}
		for _, s := range g.Seats {
			if p := b.people[s.Player]; first[p].IsZero() || g.Date.Before(first[p]) {
				first[p] = g.Date
			}
		}
	}
	slices.SortStableFunc(b.entered, func(p, q *person) int { return cmp.Or(first[p].Compare(first[q]), cmp.Compare(p.Key, q.Key)) })
}
