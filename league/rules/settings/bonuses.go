package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"podium/league/phrase"
)

// The limits of a list of bonuses.
const (
	MaxBonuses         = 100
	MaxBonusNameLength = 80
	MaxBonusPoints     = 100 // either way
)

// Limit is how often a player can earn a bonus.
type Limit string

// The limits, as a list marks them.
const (
	OnceATable  Limit = ""
	EachTime    Limit = "each"
	OnceASeason Limit = "once"
	ByVote      Limit = "vote" // each player may give it to one other at the table
)

const rotatingMark = "rotating"

// Bonus is a line of a league's list of bonuses and penalties.
type Bonus struct {
	Name     string
	Points   int
	Limit    Limit
	Rotating bool // it counts only in the rounds, or weeks, that draw it
}

// String is the bonus as it is typed.
func (b Bonus) String() string {
	text := strings.TrimSpace(fmt.Sprintf("%s %+d %s", b.Name, b.Points, b.Limit))
	if b.Rotating {
		text += " " + rotatingMark
	}
	return text
}

// SameName reports whether two names of bonuses differ only as keyboards make them.
func SameName(a, b string) bool { return a == b || nameKey(a) == nameKey(b) }

func nameKey(name string) string { return phrase.Fold(phrase.Plain(name)) }

// Bonus returns the line of the list that has a name.
func (s *Settings) Bonus(name string) (Bonus, bool) {
	at := slices.IndexFunc(s.Bonuses, func(b Bonus) bool { return b.Name == name })
	if at < 0 {
		at = slices.IndexFunc(s.Bonuses, func(b Bonus) bool { return SameName(b.Name, name) })
	}
	if at < 0 {
		return Bonus{}, false
	}
	return s.Bonuses[at], true
}

// Rotating names the bonuses that can be drawn.
func (s *Settings) Rotating() (names []string) {
	for _, b := range s.Bonuses {
		if b.Rotating {
			names = append(names, b.Name)
		}
	}
	return names
}

// starterBonuses is the casual preset's list.
func starterBonuses() []Bonus {
	return []Bonus{{Name: "First blood", Points: 1}, {Name: "Elimination", Points: 1, Limit: EachTime}, {
		Name: "Play of the game", Points: 1, Limit: ByVote,
	}}
}

const (
	signedPoints = `([+−–—-]\d{1,9})`
	afterPoints  = `(?: ?(?:points?|pts?)\b)?`
)

var (
	// A sign or a colon tells the points from a number that ends the name, as in "Win by turn 5".
	bonusLine = regexp.MustCompile(`(?i)^(.*?\S)(?: ?[:=] ?(\d{1,9})|(?: ?[:=] ?| ?\(| )` + signedPoints + `|(\+\d{1,9}))` + afterPoints + `((?:[ ,()]+\pL+)*)[ ).]*$`)
	// Names may have commas, so one separates only after points.
	commaBetween = regexp.MustCompile(`(?i)([ :=]` + signedPoints + afterPoints + `(?:[ ,]+(?:each|once|vote|rotating)\b)*) ?,`)
	strayPoints  = regexp.MustCompile(`(?i) ` + signedPoints + `( |$)`)
	onlyMarks    = regexp.MustCompile(`(?i)^(?:[ ,]*(?:each|once|vote|rotating))+$`)
)

