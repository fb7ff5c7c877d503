package discord

import (
	"context"
	"encoding/json"
	"net/http"
)

const (
	callbackReply       = 4
	callbackDeferReply  = 5
	callbackDeferUpdate = 6
	callbackUpdate      = 7
	callbackSuggest     = 8
	callbackModal       = 9
)

// Reply answers with a message that only the caller sees.
func (c *Client) Reply(ctx context.Context, in *Interaction, message Message) error {
	return c.answer(ctx, in, callbackReply, message.private(), message.Files)
}

// Update answers by replacing the message whose component was used. It needs
// an interaction with a MessageID.
func (c *Client) Update(ctx context.Context, in *Interaction, message Message) error {
	return c.answer(ctx, in, callbackUpdate, message.wire(), message.Files)
}

// DeferReply answers with a private "thinking…", which [Client.EditReply] fills in.
func (c *Client) DeferReply(ctx context.Context, in *Interaction) error {
	return c.answer(ctx, in, callbackDeferReply, map[string]int{"flags": flagEphemeral}, nil)
}

// DeferUpdate answers a component with nothing visible. [Client.EditReply] then
// replaces the component's message, and [Client.FollowUp] adds a private one.
func (c *Client) DeferUpdate(ctx context.Context, in *Interaction) error {
	return c.answer(ctx, in, callbackDeferUpdate, nil, nil)
}

// OpenModal answers a command or a component with a form.
func (c *Client) OpenModal(ctx context.Context, in *Interaction, modal Modal) error {
	return c.answer(ctx, in, callbackModal, modal.wire(), nil)
}

// Suggest answers an autocomplete with the first [MaxChoices] of choices.
// For a numeric option, their values must spell numbers.
func (c *Client) Suggest(ctx context.Context, in *Interaction, choices []Choice) error {
	type suggestion struct {
		Name  string `json:"name"`
		Value any    `json:"value"`
	}
	suggestions := make([]suggestion, min(len(choices), MaxChoices))
	for i := range suggestions {
		suggestions[i] = suggestion{choices[i].Name, choices[i].Value}
		if in.focusedNumber {
			suggestions[i].Value = json.Number(choices[i].Value)
		}
	}
	return c.answer(ctx, in, callbackSuggest, map[string][]suggestion{"choices": suggestions}, nil)
}

// EditReply replaces the message of the first answer.
func (c *Client) EditReply(ctx context.Context, in *Interaction, message Message) error {
	return c.call(ctx, &request{
		op: "edit reply", method: http.MethodPatch, path: in.webhook() + "/messages/@original",
		major: in.ID, interaction: in, body: message.wire(), files: message.Files,
	}, nil)
}

// FollowUp sends a further private message after the first answer.
func (c *Client) FollowUp(ctx context.Context, in *Interaction, message Message) error {
	return c.call(ctx, &request{
		op: "follow up", method: http.MethodPost, path: in.webhook(),
		major: in.ID, interaction: in, body: message.private(), files: message.Files, creates: true,
	}, nil)
}

// answer is safe to retry, because Discord takes only one per interaction.
func (c *Client) answer(ctx context.Context, in *Interaction, callback int, data any, files []File) error {
	defer in.markAnswered()
	body := struct {
		Type int `json:"type"`
		Data any `json:"data,omitempty"`
	}{callback, data}
	return c.call(ctx, &request{
		op: "answer interaction", method: http.MethodPost, path: "/interactions/" + in.ID + "/" + in.secret() + "/callback",
		major: in.ID, interaction: in, body: body, files: files,
	}, nil)
}

func (m Message) private() wireMessage {
	wire := m.wire()
	wire.Flags = flagEphemeral
	return wire
}

func (in *Interaction) markAnswered() {
	if in.answered != nil {
		in.answered()
	}
}

func (in *Interaction) webhook() string { return "/webhooks/" + in.applicationID + "/" + in.secret() }

func (in *Interaction) secret() string {
	if in.token == nil { // made by hand, not received
		return "no-token"
	}
	return *in.token
}
