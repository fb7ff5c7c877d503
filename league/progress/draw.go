package progress

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// drawn is a phase's draw before it is made, with what there is to say of it.
type drawn struct {
	league.Draw
	rounds int
	tie    []int // fully tied across the line of those who advance
	byRank bool  // the groups went by a table
}

// drawFor works out who plays in a phase and in which group. It changes nothing.
func drawFor(l *league.League, phase *league.Phase) (drawn, error) {
	d, s := drawn{Draw: phase.Draw, rounds: phase.Settings.Rounds}, &phase.Settings
	standings := l.Standings()
	rows := lists.Filter(standings.Order(), league.Standing.PlaysOn)
	if phase.Advance > 0 {
		if out := resultsOut(l); len(out) > 0 {
			return d, phrase.Refuse("Only the best %s go on to %s, so it needs every result. "+
				"Still open:\n%s\nWait for them, or rule with `/result set`.", phase.Advance, phase.Name, l.ListTables(out))
		}
		contenders := standings.Contenders()
		size := min(phase.Advance, len(contenders))
		if size < s.SmallestTable() {
			return d, phrase.Refuse("Only %s {player|players} can go on to %s, too few for a table.", size, phase.Name)
		}
		d.tie, rows = standings.TiedOnTheLine(contenders, size), contenders[:size]
		d.Field = slices.Sorted(slices.Values(league.EntrantIDs(rows)))
	}
	largest := len(rows)
	if s.GroupSize > 0 {
		var order []int
		order, d.byRank = drawOrder(l, phase, rows)
		d.Groups, largest = deal(order, d.Placed, s.GroupSize, s.GroupBy == settings.Snake), 0
		for i, size := range d.Groups.Sizes() {
			largest = max(largest, size)
			if size < s.SmallestTable() {
				return d, phrase.Refuse("Group %s would have %s {player|players}, too few for a table. "+
					"Change group-size with `/league set`, or who is placed where with `/player group`.", league.Group(i+1), size)
			}
		}
	}
	needed := league.RoundRobinLength(largest)
	if s.EndsWhenAllHaveMet() &&
		(d.rounds == 0 || s.GroupSize > 0 && d.rounds > needed || s.Batch == settings.WholeRoundRobin && d.rounds < needed) {
		if needed > league.MaxRounds-l.LastRound() {
			return d, phrase.Refuse("A round robin of %s takes %s rounds, and a league can have %s at most. "+
				"Set fewer rounds or a smaller group-size with `/league set`.", largest, needed, league.MaxRounds)
		}
		d.Fitted, d.Asked, d.rounds = true, d.rounds, needed
	}
	return d, nil
}

// resultsOut lists the tables of the present standings that have no result that counts.
func resultsOut(l *league.League) []*league.Table {
	from := l.TableStart(l.LastRound())
	return l.SelectUndecided().Where(func(t *league.Table) bool { return !t.Settled() && t.Round >= from })
}

// deal splits players, best first, into groups as even as those already placed allow: back and forth, or filling each in turn.
func deal(order []int, placed league.Groups, most int, snake bool) league.Groups {
	groups := make(league.Groups, slices.Max(order))
	for _, id := range order {
		groups[id-1] = placed.Of(id)
	}
	sizes := groups.Sizes()
	sizes = append(sizes, make([]int, max(0, (len(order)+most-1)/most-len(sizes)))...)
	free := lists.Filter(order, func(id int) bool { return placed.Of(id) == 0 })
	var places []league.Group
	for pass := 0; len(places) < len(free); pass++ {
		for i := range sizes {
			if snake && pass%2 == 1 {
				i = len(sizes) - 1 - i
			}
			if sizes[i] <= pass && len(places) < len(free) {
				sizes[i]++
				places = append(places, league.Group(i+1))
			}
		}
	}
	if !snake {
		slices.Sort(places)
	}
	for i, id := range free {
		groups[id-1] = places[i]
	}
	return groups
}

// drawOrder lines players up to be dealt into groups. Those whom no table ranks come last, by chance.
func drawOrder(l *league.League, phase *league.Phase, rows []league.Standing) (order []int, byRank bool) {
	order = league.EntrantIDs(rows)
	random := phase.Settings.GroupBy == settings.AtRandom
	switch {
	case random || l.LastRound() == 0:
	case l.HasDivisions(l.PairedPhase()):
		return league.EntrantIDs(league.InLadderOrder(rows)), true
	default:
		return order, true
	}
	slices.Sort(order)
	rng := rand.New(rand.NewPCG(l.Seed, ^uint64(phase.ID)))
	rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	if random {
		return order, false
	}
	lead := map[int]int{}
	for i, account := range phase.Draw.Seeding {
		if p := l.ByAccount(account); p != nil && p.Status == league.Active {
			lead[p.ID] = len(phase.Draw.Seeding) - i
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(lead[b], lead[a]) })
	return order, len(lead) > 0
}

// awaitsResults reports whether the next pairing cannot yet tell who the best are.
func awaitsResults(l *league.League) bool { return l.AdvancesNext() && len(resultsOut(l)) > 0 }

var groupings = map[settings.Grouping]phrase.Phrase{
	settings.Snake: phrase.Say("balanced by rank"),
	settings.Tiers: phrase.Say("with the best together"),
}

// makeDraw begins a phase's play with its draw, and says how that fell.
func makeDraw(e *league.Edit, phase *league.Phase, d drawn) {
	const named = 32
	s := &phase.Settings
	phase.Draw, s.Rounds = d.Draw, d.rounds
	if len(d.Field) > named {
		e.Announce(nil, phrase.Say("%s players go on to %s. `/status` shows whether you do.", len(d.Field), phase.Name))
	} else if d.Field != nil {
		e.Announce(nil, phrase.Say("Going on to %s: %s.", phase.Name, e.Names(d.Field)))
	}
	if len(d.tie) > 0 {
		e.ConfideInModerators(phrase.Say("%s The last tiebreak decided who goes on. `/player add` lets another in.",
			tieOnTheLine(e.League, d.tie)))
	}
	var news []phrase.Phrase
	if d.Groups != nil {
		how := phrase.Say("at random")
		if d.byRank {
			how = groupings[s.GroupBy]
		} else if s.GroupBy != settings.AtRandom {
			how = phrase.Say("at random, as there is no earlier table to go by")
		}
		news = append(news, phrase.Say("The field is drawn into %s {group|groups}, %s. `/pairings` shows who is where.", d.Groups.Count(), how))
	}
	if d.Fitted && d.Asked != 0 {
		news = append(news, phrase.Say("The round robin takes %s {round|rounds} in place of %s.", d.rounds, d.Asked))
	}
	if len(news) > 0 {
		e.Announce(nil, phrase.Join(" ", news...))
	}
	if doubt := league.TooManyGroups(d.Groups.Count(), s.Cut); !doubt.Empty() && phase.ID == e.LastPhase().ID && e.Actor == (league.Member{}) {
		e.CallModerators(phrase.Join(" ", doubt, phrase.Say("`/league set` can change the cut.")))
	}
}
