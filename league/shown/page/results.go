package page

import (
	"fmt"
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/shown/board"
)

// Results is the pairings and results, latest first.
type Results struct {
	Rounds []Round
	Note   phrase.Phrase // says what there was no room for
}

// Round is a round, a stage of a playoff with no bracket, or a run of open play's games.
type Round struct {
	Title, Status phrase.Phrase
	Open          bool // shown without a tap
	Cards         []Card
	Absences      []Absence
}

// Absence is those who have no table in a round, for one reason.
type Absence struct {
	Reason phrase.Phrase
	Names  phrase.Phrase
}

// Card is a match or a pod.
type Card struct {
	Title phrase.Phrase
	Seats []Seat
	Note  phrase.Phrase
	Live  bool // it has no result yet
}

// Seat is one player on a card.
type Seat struct {
	Seed    int
	Name    string        // empty for a seat that is still to be won
	Figure  phrase.Phrase // games won, or a place
	Won     bool
	Details phrase.Phrase // a deck, and bonuses
}

const gamesInRun = 50

func resultsOf(l *league.League, seats int) (results Results) {
	left := 0
	for _, run := range slices.Backward(runsOf(l)) {
		if seats <= 0 {
			left += len(run.tables)
			continue
		}
		for _, t := range run.tables {
			seats -= len(t.Seats) + len(t.Bonuses)
		}
		round := run.round(l, cardOf)
		round.Open = round.Open || len(results.Rounds) == 0 && l.Bracket() == nil
		results.Rounds = append(results.Rounds, round)
	}
	if left > 0 {
		results.Note = phrase.Say("The page has no room for %s {table|tables} from earlier on. They all count.", left)
	}
	return results
}

// run is some tables that share a heading.
type run struct {
	title, status phrase.Phrase
	current       bool
	tables        []*league.Table
}

func runOf(l *league.League, r *league.Round) run {
	own := run{title: board.RoundTitle(l, r.Number), current: r.Open && !l.Over(), tables: l.TablesIn(r.Number)}
	if own.current && !r.Deadline.IsZero() {
		own.status = phrase.Say("Play by %s", r.Deadline.In(l.Location()))
	}
	return own
}

func (r run) round(l *league.League, card func(*league.League, *league.Table) Card) Round {
	round := Round{Title: r.title, Status: r.status, Open: r.current, Absences: absencesOf(l, r.tables)}
	for _, t := range r.tables {
		if !t.Solo() {
			round.Cards = append(round.Cards, card(l, t))
		}
	}
	return round
}

// runsOf groups every table that is not in a bracket, earliest first.
func runsOf(l *league.League) (runs []run) {
	for _, r := range l.Rounds() {
		runs = append(runs, runOf(l, r))
	}
	for games := range slices.Chunk(l.Games(), gamesInRun) {
		title := l.Title(games[0])
		if len(games) > 1 {
			title = phrase.Say("Games %s to %s", games[0].Number, games[len(games)-1].Number)
		}
		slices.Reverse(games)
		runs = append(runs, run{title: title, tables: games})
	}
	if l.Bracket() != nil {
		return runs
	}
	for stage := 1; len(l.TablesIn(l.LastRound()+stage)) > 0; stage++ {
		runs = append(runs, run{title: phrase.Say("Playoff round %s", stage), tables: l.TablesIn(l.LastRound() + stage)})
	}
	return runs
}

func absencesOf(l *league.League, tables []*league.Table) (absences []Absence) {
	absent := map[string][]int{}
	for _, t := range tables {
		if !t.Solo() {
			continue
		}
		reason := board.Absence(t)
		if absent[reason.Format] == nil {
			absences = append(absences, Absence{Reason: reason})
		}
		absent[reason.Format] = append(absent[reason.Format], t.Seats[0].Entrant)
	}
	for i, a := range absences {
		absences[i].Names = l.Names(absent[a.Reason.Format])
	}
	return absences
}

// pairingOf is a table's card with nothing of its result.
func pairingOf(l *league.League, t *league.Table) Card {
	card := Card{Title: phrase.Say("Table %s", t.Number)}
	if t.InOpenPlay() {
		card.Title = l.Title(t)
	} else if group := l.GroupAt(t); group != 0 {
		card.Title = phrase.Say("Table %s · Group %s", t.Number, group)
	}
	for _, seat := range t.Seats {
		shown := Seat{Name: l.Entrant(seat.Entrant).Name}
		if t.Kind == league.InPlayoff {
			shown.Seed = l.Playoff().SeedOf(seat.Entrant)
		}
		card.Seats = append(card.Seats, shown)
	}
	return card
}

func cardOf(l *league.League, t *league.Table) Card {
	card := pairingOf(l, t)
	card.Note, card.Live = board.TableNote(l, t), !t.Settled() && !l.Over()
	for i, seat := range t.Seats {
		shown := &card.Seats[i]
		shown.Won, shown.Figure, shown.Details = seat.Outcome == scoring.Win, figureOf(t, seat), detailsOf(l, t, seat)
	}
	return card
}

func figureOf(t *league.Table, seat league.Seat) phrase.Phrase {
	if t.Settled() && !t.Forfeit && t.Result().Games() != "" && seat.Outcome != scoring.Missed {
		return phrase.Say("%s", seat.GameWins)
	}
	return board.SeatNote(t, seat)
}

// detailsOf has a seat's bonuses, and its deck where that is not the one in the standings.
func detailsOf(l *league.League, t *league.Table, seat league.Seat) phrase.Phrase {
	var details []phrase.Phrase
	if deck := visibleDeck(l, seat.Deck); deck.Name != "" && seat.Deck != l.Entrant(seat.Entrant).Deck {
		details = append(details, phrase.Say("%s", deck.Name))
	}
	if t.Settled() {
		for _, line := range t.BonusLines(seat.Entrant) {
			details = append(details, phrase.Say("%s %s", line.Name, fmt.Sprintf("%+d", line.Points)))
		}
	}
	return phrase.Join(" · ", details...)
}
