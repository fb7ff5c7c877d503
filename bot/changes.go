package bot

import (
	"errors"
	"slices"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/storage"
)

var errOldButton = phrase.Refuse("That button is out of date, so I did nothing. " +
	"`/status` shows where things stand, with buttons that work.")

// outOfDate refuses a button that no longer means what it says, and points to one that does.
func (r *request) outOfDate() error {
	if r.action.Verb == view.NextSeason {
		return phrase.Refuse("That button is out of date, so I did nothing. " +
			"`/league show` has one that works, and `/status` shows where things stand.")
	}
	return errOldButton
}

// instead is the error of an operation that stops short, and has a reply of its own.
type instead struct {
	reply discord.Message
	saves bool // what the operation has done so far is kept
}

func (instead) Error() string { return "there is a reply in place of the change" }

// moderates reports whether the caller is a moderator of a league, or with 0, of any.
func (r *request) moderates(id int64) bool {
	if r.in.Permissions.Has(discord.ManageEvents) || r.in.Permissions.Has(discord.ManageServer) {
		return true
	}
	return id != 0 && r.holds(id, func(l *league.League) bool { return slices.Contains(r.in.Roles, l.Settings().ModRole) })
}

// playsIn reports whether the caller is one of a league's players, or was until they dropped.
func (r *request) playsIn(id int64) bool {
	return r.hasStatus(id, playing...)
}

var playing = []league.Status{league.Active, league.Waiting, league.Dropped}

func (r *request) asker() fair.Asker { return fair.Asker{Server: r.in.GuildID, User: r.in.Caller.ID} }

func (r *request) hasStatus(id int64, statuses ...league.Status) bool {
	return r.holds(id, func(l *league.League) bool {
		p := l.ByAccount(r.in.Caller.ID)
		return p != nil && slices.Contains(statuses, p.Status)
	})
}

// holds reports whether a league passes a test. If the database cannot say, the request goes no further on that no.
func (r *request) holds(id int64, test func(*league.League) bool) (passes bool) {
	err := r.Store.Read(r.ctx, id, func(l *league.League) error {
		passes = test(l)
		return nil
	})
	if err != nil && !errors.Is(err, storage.ErrNotFound) {
		r.unread.CompareAndSwap(nil, &err)
	}
	return err == nil && passes
}

// orUnread puts a failure to read a league before whatever was concluded from it.
func (r *request) orUnread(err error) error {
	if unread := r.unread.Load(); unread != nil {
		return *unread
	}
	return err
}

// read looks at the request's league, once that knows the caller by their present name.
func (r *request) read(look func(*league.League) error) error {
	caller, news := memberOf(r.in.Caller), false
	checked := func(l *league.League) error {
		if !r.action.Means(l) {
			return r.outOfDate()
		}
		return look(l)
	}
	err := r.Store.Read(r.ctx, r.League, func(l *league.League) error {
		news = !l.Knows(caller)
		if news {
			return nil
		}
		return checked(l)
	})
	if err != nil || !news {
		return err
	}
	write := storage.Write{League: r.League, Actor: caller, Now: r.now}
	if err := r.Store.Update(r.ctx, write, func(*league.Edit) error { return nil }); err != nil {
		r.Log.Warn("cannot save a player's new name", "league", r.League, "error", err) // reading still works on a full disk
	}
	return r.Store.Read(r.ctx, r.League, checked)
}

// show renders a reply from the request's league.
func (r *request) show(render func(*league.League) (discord.Message, error)) (reply discord.Message, err error) {
	err = r.read(func(l *league.League) (err error) {
		reply, err = render(l)
		return err
	})
	return reply, err
}

// change runs an operation on the request's league. Its reply, if it has one, is rendered from where
// that leaves the league, and returned only once the change is saved.
func (r *request) change(operate func(*league.Edit) error, render func(*league.League) discord.Message) (reply discord.Message, err error) {
	err = r.Store.Update(r.ctx, r.write(), func(e *league.Edit) error {
		if !r.action.Means(e.League) {
			return r.outOfDate()
		}
		if e.Creator == "" && r.moderates(0) { // whoever was called has been forgotten
			e.Creator = r.in.Caller.ID
		}
		e.Sure = r.agreed != ""
		err := operate(e)
		other, stopped := errors.AsType[instead](err)
		if err != nil && !other.saves {
			return err
		}
		progress.Proceed(e)
		if stopped {
			reply = other.reply
		} else if render != nil {
			reply = render(e.League)
		}
		return r.checkAgreement(e.Asked)
	})
	if other, replaced := errors.AsType[instead](err); replaced {
		return other.reply, nil
	}
	return reply, err
}

// apply is change for an operation whose reply is a sentence and what comes next.
func (r *request) apply(operate func(*league.Edit) error, done phrase.Phrase) (discord.Message, error) {
	return r.change(operate, func(l *league.League) discord.Message { return r.view.Done(l, done) })
}

func (r *request) write() storage.Write {
	return storage.Write{League: r.League, Actor: memberOf(r.in.Caller), Now: r.now, Request: r.once}
}
