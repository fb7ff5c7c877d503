package games

import (
	"cmp"
	"regexp"
	"strings"

	"podium/league"
	"podium/league/phrase"
)

var recordPattern = regexp.MustCompile(`^'?(\d{1,4}) ?[-/] ?(\d{1,4})(?: ?[-/] ?(\d{1,4}))?$`)

func (r *reader) readStanding() {
	s := r.seat(&r.at, r.cell(r.at[player]))
	if s.Player != nil && s.Player.nobody {
		r.fail("the row has no player.")
	}
	line := Standing{
		At: r.spot(), Player: s.Player, Deck: s.Deck, Rank: r.readRank(cmp.Or(r.at[rank], r.at[place])),
		Wins: r.number(r.at[wins], 0, league.MaxGames), Losses: r.number(r.at[losses], 0, league.MaxGames), Draws: r.number(r.at[draws], 0, league.MaxGames),
	}
	for _, c := range r.with(record, score, points) {
		cell := r.cell(c.at)
		match := recordPattern.FindStringSubmatch(phrase.Plain(cell))
		value, isNumber := readDecimal(cell)
		switch {
		case isBlank(cell):
		case c.role != points && match != nil:
			t := tallyOf(match[1:])
			line.Wins, line.Losses, line.Draws = t.first, t.second, t.draws
		case c.role == record:
			r.fail("\"%s\" is not a record such as 3-1-0.", excerpt(cell))
		case !isNumber:
			r.fail("\"%s\" is not a number of points. Write it with no mark between thousands.", excerpt(cell))
		default:
			line.Points = &value
		}
	}
	if line.Points == nil && r.at[points] != 0 {
		r.fail("the row has no points.")
	}
	if r.fault == nil && !s.Player.StandIn {
		r.Table = append(r.Table, line)
	}
}

// readRank also takes a shared rank, as in T3 and =3.
func (r *reader) readRank(at int) int {
	if n, ok := Number(strings.Trim(r.cell(at), "Tt=-"), "#"); ok && n >= 1 && n <= league.MaxPlayers {
		return n
	}
	return r.number(at, 1, league.MaxPlayers)
}
