package view

import (
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/phrase"
)

// Verb is what a button or a form does. Verbs are stored in posted messages, so they never change meaning.
type Verb string

// The verbs, each with the numbers that it carries.
const (
	Join           Verb = "join"
	ShowTable      Verb = "table" // table
	ShowStatus     Verb = "status"
	Unveil         Verb = "unveil" // the table and the round of its post
	NextSeason     Verb = "next-season"
	UndoSkip       Verb = "undo-skip"       // round
	OfferResult    Verb = "report"          // table
	PickResult     Verb = "result"          // table, winner (0 for a draw), the presser's games, their opponent's, drawn games
	Confirm        Verb = "confirm"         // table, report
	Dispute        Verb = "dispute"         // table, report
	Withdraw       Verb = "withdraw"        // table, report
	Uphold         Verb = "uphold"          // table, report (0 for the result that stands)
	RemoveAbsentee Verb = "remove-absentee" // table, the accused
	JoinThread     Verb = "join-thread"     // table
	Concede        Verb = "concede"         // table
	AskTime        Verb = "ask-time"        // table
	ProposeTime    Verb = "propose-time"    // table
	AnswerOffer    Verb = "answer-offer"    // table, Unix time, 1 to accept or 0 to decline
	ClaimNoShow    Verb = "no-show"         // table, the accused or 0 to be asked
	AnswerClaim    Verb = "answer-claim"    // table, 1 to accept or 0 to contest

	ShowBonuses   Verb = "bonuses"         // table, the player to record for (0 for the presser), page
	PickBonus     Verb = "bonus"           // table, the player, page
	TakeBackBonus Verb = "take-back-bonus" // table, the player to record for next, page
	DisputeBonus  Verb = "dispute-bonus"   // table, change
	SettleBonus   Verb = "settle-bonus"    // table, change, 1 to let it stand or 0 to undo it
	ListBonuses   Verb = "list-bonuses"    // 0, page

	ShowStandings  Verb = "standings"       // round (0 for now), page (0 for the caller's)
	ShareStandings Verb = "share-standings" // round
	ShowPairings   Verb = "pairings"        // round (0 for now), page (0 for the caller's)
	SharePairings  Verb = "share-pairings"  // round
	ShowWhy        Verb = "why"             // entrant (0 for the caller), versus (0 for the neighbours)
	ShowSample     Verb = "sample"          // which of the calculator's samples
	ShowLog        Verb = "log"             // page

	ShowNames    Verb = "names"      // 0, page (0 for the caller's)
	ClaimName    Verb = "claim-name" // which menu, whose value is an entrant
	DisownName   Verb = "disown-name"
	ShowClaims   Verb = "claims"        // 0, page
	AcceptClaims Verb = "accept-claims" // their ClaimsStamp
	RejectClaim  Verb = "reject-claim"  // 0, page; its value is a ClaimValue
	PickColumn   Verb = "column"        // an import that is waiting for its columns, 0, page, the column whose menu it is

	ShowLeaderboard   Verb = "leaderboard"    // circuit, page (0 for the caller's)
	ShowCircuitPoints Verb = "circuit-points" // circuit
	ShowStats         Verb = "stats"          // 0, page
	ShowCareer        Verb = "career"

	Resume Verb = "resume" // a command that is waiting for an answer, and which answer
	Cancel Verb = "cancel" // that command
	Delete Verb = "delete"

	AskWhoIsHere   Verb = "who-is-here"
	TakeAttendance Verb = "attendance"
	JoinWithDeck   Verb = "join-with-deck"
	LogGame        Verb = "log-game"
	PickOpponents  Verb = "opponents"
	ShowDecks      Verb = "decks"    // 0, page
	SaveSettings   Verb = "settings" // the draft that holds the form's original lines
)

// What a verb acts on. Each is within the one before.
const (
	onLeague = iota + 1
	onTable
	onReport
)

// reach says what a verb acts on. It has only the verbs that change something, or lead to one that does.
var reach = map[Verb]int{
	Join: onLeague, NextSeason: onLeague, UndoSkip: onLeague, Delete: onLeague, ShareStandings: onLeague, SharePairings: onLeague,
	SaveSettings: onLeague, JoinWithDeck: onLeague, LogGame: onLeague, PickOpponents: onLeague,
	AskWhoIsHere: onLeague, TakeAttendance: onLeague,
	ShowTable: onTable, OfferResult: onTable, PickResult: onTable, Concede: onTable, AskTime: onTable, ProposeTime: onTable,
	AnswerOffer: onTable, ClaimNoShow: onTable, AnswerClaim: onTable, RemoveAbsentee: onTable, JoinThread: onTable,
	ClaimName: onLeague, DisownName: onLeague, AcceptClaims: onLeague, RejectClaim: onLeague,
	ShowBonuses: onTable, PickBonus: onTable, TakeBackBonus: onTable, DisputeBonus: onReport, SettleBonus: onReport,
	Confirm: onReport, Dispute: onReport, Withdraw: onReport, Uphold: onReport,
}

// Action is the meaning of a button: everything needed to act on it, so that it works after a restart.
type Action struct {
	Verb    Verb
	League  int64
	Numbers []int
	// stamps are checksums of what its message says of the league, the table and the report.
	// IDs alone will not do: restoring a backup gives them out again.
	stamps []string
}

// deed is an action that changes a league.
func deed(verb Verb, l *league.League, numbers ...int) Action {
	a := Action{Verb: verb, League: l.ID, Numbers: numbers}
	a.stamps = a.stampsIn(l)
	return a
}

// stampsIn checksums the league, then the table and the report that the action names, as far as they exist.
func (a Action) stampsIn(l *league.League) []string {
	facts := []string{fmt.Sprint(l.Seed, l.Created.Unix())}
	if t := l.Table(a.Number(0)); t != nil && reach[a.Verb] >= onTable {
		seated := t.Seated()
		if t.InOpenPlay() { // its seats change when an absentee is removed
			seated = nil
		}
		facts = append(facts, fmt.Sprint(t.Round, t.Created.Unix(), seated))
		if r := t.Report(a.Number(1)); r != nil && reach[a.Verb] == onReport {
			facts = append(facts, fmt.Sprint(r.At.Unix(), r.Result.Winner(), r.Result.Drawn(), r.Result.Games()))
		} else if b := t.ChangedBonus(a.Number(1)); b != nil && reach[a.Verb] == onReport {
			facts = append(facts, fmt.Sprint(b.Entrant, b.By, b.Times, b.Change.Was, phrase.Fold(b.Name)))
		}
	}
	for i, fact := range facts {
		facts[i] = strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(fact))), 36)
	}
	return facts
}

// Means reports whether the action would do in a league what its message says.
// A table or report that no longer exists passes here, and the league refuses it.
func (a Action) Means(l *league.League) bool {
	if reach[a.Verb] == 0 {
		return true
	}
	for i, stamp := range a.stampsIn(l) {
		if i >= len(a.stamps) || a.stamps[i] != stamp {
			return false
		}
	}
	return true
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
	return strings.Join(append([]string{id}, a.stamps...), "/")
}

// ParseAction reads a custom ID. One that is malformed has no verb.
func ParseAction(id string) Action {
	stamped := strings.Split(id, "/")
	parts := strings.Split(stamped[0], ":")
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
	return Action{Verb: Verb(parts[0]), League: int64(numbers[0]), Numbers: numbers[1:], stamps: stamped[1:]}
}
