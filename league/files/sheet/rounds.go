package sheet

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// round is the games of one round in the order of their tables, or in open play those of one game number.
type round struct {
	number  int
	games   []*games.Game
	numbers []int // of their tables; 0 for a bye or a missed round
}

// period is what the games of one round share in another's file.
type period struct {
	event, day string
	round      int
	number     int // of a day or a week
}

// findRounds numbers the rounds of another's file from 1, or makes its games open play if it has no usable rounds.
// For a league that has rounds, a file with none may be one.
func (b *builder) findRounds(played []*games.Game, forRounds bool) []*games.Game {
	b.keepLastPlayoff(played)
	regular := slices.DeleteFunc(slices.Clone(played), func(g *games.Game) bool { return g.Stage == games.InPlayoff })
	b.numberPlayoff(played)
	if len(regular) == 0 {
		return played
	}
	why := phrase.Say("The league's pairing is open.")
	if !b.openPlay {
		why = b.numberRounds(regular, forRounds)
	}
	if why.Empty() {
		return played
	}
	b.openPlay = true
	how := phrase.Say("So the games are open play, in the file's order.")
	if b.putInOrder(regular) {
		how = phrase.Say("So the games are open play, oldest first.")
	}
	b.How = append(b.How, phrase.Join(" ", why, how))
	for i, g := range regular {
		g.Stage, g.Round = games.InOpenPlay, i+1
	}
	return played
}

// keepLastPlayoff makes ordinary rounds of the playoffs in a file of several events, as a league has only one, at its end.
func (b *builder) keepLastPlayoff(played []*games.Game) {
	events, playoffs := map[period]bool{}, map[period]bool{}
	for _, g := range played {
		if g.Stage == games.InPlayoff && g.Round != 0 {
			playoffs[period{event: g.Event, day: g.Day, round: g.Round}] = true
			events[period{round: g.Round}] = true
		}
	}
	if len(playoffs) == len(events) || b.clashes(played, games.InPlayoff, func(g *games.Game) period { return period{round: g.Round} }) == 0 {
		return
	}
	b.note("The file has the playoffs of several events, so their games count like any others.")
	for _, g := range played {
		g.Stage = games.InRounds
	}
}

// numberPlayoff gives the playoff rounds in which nobody plays twice, in the order of the file's own.
func (b *builder) numberPlayoff(played []*games.Game) {
	playoff := slices.DeleteFunc(slices.Clone(played), func(g *games.Game) bool { return g.Stage != games.InPlayoff })
	slices.SortStableFunc(playoff, func(a, b *games.Game) int { return a.Round - b.Round })
	reached, stated, least := map[*person]int{}, games.Blank, 0
	for _, g := range playoff {
		if g.Round != stated {
			stated, least = g.Round, slices.Max(append(slices.Collect(maps.Values(reached)), 0))+1
		}
		g.Round = least
		for _, s := range g.Seats {
			g.Round = max(g.Round, reached[b.people[s.Player]]+1)
		}
		for _, s := range g.Seats {
			reached[b.people[s.Player]] = g.Round
		}
	}
}

var (
	roundsByDay  = games.NewChoice("rounds=daily", phrase.Say("Rounds start again each day"))
	noRounds     = games.NewChoice("rounds=open", phrase.Say("Count them all, as open play"))
	strictRounds = games.NewChoice("rounds=strict", phrase.Say("They are mistakes"))
)

// startDaily reports whether every day of a file has a round 1.
func startDaily(played []*games.Game) bool {
	starts := map[string]bool{}
	for _, g := range played {
		starts[g.Day] = starts[g.Day] || g.Round == 1
	}
	return !slices.Contains(slices.Collect(maps.Values(starts)), false)
}

// explainClashes finds out why players have several games in a round, given how many such games there are in all and within a day.
func (b *builder) explainClashes(played []*games.Game, clashes, daily int) games.Choice {
	choices := []games.Choice{noRounds, strictRounds}
	switch {
	case daily == 0 && startDaily(played):
		return roundsByDay
	case daily < clashes:
		choices = append(choices, roundsByDay)
	}
	why := phrase.Say("A player has more than one game in the same round, which goes for %s {game|games} of the file. What does that mean?",
		clashes)
	return b.results.Ask(why, choices...)
}

// numberRounds says why there are no usable rounds, or else numbers them.
func (b *builder) numberRounds(regular []*games.Game, forRounds bool) (why phrase.Phrase) {
	numbered, inEvents := 0, 0
	for _, g := range regular {
		if g.Round != 0 {
			numbered++
		}
		if g.Event != "" {
			inEvents++
		}
	}
	byRound := func(g *games.Game) period { return period{event: g.Event, round: g.Round} }
	byDay := func(g *games.Game) period { return period{event: g.Event, day: g.Day, round: g.Round} }
	key, clashes := byRound, b.clashes(regular, games.InRounds, byRound)
	switch {
	case numbered == 0 && clashes == 0 && (forRounds || inEvents == len(regular)):
	case numbered == 0:
		return phrase.Say("The file has no rounds.")
	case numbered < len(regular):
		return phrase.Say("Some games have no round.")
	case clashes > 0:
		switch b.explainClashes(regular, clashes, b.clashes(regular, games.InRounds, byDay)) {
		case roundsByDay:
			key = byDay
		case noRounds:
			return phrase.Say("Players have several games in one round.")
		}
	}
	periods := inOrder(regular, key)
	if len(periods) > league.MaxRounds {
		return phrase.Say("The file has more than the %s rounds that a league can.", league.MaxRounds)
	}
	for _, g := range regular {
		g.Round = periods[key(g)]
	}
	b.How = append(b.How, phrase.Say("The games make %s {round|rounds}.", len(periods)))
	return why
}

