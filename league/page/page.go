// Package page draws a league or a circuit as one HTML page, which needs no script and no other
// file. It only lays out the plain values of package board.
//
// Anyone may read a page, so it holds no account, hidden deck or hidden standings.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"regexp"
	"strings"
	"sync"

	"podium/league/board"
	"podium/league/phrase"
)

// Page is all that a page shows. The sections that are empty are left out.
type Page struct {
	Kind     string // "League" or "Circuit"
	Title    string
	Moment   phrase.Phrase
	About    string
	Facts    []Fact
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

// Fact is a number that sizes the whole up: 24 players.
type Fact struct {
	Count int
	Noun  string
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

// facts keeps those that count anything, each with its noun in the right number.
func facts(all ...Fact) (kept []Fact) {
	for _, f := range all {
		if f.Count > 1 {
			f.Noun += "s"
		}
		if f.Count > 0 {
			kept = append(kept, f)
		}
	}
	return kept
}

var (
	//go:embed templates/*.html
	templates embed.FS
	//go:embed templates/*.css
	styles embed.FS
)

// indentation is that of the sources, which would be repeated for each of hundreds of rows.
var indentation = regexp.MustCompile(`\r?\n\s*`)

var style = sync.OnceValue(func() string { return joined(styles) })

func joined(files embed.FS) string {
	var all strings.Builder
	entries, _ := files.ReadDir("templates") // they are compiled in
	for _, entry := range entries {
		text, _ := files.ReadFile("templates/" + entry.Name())
		all.Write(indentation.ReplaceAll(text, nil))
	}
	return all.String()
}

// Policy is the content security policy of every page: its own style sheet and icon, and nothing else.
func Policy() string {
	hash := sha256.Sum256([]byte(style()))
	return "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; img-src data:; base-uri 'none'; form-action 'none'"
}

var layout = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"say": say, "plain": Plain, "policy": Policy,
		"style": func() template.CSS { return template.CSS(style()) },
	}).Parse(joined(templates)))
})

// HTML writes the page out, with less detail if that is what keeps it light.
func (p *Page) HTML() ([]byte, error) {
	var out bytes.Buffer
	for {
		if err := layout().ExecuteTemplate(&out, "page", p); err != nil {
			return nil, fmt.Errorf("drawing a page: %w", err)
		}
		if p.fill == nil || out.Len() <= p.room.bytes || !p.room.shrink() {
			return []byte(WithoutIDs(out.String())), nil
		}
		out.Reset()
		p.fill(p.room)
	}
}

// Write writes HTML.
func (p *Page) Write(w io.Writer) error {
	html, err := p.HTML()
	if err == nil {
		_, err = w.Write(html)
	}
	return err
}

// Lead is the figure that ranks one of the Leaders, with its name.
func (p *Page) Lead(row Row) string {
	return row.Cells[0] + " " + p.Rankings[0].Columns[0].Heading
}
