package league

// Open play has no pairings to say which game a report is of, so this file tells a second report from a second game.

import (
	"slices"

	"podium/league/phrase"
)

// tableOfGame returns the table that a logged game is, with the game's players at it, or nil for a new game.
func (e *Edit) tableOfGame(answer int, p *Entrant, players []int, result Result) (*Table, error) {
	switch answer {
	case NewGame:
		return nil, nil
	case 0:
		return e.onlyTwin(p, players, result)
	}
	t := e.Table(answer)
	if t == nil || !t.Open() || !overlaps(t, players) {
		return nil, phrase.Refuse("That game is no longer there. Send `/report` again.")
	}
	return t, e.fitSeats(t, players)
}

// overlaps reports whether a table is of some players, or of the same but for absentees.
func overlaps(t *Table, players []int) bool {
	return count(players, t.Plays) == min(len(players), len(t.Seats))
}

// fitSeats leaves a table with just those who played at it.
func (e *Edit) fitSeats(t *Table, players []int) error {
	switch {
	case len(players) > len(t.Seats) && !t.Unreported():
		return phrase.Refuse("%s is logged with other players: %s. Its reporter can withdraw it from `/status`, or a moderator with `/result clear`.", e.Title(t), e.Names(t.Seated()))
	case len(players) < len(t.Seats) && t.Final:
		return e.refuseSettled(t)
	}
	for _, absent := range filter(t.Seated(), func(id int) bool { return !slices.Contains(players, id) }) {
		if err := e.checkAbsent(t, absent); err != nil {
			return err
		}
		e.leaveOut(t, absent)
	}
	for _, id := range slices.DeleteFunc(slices.Clone(players), t.Plays) {
		e.addSeat(t, id)
	}
	return nil
}

// onlyTwin chooses without a question only a table of the very players that waits for this report, or for
// any, and only if the reporter has had their say on every other that the game may be.
func (e *Edit) onlyTwin(p *Entrant, players []int, result Result) (*Table, error) {
	twins := e.twins(p, players, result)
	if len(twins) == 0 {
		return nil, nil
	}
	if open := filter(twins, func(t *Table) bool { return !t.Settled() || t.ReportOf(p.ID) == nil }); len(open) == 1 {
		t, same := open[0], open[0].reportSaying(result)
		if len(t.Seats) == len(players) && (t.Unreported() || !t.Settled() && same != nil && !same.BackedBy(p.ID)) {
			return t, nil
		}
	}
	return nil, WhichTable{twins}
}

// twins lists the recent tables that a logged game may be, latest first.
func (e *Edit) twins(p *Entrant, players []int, result Result) (twins []*Table) {
	for _, id := range players { // the reporter may be the one who was left out
		twins = append(twins, e.recentOf(e.Entrant(id), func(t *Table) bool { return overlaps(t, players) && e.mayBe(t, p, result) })...)
	}
	slices.SortFunc(twins, func(a, b *Table) int { return b.ID - a.ID })
	return slices.Compact(twins)
}

// mayBe reports whether a result that a player logs could be of a table that has much the same players.
func (e *Edit) mayBe(t *Table, p *Entrant, result Result) bool {
	logged := t.Created
	if len(t.Reports) > 0 { // a table from the queue may be played a day after it was made
		logged = t.Reports[0].At
	}
	recent := e.Now.Sub(logged) < e.Settings().Confirm+queueTableTime
	sameWinner := t.Settled() && t.Result().Winner() == result.Winner() ||
		t.reportWhere(func(r *Report) bool { return r.Result.Winner() == result.Winner() }) != nil
	otherPlayers := len(t.Seats) != len(result.Scores)
	switch own := t.ReportOf(p.ID); {
	case e.StandingsHidden() && t.Seat(p.ID) == nil: // asking about it would tell them how it ended
		return false
	case otherPlayers && t.Kind == Logged: // someone may have been named by mistake, or forgotten
		return !t.Final && sameWinner
	case own != nil && t.Settled() && !otherPlayers: // they have had their say, so only a slip repeats it
		return own.Result.Equal(result) && recent
	}
	return !t.Final || sameWinner && recent
}
