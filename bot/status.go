package bot

import (
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/shown/board"
	"podium/storage"
)

func status(r *request) (discord.Message, error) {
	if r.text("player") == "" {
		return ownStatus(r)
	}
	var named league.Entrant
	err := r.read(func(l *league.League) error {
		p, err := r.entrant(l, "player")
		if err == nil {
			named = *p
		}
		return err
	})
	if err != nil {
		return discord.Message{}, err
	}
	if named.Account == r.in.Caller.ID {
		return ownStatus(r)
	}
	seasons, err := r.pastSeasons(named.Account)
	if err != nil {
		return discord.Message{}, err
	}
	moderator := r.moderates(r.League)
	return r.showRanked(0, func(l *league.League) (discord.Message, error) {
		p, err := l.Find(named.RecordID())
		if err != nil {
			return discord.Message{}, err
		}
		return r.view.StatusOf(l, p, seasons, moderator), nil
	})
}

func ownStatus(r *request) (discord.Message, error) {
	seasons, err := r.pastSeasons(r.in.Caller.ID)
	if err != nil {
		return discord.Message{}, err
	}
	threads, err := r.ownThreads()
	if err != nil {
		return discord.Message{}, err
	}
	return r.showRanked(0, func(l *league.League) (discord.Message, error) {
		if l.ByAccount(r.in.Caller.ID) == nil && l.ClaimOf(r.in.Caller.ID) != nil {
			return r.view.Claimed(l, l.ClaimOf(r.in.Caller.ID)), nil
		}
		return r.view.Status(l, l.ByAccount(r.in.Caller.ID), seasons, threads), nil
	})
}

// ownThreads has the threads of the tables that the caller has something to do with.
func (r *request) ownThreads() (map[int]string, error) {
	var tables []int
	err := r.read(func(l *league.League) error {
		if p := l.ByAccount(r.in.Caller.ID); p != nil {
			for _, t := range board.Current(l, p) {
				tables = append(tables, t.ID)
			}
		}
		return nil
	})
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	return r.Store.Threads(r.ctx, r.League, tables...)
}

// pastSeasons lists how an account did in the server's other leagues: for someone else's, in those that the caller may see.
func (r *request) pastSeasons(account string) (seasons []view.Season, err error) {
	past, err := r.Store.Seasons(r.ctx, r.in.GuildID, account)
	var leagues []storage.Summary
	for _, s := range past {
		leagues = append(leagues, storage.Summary{ID: s.League, Channel: s.Channel})
	}
	if account != r.in.Caller.ID {
		leagues = r.visible(leagues)
	}
	for _, s := range past {
		if s.League != r.League && slices.ContainsFunc(leagues, func(l storage.Summary) bool { return l.ID == s.League }) {
			seasons = append(seasons, view.Season{Name: s.Name, Badge: s.Badge, Dropped: s.Dropped, Rank: s.Rank, Players: s.Players})
		}
	}
	return seasons, err
}
