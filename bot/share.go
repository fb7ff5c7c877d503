package bot

import (
	"net/http"

	"podium/bot/discord"
	"podium/bot/web"
	"podium/league"
	"podium/league/manage"
	"podium/league/shown/page"
	"podium/storage"
)

// Pages makes the handler that serves the pages which have been shared.
func (b *Bot) Pages() http.Handler {
	return web.New(web.Config{
		Store: b.Store, Leaderboards: b.leaderboards, Heavy: b.heavy, Now: b.Now, Log: b.Log, PublicURL: b.PublicURL, Printer: b.Printer,
	})
}

func shareLeague(r *request) (discord.Message, error) {
	subject := storage.Subject{League: r.League}
	if r.flag("off") {
		return r.revoke(subject)
	}
	return r.sharePage(subject, func() (*page.Page, error) { return web.LeaguePage(r.ctx, r.Store, r.League) })
}

func shareCircuit(r *request) (discord.Message, error) {
	c, err := r.findCircuit()
	if err != nil {
		return discord.Message{}, err
	}
	subject := storage.Subject{Circuit: c.ID}
	if r.flag("off") {
		return r.revoke(subject)
	}
	table, err := r.tableOf(c)
	if err != nil {
		return discord.Message{}, err
	}
	reply, err := r.sharePage(subject, func() (*page.Page, error) { return page.OfCircuit(table.Board), nil })
	return r.withTrouble(reply, c, table), err
}

// sharePage attaches a page and its picture, and gives its live link where the host serves those.
func (r *request) sharePage(subject storage.Subject, layOut func() (*page.Page, error)) (reply discord.Message, err error) {
	r.think() // an upload can outlast the time for a first answer
	err = r.heavy.Do(r.ctx, r.asker(), func() error {
		p, err := layOut()
		if err == nil {
			reply, err = r.view.Page(p)
		}
		return err
	})
	if err != nil || r.PublicURL == "" {
		return reply, err
	}
	token, made, err := r.Store.Share(r.ctx, subject)
	if err == nil && made {
		r.noteSharing(subject, true)
	}
	return r.view.WithLink(reply, web.Link(r.PublicURL, token), "/"+r.Path), err
}

func (r *request) revoke(subject storage.Subject) (discord.Message, error) {
	revoked, err := r.Store.Unshare(r.ctx, subject)
	if err == nil && revoked {
		r.noteSharing(subject, false)
	}
	return r.view.LinkRevoked(revoked, "/"+r.Path), err
}

// noteSharing tells the other moderators, through a league's log. The link is never in it.
func (r *request) noteSharing(subject storage.Subject, live bool) {
	if subject.League == 0 {
		return
	}
	err := r.Store.Update(r.ctx, r.write(), func(e *league.Edit) error {
		manage.NoteLivePage(e, live)
		return nil
	})
	if err != nil {
		r.Log.Warn("cannot log a change to a league's live page", "league", subject.League, "error", err)
	}
}
