package picture

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"podium/league/phrase"
	"podium/league/rules/bracket"
)

func players(n int) []Player {
	var all []Player
	for i := range n {
		all = append(all, Player{Name: fmt.Sprintf("Player %d", i+1), Username: fmt.Sprintf("user%d", i+1)})
	}
	return all
}

// decode checks what every picture owes a phone: it is opaque and not too tall.
func decode(t *testing.T, encoded []byte, err error) *image.RGBA {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := png.Decode(bytes.NewReader(encoded))
	if err != nil {
		t.Fatal(err)
	}
	opaque, ok := decoded.(*image.RGBA)
	if size := decoded.Bounds().Size(); !ok || !opaque.Opaque() || size.Y*3 > size.X*4 || len(encoded) > 1<<20 {
		t.Fatalf("got a %T of %v in %d bytes", decoded, size, len(encoded))
	}
	return opaque
}

func drawBracket(t *testing.T, b *bracket.Bracket, seeds []Player, scores map[int]map[int]int) *image.RGBA {
	t.Helper()
	encoded, err := Bracket(phrase.English, "League", b, seeds, scores, b.Champion())
	return decode(t, encoded, err)
}

func (b box) pixels() image.Rectangle {
	return image.Rect(int(b.x*scale), int(b.y*scale), int(b.right()*scale), int(b.bottom()*scale))
}

