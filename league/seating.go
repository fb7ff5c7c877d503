package league

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"podium/league/pairing"
	"podium/league/phrase"
	"podium/league/scoring"
)

// maxBatchTables is as many as two rounds of the largest league have.
const maxBatchTables = MaxPlayers

// pairNext pairs the next batch. Where it refuses, it has changed nothing but who is out on strikes, or absent.
func (e *Edit) pairNext(justClosed bool) (pairing.Quality, error) {
	if err := e.leaveOutAbsent(); err != nil {
		return pairing.Quality{}, err
	}
	e.fitToField()
	struck, phase := e.strikeOut(), e.NextPhase()
	rows := e.activeRows()
	if err := e.checkEnough(phase, len(rows), struck); err != nil {
		return pairing.Quality{}, err
	}
	next := *phase // as it will be once drawn
	var draw drawn
	drawing := e.RoundsIn(phase) == 0
	if drawing {
		var err error
		if draw, err = e.drawFor(phase); err != nil {
			return pairing.Quality{}, err
		}
		next.Draw, next.Settings.Rounds = draw.Draw, draw.rounds
	}
	if next.Draw.Field != nil {
		rows = filter(rows, func(row Standing) bool { return next.Draw.advanced(row.Entrant.ID) })
	}
	length := min(e.batchLength(&next, max(0, next.Settings.Rounds-e.RoundsIn(phase))), MaxRounds-e.LastRound())
	if tables := length * (len(rows) / phase.Settings.TableSize()); tables > maxBatchTables {
		return pairing.Quality{}, phrase.Refuse("That batch would have %s tables, and one can have %s at most. Set a smaller batch with `/league set`.", tables, maxBatchTables)
	}
	e.tellSeasonsEnd()
	began := phase.Planned
	if began {
		phase.Planned = false
		e.announcePhase()
	}
	if drawing {
		e.makeDraw(phase, draw)
	}
	first := Round{Closed: justClosed, Began: began, Prior: e.prior}
	e.prior = Prior{}
	return e.pairBatch(phase, rows, length, first), nil
}

func (l *League) checkEnough(phase *Phase, players int, struck []int) error {
	if l.PlayedOut() {
		return phrase.Refuse("Strikes drop %s, and everyone else has met. `/league finish` ends the league, unless you want a cut first.", l.Names(struck))
	}
	least := phase.Settings.SmallestTable()
	if l.limitsLeaveTooFew(phase) {
		return phrase.Refuse("A round needs at least %s players, and %s has fewer with games left under max-games and max-losses. "+
			"`/league show` says what can follow.", least, l.Name)
	}
	if players >= least {
		return nil
	}
	var after phrase.Phrase
	if len(struck) > 0 {
		after = phrase.Say("Strikes drop %s.", l.Names(struck))
	}
	return phrase.Refusal{Phrase: phrase.Join(" ", after,
		phrase.Say("A round needs at least %s players, and %s has %s. Players join with `/register`, or add them with `/player add`.", least, l.Name, players))}
}

// activeRows lists who the next round is for, best first.
func (l *League) activeRows() []Standing {
	return filter(l.Standings().Order(), func(row Standing) bool { return row.playsOn() && l.hasGamesLeft(row.Entrant) })
}

func (row Standing) playsOn() bool { return row.Entrant.Status == Active && !row.Behind }

// pairBatch pairs some rounds on the same rows. The first is made from one that says what pairing it does besides.
func (e *Edit) pairBatch(phase *Phase, rows []Standing, length int, first Round) pairing.Quality {
	groups := phase.Draw.Groups.split(rows)
	p := batchPairing{phase: phase, Batch: Batch{e.LastRound() + 1, e.LastRound() + length}, from: e.tableStartIn(phase), rankBy: e.rankingPhase(e.LastRound()).Settings.RankBy}
	var seatings []pairing.Round
	for number, r := p.First, first; number <= p.Last; number, r = number+1, (Round{Along: true}) {
		r.Number, r.Phase = number, phase.ID
		seatings = append(seatings, e.pairRound(p, &r, e.stillToPlay(phase, groups))...)
	}
	for _, row := range rows {
		row.Entrant.Next = Plays
	}
	e.evenOutMatches()
	e.run()
	e.postTablesOut()
	quality, tables := joinQualities(seatings)
	quality.MeanSpread /= p.rankBy.PairingUnits()
	e.note("Paired %s: %s {table|tables}.", p.Name(), tables)
	return quality
}

