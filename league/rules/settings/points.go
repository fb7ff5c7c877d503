package settings

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// MaxPoints is the most that a result or a place is worth, either way.
const MaxPoints = 100

const (
	byeFollowsWin = math.MinInt
	maxPlaces     = 10
)

var signedNumber = regexp.MustCompile(`^([+-]?) ?(\d{1,3})(?: ?(?:pts?|points?))?$`)

func readPoints(text string) (int, bool) {
	match := signedNumber.FindStringSubmatch(phrase.Plain(text))
	if match == nil {
		return 0, false
	}
	n, err := strconv.Atoi(match[1] + match[2])
	return n, err == nil && n >= -MaxPoints && n <= MaxPoints
}

func points(field func(*Settings) *int, examples ...string) value {
	return value{
		get: func(s *Settings) string { return strconv.Itoa(*field(s)) },
		set: func(s *Settings, text string) (ok bool) {
			*field(s), ok = readPoints(text)
			return ok
		},
		allowed:  always(phrase.Say("a whole number from %s to %s", -MaxPoints, MaxPoints)),
		examples: always(examples),
	}
}

var (
	// A dash straight after a digit separates two places, as in 4-3-2-1. Any other is a minus sign.
	placeDash  = regexp.MustCompile(`(\d)-| - `)
	placeBreak = strings.NewReplacer("/", ",", "、", ",", "|", ";")
)

var places = value{
	get: func(s *Settings) string {
		if len(s.Places) == 0 {
			return Off
		}
		lists := make([]string, len(s.Places))
		for i, list := range s.Places {
			lists[i] = strings.Join(numerals(list), ",")
		}
		return strings.Join(lists, "; ")
	},
	set: func(s *Settings, text string) (ok bool) {
		s.Places, ok = readPlaces(text)
		return ok || IsOff(text)
	},
	allowed: always(phrase.Say("the points for each place from first to last, such as 4,3,2,1: "+
		"2 to %s whole numbers from %s to %s, none above the one before. "+
		"Lists for other pod sizes follow a semicolon, one for each size, as in 4,3,2,1; 3,2,1. Or off", maxPlaces, -MaxPoints, MaxPoints)),
	examples: always([]string{"4,3,2,1", "4,3,2,1; 3,2,1", "3,2,1,0", "2,1", Off}),
}

func readPlaces(text string) (lists [][]int, ok bool) {
	text = placeBreak.Replace(placeDash.ReplaceAllString(phrase.Plain(text), "$1,"))
	for typed := range strings.SplitSeq(strings.Trim(text, "; "), ";") {
		var list []int
		for _, item := range splitList(typed) {
			worth, ok := readPoints(item)
			if !ok || len(list) == maxPlaces || len(list) > 0 && worth > list[len(list)-1] {
				return nil, false
			}
			list = append(list, worth)
		}
		if len(list) < 2 || slices.ContainsFunc(lists, func(other []int) bool { return len(other) == len(list) }) {
			return nil, false
		}
		lists = append(lists, list)
	}
	return lists, true
}

var sharedPlaces = word(func(s *Settings) *scoring.Sharing { return &s.SharedPlaces },
	always([]scoring.Sharing{scoring.AverageUp, scoring.AverageDown, scoring.Higher, scoring.Lower}))

var rankBy = word(func(s *Settings) *scoring.RankBy { return &s.RankBy },
	always([]scoring.RankBy{scoring.ByTotal, scoring.ByAverage, scoring.ByRating}))

// ByPlace reports whether points go by finishing place.
func (s *Settings) ByPlace() bool { return len(s.Places) > 0 }

// ScoresByOutcome reports whether wins and draws are all that add to what ranks a player.
func (s *Settings) ScoresByOutcome() bool {
	rules := s.Rules()
	return rules.Additive() && !s.ByPlace() && s.Loss == 0 && len(s.Bonuses) == 0
}

func withPlaces(s *Settings) phrase.Phrase {
	return unless(s.ByPlace(), phrase.Say("it shares the points of places; set places first"))
}
func withoutPlaces(s *Settings) phrase.Phrase {
	return unless(!s.ByPlace(), phrase.Say("with places, a win is worth first place, and those who draw share the top places"))
}
func rated(s *Settings) phrase.Phrase {
	return unless(s.RankBy == scoring.ByRating, phrase.Say("it is for Elo; set rank-by to rating first"))
}

func placeable(s *Settings) phrase.Phrase {
	if s.Wagers() {
		return fixedPoints(s)
	}
	return pods(s)
}

// checkPoints refuses ways of scoring that do not go together.
func (s *Settings) checkPoints() error {
	switch win := s.Rules().Win; {
	case win <= s.Loss:
		return phrase.Refuse("A win must be worth more than a loss, but win would be %s and loss %s.", win, s.Loss)
	case win <= 0:
		return phrase.Refuse("A win must be worth more than 0, but would be %s.", win)
	case !s.ByPlace() && (s.Draw < s.Loss || s.Draw > s.Win):
		return phrase.Refuse("A draw must be worth from a loss (%s) to a win (%s), but would be %s. Keep the three in that order.",
			s.Loss, s.Win, s.Draw)
	case s.CountBest > 0 && s.RankBy != scoring.ByTotal:
		return phrase.Refuse("count-best adds up a player's best rounds, so it needs rank-by to be points, not %s. Choose one of the two.",
			s.RankBy)
	}
	return nil
}
