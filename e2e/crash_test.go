//go:build linux

package e2e

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
)

var (
	kills = flag.Int("kills", 8, "how often the crash test kills the bot; the long run takes 200")
	seed  = flag.Uint64("seed", 1, "decides when the crash test kills the bot")
)

// witness plays a league, and remembers all that the bot has acknowledged.
type witness struct {
	*club
	acknowledged func()

	mu                  sync.Mutex
	reported, confirmed map[int]bool // by table
	paired, asked       int          // the last round that was acknowledged, and that was asked for
}

func (w *world) newWitness(pods, threads bool) *witness {
	v := &witness{reported: map[int]bool{}, confirmed: map[int]bool{}}
	if pods {
		v.club = w.newClub(14).found("preset:mmta")
	} else {
		v.club = w.newClub(9).found("preset:swiss")
	}
	if !threads {
		v.run(v.moderator, "/league set setting:threads value:off")
	}
	return v
}

func TestKillingTheBotLosesNothing(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	bot := w.serve()
	var witnesses []*witness
	playing := make([]*witness, 6)
	random := rand.New(rand.NewPCG(*seed, 0))
	for range *kills {
		for i, v := range playing {
			if v == nil || v.paired > league.MaxRounds/4 {
				playing[i] = w.newWitness(i%2 == 0, i < 2)
				witnesses = append(witnesses, playing[i])
			}
		}
		playUntilKilled(bot, playing, 1+random.IntN(30), time.Duration(random.IntN(10_000))*time.Microsecond)
		if random.IntN(4) == 0 { // and again while it recovers
			starting := w.podium("serve")
			time.AfterFunc(time.Duration(random.IntN(50_000))*time.Microsecond, starting.kill)
			<-starting.exited
		}
		bot = w.serve()
	}

	w.await("every post and edit", func() bool { return w.count("SELECT count(*) FROM posts") == 0 })
	var rounds, reports, confirmations int
	for _, v := range witnesses {
		v.checkPosts(v.audit())
		rounds, reports, confirmations = rounds+v.paired, reports+len(v.reported), confirmations+len(v.confirmed)
	}
	w.checkIntegrity()
	t.Logf("%d kills; %d rounds, %d reports and %d confirmations acknowledged", *kills, rounds, reports, confirmations)
}

// playUntilKilled kills the bot a moment after it has given some answers.
func playUntilKilled(bot *process, witnesses []*witness, answers int, moment time.Duration) {
	leagues := make([]*league.League, len(witnesses))
	for i, v := range witnesses {
		leagues[i] = v.audit()
	}
	var mu sync.Mutex
	countDown := func() {
		mu.Lock()
		defer mu.Unlock()
		if answers--; answers == 0 {
			time.AfterFunc(moment, bot.kill)
		}
	}
	ctx, cancel := context.WithCancel(bot.Context())
	var playing sync.WaitGroup
	for i, v := range witnesses {
		v.acknowledged = countDown
		playing.Go(func() {
			if err := v.play(ctx, leagues[i]); ctx.Err() == nil {
				v.Error("play stopped: ", err)
			}
		})
	}
	defer playing.Wait()
	defer cancel()
	if bot.exitCode() != -1 {
		bot.Fatal("the bot ended by itself")
	}
}

// audit holds the league to what was acknowledged.
func (v *witness) audit() *league.League {
	v.Helper()
	l := v.league()
	if len(l.Rounds()) < v.paired || len(l.Rounds()) > v.asked {
		v.Fatalf("there are %d rounds, after %d were acknowledged and %d asked for", len(l.Rounds()), v.paired, v.asked)
	}
	v.checkRounds(l)
	for id := range v.reported {
		if t := l.Table(id); t == nil || len(t.Reports) != 1 || t.Reports[0].Result.Winner() != t.Seats[0].Entrant {
			v.Fatalf("the report of table %d is lost", id)
		}
	}
	for id := range v.confirmed {
		if t := l.Table(id); !t.Settled() || t.Result().Winner() != t.Seats[0].Entrant {
			v.Fatalf("the confirmation of table %d is lost", id)
		}
	}
	return l
}

// play goes on from where the league stands, with all its tables at once, until something fails.
func (v *witness) play(ctx context.Context, l *league.League) (err error) {
	for err == nil {
		failures := make([]error, len(l.Tables()))
		var tables sync.WaitGroup
		for i, t := range l.Tables() {
			if !t.Settled() {
				tables.Go(func() { failures[i] = v.playTable(ctx, l, t) })
			}
		}
		tables.Wait()
		if err := errors.Join(failures...); err != nil {
			return err
		}
		v.asked = len(l.Rounds()) + 1
		if _, err := v.moderator.Run(ctx, v.channel, "/pair"); err != nil {
			return err
		}
		v.paired = v.asked
		v.acknowledged()
		l, err = v.fetchLeague(ctx)
	}
	return err
}

func (v *witness) playTable(ctx context.Context, l *league.League, t *league.Table) error {
	note := func(done map[int]bool) {
		v.mu.Lock()
		defer v.mu.Unlock()
		done[t.ID] = true
		v.acknowledged()
	}
	if t.Unreported() {
		if err := v.report(ctx, l, t); err != nil {
			return err
		}
		note(v.reported)
	}
	err := v.confirm(ctx, l, t, 1)
	if err == nil {
		note(v.confirmed)
	}
	return err
}
