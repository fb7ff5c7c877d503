package league

import (
	"slices"
	"time"

	"podium/league/phrase"
)

// Prior is how things stood before a pairing, as far as it changed them. An undo puts them back.
type Prior struct {
	Calendar  *Calendar     `json:"calendar,omitempty"` // only where a moderator did not wait for it
	Entries   []EntryChange `json:"entries,omitempty"`
	Length    LengthChange  `json:"length,omitzero"`
	LastTable int           `json:"last_table,omitempty"` // before the changes of entry, which add later ones
}

// Calendar is what a league was waiting for.
type Calendar struct {
	Hold        Hold      `json:"hold,omitempty"`
	NextPairing time.Time `json:"next_pairing,omitzero"`
	Break       Window    `json:"break,omitzero"`
}

// Entry is an entrant's place in the league.
type Entry struct {
	Status    Status    `json:"status"`
	StruckOut int       `json:"struck_out,omitempty"`
	Next      Plan      `json:"next,omitempty"`
	Placed    bool      `json:"placed,omitempty"`
	Entered   int       `json:"entered,omitempty"`
	Returned  int       `json:"returned,omitempty"`
	Waiting   time.Time `json:"waiting,omitzero"`
	Group     Group     `json:"group,omitempty"`
}

// EntryChange is a player whom a pairing dropped on strikes, left out at check-in, or let in from the waiting list.
type EntryChange struct {
	Entrant int    `json:"entrant"`
	Was     Entry  `json:"was"`
	Became  Status `json:"became"`
}

// LengthChange is what those changes did to the number of rounds of a round robin.
type LengthChange struct {
	Was    int  `json:"was"`
	Became int  `json:"became"`
	Fitted bool `json:"fitted,omitempty"` // it was already
}

func (l *League) entryOf(p *Entrant) Entry {
	return Entry{p.Status, p.StruckOut, p.Next, p.Placed, p.Entered, p.Returned, p.Waiting, l.GroupOf(p)}
}

// changeForPairing makes a change to the field that belongs to the coming pairing, and notes it for an undo.
func (e *Edit) changeForPairing(change func()) {
	var before []Entry
	e.SelectEntrants().Each(func(p *Entrant) {
		before = append(before, e.entryOf(p))
	})
	phase, lastTable := e.CurrentPhase(), e.LastTable
	length := LengthChange{Was: phase.Settings.Rounds, Fitted: phase.Draw.Fitted}
	change()
	e.SelectEntrants().Each(func(p *Entrant) {
		if was := before[p.ID-1]; was.Status != p.Status {
			e.prior.Entries = append(e.prior.Entries, EntryChange{Entrant: p.ID, Was: was, Became: p.Status})
			e.prior.LastTable = lastTable
		}
	})
	length.Became = phase.Settings.Rounds
	if length.Became != length.Was && e.RoundsIn(phase) > 0 {
		e.prior.Length = length
	}
}

// takeBackEntries undoes a pairing's changes to the field, but for those that something else has followed.
func (e *Edit) takeBackEntries(prior Prior) {
	phase := e.pairedPhase()
	var back, waiting []int
	for _, change := range slices.Backward(prior.Entries) {
		p, was := e.Entrant(change.Entrant), change.Was
		if p.Status != change.Became || p.Status == Dropped && p.StruckOut == 0 {
			continue
		}
		p.Status, p.StruckOut, p.Next, p.Placed, p.Waiting = was.Status, was.StruckOut, was.Next, was.Placed, was.Waiting
		p.Entered, p.Returned = was.Entered, was.Returned
		if p.Status == Active {
			back = append(back, p.ID)
			continue
		}
		waiting = append(waiting, p.ID)
		e.removeTables(filter(e.TablesOf(p), func(t *Table) bool { return t.Solo() && t.ID > prior.LastTable })...)
		if was.Group == 0 && e.GroupOf(p) != 0 {
			phase.Draw.Groups = phase.Draw.Groups.without(p.ID)
		}
	}
	if length := prior.Length; length.Was > 0 && phase.Settings.Rounds == length.Became {
		phase.Settings.Rounds = length.Was
		if !length.Fitted {
			phase.Draw.Fitted, phase.Draw.Asked = false, 0
		}
	}
	if len(back) > 0 {
		e.announce(back, phrase.Say("The pairing that left these players out is taken back, so they are in %s again: %s.",
			e.Name, e.someNames(back)))
	}
	if len(waiting) > 0 {
		e.announce(waiting, phrase.Say("The places that the pairing opened are taken back, so these players are on the waiting list again: %s.",
			e.someNames(waiting)))
	}
}

// forgetPriorCalendars is for a calendar that has changed so much that no undo should bring the old one back.
func (e *Edit) forgetPriorCalendars() {
	for _, r := range e.SelectRounds().Where(func(r *Round) bool { return r.Prior.Calendar != nil }) {
		r.Prior.Calendar = nil
	}
}

func (v validation) priorFault(r *Round) flaw {
	prior := r.Prior
	if c := prior.Calendar; c != nil && (!slices.Contains(holds, c.Hold) || !plausible(c.NextPairing) || !plausibleWindows(c.Break)) {
		return "%s has an impossible calendar from before its pairing."
	}
	impossible := func(change EntryChange) bool {
		was := change.Was
		return v.Entrant(change.Entrant) == nil || was.Status != Active && was.Status != Waiting || !slices.Contains(plans, was.Next) ||
			!between(was.Entered, 0, was.Returned) || was.Returned >= r.Number || !plausible(was.Waiting) ||
			!between(was.StruckOut, 0, MaxRounds) || was.StruckOut > 0 && was.Status == Active
	}
	possible := len(prior.Entries) <= 2*MaxPlayers && !slices.ContainsFunc(prior.Entries, impossible) &&
		(prior.Length.Was == 0 || between(prior.Length.Was, 1, MaxRounds))
	return unless(possible, "%s has impossible changes to the field from before its pairing.")
}
