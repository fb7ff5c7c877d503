package league_test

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

	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/rules/bracket"
	"podium/league/rules/pairing"
)

var (
	seeds       = flag.Int("seeds", 2, "random seasons to play for each kind of league")
	trailLength = flag.Int("trail", 25, "how many of its last lines a random season prints when it fails")
)

var kindsOfLeague = []string{
	"swiss", "swiss rounds=3 cut=4", "swiss rounds=2 cut=4double unplayed=hold", "swiss pairing=power best-of=1 unplayed=draw",
	"swiss pairing=round-robin rounds=4 max-players=6 late-entry=byes threads=off", "swiss pairing=random best-of=5 strikes=1",
	"mmta rounds=3 cut=7", "mmta pairing=power unplayed=hold rounds=2", "topdeck leftovers=byes pod-size=3 rounds=2 cut=4",
	"topdeck pairing=random pod-size=5 unplayed=draw", "hareruya rounds=3 cut=4", "hareruya bye-method=average shuffle=on rounds=3",
	"swiss pairing=open cut=4 max-meetings=3", "mmta pairing=open max-players=6 max-games-per-week=4",
	"hareruya pairing=open cut=4 min-games=1", "topdeck pairing=open pod-size=3",
	"swiss rounds=4 cut=2 max-losses=2 standings=hidden late-entry=closed", "swiss pairing=open cut=2 max-games=5 max-meetings-per-week=1 recent-days=5",
	"swiss batch=2 rounds=4 cut=4", "swiss pairing=round-robin group-size=4 batch=all cut=4", "swiss pairing=round-robin group-size=3 strikes=1",
	"mmta group-size=8 batch=2 rounds=3",
	"mmta sign-up=each-round rounds=4", "swiss sign-up=each-round round-minutes=50 rounds=3",
	"swiss round-minutes=50 cut=auto unplayed=draw", "mmta round-minutes=80 check-in=off rounds=3 cut=7 break-minutes=0",
}

// A monkey does whatever comes to mind, as anyone, and checks the league after each step.
type monkey struct {
	*season
	*rand.Rand
	trail    []string
	hadClock bool
	gaps     map[gap]bool
	told     map[telling]time.Time
}

func TestRandomSeasons(t *testing.T) {
	for kind, rules := range kindsOfLeague {
		for seed := range uint64(*seeds) {
			t.Run(fmt.Sprint(rules, " ", seed), func(t *testing.T) {
				m := newMonkey(t, rand.New(rand.NewPCG(seed, uint64(kind))))
				players := 4 + m.IntN(7)
				m.season = startSeeded(t, players, rules, seed, checked)
				if !m.OpenPlay() && (int(seed)+kind)%4 == 1 {
					m.season = m.withPlannedPhase(players)
				}
				m.playSeason((int(seed)+kind)%3 != 2)
			})
		}
	}
}

func newMonkey(t *testing.T, random *rand.Rand) *monkey {
	m := &monkey{Rand: random, told: map[telling]time.Time{}}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(m.rules(), "\n", strings.Join(m.trail[max(0, len(m.trail)-*trailLength):], "\n"))
		}
	})
	return m
}

