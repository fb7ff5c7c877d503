package league

import "slices"

// Bonus is one person's record of how often a player earned a bonus, or a penalty, at a table.
// It has its own name and points, so it outlives its line of the league's list.
type Bonus struct {
	Entrant int    `json:"entrant"`
	Name    string `json:"name"`
	Points  int    `json:"points"` // each time
	Times   int    `json:"times"`
	By      int    `json:"by,omitempty"` // the entrant who recorded it, or voted; 0 for a moderator or a file

	Change BonusChange `json:"change,omitzero"`
}

// BonusChange is the latest change to a Bonus, for as long as it can be disputed.
type BonusChange struct {
	ID       int    `json:"id"` // counted with the reports
	Was      int    `json:"was,omitempty"`
	Objector int    `json:"objector,omitempty"`
	Answer   Window `json:"answer"`
}

// Pending reports whether the bonus's latest change is not yet final.
func (b Bonus) Pending() bool { return b.Change.ID != 0 }

// Disputed reports whether the bonus's latest change waits for a ruling.
func (b Bonus) Disputed() bool { return b.Change.Objector != 0 }

// Counted is the times that count: a disputed change does not.
func (b Bonus) Counted() int {
	if b.Disputed() {
		return b.Change.Was
	}
	return b.Times
}

// BonusLine is what one bonus gives a player at a table.
type BonusLine struct {
	Name          string
	Times, Points int // the points of all the times together
}

// BonusLines lists an entrant's bonuses at a table, which count once it is settled.
func (t *Table) BonusLines(entrant int) (lines []BonusLine) {
	for _, b := range t.Bonuses {
		if b.Entrant != entrant || b.Counted() == 0 || !t.Plays(entrant) {
			continue
		}
		at := slices.IndexFunc(lines, func(line BonusLine) bool { return line.Name == b.Name })
		if at < 0 {
			at, lines = len(lines), append(lines, BonusLine{Name: b.Name})
		}
		lines[at].Times += b.Counted()
		lines[at].Points += b.Counted() * b.Points
	}
	return lines
}

// BonusPoints adds up the bonuses that count for an entrant at a table, before any cap.
func (t *Table) BonusPoints(entrant int) (points int) {
	for _, b := range t.Bonuses {
		if b.Entrant == entrant && t.Settled() && t.Plays(entrant) {
			points += b.Counted() * b.Points
		}
	}
	return points
}
