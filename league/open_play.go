package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
)

// NewGame is the Table of a Game that its reporter has said is none of those that the league has.
const NewGame = -1

// Game is an open-play game as a player logs it.
type Game struct {
	Opponents []Member // in seat order
	Seat      int      // the reporter's, from 1; 0 for the first
	Result    string
	Winner    string // an account, or a name as Find takes it
	Table     int    // which the reporter has said that it is, or NewGame; 0 if they have not been asked
}

// LogGame reports a game that the players formed themselves, and registers the reporter. If only
// they can tell whether the league has it already, the error is a WhichTable.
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
			return nil, phrase.Refuse("The winner must be one of the players: %s.", e.Names(players))
		}
		typed.Winner = winner.ID
	}
	result, err := e.ReadResult(e.Settings(), players, typed)
	if err != nil {
		return nil, err
	}
	t, err := e.tableOfGame(game, p, players, result)
	if err != nil {
		return nil, err
	}
	if t == nil {
		if err := e.checkSeason(); err != nil {
			return nil, err
		}
		t = e.addTable(&Table{Kind: Logged, Phase: e.CurrentPhase().ID}, players...)
	}
	return t, e.back(t, p, result)
}

// tableOfGame returns the table that a logged game is, with the game's players at it, or nil for a new game.
func (e *Edit) tableOfGame(game Game, p *Entrant, players []int, result Result) (*Table, error) {
	if game.Table == NewGame {
		return nil, nil
	}
	twins := e.twins(p, players, result)
	if game.Table == 0 {
		return e.onlyTwin(twins, p, players, result)
	}
	t := e.Table(game.Table)
	switch {
	case t == nil || !t.Open() || !overlaps(t, players):
		return nil, phrase.Refuse("That game is no longer there. Send `/report` again.")
	case len(players) > len(t.Seats) && !t.Unreported():
		return nil, phrase.Refuse("%s is logged with other players: %s. Its reporter can withdraw it from `/status`, or a moderator with `/result clear`.", e.Title(t), e.Names(t.Seated()))
	}
	for _, absent := range filter(t.Seated(), func(id int) bool { return !slices.Contains(players, id) }) {
		if t.Final {
			return nil, e.refuseSettled(t)
		}
		if err := e.checkAbsent(t, absent); err != nil {
			return nil, err
		}
		e.leaveOut(t, absent)
	}
	for _, id := range filter(players, func(id int) bool { return t.Seat(id) == nil }) {
		t.Seats = append(t.Seats, Seat{Score: Score{Entrant: id}, Deck: e.Entrant(id).Deck})
		e.reindex()
	}
	return t, nil
}

// overlaps reports whether a table is of some players, or of the same but for absentees.
func overlaps(t *Table, players []int) bool {
	return count(players, t.Plays) == min(len(players), len(t.Seats))
}

// twins lists the recent tables that a logged game may be, latest first.
func (e *Edit) twins(p *Entrant, players []int, result Result) (twins []*Table) {
	for _, id := range players { // the reporter may be the one who was left out
		for _, t := range e.recentOf(e.Entrant(id), func(t *Table) bool { return t.Open() && overlaps(t, players) && e.mayBe(t, p, players, result) }) {
			if !slices.Contains(twins, t) {
				twins = append(twins, t)
			}
		}
	}
	slices.SortFunc(twins, func(a, b *Table) int { return b.ID - a.ID })
	return twins
}

func (e *Edit) mayBe(t *Table, p *Entrant, players []int, result Result) bool {
	sameEnd := t.Settled() && t.Result().Winner() == result.Winner()
	switch own := t.ReportOf(p.ID); {
	case len(t.Seats) != len(players):
		return t.Kind == FromQueue && !t.Final || (t.Kind == FromQueue || !t.Final) && sameEnd && e.Now.Sub(t.Created) < queueTableTime ||
			!t.Settled() && t.reportWhere(func(r *Report) bool { return r.Result.Winner() == result.Winner() }) != nil
	case !t.Settled(), own == nil && !t.Final:
		return true
	case own == nil: // it counts without their word
		return sameEnd && e.Now.Sub(t.Created) < e.Settings().ConfirmTime()+queueTableTime
	}
	return t.Result().Equal(result) && e.Now.Sub(t.Created) < echoTime
}

