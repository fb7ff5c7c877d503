package picture

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"

	"podium/league/phrase"
)

// Line is one player's way through the standings.
type Line struct {
	Player
	// Ranks has the rank after each round, or 0 while the player was not in.
	Ranks []int
	// A champion has a star by their name, and a player who dropped has "(dropped)".
	Champion, Dropped bool
}

func (l Line) lastRank() int {
	for _, rank := range slices.Backward(l.Ranks) {
		if rank > 0 {
			return rank
		}
	}
	return 0
}

// A look tells a line from the others by shape as well as by colour.
type look struct {
	color   color.RGBA
	corners int
	turn    float64
}

// The colours are Okabe and Ito's for colour-blind readers, with white for
// black and the blue lightened for a dark background.
var looks = [...]look{
	{rgb(0xf0e442), 24, 0},
	{rgb(0x56b4e9), 4, 0},
	{rgb(0xd55e00), 3, 0},
	{rgb(0xffffff), 4, math.Pi / 4},
	{rgb(0x009e73), 3, math.Pi},
	{rgb(0xe69f00), 4, 0},
	{rgb(0xcc79a7), 24, 0},
	{rgb(0x3a7fe0), 4, math.Pi / 4},
}

const (
	// leadingRanks get an even step each; lower ranks are squeezed below them.
	leadingRanks = len(looks)
	rankStep     = 24.0
	squeezedRoom = 84.0
	labelRoom    = 112.0
	labelHeight  = 16.0
	// More rounds than mostRounds make a tangle on a phone.
	mostRounds = 13
)

// RankChart draws the ranks of up to 8 players by round, each line named at
// its end. A long season is shown by evenly spaced rounds that end at the last.
func RankChart(printer phrase.Printer, title string, lines []Line) ([]byte, error) {
	if len(lines) > len(looks) {
		return nil, fmt.Errorf("a rank chart holds %d players, not %d", len(looks), len(lines))
	}
	lines = keep(lines, func(l Line) bool { return l.lastRank() > 0 })
	if len(lines) == 0 {
		return nil, errors.New("a rank chart needs a player with a rank")
	}
	slices.SortStableFunc(lines, func(a, b Line) int { return cmp.Compare(a.lastRank(), b.lastRank()) })

	p := newPlot(lines)
	return render(printer, p.bottom()+42, func(c *canvas) {
		c.header(titleOr(title, c.say("Standings")), printer.Text(p.subtitle()), muted)
		p.drawAxes(c)
		p.drawLines(c, lines)
		p.drawNames(c, lines)
	})
}

func (p plot) drawNames(c *canvas, lines []Line) {
	crowned := slices.ContainsFunc(lines, func(l Line) bool { return l.Champion })
	for i, y := range p.labelHeights(lines) {
		line, x := lines[i], p.right()+9
		// A name that is not beside its line's end repeats the line's mark.
		if len(line.Ranks) < p.rounds || line.Ranks[p.rounds-1] <= 0 || y != p.rankY(line.lastRank()) {
			looks[i].mark(c, point{x + 4, y})
			x += 12
		}
		ink, end := pen{typeface{12.5, i == 0 && !crowned}, bright}, width-margin
		switch {
		case line.Champion:
			ink.bold, ink.color = true, gold
			c.star(point{x + 6, y}, 6.5, gold)
			x += 15
		case line.Dropped:
			note := " " + c.say("(dropped)")
			small := pen{typeface{size: 9}, muted}
			c.write(note, point{end, y}, right, width, small)
			ink.bold, ink.color = false, muted
			end -= c.measure(note, small.typeface)
		}
		c.write(line.label(c.say("Rank %s", line.lastRank())), point{x, y}, left, end-x, ink)
	}
}

// A plot is the area that the lines run in, with its scales.
type plot struct {
	box
	rounds, worstRank int
	// step is how many rounds apart the shown ones are.
	step int
}

func newPlot(lines []Line) plot {
	p := plot{worstRank: len(lines)}
	for _, line := range lines {
		p.rounds, p.worstRank = max(p.rounds, len(line.Ranks)), max(p.worstRank, slices.Max(line.Ranks))
	}
	p.step = (p.rounds + mostRounds - 1) / mostRounds
	p.x, p.y = margin+12+6*float64(len(strconv.Itoa(p.worstRank))), headerHeight+14
	p.w = width - margin - labelRoom - p.x
	p.h = max(p.rankY(p.worstRank), slices.Max(p.labelHeights(lines))) - p.y
	return p
}

