package league

import (
	"maps"
	"slices"
	"time"

	"podium/league/phrase"
)

// Changes is what one Edit did: copies of the rows that it made or changed, the rows that it
// removed, and what it has to tell. Removals come first, and a table's reports go with it.
type Changes struct {
	Header        Header
	Replace       bool // the rows here are the whole league
	Phases        []Phase
	Entrants      []Entrant
	Rounds        []Round
	Tables        []Table
	Reports       []Report
	RemovedPhases []int
	RemovedRounds []int
	RemovedTables []int
	Log           []LogEntry
	Posts         []Post
}

// Edit is a change to a league in the making. Its methods are the league's operations.
// They change the league in place, so nobody else may read it until the changes are saved
// or rolled back.
type Edit struct {
	*League
	Actor Member
	Now   time.Time
	Sure  bool      // the actor has answered the operation's Question with yes
	Asked *Question // what the operation asked, or would have without Sure

	before   Data
	undo     []func()
	reshaped bool // the indexes no longer fit before
	ticked   bool
	changes  Changes
	phases   map[*Phase]bool
	entrants map[*Entrant]bool
	rounds   map[*Round]bool
	tables   map[*Table]bool
	reports  map[*Report]bool
}

// Apply runs operations on the league. If they fail or panic, the league is as it was.
// Otherwise it returns the changes to save, and a rollback to call if saving fails.
// Several edits may be stacked, and rolled back last first.
func (l *League) Apply(actor Member, now time.Time, operate func(*Edit) error) (changes Changes, rollback func(), err error) {
	e := &Edit{
		League: l, Actor: actor, Now: now.UTC().Truncate(time.Second), before: l.Data,
		phases: map[*Phase]bool{}, entrants: map[*Entrant]bool{}, rounds: map[*Round]bool{},
		tables: map[*Table]bool{}, reports: map[*Report]bool{},
	}
	done := false
	defer func() {
		if !done {
			e.rollback()
		}
	}()
	if err := operate(e); err != nil {
		return Changes{}, nil, err
	}
	e.proceed()
	e.updateDue()
	done = true
	return e.collect(), e.rollback, nil
}

func (e *Edit) rollback() {
	for _, undo := range slices.Backward(e.undo) {
		undo()
	}
	e.Data = e.before
	if e.reshaped {
		e.reindex()
	}
	if e.reshaped || len(e.undo) > 0 {
		e.cache.clear()
	}
}

func (e *Edit) collect() Changes {
	c := e.changes
	c.Header = e.Header
	if c.Replace {
		e.phases, e.entrants, e.rounds = setOf(e.Phases), setOf(e.Entrants), setOf(e.Rounds)
		e.tables, e.reports = setOf(e.Tables), setOf(e.Reports)
	}
	c.Phases = copies(e.phases, func(p *Phase) int { return p.ID })
	c.Entrants = copies(e.entrants, func(p *Entrant) int { return p.ID })
	c.Rounds = copies(e.rounds, func(r *Round) int { return r.Number })
	c.Tables = copies(e.tables, func(t *Table) int { return t.ID })
	c.Reports = copies(e.reports, func(r *Report) int { return r.ID })
	return c
}

func copies[Row any](rows map[*Row]bool, id func(*Row) int) []Row {
	var out []Row
	for _, row := range slices.SortedFunc(maps.Keys(rows), func(a, b *Row) int { return id(a) - id(b) }) {
		out = append(out, *row)
	}
	return out
}

// remember marks a row as changed and keeps what it was. It reports whether that is news.
func remember[Row any](e *Edit, changed map[*Row]bool, row *Row) bool {
	if changed[row] {
		return false
	}
	changed[row] = true
	old := *row
	e.undo = append(e.undo, func() { *row = old })
	return true
}

// Every write to a row goes through one of the change methods below.

func (e *Edit) changePhase(p *Phase) *Phase {
	remember(e, e.phases, p)
	e.cache.clear()
	return p
}

