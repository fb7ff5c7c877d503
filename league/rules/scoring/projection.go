package scoring

import "slices"

// Ending is one way for a table to end, scored once so that it can be supposed of any players.
type Ending struct {
	Table   Table   // its players are numbered by their seats
	Points  []int64 // by seat, where there are no wagers
	scored  *tally
	wagered wagerRound
}

// NewEnding scores a settled table, whoever sits at it.
func NewEnding(table Table, rules *Rules) *Ending {
	table.Seats = slices.Clone(table.Seats)
	e := &Ending{Table: table, scored: newTally(len(table.Seats), *rules)}
	for seat := range table.Seats {
		table.Seats[seat].Player = seat
		e.Points = append(e.Points, rules.Earned(table, seat).Total())
	}
	e.scored.countTable(table, rules, 0)
	e.wagered.add(table, slices.Repeat([]bool{true}, len(table.Seats)), int32(len(table.Seats)))
	return e
}

// complete reports whether a round leaves nothing to suppose.
func (r Round) complete() bool {
	return len(r.Tables) > 0 && !slices.ContainsFunc(r.Tables, func(t Table) bool { return !t.Settled() })
}

// Supposed is a table with a made-up result.
type Supposed struct {
	Players []int // in seat order
	Ending  *Ending
	Bonuses []int64 // by seat and after the cap, on top of the ending's points; may be empty
}

func (t *Supposed) total(seat int) int64 {
	if len(t.Bonuses) == 0 {
		return t.Ending.Points[seat]
	}
	return t.Ending.Points[seat] + t.Bonuses[seat]
}

// Projection is an event with made-up results on top of its real ones. It ranks as Rank would
// without shuffling, and is made to be used many times over: only points are kept up as results
// come in, and a tiebreaker is worked out for just those whom it has to separate.
type Projection struct {
	*sorter
	event Event

	known       []record // from the real results
	knownLines  []int    // of each history
	knownRounds int
	knownPoints []int64

	points   []int64
	supposed []supposedRound
	seatings [][]seating       // by round and player
	wagering *projectedWagers  // nil without wagers
	rating   *projectedRatings // nil unless ratings rank

	// A record, a history or a figure is up to date if it bears this version.
	version                         int
	recordVersions, historyVersions []int
	figures                         []*lazyColumn // by step
	scratch                         scratch

	cut                   Cut
	spare, scores, totals []int64
	ordering              []int
}

type supposedRound struct {
	index  int
	tables []Supposed
	seats  []seating // by player
}

// A seating is where a player sits in a supposed round. Both count from 1, and are 0 for no table.
type seating struct{ table, seat uint16 }

// A lazyColumn is a column whose values are worked out as they are needed.
type lazyColumn struct {
	column
	versions []int
	of       *lazyColumn
}

// Project prepares an event, in which the rounds that are still to be paired have no tables.
func Project(e Event) *Projection {
	s := newStandings(e)
	p := &Projection{
		sorter: newSorter(s, 0), event: e, known: slices.Clone(s.tally.records), knownRounds: s.tally.roundsSoFar(),
		seatings: make([][]seating, len(e.Rounds)), points: make([]int64, e.Players), scores: make([]int64, e.Players),
		recordVersions: make([]int, e.Players), historyVersions: make([]int, e.Players),
	}
	p.prepare = p.workOut
	p.knownPoints = s.tally.points()
	for _, history := range s.tally.history {
		p.knownLines = append(p.knownLines, len(history))
	}
	for _, f := range s.formulas {
		p.figures = append(p.figures, p.lazily(f))
	}
	if s.tally.rules.Wagers {
		p.wagering = projectWagers(e, s.tally.scored)
	}
	if s.RankBy == ByRating {
		p.rating = projectRatings(e, s.tally.rules.Elo)
	}
	p.Restart()
	return p
}

