package recap

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
)

// Person is someone across leagues: their account, or else their name.
type Person struct {
	league.Member
	Key string // the same wherever they play
}

// PersonOf finds out who a member is.
func PersonOf(m league.Member) Person {
	if m.Account != "" {
		return Person{m, m.Account}
	}
	return Person{m, "name " + phrase.Plain(m.Name)}
}

// Handle is a way to name the person to Find that never is ambiguous, and fits where their name may not.
func (p Person) Handle() string {
	digest := fnv.New64a()
	digest.Write([]byte(p.Key))
	return fmt.Sprintf("%s%x", HandlePrefix, digest.Sum64())
}

// HandlePrefix begins every handle.
const HandlePrefix = "person#"

// Distinguish adds a username, or else a number, to each name that an earlier or unlinked person also has.
func Distinguish(people []*Person) {
	taken := map[string]bool{}
	for _, linked := range []bool{false, true} {
		for _, p := range people {
			if linked != (p.Account != "") {
				continue
			}
			name := p.Name
			if p.Username != "" && taken[strings.ToLower(name)] {
				p.Name = name + " (" + p.Username + ")"
			}
			for n := 2; taken[strings.ToLower(p.Name)]; n++ {
				p.Name = fmt.Sprintf("%s (%d)", name, n)
			}
			taken[strings.ToLower(p.Name)] = true
		}
	}
}

// Find returns the index of whoever is meant by a handle, an account, a name or a username, or -1
// if nobody is. Letter case and accents count only where they tell two people apart.
func Find(people []Person, text string) (int, error) {
	text = phrase.OneLine(text)
	bare, isHandle := strings.TrimPrefix(text, "@"), strings.HasPrefix(text, HandlePrefix)
	folded := phrase.Fold(bare)
	for _, matches := range []func(Person) bool{
		func(p Person) bool { return p.Key == text || isHandle && p.Handle() == text },
		func(p Person) bool { return p.Name == text },
		func(p Person) bool { return strings.EqualFold(p.Name, text) || strings.EqualFold(p.Name, bare) },
		func(p Person) bool {
			return folded != "" && (strings.EqualFold(p.Username, bare) || phrase.Fold(p.Name) == folded)
		},
	} {
		switch at := slices.IndexFunc(people, matches); {
		case at < 0:
		case slices.ContainsFunc(people[at+1:], matches):
			return -1, phrase.Refuse("Several players are called %s. Pick one from the list that appears as you type.", phrase.Clip(text))
		default:
			return at, nil
		}
	}
	return -1, nil
}
