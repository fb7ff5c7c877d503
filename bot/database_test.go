package bot_test

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

// alter changes the database behind the bot's back. The bot must be down.
func (w *world) alter(statement string, values ...any) {
	db, err := sql.Open("sqlite", w.database)
	w.check(err)
	_, err = db.Exec(statement, values...)
	w.check(errors.Join(err, db.Close()))
}

func (w *world) wantIn(text string, parts ...string) {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.fatalf("no %q in:\n%s", part, text)
		}
	}
}

func TestAModeratorIsNotRefusedForAFailureOfTheDatabase(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	judges := w.here.Guild.AddRole("Judges", 0)
	w.member("Jo").SetRoles(judges)
	w.here.Guild.OverrideCommand("pair", judges.ID, true)
	w.run("Mod", "/league create name:Duels preset:swiss")
	w.run("Mod", "/league set setting:mod-role value:"+judges.ID)
	w.check(w.Down())
	w.alter(`UPDATE phases SET draw = '{"unknown": 1}'`)
	w.check(w.Up(w.ctx))

	answer, err := w.member("Jo").Run(w.ctx, w.here, "/pair")
	if reply := w.shown(answer, err); strings.Contains(reply, "Only moderators") {
		t.Errorf("the reply is %q", reply)
	}
	w.wantIn(strings.Join(w.log.take(), ""), "a request failed", "cannot read what is stored")
}

// upgradeWinter starts the bot on a database of the first release, which has a league of twelve in
// its second round. That league, its people and its messages in the channel are given this server's IDs.
func (w *world) upgradeWinter() {
	const winter = 2
	released, err := os.ReadFile("../storage/testdata/played-1.db")
	w.check(errors.Join(err, w.Down(), os.WriteFile(w.database, released, 0o600)))
	w.Jump(time.Date(2027, time.January, 12, 12, 5, 0, 0, time.UTC))
	w.alter("PRAGMA foreign_keys = ON; DELETE FROM leagues WHERE id <> 2; DELETE FROM messages WHERE channel <> (SELECT channel FROM leagues)")
	w.alter("UPDATE leagues SET server = ?1, data = replace(data, server, ?1), channel = ?2, creator = ?3", w.here.Guild.ID, w.here.ID, w.member("Mod").ID)
	for id := 1; id <= 12; id++ {
		account := w.member(fmt.Sprintf("P%02d", id)).ID
		w.alter("UPDATE entrants SET account = ?1, data = replace(data, account, ?1) WHERE league_id = ?2 AND id = ?3", account, winter, id)
	}
	client, err := discord.New(discord.Config{Token: sandbox.Token, URL: w.Box.URL(), Unpaced: true})
	w.check(err)
	defer client.Close()
	for _, subject := range []string{"opening", "live-standings", "pairings:1", "pairings:2", "dispute:8"} {
		id, err := client.Send(w.ctx, w.here.ID, "", discord.Message{Content: "old " + subject})
		w.check(err)
		w.alter("UPDATE messages SET channel = ?, id = ? WHERE subject = ?", w.here.ID, id, subject)
	}
	w.posts()
	w.check(errors.Join(w.Up(w.ctx), w.CatchUp(w.ctx)))
}

func TestALeagueOfTheFirstReleasePlaysOn(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.upgradeWinter()
	posts := w.posts()
	w.wantIn(posts, "== edit in #league\nWinter\n", "== edit in #league\nWinter · Live standings", "== edit in #league\nWinter · Pairings\n**Round 2")
	if strings.Contains(posts, "== post") {
		t.Errorf("the upgrade posts anew:\n%s", posts)
	}
	for _, old := range []string{"join:2", "confirm:2:5", "uphold:2:6", "accept-time:2:9:1799956800", "answer-claim:2:11:0", "next-season:2"} {
		w.wantIn(w.shown(w.tryCustomID("Mod", old)), "out of date", "/status")
	}

	var rule string
	for _, message := range w.here.Messages(nil) {
		if strings.Contains(message.Text(), "is disputed") {
			rule = message.Components()[0].Label
		}
	}
	w.wantIn(w.press("Mod", rule), "Saved")
	w.check(w.AdvanceTo(w.ctx, time.Date(2027, time.January, 18, 19, 0, 0, 0, time.UTC)))
	w.wantIn(w.posts(), "did not answer the proposed time", "did not answer the no-show claim", "**Round 3")
}
