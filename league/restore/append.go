package restore

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/roster"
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
func Append(e *league.Edit, data league.Data, repeats Repeats) (done Appended, err error) {
	if data, err = Identify(data, e.Name, e.FormerNames()); err != nil {
		return done, err
	}
	file := league.FromData(data)
	if err := checkAppendable(e.League, file); err != nil {
		return done, err
	}
	ids, added := matchEntrants(e.League, file), map[int]int{}
	all := additionsFrom(e.League, file, ids)
	doubtful := lists.Filter(all, func(a *addition) bool { return !a.alone() && !a.sure })
	if len(doubtful) > 0 && repeats == AskAboutRepeats {
		return done, askAboutRepeats(e.League, file, doubtful)
	}
	fresh := lists.Filter(all, func(a *addition) bool { return a.alone() || !a.sure && repeats == AddRepeats })
	done.Added, done.Known = len(fresh), len(all)-len(fresh)
	if repeats == SkipRepeats {
		done.Differing = lists.Count(doubtful, func(a *addition) bool { return keyOf(a.respelt) != keyOf(a.twin.respelt) })
	}
	switch {
	case len(fresh) == 0 && done.Differing > 0:
		return done, phrase.Refuse("%s has every game of this file already, so nothing was added. "+
			"Some have other results in the file; correct those with `/result set`.", e.Name)
	case len(fresh) == 0:
		return done, phrase.Refuse("%s has every result of this file already, so nothing was added. "+
			"If a game really was played again, give it a date of its own.", e.Name)
	}
	if err := checkRoom(e.League, len(fresh)); err != nil {
		return done, err
	}
	for _, b := range fresh {
		for _, t := range b.tables {
			for _, seat := range t.Seats {
				if err := admitFromFile(e, file.Entrant(seat.Entrant), ids, &done); err != nil {
					return done, err
				}
			}
		}
		addFromFile(e, b, ids, added)
	}
	noteNamesPlayedUnder(e, file, ids, added)
	if err := addAdjustmentsFrom(e, file, ids, &done); err != nil {
		return done, err
	}
	reviveFromFile(e, file, ids)
	return done, tellAppended(e, done)
}

// additionsFrom lists a file's rounds or games, each with the league's own that it is or may be.
func additionsFrom(l *league.League, file *league.League, ids map[int]int) []*addition {
	shared := map[int]bool{}
	for _, id := range ids {
		shared[id] = id > 0
	}
	isShared := func(id int) bool { return shared[id] }
	all := additions(file, func(id int) int { return ids[id] }, isShared)
	findTwins(all, additions(l, func(id int) int { return id }, isShared))
	return all
}

