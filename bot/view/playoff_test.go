package view

import (
	"bytes"
	"image/png"
	"slices"
	"testing"

	"podium/bot/discord"
	"podium/league"
	"podium/league/bracket"
)

// sheetDraws checks that a message's picture is drawn under the name that it gives.
func sheetDraws(t *testing.T, m discord.Message, draw func() ([]discord.File, error)) []byte {
	t.Helper()
	files, err := draw()
	if err != nil || len(files) != 1 || !slices.ContainsFunc(m.Embeds, func(e discord.Embed) bool { return e.Image == files[0].Name }) {
		t.Fatalf("drew %d files, %v", len(files), err)
	}
	if _, err := png.DecodeConfig(bytes.NewReader(files[0].Data)); err != nil {
		t.Fatal(err)
	}
	return files[0].Data
}

func TestBracketFillsAndCrowns(t *testing.T) {
	l := sheetFive(t)
	sheetRule(t, l, func(e *league.Edit) error { return e.Cut(league.CutRequest{Size: 3}) })
	m, draw := Bracket(l)
	sheetShows(t, sheetText(t, m), "**Top 3** · single elimination", "**Semifinal**\n`2` Cyrus vs `3` Bo", "**Final**\n`1` Ana vs …")
	before := sheetDraws(t, m, draw)

	sheetPlayoffStage(t, l)
	sheetShows(t, sheetReader(t)(Pairings(l, l.Entrant(1), 0, 0)), "**Final**\n`1` Ana vs `2` Cyrus ◀ you", "`2` **Cyrus** 2-1 `3` Bo", "[◀ Round 2]")
	sheetLacks(t, sheetText(t, PairingsPosts(l, 0)...), "Semifinal")
	if !bytes.Equal(before, sheetDraws(t, m, draw)) {
		t.Error("the picture reads the league while it is drawn")
	}

	sheetPlayoffStage(t, l)
	m, _ = Bracket(l)
	sheetShows(t, sheetText(t, m), "🏆 **Ana** wins", "`1` **Ana** 2-1 `2` Cyrus")
	posts, draw := Final(l)
	sheetShows(t, sheetText(t, posts...), "🏆 **Ana** is the champion!\nWon the final against Cyrus.", "Bo · Top 3", "` Emeka\n\n-# OMW%", "[Start next season]")
	sheetDraws(t, posts[0], draw)
}

func TestLargestPlayoffsFitAndStayReachable(t *testing.T) {
	for preset, style := range map[string]bracket.Style{"swiss": bracket.Double, "mmta": bracket.Pods} {
		l := sheetExtreme(t, 64, 2, preset)
		sheetRule(t, l, func(e *league.Edit) error { return e.Cut(league.CutRequest{Size: 64, Style: style}) })
		pages := func() string {
			return sheetPages(t, 20, func(page int) (discord.Message, error) { return Pairings(l, l.Entrant(1), 0, page) })
		}
		sheetNamesEveryone(t, l, pages())
		for more := true; more; more = sheetPlayoffStage(t, l) {
			m, _ := Bracket(l)
			sheetShows(t, sheetText(t, m), "Press All tables for the rest.", "[All tables]")
		}
		seats := 0
		for _, table := range l.PlayoffTables() {
			seats += len(table.Seats)
		}
		if shown := len(sheetPlayerNumber.FindAllString(pages(), -1)); shown != seats {
			t.Errorf("%s shows %d of %d seats", style, shown, seats)
		}
	}
}

func TestPlayoffWithNoKnownBracketIsText(t *testing.T) {
	l := sheetFive(t)
	sheetRule(t, l, func(e *league.Edit) error { return e.Cut(league.CutRequest{Size: 2}) })
	l.Playoff().Style, l.PlayoffTables()[0].Slot = "", 0
	m, draw := Bracket(l)
	sheetShows(t, sheetText(t, m), "**Playoff round 1**\n`1` Ana vs `2` Cyrus")
	if draw != nil || m.Embeds[0].Image != "" {
		t.Error("there is a picture")
	}
}
