package sheet

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"podium/league"
	"podium/league/files/format1"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// A file within MaxSize could list tens of millions of empty rows, where the largest league has under a million.
const (
	maxObjects = 1_500_000
	maxValues  = 8 << 20
)

const noVersion = -1

// leagueReader reads league.json row by row, so that it can stop at a limit and say on which line.
type leagueReader struct {
	*json.Decoder
	source  *rationed
	start   int64 // of the row being read
	version int
	data    league.Data
	tables  []*tableRow
	old     format1.League // in their place, from a file of version 1
}

func readLeague(text []byte, o Options) (File, error) {
	count := func(mark string) int { return bytes.Count(text, []byte(mark)) }
	if count("{")+count("null") > maxObjects || count(",") > maxValues {
		return File{}, phrase.Refuse("The file holds more than a league can: %s players and %s rounds.", league.MaxPlayers, league.MaxRounds)
	}
	r := &leagueReader{source: &rationed{Reader: bytes.NewReader(text)}}
	r.Decoder = json.NewDecoder(r.source)
	r.DisallowUnknownFields()
	err := r.read(text)
	switch {
	case r.version > version:
		return File{}, phrase.Refuse("This league.json is of version %s, from a newer Podium; this one reads up to version %s. "+
			"Upgrade Podium, or use results.csv.", r.version, version)
	case r.version < 1 && json.Valid(text):
		return File{}, phrase.Refuse("This is not a league.json from Podium: it has no version. %s", games.KnownJSON)
	case err != nil:
		return File{}, r.explain(text, err)
	}
	if err := r.restore(); err != nil {
		return File{}, err
	}
	return File{Data: r.data, JSON: true}, rescore(&r.data, o)
}

func (r *leagueReader) read(text []byte) error {
	if _, err := r.Token(); err != nil {
		return err
	}
	for r.More() {
		r.start = r.InputOffset()
		key, err := r.Token()
		if err != nil {
			return err
		}
		if key != "version" && r.version == 0 { // it may come later
			var stated struct{ Version int }
			_ = json.Unmarshal(text, &stated) // reading on finds the fault again, and its line
			r.version = cmp.Or(stated.Version, noVersion)
		}
		switch {
		case key == "version":
			err = r.Decode(&r.version)
		case r.version == 1:
			err = r.readOld(key)
		default:
			err = r.readPart(key)
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.Token(); err != nil {
		return err
	}
	r.start = r.InputOffset()
	if _, err := r.Token(); !errors.Is(err, io.EOF) {
		return phrase.Refuse("there is more after the league's end.")
	}
	return nil
}

func (r *leagueReader) readPart(key json.Token) error {
	switch key {
	case "league":
		return r.Decode(&r.data.Header)
	case "phases":
		return readList(r, &r.data.Phases, league.MaxPhases)
	case "entrants":
		return readList(r, &r.data.Entrants, league.MaxPlayers)
	case "rounds":
		return readList(r, &r.data.Rounds, league.MaxRounds)
	case "tables":
		return readList(r, &r.tables, maxRows)
	}
	return unknownField(key)
}

func (r *leagueReader) readOld(key json.Token) error {
	switch key {
	case "league":
		return r.Decode(&r.old.Header)
	case "phases":
		return readList(r, &r.old.Phases, league.MaxPhases)
	case "entrants":
		return readList(r, &r.old.Entrants, league.MaxPlayers)
	case "rounds":
		return readList(r, &r.old.Rounds, league.MaxRounds)
	case "tables":
		return readList(r, &r.old.Tables, maxRows)
	case "reports":
		return readList(r, &r.old.Reports, 2*maxRows)
	}
	return unknownField(key)
}

func unknownField(key any) error {
	return phrase.Refuse("unknown field \"%s\".", phrase.Clip(fmt.Sprint(key)))
}

func readList[Row any](r *leagueReader, rows *[]*Row, most int) error {
	if opening, err := r.Token(); err != nil {
		return err
	} else if opening != json.Delim('[') {
		return phrase.Refuse("this must be a list.")
	}
	for r.More() {
		r.start, r.source.taken = r.InputOffset(), 0
		if len(*rows) == most {
			return phrase.Refuse("this list can have %s {row|rows} at most.", most)
		}
		row := new(Row)
		if err := r.Decode(row); err != nil {
			return err
		}
		*rows = append(*rows, row)
	}
	r.start = r.InputOffset()
	_, err := r.Token()
	return err
}

func (r *leagueReader) explain(text []byte, err error) error {
	line := lineAt(text, len(text)-len(bytes.TrimLeft(text[r.start:], ", \t\r\n")))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return refuseAt(line, "the file ends too early. It was cut short.")
	}
	if refusal, refused := errors.AsType[phrase.Refusal](err); refused {
		return refuseAt(line, "%s", refusal.Phrase)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field, found := mismatch.Field[strings.LastIndex(mismatch.Field, ".")+1:], shorten(mismatch.Value, 600)
		if field == "" {
			return refuseAt(line, "the value cannot be this %s.", found)
		}
		return refuseAt(line, "%s cannot be this %s.", shorten(field, 600), found)
	}
	// What is left is the JSON decoder's own diagnosis, which is quoted as it is.
	return refuseAt(line, "%s.", shorten(strings.TrimSuffix(strings.TrimPrefix(err.Error(), "json: "), "."), 600))
}

// restore fills in what the file left unsaid.
func (r *leagueReader) restore() (err error) {
	if r.version == 1 {
		if err = r.old.FillIn(); err == nil {
			r.data = r.old.Convert(nil, time.Time{})
		}
		return err
	}
	u := usualIn(league.FromData(r.data))
	for i, row := range r.tables {
		r.data.Tables, r.tables[i] = append(r.data.Tables, u.table(row)), nil
	}
	return nil
}

// rescore applies the options to a league that came with settings of its own.
func rescore(d *league.Data, o Options) (err error) {
	for _, phase := range d.Phases {
		s := &phase.Settings
		if s.Preset == "" { // for Validate to refuse
			continue
		}
		if o.Preset != "" {
			if *s, err = withPreset(*s, o.Preset); err != nil {
				return err
			}
		}
		if phase.Playoff == nil {
			if *s, err = s.With(o.Set...); err != nil {
				return err
			}
		}
	}
	return nil
}

// withPreset scores pods in another way, keeping how they were formed.
func withPreset(old settings.Settings, preset string) (settings.Settings, error) {
	s, err := settings.New(preset)
	switch {
	case err != nil, s.Preset == old.Preset:
		return old, err
	case s.Pods() != old.Pods():
		return old, phrase.Refuse("This is a %s league, which cannot be scored as %s: one is 1v1 and the other pods. Leave the preset out.",
			phrase.Key(old.Preset), phrase.Key(s.Preset))
	}
	s.Pairing, s.PodSize, s.MinGames, s.TiesByEntry = old.Pairing, old.PodSize, old.MinGames, old.TiesByEntry
	return s, nil
}
