package league

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"podium/league/pairing"
	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// maxThreads keeps a large round from using up the server's threads and the bot's rate limit.
const maxThreads = 100

var errMostRounds = phrase.Refuse("A league can have %s rounds at most. Start the playoff with `/cut`, or end it with `/league finish`.", MaxRounds)

// Pair closes the open round and pairs the next. The quality's notes name tables by their
// index in TablesIn, and players by entrant ID.
func (e *Edit) Pair(force bool) (pairing.Quality, error) {
	if err := e.checkHasRounds(); err != nil {
		return pairing.Quality{}, err
	}
	if len(e.Rounds) >= MaxRounds {
		return pairing.Quality{}, errMostRounds
	}
	if e.PlayedOut() {
		return pairing.Quality{}, phrase.Refuse("Round %s is the last. Next comes `/cut`, `/league phase` or `/league finish`; or raise rounds with `/league set`.", len(e.Rounds))
	}
	if r := e.OpenRound(); r != nil {
		if open := e.Unreported(r.Number); len(open) > 0 && !force {
			return pairing.Quality{}, phrase.Refuse("%s\nWait for them, rule with `/result set`, or use `/pair force:True`: %s.", e.listUnreported(r, open), e.UnplayedCost())
		}
		e.closeRound(r)
	}
	return e.pairNext()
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

// Unreported lists a round's tables that have no report and no result.
func (l *League) Unreported(round int) []*Table {
	return filter(l.TablesIn(round), (*Table).Unreported)
}

func (l *League) listUnreported(r *Round, open []*Table) phrase.Phrase {
	return phrase.Say("Round %s has %s with no result:%s", r.Number, phrase.Count(len(open), "table"), l.listTables(open))
}

// listTables names the first few of some tables, a line each.
func (l *League) listTables(tables []*Table) phrase.Phrase {
	const shown = 8
	var lines phrase.Phrase
	for _, t := range tables[:min(shown, len(tables))] {
		lines = phrase.Say("%s\n- %s: %s", lines, l.Title(t), l.Names(t.Present()))
	}
	if len(tables) > shown {
		lines = phrase.Say("%s\n- and %s more", lines, len(tables)-shown)
	}
	return lines
}

// UnplayedCost says what becomes of a table that has no report when its round closes.
func (l *League) UnplayedCost() phrase.Phrase {
	switch l.Settings().Unplayed {
	case settings.UnplayedDraw:
		return phrase.Say("a table with no result is a draw")
	case settings.UnplayedHold:
		return phrase.Say("a table with no result waits for a moderator")
	}
	return phrase.Say("a table with no result is a loss for everyone at it")
}

// PairingRequest describes the next round for some players, best ranked first.
func (l *League) PairingRequest(players []Standing) pairing.Request {
	s, number := l.Settings(), len(l.Rounds)+1
	request := pairing.Request{
		Mode: s.Pairing, TableSize: s.TableSize(), LeftoverByes: s.LeftoverByes,
		RoundsAfter: max(0, s.Rounds-l.RoundsIn(l.CurrentPhase())-1),
		Seed:        rand.NewPCG(l.Seed, uint64(number)).Uint64(),
	}
	for _, row := range players {
		player := pairing.Player{ID: row.Entrant.ID, Points: int64(math.Round(row.Points))}
		for _, t := range l.TablesOf(row.Entrant) {
			switch t.Seat(player.ID).Outcome {
			case scoring.Bye:
				player.Byes++
			case scoring.Missed:
				player.Missed++
			}
		}
		request.Players = append(request.Players, player)
	}
	for _, t := range l.Tables {
		if present := t.Present(); len(present) > 1 {
			request.History = append(request.History, present)
		}
	}
	return request
}

func (e *Edit) pairNext() (pairing.Quality, error) {
	s := e.Settings()
	active := filter(e.Standings().Rows, func(row Standing) bool { return row.Entrant.Status == Active })
	playing := filter(active, func(row Standing) bool { return row.Entrant.Next == Plays })
	if len(active) < s.SmallestTable() {
		return pairing.Quality{}, phrase.Refuse("A round needs at least %s players, and %s has %s. Players join with `/register`, or add them with `/player add`.", s.SmallestTable(), e.Name, len(active))
	}
	seating, err := pairing.Pair(e.PairingRequest(playing))
	if errors.Is(err, pairing.ErrTooFew) { // the rest skip or have byes
		for _, row := range playing {
			seating.Byes = append(seating.Byes, row.Entrant.ID)
		}
	} else if err != nil {
		return pairing.Quality{}, err
	}

	r := e.changeRound(&Round{
		Number: len(e.Rounds) + 1, Phase: e.CurrentPhase().ID, Paired: e.Now, Open: true,
		Deadline: e.deadlineFrom(e.Now), Threads: s.Threads && len(seating.Tables) <= maxThreads,
	})
	e.Rounds = append(slices.Clip(e.Rounds), r)
	e.Hold, e.NextPairing = Running, time.Time{}
	e.post(Post{Kind: PostPairings, Round: r.Number})
	for i, players := range seating.Tables {
		e.openTable(e.addTable(&Table{Phase: r.Phase, Round: r.Number, Number: i + 1, Deadline: r.Deadline}, players...))
	}
	for _, id := range seating.Byes {
		e.addSolo(r, id, scoring.Bye, ByPairing)
	}
	for _, row := range active {
		switch p := row.Entrant; p.Next {
		case SitsOut:
			e.addSolo(r, p.ID, scoring.Missed, ByPlan)
			e.changeEntrant(p).Next = Plays
		case AwardedBye:
			e.addSolo(r, p.ID, scoring.Bye, ByPlan)
			e.changeEntrant(p).Next = Plays
		}
	}
	if !r.Threads && len(seating.Tables) <= maxThreads { // opening a thread would have found out
		e.post(Post{Kind: PostRollCall, Players: slices.Concat(seating.Tables...)})
	}
	e.log("Paired round %s: %s.", r.Number, phrase.Count(len(seating.Tables), "table"))
	e.rescore()
	return seating.Quality, nil
}

// openTable gives a table its own message, unless its round's pairings are all it gets.
func (e *Edit) openTable(t *Table) {
	switch r := e.Round(t.Round); {
	case r == nil:
		e.post(Post{Kind: PostTable, Table: t.ID, Threaded: e.Settings().Threads})
	case r.Threads:
		e.post(Post{Kind: PostTable, Table: t.ID, Threaded: true})
	}
}

// Meetings counts how often two entrants shared a table before a round.
func (l *League) Meetings(a, b, before int) int {
	return count(l.byEntrant[a], func(t *Table) bool {
		return t.Round < before && t.Seat(b) != nil && t.Seat(a).Outcome != scoring.Missed && t.Seat(b).Outcome != scoring.Missed
	})
}
