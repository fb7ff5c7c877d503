//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/settings"
	"podium/storage"
)

// season describes leagues to put in the database, as playing them in the sandbox would take hours.
type season struct {
	leagues, players int
	late             int // of the players, who have yet to join
	rounds           int // all played out but the last, which is open
	settings         []settings.Assignment
	then             func(*league.Edit) error // if set, the last edit of each
}

// seeded is a club whose league was put in the database.
type seeded struct {
	*club
	id   int64
	open []*league.Table // unreported
}

func (w *world) seed(s season) []seeded {
	chosen, err := settings.New("swiss")
	w.check(err)
	chosen, err = chosen.With(s.settings...)
	w.check(err)
	store, err := storage.Open(w.Context(), w.database())
	w.check(err)
	defer store.Close()
	all := make([]seeded, s.leagues)
	var saving errgroup.Group
	saving.SetLimit(16)
	for i := range all {
		c := w.newClub(s.players)
		saving.Go(func() error {
			l := league.New(league.Header{Server: c.channel.Guild.ID, Channel: c.channel.ID, Name: "Winter League", Seed: uint64(i)}, chosen)
			if err := c.playOut(l, s); err != nil {
				return err
			}
			id, err := store.Create(w.Context(), storage.Write{Actor: memberOf(c.moderator), Now: time.Now().UTC()}, league.FromData(l.Data()), manage.Found)
			all[i] = seeded{c, id, l.Unreported(s.rounds)}
			return err
		})
	}
	w.check(saving.Wait())
	w.execute("DELETE FROM posts")
	return all
}

// memberOf has the username that the sandbox gives, or each player's first command would save it as news.
func memberOf(m *sandbox.Member) league.Member {
	return league.Member{Account: m.ID, Name: m.Name, Username: strings.ReplaceAll(strings.ToLower(m.Name), " ", "_")}
}

func (c *club) playOut(l *league.League, s season) error {
	return progress.Apply(l, memberOf(c.moderator), time.Now().UTC().Truncate(time.Second), func(e *league.Edit) error {
		for _, player := range c.players[:len(c.players)-s.late] {
			if _, err := roster.AddPlayer(e, memberOf(player)); err != nil {
				return err
			}
		}
		random := rand.New(rand.NewPCG(e.Seed, 0))
		for round := 1; round <= s.rounds; round++ {
			if err := settle(e, e.Unreported(round-1), random); err != nil {
				return err
			}
			if _, err := progress.Pair(e, false); err != nil {
				return err
			}
			tellTables(e)
		}
		if s.then != nil {
			return s.then(e)
		}
		return nil
	})
}

// settle has both players of each table report the same result.
func settle(e *league.Edit, tables []*league.Table, random *rand.Rand) error {
	defer func(moderator league.Member) { e.Actor = moderator }(e.Actor)
	for _, t := range tables {
		scores := [][2]string{{"2-0", "0-2"}, {"2-1", "1-2"}, {"1-2", "2-1"}, {"0-2", "2-0"}}[random.IntN(4)]
		for seat, score := range scores {
			e.Actor = e.Entrant(t.Seats[seat].Entrant).Member
			if err := report.Submit(e, t, league.Typed{Text: score}); err != nil {
				return err
			}
		}
	}
	return nil
}

// timings is a sample of waits. It is safe for concurrent use.
type timings struct {
	mu     sync.Mutex
	waits  []time.Duration
	missed int // unanswered, or answered after Discord's three seconds
}

// measure times an interaction from when it was due to its whole answer.
func (t *timings) measure(due time.Time, interact func() (sandbox.Answer, error)) sandbox.Answer {
	held := time.Since(due)
	answer, err := interact()
	wait := time.Since(due)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waits = append(t.waits, wait); err != nil || held+answer.Acknowledged > 3*time.Second {
		t.missed++
	}
	return answer
}

// time is measure for a command that is typed now.
func (t *timings) time(c *club, member *sandbox.Member, typed string) {
	t.measure(time.Now(), func() (sandbox.Answer, error) { return member.Run(c.Context(), c.channel, typed) })
}

// percentile is in milliseconds.
func (t *timings) percentile(percent int) float64 {
	slices.Sort(t.waits)
	return t.waits[(len(t.waits)-1)*percent/100].Seconds() * 1000
}

// megabytes reads VmRSS, the memory that the process holds, or VmHWM, the most that it has held.
func (p *process) megabytes(field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.command.Process.Pid))
	p.check(err)
	return p.numberAfter(string(status), field+":") * 1024 / 1e6
}

// cpuSeconds does not ask /metrics, which would add to an idle bot's memory.
func (p *process) cpuSeconds() float64 {
	self, err := procfs.NewProc(p.command.Process.Pid)
	p.check(err)
	stat, err := self.Stat()
	p.check(err)
	return stat.CPUTime()
}

// table prints its rows in columns when the benchmark ends.
type table struct{ *tabwriter.Writer }

func (w *world) table(headings ...string) table {
	t := table{tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)}
	fmt.Fprintf(t, "\n%s\n", strings.Join(headings, "\t"))
	w.Cleanup(func() { t.Flush() })
	return t
}

func (t table) row(format string, values ...any) { fmt.Fprintf(t, format+"\n", values...) }

func verdict(met bool) string {
	if met {
		return "met"
	}
	return "MISSED"
}
