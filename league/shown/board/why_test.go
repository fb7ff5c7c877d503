package board

import (
	"testing"

	"podium/league"
	"podium/league/rules/scoring"
)

func TestUnequalValuesNeverLookEqual(t *testing.T) {
	if got, _ := toldApart(scoring.Tiebreaker{Percent: true}, 0.61641, 0.61643, 1); got.String() != "**61.641%** to 61.643%" {
		t.Error(got)
	}
	if got, _ := toldApart(scoring.Tiebreaker{}, 0.5, 0.5, 1); got.String() != "a margin too small to print" {
		t.Error(got)
	}
}

func TestPlacesHaveTheirSuffix(t *testing.T) {
	for rank, want := range map[int]string{1: "1st", 2: "2nd", 9: "9th", 11: "11th", 23: "23rd", 112: "112th", 101: "101st"} {
		if got := Place(league.Standing{Rank: rank}).String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
