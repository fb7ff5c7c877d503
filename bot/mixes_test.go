package bot_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/settings"
	"podium/league/settings/settingstest"
)

var (
	mixCount = flag.Int("mixes", 6, "how many seasons TestMixes plays")
	firstMix = flag.Int("first-mix", 0, "the seed of the first of them")
)

// TestMixes plays whole seasons under settings drawn at random, with players who are prompt and
// honest, and holds the exported files against what they did. TestModel has the forgetful ones.
//
//	go test ./bot -run TestMixes -mixes 500
//	go test ./bot -run TestMixes -mixes 1 -first-mix 417 -trace
func TestMixes(t *testing.T) {
	t.Parallel()
	for seed := *firstMix; seed < *firstMix+*mixCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := &mix{world: newWorld(t), t: t, random: rand.New(rand.NewPCG(uint64(seed), 1))}
			defer m.tellFailure()
			m.create()
			m.playSeason()
			if m.league().Settings().Repeat {
				m.playSeason()
			}
		})
	}
}

// A mix is a league under drawn settings. Its people find their tables in the league itself, and act only through Discord.
type mix struct {
	*world
	t       *testing.T
	random  *rand.Rand
	current int64 // the league that is being played
	truth   map[seatKey]trueSeat
	given   map[string]int // points by hand
	seasons int
	trail   []string
}

