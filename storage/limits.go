package storage

import (
	"gorm.io/gorm"

	"podium/league"
	"podium/league/phrase"
)

// The limits of a server.
const (
	maxUnfinished = 100 // leagues
	// Past ServerBytes no league can begin. Those that are running go on, up to twice as much.
	ServerBytes = 200 * megabyte
)

const (
	megabyte    = 1_000_000
	leagueBytes = 50_000 // what an empty league counts for, which bounds their number
	sizeStep    = 50_000 // a running league's server is measured whenever it has grown by this
)

// growth estimates the bytes that changes add to the database.
func growth(c *league.Changes) int64 {
	bytes := grown(c.Entrants, func(p *league.Entrant) int {
		return 100 + len(p.Name) + len(p.Username) + len(p.Deck) + 100*len(p.Adjustments) + 300*len(p.Merges)
	})
	bytes += grown(c.Tables, func(t *league.Table) int {
		size := 70 + len(t.Reports)*(150+50*len(t.Seats)) + 100*len(t.Bonuses)
		for _, seat := range t.Seats {
			size += 45 + len(seat.Deck)
		}
		return size
	})
	for _, entry := range c.Log {
		bytes += 250 + len(entry.Text.String())
	}
	return int64(bytes)
}

func grown[Value any](changes []league.Change[Value], size func(*Value) int) (bytes int) {
	for _, c := range changes {
		if c.Was != nil {
			bytes -= size(c.Was)
		}
		if c.Is != nil {
			bytes += size(c.Is)
		}
	}
	return bytes
}

// checkRoom refuses changes that a league's channel or its server has no place for. Finishing always has one.
func (s *Store) checkRoom(tx *gorm.DB, c *league.Changes, from, to revision) error {
	was, is := c.Header.Was, c.Header.Is
	begins := was.ID == 0 || was.LastTable == 0 && is.LastTable > 0
	arrives := !is.Over() && (was.Over() || was.ID == 0 || is.Channel != was.Channel)
	grows := to.Size/sizeStep > from.Size/sizeStep && (was.Over() || !is.Over())
	if !begins && !arrives && !grows {
		return nil
	}
	others, err := s.neighbours(tx, is)
	switch size := others.Size + to.Size; {
	case err != nil:
		return err
	case arrives && others.Occupant != "":
		return phrase.Refuse("%s is still running in that channel, and a channel holds one league at a time. "+
			"Use another channel, or end it with `/league finish`, with repeat off so that no other follows.", others.Occupant)
	case arrives && others.Unfinished >= maxUnfinished:
		return phrase.Refuse("This server already has %s unfinished leagues, which is the limit. End one with `/league finish` first.",
			maxUnfinished)
	case begins && size > s.serverBytes, grows && size > 2*s.serverBytes:
		return phrase.Refuse("That would take this server's leagues past their storage limit of %s MB, so nothing was changed. "+
			"A moderator can make room: save an old league with `/league export`, then erase it with `/league delete`.", s.serverBytes/megabyte)
	}
	return nil
}

// neighbours is what a league's server holds besides it.
type neighbours struct {
	Size       int64
	Unfinished int
	Occupant   string // the name of the one that is running in its channel
}

// neighbours also locks the server, so that two processes cannot both take its last place.
func (s *Store) neighbours(tx *gorm.DB, h *league.Header) (n neighbours, err error) {
	if err := s.lockName(tx, "server "+h.Server); err != nil {
		return n, err
	}
	err = tx.Model(&leagueRow{}).Where("server = ? AND id <> ?", h.Server, h.ID).Select(
		"sum(size) AS size, count(*) FILTER (WHERE finished = 0) AS unfinished, "+
			"max(name) FILTER (WHERE finished = 0 AND channel = ?) AS occupant", h.Channel).Scan(&n).Error
	return n, err
}

// lockName holds a name to the end of a transaction.
func (db database) lockName(tx *gorm.DB, name string) error {
	if db.lock == "" {
		return nil
	}
	return tx.Exec(db.lock, name).Error
}
