// Package recap boils a league down to what circuits and statistics add up. A recap leaves out
// whatever its league still hides, so nothing that is made of recaps can give that away.
package recap

import (
	"cmp"
	"slices"
	"time"

	"podium/league"
	"podium/league/people"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
)

// Format is raised whenever Of would give another recap of the same league, so that stored ones are made again.
const Format = 3

// Recap is a league's outcome so far. Nothing changes it, and it keeps no part of the league.
type Recap struct {
	League                 int64
	Name, Channel, ModRole string
	Seed                   uint64
	Began, Finished        time.Time
	Day                    time.Time // of its first game, as midnight in UTC; zero if nothing dates that
	Filed, FromFile        bool      // as a circuit's past event; its first result came in a file
	Hidden                 bool      // its standings are, so it has no results

	Players []Player // by entrant ID - 1
	Decks   []string // as typed. The first is empty.
	Games   []Game   // in the order in which they are scored
}

// Over reports whether the league has finished.
func (r *Recap) Over() bool { return !r.Finished.IsZero() }

// Player is how one entrant did.
type Player struct {
	league.Person
	Status league.Status

	Scored bool // has a result or points
	Played bool // has a result other than a table that they did not turn up to
	Points Points
	Place  int // at the finish, playoff first; 0 before that, and for one who is unranked or barred
	Title  bool
	// Record leaves out the playoff and missed rounds. Wins and GameWins take in the playoff. All three count byes.
	Record         scoring.TypedRecord
	Wins, GameWins int
	Given          bool // Record is from a final table that came without its games
	Deck           int  // in Recap.Decks: the one that they ended with
}

// Game is a table that was played: no bye, forfeit or missed round.
type Game struct {
	At      int64 // Unix time, and never before that of the game before
	Seats   []Seat
	Ordered bool // its seats are in turn order
}

// Seat is one player's part in a game.
type Seat struct {
	Player  int // in Recap.Players
	Outcome scoring.Outcome
	Place   int
	Deck    int // in Recap.Decks
}

// Of works out a league's recap.
func Of(l *league.League) *Recap {
	r := &Recap{
		League: l.ID, Name: l.Name, Channel: l.Channel, ModRole: l.Settings().ModRole,
		Seed: l.Seed, Began: l.Created, Finished: l.Finished, Filed: l.Filed, Hidden: l.StandingsHidden() && l.Begun(), Players: playersOf(l),
	}
	deck := r.deckIndex(l)
	for i, p := range l.Entrants() {
		r.Players[i].Deck = deck(p.Deck)
	}
	if r.Hidden {
		return r
	}
	tables := settledTables(l)
	for _, t := range tables {
		r.count(l, t, deck)
	}
	if at := slices.IndexFunc(tables, func(t *league.Table) bool { return !t.Solo() }); at >= 0 {
		r.Day, r.FromFile = l.PlayedOn(tables[at]), tables[at].Basis == league.ByImport
	}
	if len(r.Games) > 0 && r.Games[0].At < r.Began.Unix() { // a file with dates
		r.Began = time.Unix(r.Games[0].At, 0).UTC()
	}
	if len(tables) > 0 && (tables[0].Basis == league.ByImport || tables[0].Kind == league.Logged) {
		r.doubtSeatOrder()
	}
	r.score(l)
	if l.Over() && l.Contested() {
		r.place(l)
	}
	return r
}

func playersOf(l *league.League) []Player {
	players := make([]Player, len(l.Entrants()))
	for i, person := range l.People() {
		players[i] = Player{Person: person, Status: l.Entrant(i + 1).Status}
	}
	return players
}

// WithPeople is the recap with other people for its players: none, to be stored, or those of its roll.
// So a stored recap has no name, and outlasts a merge that only changes whose a record is.
func (r *Recap) WithPeople(records []people.Record) *Recap {
	own := *r
	own.Players = slices.Clone(r.Players)
	for i := range own.Players {
		own.Players[i].Person = league.Person{}
		if i < len(records) {
			own.Players[i].Person = records[i].Person
		}
	}
	return &own
}

// deckIndex returns what finds a deck in Decks, or adds it. To that, a hidden deck is none.
func (r *Recap) deckIndex(l *league.League) func(string) int {
	index, visible := map[string]int{"": 0}, l.DecksVisible()
	r.Decks = []string{""}
	return func(deck string) int {
		if _, known := index[deck]; visible && !known {
			index[deck], r.Decks = len(r.Decks), append(r.Decks, deck)
		}
		return index[deck]
	}
}

