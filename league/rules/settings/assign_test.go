package settings_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"podium/league/rules/settings"
)

func TestTheOrderOfLinesDoesNotMatter(t *testing.T) {
	random, all, saved := rand.New(rand.NewPCG(1, 2)), settings.All(), 0
	for range 1500 {
		before := mustSettings(t, string(settings.Presets()[random.IntN(len(settings.Presets()))]))
		var lines []settings.Assignment
		for _, at := range random.Perm(len(all))[:3] {
			if examples := all[at].Examples(&before); len(examples) > 0 {
				lines = append(lines, settings.Assignment{Key: all[at].Key, Value: examples[random.IntN(len(examples))]})
			}
		}
		first, firstErr := before.With(lines...)
		random.Shuffle(len(lines), reflect.Swapper(lines))
		if second, secondErr := before.With(lines...); !reflect.DeepEqual(first, second) || !reflect.DeepEqual(firstErr, secondErr) {
			t.Fatalf("%s %v gives %v in one order, and %v in another", before.Preset, lines, firstErr, secondErr)
		}
		if firstErr == nil {
			saved++
		}
	}
	if saved < 100 {
		t.Errorf("only %d of the forms could be saved", saved)
	}
}

func TestLinesAsTheyArePasted(t *testing.T) {
	got, err := settings.ReadLines("```\r\n# Rules\r\n  - Best of = 1\r\n\r\nabout：See https://example.org/a=b\r\n```")
	want := []settings.Assignment{{Key: "best-of", Value: "1"}, {Key: "about", Value: "See https://example.org/a=b"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
}
