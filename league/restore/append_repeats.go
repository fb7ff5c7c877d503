package restore

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/rules/calendar"
)

// This file tells which of a file's rounds or games a league has already. Where it cannot be sure, it only finds the doubt.

// addition is what a file adds at once: a round, or a game of open play.
type addition struct {
	tables   []*league.Table
	day      time.Time // zero if nothing dates it
	fromFile bool
	// Each has an entry for each table, in order: its players; their results too; and those with one name for all whom the other side lacks.
	pairings, results, respelt []string

	twin *addition // on the other side, that it is or may be
	sure bool
}

// days lists those that a file may give it. A game that was reported here may have been played in the week before.
func (a *addition) days() (days []time.Time) {
	if a.fromFile || a.day.IsZero() {
		return []time.Time{a.day}
	}
	for before := range 7 {
		days = append(days, a.day.AddDate(0, 0, -before))
	}
	return days
}

func (a *addition) mayShareDay(filed *addition) bool {
	return a.day.IsZero() || filed.day.IsZero() || slices.ContainsFunc(a.days(), filed.day.Equal)
}

func (a *addition) endedAlike(other *addition) bool { return keyOf(a.results) == keyOf(other.results) }

func (a *addition) alone() bool { return a.twin == nil }

// additions lists the league's rounds or games, with their players under the IDs that a function gives them.
// shared says which of those IDs the other side has too.
func additions(l *league.League, id func(int) int, shared func(int) bool) (all []*addition) {
	var groups [][]*league.Table
	for _, t := range l.Games() {
		groups = append(groups, []*league.Table{t})
	}
	for round := range l.LastRound() {
		var tables []*league.Table
		l.SelectRound(round + 1).Each(func(t *league.Table) { tables = append(tables, t) })
		if len(tables) > 0 {
			groups = append(groups, tables)
		}
	}
	for _, tables := range groups {
		a := &addition{tables: tables}
		for _, t := range lists.Filter(tables, func(t *league.Table) bool {
			return len(t.Present()) > 1 || t.InOpenPlay()
		}) { // a league adds byes of its own
			var players, results, respelt []string
			for _, s := range t.Result().Scores {
				player, result := fmt.Sprint(id(s.Entrant)), fmt.Sprint(" ", s.Outcome, s.GameWins)
				players, results = append(players, player), append(results, player+result)
				if !shared(id(s.Entrant)) {
					player = "someone"
				}
				respelt = append(respelt, player+result)
			}
			a.pairings, a.results, a.respelt = append(a.pairings, keyOf(players)), append(a.results, keyOf(results)), append(a.respelt,
				keyOf(respelt))
			a.day, a.fromFile = calendar.Later(a.day, l.PlayedOn(t)), a.fromFile || t.FromFile()
		}
		all = append(all, a)
	}
	return all
}

func keyOf(parts []string) string {
	return "[" + strings.Join(slices.Sorted(slices.Values(parts)), ",") + "]"
}

func pairUp(filed, known *addition, sure bool) {
	filed.twin, known.twin, filed.sure = known, filed, sure
}

// findTwins pairs a file's additions with those of a league that they are, or may be.
func findTwins(file, known []*addition) {
	grown := matchGrownSheet(file, known) || matchGrownSheet(file, lists.Filter(known, func(a *addition) bool { return a.fromFile }))
	if !grown {
		matchWholeDays(file, known)
	}
	sameResults := func(a *addition) string { return keyOf(a.results) }
	matchBy(file, known, sameResults)
	matchBy(file, known, func(a *addition) string { return keyOf(a.respelt) })
	dated := func(a *addition) bool { return !a.day.IsZero() }
	matchBy(lists.Filter(file, dated), lists.Filter(known, dated), func(a *addition) string { return keyOf(a.pairings) })
	for i, filed := range file {
		inItsPlace := len(file) >= len(known) && i < len(known) && known[i].alone() && known[i].mayShareDay(filed)
		if filed.alone() && inItsPlace && keyOf(filed.pairings) == keyOf(known[i].pairings) {
			pairUp(filed, known[i], false)
		}
		if filed.alone() && len(filed.pairings) > 1 {
			matchRound(filed, known)
		}
	}
}

