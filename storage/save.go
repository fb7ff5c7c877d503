package storage

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"podium/league"
)

const (
	maxUnfinished = 100 // leagues in a server

	requestMemory = time.Hour // Discord gives up on an interaction after a quarter of that
	pruneInterval = time.Minute
)

var (
	byID = []string{"id"}

	savePhases   = upsertInto("phases", byID, "data")
	saveEntrants = upsertInto("entrants", byID, "account", "played", "final_rank", "badge", "data")
	saveRounds   = upsertInto("rounds", byID, "data")
	saveTables   = upsertInto("tables", byID, "seating", "thread", "data")
	saveReports  = upsertInto("reports", byID, "table_id", "data")
	addSeats     = insertInto("seats", "table_id", "entrant", "round")
	addLog       = insertInto("log_entries", "id", "data")
	addPosts     = insertInto("posts", "created", "data")

	removePhases  = deleteFrom("phases", "id")
	removeRounds  = deleteFrom("rounds", "id")
	removeTables  = deleteFrom("tables", "id")
	removeSeats   = deleteFrom("seats", "table_id")
	removeReports = deleteFrom("reports", "table_id")
)

// errConflict says that another process changed the league first.
var errConflict = errors.New("the league has changed")

// revision is how far a league has got. Every save raises its version.
type revision struct{ version, logged int64 }

// saving is some stacked edits of one league, encoded before the write lock is taken.
type saving struct {
	was, now league.Header
	header   string // now, encoded
	from, to revision
	edits    []encodedEdit
	posts    bool
}

type encodedEdit struct {
	Write
	replace  bool
	removals []step
	tables   []tableRow
	rows     []step
}

type tableRow struct {
	league.Table
	fresh         bool
	seating, data string
}

func newSaving(header league.Header, from revision) *saving {
	return &saving{was: header, now: header, from: from, to: revision{from.version + 1, from.logged}}
}

// encoder keeps the first error, so that rows can be listed without a check for each.
type encoder struct{ err error }

func (e *encoder) json(row any) string {
	data, err := json.Marshal(row)
	e.err = cmp.Or(e.err, err)
	return string(data)
}

// add encodes the edit that has just been applied to l, unless it changed nothing.
func (s *saving) add(w Write, l *league.League, c league.Changes) (changed bool, err error) {
	var encode encoder
	var phases, entrants, rounds, reports, log, posts []any
	for _, p := range c.Phases {
		phases = append(phases, p.ID, encode.json(&p))
	}
	for _, p := range c.Entrants {
		played := l.Over() && (p.FinalRank > 0 || len(l.TablesOf(&p)) > 0)
		entrants = append(entrants, p.ID, p.Account, played, p.FinalRank, p.Badge, encode.json(&p))
	}
	for _, r := range c.Rounds {
		rounds = append(rounds, r.Number, encode.json(&r))
	}
	for _, r := range c.Reports {
		reports = append(reports, r.ID, r.Table, encode.json(&r))
	}
	for i, entry := range c.Log {
		log = append(log, s.to.logged+int64(i)+1, encode.json(logRow(entry)))
	}
	for _, p := range c.Posts {
		posts = append(posts, toMicros(w.Now), encode.json(&p))
	}
	gone := arguments(c.RemovedTables)
	edit := encodedEdit{
		Write: w, replace: c.Replace,
		removals: withRows(
			step{removePhases, arguments(c.RemovedPhases)}, step{removeRounds, arguments(c.RemovedRounds)},
			step{removeTables, gone}, step{removeSeats, gone}, step{removeReports, gone}),
		rows: withRows(
			step{savePhases, phases}, step{saveEntrants, entrants}, step{saveRounds, rounds},
			step{saveReports, reports}, step{addLog, log}, step{addPosts, posts}),
	}
	for _, t := range c.Tables {
		edit.tables = append(edit.tables, tableRow{t, c.Replace || t.ID > s.now.LastTable, seating(&t), encode.json(&t)})
	}
	if c.Header == s.now && !c.Replace && len(edit.removals)+len(edit.rows)+len(edit.tables) == 0 {
		return false, nil
	}
	header := encode.json(&c.Header)
	if encode.err != nil {
		return false, encode.err
	}
	s.now, s.header, s.edits = c.Header, header, append(s.edits, edit)
	s.to.logged += int64(len(c.Log))
	s.posts = s.posts || len(posts) > 0
	return true, nil
}

