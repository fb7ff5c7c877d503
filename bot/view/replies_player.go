package view

import (
	"fmt"
	"slices"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/scoring"
)

// Joined is the reply to someone who has registered or been added.
func Joined(l *league.League, p *league.Entrant, self bool, now time.Time) discord.Message {
	if p.Status == league.Waiting {
		return plain(lines(say("%s is full.", l.Name), playerState(l, p, now)))
	}
	greeting := say("%s is in **%s**.", p, l.Name)
	if self {
		greeting = say("You are in **%s**.", l.Name)
	}
	greeting += roundsAway(l.TablesOf(p))
	if l.OpenPlay() && self {
		return plain(lines(greeting, playerState(l, p, now)))
	}
	if slices.ContainsFunc(l.Entrants, unlinked) {
		greeting += "\nIf the standings already have a record under an imported name, a moderator can link it with `/player transfer`, before the next round."
	}
	return plain(lines(greeting, nextStep(l)))
}

// unlinked reports whether an entrant is an imported player who still needs an account.
func unlinked(p *league.Entrant) bool { return p.Account == "" && !p.Left() }

// roundsAway says what the rounds just before someone joined, or came back, count as.
func roundsAway(tables []*league.Table) string {
	from := len(tables)
	for from > 0 && tables[from-1].Basis == league.ByAbsence {
		from--
	}
	if from == len(tables) {
		return ""
	}
	first, last, counts := tables[from], tables[len(tables)-1], "a loss"
	if last.Seats[0].Outcome == scoring.Bye {
		counts = "a bye"
	}
	if first == last {
		return fmt.Sprintf(" Round %d is already paired, and counts as %s.", last.Round, counts)
	}
	return fmt.Sprintf(" Rounds %d to %d are already paired, and each counts as %s.", first.Round, last.Round, counts)
}

// Skipped is the reply to /skip.
func Skipped(l *league.League, p *league.Entrant) discord.Message {
	reply := fmt.Sprintf("You sit out round %d. It counts as a missed round, with no strike.", len(l.Rounds)+1)
	if r := l.OpenRound(); r != nil && l.TableIn(p, r.Number) != nil && l.TableIn(p, r.Number).Unreported() {
		reply += fmt.Sprintf(" Your table in round %d still stands.", r.Number)
	}
	return plain(reply, undoSkipButton(l))
}

// Deck shows a player's deck to someone who may see it.
func Deck(l *league.League, p *league.Entrant, text string, own bool) discord.Message {
	switch {
	case text == "" && own:
		return Say("You have not named a deck. Add a name or a link: `/deck deck:Mono Red`.")
	case text == "":
		return Say("%s has not named a deck.", p)
	case !own:
		return plain(name(l, p.ID) + " plays " + deck(text))
	}
	seen := "Others see it once the league finishes."
	if l.DecksVisible() {
		seen = "Others can see it."
	}
	return plain(lines("Your deck: "+deck(text), seen+" A change applies from your next table."))
}

// Queued is the reply to /queue when no table came of it.
func Queued(l *league.League, p *league.Entrant, now time.Time) discord.Message {
	if !p.Queued.After(now) {
		return Say("You have left the queue. `/queue` joins it again.")
	}
	return Say("You are in the queue (%s waiting, %s to a table) until %s. You are pinged when a table fills; `/queue` leaves.", len(l.Queue(now)), l.Settings().TableSize(), p.Queued)
}
