package view

import (
	"fmt"
	"slices"
	"strings"

	"podium/league"
	"podium/league/scoring"
)

// ledgerRoom keeps a ledger to one embed, beside the verdicts.
var ledgerRoom = room{length: 3600, elements: 110}

// ledger shows as many of a player's latest tables as there is room for.
func (w explanation) ledger(ledger scoring.Ledger) string {
	var cells [][]string
	var remarks []string
	left, earlier, drew := ledgerRoom, len(ledger.Lines), false
	for _, line := range slices.Backward(ledger.Lines) {
		row, remark := w.ledgerLine(line)
		if !left.take(remark, row...) {
			break
		}
		cells, remarks = append(cells, row), append(remarks, remark)
		earlier, drew = earlier-1, drew || line.Outcome == scoring.Draw
	}
	opening, since := ledger.Start, "start"
	if earlier > 0 {
		last := ledger.Lines[earlier-1]
		opening, since = last.After, "after "+w.when(last.Round)
	}
	cells = append(cells, []string{"", "", "", fmt.Sprint(opening)}, []string{"", "Wager", "+/-", "Score"})
	remarks = append(remarks, since, "")
	slices.Reverse(cells)
	slices.Reverse(remarks)

	text := lines("**Wagers**", lines(alignCells(cells, remarks)...), "A winner takes the others' wagers.")
	if drew {
		text += "\nA draw shares them all equally, and the first seat gets any remainder."
	}
	return paragraphs(text, averageOfOrders(ledger))
}

func (w explanation) ledgerLine(line scoring.LedgerLine) (cells []string, remark string) {
	wager, remark := fmt.Sprint(line.Wager), line.Outcome.String()
	switch {
	case line.NoWinner:
		remark = "no winner"
	case line.AverageBye:
		wager, remark = "–", "bye, average"
	case line.Outcome == scoring.Bye:
		remark = "bye, wager ×2"
	}
	var stakes []string
	for _, stake := range line.Opponents {
		text := fmt.Sprintf("%s (%d)", name(w.l, stake.Player+1), stake.Wager)
		if stake.Won {
			text = fmt.Sprintf("%s (%d, won)", name(w.l, stake.Player+1), stake.Wager)
		}
		stakes = append(stakes, text)
	}
	if stakes != nil {
		remark += "\nvs " + strings.Join(stakes, ", ")
	}
	return []string{w.when(line.Round), wager, fmt.Sprintf("%+d", line.Change), fmt.Sprint(line.After)}, remark
}

func averageOfOrders(ledger scoring.Ledger) string {
	const played = "That is the order played.\n"
	switch score := league.Rounded(ledger.Score, 2); {
	case ledger.Orderings == 1:
		return ""
	case ledger.Sampled:
		return played + fmt.Sprintf("Average of %d random orders: **%s**", ledger.Orderings, score)
	default:
		return played + fmt.Sprintf("Average of all %d orders: **%s**", ledger.Orderings, score)
	}
}
