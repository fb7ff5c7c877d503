package league

import (
	"fmt"
	"slices"
	"strings"
	"time"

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
	pairings, result string    // the same for batches with the same players, and with the same results too
	results          []string  // of each table
	day              time.Time // zero if no file has dated it
	fromFile         bool
}

// repeats reports whether two batches have the same players, and nothing says that they met twice.
func (b *batch) repeats(other *batch) bool {
	return b.pairings == other.pairings && (b.day.IsZero() || other.day.IsZero() || b.day.Equal(other.day))
}

// resembles reports whether most tables of one round are also in the other, as when a late result or a name has been put in since.
func (b *batch) resembles(other *batch) bool {
	shared := count(b.results, func(result string) bool {
		_, found := slices.BinarySearch(other.results, result)
		return found
	})
	return shared > 1 && 2*shared > min(len(b.results), len(other.results)) && (b.day.IsZero() || other.day.IsZero() || b.day.Equal(other.day))
}

// resumes reports whether a file begins with a league's last few games: too few to be sure that they are the same, and too many for chance.
func resumes(file, known []*batch) bool {
	for length := 2; length <= min(beyondChance, len(file), len(known)); length++ {
		if slices.EqualFunc(file[:length], known[len(known)-length:], func(a, b *batch) bool { return a.repeats(b) && a.result == b.result }) {
			return true
		}
	}
	return false
}

// batches lists the league's rounds or games, with their players under the IDs that a function gives them.
func (l *League) batches(id func(int) int) (all []*batch) {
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
		b := &batch{tables: tables}
		var pairings, results []string
		for _, t := range tables {
			if len(t.Present()) < 2 && !t.Open() { // a league adds byes and missed rounds of its own
				continue
			}
			scores := t.Result().Scores
			players := make([]int, len(scores))
			for i := range scores {
				scores[i].Entrant, scores[i].Place = id(scores[i].Entrant), 0
				players[i] = scores[i].Entrant
			}
			if t.fromFile() {
				b.day, b.fromFile = later(b.day, l.PlayedOn(t)), true
			}
			slices.Sort(players)
			pairings, results = append(pairings, fmt.Sprint(players)), append(results, fmt.Sprint(Result{Scores: scores}.sorted().Scores))
		}
		slices.Sort(pairings)
		slices.Sort(results)
		b.pairings, b.result, b.results = strings.Join(pairings, ""), strings.Join(results, ""), results
		all = append(all, b)
	}
	return all
}

// beyondChance is how many games in a row must end alike for that to be no run of rematches.
const beyondChance = 5

// overlap counts the batches that a file begins with and a league has in the same order, as when a sheet
// has grown since it was last added, and those of them that have other results, as after a correction.
func overlap(file, known []*batch, openPlay bool) (length, differing int) {
	for start := 0; length < min(len(file), len(known)-start); start++ {
		run, other := 0, 0
		for ; start+run < len(known) && run < len(file) && known[start+run].repeats(file[run]); run++ {
			if known[start+run].result == file[run].result {
				continue
			}
			if 4*other > run { // too many to be corrections
				break
			}
			other++
		}
		alike := run - other
		if run > length && alike > 0 && alike >= other && (!openPlay || alike >= beyondChance || start == 0 && alike > 1 || alike == len(file) || alike == len(known)) {
			length, differing = run, other
		}
	}
	return length, differing
}

// unseen leaves out of a file's batches those that a league has. Past their overlap, a batch could be a rematch that ended
// alike, so it is known only by its day or its many tables. The file is doubtful if much of the rest looks like the league's own.
func unseen(file, known []*batch, openPlay bool) (fresh []*batch, differing int, doubtful bool) {
	length, differing := overlap(file, known, openPlay)
	if imported := filter(known, func(b *batch) bool { return b.fromFile }); len(imported) < len(known) { // a sheet need not have the games that were reported here
		if longer, other := overlap(file, imported, openPlay); longer > length {
			length, differing = longer, other
		}
	}
	type dated struct {
		result string
		day    int64
	}
	had, onDay, undated, paired := map[string]int{}, map[dated]int{}, map[string]bool{}, map[string]bool{}
	for _, b := range known {
		had[b.result]++
		onDay[dated{b.result, b.day.Unix()}]++
		paired[b.pairings], undated[b.result] = true, undated[b.result] || b.day.IsZero()
	}
	alike, inARow := 0, 0
	for i, b := range file {
		sameDay := !b.day.IsZero() && onDay[dated{b.result, b.day.Unix()}] > 0
		seen := had[b.result] > 0 && (sameDay || b.day.IsZero() || undated[b.result])
		if seen {
			had[b.result]--
			onDay[dated{b.result, b.day.Unix()}]--
		}
		if i < length || sameDay || seen && !openPlay && len(b.tables) > 2 {
			continue
		}
		if fresh, inARow = append(fresh, b), inARow+1; seen {
			alike++
		} else {
			inARow = 0
		}
		doubtful = doubtful || inARow >= beyondChance || !openPlay && (paired[b.pairings] && (seen || len(b.tables) > 2) || slices.ContainsFunc(known, b.resembles))
	}
	return fresh, differing, doubtful || alike > 1 && 4*alike > 3*len(fresh) || resumes(fresh, known)
}
