//go:build linux

package e2e

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/manage"
	"podium/league/progress"
	"podium/storage"
)

// club is a server with one league's channel, its moderator and its players.
type club struct {
	*world
	channel   *sandbox.Channel
	moderator *sandbox.Member
	players   []*sandbox.Member // in entry order
}

func (w *world) newClub(players int) *club {
	guild := w.box.AddGuild("Friday Magic")
	c := &club{world: w, channel: guild.AddChannel("league"), moderator: guild.AddMember("Judge", guild.AddRole("Judges", sandbox.ManageEvents))}
	for n := range players {
		c.players = append(c.players, guild.AddMember(fmt.Sprintf("Player %04d", n+1)))
	}
	return c
}

// found has the club create a league and register for it.
func (c *club) found(options string) *club {
	c.Helper()
	c.run(c.moderator, "/league create name:Winter League "+options)
	for _, player := range c.players {
		c.run(player, "/register")
	}
	return c
}

func (c *club) run(member *sandbox.Member, typed string) sandbox.Message {
	c.Helper()
	answer, err := member.Run(c.Context(), c.channel, typed)
	if err != nil {
		c.Fatalf("%s: %v", typed, err)
	}
	return answer.Message
}

func (c *club) player(entrant int) *sandbox.Member { return c.players[entrant-1] }

func (c *club) fetch(ctx context.Context, name string) (sandbox.File, error) {
	answer, err := c.moderator.Run(ctx, c.channel, "/league export")
	for _, file := range answer.Message.Files {
		if strings.HasPrefix(file.Name, name) { // it may be gzipped
			return file, nil
		}
	}
	return sandbox.File{}, cmp.Or(err, fmt.Errorf("the export has no %s: %s", name, answer.Message.Text()))
}

// fetchLeague is the league as the bot exports it. Reading the file validates it.
func (c *club) fetchLeague(ctx context.Context) (*league.League, error) {
	exported, err := c.fetch(ctx, "league.json")
	if err != nil {
		return nil, err
	}
	file, err := sheet.Read(bytes.NewReader(exported.Data), sheet.Options{})
	if err != nil {
		return nil, err
	}
	return league.FromData(file.Data), nil
}

func (c *club) export(name string) sandbox.File {
	c.Helper()
	file, err := c.fetch(c.Context(), name)
	c.check(err)
	return file
}

func (c *club) league() *league.League {
	c.Helper()
	l, err := c.fetchLeague(c.Context())
	c.check(err)
	return l
}

// edit changes the league as another process would, to bring a time nearer than any command can.
func (c *club) edit(operate func(*league.Edit) error) {
	c.Helper()
	store, err := storage.Open(c.Context(), c.database())
	c.check(err)
	defer store.Close()
	leagues, err := store.Leagues(c.Context(), c.channel.Guild.ID)
	c.check(err)
	c.check(store.Update(c.Context(), storage.Write{League: leagues[0].ID, Now: time.Now().UTC()}, operate))
}

func endRoundAt(deadline time.Time) func(*league.Edit) error {
	return func(e *league.Edit) error {
		e.Now = deadline.Add(-time.Second) // so that it is still to come, however slow the machine
		err := manage.Extend(e, deadline.Format(time.RFC3339))
		tellTables(e)
		return err
	}
}

// tellTables stands in for the delivery of the latest round's posts.
func tellTables(e *league.Edit) {
	for _, t := range e.TablesIn(e.LastRound()) {
		progress.Delivered(e, league.Post{Kind: league.PostNotice, Tables: []int{t.ID}})
	}
}

// reportOf is what the first seat types when they have won.
func (c *club) reportOf(t *league.Table) (reporter *sandbox.Member, typed string) {
	if len(t.Seats) == 2 {
		return c.player(t.Seats[0].Entrant), "/report result:2-1"
	}
	return c.player(t.Seats[0].Entrant), "/report result:win"
}

