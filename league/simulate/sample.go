package simulate

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"podium/league/pairing"
	"podium/league/scoring"
)

// enoughSamples gives any chance a margin under two percentage points.
const enoughSamples = 2500

// Beyond largeField players, two modes take shortcuts to stay within the step budget: a round
// robin, of which so little can be played, pairs at random, and power pairing goes by points.
const largeField = 256

// A sampler plays the rest of a league out, again and again.
type sampler struct {
	question
	count   *tally
	rng     *rand.Rand
	endings map[int][]ending // of a new table, by its size
	inField []int            // by player, their index in a playout's field; -1 if they are not active
	steps   int
}

// A playout is a league partway to its end. The branches of one run in turn, and so may
// append to the same rounds and history.
type playout struct {
	event   scoring.Event
	field   []pairing.Player
	history [][]int
}

func (q question) sample(ctx context.Context, count *tally) error {
	s := sampler{
		question: q, count: count, rng: rand.New(rand.NewPCG(q.seed, oddsStream)),
		endings: map[int][]ending{}, inField: slices.Repeat([]int{-1}, len(q.players)),
	}
	for i, p := range q.request.Players {
		s.inField[p.ID-1] = i
	}
	event, open := q.draft(likelyEndings)
	event.Rounds = slices.Grow(event.Rounds, q.roundsLeft)
	history := slices.Grow(slices.Clip(q.request.History), q.roundsLeft*len(q.players)/2)
	for !s.done() {
		event.Seed = s.rng.Uint64() // a fresh lot, for the modes that pair by rank
		if err := s.play(ctx, playout{event, slices.Clone(q.request.Players), history}, open, anyOutcome, 1); err != nil {
			return err
		}
		count.samples[anyOutcome]++
	}
	return nil
}

// done stops before a sample that would go over the budget, but never before the first.
// It allows extra samples for those in which the player had a bye and never a table.
func (s *sampler) done() bool {
	all, seated := s.count.samples[anyOutcome], s.count.samples[scoring.Win]
	enough := seated >= enoughSamples || all >= enoughSamples && seated == 0 || all >= 4*enoughSamples
	return enough || all > 0 && s.steps+s.steps/all > stepBudget
}

// play ends the open tables and every later round. At the table in question it branches,
// so that a win, a draw and a loss are each sampled as often, and share what came before.
func (s *sampler) play(ctx context.Context, p playout, open []openTable, outcome scoring.Outcome, weight float64) error {
	for {
		own := -1
		for i, t := range open {
			if outcome == anyOutcome && s.concerns(t) {
				own = i
			} else {
				s.end(p, t, t.endings)
			}
		}
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case own >= 0:
			return s.branch(ctx, p, open[own])
		case len(p.event.Rounds) == len(s.event.Rounds)+s.roundsLeft:
			s.record(s.count, s.rank(p), outcome, weight)
			return nil
		}
		var err error
		if open, err = s.pair(&p); err != nil {
			return err
		}
	}
}

func (s *sampler) branch(ctx context.Context, p playout, t openTable) error {
	for _, outcome := range tableOutcomes {
		branch, endings := p, t.endingsFor(s.player, outcome)
		branch.field = slices.Clone(p.field)
		s.end(branch, t, endings)
		if err := s.play(ctx, branch, nil, outcome, totalChance(endings)); err != nil {
			return err
		}
		s.count.samples[outcome]++
	}
	return nil
}

func (s *sampler) end(p playout, t openTable, endings []ending) {
	t.end(pick(s.rng, endings))
	for _, seat := range t.Seats {
		if at := s.inField[seat.Player]; at >= 0 {
			p.field[at].Points += int64(worth(t.rules, seat.Outcome))
		}
	}
}

func (s *sampler) rank(p playout) *scoring.Standings {
	s.steps += s.rankSteps(len(p.event.Rounds))
	return scoring.Rank(p.event)
}

// ranked lists the field best first. Unless wagers or power pairing need the whole standings,
// the running points will do, with ties left as they stand today.
func (s *sampler) ranked(p playout) []pairing.Player {
	byRank := s.request.Mode == pairing.Power
	if !s.rules().Wagers && (!byRank || len(p.field) > largeField) {
		players := slices.Clone(p.field)
		if size := s.rules().TableSize; byRank || size > 2 && len(players)%size != 0 { // short pods go by rank too
			slices.SortStableFunc(players, func(a, b pairing.Player) int { return cmp.Compare(b.Points, a.Points) })
		}
		return players
	}
	players := make([]pairing.Player, 0, len(p.field))
	for _, row := range s.rank(p).Rows {
		if at := s.inField[row.Player]; at >= 0 {
			p.field[at].Points = int64(math.Round(row.Points))
			players = append(players, p.field[at])
		}
	}
	return players
}

// pair adds the next round to a playout, and returns its tables.
func (s *sampler) pair(p *playout) ([]openTable, error) {
	request := s.request
	request.Players, request.History, request.Seed = s.ranked(*p), p.history, s.rng.Uint64()
	var solos []scoring.Seat
	if len(p.event.Rounds) == len(s.event.Rounds) {
		request.Players = slices.DeleteFunc(request.Players, func(player pairing.Player) bool {
			planned := s.players[player.ID-1].plannedOutcome()
			if planned != scoring.Unsettled {
				solos = append(solos, scoring.Seat{Player: player.ID - 1, Outcome: planned})
			}
			return planned != scoring.Unsettled
		})
	}
	s.steps += s.rankSteps(len(p.event.Rounds))
	if request.Mode == pairing.RoundRobin {
		if len(p.field) > largeField {
			request.Mode = pairing.Random
		} else {
			s.steps += len(p.field) * len(p.field) / 8
		}
	}
	seating, err := pairing.Pair(request)
	if errors.Is(err, pairing.ErrTooFew) {
		for _, player := range request.Players {
			seating.Byes = append(seating.Byes, player.ID)
		}
	} else if err != nil {
		return nil, err
	}
	for _, id := range seating.Byes {
		solos = append(solos, scoring.Seat{Player: id - 1, Outcome: scoring.Bye})
	}
	return s.seat(p, seating.Tables, solos), nil
}

func (s *sampler) seat(p *playout, seated [][]int, solos []scoring.Seat) []openTable {
	tables := make([]scoring.Table, len(seated), len(seated)+len(solos))
	open := make([]openTable, len(seated))
	seats := make([]scoring.Seat, 0, len(p.field))
	for i, ids := range seated {
		for _, id := range ids {
			seats = append(seats, scoring.Seat{Player: id - 1})
		}
		if s.endings[len(ids)] == nil {
			s.endings[len(ids)] = likelyEndings(s.rules(), len(ids))
		}
		tables[i].Seats = seats[len(seats)-len(ids):]
		open[i] = openTable{&tables[i], len(p.event.Rounds) + 1, s.rules(), s.endings[len(ids)]}
	}
	for i, solo := range solos {
		tables = append(tables, scoring.Table{Seats: solos[i : i+1]})
		player := &p.field[s.inField[solo.Player]]
		player.Points += int64(worth(s.rules(), solo.Outcome))
		if solo.Outcome == scoring.Bye {
			player.Byes++
		} else {
			player.Missed++
		}
	}
	p.event.Rounds = append(p.event.Rounds, scoring.Round{Phase: len(p.event.Phases) - 1, Tables: tables})
	p.history = append(p.history, seated...)
	return open
}
