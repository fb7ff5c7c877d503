package bot_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"podium/league/rules/pairing"
	"podium/league/rules/settings"
	"podium/league/rules/settings/settingstest"
)

// A leagueKind is something that a season must have. All its other settings are left to chance.
type leagueKind struct {
	name   string
	fits   func(s *settings.Settings) bool
	phases bool
	byHand bool // it has no schedule
}

func weekly(s *settings.Settings) bool   { return !s.OpenPlay() && !s.OnClock() }
func inRounds(s *settings.Settings) bool { return !s.OpenPlay() }

// Seeds take the kinds in turn, so that a short run has them all.
var leagueKinds = []leagueKind{
	{name: "matches and a playoff", fits: func(s *settings.Settings) bool { return weekly(s) && !s.Pods() && s.Cut > 0 && s.Threads }},
	{name: "pods", fits: func(s *settings.Settings) bool { return weekly(s) && s.Pods() }},
	{name: "open matches", fits: func(s *settings.Settings) bool { return s.OpenPlay() && !s.Pods() }},
	{name: "open pods", fits: func(s *settings.Settings) bool { return s.OpenPlay() && s.Pods() }},
	{name: "an evening", fits: (*settings.Settings).OnClock},
	{name: "batches", fits: func(s *settings.Settings) bool { return s.Batch != 1 }},
	{name: "groups", fits: func(s *settings.Settings) bool { return s.GroupSize > 0 }},
	{name: "a round robin", fits: func(s *settings.Settings) bool { return s.Pairing == pairing.RoundRobin }},
	{name: "phases", fits: inRounds, phases: true},
	{name: "bonuses", fits: func(s *settings.Settings) bool { return len(s.Bonuses) > 0 }},
	{name: "hidden standings", fits: func(s *settings.Settings) bool { return s.HiddenStandings }},
	{name: "paired by hand", fits: inRounds, byHand: true},
}

// drawMix draws mixes until the settings that one leads to pass a test.
func drawMix(random *rand.Rand, fits func(*settings.Settings) bool) (settings.Preset, []settings.Assignment) {
	for {
		preset := oneOf(random, append(settings.Presets(), settings.Swiss, settings.Swiss, settings.Casual)...)
		mix := settingstest.Mix(random, preset)
		s, _ := settings.New(string(preset))
		for _, a := range mix {
			if next, err := s.With(a); err == nil {
				s = next
			}
		}
		if fits(&s) {
			return preset, mix
		}
	}
}

// create has the moderator set the league up.
func (m *model) create() {
	kind := leagueKinds[m.seed%len(leagueKinds)]
	m.note("A LEAGUE OF THE KIND: %s", kind.name)
	preset, mix := drawMix(m.random, kind.fits)
	m.orders("/league create name:Model preset:" + string(preset))
	for _, a := range mix {
		m.set(a)
	}
	if m.league.OpenPlay() {
		m.orders("/league set setting:season-ends value:in 7 days")
		return
	}
	if !m.league.Settings().Ends() {
		m.set(settings.Assignment{Key: "rounds", Value: oneOf(m.random, "2", "3")})
	}
	if kind.phases || m.chance(15) {
		m.orders("/league phase name:Finals rounds:" + oneOf(m.random, "1", "2") + oneOf(m.random, "", " advance:4", " carry:False") +
			oneOf(m.random, "", " preset:"+string(oneOf(m.random, settings.Presets()...))))
	}
	if !kind.byHand {
		m.interval = oneOf(m.random, 7*day, 7*day, day)
		m.orders("/league schedule timezone:UTC pairings:" + map[time.Duration]string{7 * day: "mon 19:00", day: "daily 19:00"}[m.interval])
	}
}

// set wants a setting to be taken, or else refused for the reason that the settings give.
func (m *model) set(a settings.Assignment) {
	before := m.league.SettingsIn(m.league.CurrentPhase())
	reply := m.orders("/league set setting:" + a.Key + " value:" + a.Value).Text()
	reply = strings.ReplaceAll(reply, `\`, "") // which only keeps text from being markup
	want, refusal := before.With(a)
	setting, _ := settings.Lookup(a.Key)
	switch after := m.league.SettingsIn(m.league.CurrentPhase()); {
	case setting.Takes != settings.Text || strings.HasPrefix(setting.Value(after), "auto"):
	case refusal == nil && setting.Differs(&want, after):
		m.fault(nil, "setting", "%s was not set to %s: %s", a.Key, a.Value, reply)
	case refusal != nil && (asJSON(before) != asJSON(after) || !strings.Contains(reply, refusal.Error())):
		m.fault(nil, "setting", "%s: %s was not refused with %q: %s", a.Key, a.Value, refusal, reply)
	}
}

// walkIn is the name of the player who is not in the server.
const walkIn = "P99"

// gather has a season's players join.
func (m *model) gather() {
	s := m.league.Settings()
	count := s.TableSize() + 2 + m.random.IntN(4)
	switch {
	case s.OpenPlay(): // so few that the same players meet again
		count = max(4, s.TableSize()) + m.random.IntN(2)
	case s.Pairing == pairing.RoundRobin && (s.GroupSize == 0 || s.GroupSize > 5): // whose tables grow with the square
		count = 4 + m.random.IntN(2)
	}
	for i := range count {
		m.register(fmt.Sprintf("P%02d", i+1))
	}
	if m.chance(20) {
		m.orders("/player add deck:Tron name:" + walkIn)
	}
}

func (m *model) register(p string) { m.types(p, m.here, "/register deck:Elves") }

// deadlineAfter is the next scheduled time that is at least half an interval away.
func (m *model) deadlineAfter(paired time.Time) time.Time {
	deadline := start.Add(7 * time.Hour)
	for deadline.Sub(paired) < m.interval/2 {
		deadline = deadline.Add(m.interval)
	}
	return deadline
}
