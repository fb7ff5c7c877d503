//go:build linux

package e2e

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/settings"
	"podium/storage"
)

// A store's evening has some of its regulars, and some people who never come again. None of them is on Discord.
const regulars, regularsAnEvening, strangersAnEvening = 20, 16, 8

// walkIn gives each number a name that resembles few others.
func walkIn(number int) string {
	random := rand.New(rand.NewPCG(uint64(number), 0))
	word := func() string {
		var letters []byte
		for range 3 {
			letters = append(letters, "bcdfghklmnprstvz"[random.IntN(16)], "aeiou"[random.IntN(5)])
		}
		return strings.ToUpper(string(letters[:1])) + string(letters[1:])
	}
	return word() + " " + word()
}

// seedStore puts some weekly evenings of three rounds in the database, all in one channel and one circuit.
func (w *world) seedStore(evenings int) *club {
	c := w.newClub(1)
	chosen, err := settings.New("swiss")
	w.check(err)
	chosen, err = chosen.With(settings.Assignment{Key: "circuit", Value: "Fridays"}, settings.Assignment{Key: "rounds", Value: "3"})
	w.check(err)
	store, err := storage.Open(w.Context(), w.database())
	w.check(err)
	defer store.Close()
	for week := range evenings {
		header := league.Header{Server: c.channel.Guild.ID, Channel: c.channel.ID, Name: fmt.Sprint("Friday ", week+1), Seed: uint64(week)}
		write := storage.Write{Actor: memberOf(c.moderator), Now: time.Now().UTC().AddDate(0, 0, 7*(week-evenings))}
		_, err := store.Create(w.Context(), write, league.New(header, chosen), func(e *league.Edit) error {
			return cmp.Or(manage.Found(e), playEvening(e, week))
		})
		w.check(err)
	}
	w.execute("DELETE FROM posts")
	return c
}

func playEvening(e *league.Edit, week int) error {
	came := rand.New(rand.NewPCG(uint64(week), 0)).Perm(regulars)[:regularsAnEvening]
	for i := range strangersAnEvening {
		came = append(came, regulars+week*strangersAnEvening+i)
	}
	var arrivals []roster.Arrival
	for _, number := range came {
		arrivals = append(arrivals, roster.Arrival{Person: league.PersonOf(league.Member{Name: walkIn(number)})})
	}
	e.Sure = true
	err := roster.Arrive(e, arrivals)
	for range 3 {
		_, unpaired := progress.Pair(e, false)
		err = cmp.Or(err, unpaired)
		for _, t := range e.Undecided() {
			err = cmp.Or(err, play.SetResult(e, t, league.Typed{Winner: t.Seats[0].Entrant, Side: t.Seats[0].Entrant, Text: "2-0"}))
		}
	}
	return cmp.Or(err, progress.Finish(e))
}

func TestKillingTheBotLeavesNoMergeHalfDone(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	c := w.seedStore(12)
	random := rand.New(rand.NewPCG(*seed, 0))
	records := func(name string) int { return w.count("SELECT count(*) FROM entrants WHERE name = $1", name) }
	done := 0
	for kill := range *kills {
		bot, name, member := w.serve(), walkIn(kill%regulars), c.channel.Guild.AddMember(fmt.Sprint("Member ", kill))
		before := records(name)
		if before == 0 {
			bot.kill()
			continue
		}
		question := c.run(c.moderator, fmt.Sprintf("/player merge player:%s into:%s", name, mention(member)))
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Duration(random.IntN(40_000))*time.Microsecond, func() { bot.kill(); cancel() })
		_, err := c.moderator.Press(ctx, question, "Merge them")
		<-ctx.Done()
		switch left, moved := records(name), records(member.Name); {
		case left == 0 && moved == before:
			done++
		case err == nil || left != before || moved != 0:
			t.Fatalf("of %d records %d are left and %d have moved; the answer's error was %v", before, left, moved, err)
		}
	}
	w.checkIntegrity()
	t.Logf("%d kills; %d merges were done", *kills, done)
}

func BenchmarkFiveYearsOfAStore(b *testing.B) {
	const evenings, repeats = 260, 15
	w := newWorld(b, sandbox.Config{})
	t := tour{seeded: seeded{club: w.seedStore(evenings)}, samples: map[string]*timings{}}
	w.serve()
	judge := t.moderator
	t.run(judge, "/league create name:Tonight preset:swiss")
	suggest := func(as, typed string) {
		answer := t.sample(as).measure(time.Now(), func() (sandbox.Answer, error) { return judge.Autocomplete(b.Context(), t.channel, typed) })
		if len(answer.Choices) < 2 {
			b.Errorf("%s has %d suggestions", typed, len(answer.Choices))
		}
	}
	suggest("(first suggestion after a start)", "/player add name:"+walkIn(0)[:2])
	for i := range repeats {
		regular, member := walkIn(i), t.channel.Guild.AddMember(fmt.Sprint("Member ", i))
		suggest("(suggesting a name)", "/player add name:"+regular[:2])
		t.change(judge, "/player add name:"+regular)
		t.change(judge, "/player add name:"+walkIn(-1-i))
		t.sample("(Who is here?)").time(t.club, judge, "/player add")
		t.change(judge, fmt.Sprintf("/player merge player:%s into:%s", regular, mention(member)))
		t.change(judge, "/player split player:"+mention(member))
		t.change(judge, fmt.Sprintf("/player rename player:%s name:%[1]s Junior", regular))
		t.read(judge, "/stats player:"+regular)
		t.read(judge, "/leaderboard")
	}
	people := w.count("SELECT count(DISTINCT name) FROM entrants")
	out := w.table(fmt.Sprintf("ms, with %d evenings and %d people", evenings, people), "median", "most", "target")
	targets := map[string]float64{"(suggesting a name)": 25, "/player add": 25, "/player merge": 250}
	for _, name := range t.order {
		median, goal := t.samples[name].percentile(50), ""
		if target := targets[name]; target > 0 {
			goal = fmt.Sprint(target, " ", verdict(median < target))
		}
		out.row("%s\t%.1f\t%.1f\t%s", name, median, t.samples[name].percentile(100), goal)
	}
}
