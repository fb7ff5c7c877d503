package roster

import (
	"cmp"
	"slices"
	"strings"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/rules/scoring"
)

// Merge gives the records of some people, by their keys, to others. Where both have one, the two become one.
func Merge(e *league.Edit, into map[string]league.Person) error {
	for _, person := range e.People() {
		if to, given := into[person.Key]; given {
			e.Note("The record of %s is now that of %s.", person, to)
		}
	}
	merged, err := MergeQuietly(e, into)
	welcome(e, merged...)
	return err
}

// MergeQuietly is Merge that tells nobody, and returns the records that it has changed.
func MergeQuietly(e *league.Edit, into map[string]league.Person) (merged []*league.Entrant, err error) {
	people := e.People()
	ids := idsByKey(people)
	for i, person := range people {
		to, given := into[person.Key]
		if !given || !e.Entrant(i+1).IsSomeone() {
			continue
		}
		p, err := giveRecord(e, e.Entrant(i+1), e.Entrant(ids[to.Key]), to)
		if err != nil {
			return nil, err
		}
		merged, ids[to.Key] = append(merged, p), p.ID
	}
	return lists.Filter(merged, (*league.Entrant).IsSomeone), nil
}

// Transfer moves a player's record to a member, in this league alone.
func Transfer(e *league.Edit, p *league.Entrant, to league.Member) error {
	own, was := e.ByAccount(to.Account), *p
	if own == p {
		return phrase.Refuse("That record already belongs to %s.", p)
	}
	hasPlayed := own != nil && e.SelectTablesOf(own.ID).Any((*league.Table).HasOpponents)
	p, err := giveRecord(e, p, own, league.PersonOf(to))
	if err != nil {
		return err
	}
	if was.Account != "" {
		noteSubstitute(p)
	}
	e.Announce([]int{p.ID}, phrase.Say("%s moved the record of %s to %s.", e.Actor, &was, p))
	welcome(e, p)
	if !hasPlayed {
		return nil
	}
	return e.Ask(league.AskMerge, phrase.Say("Join them"),
		phrase.Say("%s has tables of their own in %s. Join those and the record of %s into one?", to, e.Name, &was))
}

// noteSubstitute has a record's latest merge say nothing about who is who.
func noteSubstitute(p *league.Entrant) {
	p.Formerly = slices.Concat(p.Formerly[:len(p.Formerly)-1])
	p.Merges[len(p.Merges)-1].Substitute = true
}

// Clashes says why the league rules out each of some merges that it does, by its key.
func Clashes(l *league.League, into map[string]league.Person) map[string]error {
	clashes, people := map[string]error{}, l.People()
	ids := idsByKey(people)
	for i, person := range people {
		if to, given := into[person.Key]; given {
			if err := CheckMerge(l, l.Entrant(i+1), l.Entrant(ids[to.Key]), to.Member); err != nil {
				clashes[person.Key] = err
			}
		}
	}
	return clashes
}

func idsByKey(people []league.Person) map[string]int {
	ids := make(map[string]int, len(people))
	for i, person := range people {
		ids[person.Key] = i + 1
	}
	return ids
}

// CheckMerge refuses a record to someone who cannot have it. own is their own, or nil.
func CheckMerge(l *league.League, record, own *league.Entrant, to league.Member) error {
	if own == nil {
		return checkNotForgotten(l, to, record)
	}
	if own.ID == record.ID {
		return nil
	}
	return l.Clash(record, own)
}

// giveRecord gives a record to someone, and returns the one that they then have. taker is their own, or nil.
func giveRecord(e *league.Edit, giver, taker *league.Entrant, to league.Person) (*league.Entrant, error) {
	if taker != nil && (taker == giver || !taker.IsSomeone()) {
		taker = nil
	}
	if err := CheckMerge(e.League, giver, taker, to.Member); err != nil {
		return nil, err
	}
	withdrawClaim(e, to.Account)
	p, couldTry := giver, e.Reachable(giver.ID)
	if taker == nil {
		rewriteRecord(e, p, func() { p.PassTo(to, e.LastTable) })
	} else {
		p = join(e, giver, taker, to)
	}
	if !couldTry && e.Reachable(p.ID) && !e.Over() { // so no earlier round is a strike
		p.Returned = e.LastRound()
	}
	return p, nil
}

