package league

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"podium/league/scoring"
)

// Result is how a table ended. With neither a Winner nor Drawn, it had no winner.
type Result struct {
	Winner      int  `json:"winner,omitempty"`
	Drawn       bool `json:"drawn,omitempty"`
	WinnerGames int  `json:"winner_games,omitempty"` // in a draw, either player's
	LoserGames  int  `json:"loser_games,omitempty"`
	DrawnGames  int  `json:"drawn_games,omitempty"`
	Forfeit     bool `json:"forfeit,omitempty"`
}

// Score writes the games, the winner's first. It is empty where games are not counted.
func (r Result) Score() string {
	switch {
	case r.DrawnGames > 0:
		return fmt.Sprintf("%d-%d-%d", r.WinnerGames, r.LoserGames, r.DrawnGames)
	case r.WinnerGames > 0:
		return fmt.Sprintf("%d-%d", r.WinnerGames, r.LoserGames)
	}
	return ""
}

// ScoreFor writes the games with one entrant's first.
func (r Result) ScoreFor(entrant int) string {
	if r.Winner != 0 && r.Winner != entrant && r.WinnerGames > 0 {
		return strings.TrimSuffix(fmt.Sprintf("%d-%d-%d", r.LoserGames, r.WinnerGames, r.DrawnGames), "-0")
	}
	return r.Score()
}

// Describe puts a result into words: "Ana won 2-1".
func (l *League) Describe(r Result) Phrase {
	switch {
	case r.Forfeit:
		return Say("%s won by forfeit", l.Entrant(r.Winner))
	case r.Winner != 0:
		return Say(strings.TrimSpace("%s won "+r.Score()), l.Entrant(r.Winner))
	case r.Drawn && r.Score() != "":
		return Say("a " + r.Score() + " draw")
	case r.Drawn:
		return Say("a draw")
	}
	return Say("no winner")
}

// ErrIncomplete says that what was typed could be several results, which Choices lists.
var ErrIncomplete = errors.New("the result needs games or a winner")

// Typed is a result as a person gave it.
type Typed struct {
	Side   int    // the entrant whose side it is told from
	Text   string // games, win, loss or draw; may be empty
	Winner int    // the entrant named as the winner, or 0
}

// MaxDrawnGames is as many as a report may hold.
const MaxDrawnGames = 9

var (
	scoreText = regexp.MustCompile(`^(\d{1,2})(?: ?[-–—−:/x,.] ?| to | )(\d{1,2})(?:(?: ?[-–—−:/x,.] ?| )(\d{1,2}))?$`)
	verdicts  = map[string]scoring.Outcome{
		"win": scoring.Win, "won": scoring.Win, "w": scoring.Win,
		"loss": scoring.Loss, "lost": scoring.Loss, "lose": scoring.Loss, "l": scoring.Loss,
		"draw": scoring.Draw, "drew": scoring.Draw, "drawn": scoring.Draw, "tie": scoring.Draw, "d": scoring.Draw, "id": scoring.Draw,
		"intentional": scoring.Draw,
	}
)

// split separates "I won 2-1" into its verdict and its games.
func (typed Typed) split() (verdict scoring.Outcome, games string) {
	var rest []string
	for _, word := range strings.Fields(strings.TrimRight(fold(typed.Text), ".!")) {
		if outcome, known := verdicts[strings.TrimRight(word, ",:")]; known && (verdict == scoring.Unsettled || verdict == outcome) {
			verdict = outcome
		} else if word != "i" && word != "we" {
			rest = append(rest, word)
		}
	}
	return verdict, strings.Join(rest, " ")
}

