// Package board works out what there is to show of a league, as plain values. Renderers only draw them.
package board

import (
	"slices"
	"time"

	"podium/league"
	"podium/league/phrase"
)

// Anyone stands for the reader of a public message, who may be any player at the table.
const Anyone = 0

// Wait is what a table is waiting for.
type Wait int

// The waits.
const (
	Nothing      Wait = iota
	Play              // by Until, if that is set
	QueuePlay         // by Until, or the table lapses
	OverduePlay       // or a moderator
	LateResult        // optionally
	Answer            // to its report, which counts by itself at Until
	Confirmation      // or the game expires at Until
	LateAnswer        // to a late report, which never counts by itself
	Moderator         // as nobody can answer its report
	Ruling            // as only walk-ins could confirm its report
	Objections        // until Until, though its report counts
	ClaimAnswer       // before its report can be final
	DisputeToEnd      // by a ruling, or by the players' agreeing
	OthersToPlay      // as the viewer is marked absent
)

// Deed is something that a player can do at a table.
type Deed int

// The deeds.
const (
	Report Deed = iota
	ReportLate
	ChangeReport
	Confirm  // Move.Report
	Dispute  // Move.Report
	Withdraw // Move.Report
	Propose
	ProposeAnother
	AcceptOffer
	DeclineOffer
	Claim
	ContestClaim
	AdmitClaim
	Bonuses
)

// Move is a deed that is open to the viewer.
type Move struct {
	Deed
	Report int
}

// Table is where a table stands, for one viewer.
type Table struct {
	*league.Table
	Title  phrase.Phrase
	Result phrase.Phrase // empty unless it counts
	Wait   Wait
	Until  time.Time
	// Sooner says that a report waiting for an Answer also counts when its round closes.
	Sooner bool
	// Answerable says that its report can count with no answer: someone can be asked for one, and nobody has objected before.
	Answerable bool
	// Advances is who goes through from a playoff pod that is drawn, or reported so.
	Advances int
	Moves    []Move
}

// TableOf works out where a table stands for an entrant, or for Anyone.
func TableOf(l *league.League, t *league.Table, viewer int) Table {
	status := Table{Table: t, Title: l.Title(t)}
	if t.Settled() {
		status.Result = l.DescribeTable(t)
	}
	result := t.Result()
	if !t.Settled() && len(t.Reports) == 1 {
		result = t.Reports[0].Result
	}
	if t.Kind == league.InPlayoff && result.Drawn() {
		status.Advances = t.AdvancingBy(result)
	}
	switch {
	case l.Over() || t.Solo():
	case viewer != Anyone && !t.Plays(viewer):
		status.Wait = OthersToPlay
	default:
		status.Wait, status.Until = waitOf(l, t)
		status.Sooner = t.Kind == league.InRound && !l.TimingOf(t).AtOnce && l.Round(t.Round).Open
		status.Answerable = !t.Opposed && slices.ContainsFunc(t.Present(), func(id int) bool {
			return t.ReportOf(id) == nil && l.Entrant(id).Account != "" && !l.Entrant(id).Unseen
		})
		offers := OfferMoves(t, viewer)
		if l.TimingOf(t).AtOnce {
			offers = nil
		}
		status.Moves = slices.Concat(resultMoves(l, t, viewer), offers, claimMoves(l, t, viewer))
		if l.TakesBonuses(t) {
			status.Moves = append(status.Moves, Move{Deed: Bonuses})
		}
	}
	return status
}

