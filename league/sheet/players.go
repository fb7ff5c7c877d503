package sheet

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"podium/league"
	"podium/league/phrase"
)

// spelling is the cells by which a row names its player.
type spelling struct {
	name, id    string
	entry, seed int
}

// player begins as one spelling, and is merged with the others of the same person.
type player struct {
	spelling
	key     string // the name, however it was typed
	line    int    // of first appearance
	same    *player
	latest  *row // as the rounds are seated in turn
	entrant *league.Entrant
}

func (f *results) player(line int, spelt spelling) (*player, error) {
	if p := f.players[spelt]; p != nil {
		return p, nil
	}
	p := &player{spelling: spelt, line: line}
	p.name, p.id = phrase.OneLine(unescape(p.name)), strings.Trim(p.id, `'="<@!>`)
	switch {
	case p.name == "":
		return nil, refuseAt(line, "the row has no player.")
	case utf8.RuneCountInString(p.name) > league.MaxNameLength:
		return nil, refuseAt(line, "the name \"%s\" is longer than %s characters.", excerpt(p.name), league.MaxNameLength)
	case len(f.players) == 8*league.MaxPlayers: // a few spellings each
		return nil, refuseTooMany(line)
	}
	p.key, f.players[spelt] = plain(p.name), p
	return p, nil
}

func refuseTooMany(line int) error {
	return refuseAt(line, "the file has more than %s players, which is the most that a league can hold.", league.MaxPlayers)
}

// A spreadsheet keeps 15 digits of a number, so it saves an id as 1.23457E+17 or as 123456789012345000.
var (
	exponentID = regexp.MustCompile(`^\d[.,]?\d*[eE]\+?\d+$`)
	roundedID  = regexp.MustCompile(`^\d{15}0{2,5}$`)
)

// identify merges the spellings of each person, and returns the people in entry order.
// An id says who someone is; failing that an entry number does, and failing that a name.
func (f *results) identify() (people []*player, notes []phrase.Phrase, err error) {
	all := slices.SortedFunc(maps.Values(f.players), func(a, b *player) int { return a.line - b.line })
	mangled := mangledIDs(all)
	byID, byEntry, byName := map[string]*player{}, map[int]*player{}, map[string][]*player{}
	rounds, unlinked := f.roundsOfNamesakes(all), 0
	slices.SortStableFunc(all, func(a, b *player) int { return a.vagueness() - b.vagueness() })
	for _, p := range all {
		id, namesakes := p.id, byName[p.key]
		if mangled(id) { // several ids may have become one
			id += " " + p.key
		}
		switch other := byEntry[p.entry]; {
		case id != "" && !mangled(p.id), id != "" && other == nil && p.entry == blank:
			p.same = byID[id]
		case other != nil && !slices.Contains(namesakes, other):
			return nil, nil, refuseAt(p.line, "%s has entry_order %s, which line %s gives to %s.", p.name, p.entry, other.line, other.name)
		case p.entry != blank:
			p.same = other
		default:
			free := slices.DeleteFunc(slices.Clone(namesakes), func(other *player) bool {
				return other.vagueness() < p.vagueness() && overlap(rounds[p], rounds[other])
			})
			if len(free) > 1 {
				return nil, nil, refuseAt(p.line, "several players are called %s. Give this one's player_id.", p.name)
			} else if len(free) == 1 {
				p.same = free[0]
			}
		}
		if p.same == nil {
			p.same, people = p, append(people, p)
			p.entrant = &league.Entrant{Member: league.Member{Name: p.name}}
			if league.IsAccount(id) {
				p.entrant.Account = id
			} else if id != "" {
				unlinked++
			}
		}
		if len(people) > league.MaxPlayers {
			return nil, nil, refuseTooMany(p.line)
		}
		person := p.same
		person.line, person.entry, person.seed = min(person.line, p.line), max(person.entry, p.entry), max(person.seed, p.seed)
		byID[id], byEntry[p.entry] = person, person
		delete(byEntry, blank)
		if !slices.Contains(namesakes, person) {
			byName[p.key] = append(namesakes, person)
		}
	}
	for _, r := range f.rows {
		r.player = r.player.same
	}
	slices.SortFunc(people, func(a, b *player) int { // unsigned, a blank entry comes last
		return cmp.Or(cmp.Compare(uint(a.entry), uint(b.entry)), a.line-b.line)
	})
	if unlinked > 0 {
		notes = append(notes, phrase.Say("%s not linked to an account, as player_id is not a whole Discord id. A spreadsheet rounds ids unless the column is text.", phrase.Plural(unlinked, "player")))
	}
	return people, notes, nil
}

func (p *player) vagueness() int {
	switch {
	case p.id != "":
		return 0
	case p.entry != blank:
		return 1
	}
	return 2
}

// mangledIDs tells rounded ids only by their company, since one real id in a thousand looks rounded.
func mangledIDs(all []*player) func(id string) bool {
	rounded, exact := 0, 0
	for _, p := range all {
		if roundedID.MatchString(p.id) {
			rounded++
		} else if league.IsAccount(p.id) {
			exact++
		}
	}
	return func(id string) bool {
		return exponentID.MatchString(id) || rounded > max(1, exact) && roundedID.MatchString(id)
	}
}

type roundSet map[[2]int]bool // by stage and round

// roundsOfNamesakes notes when the spellings that share a name played: nobody plays twice in a round.
func (f *results) roundsOfNamesakes(all []*player) map[*player]roundSet {
	first, rounds := map[string]*player{}, map[*player]roundSet{}
	for _, p := range all {
		if other := first[p.key]; other != nil {
			rounds[p], rounds[other] = roundSet{}, roundSet{}
		}
		first[p.key] = p
	}
	for _, r := range f.rows {
		if set := rounds[r.player]; set != nil {
			set[[2]int{int(r.stage), r.round}] = true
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
