package games

import (
	"regexp"
	"slices"
	"strings"

	"podium/league/phrase"
)

var (
	splitListed   = Choice{"list=players", "Separate players"}
	keepListed    = Choice{"list=team", "One name"}
	splitJoined   = Choice{"joined=players", "Separate players"}
	keepJoined    = Choice{"joined=team", "One team"}
	dropBrackets  = Choice{"brackets=same", "The same player"}
	keepBrackets  = Choice{"brackets=different", "Different players"}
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

// settleBracketedNames asks about names that differ only in brackets, which may hold a deck, or tell namesakes apart.
func (r *Results) settleBracketedNames() {
	stem := func(name string) string {
		before, _, _ := strings.Cut(name, " (")
		return before
	}
	unidentified := filter(r.Players, func(p *Player) bool { return !p.nobody && !p.StandIn && p.ID+p.Account == "" })
	last, varies := map[string]string{}, map[string]bool{}
	for _, p := range unidentified {
		key := stem(p.Key)
		varies[key] = varies[key] || last[key] != "" && last[key] != p.Key
		last[key] = p.Key
	}
	alike := filter(unidentified, func(p *Player) bool { return varies[stem(p.Key)] })
	if len(alike) == 0 {
		return
	}
	names := Some(alike, 6, func(p *Player) phrase.Phrase { return Quote(p.Name) })
	why := phrase.Say("Some names differ only by what is in brackets: %s. Are such names the same player?", names)
	if r.Ask(why, keepBrackets, dropBrackets) == keepBrackets {
		return
	}
	for _, p := range alike {
		p.Name, p.Key = stem(p.Name), stem(p.Key)
	}
}
