package report

import (
	"cmp"
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/roster"
	"podium/league/rules/calendar"
	"podium/league/rules/pairing"
)

// ToggleQueue puts the actor in the queue or takes them out.
func ToggleQueue(e *league.Edit) error {
	if err := e.CheckOpenPlay(); err != nil {
		return err
	}
	p, err := roster.EntrantFor(e, e.Actor)
	switch {
	case err != nil:
		return err
	case !p.Queued.IsZero():
		p.Queued = time.Time{}
		return nil
	case e.QueueTable(p) != nil:
		return phrase.Refuse("You already have a table, with %s. Report it first; if it is off, say so from `/status`.",
			e.Names(e.QueueTable(p).Others(p.ID)))
	}
	if err := cmp.Or(e.CheckSeason(), checkAnotherGame(e, p, nil), registerByPlaying(e, p)); err != nil {
		return err
	}
	p.Queued = e.Now.Add(league.QueueTime)
	return SeatQueue(e, p.ID)
}

// LeaveQueue takes out of the queue those who have been seated in another league.
func LeaveQueue(e *league.Edit, accounts []string) {
	for _, account := range accounts {
		if p := e.ByAccount(account); p != nil && !p.Queued.IsZero() {
			p.Queued = time.Time{}
			e.Announce(nil, phrase.Say("%s has a table in another league, and has left the queue.", p))
		}
	}
}

// SeatQueue makes every table that the queue can fill. A newcomer, who may be 0, is tried first:
// they are what makes a table possible, so the choice is of who sits with them.
func SeatQueue(e *league.Edit, newcomer int) error {
	for e.CheckSeason() == nil {
		var waiting []int
		for _, p := range e.Queue() {
			if p.ID == newcomer {
				waiting = slices.Insert(waiting, 0, p.ID)
			} else if p.Queued.After(e.Now) && checkAnotherGame(e, p, nil) == nil {
				waiting = append(waiting, p.ID)
			}
		}
		search := tableSearch{Edit: e, met: map[[2]int]int{}, steps: queueSearch}
		players := search.fill(nil, waiting)
		if players == nil {
			break
		}
		if err := seatFromQueue(e, players); err != nil {
			return err
		}
	}
	return nil
}

func seatFromQueue(e *league.Edit, players []int) error {
	request := pairing.Request{Mode: pairing.Random, TableSize: len(players), Seed: e.Seed + uint64(e.LastTable)}
	for _, id := range players {
		e.Entrant(id).Queued = time.Time{}
		request.Players = append(request.Players, pairing.Player{ID: id})
		for _, t := range slices.Backward(e.RecentOf(e.Entrant(id), (*league.Table).InOpenPlay)) {
			request.History = append(request.History, t.Seated())
		}
	}
	seating, err := pairing.Pair(request) // one table, for the sake of its seat order
	if err != nil {
		return err
	}
	play.OpenTable(e, e.AddTable(&league.Table{
		Kind: league.FromQueue, Phase: e.CurrentPhase().ID, Deadline: e.WindowUntil(e.Now.Add(league.QueueTableTime)),
	}, seating.Tables[0]...))
	e.Note("Seated from the queue: %s.", e.Names(players))
	return nil
}

// queueSearch is the most players tried in one search for a table, which bounds a queue in which nobody can meet.
const queueSearch = 20_000

// tableSearch looks through the queue for players who may all meet.
type tableSearch struct {
	*league.Edit
	met   map[[2]int]int
	steps int
}

func (s *tableSearch) meetings(a, b int) int {
	pair := [2]int{min(a, b), max(a, b)}
	if _, known := s.met[pair]; !known {
		s.met[pair] = gamesTogether(s.League, a, b, nil)
	}
	return s.met[pair]
}

// fill completes a table from those waiting, trying first whoever has met its players least and
// then whoever has waited longest. It returns nil if it cannot.
func (s *tableSearch) fill(seated, waiting []int) []int {
	size, limit := s.Settings().TableSize(), s.Settings().MaxMeetings
	if len(seated) == size {
		return seated
	}
	familiarity := func(id int) (sum int) {
		for _, other := range seated {
			sum += s.meetings(id, other)
		}
		return sum
	}
	slices.SortStableFunc(waiting, func(a, b int) int { return familiarity(a) - familiarity(b) })
	for i, id := range waiting {
		s.steps -= len(waiting) - i
		if s.steps < 0 || len(seated)+len(waiting)-i < size {
			break
		}
		rest := lists.Filter(waiting[i+1:], func(other int) bool {
			return s.meetings(id, other) == 0 || (limit == 0 || s.meetings(id, other) < limit) && meetingLifts(s.Edit, id, other, nil).IsZero()
		})
		if table := s.fill(append(slices.Clip(seated), id), rest); table != nil {
			return table
		}
	}
	return nil
}

// TickQueue takes those who have waited too long out of the queue.
func TickQueue(e *league.Edit) {
	for _, p := range lists.Filter(e.Queue(), func(p *league.Entrant) bool { return calendar.HasCome(p.Queued, e.Now) }) {
		p.Queued = time.Time{}
		text := phrase.Say("No table filled in time, so %s is out of the queue.", p)
		if checkAnotherGame(e, p, nil) == nil {
			text = e.WithAdvice(text, phrase.Say("`/queue` joins again."))
		}
		e.Post(league.Post{Kind: league.PostNotice, Players: []int{p.ID}, Expires: e.Now.Add(league.QueueTime), Text: text})
	}
}

// CloseQueue empties the queue. Tables that it has seated stay.
func CloseQueue(e *league.Edit) {
	var players []int
	for _, p := range e.Queue() {
		p.Queued, players = time.Time{}, append(players, p.ID)
	}
	if len(players) > 0 {
		e.Post(league.Post{Kind: league.PostNotice, Players: players, Expires: e.Now.Add(league.QueueTime),
			Text: phrase.Say("The queue of %s has closed.", e.Name)})
	}
}

// AbandonGames takes out the open-play tables that have no result and no dispute, and tells their players.
func AbandonGames(e *league.Edit) {
	games := e.SelectOpenPlay().Where(func(t *league.Table) bool { return !t.Settled() && !t.Disputed() })
	if len(games) > 0 {
		players := slices.Compact(slices.Sorted(slices.Values(league.PlayersAt(games))))
		e.Announce(players, phrase.Say("%s ended open play, and these do not count:\n%s", e.Actor, e.ListTables(games)))
	}
	e.RemoveTables(games...)
}
