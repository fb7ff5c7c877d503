package view

import (
	"fmt"
	"slices"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/scoring"
)

// Piece is one message of a post.
type Piece struct {
	discord.Message
	Thread string // where it goes, if not the league's channel
	Table  int    // whose thread that is
	Aside  bool   // only pings, and is left alone when the post is refreshed
	// Draw makes the message's picture, if it has one, without touching the league.
	Draw func() ([]discord.File, error)
}

// Subject names what a post is about, so that a later post can refresh it. It is empty for one that nothing refreshes.
func Subject(p league.Post) string {
	switch p.Kind {
	case league.PostOpening, league.PostLiveStandings, league.PostBracket, league.PostFinal:
		return string(p.Kind)
	case league.PostPairings:
		if p.Text.Format == "" {
			return fmt.Sprintf("%s:%d", p.Kind, p.Round)
		}
	case league.PostReminder:
		return fmt.Sprintf("%s:%d", p.Kind, p.Round)
	case league.PostReport:
		return fmt.Sprintf("%s:%d", p.Kind, p.Report)
	case league.PostTable, league.PostProposal, league.PostDispute:
		return fmt.Sprintf("%s:%d", p.Kind, p.Table)
	case league.PostNoShow:
		return fmt.Sprintf("%s:%d:%d", p.Kind, p.Table, p.Players[0])
	}
	return ""
}

// Withdrawn replaces a message whose subject has gone.
func Withdrawn() discord.Message {
	return plain("-# This no longer applies. `/status` shows where things stand.")
}

// OutdatedReminder replaces a reminder whose deadline has moved.
func OutdatedReminder(news phrase.Phrase) discord.Message {
	return Say("-# ⏰ Since this reminder, %s. `/status` shows your table.", news)
}

// Post renders a post from the league as it is now. It has no pieces if its subject has gone.
func Post(l *league.League, p league.Post, now time.Time) []Piece {
	if p.Round > len(l.Rounds) && !l.OpenPlay() && l.Playoff() == nil {
		return nil
	}
	switch p.Kind {
	case league.PostOpening:
		return pieces(opening(l))
	case league.PostInvitation:
		return invitation(l, p.Accounts)
	case league.PostPairings:
		return pairingsPost(l, p)
	case league.PostStandings:
		if l.Over() && p.Round == len(l.Rounds) && p.Text.Format == "" {
			return nil // the final post has the same table
		}
		return pieces(signed(standingsMessages(l, p.Round), p.Text)...)
	case league.PostLiveStandings:
		return pieces(liveStandings(l))
	case league.PostBracket:
		if l.Playoff() != nil {
			message, draw := bracketMessage(l)
			return []Piece{{Message: message, Draw: draw}}
		}
	case league.PostFinal:
		if l.Over() {
			messages, draw := finalMessages(l)
			all := pieces(messages...)
			all[0].Draw = draw
			return all
		}
	case league.PostNotice:
		return notice(l, p)
	case league.PostReminder:
		return reminders(l, p.Tables, now)
	case league.PostClosed:
		return closedPost(l, p)
	case league.PostOverdue:
		return overduePost(l, p.Tables)
	case league.PostReport:
		return reportPost(l, p, now)
	default:
		if t := l.Table(p.Table); t != nil {
			return tablePost(l, t, p, now)
		}
	}
	return nil
}

func pieces(messages ...discord.Message) []Piece {
	all := make([]Piece, len(messages))
	for i, message := range messages {
		all[i].Message = message
	}
	return all
}

func signed(messages []discord.Message, by phrase.Phrase) []discord.Message {
	if by.Format != "" && len(messages) > 0 {
		messages[0].Content = lines("-# "+Phrase(by), messages[0].Content)
	}
	return messages
}

// Trouble tells the moderators, in plain text, why posts are not arriving.
func Trouble(l *league.League, cause string) discord.Message {
	return toModerators(l, say("I could not post for %s. ", l.Name)+cause).Message
}

func invitation(l *league.League, accounts []string) []Piece {
	calls := make([]call, len(accounts))
	for i, account := range accounts {
		calls[i] = call{"<@" + account + ">", []string{account}}
	}
	return pinging(calls, lines(say("A new season, **%s**, is open. Play again?", l.Name), nextStep(l)), joinButton(l)...)
}

