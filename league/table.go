package league

import (
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// Basis is how a table got its result.
type Basis string

// The ways to a result.
const (
	ByReport     Basis = "report"
	ByRuling     Basis = "ruling"
	ByConcession Basis = "concession" // a drop, or an accepted no-show claim
	ByDeadline   Basis = "deadline"   // a late result can still replace it
	ByPairing    Basis = "pairing"    // the odd player's bye
	ByPlan       Basis = "plan"       // a skip or an awarded bye
	ByAbsence    Basis = "absence"    // a round before entry, or while dropped
	ByImport     Basis = "import"
)

// Seat is one entrant's part in a table.
type Seat struct {
	Entrant  int             `json:"entrant"`
	Outcome  scoring.Outcome `json:"outcome,omitempty"`
	GameWins int             `json:"game_wins,omitempty"`
	Deck     string          `json:"deck,omitempty"`
	Tried    bool            `json:"tried,omitempty"` // did something toward playing
	Strike   bool            `json:"strike,omitempty"`
}

// Proposal is a time to play.
type Proposal struct {
	By       int       `json:"by"`
	For      time.Time `json:"for"`
	Asked    time.Time `json:"asked,omitzero"` // since when it has had no answer
	Accepted []int     `json:"accepted,omitempty"`
}

// NoShow is a claim, not yet contested, that a player did not come.
type NoShow struct {
	By      int       `json:"by"`
	Against int       `json:"against"`
	At      time.Time `json:"at"`
}

// Table is a match or a pod. A bye or a missed round is a table of one.
type Table struct {
	ID    int `json:"id"`
	Phase int `json:"phase"`
	// Round is 0 in open play. A playoff's stages are numbered on from the last round.
	Round int `json:"round,omitempty"`
	// Number counts within the round. In open play it is the game's number, given at its first report.
	Number   int       `json:"number,omitempty"`
	Slot     int       `json:"slot,omitempty"` // in the bracket
	Created  time.Time `json:"created,omitzero"`
	Deadline time.Time `json:"deadline,omitzero"`
	Thread   string    `json:"-"`

	Seats     []Seat `json:"seats"`
	GameDraws int    `json:"game_draws,omitempty"`
	Forfeit   bool   `json:"forfeit,omitempty"`
	Basis     Basis  `json:"basis,omitempty"` // empty while unsettled
	Final     bool   `json:"final,omitempty"` // settled, and past dispute

	Report    int      `json:"report,omitempty"` // the one that stands or waits
	Rival     int      `json:"rival,omitempty"`  // one that conflicts with it
	Disputers []int    `json:"disputers,omitempty"`
	Proposal  Proposal `json:"proposal,omitzero"`
	NoShows   []NoShow `json:"no_shows,omitempty"`

	Reminded time.Time `json:"reminded,omitzero"`
	Called   time.Time `json:"called,omitzero"` // when moderators were last asked to rule on it
}

// Report is what one player says happened at a table.
type Report struct {
	ID        int       `json:"id"`
	Table     int       `json:"table"`
	By        int       `json:"by"`
	Result    Result    `json:"result"`
	At        time.Time `json:"at"`
	Until     time.Time `json:"until"` // the end of the time to confirm or dispute
	Confirmed []int     `json:"confirmed,omitempty"`
}

// BackedBy reports whether an entrant made or confirmed the report.
func (r *Report) BackedBy(entrant int) bool {
	return r.By == entrant || slices.Contains(r.Confirmed, entrant)
}

// Solo reports whether the table is a bye or a missed round.
func (t *Table) Solo() bool { return len(t.Seats) == 1 }

// Settled reports whether the table has a result that counts.
func (t *Table) Settled() bool { return t.Basis != "" }

// Disputed reports whether the players disagree on the result.
func (t *Table) Disputed() bool { return len(t.Disputers) > 0 }

// Unreported reports whether nobody has said how the table ended.
func (t *Table) Unreported() bool { return !t.Settled() && t.Report == 0 }

// awaitsObjection reports whether the table's report needs only time to become final.
func (t *Table) awaitsObjection() bool { return t.Report != 0 && !t.Disputed() && !t.Final }

// Seat returns an entrant's seat, or nil.
func (t *Table) Seat(entrant int) *Seat {
	for i := range t.Seats {
		if t.Seats[i].Entrant == entrant {
			return &t.Seats[i]
		}
	}
	return nil
}

// Seated lists the entrants at the table in seat order, present or not.
func (t *Table) Seated() []int {
	ids := make([]int, len(t.Seats))
	for i, seat := range t.Seats {
		ids[i] = seat.Entrant
	}
	return ids
}

// Present lists the entrants at the table in seat order, without those marked missed.
func (t *Table) Present() []int {
	present := make([]int, 0, len(t.Seats))
	for _, seat := range t.Seats {
		if seat.Outcome != scoring.Missed {
			present = append(present, seat.Entrant)
		}
	}
	return present
}

// Others lists who is present besides one entrant.
func (t *Table) Others(entrant int) []int { return without(t.Present(), entrant) }

// Result returns the result of a settled table.
func (t *Table) Result() Result {
	result := Result{DrawnGames: t.GameDraws, Forfeit: t.Forfeit}
	for _, seat := range t.Seats {
		switch seat.Outcome {
		case scoring.Win, scoring.Bye:
			result.Winner, result.WinnerGames = seat.Entrant, seat.GameWins
		case scoring.Loss:
			result.LoserGames = seat.GameWins
		case scoring.Draw:
			result.Drawn, result.WinnerGames, result.LoserGames = true, seat.GameWins, seat.GameWins
		}
	}
	return result
}

// NoShowAgainst returns the standing claim against an entrant.
func (t *Table) NoShowAgainst(entrant int) (NoShow, bool) {
	at := slices.IndexFunc(t.NoShows, func(claim NoShow) bool { return claim.Against == entrant })
	if at < 0 {
		return NoShow{}, false
	}
	return t.NoShows[at], true
}

// SettingsOf returns the settings that a table is played under.
func (l *League) SettingsOf(t *Table) *settings.Settings { return &l.Phase(t.Phase).Settings }

// InPlayoff reports whether a table comes after the cut.
func (l *League) InPlayoff(t *Table) bool { return l.Phase(t.Phase).Playoff != nil }

// DescribeTable says how a settled table ended.
func (l *League) DescribeTable(t *Table) phrase.Phrase {
	if present := t.Present(); len(present) == 1 && !t.Solo() && t.Seat(present[0]).Outcome == scoring.Bye {
		return phrase.Say("%s has a bye, as the only one left", l.Entrant(present[0]))
	}
	return l.Describe(t.Result())
}

// Title names a table: "Round 3, table 2", "Game 41" or "Semifinal".
func (l *League) Title(t *Table) string {
	switch {
	case t.Slot != 0:
		return l.Bracket().Slots[t.Slot-1].Name
	case l.InPlayoff(t):
		return phrase.Say("Playoff round %s, table %s", t.Round-len(l.Rounds), t.Number).String()
	case t.Round == 0 && t.Number == 0:
		return "Queue table"
	case t.Round == 0:
		return phrase.Say("Game %s", t.Number).String()
	case t.Solo():
		return phrase.Say("Round %s", t.Round).String()
	}
	return phrase.Say("Round %s, table %s", t.Round, t.Number).String()
}

func tableIDs(tables []*Table) []int {
	ids := make([]int, len(tables))
	for i, t := range tables {
		ids[i] = t.ID
	}
	return ids
}
