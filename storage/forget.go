package storage

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/people"
	"podium/league/phrase"
	"podium/league/roster"
)

// Forget takes a person out of all that is kept for a server, and returns the name that their
// results keep there. If it fails halfway, running it again does the rest.
func (s *Store) Forget(ctx context.Context, server string, who league.Person, now time.Time) (becomes string, err error) {
	s.forgetting.Lock() // or two people could be given one name
	defer s.forgetting.Unlock()
	rolls, err := s.Rolls(ctx, server)
	if err != nil {
		return "", err
	}
	nicknames, err := s.namesInLogs(ctx, server, who.Account)
	if err != nil {
		return "", err
	}
	who.Formerly = slices.Concat(who.Formerly, nicknames)
	gone, mark, wasIn := people.Erase(rolls, who, rand.Text())
	ids, err := s.leaguesKnowing(ctx, server, &gone)
	if err != nil {
		return "", err
	}
	// These go first, while the leagues still say what the person was called.
	err = s.write(ctx, func(tx *gorm.DB) error {
		return inTurn(
			func() error { return forgetInCircuits(tx, server, who.Key, &gone, wasIn) },
			func() error { return forgetInDrafts(tx, server, &gone) },
			func() error { return forgetAccount(tx, server, who.Account) },
		)
	})
	for _, id := range ids { // one by one, so that other servers' writes get their turns
		if err != nil && !errors.Is(err, ErrNotFound) {
			break
		}
		err = s.Update(ctx, Write{League: id, Now: now}, func(e *league.Edit) error {
			roster.Forget(e, who.Key, gone, mark)
			return nil
		})
	}
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return gone.Becomes, err
}

// namesInLogs lists all that an account has been called when it acted.
func (s *Store) namesInLogs(ctx context.Context, server, account string) (names []league.Member, err error) {
	if account == "" {
		return nil, nil
	}
	db := s.read(ctx)
	err = db.Model(&logEntryRow{}).Where("league_id IN (?) AND account = ?", leaguesOf(db, server), account).
		Distinct("account", "name", "username").Scan(&names).Error
	return names, err
}

func forgetAccount(tx *gorm.DB, server, account string) error {
	if account == "" {
		return nil
	}
	return inTurn(
		func() error { return tx.Delete(&zoneRow{}, "server = ? AND account = ?", server, account).Error },
		func() error { return tx.Delete(&requestRow{}, "id LIKE ?", containing(server+":"+account)).Error }, // an answered draft's
	)
}

// leaguesKnowing lists the leagues that someone was in, and those that have their account or, for want of one, their name.
func (s *Store) leaguesKnowing(ctx context.Context, server string, gone *league.Erasure) (ids []int64, err error) {
	db, account := s.read(ctx), gone.Account
	has := func(rows *gorm.DB) *gorm.DB { return rows.Select("1").Where("league_id = leagues.id") }
	knowing := leaguesOf(db, server).Where("EXISTS (?)", has(db.Model(&logEntryRow{}).Where(mentioning(db, "text", gone.OwnNames()))))
	if mentioned := containing(account); account != "" {
		knowing = leaguesOf(db, server).Where("creator = ? OR EXISTS (?) OR EXISTS (?) OR EXISTS (?) OR EXISTS (?)", account,
			has(db.Model(&phaseRow{}).Where("draw LIKE ?", mentioned)),
			has(db.Model(&entrantRow{}).Where("claim_account = ? OR merges LIKE ?", account, mentioned)),
			has(db.Model(&logEntryRow{}).Where("account = ? OR text LIKE ?", account, mentioned)),
			has(db.Model(&postRow{}).Where("data LIKE ?", mentioned)),
		)
	}
	err = knowing.Pluck("id", &ids).Error
	return slices.Compact(slices.Sorted(slices.Values(append(ids, gone.Leagues...)))), err
}

var notPlain = regexp.MustCompile(`[^a-zA-Z0-9]+`)

// containing is a LIKE pattern that JSON with some text in it matches, however that was escaped. Other JSON may match it too.
func containing(text string) string { return "%" + notPlain.ReplaceAllString(text, "%") + "%" }

