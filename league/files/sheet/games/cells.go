package games

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

var outcomes = map[string]scoring.Outcome{
	"": scoring.Unsettled, "bye": scoring.Bye, "b": scoring.Bye,
	"win": scoring.Win, "w": scoring.Win, "won": scoring.Win, "winner": scoring.Win, "victory": scoring.Win,
	"loss": scoring.Loss, "l": scoring.Loss, "lost": scoring.Loss, "lose": scoring.Loss, "loser": scoring.Loss, "defeat": scoring.Loss,
	"draw": scoring.Draw, "d": scoring.Draw, "drew": scoring.Draw, "drawn": scoring.Draw, "tie": scoring.Draw, "tied": scoring.Draw, "t": scoring.Draw,
	"id": scoring.Draw, "intentional draw": scoring.Draw, "unentschieden": scoring.Draw, "empate": scoring.Draw, "pareggio": scoring.Draw,
	"missed": scoring.Missed, "m": scoring.Missed, "absent": scoring.Missed, "no show": scoring.Missed, "no-show": scoring.Missed,
}

// keyword is a cell as the tables of words spell it.
func keyword(cell string) string { return strings.TrimSuffix(phrase.Plain(cell), ".") }

func readOutcome(cell string) (scoring.Outcome, bool) {
	outcome, known := outcomes[cell]
	if !known {
		outcome, known = outcomes[keyword(cell)]
	}
	return outcome, known
}

var unreported = regexp.MustCompile(`^(un(reported|played)|not (yet )?(reported|played|started)|no result|pending|awaiting results?|in progress|scheduled|postponed|cancell?ed|void(ed)?|tbd|dnp)$`)

func isUnreported(cell string) bool { return unreported.MatchString(keyword(cell)) }

// readFlag takes a tick or its absence.
func readFlag(cell string) (set, ok bool) {
	switch keyword(cell) {
	case "1", "1.0", "yes", "y", "true", "x", "✓", "✔", "✅":
		return true, true
	case "0", "0.0", "no", "n", "false", "-", "":
		return false, true
	}
	return false, false
}

// Number takes 3, and also 3.0, #3 and 3rd; and with the label round, R3 and Round 3.
func Number(cell, label string) (int, bool) {
	if cell == "" {
		return Blank, false
	}
	if n, err := strconv.Atoi(cell); err == nil {
		return n, true
	}
	if exponentNumber.MatchString(cell) {
		value, _ := strconv.ParseFloat(cell, 64) // the pattern has seen to it
		return int(value), value == math.Trunc(value)
	}
	text := strings.TrimPrefix(strings.TrimPrefix(phrase.Plain(cell), label), label[:1])
	if match := looseNumber.FindStringSubmatch(text); match != nil {
		n, err := strconv.Atoi(match[1])
		return n, err == nil
	}
	return Blank, false
}

// 1.000 may be a thousand, so it is not among these.
var looseNumber = regexp.MustCompile(`^[ #']*([-+]?\d+)([.,]0{0,2}|st|nd|rd|th)?$`)

var exponentNumber = regexp.MustCompile(`^\d(\.\d+)?[eE]\+?0*[0-4]$`)

func isBlank(cell string) bool { return cell == "" || phrase.Plain(cell) == "-" }

var decimal = regexp.MustCompile(`^[-+]?(\d{1,9}(\.\d+)?|\d{1,9},\d{1,2})$`)

// readDecimal takes 12, 12.5 and 12,5. It leaves 1,500, which could be either.
func readDecimal(cell string) (float64, bool) {
	text := phrase.Plain(cell)
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil && decimal.MatchString(text)
}

// halves is a draw as chess writes it. Plain text has ½ as 1⁄2.
var halves = regexp.MustCompile(`^(1[/⁄]2|0?[.,]5) ?[-:] ?(1[/⁄]2|0?[.,]5)$`)

// tally is a score such as 2-1, or 1-1-1 with a drawn game.
type tally struct{ first, second, draws int }

