package outbox

import (
	"context"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
)

// openThread gives a table a thread with its players in it. Where that cannot be done, the
// table is left without, and its posts go to the channel.
func (d *delivery) openThread(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	var name, thread string
	var accounts []string
	var needed bool
	err := d.read(ctx, func(l *league.League) {
		if t := l.Table(d.Table); t != nil {
			name, thread = view.ThreadName(l, t), t.Thread
			if needed = !t.Final && !l.Over(); needed {
				accounts = accountsOf(l, t.Present())
			}
		}
	})
	if err != nil || name == "" {
		return err
	}
	if thread == "" {
		if thread, err = d.createThread(ctx, name, needed); err != nil {
			return err
		}
	}
	for _, account := range accounts {
		if thread != "" {
			if err = d.Discord.AddThreadMember(ctx, thread, account); err == nil {
				continue
			}
			if !shutOut(err) && discord.KindOf(err) != discord.Refused {
				return err
			}
		}
		if err := d.checkMember(ctx, account); err != nil {
			return err
		}
	}
	return nil
}

// createThread looks for the thread of an earlier try even if none is needed by now, so that it gets closed.
func (d *delivery) createThread(ctx context.Context, name string, needed bool) (thread string, err error) {
	if d.Progress.Uncertain {
		if thread, err = d.Discord.FindThread(ctx, d.server, d.channel, name, d.Created); err != nil && !shutOut(err) {
			return "", err
		}
	}
	if thread == "" {
		if !needed || d.noThreads {
			return "", nil
		}
		thread, err = d.Discord.CreateThread(ctx, d.channel, name)
	}
	switch kind := discord.KindOf(err); {
	case err == nil:
		return thread, d.note(ctx, func(e *league.Edit) { e.NoteThread(d.Table, thread) })
	case shutOut(err), kind == discord.Bug: // an announcement channel has no private threads
		d.noThreads = true
		return "", nil
	case kind == discord.Refused: // AutoMod objects to this one name
		return "", nil
	case kind == discord.Uncertain:
		d.Progress.Uncertain = true
	}
	return "", err
}

func (d *delivery) closeThread(ctx context.Context) error {
	var inUse bool
	if err := d.read(ctx, func(l *league.League) { inUse = l.ThreadInUse(d.Thread) }); err != nil || inUse {
		return err
	}
	if err := d.Discord.Archive(ctx, d.Thread); !shutOut(err) {
		return err
	}
	return nil
}

func (d *delivery) callRoll(ctx context.Context) error {
	var accounts []string
	if err := d.read(ctx, func(l *league.League) { accounts = accountsOf(l, d.Players) }); err != nil {
		return err
	}
	return d.eachPart(ctx, len(accounts), func(ctx context.Context, part int) error { return d.checkMember(ctx, accounts[part]) })
}

// checkMember drops a player whom Discord says has left the server.
func (d *delivery) checkMember(ctx context.Context, account string) error {
	user, err := d.Discord.Member(ctx, d.server, account)
	switch {
	case shutOut(err), err == nil && user.Member:
		return nil
	case err != nil:
		return err
	}
	return d.note(ctx, func(e *league.Edit) { e.NoteLeftServer(account) })
}

func accountsOf(l *league.League, entrants []int) (accounts []string) {
	for _, id := range entrants {
		if p := l.Entrant(id); p != nil && p.Account != "" {
			accounts = append(accounts, p.Account)
		}
	}
	return accounts
}
