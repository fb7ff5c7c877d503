package league

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// ErrIncomplete says that what was typed could be several results, which Choices lists.
var ErrIncomplete = errors.New("the result needs games or a winner")

// Typed is a result as a person gave it.
type Typed struct {
	Side   int    // the entrant whose side it is told from
	Text   string // games, win, loss or draw; may be empty
	Winner int    // the entrant named as the winner, or 0
	Order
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
	for _, word := range strings.Fields(strings.TrimRight(phrase.Lower(typed.Text), ".!")) {
		if outcome, known := verdicts[strings.TrimRight(word, ",:")]; known && (verdict == scoring.Unsettled || verdict == outcome) {
			verdict = outcome
		} else if word != "i" && word != "we" {
			rest = append(rest, word)
		}
	}
	return verdict, strings.Join(rest, " ")
}

// ReadResult works out the result meant for a table of players under some settings.
func (l *League) ReadResult(s *settings.Settings, players []int, typed Typed) (Result, error) {
	verdict, games := typed.split()
	if typed.Winner != 0 && !slices.Contains(players, typed.Winner) {
		return Result{}, l.RefuseStranger(typed.Winner, players)
	}
	if s.Pods() && games != "" {
		return Result{}, phrase.Refuse("A pod has one winner and no game score. Give win or draw as the result, or name the winner.")
	}
	if err := l.checkOrder(s, players, typed); err != nil {
		return Result{}, err
	}
	candidates := usualResults(s, players, typed.Side)
	if games != "" {
		result, err := readScore(s, games, typed.Side, lists.Without(players, typed.Side)[0])
		if err != nil {
			return Result{}, err
		}
		candidates = []Result{result}
	}
	candidates = lists.Filter(candidates, typed.Fits)
	switch {
	case len(candidates) == 0 && games == "":
		return Result{}, phrase.Refuse("The result and the winner disagree. Give just one of them.")
	case len(candidates) == 0:
		return Result{}, phrase.Refuse("The games do not fit that result. Put %s's games first: %s-0 is their win, and 0-%s their loss.",
			l.Entrant(typed.Side), s.WinsNeeded(), s.WinsNeeded())
	case len(candidates) == 1, verdict == scoring.Draw:
		return l.placed(s, players, candidates[len(candidates)-1], typed.Order) // a bare draw is the intentional one
	case len(typed.NamedPlayers()) > 0:
		return Result{}, phrase.Refuse("Name the winner as well, or give draw as the result.")
	}
	return Result{}, ErrIncomplete
}

// RefuseStranger is the answer to naming an entrant who is not among a table's players.
func (l *League) RefuseStranger(entrant int, players []int) error {
	return phrase.Refuse("%s is not playing at this table. The players are %s.", l.Entrant(entrant), l.Names(players))
}

// Fits reports whether what was typed could mean a result.
func (typed Typed) Fits(r Result) bool {
	verdict, _ := typed.split()
	if named := typed.NamedPlayers(); len(named) > 0 && (slices.Contains(named, r.Winner()) || r.Drawn() && verdict != scoring.Draw) {
		return false
	}
	return (typed.Winner == 0 || typed.Winner == r.Winner()) && (verdict == scoring.Unsettled || verdict == r.OutcomeOf(typed.Side))
}

// Choices lists the usual results that fit what was typed: wins first, then losses, then draws.
func Choices(s *settings.Settings, players []int, typed Typed) []Result {
	return lists.Filter(usualResults(s, players, typed.Side), typed.Fits)
}

// ChoicesAt is Choices for some of a table's players, without what it cannot end in.
func (l *League) ChoicesAt(t *Table, players []int, typed Typed) []Result {
	return lists.Filter(Choices(l.SettingsOf(t), players, typed), func(r Result) bool { return l.CheckResult(t, r) == nil })
}

func usualResults(s *settings.Settings, players []int, side int) (results []Result) {
	for _, winner := range append([]int{side}, lists.Without(players, side)...) {
		if s.Pods() {
			results = append(results, Won(players, winner, 0, 0))
			continue
		}
		for lost := range s.WinsNeeded() {
			results = append(results, Won(players, winner, s.WinsNeeded(), lost))
		}
	}
	if each := s.WinsNeeded() - 1; each > 0 {
		results = append(results, Drew(players, each))
	}
	return append(results, IntentionalDraw(s, players))
}

func readScore(s *settings.Settings, text string, side, opponent int) (Result, error) {
	match := scoreText.FindStringSubmatch(text)
	if match == nil {
		return Result{}, phrase.Refuse("\"%s\" is not a result. Type the games, such as %s-%s, or win, loss or draw.",
			phrase.Clip(text), s.WinsNeeded(), s.WinsNeeded()-1)
	}
	won, _ := strconv.Atoi(match[1])
	lost, _ := strconv.Atoi(match[2])
	drawn, _ := strconv.Atoi(match[3])
	players := []int{side, opponent}
	result := Drew(players, won)
	switch {
	case max(won, lost) > s.WinsNeeded() || min(won, lost) >= s.WinsNeeded():
		return Result{}, phrase.Refuse("%s cannot happen in a best-of-%s, which ends when one player has won %s {game|games}. "+
			"Check the games and send it again.", text, s.BestOf, s.WinsNeeded())
	case drawn > MaxDrawnGames:
		return Result{}, phrase.Refuse("A match can have %s drawn games at most. Check the games and send it again.", MaxDrawnGames)
	case won+lost+drawn == 0:
		return Result{}, phrase.Refuse("0-0 has no games in it. For an intentional draw, type draw.")
	case won > lost:
		result = Won(players, side, won, lost)
	case lost > won:
		result = Won(players, opponent, lost, won)
	}
	result.GameDraws = drawn
	return result, nil
}
