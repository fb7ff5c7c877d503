package games

import (
	"cmp"
	"slices"

	"podium/league/phrase"
)

// doubt says why a layout that its headings suggest may not be what the cells mean, if there is a reason.
func (l *layout) doubt() (why phrase.Phrase) {
	switch {
	case l.kind == seatRows && l.holdsStandings():
		return phrase.Say("Each row has a record of several games, so these may be the standings of several pods or events. " +
			"Import one table at a time.")
	case l.kind == finalTable && l.at[points]+l.at[score]+l.at[record]+l.at[wins] == 0 && l.leavesFigures():
		return phrase.Say("I cannot tell whether one of the columns holds the points.")
	case l.kind == finalTable && l.scoreRivalsPoints():
		return phrase.Say("Two of the columns could hold the points. Mark the right one as the score.")
	case l.separator != 0 && count(l.body, l.overflows) > max(1, len(l.body)/2):
		return phrase.Say("The rows have more cells than there are headings, so I cannot tell which heading is whose.")
	case l.kind == finalTable:
		return why
	case l.kind == seatRows:
	case slices.ContainsFunc(l.with(winner), func(c column) bool { return c.plural && l.body.mostly(c.at, isListed) }):
		return phrase.Say("The games seem to have several winners each, and a table can have only one.")
	case l.pointsAreTotals():
		return phrase.Say("The points may be those that the players had before the match, and nothing else says who won.")
	case l.splitsMatches():
		return phrase.Say("The rows seem to be the single games of longer matches. Give each match one row, or each game will count as a match.")
	case l.countsSeatsFromZero():
		return phrase.Say("The winner is a number that may be 0, so I cannot tell which player a 1 is. Write the winner's name.")
	}
	return l.doubtLeftOut()
}

func (l *layout) overflows(r row) bool { return len(r.cells) > l.width }

func (l *layout) leavesFigures() bool {
	return slices.ContainsFunc(l.with(unused), func(c column) bool { return c.at > l.at[player] && l.body.mostly(c.at, isNumber) })
}

// scoreRivalsPoints reports whether a final table is in the order of its score, and not of its points.
func (l *layout) scoreRivalsPoints() bool {
	falls := func(at int) bool {
		return slices.IsSortedFunc(l.body, func(a, b row) int {
			above, _ := readDecimal(a.cell(at))
			below, _ := readDecimal(b.cell(at))
			return cmp.Compare(below, above)
		})
	}
	return l.at[points] != 0 && l.at[score] != 0 && l.body.mostly(l.at[score], isNumber) && falls(l.at[score]) && !falls(l.at[points])
}

// holdsStandings reports whether rows that share a pod or a day have records, which only the two of a match can.
func (l *layout) holdsStandings() bool {
	shared := map[[5]string]bool{}
	for _, r := range l.body {
		shared[[5]string{r.cell(l.at[event]), r.cell(l.at[date]), r.cell(l.at[round]), r.cell(l.at[table]), r.cell(l.at[game])}] = true
	}
	several := count(l.body, func(r row) bool {
		won, _ := Number(r.cell(l.at[wins]), "#")
		lost, _ := Number(r.cell(l.at[losses]), "#")
		return won+lost > 1
	})
	return 2*several > len(l.body) && len(l.body) > 2*len(shared)+1
}

// pointsAreTotals reports whether the points that would decide the matches are not the same for each win, as on a list of pairings.
func (l *layout) pointsAreTotals() bool {
	if len(l.seats) != 2 || !l.byPoints {
		return false
	}
	const mostGames = 2
	var highest, level float64
	decided := map[[2]float64]bool{}
	for _, r := range l.body {
		a, _ := readDecimal(r.cell(l.seats[0].at[points]))
		b, _ := readDecimal(r.cell(l.seats[1].at[points]))
		highest = max(highest, a, b)
		if a == b {
			level = max(level, a)
		} else {
			decided[[2]float64{max(a, b), min(a, b)}] = true
		}
	}
	return highest > mostGames && (len(decided) > 1 || level == highest)
}

// splitsMatches reports whether game 2 keeps following game 1 between the same two players.
func (l *layout) splitsMatches() bool {
	if len(l.seats) != 2 {
		return false
	}
	players := func(r row) [2]string {
		a, b := r.cell(l.seats[0].at[player]), r.cell(l.seats[1].at[player])
		return [2]string{min(a, b), max(a, b)}
	}
	seconds := 0
	for i := 1; i < len(l.body); i++ {
		before, r := l.body[i-1], l.body[i]
		seconds += flag(before.cell(l.at[game]) == "1" && r.cell(l.at[game]) == "2" && players(before) == players(r))
	}
	return seconds > 1
}

func (l *layout) countsSeatsFromZero() bool {
	said := l.body.values(l.at[winner])
	return slices.Contains(said, "0") && slices.Contains(said, "1") && l.at[playerID] == 0 &&
		!slices.ContainsFunc(l.seats, func(s seatColumns) bool { return slices.Contains(l.body.values(s.at[player]), "1") })
}
