package bot_test

import (
	"fmt"
	"testing"
	"time"
)

// Discord allows a bot 50 requests a second for all its servers. The figure is what one more table adds to a round.
func TestATableCostsFewRequests(t *testing.T) {
	t.Parallel()
	for preset, win := range map[string]string{"swiss": "2-0", "mmta": "win"} {
		for way, c := range map[string]struct {
			most int
			play func(w *world, players []string)
		}{
			"buttons": {6, func(w *world, players []string) {
				w.press(players[0], "Report result")
				w.press(players[0], map[string]string{"swiss": "I won 2-0", "mmta": "I won"}[preset])
				for _, other := range players[1:] {
					w.press(other, "Confirm")
				}
			}},
			"commands": {8, func(w *world, players []string) {
				w.run(players[0], "/report result:"+win)
				for _, other := range players[1:] {
					w.run(other, "/report winner:"+players[0]+map[string]string{"swiss": " result:0-2"}[preset])
				}
			}},
		} {
			t.Run(preset+"/"+way, func(t *testing.T) {
				t.Parallel()
				round := func(players int) (tables, requests int) {
					w := newWorld(t)
					w.run("Mod", "/league create name:Costs preset:"+preset)
					w.register(players, "P%02d")
					before, home := w.Box.Counters().Global, w.here
					w.run("Mod", "/pair")
					all := w.openTables()
					for i, seated := range all {
						w.here = home.Threads()[i]
						c.play(w, seated)
					}
					w.here = home
					w.wait(time.Minute)
					if open := w.openTables(); len(open) > 0 {
						t.Fatalf("%v have not played", open)
					}
					return len(all), w.Box.Counters().Global - before
				}
				few, base := round(4)
				many, total := round(12)
				each := float64(total-base) / float64(many-few)
				if t.Log(fmt.Sprint(each, " requests a table")); each > float64(c.most) {
					t.Errorf("a table costs %.1f requests, and may cost %d", each, c.most)
				}
			})
		}
	}
}