func pairingsPost(l *league.League, p league.Post) []Piece {
	all := pieces(signed(pairingsMessages(l, p.Round), p.Text)...)
	r := l.Round(p.Round)
	if p.Text.Format != "" || r == nil || !r.Open {
		return all
	}
	var players []int
	for _, t := range l.TablesIn(r.Number) {
		if t.Basis == league.ByPairing || !r.Threads && t.Unreported() { // a thread pings its own players
			players = append(players, t.Present()...)
		}
	}
	text := fmt.Sprintf("Round %d is paired: see above.", r.Number)
	if r.Threads {
		text = byeText(r.Number)
	}
	if calls := mentionEach(l, players); len(calls) > 0 {
		for _, piece := range pinging(calls, text) {
			piece.Aside = true
			all = append(all, piece)
		}
	}
	return all
}

func byeText(round int) string {
	return fmt.Sprintf("You have a bye in round %d, so you score without playing.", round)
}

func notice(l *league.League, p league.Post) []Piece {
	if p.Moderators {
		return []Piece{toModerators(l, Phrase(p.Text))}
	}
	return atTable(l.Table(p.Table), pinging(mentionEach(l, p.Players), Phrase(p.Text))...)
}

// atTable addresses pieces to a table's thread, if it has one.
func atTable(t *league.Table, all ...Piece) []Piece {
	for i := range all {
		if t != nil {
			all[i].Thread, all[i].Table = t.Thread, t.ID
		}
	}
	return all
}

func existing(l *league.League, ids []int) []*league.Table {
	var tables []*league.Table
	for _, id := range ids {
		if t := l.Table(id); t != nil {
			tables = append(tables, t)
		}
	}
	return tables
}

// closedPost tells players what the end of a round has decided for them.
func closedPost(l *league.League, p league.Post) []Piece {
	tables := existing(l, p.Tables)
	if len(tables) == 0 {
		return nil
	}
	calls := make([]call, len(tables))
	for i, t := range tables {
		calls[i] = closedLine(l, t)
	}
	if slices.ContainsFunc(tables, l.TakesLateResult) {
		calls = append(calls, call{text: "-# Played after all? `/report` it, and it counts once an opponent confirms."})
	}
	return calling(fmt.Sprintf("Time is up in round %d:", p.Round), calls, "\n")
}

func closedLine(l *league.League, t *league.Table) call {
	var missed, struck []int
	for _, seat := range t.Seats {
		if seat.Outcome == scoring.Missed {
			missed = append(missed, seat.Entrant)
		}
		if seat.Strike && l.Settings().Strikes > 0 && l.Entrant(seat.Entrant).Account != "" {
			struck = append(struck, seat.Entrant)
		}
	}
	line := call{text: fmt.Sprintf("- Table %d:", t.Number)}
	add := func(players []int, fate string) {
		who := mention(l, players...)
		line.text, line.accounts = line.text+" "+who.text+fate+".", append(line.accounts, who.accounts...)
	}
	if len(missed) > 0 {
		add(missed, " missed the round")
	}
	if t.Basis == league.ByDeadline && len(t.Present()) > 0 { // the rest of a pod may have their own result
		add(t.Present(), ": "+Phrase(l.DescribeTable(t)))
	}
	if len(struck) > 0 {
		line.text += " A strike for " + names(l, struck) + "."
	}
	return line
}

func overduePost(l *league.League, ids []int) []Piece {
	var open []string
	for _, t := range existing(l, ids) {
		if t.Unreported() {
			open = append(open, "- "+l.Title(t)+": "+names(l, t.Present()))
		}
	}
	if len(open) == 0 || l.Over() {
		return nil
	}
	const room = discord.MaxContent - 200
	list := pack(open, "\n", room)
	if len(list) > 1 {
		list[0] += "\n- and more: see `/pairings`"
	}
	return []Piece{toModerators(l, "These tables have no result, and wait for you. Rule with `/result set`, or give more time with `/round extend`.\n"+list[0])}
}
