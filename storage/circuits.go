package storage

import (
	"context"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
	"podium/league/shown/circuit"
)

// ErrNoCircuit is the error for a circuit that has been deleted.
var ErrNoCircuit = phrase.Refuse("That circuit has been deleted, or is not open to you here.")

// The limits of circuits.
const (
	maxCircuits = 100    // in a server
	maxAwards   = 10_000 // in a circuit
)

// Circuit is a circuit without its leagues, which name it in their settings, and its points by hand.
type Circuit struct {
	ID                    int64
	Server, Channel, Name string
	Rules                 circuit.Rules `gorm:"serializer:document"`
	Version               int64         // rises with every change that may show in its table
	Post                  CircuitPost   `gorm:"embedded;embeddedPrefix:post_"`
}

type circuitRow struct {
	Circuit
	NameKey string
}

// eventRow mirrors a league's circuit setting, so that a circuit's leagues can be found without reading all.
type eventRow struct {
	LeagueID  int64 `gorm:"primaryKey;autoIncrement:false"`
	CircuitID int64
}

func eventsOf(db *gorm.DB, circuit int64) *gorm.DB {
	return db.Model(&eventRow{}).Select("league_id").Where("circuit_id = ?", circuit)
}

func circuitOf(db *gorm.DB, league int64) *gorm.DB {
	return db.Model(&eventRow{}).Select("circuit_id").Where("league_id = ?", league)
}

func circuitsOf(db *gorm.DB, server string) *gorm.DB {
	return db.Model(&circuitRow{}).Select("id").Where("server = ?", server)
}

// Circuits lists a server's circuits, newest first.
func (s *Store) Circuits(ctx context.Context, server string) (circuits []Circuit, err error) {
	err = s.read(ctx).Where("server = ?", server).Order("id DESC").Find(&circuits).Error
	return circuits, err
}

// Circuit reads one circuit.
func (s *Store) Circuit(ctx context.Context, id int64) (c Circuit, err error) {
	err = changedOne(s.read(ctx).Find(&c, id), ErrNoCircuit)
	return c, err
}

// CircuitIn returns the ID of the circuit of the latest league in a channel to have one, or 0.
func (s *Store) CircuitIn(ctx context.Context, server, channel string) (id int64, err error) {
	err = s.read(ctx).Model(&eventRow{}).Select("circuit_id").Joins("JOIN leagues ON leagues.id = league_id").
		Where("server = ? AND channel = ?", server, channel).Order("finished = 0 DESC, league_id DESC").Limit(1).Scan(&id).Error
	return id, err
}

// CreateCircuit returns the ID of the circuit that has a name, making it with a home channel if it is new.
func (s *Store) CreateCircuit(ctx context.Context, server, channel, name string) (id int64, err error) {
	err = s.write(ctx, func(tx *gorm.DB) (err error) {
		id, err = s.circuitCalled(tx, server, channel, name)
		return err
	})
	return id, err
}

func (s *Store) circuitCalled(tx *gorm.DB, server, channel, name string) (id int64, err error) {
	row := circuitRow{Circuit{Server: server, Channel: channel, Name: name, Rules: circuit.DefaultRules()}, settings.CircuitKey(name)}
	var others int64
	err = inTurn(
		func() error { return s.lockName(tx, "server "+server) },
		func() error { return circuitsOf(tx, server).Where("name_key = ?", row.NameKey).Scan(&id).Error },
		func() error { return circuitsOf(tx, server).Count(&others).Error },
	)
	switch {
	case err != nil || id != 0:
		return id, err
	case others >= maxCircuits:
		return 0, phrase.Refuse("This server already has %s circuits, which is the limit. Erase one with `/circuit delete` first.", maxCircuits)
	}
	err = tx.Create(&row).Error
	return row.ID, err
}