func (e *Edit) changeEntrant(p *Entrant) *Entrant {
	remember(e, e.entrants, p)
	return p
}

func (e *Edit) changeRound(r *Round) *Round {
	remember(e, e.rounds, r)
	return r
}

func (e *Edit) changeTable(t *Table) *Table {
	if remember(e, e.tables, t) {
		t.Seats = slices.Clone(t.Seats)
	}
	return t
}

func (e *Edit) changeReport(r *Report) *Report {
	remember(e, e.reports, r)
	return r
}

// rescore notes that the standings have changed.
func (e *Edit) rescore() {
	e.cache.clear()
	if len(e.Tables) > 0 {
		e.postOnce(Post{Kind: PostLiveStandings, Refresh: true})
	}
}

func (e *Edit) addPhase(p *Phase) {
	p.ID = len(e.Phases) + 1
	e.Phases = append(slices.Clip(e.Phases), e.changePhase(p))
}

// keepPhases removes every phase after the first few.
func (e *Edit) keepPhases(kept int) {
	for _, p := range e.Phases[kept:] {
		delete(e.phases, e.changePhase(p))
		e.changes.RemovedPhases = append(e.changes.RemovedPhases, p.ID)
	}
	e.Phases = e.Phases[:kept]
}

func (e *Edit) addEntrant(p *Entrant) *Entrant {
	p.ID = len(e.Entrants) + 1
	e.Entrants = append(e.Entrants, e.changeEntrant(p))
	if p.Account != "" {
		account := p.Account
		e.byAccount[account] = p
		e.undo = append(e.undo, func() { delete(e.byAccount, account) })
	}
	e.cache.clear()
	return p
}

// addTable seats entrants at t and gives it its ID.
func (e *Edit) addTable(t *Table, entrants ...int) *Table {
	e.LastTable++
	t.ID, t.Created = e.LastTable, e.Now
	for _, id := range entrants {
		t.Seats = append(t.Seats, Seat{Entrant: id, Deck: e.Entrant(id).Deck})
	}
	e.Tables = append(e.Tables, t)
	e.tables[t] = true
	e.index(t)
	e.undo = append(e.undo, func() { e.unindex(t) })
	return t
}

func (e *Edit) removeTables(tables []*Table) {
	if len(tables) == 0 {
		return
	}
	gone := map[int]bool{}
	for _, t := range tables {
		gone[t.ID] = true
		delete(e.tables, t)
		e.changes.RemovedTables = append(e.changes.RemovedTables, t.ID)
		e.refreshReports(t)
		if !t.Solo() {
			e.refresh(t)
		}
		if !t.Final {
			e.closeThread(t)
		}
	}
	maps.DeleteFunc(e.reports, func(r *Report, _ bool) bool { return gone[r.Table] })
	e.Tables = filter(e.Tables, func(t *Table) bool { return !gone[t.ID] })
	e.Reports = filter(e.Reports, func(r *Report) bool { return !gone[r.Table] })
	e.reshaped = true
	e.reindex()
	e.rescore()
}

// replaceAll marks every row as new.
func (e *Edit) replaceAll() {
	e.changes.Replace, e.reshaped = true, true
	e.reindex()
	e.cache.clear()
}

func setOf[Row any](rows []*Row) map[*Row]bool {
	set := make(map[*Row]bool, len(rows))
	for _, row := range rows {
		set[row] = true
	}
	return set
}

func (e *Edit) log(sentence string, values ...any) {
	e.changes.Log = append(e.changes.Log, LogEntry{At: e.Now, Actor: e.Actor, Text: phrase.Say(sentence, values...)})
}

// ask returns a Question unless the actor has already said yes.
func (e *Edit) ask(action string, question phrase.Phrase) error {
	e.Asked = &Question{Phrase: question, Action: action}
	if e.Sure {
		return nil
	}
	return *e.Asked
}

func (l *League) checkRunning() error {
	if l.Over() {
		return phrase.Refuse("%s has finished. A moderator can take that back with `/league reopen`.", l.Name)
	}
	return nil
}
