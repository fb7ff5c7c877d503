package bracket

import (
	"strconv"
	"strings"

	"podium/league/phrase"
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
	return b == "" || b == Champion || b == Finalist || b.players() > 0 && b == Top(b.players())
}

// Title is the badge for reading: "Champion" or "Top 8".
func (b Badge) Title() phrase.Phrase {
	switch b {
	case "":
		return phrase.Phrase{}
	case Champion:
		return phrase.Say("Champion")
	case Finalist:
		return phrase.Say("Finalist")
	}
	return phrase.Say("Top %s", b.players())
}

// String is the title in English, as files have it.
func (b Badge) String() string { return b.Title().String() }

func (b Badge) players() int {
	players, _ := strconv.Atoi(strings.TrimPrefix(string(b), topPrefix))
	return players
}
