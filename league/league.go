// Package league holds a league and everything that can be done to it.
//
// A League is read through its methods and changed only through an Edit, which records
// the rows it touched so that they can be saved, or taken back if saving fails. Time and
// seeds are arguments, and servers, channels and accounts are opaque strings.
package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/bracket"
	"podium/league/settings"
)

// The limits of a league.
const (
	MaxPlayers    = settings.MaxPlayers
	MaxRounds     = settings.MaxRounds
	MaxGames      = settings.MaxGames // in an open-play season
	MaxNameLength = 100
)

// Hold says why a league's calendar is standing still.
type Hold string

// The states of the calendar.
const (
	Running Hold = ""
	Paused  Hold = "paused"  // until a moderator acts
	Overdue Hold = "overdue" // past the deadline, waiting for rulings under unplayed=hold
	Ending  Hold = "ending"  // played out, waiting until no result can be disputed
)

// Header is what is known of a league as a whole.
type Header struct {
	ID       int64     `json:"-"`
	Server   string    `json:"server,omitempty"`
	Channel  string    `json:"-"`
	Private  bool      `json:"-"` // the channel is hidden from some of the server
	Creator  string    `json:"-"`
	Name     string    `json:"name"`
	Seed     uint64    `json:"seed,string"`
	Created  time.Time `json:"created,omitzero"`
	Finished time.Time `json:"finished,omitzero"`

	Zone              string    `json:"zone,omitempty"`
	PairingSchedule   string    `json:"pairing_schedule,omitempty"`
	StandingsSchedule string    `json:"standings_schedule,omitempty"`
	Starts            time.Time `json:"starts,omitzero"`
	NextPairing       time.Time `json:"next_pairing,omitzero"` // while no round is open
	NextStandings     time.Time `json:"next_standings,omitzero"`
	Hold              Hold      `json:"hold,omitempty"`
	Due               time.Time `json:"-"` // when Tick is next needed; may be early, never late

	// Counters, so that an old button never comes to mean something new.
	LastTable  int `json:"last_table"`
	LastReport int `json:"last_report"`
	LastGame   int `json:"last_game,omitempty"`
}

// Phase is a stretch of a league with its own settings. IDs count from 1.
type Phase struct {
	ID       int               `json:"id"`
	Name     string            `json:"name"`
	Settings settings.Settings `json:"settings"`
	Playoff  *Playoff          `json:"playoff,omitempty"` // only ever on the last phase
}

// Playoff is how a cut was seeded. Style is empty for imported playoff rows whose bracket is unknown.
type Playoff struct {
	Style bracket.Style `json:"style"`
	Seeds []int         `json:"seeds"` // entrant IDs, best first
}

// Round is one pairing of the whole field. Numbers count from 1 across phases.
type Round struct {
	Number   int       `json:"number"`
	Phase    int       `json:"phase"`
	Paired   time.Time `json:"paired,omitzero"`
	Posted   time.Time `json:"posted,omitzero"`
	Deadline time.Time `json:"deadline,omitzero"`
	Open     bool      `json:"open,omitempty"`
	Threads  bool      `json:"threads,omitempty"`
}

// Data is every stored fact of a league, each list in the order of its IDs.
type Data struct {
	Header
	Phases   []*Phase   `json:"phases"`
	Entrants []*Entrant `json:"entrants"`
	Rounds   []*Round   `json:"rounds"`
	Tables   []*Table   `json:"tables"`
	Reports  []*Report  `json:"reports"`
}

// League is Data with the indexes and cached standings that make reading it quick.
// Any number of goroutines may read it while no Edit is under way.
type League struct {
	Data
	byAccount map[string]*Entrant
	byEntrant map[int][]*Table
	byRound   map[int][]*Table
	cache     standingsCache
}

// Open indexes data that is known to be sound. Data from outside must pass Validate first.
func Open(data Data) *League {
	l := &League{Data: data}
	l.reindex()
	return l
}

func (l *League) reindex() {
	l.byAccount = make(map[string]*Entrant, len(l.Entrants))
	l.byEntrant = make(map[int][]*Table, len(l.Entrants))
	l.byRound = make(map[int][]*Table, len(l.Rounds))
	for _, p := range l.Entrants {
		if p.Account != "" {
			l.byAccount[p.Account] = p
		}
	}
	for _, t := range l.Tables {
		l.index(t)
	}
}

