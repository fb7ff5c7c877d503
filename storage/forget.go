package storage

import (
	"context"
	"crypto/rand"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/roster"
)

// Forget takes an account out of all that is kept for a server, and returns the name that its
// results keep there. If it fails halfway, running it again does the rest.
func (s *Store) Forget(ctx context.Context, server, account string, now time.Time) (becomes string, err error) {
	s.forgetting.Lock() // or two people could be given one name
	defer s.forgetting.Unlock()
	if becomes, err = s.freeFormerName(ctx, server); err != nil {
		return "", err
	}
	ids, err := s.leaguesKnowing(ctx, server, account)
	if err != nil {
		return "", err
	}
	for _, id := range ids { // one by one, so that other servers' writes get their turns
		err := s.Update(ctx, Write{League: id, Now: now}, func(e *league.Edit) error {
			roster.Forget(e, account, becomes, rand.Text())
			return nil
		})
		if err != nil && !errors.Is(err, ErrNotFound) {
			return "", err
		}
	}
	return becomes, s.write(ctx, func(tx *gorm.DB) error {
		return inTurn(
			func() error { return tx.Delete(&zoneRow{}, "server = ? AND account = ?", server, account).Error },
			func() error { return tx.Delete(&requestRow{}, "id LIKE ?", containing(server+":"+account)).Error }, // an answered draft's
			func() error { return forgetInCircuits(tx, server, account, becomes) },
			func() error {
				return tx.Delete(&draftRow{}, "server = ? AND (account = ? OR data LIKE ?)", server, account, containing(account)).Error
			},
		)
	})
}

// freeFormerName is the same in all of a server's leagues, so that a circuit still adds up one person's results.
func (s *Store) freeFormerName(ctx context.Context, server string) (string, error) {
	var taken, awarded []string
	db := s.read(ctx)
	err := db.Model(&entrantRow{}).Where("league_id IN (?) AND name LIKE ?", leaguesOf(db, server), league.FormerPlayer+"%").Pluck("name",
		&taken).Error
	if err == nil {
		err = db.Model(&awardRow{}).Where("circuit_id IN (?) AND name LIKE ?", circuitsOf(db, server), league.FormerPlayer+"%").Pluck("name",
			&awarded).Error
	}
	last := 0
	for _, name := range append(taken, awarded...) {
		number, _ := strconv.ParseUint(strings.TrimPrefix(name, league.FormerPlayer), 10, 31)
		last = max(last, int(number))
	}
	return league.FormerPlayer + strconv.Itoa(last+1), err
}

func (s *Store) leaguesKnowing(ctx context.Context, server, account string) (ids []int64, err error) {
	db, mentioned := s.read(ctx), containing(account)
	has := func(rows *gorm.DB) *gorm.DB { return rows.Select("1").Where("league_id = leagues.id") }
	err = leaguesOf(db, server).Where("creator = ? OR EXISTS (?) OR EXISTS (?) OR EXISTS (?) OR EXISTS (?)", account,
		has(db.Model(&phaseRow{}).Where("draw LIKE ?", mentioned)),
		has(db.Model(&entrantRow{}).Where("account = ? OR claim_account = ?", account, account)),
		has(db.Model(&logEntryRow{}).Where("account = ? OR text LIKE ?", account, mentioned)),
		has(db.Model(&postRow{}).Where("data LIKE ?", mentioned)),
	).Pluck("id", &ids).Error
	return ids, err
}

var notPlain = regexp.MustCompile(`[^a-zA-Z0-9]+`)

// containing is a LIKE pattern that JSON with some text in it matches, however that was escaped.
func containing(text string) string { return "%" + notPlain.ReplaceAllString(text, "%") + "%" }

// erase writes a person out of a league's log, and out of its posts, sent or not. A question that names them lapses.
func erase(tx *gorm.DB, id int64, gone *league.Erasure) error {
	if gone == nil {
		return nil
	}
	var actors []league.Member
	theirs := func() *gorm.DB {
		return tx.Model(&logEntryRow{}).Where("league_id = ? AND account = ?", id, gone.Account)
	}
	if err := theirs().Distinct("name", "username").Scan(&actors).Error; err != nil {
		return err
	}
	for _, m := range actors {
		gone.Names = append(gone.Names, m.Name, m.Username)
	}
	scrub := gone.Scrubber()
	scrubPost := func(p *league.Post) {
		p.Text, p.Accounts = scrub(p.Text), slices.DeleteFunc(slices.Clone(p.Accounts), func(account string) bool {
			return account == gone.Account
		})
	}
	mentioning := func(column string) *gorm.DB {
		either := tx.Where(column+" LIKE ?", containing(gone.Account))
		for _, text := range append(gone.OwnNames(), gone.RecordID) {
			if text != "" {
				either = either.Or(column+" LIKE ?", containing(text))
			}
		}
		return tx.Where("league_id = ?", id).Where(either)
	}
	return inTurn(
		func() error {
			return theirs().Select("account", "name", "username").Updates(logEntryRow{Member: league.Member{Name: gone.Becomes}}).Error
		},
		func() error { return mentioning("data").Delete(&draftRow{}).Error },
		func() error { return rewrite(tx, mentioning("text"), func(r *logEntryRow) { r.Text = scrub(r.Text) }) },
		func() error { return rewrite(tx, mentioning("data"), func(r *postRow) { scrubPost(&r.Data) }) },
		func() error { return rewrite(tx, mentioning("data"), func(r *messageRow) { scrubPost(&r.Data) }) },
	)
}

// rewrite saves those of a query's rows that a function changes.
func rewrite[Row any](tx, query *gorm.DB, change func(*Row)) error {
	var rows []Row
	if err := query.Find(&rows).Error; err != nil {
		return err
	}
	for _, was := range rows {
		is := was
		change(&is)
		if reflect.DeepEqual(was, is) {
			continue
		}
		if err := tx.Select("*").Updates(&is).Error; err != nil {
			return err
		}
	}
	return nil
}
