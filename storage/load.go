package storage

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"podium/league"
)

const decodeBatch = 512 // rows

// Read calls read with a league as last committed, by any process. read must not change the
// league, keep any part of it, or call Read or Update for it; updates to it wait meanwhile.
func (s *Store) Read(ctx context.Context, id int64, read func(*league.League) error) error {
	version, err := s.version(ctx, id)
	if err != nil {
		return err
	}
	e := s.cache.hold(id)
	defer s.cache.release(e)
	e.RLock()
	if e.version < version {
		e.RUnlock()
		e.Lock()
		err := s.catchUp(e, version)
		e.Unlock()
		if err != nil {
			return err
		}
		e.RLock()
	}
	defer e.RUnlock()
	return read(e.league)
}

func (s *Store) version(ctx context.Context, id int64) (version int64, err error) {
	err = s.query(ctx, func(row *sql.Rows) error { return row.Scan(&version) }, "SELECT version FROM leagues WHERE id = $1", id)
	if err == nil && version == 0 {
		s.cache.forget(id)
		return 0, ErrNotFound
	}
	return version, err
}

// catchUp loads a locked league if it is older than version. Everyone who waits shares the
// load, so no one caller's context may cancel it.
func (s *Store) catchUp(e *entry, version int64) error {
	if e.version >= version {
		return nil
	}
	data, at, err := s.load(s.open, e.id)
	if errors.Is(err, sql.ErrNoRows) {
		return ErrNotFound
	}
	if err != nil {
		return fmt.Errorf("loading league %d: %w", e.id, err)
	}
	e.league, e.revision = league.Open(data), at
	s.cache.weigh(e)
	return nil
}

func (s *Store) load(ctx context.Context, id int64) (data league.Data, at revision, err error) {
	defer s.takeTurn()()
	snapshot, err := s.reads.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return data, at, err
	}
	defer func() { _ = snapshot.Rollback() }()
	var header []byte
	var due int64
	err = snapshot.QueryRow("SELECT version, logged, channel, private, creator, due, data FROM leagues WHERE id = $1", id).
		Scan(&at.version, &at.logged, &data.Channel, &data.Private, &data.Creator, &due, &header)
	if err != nil {
		return data, at, err
	}
	data.ID, data.Due = id, fromMicros(due)
	return data, at, errors.Join(
		json.Unmarshal(header, &data.Header),
		loadRows(snapshot, id, "data FROM phases", &data.Phases, nil),
		loadRows(snapshot, id, "data FROM entrants", &data.Entrants, nil),
		loadRows(snapshot, id, "data FROM rounds", &data.Rounds, nil),
		loadRows(snapshot, id, "data, thread FROM tables", &data.Tables, func(t *league.Table) *string { return &t.Thread }),
		loadRows(snapshot, id, "data FROM reports", &data.Reports, nil),
	)
}

// loadRows reads one kind of row. extra, if set, is the field that a second column fills.
func loadRows[Row any](snapshot *sql.Tx, id int64, source string, into *[]*Row, extra func(*Row) *string) error {
	rows, err := snapshot.Query("SELECT "+source+" WHERE league_id = $1 ORDER BY id", id)
	if err != nil {
		return err
	}
	decoding := new(errgroup.Group)
	decoding.SetLimit(runtime.GOMAXPROCS(0))
	var documents [][]byte
	err = eachRow(rows, func(rows *sql.Rows) error {
		var document []byte
		row, columns := new(Row), []any{&document}
		if extra != nil {
			columns = append(columns, extra(row))
		}
		err := rows.Scan(columns...)
		*into, documents = append(*into, row), append(documents, document)
		if len(documents) == decodeBatch {
			decode(decoding, documents, *into)
			documents = nil
		}
		return err
	})
	decode(decoding, documents, *into)
	return errors.Join(err, decoding.Wait())
}

// decode fills the last of the rows, on another core while more are fetched.
func decode[Row any](decoding *errgroup.Group, documents [][]byte, rows []*Row) {
	decoding.Go(func() error {
		for i, row := range rows[len(rows)-len(documents):] {
			if err := json.Unmarshal(documents[i], row); err != nil {
				return err
			}
		}
		return nil
	})
}
