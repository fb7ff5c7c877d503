package discord

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/bwmarrin/discordgo"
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
	MaxButtonURL        = 512
	MaxCustomID         = 100
	MaxChoices          = 25   // of a select or an autocomplete
	MaxChoiceText       = 100  // a choice's name, value or description
	MaxInput            = 4000 // the text in one box of a form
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
	Embeds  []*discordgo.MessageEmbed // mentions in them never ping
	Rows    []discordgo.ActionsRow    // of buttons or a menu, as values; an empty one is left out
	Files   []File
	// PingUsers and PingRoles are the ids whose mentions in Content notify.
	PingUsers, PingRoles []string
}

// File is an upload.
type File struct {
	Name string
	Data []byte
}

// data is the message as discordgo takes it, for one request. No list is nil,
// since Discord reads null as "leave as it is", or for mentions as "ping".
func (m Message) data() *discordgo.InteractionResponseData {
	data := &discordgo.InteractionResponseData{
		Content:     m.Content,
		Embeds:      []*discordgo.MessageEmbed{},
		Components:  []discordgo.MessageComponent{},
		Attachments: &[]*discordgo.MessageAttachment{},
		AllowedMentions: &discordgo.MessageAllowedMentions{
			Parse: []discordgo.AllowedMentionType{}, Users: mentioned(m.Content, m.PingUsers), Roles: mentioned(m.Content, m.PingRoles),
		},
	}
	for _, embed := range m.Embeds {
		data.Embeds = append(data.Embeds, new(*embed)) // discordgo writes to them
	}
	for _, row := range m.Rows {
		if len(row.Components) > 0 {
			data.Components = append(data.Components, row)
		}
	}
	for i, file := range m.Files {
		data.Files = append(data.Files, &discordgo.File{Name: file.Name, Reader: bytes.NewReader(file.Data)})
		*data.Attachments = append(*data.Attachments, &discordgo.MessageAttachment{ID: strconv.Itoa(i), Filename: file.Name})
	}
	return data
}

// mentioned keeps the ids that content mentions, once each. Discord refuses
// repeats and lists of over 100, which is more than content has room for.
func mentioned(content string, ids []string) (kept []string) {
	for _, id := range ids {
		if id != "" && strings.Contains(content, id+">") && !slices.Contains(kept, id) {
			kept = append(kept, id)
		}
	}
	return kept
}

// Fingerprint is the same for messages with the same text and buttons.
func (m Message) Fingerprint() string {
	var customIDs []string
	for _, row := range m.Rows {
		for _, component := range row.Components {
			switch component := component.(type) {
			case discordgo.Button:
				customIDs = append(customIDs, component.CustomID)
			case discordgo.SelectMenu:
				customIDs = append(customIDs, component.CustomID)
			}
		}
	}
	return fingerprint(m.Content, m.Embeds, customIDs)
}

// fingerprint digests the words of a message, without what Discord changes: it trims
// white space and adds previews of links.
func fingerprint(content string, embeds []*discordgo.MessageEmbed, customIDs []string) string {
	parts := append(customIDs, content)
	for _, embed := range withoutPreviews(embeds) {
		parts = append(parts, embed.Title, embed.Description)
		if embed.Footer != nil {
			parts = append(parts, embed.Footer.Text)
		}
		for _, field := range embed.Fields {
			parts = append(parts, field.Name, field.Value)
		}
	}
	return nonce(strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
}

func withoutPreviews(embeds []*discordgo.MessageEmbed) []*discordgo.MessageEmbed {
	return slices.DeleteFunc(slices.Clone(embeds), func(embed *discordgo.MessageEmbed) bool { return embed.URL != "" })
}
