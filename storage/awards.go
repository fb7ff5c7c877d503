package storage

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
)

type awardRow struct {
	ID, CircuitID int64
	Person        string // the key of its Member
	league.Member
	Formerly []league.Member `gorm:"serializer:document"` // whose it has been, earliest first
	Points   recap.Points
	Reason   string
}

func (r *awardRow) person() league.Person {
	return league.Person{Member: r.Member, Key: r.Key(), Formerly: r.Formerly}
}

func (r *awardRow) giveTo(m league.Member, formerly []league.Member) {
	r.Person, r.Member, r.Formerly = m.Key(), m, formerly
}

// Awards lists a circuit's points by hand, earliest first.
func (s *Store) Awards(ctx context.Context, id int64) (awards []circuit.Award, err error) {
	err = loadRows(s.read(ctx).Where("circuit_id = ?", id), &awards, func(r *awardRow) circuit.Award {
		return circuit.Award{Member: r.Member, Points: r.Points, Reason: r.Reason}
	})
	return awards, err
}

// Award records points by hand. Write.League is ignored.
func (s *Store) Award(ctx context.Context, w Write, id int64, a circuit.Award) error {
	return s.writeCircuit(ctx, w, id, func(tx *gorm.DB) error {
		var given int64
		if err := tx.Model(&awardRow{}).Where("circuit_id = ?", id).Count(&given).Error; err != nil {
			return err
		}
		if given >= maxAwards {
			return phrase.Refuse("This circuit has had points by hand %s times, which is the limit.", maxAwards)
		}
		return tx.Create(&awardRow{
			CircuitID: id, Person: a.Key(), Member: a.Member, Points: a.Points, Reason: a.Reason,
		}).Error
	})
}

// ClearAwards takes back all of one person's points by hand. Write.League is ignored.
func (s *Store) ClearAwards(ctx context.Context, w Write, id int64, of league.Person) error {
	return s.writeCircuit(ctx, w, id, func(tx *gorm.DB) error {
		return tx.Delete(&awardRow{}, "circuit_id = ? AND person = ?", id, of.Key).Error
	})
}

// rewriteAwards changes the points by hand of a server's circuits, and has their tables follow.
func rewriteAwards(tx *gorm.DB, server string, change func(*awardRow)) error {
	return inTurn(
		func() error { return touch(tx.Where("server = ?", server)).Error },
		func() error { return rewrite(tx, tx.Where("circuit_id IN (?)", circuitsOf(tx, server)), change) },
	)
}

func mergeAwards(tx *gorm.DB, server string, into map[string]league.Person) error {
	return rewriteAwards(tx, server, func(r *awardRow) {
		if to, given := into[r.Person]; given && to.Key == r.Person {
			r.giveTo(to.Member, r.Formerly)
		} else if given {
			r.giveTo(to.Member, append(slices.Clip(r.Formerly), r.Member))
		}
	})
}

func splitAwards(tx *gorm.DB, server, key string, name league.Member) error {
	return rewriteAwards(tx, server, func(r *awardRow) {
		if at := slices.IndexFunc(r.Formerly, func(m league.Member) bool { return m.Key() == name.Key() }); r.Person == key && at >= 0 {
			r.giveTo(r.Formerly[at], slices.Concat(r.Formerly[:at]))
		}
	})
}
