package bot

import (
	"errors"
	"testing"

	"podium/bot/fair"
	"podium/league"
	"podium/league/shown/simulate"
)

func oddsFor(players int) func() ([]simulate.Odds, error) {
	return func() ([]simulate.Odds, error) { return make([]simulate.Odds, players), nil }
}

func TestAskersOfOneStateShareOneComputation(t *testing.T) {
	const askers = 8
	d, state := newOddsDesk(), simulate.Fingerprint{1}
	computations, answers := make(chan bool, askers), make(chan int)
	for range askers {
		go func() {
			var all []simulate.Odds
			for all == nil {
				all, _ = d.answer("lane", state, func() ([]simulate.Odds, error) {
					computations <- true
					return oddsFor(16)()
				})
			}
			answers <- len(all)
		}()
	}
	for range askers {
		if players := <-answers; players != 16 {
			t.Errorf("got the odds of %d players", players)
		}
	}
	if len(computations) != 1 {
		t.Errorf("worked out %d times", len(computations))
	}
}

func TestARefusalOfOddsIsNotKept(t *testing.T) {
	d, state := newOddsDesk(), simulate.Fingerprint{1}
	if _, err := d.answer("lane", state, func() ([]simulate.Odds, error) { return nil, fair.ErrBusy }); !errors.Is(err, fair.ErrBusy) {
		t.Errorf("got %v", err)
	}
	if all, err := d.answer("lane", state, oddsFor(4)); len(all) != 4 || err != nil {
		t.Errorf("asked again: %v, %v", all, err)
	}
}

func TestOnlyTheLatestOddsAreKept(t *testing.T) {
	const fit = keptOdds / league.MaxPlayers
	d := newOddsDesk()
	for state := range byte(2 * fit) {
		if _, err := d.answer("lane", simulate.Fingerprint{state}, oddsFor(league.MaxPlayers)); err != nil {
			t.Fatal(err)
		}
	}
	for state := range byte(2 * fit) {
		if kept := d.recall(simulate.Fingerprint{state}) != nil; kept != (state >= fit) {
			t.Errorf("state %d: kept is %t", state, kept)
		}
	}
}
