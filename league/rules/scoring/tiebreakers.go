package scoring

import (
	"slices"

	"podium/league/phrase"
)

// Tiebreaker describes one step that a chain may hold. Other packages go by these fields, and never by the key.
type Tiebreaker struct {
	Key     string // as typed in settings
	Name    phrase.Phrase
	Short   phrase.Phrase // column heading
	Mention phrase.Phrase // how a sentence calls one that has no column

	Pods        bool // allowed in a pod league
	NeedsRounds bool // not allowed in open play

	LowerIsBetter bool
	ReadsGames    bool // game scores can change it, so a proof that leaves them out stops here
	SameAsPoints  bool // it repeats the points, but for bonuses and the like

	Column   bool          // worth a column of its own in the standings
	Percent  bool          // values run from 0 to 1, and are shown out of 100
	Decimals int           // how finely it is usually shown
	Unit     phrase.Phrase // what the totals of a Ratio count
}

type definition struct {
	Tiebreaker
	formula *formula
}

// definitions holds every tiebreaker.
var definitions = []definition{
	{Tiebreaker{Key: "mp", Name: phrase.Say("Match points"), Short: phrase.Say("MP"),
		Mention: phrase.Say("match points"), Pods: true, SameAsPoints: true},
		matchPoints},
	{Tiebreaker{Key: "mwp", Name: phrase.Say("Match win %"), Short: phrase.Say("MW%"),
		Pods: true, Column: true, Percent: true, Decimals: 1, Unit: phrase.Say("match points")},
		&formula{own: matchWinRatio, floor: flooredInDuels}},
	{Tiebreaker{Key: "omw", Name: phrase.Say("Opponents' match win %"), Short: phrase.Say("OMW%"),
		Pods: true, Column: true, Percent: true, Decimals: 1},
		opponentsMatchWin},
	{Tiebreaker{Key: "gw", Name: phrase.Say("Game win %"), Short: phrase.Say("GW%"),
		ReadsGames: true, Column: true, Percent: true, Decimals: 1, Unit: phrase.Say("game points")},
		gameWin},
	{Tiebreaker{Key: "ogw", Name: phrase.Say("Opponents' game win %"), Short: phrase.Say("OGW%"),
		ReadsGames: true, Column: true, Percent: true, Decimals: 1},
		&formula{method: Mean, of: gameWin, floor: floored}},
	{Tiebreaker{Key: "oomw", Name: phrase.Say("Opponents' opponents' match win %"), Short: phrase.Say("OOMW%"),
		Column: true, Percent: true, Decimals: 1},
		&formula{method: Mean, of: opponentsMatchWin, floor: floored}},
	{Tiebreaker{Key: "cmp", Name: phrase.Say("Cumulative match points"), Short: phrase.Say("CMP"),
		NeedsRounds: true, Column: true},
		cumulativePoints},
	{Tiebreaker{Key: "ocmp", Name: phrase.Say("Opponents' cumulative match points"), Short: phrase.Say("OCMP"),
		NeedsRounds: true, Column: true, Decimals: 2},
		&formula{method: Mean, of: cumulativePoints}},
	{Tiebreaker{Key: "mlp", Name: phrase.Say("Match loss %"), Short: phrase.Say("ML%"),
		Pods: true, LowerIsBetter: true, Column: true, Percent: true, Decimals: 1, Unit: phrase.Say("rounds lost")},
		matchLoss},
	{Tiebreaker{Key: "omlp", Name: phrase.Say("Opponents' match loss %"), Short: phrase.Say("OML%"),
		LowerIsBetter: true, Column: true, Percent: true, Decimals: 1},
		&formula{method: Mean, of: matchLoss}},
	{Tiebreaker{Key: "wins", Name: phrase.Say("Wins"), Short: phrase.Say("Wins"),
		Mention: phrase.Say("wins"), Pods: true},
		&formula{method: Count, own: func(r *record, _ *Rules) Fraction { return Fraction{r.wins, 1} }}},
	{Tiebreaker{Key: "de", Name: phrase.Say("Direct encounter"), Short: phrase.Say("DE"),
		Mention: phrase.Say("direct encounter")},
		&formula{method: Encounter}},
	{Tiebreaker{Key: "bh", Name: phrase.Say("Buchholz"), Short: phrase.Say("BH"),
		Column: true},
		&formula{method: Sum, of: matchPoints}},
	{Tiebreaker{Key: "bh-c1", Name: phrase.Say("Buchholz cut 1"), Short: phrase.Say("BH-C1"),
		Column: true},
		&formula{method: Sum, of: matchPoints, cutLowest: true}},
	{Tiebreaker{Key: "bh-m1", Name: phrase.Say("Median Buchholz"), Short: phrase.Say("BH-M1"),
		Column: true},
		&formula{method: Sum, of: matchPoints, cutLowest: true, cutHighest: true}},
	{Tiebreaker{Key: "oamp", Name: phrase.Say("Opponents' average match points"), Short: phrase.Say("OAMP"),
		Pods: true, Column: true, Decimals: 2},
		&formula{method: Mean, of: matchPoints, distinct: true}},
	{Tiebreaker{Key: "oppg", Name: phrase.Say("Opponents' points per game"), Short: phrase.Say("OPPG"),
		Pods: true, Column: true, Decimals: 2},
		&formula{method: Mean, of: &formula{own: func(r *record, _ *Rules) Fraction { return Fraction{r.points, r.rounds()} }}}},
}