func settledTables(l *league.League) []*league.Table {
	tables := slices.DeleteFunc(slices.Clone(l.Tables()), func(t *league.Table) bool { return !t.Settled() })
	stage := func(t *league.Table) int {
		if t.Kind == league.InPlayoff {
			return league.MaxRounds + t.Round
		}
		return t.Round
	}
	slices.SortStableFunc(tables, func(a, b *league.Table) int { return cmp.Or(stage(a)-stage(b), a.Number-b.Number) })
	return tables
}

// count adds a settled table to its players' records and, if it was played, to the games.
func (r *Recap) count(l *league.League, t *league.Table, deck func(string) int) {
	rules, unplayed := l.SettingsOf(t), t.Forfeit || t.Basis == league.ByDeadline
	game := Game{
		At:      cmp.Or(t.Created, l.Created).Unix(),
		Ordered: l.InTurnOrder(t),
	}
	for _, seat := range t.Seats {
		if seat.Outcome == scoring.Missed {
			continue
		}
		p, result := &r.Players[seat.Entrant-1], recordOf(seat.Outcome)
		p.Scored, p.Played = true, p.Played || !unplayed || result.Wins > 0
		p.Wins, p.GameWins = p.Wins+result.Wins, p.GameWins+seat.GameWins
		if seat.Outcome == scoring.Bye && !rules.Pods() {
			p.GameWins += rules.WinsNeeded() - seat.GameWins
		}
		if t.Kind != league.InPlayoff {
			p.Record = Sum(p.Record, result)
		}
		game.Seats = append(game.Seats, Seat{Player: seat.Entrant - 1, Outcome: seat.Outcome, Place: seat.Place, Deck: deck(seat.Deck)})
	}
	if unplayed || len(game.Seats) < 2 || t.Result().Winner() == 0 && !t.Result().Drawn() {
		return
	}
	if len(r.Games) > 0 {
		game.At = max(game.At, r.Games[len(r.Games)-1].At)
	}
	r.Games = append(r.Games, game)
}

// doubtSeatOrder finds out a file or a log that names each winner first, whose seats say nothing of who began.
func (r *Recap) doubtSeatOrder() {
	const beyondChance = 10 // games
	first := 0
	for _, game := range r.Games {
		switch winner := slices.IndexFunc(game.Seats, func(s Seat) bool { return s.Outcome == scoring.Win }); {
		case winner > 0:
			return
		case winner == 0:
			first++
		}
	}
	for i := range r.Games {
		r.Games[i].Ordered = r.Games[i].Ordered && first < beyondChance
	}
}

// score adds up the points of each table that the league has had.
func (r *Recap) score(l *league.League) {
	for _, round := range append(l.TableEnds(), l.LastRound()) {
		table := l.StandingsAfter(round)
		hasRecords := slices.ContainsFunc(table.Rows, func(row league.Standing) bool { return row.Losses > 0 })
		for _, row := range table.Rows {
			p := &r.Players[row.Entrant.ID-1]
			if l.TableOnly() {
				p.Record, p.Wins = scoring.TypedRecord{Wins: row.Wins, Losses: row.Losses, Draws: row.Draws}, row.Wins
				p.Scored, p.Played, p.Given = true, row.Rounds > 0 || row.Points != 0 || !hasRecords, true
			}
			if p.Played || !table.Phase.Settings.Wagers() { // where everyone has a score before playing
				p.Points += PointsOf(row.Points)
			}
			p.Scored = p.Scored || p.Points != 0
			p.Title = row.Entrant.Badge == bracket.Champion
		}
	}
}

func recordOf(outcome scoring.Outcome) scoring.TypedRecord {
	switch outcome {
	case scoring.Win, scoring.Bye:
		return scoring.TypedRecord{Wins: 1}
	case scoring.Draw:
		return scoring.TypedRecord{Draws: 1}
	default:
		return scoring.TypedRecord{Losses: 1}
	}
}

// Record is the seat's outcome as a record of one game.
func (s Seat) Record() scoring.TypedRecord { return recordOf(s.Outcome) }

// Sum adds two records.
func Sum(a, b scoring.TypedRecord) scoring.TypedRecord {
	return scoring.TypedRecord{Wins: a.Wins + b.Wins, Losses: a.Losses + b.Losses, Draws: a.Draws + b.Draws}
}

// InOrder sorts recaps by when their leagues began.
func InOrder(recaps []*Recap) []*Recap {
	return slices.SortedStableFunc(slices.Values(recaps), func(a, b *Recap) int {
		return cmp.Or(a.Began.Compare(b.Began), cmp.Compare(a.League, b.League))
	})
}
