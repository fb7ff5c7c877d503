package league

import (
	"time"

	"podium/internal/lists"
	"podium/league/rules/calendar"
	"podium/league/rules/scoring"
)

// usage is how much of max-games and max-losses a player has used. A missed round is a loss here, as it is in their record.
type usage struct{ games, losses int }

// usageOf goes by those of an entrant's tables before the playoff that pass a test. A report that nobody disputes is taken at its word.
func (l *League) usageOf(entrant int, counts func(*Table) bool) (used usage) {
	for t := range l.tables.look(l.byEntrant.get(entrant)) {
		if t.Kind == InPlayoff || !counts(t) {
			continue
		}
		outcome := t.Seat(entrant).Outcome
		if outcome != scoring.Missed && outcome != scoring.Bye {
			used.games++
		}
		if t.State() == Reported && t.Plays(entrant) {
			outcome = t.Reports[0].Result.OutcomeOf(entrant)
		}
		if outcome == scoring.Loss || outcome == scoring.Missed {
			used.losses++
		}
	}
	return used
}

// Limit is what has ended a player's season, if anything has.
type Limit int

// The limits.
const (
	NoLimit Limit = iota
	AllGames
	AllLosses
)

// LimitReachedBy is LimitReached, going by those of the entrant's tables that pass a test.
func (l *League) LimitReachedBy(entrant int, counts func(*Table) bool) Limit {
	s := l.Settings()
	if !s.EndsSeasons() {
		return NoLimit
	}
	switch used := l.usageOf(entrant, counts); {
	case s.MaxLosses > 0 && used.losses >= s.MaxLosses:
		return AllLosses
	case s.MaxGames > 0 && used.games >= s.MaxGames:
		return AllGames
	}
	return NoLimit
}

// LimitReached goes by the results that count, so a correction can bring a player back.
func (l *League) LimitReached(p *Entrant) Limit { return l.LimitReachedBy(p.ID, (*Table).Settled) }

// HasGamesLeft reports whether a player may be given another table, if those that they have go as reported.
func (l *League) HasGamesLeft(p *Entrant) bool {
	return l.LimitReachedBy(p.ID, func(*Table) bool { return true }) == NoLimit
}

// LimitsLeaveTooFew reports whether the limits keep enough players for a table of a phase from having one.
func (l *League) LimitsLeaveTooFew(phase *Phase) bool {
	least := phase.Settings.SmallestTable()
	if !phase.Settings.EndsSeasons() || l.FieldSize(phase) < least {
		return false
	}
	if phase.Advance > 0 && l.RoundsIn(phase) == 0 {
		best := l.Contenders()
		return lists.Count(best[:min(len(best), phase.Advance)], func(row Standing) bool { return l.HasGamesLeft(row.Entrant) }) < least
	}
	return l.SelectEntrants().Count(func(p *Entrant) bool { return p.Status == Active && l.InField(p) && l.HasGamesLeft(p) }) < least
}

// Exclusion is why a ranked player cannot make the cut.
type Exclusion int

// The exclusions.
const (
	Eligible Exclusion = iota
	OutOnLosses
	NoRecentGame
)

// markExclusions says of each line whether the limits keep its player out of the cut.
func (l *League) markExclusions(s *Standings) {
	since := l.RecentSince()
	if l.Settings().MaxLosses == 0 && since.IsZero() {
		return
	}
	// Until the last days are known to have begun, everyone can still play in them.
	begun := !since.IsZero() && (l.Season.Over || !l.cutTime().IsZero() || l.anyGameSince(l.byRound.get(noRound), since))
	for i := range s.Rows {
		switch row := &s.Rows[i]; {
		case l.LimitReachedBy(row.Entrant.ID, func(t *Table) bool { return t.Settled() && t.Round <= s.Round }) == AllLosses:
			row.Excluded = OutOnLosses
		case begun && !l.PlayedSince(row.Entrant, since):
			row.Excluded = NoRecentGame
		}
	}
}

// PlayedSince reports whether a player has an open-play game that counts, from some time on.
func (l *League) PlayedSince(p *Entrant, since time.Time) bool {
	return l.anyGameSince(l.byEntrant.get(p.ID), since)
}

func (l *League) anyGameSince(listed []*Table, since time.Time) bool {
	return l.tables.count(listed, func(t *Table) bool { return t.InOpenPlay() && t.Settled() && !t.Created.Before(since) }) > 0
}

// RecentSince is when the last days of recent-days begin: counted back from the season's end, or from a
// cut that came before it. It is the zero time if there is no such rule, or no end yet.
func (l *League) RecentSince() time.Time {
	s := &l.LastPhase().Settings
	end := calendar.Sooner(s.SeasonEnds, l.cutTime())
	if !s.OpenPlay() || s.RecentDays == 0 || end.IsZero() || l.Over() && l.Playoff() == nil {
		return time.Time{}
	}
	return end.In(l.Location()).AddDate(0, 0, -s.RecentDays).UTC()
}

func (l *League) cutTime() time.Time {
	if tables := l.playoffAsListed(); len(tables) > 0 {
		return tables[0].Created
	}
	return l.cutting
}
