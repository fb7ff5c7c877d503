package picture

import (
	"errors"
	"image/color"
	"strconv"

	"podium/league/phrase"
)

// ErrUndrawable means that a table has a name which the font cannot draw, and is better given as text.
var ErrUndrawable = errors.New("the font lacks the letters of a name")

// Standings is a table to post outside Discord.
type Standings struct {
	Title, Subtitle string
	Champion        string // may be empty
	Headings        []string
	Rows            []Row
}

// Row is a line of Standings.
type Row struct {
	Rank    int // 0 for someone unranked
	Name    string
	Figures []string // the first is the one that ranks
	Medal   bool     // it has one if its rank is high enough
	Dropped bool
	Cut     string // the name of a cut that falls below it
}

// The rows and figures that a picture has room for. With all of them it is a little squarer than 4:5, which no feed crops.
const (
	TableRows    = 16
	tableFigures = 3
	tableRow     = 22.0
	tableTop     = headerHeight + 16
)

var (
	stripe = rgb(0x20242e)
	medals = []color.RGBA{gold, rgb(0xd3d6e2), rgb(0xe5ab82)}
)

// Table draws the top of a table. No username stands in for a name, since strangers will see it.
func Table(printer phrase.Printer, s Standings) ([]byte, error) {
	rows := s.Rows[:min(len(s.Rows), TableRows)]
	for _, row := range rows {
		if nearest(row.Name) == "" {
			return nil, ErrUndrawable
		}
	}
	foot := tableTop + tableRow*float64(len(rows))
	return render(printer, foot+26, func(c *canvas) {
		if champion := nearest(s.Champion); champion != "" {
			c.header(titleOr(s.Title, c.say("Standings")), c.say("Champion: %s", champion), gold)
		} else {
			c.header(titleOr(s.Title, c.say("Standings")), nearest(s.Subtitle), muted)
		}
		edges := c.headings(s.Headings[:min(len(s.Headings), tableFigures)], rows)
		for i, row := range rows {
			line := box{margin, tableTop + tableRow*float64(i), width - 2*margin, tableRow}
			if i%2 == 0 {
				c.fill(line, 4, stripe)
			}
			c.row(row, line, edges)
			if row.Cut != "" {
				c.write("— "+row.Cut, point{width / 2, foot + 13}, centred, width, pen{typeface{size: 9}, accent})
			}
		}
		small := pen{typeface{size: 9}, muted}
		if len(s.Rows) > len(rows) {
			c.write(c.say("The first %s of %s", len(rows), len(s.Rows)), point{margin + 4, foot + 13}, left, width, small)
		}
		c.write(c.say("Made with Podium"), point{width - margin - 6, foot + 13}, right, width, small)
	})
}

// headings writes them from the right. It returns the right edges of the names and then of each column.
func (c *canvas) headings(headings []string, rows []Row) []float64 {
	const gap = 12
	edges, small := make([]float64, len(headings)+1), pen{typeface{9, true}, muted}
	edges[len(headings)] = width - margin - 6
	for i := len(headings) - 1; i >= 0; i-- {
		room := c.measure(headings[i], small.typeface)
		for _, row := range rows {
			room = max(room, c.measure(row.Figures[i], figurePen(i).typeface))
		}
		c.write(headings[i], point{edges[i+1], tableTop - 8}, right, width, small)
		edges[i] = edges[i+1] - room - gap
	}
	return edges
}

func figurePen(column int) pen {
	if column == 0 {
		return pen{typeface{12.5, true}, bright}
	}
	return pen{typeface{size: smallText}, muted}
}

func (c *canvas) row(row Row, line box, edges []float64) {
	const circle = 24
	y, rank, ink := line.middle(), "–", pen{typeface{smallText, true}, muted}
	if row.Rank > 0 {
		rank = strconv.Itoa(row.Rank)
	}
	if row.Medal && row.Rank > 0 && row.Rank <= len(medals) {
		c.polygon(circle, point{line.x + 13, y}, 8, 0, medals[row.Rank-1])
		ink.color = background
	}
	c.write(rank, point{line.x + 13, y}, centred, width, ink)
	name, ink := nearest(row.Name), pen{typeface{size: 12.5}, bright}
	if row.Dropped {
		name, ink.color = c.say("%s (dropped)", name), muted
	}
	c.write(name, point{line.x + 29, y}, left, edges[0]-line.x-29, ink)
	for i, edge := range edges[1:] {
		c.write(row.Figures[i], point{edge, y}, right, width, figurePen(i))
	}
	if row.Cut != "" {
		c.line(1, accent, point{line.x + 2, line.bottom() - 0.5}, point{line.right() - 2, line.bottom() - 0.5})
	}
}
