package bot

import (
	"net/http"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/view"
	"podium/bot/web"
	"podium/league"
	"podium/storage"
)

// Pages makes the handler that serves the pages which have been shared.
func (b *Bot) Pages() http.Handler {
	return web.New(web.Config{Store: b.Store, Heavy: b.heavy, Log: b.Log, PublicURL: b.PublicURL})
}

func shareLeague(r *request) (discord.Message, error) {
	return r.sharePage(storage.Subject{League: r.League}, "/league share")
}

// sharePage attaches a page and its picture, and gives its live link where the host serves those.
func (r *request) sharePage(subject storage.Subject, command string) (reply discord.Message, err error) {
	if r.flag("off") {
		return r.revoke(subject, command)
	}
	r.think() // an upload can outlast the time for a first answer
	err = r.heavy.Do(r.ctx, fair.Asker{Server: r.in.GuildID, User: r.in.Caller.ID}, func() error {
		p, err := web.PageOf(r.ctx, r.Store, subject)
		if err == nil {
			reply, err = view.Page(p)
		}
		return err
	})
	if err != nil || r.PublicURL == "" {
		return reply, err
	}
	token, made, err := r.Store.Share(r.ctx, subject)
	if made {
		r.noteSharing(subject, true)
	}
	return view.WithLink(reply, web.Link(r.PublicURL, token), command), err
}

func (r *request) revoke(subject storage.Subject, command string) (discord.Message, error) {
	revoked, err := r.Store.Unshare(r.ctx, subject)
	if revoked {
		r.noteSharing(subject, false)
	}
	return view.LinkRevoked(revoked, command), err
}

// noteSharing tells the other moderators, through a league's log. The link is never in it.
func (r *request) noteSharing(subject storage.Subject, live bool) {
	if subject.League == 0 {
		return
	}
	err := r.Store.Update(r.ctx, r.write(), func(e *league.Edit) error {
		e.NoteLivePage(live)
		return nil
	})
	if err != nil {
		r.Log.Warn("cannot log a change to a league's live page", "league", subject.League, "error", err)
	}
}