func waitOf(l *league.League, t *league.Table) (Wait, time.Time) {
	stuck, until := l.WaitsForRuling(t), t.Confirmation.Ends
	switch state := t.State(); {
	case state == league.Disputed:
		return DisputeToEnd, until
	case state == league.Unplayed && t.Kind == league.FromQueue:
		return QueuePlay, t.Deadline.Ends
	case state == league.Unplayed && stuck && (t.Clock == league.NoClock || t.Deadline.Over): // a claim does not stop a clock
		return OverduePlay, t.Deadline.Ends
	case state == league.Unplayed:
		return Play, t.Deadline.Ends
	case l.OnlyWalkInsCanConfirm(t):
		return Ruling, until
	case state == league.Reported && t.InOpenPlay():
		return Confirmation, until
	case stuck:
		return Moderator, until
	case state == league.Reported:
		return Answer, until
	case state == league.Counted && slices.ContainsFunc(t.Present(), func(id int) bool { return l.MayReport(t, id) }):
		return Objections, until
	case state == league.Counted:
		return ClaimAnswer, until
	case state == league.ReportedLate && l.TakesLateResult(t):
		return LateAnswer, until
	case l.TakesLateResult(t):
		return LateResult, until
	}
	return Nothing, until
}

func resultMoves(l *league.League, t *league.Table, viewer int) (moves []Move) {
	may := func(test func(id int) bool) bool {
		return slices.ContainsFunc(t.Present(), func(id int) bool { return (viewer == Anyone || viewer == id) && l.MayReport(t, id) && test(id) })
	}
	switch {
	case !may(func(int) bool { return true }):
		return nil
	case t.State() == league.Defaulted:
		return []Move{{Deed: ReportLate}}
	case t.Unreported():
		return []Move{{Deed: Report}}
	}
	for _, r := range t.Reports {
		if may(func(id int) bool { return !r.BackedBy(id) }) {
			moves = append(moves, Move{Confirm, r.ID})
		}
	}
	if may(func(id int) bool { return t.ReportOf(id) == nil && !slices.Contains(t.Objectors, id) }) {
		moves = append(moves, Move{Dispute, t.Reports[0].ID})
	}
	if own := t.ReportOf(viewer); own != nil {
		moves = append(moves, Move{Deed: ChangeReport}, Move{Withdraw, own.ID})
	} else if viewer != Anyone && t.Disputed() {
		moves = append(moves, Move{Deed: Report})
	}
	return moves
}

// OfferMoves lists what the viewer can do about a time to play.
func OfferMoves(t *league.Table, viewer int) []Move {
	switch {
	case !t.Unreported():
		return nil
	case t.Offer.By != 0 && (viewer == Anyone || slices.Contains(t.YetToAccept(), viewer)):
		return []Move{{Deed: AcceptOffer}, {Deed: ProposeAnother}, {Deed: DeclineOffer}}
	case t.Offer.By != 0 || !t.Agreed.IsZero():
		return []Move{{Deed: ProposeAnother}}
	}
	return []Move{{Deed: Propose}}
}

func claimMoves(l *league.League, t *league.Table, viewer int) []Move {
	if _, accused := t.NoShowAgainst(viewer); accused {
		return []Move{{Deed: ContestClaim}, {Deed: AdmitClaim}}
	}
	if l.MayClaimNoShow(t) && !t.Final {
		return []Move{{Deed: Claim}}
	}
	return nil
}

// SilenceDecides reports whether a claim or an offer will have had its time when a table's round closes at its deadline.
func SilenceDecides(t *league.Table, p league.OwedAnswer) bool {
	return !t.Deadline.Ends.IsZero() && !p.Answer.Ends.After(t.Deadline.Ends)
}

// Current lists the tables that a player has something to do with, the latest first.
func Current(l *league.League, p *league.Entrant) (tables []Table) {
	const most = 3
	all := l.TablesOf(p)
	for _, t := range slices.Backward(all[max(0, len(all)-league.MaxRounds):]) {
		inOpenRound := t.Kind == league.InRound && l.Round(t.Round).Open && !t.Solo() && !l.Over()
		longGone := t.State() == league.Defaulted && t.Round < l.BatchOf(l.LastBatch().First-1).First // `/report` still takes its late result
		if len(tables) >= most && !inOpenRound || longGone || t.State() == league.Decided && !inOpenRound && !l.TakesBonuses(t) {
			continue
		}
		if status := TableOf(l, t, p.ID); inOpenRound || len(status.Moves) > 0 || !t.Settled() && !l.Over() {
			tables = append(tables, status)
		}
	}
	return tables
}
