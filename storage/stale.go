package storage

import (
	"reflect"
	"slices"
	"time"

	"podium/league"
)

// The outbox's own kinds of post, which tell nobody anything new.
const (
	// Stale marks the messages on a topic as possibly out of date.
	Stale league.PostKind = "stale"
	// AllStale does so for every topic that is still in play, and for its Tables.
	AllStale league.PostKind = "all-stale"
	// RollCall asks whether the one of its Players is in the server.
	RollCall league.PostKind = "roll-call"
)

// Topic is what a message shows: a table, a round or, if it is zero, the league as a whole.
type Topic struct{ Table, Round int }

// TopicOf is the topic of a post.
func TopicOf(p league.Post) Topic {
	switch {
	case p.Table != 0:
		return Topic{Table: p.Table}
	case p.Kind == league.PostSignUp: // whose round is still to come
		return Topic{}
	}
	return Topic{Round: p.Round}
}

// Mark is the post that marks the topic as stale.
func (t Topic) Mark() league.Post { return league.Post{Kind: Stale, Table: t.Table, Round: t.Round} }

// InPlay reports whether a topic's messages follow the whole league. Those of a decided table or
// a closed round follow only that, or a new name would have a season's messages edited.
func (t Topic) InPlay(l *league.League) bool {
	if table := l.Table(t.Table); table != nil {
		return table.State() != league.Decided || table.BonusesOpen() || l.TakesBonuses(table)
	}
	return l.Round(t.Round) == nil || l.Round(t.Round).Open
}

// stale marks whatever some changes may have put out of date. A needless mark costs
// no request, as only a message that would read differently is edited.
func stale(l *league.League, c *league.Changes) (marks []league.Post) {
	const fewTables = 8 // more share one mark
	all := shownOf(*c.Header.Was) != shownOf(*c.Header.Is) || len(c.Phases)+len(c.Rounds) > 0
	whole := false
	var rounds, tables []int
	for _, p := range c.Entrants {
		cameOrWent := p.Was == nil || p.Is == nil
		whole = whole || cameOrWent || !listedAlike(p.Was, p.Is)
		all = all || !cameOrWent && !seatedAlike(p.Was, p.Is)
	}
	for _, r := range c.Rounds {
		if r.Was != nil {
			rounds = append(rounds, r.Was.Number)
		}
	}
	for _, t := range c.Tables {
		was, is := t.Was, t.Is
		if was != nil {
			tables = append(tables, was.ID)
		}
		cameOrWent := was == nil || is == nil
		if was == nil {
			was = is
		}
		if was.Kind == league.InRound && (cameOrWent || !pairedAlike(was, is) || is.Clock != league.NoClock && !outAlike(was, is)) &&
			!slices.Contains(rounds, was.Round) {
			rounds = append(rounds, was.Round)
		}
		whole = whole || cameOrWent || !scoredAlike(was, is) || was.Kind == league.InPlayoff || !was.Called.IsZero() || !is.Called.IsZero()
		whole = whole || l.Settings().EndsSeasons() // where a report can make a round the last
		whole = whole || l.OnBreak()                // whose end a claim or a report can hold up
		if was.Kind == league.InRound && was.Round < l.LastRound() && !cameOrWent && !slices.Equal(was.Present(), is.Present()) {
			all = true // who has met changes what later pairings call a rematch
		}
	}
	for number := firstRescored(l, c); number <= l.LastRound(); number++ { // whose standings have been posted
		if !l.Round(number).Open && !slices.Contains(rounds, number) {
			rounds = append(rounds, number)
		}
	}
	if all {
		tables = slices.Compact(slices.Sorted(slices.Values(append(tables, pastBonuses(l, c)...))))
	}
	if len(tables) > fewTables {
		marks, tables = append(marks, league.Post{Kind: AllStale, Tables: tables}), nil
	} else if all {
		marks = append(marks, league.Post{Kind: AllStale})
	} else if whole {
		marks = append(marks, Topic{}.Mark())
	}
	for _, id := range tables {
		marks = append(marks, Topic{Table: id}.Mark())
	}
	for _, number := range rounds {
		marks = append(marks, Topic{Round: number}.Mark())
	}
	return marks
}

