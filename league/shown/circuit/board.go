// Package circuit ranks people over many leagues. It is pure, and renderers only draw its values.
package circuit

import (
	"cmp"
	"slices"

	"podium/league"
	"podium/league/people"
	"podium/league/phrase"
	"podium/league/shown/recap"
)

// Award is points that were given or taken by hand. With none, it only lists its person.
type Award struct {
	league.Member
	Points recap.Points
	Reason string
}

// Board is a circuit's one table. Nothing changes it once Rank returns.
type Board struct {
	Name   string
	Rules  Rules
	Events []*recap.Recap // earliest first, without those whose standings are hidden or that have no result yet
	Hidden int            // how many wait for their standings to be revealed
	Rows   []Row          // best first, then the unranked
}

// Row is one person's line.
type Row struct {
	league.Person               // under a name that no other row has
	Known         league.Member // under their own
	Rank          int           // shared in a full tie; 0 for one short of min-events
	Points        recap.Points
	Events        int
	Values        []int    // parallel to Rules.Tiebreakers
	Results       []Result // earliest first
	Awards        []Award
}

// Result is what one event gave one person.
type Result struct {
	*recap.Player
	Event                         *recap.Recap
	ForScore, ForPlace, ForComing recap.Points
	Counts                        bool // it is among their best
}

// Total is what the result is worth if it counts.
func (r *Result) Total() recap.Points { return r.ForScore + r.ForPlace + r.ForComing }

// Rank works out the table. An event that is under way gives its points so far, and its places and records once it has finished.
func Rank(name string, rules Rules, events []*recap.Recap, awards []Award) *Board {
	b, at := &Board{Name: name, Rules: rules}, map[string]int{}
	rowOf := func(p league.Person) *Row {
		if _, listed := at[p.Key]; !listed {
			at[p.Key], b.Rows = len(b.Rows), append(b.Rows, Row{Person: p})
		}
		return &b.Rows[at[p.Key]]
	}
	for _, award := range awards {
		row := rowOf(league.PersonOf(award.Member))
		row.Awards = append(row.Awards, award)
	}
	for _, event := range recap.InOrder(events) {
		b.Hidden += oneIf(event.Hidden)
		if slices.ContainsFunc(event.Players, func(p recap.Player) bool { return p.Scored }) {
			b.Events = append(b.Events, event)
		}
		for i := range event.Players {
			if p := &event.Players[i]; p.Scored && p.Status != league.StandIn {
				row, result := rowOf(p.Person), Result{Player: p, Event: event}
				result.ForScore, result.ForPlace, result.ForComing = rules.worth(p)
				row.Person, row.Results = row.Then(p.Person), append(row.Results, result) // under their latest name
			}
		}
	}
	shown := make([]*league.Person, len(b.Rows))
	for i := range b.Rows {
		b.Rows[i].addUp(&rules)
		b.Rows[i].Known, shown[i] = b.Rows[i].Member, &b.Rows[i].Person
	}
	people.Distinguish(shown)
	b.order()
	return b
}

func (row *Row) addUp(rules *Rules) {
	row.Values = make([]int, len(rules.Tiebreakers))
	best := make([]*Result, len(row.Results))
	for i := range row.Results {
		best[i] = &row.Results[i]
		row.Events += oneIf(best[i].Played)
		for step, t := range rules.Tiebreakers {
			row.Values[step] += t.count(best[i])
		}
	}
	if rules.CountBest > 0 && len(best) > rules.CountBest {
		slices.SortStableFunc(best, func(a, b *Result) int { return cmp.Compare(b.Total(), a.Total()) })
		best = best[:rules.CountBest]
	}
	for _, result := range best {
		result.Counts, row.Points = true, row.Points+result.Total()
	}
	for _, award := range row.Awards {
		row.Points += award.Points
	}
}

func (b *Board) order() {
	unranked := func(row *Row) int { return oneIf(row.Events < b.Rules.MinEvents) }
	compare := func(x, y *Row) int {
		return cmp.Or(unranked(x)-unranked(y), cmp.Compare(y.Points, x.Points), slices.Compare(y.Values, x.Values))
	}
	slices.SortFunc(b.Rows, func(x, y Row) int {
		if order := compare(&x, &y); order != 0 {
			return order
		}
		return cmp.Compare(x.Name, y.Name)
	})
	for i := range b.Rows {
		switch row := &b.Rows[i]; {
		case unranked(row) == 1:
		case i > 0 && compare(&b.Rows[i-1], row) == 0:
			row.Rank = b.Rows[i-1].Rank
		default:
			row.Rank = i + 1
		}
	}
}

// People lists who is in the table, in the order of Rows.
func (b *Board) People() []league.Person {
	all := make([]league.Person, len(b.Rows))
	for i := range b.Rows {
		all[i] = b.Rows[i].Person
	}
	return all
}

// Moment says what the table shows: "After 6 events · 1 under way".
func (b *Board) Moment() phrase.Phrase {
	running := 0
	for _, event := range b.Events {
		running += oneIf(!event.Over())
	}
	var parts []phrase.Phrase
	if finished := len(b.Events) - running; finished > 0 {
		parts = append(parts, phrase.Say("After %s {event|events}", finished))
	}
	if running > 0 {
		parts = append(parts, phrase.Say("%s {event|events} under way", running))
	}
	if b.Hidden > 0 {
		parts = append(parts, phrase.Say("%s {event|events} to count once the standings are revealed", b.Hidden))
	}
	if len(parts) == 0 {
		return phrase.Say("No results yet")
	}
	return phrase.Join(" · ", parts...)
}

// WithoutUsernames is the table as those outside Discord may see it, with numbers to tell namesakes apart.
func (b *Board) WithoutUsernames() *Board {
	public := *b
	public.Rows = slices.Clone(b.Rows)
	shown := make([]*league.Person, len(public.Rows))
	for i := range public.Rows {
		shown[i] = &public.Rows[i].Person
		shown[i].Member = league.Member{Account: shown[i].Account, Name: public.Rows[i].Known.WithoutUsername().Name}
	}
	people.Distinguish(shown)
	return &public
}

// RanksAlikeUnder reports whether other rules would leave everyone their points and their rank.
func (b *Board) RanksAlikeUnder(rules Rules) bool {
	var awards []Award
	for _, row := range b.Rows {
		awards = append(awards, row.Awards...)
	}
	return slices.EqualFunc(b.Rows, Rank(b.Name, rules, b.Events, awards).Rows, func(x, y Row) bool {
		return x.Key == y.Key && x.Points == y.Points && x.Rank == y.Rank
	})
}
