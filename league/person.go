package league

import (
	"fmt"
	"hash/fnv"
	"iter"
	"slices"
	"strings"

	"podium/internal/lists"
	"podium/league/phrase"
)

// Person is someone across a server's leagues: their account or, if they have none, their name.
// No table of people is stored. A merge gives two people's records one Member, and that makes them one.
type Person struct {
	Member
	Key      string   // the same wherever they play
	Formerly []Member // who has been merged into them
	Unseen   bool     // their account is known only from another server's file
	Mark     Mark
}

// Key is that of the person whom a member or a name stands for.
func (m Member) Key() string {
	if m.Account != "" {
		return m.Account
	}
	return "name " + phrase.Plain(m.Name)
}

// PersonOf is the person whom a member or a name stands for.
func PersonOf(m Member) Person { return Person{Member: m, Key: m.Key()} }

// PeopleOf says who each of a league's entrants is.
func PeopleOf(leagueName string, entrants iter.Seq[*Entrant]) (people []Person) {
	taken := map[string]bool{}
	for p := range entrants {
		member := p.WithoutUsername()
		if p.Former() && (p.Unseen || p.FileName != "") { // whose number may be someone else's in this server
			member.Name += " (" + leagueName + ")"
		}
		person := Person{Member: member, Key: member.Key(), Formerly: p.Formerly, Unseen: p.Unseen, Mark: p.Mark}
		if filed := (Member{Name: p.FileName}); p.FileName != "" && p.Account != "" && !person.Was(filed.Key()) {
			person.Formerly = append(slices.Clip(p.Formerly), filed)
		}
		for p.Status != StandIn && taken[person.Key] { // two entrants are two people, however alike their names
			person.Key += "\n"
		}
		people, taken[person.Key] = append(people, person), true
	}
	return people
}

// People says who each entrant is, by ID - 1.
func (l *League) People() []Person { return PeopleOf(l.Name, l.entrants.look(l.entrants.list)) }

// ByPerson returns the entrant that the person with a key plays as, or nil.
func (l *League) ByPerson(key string) *Entrant {
	if IsAccount(key) {
		return l.ByAccount(key)
	}
	for i, person := range l.People() {
		if person.Key == key && l.Entrant(i+1).IsSomeone() {
			return l.Entrant(i + 1)
		}
	}
	return nil
}

// FormerNames says whom each name means that has been merged into a record, by its key, unless another record has that name.
func (l *League) FormerNames() map[string]Person {
	people, meant := l.People(), map[string]Person{}
	for _, person := range people {
		for _, m := range person.Formerly {
			meant[m.Key()] = person
		}
	}
	for _, person := range people {
		delete(meant, person.Key)
	}
	return meant
}

// Was reports whether the person with a key has been merged into this one.
func (p Person) Was(key string) bool {
	return slices.ContainsFunc(p.Formerly, func(m Member) bool { return m.Key() == key })
}

// OtherNames is Formerly without a name that they have gone back to.
func (p Person) OtherNames() []Member {
	return lists.Filter(p.Formerly, func(m Member) bool { return m.Key() != p.Key })
}

// Then is the person as a later record of theirs has them, with all that they were before.
func (p Person) Then(later Person) Person {
	formerly := p.Formerly
	for _, m := range later.Formerly {
		if !slices.Contains(formerly, m) && !p.Was(m.Key()) {
			formerly = append(slices.Clip(formerly), m)
		}
	}
	later.Formerly, later.Unseen = formerly, p.Unseen && later.Unseen
	if later.Mark == "" {
		later.Mark = p.Mark
	}
	return later
}

// PersonIDPrefix begins every PersonID.
const PersonIDPrefix = "person#"

// PersonID is a way to name the person that never is ambiguous, and fits where their name may not.
func (p Person) PersonID() string {
	digest := fnv.New64a()
	digest.Write([]byte(p.Key))
	return fmt.Sprintf("%s%x", PersonIDPrefix, digest.Sum64())
}

// Called finds whom some text names: by account, PersonID, name, username or a former name, in that order.
// Letter case and accents count only where they tell two people apart. It gives several if nothing does.
func Called[Someone any](text string, all iter.Seq[Someone], personOf func(Someone) Person) (found []Someone) {
	text = phrase.OneLine(text)
	bare, isID := strings.TrimPrefix(text, "@"), strings.HasPrefix(text, PersonIDPrefix)
	folded := phrase.Fold(bare)
	if folded == "" {
		return nil
	}
	hasName := func(m Member) bool { return phrase.Fold(m.Name) == folded }
	for _, fits := range []func(Person) bool{
		func(p Person) bool { return p.Account == text || isID && p.PersonID() == text },
		func(p Person) bool { return p.Name == text },
		func(p Person) bool { return strings.EqualFold(p.Name, text) || strings.EqualFold(p.Name, bare) },
		func(p Person) bool { return strings.EqualFold(p.Username, bare) || hasName(p.Member) },
		func(p Person) bool { return slices.ContainsFunc(p.Formerly, hasName) },
	} {
		for someone := range all {
			if fits(personOf(someone)) {
				found = append(found, someone)
			}
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}
