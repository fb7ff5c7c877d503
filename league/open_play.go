package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
)

// echoTime is how soon after confirming a game it is likely a slip to log its twin.
const echoTime = time.Hour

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
			return nil, phrase.Refuse("The winner must be one of the players: %s.", e.Names(players))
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
	case s.Pods() && (size < 3 || size > 5):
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
	case !e.OpenPlay() || e.Playoff() != nil || p.Status == Active:
		return nil
	case p.Status != Barred && e.full():
		return phrase.Refuse("%s is full. `/register` puts you on the waiting list.", e.Name)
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

func (e *Edit) giveNumber(t *Table) {
	e.LastGame++
	e.changeTable(t)
	t.Number, t.Created, t.Deadline = e.LastGame, e.Now, time.Time{}
}

func (e *Edit) endSeason() {
	e.closeQueue()
	e.Hold = Ending
	if len(e.Undecided()) > 0 {
		e.announce(nil, phrase.Say("Open play in %s is over. The games already logged can still be confirmed.", e.Name))
	}
}
