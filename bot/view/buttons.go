package view

import (
	"slices"
	"strconv"
	"strings"

	"podium/bot/discord"
	"podium/league"
)

// Verb is what a button or a form does. Verbs are stored in posted messages, so they never change meaning.
type Verb string

// The verbs, each with the numbers that it carries.
const (
	Join        Verb = "join"
	ShowStatus  Verb = "status"
	NextSeason  Verb = "next-season"
	UndoSkip    Verb = "undo-skip"
	OfferResult Verb = "report"       // table
	PickResult  Verb = "result"       // table, winner (0 for a draw), the presser's games, their opponent's, drawn games
	Confirm     Verb = "confirm"      // report
	Dispute     Verb = "dispute"      // report
	Uphold      Verb = "uphold"       // report
	AskTime     Verb = "ask-time"     // table
	ProposeTime Verb = "propose-time" // table
	AcceptTime  Verb = "accept-time"  // table, Unix time
	ClaimNoShow Verb = "no-show"      // table, the accused or 0 to be asked
	AnswerClaim Verb = "answer-claim" // table, 1 to accept or 0 to contest

	ShowStandings  Verb = "standings"       // round (0 for now), page (0 for the caller's)
	ShareStandings Verb = "share-standings" // round
	ShowPairings   Verb = "pairings"        // round (0 for now), page (0 for the caller's)
	SharePairings  Verb = "share-pairings"  // round
	ShowWhy        Verb = "why"             // entrant (0 for the caller), versus (0 for the neighbours)
	ShowSample     Verb = "sample"          // which of the calculator's samples
	ShowLog        Verb = "log"             // page

	Resume Verb = "resume" // a command that is waiting for an answer, and which answer
	Cancel Verb = "cancel" // that command
	Delete Verb = "delete"
)

// Action is the meaning of a button: everything needed to act on it, so that it works after a restart.
type Action struct {
	Verb    Verb
	League  int64
	Numbers []int
}

// Number returns one of the action's numbers, or 0 if it has fewer.
func (a Action) Number(index int) int {
	if index < len(a.Numbers) {
		return a.Numbers[index]
	}
	return 0
}

// String is the action as a custom ID.
func (a Action) String() string {
	id := string(a.Verb) + ":" + strconv.FormatInt(a.League, 10)
	for _, n := range a.Numbers {
		id += ":" + strconv.Itoa(n)
	}
	return id
}

// ParseAction reads a custom ID. One that is malformed has no verb.
func ParseAction(id string) Action {
	parts := strings.Split(id, ":")
	numbers := make([]int, len(parts)-1)
	for i, part := range parts[1:] {
		n, err := strconv.Atoi(part)
		if err != nil || n < 0 {
			return Action{}
		}
		numbers[i] = n
	}
	if len(numbers) == 0 {
		return Action{}
	}
	return Action{Verb: Verb(parts[0]), League: int64(numbers[0]), Numbers: numbers[1:]}
}

func button(label string, style discord.ButtonStyle, verb Verb, league int64, numbers ...int) discord.Button {
	return discord.Button{
		Label:    clip(isolate(label), discord.MaxButtonLabel),
		Style:    style,
		CustomID: Action{verb, league, numbers}.String(),
	}
}

// rows lays buttons out in as few rows as Discord allows.
func rows(buttons ...discord.Button) []discord.Row {
	var all []discord.Row
	for row := range slices.Chunk(buttons, discord.MaxButtons) {
		all = append(all, discord.Row{Buttons: row})
	}
	return all[:min(len(all), discord.MaxRows)]
}

func joinButton(l *league.League) []discord.Button {
	if l.PastRegularPlay() {
		return nil
	}
	return []discord.Button{button("Join", discord.Success, Join, l.ID)}
}

func statusButton(l *league.League) discord.Button {
	return button("My table", discord.Primary, ShowStatus, l.ID)
}

func undoSkipButton(l *league.League) discord.Button {
	return button("Undo skip", discord.Secondary, UndoSkip, l.ID)
}

// standingsButton opens the present table. Page 0 is that of whoever presses it.
func standingsButton(l *league.League, page int) discord.Button {
	return button("Standings", discord.Secondary, ShowStandings, l.ID, 0, page)
}
