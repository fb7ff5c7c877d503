package view

import (
	"fmt"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// Piece is one message of a post.
type Piece struct {
	discord.Message
	Aside bool // only pings, and is left alone when the post is refreshed
	// Draw makes the message's picture, if it has one, without touching the league.
	Draw func() ([]discord.File, error)
}

// Gone replaces the message of a post that has no pieces any more.
func Gone(l *league.League, p league.Post) discord.Message {
	switch p.Kind {
	case league.PostReport:
		return Say("-# %s That no longer stands.", p.Text)
	case league.PostReminder:
		return outdatedReminder(l, p)
	default:
		return plain("-# This no longer applies. `/status` shows where things stand.")
	}
}

// Post renders a post from the league as it is now. It has no pieces if its subject has gone.
func Post(l *league.League, p league.Post, thread string) []Piece {
	t := l.Table(p.Table)
	if p.Round > l.LastRound() && !l.OpenPlay() && l.Playoff() == nil || t == nil && p.Table != 0 && p.Kind != league.PostNotice {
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
		if l.Over() && p.Round == l.LastRound() && !p.Shared() {
			return nil // the final post has the same table
		}
		return pieces(signed(standingsMessages(l, p.Round), p.Text)...)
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
		if t != nil {
			return tableReminder(l, t, p)
		}
		return sharedReminder(l, p)
	case league.PostClosed:
		return closedPost(l, p)
	case league.PostOverdue:
		return overduePost(l, p)
	case league.PostTable:
		return cardPost(l, t, p)
	case league.PostReport:
		return reportPost(l, t, p)
	case league.PostOffer:
		return offerPost(l, t, p)
	case league.PostClaim:
		return claimPost(l, t, p)
	case league.PostDispute:
		return disputePost(l, t, thread)
	}
	return nil
}

// LiveStandings is the one message that follows the results.
func LiveStandings(l *league.League) []Piece { return pieces(liveStandings(l)) }

func pieces(messages ...discord.Message) []Piece {
	all := make([]Piece, len(messages))
	for i, message := range messages {
		all[i].Message = message
	}
	return all
}

func signed(messages []discord.Message, by phrase.Phrase) []discord.Message {
	if !by.Empty() && len(messages) > 0 {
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
	if p.Shared() || r == nil || !r.Open {
		return all
	}
	var players []int
	for _, t := range l.TablesIn(r.Number) {
		if t.Basis == league.ByPairing || !r.Cards && t.Unreported() { // a thread pings its own players
			players = append(players, t.Present()...)
		}
	}
	text := fmt.Sprintf("Round %d is paired: see above.", r.Number)
	if r.Cards {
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
	return pinging(mentionEach(l, p.Players), Phrase(p.Text))
}
