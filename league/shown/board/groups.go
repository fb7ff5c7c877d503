package board

import (
	"cmp"
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// Group is a run of a table's lines under one heading.
type Group struct {
	Title phrase.Phrase // empty for a field that has no groups
	Lines []Line
}

// GroupTitle is the heading that a row is listed under, if any.
func GroupTitle(row league.Standing) phrase.Phrase {
	switch {
	case row.Behind:
		return phrase.Say("Did not go on")
	case row.Group != 0:
		return phrase.Say("Group %s", row.Group)
	}
	return phrase.Phrase{}
}

func groupsOf(lines []Line) (groups []Group) {
	from := 0
	for i, line := range lines {
		if i == len(lines)-1 || lines[i+1].Group != line.Group || lines[i+1].Behind != line.Behind {
			groups, from = append(groups, Group{GroupTitle(line.Standing), lines[from : i+1]}), i+1
		}
	}
	return groups
}

// drawCutLine marks each group's last qualifier, unless the whole table goes through.
func (s *Standings) drawCutLine(l *league.League) {
	rows, phase := l.Qualifiers(s.Standings)
	if len(rows) == 0 || len(rows) == len(s.Rows) {
		return
	}
	last := map[league.Group]int{}
	for _, row := range rows {
		last[row.Group] = max(last[row.Group], s.Index(row.Entrant))
	}
	for _, at := range last {
		s.Lines[at].CutBelow = true
	}
	s.CutTitle = phrase.Say("Top %s cut", len(rows))
	if phase != nil {
		s.CutTitle = phrase.Say("Best %s go on", len(rows))
	}
}

// EarlierTables lists each table that a fresh one has followed, as it ended.
func EarlierTables(l *league.League) (tables []Standings) {
	for _, round := range l.TableEnds() {
		tables = append(tables, StandingsOf(l, round))
	}
	return tables
}

// TableOfPlayers is the latest table that has a result and lists some players, or else the present one. Nil players are left out.
func TableOfPlayers(l *league.League, players ...*league.Entrant) Standings {
	for _, round := range slices.Backward(append(l.TableEnds(), 0)) {
		s := StandingsOf(l, round)
		if s.Played && !slices.ContainsFunc(players, func(p *league.Entrant) bool { return p != nil && s.Index(p) < 0 }) {
			return s
		}
	}
	return StandingsOf(l, 0)
}

// standsWhere says what a row's rank is a rank of, where that is not the whole league as it stands.
func (w explanation) standsWhere(own league.Standing) (notes []phrase.Phrase) {
	if !w.Current {
		notes = append(notes, phrase.Say("This is the table of %s, after round %s.", w.Phase.Name, w.Round))
	}
	if own.Group != 0 {
		perTable := league.Rounded(w.Scoring.Across().PerTable(own.Player), 2)
		notes = append(notes, phrase.Say("Against the same place in other groups: %s %s.", perTable, w.perTableName()))
	}
	return notes
}

func (w explanation) perTableName() phrase.Phrase {
	if w.Settings.Wagers() {
		return phrase.Say("gained per table played")
	}
	return phrase.Say("points per table played")
}

// ahead reports whether a row comes before another when the table is taken as one field.
func (s Standings) ahead(a, b league.Standing) bool {
	switch {
	case a.Group == b.Group || a.Behind || b.Behind:
		return s.Index(a.Entrant) < s.Index(b.Entrant)
	case a.Rank != b.Rank:
		return a.Rank < b.Rank
	}
	return s.Scoring.Across().Decide(a.Player, b.Player).Ahead == a.Player
}

// across says what orders two rows that are not under one heading.
func (w explanation) across(own, rival league.Standing) []phrase.Phrase {
	switch {
	case own.Behind || rival.Behind:
		return sentences(phrase.Say("Decided by who went on to %s.", w.Phase.Name))
	case own.Rank != rival.Rank:
		return sentences(phrase.Say("Decided by place in the group: **%s** to %s.", phrase.Ordinal(own.Rank), phrase.Ordinal(rival.Rank)))
	}
	d := w.Scoring.Across().Decide(own.Player, rival.Player)
	mine, theirs := d.AheadValue, d.BehindValue
	if d.Behind == own.Player {
		mine, theirs = theirs, mine
	}
	level := phrase.Say("Level on place, %s and every tiebreaker.", w.perTableName())
	switch d.Reason {
	case scoring.ByPoints:
		values, _ := toldApart(scoring.Tiebreaker{}, mine, theirs, 2)
		return sentences(phrase.Say("Level on place."), phrase.Say("Decided by %s, without byes: %s.", w.perTableName(), values))
	case scoring.ByTiebreaker:
		step := w.Scoring.Chain[d.Step]
		values, decimals := toldApart(step, mine, theirs, step.Decimals)
		w.decimals[d.Step] = max(w.decimals[d.Step], decimals)
		return sentences(phrase.Say("Level on place and %s.", w.perTableName()), phrase.Say("Decided by %s: %s.", stepName(step), values))
	case scoring.ByEntry:
		return sentences(level, phrase.Say("Decided by who registered first."))
	default:
		return sentences(level, phrase.Say("Decided by lot, drawn only once."))
	}
}

func groupRule(s *settings.Settings) phrase.Phrase {
	switch s.GroupBy {
	case settings.Snake:
		return phrase.Say("Groups of up to %s, balanced by rank.", s.GroupSize)
	case settings.Tiers:
		return phrase.Say("Groups of up to %s, with the best together.", s.GroupSize)
	default:
		return phrase.Say("Groups of up to %s, drawn at random.", s.GroupSize)
	}
}

// Shape states how each phase to come is divided, and who plays in it. A league of plain rounds has nothing to state.
func Shape(l *league.League) (lines []phrase.Phrase) {
	phases := PhasesAhead(l)
	for _, phase := range phases {
		s := &phase.Settings
		var rules []phrase.Phrase
		if phase.Fresh && s.TableSize() != l.Phase(phase.ID-1).Settings.TableSize() {
			rules = append(rules, phrase.Say("%s.", Format(s)))
		}
		if phase.Fresh || phase.Advance > 0 {
			rules = append(rules, phase.Terms())
		}
		if s.GroupSize > 0 {
			rules = append(rules, groupRule(s))
		}
		if s.Batch == settings.WholeRoundRobin {
			rules = append(rules, phrase.Say("All matches are paired at once, to play in any order."))
		} else if s.Batched() {
			rules = append(rules, phrase.Say("%s rounds are paired at once, to play in any order.", cmp.Or(min(s.Batch, s.Rounds), s.Batch)))
		}
		if len(rules) > 0 && l.LastPhase().ID > 1 {
			lines = append(lines, phrase.Say("**%s:** %s", phase.Name, phrase.Join(" ", rules...)))
		} else {
			lines = append(lines, rules...)
		}
	}
	return lines
}