func askAboutRepeats(l *league.League, file *league.League, doubtful []*addition) error {
	const shown = 5
	lines := []phrase.Phrase{
		phrase.Say("Some results of this file look like ones that %s has already, and adding them could count them twice:", l.Name),
	}
	for _, a := range doubtful[:min(shown, len(doubtful))] {
		filed, own := a.tables[0], a.twin.tables[0]
		if own.InOpenPlay() {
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

func checkAppendable(l *league.League, file *league.League) error {
	switch {
	case l.Over():
		return l.CheckRunning()
	case !file.Created.IsZero(), file.TableOnly():
		return phrase.Refuse("Only a file of games can be added to a league. Import a league.json or a final table in a channel of its own.")
	case l.Playoff() != nil:
		return phrase.Refuse("Nothing can be added to a league after its cut. Enter the playoff's results with `/result set`.")
	case file.Playoff() != nil:
		return phrase.Refuse("A playoff cannot be added from a file. Leave it out of the file; " +
			"once the rounds are in, make it with `/cut` and enter its results with `/result set`.")
	case !oneField(l) || !oneField(file):
		return phrase.Refuse("A file cannot be added where there are groups, a fresh table or players who advance. " +
			"Pair the rounds here, and enter their results with `/result set`.")
	case file.OpenPlay() && !l.OpenPlay():
		return phrase.Refuse("%s is played in rounds, and the file has no usable ones. Give it a round column, or add a round at a time.", l.Name)
	case file.Settings().Preset != l.Settings().Preset:
		return phrase.Refuse("%s is scored as %s, and so is whatever is added to it. Leave the preset out.", l.Name, l.Settings().Preset)
	}
	return nil
}

func checkRoom(l *league.League, more int) error {
	planned, ends := l.RoundsToCome()
	switch {
	case l.OpenPlay() && len(l.Games())+more > league.MaxGames:
		return phrase.Refuse("A season can hold %s games at most.", league.MaxGames)
	case l.OpenPlay():
	case l.OpenRound() != nil:
		return phrase.Refuse("%s is still open. Close it with `/round close`, or take it back with `/round undo`, and add the file then.",
			l.LastBatch().Title())
	case l.LastRound()+more > league.MaxRounds:
		return league.ErrMostRounds
	case ends && more > len(planned):
		return phrase.Refuse("The file has %s new {round|rounds}, and %s plans only %s more. Raise rounds with `/league set` first.",
			more, l.Name, len(planned))
	}
	return nil
}

// admitFromFile makes sure that a player of the file has a record, which is in the standings from now on.
func admitFromFile(e *league.Edit, from *league.Entrant, ids map[int]int, done *Appended) error {
	if ids[from.ID] < 0 {
		p, err := roster.AddRecord(e, &league.Entrant{
			Member: from.Member, Unseen: isUnseen(from), Mark: from.Mark, Status: from.Status, Entered: e.LastRound(), Returned: e.LastRound(),
		})
		if err != nil {
			return err
		}
		ids[from.ID] = p.ID
		if p.Status != league.StandIn {
			done.Newcomers = append(done.Newcomers, p.ID)
		}
	}
	p := e.Entrant(ids[from.ID])
	p.Placed, p.Deck = true, cmp.Or(p.Deck, from.Deck)
	if len(from.Merges) == 0 && !p.Former() {
		p.FileName = cmp.Or(p.FileName, from.FileName)
	}
	return nil
}

// noteNamesPlayedUnder has each record remember the other names that the file had it under, with the tables that were added for each.
func noteNamesPlayedUnder(e *league.Edit, file *league.League, ids, added map[int]int) {
	for _, from := range lists.Filter(file.Entrants(), func(p *league.Entrant) bool { return ids[p.ID] > 0 }) {
		for _, merge := range from.Merges {
			var tables []int
			for _, t := range lists.Filter(file.TablesOf(from), func(t *league.Table) bool { return merge.Gave(t) && added[t.ID] != 0 }) {
				tables = append(tables, added[t.ID])
			}
			roster.PlayedAs(e, e.Entrant(ids[from.ID]), merge.Giver.WithoutUsername(), tables)
		}
	}
}

// addAdjustmentsFrom gives those of a file's points by hand that their players do not have yet.
func addAdjustmentsFrom(e *league.Edit, file *league.League, ids map[int]int, done *Appended) error {
	for _, from := range lists.Filter(file.Entrants(), func(p *league.Entrant) bool { return len(p.Adjustments) > 0 }) {
		if err := admitFromFile(e, from, ids, done); err != nil {
			return err
		}
		p := e.Entrant(ids[from.ID])
		unmatched := slices.Clone(p.Adjustments)
		for _, given := range from.Adjustments {
			if at := slices.IndexFunc(unmatched, func(a league.Adjustment) bool {
				return a.Points == given.Points && a.Reason == given.Reason
			}); at >= 0 {
				unmatched = slices.Delete(unmatched, at, at+1)
				continue
			}
			given.Round = e.LatestPeriod()
			p.Adjustments = append(p.Adjustments, given)
		}
		if len(p.Adjustments) > league.MaxAdjustments {
			return phrase.Refuse("%s would have points by hand more than %s times, which is the most.", p, league.MaxAdjustments)
		}
	}
	return nil
}

// reviveFromFile brings back the imported players who were only missing from a week. A member's own drop stands.
func reviveFromFile(e *league.Edit, file *league.League, ids map[int]int) {
	for _, from := range file.WithStatus(league.Active) {
		if p := e.Entrant(ids[from.ID]); p != nil && p.Status == league.Dropped && p.Linkable() {
			p.Status, p.StruckOut, p.Returned = league.Active, 0, e.LastRound()
		}
	}
}

// addFromFile notes in added the ID that each of the file's tables gets.
func addFromFile(e *league.Edit, b *addition, ids, added map[int]int) {
	phase := e.NextPhase()
	if r := e.OpenRound(); r != nil { // only the last can stay open
		r.Open = false
	}
	phase.Planned = false
	if !e.OpenPlay() {
		open := slices.ContainsFunc(b.tables, (*league.Table).Unreported)
		e.AddRound(&league.Round{Number: e.LastRound() + 1, Phase: phase.ID, Open: open})
	}
	for _, from := range b.tables {
		t := from.Detached()
		t.Phase, t.Round = phase.ID, e.LastRound()
		if t.InOpenPlay() {
			e.LastGame++
			t.Number = e.LastGame
		}
		for i := range t.Seats {
			t.Seats[i].Entrant = ids[t.Seats[i].Entrant]
		}
		for i := range t.Bonuses {
			t.Bonuses[i].Entrant = ids[t.Bonuses[i].Entrant]
		}
		e.AddTable(t).Created = from.Created
		added[from.ID] = t.ID
	}
}

func tellAppended(e *league.Edit, done Appended) error {
	if e.OpenPlay() {
		e.Announce(nil, phrase.Say("%s added %s {game|games} from a file.", e.Actor, done.Added))
	} else {
		e.Announce(nil, phrase.Say("%s added %s {round|rounds} from a file.", e.Actor, done.Added))
	}
	if slices.ContainsFunc(done.Newcomers, func(id int) bool { return e.Entrant(id).Linkable() }) {
		roster.OfferLinks(e)
	}
	if e.OpenRound() == nil {
		e.Post(league.Post{Kind: league.PostStandings, Round: e.LastRound()})
		return nil
	}
	progress.PostTables(e)
	if e.PairingSchedule == "" {
		return nil
	}
	return manage.FollowSchedule(e, &league.Header{})
}

// oneField reports whether everyone plays in one table, in every phase so far and to come.
func oneField(l *league.League) bool {
	return !slices.ContainsFunc(l.Phases(), func(p *league.Phase) bool { return p.Settings.GroupSize > 0 || p.Fresh || p.Advance > 0 })
}