// onlyTwin chooses without a question only a table of the very players that waits for this report, or for any.
func (e *Edit) onlyTwin(twins []*Table, p *Entrant, players []int, result Result) (*Table, error) {
	awaiting := filter(twins, func(t *Table) bool {
		same := t.reportSaying(result)
		return len(t.Seats) == len(players) && (t.Unreported() || !t.Settled() && same != nil && !same.BackedBy(p.ID))
	})
	unanswered := filter(twins, func(t *Table) bool { return t.ReportOf(p.ID) == nil || !t.Settled() })
	switch {
	case len(twins) == 0:
		return nil, nil
	case len(awaiting) == 1 && len(unanswered) == 1:
		return awaiting[0], nil
	}
	return nil, WhichTable{twins}
}

func (l *League) checkOpenPlay() error {
	switch {
	case l.Over():
		return l.checkRunning()
	case !l.OpenPlay():
		return phrase.Refuse("%s pairs its players, so there is no queue and no naming of opponents. `/status` shows your table.", l.Name)
	case l.Playoff() != nil:
		return phrase.Refuse("Open play in %s is over, and its playoff has begun. A playoff table is reported without naming opponents.", l.Name)
	}
	return nil
}

// gather returns the reporter's entrant and the game's players in seat order.
func (e *Edit) gather(game Game) (*Entrant, []int, error) {
	s, size := e.Settings(), len(game.Opponents)+1
	switch {
	case !s.Pods() && size != 2:
		return nil, nil, phrase.Refuse("This is a 1v1 league. Name one opponent.")
	case s.Pods() && (size < 3 || size > largestPod):
		return nil, nil, phrase.Refuse("A pod has three to five players. Name the others as opponent, opponent2 and so on.")
	case game.Seat < 0 || game.Seat > size:
		return nil, nil, phrase.Refuse("Your seat in that game is a number from 1 to %s.", size)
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
			return nil, nil, phrase.Refuse("%s is named twice. Name each of the other players once, and not yourself.", opponent)
		case opponent.Status == Barred:
			return nil, nil, phrase.Refuse("A moderator has removed %s from %s, so games with them do not count.", opponent, e.Name)
		}
		players = append(players, opponent.ID)
	}
	return p, slices.Insert(players, max(0, game.Seat-1), p.ID), nil
}

// registerByPlaying enters someone who reports, confirms or queues in open play.
func (e *Edit) registerByPlaying(p *Entrant) error {
	switch {
	case p.Status == Active:
		return nil
	case p.Status != Barred && e.full():
		return phrase.Refuse("%s is full. `/register` puts you on the waiting list.", e.Name)
	}
	_, err := e.Register()
	return err
}

// enterGame registers a player who vouches for an open-play game. Its first report gives it a number, if the limits allow.
func (e *Edit) enterGame(t *Table, p *Entrant) error {
	if !t.Open() {
		return nil
	}
	if t.Number != 0 {
		return e.registerByPlaying(p)
	}
	err := cmp.Or(e.registerByPlaying(p), e.checkGame(t))
	e.giveNumber(t)
	return err
}

func (e *Edit) giveNumber(t *Table) {
	e.LastGame++
	t.Number = e.LastGame
}

// leaveOut takes a player who did not come out of an open-play table, at no cost to them. A table
// that has too few left is off.
func (e *Edit) leaveOut(t *Table, absent int) {
	if len(t.Seats) <= e.Settings().SmallestTable() {
		e.announce(t.Seated(), phrase.Say("%s (%s) is off: %s says that %s is not playing. If you play after all, log the game with `/report`.", e.Title(t), e.Names(t.Seated()), e.Actor, e.Entrant(absent)))
		e.removeTables(t)
		return
	}
	e.announce([]int{absent}, phrase.Say("%s (%s): %s says that %s did not play, so it counts without them. If that is wrong, tell a moderator.", e.Title(t), e.Names(t.Seated()), e.Actor, e.Entrant(absent)))
	t.Seats = filter(t.Seats, func(seat Seat) bool { return seat.Entrant != absent })
	t.Offer, t.Agreed = Offer{}, time.Time{}
	t.strikeFromReports(absent)
	e.reindex()
	e.review(t)
}
