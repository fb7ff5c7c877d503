package bracket

import (
	"strconv"
	"strings"
)

// Badge is how far a player got. It is empty for one of no note.
type Badge string

// The badges, beside those of Top.
const (
	Champion Badge = "champion"
	Finalist Badge = "finalist"
)

const topPrefix = "top-"

// Top is the badge of a player who was among the last so many.
func Top(players int) Badge { return Badge(topPrefix + strconv.Itoa(players)) }

// Valid reports whether the badge is empty or one of those above.
func (b Badge) Valid() bool {
	players, _ := strconv.Atoi(strings.TrimPrefix(string(b), topPrefix))
	return b == "" || b == Champion || b == Finalist || players > 0 && b == Top(players)
}

// String is the badge for reading: "Champion" or "Top 8".
func (b Badge) String() string {
	switch b {
	case "":
		return ""
	case Champion:
		return "Champion"
	case Finalist:
		return "Finalist"
	}
	return "Top " + strings.TrimPrefix(string(b), topPrefix)
}
