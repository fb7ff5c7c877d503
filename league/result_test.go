package league_test

import (
	"errors"
	"strings"
	"testing"

	"podium/league"
	"podium/league/phrase"
)

// A case is told from A's side. A want that starts with ! is a refusal.
var typedResults = []struct{ rules, typed, want string }{
	{"swiss", "2-1", "A won 2-1"},
	{"swiss", " 0 : 2 ", "B won 2-0"},
	{"swiss", "2–0", "A won 2-0"},
	{"swiss", "2 1", "A won 2-1"},
	{"swiss", "I won, 2 to 1!", "A won 2-1"},
	{"swiss", "L 1/2", "B won 2-1"},
	{"swiss", "1-0", "A won 1-0"},
	{"swiss", "1-0-1", "A won 1-0-1"},
	{"swiss", "2-1-1", "A won 2-1-1"},
	{"swiss", "1-1", "a 1-1 draw"},
	{"swiss", "0-0-1", "a 0-0-1 draw"},
	{"swiss", "Draw", "a 0-0-3 draw"},
	{"swiss", "intentional draw", "a 0-0-3 draw"},
	{"swiss", "win", "incomplete"},
	{"swiss", "", "incomplete"},
	{"swiss", "3-0", "!best-of-3"},
	{"swiss", "2-2", "!best-of-3"},
	{"swiss", "0-0", "!type draw"},
	{"swiss", "1-1-10", "!9 drawn games"},
	{"swiss", "lost 2-1", "!Put A's games first"},
	{"swiss", "-1-2", "!not a result"},
	{"swiss", "forfeit", "!not a result"},
	{"swiss best-of=1", "win", "A won 1-0"},
	{"swiss best-of=1", "1-1", "!best-of-1"},
	{"swiss best-of=5", "2-3", "B won 3-2"},
	{"swiss best-of=5", "2-2", "a 2-2 draw"},
	{"mmta", "won", "A won"},
	{"mmta", "tie", "a draw"},
	{"mmta", "loss", "incomplete"},
	{"mmta", "2-1", "!no game score"},
}

func TestResultsAsTyped(t *testing.T) {
	s := start(t, 4, "swiss")
	for _, c := range typedResults {
		settings := mustSettings(t, c.rules)
		result, err := s.ReadResult(&settings, []int{1, 2, 3, 4}[:settings.TableSize()], league.Typed{Side: 1, Text: c.typed})
		switch saying, refusal := strings.CutPrefix(c.want, "!"); {
		case refusal:
			wantError[phrase.Refusal](t, err, saying)
		case errors.Is(err, league.ErrIncomplete) != (c.want == "incomplete"), err == nil && s.Describe(result).String() != c.want:
			t.Errorf("%q is %v, %v; want %s", c.typed, s.Describe(result), err, c.want)
		}
	}
}

func TestNamingTheWinner(t *testing.T) {
	s := start(t, 4, "mmta")
	read := func(text string, winner int) (league.Result, error) {
		return s.ReadResult(s.Settings(), []int{1, 2, 3}, league.Typed{Side: 1, Text: text, Winner: winner})
	}
	result, err := read("loss", 3)
	s.want([]any{result, err}, []any{league.Won([]int{1, 2, 3}, 3, 0, 0), nil})
	wantError[phrase.Refusal](t, errorOf(read("win", 3)), "disagree")
	wantError[phrase.Refusal](t, errorOf(read("", 4)), "D is not playing at this table. The players are A, B, C.")
}

func TestChoicesStartWithTheCallersWins(t *testing.T) {
	s := start(t, 2, "swiss")
	var scores []string
	for _, choice := range league.Choices(s.Settings(), []int{1, 2}, league.Typed{Side: 2}) {
		scores = append(scores, choice.GamesFor(2))
	}
	s.want(scores, []string{"2-0", "2-1", "0-2", "1-2", "1-1", "0-0-3"})
}

func FuzzResult(f *testing.F) {
	for _, c := range typedResults {
		f.Add(c.typed)
	}
	s := start(f, 2, "swiss")
	f.Fuzz(func(t *testing.T, text string) {
		read := func(side int, text string) (league.Result, error) {
			return s.ReadResult(s.Settings(), []int{1, 2}, league.Typed{Side: side, Text: text})
		}
		r, err := read(1, text)
		if err != nil {
			return
		}
		a, b := r.Scores[0].GameWins, r.Scores[1].GameWins
		if max(a, b) > 2 || min(a, b) > 1 || r.Drawn() != (a == b) || (r.Winner() == 1) != (a > b) || (r.Winner() == 2) != (b > a) {
			t.Fatalf("%q is the impossible %+v", text, r)
		}
		if again, err := read(2, r.GamesFor(2)); !again.Equal(r) || err != nil {
			t.Fatalf("%q is %+v, and from the other side %+v, %v", text, r, again, err)
		}
	})
}

func TestPhrasesKeepUsersTextApart(t *testing.T) {
	said := phrase.Say("%s at %s.", phrase.Say("`%s` won", "100%s *A*"), saturday)
	got := phrase.English.Render(said, func(value phrase.Arg) (string, bool) {
		if value.Time.IsZero() {
			return strings.ToUpper(value.Text), value.IsText()
		}
		return value.Time.Weekday().String(), true
	})
	if want := "`100%S *A*` won at Saturday."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
