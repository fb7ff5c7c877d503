package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

// NewGame is the Table of a Game that its reporter has said is none of those that the league has.
const NewGame = -1

// Game is an open-play game as a player logs it.
type Game struct {
	Opponents []Member // in seat order; a walk-in has only a name
	Seat      int      // the reporter's, from 1; 0 for the first
	Unordered bool     // the reporter was not asked who sat where
	Deck      string   // the reporter's, if they name it
	Result    string
	Winner    string // an account, or a name as Find takes it
	Order     OrderByName
	Table     int // which the reporter has said that it is, or NewGame; 0 if they have not been asked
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
	if typed.Order, err = e.FindOrder(game.Order); err != nil {
		return nil, phrase.Refuse("Each place must go to one of the players: %s.", e.Names(players))
	}
	result, err := e.ReadResult(e.Settings(), players, typed)
	if err != nil {
		return nil, err
	}
	t, err := e.tableOfGame(game.Table, p, players, result)
	if err != nil {
		return nil, err
	}
	if t == nil {
		if err := e.checkSeason(); err != nil {
			return nil, err
		}
		t = e.addTable(&Table{Kind: Logged, Phase: e.CurrentPhase().ID}, players...)
		t.Unordered = game.Unordered
	}
	if err := e.checkPrecise(t, p, typed, result); err != nil {
		return nil, err
	}
	if err := e.back(t, p, result); err != nil || game.Deck == "" {
		return t, err
	}
	return t, e.PlayDeck(t, game.Deck)
}

func (l *League) checkOpenPlay() error {
	switch {
	case l.checkInPlay() != nil:
		return l.checkInPlay()
	case !l.OpenPlay():
		return phrase.Refuse("%s pairs its players, so there is no queue and no naming of opponents. `/status` shows your table.", l.Name)
	case l.Playoff() != nil:
		return phrase.Refuse("Open play in %s is over, and its playoff has begun. A playoff table is reported without naming opponents.", l.Name)
	}
	return nil
}

// CheckTakesGames refuses a league in which no new game can be logged.
func (l *League) CheckTakesGames() error { return cmp.Or(l.checkOpenPlay(), l.checkSeason()) }

// withAdvice follows the news of a lost game with the way to another, while there is one.
func (l *League) withAdvice(news, advice phrase.Phrase) phrase.Phrase {
	if l.CheckTakesGames() != nil {
		return news
	}
	return phrase.Join(" ", news, advice)
}

func (l *League) checkGameSize(players int) error {
	switch pods := l.Settings().Pods(); {
	case !pods && players != 2:
		return phrase.Refuse("This is a 1v1 league. Name one opponent.")
	case pods && (players < 3 || players > largestPod):
		return phrase.Refuse("A pod has three to five players. Name every opponent.")
	}
	return nil
}

// gather returns the reporter's entrant and the game's players in seat order.
func (e *Edit) gather(game Game) (*Entrant, []int, error) {
	size := len(game.Opponents) + 1
	switch err := e.checkGameSize(size); {
	case err != nil:
		return nil, nil, err
	case game.Seat < 0 || game.Seat > size:
		return nil, nil, phrase.Refuse("Your seat in that game is a number from 1 to %s.", size)
	}
	p, err := e.entrantFor(e.Actor)
	if err == nil && game.Deck != "" && e.LacksDeck(p) {
		err = e.SetDeck(p, game.Deck)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := e.registerByPlaying(p); err != nil {
		return nil, nil, err
	}
	var players []int
	for _, m := range game.Opponents {
		opponent, err := e.opponentFor(m)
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
	case p.Status != Barred && e.Full():
		return phrase.Refuse("%s is full. `/register` puts you on the waiting list.", e.Name)
	}
	_, err := e.Join(Details{})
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
	e.openBonusTime(t)
}

// leaveOut takes a player who did not come out of an open-play table, at no cost to them. A table
// that has too few left is off.
func (e *Edit) leaveOut(t *Table, absent int) {
	if len(t.Seats) <= e.Settings().SmallestTable() {
		e.announce(t.Seated(), e.withAdvice(
			phrase.Say("%s (%s) is off: %s says that %s is not playing.", e.Title(t), e.Names(t.Seated()), e.Actor, e.Entrant(absent)),
			phrase.Say("If you play after all, log the game with `/report`.")))
		e.removeTables(t)
		return
	}
	e.announce([]int{absent}, phrase.Say("%s (%s): %s says that %s did not play, so it counts without them. If that is wrong, tell a moderator.", e.Title(t), e.Names(t.Seated()), e.Actor, e.Entrant(absent)))
	e.removeSeat(t, absent)
	t.strikeFromReports(absent)
	e.fitOffer(t, absent)
	e.review(t)
}
