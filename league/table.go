package league

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// Kind is how a table came to be.
type Kind string

// The kinds of table.
const (
	InRound   Kind = ""
	InPlayoff Kind = "playoff"
	FromQueue Kind = "queue"  // open play
	Logged    Kind = "logged" // open play, formed by its players
)

// noRound is the Round of open play's tables.
const noRound = 0

// Basis is how a table got its result.
type Basis string

// The ways to a result.
const (
	ByReport     Basis = "report"
	ByRuling     Basis = "ruling"
	ByConcession Basis = "concession" // also a drop, or an accepted no-show claim
	ByDeadline   Basis = "deadline"   // a late result can still replace it
	ByPairing    Basis = "pairing"    // the odd player's bye
	ByLostMatch  Basis = "lost-match" // the bye for a match that a round robin cannot give
	ByPlan       Basis = "plan"       // a skip or an awarded bye
	ByAbsence    Basis = "absence"    // a round before entry, or while dropped
	ByImport     Basis = "import"
)

// State is how far a table has got.
type State int

// The states of a table.
const (
	Unplayed     State = iota // nobody has said how it ended
	Reported                  // a report waits for an answer
	Disputed                  // its players disagree
	Counted                   // its report counts, but is not final
	Defaulted                 // the close of its round decided it
	ReportedLate              // defaulted, with a report that waits for an answer
	Decided
)

// Silence is what a player left unanswered, where the close of a round held that against them.
type Silence string

// The silences.
const (
	NoReport      Silence = "no-report"
	IgnoredOffer  Silence = "offer"
	IgnoredNoShow Silence = "claim"
)

// Seat is one entrant's part in a table.
type Seat struct {
	Score
	Deck    string  `json:"deck,omitempty"`
	Tried   bool    `json:"tried,omitempty"` // did something toward playing
	Silence Silence `json:"silence,omitempty"`
}

// Table is a match or a pod. A bye or a missed round is a table of one.
type Table struct {
	ID    int  `json:"id"`
	Kind  Kind `json:"kind,omitempty"`
	Phase int  `json:"phase"`
	// A playoff's stages are numbered on from the last round. Open play has no round.
	Round int `json:"round,omitempty"`
	// Number counts within the round. In open play it is the game's number, given at its first report.
	Number   int       `json:"number,omitempty"`
	Slot     int       `json:"slot,omitempty"` // in the bracket
	Created  time.Time `json:"created,omitzero"`
	Deadline Window    `json:"deadline,omitzero"`

	Seats     []Seat `json:"seats"`
	GameDraws int    `json:"game_draws,omitempty"`
	Forfeit   bool   `json:"forfeit,omitempty"`
	Basis     Basis  `json:"basis,omitempty"` // empty while unsettled
	Final     bool   `json:"final,omitempty"` // settled, and past dispute

	Proceedings
}

// Proceedings is what a table's players have said and been asked on the way to its result.
type Proceedings struct {
	Reports      []Report     `json:"reports,omitempty"`   // each version that someone backs, oldest first
	Objectors    []int        `json:"objectors,omitempty"` // who dispute, and back no version
	Confirmation Confirmation `json:"confirmation,omitzero"`

	Unordered bool `json:"unordered,omitempty"` // who played was given, but not who sat where

	Offer   Offer     `json:"offer,omitzero"`
	Agreed  time.Time `json:"agreed,omitzero"` // the time to play that everyone has accepted
	NoShows []NoShow  `json:"claims,omitempty"`

	Bonuses   []Bonus `json:"bonuses,omitempty"`
	BonusTime Window  `json:"bonus_time,omitzero"` // to record them after a game of open play; zero once it is over

	Clock    Clock     `json:"clock,omitempty"`
	Reminded time.Time `json:"reminded,omitzero"`
	Called   time.Time `json:"called,omitzero"` // when moderators were last asked to rule on it

	// Opposed says that a no-show claim has been contested here, or a disputed report withdrawn, since a time was last agreed.
	// Silence then decides nothing for anyone, or asking again would get past the objection.
	Opposed bool `json:"opposed,omitempty"`

	BeforeClose *Course `json:"before_close,omitempty"` // if its round's close changed it
}

