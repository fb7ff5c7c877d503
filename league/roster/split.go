package roster

import (
	"cmp"
	"iter"
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// Split takes back the merge of someone into the person with a key. The tables played since stay with that person.
func Split(e *league.Edit, key string, name league.Member) error {
	p := e.ByPerson(key)
	if p == nil || !e.People()[p.ID-1].Was(name.Key()) {
		return nil
	}
	if own := e.ByPerson(name.Key()); own != nil {
		return phrase.Refuse("%s has had a new record in %s since the merge, so the old one cannot go back to them.", own, e.Name)
	}
	from := p.Member
	p, err := splitOff(e, p, name)
	if err != nil {
		return err
	}
	if e.SelectEntrants().Len() > league.MaxPlayers {
		return e.RefuseMorePlayers()
	}
	e.Note("%s and %s are two players again.", name, from)
	welcome(e, e.ByPerson(name.Key()), p)
	return nil
}

// splitOff takes a record's merges back as far as that of one name, and then makes the later ones again.
// It returns the record that its owner is left with, or nil.
func splitOff(e *league.Edit, p *league.Entrant, name league.Member) (_ *league.Entrant, err error) {
	if mergeOf(p, name) < 0 {
		p.Merges = append(slices.Clip(p.Merges), mergeByFile(e.League, p, name))
	}
	last, whole := p.Merges[len(p.Merges)-1], e.People()[p.ID-1]
	if newer := e.ByAccount(last.Giver.Account); newer != nil && newer != p {
		defer e.NoteAccountChanged(newer, "") // two records have its account until the giver is merged again
	}
	inGiver := mergeOf(p, name) < last.Merges
	giver, taker := part(e, p, last)
	switch {
	case last.Giver.WithoutUsername().Key() == name.Key():
		return taker, nil
	case inGiver || taker == nil:
		giver, err = splitOff(e, giver, name)
	default:
		taker, err = splitOff(e, taker, name)
	}
	if giver == nil || err != nil {
		return taker, err
	}
	if p, err = giveRecord(e, giver, taker, whole); err == nil && last.Substitute {
		noteSubstitute(p)
	}
	return p, err
}

// mergeOf finds the latest of a record's merges in which a name was the giver, or gives -1.
func mergeOf(p *league.Entrant, name league.Member) int {
	for at, merge := range slices.Backward(p.Merges) {
		if merge.Giver.WithoutUsername().Key() == name.Key() {
			return at
		}
	}
	return -1
}

// mergeByFile stands in for a merge that a record has no account of. If a file had the name, its games are the name's.
func mergeByFile(l *league.League, p *league.Entrant, name league.Member) league.Merge {
	merge := league.Merge{Giver: league.Entrant{Member: name, Status: league.Dropped}, LastTable: l.LastTable}
	if (league.Member{Name: p.FileName}).Key() == name.Key() {
		merge.Giver.FileName, merge.Giver.Placed = p.FileName, true
		merge.Tables = league.TableIDs(l.SelectTablesOf(p.ID).Where(func(t *league.Table) bool {
			anothers := func(m league.Merge) bool { return m.Taker != nil && m.Giver.FileName != p.FileName && m.Gave(t) }
			return t.FromFile() && !slices.ContainsFunc(p.Merges, anothers)
		}))
	}
	if merge.Giver.FileName != "" && len(p.Formerly) == 0 { // it was the name's record before it was anyone else's
		merge.Giver.ID = p.ID
	}
	return merge
}

// PlayedAs notes that a file had some tables of a record under another name, so that a split knows whose they are.
func PlayedAs(e *league.Edit, p *league.Entrant, name league.Member, tables []int) {
	p.Merges = slices.Clone(p.Merges)
	if mergeOf(p, name) < 0 {
		merge := mergeByFile(e.League, p, name)
		merge.Giver.FileName, merge.Giver.Placed = name.Name, true
		p.Merges = append(p.Merges, merge)
	}
	if !(league.Person{Formerly: p.Formerly}).Was(name.Key()) {
		p.Formerly = append(slices.Clip(p.Formerly), name)
	}
	p.FileName = cmp.Or(p.FileName, name.Name)
	// A name that was merged into a giver shares its tables with that giver, who was merged in turn.
	at := mergeOf(p, name)
	for i := at; i < len(p.Merges); i++ {
		if merge := &p.Merges[i]; i == at || slices.Contains(merge.Giver.Formerly, name) {
			merge.Tables = slices.Concat(merge.Tables, tables)
		}
	}
}

// part takes back a record's last merge. There is no taker if they had no record before it, and have not played since.
func part(e *league.Edit, p *league.Entrant, merge league.Merge) (giver, taker *league.Entrant) {
	now := *p
	now.Merges = now.Merges[:len(now.Merges)-1]
	givers := giversTables(e.League, p, merge)
	takers := lists.Filter(e.TablesOf(p), func(t *league.Table) bool { return !givers[t.ID] })
	if merge.Taker == nil && merge.Giver.ID == p.ID && !slices.ContainsFunc(takers, (*league.Table).HasOpponents) {
		rewriteRecord(e, p, func() { *p = handedBack(now, merge.Giver) })
		return p, nil
	}

	wasGiver, wasTaker := parted(e.League, now, merge)
	giver, taker = e.Entrant(wasGiver.ID), p
	if giver == nil {
		giver = e.AddEntrant(&league.Entrant{Status: league.Dropped})
	} else if giver == p && merge.Taker == nil {
		taker = e.AddEntrant(&league.Entrant{Status: league.Dropped})
	} else if giver == p {
		taker = e.Entrant(merge.Taker.ID)
	}
	wasGiver.ID, wasTaker.ID = giver.ID, taker.ID

	e.RemoveTables(lists.Filter(takers, func(t *league.Table) bool { return t.ID > merge.LastTable && t.Basis == league.ByAbsence })...)
	other := giver
	if giver == p {
		other = taker
	}
	handOver(e, lists.Filter(e.TablesOf(p), func(t *league.Table) bool { return givers[t.ID] == (other == giver) }), p, other)
	putBack(e, merge, giver, taker)
	sharePlaces(e, p, other, merge)
	changeRecords(e, func() {
		rewriteRecord(e, p, func() { p.Member = league.Member{Name: p.RecordID()} }) // so that neither finds its name taken
		rewriteRecord(e, giver, func() { *giver = wasGiver })
		rewriteRecord(e, taker, func() { *taker = wasTaker })
	}, giver, taker)
	fillGapsSince(e, giver, &merge.Giver, merge)
	fillGapsSince(e, taker, merge.Taker, merge)
	return giver, taker
}

// fillGapsSince is fillGaps for a record that has been parted. One that was playing then has its earlier rounds as they were,
// unless a file's games have been split off it since, or the giver has lost a seat.
func fillGapsSince(e *league.Edit, p, was *league.Entrant, merge league.Merge) {
	lostSeat := was != merge.Taker && e.SelectTablesOf(p.ID).Len() < len(merge.Tables)
	whole := was != nil && was.Status == league.Active && was.FileName == p.FileName && !lostSeat
	fillGaps(e, p, lists.Filter(e.Rounds(), func(r *league.Round) bool { return !whole || !pairedBefore(e.League, r, merge) }))
}

// giversTables has the IDs of a record's tables that go back to the giver. One run through a playoff cannot be shared.
func giversTables(l *league.League, p *league.Entrant, merge league.Merge) map[int]bool {
	givers, inPlayoff := map[int]bool{}, false
	for _, t := range l.TablesOf(p) {
		givers[t.ID] = merge.Gave(t) || t.Kind == league.InPlayoff && inPlayoff
		inPlayoff = t.Kind == league.InPlayoff && givers[t.ID]
	}
	return givers
}

// handedBack is a record as it is now, under whom it belonged to before.
func handedBack(now, was league.Entrant) league.Entrant {
	now.Member, now.Formerly, now.WalkIn, now.Unseen, now.Handle = was.Member, was.Formerly, was.WalkIn, was.Unseen, was.Handle
	if now.Status == was.Status && was.Entered == now.Entered {
		now.Returned = min(now.Returned, was.Returned)
	}
	if len(now.Merges) == 0 {
		now.Merges = nil
	}
	return now
}

// parted gives each of two people their record as it was, but for what the taker has changed since.
func parted(l *league.League, now league.Entrant, merge league.Merge) (giver, taker league.Entrant) {
	giver, taker = merge.Giver, now
	both := giver
	if merge.Taker != nil {
		both = joined(&giver, merge.Taker)
		if now.Status == both.Status {
			taker = *merge.Taker
			taker.Member, taker.Unseen = now.Member, now.Unseen
		}
		taker.FileName, taker.WalkIn = ifChanged(both.FileName, now.FileName, merge.Taker.FileName), merge.Taker.WalkIn
		taker.Deck, taker.Handle = ifChanged(both.Deck, now.Deck, merge.Taker.Deck), ifChanged(both.Handle, now.Handle, merge.Taker.Handle)
		taker.Next, taker.SignedUpFor = ifChanged(both.Next, now.Next, taker.Next), ifChanged(both.SignedUpFor, now.SignedUpFor, taker.SignedUpFor)
	} else if taker.FileName == giver.FileName {
		taker.FileName = ""
	}
	if now.Next != both.Next { // it has had its round
		giver.Next = league.Plays
	}
	if !now.Queued.Equal(both.Queued) {
		giver.Queued = time.Time{}
	}

	adjustments := min(merge.Adjustments, len(now.Adjustments))
	giver.Adjustments, taker.Adjustments = slices.Concat(now.Adjustments[:adjustments]), slices.Concat(now.Adjustments[adjustments:])
	giver.Merges, taker.Merges = slices.Concat(now.Merges[:merge.Merges]), slices.Concat(now.Merges[merge.Merges:])
	taker.Formerly = withoutGiver(now.Formerly, merge)
	taker.Mark, taker.ClaimedBy = "", now.ClaimedBy
	for _, p := range []*league.Entrant{&giver, &taker} {
		p.Entered, p.Returned = min(p.Entered, l.LastRound()), min(p.Returned, l.LastRound()) // rounds may have been taken back since
		p.SignedUpFor, p.FinalRank, p.Badge = min(p.SignedUpFor, l.LastRound()+1), 0, ""
		if p.Status != league.Active {
			p.Next, p.Queued = league.Plays, time.Time{}
		}
		if p.Former() {
			p.Mark = now.Mark
		}
	}
	return giver, taker
}

// withoutGiver takes a giver and their former names out of a list, each once, as they may have been merged in before.
func withoutGiver(names []league.Member, merge league.Merge) []league.Member {
	remove := func(name league.Member, order iter.Seq2[int, league.Member]) {
		for at, m := range order {
			if m.Key() == name.Key() {
				names = slices.Concat(names[:at], names[at+1:])
				return
			}
		}
	}
	if !merge.Substitute {
		remove(merge.Giver.WithoutUsername(), slices.Backward(names))
	}
	for _, name := range merge.Giver.Formerly {
		remove(name, slices.All(names))
	}
	return names
}

// ifChanged is a value as it is now if that is not what a merge left, and otherwise as it was before.
func ifChanged[Value comparable](merged, now, before Value) Value {
	if now != merged {
		return now
	}
	return before
}

// putBack returns the byes and missed rounds that a merge set aside, as far as their rounds are still those that they were of.
func putBack(e *league.Edit, merge league.Merge, records ...*league.Entrant) {
	for _, t := range merge.SetAside {
		r, p := e.Round(t.Round), e.Entrant(t.Seats[0].Entrant)
		if r != nil && pairedBefore(e.League, r, merge) && r.Phase == t.Phase && slices.Contains(records, p) && e.TableIn(p, t.Round) == nil {
			e.PutTableBack(t.Detached())
		}
	}
}

func pairedBefore(l *league.League, r *league.Round, merge league.Merge) bool {
	return l.SelectRound(r.Number).Any(func(t *league.Table) bool { return t.ID <= merge.LastTable })
}

// sharePlaces leaves a place among those who advanced, and a seed, with whichever of two parted records has the tables for it.
func sharePlaces(e *league.Edit, p, other *league.Entrant, merge league.Merge) {
	for _, phase := range e.Phases() {
		tablesOf := func(p *league.Entrant) int {
			return e.SelectTablesOf(p.ID).Count(func(t *league.Table) bool { return t.Phase == phase.ID })
		}
		if tablesOf(p) == 0 && tablesOf(other) > 0 && phase.Draw.Advanced(p.ID) && !slices.Contains(merge.Advanced, phase.ID) {
			phase.Draw.Field = lists.Without(phase.Draw.Field, p.ID)
			if phase.Draw.Groups != nil {
				phase.Draw.Groups = phase.Draw.Groups.With(p.ID, 0)
			}
		}
		if playoff := phase.Playoff; playoff != nil && playoff.SeedOf(p.ID) != 0 &&
			cmp.Or(tablesOf(other)-tablesOf(p), countPlayed(e.League, other)-countPlayed(e.League, p)) > 0 {
			playoff.Seeds[playoff.SeedOf(p.ID)-1] = other.ID
		}
	}
}
