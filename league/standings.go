package league

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"podium/internal/lists"
	"podium/league/rules/scoring"
)

// Standing is one line of the standings.
type Standing struct {
	*scoring.Row
	Entrant  *Entrant
	Group    Group
	Rank     int // among those listed of their group
	Place    int // in their group, among the rows of an ordering across groups
	Excluded Exclusion
	Unranked bool // short of min-games, and so listed after the rest
	Behind   bool // has points in this table, but did not go on to its latest phase; listed after the rest
}

// Standings is the table at one moment. Nothing changes it, and a changed league gives a new one.
type Standings struct {
	Rows       []Standing // group by group
	Phase      *Phase     // whose settings rank it
	Grouped    bool
	Scoring    *scoring.Standings // numbers players from 0, so entrant IDs are one more
	Round      int                // the last round counted; 0 in open play
	Games      []int              // in open play, the number of the game behind each of scoring's rounds
	Shuffled   bool               // scores are averages over orders of the rounds, in some phase counted
	fractional bool               // some points of an imported table are not whole
	place      []int              // by entrant ID - 1, the index in Rows + 1
}

// Of returns an entrant's line, if they are listed.
func (s *Standings) Of(p *Entrant) (Standing, bool) {
	if at := s.Index(p); at >= 0 {
		return s.Rows[at], true
	}
	return Standing{}, false
}

// Index is where an entrant is in Rows, or -1.
func (s *Standings) Index(p *Entrant) int {
	if p == nil || p.ID > len(s.place) {
		return -1
	}
	return s.place[p.ID-1] - 1
}

// Decimals is how finely points are written.
func (s *Standings) Decimals() int {
	if s.Shuffled || s.fractional {
		return 2
	}
	return 0
}

// standingsCache keeps the few tables that were last asked for, until the next commit.
type standingsCache struct {
	sync.Mutex
	kept []*Standings
}

// Standings ranks every settled result before the cut.
func (l *League) Standings() *Standings { return l.StandingsAfter(l.LastRound()) }

// StandingsAfter ranks the rounds up to one that has been paired.
func (l *League) StandingsAfter(round int) *Standings {
	round, c := max(0, min(round, l.LastRound())), l.standings
	if c == nil {
		return l.rank(round)
	}
	c.Lock()
	defer c.Unlock()
	if at := slices.IndexFunc(c.kept, func(s *Standings) bool { return s.Round == round }); at >= 0 {
		return c.kept[at]
	}
	if len(c.kept) == keptRankings {
		oldest := slices.IndexFunc(c.kept, func(s *Standings) bool { return s.Round != l.LastRound() })
		c.kept = slices.Delete(c.kept, oldest, oldest+1)
	}
	s := l.rank(round)
	c.kept = append(c.kept, s)
	return s
}

// PreviousRound is the round whose table the current one shows movement against, or 0: the one
// before the latest batch that has a result.
func (l *League) PreviousRound() int {
	round := l.LastRound()
	if !l.SelectBatch(round).Any(func(t *Table) bool { return t.Settled() && !t.Solo() }) {
		round = l.BatchOf(round).First - 1
	}
	if before := l.RoundBefore(round); l.SameTable(before, l.LastRound()) {
		return before
	}
	return 0
}

// RoundBefore is the round that the table after some round shows movement against, or 0.
func (l *League) RoundBefore(round int) int {
	if before := l.BatchOf(round).First - 1; before > 0 && round <= l.LastRound() && l.SameTable(before, round) {
		return before
	}
	return 0
}

// Event is the league up to a round as scoring takes it, with every table in the order of
// TablesIn. Rounds before a fresh table are there, but empty. In open play it has the games that count, and ignores round.
func (l *League) Event(round int) scoring.Event { return l.event(round, l.games()) }

func (l *League) event(round int, games []*Table) scoring.Event {
	event := scoring.Event{Players: len(l.entrants.list), Seed: l.Seed, Rounds: make([]scoring.Round, 0, round+len(games))}
	start := l.TableStart(round)
	for _, phase := range l.Phases()[:l.RankingPhase(round).ID] {
		if start > 1 && phase.ID < l.PhaseAt(start).ID { // no earlier rule has a say in a fresh table
			phase = l.PhaseAt(start)
		}
		event.Phases = append(event.Phases, phase.Settings.Rules())
	}
	if groups := l.PhaseAt(round).Draw.Groups; groups != nil {
		for player := range event.Players {
			event.Groups = append(event.Groups, int(groups.Of(player+1)))
		}
	}
	// One block each for seats and tables keeps a large league to a few allocations.
	seats := make([]scoring.Seat, 0, len(l.tables.list)*l.Settings().TableSize())
	tables := make([]scoring.Table, 0, len(l.tables.list))
	addRound := func(phase int, played ...*Table) {
		first := len(tables)
		for t := range l.tables.look(played) {
			from := len(seats)
			for _, seat := range t.Seats {
				seats = append(seats, t.scoringSeat(seat))
			}
			tables = append(tables, scoring.Table{Seats: slices.Clip(seats[from:]), GameDraws: t.GameDraws, Forfeit: t.Forfeit})
		}
		event.Rounds = append(event.Rounds, scoring.Round{Phase: phase - 1, Tables: slices.Clip(tables[first:])})
	}
	for _, r := range l.Rounds()[:round] {
		if r.Number < start {
			addRound(r.Phase)
		} else {
			addRound(r.Phase, l.byRound.get(r.Number)...)
		}
	}
	for _, t := range games {
		addRound(t.Phase, t)
	}
	event.Adjustments = l.eventAdjustments(round, games)
	return event
}

