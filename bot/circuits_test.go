package bot_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/restore"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
	"podium/league/shown/circuit/circuittest"
	"podium/storage"
)

func TestPublishedCircuitsInDiscord(t *testing.T) {
	line := regexp.MustCompile("(?m)^` *(\\d+) +(\\d+) [^`]*` (.+)$")
	for _, c := range circuittest.Published(t) {
		t.Run(c.Name, func(t *testing.T) {
			w := newWorld(t)
			for _, a := range c.Settings {
				w.run("Mod", "/circuit set circuit:Season setting:"+a.Key+" value:"+a.Value)
			}
			for _, path := range c.Events {
				data, err := os.ReadFile(path)
				w.check(err)
				w.run("Mod", "/circuit add file:"+filepath.Base(path), sandbox.File{Name: filepath.Base(path), Data: data})
			}
			for _, row := range c.ByHand {
				if strings.Contains(w.run("Mod", "/circuit points player:"+row.Player+" points:"+row.Points), "Add them") {
					w.press("Mod", "Add them")
				}
			}
			var table []circuittest.Row
			for _, cells := range line.FindAllStringSubmatch(w.run("Ana", "/leaderboard")+w.press("Ana", "▶"), -1) {
				table = append(table, circuittest.Row{Rank: cells[1], Points: cells[2], Player: cells[3]})
			}
			c.Check(t, table)
		})
	}
}

// pastEvent is 200 games, in five rounds, between some of a server's 2,000 players.
func pastEvent(number int, s settings.Settings) league.Data {
	const rounds, tables, people, decks = 5, 40, 2000, 300
	random, size := rand.New(rand.NewPCG(uint64(number), 0)), s.TableSize()
	data := league.Data{Header: league.Header{Name: fmt.Sprint("Event ", number)}, Phases: []*league.Phase{{ID: 1, Name: "Main", Settings: s}}}
	for i, person := range random.Perm(people)[:tables*size] {
		member := league.Member{Account: fmt.Sprint(int64(1e17) + int64(person)), Name: fmt.Sprint("Player ", person)}
		data.Entrants = append(data.Entrants, &league.Entrant{ID: i + 1, Member: member, Status: league.Active, Placed: true, Deck: fmt.Sprint("Deck ", random.IntN(decks))})
	}
	for round := 1; round <= rounds; round++ {
		data.Rounds = append(data.Rounds, &league.Round{Number: round, Phase: 1})
		order := random.Perm(tables * size)
		for n := range tables {
			data.LastTable++
			t := &league.Table{ID: data.LastTable, Phase: 1, Round: round, Number: n + 1, Basis: league.ByImport, Final: true}
			for _, i := range order[n*size : (n+1)*size] {
				t.Seats = append(t.Seats, league.Seat{Score: league.Score{Entrant: i + 1, Outcome: scoring.Loss}, Deck: data.Entrants[i].Deck})
			}
			t.Seats[random.IntN(size)].Outcome = scoring.Win
			data.Tables = append(data.Tables, t)
		}
	}
	return data
}

// BenchmarkHistory asks a server with 500 finished leagues, all in one circuit, and 100,000 games, half of them
// in pods. Times run from the command to its answer, through the sandbox.
func BenchmarkHistory(b *testing.B) {
	w := newWorld(b)
	guild := w.here.Guild
	for number := range 500 {
		s, err := settings.New([]string{"swiss", "mmta"}[number%2])
		w.check(err)
		s.Circuit = "All time"
		w.channel(fmt.Sprint("league-", number%10))
		l := league.New(league.Header{Server: guild.ID, Channel: w.here.ID}, s)
		_, err = w.Store.Create(w.ctx, storage.Write{Now: w.Now()}, l, func(e *league.Edit) error { return restore.File(e, pastEvent(number, s)) })
		w.check(err)
	}
	w.check(w.Rig.CatchUp(w.ctx))
	for _, c := range []struct{ name, command, want string }{
		{"leaderboard", "/leaderboard", "After 500 events"},
		{"leaderboard-player", "/leaderboard player:Player 7", "Total"},
		{"stats", "/stats", "100000 games in 500 leagues"},
		{"stats-player", "/stats player:Player 7", "Pods: rated"},
		{"stats-versus", "/stats player:Player 7 versus:Player 8", "Player 8"},
	} {
		ask := func(b *testing.B) {
			answer, err := w.member("Ana").Run(w.ctx, w.here, c.command)
			if reply := w.shown(answer, err); !strings.Contains(reply, c.want) {
				b.Fatal(reply)
			}
		}
		b.Run(c.name+"/restarted", func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				w.check(w.Down())
				w.check(w.Up(w.ctx))
				b.StartTimer()
				ask(b)
			}
		})
		b.Run(c.name+"/warm", func(b *testing.B) {
			for ask(b); b.Loop(); {
				ask(b)
			}
		})
	}
}
