package league

import (
	"fmt"
	"slices"
	"strings"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// Score is how a table ended for one player.
type Score struct {
	Entrant  int             `json:"entrant"`
	Outcome  scoring.Outcome `json:"outcome,omitempty"`
	GameWins int             `json:"game_wins,omitempty"`
	Place    int             `json:"place,omitempty"` // 0 where nobody gave one
}

// Result is how a table ended.
type Result struct {
	Scores    []Score `json:"scores"` // of those who were there, by entrant ID
	GameDraws int     `json:"game_draws,omitempty"`
	Forfeit   bool    `json:"forfeit,omitempty"`
}

func resultFor(players []int, outcome scoring.Outcome, gameWins int) (r Result) {
	for _, id := range players {
		r.Scores = append(r.Scores, Score{Entrant: id, Outcome: outcome, GameWins: gameWins})
	}
	return r.sorted()
}

// Won is a win for one of some players, by so many games to so many.
func Won(players []int, winner, won, lost int) Result {
	r := resultFor(players, scoring.Loss, lost)
	*r.scoreOf(winner) = Score{Entrant: winner, Outcome: scoring.Win, GameWins: won}
	return r
}

// Drew is a draw for some players, who won so many games each.
func Drew(players []int, each int) Result { return resultFor(players, scoring.Draw, each) }

// NoWinner is a loss for all of some players.
func NoWinner(players []int) Result { return resultFor(players, scoring.Loss, 0) }

// IntentionalDraw is a draw with no game played. In a match, every game counts as drawn.
func IntentionalDraw(s *settings.Settings, players []int) Result {
	r := Drew(players, 0)
	if !s.Pods() {
		r.GameDraws = s.BestOf
	}
	return r
}

func (r Result) sorted() Result {
	slices.SortFunc(r.Scores, func(a, b Score) int { return a.Entrant - b.Entrant })
	return r
}

// Without is the result with one of its players taken out.
func (r Result) Without(entrant int) Result {
	r.Scores = lists.Filter(r.Scores, func(s Score) bool { return s.Entrant != entrant })
	return r.ClosedUp()
}

func (r Result) scoreOf(entrant int) *Score {
	if at := slices.IndexFunc(r.Scores, func(s Score) bool { return s.Entrant == entrant }); at >= 0 {
		return &r.Scores[at]
	}
	return nil
}

// Equal reports whether two results say the same.
func (r Result) Equal(other Result) bool {
	return slices.Equal(r.Scores, other.Scores) && r.GameDraws == other.GameDraws && r.Forfeit == other.Forfeit
}

// OutcomeOf is what the result gives an entrant.
func (r Result) OutcomeOf(entrant int) scoring.Outcome {
	if s := r.scoreOf(entrant); s != nil {
		return s.Outcome
	}
	return scoring.Missed
}

// Winner is the entrant who won, or 0.
func (r Result) Winner() int {
	for _, s := range r.Scores {
		if s.Outcome == scoring.Win || s.Outcome == scoring.Bye {
			return s.Entrant
		}
	}
	return 0
}

// Drawn reports whether the table ended in a draw.
func (r Result) Drawn() bool {
	return slices.ContainsFunc(r.Scores, func(s Score) bool { return s.Outcome == scoring.Draw })
}

// Games writes the games, the winner's first. It is empty where games are not counted.
func (r Result) Games() string { return r.GamesFor(r.Winner()) }

// GamesFor writes the games with one entrant's first.
func (r Result) GamesFor(entrant int) string {
	if len(r.Scores) != 2 {
		return ""
	}
	first, second := r.Scores[0], r.Scores[1]
	if second.Entrant == entrant {
		first, second = second, first
	}
	if first.GameWins+second.GameWins+r.GameDraws == 0 {
		return ""
	}
	return strings.TrimSuffix(fmt.Sprintf("%d-%d-%d", first.GameWins, second.GameWins, r.GameDraws), "-0")
}

// Describe puts a result into words: "Ana won 2-1".
func (l *League) Describe(r Result) phrase.Phrase {
	switch winner, games := l.Entrant(r.Winner()), r.Games(); {
	case r.Forfeit:
		return phrase.Say("%s won by forfeit", winner)
	case winner != nil && r.Placed() && len(r.Scores) > 2:
		return phrase.Say("%s won (%s)", winner, l.describeLosers(r))
	case r.PartlyDrawn():
		return phrase.Say("a draw for %s (%s)", l.Names(r.finishers()[0]), l.describeLosers(r))
	case winner != nil && games != "":
		return phrase.Say("%s won %s", winner, games)
	case winner != nil:
		return phrase.Say("%s won", winner)
	case r.Drawn() && games != "":
		return phrase.Say("a %s draw", games)
	case r.Drawn():
		return phrase.Say("a draw")
	}
	return phrase.Say("no winner")
}
