package stats

import (
	"cmp"
	"slices"
	"sync"

	"podium/league"
	"podium/league/people"
	"podium/league/rules/scoring"
	"podium/league/shown/recap"
)

// Archive is some leagues with their people told apart. It is safe for concurrent use.
type Archive struct {
	People   []league.Person // who has played, under their latest names
	Overview func() Overview

	leagues []*recap.Recap // earliest first
	who     [][]int        // by league and player, the index in People; a stand-in's is past its end
	seated  int            // people and stand-ins
	ratings func() [formats][]int64
}

// The formats, which are rated apart.
const (
	duels = iota
	pods
	formats
)

func formatOf(g *recap.Game) int {
	if len(g.Seats) == 2 {
		return duels
	}
	return pods
}

// Open indexes some leagues. The ratings and the overview are worked out when they are first needed.
func Open(leagues []*recap.Recap) *Archive {
	a, at := &Archive{leagues: recap.WithoutCopies(recap.InOrder(leagues))}, map[string]int{}
	var standIns []*int
	for _, l := range a.leagues {
		who := make([]int, len(l.Players))
		for i, p := range l.Players {
			switch index, known := at[p.Key]; {
			case p.Status == league.StandIn:
				standIns = append(standIns, &who[i])
			case !p.Scored:
				who[i] = nobody
			case known:
				who[i], a.People[index] = index, a.People[index].Then(p.Person)
			default:
				who[i], at[p.Key], a.People = len(a.People), len(a.People), append(a.People, p.Person)
			}
		}
		a.who = append(a.who, who)
	}
	for i, index := range standIns {
		*index = len(a.People) + i
	}
	shown := make([]*league.Person, len(a.People))
	for i := range shown {
		shown[i] = &a.People[i]
	}
	people.Distinguish(shown)
	a.seated, a.ratings = len(a.People)+len(standIns), sync.OnceValue(a.rate)
	a.Overview = sync.OnceValue(func() Overview { return Survey(a.leagues...) })
	return a
}

const nobody = -1

// rate goes through the games by their times, so that leagues that ran side by side take turns.
func (a *Archive) rate() (ratings [formats][]int64) {
	type turn struct {
		at           int64
		league, game int32
	}
	var turns []turn
	for i, l := range a.leagues {
		for j := range l.Games {
			turns = append(turns, turn{l.Games[j].At, int32(i), int32(j)})
		}
	}
	slices.SortFunc(turns, func(x, y turn) int {
		return cmp.Or(cmp.Compare(x.at, y.at), int(x.league-y.league), int(x.game-y.game))
	})
	elo := scoring.DefaultElo()
	for format := range ratings {
		ratings[format] = slices.Repeat([]int64{int64(elo.Start)}, a.seated)
	}
	var table scoring.Table
	for _, t := range turns {
		game := &a.leagues[t.league].Games[t.game]
		table.Seats = table.Seats[:0]
		for _, seat := range game.Seats {
			table.Seats = append(table.Seats, scoring.Seat{Player: a.who[t.league][seat.Player], Outcome: seat.Outcome, Place: seat.Place})
		}
		elo.Rate(ratings[formatOf(game)], table)
	}
	return ratings
}