// rewriteRecord makes a change to whose a record is, and keeps every name in the league its own.
func rewriteRecord(e *league.Edit, p *league.Entrant, change func()) {
	was := p.Member
	change()
	e.NoteAccountChanged(p, was.Account)
	makeNameUnique(e, p)
	for _, member := range e.SelectEntrants().Where(func(other *league.Entrant) bool { return other.WithoutUsername() != other.Member }) {
		if own := member.WithoutUsername(); strings.EqualFold(own.Name, was.Name) { // which may be free now
			member.Member = e.WithUniqueName(own, member.ID)
		}
	}
}

// makeNameUnique adds a username to the name of a member who shares it. Someone with no account is known by their name alone, and keeps it.
func makeNameUnique(e *league.Edit, p *league.Entrant) {
	if p.Account == "" {
		for _, member := range e.Namesakes(p.Name) {
			if member.Account != "" {
				member.Member = e.WithUniqueName(member.Member, member.ID)
			}
		}
	}
	p.Member = e.WithUniqueName(p.Member, p.ID)
}

// join makes two records one. The one with more tables lives on, since buttons and posts name it.
func join(e *league.Edit, giver, taker *league.Entrant, to league.Person) *league.Entrant {
	merge := giver.NewMerge(e.LastTable)
	merge.Taker, merge.Tables = new(taker.Snapshot()), league.TableIDs(e.TablesOf(giver))
	merge.SetAside = surplusRounds(e.League, giver, taker)
	e.RemoveTables(merge.SetAside...)

	kept, left := giver, taker
	if countPlayed(e.League, taker) > countPlayed(e.League, giver) {
		kept, left = taker, giver
	}
	for _, phase := range lists.Filter(e.Phases(), func(phase *league.Phase) bool { return phase.Draw.Advanced(kept.ID) }) {
		merge.Advanced = append(merge.Advanced, phase.ID)
	}
	handOver(e, e.TablesOf(left), left, kept)
	if playoff := e.Playoff(); playoff != nil && playoff.SeedOf(left.ID) != 0 {
		playoff.Seeds[playoff.SeedOf(left.ID)-1] = kept.ID
	}
	both := joined(giver, taker)
	both.ID = kept.ID
	changeRecords(e, func() {
		rewriteRecord(e, left, func() {
			*left = league.Entrant{ID: left.ID, Member: league.Member{Name: left.RecordID()}, Status: league.Dropped}
		})
		rewriteRecord(e, kept, func() {
			*kept = both
			kept.Become(to, merge)
		})
	}, kept)
	if !e.Over() {
		fillGaps(e, kept, e.Rounds())
	}
	return kept
}

func countPlayed(l *league.League, p *league.Entrant) int {
	return l.SelectTablesOf(p.ID).Count((*league.Table).HasOpponents)
}

// statusesByWeight has first the status that a joined record takes: a bar is the person's, and so is a place.
var statusesByWeight = []league.Status{league.Barred, league.Active, league.Waiting, league.Dropped, league.Absent, league.Guest}

// joined is what two records say together.
func joined(giver, taker *league.Entrant) league.Entrant {
	both, other := *taker, giver
	if slices.Index(statusesByWeight, giver.Status) < slices.Index(statusesByWeight, taker.Status) {
		both, other = *giver, taker
	}
	if other.Placed && (!both.Placed || other.Entered < both.Entered) {
		both.Entered = other.Entered
	}
	both.Placed, both.Returned = both.Placed || other.Placed, max(both.Returned, other.Returned)
	if both.Status == league.Active {
		both.Next, both.Queued = cmp.Or(both.Next, other.Next), cmp.Or(both.Queued, other.Queued)
	}
	both.WalkIn, both.CheckedIn = giver.WalkIn || taker.WalkIn, giver.CheckedIn || taker.CheckedIn
	both.SignedUpFor = max(giver.SignedUpFor, taker.SignedUpFor)
	both.Deck, both.Handle = cmp.Or(taker.Deck, giver.Deck), cmp.Or(taker.Handle, giver.Handle)
	both.FileName, both.Mark = cmp.Or(taker.FileName, giver.FileName), cmp.Or(taker.Mark, giver.Mark)
	both.ClaimedBy = cmp.Or(taker.ClaimedBy, giver.ClaimedBy)
	both.Adjustments = slices.Concat(giver.Adjustments, taker.Adjustments)
	both.Formerly, both.Merges = slices.Concat(giver.Formerly, taker.Formerly), slices.Concat(giver.Merges, taker.Merges)
	return both
}

