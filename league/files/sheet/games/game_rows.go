package games

import (
	"regexp"
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// gameRowsState is what a row per match or pod leaves to be judged by the whole file.
type gameRowsState struct {
	turned    []*Game // whose score had the winner's games first, though the winner is the second player
	sideFirst bool    // some score has the first player's games first, though they lost
}

func (r *reader) readGameRow() {
	g := r.newGame()
	from := r.seatPlayers(g)
	if r.fault != nil {
		return
	}
	if !isUnreported(r.cell(r.at[status])) {
		r.readEnding(g, from)
	} else {
		g.unsettle()
	}
	r.noteRemark(g)
	byes := g.has(scoring.Bye)
	if r.fault == nil {
		r.fault = r.withoutNobodies(g)
	}
	switch {
	case r.fault != nil:
	case len(g.Seats) == 0:
		r.fail("the row has no player.")
	case byes && len(r.layout.seats) == 2 && len(g.Seats) == 2:
		r.fail("the row is a bye, but has two players.")
	case byes:
		r.Games = append(r.Games, g.alone()...)
	default:
		r.Games = append(r.Games, g)
	}
}

func (g *Game) unsettle() {
	g.Draws, g.Forfeit, g.scoreless = Blank, false, false
	for i := range g.Seats {
		g.Seats[i].Outcome, g.Seats[i].Wins, g.Seats[i].Place = scoring.Unsettled, Blank, 0
	}
}

// seatPlayers fills a game's seats, and returns the columns of each. A match keeps its empty seat, so that a score has two sides.
func (r *reader) seatPlayers(g *Game) (from []*seatColumns) {
	g.Seats = make([]Seat, 0, len(r.layout.seats))
	for i := range r.layout.seats {
		columns := &r.layout.seats[i]
		names := []string{r.cell(columns.at[player])}
		if columns.list {
			names = r.listed(names[0])
		}
		for _, name := range names {
			s := r.seat(&columns.at, name)
			r.readFigures(&s, &columns.at)
			if s.Player == nil {
				return nil
			}
			switch unseated := s.Player.nobody && !s.Player.bye; {
			case unseated && (s.Wins > 0 || s.Place > 0 && len(r.layout.seats) > 2):
				r.fail("a seat has a result, but no player.")
			case unseated && len(r.layout.seats) != 2 && columns.side != winner:
				r.Results.seats--
			default:
				g.Seats, from = append(g.Seats, s), append(from, columns)
			}
		}
	}
	for len(g.Seats) < 2 && r.fault == nil {
		g.Seats, from = append(g.Seats, r.seat(&positions{}, "")), append(from, &seatColumns{})
	}
	return from
}

// readEnding takes all that the row says of how its game ended. Whatever disagrees makes it a bad row.
func (r *reader) readEnding(g *Game, from []*seatColumns) {
	drawn, isFlag := readFlag(r.cell(r.at[draws]))
	if !isFlag || isNumber(r.cell(r.at[draws])) {
		g.Draws = r.number(r.at[draws], 0, league.MaxGameWins)
	}
	var said *tally
	for _, c := range r.verdicts {
		t, reported := r.readVerdict(g, from, c)
		if !reported {
			g.unsettle()
			return
		}
		if t != nil {
			said = t
		}
	}
	r.readLoser(g)
	r.readRanking(g)
	match := len(g.Seats) == 2
	a, b := &g.Seats[0], &g.Seats[1]
	hasGames := said != nil || max(a.Wins, b.Wins) > 0
	level := match && (said != nil && said.first == said.second && max(said.first, said.draws) > 0 || a.Wins == b.Wins && a.Wins > 0)
	if drawn && (g.Draws == Blank || !hasGames && !g.decided()) {
		r.rule(g, func(int) scoring.Outcome { return scoring.Draw })
	}
	if !level && !g.has(scoring.Draw) && !g.has(scoring.Bye) {
		r.readSides(g, from)
	}
	if said != nil && match {
		r.applyScore(g, *said)
	}
	played := !a.Player.nobody && !b.Player.nobody
	switch {
	case g.decided() || !played:
	case match && (a.Wins == Blank) != (b.Wins == Blank):
		r.fail("only one of %s and %s has a number of games won.", a.Player.Name, b.Player.Name)
	case max(a.Wins, b.Wins) == 0 && slices.ContainsFunc(r.cells, isUnreported):
		g.unsettle()
	case r.byPoints:
		r.readPoints(g, from)
	}
	g.conclude()
}

// rule gives every seat an outcome, which must be the one that it has.
func (r *reader) rule(g *Game, outcome func(at int) scoring.Outcome) {
	for i, s := range g.Seats {
		switch was, is := s.Outcome, outcome(i); {
		case was == scoring.Unsettled, was == scoring.Missed, was == is:
		case (was == scoring.Bye || is == scoring.Bye) && (was == scoring.Win || is == scoring.Win || s.Player.nobody):
			g.Seats[i].Outcome = scoring.Bye // whoever has one may be named as the winner too
		default:
			r.fail("the row's columns disagree on who won.")
		}
	}
	g.fill(outcome)
}

func (r *reader) crown(g *Game, winner int) {
	r.rule(g, func(at int) scoring.Outcome { return winIf(at == winner) })
}

// readSides goes by the columns that the players are in: winner and loser, or finishing order.
func (r *reader) readSides(g *Game, from []*seatColumns) {
	if at := slices.IndexFunc(from, func(s *seatColumns) bool { return s.side == winner }); at >= 0 {
		if isOutcome(g.Seats[at].Player.Name) && len(g.Seats[at].Player.Name) > 2 {
			r.fail("\"%s\" stands where the winner's name should be, so a player is missing.", g.Seats[at].Player.Name)
		}
		r.crown(g, at)
	}
	if !slices.ContainsFunc(from, func(s *seatColumns) bool { return s.side == order }) {
		return
	}
	if first := from[0]; first.number > 1 && first.side == order {
		r.fail("nobody is in first place.")
	}
	for i := range g.Seats {
		g.Seats[i].Place = i + 1
	}
}

// readLoser takes the opponent of a named loser for the winner, where both have columns of their own.
func (r *reader) readLoser(g *Game) {
	name := phrase.Plain(r.cell(r.at[loser]))
	if isBlank(name) || len(g.Seats) != 2 || slices.ContainsFunc(r.layout.seats, func(s seatColumns) bool { return s.side == loser }) {
		return
	}
	switch at := slices.IndexFunc(g.Seats, func(s Seat) bool { return s.Player.Key == name }); {
	case at >= 0:
		r.crown(g, 1-at)
	case outcomes[name] == scoring.Draw:
		r.rule(g, func(int) scoring.Outcome { return scoring.Draw })
	default:
		r.fail("the loser, \"%s\", is not one of the row's players.", excerpt(r.cell(r.at[loser])))
	}
}

// readRanking places the players whom further columns name.
func (r *reader) readRanking(g *Game) {
	next := 1
	for _, c := range r.ranking {
		names := []string{r.cell(c.at)}
		if len(r.ranking) == 1 && c.owner.number == 0 {
			names = r.listed(names[0])
		}
		for _, name := range names {
			name = phrase.Plain(name)
			if isBlank(name) {
				continue
			}
			at := slices.IndexFunc(g.Seats, func(s Seat) bool { return s.Player.Key == name && s.Place == 0 })
			if at < 0 {
				r.fail("\"%s\" has a place, but is not one of the row's players.", excerpt(name))
				return
			}
			g.Seats[at].Place = max(next, c.owner.number)
			next = g.Seats[at].Place + 1
		}
	}
	if at := slices.IndexFunc(g.Seats, func(s Seat) bool { return s.Outcome == scoring.Win }); at >= 0 && next > 2 && g.Seats[at].Place == 0 {
		g.Seats[at].Place = 1
	}
}

var (
	wonSuffix  = regexp.MustCompile(` ?(won|wins?|is the winner)$`)
	seatNumber = regexp.MustCompile(`^(?:player|seat|p)? ?([1-8a-f])$`)
	forfeited  = regexp.MustCompile(`^(.+) (forfeited|conceded)(?: the match)?$`)
	givenBye   = regexp.MustCompile(`(^| )(assigned|awarded|has|had|gets|got)( a)? bye$`)
	allLost    = regexp.MustCompile(`^(double (loss|forfeit)|players forfeited the match|no winner)$`)
)

// readVerdict reads a cell that names the winner, says how the first player did, gives a score, or several of these.
func (r *reader) readVerdict(g *Game, from []*seatColumns, c column) (said *tally, reported bool) {
	text := phrase.Plain(r.cell(c.at))
	seatOf := func(name string) int {
		return slices.IndexFunc(g.Seats, func(s Seat) bool { return s.Player.Key == name && !s.Player.nobody })
	}
	if t, ok := readScore(text); ok {
		return &t, true
	}
	if won, isFlag := readFlag(text); c.ticks && isFlag && !isBlank(text) {
		text = winIf(won).String()
	} else if halves.MatchString(text) {
		text = scoring.Draw.String()
	}
	byID := slices.IndexFunc(g.Seats, func(s Seat) bool { return s.Player.ID != "" && phrase.Plain(s.Player.ID) == text })
	if seatOf(text) < 0 {
		if match := scoreAmongWords.FindStringSubmatch(text); match != nil {
			said, text = new(tallyOf(match[2:5])), strings.TrimSpace(match[1]+" "+match[5])
		}
	}
	if seatOf(text) < 0 {
		text = strings.TrimSuffix(text, ".")
	}
	outcome, isWord := outcomes[text]
	name := wonSuffix.ReplaceAllString(text, "")
	quitter := forfeited.FindStringSubmatch(text)
	switch {
	case isBlank(text):
	case seatOf(text) >= 0:
		r.crown(g, seatOf(text))
	case seatOf(name) >= 0:
		r.crown(g, seatOf(name))
	case unreported.MatchString(text):
		return nil, false
	case c.role == winner && byID >= 0:
		if seat := r.seatCalled(text, from); seat >= 0 && seat != byID && !strings.HasSuffix(squeezed(c.heading), "id") {
			r.fail("the winner, \"%s\", is the id of one player and the seat of another.", text)
		}
		r.crown(g, byID)
	case (c.role == winner && outcome != scoring.Draw || len(text) > 1) && r.seatCalled(name, from) >= 0:
		r.crown(g, r.seatCalled(name, from))
	case outcome == scoring.Draw:
		r.rule(g, func(int) scoring.Outcome { return scoring.Draw })
	case outcome == scoring.Bye && text != "b", givenBye.MatchString(text):
		r.rule(g, func(int) scoring.Outcome { return scoring.Bye })
	case allLost.MatchString(text):
		r.crown(g, -1)
	case quitter != nil && len(g.Seats) == 2 && seatOf(quitter[1]) >= 0:
		r.crown(g, 1-seatOf(quitter[1]))
		g.Forfeit = quitter[2] == "forfeited"
	case isWord && c.role != winner && outcome == scoring.Win:
		r.crown(g, 0)
	case isWord && c.role != winner && outcome == scoring.Loss && len(g.Seats) == 2:
		r.crown(g, 1)
	case isWord && c.role != winner && outcome == scoring.Loss:
		r.fail("%s lost, but the row does not say who won.", g.Seats[0].Player.Name)
	case c.role == winner:
		r.fail("the winner, \"%s\", is not one of the row's players.", excerpt(r.cell(c.at)))
	case isDate(r.cell(c.at)):
		r.fail("\"%s\" is a date, which a spreadsheet may have made of a score. Format the column as text, and type the score again.",
			excerpt(r.cell(c.at)))
	default:
		r.fail("\"%s\" is not a score such as 2-1, a result or one of the row's players.", excerpt(r.cell(c.at)))
	}
	return said, true
}

// seatCalled finds the player in a seat that is given by its number or its heading, as in "2", "Player B" or "Away".
// It is -1 for any other text.
func (r *reader) seatCalled(text string, from []*seatColumns) int {
	if at := slices.IndexFunc(from, func(s *seatColumns) bool {
		heading := r.headings.cell(s.at[player])
		return s.side == player && !s.list && heading != "" && phrase.Plain(heading) == text
	}); at >= 0 {
		return at
	}
	match := seatNumber.FindStringSubmatch(text)
	if match == nil || numberIn(seatMarks, match[1]) > len(r.layout.seats) || r.layout.seats[0].list {
		return -1
	}
	return slices.Index(from, &r.layout.seats[numberIn(seatMarks, match[1])-1])
}

// applyScore takes a score from the first player's side, or from the winner's where the row names one.
func (r *reader) applyScore(g *Game, t tally) {
	a, b := &g.Seats[0], &g.Seats[1]
	switch {
	case t.first < t.second:
		r.sideFirst = true
	case t.first > t.second && (b.Outcome == scoring.Win || a.Player.nobody):
		t.first, t.second = t.second, t.first
		r.turned = append(r.turned, g)
	}
	if a.Wins != Blank && a.Wins != t.first || b.Wins != Blank && b.Wins != t.second {
		r.fail("the score disagrees with the games won.")
	}
	a.Wins, b.Wins, g.Draws = t.first, t.second, max(g.Draws, t.draws)
}

// checkScoreSides turns down the scores that were read winner first, if the file also has some that are not.
func (r *reader) checkScoreSides(played []*Game) []*Game {
	for _, g := range r.turned {
		if r.sideFirst && len(g.Seats) == 2 {
			g.bad, r.Bad = true, append(r.Bad, *g.At.Fault("%s is given as the winner, but the score has %s ahead.",
				g.Seats[1].Player.Name, g.Seats[0].Player.Name))
		}
	}
	return slices.DeleteFunc(played, func(g *Game) bool { return g.bad })
}

// readPoints has the most points win, where nothing else says who did.
func (r *reader) readPoints(g *Game, from []*seatColumns) {
	figures := make([]float64, len(g.Seats))
	for i, columns := range from {
		cell, ok := r.cell(columns.at[points]), false
		figures[i], ok = readDecimal(cell)
		if !ok && !isBlank(cell) {
			r.fail("\"%s\" is not a number of points.", excerpt(cell))
		}
	}
	if slices.Max(figures) > 0 {
		g.byFigure(func(at int) float64 { return figures[at] })
	}
}
