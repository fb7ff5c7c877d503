package sheet

import (
	"cmp"
	"regexp"
	"slices"

	"podium/league"
	"podium/league/files/sheet/games"
)

// person begins as one spelling, and is merged with the others of the same player.
type person struct {
	games.Player
	first    int // in order of appearance
	latest   *round
	seatedAt games.Spot
	entrant  *league.Entrant   // once they are known to have a game
	standIns []*league.Entrant // of a placeholder: as many as are ever seated at once
}

// cast is who is who in a file.
type cast struct {
	people  map[*games.Player]*person
	entered []*person // in entry order
}

func (p *person) id() string {
	if p.ID != "" && p.Account == "" {
		return "id " + p.ID
	}
	return p.Account
}

// A spreadsheet keeps 15 digits of a number, so it saves an id as 1.23457E+17 or as 123456789012345000.
var (
	exponentID = regexp.MustCompile(`^\d[.,]?\d*[eE]\+?\d+$`)
	roundedID  = regexp.MustCompile(`^\d{15}0{2,5}$`)
)

// identify merges the spellings of each person. An id says who someone is; failing that an
// entry number does, and failing that a name.
func (b *builder) identify(played []*games.Game) error {
	all, standIns := []*person{}, map[string]*person{}
	spellings := map[*person]*games.Player{}
	b.people = map[*games.Player]*person{}
	for i, spelt := range b.results.Players {
		p := &person{Player: *spelt, first: i}
		switch {
		case spelt.Nobody():
		case spelt.StandIn:
			standIns[p.Key] = cmp.Or(standIns[p.Key], p)
			b.people[spelt] = standIns[p.Key]
		default:
			b.people[spelt], spellings[p], all = p, spelt, append(all, p)
		}
	}
	mangled := mangledIDs(all)
	byID, byEntry, byName := map[string]*person{}, map[int]*person{}, map[string][]*person{}
	rounds, unlinked := b.roundsOfNamesakes(all, played), 0
	slices.SortStableFunc(all, func(a, b *person) int { return a.vagueness() - b.vagueness() })
	for _, p := range all {
		id, namesakes := p.id(), byName[p.Key]
		if mangled(id) { // several ids may have become one
			id += " " + p.Key
		}
		var same *person
		switch other := byEntry[p.Entry]; {
		case id != "" && !mangled(p.id()), id != "" && other == nil && p.Entry == games.Blank:
			same = byID[id]
		case other != nil && !slices.Contains(namesakes, other):
			return p.At.Refuse("%s has entry_order %s, which %s gives to %s.", p.Name, p.Entry, other.At.Within(), other.Name)
		case p.Entry != games.Blank:
			same = other
		default:
			free := slices.DeleteFunc(slices.Clone(namesakes), func(other *person) bool {
				return other.vagueness() < p.vagueness() && overlap(rounds[p], rounds[other])
			})
			if len(free) > 1 {
				return p.At.Refuse("several players are called %s. Give this one's player_id.", p.Name)
			} else if len(free) == 1 {
				same = free[0]
			}
		}
		if same == nil {
			same, b.entered = p, append(b.entered, p)
			if p.Account != "" && !league.IsAccount(id) {
				p.Account, p.ID = "", id
				unlinked++
			}
		}
		if len(b.entered) > league.MaxPlayers {
			return games.RefuseCrowd(p.At)
		}
		same.first, same.Entry, same.Seed = min(same.first, p.first), max(same.Entry, p.Entry), max(same.Seed, p.Seed)
		b.people[spellings[p]], byID[id], byEntry[p.Entry] = same, same, same
		delete(byEntry, games.Blank)
		if !slices.Contains(namesakes, same) {
			byName[p.Key] = append(namesakes, same)
		}
	}
	slices.SortFunc(b.entered, func(a, b *person) int { // unsigned, a blank entry comes last
		return cmp.Or(cmp.Compare(uint(a.Entry), uint(b.Entry)), a.first-b.first)
	})
	if unlinked > 0 {
		b.note("%s {player|players} not linked to an account, as player_id is not a whole Discord id. "+
			"A spreadsheet rounds ids unless the column is text.", unlinked)
	}
	return nil
}

