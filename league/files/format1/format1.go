// Package format1 reads leagues as the first release wrote them, in its database and in league.json.
// Its types are frozen. Nothing else knows that format.
package format1

import (
	"cmp"
	"slices"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// League is all of a league's rows, each list in the order of its IDs.
type League struct {
	Header   Header
	Phases   []*Phase
	Entrants []*Entrant
	Rounds   []*Round
	Tables   []*Table
	Reports  []*Report
}

// Header is what is known of a league as a whole.
type Header struct {
	Server            string      `json:"server"`
	Name              string      `json:"name"`
	Seed              uint64      `json:"seed,string"`
	Created           time.Time   `json:"created"`
	Finished          time.Time   `json:"finished"`
	Zone              string      `json:"zone"`
	PairingSchedule   string      `json:"pairing_schedule"`
	StandingsSchedule string      `json:"standings_schedule"`
	Starts            time.Time   `json:"starts"`
	NextPairing       time.Time   `json:"next_pairing"`
	NextStandings     time.Time   `json:"next_standings"`
	Hold              league.Hold `json:"hold"`
	LastTable         int         `json:"last_table"`
	LastReport        int         `json:"last_report"`
	LastGame          int         `json:"last_game"`
}

// Phase is a stretch of a league with its own settings.
type Phase struct {
	ID       int               `json:"id"`
	Name     string            `json:"name"`
	Settings settings.Settings `json:"settings"`
	Playoff  *struct {
		Style bracket.Style `json:"style"`
		Seeds []int         `json:"seeds"`
	} `json:"playoff"`
}

type member struct {
	Account  string `json:"account"`
	Name     string `json:"name"`
	Username string `json:"username"`
}

// Entrant is a player.
type Entrant struct {
	ID int `json:"id"`
	member
	Status    league.Status `json:"status"`
	Deck      string        `json:"deck"`
	Next      league.Plan   `json:"next"`
	Entered   int           `json:"entered"`
	Returned  int           `json:"returned"`
	Waiting   time.Time     `json:"waiting"`
	Queued    time.Time     `json:"queued"`
	FinalRank int           `json:"final_rank"`
	Badge     string        `json:"badge"` // in English, or the playoff's name
}

// Round is one pairing of the whole field.
type Round struct {
	Number   int       `json:"number"`
	Phase    int       `json:"phase"`
	Paired   time.Time `json:"paired"`
	Posted   time.Time `json:"posted"`
	Deadline time.Time `json:"deadline"`
	Open     bool      `json:"open"`
	Threads  bool      `json:"threads"`
}

// Table is a match, a pod, a bye or a missed round. Its pointers are for what a file may leave unsaid.
type Table struct {
	ID        int          `json:"id"`
	Phase     int          `json:"phase"`
	Round     int          `json:"round"`
	Number    int          `json:"number"`
	Slot      int          `json:"slot"`
	Created   *time.Time   `json:"created"`
	Deadline  *time.Time   `json:"deadline"`
	Seats     []seat       `json:"seats"`
	GameDraws int          `json:"game_draws"`
	Forfeit   bool         `json:"forfeit"`
	Basis     league.Basis `json:"basis"`
	Final     bool         `json:"final"`
	Report    int          `json:"report"` // the one that stands or waits
	Rival     int          `json:"rival"`  // one that conflicts with it
	Disputers []int        `json:"disputers"`
	Proposal  struct {
		By       int       `json:"by"`
		For      time.Time `json:"for"`
		Asked    time.Time `json:"asked"` // since when it has had no answer
		Accepted []int     `json:"accepted"`
	} `json:"proposal"`
	NoShows []struct {
		By      int       `json:"by"`
		Against int       `json:"against"`
		At      time.Time `json:"at"`
	} `json:"no_shows"`
	Reminded time.Time `json:"reminded"`
	Called   time.Time `json:"called"`
}

type seat struct {
	Entrant  int             `json:"entrant"`
	Outcome  scoring.Outcome `json:"outcome"`
	GameWins int             `json:"game_wins"`
	Deck     *string         `json:"deck"`
	Tried    bool            `json:"tried"`
	Strike   bool            `json:"strike"`
}

// Report is what one player said happened at a table.
type Report struct {
	ID     int       `json:"id"`
	Table  int       `json:"table"`
	By     int       `json:"by"`
	Result *struct { // if nil, its table's
		Winner      int  `json:"winner"`
		Drawn       bool `json:"drawn"`
		WinnerGames int  `json:"winner_games"`
		LoserGames  int  `json:"loser_games"`
		DrawnGames  int  `json:"drawn_games"`
		Forfeit     bool `json:"forfeit"`
	} `json:"result"`
	At        time.Time `json:"at"`
	Until     time.Time `json:"until"`
	Confirmed []int     `json:"confirmed"`
}

// LogEntry is a line of the audit trail.
type LogEntry struct {
	At    time.Time     `json:"at"`
	Actor member        `json:"actor"`
	Text  phrase.Phrase `json:"text"`
}

// FillIn gives a league from a file the values that went without saying: a table's times are its
// round's, and a seat's deck is that of the entrant's previous seat, or at their first the entrant's.
// It refuses what Convert would hide from Validate, or be slow over.
func (l *League) FillIn() error {
	decks := map[int]*string{}
	for _, p := range l.Entrants {
		decks[p.ID] = &p.Deck
	}
	for _, t := range l.Tables {
		for _, id := range []int{t.Report, t.Rival} {
			if r := l.report(id); id != 0 && (r == nil || r.Table != t.ID || len(r.Confirmed) > league.MaxSeats) {
				return phrase.Refuse("Table %s has a report that is missing, out of order or impossible.", t.ID)
			}
		}
		if len(t.Seats) > league.MaxSeats {
			return phrase.Refuse("Table %s has more than %s seats.", t.ID, league.MaxSeats)
		}
		r := nth(l.Rounds, t.Round)
		t.Created, t.Deadline = cmp.Or(t.Created, &r.Paired), cmp.Or(t.Deadline, &r.Deadline)
		for i, seat := range t.Seats {
			decks[seat.Entrant] = cmp.Or(seat.Deck, decks[seat.Entrant])
			t.Seats[i].Deck = decks[seat.Entrant]
		}
	}
	return nil
}

func (l *League) report(id int) *Report {
	if at, found := slices.BinarySearchFunc(l.Reports, id, func(r *Report, id int) int { return cmp.Compare(r.ID, id) }); found && id != 0 {
		return l.Reports[at]
	}
	return nil
}

// nth returns a row by its number, or an empty one: nothing here has been validated.
func nth[Row any](rows []*Row, number int) *Row {
	if number < 1 || number > len(rows) {
		return new(Row)
	}
	return rows[number-1]
}

func stated[T any](value *T) T { return *cmp.Or(value, new(T)) }
