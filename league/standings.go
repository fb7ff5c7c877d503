package league

import (
	"slices"
	"strconv"
	"sync"

	"podium/league/scoring"
)

// Standing is one line of the standings.
type Standing struct {
	*scoring.Row
	Entrant  *Entrant
	Rank     int  // among those listed
	Unranked bool // short of min-games, and so listed after the rest
}

// Standings is the table at one moment. Nothing changes it, and a changed league gives a new one.
type Standings struct {
	Rows     []Standing
	Scoring  *scoring.Standings // numbers players from 0, so entrant IDs are one more
	Round    int                // the last round counted; 0 in open play
	Games    []*Table           // in open play, the game behind each of scoring's rounds
	Shuffled bool               // scores are averages over orders of the rounds, in some phase counted
	place    []int              // by entrant ID - 1, the index in Rows + 1
}

// Of returns an entrant's line, if they are listed.
func (s *Standings) Of(p *Entrant) (Standing, bool) {
	if p == nil || p.ID > len(s.place) || s.place[p.ID-1] == 0 {
		return Standing{}, false
	}
	return s.Rows[s.place[p.ID-1]-1], true
}

// Decimals is how finely points are written.
func (s *Standings) Decimals() int {
	if s.Shuffled {
		return 2
	}
	return 0
}

// Tied reports whether only the last tiebreak separates two players.
func (s *Standings) Tied(a, b Standing) bool { return s.Scoring.Tied(a.Player, b.Player) }

// standingsCache keeps the few tables that were last asked for, by round.
type standingsCache struct {
	sync.Mutex
	kept []*Standings
}

const keptStandings = 3

func (c *standingsCache) clear() { c.kept = nil }

// Standings ranks every settled result before the cut.
func (l *League) Standings() *Standings { return l.StandingsAfter(len(l.Rounds)) }

// StandingsAfter ranks the rounds up to one that has been paired.
func (l *League) StandingsAfter(round int) *Standings {
	round = max(0, min(round, len(l.Rounds)))
	c := &l.cache
	c.Lock()
	defer c.Unlock()
	if at := slices.IndexFunc(c.kept, func(s *Standings) bool { return s.Round == round }); at >= 0 {
		return c.kept[at]
	}
	if len(c.kept) == keptStandings {
		oldest := slices.IndexFunc(c.kept, func(s *Standings) bool { return s.Round != len(l.Rounds) })
		c.kept = slices.Delete(c.kept, oldest, oldest+1)
	}
	s := l.rank(round)
	c.kept = append(c.kept, s)
	return s
}

// Previous returns the table that the current one shows movement against, or nil:
// the one before the latest round that has a result.
func (l *League) Previous() *Standings {
	round := len(l.Rounds)
	if round > 0 && !slices.ContainsFunc(l.TablesIn(round), func(t *Table) bool { return t.Settled() && !t.Solo() }) {
		round--
	}
	if round < 2 {
		return nil
	}
	return l.StandingsAfter(round - 1)
}

// Event is the league up to a round as scoring takes it, with every table in the order of
// TablesIn. In open play it has the games that count, and ignores round.
func (l *League) Event(round int) scoring.Event { return l.event(round, l.Games()) }

func (l *League) event(round int, games []*Table) scoring.Event {
	event := scoring.Event{Players: len(l.Entrants), Seed: l.Seed, Rounds: make([]scoring.Round, 0, round+len(games))}
	last := l.ScoredPhase().ID
	if round > 0 && round < len(l.Rounds) {
		last = l.Round(round).Phase
	}
	for _, phase := range l.Phases[:last] {
		event.Phases = append(event.Phases, phase.Settings.Rules())
	}
	// One block each for seats and tables keeps a large league to a few allocations.
	seats := make([]scoring.Seat, 0, len(l.Tables)*l.Settings().TableSize())
	tables := make([]scoring.Table, 0, len(l.Tables))
	addRound := func(phase int, played ...*Table) {
		first := len(tables)
		for _, t := range played {
			from := len(seats)
			for _, seat := range t.Seats {
				seats = append(seats, scoring.Seat{Player: seat.Entrant - 1, Outcome: seat.Outcome, GameWins: seat.GameWins})
			}
			tables = append(tables, scoring.Table{Seats: slices.Clip(seats[from:]), GameDraws: t.GameDraws})
		}
		event.Rounds = append(event.Rounds, scoring.Round{Phase: phase - 1, Tables: slices.Clip(tables[first:])})
	}
	for _, r := range l.Rounds[:round] {
		addRound(r.Phase, l.TablesIn(r.Number)...)
	}
	for _, t := range games {
		addRound(t.Phase, t)
	}
	return event
}

// Games lists the open-play games that count, in the order in which they were first reported.
func (l *League) Games() []*Table {
	games := slices.DeleteFunc(slices.Clone(l.TablesIn(0)), func(t *Table) bool { return !t.Settled() })
	slices.SortFunc(games, func(a, b *Table) int { return a.Number - b.Number })
	return games
}

func (l *League) rank(round int) *Standings {
	games := l.Games()
	event := l.event(round, games)
	s := &Standings{
		Scoring: scoring.Rank(event), Round: round, Games: games, place: make([]int, len(l.Entrants)),
		Shuffled: slices.ContainsFunc(event.Phases, func(rules scoring.Rules) bool { return rules.Shuffle }),
	}
	minGames := 0
	if settings := &l.ScoredPhase().Settings; settings.OpenPlay() {
		minGames = settings.MinGames
	}
	s.Rows = make([]Standing, 0, len(l.Entrants))
	for _, unranked := range []bool{false, true} {
		for i := range s.Scoring.Rows {
			row := &s.Scoring.Rows[i]
			p := l.Entrants[row.Player]
			listed := p.Entered <= round && (p.Status == Active || row.Rounds > 0 || l.seatedBy(p, round))
			if listed && unranked == (row.Rounds < minGames) {
				s.Rows = append(s.Rows, Standing{Row: row, Entrant: p, Rank: len(s.Rows) + 1, Unranked: unranked})
				s.place[row.Player] = len(s.Rows)
			}
		}
	}
	return s
}

// seatedBy keeps a dropped player in the standings while their only table waits for its result.
func (l *League) seatedBy(p *Entrant, round int) bool {
	return slices.ContainsFunc(l.TablesOf(p), func(t *Table) bool { return t.Round > 0 && t.Round <= round })
}

// Rounded writes a figure with halves rounded up, as a player would: 56.25 is 56.3, where strconv gives 56.2.
func Rounded(value float64, decimals int) string {
	const nudge = 1 + 1e-15
	return strconv.FormatFloat(value*nudge, 'f', decimals, 64)
}
