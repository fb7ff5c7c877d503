package bot_test

import (
	"fmt"
	"testing"
	"time"

	"podium/league"
)

// Four Fridays of 19 to 26 players, and one when nobody comes, with no moderator command after the set-up.
func TestFridaysRunThemselves(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.run("Mod", "/league create name:Friday 1 preset:topdeck minutes:60 rounds:2")
	for _, setting := range []string{"repeat value:on", "unplayed value:draw", "threads value:off"} {
		w.expect(w.run("Mod", "/league set setting:"+setting), "Saved")
	}
	w.run("Mod", "/league schedule pairings:fri 19:00 timezone:UTC")

	for week, friday := range []struct {
		joined, came int
		inRoundOne   func()
	}{
		{22, 19, func() { // three are left out, and one of them enters late
			w.expect(w.expectPosts(1, "You did not check in"), "^pinged: P20 P21 P22$")
			w.expect(w.press("P20", "Join"), "Round 1 is already paired")
		}},
		{26, 26, func() { // one table goes to time, and ends in overtime
			w.play("P05")
			w.wait(70 * time.Minute)
			w.expect(w.expectPosts(1, `\*\*Time\*\* in round 1`), `^Table \d: .*@P05`)
		}},
		{},
		{21, 21, func() { // the bot is down for a quarter of an hour
			w.wait(20 * time.Minute)
			w.outage(15 * time.Minute)
			w.wait(39 * time.Minute)
			w.expectPosts(1, `I was offline, so you get the lost time back. Play until <Fri 29 Jan 20:15>`)
			w.expect(w.run("P01", "/status"), "Time is called at <Fri 29 Jan 20:15>")
		}},
		{24, 23, func() {}},
	} {
		name, begins := fmt.Sprint("Friday ", week+1), time.Date(2027, time.January, 8+7*week, 19, 0, 0, 0, time.UTC)
		w.enrol(friday.joined)
		w.check(w.AdvanceTo(w.ctx, begins.Add(-30*time.Minute)))
		for i := range friday.came {
			w.expect(w.press(fmt.Sprintf("P%02d", i+1), "Check in"), "You are checked in")
		}
		w.wait(30 * time.Minute)
		if friday.came == 0 {
			w.expectPosts(1, name+" is called off: ")
			w.expect(w.expectPosts(1, `The next evening, \*\*Friday 4`), "@P26")
			continue
		}
		w.read(func(l *league.League) {
			if l.Name != name || l.LastRound() != 1 || l.CountStatus(league.Active) != friday.came {
				t.Fatalf("%s is in round %d with %d players", l.Name, l.LastRound(), l.CountStatus(league.Active))
			}
		})
		friday.inRoundOne()
		for range 2 {
			w.play()
			w.wait(5 * time.Minute)
		}
		w.expectPosts(1, name+` · Final standings\n🏆 \*\*P\d\d\*\* is the champion`)
		w.expectPosts(1, fmt.Sprintf(`The next evening, \*\*Friday %d\*\*`, week+2))
	}
	w.expectPosts(0, "@Mod")
}