// UpdateCircuit changes a circuit's rules or its home. Write.League is ignored.
func (s *Store) UpdateCircuit(ctx context.Context, w Write, id int64, change func(*Circuit) error) error {
	return s.writeCircuit(ctx, w, id, func(tx *gorm.DB) error {
		var c Circuit
		if err := tx.Take(&c, id).Error; err != nil {
			return err
		}
		home := c.Channel
		if err := change(&c); err != nil {
			return err
		}
		if c.Channel != home && (c.Post.Message != "" || c.Post.News != 0) {
			c.Post.News, c.Post.NotBefore, c.Post.Attempts = toMicros(w.Now), 0, 0
		}
		return tx.Select("*").Updates(&c).Error
	})
}

// DeleteCircuit erases a circuit, once no league names it.
func (s *Store) DeleteCircuit(ctx context.Context, w Write, id int64) error {
	return s.writeCircuit(ctx, w, id, func(tx *gorm.DB) error {
		unused := tx.Where("NOT EXISTS (?)", eventsOf(tx, id)).Delete(&circuitRow{}, id)
		return changedOne(unused, phrase.Refuse("A league joined the circuit meanwhile, so it is not erased. Run the command again."))
	})
}

// writeCircuit makes a change once, while it holds the circuit's row.
func (s *Store) writeCircuit(ctx context.Context, w Write, id int64, change func(*gorm.DB) error) error {
	defer s.signalPosted()
	return s.write(ctx, func(tx *gorm.DB) error {
		return inTurn(
			func() error { return saveRequest(tx, 0, w) },
			func() error { return changedOne(touch(tx.Where("id = ?", id)), ErrNoCircuit) },
			func() error { return change(tx) },
		)
	})
}

func touch(circuits *gorm.DB) *gorm.DB {
	return circuits.Model(&circuitRow{}).Update("version", gorm.Expr("version + 1"))
}

// touchCircuitOf notes that a league's part in its circuit, if it has one, may have changed.
func touchCircuitOf(tx *gorm.DB, league int64) error {
	return touch(tx.Where("id IN (?)", circuitOf(tx, league))).Error
}

// followLeague keeps a league's circuit in step with an edit. It costs one that has none nothing.
func (s *Store) followLeague(tx *gorm.DB, id int64, l *league.Edit, c *league.Changes) error {
	was, is := l.Circuit(), l.Circuit()
	if c.Header.Was.ID == 0 {
		was = ""
	}
	for _, phase := range c.Phases {
		if phase.Was != nil && phase.Was.ID == 1 {
			was = phase.Was.Settings.Circuit
		}
	}
	if settings.CircuitKey(was) != settings.CircuitKey(is) {
		if err := s.changeCircuit(tx, id, l.League); err != nil {
			return err
		}
	}
	if is == "" || len(c.Phases)+len(c.Entrants)+len(c.Rounds)+len(c.Tables) == 0 && shownOf(*c.Header.Was) == shownOf(*c.Header.Is) {
		return nil
	}
	err := touchCircuitOf(tx, id)
	if err == nil && l.Over() && !c.Header.Was.Over() && !l.Filed && (l.Begun() || l.TableOnly()) {
		err = announceCircuitOf(tx, id, l.Now)
	}
	return err
}

// changeCircuit moves a league to the circuit that it now names. One that a slip of the finger made goes with its only league.
func (s *Store) changeCircuit(tx *gorm.DB, id int64, l *league.League) error {
	var left Circuit
	err := inTurn(
		func() error { return s.lockName(tx, "server "+l.Server) },
		func() error { return touchCircuitOf(tx, id) },
		func() error { return tx.Find(&left, "id IN (?)", circuitOf(tx, id)).Error },
		func() error { return tx.Delete(&eventRow{LeagueID: id}).Error },
	)
	if err == nil && left.ID != 0 && left.Post == (CircuitPost{}) && left.Rules.Usual() && !l.Over() {
		awards := tx.Model(&awardRow{}).Select("id").Where("circuit_id = ?", left.ID)
		err = tx.Where("NOT EXISTS (?) AND NOT EXISTS (?)", eventsOf(tx, left.ID), awards).Delete(&circuitRow{}, left.ID).Error
	}
	if err != nil || l.Circuit() == "" {
		return err
	}
	joined, err := s.circuitCalled(tx, l.Server, l.Channel, l.Circuit())
	if err != nil {
		return err
	}
	return tx.Create(&eventRow{id, joined}).Error
}
