package scoring

import "slices"

// Tiebreaker describes one step that a chain may hold. Other packages go by these fields, and never by the key.
type Tiebreaker struct {
	Key   string // as typed in settings
	Name  string
	Short string // column heading

	Pods        bool // allowed in a pod league
	NeedsRounds bool // not allowed in open play

	LowerIsBetter bool
	ReadsGames    bool // game scores can change it, so a proof that leaves them out stops here
	SameAsPoints  bool // it repeats the points, but for bonuses and the like

	Column   bool   // worth a column of its own in the standings
	Percent  bool   // values run from 0 to 1, and are shown out of 100
	Decimals int    // how finely it is usually shown
	Unit     string // what the totals of a Ratio count
}

type definition struct {
	Tiebreaker
	formula *formula
}

// definitions holds every tiebreaker.
var definitions = []definition{
	{Tiebreaker{Key: "mp", Name: "Match points", Short: "MP", Pods: true, SameAsPoints: true},
		matchPoints},
	{Tiebreaker{Key: "mwp", Name: "Match win %", Short: "MW%", Pods: true, Column: true, Percent: true, Decimals: 1, Unit: "match points"},
		&formula{own: matchWinRatio, floor: flooredInDuels}},
	{Tiebreaker{Key: "omw", Name: "Opponents' match win %", Short: "OMW%", Pods: true, Column: true, Percent: true, Decimals: 1},
		opponentsMatchWin},
	{Tiebreaker{Key: "gw", Name: "Game win %", Short: "GW%", ReadsGames: true, Column: true, Percent: true, Decimals: 1, Unit: "game points"},
		gameWin},
	{Tiebreaker{Key: "ogw", Name: "Opponents' game win %", Short: "OGW%", ReadsGames: true, Column: true, Percent: true, Decimals: 1},
		&formula{method: Mean, of: gameWin, floor: floored}},
	{Tiebreaker{Key: "oomw", Name: "Opponents' opponents' match win %", Short: "OOMW%", Column: true, Percent: true, Decimals: 1},
		&formula{method: Mean, of: opponentsMatchWin, floor: floored}},
	{Tiebreaker{Key: "cmp", Name: "Cumulative match points", Short: "CMP", NeedsRounds: true, Column: true},
		cumulativePoints},
	{Tiebreaker{Key: "ocmp", Name: "Opponents' cumulative match points", Short: "OCMP", NeedsRounds: true, Column: true, Decimals: 2},
		&formula{method: Mean, of: cumulativePoints}},
	{Tiebreaker{Key: "mlp", Name: "Match loss %", Short: "ML%", Pods: true, LowerIsBetter: true, Column: true, Percent: true, Decimals: 1, Unit: "rounds lost"},
		matchLoss},
	{Tiebreaker{Key: "omlp", Name: "Opponents' match loss %", Short: "OML%", LowerIsBetter: true, Column: true, Percent: true, Decimals: 1},
		&formula{method: Mean, of: matchLoss}},
	{Tiebreaker{Key: "wins", Name: "Wins", Short: "Wins", Pods: true},
		&formula{method: Count, own: func(r *record, _ *Rules) Fraction { return Fraction{r.wins, 1} }}},
	{Tiebreaker{Key: "de", Name: "Direct encounter", Short: "DE"},
		&formula{method: Encounter}},
	{Tiebreaker{Key: "bh", Name: "Buchholz", Short: "BH", Column: true},
		&formula{method: Sum, of: matchPoints}},
	{Tiebreaker{Key: "bh-c1", Name: "Buchholz cut 1", Short: "BH-C1", Column: true},
		&formula{method: Sum, of: matchPoints, cutLowest: true}},
	{Tiebreaker{Key: "bh-m1", Name: "Median Buchholz", Short: "BH-M1", Column: true},
		&formula{method: Sum, of: matchPoints, cutLowest: true, cutHighest: true}},
	{Tiebreaker{Key: "oamp", Name: "Opponents' average match points", Short: "OAMP", Pods: true, Column: true, Decimals: 2},
		&formula{method: Mean, of: matchPoints, distinct: true}},
	{Tiebreaker{Key: "oppg", Name: "Opponents' points per game", Short: "OPPG", Pods: true, Column: true, Decimals: 2},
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
