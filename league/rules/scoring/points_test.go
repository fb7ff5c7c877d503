package scoring

import (
	"slices"
	"testing"
)

func placeRules(sharing Sharing, lists ...[]int) Rules {
	win := lists[0][0]
	return Rules{TableSize: 4, Win: win, Bye: win, Floor: Fraction{1, int64(win)}, Places: lists, SharedPlaces: sharing, Tiebreakers: []string{"oppg", "wins"}}
}

func ratingRules(rules Rules) Rules {
	rules.RankBy, rules.Elo = ByRating, DefaultElo()
	return rules
}

// placed seats players from 0 in their places. Several first places are a draw.
func placed(places ...int) (table Table) {
	first := Win
	if slices.Contains(places[slices.Index(places, 1)+1:], 1) {
		first = Draw
	}
	for player, place := range places {
		seat := Seat{Player: player, Outcome: Loss, Place: place}
		if place == 1 {
			seat.Outcome = first
		}
		table.Seats = append(table.Seats, seat)
	}
	return table
}

func forfeited(table Table) Table {
	table.Forfeit = true
	return table
}

func withBonuses(table Table, bonuses ...int) Table {
	for seat, bonus := range bonuses {
		table.Seats[seat].Bonus = bonus
	}
	return table
}

func TestWorkedPlaces(t *testing.T) {
	usual, fromThree := placeRules(AverageUp, []int{4, 3, 2, 1}, []int{3, 2, 1}), []int{3, 2, 1, 0}
	costly := placeRules(AverageDown, []int{3, 0, -1, -2})
	costly.Loss = -2
	absentee := Table{Seats: append(placed(1, 2, 3).Seats, Seat{Player: 3, Outcome: Missed})}
	for name, c := range map[string]struct {
		rules Rules
		table Table
		want  []float64
	}{
		"in order":                 {usual, placed(2, 1, 4, 3), []float64{3, 4, 1, 2}},
		"three out together":       {usual, placed(1, 2, 2, 2), []float64{4, 2, 2, 2}},
		"only the winner is named": {usual, pod(0, 1, 2, 3), []float64{4, 2, 2, 2}},
		"only second is named":     {usual, placed(1, 0, 2, 0), []float64{4, 2, 3, 2}},
		"the last two together":    {placeRules(AverageUp, []int{6, 4, 2, 0}), placed(1, 2, 3, 3), []float64{6, 4, 1, 1}},
		"average up":               {placeRules(AverageUp, fromThree), placed(1, 2, 2, 4), []float64{3, 2, 2, 0}},
		"average down":             {placeRules(AverageDown, fromThree), placed(1, 2, 2, 4), []float64{3, 1, 1, 0}},
		"higher":                   {placeRules(Higher, fromThree), placed(1, 2, 2, 4), []float64{3, 2, 2, 0}},
		"lower":                    {placeRules(Lower, fromThree), placed(1, 2, 2, 4), []float64{3, 1, 1, 0}},
		"down from below zero":     {costly, placed(1, 2, 2, 4), []float64{3, -1, -1, -2}},
		"a pod of five":            {usual, placed(1, 2, 3, 4, 5), []float64{4, 3, 2, 1, 1}},
		"a pod of three":           {usual, placed(1, 2, 3), []float64{3, 2, 1}},
		"an absentee":              {usual, absentee, []float64{3, 2, 1, 0}},
		"a costly absence":         {costly, absentee, []float64{3, 0, -1, -2}},
		"a draw for the rest":      {usual, placed(4, 1, 1, 1), []float64{1, 3, 3, 3}},
		"no winner":                {usual, all(Loss, 0, 1, 2, 3), []float64{0, 0, 0, 0}},
		"a forfeit":                {usual, forfeited(pod(0, 1)), []float64{4, 0}},
		"a bye":                    {usual, all(Bye, 0), []float64{4}},
		"a draw with no places":    {mmtaRules(), placed(4, 1, 1, 1), []float64{0, 1, 1, 1}},
		"a draw for wagers":        {hareruyaRules(), placed(4, 1, 1, 1), []float64{930, 1024, 1023, 1023}},
	} {
		if got := scoresOf(event(c.rules, len(c.want), []Table{c.table})); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestWorkedRatings(t *testing.T) {
	odd := ratingRules(swissRules())
	odd.Elo.K = 15
	for name, c := range map[string]struct {
		rules Rules
		table Table
		want  []float64
	}{
		"a first match": {ratingRules(swissRules()), match(0, 1, 2, 0), []float64{1516, 1484}},
		"a first pod":   {ratingRules(mmtaRules()), pod(0, 1, 2, 3), []float64{1524, 1492, 1492, 1492}},
		"places":        {ratingRules(mmtaRules()), placed(1, 2, 3, 3), []float64{1524, 1508, 1484, 1484}},
		"part draws":    {ratingRules(mmtaRules()), placed(1, 1, 1, 4), []float64{1508, 1508, 1508, 1476}},
		"halves go up":  {odd, match(0, 1, 2, 0), []float64{1508, 1493}},
		"a forfeit":     {ratingRules(swissRules()), forfeited(match(0, 1, 2, 0)), []float64{1500, 1500}},
		"a bye":         {ratingRules(swissRules()), all(Bye, 0), []float64{1500}},
	} {
		s := Rank(event(c.rules, len(c.want), []Table{c.table}))
		for player, want := range c.want {
			if got := s.Row(player).Score; got != want {
				t.Errorf("%s: player %d has %v, want %v", name, player, got, want)
			}
		}
	}
}

func TestTiebreakersSeeNeitherBonusesNorPointsByHand(t *testing.T) {
	rules := placeRules(AverageUp, []int{4, 3, 2, 1})
	rules.Tiebreakers, rules.BonusCap = []string{"mp", "mwp", "oppg"}, 5
	e := event(rules, 4, []Table{withBonuses(placed(1, 2, 3, 4), -9, 0, 0, 9)})
	e.Adjustments = []Adjustment{{Player: 2, Points: 10}}
	if got, want := scoresOf(e), []float64{-5, 3, 12, 6}; !slices.Equal(got, want) {
		t.Errorf("points %v, want %v", got, want)
	}
	if got, want := Rank(e).Row(3).Values, []float64{1, 0.25, 3}; !slices.Equal(got, want) {
		t.Errorf("tiebreakers %v, want %v", got, want)
	}
}

func TestPointsByHandChangeLaterWagers(t *testing.T) {
	won := []Table{pod(0, 1, 2, 3)}
	e := event(hareruyaRules(), 4, won, won)
	e.Adjustments = []Adjustment{{Player: 1, After: 1, Points: 1070}, {Player: 2, After: 2, Points: -5000}}
	if got, want := scoresOf(e), []float64{1480, 1860, 0, 865}; !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}
