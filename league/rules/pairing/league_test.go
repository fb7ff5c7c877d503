package pairing

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

// league plays rounds with equal skill and 5% draws, at 3/1/0 in 1v1 and 7/1/0 in pods.
type league struct {
	Request
	rng       *rand.Rand
	wagers    bool // Hareruya scoring
	rehearsed bool // paired as a playout would
}

func newLeague(players, tableSize int, seed uint64) *league {
	l := &league{Request: Request{Mode: Swiss, TableSize: tableSize}, rng: rand.New(rand.NewPCG(seed, 7))}
	for id := range players {
		l.Players = append(l.Players, Player{ID: id})
	}
	return l
}

// withWagers starts everyone on a score so large that few stay level for long.
func (l *league) withWagers() {
	l.wagers = true
	for i := range l.Players {
		l.Players[i].Points = 1e12 + l.rng.Int64N(1e9)
	}
	l.rank()
}

func (l *league) rank() {
	shuffle(l.rng, l.Players)
	slices.SortStableFunc(l.Players, func(a, b Player) int { return cmp.Compare(b.Points, a.Points) })
}

// pair pairs the next round and checks that it places everyone once.
func (l *league) pair(t testing.TB) Round {
	t.Helper()
	l.Seed = l.rng.Uint64()
	pair := Pair
	if l.rehearsed {
		pair = rehearseOnce
	}
	round, err := pair(l.Request)
	if err != nil {
		t.Fatal(err)
	}
	placed := append(slices.Concat(round.Tables...), round.Byes...)
	slices.Sort(placed)
	var want []int
	for _, p := range l.Players {
		want = append(want, p.ID)
	}
	slices.Sort(want)
	if !slices.Equal(placed, want) {
		t.Fatalf("placed %v, want %v", placed, want)
	}
	return round
}

func (l *league) byID() map[int]*Player {
	players := map[int]*Player{}
	for i := range l.Players {
		players[l.Players[i].ID] = &l.Players[i]
	}
	return players
}

func (l *league) record(round Round) {
	players := l.byID()
	win := int64(7)
	if l.TableSize == 2 {
		win = 3
	}
	for _, id := range round.Byes {
		players[id].Byes++
		players[id].Points += win
	}
	for _, table := range round.Tables {
		winner, drawn := players[table[l.rng.IntN(len(table))]], l.rng.Float64() < 0.05
		for _, id := range table {
			switch p := players[id]; {
			case drawn:
				p.Points++
			case l.wagers && p != winner:
				wager := p.Points * 7 / 100
				p.Points -= wager
				winner.Points += wager
			case p == winner:
				p.Points += win
			}
		}
	}
	l.History = append(l.History, round.Tables...)
	l.rank()
}

// play plays rounds without saying how many are to come.
func (l *league) play(t testing.TB, rounds int) []Round {
	t.Helper()
	played := make([]Round, rounds)
	for i := range played {
		played[i] = l.pair(t)
		l.record(played[i])
	}
	return played
}

// playPlanned plays rounds, looking ahead to the last.
func (l *league) playPlanned(t testing.TB, rounds int) []Round {
	t.Helper()
	var played []Round
	for after := rounds - 1; after >= 0; after-- {
		l.RoundsAfter = after
		played = append(played, l.play(t, 1)...)
	}
	return played
}

// skip gets through rounds quickly, to reach a long history.
func (l *league) skip(t testing.TB, rounds int) *league {
	t.Helper()
	l.rehearsed = true
	l.play(t, rounds)
	l.rehearsed = false
	return l
}

type idPair [2]int

func pairOf(a, b int) idPair { return idPair{min(a, b), max(a, b)} }

func timesMet(tables [][]int) map[idPair]int {
	met := map[idPair]int{}
	for _, table := range tables {
		for i, a := range table {
			for _, b := range table[:i] {
				met[pairOf(a, b)]++
			}
		}
	}
	return met
}

// repeats returns the meetings beyond each pair's first, and the most that any pair has had.
func (l *league) repeats() (total, most int) {
	for _, times := range timesMet(l.History) {
		total, most = total+times-1, max(most, times)
	}
	return total, most
}

// meanSpread leaves out round 1, in which everyone is level.
func meanSpread(rounds []Round) float64 {
	sum := 0.0
	for _, r := range rounds[1:] {
		sum += r.Quality.MeanSpread
	}
	return sum / float64(len(rounds)-1)
}
