// Package people knows who is who across a server's leagues. It works that out from their entrants, and changes nothing.
package people

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Roll is who is in one league, or has had points by hand in one circuit. Nothing changes it.
type Roll struct {
	League, Circuit int64 // one of them is 0
	Name, Channel   string
	ModRole, About  string
	Finished        time.Time
	Records         []Record // by entrant ID - 1
}

// Record is one line of a roll.
type Record struct {
	league.Person
	Status  league.Status
	Placed  bool // they have had a place, and did not miss check-in
	Someone bool // it is neither a stand-in, nor left behind by a merge
}

// RollOf is the roll of a league with some entrants.
func RollOf(h *league.Header, s *settings.Settings, entrants []*league.Entrant) *Roll {
	roll := &Roll{League: h.ID, Name: h.Name, Channel: h.Channel, ModRole: s.ModRole, About: s.About, Finished: h.Finished}
	for i, person := range league.PeopleOf(h.Name, slices.Values(entrants)) {
		roll.Records = append(roll.Records, Record{person, entrants[i].Status, entrants[i].Placed, entrants[i].IsSomeone()})
	}
	return roll
}

// Over reports whether the roll is that of a finished league.
func (r *Roll) Over() bool { return !r.Finished.IsZero() }

// Merged reports whether one person has been merged into another here, given their keys.
func (r *Roll) Merged(giver, taker string) bool {
	return slices.ContainsFunc(r.Records, func(record Record) bool { return record.Key == taker && record.Was(giver) })
}

// Known is a person with the rolls that they are on.
type Known struct {
	league.Person
	Rolls    []*Roll // earliest first
	Attended int     // leagues in which they had a place
	latest   int     // the last of those, counted among all
}

// Directory is the people on some rolls. It knows nothing of any other, so it cannot give their names away.
type Directory struct {
	Everyone []*Known // the latest to attend first, and then the most regular

	byKey     map[string]*Known
	byOldName map[string][]*Known
	likeness  func() *likeness
}

// Open indexes some rolls.
func Open(rolls []*Roll) *Directory {
	d := &Directory{byKey: map[string]*Known{}, byOldName: map[string][]*Known{}}
	for at, roll := range inOrder(rolls) {
		for i := range roll.Records {
			if record := &roll.Records[i]; record.Someone {
				d.add(record, roll, at+1)
			}
		}
	}
	slices.SortStableFunc(d.Everyone, func(a, b *Known) int { return cmp.Or(b.latest-a.latest, b.Attended-a.Attended) })
	for _, person := range d.Everyone {
		for _, m := range person.Formerly {
			d.byOldName[m.Key()] = append(d.byOldName[m.Key()], person)
		}
	}
	d.likeness = sync.OnceValue(func() *likeness { return indexLikeness(d.Everyone) })
	return d
}

// inOrder has circuits first, then finished leagues by when they finished, and then those that are running.
func inOrder(rolls []*Roll) []*Roll {
	stage := func(r *Roll) int {
		switch {
		case r.League == 0:
			return 0
		case r.Over():
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(rolls), func(a, b *Roll) int {
		return cmp.Or(stage(a)-stage(b), a.Finished.Compare(b.Finished), cmp.Compare(a.League, b.League))
	})
}

func (d *Directory) add(record *Record, roll *Roll, at int) {
	person := d.byKey[record.Key]
	if person == nil {
		person = &Known{Person: record.Person}
		d.Everyone, d.byKey[record.Key] = append(d.Everyone, person), person
	}
	person.Person, person.Rolls = person.Then(record.Person), append(person.Rolls, roll)
	if record.Placed {
		person.Attended, person.latest = person.Attended+1, at
	}
}

// ByKey returns a person, or nil.
func (d *Directory) ByKey(key string) *Known { return d.byKey[key] }

// Shown lists everyone in the order of Everyone, each under a name that no other has.
func (d *Directory) Shown() []league.Person {
	shown, all := make([]league.Person, len(d.Everyone)), make([]*league.Person, len(d.Everyone))
	for i, person := range d.Everyone {
		shown[i], all[i] = person.Person, &shown[i]
	}
	Distinguish(all)
	return shown
}

// Distinguish adds a username, or else a number, to each name that an earlier or unlinked person also has.
func Distinguish(people []*league.Person) {
	taken := make(map[string]bool, len(people))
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

// Find lists the indexes of those whom some text may mean, among people who have been through Distinguish.
// A bare name may also mean a member who had a username added to it, and then comes first.
func Find(shown []league.Person, text string) []int {
	found := league.Called(text, indexes(len(shown)), func(i int) league.Person { return shown[i] })
	if len(found) != 1 || text == shown[found[0]].Account || text == shown[found[0]].PersonID() {
		return found
	}
	for i, person := range shown {
		if own := person.WithoutUsername().Name; own != person.Name && strings.EqualFold(own, shown[found[0]].Name) {
			found = append(found, i)
		}
	}
	return found
}

func indexes(count int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range count {
			if !yield(i) {
				return
			}
		}
	}
}

// CheckRename refuses a new name for someone who cannot have one, and a name that is someone else's.
func (d *Directory) CheckRename(person *Known, name league.Member) error {
	others := lists.Filter(append([]*Known{d.byKey[name.Key()]}, d.byOldName[name.Key()]...), func(other *Known) bool {
		return other != nil && other != person
	})
	switch {
	case person.Account != "":
		return phrase.Refuse("%s has an account, and goes by their name in this server. Change their nickname, and I follow.", person)
	case person.Former() || name.Former():
		return RefuseFormerName()
	case person.Name == name.Name:
		return phrase.Refuse("%s has that name already.", person)
	case len(others) > 0:
		return phrase.Refuse("That is a name of %s. If they and %s are one person, use `/player merge`.", others[0], person)
	}
	return league.CheckName(phrase.Say("the player"), name.Name)
}

// RefuseFormerName is for a name that only `/forget` gives.
func RefuseFormerName() error {
	return phrase.Refuse("A name like %s is kept for those who asked to be forgotten, and cannot be given or taken.", league.FormerPlayer+"1")
}
