package restore

import (
	"cmp"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
)

// Identify gives the records of some names in a file, by their keys, to the people whom they mean. The data cannot be used again.
// A refusal calls the file by a title, unless it has a name of its own.
func Identify(data league.Data, title string, who map[string]league.Person) (league.Data, error) {
	if len(who) == 0 {
		return data, nil
	}
	marks := map[string]league.Mark{}
	for _, person := range who {
		marks[person.Key] = person.Mark
	}
	return data.Rewrite(func(e *league.Edit) error {
		e.Name = cmp.Or(data.Name, title)
		merged, err := roster.MergeQuietly(e, who)
		if err != nil {
			return phrase.Refuse("Two names in the file mean the same person in this server. %s "+
				"If they are two people, `/player split` takes their merge back.", phrase.Of(err))
		}
		for _, p := range lists.Filter(merged, (*league.Entrant).Former) { // whose name must not come back
			p.Mark, p.Formerly, p.Merges = marks[p.Key()], nil, nil
			p.FileName, p.Handle, p.WalkIn = "", "", false
			if !e.PastRegularPlay() {
				p.Status, p.Next = league.Dropped, league.Plays
			}
		}
		e.Name = data.Name
		return nil
	})
}

// isUnseen reports whether an entrant of a file from elsewhere has yet to turn up here. Identify knows that of those whom it found.
func isUnseen(p *league.Entrant) bool {
	if len(p.Merges) > 0 || p.Mark != "" {
		return p.Unseen
	}
	return p.Account != "" || p.Former()
}

// matchEntrants finds each of a file's people in the league. It maps those who are new to the negative of their ID in the file.
func matchEntrants(l *league.League, file *league.League) map[int]int {
	type key struct {
		person  string
		standIn bool
	}
	keyOf := func(m league.Member, p *league.Entrant) key {
		return key{m.WithoutUsername().Key(), p.Status == league.StandIn}
	}
	unmatched := map[key][]int{}
	l.SelectEntrants().Each(func(p *league.Entrant) {
		unmatched[keyOf(p.Member, p)] = append(unmatched[keyOf(p.Member, p)], p.ID)
	})
	ids := map[int]int{}
	match := func(p *league.Entrant, as league.Member) {
		if found := unmatched[keyOf(as, p)]; len(found) > 0 && ids[p.ID] < 0 {
			ids[p.ID], unmatched[keyOf(as, p)] = found[0], found[1:]
		}
	}
	for _, p := range file.Entrants() {
		ids[p.ID] = -p.ID
		match(p, p.Member)
	}
	for _, p := range lists.Filter(file.Entrants(), func(p *league.Entrant) bool { return len(p.Merges) == 0 }) {
		match(p, league.Member{Name: p.Name}) // a sheet may have gained a column of accounts
	}
	return ids
}
