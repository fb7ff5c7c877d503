package league

import (
	"slices"
	"time"

	"podium/league/pairing"
	"podium/league/phrase"
)

// Round is one pairing of the whole field. Numbers count from 1 across phases.
type Round struct {
	Number   int       `json:"number"`
	Phase    int       `json:"phase"`
	Minutes  int       `json:"minutes,omitempty"` // on its clock, if it has one
	Paired   time.Time `json:"paired,omitzero"`
	Deadline time.Time `json:"deadline,omitzero"`
	Extended bool      `json:"extended,omitempty"` // a moderator set the deadline
	Open     bool      `json:"open,omitempty"`
	Cards    bool      `json:"cards,omitempty"`  // each table has a message of its own
	Closed   bool      `json:"closed,omitempty"` // pairing it closed the round before, which undoing it takes back
	Began    bool      `json:"began,omitempty"`  // pairing it began a planned phase, which undoing it plans again
	Along    bool      `json:"along,omitempty"`  // it is in a batch with the round before
	Prior    Prior     `json:"prior,omitzero"`
}

func (r *Round) key() int { return r.Number }

// Detached is a copy that shares nothing which an edit may write to.
func (r *Round) Detached() *Round {
	own := *r
	own.Prior.Entries = slices.Clone(r.Prior.Entries)
	if r.Prior.Calendar != nil {
		own.Prior.Calendar = new(*r.Prior.Calendar)
	}
	return &own
}

// maxCards keeps a large round from using up the server's threads and the bot's rate limit.
const maxCards = 100

var errMostRounds = phrase.Refuse("A league can have %s rounds at most. Start the playoff with `/cut`, or end it with `/league finish`.", MaxRounds)

// Rounds lists the rounds that have been paired.
func (l *League) Rounds() []*Round { return l.rounds.handAll(l.rounds.list) }

// LastRound is the number of the latest round, or 0 before the first.
func (l *League) LastRound() int { return len(l.rounds.list) }

// Round returns a paired round, or nil.
func (l *League) Round(number int) *Round {
	if number < 1 || number > l.LastRound() {
		return nil
	}
	return l.rounds.hand(l.rounds.list[number-1])
}

// OpenRound returns the round being played, which is the last of its batch, or nil.
func (l *League) OpenRound() *Round {
	if r := l.Round(l.LastRound()); r != nil && r.Open {
		return r
	}
	return nil
}

// Unreported lists the tables of a round's batch that have no report and no result.
func (l *League) Unreported(round int) []*Table {
	return l.SelectBatch(round).Where((*Table).Unreported)
}

// Pair closes the open batch and pairs the next. The quality's notes name tables by their index
// among those of BatchTables that are not of one, and players by entrant ID.
func (e *Edit) Pair(force bool) (pairing.Quality, error) {
	if err := e.checkHasRounds(); err != nil {
		return pairing.Quality{}, err
	}
	if e.LastRound() >= MaxRounds {
		return pairing.Quality{}, errMostRounds
	}
	if e.PlayedOut() {
		return pairing.Quality{}, phrase.Refuse("Round %s is the last. `/league show` says what can follow it; or raise rounds with `/league set`.", e.LastRound())
	}
	if err := e.askToEndCheckIn(); err != nil {
		return pairing.Quality{}, err
	}
	e.prior.Calendar = &Calendar{Hold: e.Hold, NextPairing: e.NextPairing, Break: e.Break}
	r := e.OpenRound()
	if r != nil {
		if err := e.checkMayClose(r, force); err != nil {
			return pairing.Quality{}, err
		}
		e.closeRound(r)
	}
	drawing := e.RoundsIn(e.NextPhase()) == 0
	quality, err := e.pairNext(r != nil)
	if doubt := e.groupsPastTheCut(); err == nil && drawing && !doubt.Empty() {
		err = e.ask(AskCut, phrase.Say("Pair anyway"), doubt)
	}
	return quality, err
}

func (e *Edit) checkMayClose(r *Round, force bool) error {
	switch {
	case len(e.Unreported(r.Number)) == 0:
	case !force && (e.AdvancesNext() || e.Settings().EndsSeasons()): // where closing may leave nobody to pair
		return phrase.Refuse("%s\nWait for them, rule with `/result set`, or use `/round close`: %s.", e.listUnreported(r), e.UnplayedCost())
	case !force:
		return phrase.Refuse("%s\nWait for them, rule with `/result set`, or use `/pair force:True`: %s.", e.listUnreported(r), e.UnplayedCost())
	case !e.inPlay(r): // the force may well have been meant for the round before
		return e.ask(AskClose, phrase.Say("Close it and pair"), phrase.Say("%s was paired %s, and nobody has reported a result in it. If it closes now, %s.", e.LastBatch().Title(), r.Paired, e.UnplayedCost()))
	}
	return nil
}

func (l *League) checkHasRounds() error {
	switch {
	case l.Over():
		return l.checkRunning()
	case l.Playoff() != nil:
		return phrase.Refuse("%s is in its playoff, whose tables are made as results become final. `/pairings` shows them.", l.Name)
	case l.OpenPlay():
		return phrase.Refuse("%s is open play, which has no rounds. Players log games with `/report`, or find a table with `/queue`.", l.Name)
	}
	return nil
}

func (e *Edit) seatInRound(r *Round, number int, players []int) *Table {
	t := e.addTable(&Table{Phase: r.Phase, Round: r.Number, Number: number, Deadline: e.windowUntil(r.Deadline)}, players...)
	if r.OnClock() {
		e.startClock(r, t)
	}
	e.openTable(t)
	return t
}

func (l *League) nextTableNumber(r *Round) int {
	number := 1
	l.SelectRound(r.Number).Each(func(t *Table) { number = max(number, t.Number+1) })
	return number
}

// Meetings counts how often two entrants shared a table before a round, since any fresh table.
func (l *League) Meetings(a, b, before int) int {
	from := l.TableStart(min(before, l.LastRound()))
	return l.SelectTablesOf(a).Count(func(t *Table) bool { return between(t.Round, from, before-1) && t.Plays(a) && t.Plays(b) })
}
