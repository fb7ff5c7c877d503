package games

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

// resolveGameRows finds the seats of a row per match or pod, and what says how it ended.
func (l *layout) resolveGameRows() (why phrase.Phrase) {
	if len(l.with(winner, loser)) == 0 {
		l.recast(func(c column) bool { return c.role == playerID && c.owner.side == winner }, winner)
	}
	why = l.findSeats()
	if !why.Empty() {
		return why
	}
	l.findTicks()
	if scores := l.with(score, games); len(scores) == len(l.seats) && l.body.mostly(scores[0].at, isNumber) {
		l.recast(func(c column) bool { return c.role == score || c.role == games }, wins)
	}
	for _, r := range []role{score, games, record} {
		switch columns := l.with(r); {
		case len(columns) == 1 && l.body.mostly(columns[0].at, isNumber) &&
			slices.ContainsFunc(l.with(wins), func(c column) bool { return c.seat().number == 2 }):
			l.recast(func(c column) bool { return c.role == r }, wins) // "Score" beside "Opponent score"
		case r != score && (len(columns) > 1 || len(columns) == 1 && !l.body.mostly(columns[0].at, isScore)):
			l.leave(r)
		}
	}
	if len(l.seats) == 2 && len(l.with(wins)) == 1 && len(l.with(losses)) == 1 {
		l.seats[0].at[wins], l.seats[1].at[wins] = l.with(wins)[0].at, l.at[losses]
	} else {
		l.leave(losses)
		l.share(wins)
	}
	for _, r := range []role{place, result, points, deck, playerID, account} {
		l.share(r)
	}
	l.leave(rank)
	for _, c := range l.with(winner, result, score, games, record) {
		if !slices.ContainsFunc(l.seats, func(s seatColumns) bool { return slices.Contains(s.at[:], c.at) }) {
			l.verdicts = append(l.verdicts, c)
		}
	}
	return l.checkEnding()
}

// findTicks takes a match's one "Won?" column for its result, from the side of the first player.
func (l *layout) findTicks() {
	said := l.with(wins, losses, draws, winner, result, score, games)
	if len(l.seats) != 2 || len(said) != 1 || l.at[loser] != 0 {
		return
	}
	c, values := said[0], l.body.values(said[0].at)
	ticks := count(values, func(cell string) bool {
		_, isFlag := readFlag(cell)
		return isFlag && !isBlank(cell) && keyword(cell) != "x" && (c.role == wins && !c.plural || !isNumber(cell))
	})
	if first := c.seat().number == 1 ||
		l.at[opponent] != 0 && c.seat().number == 0; first && (c.role == wins || c.role == winner) && ticks > 0 && ticks == len(values) {
		l.columns[c.at-1].role, l.columns[c.at-1].ticks, l.at[c.role] = result, true, 0
	}
}

// findSeats puts the columns of names in seat order.
func (l *layout) findSeats() (why phrase.Phrase) {
	names := l.with(player, opponent, loser)
	if orders := l.with(order); len(l.with(player)) > 0 {
		l.ranking = orders
		slices.SortStableFunc(l.ranking, func(a, b column) int { return a.owner.number - b.owner.number })
	} else {
		names = append(names, orders...)
	}
	if len(l.with(player)) > 1 { // who lost follows from who won
		names = slices.DeleteFunc(names, func(c column) bool { return c.role == loser })
		if l.at[winner] != 0 || len(names) != 2 {
			l.leave(loser)
		}
	}
	winners := l.with(winner)
	if len(winners) > 1 {
		return phrase.Say("Several columns name a winner, and I cannot tell which goes with which players.")
	}
	if len(winners) == 1 && l.winnerHasOwnSeat(names) {
		names = append(names, winners[0])
	}
	for _, c := range names {
		s := seatColumns{owner: c.seat(), list: l.isList(c)}
		s.at[player] = c.at
		same := func(other column) bool { return other.seat() == c.seat() }
		switch repeated := count(names, same) > 1 && (s.number == 0 || c.role == opponent && c.owner.number == 0); {
		case repeated: // "Player, Player, Player"
			s.number += count(names, func(other column) bool { return same(other) && other.at < c.at }) + 1 - min(s.number, 1)
		case s.side != winner:
			s.number = max(1, s.number)
		}
		if slices.ContainsFunc(l.seats, func(other seatColumns) bool { return other.owner == s.owner }) {
			return phrase.Say("Two columns seem to name the same player of a game, %s among them.", Quote(c.heading))
		}
		l.seats = append(l.seats, s)
	}
	slices.SortStableFunc(l.seats, func(a, b seatColumns) int {
		if l.given {
			return a.at[player] - b.at[player]
		}
		return cmp.Or(cmp.Compare(flag(a.side != winner), flag(b.side != winner)), a.number-b.number)
	})
	if len(l.seats) == 1 && !l.seats[0].list {
		return phrase.Say("I can find only one player in each row.")
	}
	return why
}

