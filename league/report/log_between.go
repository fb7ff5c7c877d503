package report

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// LogGameBetween is a moderator's record of an open-play game between some players, in seat order.
// The ruling gives it its result. It asks first if the game breaks a limit, or may be logged already.
func LogGameBetween(e *league.Edit, players []*league.Entrant, rule func(*league.Table) error) (*league.Table, error) {
	if !e.OpenPlay() {
		return nil, phrase.Refuse("%s pairs its players. Give one of its tables a result with `/result set`.", e.Name)
	}
	if err := cmp.Or(e.CheckOpenPlay(), checkGameSize(e.League, len(players)), e.CheckGameCount()); err != nil {
		return nil, err
	}
	var seated []int
	for _, p := range players {
		switch {
		case slices.Contains(seated, p.ID):
			return nil, phrase.Refuse("%s is named twice. Name each player once.", p)
		case p.Status == league.Barred:
			return nil, phrase.Refuse("%s has been removed from %s. `/player add` brings them back.", p, e.Name)
		}
		seated = append(seated, p.ID)
	}
	doubts := []phrase.Phrase{loggedAlready(e, players[0], seated)}
	t := e.AddTable(&league.Table{Kind: league.Logged, Phase: e.CurrentPhase().ID}, seated...)
	if broken := cmp.Or(e.CheckSeason(), checkGame(e, t)); broken != nil {
		doubts = append(doubts, phrase.Of(broken))
	}
	if err := rule(t); err != nil {
		return nil, err
	}
	if !t.Settled() || len(t.Seats) < len(seated) {
		return nil, phrase.Refuse("Name only those who played, and say how the game ended.")
	}
	if doubt := phrase.Join("\n", doubts...); !doubt.Empty() {
		return t, e.Ask(league.AskLogGame, phrase.Say("Log it anyway"), doubt)
	}
	return t, nil
}

// loggedAlready names a game between the same players that is still open or has only just been logged, if there is one.
func loggedAlready(e *league.Edit, p *league.Entrant, players []int) phrase.Phrase {
	same := e.RecentOf(p, func(t *league.Table) bool {
		return len(t.Seats) == len(players) && lists.Count(players, t.Plays) == len(players) &&
			(!t.Settled() || e.Now.Sub(t.Created) < league.EchoTime)
	})
	if len(same) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("%s, from %s, is between the same players. If this is that game, give it its result with `/result set`.",
		e.Title(same[0]), same[0].Created)
}
