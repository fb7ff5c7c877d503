package league_test

import (
	"fmt"
	"slices"
	"strings"

	"podium/internal/lists"
	"podium/league"
	"podium/league/roster"
)

func merge(giver, taker league.Person) operation {
	return func(e *league.Edit) error { return roster.Merge(e, map[string]league.Person{giver.Key: taker}) }
}

func split(from league.Person, name league.Member) operation {
	return func(e *league.Edit) error { return roster.Split(e, from.Key, name) }
}

func arrive(people ...league.Person) operation {
	var arrivals []roster.Arrival
	for _, person := range people {
		arrivals = append(arrivals, roster.Arrival{Person: person})
	}
	return func(e *league.Edit) error { return roster.Arrive(e, arrivals) }
}

// people lists those who have a record.
func (s *season) people() (people []league.Person) {
	for i, person := range s.People() {
		if s.Entrant(i + 1).IsSomeone() {
			people = append(people, person)
		}
	}
	return people
}

// mergeable picks someone with a record, and someone else with or without one. An account is never merged into a name.
func (m *monkey) mergeable() (giver, taker league.Person) {
	strangers := []league.Person{league.PersonOf(member(m.anyone())), league.PersonOf(member("Z")), league.PersonOf(league.Member{Name: pick(m, "Walt", "Wanda")})}
	strangers = lists.Filter(strangers, func(p league.Person) bool { return m.ByPerson(p.Key) == nil })
	giver = pick(m, m.people()...)
	takers := lists.Filter(slices.Concat(m.people(), strangers), func(p league.Person) bool {
		return p.Key != giver.Key && (p.Account != "" || giver.Account == "")
	})
	if len(takers) == 0 {
		return giver, league.PersonOf(member("Y"))
	}
	return giver, pick(m, takers...)
}

func (m *monkey) inventAboutPeople() action {
	giver, taker := m.mergeable()
	here := lists.Filter(m.people(), func(league.Person) bool { return m.IntN(4) > 0 })
	arriving := action{who: mod, name: fmt.Sprint(len(here), " are here"), op: arrive(here...)}
	if m.SigningUp() && m.IntN(4) > 0 {
		return arriving
	}
	if merged := lists.Filter(m.people(), func(p league.Person) bool { return len(p.OtherNames()) > 0 }); len(merged) > 0 && m.IntN(2) == 0 {
		from := pick(m, merged...)
		name := pick(m, from.OtherNames()...)
		return action{who: mod, name: "split " + name.Name + " off " + from.Name, op: split(from, name), removes: true}
	}
	merging := action{who: mod, name: "merge " + giver.Name + " into " + taker.Name, op: merge(giver, taker), removes: true}
	return pick(m, merging, merging, merging, arriving)
}

// checkMergeAndSplit merges two people in a copy of the league and splits them, which has to give each their record back.
func (m *monkey) checkMergeAndSplit() {
	if len(m.people()) == 0 {
		return
	}
	s := m.aside()
	giver, taker := m.mergeable()
	before := records(s.League)
	if s.try(mod, sure(merge(giver, taker))) != nil {
		return
	}
	m.trail = append(m.trail, "merge "+giver.Name+" into "+taker.Name+", and split them")
	m.want(s.validate(), nil)
	// With another field the league may go on, grow by a round or let in someone who waits. A split takes none of that back.
	movedOn := s.NextStep().For != m.NextStep().For || s.LastRound() != m.LastRound() || s.Settings().Rounds > m.Settings().Rounds ||
		slices.ContainsFunc(s.last.Log, func(line league.LogEntry) bool { return strings.HasPrefix(line.Text.String(), "A place has opened") })
	s.do(mod, sure(split(taker, giver.Member)))
	m.want(s.validate(), nil)
	if after := records(s.League); !movedOn && !slices.Equal(before, after) {
		m.t.Fatalf("a merge and a split left\n%q\nin place of\n%q", only(after, before), only(before, after))
	}
}

func only(in, notIn []string) []string {
	return lists.Filter(in, func(line string) bool { return !slices.Contains(notIn, line) })
}

// records spells out each person's record, their tables and their row of the standings.
func records(l *league.League) []string {
	var lines []string
	for _, p := range lists.Filter(l.Entrants(), (*league.Entrant).IsSomeone) {
		record := *p
		record.ClaimedBy = league.Member{} // a merge settles a claim
		lines = append(lines, string(asJSON(record)))
		for _, t := range l.TablesOf(p) {
			lines = append(lines, fmt.Sprint(p.Name, " in round ", t.Round, " ", t.Seated(), outcomes(t), t.Bonuses))
		}
	}
	slices.Sort(lines)
	for _, row := range l.Standings().Rows {
		lines = append(lines, fmt.Sprint(row.Entrant.Name, " is ranked ", row.Rank, row.Points, row.Wins, row.Losses, row.Draws, row.Values))
	}
	return lines
}
