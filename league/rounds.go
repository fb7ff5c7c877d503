package league

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"podium/league/pairing"
	"podium/league/scoring"
)

// maxThreads keeps a large round from using up the server's threads and the bot's rate limit.
const maxThreads = 100

var errMostRounds = Refuse("A league can have %s rounds at most. Start the playoff with `/cut`, or end it with `/league finish`.", MaxRounds)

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
		return pairing.Quality{}, Refuse("Round %s is the last. Next comes `/cut`, `/league phase` or `/league finish`; or raise rounds with `/league set`.", len(e.Rounds))
	}
	if r := e.OpenRound(); r != nil {
		if open := e.Unreported(r.Number); len(open) > 0 && !force {
			return pairing.Quality{}, Refuse("%s\nWait for them, rule with `/result set`, or use `/pair force:True`: %s.", e.listUnreported(r, open), e.UnplayedCost())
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
		return Refuse("%s is in its playoff, whose tables are made as results become final. `/pairings` shows them.", l.Name)
	case l.OpenPlay():
		return Refuse("%s is open play, which has no rounds. Players log games with `/report`, or find a table with `/queue`.", l.Name)
	}
	return nil
}

// Unreported lists a round's tables that have no report and no result.
func (l *League) Unreported(round int) []*Table {
	return filter(l.TablesIn(round), (*Table).Unreported)
}

func (l *League) listUnreported(r *Round, open []*Table) Phrase {
	return Say("Round %s has %s with no result:%s", r.Number, Plural(len(open), "table"), l.listTables(open))
}

// listTables names the first few of some tables, a line each.
func (l *League) listTables(tables []*Table) Phrase {
	const shown = 8
	var lines Phrase
	for _, t := range tables[:min(shown, len(tables))] {
		lines = Say("%s\n- %s: %s", lines, l.Title(t), l.names(t.Present()))
	}
	if len(tables) > shown {
		lines = Say("%s\n- and %s more", lines, len(tables)-shown)
	}
	return lines
}

