package league

import (
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
)

// A round robin scores meetings, not rounds, so a round without an opponent counts for nothing. A bye stands
// only for a match that a groupmate has and a player cannot: the opponent has dropped or skipped, or the rounds run out.

// SatOut reports whether a player has nothing to play in a round of a round robin.
func (l *League) SatOut(p *Entrant, r *Round) bool {
	return l.Phase(r.Phase).roundRobin() && l.TableIn(p, r.Number) == nil
}

// evenOutMatches gives the players of the latest round robin the byes that they are due, and takes away any others.
func (e *Edit) evenOutMatches() {
	phase := e.pairedPhase()
	if !phase.roundRobin() {
		return
	}
	toCome := MaxRounds - e.LastRound()
	if phase.ID != e.CurrentPhase().ID {
		toCome = 0
	} else if phase.Settings.Rounds > 0 {
		toCome = phase.Settings.Rounds - e.RoundsIn(phase)
	}
	e.evenOutMatchesWith(toCome)
}

// evenOutMatchesWith is evenOutMatches for a round robin that has some number of rounds still to be paired.
func (e *Edit) evenOutMatchesWith(roundsToCome int) {
	phase := e.pairedPhase()
	if !phase.roundRobin() || e.LastRound() == 0 || e.PastRegularPlay() {
		return
	}
	members := e.membersOf(phase)
	matches, most := e.matchesInAll(phase, members, roundsToCome), make([]int, len(members))
	for i, own := range matches {
		g := phase.Draw.Groups.Of(i + 1)
		most[g] = max(most[g], own)
	}
	var gained, lost []int
	for g, ids := range members {
		for _, id := range ids {
			switch change := e.setByes(phase, id, most[g]-matches[id-1]); {
			case change > 0:
				gained = append(gained, id)
			case change < 0:
				lost = append(lost, id)
			}
		}
	}
	if len(gained) > 0 {
		e.announce(gained, phrase.Say("These players get a bye, in place of a match of the round robin that they cannot have: %s.",
			e.someNames(gained)))
	}
	if len(lost) > 0 {
		e.announce(lost, phrase.Say("A round robin scores each meeting once, so a round without one no longer counts for these players: %s.",
			e.someNames(lost)))
	}
}

// matchesInAll counts, by entrant ID - 1, the matches that each player has had in a round robin or is still to have.
func (l *League) matchesInAll(phase *Phase, members [][]int, roundsToCome int) []int {
	var active []bool // by entrant ID - 1
	l.SelectEntrants().Each(func(p *Entrant) { active = append(active, p.Status == Active) })
	matches, withActive := make([]int, len(active)), make([]int, len(active))
	meetings, cycles := map[[2]int]int{}, 1
	l.SelectTables().Each(func(t *Table) {
		if t.Phase != phase.ID || t.Solo() && t.Basis != ByImport && t.Basis != ByPairing { // byes from a file or other pairing stay, and count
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
func (e *Edit) setByes(phase *Phase, entrant, short int) (change int) {
	short -= e.SelectTablesOf(entrant).Count(func(t *Table) bool {
		return t.Phase == phase.ID && t.Solo() && (t.Basis == ByPlan || t.Basis == ByRuling)
	})
	p := e.Entrant(entrant)
	for number := e.LastRound() - e.RoundsIn(phase) + 1; number <= e.LastRound(); number++ {
		t := e.TableIn(p, number)
		hasBye, absent := t != nil && t.Basis == ByLostMatch, t != nil && t.Basis == ByAbsence
		if hasBye && short > 0 {
			short--
			continue
		}
		if hasBye || absent {
			e.removeTables(t)
			if e.Before().Table(t.ID) != nil && short <= 0 {
				change--
			}
		}
		if short > 0 && (absent || t == nil && number > p.Returned) {
			e.addSolo(e.Round(number), entrant, scoring.Bye, ByLostMatch)
			short--
			if number <= e.Before().LastRound() {
				change++
			}
		}
	}
	return change
}

// followRoundRobin brings a round robin into line with an edit that may have changed its plan or who meets whom.
func (e *Edit) followRoundRobin() {
	e.endRoundRobin()
	if !e.pairedPhase().roundRobin() || !e.Before().Begun() { // a league.json stays as it is until play goes on
		return
	}
	if e.reseated() || e.Before().Over() || e.changedPhases() {
		e.evenOutMatches()
	}
}