// batchPairing is what the rounds of a batch are all paired on.
type batchPairing struct {
	Batch
	phase  *Phase
	from   int // the first round of the phase's table
	rankBy scoring.RankBy
}

// pairRound adds one round, in which each of some groups is paired by itself.
func (e *Edit) pairRound(p batchPairing, r *Round, groups [][]Standing) (seatings []pairing.Round) {
	tables := 0
	for _, rows := range groups {
		seating := e.seatGroup(p, rows)
		seatings, tables = append(seatings, seating), tables+len(seating.Tables)
	}
	// A card pings its players, who have one ping for a whole batch.
	mostCards := e.timeRound(r)
	r.Paired, r.Open, r.Cards = e.Now, true, p.phase.Settings.Threads && tables <= mostCards && !p.Several()
	e.AddRound(r)
	e.postPairings(r)
	number := 0
	for _, seating := range seatings {
		for _, players := range seating.Tables {
			number++
			e.seatInRound(r, number, players)
		}
	}
	for i, seating := range seatings {
		e.giveByes(r, seating.Byes)
		for _, row := range groups[i] {
			if player := row.Entrant; player.Next != Plays {
				if e.addSolo(r, player.ID, plannedOutcomes[player.Next], ByPlan); player.Next == AwardedBye { // a skip lasts the batch
					player.Next = Plays
				}
			}
		}
	}
	return seatings
}

var plannedOutcomes = map[Plan]scoring.Outcome{SitsOut: scoring.Missed, AwardedBye: scoring.Bye}

// seatGroup pairs one group for the next round.
func (l *League) seatGroup(p batchPairing, rows []Standing) pairing.Round {
	playing := filter(rows, func(row Standing) bool { return row.Entrant.Next == Plays })
	away := entrantIDs(filter(rows, func(row Standing) bool { return row.Entrant.Next != Plays }))
	request, number := l.requestIn(p.phase, p.from, entrantIDs(playing), away), l.LastRound()+1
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
		seating, err = pairing.Pair(l.sparingBatch(request, p))
	}
	if errors.Is(err, pairing.ErrTooFew) { // the rest skip or have byes
		return pairing.Round{Byes: entrantIDs(playing)}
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
func (l *League) sparingBatch(request pairing.Request, p batchPairing) pairing.Request {
	var players []int
	for _, player := range request.Players {
		players = append(players, player.ID)
	}
	for _, table := range l.historyOf(players, p.First, (*Table).Present) {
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
func (l *League) tableStartIn(phase *Phase) int {
	if phase.Fresh && l.RoundsIn(phase) == 0 {
		return l.LastRound() + 1
	}
	return l.TableStart(l.LastRound())
}

// PairingRequest describes the next round for some players of one group, best ranked first, in the table that ranks them.
func (l *League) PairingRequest(players []Standing) pairing.Request {
	request := l.requestIn(l.NextPhase(), l.TableStart(l.LastRound()), entrantIDs(players), nil)
	for i, row := range players {
		request.Players[i].Points = l.rankingPhase(l.LastRound()).Settings.RankBy.ForPairing(row.Score)
	}
	return request
}

// requestIn describes the next round, but for its players' points, with what they have had from some round on.
func (l *League) requestIn(phase *Phase, from int, players, away []int) pairing.Request {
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
	if phase.roundRobin() { // it pairs each two once in its own phase, whether or not they come
		from, met = l.LastRound()-played+1, (*Table).Seated
	}
	request.History = l.historyOf(slices.Concat(players, away), from, met)
	return request
}

// historyOf lists who met at each table of some players, from a round on.
func (l *League) historyOf(players []int, from int, met func(*Table) []int) (history [][]int) {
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
