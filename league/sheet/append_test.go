package sheet

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"podium/league"
)

// matches makes a file of rows such as A>B, with a round or a day before a colon.
func matches(heading, rows string) string {
	text := heading + ",winner,loser\n"
	for _, row := range strings.Fields(rows) {
		when, players, stated := strings.Cut(row, ":")
		if !stated {
			when, players = "", row
		}
		text += when + "," + strings.Replace(players, ">", ",", 1) + "\n"
	}
	return text
}

func TestAppendingCountsEachGameOnce(t *testing.T) {
	const (
		six    = "A>B C>D A>C B>D E>A F>B "
		rounds = "1:A>B 1:C>D 1:E>F 2:A>C 2:B>E 2:D>F "
	)
	for _, c := range []struct{ name, heading, had, file, want string }{
		{"the same file", "date", six, six, "nothing was added"},
		{"the next games", "date", six, "C>E D>F", "2 added, 0 known, 0 differing"},
		{"a sheet that has grown", "date", six, six + "A>B C>E", "2 added, 6 known, 0 differing"},
		{"and was corrected", "date", six, strings.Replace(six, "A>C", "C>A", 1) + "C>E", "1 added, 6 known, 1 differing"},
		{"only corrected", "date", six, strings.Replace(six, "A>C", "C>A", 1), "other results in the file"},
		{"has grown at the top", "date", six, "C>E D>F E>F F>A " + six, "count them twice"},
		{"begins with the last games", "date", six, "E>A F>B C>E D>F A>D", "count them twice"},
		{"a round with a late result", "round", rounds, rounds + "2:G>H 3:A>D", "count them twice"},
		{"a rematch among new games", "date", six, "C>E A>B D>F", "3 added, 0 known, 0 differing"},
		{"a rematch on another day", "date", "2026-12-01:A>B", "2026-12-08:A>B", "1 added, 0 known, 0 differing"},
		{"dated games in another order", "date", "2026-12-01:A>B 2026-12-01:C>D", "2026-12-08:A>C 2026-12-01:C>D 2026-12-01:A>B", "1 added, 2 known, 0 differing"},
		{"the next round", "round", rounds, "1:A>D 1:B>F 1:C>E", "1 added, 0 known, 0 differing"},
		{"the last round again", "round", rounds, "2:D>F 2:B>E 2:A>C", "nothing was added"},
		{"a corrected round", "round", rounds, strings.Replace(rounds, "B>E", "E>B", 1) + "3:A>D", "1 added, 2 known, 1 differing"},
		{"a return leg", "round", rounds, "1:B>A 1:C>D 1:E>F", "count them twice"},
		{"games for a league of rounds", "round", rounds, six, "the file has no usable ones"},
	} {
		s := adopted(t, mustRead(t, matches(c.heading, c.had), Options{}), opening)
		file, before := mustRead(t, matches(c.heading, c.file), Options{Settings: s.Settings()}), len(s.Tables())
		var done league.Appended
		err := s.Apply(moderator, opening, func(e *league.Edit) (err error) {
			done, err = e.Append(file.Data)
			return err
		})
		got := fmt.Sprintf("%d added, %d known, %d differing", done.Added, done.Known, done.Differing)
		if err = errors.Join(err, s.validate()); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) || (err == nil) == (len(s.Tables()) == before) {
			t.Errorf("%s: %s, and %d tables after %d; want %s", c.name, got, len(s.Tables()), before, c.want)
		}
	}
}
