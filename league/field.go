package league

import (
	"cmp"
	"slices"
	"strings"

	"podium/internal/lists"
	"podium/league/rules/settings"
)

// Draw is who plays in a phase, and in which group. Its lists are replaced and never written to,
// so that an edit can take up a phase without copying them.
type Draw struct {
	Seeding []string `json:"seeding,omitempty"` // the accounts of last season's players, best first
	Placed  Groups   `json:"placed,omitempty"`  // by a moderator

	// The rest is settled by the phase's first pairing.
	Field  []int  `json:"field,omitempty"` // the IDs, ascending, of those who advanced; none where everyone plays on
	Groups Groups `json:"groups,omitempty"`
	// Where the phase has been given the rounds that its round robin takes, Asked is the number that was set.
	Fitted bool `json:"fitted,omitempty"`
	Asked  int  `json:"asked,omitempty"`
}

// Group is one of a phase's groups, from 1. A phase without groups has its whole field in group 0.
type Group int

// MaxGroups is as many as the largest field makes of the smallest.
const MaxGroups = MaxPlayers/settings.MinGroupSize + 1

// String is A to Z, then AA and so on.
func (g Group) String() (name string) {
	for ; g > 0; g = (g - 1) / 26 {
		name = string(rune('A'+(g-1)%26)) + name
	}
	return name
}

// ReadGroup reads a group's name, such as "b" or "Group B".
func ReadGroup(text string) (g Group, ok bool) {
	name := strings.TrimSpace(strings.TrimPrefix(strings.ToUpper(strings.TrimSpace(text)), "GROUP"))
	for _, letter := range name {
		g = g*26 + Group(letter-'A'+1)
		if letter < 'A' || letter > 'Z' || g > MaxGroups {
			return 0, false
		}
	}
	return g, g > 0
}

// Groups has each entrant's group, by ID - 1, as far as the last who is in one.
type Groups []Group

// Of returns an entrant's group, or 0.
func (groups Groups) Of(entrant int) Group {
	if entrant > len(groups) {
		return 0
	}
	return groups[entrant-1]
}

// With returns a copy in which an entrant is in a group.
func (groups Groups) With(entrant int, g Group) Groups {
	own := make(Groups, max(len(groups), entrant))
	copy(own, groups)
	own[entrant-1] = g
	return own
}

// Count is the number of the last group.
func (groups Groups) Count() int { return int(slices.Max(append(Groups{0}, groups...))) }

// GroupAt is the group that a table was played in, or 0.
func (l *League) GroupAt(t *Table) Group { return l.Phase(t.Phase).Draw.Groups.Of(t.Seats[0].Entrant) }

// PairedPhase is the phase of the latest round, or the first while there is none.
func (l *League) PairedPhase() *Phase { return l.PhaseAt(l.LastRound()) }

// SettingsInPlay returns those of the latest tables, which a phase that has begun may not have had yet.
func (l *League) SettingsInPlay() *settings.Settings {
	if l.Playoff() != nil {
		return l.Settings()
	}
	return &l.PairedPhase().Settings
}

// PhaseAt is the phase of a paired round. That of round 0 is the first.
func (l *League) PhaseAt(round int) *Phase {
	if round == 0 {
		return l.Phase(1)
	}
	return l.Phase(l.rounds.peek(l.rounds.list[round-1]).Phase)
}

// NarrowedBy returns the latest phase, up to some one, that only the best went on to, or nil.
func (l *League) NarrowedBy(last *Phase) *Phase {
	for id := last.ID; id > 1; id-- {
		if l.phases.peek(l.phases.list[id-1]).Draw.Field != nil {
			return l.Phase(id)
		}
	}
	return nil
}

// InFieldOf reports whether an entrant has come through every phase, up to some one, that only the best went on to.
func (l *League) InFieldOf(phase *Phase, entrant int) bool {
	narrowed := l.NarrowedBy(phase)
	return narrowed == nil || narrowed.Draw.Advanced(entrant)
}

// Advanced reports whether an entrant is among those who went on to the draw's phase.
func (d *Draw) Advanced(entrant int) bool {
	_, found := slices.BinarySearch(d.Field, entrant)
	return found
}

// InField reports whether an entrant has come through every phase that only the best went on to.
func (l *League) InField(p *Entrant) bool { return l.InFieldOf(l.PairedPhase(), p.ID) }

// Narrowed reports whether only those who have advanced still play.
func (l *League) Narrowed() bool { return l.NarrowedBy(l.PairedPhase()) != nil }

