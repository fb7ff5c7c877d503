package league

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/calendar"
	"podium/league/rules/settings"
)

// Rotation is the rotating bonuses that were drawn for a round, or for a week of open play.
type Rotation struct {
	Period  int      `json:"period"` // the number of the round or the week
	Bonuses []string `json:"bonuses"`
}

// WeekAt numbers open play's weeks from the league's creation.
func (l *League) WeekAt(at time.Time) int { return max(0, int(at.Sub(l.Created)/calendar.Week)) + 1 }

// WeekEnd is when a week of open play ends, by the number that WeekAt gives it.
func (l *League) WeekEnd(number int) time.Time {
	return l.Created.Add(time.Duration(number) * calendar.Week)
}

// Drawn lists the rotating bonuses of one of the phase's rounds or weeks.
func (p *Phase) Drawn(period int) (drawn []settings.Bonus) {
	at := slices.IndexFunc(p.Rotations, func(r Rotation) bool { return r.Period == period })
	return lists.Filter(p.Settings.Bonuses, func(b settings.Bonus) bool {
		return at >= 0 && b.Rotating && slices.Contains(p.Rotations[at].Bonuses, b.Name)
	})
}

// DrawnThisWeek lists open play's rotating bonuses, and says when the next are drawn; that is zero if none will be.
func (l *League) DrawnThisWeek() (drawn []settings.Bonus, until time.Time) {
	p := l.CurrentPhase()
	if len(p.Rotations) == 0 || !l.rotatesWeekly() {
		return nil, until
	}
	latest := p.Rotations[len(p.Rotations)-1].Period
	return p.Drawn(latest), l.WeekEnd(latest)
}

func (l *League) rotatesWeekly() bool {
	return l.OpenPlay() && l.Settings().RotatingBonuses > 0 && !l.PastRegularPlay() && !l.Season.Over
}

// BonusesAt lists the bonuses that can be earned at a table: those drawn for it, then those that do not rotate.
func (l *League) BonusesAt(t *Table) []settings.Bonus {
	p, period := l.Phase(t.Phase), t.Round
	if t.InOpenPlay() {
		period = l.WeekAt(t.Created)
	}
	return append(p.Drawn(period), lists.Filter(p.Settings.Bonuses, func(b settings.Bonus) bool { return !b.Rotating })...)
}

// ListBonuses names some bonuses with their points.
func ListBonuses(bonuses []settings.Bonus) phrase.Phrase {
	if len(bonuses) == 0 {
		return phrase.Say("none")
	}
	named := make([]phrase.Phrase, len(bonuses))
	for i, b := range bonuses {
		named[i] = phrase.Say("%s %s", b.Name, Signed(b.Points))
	}
	return phrase.Join("; ", named...)
}
