package view

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"podium/bot/discord"
	"podium/bot/picture"
	"podium/league/phrase"
	"podium/league/shown/page"
)

// mostPictures leaves one of a message's files for the page.
const mostPictures = 9

// Page attaches a page, and a picture of each table on it. A table that cannot be drawn comes as text.
func (w Writer) Page(p *page.Page) (discord.Message, error) {
	html, err := p.HTML(w.Printer)
	if err != nil {
		return discord.Message{}, err
	}
	file := fileName(p.Title, strings.ToLower(p.Kind.String()))
	m := w.Say("Here is the page of **%s** as it stands. It opens in any browser, and needs no other file.", p.Title)
	m.Files = []discord.File{{Name: file + ".html", Data: html}}
	tables := slices.DeleteFunc(slices.Clone(p.Rankings), func(r page.Ranking) bool { return r.Past || len(r.Columns) == 0 })
	var texts []string
	for i, table := range tables[:min(len(tables), mostPictures)] {
		png, err := picture.Table(w.Printer, w.standingsPicture(p, table))
		switch {
		case errors.Is(err, picture.ErrUndrawable):
			texts = append(texts, w.tableText(table)...)
		case err != nil:
			return discord.Message{}, fmt.Errorf("drawing a table: %w", err)
		case len(tables) == 1:
			m.Files = append(m.Files, discord.File{Name: file + ".png", Data: png})
		default:
			m.Files = append(m.Files, discord.File{Name: fmt.Sprintf("%s-%d.png", file, i+1), Data: png})
		}
	}
	switch {
	case len(tables) > mostPictures:
		m.Content += " " + w.say("The pictures show the first %s of its %s {table|tables}.", mostPictures, len(tables))
	case len(m.Files) > 1:
		m.Content += " " + w.say("The picture is for posting elsewhere.")
	case !p.Notice.Empty():
		m.Content += " " + w.Phrase(p.Notice)
	}
	if len(texts) > 0 {
		head := w.say("My pictures lack the letters of some names, so here is the table as text.")
		m.Embeds = listing{Writer: w, title: p.Title, head: head, items: texts, colour: blue}.page().Embeds
	}
	return m, nil
}

func (w Writer) standingsPicture(p *page.Page, table page.Ranking) picture.Standings {
	s := picture.Standings{Title: page.WithoutIDs(p.Title), Subtitle: page.Plain(w.Printer, phrase.Join(" · ", table.Title, p.Moment))}
	if p.Champion != nil && table.Title.Empty() {
		s.Champion = p.Champion.Name
	}
	for _, column := range table.Columns {
		s.Headings = append(s.Headings, w.Printer.Text(column.Heading))
	}
	for _, row := range table.Rows {
		s.Rows = append(s.Rows, picture.Row{
			Rank: row.Rank, Name: page.WithoutIDs(row.Name), Figures: row.Cells, Medal: table.Medals, Dropped: row.Dropped,
			Cut: page.Plain(w.Printer, row.Below),
		})
	}
	return s
}

func (w Writer) tableText(table page.Ranking) (items []string) {
	if !table.Title.Empty() {
		items = append(items, w.say("**%s**", table.Title))
	}
	for _, row := range table.Rows[:min(len(table.Rows), picture.TableRows)] {
		items = append(items, fmt.Sprintf("`%2s` %s · %s", row.Number(), Text(row.Name), row.Cells[0]))
	}
	return items
}

// fileName keeps the plain letters and digits of a title, which are all that Discord keeps.
func fileName(title, fallback string) string {
	const longest = 60
	words := strings.FieldsFunc(phrase.Fold(page.WithoutIDs(title)), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	name := strings.Join(words, "-")
	return cmp.Or(name[:min(len(name), longest)], fallback)
}

// WithLink adds a page's live link to the message that has its file.
func (w Writer) WithLink(m discord.Message, link, command string) discord.Message {
	m.Content = paragraphs(m.Content, lines(w.say("This link keeps up with every result:"), "<"+link+">",
		w.say("Anyone who has it can read the page, names and all. `%s off:True` turns it off.", phrase.Key(command))))
	return m
}

// LinkRevoked answers the wish to turn a live link off.
func (w Writer) LinkRevoked(had bool, command string) discord.Message {
	if !had {
		return w.Say("There is no live link to turn off.")
	}
	return w.Say("The link is off, and will never work again. Copies that people saved are beyond my reach. `%s` makes a new one.",
		phrase.Key(command))
}
