package league

import (
	"slices"

	"podium/league/pairing"
	"podium/league/phrase"
)

// This file keeps a round robin as long as its field needs.

// RoundRobinLength is how many rounds it takes for some players all to meet.
func RoundRobinLength(players int) int { return max(1, players-1+players%2) }

func (p *Phase) roundRobin() bool { return p.Settings.Pairing == pairing.RoundRobin }

// InFullRoundRobin reports whether a round robin is under way that has the rounds for everyone to meet.
func (l *League) InFullRoundRobin() bool {
	phase := l.CurrentPhase()
	return phase.roundRobin() && !l.PastRegularPlay() && l.RoundsIn(phase) > 0 && phase.Settings.Rounds >= max(1, l.largestGroup(phase)-1)
}

// roundsToMeet is how many rounds the current phase takes in all, if it goes on until each group's players have all met.
func (l *League) roundsToMeet() int {
	phase, rounds := l.CurrentPhase(), 0
	for _, members := range l.membersOf(phase) {
		rounds = max(rounds, pairing.RoundsToMeet(l.requestIn(phase, l.TableStart(l.LastRound()), members, nil)))
	}
	return l.RoundsIn(phase) + min(rounds, MaxRounds-l.LastRound())
}

// stillToPlay lists the groups that have a part in the next round. One that has finished its round robin waits for the others.
func (l *League) stillToPlay(phase *Phase, groups [][]Standing) [][]Standing {
	groups = filter(groups, func(rows []Standing) bool { return len(rows) > 0 })
	if !phase.roundRobin() || len(groups) == 1 {
		return groups
	}
	if unfinished := filter(groups, func(rows []Standing) bool { return !l.allMet(phase, entrantIDs(rows)) }); len(unfinished) > 0 {
		return unfinished
	}
	return groups
}

// waitsForOtherGroups reports whether a player's group has no part in the next round.
func (l *League) waitsForOtherGroups(p *Entrant) bool {
	phase := l.NextPhase()
	if !phase.roundRobin() || phase.Draw.Groups == nil {
		return false
	}
	playing := slices.Concat(l.stillToPlay(phase, phase.Draw.Groups.split(l.activeRows()))...)
	return l.hasGamesLeft(p) && !slices.Contains(entrantIDs(playing), p.ID)
}

func (l *League) allMet(phase *Phase, players []int) bool {
	met := map[[2]int]bool{}
	for _, pair := range l.historyOf(players, l.LastRound()-l.RoundsIn(phase)+1, (*Table).Seated) {
		if slices.Contains(players, pair[0]) && slices.Contains(players, pair[1]) {
			met[[2]int{slices.Min(pair), slices.Max(pair)}] = true
		}
	}
	return len(met) == len(players)*(len(players)-1)/2
}

// changeField makes a change to who is playing. A round robin that had the rounds for everyone to
// meet goes on having them, and one that had no more than that gains no rematches.
func (e *Edit) changeField(change func()) {
	defer e.fitToField()
	defer e.evenOutMatches()
	if !e.InFullRoundRobin() {
		change()
		return
	}
	phase, playersBefore := e.CurrentPhase(), e.CountStatus(Active)
	rounds := phase.Settings.Rounds
	once := rounds <= max(e.largestGroup(phase), e.roundsToMeet())
	change()
	needed, players := e.roundsToMeet(), e.CountStatus(Active)
	longer, shorter := needed > rounds && players >= playersBefore, needed < rounds && once && players > 1
	if !longer && !shorter {
		return
	}
	phase.fitLength(needed)
	if longer && e.batchTakesTables() {
		e.lengthenBatch(needed - rounds)
		return
	}
	e.callModerators(phrase.Say("So that everyone plays everyone once, %s now has %s {round|rounds} in place of %s. `/league set` can change that.",
		e.Name, needed, rounds))
}

// fitLength gives a phase the rounds that its field takes. The number that was set is kept, for an undo or the next season.
func (p *Phase) fitLength(rounds int) {
	p.Draw.Asked = p.roundsAsked()
	p.Draw.Fitted, p.Settings.Rounds = true, rounds
}

// endRoundRobin gives a number of rounds to a round robin that has been given an end since its draw.
func (e *Edit) endRoundRobin() {
	phase := e.CurrentPhase()
	if phase.Settings.Rounds == 0 && phase.Settings.EndsWhenAllHaveMet() && !e.PastRegularPlay() && e.RoundsIn(phase) > 0 {
		phase.fitLength(e.roundsToMeet())
	}
}

// entryAddsRounds reports whether giving a player a place would make a round robin longer, which only a moderator may do.
func (e *Edit) entryAddsRounds(p *Entrant) bool {
	if p.Status == Active || !e.InFullRoundRobin() {
		return false
	}
	trial := e.Trial()
	trial.givePlace(trial.Entrant(p.ID))
	return trial.Settings().Rounds > e.Settings().Rounds
}

// batchTakesTables reports whether the current phase has rounds open that are played in any order.
func (l *League) batchTakesTables() bool {
	r := l.OpenRound()
	return r != nil && !r.OnClock() && r.Phase == l.CurrentPhase().ID && (r.Along || l.Settings().Batched())
}

// joinRoundRobin has a late entrant play those who are free in an open batch, which may spare everyone further rounds.
func (e *Edit) joinRoundRobin(p *Entrant) {
	if !e.CurrentPhase().roundRobin() || !e.batchTakesTables() || !e.InField(p) {
		return
	}
	notice := Post{Text: phrase.Say("%s has joined the round robin, and plays those who were free. `/status` lists your tables.", p)}
	e.seatWithFree(p, &notice)
	if len(notice.Tables) > 0 {
		e.tell(notice)
	}
}

// lengthenBatch adds rounds to the open batch, so that the matches of a late entrant put no deadline back.
func (e *Edit) lengthenBatch(rounds int) {
	phase, last := e.CurrentPhase(), *e.OpenRound()
	skips := func(id int) bool {
		t := e.TableIn(e.Entrant(id), last.Number)
		return t != nil && t.Basis == ByPlan && t.Seats[0].Outcome == plannedOutcomes[SitsOut]
	}
	for range rounds {
		var tables [][]int
		for _, members := range e.membersOf(phase) {
			playing, away := slices.DeleteFunc(slices.Clone(members), skips), filter(members, skips)
			if !e.allMet(phase, playing) {
				seating, _ := pairing.Pair(e.requestIn(phase, e.TableStart(last.Number), playing, away)) // two have yet to meet
				tables = append(tables, seating.Tables...)
			}
		}
		r := e.AddRound(&Round{
			Number: e.LastRound() + 1, Phase: phase.ID, Paired: last.Paired, Deadline: last.Deadline,
			Extended: last.Extended, Open: true, Along: true,
		})
		e.postPairings(r)
		for i, players := range tables {
			e.seatInRound(r, i+1, players)
		}
	}
	e.announce(nil, phrase.Say("So that everyone plays everyone once, the open batch now runs to round %s. Its deadline stays as it is.",
		e.LastRound()))
}
