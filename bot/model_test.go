package bot_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"podium/league/settings"
	"podium/league/settings/settingstest"
)

var (
	modelSeasons = flag.Int("seasons", len(modelFormats)*2, "how many seasons TestModel plays")
	modelFirst   = flag.Int("first-season", 0, "the seed of the first of them")
	modelTrace   = flag.Bool("trace", false, "print all of a season that fails, and not only the table at fault")
)

// TestModel plays whole seasons in which simulated people know what really happened at each table,
// among outages, failed posts, slips and silence. It sees a league only as they do: replies, posts
// and results.csv. model_audit_test.go has what it asserts.
//
//	go test ./bot -run TestModel -seasons 500
//	go test ./bot -run TestModel -seasons 1 -first-season 417 -trace
func TestModel(t *testing.T) {
	t.Parallel()
	var lock sync.Mutex
	played, tally := 0, map[string]int{}
	for seed := *modelFirst; seed < *modelFirst+*modelSeasons; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := newModel(t, seed)
			m.playSeason()
			lock.Lock()
			defer lock.Unlock()
			played++
			for what, count := range m.tally {
				tally[what] += count
			}
		})
	}
	t.Cleanup(func() {
		for _, what := range slices.Sorted(maps.Keys(tally)) {
			t.Logf("%6d %s", tally[what], what)
		}
		for _, what := range modelStaples {
			if tally[what] == 0 && played >= len(modelFormats)*2 {
				t.Errorf("no season had this, so the players may no longer understand the bot: %s", what)
			}
		}
	})
}

// modelStaples happen in any few seasons.
var modelStaples = []string{
	"true result in swiss", "true result in open", "true result in playoff", "table decided by silence", "question answered",
	"Saved in the channel", "Saved in the thread", "Saved by button", "Saved by naming the others", "Confirm", "Time proposed", "ruling",
}

// seasonPlan is what sets one season apart from another.
type seasonPlan struct {
	preset   string
	pods     bool
	open     bool
	players  int
	settings [][2]string   // for /league set, in order
	schedule string        // of pairings
	interval time.Duration // between them
	confirm  time.Duration
	unplayed string
}

func (p *seasonPlan) set(setting string, value any) {
	p.settings = append(p.settings, [2]string{setting, fmt.Sprint(value)})
}

// Seeds take the formats in turn, with threads on and then off.
var modelFormats = []seasonPlan{
	{preset: "swiss"},
	{preset: "mmta", pods: true},
	{preset: "swiss", open: true},
	{preset: "topdeck", pods: true, open: true},
}

// seasonDimensions each draw one aspect of a season. A setting that changes what a result is
// also needs its part in gameEnd, which is drawn, typed and read back in one file.
var seasonDimensions = []func(*seasonPlan, *rand.Rand){
	func(p *seasonPlan, random *rand.Rand) {
		switch {
		case p.open: // so few that the same players meet again
			p.players = 4 + random.IntN(2)
		case p.pods:
			p.players = 7 + random.IntN(5)
		default:
			p.players = 5 + random.IntN(3)
		}
	},
	func(p *seasonPlan, random *rand.Rand) {
		p.schedule, p.interval = "mon 19:00", 7*day
		if random.IntN(4) == 0 {
			p.schedule, p.interval = "daily 19:00", day
		}
		if p.open {
			p.set("season-ends", "in 7 days")
		} else {
			p.set("rounds", 3)
		}
	},
	func(p *seasonPlan, random *rand.Rand) {
		p.set("cut", oneOf(random, map[bool][]int{false: {2, 4}, true: {4, 7}}[p.pods]...))
	},
	func(p *seasonPlan, random *rand.Rand) {
		p.confirm = oneOf(random, day, day, day, 6*time.Hour)
		p.set("confirm-hours", p.confirm.Hours())
	},
	func(p *seasonPlan, random *rand.Rand) {
		if !p.open {
			p.unplayed = oneOf(random, "loss", "loss", "loss", "draw", "hold")
			p.set("unplayed", p.unplayed)
		}
	},
	func(p *seasonPlan, random *rand.Rand) { // how results are scored and shown; TestMixes has the settings that change what they are
		for _, a := range settingstest.Mix(random, settings.Preset(p.preset)) {
			setting, _ := settings.Lookup(a.Key)
			scores := setting.Effect == settings.Rescores && !slices.Contains([]string{"places", "best-of", "pod-size", "min-games"}, a.Key)
			if scores || slices.Contains([]string{"bonuses", "rotating-bonuses", "standings", "decks", "circuit"}, a.Key) {
				p.set(a.Key, a.Value)
			}
		}
	},
}

func planSeason(seed int, random *rand.Rand) seasonPlan {
	p := modelFormats[seed%len(modelFormats)]
	p.set("threads", []string{"on", "off"}[seed/len(modelFormats)%2])
	for _, draw := range seasonDimensions {
		draw(&p, random)
	}
	return p
}

// commands are what a moderator types to start the league.
func (p *seasonPlan) commands() []string {
	commands := []string{"/league create name:Model pairing:open preset:" + p.preset}
	if !p.open {
		commands = []string{"/league create name:Model preset:" + p.preset, "/league schedule timezone:UTC pairings:" + p.schedule}
	}
	for _, setting := range p.settings {
		commands = append(commands, "/league set setting:"+setting[0]+" value:"+setting[1])
	}
	return commands
}

func (p *seasonPlan) String() string {
	return fmt.Sprintf("%d players after:\n%s", p.players, strings.Join(p.commands(), "\n"))
}

// deadlineAfter is the next scheduled time that is at least half an interval away.
func (p *seasonPlan) deadlineAfter(paired time.Time) time.Time {
	deadline := start.Add(7 * time.Hour)
	for deadline.Sub(paired) < p.interval/2 {
		deadline = deadline.Add(p.interval)
	}
	return deadline
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
