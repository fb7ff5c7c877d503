package manage

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/roster"
)

// roundOfBatch returns the open round with some number, which a round by itself does not need.
func roundOfBatch(e *league.Edit, number int) (*league.Round, error) {
	r, err := progress.RoundToChange(e)
	switch b := e.LastBatch(); {
	case err != nil || number == 0 && !b.Several():
		return r, err
	case !b.Has(number):
		return nil, phrase.Refuse("%s is the one that is open. Say which round you mean with the round option.", b.Title())
	}
	return e.Round(number), nil
}

// tablesToRemake returns an open round and two players' tables in it, which must have no report or result.
func tablesToRemake(e *league.Edit, a, b *league.Entrant, round int) (*league.Round, []*league.Table, error) {
	r, err := roundOfBatch(e, round)
	if err != nil {
		return nil, nil, err
	}
	if g, other := e.GroupOf(a), e.GroupOf(b); g != other && g != 0 && other != 0 {
		return nil, nil, phrase.Refuse("%s is in group %s and %s in group %s, and groups do not meet. "+
			"`/player group` moves someone who has not played.", a, g, b, other)
	}
	for _, p := range []*league.Entrant{a, b} {
		t := e.TableIn(p, r.Number)
		switch {
		case p.Status != league.Active || t == nil && (!e.SatOut(p, r) || !e.InField(p)):
			return nil, nil, phrase.Refuse("%s is not in round %s.", p, r.Number)
		case t == nil:
		case !t.Solo() && (!t.Unreported() || len(t.Present()) < len(t.Seats)):
			return nil, nil, phrase.Refuse("%s already has a report or a result. Clear it with `/result clear` first.", e.Title(t))
		case hasBonuses(t):
			return nil, nil, phrase.Refuse("%s already has bonuses. Take them back first, with `/bonus` and `times:0`.", e.Title(t))
		}
	}
	if a == b {
		return nil, nil, phrase.Refuse("Name two different players.")
	}
	return r, e.TablesOfIn(r, a, b), nil
}

// Swap exchanges the places of two players in the open round. Their tables are made anew,
// so that nothing said at the old ones carries over.
func Swap(e *league.Edit, a, b *league.Entrant, round int) error {
	r, tables, err := tablesToRemake(e, a, b, round)
	if err != nil {
		return err
	}
	e.RemoveTables(tables...)
	notice := league.Post{Players: []int{a.ID, b.ID},
		Text: phrase.Say("Round %s: %s swapped the places of %s and %s. `/status` shows your table.", r.Number, e.Actor, a, b)}
	other := map[int]int{a.ID: b.ID, b.ID: a.ID}
	for _, old := range tables {
		players := old.Seated()
		for i, id := range players {
			if other[id] != 0 {
				players[i] = other[id]
			}
		}
		notice.Players = append(notice.Players, lists.Without(lists.Without(players, a.ID), b.ID)...)
		if old.Solo() {
			roster.AddSolo(e, r, players[0], old.Seats[0].Outcome, league.ByRuling)
		} else {
			notice.Tables = append(notice.Tables, roster.SeatInRound(e, r, old.Number, players).ID)
		}
	}
	e.Tell(notice)
	return nil
}

// SeatWith gives a player who has no table in the open round one with another who has none, or a seat in their pod.
func SeatWith(e *league.Edit, p, other *league.Entrant, round int) error {
	r, tables, err := tablesToRemake(e, p, other, round)
	if err != nil {
		return err
	}
	s, own, joined := &e.Phase(r.Phase).Settings, e.TableIn(p, r.Number), e.TableIn(other, r.Number)
	players, number := []int{other.ID, p.ID}, e.NextTableNumber(r)
	if joined != nil && !joined.Solo() {
		players, number = append(joined.Seated(), p.ID), joined.Number
	}
	switch {
	case own != nil && !own.Solo():
		return phrase.Refuse("%s already has a table in round %s. `/round swap` moves a player.", p, r.Number)
	case !s.Pods() && len(players) > 2:
		return phrase.Refuse("%s already has an opponent. Name someone who has the bye, or no table.", other)
	case s.Pods() && !lists.Between(len(players), 3, league.LargestPod):
		return phrase.Refuse("A pod has three to five players. Name someone in a pod that has room.")
	}
	e.RemoveTables(tables...)
	t := roster.SeatInRound(e, r, number, players)
	e.Tell(league.Post{Players: players, Tables: []int{t.ID},
		Text: phrase.Say("%s made %s: %s. It replaces any bye or missed round of theirs.", e.Actor, e.Title(t), e.Names(players))})
	return nil
}

func hasBonuses(t *league.Table) bool { return slices.ContainsFunc(t.Bonuses, t.BonusStands) }
