package games

import (
	"regexp"
	"strconv"

	"podium/league"
	"podium/league/phrase"
)

// ByHand is the result of a row of results.csv that is no seat, but points that a moderator gave.
const ByHand = "points"

// Award is such a row.
type Award struct {
	At     Spot
	Player *Player
	league.Adjustment
}

// A spreadsheet may guard a sign with an apostrophe, and give a whole number decimals.
var signedCell = regexp.MustCompile(`^'?([+-]?) ?(\d{1,9})(?:[.,]0+)?$`)

// readBonus reads a row's bonus, which is 0 if it has none.
func (r *reader) readBonus(most int) int {
	cell := r.cell(r.at[bonus])
	if isBlank(cell) {
		return 0
	}
	if match := signedCell.FindStringSubmatch(phrase.Plain(cell)); match != nil {
		if points, _ := strconv.Atoi(match[1] + match[2]); -most <= points && points <= most {
			return points
		}
	}
	r.fail("bonus is \"%s\", and must be a whole number from %s to %s.", excerpt(cell), -most, most)
	return 0
}

func (r *reader) readForfeit() bool {
	cell := r.cell(r.at[forfeit])
	marked, isFlag := readFlag(cell)
	if !isFlag && !isBlank(cell) {
		r.fail("forfeit is \"%s\". Write yes, or nothing.", excerpt(cell))
	}
	return marked
}

func (r *reader) readAward(p *Player) {
	given := league.Adjustment{
		Points: r.readBonus(league.MaxAdjustment), Round: max(0, r.number(r.at[round], 0, league.MaxCounter)),
		Reason: phrase.OneLine(Unescape(r.cell(r.at[reason]))),
	}
	if given.Reason == "" {
		given.Reason = "Imported"
	}
	if runes := []rune(given.Reason); len(runes) > league.MaxReasonLength {
		r.fail("the reason is longer than %s characters.", league.MaxReasonLength)
	}
	if given.Points == 0 {
		r.fail("the result is points, but the bonus column does not say how many.")
	}
	if p != nil && (p.nobody || p.StandIn) {
		r.fail("points go to a player, and the row names none.")
	}
	if r.fault == nil {
		r.Awards = append(r.Awards, Award{r.spot(), p, given})
	}
}
