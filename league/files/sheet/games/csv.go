package games

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"podium/league/phrase"
)

// ReadCSV reads text with commas, semicolons, tabs or bars between its cells.
func ReadCSV(text []byte, o Options) (*Results, error) {
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	var grids []*grid
	for _, separator := range ",;\t|" {
		grids = append(grids, csvGrid(text, separator).peek())
	}
	slices.SortStableFunc(grids, func(a, b *grid) int { return b.regularity() - a.regularity() })
	if len(grids[0].head) == 0 && len(bytes.TrimSpace(text)) == 0 {
		return nil, phrase.Refuse("The file is empty.")
	}
	var first error
	for _, g := range grids {
		l, err := findLayout(g, o.Columns)
		if err == nil {
			return readLayouts([]*layout{l}, o, false)
		}
		if first == nil {
			first = err
		}
		if o.Columns != "" || asksOfGames(err) {
			break
		}
	}
	return nil, first
}

// regularity is highest for the separator that splits the first row and the most others.
func (g *grid) regularity() int {
	return headColumns*count(g.head, func(r row) bool { return len(r.cells) > 1 }) + sample(g.head).width()
}

func csvReader(r io.Reader, separator rune) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.LazyQuotes, reader.TrimLeadingSpace = true, separator != '\t'
	return reader
}

func csvGrid(text []byte, separator rune) *grid {
	return &grid{separator: separator, rows: func(yield func(row, error) bool) {
		// Titles are taken line by line, as a quotation mark in one would swallow the rows below.
		titles, start := 0, 0
		for line := range bytes.Lines(text[:min(len(text), longestRow)]) {
			cells, _ := csvReader(bytes.NewReader(line), separator).Read()
			if titles == headRows || len(cells) > 1 || start+len(line) == longestRow {
				break
			}
			titles, start = titles+1, start+len(line)
			if !yield(newRow(titles, cells), nil) {
				return
			}
		}
		source := &rationed{Reader: bytes.NewReader(text[start:])}
		for reader := csvReader(source, separator); ; source.taken = 0 {
			offset := start + int(reader.InputOffset())
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				yield(row{}, LineAt(text, offset).Refuse("%s Is a quotation mark left open?", phrase.Of(err)))
				return
			}
			line, _ := reader.FieldPos(0)
			if !yield(newRow(titles+line, cells), nil) {
				return
			}
		}
	}}
}

// LineAt is the spot of a byte of some text.
func LineAt(text []byte, offset int) Spot {
	return Spot{Line: 1 + bytes.Count(text[:offset], []byte("\n"))}
}

// swallowsRows reports whether a cell runs on over the rows below it.
func (l *layout) swallowsRows(cell string) bool {
	return l.separator != 0 && strings.Contains(cell, "\n") && strings.Count(cell, string(l.separator)) >= l.width-1
}

const longestRow = 256 << 10

// rationed stops the parser from taking a whole file as one row, which would fill the memory.
type rationed struct {
	io.Reader
	taken int // since the row began
}

var errLongRow = phrase.Refuse("the row is longer than 256 KiB.")

func (r *rationed) Read(p []byte) (int, error) {
	if r.taken >= longestRow {
		return 0, errLongRow
	}
	n, err := r.Reader.Read(p[:min(len(p), longestRow)])
	r.taken += n
	return n, err
}
