package roster

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// A round robin scores meetings, not rounds, so a round without an opponent counts for nothing. A bye stands
// only for a match that a groupmate has and a player cannot: the opponent has dropped or skipped, or the rounds run out.

// EvenOutMatches gives the players of the latest round robin the byes that they are due, and takes away any others.
func EvenOutMatches(e *league.Edit) {
	phase := e.PairedPhase()
	if !phase.IsRoundRobin() {
		return
	}
	toCome := league.MaxRounds - e.LastRound()
	if phase.ID != e.CurrentPhase().ID {
		toCome = 0
	} else if phase.Settings.Rounds > 0 {
		toCome = phase.Settings.Rounds - e.RoundsIn(phase)
	}
	EvenOutMatchesWith(e, toCome)
}

// EvenOutMatchesWith is EvenOutMatches for a round robin that has some number of rounds still to be paired.
func EvenOutMatchesWith(e *league.Edit, roundsToCome int) {
	phase := e.PairedPhase()
	if !phase.IsRoundRobin() || e.LastRound() == 0 || e.PastRegularPlay() {
		return
	}
	members := e.MembersOf(phase)
	matches, most := matchesInAll(e.League, phase, members, roundsToCome), make([]int, len(members))
	for i, own := range matches {
		g := phase.Draw.Groups.Of(i + 1)
		most[g] = max(most[g], own)
	}
	var gained, lost []int
	for g, ids := range members {
		for _, id := range ids {
			switch change := setByes(e, phase, id, most[g]-matches[id-1]); {
			case change > 0:
				gained = append(gained, id)
			case change < 0:
				lost = append(lost, id)
			}
		}
	}
	if len(gained) > 0 {
		e.Announce(gained, phrase.Say("These players get a bye, in place of a match of the round robin that they cannot have: %s.",
			e.SomeNames(gained)))
	}
	if len(lost) > 0 {
		e.Announce(lost, phrase.Say("A round robin scores each meeting once, so a round without one no longer counts for these players: %s.",
			e.SomeNames(lost)))
	}
}

// matchesInAll counts, by entrant ID - 1, the matches that each player has had in a round robin or is still to have.
func matchesInAll(l *league.League, phase *league.Phase, members [][]int, roundsToCome int) []int {
	var active []bool // by entrant ID - 1
	l.SelectEntrants().Each(func(p *league.Entrant) { active = append(active, p.Status == league.Active) })
	matches, withActive := make([]int, len(active)), make([]int, len(active))
	meetings, cycles := map[[2]int]int{}, 1
	l.SelectTables().Each(func(t *league.Table) {
		if t.Phase != phase.ID ||
			t.Solo() && t.Basis != league.ByImport && t.Basis != league.ByPairing { // byes from a file or other pairing stay, and count
			return
		}
		for _, seat := range t.Seats {
			matches[seat.Entrant-1]++
		}
		if !t.Solo() && active[t.Seats[0].Entrant-1] && active[t.Seats[1].Entrant-1] {
			a, b := slices.Min(t.Seated()), slices.Max(t.Seated())
			withActive[a-1]++
			withActive[b-1]++
			meetings[[2]int{a, b}]++
			cycles = max(cycles, meetings[[2]int{a, b}])
		}
	})
	for _, ids := range members {
		for _, id := range ids {
			matches[id-1] += min(roundsToCome, cycles*(len(ids)-1)-withActive[id-1])
		}
	}
	return matches
}

// setByes makes up for some matches that a player is short of, in the first rounds that they were there for and had free.
// It returns how many results that adds to the rounds that were paired before this edit.
func setByes(e *league.Edit, phase *league.Phase, entrant, short int) (change int) {
	short -= e.SelectTablesOf(entrant).Count(func(t *league.Table) bool {
		return t.Phase == phase.ID && t.Solo() && (t.Basis == league.ByPlan || t.Basis == league.ByRuling)
	})
	p := e.Entrant(entrant)
	for number := e.LastRound() - e.RoundsIn(phase) + 1; number <= e.LastRound(); number++ {
		t := e.TableIn(p, number)
		hasBye, absent := t != nil && t.Basis == league.ByLostMatch, t != nil && t.Basis == league.ByAbsence
		if hasBye && short > 0 {
			short--
			continue
		}
		if hasBye || absent {
			e.RemoveTables(t)
			if e.Before().Table(t.ID) != nil && short <= 0 {
				change--
			}
		}
		if short > 0 && (absent || t == nil && number > p.Returned) {
			AddSolo(e, e.Round(number), entrant, scoring.Bye, league.ByLostMatch)
			short--
			if number <= e.Before().LastRound() {
				change++
			}
		}
	}
	return change
}

// FollowRoundRobin brings a round robin into line with an edit that may have changed its plan or who meets whom.
func FollowRoundRobin(e *league.Edit) {
	EndRoundRobin(e)
	if !e.PairedPhase().IsRoundRobin() || !e.Before().Begun() { // a league.json stays as it is until play goes on
		return
	}
	if e.Reseated() || e.Before().Over() || e.ChangedPhases() {
		EvenOutMatches(e)
	}
}
