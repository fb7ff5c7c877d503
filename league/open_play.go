package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/pairing"
)

const (
	week           = 7 * 24 * time.Hour
	queueTime      = 2 * time.Hour  // how long a place in the queue lasts
	queueTableTime = 24 * time.Hour // how long a table from the queue waits for a report
	echoTime       = time.Hour      // logging a game this soon after confirming its twin is likely a slip
)

// Sameness says whether a logged game is one that the league already has.
type Sameness int

// What the reporter has said about it.
const (
	Unasked Sameness = iota
	SameGame
	AnotherGame
)

// MaybeLogged is the error of LogGame when only the reporter can tell whether Table is the same game.
type MaybeLogged struct{ Table *Table }

func (MaybeLogged) Error() string { return "the game may already be logged" }

// Game is an open-play game as a player logs it.
type Game struct {
	Opponents []Member // in seat order
	Seat      int      // the reporter's, from 1; 0 for the first
	Result    string
	Winner    string // an account, or a name as Find takes it
	Sameness  Sameness
}

// LogGame reports a game that the players formed themselves, and registers the reporter.
func (e *Edit) LogGame(game Game) (*Table, error) {
	if err := e.checkOpenPlay(); err != nil {
		return nil, err
	}
	p, players, err := e.gather(game)
	if err != nil {
		return nil, err
	}
	typed := Typed{Side: p.ID, Text: game.Result}
	if game.Winner != "" {
		winner, err := e.Find(game.Winner)
		if err != nil {
			return nil, Refuse("The winner must be one of the players: %s.", e.names(players))
		}
		typed.Winner = winner.ID
	}
	result, err := e.ReadResult(e.Settings(), players, typed)
	if err != nil {
		return nil, err
	}
	t, certain := e.twin(p, players, result)
	switch {
	case t == nil || game.Sameness == AnotherGame:
		if err := cmp.Or(e.checkSeason(), e.checkGame(players)); err != nil {
			return nil, err
		}
		t = e.addTable(&Table{Phase: e.CurrentPhase().ID}, players...)
		e.giveNumber(t)
	case !certain && game.Sameness == Unasked:
		return nil, MaybeLogged{t}
	}
	return t, e.report(t, p, result)
}

func (l *League) checkOpenPlay() error {
	switch {
	case l.Over():
		return l.checkRunning()
	case !l.OpenPlay():
		return Refuse("%s pairs its players, so there is no queue and no naming of opponents. `/status` shows your table.", l.Name)
	case l.Playoff() != nil:
		return Refuse("Open play in %s is over, and its playoff has begun. A playoff table is reported without naming opponents.", l.Name)
	}
	return nil
}

// gather returns the reporter's entrant and the game's players in seat order.
func (e *Edit) gather(game Game) (*Entrant, []int, error) {
	s, size := e.Settings(), len(game.Opponents)+1
	switch {
	case !s.Pods() && size != 2:
		return nil, nil, Refuse("This is a 1v1 league. Name one opponent.")
	case s.Pods() && (size < 3 || size > 5):
		return nil, nil, Refuse("A pod has three to five players. Name the others as opponent, opponent2 and so on.")
	case game.Seat < 0 || game.Seat > size:
		return nil, nil, Refuse("Your seat in that game is a number from 1 to %s.", size)
	}
	p, err := e.entrantFor(e.Actor)
	if err != nil {
		return nil, nil, err
	}
	if err := e.registerByPlaying(p); err != nil {
		return nil, nil, err
	}
	var players []int
	for _, m := range game.Opponents {
		opponent, err := e.entrantFor(m)
		switch {
		case err != nil:
			return nil, nil, err
		case opponent == p || slices.Contains(players, opponent.ID):
			return nil, nil, Refuse("%s is named twice. Name each of the other players once, and not yourself.", opponent)
		case opponent.Status == Barred:
			return nil, nil, Refuse("A moderator has removed %s from %s, so games with them do not count.", opponent, e.Name)
		}
		players = append(players, opponent.ID)
	}
	return p, slices.Insert(players, max(0, game.Seat-1), p.ID), nil
}

// registerByPlaying enters someone who reports, confirms or queues in open play.
func (e *Edit) registerByPlaying(p *Entrant) error {
	switch {
	case !e.OpenPlay() || e.Playoff() != nil || p.Status == Active:
		return nil
	case p.Status != Barred && e.full():
		return Refuse("%s is full. `/register` puts you on the waiting list.", e.Name)
	}
	_, err := e.Register()
	return err
}

