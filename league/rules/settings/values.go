package settings

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

// value is how one setting is read and written. set gets its text trimmed and in lower case.
// A value that keeps its letter case, or has refusals of its own, has parse in place of set.
type value struct {
	get      func(*Settings) string
	set      func(*Settings, string) bool
	parse    func(*Settings, string) error
	shown    func(*Settings) phrase.Phrase // if that is not what get gives
	allowed  func(*Settings) phrase.Phrase
	examples func(*Settings) []string

	Takes Input
	date  func(*Settings) time.Time // if it takes one
}

// Input says what has to be looked up or worked out before a setting can take what was typed.
type Input int

// The inputs.
const (
	Text    Input = iota // nothing
	Role                 // a role's ID
	Date                 // an exact time, as in RFC 3339
	Chain                // the keys of some tiebreakers
	Circuit              // the name of one that the league may join
)

func always[T any](result T) func(*Settings) T { return func(*Settings) T { return result } }

// Off is the value that turns a setting off.
const Off = "off"

// IsOff reports whether some text in lower case is a way of saying Off.
func IsOff(text string) bool { return slices.Contains([]string{Off, "none", "no", "false"}, text) }

func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;> \t", r) })
}

func numerals(numbers []int) []string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.Itoa(n)
	}
	return words
}

var wholeNumber = regexp.MustCompile(`^(\d+|\d{1,3}(?:[, ]\d{3})+) ?(?:%|h|hours?)?$`)

func readNumber(text string, least, most int) (int, bool) {
	match := wholeNumber.FindStringSubmatch(text)
	if match == nil {
		return 0, false
	}
	n, err := strconv.Atoi(strings.Join(splitList(match[1]), ""))
	return n, err == nil && n >= least && n <= most
}

func number(least, most int, field func(*Settings) *int, examples ...string) value {
	return value{
		get: func(s *Settings) string { return strconv.Itoa(*field(s)) },
		set: func(s *Settings, text string) (ok bool) {
			*field(s), ok = readNumber(text, least, most)
			return ok
		},
		allowed:  always(phrase.Say("a whole number from %s to %s", least, most)),
		examples: always(examples),
	}
}

// optional is a number for which 0 means that there is none.
func optional(most int, field func(*Settings) *int, examples ...string) value {
	return number(0, most, field, examples...).or(Off, 0, field)
}

// or lets a word stand for one special number.
func (v value) or(word string, special int, field func(*Settings) *int) value {
	return value{
		get: func(s *Settings) string {
			if *field(s) == special {
				return word
			}
			return v.get(s)
		},
		set: func(s *Settings, text string) bool {
			*field(s) = special
			return text == word || word == Off && IsOff(text) || v.set(s, text)
		},
		allowed:  func(s *Settings) phrase.Phrase { return phrase.Say("%s, or %s", v.allowed(s), phrase.Key(word)) },
		examples: func(s *Settings) []string { return append(slices.Clone(v.examples(s)), word) },
	}
}

func either(no, yes string, field func(*Settings) *bool) value {
	return value{
		get: func(s *Settings) string {
			if *field(s) {
				return yes
			}
			return no
		},
		set: func(s *Settings, text string) bool {
			text = phrase.Keyword(text)
			*field(s) = text == yes || no == Off && (text == "yes" || text == "true")
			return *field(s) || text == no || no == Off && IsOff(text)
		},
		allowed:  always(phrase.Keys(phrase.Or, []string{no, yes})),
		examples: always([]string{no, yes}),
	}
}

func word[Word ~string](field func(*Settings) *Word, choices func(*Settings) []Word) value {
	examples := func(s *Settings) (words []string) {
		for _, choice := range choices(s) {
			words = append(words, string(choice))
		}
		return words
	}
	return value{
		get: func(s *Settings) string { return string(*field(s)) },
		set: func(s *Settings, text string) bool {
			*field(s) = Word(phrase.Keyword(text))
			return slices.Contains(choices(s), *field(s))
		},
		allowed:  func(s *Settings) phrase.Phrase { return phrase.Keys(phrase.Or, examples(s)) },
		examples: examples,
	}
}

