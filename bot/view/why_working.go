package view

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// termsRoom is the most that the lines of one sum take, so that two fit a message beside the verdicts.
const termsRoom = 2000

// arithmetic writes a tiebreaker's arithmetic out. Label names each of its terms.
func arithmetic(w scoring.Working, decimals int, label func(scoring.Term) (when, who string)) string {
	t := w.Tiebreaker
	heading, value := "**"+t.Name+"**", "**"+figureWithUnit(t, w.Value, decimals)+"**"
	switch {
	case w.Method == scoring.Count:
		return heading + ": " + value
	case w.Method == scoring.Ratio:
		return lines(heading, ratioText(w, decimals))
	case w.Method == scoring.Encounter && len(w.Terms) == 0:
		return lines(heading, "Not all of the tied players have met.")
	}
	sum := "Total: " + value
	switch {
	case w.Floored:
		sum = "No opponent yet, so the floor: " + value
	case w.Method == scoring.Mean && w.Counted == 0:
		sum = "No opponent yet: " + value
	case w.Method == scoring.Mean:
		sum = fmt.Sprintf("Average: %s ÷ %d = %s", tiebreakerFigure(t, w.Total, decimals), w.Counted, value)
	}
	floor := ""
	if at := slices.IndexFunc(w.Terms, func(term scoring.Term) bool { return term.Floored && term.Counted }); at >= 0 {
		floor = "-# Nobody counts as less than " + figureWithUnit(t, w.Terms[at].Value, decimals) + ", the floor."
	}
	return lines(heading, termLines(w, decimals, label), sum, floor)
}

func ratioText(w scoring.Working, decimals int) string {
	t := w.Tiebreaker
	unit := map[string]string{"mwp": "match points", "gw": "game points", "mlp": "rounds lost"}[t.Key]
	ratio := fmt.Sprintf("%d of %d %s = ", w.Own.Num, w.Own.Den, unit)
	value := "**" + figureWithUnit(t, w.Value, decimals) + "**"
	switch {
	case w.Own.Den == 0 && w.Floored:
		ratio = "Nothing played, so the floor: " + value
	case w.Own.Den == 0:
		ratio = "Nothing played: " + value
	case w.Floored:
		ratio += figureWithUnit(t, w.Own.Float(), decimals) + "\nRaised to the floor: " + value
	default:
		ratio += value
	}
	if w.ByesExcluded > 0 {
		ratio += "\nLeft out: " + phrase.Plural(w.ByesExcluded, "bye")
	}
	return ratio
}

// termLines has a line for each term. Those that there is no room for share the last line.
func termLines(w scoring.Working, decimals int, label func(scoring.Term) (when, who string)) string {
	var cells [][]string
	var remarks []string
	used, rest, restCounted := 0, 0.0, 0
	for _, term := range w.Terms {
		if used > termsRoom {
			if term.Counted {
				rest, restCounted = rest+term.Value, restCounted+1
			}
			continue
		}
		when, who := label(term)
		figure := tiebreakerFigure(w.Tiebreaker, term.Value, decimals)
		if !term.Counted {
			figure = "–"
		}
		remark := termRemark(w, term, who, decimals)
		cells, remarks = append(cells, []string{when, figure}), append(remarks, remark)
		used += discord.Length(remark) + decimals + len("`G20000 1000.` \n")
	}
	all := alignCells(cells, remarks)
	if restCounted > 0 {
		all = append(all, fmt.Sprintf("…and %d more, worth %s", restCounted, tiebreakerFigure(w.Tiebreaker, rest, decimals)))
	}
	return lines(all...)
}

func termRemark(w scoring.Working, term scoring.Term, who string, decimals int) string {
	switch {
	case term.Kind == scoring.PhantomTerm:
		return "phantom, worth the floor"
	case term.Kind == scoring.ByeTerm:
		return "bye, left out"
	case term.Kind == scoring.MissedTerm:
		return "missed, left out"
	case term.Kind == scoring.TotalTerm:
		return "points so far"
	case !term.Counted && w.Method == scoring.Mean:
		return who + " · counted once"
	case !term.Counted:
		return who + " · " + tiebreakerFigure(w.Tiebreaker, term.Value, decimals) + " is cut"
	case term.Floored:
		return who + " · raised from " + tiebreakerFigure(w.Tiebreaker, term.Raw, decimals)
	}
	return who
}

// alignCells puts each row's cells in a code span, the first to the left and the rest to the right, before its remark.
func alignCells(cells [][]string, remarks []string) []string {
	widths := map[int]int{}
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	all := make([]string, len(cells))
	for n, row := range cells {
		span := fmt.Sprintf("%-*s", widths[0], row[0])
		for i, cell := range row[1:] {
			span += fmt.Sprintf(" %*s", widths[i+1], cell)
		}
		all[n] = strings.TrimSpace("`" + span + "` " + remarks[n])
	}
	return all
}

// ledgerLines is how many of the latest lines a ledger shows; more could overflow an embed.
const ledgerLines = 48

func (w explanation) ledger(ledger scoring.Ledger) string {
	earlier := max(0, len(ledger.Lines)-ledgerLines)
	cells := [][]string{{"", "Wager", "+/-", "Score"}, {"", "", "", fmt.Sprint(ledger.Start)}}
	remarks := []string{"", "start"}
	if earlier > 0 {
		cells[1][3], remarks[1] = fmt.Sprint(ledger.Lines[earlier].Before), "after "+w.when(ledger.Lines[earlier-1].Round)
	}
	for _, line := range ledger.Lines[earlier:] {
		wager, remark := fmt.Sprint(line.Wager), line.Outcome.String()
		switch {
		case line.NoWinner:
			remark = "no winner"
		case line.AverageBye:
			wager, remark = "–", "bye, average"
		case line.Outcome == scoring.Bye:
			remark = "bye, wager ×2"
		}
		cells = append(cells, []string{w.when(line.Round), wager, fmt.Sprintf("%+d", line.Change), fmt.Sprint(line.After)})
		remarks = append(remarks, remark)
	}
	text := lines("**Wagers**", lines(alignCells(cells, remarks)...), "A winner takes the others' wagers.")
	if ledger.Orderings > 1 {
		orders := fmt.Sprintf("all %d", ledger.Orderings)
		if ledger.Sampled {
			orders = fmt.Sprintf("%d random", ledger.Orderings)
		}
		text += fmt.Sprintf("\n\nThat is the order played.\nAverage of %s orders: **%s**", orders, league.Rounded(ledger.Score, 2))
	}
	return text
}
