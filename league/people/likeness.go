package people

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"podium/league"
	"podium/league/phrase"
)

// likeness finds the people whom a name resembles, without comparing it with each.
type likeness struct {
	whole, short, slipped map[string][]*Known
	forgotten             map[string]map[string]*Known // by the secret of their mark, and each of its hashes
}

func indexLikeness(everyone []*Known) *likeness {
	l := &likeness{map[string][]*Known{}, map[string][]*Known{}, map[string][]*Known{}, map[string]map[string]*Known{}}
	for _, person := range everyone {
		if person.Former() {
			l.addForgotten(person)
			continue
		}
		names := []string{person.Name}
		if person.Username != "" {
			names = append(names, person.Username, person.Name+" "+person.Username)
		}
		for _, m := range person.Formerly {
			names = append(names, m.Name)
		}
		for _, name := range names {
			words := wordsOf(name)
			addUnder(l.whole, person, looseName(words))
			if name == person.Name {
				addUnder(l.short, person, shortNames(words)...)
				addUnder(l.slipped, person, slipsOf(words)...)
			}
		}
	}
	return l
}

func addUnder(index map[string][]*Known, person *Known, keys ...string) {
	const most = 8 // of the latest to attend; a question offers only one
	for _, key := range keys {
		if key != "" && len(index[key]) < most {
			index[key] = append(index[key], person)
		}
	}
}

func (l *likeness) addForgotten(person *Known) {
	secret, hashes := person.Mark.Parts()
	if l.forgotten[secret] == nil {
		l.forgotten[secret] = map[string]*Known{}
	}
	for _, hash := range hashes {
		l.forgotten[secret][hash] = person
	}
}

// of lists whom a name resembles, the likeliest first: someone who had it and was forgotten; a name that differs only in accents,
// marks or the order of its words; one that is a letter apart; and a longer or a shorter form, as "Joe S." is of "Joe Smith".
// An account resembles only whoever had it.
func (l *likeness) of(name league.Member) (alike []*Known) {
	for secret, byHash := range l.forgotten {
		if person := byHash[league.MarkHash(secret, markKey(name))]; person != nil {
			alike = append(alike, person)
		}
	}
	slices.SortFunc(alike, func(a, b *Known) int { return strings.Compare(a.Name, b.Name) })
	if name.Account != "" {
		return alike
	}
	words := wordsOf(name.Name)
	alike = append(alike, l.whole[looseName(words)]...)
	for _, slip := range slipsOf(words) {
		for _, person := range l.slipped[slip] {
			if phrase.OneSlipApart(strings.Join(words, ""), strings.Join(wordsOf(person.Name), "")) {
				alike = append(alike, person)
			}
		}
	}
	alike = append(alike, l.short[looseName(words)]...)
	for _, short := range shortNames(words) {
		alike = append(alike, l.whole[short]...)
	}
	return alike
}

// markKey is what a mark is made from: an account, or a name however its accents and words are put.
func markKey(m league.Member) string {
	m.Name = cmp.Or(looseName(wordsOf(m.Name)), m.Name)
	return m.Key()
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(phrase.Fold(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
}

func looseName(words []string) string { return strings.Join(slices.Sorted(slices.Values(words)), "") }

// shortNames are a first name alone, and with the initial of the last. A number is no last name: it is there to tell people apart.
func shortNames(words []string) []string {
	if len(words) < 2 || strings.ContainsFunc(strings.Join(words, ""), unicode.IsDigit) {
		return nil
	}
	initial := string([]rune(words[len(words)-1])[:1])
	return []string{words[0], looseName([]string{words[0], initial})}
}

// slipsOf is a name as it is and with each letter left out in turn, so two that are a slip apart have one in common.
// Short names are that close by chance, and an initial or a digit is no slip.
func slipsOf(words []string) []string {
	const shortest, longest = 5, 40
	letters := []rune(strings.Join(words, ""))
	if len(letters) < shortest-1 || len(letters) > longest {
		return nil
	}
	slips, at := []string{string(letters)}, 0
	for _, word := range words {
		length := len([]rune(word))
		for range length {
			if len(letters) >= shortest && length > 1 && !unicode.IsDigit(letters[at]) {
				slips = append(slips, string(letters[:at])+string(letters[at+1:]))
			}
			at++
		}
	}
	return slices.Compact(slips)
}
