package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
)

const week = 7 * 24 * time.Hour

// checkSeason refuses a new game or a place in the queue once the season is over or full.
func (l *League) checkSeason() error {
	if l.Season.Over {
		return phrase.Refuse("The season ended %s, so no new game counts.", l.Season.Ends)
	}
	return cmp.Or(l.checkInPlay(), l.checkGameCount())
}

func (l *League) checkGameCount() error {
	if l.SelectOpenPlay().Len() >= MaxGames {
		return phrase.Refuse("%s has %s games, which is the most that a season can hold. A moderator can end it with `/cut` or `/league finish`.", l.Name, MaxGames)
	}
	return nil
}

// checkGame holds a logged game to the limits against farming. The queue has done so for its tables.
func (e *Edit) checkGame(t *Table) error {
	if t.Kind == FromQueue {
		return nil
	}
	players := t.Seated()
	for i, id := range players {
		if err := cmp.Or(e.checkAnotherGame(e.Entrant(id), t), e.checkMeetings(id, players[i+1:], t)); err != nil {
			return err
		}
	}
	return nil
}

// checkAnotherGame refuses a player another game, counting their tables but for one, which may be nil.
func (e *Edit) checkAnotherGame(p *Entrant, besides *Table) error {
	if err := e.checkGamesLeft(p, besides); err != nil {
		return err
	}
	limit := e.Settings().MaxGamesPerWeek
	if lifts := e.fullWeekLifts(p.ID, limit, e.Now, func(t *Table) bool { return t != besides }); !lifts.IsZero() {
		return phrase.Refuse("%s has reached max-games-per-week, %s {game|games} in 7 days. That lifts %s.", p, limit, lifts)
	}
	return nil
}

// fullWeekLifts is when an entrant's last 7 days have room again under a limit on some of their tables, or the zero time if they have now.
func (l *League) fullWeekLifts(entrant, limit int, now time.Time, counts func(*Table) bool) time.Time {
	for _, listed := range slices.Backward(l.byEntrant.get(entrant)) {
		t := l.tables.peek(listed)
		if limit == 0 || now.Sub(t.Created) >= week {
			break
		}
		if !counts(t) {
			continue
		}
		if limit--; limit == 0 {
			return t.Created.Add(week)
		}
	}
	return time.Time{}
}

func (l *League) gamesTogether(a, b int, besides *Table) int {
	return l.SelectTablesOf(a).Count(func(t *Table) bool { return t != besides && t.Seat(b) != nil })
}

func (e *Edit) checkMeetings(entrant int, others []int, besides *Table) error {
	s := e.Settings()
	for _, other := range others {
		if s.MaxMeetings > 0 && e.gamesTogether(entrant, other, besides) >= s.MaxMeetings {
			return phrase.Refuse("%s and %s have reached max-meetings, %s {game|games} together. That lifts next season.", e.Entrant(entrant), e.Entrant(other), s.MaxMeetings)
		}
		if lifts := e.meetingLifts(entrant, other, besides); !lifts.IsZero() {
			return phrase.Refuse("%s and %s have reached max-meetings-per-week, %s {game|games} together in 7 days. That lifts %s.", e.Entrant(entrant), e.Entrant(other), s.MaxMeetingsPerWeek, lifts)
		}
	}
	return nil
}

func (e *Edit) meetingLifts(a, b int, besides *Table) time.Time {
	return e.fullWeekLifts(a, e.Settings().MaxMeetingsPerWeek, e.Now, func(t *Table) bool { return t != besides && t.Seat(b) != nil })
}
