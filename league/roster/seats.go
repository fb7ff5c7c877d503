package roster

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/play"
	"podium/league/rules/scoring"
)

// AddSolo gives an entrant a bye or a missed round.
func AddSolo(e *league.Edit, r *league.Round, entrant int, outcome scoring.Outcome, basis league.Basis) {
	e.AddTable(&league.Table{Phase: r.Phase, Round: r.Number, Basis: basis, Final: true, Seats: []league.Seat{
		{Score: league.Score{Entrant: entrant, Outcome: outcome}},
	}})
}

// SeatInRound adds a table to a round, and tells its players of it.
func SeatInRound(e *league.Edit, r *league.Round, number int, players []int) *league.Table {
	t := e.AddTable(&league.Table{Phase: r.Phase, Round: r.Number, Number: number, Deadline: e.WindowUntil(r.Deadline)}, players...)
	if r.OnClock() {
		play.StartClock(e, r, t)
	}
	play.OpenTable(e, t)
	return t
}

// PostPairings puts those of a round on the clock before all other news, as a channel takes few posts at once.
func PostPairings(e *league.Edit, r *league.Round) {
	if post := (league.Post{Kind: league.PostPairings, Round: r.Number}); r.OnClock() {
		e.PostFirst(post)
	} else {
		e.Post(post)
	}
}

// reseat gives some players a table, or byes if they are too few, and has a notice tell them.
func reseat(e *league.Edit, r *league.Round, number int, players []int, notice *league.Post) {
	notice.Players = append(notice.Players, players...)
	if len(players) >= e.Phase(r.Phase).Settings.SmallestTable() {
		notice.Tables = append(notice.Tables, SeatInRound(e, r, number, players).ID)
		return
	}
	GiveByes(e, r, players)
}

// GiveByes is for those who have no opponent in a round. A round robin gives its own, by EvenOutMatches.
func GiveByes(e *league.Edit, r *league.Round, players []int) {
	if e.Phase(r.Phase).IsRoundRobin() {
		return
	}
	for _, id := range players {
		AddSolo(e, r, id, scoring.Bye, league.ByPairing)
	}
}

// seatWithFree seats a player, in each open round of a 1v1 phase, with a groupmate who has nobody to play and whom they have not met.
func seatWithFree(e *league.Edit, p *league.Entrant, notice *league.Post) {
	open := e.OpenRound()
	if open == nil || e.Phase(open.Phase).Settings.Pods() {
		return
	}
	phase := e.Phase(open.Phase)
	met := func(other int) bool {
		return e.SelectTablesOf(p.ID).Any(func(t *league.Table) bool { return t.Phase == phase.ID && t.Seat(other) != nil })
	}
	mates := lists.Without(e.MembersOf(phase)[e.GroupOf(p)], p.ID)
	for _, r := range e.RoundsWith(open) {
		at := slices.IndexFunc(mates, func(id int) bool {
			t := e.TableIn(e.Entrant(id), r.Number)
			return (e.SatOut(e.Entrant(id), r) || t != nil && t.PairedOut()) && !met(id)
		})
		own := e.TableIn(p, r.Number)
		if at < 0 || own != nil && (!own.Solo() || own.Basis == league.ByPlan) {
			continue
		}
		e.RemoveTables(e.TablesOfIn(r, p, e.Entrant(mates[at]))...)
		reseat(e, r, e.NextTableNumber(r), []int{mates[at], p.ID}, notice)
	}
}

func FillAbsences(e *league.Edit, p *league.Entrant, outcome scoring.Outcome) {
	fillAbsencesIn(e, p, outcome, e.Rounds())
}

func fillAbsencesIn(e *league.Edit, p *league.Entrant, outcome scoring.Outcome, rounds []*league.Round) {
	first := e.TableStart(e.LastRound())
	for _, r := range rounds {
		if r.Number >= first && e.TableIn(p, r.Number) == nil && e.InFieldOf(e.Phase(r.Phase), p.ID) && !e.Phase(r.Phase).IsRoundRobin() {
			AddSolo(e, r, p.ID, outcome, league.ByAbsence)
		}
	}
}