// matchGrownSheet is for a file that begins with all of some additions, in their order. It reports whether this one does.
func matchGrownSheet(file, known []*addition) bool {
	same := func(filed, own *addition) bool { return own.mayShareDay(filed) && own.endedAlike(filed) }
	if len(known) == 0 || len(file) < len(known) || !slices.EqualFunc(file[:len(known)], known, same) {
		return false
	}
	for i, own := range known {
		pairUp(file[i], own, true)
	}
	return true
}

// matchWholeDays is for the days of which a file has everything that the league has.
func matchWholeDays(file, known []*addition) {
	byDay := func(all []*addition) map[int64][]*addition {
		days := map[int64][]*addition{}
		for _, a := range lists.Filter(all, func(a *addition) bool { return !a.day.IsZero() }) {
			days[a.day.Unix()] = append(days[a.day.Unix()], a)
		}
		return days
	}
	fileDays := byDay(file)
	for day, own := range byDay(known) {
		filed := fileDays[day]
		switch {
		case len(filed) < len(own):
		case filed[0] != file[0]:
			matchInAnyOrder(filed, own)
		case !slices.ContainsFunc(own[1:], own[0].endedAlike): // the file may begin within this day, so only their order can tell
			matchGrownSheet(filed, own)
		}
	}
}

// matchInAnyOrder is for some additions of a file that include all of some of the league's.
func matchInAnyOrder(file, known []*addition) {
	unused, twins := map[string][]*addition{}, make([]*addition, len(known))
	for _, filed := range file {
		unused[keyOf(filed.results)] = append(unused[keyOf(filed.results)], filed)
	}
	for i, own := range known {
		alike := unused[keyOf(own.results)]
		if len(alike) == 0 {
			return
		}
		twins[i], unused[keyOf(own.results)] = alike[0], alike[1:]
	}
	for i, filed := range twins {
		pairUp(filed, known[i], true)
	}
}

// matchBy doubts each addition of a file that has the key of one in the league, and may be of its day.
func matchBy(file, known []*addition, key func(*addition) string) {
	type place struct {
		key string
		day int64
	}
	const anyDay = -1
	pool := map[place][]*addition{}
	for _, own := range lists.Filter(known, (*addition).alone) {
		shape := key(own)
		pool[place{shape, anyDay}] = append(pool[place{shape, anyDay}], own)
		for _, day := range own.days() {
			pool[place{shape, day.Unix()}] = append(pool[place{shape, day.Unix()}], own)
		}
	}
	for _, filed := range lists.Filter(file, (*addition).alone) {
		places := []place{{key(filed), filed.day.Unix()}, {key(filed), time.Time{}.Unix()}}
		if filed.day.IsZero() {
			places = []place{{key(filed), anyDay}}
		}
		for _, at := range places {
			for ; filed.alone() && len(pool[at]) > 0; pool[at] = pool[at][1:] {
				if own := pool[at][0]; own.alone() {
					pairUp(filed, own, false)
				}
			}
		}
	}
}

// matchRound doubts a round that has most of the tables of one in the league, as when a late result has been put in since.
func matchRound(filed *addition, known []*addition) {
	for _, own := range lists.Filter(known, func(a *addition) bool { return a.alone() && a.mayShareDay(filed) }) {
		has := map[string]bool{}
		for _, key := range slices.Concat(own.pairings, own.respelt) {
			has[key] = true
		}
		alike := 0
		for i, players := range filed.pairings {
			if has[players] || has[filed.respelt[i]] {
				alike++
			}
		}
		if 2*alike > min(len(filed.pairings), len(own.pairings)) {
			pairUp(filed, own, false)
			return
		}
	}
}
