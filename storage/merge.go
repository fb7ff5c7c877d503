package storage

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/people"
	"podium/league/roster"
)

// recentLeagues is how many finished leagues a merge edits like any other, posts and all. A regular has hundreds, and
// editing their posts would hold up tonight's. So in the older ones a record that only changes hands is written directly.
const recentLeagues = 5

// Merge gives the records and the points by hand of some people of a server, by their keys, to others. It does all of that or nothing.
// In Write.League, if it is set, operate takes the place of roster.Merge.
func (s *Store) Merge(ctx context.Context, w Write, server string, into map[string]league.Person, operate func(*league.Edit) error) error {
	merge := func(e *league.Edit) error {
		if e.ID == w.League {
			return operate(e)
		}
		return roster.Merge(e, into)
	}
	return s.regroup(ctx, w, server, func(versions map[int64]int64, rolls []*people.Roll) error {
		edited, passed := splitByEffort(rolls, into, w.League)
		return s.updateAll(ctx, w, edited, merge, func(tx *gorm.DB) error {
			return inTurn(
				func() error {
					return s.lockLeagues(tx, server, slices.AppendSeq(slices.Clone(edited), maps.Keys(passed)))
				},
				func() error { return passRecords(tx, passed, versions) },
				func() error { return mergeAwards(tx, server, into) },
			)
		})
	})
}

// Split takes back the merge of someone into the person with a key, in all of a server's leagues and circuits or in none.
func (s *Store) Split(ctx context.Context, w Write, server, key string, name league.Member) error {
	return s.regroup(ctx, w, server, func(_ map[int64]int64, rolls []*people.Roll) error {
		var ids []int64
		for _, roll := range rolls {
			if roll.Merged(name.Key(), key) {
				ids = append(ids, roll.League)
			}
		}
		return s.updateAll(ctx, w, ids, func(e *league.Edit) error { return roster.Split(e, key, name) }, func(tx *gorm.DB) error {
			return inTurn(func() error { return s.lockLeagues(tx, server, ids) }, func() error { return splitAwards(tx, server, key, name) })
		})
	})
}

// regroup tries a change to who is who until no other write has got in its way.
func (s *Store) regroup(ctx context.Context, w Write, server string, try func(map[int64]int64, []*people.Roll) error) error {
	err := errConflict
	for attempt := 0; attempt < maxAttempts && (errors.Is(err, errConflict) || errors.Is(err, ErrNotFound)); attempt++ {
		versions, rolls, unread := s.leagueRolls(ctx, server)
		if unread != nil {
			return unread
		}
		err = try(versions, rolls)
	}
	if err == nil {
		return nil
	}
	return s.unlessRepeated(ctx, w, err)
}

// lockLeagues takes the rows of some leagues before any other, as an edit does.
func (s *Store) lockLeagues(tx *gorm.DB, server string, ids []int64) error {
	return inTurn(
		func() error { return s.lockName(tx, "server "+server) },
		func() error {
			return tx.Model(&leagueRow{}).Where("id IN ?", ids).Update("version", gorm.Expr("version")).Error
		},
	)
}

// Clashes says why each of some merges cannot be made, by its key, if a league rules it out.
func (s *Store) Clashes(ctx context.Context, server string, into map[string]league.Person) (map[string]error, error) {
	_, rolls, err := s.leagueRolls(ctx, server)
	clashes := map[string]error{}
	for _, roll := range rolls {
		givers := giversIn(roll, into)
		if err != nil || len(givers) == 0 || roll.Over() && onlyChangeHands(roll, givers) {
			continue
		}
		err = s.Read(ctx, roll.League, func(l *league.League) error {
			maps.Copy(clashes, roster.Clashes(l, into))
			return nil
		})
	}
	return clashes, err
}

// heirs says whom some records of a league go to, by entrant ID.
type heirs map[int]league.Person

func giversIn(roll *people.Roll, into map[string]league.Person) heirs {
	givers := heirs{}
	for i := range roll.Records {
		if to, given := into[roll.Records[i].Key]; given && roll.Records[i].Someone {
			givers[i+1] = to
		}
	}
	return givers
}

// onlyChangeHands reports whether the records go to people who have none in the league, and whose names nobody there has.
func onlyChangeHands(roll *people.Roll, givers heirs) bool {
	keys, names := map[string]bool{}, map[string]bool{}
	for _, to := range givers {
		if keys[to.Key] || names[strings.ToLower(to.Name)] {
			return false
		}
		keys[to.Key], names[strings.ToLower(to.Name)] = true, true
	}
	for i := range roll.Records {
		r := &roll.Records[i]
		if _, gives := givers[i+1]; !gives && (keys[r.Key] || names[strings.ToLower(r.Name)]) {
			return false
		}
	}
	return true
}

// splitByEffort sorts the leagues that a merge concerns into those that it edits, and those whose records it only passes on.
func splitByEffort(rolls []*people.Roll, into map[string]league.Person, own int64) (edited []int64, passed map[int64]heirs) {
	passed, recent := map[int64]heirs{}, 0
	for _, roll := range slices.SortedFunc(slices.Values(rolls), func(a, b *people.Roll) int {
		return cmp.Or(b.Finished.Compare(a.Finished), cmp.Compare(b.League, a.League))
	}) {
		switch givers := giversIn(roll, into); {
		case roll.League == own, len(givers) > 0 && (!roll.Over() || !onlyChangeHands(roll, givers)):
			edited = append(edited, roll.League)
		case len(givers) == 0:
		case recent < recentLeagues:
			edited, recent = append(edited, roll.League), recent+1
		default:
			passed[roll.League] = givers
		}
	}
	slices.Sort(edited)
	return edited, passed
}

// passRecords gives records of finished leagues to their heirs, unless a league has changed since some version. The recaps still hold.
func passRecords(tx *gorm.DB, passed map[int64]heirs, versions map[int64]int64) error {
	ids, version := slices.Sorted(maps.Keys(passed)), rand.Int64()
	var leagues []*leagueRow
	if err := tx.Select("id, version, last_table").Find(&leagues, "id IN ?", ids).Error; err != nil {
		return err
	}
	lastTables, leaguesByEntrant := map[int64]int{}, map[int][]int64{}
	for _, row := range leagues {
		if row.Revision.Version != versions[row.ID] {
			return errConflict
		}
		lastTables[row.ID] = row.LastTable
		for entrant := range passed[row.ID] {
			leaguesByEntrant[entrant] = append(leaguesByEntrant[entrant], row.ID)
		}
	}
	var rows []entrantRow
	for entrant, in := range leaguesByEntrant {
		var found []*entrantRow
		if err := tx.Find(&found, "id = ? AND league_id IN ?", entrant, in).Error; err != nil {
			return err
		}
		for _, row := range found {
			p, id := row.value(), row.Key.LeagueID
			p.PassTo(passed[id][entrant], lastTables[id])
			rows = append(rows, entrantRowOf(id, p))
		}
	}
	current := tx.Model(&leagueRow{}).Select("version").Where("id = recaps.league_id")
	return inTurn(
		func() error { return upsert(tx, rows) },
		func() error {
			return tx.Model(&recapRow{}).Where("league_id IN ? AND version = (?)", ids, current).Update("version", version).Error
		},
		func() error { return tx.Model(&leagueRow{}).Where("id IN ?", ids).Update("version", version).Error },
	)
}
