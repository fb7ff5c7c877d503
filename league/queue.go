package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/pairing"
	"podium/league/phrase"
)

const (
	queueTime      = 2 * time.Hour  // how long a place in the queue lasts
	queueTableTime = 24 * time.Hour // how long a table from the queue waits for a report
)

// Queue lists who is waiting for a table, longest first.
func (l *League) Queue(now time.Time) []*Entrant {
	queue := filter(l.Entrants, func(p *Entrant) bool { return p.Queued.After(now) })
	slices.SortStableFunc(queue, func(a, b *Entrant) int { return a.Queued.Compare(b.Queued) })
	return queue
}

// ToggleQueue puts the actor in the queue or takes them out. It returns their table if that fills one.
func (e *Edit) ToggleQueue() (*Table, error) {
	if err := e.checkOpenPlay(); err != nil {
		return nil, err
	}
	p, err := e.entrantFor(e.Actor)
	switch {
	case err != nil:
		return nil, err
	case p.Queued.After(e.Now):
		e.changeEntrant(p).Queued = time.Time{}
		return nil, nil
	}
	if err := cmp.Or(e.checkSeason(), e.checkWeek(p), e.registerByPlaying(p)); err != nil {
		return nil, err
	}
	players := e.companions(p)
	if len(players) < e.Settings().TableSize() {
		e.changeEntrant(p).Queued = e.Now.Add(queueTime)
		return nil, nil
	}
	request := pairing.Request{Mode: pairing.Random, TableSize: len(players), Seed: e.Seed + uint64(e.LastTable)}
	for _, id := range players {
		e.changeEntrant(e.Entrant(id)).Queued = time.Time{}
		request.Players = append(request.Players, pairing.Player{ID: id})
		for _, t := range e.recentTablesOf(e.Entrant(id)) {
			request.History = append(request.History, t.Seated())
		}
	}
	seating, err := pairing.Pair(request) // one table, for the sake of its seat order
	if err != nil {
		return nil, err
	}
	t := e.addTable(&Table{Phase: e.CurrentPhase().ID, Deadline: e.Now.Add(queueTableTime)}, seating.Tables[0]...)
	e.log("Seated from the queue: %s.", e.Names(players))
	e.openTable(t)
	return t, nil
}

// companions fills a table around p from the queue, taking each time whoever has met those
// already at it least, and never breaking max-meetings.
func (e *Edit) companions(p *Entrant) []int {
	players := []int{p.ID}
	queue := filter(e.Queue(e.Now), func(other *Entrant) bool { return e.checkWeek(other) == nil })
	meetings := func(other *Entrant) (sum int) {
		for _, id := range players {
			sum += e.gamesTogether(other.ID, id)
		}
		return sum
	}
	for len(players) < e.Settings().TableSize() {
		queue = filter(queue, func(other *Entrant) bool {
			return !slices.Contains(players, other.ID) && e.checkMeetings(other.ID, players) == nil
		})
		if len(queue) == 0 {
			break
		}
		players = append(players, slices.MinFunc(queue, func(a, b *Entrant) int { return meetings(a) - meetings(b) }).ID)
	}
	return players
}

func (e *Edit) tickQueue() {
	for _, p := range filter(e.Entrants, func(p *Entrant) bool { return e.due(p.Queued) }) {
		e.changeEntrant(p).Queued = time.Time{}
		e.post(Post{Kind: PostNotice, Players: []int{p.ID}, Expires: e.Now.Add(queueTime), Text: phrase.Say("No table filled in time, so %s is out of the queue. `/queue` joins again.", p)})
	}
}

func (e *Edit) closeQueue() {
	for _, p := range filter(e.Entrants, func(p *Entrant) bool { return !p.Queued.IsZero() }) {
		e.changeEntrant(p).Queued = time.Time{}
	}
	e.removeTables(filter(e.TablesIn(0), func(t *Table) bool { return t.Number == 0 }))
}
