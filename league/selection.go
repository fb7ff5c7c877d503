package league

import (
	"slices"
)

// Selection is some of a league's rows. In a draft it copies only those that pass a test, so
// an operation can search a large league and pay only for what it finds. A test must not change its row.
type Selection[Row any, P row[Row]] struct {
	rows   *rows[Row, P]
	listed []*Row
}

// Where lists the rows that pass a test.
func (s Selection[Row, P]) Where(test func(*Row) bool) []*Row { return s.rows.where(s.listed, test) }

// Count counts the rows that pass a test.
func (s Selection[Row, P]) Count(test func(*Row) bool) int { return s.rows.count(s.listed, test) }

// Any reports whether a row passes a test.
func (s Selection[Row, P]) Any(test func(*Row) bool) bool {
	return slices.ContainsFunc(s.listed, func(row *Row) bool { return test(s.rows.peek(row)) })
}

// Each shows every row to a function that only reads it.
func (s Selection[Row, P]) Each(read func(*Row)) {
	for row := range s.rows.look(s.listed) {
		read(row)
	}
}

// Latest selects the last few of the rows.
func (s Selection[Row, P]) Latest(most int) Selection[Row, P] {
	return Selection[Row, P]{s.rows, s.listed[max(0, len(s.listed)-most):]}
}

// Len counts the rows.
func (s Selection[Row, P]) Len() int { return len(s.listed) }

// TableSelection is some of a league's tables.
type TableSelection = Selection[Table, *Table]

// SelectPhases selects every phase.
func (l *League) SelectPhases() Selection[Phase, *Phase] {
	return Selection[Phase, *Phase]{&l.phases, l.phases.list}
}

// SelectEntrants selects every entrant.
func (l *League) SelectEntrants() Selection[Entrant, *Entrant] {
	return Selection[Entrant, *Entrant]{&l.entrants, l.entrants.list}
}

// SelectRounds selects every round.
func (l *League) SelectRounds() Selection[Round, *Round] {
	return Selection[Round, *Round]{&l.rounds, l.rounds.list}
}

// SelectTables selects every table.
func (l *League) SelectTables() TableSelection { return l.selectTables(l.tables.list) }

// SelectRound selects the tables of a round.
func (l *League) SelectRound(round int) TableSelection { return l.selectTables(l.byRound.get(round)) }

// SelectOpenPlay selects open play's games and queue tables.
func (l *League) SelectOpenPlay() TableSelection { return l.SelectRound(noRound) }

// SelectBatch selects the tables of a round's batch.
func (l *League) SelectBatch(round int) TableSelection { return l.selectTables(l.batchAsListed(round)) }

// SelectPlayoff selects the playoff's tables.
func (l *League) SelectPlayoff() TableSelection { return l.selectTables(l.playoffAsListed()) }

// SelectUndecided selects the tables that Undecided lists.
func (l *League) SelectUndecided() TableSelection { return l.selectTables(l.undecidedAsListed()) }

// SelectTablesOf selects an entrant's tables.
func (l *League) SelectTablesOf(entrant int) TableSelection {
	return l.selectTables(l.byEntrant.get(entrant))
}

func (l *League) selectTables(listed []*Table) TableSelection {
	return TableSelection{&l.tables, listed}
}
