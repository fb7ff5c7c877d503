package discord

import (
	"slices"
	"strings"
	"unicode/utf16"
)

// Discord's size limits. Those on text are in the unit of [Length].
const (
	MaxContent          = 2000
	MaxEmbeds           = 10
	MaxEmbedTotal       = 6000 // over all the embeds of one message
	MaxEmbedTitle       = 256
	MaxEmbedDescription = 4096
	MaxFieldValue       = 1024
	MaxRows             = 5
	MaxButtons          = 5 // in one row
	MaxButtonLabel      = 80
	MaxCustomID         = 100
	MaxChoices          = 25  // of a select or an autocomplete
	MaxChoiceText       = 100 // a choice's name, value or description
	MaxThreadName       = 100
	MaxFileSize         = 10 << 20 // bytes, unless an interaction allows more
)

// Length measures text in UTF-16 units, the strictest reading of Discord's
// "characters".
func Length(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// Message is the whole of a post or reply. An edit replaces every part, so what
// is left empty is removed.
type Message struct {
	Content string
	Embeds  []Embed
	Rows    []Row
	Files   []File
	// PingUsers and PingRoles are the ids whose mentions in Content notify.
	PingUsers, PingRoles []string
}

// Embed is a card under a message. Mentions in it never ping.
type Embed struct {
	Title       string
	Description string
	Color       int // 0xRRGGBB
	Fields      []Field
	Footer      string
	Image       string // the name of one of the message's Files
}

// Field is a headed part of an [Embed].
type Field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// Row holds either buttons or one select. An empty row is left out.
type Row struct {
	Buttons []Button
	Select  *Select
}

// ButtonStyle is a button's colour.
type ButtonStyle int

// The styles of a button.
const (
	Secondary ButtonStyle = iota // grey
	Primary                      // blue
	Success                      // green
	Danger                       // red
)

// Button sends its CustomID when pressed or, given a URL instead, opens that.
type Button struct {
	Label    string
	CustomID string
	URL      string
	Style    ButtonStyle
	Disabled bool
}

// Select is a menu from which one choice is picked.
type Select struct {
	CustomID    string
	Placeholder string
	Choices     []Choice
}

// Choice is an entry of a select or an autocomplete.
type Choice struct {
	Name        string
	Value       string
	Description string // shown in selects only
}

// File is an upload.
type File struct {
	Name string
	Data []byte
}

// Modal is a pop-up form.
type Modal struct {
	CustomID string
	Title    string
	Inputs   []Input
}

// Input is a text box of a [Modal].
type Input struct {
	CustomID    string
	Label       string
	Placeholder string
	Value       string // filled in beforehand
	MaxLength   int    // 0 leaves Discord's limit
	Optional    bool
	Paragraph   bool
}

// The types below are the JSON that Discord takes. discordgo's own send null
// for an empty list, which Discord reads as "leave as it is".

type wireMessage struct {
	Content         string           `json:"content"`
	Embeds          []wireEmbed      `json:"embeds"`
	Components      []wireComponent  `json:"components"`
	Attachments     []wireAttachment `json:"attachments"`
	AllowedMentions wireMentions     `json:"allowed_mentions"`
	Flags           int              `json:"flags,omitempty"`
	Nonce           string           `json:"nonce,omitempty"`
	EnforceNonce    bool             `json:"enforce_nonce,omitempty"`
}

type wireEmbed struct {
	Title       string  `json:"title,omitempty"`
	Description string  `json:"description,omitempty"`
	Color       int     `json:"color,omitempty"`
	URL         string  `json:"url,omitempty"` // only on previews that Discord adds
	Fields      []Field `json:"fields,omitempty"`
	Footer      struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Image struct {
		URL string `json:"url"`
	} `json:"image,omitzero"`
}

type wireComponent struct {
	Type        int             `json:"type"`
	Components  []wireComponent `json:"components,omitempty"`
	CustomID    string          `json:"custom_id,omitempty"`
	Style       int             `json:"style,omitempty"`
	Label       string          `json:"label,omitempty"`
	URL         string          `json:"url,omitempty"`
	Disabled    bool            `json:"disabled,omitempty"`
	Placeholder string          `json:"placeholder,omitempty"`
	Options     []wireOption    `json:"options,omitempty"`
	Value       string          `json:"value,omitempty"`
	MaxLength   int             `json:"max_length,omitempty"`
	Required    *bool           `json:"required,omitempty"`
}

type wireOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
}

