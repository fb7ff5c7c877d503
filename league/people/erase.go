package people

import (
	"slices"
	"strconv"
	"strings"

	"podium/league"
)

// Erase works out, from all of a server's rolls, what forgetting a person takes: the names to erase, the mark
// to leave in their place, and the rolls that they were on. The secret is for the server's first mark.
func Erase(rolls []*Roll, who league.Person, secret string) (gone league.Erasure, mark league.Mark, wasIn []*Roll) {
	names, lastNumber := append([]league.Member{who.Member}, who.Formerly...), 0
	for _, roll := range rolls {
		namesBefore := len(names)
		for _, record := range roll.Records {
			if record.Key == who.Key {
				names = append(append(names, record.Member), record.Formerly...)
				continue
			}
			gone.Others = append(gone.Others, record.Name)
			for _, m := range record.Formerly {
				if m.Key() == who.Key { // their record has gone to someone else
					names = append(names, m)
				} else {
					gone.Others = append(gone.Others, m.Name)
				}
			}
			if record.Mark != "" { // with one secret, a name takes one hash to look up
				secret, _ = record.Mark.Parts()
			}
			for _, m := range append(slices.Clip(record.Formerly), record.Member) {
				lastNumber = max(lastNumber, formerNumber(m.Name))
			}
		}
		if len(names) > namesBefore {
			wasIn = append(wasIn, roll)
		}
	}
	for _, roll := range rolls { // a next season inherits its description
		if roll.League != 0 && slices.ContainsFunc(wasIn, func(own *Roll) bool { return own == roll || own.About != "" && own.About == roll.About }) {
			gone.Leagues = append(gone.Leagues, roll.League)
		}
	}
	var keys []string
	for _, m := range names {
		gone.Names, keys = append(gone.Names, m.Name, m.Username), append(keys, markKey(m), markKey(league.Member{Name: m.Name}))
	}
	slices.Sort(gone.Others)
	gone.Others = slices.Compact(gone.Others)
	// The name is the same in all of the server's leagues, so that a circuit still adds up one person's results.
	gone.Account, gone.Becomes = who.Account, league.FormerPlayer+strconv.Itoa(lastNumber+1)
	return gone, league.NewMark(secret, keys...), wasIn
}

// formerNumber is the number in a name such as "Former player 2", or 0.
func formerNumber(name string) int {
	digits, isFormer := strings.CutPrefix(name, league.FormerPlayer)
	if !isFormer {
		return 0
	}
	number, _ := strconv.ParseUint(strings.Fields(digits + " 0")[0], 10, 31)
	return int(number)
}
