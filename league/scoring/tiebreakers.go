package scoring

import "slices"

// Tiebreaker describes one step that a chain may hold.
type Tiebreaker struct {
	Key           string // as typed in settings
	Name          string
	Short         string // column heading
	Pods          bool   // allowed in a pod league
	LowerIsBetter bool
	Percent       bool // values run from 0 to 1
	Column        bool // worth a column of its own in the standings
}

type definition struct {
	Tiebreaker
	formula *formula
}

// definitions holds every tiebreaker.
var definitions = []definition{
	{Tiebreaker{Key: "mp", Name: "Match points", Short: "MP", Pods: true},
		matchPoints},
	{Tiebreaker{Key: "mwp", Name: "Match win %", Short: "MW%", Pods: true, Percent: true, Column: true},
		&formula{own: matchWinRatio, floor: flooredInDuels}},
	{Tiebreaker{Key: "omw", Name: "Opponents' match win %", Short: "OMW%", Pods: true, Percent: true, Column: true},
		opponentsMatchWin},
	{Tiebreaker{Key: "gw", Name: "Game win %", Short: "GW%", Percent: true, Column: true},
		gameWin},
	{Tiebreaker{Key: "ogw", Name: "Opponents' game win %", Short: "OGW%", Percent: true, Column: true},
		&formula{method: Mean, of: gameWin, floor: floored}},
	{Tiebreaker{Key: "oomw", Name: "Opponents' opponents' match win %", Short: "OOMW%", Percent: true, Column: true},
		&formula{method: Mean, of: opponentsMatchWin, floor: floored}},
	{Tiebreaker{Key: "cmp", Name: "Cumulative match points", Short: "CMP", Column: true},
		cumulativePoints},
	{Tiebreaker{Key: "ocmp", Name: "Opponents' cumulative match points", Short: "OCMP", Column: true},
		&formula{method: Mean, of: cumulativePoints}},
	{Tiebreaker{Key: "mlp", Name: "Match loss %", Short: "ML%", Pods: true, LowerIsBetter: true, Percent: true, Column: true},
		matchLoss},
	{Tiebreaker{Key: "omlp", Name: "Opponents' match loss %", Short: "OML%", LowerIsBetter: true, Percent: true, Column: true},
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
	{Tiebreaker{Key: "oamp", Name: "Opponents' average match points", Short: "OAMP", Pods: true, Column: true},
		&formula{method: Mean, of: matchPoints, distinct: true}},
	{Tiebreaker{Key: "oppg", Name: "Opponents' points per game", Short: "OPPG", Pods: true, Column: true},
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

func matchWinRatio(r *record, rules *Rules) Fraction {
	points, possible := r.points, r.possible
	if rules.ExcludeByes {
		points, possible = points-r.byePoints, possible-r.byePossible
	}
	return Fraction{min(points, possible), possible} // a bye may be worth more than a win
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

func define(key string) *definition {
	if i := slices.IndexFunc(definitions, func(d definition) bool { return d.Key == key }); i >= 0 {
		return &definitions[i]
	}
	return nil
}
