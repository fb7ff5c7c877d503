package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

// Appended is what Append did. It counts rounds, or in open play games.
type Appended struct {
	Added, Known int
	Differing    int // of those known, which the file has other results for
	Newcomers    []int
}

// Repeats says what becomes of those of a file's rounds or games that may be ones which the league has.
type Repeats string

// The choices.
const (
	AskAboutRepeats Repeats = ""
	SkipRepeats     Repeats = "skip"
	AddRepeats      Repeats = "add"
)

// MayRepeat is the error of an Append that has to be told what becomes of such rounds or games.
type MayRepeat struct{ phrase.Phrase }

func (m MayRepeat) Error() string { return m.String() }

// Append adds the results of a file, which must have passed Validate, as the league's next rounds
// or games. Those that the league surely has are passed over, so a sheet can be added as it grows.
func (e *Edit) Append(data Data, repeats Repeats) (done Appended, err error) {
	file := Open(data)
	if err := e.checkAppendable(file); err != nil {
		return done, err
	}
	ids, err := e.matchEntrants(file)
	if err != nil {
		return done, err
	}
	all := e.additionsFrom(file, ids)
	doubtful := filter(all, func(a *addition) bool { return !a.alone() && !a.sure })
	if len(doubtful) > 0 && repeats == AskAboutRepeats {
		return done, e.askAboutRepeats(file, doubtful)
	}
	fresh := filter(all, func(a *addition) bool { return a.alone() || !a.sure && repeats == AddRepeats })
	done.Added, done.Known = len(fresh), len(all)-len(fresh)
	if repeats == SkipRepeats {
		done.Differing = count(doubtful, func(a *addition) bool { return keyOf(a.respelt) != keyOf(a.twin.respelt) })
	}
	switch {
	case len(fresh) == 0 && done.Differing > 0:
		return done, phrase.Refuse("%s has every game of this file already, so nothing was added. "+
			"Some have other results in the file; correct those with `/result set`.", e.Name)
	case len(fresh) == 0:
		return done, phrase.Refuse("%s has every result of this file already, so nothing was added. "+
			"If a game really was played again, give it a date of its own.", e.Name)
	}
	if err := e.checkRoom(len(fresh)); err != nil {
		return done, err
	}
	for _, b := range fresh {
		for _, t := range b.tables {
			for _, seat := range t.Seats {
				if err := e.admitFromFile(file.Entrant(seat.Entrant), ids, &done); err != nil {
					return done, err
				}
			}
		}
		e.addFromFile(b, ids)
	}
	if err := e.addAdjustmentsFrom(file, ids, &done); err != nil {
		return done, err
	}
	e.reviveFromFile(file, ids)
	return done, e.tellAppended(done)
}

// additionsFrom lists a file's rounds or games, each with the league's own that it is or may be.
func (l *League) additionsFrom(file *League, ids map[int]int) []*addition {
	shared := map[int]bool{}
	for _, id := range ids {
		shared[id] = id > 0
	}
	isShared := func(id int) bool { return shared[id] }
	all := file.additions(func(id int) int { return ids[id] }, isShared)
	findTwins(all, l.additions(func(id int) int { return id }, isShared))
	return all
}

func (l *League) askAboutRepeats(file *League, doubtful []*addition) error {
	const shown = 5
	lines := []phrase.Phrase{phrase.Say("Some results of this file look like ones that %s has already, and adding them could count them twice:", l.Name)}
	for _, a := range doubtful[:min(shown, len(doubtful))] {
		filed, own := a.tables[0], a.twin.tables[0]
		if own.Open() {
			lines = append(lines, phrase.Say("- The file's game of %s looks like game %s, of %s.",
				file.Names(filed.Seated()), own.Number, l.Names(own.Seated())))
		} else {
			lines = append(lines, phrase.Say("- The file's round %s looks like round %s.", filed.Round, own.Round))
		}
	}
	if len(doubtful) > shown {
		lines = append(lines, phrase.Say("- There are %s more like those.", len(doubtful)-shown))
	}
	advice := phrase.Say("Are they the same, or were they played again? If a name is spelt another way now, cancel and spell it as before.")
	return MayRepeat{phrase.Join("\n", append(lines, advice)...)}
}

func (l *League) checkAppendable(file *League) error {
	switch {
	case l.Over():
		return l.checkRunning()
	case !file.Created.IsZero(), file.TableOnly():
		return phrase.Refuse("Only a file of games can be added to a league. Import a league.json or a final table in a channel of its own.")
	case l.Playoff() != nil || file.Playoff() != nil:
		return phrase.Refuse("Nothing can be added to a league after its cut, and a playoff cannot be added. Make it with `/cut`, and enter its results with `/result set`.")
	case !l.oneField() || !file.oneField():
		return phrase.Refuse("A file cannot be added where there are groups, a fresh table or players who advance. Pair the rounds here, and enter their results with `/result set`.")
	case file.OpenPlay() && !l.OpenPlay():
		return phrase.Refuse("%s is played in rounds, and the file has no usable ones. Give it a round column, or add a round at a time.", l.Name)
	case file.Settings().Preset != l.Settings().Preset:
		return phrase.Refuse("%s is scored as %s, and so is whatever is added to it. Leave the preset out.", l.Name, l.Settings().Preset)
	}
	return nil
}

