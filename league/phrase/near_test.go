package phrase_test

import (
	"testing"

	"podium/league/phrase"
)

func TestNearlySame(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"Winter League", "wintr league"}: true, {"Cube", "Cueb"}: true, {"Été 2027", "ete 2027"}: true, {"Pauper Cup", "PauperCupp"}: true,
		{"FNM", "FNC"}: false, {"Spring", "Summer"}: false, {"Modern", "Modern Masters"}: false,
	} {
		if got := phrase.NearlySame(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %t", pair, got)
		}
	}
}