var pairingMode = word(func(s *Settings) *pairing.Mode { return &s.Pairing }, func(s *Settings) []pairing.Mode {
	if s.Pods() {
		return []pairing.Mode{pairing.Swiss, pairing.Power, pairing.Random, OpenPairing}
	}
	return []pairing.Mode{pairing.Swiss, pairing.Power, pairing.Random, pairing.RoundRobin, OpenPairing}
})

var bestOfWords = regexp.MustCompile(`^(?:bo|best[ -]?of)[ -]?`)

var bestOf = value{
	get: func(s *Settings) string { return strconv.Itoa(s.BestOf) },
	set: func(s *Settings, text string) (ok bool) {
		s.BestOf, ok = readNumber(bestOfWords.ReplaceAllString(text, ""), 1, 5)
		return ok && s.BestOf%2 == 1
	},
	allowed:  always(phrase.Say("1, 3 or 5")),
	examples: always([]string{"1", "3", "5"}),
}

func tiebreakerKeys(s *Settings) (keys []string) {
	for _, t := range scoring.Tiebreakers() {
		if t.Pods || !s.Pods() {
			keys = append(keys, t.Key)
		}
	}
	return keys
}

var chain = value{
	Takes: Chain,
	get: func(s *Settings) string {
		if len(s.Tiebreakers) == 0 {
			return "none"
		}
		return strings.Join(s.Tiebreakers, ",")
	},
	set: func(s *Settings, text string) bool {
		s.Tiebreakers = nil
		if IsOff(text) {
			return true
		}
		for _, key := range splitList(strings.ReplaceAll(text, "%", "")) {
			if !slices.Contains(tiebreakerKeys(s), key) || slices.Contains(s.Tiebreakers, key) {
				return false
			}
			s.Tiebreakers = append(s.Tiebreakers, key)
		}
		return len(s.Tiebreakers) > 0
	},
	allowed: func(s *Settings) phrase.Phrase {
		keys := phrase.Keys(phrase.Commas, tiebreakerKeys(s))
		if s.Pods() {
			return phrase.Say("in pods a list such as omw,wins, each key once, from %s; or none", keys)
		}
		return phrase.Say("a list such as omw,wins, each key once, from %s; or none", keys)
	},
	examples: func(s *Settings) []string {
		if s.Pods() {
			return []string{"mwp,oamp,omw", "omw", "oppg,wins"}
		}
		return []string{"omw,gw,ogw", "omw,oomw", "cmp,mlp,omlp,ocmp", "de,bh-c1,bh", "omw"}
	},
}

// The floor is kept to six decimals, so that exact sums of floored percentages stay small.
var floorText = regexp.MustCompile(`^((?:0|[1-9]\d{0,5})/[1-9]\d{0,5}|\d?\.\d{1,6}|[01]|\d{1,3}(?:\.\d{1,4})?%)$`)

var floor = value{
	get: func(s *Settings) string {
		exact := big.NewRat(s.floor.Num, s.floor.Den)
		if digits, finite := exact.FloatPrec(); finite && digits <= 6 && (s.floor.Num != 1 || s.floor.Den > 10) {
			return exact.FloatString(digits)
		}
		return exact.RatString()
	},
	set: func(s *Settings, text string) bool {
		text = strings.NewReplacer(" ", "", ",", ".").Replace(text)
		if !floorText.MatchString(text) {
			return false
		}
		text, percent := strings.CutSuffix(text, "%")
		exact, ok := new(big.Rat).SetString(text)
		if !ok {
			return false
		}
		if percent {
			exact.Mul(exact, big.NewRat(1, 100))
		}
		s.floor = scoring.Fraction{Num: exact.Num().Int64(), Den: exact.Denom().Int64()}
		return s.floor.Num <= s.floor.Den
	},
	allowed:  always(phrase.Say("a value from 0 to 1, such as 1/3, 0.33 or 20%, with six decimals at most")),
	examples: always([]string{"1/3", "0.33", "1/4", "20%", "0"}),
}

// CutSizes describes the sizes that a style of playoff can have.
func CutSizes(style bracket.Style) phrase.Phrase {
	sizes := bracket.Sizes(style)
	if style == bracket.Pods {
		return phrase.List(phrase.Or, sizes)
	}
	return phrase.Say("from %s to %s", sizes[0], sizes[len(sizes)-1])
}