// Games lists the open-play games that count, in the order in which they were first reported.
func (l *League) Games() []*Table {
	games := l.games()
	for i, t := range games {
		games[i] = l.Table(t.ID)
	}
	return games
}

// games is Games, only to be read.
func (l *League) games() []*Table {
	games := make([]*Table, 0, len(l.byRound.get(noRound)))
	for t := range l.tables.look(l.byRound.get(noRound)) {
		if t.Settled() {
			games = append(games, t)
		}
	}
	slices.SortFunc(games, func(a, b *Table) int { return a.Number - b.Number })
	return games
}

func (l *League) rank(round int) *Standings {
	if l.TableOnly() {
		return l.givenStandings()
	}
	games := l.games()
	event := l.event(round, games)
	s := &Standings{
		Scoring: l.rankings.rank(event), Round: round, Phase: l.RankingPhase(round), Grouped: event.Groups != nil,
		place: make([]int, event.Players), Rows: make([]Standing, 0, event.Players),
		Shuffled: shuffled(event),
	}
	s.Games = slices.Grow(s.Games, len(games))
	for _, t := range games {
		s.Games = append(s.Games, t.Number)
	}
	minGames := 0
	if l.OpenPlay() {
		minGames = l.ScoredPhase().Settings.MinGames
	}
	roll := l.rollAfter(round)
	for i := range s.Scoring.Rows {
		row := &s.Scoring.Rows[i]
		if p := l.Entrant(row.Player + 1); roll.lists(p, row, round) {
			line := roll.section(p)
			line.Row, line.Entrant, line.Unranked = row, p, row.Rounds < minGames
			s.Rows = append(s.Rows, line)
		}
	}
	slices.SortStableFunc(s.Rows, bySection)
	l.markExclusions(s)
	for i := range s.Rows {
		row := &s.Rows[i]
		row.Rank, s.place[row.Player] = i+1, i+1
		if i > 0 && row.Group != 0 {
			row.Rank = 1
			if row.Group == s.Rows[i-1].Group {
				row.Rank = s.Rows[i-1].Rank + 1
			}
		}
	}
	return s
}

// bySection keeps the order of scoring, but for those who are listed after the rest.
func bySection(a, b Standing) int {
	section := func(row Standing) int {
		if row.Unranked || row.Behind {
			return 1
		}
		return 0
	}
	return section(a) - section(b)
}

// roll says who is in the table after a round, and where.
type roll struct {
	*League
	from   int // the table's first round
	groups Groups
	field  *Draw // nil where nobody has been left behind
}

func (l *League) rollAfter(round int) roll {
	r := roll{League: l, from: l.TableStart(round), groups: l.PhaseAt(round).Draw.Groups}
	if narrowed := l.NarrowedBy(l.PhaseAt(round)); narrowed != nil {
		r.field = &narrowed.Draw
	}
	return r
}

// section is an entrant's line without its figures.
func (r roll) section(p *Entrant) Standing {
	g := r.groups.Of(p.ID)
	return Standing{Group: g, Behind: g == 0 && (r.groups != nil || r.field != nil && !r.field.Advanced(p.ID))}
}

// lists reports whether an entrant is in the table after a round. One who has dropped is, even while their only table waits for its result.
func (r roll) lists(p *Entrant, row *scoring.Row, round int) bool {
	return p.Entered <= round && p.Status != StandIn && (p.Status == Active && !r.section(p).Behind || row.Rounds > 0 ||
		slices.ContainsFunc(r.byEntrant.get(p.ID), func(t *Table) bool { return !t.InOpenPlay() && lists.Between(t.Round, r.from, round) }))
}

// Rounded writes a figure with halves rounded up, as a player would: 56.25 is 56.3, where strconv gives 56.2.
func Rounded(value float64, decimals int) string {
	const nudge = 1 + 1e-15
	text := strconv.FormatFloat(value*nudge, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" { // there is no -0.0
		return strings.TrimPrefix(text, "-")
	}
	return text
}
