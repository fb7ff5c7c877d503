// Package sheet reads and writes a league's files. Package games turns results of any format into
// plain games; this one checks them and builds the league.
package sheet

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// MaxSize is the most bytes that a file may have once unpacked.
const MaxSize = games.MaxSize

// Options says how a file is to be read and scored.
type Options struct {
	games.Options
	// SkipBad leaves out the games that have a bad row, where the file would be refused.
	SkipBad bool
	// Settings are those of the league that a file of results is for. If nil, Preset chooses them.
	Settings *settings.Settings
	// Preset, if empty, is a league.json's own; and for results, swiss if all tables seat two, else mmta.
	Preset string
	// Set is applied to every scored phase.
	Set []settings.Assignment
	// Seed draws the last tiebreak of a file of results.
	Seed uint64
}

// File is a league as read. Its Data has passed Validate.
type File struct {
	Data league.Data
	JSON bool // it is a league.json, with settings of its own
	Reading
}

// Reading is what whoever gave a file has to be told of it.
type Reading struct {
	Guessed bool            // the preset was chosen from the table sizes
	How     []phrase.Phrase // how it was read
	Notes   []phrase.Phrase // what else was assumed or left out
	Skipped BadRows
}

// Told lists how the file was read, then the notes, then the first few rows that were skipped.
func (r Reading) Told(skipped int) []phrase.Phrase {
	told := slices.Concat(r.How, r.Notes)
	if len(r.Skipped) > 0 {
		told = append(told, phrase.Say("Left out, each with its whole game:\n%s", r.Skipped.Lines(skipped)))
	}
	return told
}

// BadRows is the error for a file that could be imported without some of its rows.
type BadRows []games.BadRow

// Lines lists the first few of the rows, a line each.
func (b BadRows) Lines(most int) phrase.Phrase {
	var lines []phrase.Phrase
	for _, row := range b[:min(most, len(b))] {
		lines = append(lines, row.Phrase())
	}
	if len(b) > most {
		lines = append(lines, phrase.Say("And %s more.", len(b)-most))
	}
	return phrase.Join("\n", lines...)
}

func (b BadRows) Error() string { return b.Lines(len(b)).String() }

// Unwrap lets a caller treat the rows as any other refusal.
func (b BadRows) Unwrap() error { return phrase.Refuse("%s", b.Lines(5)) }

// Read is Parse for a file that is still to be read.
func Read(r io.Reader, o Options) (File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return File{}, refuseUnread(err)
	}
	return Parse(data, o)
}

func refuseUnread(err error) error {
	return phrase.Refuse("The file cannot be read to its end: %s", phrase.Of(err))
}

// Parse takes a league.json or a file of results, gzipped or not.
// Its errors are refusals, of which BadRows and *games.Question have more to say.
func Parse(data []byte, o Options) (File, error) {
	data, err := unpack(data)
	if err != nil {
		return File{}, err
	}
	file, err := read(data, o)
	if err == nil {
		err = file.Data.Validate()
	}
	if err != nil {
		return File{}, err
	}
	return file, nil
}

func read(data []byte, o Options) (File, error) {
	var results *games.Results
	workbook := games.IsWorkbook(data)
	text, err := []byte(nil), error(nil)
	if !workbook {
		text, err = decode(data)
	}
	switch object := bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")); {
	case err != nil:
	case workbook:
		results, err = games.ReadWorkbook(data, o.Options)
	case o.Sheet != "" && phrase.Plain(o.Sheet) != games.AllSheets:
		err = phrase.Refuse("Only a workbook has sheets. Leave sheet out for this file.")
	case !object && !games.IsPlatform(text):
		results, err = games.ReadCSV(text, o.Options)
	case o.Columns != "":
		err = phrase.Refuse("A JSON file has no columns. Leave columns out for this file.")
	case games.IsPlatform(text):
		results, err = games.ReadPlatform(text, o.Options)
	default:
		return readLeague(text, o)
	}
	if err != nil {
		return File{}, err
	}
	return build(results, o)
}

// unpack measures a gzipped file before it keeps any of it, so that one past the limit costs no memory.
func unpack(data []byte) (_ []byte, err error) {
	size := int64(len(data))
	if packed := data; size <= MaxSize && isGzip(packed) {
		if size, err = gunzip(io.Discard, packed, MaxSize); err == nil && size <= MaxSize {
			out := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
			_, err = gunzip(out, packed, MaxSize)
			data = out.Bytes()
		}
	}
	switch {
	case size > MaxSize:
		return nil, games.ErrTooLarge
	case err != nil:
		return nil, refuseUnread(err)
	}
	return data, nil
}

// UnpacksWithin reports whether a file is sure to have no more than so many bytes once unpacked.
func UnpacksWithin(data []byte, most int) bool {
	if isGzip(data) {
		var out bytes.Buffer
		_, _ = gunzip(&out, data, most) // Read says what is wrong, having got no further
		data = out.Bytes()
	}
	if games.IsWorkbook(data) && len(data) <= most {
		total, _, _ := games.WorkbookSize(data)
		return total <= uint64(most)
	}
	return len(data) <= most
}

func isGzip(data []byte) bool { return bytes.HasPrefix(data, []byte("\x1f\x8b")) }

// gunzip stops one byte past the most that is wanted.
func gunzip(to io.Writer, packed []byte, most int) (int64, error) {
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return 0, err
	}
	return io.Copy(to, io.LimitReader(r, int64(most)+1))
}

func decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err != nil {
		return nil, refuseAt(lineAt(text, len(text)), "this is not UTF-8 text. In a spreadsheet, save the file as CSV UTF-8 or as .xlsx.")
	}
	return text, nil
}

func lineAt(text []byte, offset int) int { return games.LineAt(text, offset).Line }

func refuseAt(line int, cause string, values ...any) error {
	return games.Spot{Line: line}.Refuse(cause, values...)
}

func shorten(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		text = string([]rune(text[:min(len(text), utf8.UTFMax*most)])[:most]) + "…"
	}
	return phrase.OneLine(text)
}

const maxRows = league.MaxPlayers * (league.MaxRounds + league.MaxSeats)

// rationed stops a parser from taking a whole file as one row, which would fill the memory.
type rationed struct {
	io.Reader
	taken int // since the row began
}

var errLongRow = phrase.Refuse("the row is longer than 256 KiB.")

func (r *rationed) Read(p []byte) (int, error) {
	const ration = 256 << 10
	if r.taken >= ration {
		return 0, errLongRow
	}
	n, err := r.Reader.Read(p[:min(len(p), ration)])
	r.taken += n
	return n, err
}
