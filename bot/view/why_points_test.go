package view

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"podium/league"
)

// placedLeague has two rounds. Ana wins and then comes last; the other two go out together behind Bo, whose bonuses pass a cap of 3.
func placedLeague(t *testing.T, settings ...string) *league.League {
	data := withRound(withRound(newLeague(t, 4, "casual", settings...), "Ana Bo Cyrus Dee"), "Bo Cyrus Dee Ana").Data()
	for table, places := range [][]int{{1, 2, 3, 3}, {1, 2, 3, 4}} {
		for seat, place := range places {
			data.Tables[table].Seats[seat].Place = place
		}
	}
	data.Tables[0].Bonuses = []league.Bonus{{Entrant: 2, Name: "First *blood*", Points: 1, Times: 1}, {Entrant: 2, Name: "Elimination", Points: 2, Times: 2}}
	data.Entrants[1].Adjustments = []league.Adjustment{{Points: -2, Reason: "Late", Round: 1}}
	return league.FromData(data)
}

func TestWhyListsEachLineOfThePoints(t *testing.T) {
	why := func(player int, settings ...string) string {
		l := placedLeague(t, settings...)
		return reader(t)(english.Why(l, l.Entrant(player), nil))
	}
	shows(t, why(2, "bonus-cap=3"), "8 points from 1-1-0",
		"`R1 +3` 2nd of 4\n`   +1` First \\*blood\\*\n`   +4` Elimination ×2\n`   -2` over the cap of 3\n`R2 +4` 1st of 4\n`   -2` from a moderator: Late\nTotal: **8**")
	shows(t, why(3), "`R1 +2` shared 3rd to 4th of 4")
	shows(t, why(1, "count-best=1"), "`R1   +4` 1st of 4\n`R2 (+1)` 4th of 4\nTotal: **4**", "Only the best 1 of 2 count")
	shows(t, why(1, "rank-by=average"), "Average 2.50 from 1-1-0", "Decided by average: **2.50** to 5.00.", "Average: 5 ÷ 2 = **2.50**")
	shows(t, why(1, "rank-by=rating"), "Rating 1498 from 1-1-0", "1500` start", "`R2 -26   1498` 4th of 4 vs Bo (1508), Cyrus (1484), Dee (1484)")

	l := fivePlayers(t)
	lacks(t, reader(t)(english.Why(l, l.Entrant(1), nil)), "**Points**")
	l = fivePlayers(t, "rank-by=rating")
	shows(t, reader(t)(english.Why(l, l.Entrant(5), nil)), "`R1   –   1500` bye, not rated")
}

func TestWhyShowsPointsByHandAmongWagers(t *testing.T) {
	data := withRound(withRound(newLeague(t, 4, "hareruya"), "Ana Bo Cyrus Dee"), "Ana Bo Cyrus Dee").Data()
	data.Entrants[1].Adjustments = []league.Adjustment{{Points: 70, Reason: "Refund", Round: 1}, {Points: -1, Reason: "Entry fee"}}
	l := league.FromData(data)
	shows(t, reader(t)(english.Why(l, l.Entrant(2), nil)), "-1   999` from a moderator: Entry fee", "+70  1000` from a moderator: Refund\n`R2    70 -70   930` loss")
}

func TestALongAccountFitsAndAddsUp(t *testing.T) {
	data := extremeLeague(t, 4, 150, "casual", "pairing=open").Data()
	for _, table := range data.Tables {
		table.Bonuses = []league.Bonus{{Entrant: 1, Name: strings.Repeat("🔥", 80), Points: 3, Times: 1}}
	}
	l := league.FromData(data)
	text := reader(t)(english.Why(l, l.Entrant(1), nil))
	total := 0
	for _, line := range regexp.MustCompile("(?m)^`\\w* +([+-]\\d+)`").FindAllStringSubmatch(text, -1) {
		points, _ := strconv.Atoi(line[1])
		total += points
	}
	shows(t, text, "all before these", "`G150 ", "Total: **"+strconv.Itoa(total)+"**", "Average: ")
}

func TestWhyInAnImportedTable(t *testing.T) {
	data := newLeague(t, 2, "swiss").Data()
	data.Entrants[0].Given, data.Entrants[1].Given = league.Line{Rank: 1, Points: 7.5}, league.Line{Rank: 1, Points: 6, Wins: 2, Losses: 1}
	l := league.FromData(data)
	shows(t, reader(t)(english.Why(l, l.Entrant(1), nil)), "Why is Ana 1st?\n7.50 points\nThat is the rank in the table that was imported.")
	shows(t, reader(t)(english.Why(l, l.Entrant(2), l.Entrant(1))), "Why is Bo 1st?\n6 points from 2-1-0")
}
