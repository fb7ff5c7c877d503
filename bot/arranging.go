package bot

import (
	"cmp"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/calendar"
	"podium/league/phrase"
)

// atButtonsTable is atTable for a button that carries its table first.
func (r *request) atButtonsTable(done string, operate func(*league.Edit, *league.Table) error) (discord.Message, error) {
	return r.atTable(done, func(e *league.Edit) (*league.Table, error) {
		t := e.Table(r.action.Number(0))
		return t, operate(e, t)
	})
}

func askTime(r *request) (discord.Message, error) {
	zone, err := r.Store.Zone(r.ctx, r.in.GuildID, r.in.Caller.ID)
	if err != nil {
		return discord.Message{}, err
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		_, err := l.SeatOf(l.Table(r.action.Number(0)), r.in.Caller.ID)
		if err == nil {
			r.form = new(view.TimeForm(l.ID, r.action.Number(0), zone))
		}
		return discord.Message{}, err
	})
}

func proposeTime(r *request) (discord.Message, error) {
	known, err := r.Store.Zone(r.ctx, r.in.GuildID, r.in.Caller.ID)
	if err != nil {
		return discord.Message{}, err
	}
	zone, err := calendar.Zone(cmp.Or(strings.TrimSpace(r.in.Fields[view.ZoneInput]), known))
	if err != nil {
		return discord.Message{}, phrase.RefuseWith(err)
	}
	if zone.String() != known {
		if err := r.Store.SetZone(r.ctx, r.in.GuildID, r.in.Caller.ID, zone.String()); err != nil {
			return discord.Message{}, err
		}
	}
	at, err := calendar.ParseTime(r.in.Fields[view.TimeInput], zone, r.now)
	if err != nil {
		return discord.Message{}, phrase.RefuseWith(err)
	}
	return r.atButtonsTable("Time proposed", func(e *league.Edit, t *league.Table) error { return e.Propose(t, at) })
}

func acceptTime(r *request) (discord.Message, error) {
	return r.atButtonsTable("Time accepted", func(e *league.Edit, t *league.Table) error {
		return e.AcceptTime(t, time.Unix(int64(r.action.Number(1)), 0))
	})
}

func claimNoShow(r *request) (discord.Message, error) {
	if accused := r.action.Number(1); accused != 0 {
		return r.atButtonsTable("No-show claimed", func(e *league.Edit, t *league.Table) error { return e.ClaimNoShow(t, accused) })
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		t := l.Table(r.action.Number(0))
		p, err := l.SeatOf(t, r.in.Caller.ID)
		if err != nil {
			return discord.Message{}, err
		}
		return view.WhoDidNotCome(l, t, p.ID), nil
	})
}

func answerClaim(r *request) (discord.Message, error) {
	return r.atButtonsTable("Saved", func(e *league.Edit, t *league.Table) error { return e.AnswerNoShow(t, r.action.Number(1) == 1) })
}