// firstRescored is the first round after which some changes leave other points, or else one past the last.
func firstRescored(l *league.League, c *league.Changes) int {
	first := l.LastRound() + 1
	for _, t := range c.Tables {
		if t.Was != nil && t.Is != nil && t.Is.Kind == league.InRound && !reflect.DeepEqual(t.Was.Scored(), t.Is.Scored()) {
			first = min(first, t.Is.Round)
		}
	}
	for _, p := range c.Entrants {
		if p.Was != nil && p.Is != nil && len(p.Is.Adjustments) > len(p.Was.Adjustments) {
			first = min(first, max(1, p.Is.Adjustments[len(p.Is.Adjustments)-1].Round))
		}
	}
	return first
}

// pastBonuses lists the tables that some changes may have closed to bonuses, and so taken out of play untouched.
func pastBonuses(l *league.League, c *league.Changes) (tables []int) {
	listed := func(p *league.Phase) bool { return p != nil && len(p.Settings.Bonuses) > 0 }
	if !slices.ContainsFunc(l.Phases(), listed) &&
		!slices.ContainsFunc(c.Phases, func(p league.Change[league.Phase]) bool { return listed(p.Was) }) {
		return nil
	}
	for _, r := range l.Rounds() {
		closed := slices.ContainsFunc(c.Rounds, func(change league.Change[league.Round]) bool {
			return change.Was != nil && change.Was.Number == r.Number
		})
		if r.Open || closed || r.Number >= l.LastRound()-1 {
			for _, t := range l.TablesIn(r.Number) {
				if !t.Solo() && !l.TakesBonuses(t) {
					tables = append(tables, t.ID)
				}
			}
		}
	}
	return tables
}

// shownOf is a header without what changes all the time and shows in no live message.
func shownOf(h league.Header) league.Header {
	h.Due, h.NextStandings, h.LastTable, h.LastReport, h.LastGame = time.Time{}, time.Time{}, 0, 0, 0
	return h
}

// listedAlike reports whether an entrant reads the same in the messages about the whole league.
func listedAlike(a, b *league.Entrant) bool {
	return slices.Equal(a.Adjustments, b.Adjustments) && a.CheckedIn == b.CheckedIn && a.SignedUpFor == b.SignedUpFor &&
		a.ClaimedBy == b.ClaimedBy && a.FileName == b.FileName
}

// seatedAlike reports whether an entrant reads the same in those about their tables.
func seatedAlike(a, b *league.Entrant) bool {
	return a.Member == b.Member && a.Status == b.Status && a.Deck == b.Deck && a.Handle == b.Handle && a.Unseen == b.Unseen && a.Next == b.Next
}

func pairedAlike(a, b *league.Table) bool {
	return !a.Solo() && !a.Opposed && !b.Opposed && a.Deadline.Ends.Equal(b.Deadline.Ends) && // an objection changes what a reminder warns of
		slices.EqualFunc(a.Seats, b.Seats, func(a, b league.Seat) bool { return a.Entrant == b.Entrant && a.Deck == b.Deck })
}

// outAlike reports whether a table on the clock has the same line among those still out.
func outAlike(a, b *league.Table) bool {
	return a.State() == b.State() && a.Clock == b.Clock && a.Called.IsZero() == b.Called.IsZero() && len(a.Present()) == len(b.Present())
}

func scoredAlike(a, b *league.Table) bool {
	return a.Basis == b.Basis && a.Final == b.Final && a.GameDraws == b.GameDraws && a.Disputed() == b.Disputed() &&
		slices.Equal(a.Bonuses, b.Bonuses) &&
		slices.EqualFunc(a.Seats, b.Seats, func(a, b league.Seat) bool { return a.Score == b.Score })
}
