package storage

import (
	"context"
	"errors"
	"fmt"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"
)

// job is a write that waits for its commit.
type job struct {
	run  func(tx *gorm.DB) error
	done chan error
}

// errCommit marks a failure of the commit itself. On PostgreSQL the write may stand all the same:
// a connection can break after its commit has gone through.
var errCommit = errors.New("the commit failed")

// write is the one way in for writes, and returns once run's are durable or have failed. run may be
// made again after a rollback. ctx counts only until its turn has come, so that it leaves no doubt.
func (s *Store) write(ctx context.Context, run func(tx *gorm.DB) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	j := job{run, make(chan error, 1)}
	select {
	case s.jobs <- j:
		return explain(<-j.done)
	case <-ctx.Done():
		return ctx.Err()
	case <-s.open.Done():
		return errClosed
	}
}

// serveWrites folds the writes that are waiting into one commit, as a disk takes only so many a second.
func (s *Store) serveWrites() {
	for {
		select {
		case first := <-s.jobs:
			s.commit(s.gather(first))
		case <-s.open.Done():
			return
		}
	}
}

func (s *Store) gather(jobs ...job) []job {
	for len(jobs) < s.fold {
		select {
		case j := <-s.jobs:
			jobs = append(jobs, j)
		default:
			return jobs
		}
	}
	return jobs
}

// commit answers some jobs. One fails only when it has failed on its own.
func (s *Store) commit(jobs []job) {
	err := s.transact(jobs)
	for _, j := range jobs {
		if err != nil && len(jobs) > 1 && sqliteCode(err) != sqliteBusy {
			j.done <- s.transact([]job{j})
		} else {
			j.done <- err
		}
	}
}

func (s *Store) transact(jobs []job) error {
	ran := false
	err := s.writer.Transaction(func(tx *gorm.DB) error {
		for _, j := range jobs {
			if err := j.run(tx); err != nil {
				return err
			}
		}
		ran = true
		return nil
	})
	if err != nil && ran {
		s.writer.Exec("ROLLBACK") // SQLite leaves the transaction open on its one connection, and with it the write lock
		return fmt.Errorf("%w: %w", errCommit, err)
	}
	return err
}

// explain marks the error of a full disk.
func explain(err error) error {
	if sqliteCode(err) == sqliteFull || postgresCode(err) == postgresDiskFull {
		return fmt.Errorf("%w: %w", ErrDiskFull, err)
	}
	return err
}

// upsert writes rows, each in place of any that has its key.
func upsert[Row any](tx *gorm.DB, rows []Row) error {
	return tx.Clauses(clause.OnConflict{UpdateAll: true}).Create(rows).Error
}

// changedOne is a statement's error, or else missing if it changed no row.
func changedOne(result *gorm.DB, missing error) error {
	if result.Error == nil && result.RowsAffected == 0 {
		return missing
	}
	return result.Error
}

// inTurn runs steps until one fails.
func inTurn(steps ...func() error) error {
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}
