package storage

import (
	"maps"
	"slices"
	"sync"

	"gorm.io/gorm"
)

// edition is one version of a league.
type edition struct{ ID, Version int64 }

func editionsOf(leagues *gorm.DB) (editions []edition, err error) {
	err = leagues.Model(&leagueRow{}).Select("id, version").Order("id").Scan(&editions).Error
	return editions, err
}

const (
	editionBudget = 1_000_000 // of one cache, in units of some 40 bytes
	personWeight  = 8
)

// editionCache holds something that is derived from a league, for the leagues that were used lately.
type editionCache[Derived any] struct {
	sync.Mutex
	kept         map[int64]*keptEdition[Derived]
	weight, uses int
}

type keptEdition[Derived any] struct {
	edition
	derived      *Derived
	weight, used int
}

func (c *editionCache[Derived]) get(e edition) *Derived {
	c.Lock()
	defer c.Unlock()
	kept := c.kept[e.ID]
	if kept == nil || kept.edition != e {
		return nil
	}
	c.uses++
	kept.used = c.uses
	return kept.derived
}

func (c *editionCache[Derived]) put(e edition, derived *Derived, weight int) {
	c.Lock()
	defer c.Unlock()
	if c.kept == nil {
		c.kept = map[int64]*keptEdition[Derived]{}
	}
	c.drop(e.ID)
	c.uses++
	c.kept[e.ID], c.weight = &keptEdition[Derived]{e, derived, weight, c.uses}, c.weight+weight
	if c.weight <= editionBudget {
		return
	}
	for _, oldest := range slices.SortedFunc(maps.Values(c.kept), func(a, b *keptEdition[Derived]) int { return a.used - b.used }) {
		if c.weight > editionBudget*9/10 { // with room to spare, so that sorting is rare
			c.drop(oldest.ID)
		}
	}
}

func (c *editionCache[Derived]) drop(id int64) {
	if kept := c.kept[id]; kept != nil {
		c.weight -= kept.weight
		delete(c.kept, id)
	}
}
