package discord

import "github.com/bwmarrin/discordgo"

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
type Field = discordgo.MessageEmbedField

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

// Select is a menu of Choices or, with Members, of the server's members.
type Select struct {
	CustomID    string
	Placeholder string
	Choices     []Choice
	Members     bool
	MinValues   *int // nil means 1
	MaxValues   int  // 0 means 1
}

// Choice is an entry of a select or an autocomplete.
type Choice struct {
	Name        string
	Value       string
	Description string // shown in selects only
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

var buttonStyles = map[ButtonStyle]discordgo.ButtonStyle{
	Primary: discordgo.PrimaryButton, Secondary: discordgo.SecondaryButton, Success: discordgo.SuccessButton, Danger: discordgo.DangerButton,
}

func (m Message) embeds() (embeds []*discordgo.MessageEmbed) {
	for _, e := range m.Embeds {
		embed := &discordgo.MessageEmbed{Title: e.Title, Description: e.Description, Color: e.Color}
		for _, field := range e.Fields {
			embed.Fields = append(embed.Fields, &field)
		}
		if e.Footer != "" {
			embed.Footer = &discordgo.MessageEmbedFooter{Text: e.Footer}
		}
		if e.Image != "" {
			embed.Image = &discordgo.MessageEmbedImage{URL: "attachment://" + e.Image}
		}
		embeds = append(embeds, embed)
	}
	return embeds
}

func (m Message) rows() []discordgo.ActionsRow {
	rows := make([]discordgo.ActionsRow, len(m.Rows))
	for i, row := range m.Rows {
		for _, b := range row.Buttons {
			button := discordgo.Button{Label: b.Label, CustomID: b.CustomID, URL: b.URL, Style: buttonStyles[b.Style], Disabled: b.Disabled}
			if b.URL != "" {
				button.Style = discordgo.LinkButton
			}
			rows[i].Components = append(rows[i].Components, button)
		}
		if row.Select != nil {
			menu := discordgo.SelectMenu{CustomID: row.Select.CustomID, Placeholder: row.Select.Placeholder, MinValues: row.Select.MinValues, MaxValues: row.Select.MaxValues}
			if row.Select.Members {
				menu.MenuType = discordgo.UserSelectMenu
			}
			for _, choice := range row.Select.Choices {
				menu.Options = append(menu.Options, discordgo.SelectMenuOption{Label: choice.Name, Value: choice.Value, Description: choice.Description})
			}
			rows[i].Components = append(rows[i].Components, menu)
		}
	}
	return rows
}

func (m Modal) inputs() (inputs []discordgo.TextInput) {
	for _, input := range m.Inputs {
		style := discordgo.TextInputShort
		if input.Paragraph {
			style = discordgo.TextInputParagraph
		}
		inputs = append(inputs, discordgo.TextInput{
			CustomID: input.CustomID, Label: input.Label, Placeholder: input.Placeholder, Value: input.Value,
			Style: style, MaxLength: input.MaxLength, Required: !input.Optional,
		})
	}
	return inputs
}
