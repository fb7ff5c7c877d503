package league_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/play"
	"podium/league/report"
	"podium/league/rules/scoring"
)

// TestRandomHouseRules has the monkey give places, bonuses and points by hand between its other moves.
func TestRandomHouseRules(t *testing.T) {
	for kind, rules := range []string{"casual rounds=3 cut=4", "casual pairing=open cut=4", "casual pod-size=5 unplayed=draw", "swiss rounds=3"} {
		for seed := range uint64(*seeds) {
			t.Run(fmt.Sprint(rules, " ", seed), func(t *testing.T) {
				m := &monkey{Rand: rand.New(rand.NewPCG(seed, uint64(kind))), told: map[telling]time.Time{}}
				m.season = startSeeded(t, 6+m.IntN(5), rules, seed, checked)
				t.Cleanup(func() {
					if t.Failed() {
						t.Log(strings.Join(m.trail[max(0, len(m.trail)-25):], "\n"))
					}
				})
				m.do(mod, set("bonuses", houseBonuses))
				if !m.OpenPlay() {
					m.weekly()
				}
				for range 100 {
					m.step()
					for range min(2, len(m.Tables())) {
						m.playByHouseRules()
					}
					m.checkHouseRules()
				}
			})
		}
	}
}

func (m *monkey) playByHouseRules() {
	t := pick(m, m.Tables()[max(0, len(m.Tables())-3):]...)
	seated := func() string { return m.Entrant(pick(m, t.Seats...).Entrant).Name }
	perhaps := func() int { return pick(m, 0, pick(m, t.Seats...).Entrant) }
	change := pick(m, append(slices.Clone(t.Bonuses), league.Bonus{})...).Change.ID
	name, player, times := pick(m, "Blood", "Kill", "Play", "Play", "Debut"), seated(), pick(m, play.OneMore, play.OneMore, 0, 1, 2)
	typed := league.Typed{Side: t.Seats[0].Entrant, Text: pick(m, "win", "draw"), Order: league.Order{Next: [3]int{perhaps(), perhaps(), perhaps()}}}
	if typed.Text == "draw" {
		typed.Order = league.Order{Out: []int{perhaps(), perhaps()}[:m.IntN(3)]}
		typed.Out = slices.DeleteFunc(typed.Out, func(id int) bool { return id == 0 })
	}
	recording := action{who: pick(m, seated(), seated(), mod), name: fmt.Sprint(name, " for ", player, " ", times), op: sure(bonus(t, name, player, times))}
	a := pick(m, recording, recording, recording,
		action{who: seated(), name: fmt.Sprint("dispute bonus ", change), op: disputeBonus(t, change)},
		action{who: mod, name: fmt.Sprint("settle bonus ", change), op: settleBonus(t, change, m.IntN(2) == 0)},
		action{who: mod, name: "points", op: adjust(m.someone(), pick(m, -2, 3), m.IntN(2))},
		action{who: seated(), name: fmt.Sprint("report ", typed), op: func(e *league.Edit) error { return report.Submit(e, e.Table(t.ID), typed) }},
		action{who: mod, name: fmt.Sprint("rule ", typed), op: func(e *league.Edit) error { return play.SetResult(e, e.Table(t.ID), typed) }},
	)
	m.trail = append(m.trail, fmt.Sprint(a.who, ": ", a.name, " at table ", t.ID))
	m.checkOutcome(m.try(a.who, a.op))
}

// checkHouseRules holds every bonus to its limit, and every place to the number of players who finished ahead.
func (m *monkey) checkHouseRules() {
	m.want(m.validate(), nil)
	earned := map[string]int{}
	for _, t := range m.Tables() {
		for _, b := range t.Bonuses {
			limit := map[string]string{
				"Blood": fmt.Sprint(t.ID, b.Entrant), "Debut": fmt.Sprint(b.Entrant), "Play": fmt.Sprint(t.ID, b.By),
			}[b.Name]
			if limit == "" || b.Name == "Play" && b.By == 0 {
				continue
			}
			if earned[b.Name+limit] += b.Counted(); earned[b.Name+limit] > 1 || b.Name == "Play" && b.By == b.Entrant {
				m.t.Fatalf("table %d has too much of %+v", t.ID, b)
			}
		}
		scores := t.Result().Scores
		for _, s := range scores {
			ahead := slices.DeleteFunc(slices.Clone(scores), func(other league.Score) bool { return other.Place >= s.Place })
			if t.Result().Placed() && (s.Place != len(ahead)+1 || (s.Place == 1) == (s.Outcome == scoring.Loss)) {
				m.t.Fatalf("table %d has the places %v", t.ID, scores)
			}
		}
	}
}
