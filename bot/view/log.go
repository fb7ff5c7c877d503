package view

import (
	"fmt"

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
		actor := "Podium"
		if entry.Actor.Name != "" {
			actor = Text(entry.Actor.Name)
		}
		all = append(all, fit(fmt.Sprintf("-# %s · %s\n%s", When(entry.At), actor, w.Phrase(entry.Text)), discord.MaxEmbedDescription/LogPageSize-1, partElements))
	}
	pages := max(1, (total+LogPageSize-1)/LogPageSize)
	newer, older := button("Newer", discordgo.SecondaryButton, ShowLog, leagueID, page-1), button("Older", discordgo.SecondaryButton, ShowLog, leagueID, page+1)
	newer.Disabled, older.Disabled = page <= 1, page >= pages
	message := listing{Writer: w, title: leagueName + ": log", items: all, colour: grey}.page()
	message.Rows = rows(newer, older)
	setFooter(&message, fmt.Sprintf("Page %d of %d", page, pages))
	return message
}
