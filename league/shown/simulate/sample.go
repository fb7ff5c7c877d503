package simulate

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

const (
	// enoughSamples gives any chance a margin under two percentage points.
	enoughSamples = 2500
	// A draw is the rarest outcome, and a player who is due a bye has any table rarely.
	mostSamples = 4 * enoughSamples / DrawRate
	// sampleBatch is how many futures are played between looks at whether there are enough.
	sampleBatch = 200
	// Wins and losses come up so much more often than draws that one future in this many is
	// enough for them. The rest count for draws alone, and so need few ties broken.
	fullEvery = 4
)

// Beyond largeField players, power pairing goes by points, with ties left as they stand today.
// A whole ranking for every round would take ten times as long, and move few chances by two points.
const largeField = 32

// A sampler plays the rest of a league out, again and again. Each future is one sample of every
// player's overall chance, and of their chance after the outcome that they had in it.
type sampler struct {
	*forecast
	rng       *rand.PCG
	open      []openRound
	rehearsal *pairing.Rehearsal
	rehearsed []rehearsedRound
	menus     pantry
	today     []int // the players, best first

	drawInDoubt []bool   // by player: a draw is not proved to put them in or out
	doubted     []seatAt // the seats at which they may have that draw
	allPaired   bool     // nobody's is in a round to come
}

type seatAt struct {
	table *scoring.Supposed
	seat  int
}

type rehearsedRound struct {
	openRound
	seating *pairing.RehearsedRound
	byRank  bool
	planned []scoring.Supposed // byes and skips
	bye     *scoring.Ending
}

func (f *forecast) sample(open []openRound, count *tally) error {
	s := sampler{forecast: f, rng: rand.NewPCG(f.seed, oddsStream), open: open, menus: newPantry(f.likelyEndingsThatMatter),
		today: f.rankedContenders()}
	s.rehearse()
	s.findDoubts()
	steps := f.futureSteps(open)
	for {
		for n := range sampleBatch {
			if err := cmp.Or(s.sampleOnce(count, n%fullEvery == 0), f.spend(steps)); err != nil {
				return err
			}
		}
		count.samples += sampleBatch
		if count.samples >= min(mostSamples, stepBudget/steps) || count.rarest(f.contends, s.drawInDoubt) >= enoughSamples {
			return nil
		}
	}
}

// sampleOnce plays a future, and counts it in full or for the draws that are in doubt.
// In the second case it stops early if it can see that there is no such draw.
func (s *sampler) sampleOnce(count *tally, full bool) error {
	for i := range s.open {
		s.spin(&s.open[i])
	}
	if !full && s.allPaired && !slices.ContainsFunc(s.doubted, seatAt.drew) {
		return nil
	}
	if err := s.playOn(); err != nil {
		return err
	}
	if full {
		cut := s.finalCut(everyone)
		count.add(cut, s.projection.ScoreOf(cut.Line), 1)
	} else {
		count.addDraws(s.finalCut(s.drewInDoubt), s.drewInDoubt)
	}
	return nil
}

func (at seatAt) drew() bool { return at.table.Ending.Table.Seats[at.seat].Outcome == scoring.Draw }

func (s *sampler) drewInDoubt(player int) bool {
	return s.outcomes[player] == scoring.Draw && s.drawInDoubt[player]
}

func (s *sampler) findDoubts() {
	s.drawInDoubt, s.allPaired = make([]bool, len(s.players)), true
	for player, round := range s.asked {
		proved := func(claim Verdict) bool { return s.bound != nil && s.bound.proves(player, scoring.Draw, claim) }
		if s.contends[player] && round > 0 && !proved(Locked) && !proved(Out) {
			s.drawInDoubt[player], s.allPaired = true, s.allPaired && round <= s.paired()
		}
	}
	for _, r := range s.open {
		for i, t := range r.tables {
			for seat, player := range t.Players {
				if s.drawInDoubt[player] && s.asked[player] == r.index+1 {
					s.doubted = append(s.doubted, seatAt{&r.tables[i], seat})
				}
			}
		}
	}
}

// rehearse plans the rounds to come.
func (s *sampler) rehearse() {
	s.rehearsal = pairing.NewRehearsal(s.past, len(s.players), s.rng)
	for i, format := range s.toCome {
		index := s.paired() + i
		rules := s.rulesOf(index)
		r := rehearsedRound{openRound: openRound{index: index}, bye: solo(scoring.Bye, rules), byRank: s.pairsByRank(format)}
		var playing []int
		for _, p := range s.past.Players {
			if index >= s.firstFreeRound(p.ID) {
				playing = append(playing, p.ID)
				continue
			}
			format.Away = append(format.Away, p.ID)
			r.planned = append(r.planned, scoring.Supposed{Players: []int{p.ID}, Ending: solo(s.players[p.ID].planned, rules)})
		}
		r.seating = s.rehearsal.Add(format, playing, index == 0 || s.event.Rounds[index].Phase != s.event.Rounds[index-1].Phase)
		s.lay(&r)
		s.rehearsed = append(s.rehearsed, r)
	}
}

func (o *Outlook) pairsByRank(format pairing.Request) bool {
	return format.Mode == pairing.Power && len(o.past.Players) <= largeField
}

// lay points a round's tables at the pairer's, which it reseats in place.
func (s *sampler) lay(r *rehearsedRound) {
	r.tables, r.menus = r.tables[:0], r.menus[:0]
	for _, players := range r.seating.Tables {
		r.tables = append(r.tables, scoring.Supposed{Players: players})
		r.menus = append(r.menus, s.menus.menu(s.rulesOf(r.index), make([]scoring.Seat, len(players))))
	}
	for player := range slices.Chunk(r.seating.Byes, 1) {
		r.tables = append(r.tables, scoring.Supposed{Players: player, Ending: r.bye})
	}
	r.tables = append(r.tables, r.planned...)
}

// playOn makes a future of the open tables' endings and the rounds after them.
func (s *sampler) playOn() error {
	s.restart()
	s.rehearsal.Restart()
	for i := range s.open {
		s.suppose(&s.open[i])
	}
	for i := range s.rehearsed {
		r, ranking := &s.rehearsed[i], s.today
		if r.byRank {
			ranking = s.projection.Order(s.rng.Uint64())
		}
		replaced, err := r.seating.Pair(s.projection.Scores(), ranking)
		if err != nil {
			return err
		}
		if replaced {
			s.lay(r)
		}
		s.spin(&r.openRound)
		s.suppose(&r.openRound)
	}
	return nil
}

// spin gives each of a round's tables an ending.
func (s *sampler) spin(r *openRound) {
	const spinsPerNumber = 3 // each uses up 12 of its 64 bits
	var random uint64
	for i, m := range r.menus {
		if i%spinsPerNumber == 0 {
			random = s.rng.Uint64()
		}
		r.tables[i].Ending, random = m.spin(random)
	}
	s.award(r)
}
