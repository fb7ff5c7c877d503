package league_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

var seeds = flag.Int("seeds", 2, "random seasons to play for each kind of league")

var kindsOfLeague = []string{
	"swiss", "swiss rounds=3 cut=4", "swiss rounds=2 cut=4double unplayed=hold", "swiss pairing=power best-of=1 unplayed=draw",
	"swiss pairing=round-robin rounds=4 max-players=6 late-entry=byes threads=off", "swiss pairing=random best-of=5 strikes=1",
	"mmta rounds=3 cut=7", "mmta pairing=power unplayed=hold rounds=2", "topdeck leftovers=byes pod-size=3 rounds=2 cut=4",
	"topdeck pairing=random pod-size=5 unplayed=draw", "hareruya rounds=3 cut=4", "hareruya bye-method=average shuffle=on rounds=3",
	"swiss pairing=open cut=4 max-meetings=3", "mmta pairing=open max-players=6 max-games-per-week=4",
	"hareruya pairing=open cut=4 min-games=1", "topdeck pairing=open pod-size=3",
}

// A monkey does whatever comes to mind, as anyone, and checks the league after each step.
type monkey struct {
	*season
	*rand.Rand
	trail []string
}

func TestRandomSeasons(t *testing.T) {
	for kind, rules := range kindsOfLeague {
		for seed := range uint64(*seeds) {
			t.Run(fmt.Sprint(rules, " ", seed), func(t *testing.T) {
				m := &monkey{Rand: rand.New(rand.NewPCG(seed, uint64(kind)))}
				m.season = startSeeded(t, 4+m.IntN(7), rules, seed, &store{})
				t.Cleanup(func() {
					if t.Failed() {
						t.Log(strings.Join(m.trail[max(0, len(m.trail)-25):], "\n"))
					}
				})
				if m.OpenPlay() {
					m.do(mod, set("season-ends", "2027-01-20T00:00:00Z"))
				} else if (int(seed)+kind)%3 != 2 {
					m.weekly()
				}
				for range 250 {
					m.step()
				}
				m.checkNeverSilentlyStuck()
			})
		}
	}
}

func (m *monkey) step() {
	switch n := m.IntN(100); {
	case n < 8:
		length := pick(m, time.Minute, time.Hour, 13*time.Hour, 25*time.Hour, 3*day, week)
		m.checkDueIsNotLate()
		m.watch(action{name: fmt.Sprint("wait ", length)}, func() { m.wait(length) })
	case n < 9:
		m.watch(action{name: "outage"}, func() { m.outage(pick(m, time.Hour, 2*day, 15*day)) })
	case n < 10:
		m.muted = !m.muted && m.IntN(3) == 0
	case n < 16:
		m.checkRollback()
	default:
		a := m.invent()
		m.watch(a, func() { m.checkOutcome(m.try(a.who, a.op)) })
	}
	m.checkShape()
	m.checkCaches()
}