func flag(set bool) int {
	if set {
		return 1
	}
	return 0
}

// winnerHasOwnSeat tells "Winner, Loser" and "Winner, 2nd, 3rd" from a winner who is one of the players.
func (l *layout) winnerHasOwnSeat(names []column) bool {
	if slices.ContainsFunc(names, func(c column) bool { return c.role == loser }) {
		return true
	}
	if !l.given {
		return !slices.ContainsFunc(names, func(c column) bool { return c.seat().number <= 1 })
	}
	return !slices.ContainsFunc(l.body, func(r row) bool {
		said := phrase.Plain(r.cell(l.at[winner]))
		return isNumber(said) || said != "" && slices.ContainsFunc(names, func(c column) bool {
			return slices.ContainsFunc(append(splitNames(r.cell(c.at)), r.cell(c.at)), func(name string) bool { return phrase.Plain(name) == said })
		})
	})
}

// share gives the columns of a role to the seats: by their marks, else in turn if there is one for each.
func (l *layout) share(r role) {
	columns := l.with(r)
	unmarked := slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return c.seat() != owner{player, 0} })
	for i, c := range columns {
		at := slices.IndexFunc(l.seats, func(s seatColumns) bool {
			o := c.seat()
			return s.owner == o || s.number == max(1, o.number) && (s.side == o.side || s.side == order && o.side == player && o.number > 0)
		})
		switch {
		case len(unmarked) == len(l.seats) && len(columns) == len(unmarked) && len(l.seats) > 1:
			at = i
		case r == result && len(columns) == 1:
			return // the game's, from the side of the first player
		case l.given: // of the nearest player to its left
			at = max(0, count(l.seats, func(s seatColumns) bool { return s.at[player] < c.at })-1)
		case c.seat() == owner{player, 0} && (len(unmarked) > 1 || len(columns) == 1 && len(l.with(opponent)) == 0):
			at = -1
		}
		if at < 0 || l.seats[at].list || l.seats[at].at[r] != 0 {
			l.columns[c.at-1].role = unused
			continue
		}
		l.seats[at].at[r] = c.at
	}
}

// checkEnding makes sure that something says how a game ended, and leaves what only some seats have.
func (l *layout) checkEnding() (why phrase.Phrase) {
	all := func(r role) bool {
		return !slices.ContainsFunc(l.seats, func(s seatColumns) bool { return s.at[r] == 0 })
	}
	drop := func(r role) {
		l.leave(r)
		for i := range l.seats {
			l.seats[i].at[r] = 0
		}
	}
	stated := len(l.verdicts)+len(l.ranking) > 0 || l.at[loser] != 0 || all(place) || all(result) ||
		slices.ContainsFunc(l.seats, func(s seatColumns) bool { return s.side == winner || s.side == order })
	for _, r := range []role{wins, place} {
		// In a pod, a "score" may be anything, and so gives way to whatever else names the winner.
		if !all(r) || r == wins && stated && len(l.seats) > 2 {
			drop(r)
		}
	}
	l.byPoints = !stated && !all(wins)
	switch {
	case l.byPoints && (!all(points) || len(l.seats) > 2 && !l.given):
		return phrase.Say("I cannot tell which column says who won.")
	case !all(points):
		drop(points)
	}
	return why
}