func (l *League) index(t *Table) {
	l.byRound[t.Round] = insertInOrder(l.byRound[t.Round], t, func(t *Table) int {
		if t.Round == 0 || t.Solo() {
			return MaxPlayers + t.ID
		}
		return t.Number
	})
	for _, seat := range t.Seats {
		l.byEntrant[seat.Entrant] = insertInOrder(l.byEntrant[seat.Entrant], t, func(t *Table) int { return t.Round })
	}
}

func (l *League) unindex(t *Table) {
	l.byRound[t.Round] = removeLast(l.byRound[t.Round], t)
	for _, seat := range t.Seats {
		l.byEntrant[seat.Entrant] = removeLast(l.byEntrant[seat.Entrant], t)
	}
}

func removeLast(tables []*Table, t *Table) []*Table {
	for at, other := range slices.Backward(tables) {
		if other == t {
			return slices.Delete(tables, at, at+1)
		}
	}
	return tables
}

// insertInOrder searches from the end, where nearly every new table belongs.
func insertInOrder(tables []*Table, t *Table, key func(*Table) int) []*Table {
	at := len(tables)
	for at > 0 && key(tables[at-1]) > key(t) {
		at--
	}
	return slices.Insert(tables, at, t)
}

// Over reports whether the league has finished.
func (h *Header) Over() bool { return !h.Finished.IsZero() }

// Phase returns the phase with an ID that the league itself gave out.
func (l *League) Phase(id int) *Phase { return l.Phases[id-1] }

// CurrentPhase is the phase of the next table to be formed.
func (l *League) CurrentPhase() *Phase { return l.Phases[len(l.Phases)-1] }

// ScoredPhase is the latest phase before any playoff: its chain sorts the standings.
func (l *League) ScoredPhase() *Phase {
	if l.Playoff() != nil {
		return l.Phases[len(l.Phases)-2]
	}
	return l.CurrentPhase()
}

// Settings returns the settings in force.
func (l *League) Settings() *settings.Settings { return &l.CurrentPhase().Settings }

// Playoff returns the cut, or nil before it.
func (l *League) Playoff() *Playoff { return l.CurrentPhase().Playoff }

// PastRegularPlay reports whether the league has been cut or has finished.
func (l *League) PastRegularPlay() bool { return l.Over() || l.Playoff() != nil }

// OpenPlay reports whether players form their own tables.
func (l *League) OpenPlay() bool { return l.Settings().OpenPlay() }

// Round returns a paired round, or nil.
func (l *League) Round(number int) *Round {
	if number < 1 || number > len(l.Rounds) {
		return nil
	}
	return l.Rounds[number-1]
}

// OpenRound returns the round being played, or nil.
func (l *League) OpenRound() *Round {
	if r := l.Round(len(l.Rounds)); r != nil && r.Open {
		return r
	}
	return nil
}

// RoundsIn counts the rounds paired in a phase.
func (l *League) RoundsIn(phase *Phase) int {
	return count(l.Rounds, func(r *Round) bool { return r.Phase == phase.ID })
}

// PlayedOut reports whether the last planned round has been paired.
func (l *League) PlayedOut() bool {
	planned := l.Settings().Rounds
	return len(l.Rounds) >= MaxRounds || planned > 0 && l.RoundsIn(l.CurrentPhase()) >= planned
}

// Table returns a table, or nil if it has been taken back.
func (l *League) Table(id int) *Table {
	return findByID(l.Tables, id, func(t *Table) int { return t.ID })
}

// Report returns a report, or nil if there is none.
func (l *League) Report(id int) *Report {
	return findByID(l.Reports, id, func(r *Report) int { return r.ID })
}

// TablesIn lists a round's tables by number, then its byes and missed rounds. Round 0 is open play.
func (l *League) TablesIn(round int) []*Table { return l.byRound[round] }

// TablesOf lists an entrant's tables, earliest first.
func (l *League) TablesOf(p *Entrant) []*Table { return l.byEntrant[p.ID] }

func findByID[Row any](rows []*Row, id int, idOf func(*Row) int) *Row {
	at, found := slices.BinarySearchFunc(rows, id, func(row *Row, id int) int { return cmp.Compare(idOf(row), id) })
	if !found {
		return nil
	}
	return rows[at]
}

func count[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

func filter[T any](items []T, keep func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// without returns a copy, so that a row remembered for rollback keeps its own list.
func without(ids []int, id int) []int {
	return filter(ids, func(other int) bool { return other != id })
}
