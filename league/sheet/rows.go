package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"podium/league"
	"podium/league/bracket"
	"podium/league/phrase"
	"podium/league/scoring"
)

// The columns of results.csv, in the order in which they are written.
const (
	roundColumn = iota
	tableColumn
	playerColumn
	resultColumn
	gameWinsColumn
	gameDrawsColumn
	idColumn
	phaseColumn
	stageColumn
	entryColumn
	seedColumn
	bracketColumn
	columns

	requiredColumns = resultColumn + 1
)

var headings = [columns]string{
	"round", "table", "player", "result", "game_wins", "game_draws", "player_id", "phase", "stage", "entry_order", "playoff_seed", "bracket",
}

type stage uint8

const (
	inRounds stage = iota
	inOpenPlay
	inPlayoff
)

var stageNames = []string{inRounds: "swiss", inOpenPlay: "open", inPlayoff: "playoff"}

var outcomes = map[string]scoring.Outcome{
	"": scoring.Unsettled, "bye": scoring.Bye, "b": scoring.Bye,
	"win": scoring.Win, "w": scoring.Win, "won": scoring.Win,
	"loss": scoring.Loss, "l": scoring.Loss, "lost": scoring.Loss, "lose": scoring.Loss,
	"draw": scoring.Draw, "d": scoring.Draw, "drew": scoring.Draw, "drawn": scoring.Draw, "tie": scoring.Draw, "id": scoring.Draw,
	"missed": scoring.Missed, "m": scoring.Missed, "absent": scoring.Missed,
}

const (
	blank   = -1 // a number that was left out
	maxRows = league.MaxPlayers * (league.MaxRounds + league.MaxSeats)
)

// row is one seat, as the file has it.
type row struct {
	line, round         int
	table, phase        string
	player              *player
	gameWins, gameDraws int
	stage               stage
	outcome             scoring.Outcome
}

// results is a results.csv whose cells make sense one by one.
type results struct {
	rows    []*row
	players map[spelling]*player
	style   bracket.Style
}

// layout is where a file keeps its columns.
type layout struct {
	line, offset int // of the heading row
	separator    rune
	width        int
	place        [columns]int // -1 for a column that is absent
}

func (l layout) reader(r io.Reader) *csv.Reader {
	reader := csv.NewReader(r)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = l.separator, -1, true
	reader.LazyQuotes, reader.TrimLeadingSpace = true, l.separator != '\t'
	return reader
}

