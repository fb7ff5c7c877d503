package league

import (
	"slices"

	"podium/league/phrase"
)

// Bonus is one person's record of how often a player earned a bonus, or a penalty, at a table.
// It has its own name and points, so it outlives its line of the league's list.
type Bonus struct {
	Entrant int    `json:"entrant"`
	Name    string `json:"name"`
	Points  int    `json:"points"` // each time
	Times   int    `json:"times"`
	By      int    `json:"by,omitempty"` // the entrant who recorded it, or voted; 0 for a moderator or a file

	Change BonusChange `json:"change,omitzero"`
	// Contested says that the bonus has been disputed or ruled on. A player's change to it then waits for a moderator.
	Contested bool `json:"contested,omitempty"`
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
func (b Bonus) Disputed() bool { return b.Change.Objector != 0 || b.Pending() && b.Contested }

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
		if b.Entrant != entrant || b.Counted() == 0 || !t.witnessed(b) {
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
		if b.Entrant == entrant && t.Settled() && t.witnessed(b) {
			points += b.Counted() * b.Points
		}
	}
	return points
}

// witnessed reports whether a bonus's earner, and any player who recorded it, played at the table. If not, it counts for nothing.
func (t *Table) witnessed(b Bonus) bool { return t.Plays(b.Entrant) && (b.By == 0 || t.Plays(b.By)) }

// BonusStands reports whether one of a table's bonuses counts, or would if its dispute went the recorder's way.
func (t *Table) BonusStands(b Bonus) bool { return t.witnessed(b) && (b.Times > 0 || b.Counted() > 0) }

// BonusWhere returns the first of the table's bonuses that passes a test, or nil.
func (t *Table) BonusWhere(test func(*Bonus) bool) *Bonus {
	for i := range t.Bonuses {
		if test(&t.Bonuses[i]) {
			return &t.Bonuses[i]
		}
	}
	return nil
}

// ChangedBonus returns the bonus that a change was to, or nil once that change is final or replaced.
func (t *Table) ChangedBonus(change int) *Bonus {
	return t.BonusWhere(func(b *Bonus) bool { return b.Pending() && b.Change.ID == change })
}

// BonusDisputed reports whether a change to one of the table's bonuses waits for a ruling.
func (t *Table) BonusDisputed() bool { return slices.ContainsFunc(t.Bonuses, Bonus.Disputed) }

// BonusesOpen reports whether a change to the table's bonuses is not final, or a game of open play still has time for some.
func (t *Table) BonusesOpen() bool {
	return !t.BonusTime.Ends.IsZero() || slices.ContainsFunc(t.Bonuses, Bonus.Pending)
}

// Signed writes points with their sign.
func Signed(points int) phrase.Phrase {
	if points < 0 {
		return phrase.Say("-%s", -points)
	}
	return phrase.Say("+%s", points)
}

// DescribeChange says what the latest change to a bonus was: "Ana recorded First blood (+1) for Ben".
func (l *League) DescribeChange(b Bonus) phrase.Phrase {
	by, earner := l.Entrant(b.By), l.Entrant(b.Entrant)
	switch {
	case b.Times == 0:
		return phrase.Say("%s took back %s (%s) for %s", by, b.Name, Signed(b.Change.Was*b.Points), earner)
	case b.Times == 1 && b.Change.Was == 0:
		return phrase.Say("%s recorded %s (%s) for %s", by, b.Name, Signed(b.Points), earner)
	case b.Change.Was == 0:
		return phrase.Say("%s recorded %s ×%s (%s) for %s", by, b.Name, b.Times, Signed(b.Times*b.Points), earner)
	}
	return phrase.Say("%s changed %s for %s from ×%s to ×%s (%s)", by, b.Name, earner, b.Change.Was, b.Times, Signed(b.Times*b.Points))
}
