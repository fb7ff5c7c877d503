package board

import (
	"fmt"
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// wagers shows as many of a player's latest tables as there is room for.
func (w explanation) wagers(own league.Standing, ledger scoring.Ledger) Working {
	working := Working{Title: phrase.Say("**Wagers**"), Dated: true}
	working.Columns = []phrase.Phrase{phrase.Say("Wager"), gainHeading, phrase.Say("Score")}
	room, earlier, drew := w.rooms.Ledger, len(ledger.Lines), false
	given := w.l.AdjustmentsUpTo(own.Entrant, w.Round)
	for _, line := range slices.Backward(ledger.Lines) {
		var term Term
		if last := len(given) - 1; line.ByHand {
			term = Term{Figures: []string{noFigure, signed(line.Change), fmt.Sprint(line.After)}, Remark: byHand(given[last])}
			given = given[:last]
		} else {
			term = w.wager(line)
		}
		if !room.take(term) {
			break
		}
		working.Terms = append(working.Terms, term)
		earlier, drew = earlier-1, drew || line.Outcome == scoring.Draw
	}
	opening, since := ledger.Start, phrase.Say("start")
	if earlier > 0 {
		last := ledger.Lines[earlier-1]
		opening, since = last.After, phrase.Say("before these")
		if !last.ByHand {
			since = phrase.Say("after %s", w.occasion(last.Round).label())
		}
	}
	working.Terms = append(working.Terms, Term{Figures: []string{"", "", fmt.Sprint(opening)}, Remark: since})
	slices.Reverse(working.Terms)

	working.Result = sentences(phrase.Say("A winner takes the others' wagers."))
	if drew {
		working.Result = append(working.Result, phrase.Say("A draw shares them all equally, and the first seat gets any remainder."))
	}
	working.Result = append(working.Result, averageOfOrders(ledger)...)
	return working
}

func (w explanation) wager(line scoring.LedgerLine) Term {
	wager, outcome := fmt.Sprint(line.Wager), outcomeWords[line.Outcome]
	switch {
	case line.NoWinner:
		outcome = phrase.Say("no winner")
	case line.AverageBye:
		wager, outcome = noFigure, phrase.Say("bye, average")
	case line.Outcome == scoring.Bye:
		outcome = phrase.Say("bye, wager ×2")
	}
	stakes := make([]phrase.Phrase, len(line.Opponents))
	for i, stake := range line.Opponents {
		opponent := w.l.Entrant(stake.Player + 1)
		stakes[i] = phrase.Say("%s (%s)", opponent, stake.Wager)
		if stake.Won {
			stakes[i] = phrase.Say("%s (%s, won)", opponent, stake.Wager)
		}
	}
	if len(stakes) > 0 {
		outcome = phrase.Say("%s\nvs %s", outcome, phrase.Join(", ", stakes...))
	}
	return Term{w.occasion(line.Round).label(), []string{wager, signed(line.Change), fmt.Sprint(line.After)}, outcome}
}

func averageOfOrders(ledger scoring.Ledger) []phrase.Phrase {
	if ledger.Orderings == 1 {
		return nil
	}
	score := league.Rounded(ledger.Score, 2)
	average := phrase.Say("Average of all %s orders: **%s**", ledger.Orderings, score)
	if ledger.Sampled {
		average = phrase.Say("Average of %s random orders: **%s**", ledger.Orderings, score)
	}
	return sentences(phrase.Say("That is the order played."), average)
}
