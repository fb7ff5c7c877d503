package league

import (
	"time"

	"podium/league/phrase"
)

// CalledOff reports whether the league is one of a series, and ended with nothing played.
func (l *League) CalledOff() bool {
	return l.Over() && l.Settings().Repeat && !l.Begun() && !l.TableOnly()
}

// Repeats reports whether the league has finished and its next season is to be opened now. That
// is the one thing for which a finished league is due, once its final post has been delivered.
func (l *League) Repeats() bool { return l.Over() && l.Settings().Repeat && !l.Due.IsZero() }

// leadsOn reports whether a post is the final one of a league that repeats, which the next season's are to follow.
func (l *League) leadsOn(p Post) bool { return p.Kind == PostFinal && p.Season && l.Over() }

// Repeated records that the next season is open or, with a refusal, that it cannot be.
func (e *Edit) Repeated(refusal error) {
	if !e.Repeats() {
		return
	}
	if e.Due = (time.Time{}); refusal != nil {
		e.callModerators(phrase.Say("I could not open the season after %s. %s Then start it from `/league show`.", e.Name, phrase.Of(refusal)))
	}
}

// tooFewCame reports whether an evening that repeats has too few players for its first table.
func (l *League) tooFewCame() bool {
	s := l.Settings()
	return s.Repeat && s.OnClock() && !l.Begun() && l.CountCheckedIn() < s.SmallestTable()
}

func (e *Edit) callOff() {
	var came []int
	for _, p := range filter(e.Entrants(), (*Entrant).Expected) {
		if !e.MustCheckIn(p) {
			came = append(came, p.ID)
		}
		e.takeOut(p, Absent)
	}
	e.announce(came, phrase.Say("%s is called off: a table needs %s players, and %s came.", e.Name, e.Settings().SmallestTable(), len(came)))
	e.finish()
}

// monthsOn is the first end of a monthly season that is a week or more away. It keeps the day and the
// hour of the last one, and the last day of a month stays the last.
func monthsOn(last, now time.Time) time.Time {
	const week = 7 * 24 * time.Hour
	lastOfMonth := last.AddDate(0, 0, 1).Day() == 1
	for month := last.Month(); ; month++ {
		day := time.Date(last.Year(), month+1, 0, 0, 0, 0, 0, time.UTC).Day()
		if !lastOfMonth {
			day = min(day, last.Day())
		}
		if next := time.Date(last.Year(), month, day, last.Hour(), last.Minute(), 0, 0, last.Location()); next.Sub(now) >= week {
			return next.UTC()
		}
	}
}
