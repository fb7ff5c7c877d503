package games

import (
	"regexp"
	"slices"
	"strings"

	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// doubtLeftOut finds a column that is not read, but looks like players, scores or results.
// It gives the column the role that it seems to have, as the guess of the question.
func (l *layout) doubtLeftOut() (why phrase.Phrase) {
	known := map[string]bool{}
	for _, r := range l.body {
		for _, name := range l.seated(r) {
			known[name] = !isNumber(name) && !unusedSeat.MatchString(name)
		}
	}
	for i, c := range l.columns {
		if c.role != unused || c.aside {
			continue
		}
		values, unknown := l.body.values(c.at), readHeading(c.heading).role == unused
		switch {
		case l.kind == gameRows && (l.namesAbsentPlayers(c, known) || unknown && l.continuesSeats(c)):
			l.columns[i].role = l.furtherSeat()
			return phrase.Say("Column %s holds players' names, and I cannot tell whether they played.", c.at)
		case unknown && l.kind == gameRows && l.body.mostly(c.at, isMatchScore):
			l.columns[i].role = score
			return phrase.Say("Column %s seems to hold scores, and I cannot tell whether they are those of the games.", c.at)
		case unknown && l.body.mostly(c.at, isOutcome) && slices.ContainsFunc(values, isLoss):
			l.columns[i].role = result
			return phrase.Say("Column %s seems to hold results, and I cannot tell whose they are.", c.at)
		}
	}
	return why
}

// seated lists the names in a row's seats, as plain text.
func (l *layout) seated(r row) (names []string) {
	for _, s := range l.seats {
		cell := phrase.Plain(r.cell(s.at[player]))
		if s.list {
			names = append(names, splitNames(cell)...)
		} else {
			names = append(names, cell)
		}
	}
	return names
}

// namesAbsentPlayers reports whether a column names a player in a row that does not seat them.
func (l *layout) namesAbsentPlayers(c column, known map[string]bool) bool {
	return !isAboutTheGame(c.heading) && slices.ContainsFunc(l.body, func(r row) bool {
		name := phrase.Plain(r.cell(c.at))
		return known[name] && !slices.Contains(l.seated(r), name)
	})
}

var likeAName = regexp.MustCompile(`^\p{Lu}[\pL'.-]+( \p{Lu}[\pL'.-]*){0,2}$`)

// continuesSeats reports whether a column of names follows the last seat of a pod, though none of them plays elsewhere.
func (l *layout) continuesSeats(c column) bool {
	follows := slices.ContainsFunc(l.seats, func(s seatColumns) bool { return s.at[player] == c.at-1 && !s.list })
	pod := len(l.seats) > 2 || slices.ContainsFunc(l.seats, func(s seatColumns) bool { return s.side == order })
	return follows && pod && !isAboutTheGame(c.heading) && l.body.mostly(c.at, likeAName.MatchString) && !l.body.mostly(c.at, isOutcome)
}

// isAboutTheGame reports whether a heading says that its column is no seat, whatever names it holds.
func isAboutTheGame(heading string) bool {
	about := strings.Fields(`note notes comment comments remark remarks format location venue store host judge
		reported reporter submitted entered recorded deck commander type condition wincon`)
	return slices.ContainsFunc(words(heading), func(word string) bool { return slices.Contains(about, word) })
}

// furtherSeat is the role of one more player in a row.
func (l *layout) furtherSeat() role {
	for _, side := range []role{order, loser} {
		if slices.ContainsFunc(l.seats, func(s seatColumns) bool { return s.side == side }) {
			return side
		}
	}
	return player
}

// isMatchScore tells 2-1 from a time of day or a date.
func isMatchScore(cell string) bool {
	t, ok := readScore(phrase.Plain(cell))
	return ok && max(t.first, t.second) <= 3 && len(cell) < len("1-1-1 ") && !strings.HasSuffix(cell, "00")
}

func isLoss(cell string) bool {
	outcome, _ := readOutcome(cell)
	return outcome == scoring.Loss
}
