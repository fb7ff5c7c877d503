package bot_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
)

// season is eight weeks in Berlin, whose clocks go forward during the fourth.
type season struct {
	*world
	pods   bool
	win    string
	tables int // paired so far
}

// monday is when a round is due to be paired.
func monday(round int) time.Time {
	hour := 18
	if round > 4 {
		hour = 17
	}
	return time.Date(2027, time.March, 1+7*(round-1), hour, 0, 0, 0, time.UTC)
}

func (s *season) until(at time.Time) { s.check(s.AdvanceTo(s.ctx, at)) }

// begin waits for a round, and returns its tables.
func (s *season) begin(round int, at time.Time) [][]string {
	s.until(at.Add(-time.Second))
	s.expectPosts(0, pairingsOf(round))
	s.until(at)
	s.expectPosts(1, pairingsOf(round))
	tables := s.openTables()
	s.tables += len(tables)
	return tables
}

func (s *season) finishTables(tables [][]string) {
	for _, players := range tables {
		reply := s.run(players[0], "/report result:"+s.win)
		if strings.Contains(reply, "more than one table") { // the latest comes first
			reply = s.press(players[0], s.answers[s.member(players[0]).ID].Message.Components()[0].Label)
		}
		s.expect(reply, "Saved")
		s.confirm(players[1])
	}
}

func TestEightWeeksRunThemselves(t *testing.T) {
	t.Parallel()
	for preset, win := range map[string]string{"swiss": "2-1", "mmta": "win"} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			s := &season{world: newWorld(t), pods: preset == "mmta", win: win}
			s.until(monday(1).Add(-3 * day))
			s.run("Mod", "/league create name:Spring rounds:8 preset:"+preset)
			s.run("Mod", "/league schedule pairings:mon 19:00 timezone:Berlin")
			s.register(22, "P%02d")

			// A report that nobody answers, a no-show, and a table that does nothing.
			tables := s.begin(1, monday(1))
			quiet, absent, idle := tables[0], tables[1], tables[2]
			s.finishTables(tables[3:])
			s.run(quiet[0], "/report result:"+win)
			s.run(absent[0], "/status")
			s.press(absent[0], "Claim a no-show")
			s.press(absent[0], absent[1]+" did not come")
			if s.pods {
				s.finishTables([][]string{slices.Delete(slices.Clone(absent), 1, 2)})
			}
			s.outage(time.Minute)
			s.run("Late", "/register")
			s.expect(s.run("P22", "/skip"), "round 2")
			if s.until(monday(2).Add(-time.Hour)); !s.pods {
				s.expect(strings.Join(s.transcript(), ""), "Unless they answer the no-show claim, "+absent[1])
			}

			tables = s.begin(2, monday(2))
			s.expect(s.run(quiet[0], "/status"), "^R1: Won")
			s.expect(s.run(absent[0], "/status"), "^R1: Won")
			s.expect(s.run(absent[1], "/status"), "^R1: (Missed|Lost by forfeit)", "1 strike")
			s.expect(s.run(idle[0], "/status"), `^R1: Lost \(no winner\)`)
			s.expect(s.run("Late", "/status"), "^R1: Missed", "Round 2")
			s.expect(s.run("P22", "/status"), "^R2: Missed")
			s.expect(s.expectPosts(1, "^Time is up in round 1"), "@"+idle[0], "@"+absent[1])
			s.finishTables(tables)

			// An offer to play that gets no answer.
			tables = s.begin(3, monday(3))
			keen := tables[0]
			s.finishTables(tables[1:])
			s.run(keen[0], "/status")
			s.press(keen[0], "Propose a time")
			m := s.member(keen[0])
			answer, err := m.Submit(s.ctx, s.answers[m.ID].Modal, map[string]string{"time": "thu 8pm", "zone": "Lisbon"})
			s.expect(s.shown(s.settle(m, answer, err)), "<Thu 18 Mar 20:00>")
			if s.until(monday(4).Add(-time.Hour)); !s.pods {
				s.expect(strings.Join(s.transcript(), ""), "Unless they answer the proposed time, "+keen[1])
			}

			tables = s.begin(4, monday(4))
			s.expect(s.run(keen[0], "/status"), map[bool]string{false: "^R3: Won by forfeit", true: "^R3: Lost"}[s.pods], "<Mon 29 Mar 17:00>")
			s.finishTables(tables)

			// An outage across the deadline costs nobody their match.
			tables = s.begin(5, monday(5))
			s.finishTables(tables[1:])
			s.until(monday(6).Add(-time.Hour))
			s.outage(5 * time.Hour)
			s.expect(s.expectPosts(1, "offline"), "<Tue 6 Apr 21:00>", "^pinged: "+strings.Join(slices.Sorted(slices.Values(tables[0])), " ")+"$")
			s.finishTables(tables[:1])
			s.finishTables(s.begin(6, s.Now().Add(day)))

			// A restart at the very moment of the deadline.
			s.until(monday(7).Add(-time.Second))
			s.outage(time.Second)
			s.tables += len(s.openTables())
			s.finishTables(s.openTables())
			s.finishTables(s.begin(8, monday(8)))
			s.expectPosts(0, "champion")
			s.until(monday(12))

			s.expect(s.expectPosts(1, "is the champion"), "Late", `\[Start next season\]`, "^files: ranks.png$")
			s.expectPosts(1, "^pinned$")
			s.expectPosts(8, "· Pairings$")
			for round := 1; round <= 8; round++ {
				s.expectPosts(1, pairingsOf(round))
				s.expectPosts(1, fmt.Sprintf(`· (Standings|Final standings(\n.*)*)\n.*After round %d`, round))
			}
			s.expectPosts(0, "^pinged: .*Mod")
			s.checkThreads()
		})
	}
}

