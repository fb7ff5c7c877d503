package view

import (
	"bytes"
	"image/png"
	"slices"
	"testing"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/progress"
	"podium/league/rules/bracket"
)

// drawn checks that a message's picture is drawn under the name that it gives.
func drawn(t *testing.T, m discord.Message, draw func() ([]discord.File, error)) []byte {
	t.Helper()
	files, err := draw()
	if err != nil || len(files) != 1 || !slices.ContainsFunc(m.Embeds, func(e *discordgo.MessageEmbed) bool {
		return e.Image != nil && e.Image.URL == "attachment://"+files[0].Name
	}) {
		t.Fatalf("drew %d files, %v", len(files), err)
	}
	if _, err := png.DecodeConfig(bytes.NewReader(files[0].Data)); err != nil {
		t.Fatal(err)
	}
	return files[0].Data
}

func TestBracketFillsAndCrowns(t *testing.T) {
	l := fivePlayers(t)
	moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 3}) })
	m, draw := english.bracketMessage(l)
	shows(t, textOf(t, m), "**Top 3** · single elimination", "**Semifinal**\n`2` Cyrus vs `3` Bo", "**Final**\n`1` Ana vs …")
	before := drawn(t, m, draw)

	playStage(t, l)
	shows(t, reader(t)(english.Pairings(l, l.Entrant(1), 0, 0)), "**Final**\n`1` Ana vs `2` Cyrus ◀ you", "`2` **Cyrus** 2-1 `3` Bo", "[◀ Round 2]")
	lacks(t, textOf(t, english.pairingsMessages(l, 0)...), "Semifinal")
	if !bytes.Equal(before, drawn(t, m, draw)) {
		t.Error("the picture reads the league while it is drawn")
	}

	playStage(t, l)
	m, _ = english.bracketMessage(l)
	shows(t, textOf(t, m), "🏆 **Ana** wins", "`1` **Ana** 2-1 `2` Cyrus")
	posts, draw := english.finalMessages(l)
	shows(t, textOf(t, posts...), "🏆 **Ana** is the champion!\nWon the final against Cyrus.", "Bo · Top 3", "**5.** Emeka\n`  3 1-1-0 50.0 50.0 50.0`\n\n-# OMW%", "[Start next season]")
	drawn(t, posts[0], draw)
}

func TestLargestPlayoffsFitAndStayReachable(t *testing.T) {
	for preset, style := range map[string]bracket.Style{"swiss": bracket.Double, "mmta": bracket.Pods} {
		l := extremeLeague(t, 64, 2, preset)
		moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 64, Style: style}) })
		pages := func() string {
			return allPages(t, 20, func(page int) (discord.Message, error) { return english.Pairings(l, l.Entrant(1), 0, page) })
		}
		namesEveryone(t, l, pages())
		for more := true; more; more = playStage(t, l) {
			m, _ := english.bracketMessage(l)
			shows(t, textOf(t, m), "Press All tables for the rest.", "[All tables]")
		}
		seats := 0
		for _, table := range l.PlayoffTables() {
			seats += len(table.Seats)
		}
		if shown := len(playerNumber.FindAllString(pages(), -1)); shown != seats {
			t.Errorf("%s shows %d of %d seats", style, shown, seats)
		}
	}
}

func TestPlayoffWithNoKnownBracketIsText(t *testing.T) {
	l := fivePlayers(t)
	moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: 2}) })
	l.Playoff().Style, l.PlayoffTables()[0].Slot = "", 0
	m, draw := english.bracketMessage(l)
	shows(t, textOf(t, m), "**Playoff round 1**\n`1` Ana vs `2` Cyrus")
	if draw != nil || m.Embeds[0].Image != nil {
		t.Error("there is a picture")
	}
}