// UnplayedCost says what becomes of a table that has no report when its round closes.
func (l *League) UnplayedCost() Phrase {
	switch l.Settings().Unplayed {
	case UnplayedDraw:
		return Say("a table with no result is a draw")
	case UnplayedHold:
		return Say("a table with no result waits for a moderator")
	}
	return Say("a table with no result is a loss for everyone at it")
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
		return pairing.Quality{}, Refuse("A round needs at least %s players, and %s has %s. Players join with `/register`, or add them with `/player add`.", s.SmallestTable(), e.Name, len(active))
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
	e.log("Paired round %s: %s.", r.Number, Plural(len(seating.Tables), "table"))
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

func (e *Edit) roundToChange() (*Round, error) {
	if err := e.checkHasRounds(); err != nil {
		return nil, err
	}
	if r := e.OpenRound(); r != nil {
		return r, nil
	}
	return nil, Refuse("No round is open. `/pair` starts the next.")
}

// CloseRound closes the open round without pairing another.
func (e *Edit) CloseRound() error {
	r, err := e.roundToChange()
	if err != nil {
		return err
	}
	if open := e.Unreported(r.Number); len(open) > 0 {
		if err := e.ask("Close the round", Say("%s\nIf it closes now, %s.", e.listUnreported(r, open), e.UnplayedCost())); err != nil {
			return err
		}
	}
	e.closeRound(r)
	return nil
}

// Swap exchanges the places of two players in the open round. Their tables are made anew,
// so that nothing said at the old ones carries over.
func (e *Edit) Swap(a, b *Entrant) error {
	r, err := e.roundToChange()
	if err != nil {
		return err
	}
	var tables []*Table
	for _, p := range []*Entrant{a, b} {
		t := e.TableIn(p, r.Number)
		switch {
		case t == nil || p.Status != Active:
			return Refuse("%s is not in round %s.", p, r.Number)
		case !t.Solo() && (!t.Unreported() || len(t.Present()) < len(t.Seats)):
			return Refuse("%s already has a report or a result. Clear it with `/result clear` first.", e.Title(t))
		}
		tables = append(tables, t)
	}
	if a == b {
		return Refuse("Name two different players.")
	}
	tables = slices.Compact(tables)
	e.removeTables(tables)
	other := map[int]int{a.ID: b.ID, b.ID: a.ID}
	var concerned []int
	for _, old := range tables {
		players := seated(old)
		for i, id := range players {
			if other[id] != 0 {
				players[i] = other[id]
			}
		}
		concerned = append(concerned, players...)
		if old.Solo() {
			e.addSolo(r, players[0], old.Seats[0].Outcome, ByRuling)
		} else {
			e.openTable(e.addTable(&Table{Phase: r.Phase, Round: r.Number, Number: old.Number, Deadline: old.Deadline}, players...))
		}
	}
	e.announce(concerned, Say("Round %s: %s swapped the places of %s and %s. `/status` shows your table.", r.Number, e.Actor.Name, a, b))
	e.post(Post{Kind: PostPairings, Round: r.Number, Refresh: true})
	return nil
}

// Undo takes back the latest pairing, or the cut. The audit trail keeps any results that go with it.
func (e *Edit) Undo() error {
	if !e.Over() && e.Playoff() != nil {
		return e.undoCut()
	}
	if err := e.checkHasRounds(); err != nil {
		return err
	}
	r := e.Round(len(e.Rounds))
	if r == nil {
		return Refuse("No round has been paired yet.")
	}
	tables := slices.Clone(e.TablesIn(r.Number))
	if err := e.discard(tables, Say("round %s", r.Number)); err != nil {
		return err
	}
	e.cancelPlans()
	for _, t := range filter(tables, func(t *Table) bool { return t.Basis == ByPlan }) {
		if p := e.Entrant(t.Seats[0].Entrant); p.Status == Active {
			e.changeEntrant(p).Next = map[scoring.Outcome]Plan{scoring.Bye: AwardedBye, scoring.Missed: SitsOut}[t.Seats[0].Outcome]
		}
	}
	var unbegun Phrase
	if phase := e.CurrentPhase(); phase.ID != r.Phase { // or the round would be paired again in that phase
		unbegun = Say(" The %s phase, which was to follow, goes with them.", phase.Name)
		e.keepPhases(r.Phase)
	}
	e.Rounds = e.Rounds[:r.Number-1]
	delete(e.rounds, r)
	e.changes.RemovedRounds = append(e.changes.RemovedRounds, r.Number)
	for _, p := range filter(e.Entrants, func(p *Entrant) bool { return p.Returned >= r.Number }) {
		e.changeEntrant(p)
		p.Entered, p.Returned = min(p.Entered, len(e.Rounds)), len(e.Rounds)
	}
	e.Hold, e.NextPairing = Running, e.pairingAfter(e.Now)
	e.post(Post{Kind: PostPairings, Round: r.Number, Refresh: true})
	e.announce(nil, Say("%s took back the pairings of round %s.%s `/pair` pairs it again.", e.Actor.Name, r.Number, unbegun))
	return nil
}

// cancelPlans takes back the skips and byes for the next round, which would otherwise fall on the one being undone.
func (e *Edit) cancelPlans() {
	var players []int
	for _, p := range filter(e.Entrants, func(p *Entrant) bool { return p.Next != Plays }) {
		e.changeEntrant(p).Next = Plays
		players = append(players, p.ID)
	}
	if round := len(e.Rounds); len(players) > 0 {
		e.announce(players, Say("Skips and byes for round %s are cancelled, as round %s is to be paired again. Ask for yours again once it is.", round+1, round))
	}
}

// discard removes tables, asking first if any has a result or a report.
func (e *Edit) discard(tables []*Table, what Phrase) error {
	played := filter(tables, func(t *Table) bool { return !t.Solo() && !t.Unreported() })
	if len(played) > 0 {
		question := Say("Taking back %s removes %s. They stay in `/league log`.", what, Plural(len(played), "result"))
		if err := e.ask("Take it back", question); err != nil {
			return err
		}
	}
	for _, t := range played {
		result := t.Result()
		if !t.Settled() {
			result = e.Report(t.Report).Result
		}
		e.log("%s (%s): removed with its result: %s.", e.Title(t), e.names(seated(t)), e.Describe(result))
	}
	e.removeTables(tables)
	return nil
}

// Repost posts the tables being played again.
func (e *Edit) Repost() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	switch {
	case e.Playoff() != nil:
		e.post(Post{Kind: PostBracket})
	case len(e.Rounds) > 0:
		e.post(Post{Kind: PostPairings, Round: len(e.Rounds)})
	default:
		e.post(Post{Kind: PostOpening})
	}
	for _, t := range filter(e.Tables, func(t *Table) bool { return t.Unreported() && t.Thread == "" }) {
		e.openTable(t)
	}
	e.rescore()
	e.log("Posted the tables again.")
	return nil
}

// Share posts the standings or the pairings of a round at a player's wish. Round 0 is the present.
func (e *Edit) Share(kind PostKind, round int) {
	e.post(Post{Kind: kind, Round: round, Text: Say("Shared by %s", strings.TrimSpace(e.Actor.Name)), Expires: e.Now.Add(time.Hour)})
}

// NotePosted records that a round's pairings have reached the channel. If that took most
// of the round, the players get a whole one from now.
func (e *Edit) NotePosted(round int) {
	r := e.Round(round)
	if r == nil || !r.Posted.IsZero() {
		return
	}
	e.changeRound(r).Posted = e.Now
	lostMost := !r.Deadline.IsZero() && e.Now.Sub(r.Paired) > r.Deadline.Sub(e.Now)
	if fresh := e.deadlineFrom(e.Now); r.Open && lostMost && fresh.After(r.Deadline) {
		e.moveDeadline(fresh, Say("The pairings were posted late"))
	}
}

// NoteThread records a table's thread; an empty one means that it has gone.
func (e *Edit) NoteThread(table int, thread string) {
	t := e.Table(table)
	if t != nil {
		e.changeTable(t).Thread = thread
	}
	if thread != "" && (t == nil || t.Final) {
		e.post(Post{Kind: PostCloseThread, Table: table, Thread: thread})
	}
}
