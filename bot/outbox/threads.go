package outbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/progress"
	"podium/storage"
)

// threadPatience is the longest that a table waits for Discord to allow another thread.
const threadPatience = 10 * time.Second

// thread is the table's thread in the league's channel, or else zero.
func (d *delivery) thread() storage.Thread {
	if at := slices.IndexFunc(d.threads, func(t storage.Thread) bool { return t.Channel == d.channel }); at >= 0 {
		return d.threads[at]
	}
	return storage.Thread{}
}

func (d *delivery) keep(thread storage.Thread) {
	d.threads = append(slices.DeleteFunc(d.threads, func(t storage.Thread) bool { return t.ID == thread.ID }), thread)
	d.Threads = append(d.Threads, thread)
}

// openThread gives a table a thread if it can, whose card will bring the players in by mentioning them.
// It looks for the thread of an earlier try even if none is needed by now, so that it gets closed.
func (a *announcement) openThread(ctx context.Context) error {
	var name, id string
	var needed, hurried, onClock bool
	var accounts []string
	err := a.read(ctx, func(l *league.League) {
		if t := l.Table(a.Table); t != nil {
			name, accounts, a.awaited = a.View.ThreadName(l, t), accountsAt(l, t.ID), progress.Awaits(l, a.Post)
			needed = view.IsNews(l, a.Post) && (t.Kind == league.InRound || l.Settings().Threads)
			hurried, onClock = l.TimingOf(t).AtOnce, t.Clock != league.NoClock
		}
	})
	switch {
	case err != nil, name == "":
		return err
	case a.thread().ID != "":
		messages, err := a.Store.MessagesOn(ctx, a.league, storage.TopicOf(a.Post))
		a.moot = !a.awaited && a.Progress.Part == 0 && slices.ContainsFunc(messages, func(m storage.Message) bool {
			return m.Post.Kind == a.Kind && m.Channel == a.thread().ID
		})
		return err
	case a.Progress.Part > 0 || a.Progress.Wording != "": // its card has gone to the channel
		return nil
	case a.Progress.Uncertain:
		if id, err = a.Discord.FindThread(ctx, a.server, a.channel, name, a.Created); err != nil && !shutOut(err) {
			return err
		}
	}
	if id == "" && needed {
		id, err = a.createThread(ctx, name, hurried)
	}
	if id == "" && err == nil && needed && onClock {
		return a.note(ctx, func(e *league.Edit) { progress.UseChannel(e, a.Table) })
	}
	if id == "" {
		return err
	}
	a.keep(storage.Thread{ID: id, Table: a.Table, Channel: a.channel, Open: true, Roster: digest(accounts)})
	if !needed {
		a.Next = append(a.Next, storage.TopicOf(a.Post).Mark())
	}
	return a.record(ctx)
}

// createThread returns nothing where the table is better off in the channel. One that is
// hurried waits for no limit, and is tried again only to find a thread that may have been made.
func (d *delivery) createThread(ctx context.Context, name string, hurried bool) (string, error) {
	if _, never := d.threadless.Load(d.channel); never || d.noThreads {
		return "", nil
	}
	id, err := d.Discord.CreateThread(ctx, d.channel, name)
	switch kind := discord.KindOf(err); {
	case kind == discord.WrongChannelType:
		d.threadless.Store(d.channel, true)
	case shutOut(err), retryAfter(err) > threadPatience, hurried &&
		(kind == discord.RetryLater || kind == discord.Uncertain && d.Progress.Attempts > 0):
		d.noThreads = true
	case kind == discord.Refused: // AutoMod objects to this one name
	default:
		d.Progress.Uncertain = d.Progress.Uncertain || kind == discord.Uncertain
		return id, err
	}
	return "", nil
}

// wake notes that a closed thread is about to be opened, so that it gets closed again.
func (d *delivery) wake(ctx context.Context, thread storage.Thread) error {
	if thread.Open {
		return nil
	}
	thread.Open = true
	d.keep(thread)
	d.Next = append(d.Next, storage.Topic{Table: thread.Table}.Mark())
	return d.record(ctx)
}

// awake does something in a channel or a thread, which it opens if it is archived.
func (d *delivery) awake(ctx context.Context, place string, do func() error) error {
	err, at := do(), slices.IndexFunc(d.threads, func(t storage.Thread) bool { return t.ID == place })
	if discord.KindOf(err) != discord.Archived || at < 0 {
		return err
	}
	if err := d.wake(ctx, d.threads[at]); err != nil {
		return err
	}
	if err := d.Discord.Unarchive(ctx, place); err != nil {
		return err
	}
	return do()
}

// giveUp leaves a table without the thread that has refused a message.
func (d *delivery) giveUp(ctx context.Context, thread storage.Thread, refusal error) {
	if discord.KindOf(refusal) == discord.NoPermission {
		d.noThreads = d.noThreads || d.Kind == league.PostTable
		_ = d.Discord.Archive(ctx, thread.ID) // or else Discord will, in a week
	}
	d.threads = slices.DeleteFunc(d.threads, func(t storage.Thread) bool { return t.ID == thread.ID })
	d.Lost = append(d.Lost, thread.ID)
}

// tendThreads closes those of a table's threads that are done with, and lets new accounts into the other.
func (d *delivery) tendThreads(ctx context.Context) error {
	for _, thread := range slices.Clone(d.threads) {
		var used bool
		var accounts []string
		err := d.read(ctx, func(l *league.League) { used, accounts = inUse(l, thread), accountsAt(l, thread.Table) })
		switch {
		case err != nil:
		case thread.Open && !used:
			thread.Open, err = false, d.Discord.Archive(ctx, thread.ID)
		case used && thread.Roster != digest(accounts):
			thread.Roster, err = digest(accounts), d.admit(ctx, thread, accounts)
			thread.Open = d.thread().Open
		default:
			continue
		}
		if err != nil && !shutOut(err) {
			return err
		}
		d.keep(thread)
	}
	return nil
}

func (d *delivery) admit(ctx context.Context, thread storage.Thread, accounts []string) error {
	for _, account := range accounts {
		err := d.awake(ctx, thread.ID, func() error { return d.Discord.AddThreadMember(ctx, thread.ID, account) })
		if kind := discord.KindOf(err); err != nil && kind != discord.Gone && kind != discord.Refused {
			return err
		}
	}
	return nil
}

// inUse reports whether players still have something to answer in a thread.
func inUse(l *league.League, thread storage.Thread) bool {
	t := l.Table(thread.Table)
	return t != nil && !l.Over() && thread.Channel == l.Channel &&
		(!t.Final || len(t.OpenNoShows()) > 0 || t.Disputed() || t.State() == league.ReportedLate ||
			t.BonusesOpen() || l.TakesBonuses(t))
}

func accountsAt(l *league.League, table int) (accounts []string) {
	if t := l.Table(table); t != nil {
		for _, id := range t.Seated() {
			if account := l.Entrant(id).Account; account != "" {
				accounts = append(accounts, account)
			}
		}
	}
	return accounts
}

func digest(accounts []string) string {
	sum := sha256.Sum256([]byte(strings.Join(accounts, " ")))
	return hex.EncodeToString(sum[:4])
}