// TableStart is the first round that counts in the standings after a round: 1, or that of the latest fresh table.
func (l *League) TableStart(round int) int {
	for ; round > 1; round-- {
		if phase := l.PhaseAt(round); phase.Fresh && l.PhaseAt(round-1).ID != phase.ID {
			return round
		}
	}
	return 1
}

// TableEnds lists the last round of each table that a fresh one has followed.
func (l *League) TableEnds() (rounds []int) {
	for from := l.TableStart(l.LastRound()); from > 1; from = l.TableStart(from - 1) {
		rounds = slices.Insert(rounds, 0, from-1)
	}
	return rounds
}

// SameTable reports whether ranks after two rounds can be compared: they are of one table, and of the same groups.
func (l *League) SameTable(earlier, round int) bool {
	a, b := l.PhaseAt(earlier), l.PhaseAt(round)
	return earlier >= l.TableStart(round) && (a.ID == b.ID || a.Draw.Groups == nil && b.Draw.Groups == nil)
}

// RankingPhase is the phase whose settings rank the table after a round. A phase that carries the table does so from when it begins.
func (l *League) RankingPhase(round int) *Phase {
	if begun := l.ScoredPhase(); round == l.LastRound() && !begun.Fresh {
		return begun
	}
	return l.PhaseAt(round)
}

// AcrossGroups orders some of the table's rows as one field: each group's first, then each second, and so on.
// It numbers their places, which leave out any row that is not among them.
func (s *Standings) AcrossGroups(rows []Standing) []Standing {
	if !s.Grouped {
		return rows
	}
	rows, taken := slices.Clone(rows), map[Group]int{}
	for i, row := range rows {
		taken[row.Group]++
		rows[i].Place = taken[row.Group]
		if row.Behind {
			rows[i].Place += MaxPlayers
		}
	}
	across := s.Scoring.Across()
	slices.SortFunc(rows, func(a, b Standing) int {
		if a.Place != b.Place || a.Player == b.Player {
			return cmp.Compare(a.Place, b.Place)
		}
		if across.Decide(a.Player, b.Player).Ahead == a.Player {
			return -1
		}
		return 1
	})
	return rows
}

// SizeOf counts the rows that a rank in some group is among.
func (s *Standings) SizeOf(g Group) int {
	return lists.Count(s.Rows, func(row Standing) bool { return g == 0 || row.Group == g })
}

// Order lists the table's rows as one field, best first.
func (s *Standings) Order() []Standing { return s.AcrossGroups(s.Rows) }

// Contenders lists who could make a cut, best first.
func (s *Standings) Contenders() []Standing {
	return s.AcrossGroups(lists.Filter(s.Rows, Standing.Contends))
}

// lastStandings lists everyone's row in the last table that has them, best first: a later table comes before an earlier.
func (l *League) lastStandings() (rows []Standing) {
	seen := map[int]bool{}
	for _, round := range slices.Backward(append(l.TableEnds(), l.LastRound())) {
		for _, row := range l.StandingsAfter(round).Order() {
			if !seen[row.Entrant.ID] {
				rows, seen[row.Entrant.ID] = append(rows, row), true
			}
		}
	}
	return rows
}

// Overall lists everyone's row in the last table that has them, best first and playoff aside, with
// a Rank that counts across groups and tables.
func (l *League) Overall() []Standing {
	if l.TableOnly() { // whose ranks can be shared
		return l.Standings().Rows
	}
	rows := l.lastStandings()
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return rows
}

// LastStanding returns the last table that lists an entrant, or nil, and their row in it.
func (l *League) LastStanding(p *Entrant) (*Standings, Standing) {
	for _, round := range slices.Backward(append(l.TableEnds(), l.LastRound())) {
		s := l.StandingsAfter(round)
		if row, listed := s.Of(p); listed {
			return s, row
		}
	}
	return nil, Standing{}
}

// Qualifiers lists whom a table sends on as it stands, and the phase that they go on to, which is nil
// for the planned cut. There are none if the groups or the table change before anyone is left behind.
func (l *League) Qualifiers(s *Standings) (rows []Standing, to *Phase) {
	drawn := l.PhaseAt(s.Round)
	for _, next := range l.Phases()[drawn.ID:l.LastPhase().ID] {
		switch {
		case next.Draw.Field != nil:
			return lists.Filter(s.Rows, func(row Standing) bool { return l.InFieldOf(next, row.Entrant.ID) }), next
		case next.Advance > 0:
			contenders := s.Contenders()
			return contenders[:min(len(contenders), next.Advance)], next
		case next.Fresh || s.Grouped || next.Settings.GroupSize > 0:
			return nil, nil
		}
	}
	if l.PastRegularPlay() {
		return nil, nil
	}
	return l.PlannedSeeds(s), nil
}
