package league

import (
	"slices"
	"time"

	"podium/league/phrase"
)

// A league with no date ahead waits for a person, and calls them once a week until they act.

// standsStill reports whether the league waits for a person, and not for the clock.
func (l *League) standsStill() bool {
	from := l.NextStep().From
	return from == ThePlayers || from == TheModerators
}

// callAfter is when a league that stands still next calls: a whole number of weeks from its creation or its latest tables.
func (l *League) callAfter(at time.Time) time.Time {
	if !l.standsStill() {
		return time.Time{}
	}
	since := l.Created
	if r := l.Round(l.LastRound()); r != nil {
		since = later(since, r.Paired)
	}
	l.SelectPlayoff().Latest(1).Each(func(t *Table) {
		since = later(since, sooner(t.Created, t.Deadline.From)) // a file's date may be hours ahead
	})
	return since.Add((max(0, at.Sub(since))/week + 1) * week)
}

// callIfStalled makes the week's call, if that is among what has come due since some time.
func (e *Edit) callIfStalled(dueSince time.Time) {
	if dueSince.IsZero() || !hasCome(e.callAfter(dueSince.Add(-time.Second)), e.Now) {
		return
	}
	undecided := e.Undecided()
	untimed := filter(undecided, func(t *Table) bool { return t.Unreported() && t.Deadline.Ends.IsZero() && !e.WaitsForRuling(t) })
	if len(untimed) > 0 && e.Hold != Paused {
		e.post(Post{Kind: PostNotice, Players: playersAt(untimed), Expires: e.Now.Add(week), Text: phrase.Say(
			"%s is waiting for these tables. Play yours, and send its result with `/report`.\n%s", e.Name, e.listTables(untimed))})
	}
	ticking := slices.ContainsFunc(undecided, func(t *Table) bool { return !slices.Contains(untimed, t) && !e.tableDue(t).IsZero() })
	called := e.hasPost(func(p Post) bool { return p.Moderators })
	if (e.Hold == Paused || !ticking) && !called {
		e.post(Post{Kind: PostStalled, Expires: e.Now.Add(week)})
	}
}
