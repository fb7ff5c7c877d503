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

// veilText is what a post's veil reads. It is empty if that post can give nothing away.
type veilText func(Writer, *league.League, league.Post) string

// atTable makes the veil of a post from one for its table.
func atTable(text func(w Writer, l *league.League, t *league.Table) string) veilText {
	return func(w Writer, l *league.League, p league.Post) string {
		if t := l.Table(p.Table); t != nil {
			return text(w, l, t)
		}
		return ""
	}
}

func (w Writer) cardVeil(l *league.League, t *league.Table) string {
	return onlyIf(hasProceedings(t), w.say("%s has news for its players.", l.Title(t)))
}

func (w Writer) reminderVeil(l *league.League, t *league.Table) string {
	return onlyIf(t.Unreported() && hasProceedings(t), w.say("%s has no result yet, and its deadline is near.", l.Title(t)))
}

func (w Writer) reportVeil(l *league.League, t *league.Table) string {
	return w.say("%s has had a report. Look at it, and confirm or dispute it if you have not yet.", l.Title(t))
}

func (w Writer) noShowVeil(l *league.League, t *league.Table) string {
	return w.say("%s has had a no-show claim.", l.Title(t))
}

func (w Writer) bonusVeil(l *league.League, t *league.Table) string {
	return w.say("%s has had a change to its bonuses.", l.Title(t))
}

func (w Writer) bonusDisputeVeil(l *league.League, t *league.Table) string {
	return w.say("%s has had a dispute about a bonus, which is for a moderator to rule on.", l.Title(t))
}

func (w Writer) disputeVeil(l *league.League, t *league.Table) string {
	return w.say("%s has had a dispute, which is for a moderator to rule on.", l.Title(t))
}

func hasProceedings(t *league.Table) bool {
	return !t.Unreported() || len(t.NoShows) > 0 || len(t.Present()) < len(t.Seats)
}

func (w Writer) noticeVeil(l *league.League, p league.Post) string {
	switch t := l.Table(p.Table); {
	case t != nil:
		return w.say("%s has news for its players.", l.Title(t))
	case p.Table == 0 && !p.Secret:
		return ""
	case p.Moderators:
		return w.say("There is news for the moderators, which would give hidden standings away.")
	}
	return w.say("There is news of your results or your points.")
}

func (w Writer) closedVeil(l *league.League, p league.Post) string {
	return w.say("Time is up in %s, and there is news of your table.", l.BatchOf(p.Round).Name())
}

func (w Writer) overdueVeil(l *league.League, p league.Post) string {
	return onlyIf(len(w.overduePost(l, p)) > 0, w.say("Some tables have no result, and wait for you."))
}

// veiled gives each piece of a post its veil, if it needs one.
func (w Writer) veiled(l *league.League, p league.Post, all []Piece) []Piece {
	veil := kinds[p.Kind].veil
	if veil == nil || !l.StandingsHidden() {
		return all
	}
	text := veil(w, l, p)
	switch {
	case text == "" && p.Table != 0 && l.Table(p.Table) == nil: // its table has gone, and the post might say what the result was
		for i := range all {
			all[i].Veil = new(w.noLongerApplies())
		}
	case text != "":
		for i, piece := range all {
			all[i].Veil = new(plain(lines(veilMentions(l, p, piece), text), w.showMeButton(l, p)))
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

func (w Writer) showMeButton(l *league.League, p league.Post) discordgo.Button {
	return button(w.label("Show me"), discordgo.PrimaryButton, Unveil, l.ID, p.Table, p.Round)
}

// In is the piece as it reads in a table's thread, or else in the league's channel.
func (p Piece) In(thread bool) Piece {
	if p.Veil != nil && !thread {
		p.Message = *p.Veil
	}
	return p
}

// Unveiled is what one part of a post says behind its veil, for a moderator or, as far as it is about them, for a player.
func (w Writer) Unveiled(l *league.League, p league.Post, part int, thread string, reader *league.Entrant, moderator bool) discord.Message {
	if l.StandingsHidden() && !moderator {
		sits := func(id int) bool { return reader != nil && l.Table(id) != nil && l.Table(id).Seat(reader.ID) != nil }
		p.Tables, part = slices.DeleteFunc(slices.Clone(p.Tables), func(id int) bool { return !sits(id) }), 0
		if !sits(p.Table) && len(p.Tables) == 0 && (reader == nil || !slices.Contains(p.Players, reader.ID)) {
			return w.Say("The standings are hidden until %s, so that is only for the players that it is about, and the moderators.", revealed(l))
		}
	}
	if p.Kind == league.PostNotice {
		return w.Sentence(p.Text)
	}
	shown := w.Gone(l, p).Message
	if all := w.Live(l, p, thread); len(all) > 0 {
		shown = all[min(part, len(all)-1)].Message
	}
	shown.PingUsers, shown.PingRoles = nil, nil
	return shown
}
