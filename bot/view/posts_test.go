package view

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/progress"
	"podium/league/report"
)

func TestAConfirmedReportKeepsItsPostAfterTheFinish(t *testing.T) {
	l := newLeague(t, 2, "swiss")
	moderate(t, l, func(e *league.Edit) error { _, err := progress.Pair(e, false); return err })
	for name, score := range map[string]string{"Ana": "2-1", "Bo": "1-2"} {
		editAs(t, l, league.Member{Account: name, Name: name}, func(e *league.Edit) error {
			return report.Submit(e, e.TablesIn(1)[0], league.Typed{Text: score})
		})
	}
	post := league.Post{Kind: league.PostReport, Table: l.TablesIn(1)[0].ID, Report: l.TablesIn(1)[0].Reports[0].ID}
	shows(t, english.Post(l, post, "")[0].Content, "Ana won 2-1")
	moderate(t, l, progress.Finish)
	shows(t, english.Post(l, post, "")[0].Content, "Ana won 2-1")
}

func TestMentionsComeFirstAndFit(t *testing.T) {
	text := strings.Repeat("x", 500)
	var calls []call
	for count := range 250 {
		all, pinged := pinging(calls, text, discordgo.Button{Label: "Join"}), 0
		for _, piece := range all {
			if pinged += len(piece.PingUsers); discord.Length(piece.Content) > discord.MaxContent || piece.Content == "" {
				t.Fatalf("with %d mentions, a message has %d characters", count, discord.Length(piece.Content))
			}
		}
		if last := all[len(all)-1]; pinged != count || !strings.HasSuffix(last.Content, text) || len(last.Rows) != 1 {
			t.Fatalf("of %d, %d are pinged, and the last message is %+v", count, pinged, last)
		}
		account := fmt.Sprintf("%019d", count)
		calls = append(calls, call{"<@" + account + ">", []string{account}})
	}
}
