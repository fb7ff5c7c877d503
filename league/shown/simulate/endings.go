package simulate

import (
	"bytes"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"podium/league"
	"podium/league/rules/scoring"
)

// DrawRate is the share of tables that end in a draw. The rest go to each player equally often.
const DrawRate = 0.05

// largestPod is the most players at a table whose endings are listed. Only an imported one can have more.
const largestPod = 5

// An ending is one way for a table to end.
type ending struct {
	// places are those of the players present. One first place is a win, and several are a draw. With none, everyone loses.
	places                []int
	forfeit               bool
	won, lost, drawnGames int // games; in a draw each player has lost as many as they won
	chance                float64
}

// finishes lists the ways to put some players in no more than so many tiers, the best of which is 1.
func finishes(players, tiers int) (all [][]int) {
	var extend func(places []int)
	extend = func(places []int) {
		if len(places) < players {
			for tier := range tiers {
				extend(append(slices.Clip(places), tier+1))
			}
		} else if used := slices.Compact(slices.Sorted(slices.Values(places))); used[len(used)-1] == len(used) {
			all = append(all, places)
		}
	}
	extend(nil)
	return all
}

func (e ending) drawn() bool {
	return slices.Contains(e.places[slices.Index(e.places, 1)+1:], 1)
}

func levelFinish(present int) []int { return slices.Repeat([]int{1}, present) }

// wonFinishes lists each player's win, with the others level.
func wonFinishes(present int) (all [][]int) {
	for winner := range present {
		all = append(all, slices.Repeat([]int{2}, present))
		all[winner][winner] = 1
	}
	return all
}

// likelyEndings is the model of a table: every game is a fair coin, every order of finishing is
// as likely as any other, and a draw is intentional.
func likelyEndings(rules *scoring.Rules, present int) []ending {
	wins, orders := []ending{{chance: 1}}, wonFinishes(present)
	draw := ending{places: levelFinish(present), chance: DrawRate}
	if rules.TableSize == 2 {
		wins, draw.drawnGames = winningScores(rules.BestOf/2+1), rules.BestOf
	}
	if len(rules.Places) > 0 {
		orders = slices.DeleteFunc(finishes(present, present), func(places []int) bool { return slices.Max(places) < present })
	}
	endings := []ending{draw}
	for _, places := range orders {
		for _, win := range wins {
			win.places = places
			win.chance *= (1 - DrawRate) / float64(len(orders))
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

// readsPlaces reports whether a table is worth more than its outcomes say.
func readsPlaces(rules *scoring.Rules) bool {
	return len(rules.Places) > 0 || rules.RankBy == scoring.ByRating
}

// forfeits lists the wins without play, where they are scored unlike any other.
func forfeits(rules *scoring.Rules, present int) (endings []ending) {
	if readsPlaces(rules) {
		for _, places := range wonFinishes(present) {
			endings = append(endings, ending{places: places, forfeit: true, won: rules.BestOf/2 + 1})
		}
	}
	return endings
}

// plainEndings lists every way that a table can end, game scores aside.
func plainEndings(rules *scoring.Rules, present int) []ending {
	endings, tiers := append(forfeits(rules, present), ending{}), 2
	if readsPlaces(rules) {
		tiers = present
	}
	for _, places := range finishes(present, tiers) {
		endings = append(endings, ending{places: places})
	}
	return endings
}

// scoredEndings lists every result that a 1v1 table can be given.
func scoredEndings(rules *scoring.Rules, present int) []ending {
	needed, endings := rules.BestOf/2+1, forfeits(rules, present)
	for drawn := range league.MaxDrawnGames + 1 {
		for lost := range needed {
			for won := lost; won <= needed; won++ {
				e := ending{won: won, lost: lost, drawnGames: drawn}
				if won == lost {
					if won+drawn > 0 { // with no games at all, it is the table with no winner
						e.places = levelFinish(present)
					}
					endings = append(endings, e)
					continue
				}
				for _, e.places = range wonFinishes(present) {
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
		left -= e.chance
		if left < 0 {
			return e
		}
	}
	return endings[0]
}

// at gives the ending to a table, whose absentees stay as they are.
func (e ending) at(seats []scoring.Seat) scoring.Table {
	table, present := scoring.Table{Seats: slices.Clone(seats), GameDraws: e.drawnGames, Forfeit: e.forfeit}, 0
	for i := range table.Seats {
		s := &table.Seats[i]
		if s.Outcome == scoring.Missed {
			continue
		}
		if e.places != nil {
			s.Place = e.places[present]
		}
		present++
		switch {
		case s.Place != 1:
			s.Outcome, s.GameWins = scoring.Loss, e.lost
		case e.drawn():
			s.Outcome, s.GameWins = scoring.Draw, e.won
		default:
			s.Outcome, s.GameWins = scoring.Win, e.won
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