// changed returns the smallest rectangle that holds every difference.
func changed(a, b *image.RGBA) image.Rectangle {
	var area image.Rectangle
	for i := range min(len(a.Pix), len(b.Pix)) {
		if x, y := i%a.Stride/4, i/a.Stride; a.Pix[i] != b.Pix[i] {
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return area
}

func TestLabels(t *testing.T) {
	for player, want := range map[Player]string{
		{"Zoë Иванова", "zoe"}:         "Zoë Иванова",
		{"Zoe\u0308", "zoe"}:           "Zoë",
		{" Ann\n\u200bLee ", "ann"}:    "Ann Lee",
		{"田中", "tanaka"}:               "tanaka",
		{"Oko 🦌", "oko"}:               "oko",
		{"\u200b\u202e", "unseen"}:     "unseen",
		{"bad\xff", "bytes"}:           "bytes",
		{"田中", ""}:                     "Seed 3",
		{strings.Repeat("a", 999), ""}: strings.Repeat("a", longestText),
	} {
		if got := player.label("Seed 3"); got != want {
			t.Errorf("%q is labelled %q, want %q", player, got, want)
		}
	}
	for title, want := range map[string]string{"🏆 Spring ❤️ Cup": "Spring Cup", "春のリーグ 2": "Playoffs", "": "Playoffs"} {
		if got := titleOr(title, "Playoffs"); got != want {
			t.Errorf("the title %q is %q, want %q", title, got, want)
		}
	}
}

func TestEveryBracketFitsAndShowsTheTablesInPlay(t *testing.T) {
	for _, style := range []bracket.Style{bracket.Single, bracket.Double, bracket.Pods} {
		for _, size := range bracket.Sizes(style) {
			random, winners := rand.New(rand.NewPCG(1, uint64(size))), map[int]int{}
			for {
				b := bracket.Build(style, size, winners)
				checkLayout(t, b)
				playing := keep(b.Slots, inPlay)
				if len(playing) == 0 {
					break
				}
				// Some tables lag, so that several rounds are in play at once.
				for _, i := range random.Perm(len(playing))[:1+len(playing)/3] {
					winners[playing[i].ID] = playing[i].Seeds[random.IntN(len(playing[i].Seeds))]
				}
			}
		}
	}
}

func checkLayout(t *testing.T, b *bracket.Bracket) {
	l := arrange(b)
	if l.height() > tallest || b.Size <= 8 && len(l.cards) != len(b.Slots) {
		t.Fatalf("%s %d is %v high with %d of %d tables", b.Style, b.Size, l.height(), len(l.cards), len(b.Slots))
	}
	for _, slot := range b.Slots {
		if decisive := b.Champion() != 0 && slot.ID == len(b.Slots); (inPlay(slot) || decisive) && !l.shows(slot) {
			t.Fatalf("%s %d leaves out %+v", b.Style, b.Size, slot)
		}
	}
	var parts []image.Rectangle
	for _, h := range l.headings {
		parts = append(parts, h.pixels().Inset(1))
	}
	for _, c := range l.cards {
		parts = append(parts, c.pixels().Inset(1))
	}
	body := box{margin, headerHeight, width - 2*margin, l.bottom - headerHeight}.pixels()
	for i, part := range parts {
		if !part.In(body) || slices.ContainsFunc(parts[:i], part.Overlaps) {
			t.Fatalf("%s %d: %v is out of place or overlaps", b.Style, b.Size, part)
		}
	}
}

func TestLongNameStaysInItsRow(t *testing.T) {
	for style, size := range map[bracket.Style]int{bracket.Single: 64, bracket.Double: 8, bracket.Pods: 16} {
		b, seeds := bracket.Build(style, size, nil), players(size)
		before := drawBracket(t, b, seeds, nil)
		seeds[0].Name = strings.Repeat("W", 32)
		l := arrange(b)
		row := l.cards[0].box
		row.h = l.rowHeight
		if area := changed(before, drawBracket(t, b, seeds, nil)); area.Empty() || !area.In(row.pixels()) {
			t.Errorf("%s: the name covers %v, and its row is %v", style, area, row.pixels())
		}
	}
}

func TestScoresAreDrawnOnTheirTable(t *testing.T) {
	b := bracket.Build(bracket.Single, 4, map[int]int{2: 3})
	swept := drawBracket(t, b, players(4), map[int]map[int]int{2: {3: 2}})
	contested := drawBracket(t, b, players(4), map[int]map[int]int{2: {3: 2, 2: 1}})
	if area, table := changed(swept, contested), arrange(b).cards[1].pixels(); area.Empty() || !area.In(table) {
		t.Errorf("the score covers %v, and its table is %v", area, table)
	}
}

func TestConcurrentDrawingsAgree(t *testing.T) {
	b := bracket.Build(bracket.Double, 2, map[int]int{1: 1, 2: 2, 3: 2})
	var drawn [4][]byte
	var failed [4]error
	var all sync.WaitGroup
	for i := range drawn {
		all.Go(func() { drawn[i], failed[i] = Bracket(phrase.English, "League", b, players(2), nil, 0) })
	}
	all.Wait()
	decode(t, drawn[0], failed[0])
	for i := range drawn {
		if !bytes.Equal(drawn[i], drawn[0]) {
			t.Errorf("drawing %d differs from the first", i)
		}
	}
}

// season has the players swap places each round; the last of them enters late.
func season(leaders, rounds, spacing int) []Line {
	var lines []Line
	for i, player := range players(leaders) {
		line := Line{Player: player}
		for roundsLeft := rounds - 1; roundsLeft >= 0; roundsLeft-- {
			line.Ranks = append(line.Ranks, 1+(i+roundsLeft)%leaders*spacing)
		}
		lines = append(lines, line)
	}
	if rounds > 1 {
		lines[leaders-1].Ranks[0] = 0
	}
	return lines
}

func TestChartMarksEachRank(t *testing.T) {
	for _, lines := range [][]Line{season(1, 1, 1), season(8, 8, 1), season(8, 64, 1), season(3, 5, 2000)} {
		encoded, err := RankChart(phrase.English, "League", lines)
		chart, p := decode(t, encoded, err), newPlot(lines)
		for i, line := range lines {
			for round := p.rounds; round >= 1; round -= p.step {
				rank := line.Ranks[round-1]
				if rank == 0 {
					continue
				}
				if got := chart.RGBAAt(int(p.roundX(round)*scale), int(p.rankY(rank)*scale)); got != looks[i].color {
					t.Errorf("%d rounds: %s at rank %d in round %d is %v, want %v", p.rounds, line.Name, rank, round, got, looks[i].color)
				}
			}
		}
	}
}

func TestChartMarksTheChampionAndADropBesideTheirNames(t *testing.T) {
	draw := func(lines []Line) *image.RGBA {
		encoded, err := RankChart(phrase.English, "League", lines)
		return decode(t, encoded, err)
	}
	for name, mark := range map[string]func(*Line){
		"champion": func(l *Line) { l.Champion = true }, "drop": func(l *Line) { l.Dropped = true },
	} {
		lines := season(4, 3, 1)
		plain, p := draw(lines), newPlot(lines)
		mark(&lines[0])
		label := box{p.right(), p.y - labelHeight/2, labelRoom + 1, labelHeight}.pixels()
		if area := changed(plain, draw(lines)); area.Empty() || !area.In(label) {
			t.Errorf("the %s's mark covers %v, and the name is at %v", name, area, label)
		}
	}
}

func TestACanvasIsNeverTallerThanAPhoneShows(t *testing.T) {
	encoded, err := render(phrase.English, 1e9, func(c *canvas) { c.line(2, gold, point{-50, -50}, point{900, 2000}) })
	if got := decode(t, encoded, err).RGBAAt(150*scale, 382*scale); got != gold {
		t.Errorf("a line that runs off the canvas is %v on it", got)
	}
}

func TestChartLabelsKeepApart(t *testing.T) {
	for _, spacing := range []int{0, 1, 3, 500} {
		lines := season(8, 3, spacing)
		p := newPlot(lines)
		heights := p.labelHeights(lines)
		for i, y := range heights[1:] {
			if y-heights[i] < labelHeight-0.01 || y > p.bottom()+0.01 {
				t.Errorf("ranks %d apart: labels at %v in a plot that ends at %v", spacing, heights, p.bottom())
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, lines := range [][]Line{nil, {{Ranks: []int{0, 0}}}, season(9, 2, 1)} {
		if _, err := RankChart(phrase.English, "League", lines); err == nil {
			t.Errorf("a chart of %v was drawn", lines)
		}
	}
	if _, err := Bracket(phrase.English, "League", bracket.Build(bracket.Single, 4, nil), players(3), nil, 0); err == nil {
		t.Error("a bracket with a player missing was drawn")
	}
}

// The ratios are those of WCAG 2 for text and for graphics.
func TestContrast(t *testing.T) {
	luminance := func(c color.RGBA) float64 {
		linear := func(v uint8) float64 { return math.Pow((float64(v)/255+0.055)/1.055, 2.4) }
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
	}
	check := func(ink, paper color.RGBA, least float64) {
		if ratio := (luminance(ink) + 0.05) / (luminance(paper) + 0.05); ratio < least {
			t.Errorf("%v on %v has a contrast of %.2f, want %v", ink, paper, ratio, least)
		}
	}
	for _, paper := range []color.RGBA{background, cardFill, winnerFill} {
		for _, ink := range []color.RGBA{bright, muted, gold} {
			check(ink, paper, 4.5)
		}
	}
	for _, l := range looks {
		check(l.color, background, 3)
	}
}

func BenchmarkLargestBracket(b *testing.B) {
	largest, seeds := bracket.Build(bracket.Double, 64, nil), players(64)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Bracket(phrase.English, "League", largest, seeds, nil, 0); err != nil {
			b.Fatal(err)
		}
	}
}
