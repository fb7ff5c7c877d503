package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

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

var causeTexts = map[Cause]string{
	NoPermission: "I need View Channel, Send Messages and Embed Links in the league's channel. Allow them in its permissions. I try again every hour, or at once after `/round repost`.",
	NoEmbeds:     "My cards arrive blank without Embed Links in the league's channel. Allow it in its permissions. I try again every hour, or at once after `/round repost`.",
	NoChannel:    "The league's channel no longer exists. Give it another with `/league move`.",
	AutoMod:      "Discord blocked it, most likely through AutoMod. Exempt me from that rule. I try again every hour, or at once after `/round repost`.",
	OurFault:     "That is a fault of mine. Please tell whoever hosts me.",
	Failing:      "Discord keeps failing to take it. I try again every few minutes, and `/round repost` tries now.",
}

// Trouble tells the moderators, in plain text, why posts are not arriving.
func (w Writer) Trouble(l *league.League, cause Cause) discord.Message {
	return w.toModerators(l, w.say("I could not post for %s. ", l.Name)+causeTexts[cause]).Message
}

// EmbedTrial is sent to find out whether a channel takes embeds, and deleted at once.
func (w Writer) EmbedTrial() discord.Message {
	message := card("Checking", "I am checking that my cards show here.", blue)
	message.Content = "-# One moment."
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
		names[post.Cause] = append(names[post.Cause], cmp.Or(kinds[post.Kind].name, "update"))
	}
	warnings := make([]string, len(causes))
	for i, cause := range causes {
		warnings[i] = fmt.Sprintf("⚠️ %s could not be posted (%s). %s", phrase.Plural(len(names[cause]), "message"),
			strings.Join(slices.Compact(slices.Sorted(slices.Values(names[cause]))), ", "), causeTexts[cause])
	}
	return clip(lines(warnings...), discord.MaxFieldValue)
}
