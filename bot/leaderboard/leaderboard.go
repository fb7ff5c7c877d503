// Package leaderboard puts a stored circuit's table together, for commands, posts and pages alike.
package leaderboard

import (
	"context"
	"slices"
	"sync"
	"time"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
	"podium/storage"
)

// hiddenLife is how long a channel is taken to stay hidden. Each refusal counts toward a ban that all servers would share.
const hiddenLife = time.Hour

// Source is what tables are made from. It is safe for concurrent use.
type Source struct {
	Store   *storage.Store
	Discord *discord.Client
	Heavy   *fair.Queue

	deleted sync.Map // channels, which never come back
	hidden  sync.Map // when channels were found to be hidden from the bot
}

// Table is a circuit's table as everyone in its home channel may see it.
type Table struct {
	*circuit.Board
	ID      int64
	LeftOut []*recap.Recap // leagues that have been closed to some of those people since they were added
}

// Layout gives a server's layout. It is asked only if a league is away from the circuit's home.
type Layout func() (discord.Layout, error)

// Load works out a circuit's table in its turn. With no layout, Discord is asked.
func (s *Source) Load(ctx context.Context, user string, c storage.Circuit, layout Layout) (Table, error) {
	table := Table{ID: c.ID}
	events, err := s.Events(ctx, user, c)
	if err != nil {
		return table, err
	}
	if layout == nil {
		layout = func() (discord.Layout, error) { return s.Discord.Layout(ctx, c.Server) }
	}
	if table.LeftOut, err = s.Closed(ctx, c.Channel, events, layout); err != nil {
		return table, err
	}
	events = slices.DeleteFunc(events, func(event *recap.Recap) bool { return slices.Contains(table.LeftOut, event) })
	err = s.Heavy.Do(ctx, fair.Asker{Server: c.Server, User: user}, func() error {
		awards, err := s.Store.Awards(ctx, c.ID)
		table.Board = circuit.Rank(c.Name, c.Rules, events, awards)
		return err
	})
	return table, err
}

// Events reads all of a circuit's leagues in its turn, whoever may see them.
func (s *Source) Events(ctx context.Context, user string, c storage.Circuit) ([]*recap.Recap, error) {
	turn, err := s.Heavy.Take(ctx, fair.Asker{Server: c.Server, User: user})
	if err != nil {
		return nil, err
	}
	defer turn.Release()
	return s.Store.CircuitRecaps(ctx, c.ID, func() error { return turn.Yield(ctx) })
}

// Closed lists those of some events that not everyone who sees a home channel can see. A finished
// one whose channel has been deleted is not among them, so that a server can be tidied.
func (s *Source) Closed(ctx context.Context, home string, events []*recap.Recap, layout Layout) (closed []*recap.Recap, err error) {
	layout = sync.OnceValues(layout)
	open := map[string]bool{home: true}
	for _, event := range events {
		if _, judged := open[event.Channel]; !judged {
			known, err := layout()
			if err != nil {
				return nil, err
			}
			open[event.Channel] = known.OpenTo(home, event.Channel)
			if known.Name(event.Channel) == "" {
				if err := s.lookFor(ctx, event.Channel); err != nil {
					return nil, err
				}
			}
		}
		if _, deleted := s.deleted.Load(event.Channel); !open[event.Channel] && (!deleted || !event.Over()) {
			closed = append(closed, event)
		}
	}
	return closed, nil
}

// lookFor finds out whether a channel that a layout lacks is deleted, or only hidden from the bot.
func (s *Source) lookFor(ctx context.Context, channel string) error {
	if _, deleted := s.deleted.Load(channel); deleted {
		return nil
	}
	if asked, hidden := s.hidden.Load(channel); hidden && time.Since(asked.(time.Time)) < hiddenLife {
		return nil
	}
	_, err := s.Discord.Channel(ctx, channel)
	switch discord.KindOf(err) {
	case discord.Gone:
		s.deleted.Store(channel, true)
		s.hidden.Delete(channel)
	case discord.NoPermission:
		s.hidden.Store(channel, time.Now())
	default:
		return err
	}
	return nil
}
