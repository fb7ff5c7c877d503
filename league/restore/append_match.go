package restore

import (
	"podium/league"
	"podium/league/internal/lists"
	"podium/league/phrase"
)

// matchEntrants finds each of a file's entrants in the league: by account, by the name that an earlier file had, or by
// their name. It maps those who are new to the negative of their ID in the file.
func matchEntrants(l *league.League, file *league.League) (map[int]int, error) {
	type key struct {
		name    string
		standIn bool
	}
	imported, called := map[key][]int{}, map[key][]int{}
	l.SelectEntrants().Each(func(p *league.Entrant) {
		asFiled, asCalled := key{phrase.Plain(p.FileName), false}, key{phrase.Plain(p.Name), p.Status == league.StandIn}
		imported[asFiled], called[asCalled] = append(imported[asFiled], p.ID), append(called[asCalled], p.ID)
	})
	ids, taken := map[int]int{}, map[int]*league.Entrant{}
	for _, p := range file.Entrants() {
		name := key{phrase.Plain(p.Name), p.Status == league.StandIn}
		found := imported[name]
		if len(found) == 0 {
			found = called[name]
		}
		found = lists.Filter(found, func(id int) bool { return p.Account == "" || l.Entrant(id).Account == "" })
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
			return nil, phrase.Refuse("%s has %s players called %s, and I cannot tell which the file means. "+
				"Give their Discord ids in a column called discord_id.", l.Name, len(found), p.Name)
		case taken[found[0]] != nil:
			return nil, phrase.Refuse("The file's %s and %s are both %s here. Give them one name, or different ones.",
				taken[found[0]].Name, p.Name, l.Entrant(found[0]))
		default:
			ids[p.ID], taken[found[0]] = found[0], p
		}
	}
	return ids, nil
}