// The formulas that other formulas build on.
var (
	matchPoints       = &formula{method: Count, own: func(r *record, _ *Rules) Fraction { return Fraction{r.points, 1} }}
	cumulativePoints  = &formula{method: Running, own: func(r *record, _ *Rules) Fraction { return Fraction{r.cumulative, 1} }}
	matchLoss         = &formula{own: matchLossRatio}
	gameWin           = &formula{own: gameWinRatio, floor: floored}
	opponentsMatchWin = &formula{method: Mean, of: &formula{own: matchWinRatio, floor: floored}, floor: floored, phantoms: true}
)

func matchWinTotals(r *record, rules *Rules) Fraction {
	if rules.ExcludeByes {
		return Fraction{r.points - r.byePoints, r.possible - r.byePossible}
	}
	return Fraction{r.points, r.possible}
}

// matchWinRatio stays from 0 to 1, though a bye may be worth more than a win, and a loss less than nothing.
func matchWinRatio(r *record, rules *Rules) Fraction {
	totals := matchWinTotals(r, rules)
	return Fraction{max(0, min(totals.Num, totals.Den)), totals.Den}
}

func matchLossRatio(r *record, rules *Rules) Fraction {
	if rules.ExcludeByes {
		return Fraction{r.losses, r.rounds() - r.byes}
	}
	return Fraction{r.losses, r.rounds()}
}

func gameWinRatio(r *record, _ *Rules) Fraction {
	return Fraction{r.gamePoints, pointsPerGame * r.games}
}

// Tiebreakers lists every tiebreaker.
func Tiebreakers() []Tiebreaker {
	all := make([]Tiebreaker, len(definitions))
	for i, d := range definitions {
		all[i] = d.Tiebreaker
	}
	return all
}

// Lookup finds a tiebreaker by its key.
func Lookup(key string) (Tiebreaker, bool) {
	if d := define(key); d != nil {
		return d.Tiebreaker, true
	}
	return Tiebreaker{}, false
}

// Chain is the tiebreakers that sort the standings under these rules. Keys that name none are passed over.
func (r Rules) Chain() []Tiebreaker {
	keys := r.Tiebreakers
	if r.Wagers {
		keys = []string{"wins"}
	}
	chain := make([]Tiebreaker, 0, len(keys))
	for _, key := range keys {
		if t, known := Lookup(key); known {
			chain = append(chain, t)
		}
	}
	return chain
}

func define(key string) *definition {
	if i := slices.IndexFunc(definitions, func(d definition) bool { return d.Key == key }); i >= 0 {
		return &definitions[i]
	}
	return nil
}
