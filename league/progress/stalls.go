package progress

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// A league with no date ahead waits for a person, and calls them once a week until they act.

// standsStill reports whether the league waits for a person, and not for the clock.
func standsStill(l *league.League) bool {
	from := l.NextStep().From
	return from == league.ThePlayers || from == league.TheModerators
}

// callAfter is when a league that stands still next calls: a whole number of weeks from its creation or its latest tables.
func callAfter(l *league.League, at time.Time) time.Time {
	if !standsStill(l) {
		return time.Time{}
	}
	since := l.Created
	if r := l.Round(l.LastRound()); r != nil {
		since = calendar.Later(since, r.Paired)
	}
	l.SelectPlayoff().Latest(1).Each(func(t *league.Table) {
		if !t.FromFile() { // whose date may be hours ahead
			since = calendar.Later(since, calendar.Sooner(t.Created, t.Deadline.From))
		}
	})
	return since.Add((max(0, at.Sub(since))/calendar.Week + 1) * calendar.Week)
}

// callIfStalled makes the week's call, if that is among what has come due since some time.
func callIfStalled(e *league.Edit, dueSince time.Time) {
	if dueSince.IsZero() || !calendar.HasCome(callAfter(e.League, dueSince.Add(-time.Second)), e.Now) {
		return
	}
	undecided := e.Undecided()
	untimed := lists.Filter(undecided, func(t *league.Table) bool {
		return t.Unreported() && t.Deadline.Ends.IsZero() && !e.WaitsForRuling(t)
	})
	if len(untimed) > 0 && e.Hold != league.Paused {
		e.Post(league.Post{Kind: league.PostNotice, Players: league.PlayersAt(untimed), Expires: e.Now.Add(calendar.Week), Text: phrase.Say(
			"%s is waiting for these tables. Play yours, and send its result with `/report`.\n%s", e.Name, e.ListTables(untimed))})
	}
	ticking := slices.ContainsFunc(undecided, func(t *league.Table) bool {
		return !slices.Contains(untimed, t) && !tableDue(e.League, t).IsZero()
	})
	called := e.HasPost(func(p league.Post) bool { return p.Moderators })
	if (e.Hold == league.Paused || !ticking) && !called {
		e.Post(league.Post{Kind: league.PostStalled, Expires: e.Now.Add(calendar.Week)})
	}
}
