package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/pairing"
	"podium/league/phrase"
)

const (
	queueTime   = 2 * time.Hour // how long a place in the queue lasts
	queueSearch = 20_000        // players tried in one search for a table, which bounds a queue that nobody in can meet
)

// Queue lists who is waiting for a table, longest first.
func (l *League) Queue() []*Entrant {
	queue := l.SelectEntrants().Where(func(p *Entrant) bool { return !p.Queued.IsZero() })
	slices.SortStableFunc(queue, func(a, b *Entrant) int { return a.Queued.Compare(b.Queued) })
	return queue
}

// QueueTable returns the table from the queue that a player has still to report, or nil.
func (l *League) QueueTable(p *Entrant) *Table {
	if tables := l.unplayedTablesOf(p); len(tables) > 0 && tables[0].Kind == FromQueue {
		return tables[0]
	}
	return nil
}

// ToggleQueue puts the actor in the queue or takes them out.
func (e *Edit) ToggleQueue() error {
	if err := e.checkOpenPlay(); err != nil {
		return err
	}
	p, err := e.entrantFor(e.Actor)
	switch {
	case err != nil:
		return err
	case !p.Queued.IsZero():
		p.Queued = time.Time{}
		return nil
	case e.QueueTable(p) != nil:
		return phrase.Refuse("You already have a table, with %s. Report it first; if it is off, say so from `/status`.", e.Names(e.QueueTable(p).Others(p.ID)))
	}
	if err := cmp.Or(e.checkSeason(), e.checkAnotherGame(p, nil), e.registerByPlaying(p)); err != nil {
		return err
	}
	p.Queued = e.Now.Add(queueTime)
	return e.seatQueue(p.ID)
}

// LeaveQueue takes out of the queue those who have been seated in another league.
func (e *Edit) LeaveQueue(accounts []string) {
	for _, account := range accounts {
		if p := e.ByAccount(account); p != nil && !p.Queued.IsZero() {
			p.Queued = time.Time{}
			e.announce(nil, phrase.Say("%s has a table in another league, and has left the queue.", p))
		}
	}
}

// seatQueue makes every table that the queue can fill. A newcomer, who may be 0, is tried first:
// they are what makes a table possible, so the choice is of who sits with them.
func (e *Edit) seatQueue(newcomer int) error {
	for e.checkSeason() == nil {
		var waiting []int
		for _, p := range e.Queue() {
			if p.ID == newcomer {
				waiting = slices.Insert(waiting, 0, p.ID)
			} else if p.Queued.After(e.Now) && e.checkAnotherGame(p, nil) == nil {
				waiting = append(waiting, p.ID)
			}
		}
		search := tableSearch{Edit: e, met: map[[2]int]int{}, steps: queueSearch}
		players := search.fill(nil, waiting)
		if players == nil {
			break
		}
		if err := e.seatFromQueue(players); err != nil {
			return err
		}
	}
	return nil
}

func (e *Edit) seatFromQueue(players []int) error {
	request := pairing.Request{Mode: pairing.Random, TableSize: len(players), Seed: e.Seed + uint64(e.LastTable)}
	for _, id := range players {
		e.Entrant(id).Queued = time.Time{}
		request.Players = append(request.Players, pairing.Player{ID: id})
		for _, t := range slices.Backward(e.recentOf(e.Entrant(id), (*Table).Open)) {
			request.History = append(request.History, t.Seated())
		}
	}
	seating, err := pairing.Pair(request) // one table, for the sake of its seat order
	if err != nil {
		return err
	}
	e.openTable(e.addTable(&Table{Kind: FromQueue, Phase: e.CurrentPhase().ID, Deadline: e.windowUntil(e.Now.Add(queueTableTime))}, seating.Tables[0]...))
	e.note("Seated from the queue: %s.", e.Names(players))
	return nil
}

// tableSearch looks through the queue for players who may all meet.
type tableSearch struct {
	*Edit
	met   map[[2]int]int
	steps int
}

func (s *tableSearch) meetings(a, b int) int {
	pair := [2]int{min(a, b), max(a, b)}
	if _, known := s.met[pair]; !known {
		s.met[pair] = s.gamesTogether(a, b, nil)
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
		if s.steps -= len(waiting) - i; s.steps < 0 || len(seated)+len(waiting)-i < size {
			break
		}
		rest := filter(waiting[i+1:], func(other int) bool {
			return s.meetings(id, other) == 0 || (limit == 0 || s.meetings(id, other) < limit) && s.meetingLifts(id, other, nil).IsZero()
		})
		if table := s.fill(append(slices.Clip(seated), id), rest); table != nil {
			return table
		}
	}
	return nil
}

func (e *Edit) tickQueue() {
	for _, p := range filter(e.Queue(), func(p *Entrant) bool { return hasCome(p.Queued, e.Now) }) {
		p.Queued = time.Time{}
		text := phrase.Say("No table filled in time, so %s is out of the queue.", p)
		if e.checkAnotherGame(p, nil) == nil {
			text = e.withAdvice(text, phrase.Say("`/queue` joins again."))
		}
		e.post(Post{Kind: PostNotice, Players: []int{p.ID}, Expires: e.Now.Add(queueTime), Text: text})
	}
}

// closeQueue empties the queue. Tables that it has seated stay.
func (e *Edit) closeQueue() {
	var players []int
	for _, p := range e.Queue() {
		p.Queued, players = time.Time{}, append(players, p.ID)
	}
	if len(players) > 0 {
		e.post(Post{Kind: PostNotice, Players: players, Expires: e.Now.Add(queueTime), Text: phrase.Say("The queue of %s has closed.", e.Name)})
	}
}

// abandonGames takes out the open-play tables that have no result and no dispute, and tells their players.
func (e *Edit) abandonGames() {
	games := e.SelectOpenPlay().Where(func(t *Table) bool { return !t.Settled() && !t.Disputed() })
	if len(games) > 0 {
		players := slices.Compact(slices.Sorted(slices.Values(playersAt(games))))
		e.announce(players, phrase.Say("%s ended open play, and these do not count:\n%s", e.Actor, e.listTables(games)))
	}
	e.removeTables(games...)
}
