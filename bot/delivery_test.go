package bot_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"podium/bot/rig"
	"podium/bot/sandbox"
	"podium/league"
	"podium/storage"
)

var outboxRoutes = []sandbox.Route{
	sandbox.SendMessage, sandbox.EditMessage, sandbox.PinMessage, sandbox.ListMessages, sandbox.CreateThread,
	sandbox.ListThreads, sandbox.EditThread, sandbox.AddThreadMember, sandbox.GetMember,
}

var passingFaults = map[string]sandbox.Fault{
	"429":            {Status: 429, RetryAfter: 3 * time.Second},
	"500 before":     {Status: 500},
	"502 after":      {Status: 502, After: true},
	"dropped before": {},
	"dropped after":  {After: true},
}

// shortSeason uses every route of the outbox, pausing after each step, and returns what is left to see.
func shortSeason(w *world, pause func()) []string {
	step := func(who, typed string) {
		w.run(who, typed)
		pause()
	}
	step("Mod", "/league create name:Winter preset:swiss rounds:1")
	w.enrol(6)
	pause()
	w.member("P06").Leave()
	step("Mod", "/pair")
	tables := w.openTables()
	step(tables[0][0], "/report result:2-0")
	step(tables[0][1], "/report result:0-2")
	step(tables[1][0], "/report result:2-1")
	step(tables[1][1], "/report result:2-1")
	step("Mod", "/result set result:2-1 player:"+tables[1][1])
	step("Mod", "/result set result:draw player:"+tables[0][0]) // edits a thread that is archived
	step("Mod", "/league finish")
	return w.transcript()
}

func expectSame(t *testing.T, want, got []string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("not as without faults (-want +got):\n%s", diff)
	}
}

// TestFaultsChangeNothingThatPlayersSee holds a season full of faults to the same season without.
func TestFaultsChangeNothingThatPlayersSee(t *testing.T) {
	t.Parallel()
	const pause = time.Hour // far longer than a nonce lasts
	calm := newWorld(t)
	want := shortSeason(calm, func() { calm.wait(pause) })
	calm.expect(strings.Join(want, "\n"), "P06 has left the server", "^pinned$", "the dispute is over", "is the champion")
	if strings.Contains(strings.Join(want, "\n"), "archived: false") {
		t.Errorf("a thread is still open:\n%s", want)
	}

	play := func(name string, restart bool, faults func(sandbox.Route) sandbox.Fault) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			for _, route := range outboxRoutes {
				for range 100 {
					fault := faults(route)
					fault.Route = route
					w.Box.Inject(fault)
				}
			}
			got := shortSeason(w, func() {
				if restart {
					w.outage(pause / 3)
					w.wait(pause - pause/3)
				} else {
					w.wait(pause)
				}
			})
			if w.Box.Counters().Requests <= calm.Box.Counters().Requests {
				t.Error("nothing had to be tried again")
			}
			// A channel's posts keep their order, but an edit that is retried may be overtaken.
			expectSame(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)))
			expectSame(t, withoutLive(want), withoutLive(got))
		})
	}
	var kinds []sandbox.Fault
	for name, fault := range passingFaults {
		seen := map[sandbox.Route]int{}
		play(name, false, func(route sandbox.Route) sandbox.Fault {
			fault.Spare = min(seen[route], 1) // every request fails at its first try
			if seen[route]++; route == sandbox.AddThreadMember {
				fault.Spare *= 3 // a thread's members are added in one go
			}
			return fault
		})
		kinds = append(kinds, fault)
	}
	slices.SortFunc(kinds, func(a, b sandbox.Fault) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	for seed := range uint64(8) {
		random := rand.New(rand.NewPCG(seed, 0))
		play(fmt.Sprint("seed ", seed), seed%2 == 1, func(sandbox.Route) sandbox.Fault {
			fault := kinds[random.IntN(len(kinds))]
			fault.Spare = random.IntN(5)
			return fault
		})
	}
}

func withoutLive(transcript []string) []string {
	return slices.DeleteFunc(slices.Clone(transcript), func(post string) bool { return strings.HasSuffix(post, "pinned\n") })
}

func TestTimeOutsDoubleNothing(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *rig.Config) { c.Timeout = time.Second })
	w.weekly(2, "preset:swiss")
	w.Box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Hang: true, After: true})
	w.Box.Inject(sandbox.Fault{Route: sandbox.CreateThread, Hang: true, After: true})
	w.wait(7 * time.Hour)
	w.outage(time.Hour)
	w.wait(time.Hour)
	w.expectPosts(1, pairingsOf(1))
	if threads := w.here.Threads(); len(threads) != 1 || len(threads[0].Messages(nil)) != 1 || len(threads[0].Members()) != 2 {
		t.Errorf("want one thread with its card and players:\n%s", w.transcript())
	}
}

