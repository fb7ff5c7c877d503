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
	switch {
	case l.Season.Over:
		return phrase.Refuse("The season ended %s, so no new game counts.", l.Season.Ends)
	case len(l.byRound.get(noRound)) >= MaxGames:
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
		if err := cmp.Or(e.checkWeek(e.Entrant(id), t), e.checkMeetings(id, players[i+1:], t)); err != nil {
			return err
		}
	}
	return nil
}

// checkWeek refuses a player another game, counting their tables but for one, which may be nil.
func (e *Edit) checkWeek(p *Entrant, besides *Table) error {
	limit := e.Settings().MaxGamesPerWeek
	if limit == 0 {
		return nil
	}
	var made []time.Time
	for _, t := range slices.Backward(e.byEntrant.get(p.ID)) {
		if e.Now.Sub(t.Created) >= week {
			break
		}
		if t != besides {
			made = append(made, t.Created)
		}
	}
	if len(made) < limit {
		return nil
	}
	return phrase.Refuse("%s has reached max-games-per-week, %s in 7 days. That lifts %s.", p, phrase.Count(limit, "game"), made[limit-1].Add(week))
}

func (l *League) gamesTogether(a, b int, besides *Table) int {
	return l.tables.count(l.byEntrant.get(a), func(t *Table) bool { return t != besides && t.Seat(b) != nil })
}

func (l *League) checkMeetings(entrant int, others []int, besides *Table) error {
	limit := l.Settings().MaxMeetings
	for _, other := range others {
		if limit > 0 && l.gamesTogether(entrant, other, besides) >= limit {
			return phrase.Refuse("%s and %s have reached max-meetings, %s together. That lifts next season.", l.Entrant(entrant), l.Entrant(other), phrase.Count(limit, "game"))
		}
	}
	return nil
}