func (t *Table) key() int { return t.ID }

// Detached is a copy that shares nothing which an edit may write to.
func (t *Table) Detached() *Table {
	own := *t
	own.Seats, own.Reports, own.Objectors = slices.Clone(t.Seats), slices.Clone(t.Reports), slices.Clone(t.Objectors)
	own.Offer.Accepted, own.NoShows = slices.Clone(t.Offer.Accepted), slices.Clone(t.NoShows)
	own.Bonuses = slices.Clone(t.Bonuses)
	if t.BeforeClose != nil {
		own.BeforeClose = t.AsItWas(t.BeforeClose).Course()
	}
	for i, r := range t.Reports {
		own.Reports[i].Backers, own.Reports[i].Result.Scores = slices.Clone(r.Backers), slices.Clone(r.Result.Scores)
	}
	return &own
}

// replaceEntrant writes one entrant for another wherever the table names them.
func (t *Table) replaceEntrant(from, to int) {
	replace := func(ids ...*int) {
		for _, id := range ids {
			if *id == from {
				*id = to
			}
		}
	}
	replaceIn := func(ids []int) {
		for i := range ids {
			replace(&ids[i])
		}
	}
	if t.BeforeClose != nil {
		before := t.AsItWas(t.BeforeClose)
		before.replaceEntrant(from, to)
		t.BeforeClose = before.Course()
	}
	for i := range t.Seats {
		replace(&t.Seats[i].Entrant)
	}
	for _, r := range t.Reports {
		replaceIn(r.Backers)
		if score := r.Result.scoreOf(from); score != nil {
			score.Entrant = to
			r.Result.sorted()
		}
	}
	replaceIn(t.Objectors)
	replaceIn(t.Offer.Accepted)
	replace(&t.Offer.By)
	for i := range t.NoShows {
		replace(&t.NoShows[i].By, &t.NoShows[i].Against)
	}
	for i := range t.Bonuses {
		replace(&t.Bonuses[i].Entrant, &t.Bonuses[i].By, &t.Bonuses[i].Change.Objector)
	}
}

// State says how far the table has got.
func (t *Table) State() State {
	switch reported := len(t.Reports) > 0; {
	case t.Disputed():
		return Disputed
	case t.Basis == ByDeadline && reported:
		return ReportedLate
	case t.Basis == ByDeadline:
		return Defaulted
	case t.Final:
		return Decided
	case t.Settled():
		return Counted
	case reported:
		return Reported
	}
	return Unplayed
}

// InOpenPlay reports whether the table belongs to open play.
func (t *Table) InOpenPlay() bool { return t.Kind == FromQueue || t.Kind == Logged }

// InTurnOrder reports whether a table's seats say who began.
func (l *League) InTurnOrder(t *Table) bool {
	s := l.SettingsOf(t)
	return t.Basis == ByImport || s.Pods() && !t.Unordered || s.Toss && !s.Pods() && t.Kind != Logged
}

// Solo reports whether the table is a bye or a missed round.
func (t *Table) Solo() bool { return len(t.Seats) == 1 }

// HasOpponents reports whether the table is a match or a pod.
func (t *Table) HasOpponents() bool { return !t.Solo() }

// PairedOut reports whether the table is a bye that the pairing gave, for want of an opponent.
func (t *Table) PairedOut() bool { return t.Basis == ByPairing || t.Basis == ByLostMatch }

// Settled reports whether the table has a result that counts.
func (t *Table) Settled() bool { return t.Basis != "" }

// Disputed reports whether the players disagree on the result.
func (t *Table) Disputed() bool { return len(t.Reports) > 1 || len(t.Objectors) > 0 }

// Unreported reports whether nobody has said how the table ended.
func (t *Table) Unreported() bool { return t.State() == Unplayed }

// ResultOpen reports whether the table's result is missing, or can still be disputed.
func (t *Table) ResultOpen() bool { return !t.Final || t.Disputed() }

