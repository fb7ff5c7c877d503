//go:build linux

package e2e

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/bot/sandbox/openapi"
	"podium/league"
)

func TestALeagueIsPlayedToTheEndAcrossARestart(t *testing.T) {
	const rounds = 4
	for preset, players := range map[string]int{"swiss": 9, "mmta": 14, "hareruya": 14, "topdeck": 14} {
		t.Run(preset, func(t *testing.T) {
			w := newTest(t, sandbox.Config{Validate: openapi.Reference()})
			bot := w.serve()
			c := w.newClub(players).found(fmt.Sprintf("preset:%s rounds:%d", preset, rounds))
			wins := map[string]int{}
			for round := 1; round <= rounds; round++ {
				c.run(c.moderator, "/pair")
				c.reportRound()
				if round == 2 { // with reports waiting for their confirmation
					bot.stop()
					bot = w.serve()
				}
				l := c.league()
				for _, table := range l.TablesIn(round) {
					wins[c.player(table.Seats[0].Entrant).Name]++ // a bye is a win too
					if !table.Solo() {
						w.check(c.confirm(t.Context(), l, table, 1))
					}
				}
			}
			c.agree(c.moderator, c.run(c.moderator, "/league finish"))
			bot.drain()

			l := c.league()
			if !l.Over() || len(l.Rounds()) != rounds {
				t.Fatalf("after %d rounds, finished is %v", len(l.Rounds()), l.Over())
			}
			c.checkRounds(l)
			c.checkPosts(l)
			champion := c.checkStandings(l, wins)
			if len(c.posts(func(m sandbox.Message) bool { return len(m.Files) > 0 && strings.Contains(m.Text(), champion) })) != 1 {
				t.Errorf("%s was not crowned once", champion)
			}
			bot.stop()
		})
	}
}

// agree says yes if a reply asks whether the member is sure.
func (c *club) agree(member *sandbox.Member, reply sandbox.Message) sandbox.Message {
	c.Helper()
	buttons := reply.Components()
	if len(buttons) != 2 || buttons[1].Label != "Cancel" {
		return reply
	}
	answer, err := member.Press(c.Context(), reply, buttons[0].CustomID)
	c.check(err)
	return answer.Message
}

// checkStandings holds standings.csv to the wins that were reported, and returns the leader.
func (c *club) checkStandings(l *league.League, wins map[string]int) string {
	c.Helper()
	exported := string(c.export("standings.csv").Data)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(exported, "\ufeff"))).ReadAll()
	c.check(err)
	if len(rows) != 1+len(c.players) {
		c.Fatalf("the standings have %d rows", len(rows))
	}
	number := func(row []string, column string) float64 {
		n, err := strconv.ParseFloat(row[slices.Index(rows[0], column)], 64)
		c.check(err)
		return n
	}
	s := l.Settings()
	for i, row := range rows[1:] {
		won, points := wins[row[1]], number(row, "points")
		if number(row, "wins") != float64(won) || number(row, "losses") != float64(len(l.Rounds())-won) {
			c.Errorf("%s won %d and has the row %v", row[1], won, row)
		}
		if !s.Wagers() && points != float64(won*s.Win+(len(l.Rounds())-won)*s.Loss) {
			c.Errorf("the points are wrong in %v", row)
		}
		if i > 0 && points > number(rows[i], "points") {
			c.Errorf("%v is below %v", row, rows[i])
		}
	}
	ranked := c.podium("standings", "--format=csv", c.write("league.json", string(c.export("league.json").Data)))
	ranked.ends(0, strings.TrimPrefix(exported, "\ufeff"))
	return rows[1][1]
}

func TestTheSchedulePairsEachRoundOnce(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	bot := w.serve()
	c := w.newClub(6).found("preset:swiss")
	c.schedule()
	awaitRound := func(round int) {
		t.Helper()
		_, err := c.awaitPost(t.Context(), pairingsOf(round))
		w.check(err)
		bot.drain() // until the round counts as posted, its deadline can still move
	}
	soon := func() time.Time { return time.Now().UTC().Add(time.Second) }

	c.edit(func(e *league.Edit) error {
		e.NextPairing = soon()
		return nil
	})
	awaitRound(1)

	c.reportRound()
	c.edit(endRoundAt(soon()))
	awaitRound(2)

	c.reportRound()
	bot.kill()
	c.edit(endRoundAt(time.Now())) // while the bot is down
	bot = w.serve()
	awaitRound(3)

	// The standings' schedule proves that the next bot has looked at the league too.
	bot.kill()
	c.edit(func(e *league.Edit) error {
		e.NextStandings = e.Now
		return nil
	})
	bot = w.serve()
	w.await("the standings to fall due", func() bool { return bot.metric("podium_due_leagues") == 0 })
	bot.drain()
	l := c.league()
	if len(l.Rounds()) != 3 || !l.NextStandings.After(time.Now()) {
		t.Fatalf("there are %d rounds, and the next standings are at %v", len(l.Rounds()), l.NextStandings)
	}
	c.checkRounds(l)
	c.checkPosts(l)
}

// schedule gives the league a calendar that cannot fire by itself during a test.
func (c *club) schedule() {
	c.Helper()
	day := time.Now().UTC().AddDate(0, 0, 3).Weekday()
	c.run(c.moderator, fmt.Sprintf("/league schedule pairings:%s 19:00 standings:%[1]s 18:00 timezone:Europe/Berlin", day))
}
