package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/phrase"
)

const week = 7 * 24 * time.Hour

// checkSeason refuses a new game or a place in the queue once the season is over or full.
func (e *Edit) checkSeason() error {
	switch {
	case e.due(e.Settings().SeasonEnds):
		return phrase.Refuse("The season ended %s, so no new game counts.", e.Settings().SeasonEnds)
	case len(e.TablesIn(0)) >= MaxGames:
		return phrase.Refuse("%s has %s games, which is the most that a season can hold. A moderator can end it with `/cut` or `/league finish`.", e.Name, MaxGames)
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
	return phrase.Refuse("%s has reached max-games-per-week, %s in 7 days. That lifts %s.", p, phrase.Count(limit, "game"), logged[len(logged)-limit].Add(week))
}

func (l *League) gamesTogether(a, b int) int {
	return count(l.byEntrant[a], func(t *Table) bool { return t.Number != 0 && t.Seat(b) != nil })
}

func (l *League) checkMeetings(entrant int, others []int) error {
	limit := l.Settings().MaxMeetings
	for _, other := range others {
		if limit > 0 && l.gamesTogether(entrant, other) >= limit {
			return phrase.Refuse("%s and %s have reached max-meetings, %s together. That lifts next season.", l.Entrant(entrant), l.Entrant(other), phrase.Count(limit, "game"))
		}
	}
	return nil
}