// checkThreads wants one archived thread for each table, with one card, and a reminder only where there was no report.
func (s *season) checkThreads() {
	names, reminded := map[string]bool{}, 0
	for _, thread := range s.here.Threads() {
		posts := s.postsIn(thread, "")
		reminders := len(s.postsIn(thread, "⏰"))
		if names[thread.Name] || !thread.Archived() || len(s.postsIn(thread, `\*\*Result:\*\*`)) != 1 || len(s.postsIn(thread, "Reported by")) > 1 || reminders > 3 {
			s.fatalf("%s, archived %t:\n%s", thread.Name, thread.Archived(), strings.Join(posts, "==\n"))
		}
		names[thread.Name], reminded = true, reminded+min(reminders, 1)
	}
	if want := map[bool]int{false: 4, true: 3}[s.pods]; len(names) != s.tables || reminded != want {
		s.fatalf("%d threads for %d tables, and %d of them reminded, want %d", len(names), s.tables, reminded, want)
	}
}

func TestAConfirmationARulingAndTheDeadlineArriveTogether(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss")
	w.wait(7 * time.Hour)
	for round := 1; round <= 8; round++ {
		w.wait(7*day - time.Second)
		w.run("P01", "/report result:2-0")
		w.run("P02", "/status")
		mod, opponent := w.member("Mod"), w.member("P02")
		var together sync.WaitGroup
		errs := make([]error, 3)
		var ruling sandbox.Answer
		acts := []func(){
			func() { _, errs[0] = opponent.Press(w.ctx, w.answers[opponent.ID].Message, "Confirm") },
			func() {
				ruling, errs[1] = mod.Run(w.ctx, w.here, fmt.Sprint("/result set player:P02 result:2-1 round:", round))
			},
			func() { errs[2] = w.Rig.AdvanceTo(w.ctx, w.Now().Add(time.Second)) },
		}
		for i := range acts {
			together.Go(acts[(i+round)%len(acts)])
		}
		together.Wait()
		for _, err := range append(errs, w.Settle(w.ctx)) {
			w.check(err)
		}
		w.expect(ruling.Message.Text(), "P02 won 2-1|P02 beat")
		w.expect(w.run("P02", "/status"), fmt.Sprintf("^R%d: Won 2-1", round), fmt.Sprintf(" %d-0-0$", round))
		w.expectPosts(round+1, "· Pairings$")
		w.read(func(l *league.League) {
			if len(l.Tables()) != round+1 || len(l.Undecided()) != 1 {
				t.Errorf("after round %d: %d tables, %d undecided", round, len(l.Tables()), len(l.Undecided()))
			}
		})
	}
}

