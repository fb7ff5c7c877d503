package sheet

import (
	"cmp"
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
)

// group is the rows of one table, in seat order.
type group struct {
	rows   []*row
	number int // 0 for a bye or a missed round
}

// round is the tables of one round in the order of their numbers, or in open play those of one game.
type round struct {
	number int
	rows   []*row
	tables []*group
}

// splitRounds gathers rows, which may come in any order, into the rounds before the cut and those after it.
func splitRounds(rows []*row, openPlay bool) (scored, playoff []*round, err error) {
	byStage := [2]map[int]*round{{}, {}}
	for _, r := range rows {
		list, byNumber := &scored, byStage[0]
		if r.stage == inPlayoff {
			list, byNumber = &playoff, byStage[1]
		}
		switch {
		case byNumber[r.round] != nil:
		case r.stage == inPlayoff && len(playoff) == league.MaxRounds, r.stage != inPlayoff && !openPlay && r.round > league.MaxRounds:
			return nil, nil, refuseAt(r.line, "a league can have %s rounds at most, and this is round %s.", league.MaxRounds, r.round)
		case len(*list) == league.MaxGames:
			return nil, nil, refuseLongSeason(r.line)
		default:
			byNumber[r.round] = &round{number: r.round}
			*list = append(*list, byNumber[r.round])
		}
		byNumber[r.round].rows = append(byNumber[r.round].rows, r)
	}
	for _, list := range [][]*round{scored, playoff} {
		slices.SortFunc(list, func(a, b *round) int { return a.number - b.number })
		for _, r := range list {
			if err := r.seat(openPlay && r.rows[0].stage != inPlayoff); err != nil {
				return nil, nil, err
			}
		}
	}
	return scored, playoff, nil
}

func refuseLongSeason(line int) error {
	return refuseAt(line, "a season can hold %s games at most.", league.MaxGames)
}

func (r *row) satOut() bool { return r.outcome == scoring.Bye || r.outcome == scoring.Missed }

func (r *row) hasGames() bool { return r.gameWins != blank || r.gameDraws != blank }

// seat sorts a round's rows into tables.
func (rd *round) seat(openPlay bool) error {
	type label struct {
		number int
		text   string
	}
	byLabel := make(map[label]*group, len(rd.rows)/2)
	var alone []*group
	for _, r := range rd.rows {
		if earlier := r.player.latest; earlier != nil && earlier.round == r.round && earlier.stage == r.stage {
			return refuseAt(r.line, "%s is seated twice in round %s, here and on line %s.", r.player.name, r.round, earlier.line)
		}
		r.player.latest = r
		switch {
		case openPlay && r.satOut():
			return refuseAt(r.line, "open play has no byes and no missed rounds.")
		case r.satOut() && r.table == "", r.outcome == scoring.Bye && r.stage != inPlayoff:
			alone = append(alone, &group{rows: []*row{r}})
			continue
		case r.table == "" && !openPlay:
			return refuseAt(r.line, "%s has no table. Only a bye or a missed round goes without one.", r.player.name)
		}
		var key label
		if number, ok := readNumber(r.table, headings[tableColumn]); ok {
			key.number = number
		} else {
			key.text = strings.ToLower(r.table)
		}
		if byLabel[key] == nil {
			byLabel[key] = &group{number: key.number}
			rd.tables = append(rd.tables, byLabel[key])
		}
		byLabel[key].rows = append(byLabel[key].rows, r)
	}
	rd.tables = slices.DeleteFunc(rd.tables, func(g *group) bool {
		if g.played() {
			return false
		}
		for _, r := range g.rows {
			alone = append(alone, &group{rows: []*row{r}})
		}
		return true
	})
	slices.SortStableFunc(rd.tables, func(a, b *group) int { return cmp.Compare(a.number, b.number) })
	if slices.ContainsFunc(rd.tables, func(g *group) bool { return g.number < 1 || g.number > league.MaxPlayers }) {
		for i, g := range rd.tables {
			g.number = i + 1
		}
	}
	rd.tables = append(rd.tables, alone...)
	return nil
}

// played tells a table from byes and missed rounds that share a label such as "-".
// A playoff pod that only one player came to is a table too.
func (g *group) played() bool {
	seats := g.countOutcomes()
	byes, missed := seats[scoring.Bye], seats[scoring.Missed]
	return byes+missed < len(g.rows) || byes == 1 && missed > 0
}

