package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/scoring"
)

// How much of a long history /status shows.
const (
	statusTables  = 2
	statusResults = 8
	statusDecks   = 5
	statusSeasons = 5
)

// Season is how a player did in a finished league.
type Season struct {
	Name, Badge   string
	Rank, Players int
}

// Status is a player's own page: what to do next, then how they stand. p is nil for someone who has not joined.
func Status(l *league.League, p *league.Entrant, seasons []Season, now time.Time) discord.Message {
	if p == nil {
		message := card(l.Name, "You are not in this league.", grey, joinButton(l)...)
		message.Embeds[0].Fields = field("Past seasons", seasonList(seasons))
		return message
	}
	var parts []string
	var buttons []discord.Button
	for _, t := range currentTables(l, p, now) {
		heading := "__" + Text(l.Title(t)) + "__" + threadLink(l, t)
		parts = append(parts, lines(heading, seatList(l, t, p.ID), tableState(l, t, p.ID, now)))
		for _, b := range tableButtons(l, t, p.ID, now) {
			if slices.ContainsFunc(buttons, func(other discord.Button) bool { return other.Label == b.Label }) {
				b.Label = clip(b.Label+" · "+l.Title(t), discord.MaxButtonLabel)
			}
			buttons = append(buttons, b)
		}
	}
	if p.Status != league.Active && p.Status != league.Barred && p.Status != league.Waiting {
		buttons = append(buttons, joinButton(l)...)
	}
	if p.Next == league.SitsOut {
		buttons = append(buttons, undoSkipButton(l))
	}
	message := card(l.Name, paragraphs(append(parts, playerState(l, p, now))...), blue, buttons...)
	standing := rankLine(l, p)
	if standing != "" {
		message.Rows = append(message.Rows, rows(
			button("Standings", discord.Secondary, ShowStandings, l.ID, 0, 0),
			button("Why this rank?", discord.Secondary, ShowWhy, l.ID, 0, 0))...)
	}
	message.Embeds[0].Fields = slices.Concat(
		field("Standing", lines(standing, breakdowns(l, p))), field("Results", resultList(l, p)), field("Past seasons", seasonList(seasons)))
	message.Embeds[0].Description = clip(message.Embeds[0].Description, discord.MaxEmbedTotal-discord.MaxEmbedTitle-3*(statusFieldSize+20))
	return message
}

const statusFieldSize = 900

// threadLink follows a table's title. A mention of the thread would say the title again.
func threadLink(l *league.League, t *league.Table) string {
	if t.Thread == "" {
		return ""
	}
	return " · [Open thread](https://discord.com/channels/" + l.Server + "/" + t.Thread + ")"
}

func field(title, text string) []discord.Field {
	if text == "" {
		return nil
	}
	return []discord.Field{{Name: title, Value: clip(text, statusFieldSize)}}
}

// currentTables lists the tables that a player has something to do with, the latest first.
func currentTables(l *league.League, p *league.Entrant, now time.Time) []*league.Table {
	var tables []*league.Table
	all := l.TablesOf(p)
	for _, t := range slices.Backward(all[max(0, len(all)-league.MaxRounds):]) {
		round := l.Round(t.Round)
		inOpenRound := round != nil && round.Open && !t.Solo() && !l.Over()
		longGone := t.Final && t.Report == 0 && t.Round < len(l.Rounds)-1 // `/report` still takes its late result
		if len(tables) < statusTables && !longGone && (inOpenRound || len(tableButtons(l, t, p.ID, now)) > 0 || !t.Settled() && !l.Over()) {
			tables = append(tables, t)
		}
	}
	return tables
}

// playerState says what comes next for a player, beyond their tables.
func playerState(l *league.League, p *league.Entrant, now time.Time) string {
	switch {
	case l.Over():
		return "This league has finished."
	case p.Status == league.Waiting:
		return fmt.Sprintf("You are number %d on the waiting list, and will be pinged when a place opens.", slices.Index(l.WaitingList(), p)+1)
	case p.Left():
		return "You have left this league."
	case l.Playoff() != nil:
		return playoffState(l, p)
	case p.Queued.After(now):
		return "You are in the queue until " + When(p.Queued) + ". `/queue` leaves it."
	case l.OpenPlay() && l.Hold != league.Running:
		return lines("The season takes no new games.", NextStep(l))
	case l.OpenPlay():
		return lines("Log a game with `/report`, or find a table with `/queue`.", NextStep(l))
	}
	var state []string
	r := l.OpenRound()
	if r != nil {
		if t := l.TableIn(p, r.Number); t != nil && t.Solo() && t.Seats[0].Outcome == scoring.Bye {
			state = append(state, byeText(r.Number))
		} else if t != nil && t.Solo() {
			state = append(state, fmt.Sprintf("You have no table in round %d.", r.Number))
		}
	}
	state = append(state, map[league.Plan]string{league.SitsOut: "You sit out the next round.", league.AwardedBye: "You have a bye next round."}[p.Next])
	if strikes, limit := l.Strikes(p), l.Settings().Strikes; strikes > 0 && limit > 0 {
		state = append(state, fmt.Sprintf("You have %s; %d in a row drop you. Proposing a time or reporting clears it.", league.Plural(strikes, "strike"), limit))
	}
	if r == nil || l.Hold != league.Running || l.TableIn(p, r.Number) == nil || l.TableIn(p, r.Number).Settled() {
		state = append(state, NextStep(l))
	}
	return lines(state...)
}

