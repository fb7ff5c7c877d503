package sheet

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"podium/league/files/sheet/games"
)

// loggedMatch is a row of a random log.
type loggedMatch struct {
	when, first, second string
	won, lost           int
}

func (m loggedMatch) turned() loggedMatch {
	return loggedMatch{m.when, m.second, m.first, m.lost, m.won}
}

// logStyle is a way to write a log down.
type logStyle struct {
	headings string
	row      func(loggedMatch) string
}

func withScore(m loggedMatch) string {
	return fmt.Sprintf("%s,%s,%s,%d-%d", m.when, m.first, m.second, m.won, m.lost)
}

func winnerFirst(m loggedMatch) string {
	if m.won < m.lost {
		m = m.turned()
	}
	return withScore(m)
}

var logStyles = []logStyle{
	{"Date,Player 1,Player 2,Score", withScore}, {"Date,Player,Opponent,Score", withScore}, {"Date,Winner,Loser,Score", winnerFirst},
}

func (s logStyle) write(log []loggedMatch) string {
	rows := []string{s.headings}
	for _, m := range log {
		rows = append(rows, s.row(m))
	}
	return strings.Join(rows, "\n")
}

// randomLog lists matches oldest first. No pair meets twice on a day. It is busy if someone plays twice on one, at no stated time.
func randomLog(random *rand.Rand) (log []loggedMatch, busy bool) {
	names := strings.Fields("Ida Jo Kai Lu Mo Nia Oz Pia")
	sittings, timed := 1+random.IntN(2), random.IntN(3) == 0
	for day := range 3 + random.IntN(4) {
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for sitting := range sittings {
			when := fmt.Sprintf("2026-03-%02d", 1+4*day)
			if timed {
				when += fmt.Sprintf(" %d:30", 9+4*sitting)
			}
			for table := range 2 + random.IntN(2) {
				score := [][2]int{{2, 0}, {2, 1}, {1, 2}, {0, 2}, {1, 1}}[random.IntN(5)]
				log = append(log, loggedMatch{when, names[2*table+sitting], names[2*table+sitting+1], score[0], score[1]})
			}
		}
	}
	return log, sittings > 1 && !timed
}

func rearrangements(log []loggedMatch) map[string][]loggedMatch {
	reversed, byName := slices.Clone(log), slices.Clone(log)
	slices.Reverse(reversed)
	slices.SortStableFunc(byName, func(a, b loggedMatch) int { return strings.Compare(a.first, b.first) })
	var bothSides []loggedMatch
	for _, m := range log {
		bothSides = append(bothSides, m, m.turned())
	}
	return map[string][]loggedMatch{"reversed": reversed, "by name": byName, "both sides": bothSides}
}

func TestADatedFileGivesOneTableHoweverItIsArranged(t *testing.T) {
	trueAnswers := map[string]string{"reversed": "order=upwards", "by name": "", "both sides": "repeats=once"}
	asked := map[string]int{}
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 6))
		log, busy := randomLog(random)
		style, o := logStyles[seed%3], Options{Set: assignments("pairing=open")}
		if random.IntN(3) > 0 {
			o.Set = append(o.Set, assignments("rank-by=rating")...)
		}
		want := written(t, WriteStandings, opened(t, style.write(log), o)) // a clean file never asks
		inDoubt := map[string]bool{"reversed": busy, "by name": busy, "both sides": !strings.Contains(style.headings, "Opponent")}
		for how, rows := range rearrangements(log) {
			text, answered := style.write(rows), o
			_, err := Parse([]byte(text), o)
			if _, asks := errors.AsType[*games.Question](err); asks {
				asked[how]++
				if !inDoubt[how] {
					t.Fatalf("seed %d, %s: a needless question: %v\n%s", seed, how, err, text)
				}
				if trueAnswers[how] == "" { // the order of a day's games is lost
					continue
				}
				answered.Answers = []string{trueAnswers[how]}
			}
			if got := written(t, WriteStandings, opened(t, text, answered)); got != want {
				t.Fatalf("seed %d, %s:\n%s\ngives\n%s\nand not\n%s", seed, how, text, got, want)
			}
		}
	}
	t.Log("questions:", asked)
	if len(asked) != len(trueAnswers) {
		t.Errorf("the logs never raise some of the doubts: %v", asked)
	}
}