var cutText = regexp.MustCompile(`^(?:top)?[ -]?(\d{1,2})[ ,-]*(?:(single|double|pods)(?:[ -]?elim(?:ination)?)?)?$`)

var cut = value{
	get: func(s *Settings) string {
		switch {
		case s.Cut == 0:
			return Off
		case s.DoubleCut:
			return fmt.Sprintf("%d double", s.Cut)
		}
		return strconv.Itoa(s.Cut)
	},
	set: func(s *Settings, text string) bool {
		s.Cut, s.DoubleCut = 0, false
		match := cutText.FindStringSubmatch(text)
		if match == nil || text == "0" {
			return text == "0" || IsOff(text)
		}
		s.Cut, _ = strconv.Atoi(match[1])
		style := bracket.Style(match[2])
		s.DoubleCut = style == bracket.Double
		return (style == "" || style == s.CutStyle()) && slices.Contains(bracket.Sizes(s.CutStyle()), s.Cut)
	},
	allowed: func(s *Settings) phrase.Phrase {
		if s.Pods() {
			return phrase.Keys(phrase.Or, append(numerals(bracket.Sizes(bracket.Pods)), Off))
		}
		return phrase.Say("a size from 2 to 64, such as 8, or 8 double for double elimination; or off")
	},
	examples: func(s *Settings) []string {
		if s.Pods() {
			return append(numerals(bracket.Sizes(bracket.Pods)), Off)
		}
		return []string{"4", "8", "16", "4 double", "8 double", Off}
	},
}

// prose is users' own text.
func prose(key string, most int, field func(*Settings) *string) value {
	return value{
		get: func(s *Settings) string { return *field(s) },
		parse: func(s *Settings, text string) error {
			if length := utf8.RuneCountInString(text); length == 0 || length > most {
				return phrase.Refuse("%s takes 1 to %s characters, and that is %s.", key, most, length)
			}
			*field(s) = text
			return nil
		},
		allowed:  always(phrase.Say("text of up to %s characters", most)),
		examples: always[[]string](nil),
	}
}

var leagueName = prose("name", MaxNameLength, func(s *Settings) *string { return &s.Name })

var aboutText = prose("about", MaxAboutLength, func(s *Settings) *string { return &s.About })

var about = value{
	get: func(s *Settings) string { return cmp.Or(s.About, Off) },
	parse: func(s *Settings, text string) error {
		if IsOff(phrase.Lower(text)) {
			s.About = ""
			return nil
		}
		return aboutText.parse(s, text)
	},
	allowed:  func(s *Settings) phrase.Phrase { return phrase.Say("%s, or %s", aboutText.allowed(s), phrase.Key(Off)) },
	examples: always([]string{Off}),
}

var roleID = regexp.MustCompile(`^\d{1,20}$`)

var role = value{
	Takes: Role,
	get: func(s *Settings) string {
		if s.ModRole == "" {
			return Off
		}
		return s.ModRole
	},
	set: func(s *Settings, text string) bool {
		s.ModRole = roleID.FindString(text)
		return s.ModRole != "" || IsOff(text)
	},
	allowed:  always(phrase.Say("a role of this server, or off")),
	examples: always([]string{Off}),
}

// seasonEnd takes an exact time; Edit.Set turns a date as people type it into one.
var seasonEnd = value{
	Takes: Date,
	date:  func(s *Settings) time.Time { return s.SeasonEnds },
	get: func(s *Settings) string {
		if s.SeasonEnds.IsZero() {
			return Off
		}
		return s.SeasonEnds.Format(time.RFC3339)
	},
	set: func(s *Settings, text string) bool {
		at, err := time.Parse(time.RFC3339, strings.ToUpper(text))
		s.SeasonEnds = at.UTC().Truncate(time.Second)
		return err == nil && at.Year() > 2000 && at.Year() < 3000 || IsOff(text)
	},
	allowed:  always(phrase.Say("a date such as 31 march or 2027-03-31 23:00, or off")),
	examples: always([]string{Off}),
}
