package league

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"podium/league/pairing"
	"podium/league/phrase"
	"podium/league/scoring"
)

// Round is one pairing of the whole field. Numbers count from 1 across phases.
type Round struct {
	Number   int       `json:"number"`
	Phase    int       `json:"phase"`
	Paired   time.Time `json:"paired,omitzero"`
	Deadline time.Time `json:"deadline,omitzero"`
	Extended bool      `json:"extended,omitempty"` // a moderator set the deadline
	Open     bool      `json:"open,omitempty"`
	Cards    bool      `json:"cards,omitempty"`  // each table has a message of its own
	Closed   bool      `json:"closed,omitempty"` // pairing it closed the round before, which undoing it takes back
	Began    bool      `json:"began,omitempty"`  // pairing it began a planned phase, which undoing it plans again
}

func (r *Round) key() int { return r.Number }

func (r *Round) detached() *Round { return new(*r) }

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

// OpenRound returns the round being played, or nil.
func (l *League) OpenRound() *Round {
	if r := l.Round(l.LastRound()); r != nil && r.Open {
		return r
	}
	return nil
}

// Unreported lists a round's tables that have no report and no result.
func (l *League) Unreported(round int) []*Table {
	return l.tables.where(l.byRound.get(round), (*Table).Unreported)
}

// Pair closes the open round and pairs the next. The quality's notes name tables by their
// index in TablesIn, and players by entrant ID.
func (e *Edit) Pair(force bool) (pairing.Quality, error) {
	if err := e.checkHasRounds(); err != nil {
		return pairing.Quality{}, err
	}
	if e.LastRound() >= MaxRounds {
		return pairing.Quality{}, errMostRounds
	}
	if e.PlayedOut() {
		return pairing.Quality{}, phrase.Refuse("Round %s is the last. Next comes `/cut`, `/league phase` or `/league finish`; or raise rounds with `/league set`.", e.LastRound())
	}
	r := e.OpenRound()
	if r != nil {
		if err := e.checkMayClose(r, force); err != nil {
			return pairing.Quality{}, err
		}
		e.closeRound(r)
	}
	return e.pairNext(r != nil)
}

func (e *Edit) checkMayClose(r *Round, force bool) error {
	switch {
	case len(e.Unreported(r.Number)) == 0:
	case !force:
		return phrase.Refuse("%s\nWait for them, rule with `/result set`, or use `/pair force:True`: %s.", e.listUnreported(r), e.UnplayedCost())
	case !e.inPlay(r): // the force may well have been meant for the round before
		return e.ask(AskClose, phrase.Say("Close it and pair"), phrase.Say("Round %s was paired %s, and nobody has reported a result in it. If it closes now, %s.", r.Number, r.Paired, e.UnplayedCost()))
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

// PairingRequest describes the next round for some players, best ranked first.
func (l *League) PairingRequest(players []Standing) pairing.Request {
	return l.requestIn(l.NextPhase(), players)
}

func (l *League) requestIn(phase *Phase, players []Standing) pairing.Request {
	s := &phase.Settings
	request := pairing.Request{
		Mode: s.Pairing, TableSize: s.TableSize(), LeftoverByes: s.LeftoverByes,
		RoundsAfter: max(0, s.Rounds-l.RoundsIn(phase)-1),
		Seed:        rand.NewPCG(l.Seed, uint64(l.LastRound()+1)).Uint64(),
	}
	rankBy := l.ScoredPhase().Settings.RankBy
	for _, row := range players {
		player := pairing.Player{ID: row.Entrant.ID, Points: rankBy.ForPairing(row.Score)}
		for t := range l.tables.look(l.byEntrant.get(player.ID)) {
			if outcome := t.Seat(player.ID).Outcome; outcome == scoring.Bye {
				player.Byes++
			} else if outcome == scoring.Missed {
				player.Missed++
			}
		}
		request.Players = append(request.Players, player)
	}
	for p := range l.entrants.look(l.entrants.list) {
		if p.Next != Plays && !slices.ContainsFunc(players, func(row Standing) bool { return row.Entrant.ID == p.ID }) {
			request.Away = append(request.Away, p.ID)
		}
	}
	for t := range l.tables.look(l.tables.list) {
		// A round robin is of its own phase, whoever has met before it.
		if present := t.Present(); len(present) > 1 && (s.Pairing != pairing.RoundRobin || t.Phase == phase.ID) {
			request.History = append(request.History, present)
		}
	}
	return request
}

func (l *League) activeRows() []Standing {
	return filter(l.Standings().Rows, func(row Standing) bool { return row.Entrant.Status == Active })
}

func (e *Edit) pairNext(justClosed bool) (pairing.Quality, error) {
	struck, phase := e.strikeOut(), e.NextPhase()
	if e.PlayedOut() {
		return pairing.Quality{}, phrase.Refuse("Strikes drop %s, and everyone else has met. Next comes `/cut` or `/league finish`.", e.Names(struck))
	}
	s := &phase.Settings
	if players := e.CountStatus(Active); players < s.SmallestTable() {
		var after phrase.Phrase
		if len(struck) > 0 {
			after = phrase.Say("Strikes drop %s.", e.Names(struck))
		}
		return pairing.Quality{}, phrase.Refusal{Phrase: phrase.Join(" ", after,
			phrase.Say("A round needs at least %s players, and %s has %s. Players join with `/register`, or add them with `/player add`.", s.SmallestTable(), e.Name, players))}
	}
	active := e.activeRows()
	playing := filter(active, func(row Standing) bool { return row.Entrant.Next == Plays })
	seating, err := pairing.Pair(e.PairingRequest(playing))
	if errors.Is(err, pairing.ErrTooFew) { // the rest skip or have byes
		for _, row := range playing {
			seating.Byes = append(seating.Byes, row.Entrant.ID)
		}
	} else if err != nil {
		return pairing.Quality{}, err
	}
	began := phase.Planned
	if began {
		phase.Planned = false
		e.announcePhase()
	}

	r := e.rounds.add(&Round{
		Number: e.LastRound() + 1, Phase: phase.ID, Paired: e.Now, Open: true, Closed: justClosed, Began: began,
		Deadline: e.deadlineFrom(e.Now), Cards: s.Threads && len(seating.Tables) <= maxCards,
	})
	e.run()
	e.post(Post{Kind: PostPairings, Round: r.Number})
	for i, players := range seating.Tables {
		e.seatInRound(r, i+1, players)
	}
	for _, id := range seating.Byes {
		e.addSolo(r, id, scoring.Bye, ByPairing)
	}
	for _, row := range active {
		if p := row.Entrant; p.Next != Plays {
			e.addSolo(r, p.ID, plannedOutcomes[p.Next], ByPlan)
			p.Next = Plays
		}
	}
	e.note("Paired round %s: %s.", r.Number, phrase.Count(len(seating.Tables), "table"))
	return seating.Quality, nil
}

var plannedOutcomes = map[Plan]scoring.Outcome{SitsOut: scoring.Missed, AwardedBye: scoring.Bye}

func (e *Edit) seatInRound(r *Round, number int, players []int) *Table {
	t := e.addTable(&Table{Phase: r.Phase, Round: r.Number, Number: number, Deadline: e.windowUntil(r.Deadline)}, players...)
	e.openTable(t)
	return t
}

// Meetings counts how often two entrants shared a table before a round.
func (l *League) Meetings(a, b, before int) int {
	return l.tables.count(l.byEntrant.get(a), func(t *Table) bool { return t.Round < before && t.Plays(a) && t.Plays(b) })
}