func TestAnUncertainPostIsFoundAfterItsSubjectChanges(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss", "threads=off")
	w.wait(8 * time.Hour)
	w.Box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Status: 504, After: true})
	w.run("P01", "/report result:2-0")
	w.confirm("P02")
	w.outage(time.Hour)
	w.expect(w.expectPosts(1, "^@P02$"), "confirmed by P02")
}

func TestAnUncertainPostShowsWhatItHides(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss", "threads=off", "standings=hidden")
	w.wait(8 * time.Hour)
	w.Box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Status: 504, After: true})
	w.run("P01", "/report result:2-0")
	w.expect(w.press("P02", showMe), "P01 won 2-0")
}

func TestAPostSentJustBeforeACrashIsNotSentAgain(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss")
	w.Box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Status: 504, After: true})
	w.Box.Inject(sandbox.Fault{Route: sandbox.CreateThread, Status: 504, After: true})
	w.wait(7 * time.Hour)
	var id int64
	w.read(func(l *league.League) { id = l.ID })
	posts, err := w.Store.Posts(w.ctx, id)
	w.check(err)
	for _, post := range posts { // a crash would have recorded nothing
		w.check(w.Store.Record(w.ctx, storage.Delivery{League: id, Pending: storage.Pending{ID: post.ID}}))
	}
	w.outage(time.Hour)
	w.expectPosts(1, pairingsOf(1))
	if threads := w.here.Threads(); len(posts) == 0 || len(threads) != 1 || len(threads[0].Messages(nil)) != 1 {
		t.Errorf("want one thread with its card:\n%s", w.transcript())
	}
}

func TestAnUncertainThreadIsClosedIfItsTableEndsMeanwhile(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss")
	w.Box.Inject(sandbox.Fault{Route: sandbox.CreateThread, Status: 504, After: true})
	w.wait(7 * time.Hour)
	w.run("Mod", "/result set player:P01 result:2-0")
	w.wait(time.Hour)
	if threads := w.here.Threads(); len(threads) != 1 || !threads[0].Archived() {
		t.Errorf("want one thread, archived:\n%s", w.transcript())
	}
}

// TestALongPostResumes also has too many tables for threads.
func TestALongPostResumes(t *testing.T) {
	t.Parallel()
	const players = 202
	w := newWorld(t)
	w.weekly(players, "preset:swiss")
	for range 20 {
		w.Box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Status: 502, After: true})
	}
	w.wait(7 * time.Hour)
	for range 8 {
		w.outage(time.Hour)
	}
	pinged, listed := map[string]int{}, map[string]int{}
	for _, message := range w.here.Messages(nil) {
		for _, id := range message.Pinged {
			pinged[w.nameOf(id)]++
		}
		for line := range strings.Lines(message.Text()) {
			if fields := strings.Fields(line); slices.Contains(fields, "vs") {
				for _, name := range fields {
					listed[strings.Trim(name, "*_")]++
				}
			}
		}
	}
	for i := range players {
		if name := fmt.Sprintf("P%02d", i+1); pinged[name] != 1 || listed[name] != 1 {
			t.Fatalf("%s is pinged %d times and listed %d times:\n%s", name, pinged[name], listed[name], w.transcript())
		}
	}
	if threads := w.here.Threads(); len(threads) > 0 {
		t.Errorf("%d threads", len(threads))
	}
}

func TestAStuckChannelDelaysNoOther(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(c *rig.Config) { c.Timeout = time.Hour })
	w.weekly(2, "preset:swiss")
	w.Box.Inject(sandbox.Fault{ChannelID: w.here.ID, Hang: true, Times: -1})
	w.channel("second")
	w.weekly(2, "preset:swiss")
	var clock sync.WaitGroup
	clock.Go(func() { _ = w.Rig.AdvanceTo(w.ctx, w.Now().Add(7*time.Hour)) })
	defer clock.Wait()
	defer w.Box.Close() // which ends the request that hangs
	w.check(w.Box.WaitFor(w.ctx, func() bool { return len(w.here.Threads()) == 1 && len(w.here.Threads()[0].Messages(nil)) == 1 }))
	w.expectPosts(1, pairingsOf(1))
	w.channel("league")
	w.expectPosts(0, pairingsOf(1))
}