type wireAttachment struct {
	ID       int    `json:"id,string"`
	Filename string `json:"filename"`
}

type wireMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users"`
	Roles []string  `json:"roles"`
}

type wireModal struct {
	CustomID   string          `json:"custom_id"`
	Title      string          `json:"title"`
	Components []wireComponent `json:"components"`
}

const (
	componentRow    = 1
	componentButton = 2
	componentSelect = 3
	componentInput  = 4

	linkStyle      = 5
	shortStyle     = 1
	paragraphStyle = 2

	flagEphemeral = 64
)

var buttonStyles = map[ButtonStyle]int{Primary: 1, Secondary: 2, Success: 3, Danger: 4}

func (m Message) wire() wireMessage {
	wire := wireMessage{
		Content:     m.Content,
		Embeds:      make([]wireEmbed, len(m.Embeds)),
		Components:  make([]wireComponent, 0, len(m.Rows)),
		Attachments: make([]wireAttachment, len(m.Files)),
		AllowedMentions: wireMentions{
			Users: mentioned(m.Content, m.PingUsers),
			Roles: mentioned(m.Content, m.PingRoles),
		},
	}
	for i, embed := range m.Embeds {
		wire.Embeds[i] = embed.wire()
	}
	for _, row := range m.Rows {
		if row.Select != nil || len(row.Buttons) > 0 {
			wire.Components = append(wire.Components, row.wire())
		}
	}
	for i, file := range m.Files {
		wire.Attachments[i] = wireAttachment{ID: i, Filename: file.Name}
	}
	return wire
}

// mentioned keeps the ids that content mentions, once each. Discord refuses
// repeats and lists of over 100, which is more than content has room for.
func mentioned(content string, ids []string) []string {
	kept := []string{}
	for _, id := range ids {
		if id != "" && strings.Contains(content, id+">") && !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	return kept
}

func (e Embed) wire() wireEmbed {
	wire := wireEmbed{Title: e.Title, Description: e.Description, Color: e.Color, Fields: e.Fields}
	wire.Footer.Text = e.Footer
	if e.Image != "" {
		wire.Image.URL = "attachment://" + e.Image
	}
	return wire
}

func (r Row) wire() wireComponent {
	row := wireComponent{Type: componentRow}
	for _, b := range r.Buttons {
		style := buttonStyles[b.Style]
		if b.URL != "" {
			style = linkStyle
		}
		row.Components = append(row.Components, wireComponent{
			Type: componentButton, Style: style, Label: b.Label, CustomID: b.CustomID, URL: b.URL, Disabled: b.Disabled,
		})
	}
	if r.Select != nil {
		menu := wireComponent{Type: componentSelect, CustomID: r.Select.CustomID, Placeholder: r.Select.Placeholder}
		for _, choice := range r.Select.Choices {
			menu.Options = append(menu.Options, wireOption{choice.Name, choice.Value, choice.Description})
		}
		row.Components = append(row.Components, menu)
	}
	return row
}

func (m Modal) wire() wireModal {
	wire := wireModal{CustomID: m.CustomID, Title: m.Title}
	for _, input := range m.Inputs {
		box := wireComponent{
			Type: componentInput, Style: shortStyle, CustomID: input.CustomID, Label: input.Label,
			Placeholder: input.Placeholder, Value: input.Value, MaxLength: input.MaxLength, Required: new(!input.Optional),
		}
		if input.Paragraph {
			box.Style = paragraphStyle
		}
		wire.Components = append(wire.Components, wireComponent{Type: componentRow, Components: []wireComponent{box}})
	}
	return wire
}
