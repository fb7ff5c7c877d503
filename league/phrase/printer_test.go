package phrase_test

import (
	"encoding/json"
	"testing"
	"time"

	"golang.org/x/text/language"

	"podium/league/phrase"
)

func TestEnglish(t *testing.T) {
	noon := time.Date(2027, 3, 9, 12, 5, 0, 0, time.UTC)
	for want, sentence := range map[string]phrase.Phrase{
		"1 round, 0 byes":            phrase.Say("%s {round|rounds}, %s {bye|byes}", 1, 0),
		"-1 point for Ana is enough": phrase.Say("%s {point|points} for %s {is|are} enough", -1, "Ana"),
		"b before a":                 phrase.Say("%[2]s before %[1]s", "a", "b"),
		"A, B and C are in":          phrase.Say("%s {1:is|are} in", phrase.List(phrase.And, []string{"A", "B", "C"})),
		"A is in":                    phrase.Say("%s {1:is|are} in", phrase.List(phrase.And, []string{"A"})),
		"1, 3 or 5":                  phrase.List(phrase.Or, []int{1, 3, 5}),
		"1st, 12th, 22nd, 103rd":     phrase.List(phrase.Commas, []phrase.Ordinal{1, 12, 22, 103}),
		"by 9 Mar 2027 12:05 UTC":    phrase.Say("by %s", noon),
		"50% {sic} %s {a|b}":         phrase.Say("%s% {sic} %s", 50, "%s {a|b}"),
	} {
		if got := sentence.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestATranslationReordersValuesAndHasItsOwnPlurals(t *testing.T) {
	catalog := map[string]string{"%s has %s {point|points}.": "%[2]s {point|points} pour %[1]s.", "%s and %s": "%s et %s"}
	french := phrase.Printer{Language: language.French, Translate: func(format string) string { return catalog[format] }}
	sentence := phrase.Say("%s has %s {point|points}.", phrase.List(phrase.And, []string{"Ana", "Bo"}), 0)
	if got := french.Text(phrase.Join(" ", sentence, phrase.Say("No translation."))); got != "0 point pour Ana et Bo. No translation." {
		t.Error(got)
	}
}

func TestAStoredSentenceOfAnEarlierFormatStillReads(t *testing.T) {
	const stored = `{"format":"%s gave %s to %s.","args":[{"text":"Mod","of":"1"},{"clause":{"format":"%s points","args":[{"text":"3"}]}},
		{"text":"a role","role":"7"}]}`
	var sentence phrase.Phrase
	if err := json.Unmarshal([]byte(stored), &sentence); err != nil || sentence.String() != "Mod gave 3 points to a role." {
		t.Error(sentence, err)
	}
}
