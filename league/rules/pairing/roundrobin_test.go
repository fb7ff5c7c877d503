package pairing

import (
	"fmt"
	"slices"
	"testing"
)

func TestRoundRobinMeetsEveryoneOnceACycle(t *testing.T) {
	for _, n := range append(upTo(26)[2:], 65, 100) {
		l := newLeague(n, 2, uint64(n))
		l.Mode = RoundRobin
		for cycle := 1; cycle <= 2; cycle++ {
			l.play(t, n-1+n%2)
			if _, most := l.repeats(); most != cycle || len(timesMet(l.History)) != n*(n-1)/2 {
				t.Fatalf("%d players: a pair met %d times in %d cycles", n, most, cycle)
			}
			for _, p := range l.Players {
				if p.Byes != cycle*(n%2) {
					t.Fatalf("%d players: %d byes in %d cycles", n, p.Byes, cycle)
				}
			}
		}
	}
}

func TestRoundRobinFinishesOnTimeAfterADropOrALateEntry(t *testing.T) {
	for n := 5; n <= 16; n++ {
		for played := 1; played < n-2; played++ {
			l := newLeague(n, 2, uint64(n*played))
			l.Mode = RoundRobin
			l.play(t, played)
			if n%2 == 0 {
				l.Players = l.Players[1:]
			} else {
				l.Players = append(l.Players, Player{ID: n})
			}
			l.play(t, n-1+n%2-played)
			if total, _ := l.repeats(); total > 0 {
				t.Errorf("%d players, changed after round %d: %d rematches", n, played, total)
			}
		}
	}
}

func newRoundRobin(players int, seed uint64) *league {
	l := newLeague(players, 2, seed)
	l.Mode = RoundRobin
	return l
}

// unmet counts the pairs of active players who have yet to meet, and the most that one is in.
func (l *league) unmet() (pairs, busiest int) {
	met, ids := timesMet(l.History), slices.Clone(l.Away)
	for _, p := range l.Players {
		ids = append(ids, p.ID)
	}
	for _, a := range ids {
		left := len(slices.DeleteFunc(slices.Clone(ids), func(b int) bool { return a == b || met[pairOf(a, b)] > 0 }))
		pairs, busiest = pairs+left, max(busiest, left)
	}
	return pairs / 2, busiest
}

// upset plays a round with a drop, a return, a late entry or a skip. Those who are out are in gone.
func (l *league) upset(t *testing.T, gone *[]Player) {
	var skipping []Player
	switch change, last := l.rng.IntN(5), len(l.Players)-1; {
	case change == 0 && last > 1:
		*gone, l.Players = append(*gone, l.Players[last]), l.Players[:last]
	case change == 1 && len(*gone) > 0:
		l.Players, *gone = append(l.Players, (*gone)[0]), (*gone)[1:]
	case change == 2:
		l.Players = append(l.Players, Player{ID: len(l.Players) + len(*gone)})
	case change == 3 && last > 1:
		skipping, l.Away, l.Players = []Player{l.Players[last]}, []int{l.Players[last].ID}, l.Players[:last]
	}
	pairs, _ := l.unmet()
	if round := l.play(t, 1)[0]; pairs > 0 && round.Quality.Repeats > 0 {
		t.Fatalf("a rematch with %d pairs yet to meet: %+v", pairs, l.Request)
	}
	l.Players, l.Away = append(l.Players, skipping...), nil
}

func TestRoundsToMeetForeseesARoundRobinWithNoRematch(t *testing.T) {
	for seed := range uint64(300) {
		players := 2 + int(seed%19)
		if seed%100 == 99 {
			players = 55
		}
		l := newRoundRobin(players, seed)
		var gone []Player
		for range l.rng.IntN(players + 1) {
			l.upset(t, &gone)
		}
		foreseen := RoundsToMeet(l.Request)
		// Vizing's theorem: the busiest player's matches, or one round more, are always enough.
		if _, busiest := l.unmet(); foreseen > busiest+1 {
			t.Errorf("seed %d: %d rounds, though nobody has more than %d to play", seed, foreseen, busiest)
		}
		for left := foreseen; left >= 0; left-- {
			if pairs, _ := l.unmet(); (pairs == 0) != (left == 0) || (players < 55 && RoundsToMeet(l.Request) != left) {
				t.Fatalf("seed %d: %d pairs unmet with %d of %d rounds left", seed, pairs, left, foreseen)
			}
			if left > 0 && l.play(t, 1)[0].Quality.Repeats > 0 {
				t.Fatalf("seed %d: a rematch with %d rounds left", seed, left)
			}
		}
	}
}

// fitsIn tries every way to give each match one of so many rounds.
func fitsIn(rounds int, matches []match, busy map[int]set, used int) bool {
	if len(matches) == 0 {
		return true
	}
	a, b := matches[0][0], matches[0][1]
	for round := range min(rounds, used+1) {
		if (busy[a]|busy[b])&only(round) != 0 {
			continue
		}
		busy[a], busy[b] = busy[a]^only(round), busy[b]^only(round)
		if fitsIn(rounds, matches[1:], busy, max(used, round+1)) {
			return true
		}
		busy[a], busy[b] = busy[a]^only(round), busy[b]^only(round)
	}
	return false
}

func TestNoRoundRobinFinishesSooner(t *testing.T) {
	for seed := range uint64(300) {
		l := newRoundRobin(4+int(seed%4), seed)
		var gone []Player
		for range 2 + l.rng.IntN(3) {
			l.upset(t, &gone)
		}
		rounds := RoundsToMeet(l.Request)
		if rounds > 0 && len(l.Players) <= 8 && fitsIn(rounds-1, newCycle(l.Request).due(), map[int]set{}, 0) {
			t.Errorf("seed %d: fewer than %d rounds would do for %+v", seed, rounds, l.Request)
		}
	}
}

func TestARoundRobinWaitsForSomeoneWhoIsAway(t *testing.T) {
	l := newRoundRobin(2, 1)
	l.History, l.Away = [][]int{{0, 1}}, []int{2}
	if round := l.pair(t); len(round.Tables) > 0 || round.Quality.MeanSpread != 0 {
		t.Errorf("got %+v", round)
	}
}

func TestAHugeRoundRobinGoesOnAfterADrop(t *testing.T) {
	l := newRoundRobin(MaxPlayers, 1)
	l.play(t, 2)
	l.Players = l.Players[1:]
	if round := l.pair(t); round.Quality.Repeats > 0 || len(round.Byes) != 1 || RoundsToMeet(l.Request) < MaxPlayers-4 {
		t.Errorf("%d rematches, %d byes, %d rounds to go", round.Quality.Repeats, len(round.Byes), RoundsToMeet(l.Request))
	}
}

func BenchmarkRoundsToMeet(b *testing.B) {
	for _, players := range []int{16, 65, MaxPlayers} {
		l := newRoundRobin(players+1, 1)
		l.Players = l.Players[:min(players+1, MaxPlayers)]
		l.play(b, 4)
		l.Players = l.Players[1:]
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			for b.Loop() {
				RoundsToMeet(l.Request)
			}
		})
	}
}
