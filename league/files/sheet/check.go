package sheet

import (
	"cmp"
	"slices"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// title names a game in a sentence that begins with its line.
func (b *builder) title(g *games.Game) phrase.Phrase {
	if b.results.Native {
		return phrase.Say("round %s, table %s", g.Round, games.Quote(g.Table))
	}
	return phrase.Say("the game")
}

func (b *builder) isMatch(g *games.Game) bool {
	return !b.settingsOf(g).Pods() && len(g.Seats) == 2 && !g.Seats[0].SatOut() && !g.Seats[1].SatOut()
}

// check finds what, if anything, keeps a game from being one that could have been played.
func (b *builder) check(g *games.Game) *games.BadRow {
	if fault := cmp.Or(b.checkSeats(g), b.checkPoints(g)); fault != nil {
		return fault
	}
	if fault := b.checkOutcomes(g); fault != nil || !b.isMatch(g) {
		return fault
	}
	return checkGames(g)
}

func (b *builder) checkSeats(g *games.Game) *games.BadRow {
	if len(g.Seats) > league.MaxSeats {
		return g.Of(g.Seats[league.MaxSeats]).Fault("%s seats %s players, and %s is the most.", b.title(g), len(g.Seats), league.MaxSeats)
	}
	for i, s := range g.Seats {
		switch {
		case b.results.Native && g.Table == "" && !s.SatOut() && (!b.openPlay || g.Stage == games.InPlayoff):
			return g.Of(s).Fault("%s has no table. Only a bye or a missed round goes without one.", s.Player.Name)
		case !s.Player.StandIn &&
			slices.ContainsFunc(g.Seats[:i], func(earlier games.Seat) bool { return b.people[earlier.Player] == b.people[s.Player] }):
			return g.Of(s).Fault("%s is seated twice in one game.", s.Player.Name)
		}
	}
	return nil
}

func (b *builder) checkOutcomes(g *games.Game) *games.BadRow {
	var seats [scoring.Missed + 1]int
	for _, s := range g.Seats {
		seats[s.Outcome]++
	}
	present := len(g.Seats) - seats[scoring.Missed]
	first := func(test func(games.Seat) bool) games.Seat { return g.Seats[slices.IndexFunc(g.Seats, test)] }
	switch {
	case seats[scoring.Win] > 1:
		wins := slices.DeleteFunc(slices.Clone(g.Seats), func(s games.Seat) bool { return s.Outcome != scoring.Win })
		return g.Of(wins[1]).Fault("%s has two winners, %s and %s.", b.title(g), beside(wins[0], wins[1]), wins[1].Player.Name)
	case present == 1 && seats[scoring.Bye] == 0:
		s := first(func(s games.Seat) bool { return !s.SatOut() })
		return g.Of(s).Fault("%s has no opponent for %s. Add the opponent's row, or write bye or missed.", b.title(g), s.Player.Name)
	}
	// Those who were out before a pod was drawn have a loss.
	partDrawn := seats[scoring.Draw] > 1 && seats[scoring.Draw]+seats[scoring.Loss] == present
	for _, shared := range []scoring.Outcome{scoring.Unsettled, scoring.Draw, scoring.Bye} {
		if seats[shared] > 0 && seats[shared] < present && !partDrawn {
			s := first(func(s games.Seat) bool { return s.Outcome == shared })
			other := first(func(s games.Seat) bool { return s.Outcome != shared && s.Outcome != scoring.Missed })
			return g.Of(s).Fault("%s has %s for %s, but %s for %s. A table has one winner, or a draw of two or more.", b.title(g),
				resultWord(shared), s.Player.Name, resultWord(other.Outcome), beside(other, s))
		}
	}
	for _, s := range g.Seats {
		switch {
		case s.Place == 0 || s.SatOut():
		case (s.Place == 1) == (s.Outcome == scoring.Loss):
			return g.Of(s).Fault("%s has %s for %s, but in place %s.", b.title(g), resultWord(s.Outcome), s.Player.Name, s.Place)
		case seats[scoring.Loss] == present:
			return g.Of(s).Fault("%s has places, but nobody in first.", b.title(g))
		}
	}
	return nil
}

// resultWord is an outcome as the result column spells it.
func resultWord(outcome scoring.Outcome) phrase.Phrase {
	if outcome == scoring.Unsettled {
		return phrase.Say("no result")
	}
	return phrase.Say("%s", phrase.Key(outcome.String()))
}

// beside names a seat's player, with their line if it is not that of the seat being spoken of.
func beside(s, spoken games.Seat) phrase.Phrase {
	if s.Line == spoken.Line {
		return phrase.Say("%s", s.Player.Name)
	}
	return phrase.Say("%s (line %s)", s.Player.Name, s.Line)
}

// checkGames holds a match's games to its result, but not to best-of: they are history.
func checkGames(g *games.Game) *games.BadRow {
	a, b := g.Seats[0], g.Seats[1]
	if b.Outcome == scoring.Win {
		a, b = b, a
	}
	won, lost := max(0, a.Wins), max(0, b.Wins)
	switch {
	case won+lost == 0:
	case a.Outcome == scoring.Unsettled:
		return g.Of(a).Fault("%s and %s have games but no result.", a.Player.Name, b.Player.Name)
	case a.Outcome == scoring.Win && won <= lost:
		return g.Of(a).Fault("the games contradict the result: %s has a win with %s-%s against %s.", a.Player.Name, won, lost, beside(b, a))
	case a.Outcome == scoring.Draw && won != lost:
		return g.Of(a).Fault("the games contradict the result: %s has a draw with %s-%s against %s.", a.Player.Name, won, lost, beside(b, a))
	}
	return nil
}
