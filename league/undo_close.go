package league

import (
	"reflect"
	"slices"
	"time"

	"podium/league/phrase"
)

// Course is how far a table had got. The close of a round keeps that of each table that it changes, for an undo to put back.
type Course struct {
	Seats        []Seat       `json:"seats"` // without their decks
	Deadline     Window       `json:"deadline,omitzero"`
	Basis        Basis        `json:"basis,omitempty"`
	Reports      []Report     `json:"reports,omitempty"`
	Objectors    []int        `json:"objectors,omitempty"`
	Confirmation Confirmation `json:"confirmation,omitzero"`
	Offer        Offer        `json:"offer,omitzero"`
	Agreed       time.Time    `json:"agreed,omitzero"`
	Claims       []Claim      `json:"claims,omitempty"`
	Clock        Clock        `json:"clock,omitempty"`
	Reminded     time.Time    `json:"reminded,omitzero"`
	Called       time.Time    `json:"called,omitzero"`
	Final        bool         `json:"final,omitempty"`
}

func (t *Table) course() *Course {
	own := t.Detached()
	for i := range own.Seats {
		own.Seats[i].Deck = ""
	}
	return &Course{
		own.Seats, own.Deadline, own.Basis, own.Reports, own.Objectors, own.Confirmation,
		own.Offer, own.Agreed, own.Claims, own.Clock, own.Reminded, own.Called, own.Final,
	}
}

// at returns a copy of the table as it was earlier in its course. A close leaves games and forfeits only where there was no result.
func (t *Table) at(c *Course) *Table {
	was := *t
	was.Seats, was.Deadline, was.Basis, was.Final, was.BeforeClose = c.Seats, c.Deadline, c.Basis, c.Final, nil
	was.Reports, was.Objectors, was.Confirmation = c.Reports, c.Objectors, c.Confirmation
	was.Offer, was.Agreed, was.Claims, was.Clock, was.Reminded, was.Called = c.Offer, c.Agreed, c.Claims, c.Clock, c.Reminded, c.Called
	if !was.Settled() {
		was.GameDraws, was.Forfeit = 0, false
	}
	own := was.Detached()
	for i := range own.Seats {
		own.Seats[i].Deck = t.Seats[i].Deck
	}
	return own
}

// keepIfChanged has a table remember its course from before a step of the close, unless an earlier step has left one.
func (t *Table) keepIfChanged(before *Course) {
	if t.BeforeClose == nil && !reflect.DeepEqual(before, t.course()) {
		t.BeforeClose = before
	}
}

// forgetOvertakenCloses drops the earlier course of those tables that the actor has changed, as an undo must not erase what they did.
// A late report changes nothing until it counts.
func (e *Edit) forgetOvertakenCloses() {
	for _, t := range e.TablesInHand() {
		was := e.Before().Table(t.ID)
		if e.Actor == (Member{}) || t.BeforeClose == nil || was == nil || !reflect.DeepEqual(was.BeforeClose, t.BeforeClose) {
			continue
		}
		sameResult := t.Basis == was.Basis && t.Result().Equal(was.Result())
		sameWords := reflect.DeepEqual(t.Reports, was.Reports) && slices.Equal(t.Objectors, was.Objectors) && len(t.Claims) == len(was.Claims)
		if !sameResult || !sameWords && t.Basis != ByDeadline {
			t.BeforeClose = nil
		}
	}
}

func (t *Table) decidedBySilence() bool {
	return slices.ContainsFunc(t.Seats, func(seat Seat) bool { return seat.Silence != "" })
}

// reopeningCost says which results go if the close of a round's batch is taken back.
func (l *League) reopeningCost(reopens bool, round int) phrase.Phrase {
	if !reopens {
		return phrase.Phrase{}
	}
	decided := l.SelectBatch(round).Where(func(t *Table) bool { return t.BeforeClose != nil && t.decidedBySilence() })
	if len(decided) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("%s opens again, and what its close decided is taken back at these tables:\n%s",
		l.BatchOf(round).Title(), l.listTables(decided))
}

// reopenRound takes back the close of the latest batch, with all that it decided. It must be followed by retellReopened.
func (e *Edit) reopenRound() {
	e.setOpen(e.Round(e.LastRound()), true)
	for _, t := range e.SelectBatch(e.LastRound()).Where(func(t *Table) bool { return t.BeforeClose != nil }) {
		before := t.at(t.BeforeClose)
		t.BeforeClose = nil
		switch {
		case t.Basis == ByDeadline && len(t.Reports) > 0: // its late report is in time now
			t.uncount()
		case t.Basis == ByReport && t.Final && !t.decidedBySilence(): // its report has had its time since
		default:
			*t = *before
		}
	}
}

// retellReopened has a notice tell the open tables of a reopened round, whose time runs again once it arrives.
func (e *Edit) retellReopened(notice *Post) {
	open := e.SelectBatch(e.LastRound()).Where((*Table).resultOpen)
	for _, t := range open {
		switch r, w := e.Round(t.Round), t.Deadline; {
		case w.Over && (r.OnClock() || w.Ends.Equal(r.Deadline)): // it was waiting for a moderator, and is again
		case r.OnClock() && (!t.Unreported() || t.Clock != NoClock && !w.Told): // its clock is not running
		case r.OnClock() && t.Clock != NoClock && w.Ends.After(e.Now):
			t.Deadline = e.windowUntil(w.Ends)
		default:
			e.restartDeadline(t)
		}
		e.review(t)
	}
	if len(open) > 0 {
		notice.Tables = tableIDs(filter(open, func(t *Table) bool { return t.Unreported() || !e.TimingOf(t).AtOnce }))
		notice.Players = slices.Compact(slices.Sorted(slices.Values(append(notice.Players, playersAt(open)...))))
		notice.Text = phrase.Join(" ", notice.Text, phrase.Say("%s is open again, with what its close decided taken back.", e.LastBatch().Title()))
	}
}

func (v validation) beforeCloseFault(t *Table) flaw {
	before := t.BeforeClose
	sameSeat := func(a, b Seat) bool { return a.Entrant == b.Entrant }
	possible := before == nil || t.Kind == InRound && slices.EqualFunc(before.Seats, t.Seats, sameSeat) && v.tableFault(t.at(before)) == ""
	return unless(possible, "%s has an impossible state from before its close.")
}
