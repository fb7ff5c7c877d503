package bot

import (
	"context"
	"errors"
	"slices"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/storage"
)

// repeat opens the season after a league that repeats. If the process dies halfway, the next finds
// the channel taken, and only has to note that.
func (c *clock) repeat(ctx context.Context, id int64, now time.Time) error {
	var next *league.League
	var invited []string
	var calledOff bool
	err := c.Store.Read(ctx, id, func(l *league.League) error {
		calledOff = l.CalledOff()
		if l.Repeats() {
			next, invited = manage.NextSeason(l, c.Seed(), now)
		}
		return nil
	})
	if err != nil || next == nil {
		return err
	}
	if calledOff {
		if invited, err = c.withRegulars(ctx, next, invited, now); err != nil {
			return err
		}
	}
	_, refusal := c.Store.Create(ctx, storage.Write{Now: now}, next, func(e *league.Edit) error { return manage.FoundAfter(e, invited) })
	if _, refused := errors.AsType[phrase.Refusal](refusal); refusal != nil && !refused {
		return refusal
	}
	seasons, err := c.seasonsIn(ctx, next)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(seasons, func(l storage.Summary) bool { return !l.Over }) {
		refusal = nil
	}
	return c.edit(ctx, id, now, func(e *league.Edit) { progress.Repeated(e, refusal) })
}

// seasonsIn lists the leagues of a league's channel, newest first.
func (c *clock) seasonsIn(ctx context.Context, l *league.League) ([]storage.Summary, error) {
	all, err := c.Store.Leagues(ctx, l.Server)
	return only(all, func(other storage.Summary) bool { return other.Channel == l.Channel }), err
}

// withRegulars adds to an invitation the players of the last season that took place, unless that is long ago.
func (c *clock) withRegulars(ctx context.Context, next *league.League, invited []string, now time.Time) ([]string, error) {
	const mostSeasons = 5
	seasons, err := c.seasonsIn(ctx, next)
	for i, played := 0, false; err == nil && !played && i < min(len(seasons), mostSeasons); i++ {
		err = c.Store.Read(ctx, seasons[i].ID, func(l *league.League) error {
			_, players := manage.NextSeason(l, 0, now)
			invited, played = append(invited, players...), !l.CalledOff()
			return nil
		})
	}
	slices.Sort(invited)
	return slices.DeleteFunc(slices.Compact(invited), func(account string) bool {
		return next.ByAccount(account) != nil
	}), err // who are barred
}