// watch checks that a settled result changes only by an action that is meant to change it.
func (m *monkey) watch(a action, act func()) {
	m.trail = append(m.trail, fmt.Sprint(m.now.Format(time.DateTime), " ", a.who, ": ", a.name))
	before, frozen := deepCopy(m.Data), m.Playoff() != nil
	standings := spell(m.Standings())
	act()
	for _, old := range before.Tables {
		t := m.Table(old.ID)
		walkover := old.Slot != 0 && old.Basis == league.ByConcession && a.table != nil && a.table.Slot != 0
		switch {
		case !old.Settled() || a.removes || walkover || a.table != nil && a.table.ID == old.ID:
		case t == nil:
			m.t.Fatalf("table %d is gone with its result", old.ID)
		case t.Result() != old.Result() && len(old.NoShows) == 0 && !a.settlesLate:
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
	_, twin := errors.AsType[league.MaybeLogged](err)
	texts := []string{fmt.Sprint(err)}
	switch {
	case err == nil:
		for _, line := range m.last.Log {
			texts = append(texts, line.Text.String())
		}
	case !refused && !asked && !twin && !errors.Is(err, league.ErrIncomplete):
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
	for i, r := range m.Rounds {
		if r.Number != i+1 || r.Open && (i+1 < len(m.Rounds) || m.Playoff() != nil) {
			m.t.Fatalf("round %d is %+v", i+1, r)
		}
		for _, p := range m.WithStatus(league.Active) {
			if m.TableIn(p, r.Number) == nil {
				m.t.Fatalf("%s has no place in round %d", p.Name, r.Number)
			}
		}
	}
	taken := map[[2]int]bool{}
	for _, t := range m.Tables {
		for _, seat := range t.Seats {
			place := [2]int{t.Round, seat.Entrant}
			if taken[place] && t.Round != 0 {
				m.t.Fatalf("player %d sits twice in round %d", seat.Entrant, t.Round)
			}
			taken[place] = true
		}
		if fault := m.faultOf(t); fault != "" {
			m.t.Fatalf("%s: %+v", fault, *t)
		}
	}
	if err := m.Validate(); err != nil {
		m.t.Fatalf("the league would not import: %v", err)
	}
}

func (m *monkey) faultOf(t *league.Table) string {
	unsettled := slices.ContainsFunc(t.Seats, func(seat league.Seat) bool { return seat.Outcome == scoring.Unsettled })
	switch r := m.Report(t.Report); {
	case t.Settled() == unsettled || t.Final && !t.Settled():
		return "half settled"
	case strings.Count(outcomes(t), "win") > 1:
		return "two winners"
	case t.Disputed() && r == nil || t.Rival != 0 && !t.Disputed():
		return "half disputed"
	case t.Disputed() && t.Settled() && t.Basis != league.ByDeadline:
		return "disputed, and still counted"
	case t.Basis == league.ByReport && (r == nil || r.Result != t.Result()):
		return "not settled as reported"
	case t.Basis == league.ByReport && t.Round == 0 && len(r.Confirmed) == 0:
		return "an open-play game counts unconfirmed"
	case !t.Settled() && len(t.Present()) < 2:
		return "nobody left to play"
	}
	return ""
}

func (m *monkey) checkCaches() {
	fresh := league.Open(deepCopy(m.Data))
	round := m.IntN(len(m.Rounds) + 1)
	m.want(spell(m.Standings()), spell(fresh.Standings()))
	m.want(spell(m.StandingsAfter(round)), spell(fresh.StandingsAfter(round)))
	sameID := func(a, b *league.Table) bool { return a.ID == b.ID && m.Table(a.ID) == a }
	m.want(slices.EqualFunc(m.TablesIn(round), fresh.TablesIn(round), sameID), true)
	for _, p := range m.Entrants {
		m.want(slices.EqualFunc(m.TablesOf(p), fresh.TablesOf(p), sameID), true)
		m.want(p.Account == "" || m.ByAccount(p.Account) == p, true)
	}
	for i := range mostNames {
		m.want(m.player(nameOf(i)) == nil, fresh.ByAccount(member(nameOf(i)).Account) == nil)
	}
}

// checkRollback stacks some edits, as a shared commit does, and takes them all back.
func (m *monkey) checkRollback() {
	var rollbacks []func()
	for range 1 + m.IntN(4) {
		a, at := m.invent(), m.now
		if m.IntN(4) == 0 && !m.Due.IsZero() {
			a, at = action{name: "tick", op: m.ticking}, m.Due
		}
		m.trail = append(m.trail, "rolled back: "+a.name)
		if _, rollback, err := m.Apply(member(a.who), at, a.op); err == nil {
			rollbacks = append(rollbacks, rollback)
		}
		m.Standings()
	}
	for _, rollback := range slices.Backward(rollbacks) {
		rollback()
	}
	m.want(m.saved.follow(m.League, league.Changes{}, errors.New("not saved")), "")
}

func (m *monkey) checkDueIsNotLate() {
	early := m.Due.Add(-time.Second)
	if m.Due.IsZero() {
		early = m.now.Add(100 * week)
	}
	if early.Before(m.now) {
		return
	}
	changes, rollback, _ := m.Apply(member(bot), early, m.ticking)
	after := deepCopy(m.Data)
	rollback()
	after.Due = m.Due
	if part := differs(after, m.Data); part != "" || len(changes.Posts) > 0 {
		m.t.Fatalf("due at %v, but a tick at %v changed the %s and posted %v", m.Due, early, part, changes.Posts)
	}
}

// checkNeverSilentlyStuck leaves a league with an end in sight alone. It has to finish or call for help.
func (m *monkey) checkNeverSilentlyStuck() {
	timed := m.PairingSchedule != "" && (m.Settings().Rounds > 0 || m.Playoff() != nil)
	if m.OpenPlay() && m.Playoff() == nil {
		timed = !m.Settings().SeasonEnds.IsZero() && m.Settings().Cut == 0
	}
	if !timed || m.Hold == league.Paused { // whatever paused it has said so
		return
	}
	m.forget()
	for range 20 {
		m.wait(week)
		if m.Over() || slices.ContainsFunc(m.posts, func(p league.Post) bool {
			return p.Moderators || !p.Refresh && (p.Kind == league.PostOverdue || p.Kind == league.PostDispute)
		}) {
			return
		}
	}
	m.t.Fatalf("stuck in silence: %+v", m.Header)
}
