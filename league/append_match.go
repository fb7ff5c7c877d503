package league

import (
	"fmt"
	"slices"
	"strings"

	"podium/league/phrase"
)

// matchEntrants finds each of a file's entrants in the league: by account, by the name that an earlier file had, or by
// their name. It maps those who are new to the negative of their ID in the file.
func (l *League) matchEntrants(file *League) (map[int]int, error) {
	type key struct {
		name    string
		standIn bool
	}
	imported, called := map[key][]int{}, map[key][]int{}
	for p := range l.entrants.look(l.entrants.list) {
		asFiled, asCalled := key{phrase.Plain(p.FileName), false}, key{phrase.Plain(p.Name), p.Status == StandIn}
		imported[asFiled], called[asCalled] = append(imported[asFiled], p.ID), append(called[asCalled], p.ID)
	}
	ids, taken := map[int]int{}, map[int]*Entrant{}
	for _, p := range file.Entrants() {
		name := key{phrase.Plain(p.Name), p.Status == StandIn}
		found := imported[name]
		if len(found) == 0 {
			found = called[name]
		}
		found = filter(found, func(id int) bool { return p.Account == "" || l.Entrant(id).Account == "" })
		switch own := l.ByAccount(p.Account); {
		case own != nil:
			found = []int{own.ID}
		case name.standIn && len(found) > 0:
			found, called[name] = found[:1], found[1:]
		}
		switch {
		case len(found) == 0:
			ids[p.ID] = -p.ID
		case len(found) > 1:
			return nil, phrase.Refuse("%s has %s players called %s, and I cannot tell which the file means. Give their Discord ids in a column called discord_id.", l.Name, len(found), p.Name)
		case taken[found[0]] != nil:
			return nil, phrase.Refuse("The file's %s and %s are both %s here. Give them one name, or different ones.", taken[found[0]].Name, p.Name, l.Entrant(found[0]))
		default:
			ids[p.ID], taken[found[0]] = found[0], p
		}
	}
	return ids, nil
}

// batch is what a file adds at once: a round, or a game of open play.
type batch struct {
	tables           []*Table
	pairings, result string // the same for batches with the same players, and with the same results too
	dated            bool
}

// batches lists the league's rounds or games, with their players under the IDs that a function gives them.
func (l *League) batches(id func(int) int) (all []batch) {
	var groups [][]*Table
	for _, t := range l.games() {
		groups = append(groups, []*Table{l.tables.peek(t)})
	}
	for round := range l.LastRound() {
		if tables := slices.Collect(l.tables.look(l.byRound.get(round + 1))); len(tables) > 0 {
			groups = append(groups, tables)
		}
	}
	for _, tables := range groups {
		b := batch{tables: tables}
		var pairings, results []string
		for _, t := range tables {
			if len(t.Present()) < 2 && !t.Open() { // a league adds byes and missed rounds of its own
				continue
			}
			scores, day := t.Result().Scores, int64(0)
			players := make([]int, len(scores))
			for i := range scores {
				scores[i].Entrant, scores[i].Place = id(scores[i].Entrant), 0
				players[i] = scores[i].Entrant
			}
			if t.Basis == ByImport && !t.Created.IsZero() {
				day, b.dated = t.Created.Unix(), true
			}
			slices.Sort(players)
			pairings, results = append(pairings, fmt.Sprint(players)), append(results, fmt.Sprint(day, Result{Scores: scores}.sorted().Scores))
		}
		slices.Sort(pairings)
		slices.Sort(results)
		b.pairings, b.result = strings.Join(pairings, ""), strings.Join(results, "")
		all = append(all, b)
	}
	return all
}

// unseen leaves out of a file's batches those that a league has. A dated one is known by its day. Others could be
// rematches that ended alike, so they are known only as the file's beginning, if that is more than chance explains.
// It is doubtful if most of those that remain look like the league's own.
func unseen(file, known []batch, openPlay bool) (fresh []batch, doubtful bool) {
	const beyondChance = 5 // games in a row
	had, paired, overlap := map[string]int{}, map[string]bool{}, 0
	for start, b := range known {
		had[b.result]++
		paired[b.pairings] = true
		run := 0
		for start+run < len(known) && run < len(file) && overlap < len(file) && known[start+run].result == file[run].result {
			run++
		}
		if !openPlay || start == 0 && run > 1 || run >= beyondChance || run == len(file) || run == len(known) {
			overlap = max(overlap, run)
		}
	}
	alike := 0
	for i, b := range file {
		seen := had[b.result] > 0
		if seen {
			had[b.result]--
		}
		if i < overlap || seen && (b.dated || !openPlay && len(b.tables) > 2) {
			continue
		}
		if fresh = append(fresh, b); seen || !openPlay && paired[b.pairings] {
			alike++
		}
	}
	return fresh, 4*alike > 3*len(fresh) && (alike > 1 || !openPlay)
}
