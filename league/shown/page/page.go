// Package page draws a league or a circuit as one HTML page, which needs no script and no other
// file. It only lays out the plain values of package board.
//
// Anyone may read a page, so it holds no account, hidden deck or hidden standings.
package page

import (
	"bytes"
	"fmt"
	"io"

	"podium/league/phrase"
	"podium/league/shown/board"
)

// Page is all that a page shows. The sections that are empty are left out.
type Page struct {
	Kind     phrase.Phrase // "League" or "Circuit"
	Title    string
	Moment   phrase.Phrase
	About    string
	Facts    []phrase.Phrase // that size the whole up: "24 players"
	Champion *Champion
	Leaders  []Row // on the podium, where there is no champion

	Notice   phrase.Phrase // why there are no standings
	Rankings []Ranking
	Bracket  []Side
	Chart    *Chart
	Results  Results
	Events   []Event
	Tallies  []Tally
	Rules    []board.Rule

	room room
	fill func(room) // lays out again what depends on the room; nil if nothing does
}

// Champion is who has the title, and how they came by it.
type Champion struct {
	Name string
	How  phrase.Phrase
}

// Event is one of a circuit's events.
type Event struct {
	Name    string
	Details phrase.Phrase
}

// addFact states a fact, unless it counts nothing.
func (p *Page) addFact(count int, fact phrase.Phrase) {
	if count > 0 {
		p.Facts = append(p.Facts, fact)
	}
}

func (p *Page) addPlayers(count int) { p.addFact(count, phrase.Say("**%s** {player|players}", count)) }
func (p *Page) addResults(count int) { p.addFact(count, phrase.Say("**%s** {result|results}", count)) }

// HTML writes the page out, with less detail if that is what keeps it light.
func (p *Page) HTML(printer phrase.Printer) ([]byte, error) {
	var out bytes.Buffer
	for {
		if err := layoutIn(printer).ExecuteTemplate(&out, "page", p); err != nil {
			return nil, fmt.Errorf("drawing a page: %w", err)
		}
		if p.fill == nil || out.Len() <= p.room.bytes || !p.room.shrink() {
			return []byte(WithoutIDs(out.String())), nil
		}
		out.Reset()
		p.fill(p.room)
	}
}

// Write writes HTML, in English.
func (p *Page) Write(w io.Writer) error {
	html, err := p.HTML(phrase.English)
	if err == nil {
		_, err = w.Write(html)
	}
	return err
}

// Lead is the figure that ranks one of the Leaders, with its name.
func (p *Page) Lead(row Row) phrase.Phrase {
	return phrase.Say("%s %s", row.Cells[0], p.Rankings[0].Columns[0].Heading)
}
