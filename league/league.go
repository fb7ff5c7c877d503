// Package league holds what is stored of a league, the questions that can be asked of it, and the draft in which it is changed.
//
// The operations are in packages that each import only those before them: play, roster, report, progress, manage and restore.
// Time and seeds are arguments, and servers, channels and accounts are opaque strings.
package league

import (
	"cmp"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// The limits of a league.
const (
	MaxPlayers    = settings.MaxPlayers
	MaxRounds     = settings.MaxRounds
	MaxGames      = settings.MaxGames // in an open-play season
	MaxNameLength = settings.MaxNameLength
)

// Header is what is known of a league as a whole.
type Header struct {
	ID       int64     `json:"-"`
	Server   string    `json:"server,omitempty"`
	Channel  string    `json:"-"`
	Creator  string    `json:"-"`
	Name     string    `json:"name"`
	Seed     uint64    `json:"seed,string"`
	Created  time.Time `json:"created,omitzero"`
	Finished time.Time `json:"finished,omitzero"`
	Filed    bool      `json:"-"` // it came as a past event of a circuit, and its channel has no posts of it

	Zone              string    `json:"zone,omitempty"`
	PairingSchedule   string    `json:"pairing_schedule,omitempty"`
	StandingsSchedule string    `json:"standings_schedule,omitempty"`
	Starts            time.Time `json:"starts,omitzero"`
	NextPairing       time.Time `json:"next_pairing,omitzero"` // while no round is open
	NextStandings     time.Time `json:"next_standings,omitzero"`
	Season            Window    `json:"season,omitzero"`   // the time for open play: to season-ends, or later after an outage
	CheckIn           Window    `json:"check_in,omitzero"` // the time to check in, at whose end round 1 is paired
	Break             Window    `json:"break,omitzero"`    // the wait for an evening's next round or playoff stage
	Hold              Hold      `json:"hold,omitempty"`
	StoodDown         bool      `json:"-"` // it is paused because play goes on in an imported copy
	Due               time.Time `json:"-"` // when Tick is next needed; may be early, never late

	// Counters, so that an old button never comes to mean something new.
	LastTable  int `json:"last_table"`
	LastReport int `json:"last_report"`
	LastGame   int `json:"last_game,omitempty"`
}

// Over reports whether the league has finished.
func (h *Header) Over() bool { return !h.Finished.IsZero() }

// Data is every stored fact of a league, each list in the order of its IDs.
type Data struct {
	Header
	Phases   []*Phase   `json:"phases"`
	Entrants []*Entrant `json:"entrants"`
	Rounds   []*Round   `json:"rounds"`
	Tables   []*Table   `json:"tables"`
}

// League is Data with the indexes and cached standings that make reading it quick.
// Any number of goroutines may read it, except while an Edit is committed.
type League struct {
	Header
	phases   rows[Phase, *Phase]
	entrants rows[Entrant, *Entrant]
	rounds   rows[Round, *Round]
	tables   rows[Table, *Table]

	byAccount          index[string, *Entrant]
	byEntrant, byRound index[int, []*Table]
	undecided          map[*Table]bool // as of the last commit

	cutting time.Time // in the draft that makes the cut, its time

	rankings  *rankings       // shared with its drafts
	standings *standingsCache // nil in a draft, which changes without notice
}

// FromData indexes data that is known to be sound. Data from outside must pass Validate first.
func FromData(data Data) *League {
	l := unindexed(data)
	l.reindex()
	l.undecided = map[*Table]bool{}
	for _, t := range lists.Filter(data.Tables, (*Table).Undecided) {
		l.undecided[t] = true
	}
	return l
}

func unindexed(data Data) *League {
	l := &League{Header: data.Header, rankings: &rankings{}, standings: &standingsCache{}}
	l.phases.list, l.entrants.list, l.rounds.list, l.tables.list = data.Phases, data.Entrants, data.Rounds, data.Tables
	return l
}

// Data lists the league's own rows.
func (l *League) Data() Data {
	return Data{Header: l.Header, Phases: l.Phases(), Entrants: l.Entrants(), Rounds: l.Rounds(), Tables: l.Tables()}
}

// Size counts the league's entrants and tables.
func (l *League) Size() int { return len(l.entrants.list) + len(l.tables.list) }

func (l *League) reindex() {
	l.byAccount = newIndex[string, *Entrant](len(l.entrants.list))
	l.byEntrant = newIndex[int, []*Table](len(l.entrants.list))
	l.byRound = newIndex[int, []*Table](len(l.rounds.list))
	for _, listed := range l.entrants.list {
		if account := l.entrants.peek(listed).Account; account != "" {
			l.byAccount.own[account] = listed
		}
	}
	for _, listed := range l.tables.list {
		l.index(listed)
	}
}

func (l *League) index(listed *Table) {
	t := l.tables.peek(listed)
	l.byRound.own[t.Round] = insertInOrder(l.byRound.get(t.Round), listed, func(a, b *Table) int {
		return a.placeInRound() - b.placeInRound()
	})
	for _, seat := range t.Seats {
		l.indexSeat(seat.Entrant, listed)
	}
}

func (t *Table) placeInRound() int {
	if t.InOpenPlay() || t.Solo() {
		return MaxPlayers + t.ID
	}
	return t.Number
}

func (l *League) indexSeat(entrant int, listed *Table) {
	l.byEntrant.own[entrant] = insertInOrder(l.byEntrant.get(entrant), listed, earlierTable)
}

func earlierTable(a, b *Table) int { return cmp.Or(a.Round-b.Round, a.ID-b.ID) }

func (l *League) unindexSeat(entrant int, listed *Table) {
	l.byEntrant.own[entrant] = withoutRows(l.byEntrant.get(entrant), []*Table{listed})
}

// insertInOrder searches from the end, where nearly every new table belongs. It moves nothing
// within the list that it is given, which a draft shares with its league.
func insertInOrder(tables []*Table, t *Table, compare func(a, b *Table) int) []*Table {
	at := len(tables)
	for at > 0 && compare(tables[at-1], t) > 0 {
		at--
	}
	if at == len(tables) {
		return append(tables, t)
	}
	return slices.Insert(slices.Clip(tables), at, t)
}

// Tables lists every table, in the order in which they were made.
func (l *League) Tables() []*Table { return l.tables.handAll(l.tables.list) }

// Begun reports whether the league has any table.
func (l *League) Begun() bool { return len(l.tables.list) > 0 }

// Table returns a table, or nil if it has been taken back.
func (l *League) Table(id int) *Table { return l.tables.hand(l.tables.listed(id)) }

// TablesIn lists a round's tables by number, then its byes and missed rounds.
func (l *League) TablesIn(round int) []*Table { return l.tables.handAll(l.byRound.get(round)) }

// OpenPlayTables lists open play's games and queue tables, in the order in which they were made.
func (l *League) OpenPlayTables() []*Table { return l.TablesIn(noRound) }

// TablesOf lists an entrant's tables, earliest first.
func (l *League) TablesOf(p *Entrant) []*Table { return l.tables.handAll(l.byEntrant.get(p.ID)) }

// TableIn returns an entrant's table in a round, or nil.
func (l *League) TableIn(p *Entrant, round int) *Table {
	for _, t := range slices.Backward(l.byEntrant.get(p.ID)) {
		if t.Round == round {
			return l.tables.hand(t)
		}
	}
	return nil
}

// Undecided lists the tables whose result is missing or can still be disputed, or whose bonuses can still change.
func (l *League) Undecided() []*Table { return l.tables.handAll(l.undecidedAsListed()) }

// undecidedAsListed looks only at the tables that were undecided at the last commit, or have been taken up since.
func (l *League) undecidedAsListed() []*Table {
	listed := slices.AppendSeq(slices.Collect(maps.Keys(l.undecided)), maps.Keys(l.tables.copies))
	listed = lists.Filter(listed, func(t *Table) bool { return l.tables.peek(t).Undecided() && l.tables.listed(t.ID) == t })
	slices.SortFunc(listed, func(a, b *Table) int { return a.ID - b.ID })
	return slices.Compact(listed)
}

// recentTables bounds how far back an entrant's tables are searched for one to act on,
// so that a report costs the same in a long open-play season as in a short one.
const recentTables = MaxRounds + 16

// RecentOf lists those of an entrant's recent tables that pass a test, latest first.
func (l *League) RecentOf(p *Entrant, test func(*Table) bool) []*Table {
	tables := l.SelectTablesOf(p.ID).Latest(recentTables).Where(test)
	slices.Reverse(tables)
	return tables
}

// Copy returns a league that no later edit reaches, for slow reading that must not hold this one up.
func (l *League) Copy() *League {
	own := FromData(Data{Header: l.Header, Phases: l.phases.copied(), Entrants: l.entrants.copied(), Rounds: l.rounds.copied(),
		Tables: l.tables.copied()})
	own.rankings = l.rankings
	return own
}

func (r *rows[Row, P]) copied() []*Row {
	list := make([]*Row, len(r.list))
	for i, listed := range r.list {
		list[i] = P(r.peek(listed)).Detached()
	}
	return list
}

// New makes an empty league. Its first edit must be Found, FoundAfter or Adopt.
func New(header Header, first settings.Settings) *League {
	return FromData(Data{Header: header, Phases: []*Phase{{ID: 1, Name: FirstPhaseName, Settings: first}}})
}

// FirstPhaseName is what the first phase is called until a moderator names it.
const FirstPhaseName = "Main"

// CheckName refuses the name of a league, a phase or a player that is empty or too long.
func CheckName(of phrase.Phrase, name string) error {
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return phrase.Refuse("Give %s a name of 1 to %s characters.", of, MaxNameLength)
	}
	return nil
}

// CheckRunning refuses a league that has finished.
func (l *League) CheckRunning() error {
	if l.Over() {
		return phrase.Refuse("%s has finished. A moderator can take that back with `/league reopen`.", l.Name)
	}
	return nil
}

// CheckInPlay refuses what players do in a league that has finished, or whose play goes on in a copy.
func (l *League) CheckInPlay() error {
	if l.StoodDown && !l.Over() {
		return phrase.Refuse("Play in %s has moved to a copy in another channel, so nothing counts here. Go on there, or ask a moderator.",
			l.Name)
	}
	return l.CheckRunning()
}

// Circuit is the name of the circuit that the league counts toward, or "".
func (l *League) Circuit() string { return l.Settings().Circuit }

// Copies reports whether a file is an export of the league.
func (l *League) Copies(data *Data) bool {
	return data.Server == l.Server && data.Seed == l.Seed && data.Created.Equal(l.Created)
}
