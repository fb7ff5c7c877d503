package league

import (
	"slices"

	"podium/league/phrase"
)

const largestPod = 5

func (e *Edit) roundToChange() (*Round, error) {
	if err := e.checkHasRounds(); err != nil {
		return nil, err
	}
	if r := e.OpenRound(); r != nil {
		return r, nil
	}
	if e.RoundsOver() {
		return nil, phrase.Refuse("No round is open, and round %s was the last. `/result set` corrects a table.", e.LastRound())
	}
	return nil, phrase.Refuse("No round is open. `/league show` says what comes next.")
}

// roundOfBatch returns the open round with some number, which a round by itself does not need.
func (e *Edit) roundOfBatch(number int) (*Round, error) {
	r, err := e.roundToChange()
	switch b := e.LastBatch(); {
	case err != nil || number == 0 && !b.Several():
		return r, err
	case !b.Has(number):
		return nil, phrase.Refuse("%s is the one that is open. Say which round you mean with the round option.", b.Title())
	}
	return e.Round(number), nil
}

// tablesToRemake returns an open round and two players' tables in it, which must have no report or result.
func (e *Edit) tablesToRemake(a, b *Entrant, round int) (*Round, []*Table, error) {
	r, err := e.roundOfBatch(round)
	if err != nil {
		return nil, nil, err
	}
	if g, other := e.GroupOf(a), e.GroupOf(b); g != other && g != 0 && other != 0 {
		return nil, nil, phrase.Refuse("%s is in group %s and %s in group %s, and groups do not meet. `/player group` moves someone who has not played.", a, g, b, other)
	}
	for _, p := range []*Entrant{a, b} {
		t := e.TableIn(p, r.Number)
		switch {
		case p.Status != Active || t == nil && (!e.SatOut(p, r) || !e.InField(p)):
			return nil, nil, phrase.Refuse("%s is not in round %s.", p, r.Number)
		case t == nil:
		case !t.Solo() && (!t.Unreported() || len(t.Present()) < len(t.Seats)):
			return nil, nil, phrase.Refuse("%s already has a report or a result. Clear it with `/result clear` first.", e.Title(t))
		case t.hasBonuses():
			return nil, nil, phrase.Refuse("%s already has bonuses. Take them back first, with `/bonus` and `times:0`.", e.Title(t))
		}
	}
	if a == b {
		return nil, nil, phrase.Refuse("Name two different players.")
	}
	return r, e.tablesOfIn(r, a, b), nil
}

// tablesOfIn lists the tables that two entrants have in a round.
func (l *League) tablesOfIn(r *Round, a, b *Entrant) []*Table {
	tables := []*Table{l.TableIn(a, r.Number), l.TableIn(b, r.Number)}
	return slices.Compact(filter(tables, func(t *Table) bool { return t != nil }))
}

// Swap exchanges the places of two players in the open round. Their tables are made anew,
// so that nothing said at the old ones carries over.
func (e *Edit) Swap(a, b *Entrant, round int) error {
	r, tables, err := e.tablesToRemake(a, b, round)
	if err != nil {
		return err
	}
	e.removeTables(tables...)
	notice := Post{Players: []int{a.ID, b.ID}, Text: phrase.Say("Round %s: %s swapped the places of %s and %s. `/status` shows your table.", r.Number, e.Actor, a, b)}
	other := map[int]int{a.ID: b.ID, b.ID: a.ID}
	for _, old := range tables {
		players := old.Seated()
		for i, id := range players {
			if other[id] != 0 {
				players[i] = other[id]
			}
		}
		notice.Players = append(notice.Players, without(without(players, a.ID), b.ID)...)
		if old.Solo() {
			e.addSolo(r, players[0], old.Seats[0].Outcome, ByRuling)
		} else {
			notice.Tables = append(notice.Tables, e.seatInRound(r, old.Number, players).ID)
		}
	}
	e.tell(notice)
	return nil
}

// SeatWith gives a player who has no table in the open round one with another who has none, or a seat in their pod.
func (e *Edit) SeatWith(p, other *Entrant, round int) error {
	r, tables, err := e.tablesToRemake(p, other, round)
	if err != nil {
		return err
	}
	s, own, joined := &e.Phase(r.Phase).Settings, e.TableIn(p, r.Number), e.TableIn(other, r.Number)
	players, number := []int{other.ID, p.ID}, e.nextTableNumber(r)
	if joined != nil && !joined.Solo() {
		players, number = append(joined.Seated(), p.ID), joined.Number
	}
	switch {
	case own != nil && !own.Solo():
		return phrase.Refuse("%s already has a table in round %s. `/round swap` moves a player.", p, r.Number)
	case !s.Pods() && len(players) > 2:
		return phrase.Refuse("%s already has an opponent. Name someone who has the bye, or no table.", other)
	case s.Pods() && !between(len(players), 3, largestPod):
		return phrase.Refuse("A pod has three to five players. Name someone in a pod that has room.")
	}
	e.removeTables(tables...)
	t := e.seatInRound(r, number, players)
	e.tell(Post{Players: players, Tables: []int{t.ID}, Text: phrase.Say("%s made %s: %s. It replaces any bye or missed round of theirs.", e.Actor, e.Title(t), e.Names(players))})
	return nil
}
