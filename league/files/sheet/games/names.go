package games

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"podium/league/phrase"
)

var (
	splitListed   = NewChoice("list=players", phrase.Say("Separate players"))
	keepListed    = NewChoice("list=team", phrase.Say("One name"))
	splitJoined   = NewChoice("joined=players", phrase.Say("Separate players"))
	keepJoined    = NewChoice("joined=team", phrase.Say("One team"))
	samePlayer    = NewChoice("names=same", phrase.Say("The same player"))
	otherPlayers  = NewChoice("names=different", phrase.Say("Different players"))
	joinerInAList = regexp.MustCompile(` (&|\+|and) `)
)

// listed reads a cell that lists players, and asks about an "and" among other separators, which may be part of a name.
func (r *reader) listed(cell string) (names []string) {
	for _, name := range splitNames(cell) {
		parts := joinerInAList.Split(name, mostListed)
		if len(parts) == 1 {
			names = append(names, name)
			continue
		}
		why := phrase.Say("The list on %s has \"%s\". Are names like that separate players, or one name?", r.spot().Within(), excerpt(name))
		if r.Ask(why, splitListed, keepListed) == keepListed {
			parts = []string{name}
		}
		names = append(names, parts...)
	}
	return names
}

// settleJoinedNames asks about a name that is made of other players' names, which may be a team or a shared place.
func (r *Results) settleJoinedNames() {
	known, members := map[string]*Player{}, map[*Player][]*Player{}
	for _, p := range r.Players {
		if !p.nobody {
			known[p.Key] = p
		}
	}
	for _, p := range r.Players {
		var parts []*Player
		for _, name := range splitNames(p.Key) {
			parts = append(parts, known[phrase.Plain(name)])
		}
		if len(parts) > 1 && !slices.Contains(parts, nil) {
			members[p] = parts
		}
	}
	mixed := filter(r.Games, func(g *Game) bool { // where every seat has several names, teams played
		joined := count(g.Seats, func(s Seat) bool { return members[s.Player] != nil })
		return 0 < joined && joined < len(g.Seats)
	})
	if len(mixed) == 0 {
		return
	}
	why := phrase.Say("Some cells name several players: %s. Are those separate players with the same result, or one team?", where(mixed))
	if r.Ask(why, splitJoined, keepJoined) == keepJoined {
		return
	}
	for _, g := range mixed {
		var seats []Seat
		for _, s := range g.Seats {
			if members[s.Player] == nil {
				seats = append(seats, s)
			}
			for _, p := range members[s.Player] {
				s.Player = p
				seats = append(seats, s)
			}
		}
		g.Seats = seats
	}
}

// settleAlikeNames asks about names that differ only in accents, marks or brackets, which may hold a deck or tell namesakes apart.
func (r *Results) settleAlikeNames() {
	stem := func(name string) string {
		before, _, _ := strings.Cut(name, " (")
		return before
	}
	letters := func(p *Player) string { return cmp.Or(squeezed(stem(p.Key)), p.Key) }
	unidentified := filter(r.Players, func(p *Player) bool { return !p.nobody && !p.StandIn && p.ID+p.Account == "" })
	first, varies := map[string]*Player{}, map[string]bool{}
	for _, p := range unidentified {
		key := letters(p)
		first[key] = cmp.Or(first[key], p)
		varies[key] = varies[key] || first[key].Key != p.Key
	}
	alike := filter(unidentified, func(p *Player) bool { return varies[letters(p)] })
	if len(alike) == 0 {
		return
	}
	names := Some(alike, 8, func(p *Player) phrase.Phrase { return Quote(p.Name) })
	why := phrase.Say("Some names differ only by accents, marks or what is in brackets: %s. Are such names the same player?", names)
	if r.Ask(why, samePlayer, otherPlayers) == otherPlayers {
		return
	}
	for _, p := range alike {
		spelt := first[letters(p)]
		p.Name, p.Key = stem(spelt.Name), stem(spelt.Key)
	}
}
