package league

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"podium/internal/lists"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

// ActiveRows lists who the next round is for, best first.
func (l *League) ActiveRows() []Standing {
	return lists.Filter(l.Standings().Order(), func(row Standing) bool { return row.PlaysOn() && l.HasGamesLeft(row.Entrant) })
}

// PlaysOn reports whether the line's player is still to be paired.
func (row Standing) PlaysOn() bool { return row.Entrant.Status == Active && !row.Behind }

// PlannedOutcomes is what a round counts as for a player who plans not to play it.
var PlannedOutcomes = map[Plan]scoring.Outcome{SitsOut: scoring.Missed, AwardedBye: scoring.Bye}

// PairingRequest describes the next round for some players of one group, best ranked first, in the table that ranks them.
func (l *League) PairingRequest(players []Standing) pairing.Request {
	request := l.RequestIn(l.NextPhase(), l.TableStart(l.LastRound()), EntrantIDs(players), nil)
	for i, row := range players {
		request.Players[i].Points = l.RankingPhase(l.LastRound()).Settings.RankBy.ForPairing(row.Score)
	}
	return request
}

// RequestIn describes the next round, but for its players' points, with what they have had from some round on.
func (l *League) RequestIn(phase *Phase, from int, players, away []int) pairing.Request {
	s, played := &phase.Settings, l.RoundsIn(phase)
	request := pairing.Request{
		Mode: s.Pairing, TableSize: s.TableSize(), LeftoverByes: s.LeftoverByes, Away: away,
		RoundsAfter: max(0, cmp.Or(s.Rounds, MaxRounds)-played-1), // with no end, as far as the field allows
		Seed:        rand.NewPCG(l.Seed, uint64(l.LastRound()+1)).Uint64(),
	}
	for _, id := range players {
		player := pairing.Player{ID: id}
		for t := range l.tables.look(l.byEntrant.get(id)) {
			if outcome := t.Seat(id).Outcome; outcome == scoring.Bye && t.Round >= from {
				player.Byes++
			} else if outcome == scoring.Missed && t.Round >= from {
				player.Missed++
			}
		}
		request.Players = append(request.Players, player)
	}
	met := (*Table).Present
	if phase.IsRoundRobin() { // it pairs each two once in its own phase, whether or not they come
		from, met = l.LastRound()-played+1, (*Table).Seated
	}
	request.History = l.HistoryOf(slices.Concat(players, away), from, met)
	return request
}

// HistoryOf lists who met at each table of some players, from a round on.
func (l *League) HistoryOf(players []int, from int, met func(*Table) []int) (history [][]int) {
	var listed []*Table
	for _, id := range players {
		listed = append(listed, l.byEntrant.get(id)...)
	}
	slices.SortFunc(listed, func(a, b *Table) int { return a.ID - b.ID })
	for t := range l.tables.look(slices.Compact(listed)) {
		if together := met(t); len(together) > 1 && t.Round >= from {
			history = append(history, together)
		}
	}
	return history
}
