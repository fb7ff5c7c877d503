package discord

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// Reply answers with a message that only the caller sees.
func (c *Client) Reply(ctx context.Context, in *Interaction, message Message) error {
	return c.respond(ctx, in, discordgo.InteractionResponseChannelMessageWithSource, func() *discordgo.InteractionResponseData {
		data := message.data()
		data.Flags = discordgo.MessageFlagsEphemeral
		return data
	})
}

// Update answers by replacing the message whose component was used. It needs
// an interaction with a MessageID.
func (c *Client) Update(ctx context.Context, in *Interaction, message Message) error {
	return c.respond(ctx, in, discordgo.InteractionResponseUpdateMessage, message.data)
}

// DeferReply answers with a private "thinking…", which [Client.EditReply] fills in.
func (c *Client) DeferReply(ctx context.Context, in *Interaction) error {
	return c.respond(ctx, in, discordgo.InteractionResponseDeferredChannelMessageWithSource, func() *discordgo.InteractionResponseData {
		return &discordgo.InteractionResponseData{Flags: discordgo.MessageFlagsEphemeral}
	})
}

// DeferUpdate answers a component with nothing visible. [Client.EditReply] then
// replaces the component's message, and [Client.FollowUp] adds a private one.
func (c *Client) DeferUpdate(ctx context.Context, in *Interaction) error {
	return c.respond(ctx, in, discordgo.InteractionResponseDeferredMessageUpdate, func() *discordgo.InteractionResponseData { return nil })
}

// Choice is an entry of an autocomplete.
type Choice struct{ Name, Value string }

// Suggest answers an autocomplete with the first [MaxChoices] of choices.
// For a numeric option, their values must spell numbers.
func (c *Client) Suggest(ctx context.Context, in *Interaction, choices []Choice) error {
	suggestions := make([]discordgo.ApplicationCommandOptionChoice, min(len(choices), MaxChoices))
	for i := range suggestions {
		suggestions[i].Name, suggestions[i].Value = choices[i].Name, choices[i].Value
		if in.focusedNumber {
			suggestions[i].Value = json.Number(choices[i].Value)
		}
	}
	body := struct { // discordgo's leaves out an empty list, which Discord requires
		Type discordgo.InteractionResponseType                     `json:"type"`
		Data map[string][]discordgo.ApplicationCommandOptionChoice `json:"data"`
	}{discordgo.InteractionApplicationCommandAutocompleteResult, map[string][]discordgo.ApplicationCommandOptionChoice{"choices": suggestions}}
	return c.answer(ctx, in, func(s *discordgo.Session) error {
		return errorOf(s.Request(http.MethodPost, discordgo.EndpointInteractionResponse(in.ID, in.reference().Token), body))
	})
}

// EditReply replaces the message of the first answer.
func (c *Client) EditReply(ctx context.Context, in *Interaction, message Message) error {
	return c.call(ctx, request{op: "edit reply", major: in.ID, interaction: in}, func(s *discordgo.Session) error {
		d := message.data()
		return errorOf(s.InteractionResponseEdit(in.reference(), &discordgo.WebhookEdit{
			Content: &d.Content, Embeds: &d.Embeds, Components: &d.Components, Files: d.Files, Attachments: d.Attachments, AllowedMentions: d.AllowedMentions,
		}))
	})
}

// FollowUp sends a further private message after the first answer.
func (c *Client) FollowUp(ctx context.Context, in *Interaction, message Message) error {
	return c.call(ctx, request{op: "follow up", major: in.ID, interaction: in, creates: true}, func(s *discordgo.Session) error {
		d := message.data()
		return errorOf(s.FollowupMessageCreate(in.reference(), false, &discordgo.WebhookParams{
			Content: d.Content, Embeds: d.Embeds, Components: d.Components, Files: d.Files, AllowedMentions: d.AllowedMentions,
			Flags: discordgo.MessageFlagsEphemeral,
		}))
	})
}

// respond takes its data afresh for each try, since a try reads the files to their end.
func (c *Client) respond(ctx context.Context, in *Interaction, kind discordgo.InteractionResponseType, data func() *discordgo.InteractionResponseData) error {
	return c.answer(ctx, in, func(s *discordgo.Session) error {
		return s.InteractionRespond(in.reference(), &discordgo.InteractionResponse{Type: kind, Data: data()})
	})
}

// answer is safe to retry, because Discord takes only one per interaction.
func (c *Client) answer(ctx context.Context, in *Interaction, do func(*discordgo.Session) error) error {
	defer in.markAnswered()
	return c.call(ctx, request{op: "answer interaction", major: in.ID, interaction: in}, do)
}

func (in *Interaction) markAnswered() {
	if in.answered != nil {
		in.answered()
	}
}
