package report

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/roster"
)

// NewGame is the Table of a Game that its reporter has said is none of those that the league has.
const NewGame = -1

// Game is an open-play game as a player logs it.
type Game struct {
	Opponents []league.Member // in seat order; a walk-in has only a name
	Seat      int             // the reporter's, from 1; 0 for the first
	Unordered bool            // the reporter was not asked who sat where
	Deck      string          // the reporter's, if they name it
	Result    string
	Winner    string // an account, or a name as Find takes it
	Order     league.OrderByName
	Table     int // which the reporter has said that it is, or NewGame; 0 if they have not been asked
}

// LogGame reports a game that the players formed themselves, and registers the reporter. If only
// they can tell whether the league has it already, the error is a WhichTable.
func LogGame(e *league.Edit, game Game) (*league.Table, error) {
	if err := e.CheckOpenPlay(); err != nil {
		return nil, err
	}
	p, players, err := gather(e, game)
	if err != nil {
		return nil, err
	}
	typed := league.Typed{Side: p.ID, Text: game.Result}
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
	t, err := tableOfGame(e, game.Table, p, players, result)
	if err != nil {
		return nil, err
	}
	if t == nil {
		if err := e.CheckSeason(); err != nil {
			return nil, err
		}
		t = e.AddTable(&league.Table{Kind: league.Logged, Phase: e.CurrentPhase().ID}, players...)
		t.Unordered = game.Unordered
	}
	if err := checkPrecise(e.League, t, p, typed, result); err != nil {
		return nil, err
	}
	if err := back(e, t, p, result); err != nil || game.Deck == "" {
		return t, err
	}
	return t, roster.PlayDeck(e, t, game.Deck)
}

func checkGameSize(l *league.League, players int) error {
	switch pods := l.Settings().Pods(); {
	case !pods && players != 2:
		return phrase.Refuse("This is a 1v1 league. Name one opponent.")
	case pods && (players < 3 || players > league.LargestPod):
		return phrase.Refuse("A pod has three to five players. Name every opponent.")
	}
	return nil
}

// gather returns the reporter's entrant and the game's players in seat order.
func gather(e *league.Edit, game Game) (*league.Entrant, []int, error) {
	size := len(game.Opponents) + 1
	switch err := checkGameSize(e.League, size); {
	case err != nil:
		return nil, nil, err
	case game.Seat < 0 || game.Seat > size:
		return nil, nil, phrase.Refuse("Your seat in that game is a number from 1 to %s.", size)
	}
	p, err := roster.EntrantFor(e, e.Actor)
	if err == nil && game.Deck != "" && e.LacksDeck(p) {
		err = roster.SetDeck(e, p, game.Deck)
	}
	if err != nil {
		return nil, nil, err
	}
	if err := registerByPlaying(e, p); err != nil {
		return nil, nil, err
	}
	var players []int
	for _, m := range game.Opponents {
		opponent, err := opponentFor(e, m)
		switch {
		case err != nil:
			return nil, nil, err
		case opponent == p || slices.Contains(players, opponent.ID):
			return nil, nil, phrase.Refuse("%s is named twice. Name each of the other players once, and not yourself.", opponent)
		case opponent.Status == league.Barred:
			return nil, nil, phrase.Refuse("A moderator has removed %s from %s, so games with them do not count.", opponent, e.Name)
		}
		players = append(players, opponent.ID)
	}
	return p, slices.Insert(players, max(0, game.Seat-1), p.ID), nil
}

// registerByPlaying enters someone who reports, confirms or queues in open play.
func registerByPlaying(e *league.Edit, p *league.Entrant) error {
	switch {
	case p.Status == league.Active:
		return nil
	case p.Status == league.Waiting && e.Full():
		return phrase.Refuse("%s is full. You are on the waiting list, and will be pinged when you get a place.", e.Name)
	case p.Status != league.Barred && e.Full():
		return phrase.Refuse("%s is full. `/register` puts you on the waiting list.", e.Name)
	}
	_, err := roster.Join(e, roster.Details{})
	return err
}

// enterGame registers a player who vouches for an open-play game. Its first report gives it a number, if the limits allow.
func enterGame(e *league.Edit, t *league.Table, p *league.Entrant) error {
	if !t.InOpenPlay() {
		return nil
	}
	if t.Number != 0 {
		return registerByPlaying(e, p)
	}
	err := cmp.Or(registerByPlaying(e, p), checkGame(e, t))
	play.GiveNumber(e, t)
	return err
}

// opponentFor is EntrantFor, where a name alone is that of someone whom a moderator has added as a walk-in.
func opponentFor(e *league.Edit, m league.Member) (*league.Entrant, error) {
	if m.Account != "" {
		return roster.EntrantFor(e, m)
	}
	switch p := e.EntrantOf(m); {
	case p == nil:
		return nil, phrase.Refuse("Nobody in %s is called %s. A moderator adds a walk-in with `/player add`.", e.Name, phrase.Clip(m.Name))
	case p.Account != "":
		return nil, phrase.Refuse("%s is a member. Name them with an opponent option.", p)
	case !p.WalkIn:
		return nil, phrase.Refuse("%s is not a walk-in. A moderator can make them one with `/player add`.", p)
	default:
		return p, nil
	}
}

// checkPrecise asks for the places of a report that names none, where another player's has the same
// winner and gives them. Taking it as it stands would dispute that one by accident.
func checkPrecise(l *league.League, t *league.Table, p *league.Entrant, typed league.Typed, result league.Result) error {
	finer := t.ReportWhere(func(r *league.Report) bool {
		return !r.BackedBy(p.ID) && r.Result.Winner() == result.Winner() && r.Result.RanksLosers()
	})
	if typed.Asking != "" || len(typed.NamedPlayers()) > 0 || finer == nil || t.ReportSaying(result) != nil || !l.MayReport(t, p.ID) {
		return nil
	}
	if next := l.AskWhoNext(result, lists.Without(t.Present(), result.Winner()), league.Order{}); len(next.Steps) > 0 {
		return next
	}
	return nil
}
