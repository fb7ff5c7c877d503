package roster

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/pairing"
)

// This file keeps a round robin as long as its field needs.

// roundsToMeet is how many rounds the current phase takes in all, if it goes on until each group's players have all met.
func roundsToMeet(l *league.League) int {
	phase, rounds := l.CurrentPhase(), 0
	for _, members := range l.MembersOf(phase) {
		rounds = max(rounds, pairing.RoundsToMeet(l.RequestIn(phase, l.TableStart(l.LastRound()), members, nil)))
	}
	return l.RoundsIn(phase) + min(rounds, league.MaxRounds-l.LastRound())
}

// waitsForOtherGroups reports whether a player's group has no part in the next round.
func waitsForOtherGroups(l *league.League, p *league.Entrant) bool {
	phase := l.NextPhase()
	if !phase.IsRoundRobin() || phase.Draw.Groups == nil {
		return false
	}
	playing := slices.Concat(l.StillToPlay(phase, phase.Draw.Groups.Split(l.ActiveRows()))...)
	return l.HasGamesLeft(p) && !slices.Contains(league.EntrantIDs(playing), p.ID)
}

// changeField makes a change to who is playing. A round robin that had the rounds for everyone to
// meet goes on having them, and one that had no more than that gains no rematches.
func changeField(e *league.Edit, change func()) {
	defer FitToField(e)
	defer EvenOutMatches(e)
	if !e.InFullRoundRobin() {
		change()
		return
	}
	phase, playersBefore := e.CurrentPhase(), e.CountStatus(league.Active)
	rounds := phase.Settings.Rounds
	once := rounds <= max(e.LargestGroup(phase), roundsToMeet(e.League))
	change()
	needed, players := roundsToMeet(e.League), e.CountStatus(league.Active)
	longer, shorter := needed > rounds && players >= playersBefore, needed < rounds && once && players > 1
	if !longer && !shorter {
		return
	}
	fitLength(phase, needed)
	if longer && batchTakesTables(e.League) {
		lengthenBatch(e, needed-rounds)
		return
	}
	e.CallModerators(phrase.Say("So that everyone plays everyone once, %s now has %s {round|rounds} in place of %s. "+
		"`/league set` can change that.",
		e.Name, needed, rounds))
}

// EndRoundRobin gives a number of rounds to a round robin that has been given an end since its draw.
func EndRoundRobin(e *league.Edit) {
	phase := e.CurrentPhase()
	if phase.Settings.Rounds == 0 && phase.Settings.EndsWhenAllHaveMet() && !e.PastRegularPlay() && e.RoundsIn(phase) > 0 {
		fitLength(phase, roundsToMeet(e.League))
	}
}

// entryAddsRounds reports whether giving a player a place would make a round robin longer, which only a moderator may do.
func entryAddsRounds(e *league.Edit, p *league.Entrant) bool {
	if p.Status == league.Active || !e.InFullRoundRobin() {
		return false
	}
	trial := e.Trial()
	GivePlace(trial, trial.Entrant(p.ID))
	return trial.Settings().Rounds > e.Settings().Rounds
}

// batchTakesTables reports whether the current phase has rounds open that are played in any order.
func batchTakesTables(l *league.League) bool {
	r := l.OpenRound()
	return r != nil && !r.OnClock() && r.Phase == l.CurrentPhase().ID && (r.InBatchWithLast || l.Settings().Batched())
}

// joinRoundRobin has a late entrant play those who are free in an open batch, which may spare everyone further rounds.
func joinRoundRobin(e *league.Edit, p *league.Entrant) {
	if !e.CurrentPhase().IsRoundRobin() || !batchTakesTables(e.League) || !e.InField(p) {
		return
	}
	notice := league.Post{Text: phrase.Say("%s has joined the round robin, and plays those who were free. `/status` lists your tables.", p)}
	seatWithFree(e, p, &notice)
	if len(notice.Tables) > 0 {
		e.Tell(notice)
	}
}

// lengthenBatch adds rounds to the open batch, so that the matches of a late entrant put no deadline back.
func lengthenBatch(e *league.Edit, rounds int) {
	phase, last := e.CurrentPhase(), *e.OpenRound()
	skips := func(id int) bool {
		t := e.TableIn(e.Entrant(id), last.Number)
		return t != nil && t.Basis == league.ByPlan && t.Seats[0].Outcome == league.PlannedOutcomes[league.SitsOut]
	}
	for range rounds {
		var tables [][]int
		for _, members := range e.MembersOf(phase) {
			playing, away := slices.DeleteFunc(slices.Clone(members), skips), lists.Filter(members, skips)
			if !e.AllMet(phase, playing) {
				seating, _ := pairing.Pair(e.RequestIn(phase, e.TableStart(last.Number), playing, away)) // two have yet to meet
				tables = append(tables, seating.Tables...)
			}
		}
		r := e.AddRound(&league.Round{
			Number: e.LastRound() + 1, Phase: phase.ID, Paired: last.Paired, Deadline: last.Deadline,
			Extended: last.Extended, Open: true, InBatchWithLast: true,
		})
		PostPairings(e, r)
		for i, players := range tables {
			SeatInRound(e, r, i+1, players)
		}
	}
	e.Announce(nil, phrase.Say("So that everyone plays everyone once, the open batch now runs to round %s. Its deadline stays as it is.",
		e.LastRound()))
}

// fitLength gives a phase the rounds that its field takes. The number that was set is kept, for an undo or the next season.
func fitLength(p *league.Phase, rounds int) {
	p.Draw.Asked = p.RoundsAsked()
	p.Draw.Fitted, p.Settings.Rounds = true, rounds
}
