package league

import (
	"fmt"
	"strings"

	"podium/league/phrase"
	"podium/league/scoring"
	"podium/league/settings"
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
func (l *League) Describe(r Result) phrase.Phrase {
	switch {
	case r.Forfeit:
		return phrase.Say("%s won by forfeit", l.Entrant(r.Winner))
	case r.Winner != 0:
		return phrase.Say(strings.TrimSpace("%s won "+r.Score()), l.Entrant(r.Winner))
	case r.Drawn && r.Score() != "":
		return phrase.Say("a " + r.Score() + " draw")
	case r.Drawn:
		return phrase.Say("a draw")
	}
	return phrase.Say("no winner")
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

func intentionalDraw(s *settings.Settings) Result {
	if s.Pods() {
		return Result{Drawn: true}
	}
	return Result{Drawn: true, DrawnGames: s.BestOf}
}

func forfeitTo(s *settings.Settings, winner int) Result {
	return Result{Winner: winner, WinnerGames: s.WinsNeeded(), Forfeit: true}
}