func (p *person) vagueness() int {
	switch {
	case p.id() != "":
		return 0
	case p.Entry != games.Blank:
		return 1
	}
	return 2
}

// mangledIDs tells rounded ids only by their company, since one real id in a thousand looks rounded.
func mangledIDs(all []*person) func(id string) bool {
	rounded, exact := 0, 0
	for _, p := range all {
		if roundedID.MatchString(p.Account) {
			rounded++
		} else if league.IsAccount(p.Account) {
			exact++
		}
	}
	return func(id string) bool {
		return exponentID.MatchString(id) || rounded > max(1, exact) && roundedID.MatchString(id)
	}
}

type roundSet map[[2]int]bool // by stage and round

// roundsOfNamesakes notes when the spellings that share a name played: nobody plays twice in a round.
func (b *builder) roundsOfNamesakes(all []*person, played []*games.Game) map[*person]roundSet {
	first, rounds := map[string]*person{}, map[*person]roundSet{}
	for _, p := range all {
		if other := first[p.Key]; other != nil {
			rounds[p], rounds[other] = roundSet{}, roundSet{}
		}
		first[p.Key] = p
	}
	for _, g := range played {
		for _, s := range g.Seats {
			if set := rounds[b.people[s.Player]]; set != nil && g.Round != 0 {
				set[[2]int{int(g.Stage), g.Round}] = true
			}
		}
	}
	return rounds
}

func overlap(a, b roundSet) bool {
	for round := range a {
		if b[round] {
			return true
		}
	}
	return false
}

// enter makes entrants of those who have a seat in some round, or points by hand.
func (b *builder) enter(rounds []*round) {
	awarded := map[*person]bool{}
	for _, award := range b.results.Awards {
		awarded[b.people[award.Player]] = true
	}
	b.entered = slices.DeleteFunc(b.entered, func(p *person) bool { return p.latest == nil && !awarded[p] })
	for _, p := range b.entered {
		p.entrant = b.addEntrant(p, league.Guest)
	}
	var placeholders []string
	for _, rd := range rounds {
		for _, g := range rd.games {
			for _, s := range g.Seats {
				if p := b.people[s.Player]; p.StandIn && p.standIns == nil {
					p.standIns, placeholders = []*league.Entrant{b.addEntrant(p, league.StandIn)}, append(placeholders, p.Name)
				}
			}
		}
	}
	if len(placeholders) > 0 {
		b.note("Taken for placeholders, who fill seats and are not listed: %s.", games.Some(placeholders, 5, games.Quote))
	}
}

func (b *builder) addEntrant(p *person, status league.Status) *league.Entrant {
	entrant := &league.Entrant{
		ID: len(b.Data.Entrants) + 1, Member: league.Member{Account: p.Account, Name: p.Name}, Status: status, Placed: true,
	}
	if status != league.StandIn {
		entrant.FileName = p.Name
	}
	b.Data.Entrants = append(b.Data.Entrants, entrant)
	return entrant
}

// seating gives the entrants at each of a round's games. A placeholder is another stand-in each time that it comes up in the round.
func (b *builder) seating(rd *round) [][]*league.Entrant {
	seating, used := make([][]*league.Entrant, len(rd.games)), map[*person]int{}
	for i, g := range rd.games {
		seating[i] = make([]*league.Entrant, len(g.Seats))
		for j, s := range g.Seats {
			p := b.people[s.Player]
			seating[i][j] = p.entrant
			if !p.StandIn {
				continue
			}
			if used[p] == len(p.standIns) {
				p.standIns = append(p.standIns, b.addEntrant(p, league.StandIn))
			}
			seating[i][j] = p.standIns[used[p]]
			used[p]++
		}
	}
	return seating
}
