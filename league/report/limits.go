package report

import (
	"cmp"
	"time"

	"podium/league"
	"podium/league/phrase"
)

// checkGame holds a logged game to the limits against farming. The queue has done so for its tables.
func checkGame(e *league.Edit, t *league.Table) error {
	if t.Kind == league.FromQueue {
		return nil
	}
	players := t.Seated()
	for i, id := range players {
		if err := cmp.Or(checkAnotherGame(e, e.Entrant(id), t), checkMeetings(e, id, players[i+1:], t)); err != nil {
			return err
		}
	}
	return nil
}

// checkAnotherGame refuses a player another game, counting their tables but for one, which may be nil.
func checkAnotherGame(e *league.Edit, p *league.Entrant, besides *league.Table) error {
	if err := checkGamesLeft(e, p, besides); err != nil {
		return err
	}
	limit := e.Settings().MaxGamesPerWeek
	if lifts := e.FullWeekLifts(p.ID, limit, e.Now, func(t *league.Table) bool { return t != besides }); !lifts.IsZero() {
		return phrase.Refuse("%s has reached max-games-per-week, %s {game|games} in 7 days. That lifts %s.", p, limit, lifts)
	}
	return nil
}

func gamesTogether(l *league.League, a, b int, besides *league.Table) int {
	return l.SelectTablesOf(a).Count(func(t *league.Table) bool { return t != besides && t.Seat(b) != nil })
}

func checkMeetings(e *league.Edit, entrant int, others []int, besides *league.Table) error {
	s := e.Settings()
	for _, other := range others {
		if s.MaxMeetings > 0 && gamesTogether(e.League, entrant, other, besides) >= s.MaxMeetings {
			return phrase.Refuse("%s and %s have reached max-meetings, %s {game|games} together. That lifts next season.",
				e.Entrant(entrant), e.Entrant(other), s.MaxMeetings)
		}
		if lifts := meetingLifts(e, entrant, other, besides); !lifts.IsZero() {
			return phrase.Refuse("%s and %s have reached max-meetings-per-week, %s {game|games} together in 7 days. That lifts %s.",
				e.Entrant(entrant), e.Entrant(other), s.MaxMeetingsPerWeek, lifts)
		}
	}
	return nil
}

func meetingLifts(e *league.Edit, a, b int, besides *league.Table) time.Time {
	return e.FullWeekLifts(a, e.Settings().MaxMeetingsPerWeek, e.Now, func(t *league.Table) bool { return t != besides && t.Seat(b) != nil })
}

// checkGamesLeft refuses a player another game, counting their tables but for one, which may be nil.
func checkGamesLeft(e *league.Edit, p *league.Entrant, besides *league.Table) error {
	s, reached := e.Settings(), e.LimitReachedBy(p.ID, func(t *league.Table) bool { return t != besides })
	switch {
	case reached == league.NoLimit:
		return nil
	case e.LimitReached(p) == league.NoLimit:
		return phrase.Refuse("%s has a game that is not confirmed yet, and that ends their season if it counts. Settle that one first.", p)
	case e.StandingsHidden() && p.Account != e.Actor.Account:
		return phrase.Refuse("%s has no games left this season.", p)
	case reached == league.AllLosses:
		return phrase.Refuse("%s has reached max-losses, %s, and is out for the season.", p, s.MaxLosses)
	}
	return phrase.Refuse("%s has reached max-games, %s {game|games}, and has none left this season.", p, s.MaxGames)
}
