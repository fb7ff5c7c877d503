package phrase

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// plainLetters has those that Unicode does not split into a letter and an accent.
var plainLetters = strings.NewReplacer("ß", "ss", "æ", "ae", "œ", "oe", "ø", "o", "ł", "l", "đ", "d", "ð", "d", "þ", "th", "ı", "i", "’",
	"'")

// Fold is a name as someone might type it on a plain keyboard: in lower case, and without accents.
func Fold(name string) string {
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // other marks are vowels or tones, which tell names apart
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name)))
}