func TestARevokedPermissionIsWaitedOut(t *testing.T) {
	t.Parallel()
	for name, permission := range map[string]sandbox.Permissions{"send": sandbox.SendMessages, "view": sandbox.ViewChannel, "embeds": sandbox.EmbedLinks} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.weekly(20, "preset:swiss")
			w.here.Deny(sandbox.BotID, permission)
			w.wait(7 * time.Hour)
			const retries = 5
			for range retries {
				w.check(w.Store.UnparkAll(w.ctx)) // as the bot does every hour
				w.wait(time.Hour)
			}
			if refused := w.Box.Counters().Invalid; refused > 2*(retries+1) {
				t.Errorf("%d requests were refused", refused)
			}
			if permission == sandbox.EmbedLinks {
				w.expect(w.expectPosts(1, "I could not post"), "Embed Links", "^pinged: Mod$")
			}
			w.wait(8 * day)
			w.expect(w.run("Mod", "/league show"), "could not be posted", map[bool]string{false: "Send Messages", true: "Embed Links"}[permission == sandbox.EmbedLinks])

			w.here.Allow(sandbox.BotID, permission)
			w.check(w.Store.UnparkAll(w.ctx))
			w.wait(0)
			w.expectPosts(1, pairingsOf(1))
			w.expectPosts(0, "Round 2|waits until its pairings")
			if len(w.here.Threads()) != 10 || len(w.openTables()) != 10 {
				t.Errorf("want ten open tables in threads:\n%s", w.transcript())
			}
			if show := w.run("Mod", "/league show"); strings.Contains(show, "could not be posted") {
				t.Errorf("still in trouble:\n%s", show)
			}
		})
	}
}

func TestParkedPostsGoBeforeNewOnes(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss")
	w.here.Deny(sandbox.BotID, sandbox.SendMessages)
	w.wait(8 * time.Hour)
	w.here.Allow(sandbox.BotID, sandbox.SendMessages)
	w.run("Mod", "/player bye player:P01")
	w.expect(w.expectPosts(2, "Pairings$|a bye for round 2"), "(?s)Pairings.*a bye for round 2")
}

func TestTablesFallBackToTheChannel(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		deny                sandbox.Permissions
		cap, threaded, made int
	}{
		"cannot create":      {deny: sandbox.CreatePrivateThreads},
		"cannot write there": {deny: sandbox.SendMessagesInThreads, made: 1},
		"the server's cap":   {cap: 2, threaded: 2, made: 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, func(config *rig.Config) { config.Sandbox.ThreadCap = c.cap })
			w.weekly(10, "preset:swiss")
			w.here.Deny(sandbox.BotID, c.deny)
			w.wait(8 * time.Hour)
			w.expectPosts(5-c.threaded, `\[Report result\].*\npinged: P\d+ P\d+$`)
			open := slices.DeleteFunc(w.here.Threads(), (*sandbox.Channel).Archived)
			if refused := w.Box.Counters().Invalid; len(open) != c.threaded || len(w.here.Threads()) != c.made || refused > 3 {
				t.Errorf("%d requests were refused for:\n%s", refused, w.transcript())
			}
			w.play()
			w.expectPosts(5-c.threaded, "confirmed by")
		})
	}
}

func TestLiveStandingsAreOneMessage(t *testing.T) {
	t.Parallel()
	const merge = 5 * time.Second
	w := newWorld(t, func(c *rig.Config) { c.MergeTime = merge })
	live := func() sandbox.Message {
		w.expectPosts(1, "^pinned$")
		messages := w.here.Messages(nil)
		return messages[slices.IndexFunc(messages, func(m sandbox.Message) bool { return m.Pinned })]
	}
	w.weekly(8, "preset:swiss")
	w.wait(8 * time.Hour)
	w.play()
	before := live()
	w.wait(merge)
	if after := live(); before.Edits != 0 || after.Edits != 1 || strings.Count(after.Text(), " 1-0-0") != 4 {
		t.Errorf("four results took %d edits, %d of them early:\n%s", after.Edits, before.Edits, after.Text())
	}

	w.Box.DeleteMessage(before.ID)
	w.Box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Spare: 1, Status: 502, After: true})
	w.Box.Inject(sandbox.Fault{Route: sandbox.ListMessages, Status: 500, Times: 4})
	w.run("Mod", "/result set player:P01 result:draw")
	w.wait(merge)
	w.run("Mod", "/result set player:P01 result:0-2")
	w.wait(time.Hour)
	if again := live(); strings.Contains(again.Text(), "0-0-1") {
		t.Errorf("out of date:\n%s", again.Text())
	}
	w.expectPosts(1, "Live standings")
}

func TestModeratorsHearOfAPostThatKeepsFailing(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.weekly(2, "preset:swiss")
	w.Box.Inject(sandbox.Fault{Route: sandbox.SendMessage, Status: 503, Times: -1})
	w.wait(7*time.Hour + 10*time.Minute)
	w.expect(w.run("Mod", "/league show"), `could not be posted \(pairings, table\). Discord keeps failing`)

	w.Box.ClearFaults()
	w.wait(10 * time.Minute)
	w.expectPosts(1, pairingsOf(1))
	if show := w.run("Mod", "/league show"); strings.Contains(show, "could not be posted") {
		t.Errorf("the warning outlives its cause:\n%s", show)
	}
}
