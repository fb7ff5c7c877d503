package progress

import (
	"cmp"
	"reflect"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/rules/settings"
)

// CloseRound closes the open round without pairing another.
func CloseRound(e *league.Edit) error {
	r, err := RoundToChange(e)
	if err != nil {
		return err
	}
	if len(e.Unreported(r.Number)) > 0 {
		if err := askToClose(e, r, phrase.Say("Close the round")); err != nil {
			return err
		}
	}
	closeBatch(e, r)
	return nil
}

func askToClose(e *league.Edit, r *league.Round, action phrase.Phrase) error {
	return e.Ask(league.AskClose, action, phrase.Say("%s\nIf it closes now, %s.", e.ListUnreported(r), e.UnplayedCost()))
}

// closing is the close of a batch, once it has begun.
type closing struct {
	round   *league.Round
	tables  []*league.Table  // that were undecided
	before  []*league.Course // of each
	decided []*league.Table  // without their players, who are yet to be told
}

// closeBatch closes the batch of the open round. It settles what its tables were waiting on, and posts its standings.
// What its players were not told of in time stays open.
func closeBatch(e *league.Edit, r *league.Round) { finishClosing(e, beginClosing(e, r)) }

// beginClosing settles the claims and offers of a batch that have had their time. Those stand even if it then stays open.
func beginClosing(e *league.Edit, r *league.Round) closing {
	c := closing{round: r, tables: e.SelectBatch(r.Number).Where((*league.Table).Undecided)}
	for _, t := range c.tables {
		c.before = append(c.before, t.Course())
	}
	c.decided = lists.Filter(c.tables, func(t *league.Table) bool { return chargeSilence(e, t) })
	return c
}

func finishClosing(e *league.Edit, c closing) {
	r := c.round
	for i, t := range c.tables {
		switch {
		case t.Settled():
		case t.State() == league.Reported && e.SilenceSettles(t):
			play.Accept(e, t)
		case t.Unreported() && decideUnplayed(e, t):
			c.decided = append(c.decided, t)
		default:
			t.Clock = league.NoClock
		}
		keepIfChanged(t, c.before[i])
	}
	setOpen(e, r, false)
	SetGoing(e)
	if !r.OnClock() { // whose deadline is no time of the schedule
		AwaitPairing(e, r.Deadline)
	}
	e.Note("Closed %s.", e.BatchOf(r.Number).Name())
	tellDecided(e, r, c.decided)
	e.Post(league.Post{Kind: league.PostStandings, Round: r.Number})
}

// decideUnplayed has a table with no report follow the unplayed setting, and reports whether that decided it.
func decideUnplayed(e *league.Edit, t *league.Table) bool {
	s := e.Settings()
	if s.Unplayed == settings.UnplayedHold || !e.HadTheirTime(t) || e.AwaitsAnswerForModerator(t) {
		return false
	}
	result := league.NoWinner(t.Present())
	if s.Unplayed == settings.UnplayedDraw {
		result = league.IntentionalDraw(e.SettingsOf(t), t.Present())
	}
	play.Decide(t, result, league.ByDeadline)
	for _, id := range t.Present() {
		t.Seat(id).Silence = league.NoReport
	}
	e.Note("%s had no report: %s.", e.Title(t), e.Describe(result))
	return true
}

func chargeSilence(e *league.Edit, t *league.Table) (changed bool) {
	for _, silent := range lists.Filter(e.OwedAnswers(t), func(p league.OwedAnswer) bool { return p.Answer.Over }) {
		if t.Final && t.Basis == league.ByDeadline {
			break
		}
		e.Note("%s", play.PodOrMatch(e.League, t,
			phrase.Say("%s: %s did not answer, and misses the round.", e.Title(t), e.Entrant(silent.Entrant)),
			phrase.Say("%s: %s did not answer, and forfeits the match.", e.Title(t), e.Entrant(silent.Entrant))))
		play.MarkAbsent(e, t, silent.Entrant, league.ByDeadline)
		t.Seat(silent.Entrant).Silence, changed = silent.Silence, true
	}
	return changed
}

// tellDecided tells the players of tables that were decided without them.
func tellDecided(e *league.Edit, r *league.Round, tables []*league.Table) {
	slices.SortFunc(tables, func(a, b *league.Table) int { return cmp.Or(a.Round-b.Round, a.Number-b.Number) })
	tables = slices.Compact(tables)
	if len(tables) > 0 {
		e.Post(league.Post{Kind: league.PostClosed, Round: r.Number, Tables: league.TableIDs(tables)})
	}
}

// ReopenBatch opens a closed round's batch again. What its close decided stays, and no undo takes that back.
func ReopenBatch(e *league.Edit, r *league.Round) {
	setOpen(e, r, true)
	// Taking the undecided tables in hand has Proceed see whether they still wait for a ruling.
	for _, t := range e.SelectBatch(r.Number).Where(func(t *league.Table) bool { return t.BeforeClose != nil || t.Undecided() }) {
		t.BeforeClose = nil
	}
}

func setOpen(e *league.Edit, r *league.Round, open bool) {
	for _, r := range e.RoundsWith(r) {
		r.Open = open
	}
}

// RoundToChange returns the open round, or says why there is none.
func RoundToChange(e *league.Edit) (*league.Round, error) {
	if err := e.CheckHasRounds(); err != nil {
		return nil, err
	}
	if r := e.OpenRound(); r != nil {
		return r, nil
	}
	if e.RoundsOver() {
		return nil, phrase.Refuse("No round is open, and round %s was the last. `/result set` corrects a table.", e.LastRound())
	}
	return nil, phrase.Refuse("No round is open. `/league show` says what comes next.")
}

// keepIfChanged has a table remember its course from before a step of the close, unless an earlier step has left one.
func keepIfChanged(t *league.Table, before *league.Course) {
	if t.BeforeClose == nil && !reflect.DeepEqual(before, t.Course()) {
		t.BeforeClose = before
	}
}

// forgetOvertakenCloses drops the earlier course of those tables that the actor has changed, as an undo must not erase what they did.
// A late report changes nothing until it counts.
func forgetOvertakenCloses(e *league.Edit) {
	for _, t := range e.TablesInHand() {
		was := e.Before().Table(t.ID)
		if e.Actor == (league.Member{}) || t.BeforeClose == nil || was == nil || !reflect.DeepEqual(was.BeforeClose, t.BeforeClose) {
			continue
		}
		sameResult := t.Basis == was.Basis && t.Result().Equal(was.Result())
		sameWords := reflect.DeepEqual(t.Reports, was.Reports) && slices.Equal(t.Objectors, was.Objectors) && len(t.NoShows) == len(was.NoShows)
		if !sameResult || !sameWords && t.Basis != league.ByDeadline {
			t.BeforeClose = nil
		}
	}
}