// clashes counts the games of a stage that have a player of an earlier game in the same period.
func (b *builder) clashes(played []*games.Game, stage games.Stage, key func(*games.Game) period) (clashes int) {
	type seat struct{ period, person int }
	periods, taken := map[period]int{}, map[seat]bool{}
	for _, g := range played {
		if g.Stage != stage {
			continue
		}
		at, clash := key(g), false
		periods[at] = cmp.Or(periods[at], len(periods)+1)
		for _, s := range g.Seats {
			if !s.Player.StandIn {
				here := seat{periods[at], b.people[s.Player].first}
				clash, taken[here] = clash || taken[here], true
			}
		}
		if clash {
			clashes++
		}
	}
	return clashes
}

// inOrder numbers periods from 1. Events go by their dates or numbers where all have one, and else as the file has them.
func inOrder(played []*games.Game, key func(*games.Game) period) map[period]int {
	type event struct {
		first, number int
		date          time.Time
	}
	events, numbers := map[period]event{}, map[period]int{}
	eventOf := func(p period) period { return period{event: p.event, day: p.day} }
	dated, numbered := true, true
	for i, g := range played {
		numbers[key(g)] = 0
		if _, known := events[eventOf(key(g))]; !known {
			e := event{first: i, date: g.Date, number: games.EventNumber(g.Event)}
			events[eventOf(key(g))], dated, numbered = e, dated && !e.date.IsZero(), numbered && e.number != games.Blank
		}
	}
	periods := slices.SortedFunc(maps.Keys(numbers), func(p, q period) int {
		a, b := events[eventOf(p)], events[eventOf(q)]
		switch {
		case numbered && a.number != b.number:
			return a.number - b.number
		case dated && !a.date.Equal(b.date):
			return a.date.Compare(b.date)
		}
		return cmp.Or(a.first-b.first, p.round-q.round)
	})
	for i, p := range periods {
		numbers[p] = i + 1
	}
	return numbers
}

// splitRounds gathers games, which may come in any order, into the rounds before the cut and those after it.
func (b *builder) splitRounds(played []*games.Game) (scored, playoff []*round, err error) {
	byStage := [2]map[int]*round{{}, {}}
	for _, g := range played {
		list, byNumber, inPlayoff := &scored, byStage[0], g.Stage == games.InPlayoff
		if inPlayoff {
			list, byNumber = &playoff, byStage[1]
		}
		switch {
		case byNumber[g.Round] != nil:
		case inPlayoff && len(playoff) == league.MaxRounds, !inPlayoff && !b.openPlay && g.Round > league.MaxRounds:
			return nil, nil, g.At.Refuse("a league can have %s rounds at most, and this is round %s.", league.MaxRounds, g.Round)
		case len(*list) == league.MaxGames:
			return nil, nil, refuseLongSeason(g.At)
		default:
			byNumber[g.Round] = &round{number: g.Round}
			*list = append(*list, byNumber[g.Round])
		}
		byNumber[g.Round].games = append(byNumber[g.Round].games, g)
	}
	return b.seat(scored, b.openPlay), b.seat(playoff, false), nil
}

func refuseLongSeason(at games.Spot) error {
	return at.Refuse("a season can hold %s games at most.", league.MaxGames)
}

// seat puts rounds and their tables in order, without the games that their round cannot hold.
func (b *builder) seat(rounds []*round, openPlay bool) []*round {
	slices.SortFunc(rounds, func(a, b *round) int { return a.number - b.number })
	for _, rd := range rounds {
		rd.games = b.keep(rd.games, func(g *games.Game) *games.BadRow {
			for _, s := range g.Seats {
				switch p := b.people[s.Player]; {
				case openPlay && s.Outcome == scoring.Missed:
					return g.Of(s).Fault("open play has no missed rounds.")
				case !s.Player.StandIn && p.latest == rd:
					return g.Of(s).Fault("%s is seated twice in round %s, here and on %s.", p.Name, rd.number, p.seatedAt.Within())
				}
			}
			for _, s := range g.Seats {
				p := b.people[s.Player]
				p.latest, p.seatedAt = rd, g.Of(s)
			}
			return nil
		})
		rd.numberTables()
	}
	return slices.DeleteFunc(rounds, func(rd *round) bool { return len(rd.games) == 0 })
}

// numberTables keeps the file's numbers where every table has one of its own. Byes and missed rounds come last.
func (rd *round) numberTables() {
	stated := make(map[*games.Game]int, len(rd.games))
	for _, g := range rd.games {
		stated[g], _ = games.Number(g.Table, "table")
		if len(g.Seats) == 1 {
			stated[g] = league.MaxCounter
		}
	}
	slices.SortStableFunc(rd.games, func(a, b *games.Game) int { return cmp.Compare(max(0, stated[a]), max(0, stated[b])) })
	rd.numbers = make([]int, len(rd.games))
	usable, last := true, 0
	for _, g := range rd.games {
		if len(g.Seats) > 1 {
			usable, last = usable && stated[g] > last && stated[g] <= league.MaxPlayers, stated[g]
		}
	}
	for i, g := range rd.games {
		switch {
		case len(g.Seats) == 1:
		case usable:
			rd.numbers[i] = stated[g]
		default:
			rd.numbers[i] = i + 1
		}
	}
}