func (g *group) countOutcomes() (seats [scoring.Missed + 1]int) {
	for _, r := range g.rows {
		seats[r.outcome]++
	}
	return seats
}

func (g *group) with(outcome scoring.Outcome) []*row {
	return slices.DeleteFunc(slices.Clone(g.rows), func(r *row) bool { return r.outcome != outcome })
}

// table checks that the rows agree on a result, and makes the league's table of them.
func (g *group) table(s *settings.Settings) (*league.Table, error) {
	if err := g.checkOutcomes(s.Pods()); err != nil {
		return nil, err
	}
	t := &league.Table{Number: g.number, Seats: make([]league.Seat, len(g.rows)), Basis: league.ByImport, Final: true}
	for i, r := range g.rows {
		t.Seats[i] = league.Seat{Score: league.Score{Entrant: r.player.entrant.ID, Outcome: r.outcome}}
		if r.outcome == scoring.Unsettled {
			t.Basis, t.Final = "", false
		}
	}
	if s.Pods() || t.Solo() || g.rows[0].satOut() {
		return t, nil
	}
	a, b := g.rows[0], g.rows[1]
	t.Seats[0].GameWins, t.Seats[1].GameWins, t.GameDraws = max(0, a.gameWins), max(0, b.gameWins), max(0, a.gameDraws, b.gameDraws)
	if a.outcome == scoring.Draw && !a.hasGames() && !b.hasGames() {
		t.GameDraws = s.BestOf // a bare draw is an intentional one
	}
	return t, checkGames(a, b)
}

func (g *group) checkOutcomes(pods bool) error {
	seats, first := g.countOutcomes(), g.rows[0]
	present := len(g.rows) - seats[scoring.Missed]
	refuse := func(r *row, cause string, values ...any) error {
		return refuseAt(r.line, "round %s, table %s %s", r.round, excerpt(first.table), phrase.Say(cause, values...))
	}
	switch {
	case seats[scoring.Win] > 1:
		wins := g.with(scoring.Win)
		return refuse(wins[1], "has two winners, %s (line %s) and %s.", wins[0].player.name, wins[0].line, wins[1].player.name)
	case len(g.rows) > 2 && !pods:
		return refuse(g.rows[2], "seats %s players, and the swiss preset is for two. Pods need mmta, hareruya or topdeck.", len(g.rows))
	case len(g.rows) > league.MaxSeats:
		return refuse(g.rows[league.MaxSeats], "seats %s players, and %s is the most.", len(g.rows), league.MaxSeats)
	case present == 1 && seats[scoring.Bye] == 0:
		r := g.rows[slices.IndexFunc(g.rows, func(r *row) bool { return !r.satOut() })]
		return refuse(r, "has no opponent for %s. Add the opponent's row, or write bye or missed.", r.player.name)
	}
	for _, shared := range []scoring.Outcome{scoring.Unsettled, scoring.Draw, scoring.Bye} {
		if seats[shared] > 0 && seats[shared] < present {
			rows := g.with(shared)
			other := g.rows[slices.IndexFunc(g.rows, func(r *row) bool { return r.outcome != shared && r.outcome != scoring.Missed })]
			return refuse(rows[0], "has %s for %s, but %s for %s (line %s). A table has one winner, or is the same for all.",
				cmp.Or(shared.String(), "no result"), rows[0].player.name, cmp.Or(other.outcome.String(), "no result"), other.player.name, other.line)
		}
	}
	return nil
}

// checkGames holds a match's games to its result, but not to best-of: they are history.
func checkGames(a, b *row) error {
	if a.gameDraws != blank && b.gameDraws != blank && a.gameDraws != b.gameDraws {
		return refuseAt(b.line, "game_draws is %s, but %s for the opponent on line %s.", b.gameDraws, a.gameDraws, a.line)
	}
	if b.outcome == scoring.Win {
		a, b = b, a
	}
	won, lost := max(0, a.gameWins), max(0, b.gameWins)
	switch {
	case won+lost == 0:
	case a.outcome == scoring.Unsettled:
		return refuseAt(a.line, "%s and %s have games but no result.", a.player.name, b.player.name)
	case a.outcome == scoring.Win && won <= lost, a.outcome == scoring.Draw && won != lost:
		return refuseAt(a.line, "the games contradict the result: %s has a %s with %s-%s against %s (line %s).", a.player.name, a.outcome, won, lost, b.player.name, b.line)
	}
	return nil
}