func withRows(steps ...step) []step {
	var kept []step
	for _, s := range steps {
		if len(s.args) > 0 {
			kept = append(kept, s)
		}
	}
	return kept
}

func seating(t *league.Table) string {
	text := strconv.Itoa(t.Round) + ":"
	for _, seat := range t.Seats {
		text += " " + strconv.Itoa(seat.Entrant)
	}
	return text
}

// write saves the edits, and returns the league's ID. A league with no version yet is inserted.
func (s *saving) write(tx *transaction) (id int64, err error) {
	for _, edit := range s.edits {
		if edit.Request != "" {
			err := tx.require(ErrRepeated, "INSERT INTO requests (id, made) VALUES ($1, $2) ON CONFLICT DO NOTHING", edit.Request, toMicros(edit.Now))
			if err != nil {
				return 0, err
			}
		}
	}
	if id, err = s.writeHeader(tx); err != nil {
		return 0, err
	}
	for _, edit := range s.edits {
		if err := edit.write(tx, id); err != nil {
			return 0, err
		}
	}
	return id, nil
}

func (s *saving) writeHeader(tx *transaction) (id int64, err error) {
	h, isNew := &s.now, s.from.version == 0
	if !isNew {
		id = s.was.ID
	}
	if !h.Over() && (isNew || s.was.Over() || h.Channel != s.was.Channel) {
		if err := checkRoom(tx, id, h); err != nil {
			return 0, err
		}
	}
	columns := []any{s.to.version, s.to.logged, h.Server, h.Channel, h.Private, h.Creator, h.Name, toMicros(h.Finished), toMicros(h.Due), s.header}
	if isNew {
		err = tx.row(`INSERT INTO leagues (version, logged, server, channel, private, creator, name, finished, due, data)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`, columns...).Scan(&id)
		return id, err
	}
	return id, tx.require(errConflict, `UPDATE leagues
		SET version = $1, logged = $2, server = $3, channel = $4, private = $5, creator = $6, name = $7, finished = $8, due = $9, data = $10
		WHERE id = $11 AND version = $12`, append(columns, id, s.from.version)...)
}

// checkRoom refuses an unfinished league that its channel or its server has no place for.
func checkRoom(tx *transaction, id int64, h *league.Header) error {
	if tx.lock != "" {
		if err := tx.exec(tx.lock, "server "+h.Server); err != nil {
			return err
		}
	}
	var others int
	var occupant *string
	err := tx.row("SELECT count(*), max(CASE WHEN channel = $1 THEN name END) FROM leagues WHERE server = $2 AND finished = 0 AND id <> $3",
		h.Channel, h.Server, id).Scan(&others, &occupant)
	switch {
	case err != nil:
		return err
	case occupant != nil:
		return league.Refuse("%s is still running in that channel, and a channel holds one league at a time. End it with `/league finish`, or use another channel.", *occupant)
	case others >= maxUnfinished:
		return league.Refuse("This server already has %s unfinished leagues, which is the limit. End one with `/league finish` first.", maxUnfinished)
	}
	return nil
}

func (e *encodedEdit) write(tx *transaction, id int64) error {
	if e.replace {
		for _, table := range []string{"phases", "entrants", "rounds", "tables", "seats", "reports"} {
			if err := tx.exec("DELETE FROM "+table+" WHERE league_id = $1", id); err != nil {
				return err
			}
		}
	}
	if err := tx.run(id, e.removals...); err != nil {
		return err
	}
	if err := e.writeTables(tx, id); err != nil {
		return err
	}
	return tx.run(id, e.rows...)
}

// writeTables touches seats only where they have changed, and frees them all before it fills any.
func (e *encodedEdit) writeTables(tx *transaction, id int64) error {
	var reseated, tables, seats []any
	for _, t := range e.tables {
		if !t.fresh {
			changed, err := tx.change("UPDATE tables SET thread = $1, data = $2 WHERE league_id = $3 AND id = $4 AND seating = $5", t.Thread, t.data, id, t.ID, t.seating)
			if err != nil {
				return err
			}
			if changed > 0 {
				continue
			}
			reseated = append(reseated, t.ID)
		}
		tables = append(tables, t.ID, t.seating, t.Thread, t.data)
		for _, seat := range t.Seats {
			seats = append(seats, t.ID, seat.Entrant, t.Round)
		}
	}
	return tx.run(id, step{removeSeats, reseated}, step{saveTables, tables}, step{addSeats, seats})
}
