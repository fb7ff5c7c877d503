package games

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"podium/league"
	"podium/league/phrase"
)

// maxValues bounds the memory that a platform's file takes: an empty object is three bytes, and a match hundreds.
const maxValues = 1 << 20

// KnownJSON is what to tell whoever gives the JSON of another program.
var KnownJSON = phrase.Say("I read Podium's league.json, a TopDeck.gg tournament, Melee's matches, " +
	"and a Challonge tournament with its participants and matches. From any other program, export CSV or .xlsx.")

var errUnknownJSON = phrase.Refuse("This JSON file has no results that I can read. %s", KnownJSON)

// IsPlatform tells a platform's JSON from a league.json, by the first key that only one of them has.
func IsPlatform(text []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		next, _ := decoder.Token() // a title in brackets is no list
		return opening == json.Delim('[') && (next == json.Delim('{') || next == json.Delim(']'))
	}
	for decoder.More() {
		key, _ := decoder.Token()
		switch key {
		case "version", "league", "phases", "entrants", "reports", nil:
			return false
		case "TID", "tournamentName", "standings", "data", "Content", "tournament", "participants", "matches":
			return true
		}
		if decoder.Decode(new(present)) != nil {
			return false
		}
	}
	return false
}

// ReadPlatform reads the JSON of TopDeck.gg, Melee or Challonge.
func ReadPlatform(text []byte, o Options) (*Results, error) {
	if bytes.Count(text, []byte(",")) > maxValues {
		return nil, phrase.Refuse("The file has more than a million values, which is the limit. " +
			"Fetch it without decklists, or a round at a time.")
	}
	var kinds []struct {
		Rounds, Tables, Standings, Competitors, Content, Data, Tournament, Matches present
	}
	if err := decode(text, &kinds); err != nil {
		return nil, err
	}
	var read func(*Results, []byte) error
	for _, has := range kinds[:min(1, len(kinds))] {
		switch {
		case bool(has.Rounds || has.Tables || has.Standings):
			read = (*Results).readTopDeck
		case bool(has.Competitors || has.Content || has.Data):
			read = (*Results).readMelee
		case bool(has.Tournament || has.Matches):
			read = (*Results).readChallonge
		}
	}
	r := &Results{answers: o.Answers}
	if read != nil {
		if err := read(r, text); err != nil {
			return nil, err
		}
	}
	if len(r.Games)+len(r.Table)+len(r.Bad) == 0 {
		return nil, errUnknownJSON
	}
	if name := []rune(phrase.OneLine(r.Name)); len(name) > 0 {
		r.Name = strings.TrimSpace(string(name[:min(len(name), league.MaxNameLength)]))
	}
	r.noteAssumptions()
	return r, nil
}

// decode reads a file that holds an object, or a list of them.
func decode[T any](text []byte, into *[]T) error {
	var err error
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		err = json.Unmarshal(text, into)
	} else {
		*into = make([]T, 1)
		err = json.Unmarshal(text, &(*into)[0])
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return LineAt(text, int(syntax.Offset)).Refuse("this is not valid JSON: %s.", syntax)
	}
	if err != nil { // another program uses some of the same keys
		return errUnknownJSON
	}
	return nil
}

// present notes that a key is there, without keeping its value.
type present bool

func (p *present) UnmarshalJSON([]byte) error {
	*p = true
	return nil
}

// scalar is a value that may come as a number or as a string. It is empty for null.
type scalar string

func (s *scalar) UnmarshalJSON(text []byte) error {
	switch text[0] {
	case '"':
		return json.Unmarshal(text, (*string)(s))
	case 'n', '{', '[':
	default:
		*s = scalar(text)
	}
	return nil
}

// number is Blank for anything but a whole number.
func (s scalar) number() int {
	n, _ := Number(string(s), "#")
	return n
}

// instant takes a timestamp, or seconds since 1970. It is zero for anything else.
func (s scalar) instant() time.Time {
	if seconds := s.number(); seconds > 0 {
		return time.Unix(int64(seconds), 0).UTC()
	}
	at, _ := time.Parse(time.RFC3339, string(s))
	return at
}

// date is the day of a timestamp. One in UTC is first moved by an offset, as it does not say where the game was played.
func (s scalar) date(offset time.Duration) time.Time {
	if at := s.instant(); !at.IsZero() && at.Location() == time.UTC {
		return readDay(at.Add(offset).Format(time.DateOnly), nil, false)
	}
	return readDay(dayOf(string(s)), nil, false)
}

var (
	inTheWest = NewChoice("played=west", phrase.Say("In the Americas"))
	inTheEast = NewChoice("played=east", phrase.Say("Anywhere else"))
)

// offsetOf dates an event that began at some time and in no known place. The early hours in UTC are still
// the evening before in the Americas, so an event that runs into them keeps its day, and one that begins in them is asked about.
func (r *Results) offsetOf(start scalar) time.Duration {
	const west = -8 * time.Hour
	if start.date(west).Equal(start.date(0)) {
		return west
	}
	why := phrase.Say("The event began on %s, which in the Americas was still the day before. Where was it played?",
		start.instant().UTC())
	if r.Ask(why, inTheWest, inTheEast) == inTheEast {
		return 0
	}
	return west
}

// platformGame is a game being put together from a platform's match.
type platformGame struct {
	*Game
	results *Results
	fault   *BadRow
}

func (r *Results) newPlatformGame(round, table string) *platformGame {
	name := Quote(round)
	switch {
	case round == "":
		name = phrase.Say("A match")
	case isNumber(excerpt(round)):
		name = phrase.Say("Round %s", name)
	}
	if table != "" {
		name = phrase.Say("%s, table %s", name, excerpt(table))
	}
	return &platformGame{Game: &Game{At: Spot{match: &name}, Table: table, Draws: Blank}, results: r}
}

func (g *platformGame) fail(cause string, values ...any) {
	if g.fault == nil {
		g.fault = g.At.Fault(cause, values...)
	}
}

func (g *platformGame) seat(spelt spelling, deck string) {
	p, fault := g.results.player(g.At, spelt)
	g.results.seats++
	if fault != nil {
		g.fault = fault
		return
	}
	if p.nobody && !p.bye {
		g.fail("a player has no name.")
	}
	g.Seats = append(g.Seats, Seat{Player: p, Wins: Blank, Deck: deckName(deck)})
}

func identified(name string, id scalar) spelling {
	spelt := named(name)
	spelt.id = string(id)
	return spelt
}

// keep adds the game to the results, or to their bad rows.
func (g *platformGame) keep() error {
	r := g.results
	for _, s := range g.Seats {
		if max(s.Wins, g.Draws) > league.MaxGameWins || min(s.Wins, g.Draws) < Blank {
			g.fail("the number of games is not from 0 to %s.", league.MaxGameWins)
		}
	}
	if g.fault == nil {
		g.fault = r.withoutNobodies(g.Game)
	}
	switch {
	case g.fault != nil:
		r.Bad = append(r.Bad, *g.fault)
	case count(g.Seats, Seat.SatOut) == len(g.Seats):
		r.Games = append(r.Games, g.alone()...)
	default:
		r.Games = append(r.Games, g.Game)
	}
	return r.checkSize(g.At)
}
