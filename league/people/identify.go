package people

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"podium/league"
)

// Doubt is a name that may be someone's, and has to be asked about.
type Doubt struct {
	Name league.Member
	Like league.Person
}

// Answer is how an answer to the doubt is written down. It has no name in it.
func (d Doubt) Answer(same bool) string {
	digest := fnv.New32a()
	fmt.Fprint(digest, d.Name.Key(), "\n", d.Like.Key)
	if same {
		return fmt.Sprintf("+%x", digest.Sum32())
	}
	return fmt.Sprintf("-%x", digest.Sum32())
}

// Identify says whom the names of one file or list mean. who has, by their keys, the names that mean someone who is
// known by another. The rest are their own people, known or new, but for the doubts that the answers leave open.
func (d *Directory) Identify(names []league.Member, answers string) (who map[string]league.Person, doubts []Doubt) {
	answered, listed := map[string]bool{}, map[string]bool{}
	for answer := range strings.FieldsSeq(answers) {
		answered[answer] = true
	}
	who = map[string]league.Person{}
	var unknown []league.Member
	for _, name := range names {
		switch key := name.Key(); {
		case d.byKey[key] != nil || listed[key] || name.Former():
			listed[key] = true
		case len(d.byOldName[key]) == 1:
			who[key], listed[d.byOldName[key][0].Key] = d.byOldName[key][0].Person, true
		default:
			unknown, listed[key] = append(unknown, name), true
		}
	}
	for _, name := range unknown {
		alike := slices.Concat(d.byOldName[name.Key()], d.likeness().of(name))
		at := slices.IndexFunc(alike, func(person *Known) bool { return !listed[person.Key] }) // who is not on the list already
		if at < 0 {
			continue
		}
		doubt := Doubt{name, alike[at].Person}
		listed[doubt.Like.Key] = true
		if answered[doubt.Answer(true)] {
			who[name.Key()] = doubt.Like
		} else if !answered[doubt.Answer(false)] {
			doubts = append(doubts, doubt)
		}
	}
	return who, doubts
}

// NamesIn lists who is in a file.
func NamesIn(data *league.Data) (names []league.Member) {
	for _, p := range data.Entrants {
		if p.IsSomeone() {
			names = append(names, p.WithoutUsername())
		}
	}
	return names
}
