// Package games turns a results file of any format into the same plain games. It says how it read
// the file and which rows it could not, and asks where a file could be read two ways.
package games

import (
	"cmp"
	"strings"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// Blank is a number that the file left out.
const Blank = -1

const (
	maxSeats   = league.MaxPlayers * (league.MaxRounds + league.MaxSeats)
	maxBadRows = 5000
)

// Options is what the file's owner says about it.
type Options struct {
	Sheet   string   // of a workbook: a name, or AllSheets
	Columns string   // a word from ColumnWords for each column, with commas between
	Answers []string // each the Answer of a Choice
}

// Stage is the part of a league that a game belongs to.
type Stage uint8

// The stages.
const (
	InRounds Stage = iota
	InOpenPlay
	InPlayoff
)

var stageNames = []string{InRounds: "swiss", InOpenPlay: "open", InPlayoff: "playoff"}

func (s Stage) String() string { return stageNames[s] }

// Spot is a place in a file.
type Spot struct {
	Sheet string // of a workbook
	Line  int
	match *phrase.Phrase // names the spot in a platform's file, which has neither
}

// Seat is one player's part in a game.
type Seat struct {
	Player  *Player
	Line    int
	Deck    string
	Wins    int // games, or Blank
	Place   int // 0 if the file gives none
	Bonus   int
	Points  *float64 // what the file says that the seat earned
	Outcome scoring.Outcome
}

// Game is a match or a pod in seat order, or one player's bye or missed round.
// Its cells make sense one by one, but its seats may still contradict each other.
type Game struct {
	At      Spot
	Seats   []Seat
	Draws   int // drawn games, or Blank
	Forfeit bool
	Date    time.Time
	Second  int // of its day, or 0 if the file gives no time
	Number  int // among the file's games, or 0

	Stage  Stage
	Event  string // the week, evening or tournament, in which rounds may count from 1 again
	Day    string // the date as written, which tells evenings apart even where Date is unknown
	Round  int    // 0 if the file gives none; in a playoff it only puts the games in order
	Table  string // a number or a label
	Phase  string
	Preset settings.Preset // of its phase
	Fresh  bool            // its phase starts a table of its own
	Group  league.Group

	bad       bool
	scoreless bool   // it is a draw only for being 0-0
	remark    string // that speaks of how it ended
}

// Standing is a line of a final table. A figure that the table lacks is Blank, or nil.
type Standing struct {
	At                        Spot
	Player                    *Player
	Deck                      string
	Points                    *float64
	Rank, Wins, Losses, Draws int
}

// BadRow is a row that cannot be imported, and why.
type BadRow struct {
	At    Spot
	Cause phrase.Phrase
}

// Results is what a file holds: games, or else a final table.
type Results struct {
	Name    string // the event's, where the file has one
	Games   []*Game
	Awards  []Award
	Table   []Standing
	Players []*Player // in order of first appearance
	Bracket bracket.Style

	// Native is set for Podium's own results.csv, whose rounds, tables and stages are taken as written.
	Native bool
	// AbsentDropped is set where a round has a row for everyone who is still in, as a program's pairings do.
	AbsentDropped bool
	// Unanswered is the first doubt that was raised and has no answer yet. Nothing is imported while there is one.
	Unanswered *Question
	// Misread is what to ask if every row turns out bad, as the columns were then probably misread.
	Misread *Question

	Bad   []BadRow
	How   []phrase.Phrase // how the file was read
	Notes []phrase.Phrase // what was assumed or left out

	players map[spelling]*Player
	answers []string
	seats   int
	assumed [assumptions][]Spot
}

// Phrase begins a sentence with the spot.
func (s Spot) Phrase() phrase.Phrase {
	switch {
	case s.match != nil:
		return *s.match
	case s.Line == 0:
		return phrase.Say("%s", s.Sheet)
	case s.Sheet == "":
		return phrase.Say("Line %s", s.Line)
	}
	return phrase.Say("%s, line %s", s.Sheet, s.Line)
}

// Within names the spot in the middle of a sentence.
func (s Spot) Within() phrase.Phrase {
	switch {
	case s.Line == 0:
		return s.Phrase()
	case s.Sheet == "":
		return phrase.Say("line %s", s.Line)
	}
	return phrase.Say("%s line %s", s.Sheet, s.Line)
}

// Compare orders the spots of one file by sheet and line. A platform's stay as they are.
func (s Spot) Compare(other Spot) int {
	if s.Line == 0 {
		return 0
	}
	return cmp.Or(strings.Compare(s.Sheet, other.Sheet), s.Line-other.Line)
}

// Fault says what is wrong at a spot.
func (s Spot) Fault(cause string, values ...any) *BadRow {
	return &BadRow{s, phrase.Say(cause, values...)}
}

// Refuse turns the whole file down for what is at a spot.
func (s Spot) Refuse(cause string, values ...any) error {
	return phrase.Refuse("%s", s.Fault(cause, values...).Phrase())
}

// Phrase is the spot and the cause.
func (b BadRow) Phrase() phrase.Phrase { return phrase.Say("%s: %s", b.At.Phrase(), b.Cause) }

// Of is the spot of one of the game's seats.
func (g *Game) Of(seat Seat) Spot {
	at := g.At
	at.Line = seat.Line
	return at
}

// Earned is the points that the file gives the seat, or 0 if it gives none.
func (s Seat) Earned() float64 {
	if s.Points == nil {
		return 0
	}
	return *s.Points
}

// SatOut reports whether the seat is a bye or a missed round.
func (s Seat) SatOut() bool { return s.Outcome == scoring.Bye || s.Outcome == scoring.Missed }

// checkSize stops the reading of a file that no league could hold.
func (r *Results) checkSize(at Spot) error {
	switch {
	case r.seats > maxSeats:
		return at.Refuse("the file has more rows than a league can hold: %s players and %s rounds.", league.MaxPlayers, league.MaxRounds)
	case len(r.Players) > 8*league.MaxPlayers: // a few spellings each
		return RefuseCrowd(at)
	case len(r.Bad) > maxBadRows:
		return phrase.Refuse("The file has more than %s bad rows, so it was not read to its end. The first is this. %s",
			maxBadRows, r.Bad[0].Phrase())
	}
	return nil
}

// RefuseCrowd turns down a file with too many players.
func RefuseCrowd(at Spot) error {
	return at.Refuse("the file has more than %s players, which is the most that a league can hold.", league.MaxPlayers)
}

// An assumption is a reading that is usual but not certain, so its lines are named.
type assumption int

const (
	agreedDraw assumption = iota
	noOpponent
	notAGame
	standingsBelow
	assumptions
)

// about tells of an assumption that was made at some spots.
func (a assumption) about(spots phrase.Phrase) phrase.Phrase {
	switch a {
	case agreedDraw:
		return phrase.Say("No winner and no games won was read as an agreed draw: %s. "+
			"If such a match was not played, write unreported in its row.", spots)
	case noOpponent:
		return phrase.Say("A player with no opponent was given a bye: %s.", spots)
	case notAGame:
		return phrase.Say("Passed over as a title, a remark or a total: %s.", spots)
	default:
		return phrase.Say("The standings under the games are left out, from %s.", spots)
	}
}

func (r *Results) assume(what assumption, at Spot) { r.assumed[what] = append(r.assumed[what], at) }

func (r *Results) noteAssumptions() {
	for _, g := range r.Games {
		if g.scoreless {
			r.assume(agreedDraw, g.At)
		}
	}
	for what, spots := range r.assumed {
		if len(spots) > 0 {
			r.Notes = append(r.Notes, assumption(what).about(Some(spots, 20, Spot.Within)))
		}
	}
}

// Some lists the first few of some things, and counts the rest.
func Some[T any](things []T, most int, say func(T) phrase.Phrase) phrase.Phrase {
	var parts []phrase.Phrase
	for _, thing := range things[:min(most, len(things))] {
		parts = append(parts, say(thing))
	}
	if len(things) > most {
		return phrase.Say("%s, and %s more", phrase.List(phrase.Commas, parts), len(things)-most)
	}
	return phrase.List(phrase.Commas, parts)
}

// Quote is a piece of a file, kept short and on one line.
func Quote(text string) phrase.Phrase { return phrase.Say("%s", excerpt(text)) }

func excerpt(text string) string {
	const enough = 400 // bytes, so that a huge cell is not copied
	return phrase.Clip(strings.ToValidUTF8(text[:min(len(text), enough)], ""))
}
