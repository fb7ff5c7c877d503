package games

import (
	"cmp"
	"slices"
	"strings"

	"podium/league/phrase"
)

// kind is what one row of a file stands for.
type kind uint8

const (
	gameRows kind = iota
	seatRows
	finalTable
)

// positions gives the column of each role, or 0.
type positions [roles]int

// seatColumns is where a row has one of its players, and what is theirs.
type seatColumns struct {
	owner
	at   positions
	list bool // the cell names several players
}

// layout is how a grid is to be read.
type layout struct {
	*grid
	kind          kind
	native, given bool
	doubted       bool // its headings make a layout, but its cells cast doubt on that
	byPoints      bool // only the points say who won
	headings      row
	start, width  int
	body          sample
	columns       []column

	at       positions
	seats    []seatColumns
	verdicts []column // that say who won, or by how much
	ranking  []column // that give the finishing order of players who are seated in other columns
}

func (l *layout) ask(why phrase.Phrase) *Question {
	columns := l.columns
	if !l.given && l.body.width() > l.width { // the headings are no guide
		columns = nil
	}
	q := l.grid.ask(why, l.headings.line, columns)
	q.ofGames = l.doubted && l.kind == gameRows
	return q
}

func (l *layout) with(wanted ...role) []column {
	return slices.DeleteFunc(slices.Clone(l.columns), func(c column) bool { return !slices.Contains(wanted, c.role) })
}

func (l *layout) recast(which func(column) bool, to role) {
	for i, c := range l.columns {
		if which(c) {
			l.columns[i].role = to
		}
	}
}

func (l *layout) leave(roles ...role) {
	l.recast(func(c column) bool { return slices.Contains(roles, c.role) }, unused)
	for _, r := range roles {
		l.at[r] = 0
	}
}

// resolve works out the kind of row and whose each column is, or says why it cannot.
func (l *layout) resolve() (why phrase.Phrase) {
	if !l.given {
		l.settleHeadings()
	}
	for _, c := range slices.Backward(l.columns) {
		l.at[c.role] = c.at
	}
	l.at[unused] = 0
	names := l.with(player, opponent, loser, order)
	switch alone := len(names) == 1 && names[0].role == player && names[0].owner.number == 0; {
	case len(names) == 0:
		return phrase.Say("I cannot tell which columns hold the players.")
	case alone && l.gamesRepeat() && l.at[result]+l.at[place]+l.at[winner]+l.at[wins] != 0 && !l.isList(names[0]):
		l.resolveSeatRows()
	case alone && !l.isList(names[0]):
		why = l.resolveLoneNames()
	default:
		why = l.resolveGameRows()
	}
	if why.Empty() && !l.given {
		why = l.doubt()
		l.doubted = !why.Empty()
	}
	return why
}

