package bot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/roster"
	"podium/storage"
)

const day = 24 * time.Hour

func (w *world) wait(length time.Duration) { w.check(w.AdvanceTo(w.ctx, w.Now().Add(length))) }

// outage stops the bot for a time.
func (w *world) outage(length time.Duration) {
	w.check(w.Down())
	w.wait(length)
	w.check(w.Up(w.ctx))
	w.wait(0)
}

// expect fails unless a text matches every pattern.
func (w *world) expect(text string, patterns ...string) {
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(text) {
			w.fatalf("no match for %q in:\n%s", pattern, text)
		}
	}
}

// postsIn lists the posts of a channel or thread that match a pattern.
func (w *world) postsIn(channel *sandbox.Channel, pattern string) (found []string) {
	wanted := regexp.MustCompile("(?m)" + pattern)
	for _, message := range channel.Messages(nil) {
		if text := w.render(message); wanted.MatchString(text) {
			found = append(found, text)
		}
	}
	return found
}

// expectPosts fails unless just so many posts here match a pattern, and returns them together.
func (w *world) expectPosts(count int, pattern string) string {
	found := w.postsIn(w.here, pattern)
	if len(found) != count {
		w.fatalf("%d posts match %q, want %d, in:\n%s", len(found), pattern, count, strings.Join(w.postsIn(w.here, ""), "==\n"))
	}
	return strings.Join(found, "")
}

// transcript is all that can be seen in this channel and its threads.
func (w *world) transcript() []string {
	all := w.postsIn(w.here, "")
	for _, thread := range w.here.Threads() {
		var members []string
		for _, m := range thread.Members() {
			members = append(members, m.Name)
		}
		slices.Sort(members)
		all = append(all, fmt.Sprint("thread ", thread.Name, members, " archived: ", thread.Archived()))
		all = append(all, w.postsIn(thread, "")...)
	}
	return all
}

// openTables names the players of each table that has no report, in the order in which they joined.
func (w *world) openTables() (tables [][]string) {
	w.read(func(l *league.League) {
		for _, t := range l.Tables() {
			if t.Unreported() {
				var names []string
				for _, id := range slices.Sorted(slices.Values(t.Present())) {
					names = append(names, l.Entrant(id).Name)
				}
				tables = append(tables, names)
			}
		}
	})
	return tables
}

// change edits this channel's league behind Discord's back, to set a large one up quickly.
func (w *world) change(operate func(*league.Edit) error) {
	write := storage.Write{Now: w.Now()}
	w.read(func(l *league.League) { write.League = l.ID })
	w.check(w.Store.Update(w.ctx, write, operate))
}

// enrol is register for a crowd.
func (w *world) enrol(count int) {
	members := make([]league.Member, count)
	for i := range members {
		m := w.member(fmt.Sprintf("P%02d", i+1))
		members[i] = league.Member{Account: m.ID, Name: m.Name}
	}
	w.change(func(e *league.Edit) (err error) {
		for _, m := range members {
			if _, err = roster.AddPlayer(e, m); err != nil {
				break
			}
		}
		return err
	})
}

// weekly opens a league that is first paired in seven hours, and then every Monday.
func (w *world) weekly(players int, options string, settings ...string) {
	w.here.Deny(sandbox.BotID, sandbox.ManageThreads) // which the invite link does not ask for
	w.run("Mod", "/league create name:Winter "+options)
	for _, setting := range settings {
		key, value, _ := strings.Cut(setting, "=")
		w.run("Mod", "/league set setting:"+key+" value:"+value)
	}
	w.enrol(players)
	w.run("Mod", "/league schedule pairings:mon 19:00 timezone:UTC")
}

// confirm has a player confirm the report that /status shows them.
func (w *world) confirm(who string) {
	w.run(who, "/status")
	w.expect(w.press(who, "Confirm"), "Confirmed")
}

func pairingsOf(round int) string { return fmt.Sprintf(`· Pairings\n.*Round %d\b`, round) }
