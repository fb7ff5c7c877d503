package progress

import (
	"errors"
	"math/rand/v2"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/roster"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

// pairBatch pairs some rounds on the same rows. The first is made from one that says what pairing it does besides.
func pairBatch(e *league.Edit, phase *league.Phase, rows []league.Standing, length int, first league.Round) pairing.Quality {
	groups := phase.Draw.Groups.Split(rows)
	p := batchPairing{
		Batch: league.Batch{First: e.LastRound() + 1, Last: e.LastRound() + length},
		phase: phase, from: tableStartIn(e.League, phase), rankBy: e.RankingPhase(e.LastRound()).Settings.RankBy,
	}
	var seatings []pairing.Round
	for number, r := p.First, first; number <= p.Last; number, r = number+1, (league.Round{InBatchWithLast: true}) {
		r.Number, r.Phase = number, phase.ID
		seatings = append(seatings, pairRound(e, p, &r, e.StillToPlay(phase, groups))...)
	}
	for _, row := range rows {
		row.Entrant.Next = league.Plays
	}
	roster.EvenOutMatches(e)
	SetGoing(e)
	postTablesOut(e)
	quality, tables := joinQualities(seatings)
	quality.MeanSpread /= p.rankBy.PairingUnits()
	e.Note("Paired %s: %s {table|tables}.", p.Name(), tables)
	return quality
}

// batchPairing is what the rounds of a batch are all paired on.
type batchPairing struct {
	league.Batch
	phase  *league.Phase
	from   int // the first round of the phase's table
	rankBy scoring.RankBy
}

// pairRound adds one round, in which each of some groups is paired by itself.
func pairRound(e *league.Edit, p batchPairing, r *league.Round, groups [][]league.Standing) (seatings []pairing.Round) {
	tables := 0
	for _, rows := range groups {
		seating := seatGroup(e.League, p, rows)
		seatings, tables = append(seatings, seating), tables+len(seating.Tables)
	}
	// A card pings its players, who have one ping for a whole batch.
	mostCards := timeRound(e, r)
	r.Paired, r.Open, r.Cards = e.Now, true, p.phase.Settings.Threads && tables <= mostCards && !p.Several()
	e.AddRound(r)
	roster.PostPairings(e, r)
	number := 0
	for _, seating := range seatings {
		for _, players := range seating.Tables {
			number++
			roster.SeatInRound(e, r, number, players)
		}
	}
	for i, seating := range seatings {
		roster.GiveByes(e, r, seating.Byes)
		for _, row := range groups[i] {
			if player := row.Entrant; player.Next != league.Plays {
				roster.AddSolo(e, r, player.ID, league.PlannedOutcomes[player.Next], league.ByPlan)
				if player.Next == league.AwardedBye { // a skip lasts the batch
					player.Next = league.Plays
				}
			}
		}
	}
	return seatings
}

// seatGroup pairs one group for the next round.
func seatGroup(l *league.League, p batchPairing, rows []league.Standing) pairing.Round {
	playing := lists.Filter(rows, func(row league.Standing) bool { return row.Entrant.Next == league.Plays })
	away := league.EntrantIDs(lists.Filter(rows, func(row league.Standing) bool { return row.Entrant.Next != league.Plays }))
	request, number := l.RequestIn(p.phase, p.from, league.EntrantIDs(playing), away), l.LastRound()+1
	request.RoundsAfter = max(request.RoundsAfter, p.Last-number)
	request.Seed += uint64(p.phase.Draw.Groups.Of(rows[0].Entrant.ID))
	byRank := p.from > 1 && p.from == number && (request.Mode == pairing.Swiss || request.Mode == pairing.Power)
	for i, row := range playing {
		switch {
		case byRank: // a fresh table opens on the old one's ranks
			request.Mode, request.Players[i].Points = pairing.Power, int64(-i)
		case p.from < p.First:
			request.Players[i].Points = p.rankBy.ForPairing(row.Score)
		}
	}
	seating, err := pairing.Pair(request)
	if err == nil && seating.Quality.Repeats > 0 && number > p.First && request.Mode != pairing.RoundRobin {
		seating, err = pairing.Pair(sparingBatch(l, request, p))
	}
	if errors.Is(err, pairing.ErrTooFew) { // the rest skip or have byes
		return pairing.Round{Byes: league.EntrantIDs(playing)}
	} else if err != nil {
		panic(err) // settings that have been checked make no other bad request
	}
	if l.StandingsHidden() {
		return outOfRankOrder(seating, request.Seed)
	}
	return seating
}

// sparingBatch has a request count each meeting within a batch as more than any from before it. It
// adds them in both seat orders, so that seats stay balanced.
func sparingBatch(l *league.League, request pairing.Request, p batchPairing) pairing.Request {
	var players []int
	for _, player := range request.Players {
		players = append(players, player.ID)
	}
	for _, table := range l.HistoryOf(players, p.First, (*league.Table).Present) {
		reversed := slices.Clone(table)
		slices.Reverse(reversed)
		for range (p.First - p.from + 1) / 2 {
			request.History = append(request.History, table, reversed)
		}
	}
	return request
}

// joinQualities is the quality of several seatings, with notes that count their tables in turn.
func joinQualities(seatings []pairing.Round) (all pairing.Quality, tables int) {
	all.Proven = true
	for _, seating := range seatings {
		q := seating.Quality
		for _, note := range q.Notes {
			note.Table += tables
			all.Notes = append(all.Notes, note)
		}
		all.Repeats, all.PairDowns, all.SquaredGaps = all.Repeats+q.Repeats, all.PairDowns+q.PairDowns, all.SquaredGaps+q.SquaredGaps
		all.MeanSpread, all.Proven = all.MeanSpread+q.MeanSpread*float64(len(seating.Tables)), all.Proven && q.Proven
		tables += len(seating.Tables)
	}
	all.MeanSpread /= float64(max(1, tables))
	return all, tables
}

// tableStartIn is the first round of the table that the next round counts in, if it is of some phase.
func tableStartIn(l *league.League, phase *league.Phase) int {
	if phase.Fresh && l.RoundsIn(phase) == 0 {
		return l.LastRound() + 1
	}
	return l.TableStart(l.LastRound())
}

// outOfRankOrder shuffles a round's tables and sorts its byes, since the pairer puts the leaders first.
func outOfRankOrder(seating pairing.Round, seed uint64) pairing.Round {
	moved, tables := rand.New(rand.NewPCG(seed, 0)).Perm(len(seating.Tables)), slices.Clone(seating.Tables)
	for from, to := range moved {
		seating.Tables[to] = tables[from]
	}
	for i, note := range seating.Quality.Notes {
		seating.Quality.Notes[i].Table = moved[note.Table]
	}
	slices.Sort(seating.Byes)
	return seating
}
