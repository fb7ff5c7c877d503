package sandbox

import (
	"slices"
	"strings"
	"unicode/utf16"
)

const (
	maxFileSize    = 10 << 20
	maxRequestSize = 25 << 20
	linkStyle      = 5
)

// form collects the first thing wrong with a request's body.
type form struct{ refused *refusal }

func (f *form) require(holds bool, path, format string, args ...any) {
	if !holds && f.refused == nil {
		f.refused = invalid(path, format, args...)
	}
}

func (f *form) count(path string, count, least, most int) {
	if count < least || count > most {
		f.require(false, path, "has a length of %d, not %d to %d", count, least, most)
	}
}

func (f *form) text(path, text string, least, most int) { f.count(path, length(text), least, most) }

func (f *form) distinct(path string, values []string) {
	for i, value := range values {
		f.require(value == "" || !slices.Contains(values[:i], value), path, "has %q twice", value)
	}
}

// length is in UTF-16 units, the strictest reading of "characters", and leaves
// out the white space that Discord trims.
func length(text string) int { return len(utf16.Encode([]rune(strings.TrimSpace(text)))) }

// checkMessage judges m, which a draft with this many uploads has produced.
func checkMessage(d draft, m Message, uploads int) *refusal {
	if m.Content == "" && len(m.Embeds)+len(m.Rows)+len(m.Files) == 0 {
		return errEmptyMessage
	}
	var f form
	f.text("content", m.Content, 0, 2000)
	f.text("nonce", d.Nonce, 0, 25)
	f.embeds(m)
	f.rows(m.Rows)
	f.count("attachments", len(m.Files), 0, 10)
	for _, attachment := range d.Attachments {
		index, err := attachment.ID.Int64()
		f.require(err == nil && index >= 0 && index < int64(uploads), "attachments", "names %s, which was not uploaded", attachment.ID)
	}
	if d.Mentions != nil {
		f.mentions("users", d.Mentions.Users, d.Mentions.Parse)
		f.mentions("roles", d.Mentions.Roles, d.Mentions.Parse)
	}
	return f.refused
}

func (f *form) mentions(kind string, ids, parse []string) {
	path := "allowed_mentions." + kind
	f.count(path, len(ids), 0, 100)
	f.distinct(path, ids)
	f.require(len(ids) == 0 || !slices.Contains(parse, kind), path, "is also named in parse")
	for _, id := range ids {
		f.require(isID(id), path, "has %q, which is not an id", id)
	}
}

func isID(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (f *form) embeds(m Message) {
	f.count("embeds", len(m.Embeds), 0, 10)
	total := 0
	for _, embed := range m.Embeds {
		f.text("embeds.title", embed.Title, 0, 256)
		f.text("embeds.description", embed.Description, 0, 4096)
		f.text("embeds.footer.text", embed.Footer.Text, 0, 2048)
		f.text("embeds.author.name", embed.Author.Name, 0, 256)
		f.require(embed.Color >= 0 && embed.Color <= 0xFFFFFF, "embeds.color", "is not a colour")
		f.count("embeds.fields", len(embed.Fields), 0, 25)
		for _, field := range embed.Fields {
			f.text("embeds.fields.name", field.Name, 1, 256)
			f.text("embeds.fields.value", field.Value, 1, 1024)
		}
		if name, attached := strings.CutPrefix(embed.Image.URL, "attachment://"); attached {
			f.require(slices.ContainsFunc(m.Files, func(file File) bool { return file.Name == name }),
				"embeds.image.url", "names %q, which is not attached", name)
		}
		size := 0
		for _, text := range embed.texts() {
			size += length(text)
		}
		f.require(size > 0 || embed.Image.URL != "", "embeds", "has an empty embed")
		total += size
	}
	f.require(total <= 6000, "embeds", "have %d characters in all, over 6000", total)
}

func (f *form) rows(rows []Row) {
	f.count("components", len(rows), 0, 5)
	var customIDs []string
	for _, row := range rows {
		f.require(row.Type == actionRow, "components.type", "must be 1, a row")
		f.count("components.components", len(row.Components), 1, 5)
		for _, component := range row.Components {
			f.require(component.Type == Button || component.IsMenu() && len(row.Components) == 1,
				"components.components", "must be buttons or a single select")
			if component.Type != Button || component.Style != linkStyle {
				f.text("components.custom_id", component.CustomID, 1, 100)
			}
			if component.Type == Button {
				f.button(component)
			} else {
				f.menu(component)
			}
			customIDs = append(customIDs, component.CustomID)
		}
	}
	f.distinct("components.custom_id", customIDs)
}

func (f *form) button(b Component) {
	f.text("components.label", b.Label, 1, 80)
	f.require(b.Style >= 1 && b.Style <= linkStyle, "components.style", "must be 1 to 5")
	if b.Style != linkStyle {
		f.require(b.URL == "", "components.url", "is for link buttons only")
		return
	}
	f.text("components.url", b.URL, 1, 512)
	f.require(strings.HasPrefix(b.URL, "https://") || strings.HasPrefix(b.URL, "http://"), "components.url", "is not a web address")
	f.require(b.CustomID == "", "components.custom_id", "is not for link buttons")
}

func (f *form) choices(path string, choices []Choice, option OptionType) {
	f.count(path, len(choices), 0, 25)
	for _, choice := range choices {
		f.text(path+".name", choice.Name, 1, 100)
		f.text(path+".value", choice.Value, 1, 100)
		f.require(choice.numeric == (option != StringOption), path+".value", "%q is not of the option's type", choice.Value)
	}
}