const scorePattern = `(\d{1,2}) ?[-:/x] ?(\d{1,2})(?: ?[-:/] ?(\d))?`

var (
	bareScore = regexp.MustCompile(`^['=]?"?` + scorePattern + `"?$`)
	// as in "Ana won 2-1-0", "1-1-0 Draw" and "W (2-0)"
	scoreAmongWords = regexp.MustCompile(`^(?:(.*?)[ ,:]+)?\(?` + scorePattern + `\)?(?:[ ,]+(.*))?$`)
)

// readScore takes plain text.
func readScore(text string) (tally, bool) {
	match := bareScore.FindStringSubmatch(text)
	if match == nil {
		return tally{}, false
	}
	return tallyOf(match[1:]), true
}

func tallyOf(figures []string) tally {
	number := func(text string) int {
		n, _ := Number(text, "#")
		return n
	}
	return tally{number(figures[0]), number(figures[1]), number(figures[2])}
}

func isScore(cell string) bool {
	_, ok := readScore(phrase.Plain(cell))
	return ok
}

var (
	numberedRound = regexp.MustCompile(`^(?:swiss)?([a-z]+)(\d{1,4})$`)
	topCut        = regexp.MustCompile(`^(?:top|roundof|last)(\d{1,3})$`)
	cutAndRound   = regexp.MustCompile(`^(?:top\d{1,3}|playoffs?)((?:quarter|semi|final)[a-z]*\d?)$`)
	playoffStage  = regexp.MustCompile(`^(playoffs?|(top)?cut|bracket|knockout|(single|double)?elim(ination)?)$`)
	playersLeft   = map[string]int{
		"quarterfinal": 8, "quarter": 8, "qf": 8, "semifinal": 4, "semi": 4, "sf": 4,
		"viertelfinale": 8, "quartdefinale": 8, "cuarto": 8, "quarti": 8, "halbfinale": 4, "demifinale": 4, "semifinale": 4, "semifinali": 4,
		"final": 2, "finale": 2, "f": 2, "championship": 2, "grandfinal": 1,
	}
	thirdPlace = regexp.MustCompile(`^(?:(?:match|game|playoff)for)?(?:(?:third|3rd)(?:and)?(?:fourth|4th)?place|(?:third|3rd)(?:fourth|4th)|bronze(?:medal)?|(?:spielum)?platz3)(?:match|game|playoff|final)?$`)
)

// label is a round or a week, as a cell, a row of its own or a sheet's name gives it.
type label struct {
	role   role // round or event
	stage  Stage
	number int
}

// readLabel takes "Round 3", "Week 2", "Top 8" and "Semifinals".
func readLabel(cell string) (label, bool) {
	text := squeezed(cell)
	if match := cutAndRound.FindStringSubmatch(text); match != nil {
		text = match[1]
	}
	left := playersLeft[strings.TrimSuffix(strings.TrimRight(text, "1234"), "s")]
	if match := topCut.FindStringSubmatch(text); match != nil {
		left, _ = strconv.Atoi(match[1])
	}
	if thirdPlace.MatchString(text) {
		left = 2
	}
	if left > 0 {
		return label{round, InPlayoff, league.MaxPlayers - left}, true
	}
	match := numberedRound.FindStringSubmatch(text)
	if match == nil {
		return label{}, false
	}
	l := label{role: terms[match[1]].role}
	l.number, _ = strconv.Atoi(match[2])
	if match[1] == "r" {
		l.role = round
	}
	return l, l.role == round || l.role == event
}

// EventNumber is the number of an event such as "3" or "Week 3", or Blank.
func EventNumber(name string) int {
	if l, ok := readLabel(name); ok {
		return l.number
	}
	n, _ := Number(name, "#")
	return n
}

// isPlayoff reports whether a stage's name is that of a playoff.
func isPlayoff(name string) bool {
	l, _ := readLabel(name)
	return l.stage == InPlayoff || playoffStage.MatchString(squeezed(name))
}
