package games

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"podium/league/phrase"
)

// AllSheets asks for every sheet that holds results, in order.
const AllSheets = "all"

// MaxSize is the most bytes that a file may have once unpacked.
const MaxSize = 64 << 20

const (
	// Sheets stream by, but a workbook's text, styles and other parts are held, at many times their size.
	maxHeldSize = 8 << 20
	maxSheets   = 256
	maxCells    = 16 << 20 // empty ones included
)

// ErrTooLarge refuses a file for its size.
var ErrTooLarge = phrase.Refuse("The file is larger than %s MiB once unpacked, which is the limit.", MaxSize>>20)

var errNoWorkbook = phrase.Refuse("This is a zip archive, but not an Excel workbook that can be read. " +
	"In a spreadsheet, save the file as .xlsx or as CSV UTF-8.")

// ReadWorkbook reads an .xlsx file. A formula gives the value that was saved with it, and is never run.
func ReadWorkbook(data []byte, o Options) (*Results, error) {
	if err := checkUnpackedSize(data); err != nil {
		return nil, err
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		RawCellValue: true, UnzipSizeLimit: MaxSize, UnzipXMLSizeLimit: MaxSize,
	})
	if err != nil {
		return nil, errNoWorkbook
	}
	defer book.Close()
	names := book.GetSheetList()
	properties, err := book.GetWorkbookProps()
	switch {
	case err != nil || len(names) == 0:
		return nil, errNoWorkbook
	case len(names) > maxSheets:
		return nil, phrase.Refuse("The workbook has more than %s sheets, which is the limit.", maxSheets)
	}
	w := &workbook{File: book, tagsLeft: allowance(len(data))}
	w.costs = w.sheetCosts()
	layouts, err := chooseSheets(w, names, o)
	if err != nil {
		return nil, err
	}
	r, err := readLayouts(layouts, o, properties.Date1904 != nil && *properties.Date1904)
	if err != nil {
		return nil, err
	}
	left := slices.DeleteFunc(names, func(name string) bool {
		return slices.ContainsFunc(layouts, func(l *layout) bool { return l.name == name })
	})
	if len(left) > 0 {
		r.How = append(r.How, phrase.Say("Sheets left out: %s.", Some(left, 10, Quote)))
	}
	return r, nil
}

// IsWorkbook reports whether a file begins as a workbook does.
func IsWorkbook(data []byte) bool { return bytes.HasPrefix(data, []byte("PK\x03\x04")) }

// WorkbookSize goes by the sizes that the archive states, which unpacking holds it to.
// It gives the bytes of all its parts, and of those that are held in memory while it is read.
func WorkbookSize(data []byte) (total, held uint64, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return 0, 0, errNoWorkbook
	}
	for _, part := range archive.File {
		size, name := min(part.UncompressedSize64, MaxSize+1), strings.ToLower(part.Name)
		total += size
		if path.Dir(name) != "xl/worksheets" && path.Dir(name) != "xl/media" {
			held += size
		}
	}
	return total, held, nil
}

func checkUnpackedSize(data []byte) error {
	switch total, held, err := WorkbookSize(data); {
	case err != nil:
		return err
	case total > MaxSize:
		return ErrTooLarge
	case held > maxHeldSize:
		return phrase.Refuse("The workbook has more than %s MiB of text, styles and charts, which is the limit. "+
			"Save the sheet of results as CSV UTF-8.", maxHeldSize>>20)
	}
	return nil
}

type workbook struct {
	*excelize.File
	costs    map[string]int // of reading each sheet
	tagsLeft int
	cells    int // read so far
}

// spent is the refusal of a workbook that has had all the work that it may.
func (w *workbook) spent() error {
	switch {
	case w.tagsLeft < 0:
		return errTooMuchWork
	case w.cells > maxCells:
		return errManyCells
	}
	return nil
}

func (w *workbook) shows(name string) bool {
	visible, _ := w.GetSheetVisible(name) // a sheet whose name is no name cannot be read either
	return visible
}

