package games

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
)

var recordPattern = regexp.MustCompile(`^'?(\d{1,4}) ?[-/] ?(\d{1,4})(?: ?[-/] ?(\d{1,4}))?(?:[ ,-]+\(?drop(?:ped)?\)?)?$`)

// thousands is 1250 or 1¼, in a file whose semicolons suggest that its decimals have commas.
var thousands = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)

// settlePoints leaves an "MP" that counts matches played, and the points that are only part of a "Total" after them.
func (l *layout) settlePoints() {
	figure := func(r row, of role) (sum float64) {
		for _, c := range l.with(of) {
			if !countsGames(c) {
				value, _ := readDecimal(r.cell(c.at))
				sum += value
			}
		}
		return sum
	}
	l.recast(func(c column) bool {
		return squeezed(c.heading) == "mp" && !slices.ContainsFunc(l.body, func(r row) bool {
			played, ok := readDecimal(r.cell(c.at))
			return ok && played != figure(r, wins)+figure(r, losses)+figure(r, draws)
		})
	}, unused)
	for _, total := range l.with(points) {
		l.recast(func(c column) bool {
			return c.role == points && c.at < total.at && squeezed(total.heading) == "total" && c.seat() == total.seat() &&
				!slices.ContainsFunc(l.body, func(r row) bool {
					part, _ := readDecimal(r.cell(c.at))
					whole, _ := readDecimal(r.cell(total.at))
					return whole < part/2 // as a total of games would be
				})
		}, unused)
	}
}

func countsGames(c column) bool {
	heading := squeezed(c.heading)
	return heading == "gw" || strings.Contains(heading, "game")
}

// leaveGameCounts keeps games out of a final table's record of matches. "GW" there is a percentage.
func (l *layout) leaveGameCounts() {
	hasMatches := slices.ContainsFunc(l.with(wins, losses), func(c column) bool { return !countsGames(c) })
	for _, c := range l.with(wins, losses, draws) {
		if countsGames(c) && (hasMatches || squeezed(c.heading) == "gw") {
			l.leave(c.role)
		}
	}
}

func (r *reader) readStanding() {
	s := r.seat(&r.at, r.cell(r.at[player]))
	if s.Player != nil && s.Player.nobody {
		r.fail("the row has no player.")
	}
	line := Standing{
		At: r.spot(), Player: s.Player, Deck: s.Deck, Rank: r.readRank(cmp.Or(r.at[rank], r.at[place])),
		Wins: r.number(r.at[wins], 0, league.MaxGames), Losses: r.number(r.at[losses], 0, league.MaxGames), Draws: r.number(r.at[draws],
			0, league.MaxGames),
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
			if squeezed(c.heading) == "wdl" && t.draws != Blank {
				line.Losses, line.Draws = t.draws, t.second
			}
		case c.role == record:
			r.fail("\"%s\" is not a record such as 3-1-0.", excerpt(cell))
		case !isNumber, r.separator == ';' && thousands.MatchString(cell):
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

var sharedRank = regexp.MustCompile(`^(?:top|t|=)?[ -]?(\d{1,4})(?:st|nd|rd|th|\.|º|o)?(?: ?[-/] ?\d{1,4}(?:st|nd|rd|th|\.)?)?(?: place)?[t=-]?$`)

// readRank also takes a shared rank, as in T3, =3, 3rd-4th and Top 8. Only the order of ranks counts.
func (r *reader) readRank(at int) int {
	if match := sharedRank.FindStringSubmatch(phrase.Plain(r.cell(at))); match != nil {
		if n, _ := Number(match[1], "#"); n >= 1 && n <= league.MaxPlayers {
			return n
		}
	}
	return r.number(at, 1, league.MaxPlayers)
}
