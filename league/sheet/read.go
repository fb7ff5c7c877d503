// Package sheet reads and writes a league's files: results.csv, standings.csv and league.json.
package sheet

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"podium/league"
	"podium/league/phrase"
	"podium/league/settings"
)

// MaxSize is the most bytes that a file may have once unpacked.
const MaxSize = 64 << 20

// Options says how a file is to be scored.
type Options struct {
	// Settings are those of a CSV, which has none of its own. If nil, Preset chooses them.
	Settings *settings.Settings
	// Preset, if empty, is a league.json's own; and for a CSV, swiss if all tables seat two, else mmta.
	Preset string
	// Set is applied to every scored phase.
	Set []settings.Assignment
	// Seed draws a CSV's last tiebreak.
	Seed uint64
}

// File is a league as read. Its Data has passed Validate.
type File struct {
	Data    league.Data
	JSON    bool
	Guessed bool            // the preset was chosen from the table sizes
	Notes   []phrase.Phrase // what else was assumed or left out, to tell whoever gave the file
}

// Read takes a results.csv or a league.json, gzipped or not. Its errors are of type phrase.Refusal.
func Read(r io.Reader, o Options) (File, error) {
	text, err := readText(r)
	if err != nil {
		return File{}, err
	}
	read := readResults
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		read = readLeague
	}
	file, err := read(text, o)
	if err == nil {
		err = file.Data.Validate()
	}
	if err != nil {
		return File{}, err
	}
	return file, nil
}

func readText(r io.Reader) ([]byte, error) {
	var text []byte
	unpacked, err := unpack(bufio.NewReader(r))
	limited := &io.LimitedReader{R: unpacked, N: MaxSize + 1}
	if err == nil {
		text, err = io.ReadAll(transform.NewReader(limited, transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)))
	}
	switch {
	case limited.N == 0:
		return nil, phrase.Refuse("The file is larger than %s MiB once unpacked, which is the limit.", MaxSize>>20)
	case bytes.HasPrefix(text, []byte("PK\x03\x04")): // a zip archive, as .xlsx, .numbers and .ods files are
		return nil, phrase.Refuse("This is a workbook or a zip archive. In a spreadsheet, save the file as CSV UTF-8.")
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return nil, refuseAt(lineAt(text, len(text)), "this is not UTF-8 text. In a spreadsheet, save the file as CSV UTF-8.")
	case err != nil:
		return nil, phrase.Refuse("The file cannot be read to its end: %s.", err)
	}
	return text, nil
}

func unpack(r *bufio.Reader) (io.Reader, error) {
	if magic, _ := r.Peek(2); string(magic) == "\x1f\x8b" {
		return gzip.NewReader(r)
	}
	return r, nil
}

func lineAt(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte("\n")) }

func refuseAt(line int, cause string, values ...any) error {
	return phrase.Refuse("Line %s: %s", line, phrase.Say(cause, values...))
}

// excerpt keeps a quoted piece of a file short and on one line.
func excerpt(text string) string { return shorten(text, 40) }

func shorten(text string, most int) string {
	if utf8.RuneCountInString(text) > most {
		text = string([]rune(text[:min(len(text), utf8.UTFMax*most)])[:most]) + "…"
	}
	return phrase.OneLine(text)
}

// rationed stops a parser from taking a whole file as one row, which would fill the memory.
type rationed struct {
	io.Reader
	taken int // since the row began
}

var errLongRow = errors.New("the row is longer than 256 KiB")

func (r *rationed) Read(p []byte) (int, error) {
	const ration = 256 << 10
	if r.taken >= ration {
		return 0, errLongRow
	}
	n, err := r.Reader.Read(p[:min(len(p), ration)])
	r.taken += n
	return n, err
}
