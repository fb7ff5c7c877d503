package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// Why explains a player's rank against their neighbours, or against one other player.
func Why(l *league.League, player, versus *league.Entrant) (discord.Message, error) {
	w := explanation{ranking: rankingAt(l, 0), decimals: map[int]int{}}
	own, rivals, err := w.rowsOf(player, versus)
	if err != nil {
		return discord.Message{}, err
	}
	title := fmt.Sprintf("Why is %s %s?", clip(player.Name, 64), place(own))
	parts := []string{w.summary(own)}
	var buttons []discordgo.Button
	for _, rival := range rivals {
		parts = append(parts, w.verdict(own, rival))
		buttons = append(buttons, button(clip(rival.Entrant.Name, 32)+"'s side", discordgo.SecondaryButton, ShowWhy, l.ID, rival.Entrant.ID, player.ID))
	}
	if versus != nil {
		buttons = append(buttons, button("Neighbours", discordgo.SecondaryButton, ShowWhy, l.ID, player.ID, 0))
	}
	m := listing{title: title, head: paragraphs(parts...), items: spacedItems(w.workings(own)), colour: blue}.page()
	m.Rows = rows(append(buttons, standingsButton(l, (own.Rank-1)/w.perPage()+1))...)
	return m, nil
}

// explanation gathers, verdict by verdict, which arithmetic is worth showing.
type explanation struct {
	ranking
	decimals map[int]int // by each step of the chain that decided something, the digits that it took
}

// rowsOf finds a player and those to compare them with.
func (w explanation) rowsOf(player, versus *league.Entrant) (own league.Standing, rivals []league.Standing, err error) {
	switch {
	case w.l.TableOnly():
		return own, nil, phrase.Refuse("%s was imported as a final table, with no games to work a rank out from. `/standings` shows it.", w.l.Name)
	case !w.Played:
		return own, nil, phrase.Refuse("No result counts in %s yet, so there is no rank to explain. Ask again after the first one.", w.l.Name)
	case player == nil:
		return own, nil, phrase.Refuse("You are not playing in %s. Name someone who is: `/why player`.", w.l.Name)
	case player == versus:
		return own, nil, phrase.Refuse("Name two different players, or leave versus out.")
	}
	for _, p := range []*league.Entrant{player, versus} {
		if _, listed := w.Of(p); p != nil && !listed {
			return own, nil, phrase.Refuse("%s is not in the standings. `/standings` shows who is.", p)
		}
	}
	own, _ = w.Of(player)
	if rival, named := w.Of(versus); named {
		return own, []league.Standing{rival}, nil
	}
	for _, index := range []int{own.Rank - 2, own.Rank} {
		if index >= 0 && index < len(w.Rows) {
			rivals = append(rivals, w.Rows[index])
		}
	}
	return own, rivals, nil
}

func (w explanation) summary(own league.Standing) string {
	summary := phrase.Plural(int(own.Points), "point")
	if w.Settings.Wagers() {
		summary = "Score " + league.Rounded(own.Points, w.Decimals())
	}
	summary += " from " + recordOf(own)
	if own.Byes > 0 {
		summary += ", with " + phrase.Plural(own.Byes, "bye")
	}
	if least := w.Settings.MinGames; own.Unranked {
		summary += fmt.Sprintf("\nA rank takes %s: %d to go.", phrase.Plural(least, "game"), least-own.Rounds)
	}
	if w.l.Playoff() != nil {
		summary += "\nFrozen at the cut."
	}
	return summary
}

// verdict says what separates a player from a rival.
func (w explanation) verdict(own, rival league.Standing) string {
	side := "Ahead of"
	if rival.Rank < own.Rank {
		side = "Behind"
	}
	heading := fmt.Sprintf("**%s %s** (%s)", side, Text(rival.Entrant.Name), place(rival))
	if own.Unranked != rival.Unranked {
		return lines(heading, fmt.Sprintf("Decided by games: **%d** to %d.\nA rank takes %s.", own.Rounds, rival.Rounds, phrase.Plural(w.Settings.MinGames, "game")))
	}
	d := w.Scoring.Decide(own.Player, rival.Player)
	mine, theirs := d.AheadValue, d.BehindValue
	if d.Behind == own.Player {
		mine, theirs = theirs, mine
	}
	switch d.Reason {
	case scoring.ByPoints:
		values, _ := toldApart(scoring.Tiebreaker{}, mine, theirs, w.Decimals())
		return lines(heading, "Decided by "+w.pointsName()+": "+values)
	case scoring.ByTiebreaker:
		step := w.Scoring.Chain[d.Step]
		values, decimals := toldApart(step, mine, theirs, step.Decimals)
		w.decimals[d.Step] = max(w.decimals[d.Step], decimals)
		if step.LowerIsBetter {
			values += "\nLower is better."
		}
		return lines(heading, w.level(d.Step), "Decided by "+stepName(step)+": "+values)
	case scoring.ByEntry:
		return lines(heading, w.level(d.Step), "Decided by who registered first.")
	}
	return lines(heading, w.level(d.Step), "Decided by lot, drawn only once.")
}

// level names all that two players are tied on before a step.
func (w explanation) level(step int) string {
	tied := []string{w.pointsName()}
	for _, earlier := range w.Scoring.Chain[:step] {
		if !earlier.SameAsPoints {
			tied = append(tied, stepName(earlier))
		}
	}
	return "Level on " + strings.Join(tied, ", ") + "."
}

func (w explanation) pointsName() string {
	if w.Settings.Wagers() {
		return "score"
	}
	return "points"
}

// stepName is the heading that the standings give a tiebreaker, or its name if it has no column.
func stepName(t scoring.Tiebreaker) string {
	if t.Column {
		return t.Short
	}
	return strings.ToLower(t.Name)
}

// mostDecimals is as fine as a float can be trusted.
const mostDecimals = 10

// toldApart writes two unequal values, the player's first, with as many decimals as tell them apart.
func toldApart(t scoring.Tiebreaker, mine, theirs float64, decimals int) (string, int) {
	for ; decimals <= mostDecimals; decimals++ {
		if a, b := figureWithUnit(t, mine, decimals), figureWithUnit(t, theirs, decimals); a != b {
			return fmt.Sprintf("**%s** to %s.", a, b), decimals
		}
	}
	return "a margin too small to print.", mostDecimals
}

// workings is the ledger, or the arithmetic of the steps that decided. Where points did, it is
// that of the first tiebreaker, which the player may need next.
func (w explanation) workings(own league.Standing) []string {
	if ledger, wagers := w.Scoring.Ledger(own.Player); wagers {
		return []string{w.ledger(ledger)}
	}
	if first := slices.IndexFunc(w.Scoring.Chain, func(t scoring.Tiebreaker) bool { return t.Column }); len(w.decimals) == 0 && first >= 0 {
		w.decimals[first] = w.Scoring.Chain[first].Decimals
	}
	var workings []string
	for step := range w.Scoring.Chain {
		if decimals, decided := w.decimals[step]; decided {
			workings = append(workings, arithmetic(w.Scoring.Explain(own.Player, step), decimals, w.term))
		}
	}
	return workings
}

// term names a line of arithmetic: when it was, and against whom.
func (w explanation) term(t scoring.Term) (when, who string) {
	if t.Kind == scoring.OpponentTerm {
		who = name(w.l, t.Opponent+1)
	}
	return w.when(t.Round), who
}

// when is R3 for a round and G41 for an open-play game.
func (w explanation) when(round int) string {
	if round >= w.Round {
		return fmt.Sprintf("G%d", w.Games[round-w.Round])
	}
	return fmt.Sprintf("R%d", round+1)
}
