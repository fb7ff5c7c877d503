// Package calendar reads time zones, schedules, moments and durations as people
// type them, and says when a schedule fires. Its errors are refusals,
// meant for the person who typed.
package calendar

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"podium/league/phrase"
)

const longestText = 200

func checkLength(text string) error {
	if len(text) > longestText {
		return phrase.Refuse("That is too long. Use %s characters at most.", longestText)
	}
	return nil
}

var phonePunctuation = strings.NewReplacer("–", "-", "—", "-", "−", "-", "’", "'", "`", "")

// tidy lowers the case, evens out spaces and undoes a phone's punctuation.
func tidy(text string) string {
	return strings.Join(strings.Fields(strings.ToLower(phonePunctuation.Replace(text))), " ")
}

// A reader takes known parts out of typed text, in any order, until only filler should be left.
type reader struct{ rest string }

// take removes the first match and returns it with its groups, or nil.
func (r *reader) take(pattern *regexp.Regexp) []string {
	at := pattern.FindStringIndex(r.rest)
	if at == nil {
		return nil
	}
	groups := pattern.FindStringSubmatch(r.rest)
	r.rest = r.rest[:at[0]] + " ; " + r.rest[at[1]:]
	return groups
}

// takeFirst takes a match of the first pattern that has one.
func (r *reader) takeFirst(patterns []*regexp.Regexp) []string {
	for _, pattern := range patterns {
		if groups := r.take(pattern); groups != nil {
			return groups
		}
	}
	return nil
}

var (
	fillerPattern = regexp.MustCompile(`\b(?:at|on|and|the|of|every|each|this|by|until|o'clock)\b|[,;.&+/@]`)
	safeToQuote   = regexp.MustCompile(`^[\pL\d:-]+$`)
)

// finish refuses whatever was not understood, so that no word is ignored.
func (r *reader) finish(hint phrase.Phrase) error {
	left := strings.Fields(fillerPattern.ReplaceAllString(r.rest, " "))
	switch {
	case len(left) == 0:
		return nil
	case len([]rune(left[0])) <= 20 && safeToQuote.MatchString(left[0]):
		return phrase.Refuse("I cannot make sense of `%s` there. %s", left[0], hint)
	}
	return phrase.Refuse("I cannot read that. %s", hint)
}

const (
	weekdayWords = `(sun|mon|tue|wed|thu|fri|sat)(?:day|s|sday|nesday|r|rs|rsday|urday)?'?s?`
	monthWords   = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`
)

func weekdayCalled(word string) time.Weekday {
	return time.Weekday(strings.Index("sun mon tue wed thu fri sat", word[:3]) / 4)
}

func monthCalled(word string) int {
	return strings.Index("jan feb mar apr may jun jul aug sep oct nov dec", word[:3])/4 + 1
}

// number reads digits that a pattern has matched; an absent group is 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
