package recap

import (
	"slices"
	"strings"
	"unicode"

	"podium/league"
	"podium/league/phrase"
)

// Lookalikes points out the event's newcomers whose names an earlier event has with other accents,
// marks or order of words. They stay two people, since they may be. It is empty if there are none.
func (r *Recap) Lookalikes(earlier []*Recap) phrase.Phrase {
	const most = 10
	here, known, alike := map[string]bool{}, map[string]bool{}, map[string]string{}
	for _, p := range r.Players {
		here[p.Key] = true
	}
	for _, event := range earlier {
		for _, p := range event.Players {
			if !known[p.Key] && p.Scored && p.Status != league.StandIn {
				known[p.Key] = true
				if !here[p.Key] && p.Account == "" {
					alike[looseName(p.Name)] = p.Name
				}
			}
		}
	}
	delete(alike, "")
	var pairs []phrase.Phrase
	for _, p := range r.Players {
		if other := alike[looseName(p.Name)]; other != "" && !known[p.Key] && p.Status != league.StandIn && len(pairs) < most {
			pairs = append(pairs, phrase.Say("\"%s\" and \"%s\"", p.Name, other))
		}
	}
	if len(pairs) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("Counted as different people, though their names are alike: %s.", phrase.Join("; ", pairs...))
}

func looseName(name string) string {
	words := strings.FieldsFunc(phrase.Fold(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	slices.Sort(words)
	return strings.Join(words, "")
}