func (l *League) checkRoom(more int) error {
	planned, ends := l.RoundsToCome()
	switch {
	case l.OpenPlay() && len(l.Games())+more > MaxGames:
		return phrase.Refuse("A season can hold %s games at most.", MaxGames)
	case l.OpenPlay():
	case l.OpenRound() != nil:
		return phrase.Refuse("%s is still open. Close it with `/round close`, or take it back with `/round undo`, and add the file then.", l.LastBatch().Title())
	case l.LastRound()+more > MaxRounds:
		return errMostRounds
	case ends && more > len(planned):
		return phrase.Refuse("The file has %s new {round|rounds}, and %s plans only %s more. Raise rounds with `/league set` first.", more, l.Name, len(planned))
	}
	return nil
}

// admitFromFile makes sure that a player of the file has a record, which is in the standings from now on.
func (e *Edit) admitFromFile(from *Entrant, ids map[int]int, done *Appended) error {
	if ids[from.ID] < 0 {
		if e.SelectEntrants().Len() >= MaxPlayers {
			return phrase.Refuse("%s has %s players, which is the most that a league can hold.", e.Name, MaxPlayers)
		}
		p := e.addEntrant(&Entrant{Member: from.Member, Unseen: from.Account != "", Status: from.Status, Entered: e.LastRound(), Returned: e.LastRound()})
		if ids[from.ID] = p.ID; p.Status != StandIn {
			done.Newcomers = append(done.Newcomers, p.ID)
		}
	}
	p := e.Entrant(ids[from.ID])
	p.Placed, p.FileName, p.Deck = true, cmp.Or(p.FileName, from.FileName), cmp.Or(p.Deck, from.Deck)
	return nil
}

// addAdjustmentsFrom gives those of a file's points by hand that their players do not have yet.
func (e *Edit) addAdjustmentsFrom(file *League, ids map[int]int, done *Appended) error {
	for _, from := range filter(file.Entrants(), func(p *Entrant) bool { return len(p.Adjustments) > 0 }) {
		if err := e.admitFromFile(from, ids, done); err != nil {
			return err
		}
		p := e.Entrant(ids[from.ID])
		unmatched := slices.Clone(p.Adjustments)
		for _, given := range from.Adjustments {
			if at := slices.IndexFunc(unmatched, func(a Adjustment) bool { return a.Points == given.Points && a.Reason == given.Reason }); at >= 0 {
				unmatched = slices.Delete(unmatched, at, at+1)
				continue
			}
			given.Round = e.latestPeriod()
			p.Adjustments = append(p.Adjustments, given)
		}
		if len(p.Adjustments) > MaxAdjustments {
			return phrase.Refuse("%s would have points by hand more than %s times, which is the most.", p, MaxAdjustments)
		}
	}
	return nil
}

// reviveFromFile brings back the imported players who were only missing from a week. A member's own drop stands.
func (e *Edit) reviveFromFile(file *League, ids map[int]int) {
	for _, from := range file.WithStatus(Active) {
		if p := e.Entrant(ids[from.ID]); p != nil && p.Status == Dropped && p.Linkable() {
			p.Status, p.StruckOut, p.Returned = Active, 0, e.LastRound()
		}
	}
}

func (e *Edit) addFromFile(b *addition, ids map[int]int) {
	phase := e.NextPhase()
	if r := e.OpenRound(); r != nil { // only the last can stay open
		r.Open = false
	}
	if phase.Planned = false; !e.OpenPlay() {
		open := slices.ContainsFunc(b.tables, (*Table).Unreported)
		e.AddRound(&Round{Number: e.LastRound() + 1, Phase: phase.ID, Open: open})
	}
	for _, from := range b.tables {
		t := from.Detached()
		if t.Phase, t.Round = phase.ID, e.LastRound(); t.Open() {
			e.LastGame++
			t.Number = e.LastGame
		}
		for i := range t.Seats {
			t.Seats[i].Entrant = ids[t.Seats[i].Entrant]
		}
		for i := range t.Bonuses {
			t.Bonuses[i].Entrant = ids[t.Bonuses[i].Entrant]
		}
		e.addTable(t).Created = from.Created
	}
}

func (e *Edit) tellAppended(done Appended) error {
	if e.OpenPlay() {
		e.announce(nil, phrase.Say("%s added %s {game|games} from a file.", e.Actor, done.Added))
	} else {
		e.announce(nil, phrase.Say("%s added %s {round|rounds} from a file.", e.Actor, done.Added))
	}
	if slices.ContainsFunc(done.Newcomers, func(id int) bool { return e.Entrant(id).Linkable() }) {
		e.offerLinks()
	}
	if e.OpenRound() == nil {
		e.post(Post{Kind: PostStandings, Round: e.LastRound()})
		return nil
	}
	e.postTables()
	if e.PairingSchedule == "" {
		return nil
	}
	return e.followSchedule(&Header{})
}
