package view

import (
	"cmp"
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// Cause is why a post is stuck. Causes are stored.
type Cause string

// The causes.
const (
	NoPermission Cause = "permission"
	NoEmbeds     Cause = "embeds"
	NoChannel    Cause = "channel"
	AutoMod      Cause = "automod"
	OurFault     Cause = "bug"
	Failing      Cause = "failing"
)

var causeTexts = map[Cause]phrase.Phrase{
	NoPermission: phrase.Say("I need View Channel, Send Messages and Embed Links in the league's channel. Allow them in its permissions. " +
		"I try again every hour, or at once after `/round repost`."),
	NoEmbeds: phrase.Say("My cards arrive blank without Embed Links in the league's channel. Allow it in its permissions. " +
		"I try again every hour, or at once after `/round repost`."),
	NoChannel: phrase.Say("The league's channel no longer exists. Give it another with `/league move`."),
	AutoMod: phrase.Say("Discord blocked it, most likely through AutoMod. Exempt me from that rule. " +
		"I try again every hour, or at once after `/round repost`."),
	OurFault: phrase.Say("That is a fault of mine. Please tell whoever hosts me."),
	Failing:  phrase.Say("Discord keeps failing to take it. I try again every few minutes, and `/round repost` tries now."),
}

// Trouble tells the moderators, in plain text, why posts are not arriving.
func (w Writer) Trouble(l *league.League, cause Cause) discord.Message {
	return w.toModerators(l, inLine(w.say("I could not post for %s.", l.Name), w.Phrase(causeTexts[cause]))).Message
}

// EmbedTrial is sent to find out whether a channel takes embeds, and deleted at once.
func (w Writer) EmbedTrial() discord.Message {
	message := card(w.label("Checking"), w.say("I am checking that my cards show here."), blue)
	message.Content = w.say("-# One moment.")
	return message
}

// Undelivered is a post that could not be sent.
type Undelivered struct {
	Kind  league.PostKind
	Cause Cause
}

// UndeliveredWarning sums up the posts that are stuck, or is empty.
func (w Writer) UndeliveredWarning(posts []Undelivered) string {
	var causes []Cause
	names := map[Cause][]string{}
	for _, post := range posts {
		if names[post.Cause] == nil {
			causes = append(causes, post.Cause)
		}
		names[post.Cause] = append(names[post.Cause], cmp.Or(w.Printer.Text(kinds[post.Kind].name), w.label("update")))
	}
	warnings := make([]string, len(causes))
	for i, cause := range causes {
		stuck := phrase.List(phrase.Commas, slices.Compact(slices.Sorted(slices.Values(names[cause]))))
		count := w.say("⚠️ %s {message|messages} could not be posted (%s).", len(names[cause]), stuck)
		warnings[i] = inLine(count, w.Phrase(causeTexts[cause]))
	}
	return clip(lines(warnings...), discord.MaxFieldValue)
}