// settleHeadings decides the headings that mean one thing or another by their company, or by their cells.
func (l *layout) settleHeadings() {
	players := l.with(player)
	numbered := slices.ContainsFunc(players, func(c column) bool { return c.owner.number > 0 && !c.ordinal })
	l.recast(func(c column) bool {
		switch c.role {
		case player: // a count of players, a seat's number, or whoever began
			return c.owner.number == 0 && (len(players) > 1 && l.body.mostly(c.at, isNumber) || c.plural && numbered) ||
				c.ordinal && slices.ContainsFunc(players, func(other column) bool { return !other.ordinal })
		case opponent: // the "vs" between two names
			return l.body.mostly(c.at, func(cell string) bool { return terms[squeezed(cell)].role == opponent }) ||
				numbered && len(l.body.values(c.at)) == 0
		case order:
			return len(players) > 0 && len(l.with(order)) == 1 && c.owner.number == 1 ||
				len(players) == 1 && l.body.mostly(c.at, isNumber) && !l.body.mostly(players[0].at, isNumber) // how often they came there
		case round:
			return c.plural && len(players) == 1 && len(l.with(points, rank)) > 0
		default:
			return false
		}
	}, unused)
	if len(l.with(player, order)) == 0 {
		l.recast(func(c column) bool { return c.role == place && c.owner.number > 0 }, order)
		l.recast(func(c column) bool { return (c.role == game || c.role == table) && l.body.mostly(c.at, isListed) }, player)
		l.recast(func(c column) bool { return c.role == givenName }, player)
	}
	if !slices.ContainsFunc(l.with(player), func(c column) bool { return terms[squeezed(c.heading)].role == givenName }) {
		l.leave(givenName, familyName)
	}
	if len(players) == 1 && len(l.with(opponent, loser, order)) == 0 { // "Opp Points" is then a tiebreaker, and "Points 2" one week's
		l.recast(func(c column) bool {
			return c.role >= wins && c.role <= points && c.seat() != owner{player, 0} && c.owner.side != winner
		}, unused)
	}
	l.settlePoints()
	if len(l.with(stage)) == 0 {
		l.recast(func(c column) bool { return c.role == unused && !c.aside && l.body.namesStages(c.at) }, stage)
	}
	all := slices.Clone(l.columns)
	l.recast(func(c column) bool {
		return c.role != unused && slices.ContainsFunc(all, func(other column) bool {
			return other.role == c.role && other.seat() == c.seat() && other.priority < c.priority
		})
	}, unused)
	isLabel := func(c column) bool {
		label, ok := readLabel(c.heading)
		return ok && label.role == round && !c.aside
	}
	if count(l.columns, isLabel) == 1 && len(l.with(table)) == 0 { // "Round 1" above "Table 1", "Table 2"
		l.recast(func(c column) bool { return isLabel(c) && len(l.with(player)) > 1 }, table)
	}
}

// namesStages reports whether a column tells the Swiss from the playoff, under whatever heading.
func (s sample) namesStages(at int) bool {
	values := s.values(at)
	swiss := count(values, func(cell string) bool { return strings.EqualFold(cell, "swiss") })
	return swiss > 0 && swiss+count(values, isPlayoff) == len(values)
}

// seat is the owner of a column, in the same terms for "Opponent", "P2" and "Deck 2".
func (c column) seat() owner {
	o := c.owner
	if c.role.names() {
		o.side = c.role
	}
	switch o.side {
	case opponent:
		return owner{player, 1 + max(1, o.number)}
	case unused:
		return owner{player, o.number}
	default:
		return o
	}
}

func isListed(cell string) bool { return len(splitNames(cell)) > 1 && !isScore(cell) && !isDate(cell) }

// isList tells a column of lists from one of names such as "Lee, Ana", which the other columns would share.
func (l *layout) isList(c column) bool {
	if c.owner.number > 0 || c.role == winner || !l.body.mostly(c.at, isListed) {
		return false
	}
	if c.role == player && len(l.with(player, opponent, loser)) == 1 { // the winner is then one of a list, and never the whole of it
		return slices.ContainsFunc(l.body, func(r row) bool {
			said := cmp.Or(r.cell(l.at[winner]), r.cell(l.at[result]), r.cell(l.at[score]))
			return said != r.cell(c.at) &&
				(isScore(said) || said != "" && !isOutcome(said) && strings.Contains(phrase.Plain(r.cell(c.at)), phrase.Plain(said)))
		}) && !l.gamesRepeat() || c.plural && l.at[winner] != 0
	}
	return c.plural || !slices.ContainsFunc(l.with(player, opponent, winner, loser, order), func(other column) bool {
		return other.at != c.at && l.body.mostly(other.at, isListed)
	})
}

// gamesRepeat reports whether rows share a game or a table, as those of a row per seat do.
func (l *layout) gamesRepeat() bool {
	if l.at[game]+l.at[table] == 0 {
		return false
	}
	seen := map[[4]string]bool{}
	for _, r := range l.body {
		seen[[4]string{r.cell(l.at[event]), r.cell(l.at[round]), r.cell(l.at[table]), r.cell(l.at[game])}] = true
	}
	return len(seen) < len(l.body)
}

