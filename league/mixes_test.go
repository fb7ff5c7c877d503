package league_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"podium/league"
	"podium/league/files/sheet"
	"podium/league/manage"
	"podium/league/progress"
	"podium/league/restore"
	"podium/league/rules/settings"
	"podium/league/rules/settings/settingstest"
	"podium/league/shown/page"
	"podium/league/shown/recap"
)

var (
	mixes    = flag.Int("mixes", 12, "how many seasons TestRandomMixes plays")
	firstMix = flag.Int("first-mix", 0, "the seed of the first of them")
)

// rareMixes always run. They reach an undo in a reopened round or after strikes, and splits across a narrowed field or a changed seat.
var rareMixes = []int{40973, 41066, 41148, 41768, 50114, 50640, 51269, 51512, 60253, 60518}

// TestRandomMixes lets the monkey loose in leagues whose settings are drawn at random.
//
//	go test ./league -run TestRandomMixes -mixes 1000
//	go test ./league -run TestRandomMixes -mixes 1 -first-mix 417
func TestRandomMixes(t *testing.T) {
	seeds := slices.Clone(rareMixes)
	for seed := *firstMix; seed < *firstMix+*mixes; seed++ {
		seeds = append(seeds, seed)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			m := newMonkey(t, rand.New(rand.NewPCG(uint64(seed), 0)))
			preset := pick(m, append(settings.Presets(), settings.Swiss, settings.Swiss, settings.Casual)...)
			m.season = startSeeded(t, 0, string(preset), uint64(seed), checked)
			for _, a := range settingstest.Mix(m.Rand, preset) {
				m.checkOutcome(m.try(mod, sure(set(a.Key, a.Value))))
			}
			m.trail = nil
			for range m.IntN(3) {
				m.act(m.inventPhase())
			}
			for i := range 4 + m.IntN(mostNames-4) {
				m.act(action{who: nameOf(i), name: "join", op: join("Elves")})
			}
			m.playSeason(m.IntN(3) > 0)
		})
	}
}

func (m *monkey) written(write func(io.Writer, *league.League) error, l *league.League) []byte {
	var out bytes.Buffer
	m.want(write(&out, l), nil)
	return out.Bytes()
}

// checkFiles reads back what the league exports, and draws what is made of it.
func (m *monkey) checkFiles() {
	m.trail = append(m.trail, "export")
	text := m.written(sheet.WriteLeague, m.League)
	file, err := sheet.Parse(text, sheet.Options{})
	m.want(err, nil)
	again := league.FromData(file.Data)
	if back := m.written(sheet.WriteLeague, again); !bytes.Equal(text, back) {
		m.t.Fatalf("league.json reads back changed: %s", firstDifference(text, back))
	}
	m.want(spell(again.Standings()), spell(m.Standings()))
	m.want(page.OfLeague(m.League).Write(io.Discard), nil)
	recap.Of(m.League)
	if slices.ContainsFunc(m.Tables(), (*league.Table).Settled) && m.scoresAsOne() {
		results := m.written(sheet.WriteResults, m.League)
		file, err = sheet.Parse(results, sheet.Options{Settings: &m.Phase(1).Settings, Seed: m.Seed})
		if err != nil {
			m.t.Fatalf("results.csv is refused: %v\n%s", err, results)
		}
		if want, got := pointsOf(m.League), pointsOf(league.FromData(file.Data)); !slices.Equal(want, got) {
			m.t.Fatalf("results.csv gives\n%q, not\n%q\n%s", got, want, results)
		}
	}
}

// scoresAsOne reports whether the first phase's settings are all that results.csv has to be read with.
func (m *monkey) scoresAsOne() bool {
	first := &m.Phase(1).Settings
	return !slices.ContainsFunc(m.Phases(), func(p *league.Phase) bool {
		if p == m.ScoredPhase() && p.ID > 1 && !p.Fresh && m.RoundsIn(p) == 0 && p.Settings.Preset != m.Phase(p.ID-1).Settings.Preset {
			return true // it ranks the table already, and no row names its preset
		}
		defaults, _ := first.WithPreset(string(p.Settings.Preset))
		return slices.ContainsFunc(settings.All(), func(s settings.Setting) bool {
			return s.Effect == settings.Rescores && s.Differs(&defaults, &p.Settings)
		})
	})
}

func pointsOf(l *league.League) (lines []string) {
	for _, row := range l.Standings().Rows {
		if row.Rounds > 0 {
			lines = append(lines, fmt.Sprintf("%s %v %v %d-%d-%d", row.Entrant.Name, row.Points, row.Score, row.Wins, row.Losses, row.Draws))
		}
	}
	slices.Sort(lines)
	return lines
}

// moveHouse goes on in a new league, into which one of this one's files is imported.
func (m *monkey) moveHouse() {
	write, name := sheet.WriteLeague, "league.json"
	if m.IntN(2) == 0 && slices.ContainsFunc(m.Tables(), (*league.Table).Settled) && m.scoresAsOne() {
		write, name = sheet.WriteResults, "results.csv"
	}
	m.trail = append(m.trail, "import "+name)
	first := m.Phase(1).Settings.Clone()
	file, err := sheet.Parse(m.written(write, m.League), sheet.Options{Settings: &first, Seed: m.Seed})
	m.want(err, nil)
	if !file.JSON {
		m.gaps = m.gapsAsExported(league.FromData(file.Data))
	}
	m.goOnIn(league.New(league.Header{Server: m.Server, Channel: m.Channel, Name: m.Name}, first), func(e *league.Edit) error { return restore.Adopt(e, file.Data) })
}

func (m *monkey) nextSeason() {
	m.trail = append(m.trail, "next season")
	next, invited := manage.NextSeason(m.League, m.Uint64(), m.now)
	m.goOnIn(next, func(e *league.Edit) error { return manage.FoundAfter(e, invited) })
	for i := range 4 + m.IntN(mostNames-4) {
		m.act(action{who: nameOf(i), name: "join", op: join("Burn")})
	}
}

func (m *monkey) goOnIn(l *league.League, found operation) {
	m.want(progress.Apply(l, member(mod), m.now, func(e *league.Edit) error {
		e.Sure = true
		err := found(e)
		m.outbox = e.Changes().Posts
		return err
	}), nil)
	if !l.Copies(new(m.Data())) || l.LastReport < m.LastReport {
		clear(m.told)
	}
	m.League, m.saved = l, storeOf(l)
	m.deliver()
}

// rules lists each phase's changed settings.
func (m *monkey) rules() string {
	var lines []string
	for _, p := range m.Phases() {
		lines = append(lines, fmt.Sprint(p.Name, " ", p.Settings.Preset, " advance ", p.Advance, " fresh ", p.Fresh, m.ChangedSettings(p)))
	}
	return strings.Join(lines, "\n")
}
