package storage

import (
	"context"
	"database/sql"
	"slices"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/people"
	"podium/league/rules/settings"
)

// Rolls says who is in each of a server's leagues, none of which it loads, and who has had points by hand in each of its circuits.
func (s *Store) Rolls(ctx context.Context, server string) ([]*people.Roll, error) {
	_, rolls, err := s.leagueRolls(ctx, server)
	if err != nil {
		return nil, err
	}
	byHand, err := circuitRolls(s.read(ctx), server)
	return append(rolls, byHand...), err
}

// leagueRolls gives the rolls of a server's leagues, and by league the version that each is of.
func (s *Store) leagueRolls(ctx context.Context, server string) (versions map[int64]int64, rolls []*people.Roll, err error) {
	editions, err := editionsOf(s.read(ctx).Where("server = ?", server))
	if err != nil {
		return nil, nil, err
	}
	byLeague, err := s.rollsOf(ctx, editions)
	versions = make(map[int64]int64, len(editions))
	for _, e := range editions {
		if roll := byLeague[e.ID]; roll != nil { // or it has been deleted meanwhile
			versions[e.ID], rolls = e.Version, append(rolls, roll)
		}
	}
	return versions, rolls, err
}

// rollsOf gives the rolls of some editions, or of later ones, by league.
func (s *Store) rollsOf(ctx context.Context, editions []edition) (map[int64]*people.Roll, error) {
	rolls := make(map[int64]*people.Roll, len(editions))
	keep := func(e edition, roll *people.Roll) {
		rolls[e.ID] = roll
		s.rolls.put(e, roll, leagueWeight+personWeight*len(roll.Records))
	}
	var missing []int64
	for _, e := range editions {
		if roll := s.rolls.get(e); roll != nil {
			rolls[e.ID] = roll
		} else if !s.cache.readIfHeld(e, func(l *league.League) { keep(e, people.RollOf(&l.Header, l.Settings(), l.Entrants())) }) {
			missing = append(missing, e.ID)
		}
	}
	for ids := range slices.Chunk(missing, pageRows) {
		err := s.read(ctx).Transaction(func(tx *gorm.DB) error { return loadRolls(tx, ids, keep) },
			&sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
		if err != nil {
			return nil, err
		}
	}
	return rolls, nil
}

func loadRolls(tx *gorm.DB, ids []int64, keep func(edition, *people.Roll)) error {
	var leagues []*leagueRow
	var phases []*phaseRow
	var entrants []*entrantRow
	err := inTurn(
		func() error { return tx.Select("id, version, name, channel, finished").Find(&leagues, ids).Error },
		func() error {
			return tx.Select("league_id, settings").Find(&phases, "league_id IN ? AND id = 1", ids).Error
		},
		func() error {
			return tx.Select("league_id, id, account, name, username, unseen, status, placed, formerly, mark, file_name").
				Order("league_id, id").Find(&entrants, "league_id IN ?", ids).Error
		},
	)
	if err != nil {
		return err
	}
	settingsOf, byLeague := map[int64]*settings.Settings{}, map[int64][]*league.Entrant{}
	for _, row := range phases {
		settingsOf[row.Key.LeagueID] = &row.Settings
	}
	for _, row := range entrants {
		byLeague[row.Key.LeagueID] = append(byLeague[row.Key.LeagueID], row.value())
	}
	for _, row := range leagues {
		keep(edition{row.ID, row.Revision.Version}, people.RollOf(new(row.value()), settingsOf[row.ID], byLeague[row.ID]))
	}
	return nil
}

func circuitRolls(db *gorm.DB, server string) (rolls []*people.Roll, err error) {
	var awards []*awardRow
	err = db.Distinct("circuit_id", "account", "name", "username", "formerly").Order("circuit_id, name").
		Find(&awards, "circuit_id IN (?)", circuitsOf(db, server)).Error
	if err != nil || len(awards) == 0 {
		return nil, err
	}
	var circuits []*circuitRow
	err = db.Select("id, name, channel").Order("id").Find(&circuits, "server = ?", server).Error
	byID := map[int64]*people.Roll{}
	for _, c := range circuits {
		byID[c.ID] = &people.Roll{Circuit: c.ID, Name: c.Name, Channel: c.Channel}
		rolls = append(rolls, byID[c.ID])
	}
	for _, award := range awards {
		if roll := byID[award.CircuitID]; roll != nil {
			roll.Records = append(roll.Records, people.Record{Person: award.person(), Someone: true})
		}
	}
	return rolls, err
}
