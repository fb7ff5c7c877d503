package storage

import (
	"errors"

	"podium/league"
	"podium/league/phrase"
)

const maxUnfinished = 100 // leagues in a server

var (
	byID = []string{"league_id", "id"}

	savePhases   = upsertInto("phases", byID, "data")
	saveEntrants = upsertInto("entrants", byID, "account", "played", "final_rank", "badge", "data")
	saveRounds   = upsertInto("rounds", byID, "data")
	saveTables   = upsertInto("tables", byID, "seating", "thread", "data")
	saveReports  = upsertInto("reports", byID, "table_id", "data")
	addSeats     = insertInto("seats", "league_id", "table_id", "entrant", "round")
	addLog       = insertInto("log_entries", "league_id", "id", "data")
	addPosts     = insertInto("posts", "league_id", "created", "data")
	addRequests  = insertInto("requests", "id", "made").then("ON CONFLICT DO NOTHING")

	saveTablesSeatedAsBefore = saveTables.then("WHERE tables.seating = excluded.seating")
)

// errConflict says that another process changed the league first.
var errConflict = errors.New("the league has changed")

// save writes the savings of different leagues, with each kind of row in shared statements.
func (tx *transaction) save(savings []*saving) error {
	var requests, phases, entrants, rounds, reports, log, posts []row
	for _, s := range savings {
		if err := tx.saveHeader(s); err != nil {
			return err
		}
		if err := tx.removeRows(s); err != nil {
			return err
		}
		requests = append(requests, s.requests...)
		phases = s.own(phases, inOrder(s.phases)...)
		entrants = s.own(entrants, inOrder(s.entrants)...)
		rounds = s.own(rounds, inOrder(s.rounds)...)
		for _, r := range inOrder(s.reports) {
			reports = s.own(reports, r.row)
		}
		log, posts = s.own(log, s.log...), s.own(posts, s.posts...)
	}
	switch added, err := tx.run(addRequests, requests); {
	case err != nil:
		return err
	case added < len(requests):
		return ErrRepeated
	}
	if err := tx.saveTables(savings); err != nil {
		return err
	}
	for _, step := range []struct {
		bulk
		rows []row
	}{{savePhases, phases}, {saveEntrants, entrants}, {saveRounds, rounds}, {saveReports, reports}, {addLog, log}, {addPosts, posts}} {
		if _, err := tx.run(step.bulk, step.rows); err != nil {
			return err
		}
	}
	return nil
}

// saveHeader claims the league's next version, or gives a new league its ID.
func (tx *transaction) saveHeader(s *saving) error {
	h, isNew := &s.now, s.from.version == 0
	if isNew {
		s.id = 0
	}
	if !h.Over() && (isNew || s.was.Over() || h.Channel != s.was.Channel) {
		if err := checkRoom(tx, s.id, h); err != nil {
			return err
		}
	}
	columns := columnsOf(h)
	args := append(row{s.to.version, s.to.logged, s.header}, columns[:]...)
	switch {
	case isNew:
		return tx.row(`INSERT INTO leagues (version, logged, data, server, channel, private, creator, name, finished, due)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING id`, args...).Scan(&s.id)
	case columns == columnsOf(&s.was): // as after most reports; it spares the indexes
		return tx.require(errConflict, "UPDATE leagues SET version = $1, logged = $2, data = $3 WHERE id = $4 AND version = $5",
			append(args[:3], s.id, s.from.version)...)
	}
	return tx.require(errConflict, `UPDATE leagues
		SET version = $1, logged = $2, data = $3, server = $4, channel = $5, private = $6, creator = $7, name = $8, finished = $9, due = $10
		WHERE id = $11 AND version = $12`, append(args, s.id, s.from.version)...)
}

func columnsOf(h *league.Header) [7]any {
	return [...]any{h.Server, h.Channel, h.Private, h.Creator, h.Name, toMicros(h.Finished), toMicros(h.Due)}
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
		return phrase.Refuse("%s is still running in that channel, and a channel holds one league at a time. End it with `/league finish`, or use another channel.", *occupant)
	case others >= maxUnfinished:
		return phrase.Refuse("This server already has %s unfinished leagues, which is the limit. End one with `/league finish` first.", maxUnfinished)
	}
	return nil
}

func (tx *transaction) removeRows(s *saving) error {
	for _, kind := range []struct {
		table, column string
		ids           []int
	}{
		{"phases", "id", s.removedPhases}, {"entrants", "id", nil}, {"rounds", "id", s.removedRounds},
		{"tables", "id", s.removedTables}, {"seats", "table_id", s.removedTables}, {"reports", "table_id", s.removedTables},
	} {
		var err error
		if s.replace {
			err = tx.exec("DELETE FROM "+kind.table+" WHERE league_id = $1", s.id)
		} else {
			err = remove(tx, s.id, kind.table, kind.column, kind.ids)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// saveTables writes the seats of new tables, and those of old ones only if any has been reseated.
func (tx *transaction) saveTables(savings []*saving) error {
	var old, tables, seats []row
	for _, s := range savings {
		for _, id := range s.oldTables() {
			old = s.own(old, s.tables[id].row)
		}
	}
	unmoved, err := tx.run(saveTablesSeatedAsBefore, old)
	if err != nil {
		return err
	}
	reseated := unmoved < len(old)
	for _, s := range savings {
		pending := inOrder(s.tables)
		if !reseated {
			pending = pending[len(s.oldTables()):]
		} else if err := remove(tx, s.id, "seats", "table_id", s.oldTables()); err != nil {
			return err
		}
		for _, t := range pending {
			tables, seats = s.own(tables, t.row), s.own(seats, t.seats...)
		}
	}
	if _, err := tx.run(saveTables, tables); err != nil {
		return err
	}
	_, err = tx.run(addSeats, seats)
	return err
}
