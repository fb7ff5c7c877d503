package recap

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"podium/league/phrase"
)

// playersAt is the same for two games between the same people, whatever their seats.
func (r *Recap) playersAt(g Game) string {
	keys := make([]string, len(g.Seats))
	for i, seat := range g.Seats {
		keys[i] = phrase.Plain(r.Players[seat.Player].Name)
	}
	slices.Sort(keys)
	return strings.Join(keys, "\n")
}

// Repeats reports whether two recaps tell of the same results, as do those of one file imported twice, or of a league and its export.
func (r *Recap) Repeats(other *Recap) bool {
	sameSeat := func(a, b Seat) bool { return a.Player == b.Player && a.Outcome == b.Outcome }
	sameGame := func(a, b Game) bool { return slices.EqualFunc(a.Seats, b.Seats, sameSeat) }
	samePlayer := func(a, b Player) bool {
		return a.Name == b.Name && a.Record == b.Record && a.GameWins == b.GameWins && (!a.Given || a.Points == b.Points)
	}
	scored := slices.ContainsFunc(r.Players, func(p Player) bool { return p.Scored })
	return r.Seed != 0 && r.Seed == other.Seed ||
		scored && slices.EqualFunc(r.Players, other.Players, samePlayer) && slices.EqualFunc(r.Games, other.Games, sameGame)
}

// MayBe reports whether two recaps could be of one event, though one has been corrected: nothing dates
// them apart, and they have one name and one day, or most of their games are between the same players.
func (r *Recap) MayBe(other *Recap) bool {
	dated := !r.Day.IsZero() && !other.Day.IsZero()
	switch {
	case r.Repeats(other):
		return true
	case dated && !r.Day.Equal(other.Day):
		return false
	case phrase.Plain(r.Name) == phrase.Plain(other.Name) && (dated || len(r.Games)+len(other.Games) == 0):
		return true
	}
	unmatched, alike := map[string]int{}, 0
	for _, g := range other.Games {
		unmatched[other.playersAt(g)]++
	}
	for _, g := range r.Games {
		if players := r.playersAt(g); unmatched[players] > 0 {
			unmatched[players]--
			alike++
		}
	}
	return 2*alike > max(len(r.Games), len(other.Games))
}

// origin is the same for a league and each copy of it that has its first game. It is empty for one with no seed or no game.
func (r *Recap) origin() string {
	if r.Seed == 0 || len(r.Games) == 0 {
		return ""
	}
	return fmt.Sprint(r.Seed, r.Games[0].At)
}

var digestSeed = maphash.MakeSeed()

// digest is the same for recaps of the same day, games and outcomes, in whatever order.
func (r *Recap) digest() (sum uint64) {
	type played struct {
		name    string
		outcome int
	}
	for _, g := range r.Games {
		game := uint64(r.Day.Unix())
		for _, seat := range g.Seats {
			game += maphash.Comparable(digestSeed, played{r.Players[seat.Player].Name, int(seat.Outcome)})
		}
		sum += maphash.Comparable(digestSeed, game)
	}
	return sum
}

// WithoutCopies counts each event once: of a league and its copies the one that has got furthest,
// and of a league and a file of the same results the first. Two events that were both filed in a circuit have been vouched for.
func WithoutCopies(recaps []*Recap) []*Recap {
	furthest, byGames := map[string]*Recap{}, map[int][]*Recap{}
	for _, r := range recaps {
		if best := furthest[r.origin()]; best == nil || len(r.Games) >= len(best.Games) {
			furthest[r.origin()] = r
		}
	}
	digests := map[*Recap]uint64{}
	digestOf := func(r *Recap) uint64 {
		if _, known := digests[r]; !known {
			digests[r] = r.digest()
		}
		return digests[r]
	}
	return slices.DeleteFunc(slices.Clone(recaps), func(r *Recap) bool {
		isFileOf := func(first *Recap) bool {
			return (r.FromFile || first.FromFile) && (!r.Filed || !first.Filed) && r.Day.Equal(first.Day) && digestOf(r) == digestOf(first)
		}
		if r.origin() != "" && furthest[r.origin()] != r || len(r.Games) > 0 && slices.ContainsFunc(byGames[len(r.Games)], isFileOf) {
			return true
		}
		byGames[len(r.Games)] = append(byGames[len(r.Games)], r)
		return false
	})
}