// surplusRounds lists the byes and missed rounds that go when two records are joined: one of the two in any round
// that both have, and the byes for entering late of someone who had not.
func surplusRounds(l *league.League, a, b *league.Entrant) (surplus []*league.Table) {
	worth := func(t *league.Table) int {
		switch {
		case t.HasOpponents():
			return 3
		case t.Basis == league.ByAbsence:
			return 0
		case t.Seats[0].Outcome == scoring.Missed:
			return 1
		}
		return 2
	}
	for _, pair := range [][2]*league.Entrant{{a, b}, {b, a}} {
		own, other := pair[0], pair[1]
		for _, t := range l.SelectTablesOf(own.ID).Where(func(t *league.Table) bool { return t.Solo() && !t.InOpenPlay() }) {
			theirs := l.TableIn(other, t.Round)
			lateBye := t.Basis == league.ByAbsence && t.Seats[0].Outcome == scoring.Bye && other.Placed && other.Entered < own.Entered
			if lateBye || theirs != nil && cmp.Or(worth(theirs)-worth(t), t.ID-theirs.ID) > 0 {
				surplus = append(surplus, t)
			}
		}
	}
	return surplus
}

// handOver gives some tables of one record to another, with the group and the place among those who advanced that they were played in.
func handOver(e *league.Edit, tables []*league.Table, from, to *league.Entrant) {
	e.HandOver(tables, from.ID, to.ID)
	for _, phase := range e.Phases() {
		in, d := lists.Filter(tables, func(t *league.Table) bool { return t.Phase == phase.ID }), &phase.Draw
		if d.Groups != nil && (slices.ContainsFunc(in, (*league.Table).HasOpponents) || len(in) > 0 && d.Groups.Of(to.ID) == 0) {
			own := d.Groups.Of(to.ID)
			d.Groups = d.Groups.With(to.ID, d.Groups.Of(from.ID))
			if own != 0 && !e.SelectTablesOf(from.ID).Any(func(t *league.Table) bool { return t.Phase == phase.ID && t.HasOpponents() }) {
				d.Groups = d.Groups.With(from.ID, own) // a swap, which handing the tables back undoes
			}
		}
		if len(in) > 0 && d.Advanced(from.ID) && !d.Advanced(to.ID) {
			d.Field = slices.Sorted(slices.Values(append([]int{to.ID}, d.Field...)))
		}
	}
}

// changeRecords joins or parts records, and gives those that come of it a group if they need one.
func changeRecords(e *league.Edit, change func(), records ...*league.Entrant) {
	e.Regrouped = true
	regroup := func() {
		change()
		for _, p := range lists.Filter(records, func(p *league.Entrant) bool { return p.Status == league.Active }) {
			JoinGroup(e, p)
		}
	}
	if e.PastRegularPlay() {
		regroup()
	} else {
		changeField(e, regroup)
	}
}

// fillGaps has an active record miss any of some rounds that it has no table in, and had games left for.
func fillGaps(e *league.Edit, p *league.Entrant, rounds []*league.Round) {
	if p.Status != league.Active || e.Playoff() != nil {
		return
	}
	fillAbsencesIn(e, p, scoring.Missed, lists.Filter(rounds, func(r *league.Round) bool {
		return e.LimitReachedBy(p.ID, func(t *league.Table) bool { return t.Round < r.Number }) == league.NoLimit
	}))
}

// welcome lets the members who have just been given records act on them. A record may be nil.
func welcome(e *league.Edit, records ...*league.Entrant) {
	if e.Over() {
		return
	}
	for _, p := range records {
		if p != nil && p.Account != "" {
			play.TellNewcomer(e, p)
		}
	}
	AdmitWaiting(e)
}
