package view

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
)

// While standings are hidden, only a table's thread may name its result. In the channel, a veil
// takes the place of any message that could: it names no result, and its button shows the real one in private.

// veils says, for each kind of post that can give a result away, what its veil reads. It is empty where this post cannot.
var veils = map[league.PostKind]func(*league.League, league.Post) string{
	league.PostNotice:       noticeVeil,
	league.PostClosed:       closedVeil,
	league.PostOverdue:      overdueVeil,
	league.PostTable:        tableVeil(hasProceedings, "%s has news for its players."),
	league.PostReminder:     tableVeil(hasClaimsToAnswer, "%s has no result yet, and its deadline is near."),
	league.PostReport:       tableVeil(anyTable, "%s has had a report. Look at it, and confirm or dispute it if you have not yet."),
	league.PostClaim:        tableVeil(anyTable, "%s has had a no-show claim."),
	league.PostBonus:        tableVeil(anyTable, "%s has had a change to its bonuses."),
	league.PostBonusDispute: tableVeil(anyTable, "%s has had a dispute about a bonus, which is for a moderator to rule on."),
	league.PostDispute:      tableVeil(anyTable, "%s has had a dispute, which is for a moderator to rule on."),
}

func anyTable(*league.Table) bool { return true }

func hasProceedings(t *league.Table) bool {
	return !t.Unreported() || len(t.Claims) > 0 || len(t.Present()) < len(t.Seats)
}

func hasClaimsToAnswer(t *league.Table) bool { return t.Unreported() && hasProceedings(t) }

func tableVeil(needed func(*league.Table) bool, sentence string) func(*league.League, league.Post) string {
	return func(l *league.League, p league.Post) string {
		if t := l.Table(p.Table); t != nil && needed(t) {
			return say(sentence, l.Title(t))
		}
		return ""
	}
}

func noticeVeil(l *league.League, p league.Post) string {
	switch t := l.Table(p.Table); {
	case t != nil:
		return say("%s has news for its players.", l.Title(t))
	case p.Table == 0 && !p.Secret:
		return ""
	case p.Moderators:
		return "There is news for the moderators, which would give hidden standings away."
	}
	return "There is news of your results or your points."
}

func closedVeil(l *league.League, p league.Post) string {
	return say("Time is up in %s, and there is news of your table.", l.BatchOf(p.Round).Name())
}

func overdueVeil(l *league.League, p league.Post) string {
	return onlyIf(len(overduePost(l, p)) > 0, "Some tables have no result, and wait for you.")
}

// veiled gives each piece of a post its veil, if it needs one.
func veiled(l *league.League, p league.Post, all []Piece) []Piece {
	veil := veils[p.Kind]
	if veil == nil || !l.StandingsHidden() {
		return all
	}
	text := veil(l, p)
	switch {
	case text == "" && p.Table != 0 && l.Table(p.Table) == nil: // all that is left of it tells what its table had
		for i := range all {
			all[i].Veil = new(noLongerApplies())
		}
	case text != "":
		for i, piece := range all {
			all[i].Veil = new(plain(lines(veilMentions(l, p, piece), text), showMeButton(l, p)))
			all[i].Veil.PingUsers, all[i].Veil.PingRoles = piece.PingUsers, piece.PingRoles
		}
	}
	return all
}

// veilMentions names everyone at the post's table, in a fixed order: whom it is for would say who reported, or who lost.
func veilMentions(l *league.League, p league.Post, piece Piece) string {
	accounts := slices.Clone(piece.PingUsers)
	if t := l.Table(p.Table); t != nil && !piece.InChannel {
		accounts = append(accounts, mention(l, t.Seated()...).accounts...)
	}
	var mentions []string
	for _, role := range piece.PingRoles {
		mentions = append(mentions, "<@&"+role+">")
	}
	for _, account := range slices.Compact(slices.Sorted(slices.Values(accounts))) {
		mentions = append(mentions, "<@"+account+">")
	}
	return strings.Join(mentions, " ")
}

func showMeButton(l *league.League, p league.Post) discordgo.Button {
	return button("Show me", discordgo.PrimaryButton, Unveil, l.ID, p.Table, p.Round)
}

// In is the piece as it reads in a table's thread, or else in the league's channel.
func (p Piece) In(thread bool) Piece {
	if p.Veil != nil && !thread {
		p.Message = *p.Veil
	}
	return p
}

// Unveiled is what one part of a post says behind its veil, for a moderator or, as far as it is about them, for a player.
func Unveiled(l *league.League, p league.Post, part int, thread string, reader *league.Entrant, moderator bool) discord.Message {
	if l.StandingsHidden() && !moderator {
		sits := func(id int) bool { return reader != nil && l.Table(id) != nil && l.Table(id).Seat(reader.ID) != nil }
		p.Tables, part = slices.DeleteFunc(slices.Clone(p.Tables), func(id int) bool { return !sits(id) }), 0
		if !sits(p.Table) && len(p.Tables) == 0 && (reader == nil || !slices.Contains(p.Players, reader.ID)) {
			return Say("The standings are hidden until %s, so that is only for the players that it is about, and the moderators.", revealed(l))
		}
	}
	if p.Kind == league.PostNotice {
		return Sentence(p.Text)
	}
	shown := Gone(l, p).Message
	if all := Live(l, p, thread); len(all) > 0 {
		shown = all[min(part, len(all)-1)].Message
	}
	shown.PingUsers, shown.PingRoles = nil, nil
	return shown
}