func (w *workbook) grid(name string) *grid {
	return &grid{name: name, rows: func(yield func(row, error) bool) {
		rows, err := w.Rows(name)
		if err != nil {
			return // a chart, which has no cells
		}
		defer rows.Close()
		for line := 1; err == nil && w.cells <= maxCells && rows.Next(); line++ {
			var cells []string
			cells, err = rows.Columns(excelize.Options{RawCellValue: true})
			w.cells += 1 + len(cells)
			if err == nil && !yield(newRow(line, cells), nil) {
				return
			}
		}
		if w.cells > maxCells {
			yield(row{}, errManyCells)
		} else if err := cmp.Or(err, rows.Error()); err != nil {
			yield(row{}, phrase.Refuse("The sheet %s cannot be read to its end: %s.", name, excerpt(err.Error())))
		}
	}}
}

var errManyCells = phrase.Refuse("The workbook's sheets span more than %s million cells, which is the limit.", maxCells>>20)

// candidate is a sheet with its layout, or else with the question of what its columns are.
type candidate struct {
	name   string
	layout *layout
	doubt  error
}

// chooseSheets prefers games to a final table, and asks where that leaves several sheets. A hidden one is read only by its name.
func chooseSheets(w *workbook, names []string, o Options) ([]*layout, error) {
	wanted := phrase.Plain(o.Sheet)
	switch at := slices.IndexFunc(names, func(name string) bool { return phrase.Plain(name) == wanted }); {
	case at >= 0:
		names = names[at : at+1]
	case wanted != "" && wanted != AllSheets:
		return nil, &Question{Why: phrase.Say("The workbook has no sheet called %s.", excerpt(o.Sheet)), Sheets: names}
	default:
		names = filter(names, w.shows)
	}
	var played, final, unclear []candidate
	doubt := phrase.Refuse("The workbook is empty, but for any hidden sheets. To read one of those, give its name as the sheet.")
	for _, name := range names {
		w.tagsLeft -= w.costs[strings.ToLower(name)] // beforehand, as one row can take in the whole sheet
		if err := w.spent(); err != nil {
			return nil, err
		}
		g := w.grid(name).peek()
		l, err := findLayout(g, o.Columns)
		w.tagsLeft -= g.examined
		_, asks := errors.AsType[*Question](err)
		switch c := (candidate{name, l, err}); {
		case w.spent() != nil:
			return nil, w.spent()
		case len(g.head) == 0:
		case err != nil && !asks:
			return nil, err
		case err == nil && l.kind == finalTable:
			final = append(final, c)
		case err == nil, asksOfGames(err):
			played = append(played, c)
		case sample(g.head).width() > 1:
			unclear, doubt = append(unclear, c), err
		case len(unclear) == 0:
			doubt = err
		}
	}
	switch {
	case len(played) > 1 && wanted != AllSheets:
		return nil, whichSheet(phrase.Say("Several sheets of the workbook hold results."), played, true)
	case len(played) > 0:
		return layoutsOf(played)
	case len(final) > 1:
		return nil, whichSheet(phrase.Say("Several sheets of the workbook hold a final table, and a league has only one."), final, false)
	case len(final) == 1:
		return layoutsOf(final)
	case len(unclear) > 1 && wanted != AllSheets:
		return nil, whichSheet(phrase.Say("No sheet of the workbook has headings that I know."), unclear, true)
	}
	return nil, doubt
}

func whichSheet(why phrase.Phrase, sheets []candidate, orAll bool) *Question {
	q := &Question{Why: why, OrAll: orAll}
	for _, c := range sheets {
		q.Sheets = append(q.Sheets, c.name)
	}
	return q
}

func layoutsOf(sheets []candidate) (layouts []*layout, err error) {
	for _, c := range sheets {
		if c.doubt != nil {
			return nil, c.doubt
		}
		layouts = append(layouts, c.layout)
	}
	return layouts, nil
}