func (m *monkey) playSeason(scheduled bool) {
	defer func() { // so that a long run goes on
		if cause := recover(); cause != nil {
			m.t.Fatalf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	m.onDelivery = m.noteTold
	m.onEdit = func(actor string, changes league.Changes) {
		m.checkFairness(actor, changes)
		m.checkGaps()
	}
	if m.OpenPlay() {
		m.do(mod, set("season-ends", "2027-01-20T00:00:00Z"))
	} else if scheduled {
		m.weekly()
	}
	for range 250 {
		m.step()
	}
	m.checkFiles()
	m.checkNeverSilentlyStuck()
}

func (m *monkey) act(a action) {
	m.watch(a, func() {
		err := m.try(a.who, a.op)
		m.checkOutcome(err)
		if _, refused := errors.AsType[phrase.Refusal](err); refused && a.valid {
			m.t.Fatalf("a valid action is refused: %v", err)
		}
	})
}

func (m *monkey) step() {
	switch n := m.IntN(200); {
	case n < 16:
		length := pick(m, time.Minute, time.Hour, 13*time.Hour, 25*time.Hour, 3*day, week)
		if m.Settings().OnClock() && m.Begun() && m.IntN(4) > 0 {
			length = pick(m, 2*time.Minute, 6*time.Minute, 25*time.Minute)
		}
		m.watch(action{name: fmt.Sprint("wait ", length)}, func() { m.wait(length) })
	case n < 19:
		length := pick(m, time.Hour, 5*time.Hour, 2*day, 15*day)
		m.watch(action{name: fmt.Sprint("outage ", length)}, func() { m.outage(length) })
	case n < 25:
		m.disturbPosts()
	case n < 26 && m.IntN(2) == 0:
		m.watch(action{name: "the clock jumps"}, m.jumpAndRewind)
	case n < 30:
		m.checkUndo()
	case n < 36:
		a := m.invent()
		m.trail = append(m.trail, "dropped: "+a.name)
		_, _ = progress.Draft(m.League, member(a.who), m.now, a.op)
		m.checkSaved("a dropped draft")
	case n < 39:
		m.checkFiles()
	case n < 40:
		m.moveHouse()
	case n >= 194:
		m.checkObjectionsHold()
	case n >= 189 && n < 192:
		m.checkMergeAndSplit()
	case n >= 192:
		m.checkNeverSilentlyStuck()
	case n < 70 && m.Over():
		m.nextSeason()
	default:
		m.act(m.invent())
	}
	m.checkShape()
	m.checkCaches()
}

func (m *monkey) disturbPosts() {
	if m.lost != nil || m.IntN(2) == 0 {
		m.trail = append(m.trail, "posts arrive")
		m.unmute()
		return
	}
	kinds := pick(m, nil, nil, []league.PostKind{league.PostTable, league.PostPairings}, []league.PostKind{league.PostReport, league.PostOffer, league.PostNoShow})
	m.trail = append(m.trail, fmt.Sprint("posts fail ", kinds))
	m.mute(kinds...)
}

// jumpAndRewind runs one tick a year ahead. No end that it sets may stay there.
func (m *monkey) jumpAndRewind() {
	before := m.now
	m.jumpAhead()
	for key, at := range m.told {
		if at.After(before) {
			m.told[key] = before
		}
	}
	if horizon := before.Add(26 * week); !m.Over() && (m.NextStep().Until.After(horizon) || m.Deadline().After(horizon) || m.Due.After(horizon)) {
		m.t.Fatalf("at %v the league still looks to %v, %v and %v", before, m.NextStep().Until, m.Deadline(), m.Due)
	}
}

// watch checks that a settled result changes only by an action that is meant to change it.
func (m *monkey) watch(a action, act func()) {
	m.trail = append(m.trail, fmt.Sprint(m.now.Format(time.DateTime), " ", a.who, ": ", a.name))
	before, frozen := deepCopy(m.Data()), m.Playoff() != nil
	standings := spell(m.Standings())
	act()
	for _, old := range before.Tables {
		t := m.Table(old.ID)
		walkover := old.Slot != 0 && old.Basis == league.ByConcession && a.table != nil && a.table.Slot != 0
		switch {
		case !old.Settled() || a.removes || walkover || a.table != nil && a.table.ID == old.ID || a.settlesLate && !old.Final:
		case t == nil && old.Basis == league.ByPairing && m.TableIn(m.Entrant(old.Seats[0].Entrant), old.Round).Unreported(): // a late entrant took it
		case t == nil && (old.Basis == league.ByLostMatch || old.Basis == league.ByAbsence) && m.Phase(old.Phase).Settings.Pairing == pairing.RoundRobin:
		case t == nil:
			m.t.Fatalf("table %d is gone with its result", old.ID)
		case !t.Result().Equal(old.Result()) && len(old.OpenNoShows()) == 0:
			m.t.Fatalf("table %d went from %s to %s", old.ID, outcomes(old), outcomes(t))
		}
	}
	if frozen && a.table != nil && a.table.Slot != 0 && !slices.Equal(standings, spell(m.Standings())) {
		m.t.Fatal("a playoff table moved the standings")
	}
}

func (m *monkey) checkOutcome(err error) {
	_, refused := errors.AsType[phrase.Refusal](err)
	_, asked := errors.AsType[league.Question](err)
	_, twin := errors.AsType[league.WhichTable](err)
	_, placing := errors.AsType[league.WhoNext](err)
	texts := []string{fmt.Sprint(err)}
	switch {
	case err == nil:
		for _, line := range m.last.Log {
			texts = append(texts, line.Text.String())
		}
	case !refused && !asked && !twin && !placing && !errors.Is(err, league.ErrIncomplete):
		m.t.Fatalf("unexpected error: %v", err)
	}
	m.trail = append(m.trail, "    "+strings.Join(texts, " | "))
	for _, text := range texts {
		if strings.Contains(text, "%s") || strings.Contains(text, "  ") || strings.Contains(text, " .") {
			m.t.Fatalf("a gap in %q", text)
		}
	}
}

func (m *monkey) checkShape() {
	for i, r := range m.Rounds() {
		if r.Number != i+1 || r.Open && (!m.LastBatch().Has(i+1) || m.Playoff() != nil) {
			m.t.Fatalf("round %d is %+v", i+1, r)
		}
	}
	for _, t := range m.Tables() {
		if fault := m.faultOf(t); fault != "" {
			m.t.Fatalf("%s: %s", fault, asJSON(t))
		}
	}
	for _, p := range m.WithStatus(league.Barred) {
		m.want(p.Badge, bracket.Badge(""))
	}
}

// faultOf finds what Validate allows a file, and play must not lead to.
func (m *monkey) faultOf(t *league.Table) string {
	switch {
	case t.Basis == league.ByReport && !t.Reports[0].Result.Equal(t.Result()):
		return "not settled as reported"
	case t.Basis == league.ByReport && t.InOpenPlay() && !t.Final && len(t.Reports[0].Backers) < 2:
		return "an open-play game counts unconfirmed"
	case t.Disputed() && !m.Over() && t.Called.IsZero():
		return "disputed, and nobody called"
	}
	return ""
}

func (m *monkey) checkCaches() {
	fresh := league.FromData(deepCopy(m.Data()))
	round := m.IntN(m.LastRound() + 1)
	m.want(spell(m.Standings()), spell(fresh.Standings()))
	m.want(spell(m.StandingsAfter(round)), spell(fresh.StandingsAfter(round)))
}

func firstDifference(a, b []byte) string {
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	return fmt.Sprintf("%.900s\nbecame\n%.900s", a[max(0, at-200):], b[max(0, at-200):])
}
