package games

import (
	"slices"

	"podium/league/rules/scoring"
)

func winIf(won bool) scoring.Outcome {
	if won {
		return scoring.Win
	}
	return scoring.Loss
}

func (g *Game) has(outcome scoring.Outcome) bool {
	return slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.Outcome == outcome })
}

func (g *Game) hasOpponents() bool { return len(g.Seats) > 1 }

// decided reports whether any seat has an outcome from playing.
func (g *Game) decided() bool {
	return slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.Outcome != scoring.Unsettled && s.Outcome != scoring.Missed })
}

// fill gives an outcome to each seat that has none yet.
func (g *Game) fill(outcome func(at int) scoring.Outcome) {
	for i := range g.Seats {
		if g.Seats[i].Outcome == scoring.Unsettled {
			g.Seats[i].Outcome = outcome(i)
		}
	}
}

func (g *Game) fillWith(outcome scoring.Outcome) {
	g.fill(func(int) scoring.Outcome { return outcome })
}

// byFigure has the highest figure win, and all draw if theirs are the same. Two at the top of a pod
// become two winners, for the checks to turn down: nothing says that the game was drawn.
func (g *Game) byFigure(figure func(at int) float64) {
	var figures []float64
	for i, s := range g.Seats {
		if s.Outcome != scoring.Missed {
			figures = append(figures, figure(i))
		}
	}
	if len(figures) > 1 && slices.Min(figures) == slices.Max(figures) {
		g.fillWith(scoring.Draw)
	}
	g.fill(func(at int) scoring.Outcome { return winIf(figure(at) == slices.Max(figures)) })
}

// byPlaces has first place win. Those with no place lost, if anyone has one.
func (g *Game) byPlaces() {
	if !slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.Place > 0 }) {
		return
	}
	if g.has(scoring.Draw) ||
		len(g.Seats) > 1 && !slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.Place != 1 && s.Outcome != scoring.Missed }) {
		g.fill(func(at int) scoring.Outcome {
			if g.Seats[at].Place == 1 {
				return scoring.Draw
			}
			return scoring.Loss
		})
	}
	g.fill(func(at int) scoring.Outcome { return winIf(g.Seats[at].Place == 1) })
}

// conclude works out the outcomes that another's file leaves to be understood.
func (g *Game) conclude() {
	g.byPlaces()
	switch most := slices.MaxFunc(g.Seats, func(a, b Seat) int { return a.Wins - b.Wins }).Wins; {
	case g.has(scoring.Win):
		g.fillWith(scoring.Loss)
	case g.has(scoring.Draw):
		g.fillWith(scoring.Draw)
	case g.decided(), most == Blank, len(g.Seats) == 1:
	case most == 0 && g.Draws <= 0 && !slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.Player.nobody }):
		g.scoreless = true
		fallthrough
	default:
		g.byFigure(func(at int) float64 { return float64(max(0, g.Seats[at].Wins)) })
	}
	if len(g.Seats) == 2 && g.has(scoring.Draw) && max(g.Seats[0].Wins, g.Seats[1].Wins, g.Draws) == 0 {
		g.Seats[0].Wins, g.Seats[1].Wins, g.Draws = Blank, Blank, Blank
	}
}

// withoutNobodies takes BYE and unused seats out of a game. Whoever that leaves alone has a bye, unless they lost.
func (r *Results) withoutNobodies(g *Game) *BadRow {
	seats, bye := len(g.Seats), slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.Player.bye })
	if at := slices.IndexFunc(g.Seats, func(s Seat) bool { return s.Player.nobody && s.Outcome == scoring.Win }); at >= 0 && seats > 1 {
		return g.Of(g.Seats[at]).Fault("the winner is not a player, but an empty seat or a bye.")
	}
	g.Seats = slices.DeleteFunc(g.Seats, func(s Seat) bool { return s.Player.nobody })
	if len(g.Seats) != 1 || seats == 1 {
		return nil
	}
	s := &g.Seats[0]
	switch {
	case s.Outcome == scoring.Loss:
		s.Outcome = scoring.Missed
	case !s.SatOut():
		s.Outcome = scoring.Bye
		if !bye {
			r.assume(noOpponent, g.At)
		}
	}
	s.Place = 0
	return nil
}

// alone gives each seat a game of its own, as for a list of byes.
func (g *Game) alone() []*Game {
	var solos []*Game
	for _, s := range g.Seats {
		solo := *g
		solo.At, solo.Seats = g.Of(s), []Seat{s}
		solos = append(solos, &solo)
	}
	return solos
}