// mentioning finds the rows whose JSON may have any of some texts, in any letter case.
func mentioning(db *gorm.DB, column string, texts []string) *gorm.DB {
	either := db.Where("FALSE")
	for _, text := range texts {
		if text != "" {
			either = either.Or("lower("+column+") LIKE ?", containing(strings.ToLower(text)))
		}
	}
	return either
}

// forgetInCircuits leaves someone's points by hand with the name that replaces theirs.
// In the circuits that they were in, it takes their names out of the reasons for others' points.
func forgetInCircuits(tx *gorm.DB, server, key string, gone *league.Erasure, wasIn []*people.Roll) error {
	var leagues, circuits []int64
	for _, roll := range wasIn {
		leagues = append(leagues, roll.League)
	}
	if err := tx.Model(&eventRow{}).Where("league_id IN ?", leagues).Pluck("circuit_id", &circuits).Error; err != nil {
		return err
	}
	for _, roll := range wasIn {
		circuits = append(circuits, roll.Circuit)
	}
	scrub := gone.TextScrubber()
	return rewriteAwards(tx, server, func(r *awardRow) {
		if r.Person == key {
			r.giveTo(league.Member{Name: gone.Becomes}, nil)
			r.Reason = ""
		} else if slices.Contains(circuits, r.CircuitID) {
			r.Formerly = slices.DeleteFunc(slices.Clone(r.Formerly), func(m league.Member) bool { return m.Key() == key })
			r.Reason = phrase.Shorten(scrub(r.Reason), league.MaxReasonLength)
		}
	})
}

// forgetInDrafts lets someone's own questions lapse, and those that name them.
func forgetInDrafts(tx *gorm.DB, server string, gone *league.Erasure) error {
	var drafts []draftRow
	if err := tx.Find(&drafts, "server = ?", server).Error; err != nil {
		return err
	}
	scrub := gone.TextScrubber()
	names := func(text string) bool {
		return scrub(text) != text || gone.Account != "" && strings.Contains(text, gone.Account)
	}
	var lapsed []string
	for _, d := range drafts {
		if d.Account == gone.Account || slices.ContainsFunc(stringsIn(d.Data), names) {
			lapsed = append(lapsed, d.ID)
		}
	}
	return tx.Delete(&draftRow{}, "id IN ?", lapsed).Error
}

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// stringsIn lists the strings of some JSON, and those of any JSON within them.
func stringsIn(data string) (all []string) {
	for _, quoted := range jsonString.FindAllString(data, -1) {
		var text string
		if json.Unmarshal([]byte(quoted), &text) == nil {
			all = slices.Concat(all, []string{text}, stringsIn(text))
		}
	}
	return all
}

// erase writes a person out of a league's log, and out of its posts, sent or not.
func erase(tx *gorm.DB, id int64, gone *league.Erasure) error {
	if gone == nil {
		return nil
	}
	if err := eraseActor(tx, id, gone); err != nil {
		return err
	}
	scrub := gone.Scrubber()
	scrubPost := func(p *league.Post) {
		p.Text, p.Accounts = scrub(p.Text), slices.DeleteFunc(slices.Clone(p.Accounts), func(account string) bool {
			return account == gone.Account
		})
	}
	suspect := func(column string) *gorm.DB {
		return tx.Where("league_id = ?", id).Where(mentioning(tx, column, append(gone.OwnNames(), gone.Account, gone.RecordID)))
	}
	return inTurn(
		func() error { return rewrite(tx, suspect("text"), func(r *logEntryRow) { r.Text = scrub(r.Text) }) },
		func() error { return rewrite(tx, suspect("data"), func(r *postRow) { scrubPost(&r.Data) }) },
		func() error { return rewrite(tx, suspect("data"), func(r *messageRow) { scrubPost(&r.Data) }) },
	)
}

// eraseActor takes an account off the log's lines.
func eraseActor(tx *gorm.DB, id int64, gone *league.Erasure) error {
	if gone.Account == "" {
		return nil
	}
	return tx.Model(&logEntryRow{}).Where("league_id = ? AND account = ?", id, gone.Account).
		Select("account", "name", "username").Updates(logEntryRow{Member: league.Member{Name: gone.Becomes}}).Error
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
