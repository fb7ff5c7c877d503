package simulate

import (
	"math/rand/v2"
	"slices"

	"podium/league"
	"podium/league/scoring"
)

// DrawRate is the share of tables that end in a draw. The rest go to each player equally often.
const DrawRate = 0.05

// An ending is one way for a table to end. Its Winner counts those present from 1.
type ending struct {
	league.Result
	chance float64
}

// likelyEndings is the model of a table: every game is a fair coin, and a draw is intentional.
func likelyEndings(rules *scoring.Rules, present int) []ending {
	wins := []ending{{chance: 1}}
	draw := ending{league.Result{Drawn: true}, DrawRate}
	if rules.TableSize == 2 {
		wins, draw.DrawnGames = winningScores(rules.BestOf/2+1), rules.BestOf
	}
	endings := []ending{draw}
	for winner := 1; winner <= present; winner++ {
		for _, win := range wins {
			win.Winner = winner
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
		scores = append(scores, ending{league.Result{WinnerGames: needed, LoserGames: lost}, chance})
		chance *= float64(needed+lost) / float64(2*(lost+1))
	}
	return scores
}

// plainEndings lists every way that a table can end, game scores aside.
func plainEndings(_ *scoring.Rules, present int) []ending {
	endings := []ending{{}, {Result: league.Result{Drawn: true}}}
	for winner := 1; winner <= present; winner++ {
		endings = append(endings, ending{Result: league.Result{Winner: winner}})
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
				result := league.Result{WinnerGames: won, LoserGames: lost, DrawnGames: drawn}
				if won == lost {
					result.Drawn = won+drawn > 0 // with no games at all, it is the table with no winner
					endings = append(endings, ending{Result: result})
					continue
				}
				for result.Winner = 1; result.Winner <= 2; result.Winner++ {
					endings = append(endings, ending{Result: result})
				}
			}
		}
	}
	return endings
}

func totalChance(endings []ending) float64 {
	total := 0.0
	for _, e := range endings {
		total += e.chance
	}
	return total
}

// pick draws one of some endings by their chances.
func pick(rng *rand.Rand, endings []ending) ending {
	left := rng.Float64() * totalChance(endings)
	for _, e := range endings[1:] {
		if left -= e.chance; left < 0 {
			return e
		}
	}
	return endings[0]
}

// An openTable is a table of an event whose result is ours to make up.
type openTable struct {
	*scoring.Table
	round   int // counts from 1
	rules   *scoring.Rules
	endings []ending
}

// seatOf counts a player's place among those present from 1, and is 0 if they are not there.
func (t openTable) seatOf(player int) int {
	seat := 0
	for _, s := range t.Seats {
		if s.Outcome == scoring.Missed {
			continue
		}
		if seat++; s.Player == player {
			return seat
		}
	}
	return 0
}

func (t openTable) present() int {
	present := 0
	for _, s := range t.Seats {
		if s.Outcome != scoring.Missed {
			present++
		}
	}
	return present
}

// endingsFor lists the endings that give a player at the table an outcome.
func (t openTable) endingsFor(player int, outcome scoring.Outcome) []ending {
	seat := t.seatOf(player)
	return slices.DeleteFunc(slices.Clone(t.endings), func(e ending) bool { return e.OutcomeOf(seat) != outcome })
}

// end gives the table a result, in place of any that it had.
func (t openTable) end(e ending) {
	t.GameDraws = e.DrawnGames
	seat := 0
	for i := range t.Seats {
		s := &t.Seats[i]
		if s.Outcome == scoring.Missed {
			continue
		}
		seat++
		s.Outcome, s.GameWins = e.OutcomeOf(seat), e.LoserGames
		if s.Outcome == scoring.Win {
			s.GameWins = e.WinnerGames
		}
	}
}

// worth is the points of an outcome where there are no wagers.
func worth(rules *scoring.Rules, outcome scoring.Outcome) int {
	switch outcome {
	case scoring.Win:
		return rules.Win
	case scoring.Draw:
		return rules.Draw
	case scoring.Loss:
		return rules.Loss
	case scoring.Bye:
		return rules.Bye
	}
	return 0
}
