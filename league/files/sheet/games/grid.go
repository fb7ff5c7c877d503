package games

import (
	"iter"
	"slices"
	"strings"
)

// row is a line of a CSV file or of a sheet, with its cells trimmed and no empty ones at its end.
type row struct {
	line  int
	cells []string
}

func newRow(line int, cells []string) row {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return row{line, cells}
}

// cell counts from 1, so that a column that a file lacks is 0, and empty.
func (r row) cell(at int) string {
	if at < 1 || at > len(r.cells) {
		return ""
	}
	return r.cells[at-1]
}

func (r row) filled() int { return count(r.cells, func(cell string) bool { return cell != "" }) }

// blank takes in a rule of dashes, as under the headings of a Markdown table.
func (r row) blank() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Trim(cell, "-:=` ") != "" })
}

// grid is a CSV file or a sheet. Only its first rows are held, and the rest stream by.
type grid struct {
	name      string // of a sheet
	separator rune   // of a CSV file
	rows      iter.Seq2[row, error]
	head      []row // without blank rows
	examined  int   // cells, in the search for its headings
}

const headRows, headColumns = 200, 200

// peek fills in the head. An error in it comes up again when the rows are read.
func (g *grid) peek() *grid {
	for r, err := range g.rows {
		if err != nil || len(g.head) == headRows {
			break
		}
		if !r.blank() {
			g.head = append(g.head, row{r.line, slices.Clone(r.cells[:min(len(r.cells), headColumns)])})
		}
	}
	return g
}

// sample is some rows, by which to judge what their columns hold.
type sample []row

func (s sample) width() (most int) {
	for _, r := range s {
		most = max(most, len(r.cells))
	}
	return most
}

func (s sample) values(at int) (values []string) {
	for _, r := range s {
		if cell := r.cell(at); cell != "" {
			values = append(values, cell)
		}
	}
	return values
}

// mostly reports whether more than half of a column's values are of some kind.
func (s sample) mostly(at int, is func(string) bool) bool {
	values := s.values(at)
	return 2*count(values, is) > len(values)
}

func count[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}