func (m *mix) tellFailure() {
	if cause := recover(); cause != nil {
		m.t.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
	if !*modelTrace {
		m.trail = m.trail[max(0, len(m.trail)-6):]
	}
	if m.t.Failed() || *modelTrace {
		m.t.Log(strings.Join(m.trail, "\n"))
	}
}

func (m *mix) chance(percent int) bool { return m.random.IntN(100) < percent }

// league is a copy of the one that is being played.
func (m *mix) league() *league.League {
	if m.current == 0 {
		m.read(func(l *league.League) { m.current = l.ID })
	}
	data, err := m.Store.Load(m.current)
	m.check(err)
	return league.Open(data)
}

// types runs a command, and says yes if it asks whether to go on.
func (m *mix) types(who, typed string, files ...sandbox.File) string {
	m.trail = append(m.trail, fmt.Sprintf("%s %s: %s", m.Now().Format("Jan 2 15:04"), who, typed))
	reply := m.heard(m.run(who, typed, files...))
	for hasButton(m.reply(who), "Cancel") && len(m.reply(who).Components()) == 2 {
		reply = m.presses(who, m.reply(who).Components()[0].Label)
	}
	return reply
}

func (m *mix) presses(who, label string) string {
	m.trail = append(m.trail, who+" presses "+label)
	return m.heard(m.press(who, label))
}

func (m *mix) reply(who string) sandbox.Message { return m.answers[m.member(who).ID].Message }

func (m *mix) heard(reply string) string {
	m.trail = append(m.trail, "    "+strings.ReplaceAll(reply, "\n", " | "))
	if strings.Contains(reply, "%s") || strings.Contains(reply, "%!") {
		m.fatalf("a gap in %q", reply)
	}
	return strings.ReplaceAll(reply, `\`, "") // which only keeps text from being markup
}

func (m *mix) create() {
	preset := oneOf(m.random, append(settings.Presets(), settings.Swiss, settings.Swiss, settings.Casual)...)
	m.types("Mod", "/league create name:Mix preset:"+string(preset))
	for _, a := range settingstest.Mix(m.random, preset) {
		m.set(a.Key, a.Value)
	}
	if m.league().OpenPlay() {
		m.set("season-ends", "in 9 days")
		return
	}
	if !m.league().Settings().Ends() {
		m.set("rounds", "2")
	}
	if m.chance(40) {
		m.types("Mod", "/league phase name:Finals rounds:"+oneOf(m.random, "1", "2")+oneOf(m.random, "", " advance:4", " carry:False")+
			oneOf(m.random, "", " preset:"+string(oneOf(m.random, settings.Presets()...))))
	}
	m.types("Mod", "/league schedule timezone:UTC pairings:"+oneOf(m.random, "mon 19:00", "daily 19:00"))
}

// set wants a setting to be taken, or else refused for the reason that the settings give.
func (m *mix) set(key, value string) {
	before := m.league().SettingsIn(m.league().CurrentPhase())
	reply := m.types("Mod", "/league set setting:"+key+" value:"+value)
	want, refusal := before.With(settings.Assignment{Key: key, Value: value})
	setting, _ := settings.Lookup(key)
	switch after := m.league().SettingsIn(m.league().CurrentPhase()); {
	case setting.Takes != settings.Text || strings.HasPrefix(setting.Value(after), "auto"):
	case refusal == nil && setting.Differs(&want, after):
		m.fatalf("%s was not set to %s: %s", key, value, reply)
	case refusal != nil && (asJSON(before) != asJSON(after) || !strings.Contains(reply, refusal.Error())):
		m.fatalf("%s: %s was not refused with %q: %s", key, value, refusal, reply)
	}
}

func (m *mix) playSeason() {
	m.truth, m.given = map[seatKey]trueSeat{}, map[string]int{}
	m.seasons++
	m.posts()
	for i := range 5 + m.random.IntN(5) {
		m.types(fmt.Sprintf("P%02d", i+1), "/register deck:Elves")
	}
	if m.chance(25) {
		m.types("Mod", "/player add name:Walt deck:Tron")
	}
	for turn := 0; !m.league().Over(); turn++ {
		if turn == 150 {
			m.fatalf("the season does not finish: %s", m.types("Mod", "/league show"))
		}
		m.playTurn()
	}
	m.check(m.AdvanceTo(m.ctx, m.Now().Add(time.Minute)))
	m.lookAround()
	m.auditFiles()
	m.current = 0
}

// playTurn does all that there is to do now, and then waits for the league's next step.
func (m *mix) playTurn() {
	posts := m.posts()
	m.auditHidden(posts)
	if m.league().LastRound() == 0 && strings.Contains(posts, "too few for a table") { // in one of the groups
		m.joinLate()
	}
	l := m.league()
	for _, p := range l.Entrants() {
		if l.CheckingIn() && l.MustCheckIn(p) {
			m.presses(p.Name, "Check in")
		}
	}
	if l.OpenPlay() && l.CheckTakesGames() == nil {
		for range 4 {
			m.logGame()
		}
	}
	for _, t := range l.Undecided() {
		if m.chance(12) {
			m.interrupt()
		}
		if now := m.league().Table(t.ID); now != nil && now.Unreported() && slices.Equal(now.Seated(), t.Seated()) {
			m.playTable(now)
		}
	}
	switch l = m.league(); {
	case l.Over() || slices.ContainsFunc(l.Undecided(), (*league.Table).Unreported):
	case l.OpenPlay() && l.CheckTakesGames() == nil:
		m.check(m.AdvanceTo(m.ctx, m.Now().Add(3*day)))
		m.interrupt()
	case l.Due.IsZero():
		m.fatalf("the league waits for nothing: %s", m.types("Mod", "/league show"))
	default:
		m.check(m.AdvanceTo(m.ctx, l.Due))
	}
}

// interrupt is whatever else happens in a season.
func (m *mix) interrupt() {
	l := m.league()
	if l.Over() {
		return
	}
	switch p := oneOf(m.random, l.Entrants()...); m.random.IntN(9) {
	case 0, 1:
		if m.types("Mod", "/player points points:2 reason:Judged player:"+p.Name); len(m.league().Entrant(p.ID).Adjustments) > len(p.Adjustments) {
			m.given[p.Name] += 2
		}
	case 2:
		m.joinLate()
	case 3, 4:
		m.moveHouse()
	case 5:
		if !p.WalkIn && !slices.ContainsFunc(l.TablesOf(p), (*league.Table).Unreported) && l.CountStatus(league.Active) > 6 && !l.Narrowed() && l.Playoff() == nil {
			m.types(p.Name, "/drop")
		}
	case 6:
		m.check(errors.Join(m.Down(), m.Up(m.ctx), m.CatchUp(m.ctx)))
	default:
		m.lookAround()
	}
}

func (m *mix) joinLate() {
	m.types("Mod", fmt.Sprint("/player add deck:Burn user:@P", 10+len(m.league().Entrants())))
}

// moveHouse exports the league, and goes on with it in another channel.
func (m *mix) moveHouse() {
	file := m.export()["league.json"]
	m.channel(fmt.Sprint("league", len(m.here.Guild.Channels())))
	m.types("Mod", "/league import file:league.json", file)
	m.current = 0
}

// lookAround has a player use every command that only shows something.
func (m *mix) lookAround() {
	who := oneOf(m.random, "P01", "P02", "P03")
	for _, typed := range []string{"/status", "/standings", "/pairings", "/why", "/odds", "/stats", "/stats player:P04", "/leaderboard", "/deck", "/help"} {
		m.auditHidden(m.types(who, typed))
	}
	m.types("Mod", "/league show")
	m.types("Mod", "/league share")
}