func readBonuses(text string) (list []Bonus, err error) {
	if IsOff(phrase.Lower(text)) {
		return nil, nil
	}
	var lines []string
	for line := range strings.FieldsFuncSeq(commaBetween.ReplaceAllString(text, "$1;"), func(r rune) bool { return r == ';' || r == '\n' }) {
		line = phrase.OneLine(line)
		switch {
		case onlyMarks.MatchString(line) && len(lines) > 0:
			lines[len(lines)-1] += " " + line
		case line != "":
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 || len(lines) > MaxBonuses {
		return nil, phrase.Refuse("bonuses takes 1 to %s bonuses, or off, and that list has %s.", MaxBonuses, len(lines))
	}
	listed := map[string]bool{}
	for _, line := range lines {
		b, err := readBonus(line)
		if err != nil {
			return nil, err
		}
		if listed[nameKey(b.Name)] {
			return nil, phrase.Refuse("\"%s\" is in the bonuses twice. Give each its own name.", b.Name)
		}
		listed[nameKey(b.Name)], list = true, append(list, b)
	}
	return list, nil
}

func readBonus(line string) (b Bonus, err error) {
	parts := bonusLine.FindStringSubmatch(line)
	if parts == nil {
		return b, phrase.Refuse("The bonus \"%s\" needs a name, then whole points with their sign, as in `First blood +1; Early kill -4`.",
			phrase.Clip(line))
	}
	b.Name = parts[1]
	b.Points, _ = strconv.Atoi(phrase.Plain(parts[2] + parts[3] + parts[4]))
	switch {
	case strayPoints.MatchString(b.Name):
		return b, phrase.Refuse("The bonus \"%s\" has points twice. Put a semicolon between one bonus and the next.", phrase.Clip(line))
	case len(utf16.Encode([]rune(b.Name))) > MaxBonusNameLength: // as a menu counts them
		return b, phrase.Refuse("The bonus \"%s\" has too long a name. It takes %s characters at most.", phrase.Clip(line), MaxBonusNameLength)
	case b.Points == 0 || max(b.Points, -b.Points) > MaxBonusPoints:
		return b, phrase.Refuse("The bonus \"%s\" needs points from -%s to +%s, other than 0.", phrase.Clip(line), MaxBonusPoints, MaxBonusPoints)
	}
	for _, mark := range strings.FieldsFunc(strings.ToLower(parts[5]), func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch limit := Limit(mark); {
		case mark == rotatingMark:
			b.Rotating = true
		case !slices.Contains([]Limit{EachTime, OnceASeason, ByVote}, limit):
			return b, phrase.Refuse("The bonus \"%s\" is marked \"%s\". After its points it can have each, once or vote, and rotating.",
				b.Name, phrase.Clip(mark))
		case b.Limit != OnceATable && b.Limit != limit:
			return b, phrase.Refuse("The bonus \"%s\" is marked both %s and %s. Keep one.", b.Name, b.Limit, limit)
		default:
			b.Limit = limit
		}
	}
	return b, nil
}

func writeBonuses(list []Bonus) string {
	if len(list) == 0 {
		return Off
	}
	lines := make([]string, len(list))
	for i, b := range list {
		lines[i] = b.String()
	}
	return strings.Join(lines, "; ")
}

var bonusList = value{
	get: func(s *Settings) string { return writeBonuses(s.Bonuses) },
	shown: func(s *Settings) phrase.Phrase {
		const longest = 200 // beside the other settings, in one message
		if text := writeBonuses(s.Bonuses); len(text) <= longest {
			return phrase.Say("%s", text)
		}
		return phrase.Say("a list of %s", len(s.Bonuses))
	},
	parse: func(s *Settings, text string) (err error) {
		s.Bonuses, err = readBonuses(text)
		return err
	},
	allowed: always(phrase.Say("names with their points and a semicolon between, such as First blood +1; Early kill -4, " +
		"each perhaps marked each, once or vote, and rotating; or off")),
	examples: always([]string{writeBonuses(starterBonuses()), Off}),
}

func withBonuses(s *Settings) phrase.Phrase {
	return unless(len(s.Bonuses) > 0, phrase.Say("the league has no bonuses"))
}

func (s *Settings) checkBonuses() error {
	if marked := len(s.Rotating()); s.RotatingBonuses > marked {
		return phrase.Refuse("rotating-bonuses would be %s, but the list of bonuses has %s marked rotating, as in `Win with a token "+
			"+2 rotating`. Mark more, or draw fewer.", s.RotatingBonuses, marked)
	}
	return nil
}
