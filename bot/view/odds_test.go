package view

import (
	"testing"

	"podium/league/shown/simulate"
)

func TestOddsClaimCertaintyOnlyWhenProved(t *testing.T) {
	l := fivePlayers(t)
	odds := simulate.Odds{
		Points: 3, Cut: 2, Round: 3, Paired: true, Samples: 2500, TablesLeft: 2, Line: simulate.Line{Low: 4, Likely: 6, High: 7},
		Overall: simulate.Chance{Probability: 0.504, Margin: 0.019},
		Win:     simulate.Chance{Probability: 1},
		Draw:    simulate.Chance{Probability: 0.004},
		Loss:    simulate.Chance{Verdict: simulate.Out},
	}
	text := textOf(t, english.Odds(l, l.Entrant(2), odds))
	shows(t, text, "Can Bo make the Top 2?", "On 3 points: **50%**", "`Win ` over 99%\n`Draw` under 1%\n`Loss` out",
		"Likely on 6 points.\n4 to 7", "Equal skill and 5% draws.", "2 tables in play.", "2500 times: ±2%")
	lacks(t, text, "locked", "100%", "bye")

	odds.Paired, odds.Win.Probability = false, 0.2
	shows(t, textOf(t, english.Odds(l, l.Entrant(2), odds)), "not yet paired", "The rest of the chance is a bye.")

	odds.Draw = simulate.Chance{Probability: 0.5, Margin: 1}
	shows(t, textOf(t, english.Odds(l, l.Entrant(2), odds)), "`Draw` too rare to tell")

	odds.Overall, odds.Enumerated = simulate.Chance{Probability: 1, Verdict: simulate.Locked}, true
	shows(t, textOf(t, english.Odds(l, l.Entrant(2), odds)), "**locked**", "Every outcome was counted.")
}
