package league

import (
	"slices"

	"podium/league/phrase"
)

// Merge is what it takes to part a record again, once one person has been merged into another. Nothing changes it.
type Merge struct {
	// The records as they were, without their points by hand. An ID of 0 is that of someone who had none of their own.
	Giver Entrant  `json:"giver"`
	Taker *Entrant `json:"taker,omitempty"`

	// The giver's tables are those up to an ID, and those that are listed.
	UpTo   int   `json:"up_to,omitempty"`
	Tables []int `json:"tables,omitempty"`
	// So many of the record's first points by hand, and of its first merges, are the giver's.
	Adjustments int `json:"adjustments,omitempty"`
	Merges      int `json:"merges,omitempty"`

	SetAside  []*Table `json:"set_aside,omitempty"` // byes and missed rounds, of which one record cannot have both's
	LastTable int      `json:"last_table"`          // the league's, at the time

	Advanced []int `json:"advanced,omitempty"` // the phases that the record which lives on had gone on to by itself

	Substitute bool `json:"substitute,omitempty"` // the giver is another person, and so is not in Formerly
}

// Gave reports whether a table of the merged record is the giver's.
func (m *Merge) Gave(t *Table) bool { return t.ID <= m.UpTo || slices.Contains(m.Tables, t.ID) }

// Snapshot is the record as a Merge keeps it, without anyone else's words or name.
func (p *Entrant) Snapshot() Entrant {
	was := *p
	was.Adjustments, was.Merges, was.Mark, was.ClaimedBy = nil, nil, "", Member{}
	return was
}

// NewMerge begins the account of a merge in which the record is the giver.
func (p *Entrant) NewMerge(lastTable int) Merge {
	return Merge{Giver: p.Snapshot(), Adjustments: len(p.Adjustments), Merges: len(p.Merges), LastTable: lastTable}
}

// PassTo gives the record, with its tables up to an ID, to someone who has none in its league.
// It needs nothing else of that league, so old leagues need not be loaded for it.
func (p *Entrant) PassTo(to Person, upTo int) {
	merge := p.NewMerge(upTo)
	merge.UpTo = upTo
	p.Become(to, merge)
}

// Become has the record be someone's, and remember how. A new spelling of the same name is nothing to remember.
func (p *Entrant) Become(to Person, merge Merge) {
	if giver := merge.Giver.WithoutUsername(); giver.Key() != to.Key || merge.Taker != nil {
		p.Formerly, p.Merges = append(slices.Clip(p.Formerly), giver), append(slices.Clip(p.Merges), merge)
	}
	p.Member, p.Unseen = to.Member, to.Unseen
	if to.Account != "" {
		p.WalkIn, p.ClaimedBy = false, Member{}
	}
}

// Vacant reports whether the record is what a merge left behind. IDs have no gaps, so it stays.
func (p *Entrant) Vacant() bool {
	return p.Status == Dropped && p.Account == "" && p.Name == p.RecordID()
}

// IsSomeone reports whether the record is a person's.
func (p *Entrant) IsSomeone() bool { return p.Status != StandIn && !p.Vacant() }

// Clash says why two records cannot be one person's, or is nil if they can.
func (l *League) Clash(a, b *Entrant) error {
	if l.TableOnly() {
		return phrase.Refuse("%s and %s both have a place in the final table of %s, so they cannot be one person.", a, b, l.Name)
	}
	rounds, groups := map[int]bool{}, map[int]Group{}
	for _, t := range l.SelectTablesOf(a.ID).Where((*Table).HasOpponents) {
		if t.Seat(b.ID) != nil {
			return phrase.Refuse("%s and %s sat at one table in %s (%s), so they cannot be one person.", a, b, l.Name, l.Title(t))
		}
		rounds[t.Round], groups[t.Phase] = !t.InOpenPlay(), l.GroupAt(t)
	}
	for _, t := range l.SelectTablesOf(b.ID).Where((*Table).HasOpponents) {
		if t.Kind == InRound && rounds[t.Round] {
			return phrase.Refuse("%s and %s both have a table in round %s of %s, so they cannot be one person.", a, b, t.Round, l.Name)
		}
		if g, played := groups[t.Phase]; played && g != l.GroupAt(t) {
			return phrase.Refuse("%s played in group %s of %s, and %s in group %s. One record cannot be in both.", a, g, l.Name, b, l.GroupAt(t))
		}
	}
	if playoff := l.Playoff(); playoff != nil && playoff.SeedOf(a.ID) != 0 && playoff.SeedOf(b.ID) != 0 {
		return phrase.Refuse("%s and %s are both in the playoff of %s, so they cannot be one person.", a, b, l.Name)
	}
	if len(a.Adjustments)+len(b.Adjustments) > 2*MaxAdjustments {
		return phrase.Refuse("%s and %s have had points by hand in %s more often than one record can hold.", a, b, l.Name)
	}
	return nil
}