// twin finds a recent table with the same players that a logged game may be.
func (e *Edit) twin(p *Entrant, players []int, result Result) (twin *Table, certain bool) {
	for _, t := range slices.Backward(e.recentTablesOf(p)) {
		if len(t.Seats) != len(players) || slices.ContainsFunc(players, func(id int) bool { return t.Seat(id) == nil }) {
			continue
		}
		r := e.Report(t.Report)
		switch {
		case t.Unreported(), t.Disputed() && e.Report(t.Rival) != nil && e.Report(t.Rival).Result == result:
			return t, true
		case r == nil || !e.Now.Before(r.Until) && !t.Disputed():
		case r.Result == result && !r.BackedBy(p.ID):
			return t, true
		case twin == nil && (!t.Settled() || r.Result == result && r.By != p.ID && e.Now.Sub(r.At) < echoTime):
			twin = t
		}
	}
	return twin, false
}

// checkSeason refuses a new game or a place in the queue once the season is over or full.
func (e *Edit) checkSeason() error {
	switch {
	case e.due(e.Settings().SeasonEnds):
		return Refuse("The season ended %s, so no new game counts.", e.Settings().SeasonEnds)
	case len(e.TablesIn(0)) >= MaxGames:
		return Refuse("%s has %s games, which is the most that a season can hold. A moderator can end it with `/cut` or `/league finish`.", e.Name, MaxGames)
	}
	return nil
}

// checkGame holds a game to the limits against farming, at its first report.
func (e *Edit) checkGame(players []int) error {
	for i, id := range players {
		if err := cmp.Or(e.checkWeek(e.Entrant(id)), e.checkMeetings(id, players[i+1:])); err != nil {
			return err
		}
	}
	return nil
}

func (e *Edit) giveNumber(t *Table) {
	e.LastGame++
	e.changeTable(t)
	t.Number, t.Created, t.Deadline = e.LastGame, e.Now, time.Time{}
}

func (e *Edit) checkWeek(p *Entrant) error {
	limit := e.Settings().MaxGamesPerWeek
	if limit == 0 {
		return nil
	}
	var logged []time.Time
	for _, t := range slices.Backward(e.TablesOf(p)) {
		if e.Now.Sub(t.Created) > week+queueTableTime { // a table from the queue is listed before it is logged
			break
		}
		if t.Number != 0 && e.Now.Sub(t.Created) < week {
			logged = append(logged, t.Created)
		}
	}
	if len(logged) < limit {
		return nil
	}
	slices.SortFunc(logged, time.Time.Compare)
	return Refuse("%s has reached max-games-per-week, %s in 7 days. That lifts %s.", p, Plural(limit, "game"), logged[len(logged)-limit].Add(week))
}

func (l *League) gamesTogether(a, b int) int {
	return count(l.byEntrant[a], func(t *Table) bool { return t.Number != 0 && t.Seat(b) != nil })
}

func (l *League) checkMeetings(entrant int, others []int) error {
	limit := l.Settings().MaxMeetings
	for _, other := range others {
		if limit > 0 && l.gamesTogether(entrant, other) >= limit {
			return Refuse("%s and %s have reached max-meetings, %s together. That lifts next season.", l.Entrant(entrant), l.Entrant(other), Plural(limit, "game"))
		}
	}
	return nil
}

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
			request.History = append(request.History, seated(t))
		}
	}
	seating, err := pairing.Pair(request) // one table, for the sake of its seat order
	if err != nil {
		return nil, err
	}
	t := e.addTable(&Table{Phase: e.CurrentPhase().ID, Deadline: e.Now.Add(queueTableTime)}, seating.Tables[0]...)
	e.log("Seated from the queue: %s.", e.names(players))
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
		e.post(Post{Kind: PostNotice, Players: []int{p.ID}, Expires: e.Now.Add(queueTime), Text: Say("No table filled in time, so %s is out of the queue. `/queue` joins again.", p)})
	}
}

func (e *Edit) closeQueue() {
	for _, p := range filter(e.Entrants, func(p *Entrant) bool { return !p.Queued.IsZero() }) {
		e.changeEntrant(p).Queued = time.Time{}
	}
	e.removeTables(filter(e.TablesIn(0), func(t *Table) bool { return t.Number == 0 }))
}

func (e *Edit) endSeason() {
	e.closeQueue()
	e.Hold = Ending
	if len(e.Undecided()) > 0 {
		e.announce(nil, Say("Open play in %s is over. The games already logged can still be confirmed.", e.Name))
	}
}