// ReadResult works out the result meant for a table of players under some settings.
func (l *League) ReadResult(s *Settings, players []int, typed Typed) (Result, error) {
	verdict, games := typed.split()
	if typed.Winner != 0 && !slices.Contains(players, typed.Winner) {
		return Result{}, Refuse("%s is not playing at this table. The players are %s.", l.Entrant(typed.Winner), l.names(players))
	}
	if s.Pods() && games != "" {
		return Result{}, Refuse("A pod has one winner and no game score. Give win or draw as the result, or name the winner.")
	}
	candidates := usualResults(s, players, typed.Side)
	if games != "" {
		result, err := readScore(s, games, typed.Side, without(players, typed.Side)[0])
		if err != nil {
			return Result{}, err
		}
		candidates = []Result{result}
	}
	candidates = filter(candidates, typed.fits)
	switch {
	case len(candidates) == 0 && games == "":
		return Result{}, Refuse("The result and the winner disagree. Give just one of them.")
	case len(candidates) == 0:
		return Result{}, Refuse("The games do not fit that result. Put %s's games first: %s-0 is their win, and 0-%s their loss.", l.Entrant(typed.Side), s.WinsNeeded(), s.WinsNeeded())
	case len(candidates) == 1, verdict == scoring.Draw:
		return candidates[len(candidates)-1], nil // a bare draw is the intentional one
	}
	return Result{}, ErrIncomplete
}

func (typed Typed) fits(r Result) bool {
	verdict, _ := typed.split()
	return (typed.Winner == 0 || typed.Winner == r.Winner) && (verdict == scoring.Unsettled || verdict == r.OutcomeOf(typed.Side))
}

// OutcomeOf is what the result gives one of its players.
func (r Result) OutcomeOf(entrant int) scoring.Outcome {
	switch {
	case r.Drawn:
		return scoring.Draw
	case r.Winner == entrant:
		return scoring.Win
	}
	return scoring.Loss
}

// Choices lists the usual results that fit what was typed: wins first, then losses, then draws.
func Choices(s *Settings, players []int, typed Typed) []Result {
	return filter(usualResults(s, players, typed.Side), typed.fits)
}

// ChoicesAt is Choices for a table, without what it cannot end in.
func (l *League) ChoicesAt(t *Table, typed Typed) []Result {
	return filter(Choices(l.SettingsOf(t), t.Present(), typed), func(r Result) bool { return l.checkResult(t, r) == nil })
}

func usualResults(s *Settings, players []int, side int) (results []Result) {
	for _, winner := range append([]int{side}, without(players, side)...) {
		if s.Pods() {
			results = append(results, Result{Winner: winner})
			continue
		}
		for lost := range s.WinsNeeded() {
			results = append(results, Result{Winner: winner, WinnerGames: s.WinsNeeded(), LoserGames: lost})
		}
	}
	if each := s.WinsNeeded() - 1; each > 0 {
		results = append(results, Result{Drawn: true, WinnerGames: each, LoserGames: each})
	}
	return append(results, intentionalDraw(s))
}

func intentionalDraw(s *Settings) Result {
	if s.Pods() {
		return Result{Drawn: true}
	}
	return Result{Drawn: true, DrawnGames: s.BestOf}
}

func forfeitTo(s *Settings, winner int) Result {
	return Result{Winner: winner, WinnerGames: s.WinsNeeded(), Forfeit: true}
}

func readScore(s *Settings, text string, side, opponent int) (Result, error) {
	match := scoreText.FindStringSubmatch(text)
	if match == nil {
		return Result{}, Refuse("\"%s\" is not a result. Type the games, such as %s-%s, or win, loss or draw.", clip(text), s.WinsNeeded(), s.WinsNeeded()-1)
	}
	won, _ := strconv.Atoi(match[1])
	lost, _ := strconv.Atoi(match[2])
	drawn, _ := strconv.Atoi(match[3])
	result := Result{WinnerGames: max(won, lost), LoserGames: min(won, lost), DrawnGames: drawn, Drawn: won == lost}
	switch {
	case result.WinnerGames > s.WinsNeeded() || result.LoserGames >= s.WinsNeeded():
		return Result{}, Refuse("%s cannot happen in a best-of-%s, which ends when one player has won %s. Check the games and send it again.", text, s.BestOf, Plural(s.WinsNeeded(), "game"))
	case drawn > MaxDrawnGames:
		return Result{}, Refuse("A match can have %s drawn games at most. Check the games and send it again.", MaxDrawnGames)
	case won+lost+drawn == 0:
		return Result{}, Refuse("0-0 has no games in it. For an intentional draw, type draw.")
	case won > lost:
		result.Winner = side
	case lost > won:
		result.Winner = opponent
	}
	return result, nil
}