func (p *Projection) lazily(f *formula) *lazyColumn {
	if f == nil {
		return nil
	}
	return &lazyColumn{column{f, p.tally.column(f)}, make([]int, p.event.Players), p.lazily(f.of)}
}

// Restart takes back all that was supposed.
func (p *Projection) Restart() {
	p.version++
	p.supposed = p.supposed[:0]
	copy(p.points, p.knownPoints)
	if p.wagering != nil {
		p.wagering.restart()
	}
	if p.rating != nil {
		p.rating.restart()
	}
}

// Suppose gives results to a round's unsettled tables, or to those of a round to come. Rounds are
// supposed in their order, and their tables must stay as they are until Restart.
func (p *Projection) Suppose(round int, tables []Supposed) {
	if len(tables) == 0 {
		return
	}
	p.version++
	if p.seatings[round] == nil {
		p.seatings[round] = make([]seating, p.event.Players)
	}
	seats, points := p.seatings[round], p.points
	clear(seats)
	p.supposed = append(p.supposed, supposedRound{round, tables, seats})
	for i := range tables {
		t := &tables[i]
		for seat, player := range t.Players {
			seats[player] = seating{uint16(i + 1), uint16(seat + 1)}
			points[player] += t.total(seat)
		}
	}
	if p.wagering != nil {
		p.wagering.suppose(round, &p.event.Phases[p.event.Rounds[round].Phase], tables)
	}
	if p.rating != nil {
		p.rating.suppose(round, tables)
	}
}

// Order lists the players best first, with a seed for the lot. The list lasts until the next call.
func (p *Projection) Order(seed uint64) []int {
	clear(p.exactly.nested)
	p.seed, p.ordering = seed, p.ordering[:0]
	for _, e := range p.order(p.Scores()) {
		p.ordering = append(p.ordering, e.player)
	}
	return p.ordering
}

// workOut brings all that a step reads up to date for a group.
func (p *Projection) workOut(group []entry, step int) {
	c := p.figures[step]
	for _, e := range group {
		p.refresh(c, e.player)
		p.values[e.player*len(p.Chain)+step] = c.values[e.player]
	}
}

func (p *Projection) refresh(c *lazyColumn, player int) {
	c.versions[player] = p.version
	if c.formula.own != nil {
		p.refreshRecord(player)
	} else {
		p.refreshHistory(player)
	}
	if of := c.of; of != nil {
		for _, m := range p.tally.history[player] {
			if m.opponent != nobody && of.versions[m.opponent] != p.version {
				p.refresh(of, int(m.opponent))
			}
		}
	}
	c.values[player] = p.tally.figure(c.formula, player, &p.scratch)
}

func (p *Projection) refreshRecord(player int) {
	if p.recordVersions[player] == p.version {
		return
	}
	p.recordVersions[player] = p.version
	r, rounds := &p.tally.records[player], p.knownRounds
	if len(p.supposed) > 0 {
		rounds = max(rounds, p.supposed[len(p.supposed)-1].index+1)
	}
	*r = p.known[player]
	r.cumulative += r.points * int64(rounds-p.knownRounds)
	for _, round := range p.supposed {
		if at := round.seats[player]; at.table > 0 {
			gain := &round.tables[at.table-1].Ending.scored.records[at.seat-1]
			r.join(gain)
			r.cumulative += gain.points * int64(rounds-round.index)
		}
	}
}

func (p *Projection) refreshHistory(player int) {
	if p.historyVersions[player] == p.version {
		return
	}
	p.historyVersions[player] = p.version
	history := p.tally.history[player][:p.knownLines[player]]
	for _, round := range p.supposed {
		if at := round.seats[player]; at.table > 0 {
			table := &round.tables[at.table-1]
			for _, m := range table.Ending.scored.history[at.seat-1] {
				m.round = int32(round.index)
				if m.opponent != nobody {
					m.opponent = int32(table.Players[m.opponent])
				}
				history = append(history, m)
			}
		}
	}
	p.tally.history[player] = history
}