// report has the first seat report a win, and say which table it is if asked.
func (c *club) report(ctx context.Context, l *league.League, t *league.Table) error {
	reporter, typed := c.reportOf(t)
	answer, err := reporter.Run(ctx, c.channel, typed)
	for _, button := range answer.Message.Components() {
		if strings.HasPrefix(button.Label, l.Title(t).String()+" vs ") {
			_, err = reporter.Press(ctx, answer.Message, button.Label)
		}
	}
	return err
}

// posts lists the public messages, in the channel and its threads, that pass a test.
func (c *club) posts(keep func(sandbox.Message) bool) (posts []sandbox.Message) {
	for _, channel := range append(c.channel.Threads(), c.channel) {
		for _, message := range channel.Messages(nil) {
			if keep(message) {
				posts = append(posts, message)
			}
		}
	}
	return posts
}

func pairingsOf(round int) func(sandbox.Message) bool {
	heading := regexp.MustCompile(fmt.Sprintf(`(?i)pairings\W+round %d\b|round %[1]d\W+pairings`, round))
	return func(m sandbox.Message) bool { return len(m.Embeds) > 0 && heading.MatchString(m.Text()) }
}

// reportAt picks the post of the first seat's report, which pings every other seat.
func (c *club) reportAt(l *league.League, t *league.Table) func(sandbox.Message) bool {
	return func(m sandbox.Message) bool {
		return !t.Solo() && len(m.Pinged) == len(t.Seats)-1 && slices.Contains(m.Pinged, c.player(t.Seats[1].Entrant).ID) && strings.Contains(m.Text(), l.Title(t).String())
	}
}

func (c *club) awaitPost(ctx context.Context, keep func(sandbox.Message) bool) (post sandbox.Message, err error) {
	err = c.box.WaitFor(ctx, func() bool {
		found := c.posts(keep)
		if len(found) > 0 {
			post = found[0]
		}
		return len(found) > 0
	})
	return post, err
}

// confirm has a seat wait for the report's post and press its button.
func (c *club) confirm(ctx context.Context, l *league.League, t *league.Table, seat int) error {
	post, err := c.awaitPost(ctx, c.reportAt(l, t))
	if err == nil {
		_, err = c.player(t.Seats[seat].Entrant).Press(ctx, post, "Confirm")
	}
	return err
}

// reportRound has the first seat of every open table report a win.
func (c *club) reportRound() {
	c.Helper()
	l := c.league()
	for _, t := range l.Unreported(len(l.Rounds())) {
		c.check(c.report(c.Context(), l, t))
	}
}

// checkRounds fails unless every round seats every player exactly once.
func (c *club) checkRounds(l *league.League) {
	c.Helper()
	for _, round := range l.Rounds() {
		var seated []int
		for _, t := range l.TablesIn(round.Number) {
			for _, seat := range t.Seats {
				seated = append(seated, seat.Entrant)
			}
		}
		if slices.Sort(seated); len(seated) != len(c.players) || len(slices.Compact(slices.Clone(seated))) != len(seated) {
			c.Fatalf("round %d seats %v", round.Number, seated)
		}
	}
}

// checkPosts fails unless each round and each report was posted exactly once, and no table has two threads.
func (c *club) checkPosts(l *league.League) {
	c.Helper()
	for _, round := range l.Rounds() {
		if n := len(c.posts(pairingsOf(round.Number))); n != 1 {
			c.Errorf("round %d's pairings were posted %d times", round.Number, n)
		}
	}
	for _, t := range l.Tables() {
		if n := len(c.posts(c.reportAt(l, t))); len(t.Reports) > 0 && n != 1 {
			c.Errorf("the report of %s was posted %d times", l.Title(t), n)
		}
	}
	threads := map[string]bool{}
	for _, thread := range c.channel.Threads() {
		if threads[thread.Name] {
			c.Errorf("there are two threads called %s", thread.Name)
		}
		threads[thread.Name] = true
	}
}