func (l *League) checkResult(t *Table, r Result) error {
	if l.InPlayoff(t) && r.Winner == 0 && (!r.Drawn || !l.SettingsOf(t).Pods()) {
		return Refuse("A playoff table must send someone on. Play until there is a winner, and give that result.")
	}
	return nil
}

// settle gives a table its result. Seats marked missed stay so.
func (e *Edit) settle(t *Table, r Result, basis Basis) {
	e.changeTable(t)
	t.Basis, t.GameDraws, t.Forfeit = basis, r.DrawnGames, r.Forfeit
	for i := range t.Seats {
		seat := &t.Seats[i]
		if seat.Outcome == scoring.Missed && seat.Entrant != r.Winner {
			continue
		}
		seat.Outcome, seat.GameWins, seat.Strike = r.OutcomeOf(seat.Entrant), r.LoserGames, false
		if seat.Outcome == scoring.Win {
			seat.GameWins = r.WinnerGames
		}
	}
	if present := t.Present(); len(present) == 1 {
		*t.Seat(present[0]) = Seat{Entrant: present[0], Outcome: scoring.Bye, Deck: t.Seat(present[0]).Deck, Tried: true}
		t.GameDraws, t.Forfeit = 0, false
	}
	e.resultChanged(t)
}

func (e *Edit) resultChanged(t *Table) {
	if e.InPlayoff(t) {
		e.postOnce(Post{Kind: PostBracket, Refresh: true})
	} else {
		e.rescore()
	}
}

// unsettle takes a table's result out of the standings. Seats marked missed stay so.
func (e *Edit) unsettle(t *Table) {
	e.changeTable(t)
	if t.Settled() {
		e.resultChanged(t)
	}
	t.Basis, t.GameDraws, t.Forfeit, t.Final = "", 0, false, false
	for i := range t.Seats {
		if seat := &t.Seats[i]; seat.Outcome != scoring.Missed {
			seat.Outcome, seat.GameWins, seat.Strike = scoring.Unsettled, 0, false
		}
	}
}

// decide gives a table a result that no player can dispute, in place of any reports.
func (e *Edit) decide(t *Table, r Result, basis Basis) {
	e.settle(t, r, basis)
	e.dropReports(t)
	t.NoShows = nil
	e.finalise(t)
}

// reopenTable takes away a table's result and reports, and puts it back on the clock. Where its
// round has closed, the moderators are reminded of it daily.
func (e *Edit) reopenTable(t *Table) {
	e.unsettle(t)
	e.dropReports(t)
	t.Called, t.Reminded = time.Time{}, e.Now
	switch r := e.Round(t.Round); {
	case r == nil:
		t.Deadline = later(t.Deadline, e.deadlineFrom(e.Now))
	case r.Open:
		t.Deadline = r.Deadline
	default:
		t.Called = e.Now
	}
}

func (e *Edit) dropReports(t *Table) {
	e.refreshReports(t)
	e.changeTable(t)
	t.Report, t.Rival, t.Disputers = 0, 0, nil
}

func (e *Edit) finalise(t *Table) {
	e.changeTable(t).Final = true
	if r := e.Round(t.Round); r == nil || !r.Open { // too late for a claim to change it
		t.NoShows = nil
	}
	if e.InPlayoff(t) {
		e.resultChanged(t)
	}
	e.refresh(t)
}