// columnOf reads a heading in any case, and with any spaces or marks between its words.
func columnOf(heading string) int {
	heading = strings.Join(strings.FieldsFunc(plain(heading), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	return slices.IndexFunc(headings[:], func(known string) bool { return strings.ReplaceAll(known, "_", "") == heading })
}

// findLayout looks for the heading row, below any title.
func findLayout(text []byte) (layout, error) {
	const searchedLines, searchedBytes = 100, 64 << 10
	l, fewest := layout{}, requiredColumns-1
	closest := phrase.Refuse("The file has no heading row. A results file begins with round,table,player,result, and a league file with {.")
	for line := range bytes.Lines(text[:min(len(text), searchedBytes)]) {
		if l.line++; l.line > searchedLines {
			break
		}
		for _, l.separator = range ",;\t|" {
			cells, _ := l.reader(bytes.NewReader(line)).Read()
			missing, twice := l.locate(cells)
			switch {
			case len(missing) == 0 && twice != "":
				return l, refuseAt(l.line, "there are two columns called %s.", twice)
			case len(missing) == 0:
				return l, nil
			case len(missing) < fewest:
				fewest = len(missing)
				closest = refuseAt(l.line, "there is no column called %s. A results file needs round, table, player and result.", strings.Join(missing, " or "))
			}
		}
		l.offset += len(line)
	}
	return l, closest
}

func (l *layout) locate(cells []string) (missing []string, twice string) {
	for column := range l.place {
		l.place[column] = -1
	}
	l.width = len(cells)
	for i, cell := range cells {
		if column := columnOf(cell); column >= 0 {
			if l.place[column] >= 0 {
				twice = headings[column]
			}
			l.place[column] = i
		}
	}
	for column, heading := range headings[:requiredColumns] {
		if l.place[column] < 0 {
			missing = append(missing, heading)
		}
	}
	return missing, twice
}

func readRows(text []byte) (*results, error) {
	if !bytes.ContainsRune(text, '\n') {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	l, err := findLayout(text)
	if err != nil {
		return nil, err
	}
	source := &rationed{Reader: bytes.NewReader(text[l.offset:])}
	reader, file := l.reader(source), &results{players: map[spelling]*player{}}
	for {
		source.taken = 0
		offset := l.offset + int(reader.InputOffset())
		record, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return file, nil
		} else if err != nil {
			return nil, refuseAt(lineAt(text, offset), "%s. Is a quotation mark left open?", err)
		}
		line, _ := reader.FieldPos(0)
		line += l.line - 1
		cells, err := l.cells(line, record)
		if err == nil {
			err = file.add(line, &cells)
		}
		if err != nil {
			return nil, err
		}
	}
}

// cells puts a record's values into the order of headings.
func (l *layout) cells(line int, record []string) (cells [columns]string, err error) {
	for i, cell := range record {
		if i >= l.width && strings.TrimSpace(cell) != "" {
			return cells, refuseAt(line, "the row has more cells than the heading row. Put a name that holds \"%s\" in quotation marks.", string(l.separator))
		}
		if strings.Contains(cell, "\n") && strings.Count(cell, string(l.separator)) >= l.width-1 {
			return cells, refuseAt(line, "a quotation mark is opened and not closed.")
		}
	}
	for column, at := range l.place {
		if at >= 0 && at < len(record) {
			cells[column] = strings.TrimSpace(record[at])
		}
	}
	return cells, nil
}

// add reads a row, and passes over one that is blank or the headings again.
func (f *results) add(line int, cells *[columns]string) error {
	if *cells == [columns]string{} {
		return nil
	}
	outcome, known := outcomes[cells[resultColumn]]
	if !known {
		outcome, known = outcomes[strings.TrimSuffix(plain(cells[resultColumn]), ".")]
	}
	switch {
	case !known && columnOf(cells[resultColumn]) == resultColumn && columnOf(cells[roundColumn]) == roundColumn:
		return nil
	case !known:
		return refuseAt(line, "\"%s\" is not a result. Write win, loss, draw, bye or missed, or nothing for a table that is not settled.", excerpt(cells[resultColumn]))
	case cells[roundColumn] == "":
		return refuseAt(line, "the row has no round. Every row needs its own, so cells cannot be merged.")
	case len(f.rows) == maxRows:
		return refuseAt(line, "the file has more rows than a league can hold: %s players and %s rounds.", league.MaxPlayers, league.MaxRounds)
	}
	var err error
	number := func(column, least, most int) int {
		n, ok := readNumber(cells[column], headings[column])
		switch {
		case err != nil, ok && least <= n && n <= most:
		case !ok && column != roundColumn && (cells[column] == "" || plain(cells[column]) == "-"):
		case most == league.MaxCounter && n < least:
			err = refuseAt(line, "%s is \"%s\", and must be a whole number, %s or more.", headings[column], excerpt(cells[column]), least)
		default:
			err = refuseAt(line, "%s is \"%s\", and must be a whole number from %s to %s.", headings[column], excerpt(cells[column]), least, most)
		}
		return n
	}
	r := &row{
		line: line, table: cells[tableColumn], phase: cells[phaseColumn], outcome: outcome, round: number(roundColumn, 1, league.MaxCounter),
		gameWins: number(gameWinsColumn, 0, league.MaxGameWins), gameDraws: number(gameDrawsColumn, 0, league.MaxGameWins),
	}
	spelt := spelling{name: cells[playerColumn], id: cells[idColumn], entry: number(entryColumn, 1, league.MaxCounter), seed: number(seedColumn, 1, league.MaxCounter)}
	if err != nil {
		return err
	}
	if r.stage, known = readStage(cells[stageColumn]); !known {
		return refuseAt(line, "\"%s\" is not a stage. Write swiss, open or playoff, or nothing for swiss.", excerpt(cells[stageColumn]))
	}
	if style := bracket.Style(strings.ToLower(cells[bracketColumn])); bracket.Sizes(style) != nil {
		f.style = style
	}
	r.player, err = f.player(line, spelt)
	f.rows = append(f.rows, r)
	return err
}

// plain is text without the differences that keyboards and autocorrection make.
func plain(text string) string {
	return phrase.OneLine(strings.Map(func(r rune) rune {
		switch {
		case r < unicode.MaxASCII:
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.Is(unicode.Dash, r):
			return '-'
		case r == '‘' || r == '’':
			return '\''
		case r == '“' || r == '”':
			return '"'
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(text)))
}

func readStage(text string) (stage, bool) {
	at := slices.IndexFunc(stageNames, func(name string) bool {
		return text == "" || strings.EqualFold(text, name) || strings.EqualFold(text, name+"s")
	})
	return stage(at), at >= 0
}

// readNumber takes 3, and also 3.0, #3, R3 and Round 3 in the column called round.
func readNumber(text, heading string) (int, bool) {
	if text == "" {
		return blank, false
	}
	if n, err := strconv.Atoi(text); err == nil {
		return n, true
	}
	text = strings.TrimPrefix(strings.TrimPrefix(plain(text), heading), heading[:1])
	if at := strings.IndexAny(text, ".,"); at >= 0 && strings.HasPrefix("00", text[at+1:]) { // 1.000 may be a thousand
		text = text[:at]
	}
	if n, err := strconv.Atoi(strings.TrimLeft(text, " #'")); err == nil {
		return n, true
	}
	return blank, false
}
