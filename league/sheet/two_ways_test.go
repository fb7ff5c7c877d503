package sheet

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"podium/league/sheet/games"
)

func TestATableWithAScoreAndPointsIsAskedAbout(t *testing.T) {
	const table = "Rank,Participant,Score,Pts\n1,Ana,3,6\n2,Ben,2,7\n3,Cy,1,2\n"
	_, err := Read(strings.NewReader(table), Options{})
	if _, asked := errors.AsType[*games.Question](err); !asked {
		t.Errorf("got %v, want a question", err)
	}
	file, err := Read(strings.NewReader(table), columns("place,player,score,-"))
	if err != nil || file.Data.Entrants[1].Given.Points != 2 {
		t.Errorf("with its columns named, got %v", err)
	}
}

func TestRowsThatMayBeOneMatchOrTwoArePointedOut(t *testing.T) {
	const rows = "Ana,Ben,2-1\nBen,Ana,1-2\nCy,Ana,2-0\nAna,Cy,0-2\n"
	for headings, want := range map[string]struct {
		tables int
		note   string
	}{"Player 1,Player 2,Score\n": {4, "return match"}, "Player,Opponent,Score\n": {2, "counted once"}} {
		file, err := Read(strings.NewReader(headings+rows), Options{})
		if err != nil || len(file.Data.Tables) != want.tables || !strings.Contains(fmt.Sprint(file.Notes), want.note) {
			t.Errorf("%s gives %d tables, %v, %v", headings, len(file.Data.Tables), file.Notes, err)
		}
	}
}
