package league

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"

	"podium/league/rules/scoring"
)

const keptRankings = 4

// rankings keeps the shuffled events that were last ranked. They are found by what they hold, so none can be out of date.
type rankings struct {
	sync.Mutex
	kept []*ranking // the least wanted first
}

type ranking struct {
	event scoring.Event
	rank  func() *scoring.Standings // does the work once, for all who wait
	done  atomic.Bool
}

func shuffled(event scoring.Event) bool {
	return slices.ContainsFunc(event.Phases, func(rules scoring.Rules) bool { return rules.Shuffle })
}

// rank keeps no other event, as ranking it again costs less than the memory.
func (c *rankings) rank(event scoring.Event) *scoring.Standings {
	if shuffled(event) {
		return c.of(event).rank()
	}
	return scoring.Rank(event)
}

func (c *rankings) of(event scoring.Event) *ranking {
	c.Lock()
	defer c.Unlock()
	r := &ranking{event: event}
	if at := slices.IndexFunc(c.kept, func(r *ranking) bool { return sameEvent(r.event, event) }); at >= 0 {
		r = c.kept[at]
		c.kept = slices.Delete(c.kept, at, at+1)
	} else {
		r.rank = sync.OnceValue(func() *scoring.Standings {
			defer r.done.Store(true)
			return scoring.Rank(event)
		})
	}
	c.kept = append(slices.Delete(c.kept, 0, max(0, len(c.kept)-keptRankings+1)), r)
	return r
}

func sameEvent(a, b scoring.Event) bool {
	sameTable := func(a, b scoring.Table) bool {
		return a.GameDraws == b.GameDraws && a.Forfeit == b.Forfeit && slices.Equal(a.Seats, b.Seats)
	}
	sameRound := func(a, b scoring.Round) bool {
		return a.Phase == b.Phase && slices.EqualFunc(a.Tables, b.Tables, sameTable)
	}
	return a.Players == b.Players && a.Seed == b.Seed && slices.Equal(a.Adjustments, b.Adjustments) && slices.Equal(a.Groups, b.Groups) &&
		slices.EqualFunc(a.Rounds, b.Rounds, sameRound) && reflect.DeepEqual(a.Phases, b.Phases)
}

// SlowRanking returns the work that StandingsAfter has yet to do for a round, if that is slow, or else nil.
// The work reads nothing of the league, so it can wait its turn without holding the league up.
func (l *League) SlowRanking(round int) func() {
	if !slices.ContainsFunc(l.Phases(), func(p *Phase) bool { return p.Settings.Shuffle }) {
		return nil
	}
	event := l.Event(max(0, min(round, l.LastRound())))
	if !shuffled(event) {
		return nil
	}
	r := l.rankings.of(event)
	if r.done.Load() {
		return nil
	}
	return func() { r.rank() }
}
