package progress

import (
	"maps"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/rules/calendar"
)

// This file paces an evening. Each table has a deadline of its own, first the round's time and then its overtime.
// The round closes with its last result, and a break follows.

// paceEvening closes a round on the clock with its last result, and has what comes next follow a break.
func paceEvening(e *league.Edit) {
	timeImportedRound(e)
	if tables := unsettledInBreak(e); len(tables) > 0 {
		r := e.Round(e.LastRound())
		ReopenBatch(e, r)
		for _, t := range e.Unreported(r.Number) { // also any that its close left to the moderators
			play.StartClock(e, r, t)
		}
		e.Announce(nil, phrase.Say("Round %s is open again, as these tables no longer have a result:\n%s", r.Number, e.ListTables(tables)))
	}
	for {
		if r := e.OpenRound(); r.OnClock() && e.Hold == league.Running && league.AllSettled(e.SelectRound(r.Number)) {
			closeBatch(e, r)
			if !e.Settings().OnClock() && e.PlayedOut() {
				moveOn(e, false)
			}
		}
		if !betweenRounds(e.League) {
			e.Break = league.Window{}
			return
		}
		if e.Break.Ends.IsZero() {
			beginBreak(e)
		}
		if !e.Break.Over || e.Playoff() != nil { // whose tables advancePlayoff makes
			return
		}
		e.Break = league.Window{}
		moveOn(e, false)
	}
}

// beginBreak waits for no post, as nobody has to act in it.
func beginBreak(e *league.Edit) {
	length := calendar.Minutes(breakMinutes(e.League))
	e.Break = league.Window{From: e.Now, Ends: e.Now.Add(length), Told: true, Over: length == 0}
	if length > 0 {
		e.Post(league.Post{Kind: league.PostNotice, Text: e.DescribeBreak(), Expires: e.Break.Ends})
	}
}

func endBreak(e *league.Edit) {
	if betweenRounds(e.League) {
		e.Break = league.Window{From: e.Now, Ends: e.Now, Told: true, Over: true}
	}
}

// unsettledInBreak lists the tables of the last round that this edit has taken the result from.
func unsettledInBreak(e *league.Edit) []*league.Table {
	r := e.Round(e.LastRound())
	breakBegins := e.Playoff() == nil && betweenRounds(e.League) // as when a cleared loss leaves enough players for another round
	if !r.OnClock() || r.Open || !e.OnBreakAfter(r) && !breakBegins {
		return nil
	}
	return lists.Filter(e.TablesInHand(), func(t *league.Table) bool {
		was := e.Before().Table(t.ID)
		return t.Round == e.LastRound() && !t.Settled() && was != nil && was.Settled()
	})
}

// maxClockCards is as many threads as can be opened in the first seconds of a round.
const maxClockCards = 16

// timeRound gives a round that is being paired its deadline, and returns how many cards there is time for.
func timeRound(e *league.Edit, r *league.Round) (mostCards int) {
	r.Deadline, r.Minutes = e.DeadlineFrom(e.Now), e.Settings().RoundMinutes
	if !r.OnClock() {
		return maxCards
	}
	r.Deadline = e.Now.Add(calendar.Minutes(r.Minutes))
	return maxClockCards
}

// timeImportedRound starts the clock of an evening's open round that came in a file of results, which has no times.
func timeImportedRound(e *league.Edit) {
	if r := e.OpenRound(); r != nil && r.Paired.IsZero() && e.Settings().OnClock() {
		r.Paired = e.Now
		timeRound(e, r)
		for _, t := range e.Unreported(r.Number) {
			play.StartClock(e, r, t)
		}
	}
}

// postTablesOut follows the cards of a round on the clock, or its pings.
func postTablesOut(e *league.Edit) {
	if r := e.OpenRound(); r.OnClock() {
		e.Post(league.Post{Kind: league.PostTablesOut, Round: r.Number})
	}
}

// SettleOutOfTime has some tables follow unplayed.
func SettleOutOfTime(e *league.Edit, r *league.Round, tables []*league.Table) {
	tellDecided(e, r, lists.Filter(tables, func(t *league.Table) bool { return decideUnplayed(e, t) }))
}

// TellEnds tells some tables why their time has changed, in one post for all that end together.
func TellEnds(e *league.Edit, r *league.Round, tables []*league.Table, why phrase.Phrase) {
	byEnd := map[int64][]*league.Table{}
	for _, t := range tables {
		byEnd[t.Deadline.Ends.Unix()] = append(byEnd[t.Deadline.Ends.Unix()], t)
	}
	for _, end := range slices.Sorted(maps.Keys(byEnd)) {
		together := byEnd[end]
		notice := league.Post{Tables: league.TableIDs(together), Players: league.PlayersAt(together),
			Text: phrase.Say("Round %s: %s Play until %s.", r.Number, why, together[0].Deadline.Ends)}
		if len(together) == 1 {
			notice.Table, notice.Text = together[0].ID, phrase.Say("%s: %s Play until %s.", e.Title(together[0]), why, together[0].Deadline.Ends)
		}
		e.Tell(notice)
	}
}

// UseChannel is for a table on the clock that Discord gives no thread at once. Its round goes without
// further cards, which a channel takes too slowly, and all who have had none are pinged together.
func UseChannel(e *league.Edit, table int) {
	if t, r := e.Table(table), e.OpenRound(); t != nil && r.OnClock() && r.Cards && t.Round == r.Number {
		r.Cards = false
		untold := lists.Filter(e.TimedTables(), func(t *league.Table) bool { return t.Unreported() && (!t.Deadline.Told || t.ID == table) })
		e.Post(league.Post{Kind: league.PostSeats, Round: r.Number, Tables: league.TableIDs(untold)})
	}
}

// betweenRounds reports whether an evening has every result so far, and nothing being played.
func betweenRounds(l *league.League) bool {
	switch {
	case !l.Settings().OnClock() || l.Hold != league.Running:
		return false
	case l.Playoff() == nil:
		return l.LastRound() > 0 && l.OpenRound() == nil
	case l.SelectPlayoff().Len() == 0 || !league.AllSettled(l.SelectPlayoff()):
		return false
	}
	b := l.BracketWith((*league.Table).Settled)
	return b != nil && b.Champion() == 0
}

// breakMinutes is none where only the finish is to come, unless the last table may have bonuses to record.
func breakMinutes(l *league.League) int {
	if l.Playoff() == nil && l.RoundsOver() && l.CutSize() == 0 && len(l.Settings().Bonuses) == 0 {
		return 0
	}
	return l.Settings().BreakMinutes
}