func (p plot) subtitle() phrase.Phrase {
	if p.step == 1 {
		return phrase.Say("Rank after each round")
	}
	return phrase.Say("Rank every %s rounds", p.step)
}

func (p plot) firstRound() int { return (p.rounds-1)%p.step + 1 }

func (p plot) roundX(round int) float64 {
	if p.rounds == 1 {
		return p.right()
	}
	return p.x + p.w*float64(round-p.firstRound())/float64(p.rounds-p.firstRound())
}

func (p plot) rankY(rank int) float64 {
	y := p.y + rankStep*float64(min(rank, leadingRanks)-1)
	if rank <= leadingRanks {
		return y
	}
	doublings := func(rank int) float64 { return math.Log2(float64(rank) / float64(leadingRanks)) }
	return y + squeezedRoom*doublings(rank)/max(1, doublings(p.worstRank))
}

// labelHeights sets each name level with its line's end, or as much lower as
// clears the name above.
func (p plot) labelHeights(lines []Line) []float64 {
	var heights []float64
	free := p.y
	for _, line := range lines {
		y := max(free, p.rankY(line.lastRank()))
		heights, free = append(heights, y), y+labelHeight
	}
	return heights
}

// markedRanks returns the leading ranks, the worst, and doublings between them
// that have room for a number.
func (p plot) markedRanks() []int {
	var ranks []int
	for rank := 1; rank <= min(leadingRanks, p.worstRank); rank++ {
		ranks = append(ranks, rank)
	}
	clearOf := func(above, below int) bool { return p.rankY(below)-p.rankY(above) >= smallText+2 }
	for rank := 2 * leadingRanks; rank > 0 && rank < p.worstRank; rank *= 2 {
		if clearOf(ranks[len(ranks)-1], rank) && clearOf(rank, p.worstRank) {
			ranks = append(ranks, rank)
		}
	}
	if p.worstRank > leadingRanks {
		ranks = append(ranks, p.worstRank)
	}
	return ranks
}

func (p plot) drawAxes(c *canvas) {
	small := pen{typeface{size: smallText}, muted}
	for _, rank := range p.markedRanks() {
		y := p.rankY(rank)
		c.line(0.8, cardFill, point{p.x - 4, y}, point{p.right(), y})
		c.write(strconv.Itoa(rank), point{p.x - 10, y}, right, width, small)
	}
	for round := p.firstRound(); round <= p.rounds; round += p.step {
		c.write(strconv.Itoa(round), point{p.roundX(round), p.bottom() + 16}, centred, width, small)
	}
	c.write(c.say("Round"), point{(p.roundX(p.firstRound()) + p.right()) / 2, p.bottom() + 30}, centred, width, small)
}

// runs returns a line's points, broken at each round that has no rank.
func (p plot) runs(line Line) [][]point {
	runs := [][]point{nil}
	for round := p.firstRound(); round <= len(line.Ranks); round += p.step {
		if last, rank := len(runs)-1, line.Ranks[round-1]; rank > 0 {
			runs[last] = append(runs[last], point{p.roundX(round), p.rankY(rank)})
		} else {
			runs = append(runs, nil)
		}
	}
	return runs
}

// drawLines puts the leader on top of the others, and every mark on top of the
// lines.
func (p plot) drawLines(c *canvas, lines []Line) {
	for i, line := range slices.Backward(lines) {
		for _, run := range p.runs(line) {
			// An edge of background keeps crossing lines apart.
			c.line(4, background, run...)
			c.line(2.2, looks[i].color, run...)
		}
	}
	for i, line := range slices.Backward(lines) {
		for _, at := range slices.Concat(p.runs(line)...) {
			looks[i].mark(c, at)
		}
	}
}

func (l look) mark(c *canvas, at point) {
	const radius = 3.6
	// Fewer corners cover less, so they reach further to look as large.
	c.polygon(l.corners, at, radius*(1+4/float64(l.corners*l.corners)), l.turn, l.color)
}