// Undecided reports whether the table's result or its bonuses can still change.
func (t *Table) Undecided() bool { return t.ResultOpen() || t.BonusesOpen() }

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

// Plays reports whether an entrant is at the table, and not marked missed.
func (t *Table) Plays(entrant int) bool {
	seat := t.Seat(entrant)
	return seat != nil && seat.Outcome != scoring.Missed
}

// Present lists the entrants at the table in seat order, without those marked missed.
func (t *Table) Present() []int {
	return slices.DeleteFunc(t.Seated(), func(id int) bool { return !t.Plays(id) })
}

// Others lists who is present besides one entrant.
func (t *Table) Others(entrant int) []int { return lists.Without(t.Present(), entrant) }

// Result returns the result of a settled table.
func (t *Table) Result() Result {
	result := Result{GameDraws: t.GameDraws, Forfeit: t.Forfeit}
	for _, seat := range t.Seats {
		if seat.Outcome != scoring.Missed {
			result.Scores = append(result.Scores, seat.Score)
		}
	}
	return result.sorted()
}

// SettingsOf returns the settings that a table is played under.
func (l *League) SettingsOf(t *Table) *settings.Settings { return &l.Phase(t.Phase).Settings }

// DescribeTable says how a settled table ended.
func (l *League) DescribeTable(t *Table) phrase.Phrase {
	if present := t.Present(); len(present) == 1 && !t.Solo() && t.Seat(present[0]).Outcome == scoring.Bye {
		return phrase.Say("%s has a bye, as the only one left", l.Entrant(present[0]))
	}
	return l.Describe(t.Result())
}

// Title names a table: "Round 3, table 2", "Game 41" or "Semifinal".
func (l *League) Title(t *Table) phrase.Phrase {
	switch {
	case t.Slot != 0:
		return l.slotName(t.Slot)
	case t.Kind == InPlayoff:
		return phrase.Say("Playoff round %s, table %s", t.Round-l.LastRound(), t.Number)
	case t.InOpenPlay() && t.Number == 0:
		return phrase.Say("Queue table")
	case t.InOpenPlay():
		return phrase.Say("Game %s", t.Number)
	case t.Solo():
		return phrase.Say("Round %s", t.Round)
	}
	return phrase.Say("Round %s, table %s", t.Round, t.Number)
}

// ListTables names the first few of some tables, a line each.
func (l *League) ListTables(tables []*Table) phrase.Phrase {
	const shown = 8
	var lines []phrase.Phrase
	for _, t := range tables[:min(shown, len(tables))] {
		lines = append(lines, phrase.Say("- %s: %s", l.Title(t), l.Names(t.Present())))
	}
	if len(tables) > shown {
		lines = append(lines, phrase.Say("- and %s more", len(tables)-shown))
	}
	return phrase.Join("\n", lines...)
}

// TableIDs lists the IDs of some tables.
func TableIDs(tables []*Table) []int {
	ids := make([]int, len(tables))
	for i, t := range tables {
		ids[i] = t.ID
	}
	return ids
}

// PlayersAt lists who is present at some tables.
func PlayersAt(tables []*Table) (players []int) {
	for _, t := range tables {
		players = append(players, t.Present()...)
	}
	return players
}

// FromFile reports whether a table came with a file of results, and so was never paired or reported here.
func (t *Table) FromFile() bool {
	return t.Basis == ByImport || !t.Solo() && t.Deadline.From.IsZero() && len(t.Reports) == 0
}

// PlayedOn is the day of a table's game, as midnight in UTC: the day that its file gave, or else that of
// its first report in the league's time zone. It is zero where nothing says when the game was played.
func (l *League) PlayedOn(t *Table) time.Time {
	switch {
	case t.FromFile():
		return t.Created.UTC().Truncate(24 * time.Hour)
	case len(t.Reports) == 0 && !t.InOpenPlay(), t.Created.IsZero():
		return time.Time{}
	}
	at := t.Created
	if len(t.Reports) > 0 {
		at = t.Reports[0].At
	}
	year, month, day := at.In(l.Location()).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
