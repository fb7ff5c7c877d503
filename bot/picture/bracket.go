package picture

import (
	"fmt"
	"slices"
	"strconv"

	"podium/league/phrase"
	"podium/league/rules/bracket"
)

var styleNames = map[bracket.Style]phrase.Phrase{
	bracket.Single: phrase.Say("single elimination"),
	bracket.Double: phrase.Say("double elimination"),
	bracket.Pods:   phrase.Say("pods"),
}

// Bracket draws a playoff. Seeds holds its players, the first seed first, and
// scores may hold game wins by slot ID and seed. Champion is the seed with the
// title, or 0: winning the last table does not always give it. A bracket that
// is too large for a phone shows the rounds that matter now, with every table in play.
func Bracket(
	printer phrase.Printer, title string, b *bracket.Bracket, seeds []Player, scores map[int]map[int]int, champion int,
) ([]byte, error) {
	if len(seeds) < b.Size {
		return nil, fmt.Errorf("a bracket of %d has only %d players", b.Size, len(seeds))
	}
	l := arrange(b)
	return render(printer, l.height(), func(c *canvas) {
		drawing{c, b, seeds, scores, champion}.draw(titleOr(title, c.say("Playoffs")), l)
	})
}

func (d drawing) draw(title string, l *layout) {
	if d.champion != 0 {
		d.header(title, d.say("Champion: %s", d.name(d.champion)), gold)
	} else {
		d.header(title, d.printer.Text(summary(d.bracket)), muted)
	}
	for _, h := range l.headings {
		d.write(d.printer.Text(h.name), point{h.x + 1, h.middle()}, left, h.w, pen{typeface{smallText, true}, muted})
	}
	for _, ends := range l.branches {
		from, to := ends[0], ends[1]
		bend := (from.right() + to.x) / 2
		d.line(1.2, ruleColor, point{from.right(), from.middle()}, point{bend, from.middle()}, point{bend, to.middle()}, point{to.x, to.middle()})
	}
	for _, c := range l.cards {
		d.card(c, l.rowHeight)
	}
	d.footer(l)
}

// summary names the cut and, during its first stage, the seeds that skip it, as
// they may not be in the picture yet.
func summary(b *bracket.Bracket) phrase.Phrase {
	text := phrase.Say("Top %s · %s", b.Size, styleNames[b.Style])
	first := roundsOf(b.Slots)[0]
	switch byes := b.Size - len(first)*len(first[0].Seeds); {
	case byes == 0 || !slices.ContainsFunc(first, undecided):
		return text
	case byes == 1:
		return phrase.Join(" · ", text, phrase.Say("seed 1 has a bye"))
	default:
		return phrase.Join(" · ", text, phrase.Say("seeds 1–%s have byes", byes))
	}
}

type drawing struct {
	*canvas
	bracket  *bracket.Bracket
	seeds    []Player
	scores   map[int]map[int]int
	champion int
}

func (d drawing) name(seed int) string { return d.seeds[seed-1].label(d.say("Seed %s", seed)) }

func (d drawing) footer(l *layout) {
	y, small := l.bottom+footerHeight/2-3, pen{typeface{size: smallText}, muted}
	if d.bracket.Champion() == 0 {
		d.fill(box{margin, y - 5, 2.5, 10}, 1, accent)
		d.write(d.say("to play now"), point{margin + 7, y}, left, width, small)
	}
	if shown, all := len(l.cards), len(d.bracket.Slots); shown < all {
		d.write(d.say("%s of %s tables shown", shown, all), point{width - margin, y}, right, width, small)
	}
}

func (d drawing) card(c card, rowHeight float64) {
	d.fill(c.box, 3, cardFill)
	// Text grows with the row, unless that would cost a narrow card its letters.
	size := max(smallText, min(rowHeight*0.68, c.w/9, 15))
	awaited := d.awaited(c.slot)
	for i, seed := range c.slot.Seeds {
		row := box{c.x, c.y + float64(i)*rowHeight, c.w, rowHeight}
		if seed == 0 {
			d.write(awaited[0], point{row.x + 5, row.middle()}, left, row.w-8, pen{typeface{size: smallText}, muted})
			awaited = awaited[1:]
			continue
		}
		d.seat(c.slot, seed, row, size)
	}
	if inPlay(c.slot) {
		d.fill(box{c.x, c.y, 2.5, c.h}, 1, accent)
	}
}

// awaited says, for each unknown seat and more, who will fill it. It names the
// side where no branch is drawn to it.
func (d drawing) awaited(slot bracket.Slot) []string {
	var labels []string
	for _, id := range slot.Feeders {
		switch feeder := d.bracket.Slots[id-1]; {
		case !undecided(feeder) || d.bracket.Style != bracket.Double:
		case !feeder.Losers && (slot.Losers || slot.Joins):
			labels = append(labels, d.say("from winners' side"))
		case feeder.Losers && !slot.Losers:
			labels = append(labels, d.say("from losers' side"))
		}
	}
	for range slot.Seeds {
		labels = append(labels, d.say("to be decided"))
	}
	return labels
}

func (d drawing) seat(slot bracket.Slot, seed int, row box, size float64) {
	ink := pen{typeface{size: size}, bright}
	switch {
	case seed == slot.Winner:
		d.fill(row, 3, winnerFill)
		if slot.ID == len(d.bracket.Slots) && seed == d.champion {
			ink.color = gold
		}
	case slot.Winner != 0:
		ink.color = muted
	}
	small := pen{typeface{size: smallText}, muted}
	seedRoom := d.measure(strconv.Itoa(d.bracket.Size), small.typeface)
	nameLeft, nameRight, y := row.x+seedRoom+9, row.right()-3, row.middle()
	d.write(strconv.Itoa(seed), point{nameLeft - 4, y}, right, row.w, small)

	// A score or a tick marks the winner for those who cannot see the tint.
	if scores := d.scores[slot.ID]; len(scores) > 0 {
		games, heavy := strconv.Itoa(scores[seed]), pen{typeface{size, seed == slot.Winner}, ink.color}
		d.write(games, point{nameRight - 1, y}, right, row.w, heavy)
		nameRight -= d.measure(games, heavy.typeface) + 4
	} else if seed == slot.Winner {
		d.line(1.5, ink.color, point{nameRight - 9, y}, point{nameRight - 6.5, y + 3}, point{nameRight - 2, y - 3.5})
		nameRight -= 11
	}
	d.write(d.name(seed), point{nameLeft, y}, left, nameRight-nameLeft, ink)
}
