package view

import (
	"cmp"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
)

// LogPageSize is how many lines of the audit trail a page holds.
const LogPageSize = 12

// Log is a page of the audit trail, from 1, newest first.
func (w Writer) Log(leagueID int64, leagueName string, entries []league.LogEntry, page, total int) discord.Message {
	var all []string
	for _, entry := range entries {
		actor := cmp.Or(entry.Actor.Name, "Podium")
		text := w.say("-# %s · %s\n%s", entry.At, actor, entry.Text)
		all = append(all, fit(text, discord.MaxEmbedDescription/LogPageSize-1, partElements))
	}
	pages := max(1, (total+LogPageSize-1)/LogPageSize)
	newer := button(w.label("Newer"), discordgo.SecondaryButton, ShowLog, leagueID, page-1)
	older := button(w.label("Older"), discordgo.SecondaryButton, ShowLog, leagueID, page+1)
	newer.Disabled, older.Disabled = page <= 1, page >= pages
	message := listing{Writer: w, title: w.label("%s: log", leagueName), items: all, colour: grey}.page()
	message.Rows = rows(newer, older)
	setFooter(&message, w.label("Page %s of %s", page, pages))
	return message
}
