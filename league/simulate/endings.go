package simulate

import (
	"bytes"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"podium/league"
	"podium/league/scoring"
)

// DrawRate is the share of tables that end in a draw. The rest go to each player equally often.
const DrawRate = 0.05

// An ending is one way for a table to end. With neither a winner nor a draw, everyone loses.
type ending struct {
	winner                int // counts those present from 1
	drawn                 bool
	won, lost, drawnGames int // games; in a draw each player has lost as many as they won
	chance                float64
}

// likelyEndings is the model of a table: every game is a fair coin, and a draw is intentional.
func likelyEndings(rules *scoring.Rules, present int) []ending {
	wins := []ending{{chance: 1}}
	draw := ending{drawn: true, chance: DrawRate}
	if rules.TableSize == 2 {
		wins, draw.drawnGames = winningScores(rules.BestOf/2+1), rules.BestOf
	}
	endings := []ending{draw}
	for winner := 1; winner <= present; winner++ {
		for _, win := range wins {
			win.winner = winner
			win.chance *= (1 - DrawRate) / float64(present)
			endings = append(endings, win)
		}
	}
	return endings
}

// winningScores lists the scores of a match between equals, seen from its winner's side.
func winningScores(needed int) []ending {
	var scores []ending
	chance := 2 / float64(int(1)<<needed)
	for lost := range needed {
		scores = append(scores, ending{won: needed, lost: lost, chance: chance})
		chance *= float64(needed+lost) / float64(2*(lost+1))
	}
	return scores
}

// plainEndings lists every way that a table can end, game scores aside.
func plainEndings(_ *scoring.Rules, present int) []ending {
	endings := []ending{{}, {drawn: true}}
	for winner := 1; winner <= present; winner++ {
		endings = append(endings, ending{winner: winner})
	}
	return endings
}

// scoredEndings lists every result that a 1v1 table can be given.
func scoredEndings(rules *scoring.Rules, _ int) []ending {
	needed := rules.BestOf/2 + 1
	var endings []ending
	for drawn := range league.MaxDrawnGames + 1 {
		for lost := range needed {
			for won := lost; won <= needed; won++ {
				e := ending{won: won, lost: lost, drawnGames: drawn}
				if won == lost {
					e.drawn = won+drawn > 0 // with no games at all, it is the table with no winner
					endings = append(endings, e)
					continue
				}
				for e.winner = 1; e.winner <= 2; e.winner++ {
					endings = append(endings, e)
				}
			}
		}
	}
	return endings
}

// pick draws one of some endings by their chances.
func pick(rng *rand.Rand, endings []ending) ending {
	left := rng.Float64()
	for _, e := range endings[1:] {
		if left -= e.chance; left < 0 {
			return e
		}
	}
	return endings[0]
}

// at gives the ending to a table, whose absentees stay as they are.
func (e ending) at(seats []scoring.Seat) scoring.Table {
	table, present := scoring.Table{Seats: slices.Clone(seats), GameDraws: e.drawnGames}, 0
	for i := range table.Seats {
		s := &table.Seats[i]
		if s.Outcome == scoring.Missed {
			continue
		}
		switch present++; {
		case e.drawn:
			s.Outcome, s.GameWins = scoring.Draw, e.won
		case present == e.winner:
			s.Outcome, s.GameWins = scoring.Win, e.won
		default:
			s.Outcome, s.GameWins = scoring.Loss, e.lost
		}
	}
	return table
}

// A model lists the endings of a table.
type model func(rules *scoring.Rules, present int) []ending

// A menu is the endings that a model allows one kind of table, scored.
type menu struct {
	endings []*scoring.Ending
	chances []float64
	wheel   []uint8 // indexes of endings, each as often as it is likely
}

// wheelSize makes every chance of likelyEndings a whole number of slots.
const wheelSize = 4800

func newMenu(allowed model, rules *scoring.Rules, seats []scoring.Seat) *menu {
	present := len(slices.DeleteFunc(slices.Clone(seats), func(s scoring.Seat) bool { return s.Outcome == scoring.Missed }))
	m := &menu{}
	for i, e := range allowed(rules, present) {
		m.endings, m.chances = append(m.endings, scoring.NewEnding(e.at(seats), rules)), append(m.chances, e.chance)
		m.wheel = append(m.wheel, bytes.Repeat([]byte{uint8(i)}, int(math.Round(e.chance*wheelSize)))...)
	}
	return m
}

// spin chooses an ending by a random number, and returns what is left of its randomness.
func (m *menu) spin(random uint64) (*scoring.Ending, uint64) {
	slot, rest := bits.Mul64(random, wheelSize)
	return m.endings[m.wheel[slot]], rest
}

// solo is the ending of a bye or a missed round.
func solo(outcome scoring.Outcome, rules *scoring.Rules) *scoring.Ending {
	return scoring.NewEnding(scoring.Table{Seats: []scoring.Seat{{Outcome: outcome}}}, rules)
}