func playoffState(l *league.League, p *league.Entrant) string {
	seed, b := l.Playoff().SeedOf(p.ID), l.Bracket()
	switch {
	case seed == 0 || b == nil:
		return "The playoff is under way. `/pairings` shows it."
	case b.Badge(seed) != "":
		return "Your playoff is over: " + b.Badge(seed) + "."
	}
	return fmt.Sprintf("You are seed %d. Each table is made, and you are pinged, once the results before it are final.", seed)
}

func rankLine(l *league.League, p *league.Entrant) string {
	standings := l.Standings()
	row, listed := standings.Of(p)
	if !listed || row.Rounds == 0 {
		return ""
	}
	rank := fmt.Sprintf("Rank **%d** of %d", row.Rank, len(standings.Rows))
	if row.Unranked {
		rank = "Ranked after " + league.Plural(l.ScoredPhase().Settings.MinGames, "game")
	}
	points := strings.TrimSuffix(strconv.FormatFloat(row.Points, 'f', 2, 64), ".00")
	return lines(p.Badge, fmt.Sprintf("%s · %s pts · %d-%d-%d", rank, points, row.Wins, row.Losses, row.Draws))
}

var outcomeWords = map[scoring.Outcome]string{scoring.Win: "Won", scoring.Loss: "Lost", scoring.Draw: "Drew", scoring.Bye: "Bye", scoring.Missed: "Missed"}

func resultList(l *league.League, p *league.Entrant) string {
	var results []string
	for _, t := range slices.Backward(l.TablesOf(p)) {
		if len(results) == statusResults {
			return lines(append(results, "`/pairings` has the earlier ones.")...)
		}
		if !t.Settled() {
			continue
		}
		when := fmt.Sprintf("R%d", t.Round)
		if t.Round == 0 || l.InPlayoff(t) {
			when = l.Title(t)
		}
		outcome, result := t.Seat(p.ID).Outcome, t.Result()
		line := when + ": " + outcomeWords[outcome]
		switch {
		case outcome == scoring.Bye || outcome == scoring.Missed:
		case result.Winner == 0 && !result.Drawn:
			line += " (no winner)"
		case !l.SettingsOf(t).Pods():
			score := result.ScoreFor(p.ID)
			if result.Forfeit {
				score = "by forfeit"
			}
			line = strings.TrimSpace(line+" "+score) + " vs " + names(l, t.Others(p.ID))
		case outcome == scoring.Loss:
			line += " to " + name(l, result.Winner)
		}
		results = append(results, line)
	}
	return lines(results...)
}

type tally struct {
	label               string
	wins, losses, draws int
}

func (t tally) games() int { return t.wins + t.losses + t.draws }

// breakdowns gives a player's record by seat and by deck, over the tables that were really played.
func breakdowns(l *league.League, p *league.Entrant) string {
	var seats, decks []tally
	add := func(tallies []tally, label string, outcome scoring.Outcome) []tally {
		at := slices.IndexFunc(tallies, func(t tally) bool { return t.label == label })
		if at < 0 {
			at, tallies = len(tallies), append(tallies, tally{label: label})
		}
		switch outcome {
		case scoring.Win:
			tallies[at].wins++
		case scoring.Loss:
			tallies[at].losses++
		default:
			tallies[at].draws++
		}
		return tallies
	}
	for _, t := range l.TablesOf(p) {
		seat, result := t.Seat(p.ID), t.Result()
		if seat.Outcome == scoring.Bye || seat.Outcome == scoring.Missed || t.Forfeit || result.Winner == 0 && !result.Drawn {
			continue
		}
		seats = add(seats, ordinal(slices.Index(t.Present(), p.ID)+1), seat.Outcome)
		if seat.Deck != "" {
			decks = add(decks, seat.Deck, seat.Outcome)
		}
	}
	slices.SortFunc(seats, func(a, b tally) int { return cmp.Compare(a.label, b.label) })
	slices.SortStableFunc(decks, func(a, b tally) int { return b.games() - a.games() })
	return lines(tallyList("seat", seats), tallyList("deck", decks[:min(len(decks), statusDecks)]))
}

func tallyList(by string, tallies []tally) string {
	if len(tallies) == 0 {
		return ""
	}
	list := make([]string, len(tallies))
	for i, t := range tallies {
		list[i] = fmt.Sprintf("%s %d-%d-%d", Text(clip(t.label, 48)), t.wins, t.losses, t.draws)
	}
	return "-# By " + by + ": " + strings.Join(list, " · ")
}

func seasonList(seasons []Season) string {
	var list []string
	titles := 0
	for i, s := range seasons {
		if s.Badge == league.Champion {
			titles++
		}
		if i >= statusSeasons {
			continue
		}
		result := "played"
		if s.Rank > 0 {
			result = fmt.Sprintf("rank %d of %d", s.Rank, s.Players)
		}
		list = append(list, strings.TrimSuffix(Text(clip(s.Name, 40))+": "+result+", "+Text(s.Badge), ", "))
	}
	if titles > 0 {
		list = append(list, "🏆 "+league.Plural(titles, "title")+" in "+league.Plural(len(seasons), "season"))
	}
	return lines(list...)
}

func undoSkipButton(l *league.League) discord.Button {
	return button("Undo skip", discord.Secondary, UndoSkip, l.ID)
}