func TestHalfPastTwoComesOnceAWeek(t *testing.T) {
	t.Parallel()
	for _, change := range []time.Time{time.Date(2027, time.March, 28, 0, 0, 0, 0, time.UTC), time.Date(2027, time.October, 31, 0, 0, 0, 0, time.UTC)} {
		w := newWorld(t)
		w.check(w.AdvanceTo(w.ctx, change.Add(-8*day)))
		w.run("Mod", "/league create name:Night preset:swiss")
		w.enrol(2)
		w.run("Mod", "/league schedule pairings:sunday 02:30 timezone:Europe/Berlin")
		for round := 1; round <= 3; round++ {
			w.wait(day)
			w.expectPosts(round-1, "· Pairings$")
			w.wait(2 * time.Hour)
			w.expectPosts(round, "· Pairings$")
			w.play()
			w.wait(6*day - 2*time.Hour)
		}
	}
}

func TestADisputeWaitsAloneForItsRuling(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.here.Guild.AddRole("Judges", 0).SetMentionable(true)
	w.member("Judge").SetRoles(w.here.Guild.Role("Judges"))
	w.weekly(8, "preset:swiss rounds:2", "mod-role=@Judges")
	w.wait(7 * time.Hour)
	tables := w.openTables()
	for _, players := range tables {
		w.run(players[0], "/report result:2-0")
	}
	first, rival := tables[3][0], tables[3][1]
	w.expect(w.run(rival, "/report result:2-1"), "A moderator has been called", `\[Confirm: `+first+" won 2-0")
	w.wait(day)
	for _, players := range tables[:3] {
		w.expect(w.run(players[0], "/status"), "^R1: Won 2-0")
	}
	const call = `^@Judges @Mod Round 1, table 4 is disputed`
	w.expect(w.expectPosts(1, call), fmt.Sprintf(`\[Rule: %s won 2-0\] \[Rule: %s won 2-1\] \[Join thread\]\npinged: Judges Mod$`, first, rival))

	// It holds up the finish, though not the next round.
	w.wait(6 * day)
	w.expectPosts(1, pairingsOf(2))
	(&season{world: w, win: "2-0"}).finishTables(w.openTables())
	w.wait(7 * day)
	w.expectPosts(1, call)
	w.expectPosts(15, "^pinged: Judges Mod$")
	w.expectPosts(0, "champion")
	w.expect(w.press(rival, "Rule: "+rival+" won 2-1"), "Only moderators")
	w.outage(time.Minute)
	w.press("Judge", "Rule: "+rival+" won 2-1")
	w.expect(w.shown(w.again[w.member("Judge").ID]()), "Winter has finished")
	w.wait(3 * day)
	w.expect(w.run(rival, "/status"), "^R1: Won 2-1")
	w.expectPosts(1, "the dispute is over: "+rival+" won 2-1")
	w.expectPosts(0, call)
	w.expectPosts(1, "is the champion")
}

func TestStaleButtonsChangeNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss", "threads=off")
	w.wait(7 * time.Hour)
	w.run("P01", "/report result:2-0")
	messages := w.here.Messages(nil)
	stale := func() string { return w.shown(w.member("P02").Press(w.ctx, messages[len(messages)-1], "Confirm")) }
	w.run("P01", "/report result:2-1")
	w.expect(stale(), "has been replaced. P01 now reports P01 won 2-1")
	w.expect(w.press("Outsider", "Confirm"), "Only the players at that table")
	w.expectPosts(1, `\[Confirm\]`)
	w.wait(7 * day)
	stale()
	w.expect(w.run("P01", "/status"), "^R1: Won 2-1", `\[Report result\]`)
}
