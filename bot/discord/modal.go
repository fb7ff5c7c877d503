package discord

import (
	"context"
	"encoding/json"

	"github.com/bwmarrin/discordgo"
)

// Modal is a pop-up form, of up to five menus and inputs in all. The menus come first.
type Modal struct {
	CustomID string
	Title    string
	Menus    []Menu
	Inputs   []discordgo.TextInput
}

// Menu is a select or a member picker in a form. It may be left empty if its MinValues is 0.
type Menu struct {
	Label  string
	Select discordgo.SelectMenu
}

// OpenModal answers a command or a component with a form.
func (c *Client) OpenModal(ctx context.Context, in *Interaction, modal Modal) error {
	data := &discordgo.InteractionResponseData{CustomID: modal.CustomID, Title: modal.Title}
	for _, menu := range modal.Menus {
		required := menu.Select.MinValues == nil || *menu.Select.MinValues > 0
		inner := formMenu{menuFields: menuFields(menu.Select), Type: menu.Select.Type(), Required: required}
		data.Components = append(data.Components, label[formMenu]{menu.Label, inner})
	}
	for _, input := range modal.Inputs {
		inner := formInput{inputFields: inputFields(input), Type: input.Type()}
		data.Components = append(data.Components, label[formInput]{input.Label, inner})
	}
	return c.respond(ctx, in, discordgo.InteractionResponseModal, func() *discordgo.InteractionResponseData { return data })
}

// label holds one component of a form under its heading. discordgo knows only the deprecated action rows.
type label[Inner formInput | formMenu] struct {
	heading string
	inner   Inner
}

func (label[Inner]) Type() discordgo.ComponentType { return 18 }

func (l label[Inner]) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Type      discordgo.ComponentType `json:"type"`
		Label     string                  `json:"label"`
		Component Inner                   `json:"component"`
	}{l.Type(), l.heading, l.inner})
}

// These have discordgo's fields without its encoding, which always sends what Discord refuses inside a label.
type (
	inputFields discordgo.TextInput
	menuFields  discordgo.SelectMenu
)

type formInput struct {
	inputFields
	Type  discordgo.ComponentType `json:"type"`
	Label string                  `json:"label,omitempty"` // stays empty, to hide the input's own
}

type formMenu struct {
	menuFields
	Type     discordgo.ComponentType `json:"type"`
	Required bool                    `json:"required"`
	Disabled bool                    `json:"disabled,omitempty"` // stays false, to hide the menu's own
}