func (l *layout) resolveSeatRows() {
	l.kind = seatRows
	l.leave(rank, score, games, record)
	l.seats = []seatColumns{{at: l.at}}
}

// resolveLoneNames decides on rows that each name one player, where no game is seen to have two rows.
func (l *layout) resolveLoneNames() (why phrase.Phrase) {
	if l.at[game]+l.at[table]+l.at[date]+l.at[round] != 0 && l.at[rank] != 0 && l.gamesRepeat() && l.at[place] == 0 {
		l.recast(func(c column) bool { return c.role == rank }, place)
		l.at[place] = l.at[rank]
	}
	names := l.body.values(l.at[player])
	slices.Sort(names)
	repeats := 4*len(slices.Compact(slices.Clone(names))) <= 3*len(names) && len(names) > 0
	figures := l.at[rank] + l.at[place] + l.at[points] + l.at[score] + l.at[record] + min(l.at[wins], l.at[losses])
	switch {
	case l.at[game]+l.at[table] != 0 && l.at[result]+l.at[place]+l.at[winner] != 0,
		repeats && l.at[date]+l.at[round]+l.at[event] != 0 && l.at[result]+l.at[place]+l.at[winner] != 0:
		l.resolveSeatRows()
	case l.gamesRepeat():
		return phrase.Say("Rows seem to share a game, but I cannot tell which column says who won it.")
	case repeats || figures == 0 || l.at[winner] != 0:
		return phrase.Say("Each row names one player, and I cannot tell which rows make up a game, or who won it.")
	default:
		l.kind = finalTable
		if l.at[points] != 0 && !l.scoreRivalsPoints() {
			l.leave(score)
		}
		l.leave(games, result, round, table, game, date, event, stage, status)
		if !l.given {
			l.leaveGameCounts()
		}
		l.seats = []seatColumns{{at: l.at}}
	}
	return why
}

// describe says how the grid is read, and which columns are left.
func (l *layout) describe() phrase.Phrase {
	if l.native && !slices.ContainsFunc(l.columns, func(c column) bool { return c.role == unused && c.heading != "" }) {
		return phrase.Say("Read as Podium's own results.csv.")
	}
	var read, left []phrase.Phrase
	aside := false
	for _, c := range l.columns {
		name, word := Quote(c.heading), wordOf(c.role)
		if c.heading == "" {
			name = phrase.Say("column %s", c.at)
		}
		switch {
		case c.aside:
			aside = true
		case c.role == unused && (c.heading != "" || len(l.body.values(c.at)) > 0):
			left = append(left, name)
		case c.role == unused:
		case word == LeftOut || strings.Contains(squeezed(c.heading), word):
			read = append(read, name)
		default:
			read = append(read, phrase.Say("%s as %s", name, phrase.Key(word)))
		}
	}
	same := func(p phrase.Phrase) phrase.Phrase { return p }
	sentences := []phrase.Phrase{phrase.Say("Read as %s, from %s.", l.kindName(), Some(read, 20, same))}
	if l.given {
		sentences[0] = phrase.Say("Read as %s, by the columns given.", l.kindName())
	}
	if aside {
		sentences = append(sentences, phrase.Say("What stands beside the games is left out."))
	}
	if len(left) > 0 {
		sentences = append(sentences, phrase.Say("Columns left out: %s.", Some(left, 20, same)))
	}
	if l.given && l.headings.line != 0 {
		sentences = append(sentences, phrase.Say("Line %s was taken for headings.", l.headings.line))
	}
	return phrase.Join(" ", sentences...)
}

// kindName is what the kind of layout is called.
func (l *layout) kindName() phrase.Phrase {
	switch {
	case l.kind == finalTable:
		return phrase.Say("a final table")
	case l.kind == seatRows:
		return phrase.Say("a row per seat")
	case len(l.seats) == 2 && !l.seats[1].list:
		return phrase.Say("a row per match")
	}
	return phrase.Say("a row per pod")
}
