package bot

import (
	"cmp"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/rules/calendar"
)

func askTime(r *request) (discord.Message, error) {
	zone, err := r.Store.Zone(r.ctx, r.in.GuildID, r.in.Caller.ID)
	if err != nil {
		return discord.Message{}, err
	}
	return r.show(func(l *league.League) (none discord.Message, err error) {
		if _, err := l.SeatToPlay(l.Table(r.action.Number(0)), r.in.Caller.ID); err != nil {
			return none, err
		}
		r.form = new(r.view.TimeForm(l, r.action.Number(0), zone))
		return none, nil
	})
}

func proposeTime(r *request) (discord.Message, error) {
	known, err := r.Store.Zone(r.ctx, r.in.GuildID, r.in.Caller.ID)
	if err != nil {
		return discord.Message{}, err
	}
	zone, err := calendar.Zone(cmp.Or(strings.TrimSpace(r.in.Fields[view.ZoneInput]), known))
	if err != nil {
		return discord.Message{}, err
	}
	if zone.String() != known {
		if err := r.Store.SetZone(r.ctx, r.in.GuildID, r.in.Caller.ID, zone.String()); err != nil {
			return discord.Message{}, err
		}
	}
	at, err := calendar.ParseAppointment(r.in.Fields[view.TimeInput], zone, r.now)
	if err != nil {
		return discord.Message{}, err
	}
	return r.atButtonsTable(phrase.Say("Time proposed"), func(e *league.Edit, t *league.Table) error { return play.Propose(e, t, at) })
}

func answerOffer(r *request) (discord.Message, error) {
	var t *league.Table
	var hitch phrase.Phrase
	accept := r.action.Number(2) == 1
	return r.change(func(e *league.Edit) (err error) {
		t = e.Table(r.action.Number(0))
		hitch, err = play.AnswerOffer(e, t, time.Unix(int64(r.action.Number(1)), 0), accept)
		return err
	}, func(l *league.League) discord.Message {
		done := phrase.Say("Declined")
		if !hitch.Empty() {
			done = phrase.Say("Answer noted")
		} else if accept {
			done = phrase.Say("Time accepted")
		}
		return r.view.WithSentence(r.view.TableReply(l, t, l.ByAccount(r.in.Caller.ID), done), hitch)
	})
}

func claimNoShow(r *request) (discord.Message, error) {
	if accused := r.action.Number(1); accused != 0 {
		return r.atButtonsTable(phrase.Say("No-show claimed"), func(e *league.Edit, t *league.Table) error {
			return play.ClaimNoShow(e, t, accused)
		})
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		t := l.Table(r.action.Number(0))
		p, err := l.SeatToClaimNoShow(t, r.in.Caller.ID)
		if err != nil {
			return discord.Message{}, err
		}
		return r.view.WhoDidNotCome(l, t, p.ID), nil
	})
}

func answerClaim(r *request) (discord.Message, error) {
	return r.atButtonsTable(saved, func(e *league.Edit, t *league.Table) error { return play.AnswerNoShow(e, t, r.action.Number(1) == 1) })
}
