package report

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
)

// Open play has no pairings to say which game a report is of, so this file tells a second report from a second game.

// tableOfGame returns the table that a logged game is, with the game's players at it, or nil for a new game.
func tableOfGame(e *league.Edit, answer int, p *league.Entrant, players []int, result league.Result) (*league.Table, error) {
	switch answer {
	case NewGame:
		return nil, nil
	case 0:
		return onlyTwin(e, p, players, result)
	}
	t := e.Table(answer)
	if t == nil || !t.InOpenPlay() || !overlaps(t, players) {
		return nil, phrase.Refuse("That game is no longer there. Send `/report` again.")
	}
	return t, fitSeats(e, t, players)
}

// overlaps reports whether a table is of some players, or of the same but for absentees.
func overlaps(t *league.Table, players []int) bool {
	return lists.Count(players, t.Plays) == min(len(players), len(t.Seats))
}

// fitSeats leaves a table with just those who played at it.
func fitSeats(e *league.Edit, t *league.Table, players []int) error {
	switch {
	case len(players) > len(t.Seats) && !t.Unreported():
		return phrase.Refuse("%s is logged with other players: %s. "+
			"Its reporter can withdraw it from `/status`, or a moderator with `/result clear`.", e.Title(t), e.Names(t.Seated()))
	case len(players) < len(t.Seats) && t.Final:
		return e.RefuseSettled(t)
	}
	for _, absent := range lists.Filter(t.Seated(), func(id int) bool { return !slices.Contains(players, id) }) {
		if err := play.CheckAbsent(e.League, t, absent); err != nil {
			return err
		}
		play.LeaveOut(e, t, absent)
	}
	for _, id := range slices.DeleteFunc(slices.Clone(players), t.Plays) {
		e.AddSeat(t, id)
	}
	return nil
}

// onlyTwin chooses without a question only a table of the very players that waits for this report, or for
// any, and only if the reporter has had their say on every other that the game may be.
func onlyTwin(e *league.Edit, p *league.Entrant, players []int, result league.Result) (*league.Table, error) {
	twins := findTwins(e, p, players, result)
	if len(twins) == 0 {
		return nil, nil
	}
	if open := lists.Filter(twins, func(t *league.Table) bool { return !t.Settled() || t.ReportOf(p.ID) == nil }); len(open) == 1 {
		t, same := open[0], open[0].ReportSaying(result)
		if len(t.Seats) == len(players) && (t.Unreported() || !t.Settled() && same != nil && t.ReportOf(p.ID) == nil) {
			return t, nil
		}
	}
	return nil, league.WhichTable{Tables: twins}
}

// findTwins lists the recent tables that a logged game may be, latest first.
func findTwins(e *league.Edit, p *league.Entrant, players []int, result league.Result) (twins []*league.Table) {
	for _, id := range players { // the reporter may be the one who was left out
		twins = append(twins, e.RecentOf(e.Entrant(id), func(t *league.Table) bool { return overlaps(t, players) && mayBe(e, t, p, result) })...)
	}
	slices.SortFunc(twins, func(a, b *league.Table) int { return b.ID - a.ID })
	return slices.Compact(twins)
}

// mayBe reports whether a result that a player logs could be of a table that has much the same players.
func mayBe(e *league.Edit, t *league.Table, p *league.Entrant, result league.Result) bool {
	logged := t.Created
	if len(t.Reports) > 0 { // a table from the queue may be played a day after it was made
		logged = t.Reports[0].At
	}
	recent := e.Now.Sub(logged) < e.Settings().Confirm+league.QueueTableTime
	sameWinner := t.Settled() && t.Result().Winner() == result.Winner() ||
		t.ReportWhere(func(r *league.Report) bool { return r.Result.Winner() == result.Winner() }) != nil
	otherPlayers := len(t.Seats) != len(result.Scores)
	switch own := t.ReportOf(p.ID); {
	case e.StandingsHidden() && t.Seat(p.ID) == nil: // asking about it would tell them how it ended
		return false
	case otherPlayers && t.Kind == league.Logged: // someone may have been named by mistake, or forgotten
		return !t.Final && sameWinner
	case own != nil && t.Settled() && !otherPlayers: // they have had their say, so only a slip repeats it
		return own.Result.Equal(result) && recent
	}
	return !t.Final || sameWinner && recent
}
