package sheet

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"podium/league"
	"podium/league/progress"
	"podium/league/restore"
	"podium/league/rules/settings"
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

// appended adds a file to a league, and leaves out whatever it is asked about. It says whether it was asked, and how that went.
func appended(t *testing.T, l *league.League, text string) (outcome string) {
	options := Options{Settings: l.Settings()}
	options.Answers = []string{"repeats=all"}
	file := mustRead(t, text, options)
	var done restore.Appended
	add := func(repeats restore.Repeats) error {
		return progress.Apply(l, moderator, opening, func(e *league.Edit) (err error) {
			done, err = restore.Append(e, file.Data, repeats)
			return err
		})
	}
	err := add(restore.AskAboutRepeats)
	if _, asked := errors.AsType[restore.MayRepeat](err); asked {
		outcome, err = "asked: ", add(restore.SkipRepeats)
	}
	if err = errors.Join(err, new(l.Data()).Validate()); err != nil {
		return outcome + err.Error()
	}
	return outcome + fmt.Sprintf("%d added, %d known, %d differing", done.Added, done.Known, done.Differing)
}

func TestAppendingCountsEachGameOnce(t *testing.T) {
	const (
		six    = "A>B C>D A>C B>D E>A F>B "
		rounds = "1:A>B 1:C>D 1:E>F 2:A>C 2:B>E 2:D>F "
		day    = "2026-12-01:A>B 2026-12-01:C>D "
	)
	for _, c := range []struct{ name, heading, had, file, want string }{
		{"the same file", "date", six, six, "^[^:]* nothing was added"},
		{"the next games", "date", six, "C>E D>F", "^2 added, 0 known, 0 differing"},
		{"a sheet that has grown", "date", six, six + "A>B C>E", "^2 added, 6 known, 0 differing"},
		{"and was corrected", "date", six, strings.Replace(six, "A>C", "C>A", 1) + "C>E", "^asked: 1 added, 6 known, 1 differing"},
		{"only corrected", "date", six, strings.Replace(six, "A>C", "C>A", 1), "^asked: .* other results in the file"},
		{"has a name respelt", "date", six, strings.ReplaceAll(six, "A", "Al") + "C>E", "^asked: 1 added, 6 known, 0 differing"},
		{"has grown at the top", "date", six, "C>E D>F E>F F>A " + six, "^asked: 4 added, 6 known"},
		{"begins with the last games", "date", six, "E>A F>B C>E D>F A>D", "^asked: 3 added, 2 known"},
		{"a round with a late result", "round", rounds, rounds + "2:G>H 3:A>D", "^asked: 1 added, 2 known"},
		{"perhaps a rematch among new games", "date", six, "C>E A>B D>F", "^asked: 2 added, 1 known"},
		{"a rematch on another day", "date", "2026-12-01:A>B", "2026-12-08:A>B", "^1 added, 0 known, 0 differing"},
		{"a later day again", "date", "2026-11-24:A>D " + day, day + "2026-12-08:A>C", "^1 added, 2 known, 0 differing"},
		{"a day in another order", "date", day, "2026-12-01:C>D 2026-12-01:A>B 2026-12-08:A>C", "^asked: 1 added, 2 known"},
		{"the next round", "round", rounds, "1:A>D 1:B>F 1:C>E", "^1 added, 0 known, 0 differing"},
		{"the last round again", "round", rounds, "2:D>F 2:B>E 2:A>C", "^asked: .* nothing was added"},
		{"a corrected round", "round", rounds, strings.Replace(rounds, "B>E", "E>B", 1) + "3:A>D", "^asked: 1 added, 2 known, 1 differing"},
		{"a return leg", "round", rounds, "1:B>A 1:C>D 1:E>F", "^asked: "},
		{"games for a league of rounds", "round", rounds, six, "the file has no usable ones"},
	} {
		s := adopted(t, mustRead(t, matches(c.heading, c.had), Options{}), opening)
		before := len(s.Tables())
		got := appended(t, s.League, matches(c.heading, c.file))
		if !regexp.MustCompile(c.want).MatchString(got) || strings.Contains(got, " added, ") == (len(s.Tables()) == before) {
			t.Errorf("%s: %s, and %d tables after %d; want %s", c.name, got, len(s.Tables()), before, c.want)
		}
	}
}

func recordsIn(l *league.League) (records []string) {
	for _, row := range l.Standings().Rows {
		records = append(records, fmt.Sprint(row.Entrant.Name, row.Wins, row.Losses))
	}
	slices.Sort(records)
	return records
}

func TestADatedFileGivesOneTableWhenAddedInOverlappingPieces(t *testing.T) {
	unasked := 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 6))
		var rows []string
		for day := 1; len(rows) < 24; day += random.IntN(3) / 2 {
			players := random.Perm(4 + int(seed%3))
			rows = append(rows, fmt.Sprintf("2026-12-%02d:%c>%c", day, 'A'+players[0], 'A'+players[1]))
		}
		piece := func(from, to int) string { return matches("date", strings.Join(rows[from:to], " ")) }
		open := func(to int) *league.League {
			options := Options{Set: []settings.Assignment{{Key: "pairing", Value: "open"}}}
			options.Answers = []string{"repeats=all"}
			return adopted(t, mustRead(t, piece(0, to), options), opening).League
		}
		end := 6 + random.IntN(12)
		start := random.IntN(end) * int(seed%4) / 3
		l := open(end)
		outcome := appended(t, l, piece(start, len(rows)))
		switch asked := strings.HasPrefix(outcome, "asked"); {
		case asked && start == 0:
			t.Fatalf("seed %d: a sheet that has only grown is %s", seed, outcome)
		case asked:
		case !slices.Equal(recordsIn(l), recordsIn(open(len(rows)))):
			t.Fatalf("seed %d: %s, after rows 0 to %d and from %d of %q", seed, outcome, end, start, rows)
		case start > 0:
			unasked++
		}
	}
	if unasked < 30 {
		t.Errorf("only %d later pieces were added with no question", unasked)
	}
}
