package sandbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

const (
	callbackReply       = 4
	callbackDeferReply  = 5
	callbackDeferUpdate = 6
	callbackUpdate      = 7
	callbackSuggest     = 8
	callbackModal       = 9

	answerDeadline = 3 * time.Second
	tokenLife      = 15 * time.Minute
)

// interactionOf finds the interaction that a token belongs to, or nil.
func (s *Sandbox) interactionOf(token string) *interaction {
	id, _, _ := strings.Cut(token, "-")
	if in := s.interactions.values[id]; in != nil && in.token == token {
		return in
	}
	return nil
}

func (s *Sandbox) answerInteraction(c *call) (any, *refusal) {
	in := c.interaction
	switch {
	case in == nil || in.id != c.PathValue("interaction_id"):
		return nil, errUnknownInteraction
	case in.callback != 0 && in.disturbed:
		return nil, errAnswered
	case in.callback != 0:
		return nil, errAnswered.because("a second first answer")
	}
	if age := s.config.Now().Sub(in.created); age > answerDeadline {
		return nil, errUnknownInteraction.because(fmt.Sprint("answered after ", age))
	}
	var body struct {
		Type int             `json:"type"`
		Data json.RawMessage `json:"data"`
	}
	if refused := c.decode(&body); refused != nil {
		return nil, refused
	}
	if !in.takes(body.Type) {
		return nil, invalid("type", "%d does not suit an interaction of type %d", body.Type, in.kind)
	}
	c.body = body.Data
	if c.body == nil {
		c.body = []byte("{}")
	}
	message, refused := s.carryOut(c, body.Type)
	if refused != nil {
		return nil, refused
	}
	in.callback = body.Type
	if message != nil {
		in.original = message.ID
		s.checkMarkdown(c, message)
	}
	in.answer.Acknowledged = c.arrived.Sub(in.delivered)
	in.answer.Deferred = body.Type == callbackDeferReply || body.Type == callbackDeferUpdate
	if !in.answer.Deferred {
		in.finish(message, nil)
	}
	return nil, nil
}

func (in *interaction) takes(callback int) bool {
	switch callback {
	case callbackReply, callbackDeferReply:
		return in.kind != autocompleteInteraction
	case callbackDeferUpdate, callbackUpdate:
		return in.source != ""
	case callbackSuggest:
		return in.kind == autocompleteInteraction
	case callbackModal:
		return in.kind == commandInteraction || in.kind == componentInteraction
	}
	return false
}

// carryOut does what a first answer says, and returns the message concerned.
func (s *Sandbox) carryOut(c *call, callback int) (*Message, *refusal) {
	in := c.interaction
	switch callback {
	case callbackSuggest:
		return nil, in.suggest(c)
	case callbackModal:
		return nil, in.openModal(c)
	case callbackDeferUpdate:
		return s.messages[in.source], nil
	case callbackUpdate:
		return s.editFrom(c, in.source)
	}
	var d draft
	if refused := c.decode(&d); refused != nil {
		return nil, refused
	}
	if callback == callbackReply {
		return in.reply(d, c.files)
	}
	if d.Flags&^flagEphemeral != 0 {
		return nil, invalid("data.flags", "can only be ephemeral in a deferral")
	}
	return in.show(Message{Loading: true}, d), nil
}

func (in *interaction) suggest(c *call) *refusal {
	var data struct{ Choices []Choice }
	f := form{refused: c.decode(&data)}
	f.require(data.Choices != nil, "data.choices", "is required")
	f.choices("data.choices", data.Choices, in.focused)
	if f.refused == nil {
		in.answer.Choices = data.Choices
	}
	return f.refused
}

func (in *interaction) openModal(c *call) *refusal {
	modal := &Modal{channel: in.channel, source: in.source}
	refused := cmp.Or(c.decode(modal), checkModal(modal))
	if refused == nil {
		in.answer.Modal = modal
	}
	return refused
}

func (in *interaction) reply(d draft, uploads []File) (*Message, *refusal) {
	message, refused := d.onto(Message{}, uploads)
	if refused != nil {
		return nil, refused
	}
	return in.show(message, d), nil
}

func (in *interaction) show(m Message, d draft) *Message {
	m.AuthorID = BotID
	if d.Flags&flagEphemeral != 0 {
		m.Ephemeral, m.ViewerID = true, in.caller.ID
	}
	in.channel.ping(&m, *cmp.Or(d.Mentions, &allowedMentions{Parse: []string{"users"}}))
	in.channel.add(&m)
	if m.Ephemeral {
		in.replies = append(in.replies, m.ID)
	}
	return &m
}

// checkWebhook refuses a token that cannot be used after a first answer.
func (s *Sandbox) checkWebhook(c *call) *refusal {
	switch in := c.interaction; {
	case in == nil || c.PathValue("webhook_id") != ApplicationID:
		return errBadWebhookToken
	case s.config.Now().Sub(in.created) > tokenLife:
		return errBadWebhookToken.because("the token is over 15 minutes old")
	case in.callback == 0:
		return errUnknownWebhook.because("the interaction has had no first answer")
	}
	return nil
}

func (s *Sandbox) editReply(c *call) (any, *refusal) {
	if refused := s.checkWebhook(c); refused != nil {
		return nil, refused
	}
	message, refused := s.editFrom(c, c.interaction.original)
	if refused != nil {
		return nil, refused
	}
	s.checkMarkdown(c, message)
	c.interaction.finish(message, nil)
	return message.wire(), nil
}

func (s *Sandbox) followUp(c *call) (any, *refusal) {
	var d draft
	if refused := cmp.Or(s.checkWebhook(c), c.decode(&d)); refused != nil {
		return nil, refused
	}
	in := c.interaction
	if original := s.messages[in.original]; original != nil && original.Loading {
		return s.editReply(c)
	}
	message, refused := in.reply(d, c.files)
	if refused != nil {
		return nil, refused
	}
	s.checkMarkdown(c, message)
	in.finish(message, nil)
	return message.wire(), nil
}

// editFrom applies the call's body to the message with this id.
func (s *Sandbox) editFrom(c *call, id string) (*Message, *refusal) {
	message := s.messages[id]
	if message == nil || s.channels[message.ChannelID] == nil {
		return nil, errUnknownMessage
	}
	if s.channels[message.ChannelID].archived {
		return nil, errArchived
	}
	var d draft
	if refused := c.decode(&d); refused != nil {
		return nil, refused
	}
	return message, d.edit(message, c.files)
}
