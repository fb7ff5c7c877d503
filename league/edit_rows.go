package league

import (
	"slices"

	"podium/internal/lists"
)

// Replace gives the league other rows, all of which count as new.
func (e *Edit) Replace(data Data) {
	e.phases.replace(data.Phases)
	e.entrants.replace(data.Entrants)
	e.rounds.replace(data.Rounds)
	e.tables.replace(data.Tables)
	e.reindex()
}

// AddEntrant adds an entrant and gives them their ID.
func (e *Edit) AddEntrant(p *Entrant) *Entrant {
	p.ID = len(e.entrants.list) + 1
	if p.Account != "" {
		e.byAccount.own[p.Account] = p
	}
	return e.entrants.add(p)
}

// NoteAccountChanged follows a change to which account an entrant has, from the one that it had.
func (e *Edit) NoteAccountChanged(p *Entrant, was string) {
	listed := e.entrants.list[p.ID-1]
	if was != "" && e.byAccount.get(was) == listed {
		e.byAccount.own[was] = nil
	}
	if p.Account != "" {
		e.byAccount.own[p.Account] = listed
	}
}

// AddPhase adds the next phase and gives it its ID.
func (e *Edit) AddPhase(p *Phase) *Phase {
	p.ID = e.SelectPhases().Len() + 1
	return e.phases.add(p)
}

// KeepPhases removes every phase after the first few.
func (e *Edit) KeepPhases(kept int) { e.phases.remove(e.phases.list[kept:]...) }

// AddRound adds the next round.
func (e *Edit) AddRound(r *Round) *Round { return e.rounds.add(r) }

// KeepRounds removes every round after the first few.
func (e *Edit) KeepRounds(kept int) { e.rounds.remove(e.rounds.list[kept:]...) }

// AddTable seats entrants at t and gives it its ID.
func (e *Edit) AddTable(t *Table, entrants ...int) *Table {
	e.LastTable++
	t.ID, t.Created = e.LastTable, e.Now
	for _, id := range entrants {
		t.Seats = append(t.Seats, e.seatFor(id))
	}
	e.index(e.tables.add(t))
	return t
}

func (e *Edit) seatFor(entrant int) Seat {
	return Seat{Score: Score{Entrant: entrant}, Deck: e.Entrant(entrant).Deck}
}

// AddSeat seats one more entrant at a table.
func (e *Edit) AddSeat(t *Table, entrant int) {
	t.Seats = append(t.Seats, e.seatFor(entrant))
	e.indexSeat(entrant, e.tables.listed(t.ID))
}

// RemoveSeat takes an entrant from a table, with the bonuses that they earned there.
func (e *Edit) RemoveSeat(t *Table, entrant int) {
	t.Seats = lists.Filter(t.Seats, func(seat Seat) bool { return seat.Entrant != entrant })
	t.Bonuses = lists.Filter(t.Bonuses, func(b Bonus) bool { return b.Entrant != entrant })
	e.unindexSeat(entrant, e.tables.listed(t.ID))
}

// HandOver seats one entrant in place of another at some tables, with all that was said and earned there.
func (e *Edit) HandOver(tables []*Table, from, to int) {
	listed := make([]*Table, len(tables))
	for i, t := range tables {
		t.replaceEntrant(from, to)
		listed[i] = e.tables.listed(t.ID)
	}
	e.byEntrant.own[from] = withoutRows(e.byEntrant.get(from), listed)
	e.byEntrant.own[to] = slices.SortedFunc(slices.Values(slices.Concat(e.byEntrant.get(to), listed)), earlierTable)
}

// PutTableBack returns a table that was removed, under its old ID.
func (e *Edit) PutTableBack(t *Table) { e.index(e.tables.insert(t)) }

// RemoveTables takes tables away, as if they had never been.
func (e *Edit) RemoveTables(tables ...*Table) {
	var all []*Table
	inRound := map[int][]*Table{}
	for _, t := range tables {
		listed := e.tables.listed(t.ID)
		all, inRound[t.Round] = append(all, listed), append(inRound[t.Round], listed)
		for _, seat := range t.Seats {
			e.unindexSeat(seat.Entrant, listed)
		}
	}
	for round, gone := range inRound {
		e.byRound.own[round] = withoutRows(e.byRound.get(round), gone)
	}
	e.tables.remove(all...)
}
