package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

var (
	// ErrNoAnswer says that the bot did not answer in time, or deferred and never
	// followed up.
	ErrNoAnswer = errors.New("the application did not respond")
	// ErrHidden says that the member cannot see the command, channel or message.
	ErrHidden = errors.New("not available to this member")
)

// Answer is what the bot did with an interaction. One of Message, Modal and
// Choices is filled in.
type Answer struct {
	// Message is the reply or, if Updated, the pressed message as it now is.
	Message Message
	Updated bool
	Modal   *Modal
	Choices []Choice
	// Deferred says that the bot acknowledged first and answered later.
	Deferred bool
	// Acknowledged is the real time from delivery to the first answer.
	Acknowledged time.Duration
}

// Run types a slash command, such as "/player add user:@Ana deck:Mono Red", and
// waits for the answer, following a deferral to its end.
//
// A value runs to the next "option:", unless it is put in double quotes. A choice
// is given by name or value, and an attachment by the name of one of files.
// A user, role or channel is @name, #name, a mention or an id; as the whole
// value of a text option, @name and #name become mentions.
func (m *Member) Run(ctx context.Context, channel *Channel, typed string, files ...File) (Answer, error) {
	return m.interact(ctx, func() (*interaction, error) {
		l, err := m.parse(channel, typed)
		if err != nil {
			return nil, err
		}
		data, err := (&resolver{caller: m, files: files}).data(l)
		return &interaction{kind: commandInteraction, channel: channel, data: data}, err
	})
}

// Autocomplete asks for suggestions for the last option of a half-typed command,
// such as "/report result:2". Those that Discord's client makes by itself, for
// fixed choices, users, roles and channels, come without asking the bot.
func (m *Member) Autocomplete(ctx context.Context, channel *Channel, typed string) (Answer, error) {
	unlock := m.box.read()
	l, err := m.parse(channel, typed)
	if err == nil && len(l.given) == 0 {
		err = errors.New("no option is being typed")
	}
	if err != nil {
		unlock()
		return Answer{}, err
	}
	focused := l.given[len(l.given)-1]
	if !focused.option.Autocomplete {
		defer unlock()
		return Answer{Choices: m.ownChoices(focused)}, nil
	}
	unlock()
	return m.interact(ctx, func() (*interaction, error) {
		data, err := (&resolver{caller: m}).partialData(l)
		return &interaction{kind: autocompleteInteraction, channel: channel, data: data, focused: focused.option.Type}, err
	})
}

// Press presses the button with this label or custom id. It looks for it in the
// snapshot, so an old one plays a client that has not caught up with an edit.
func (m *Member) Press(ctx context.Context, message Message, button string) (Answer, error) {
	for _, c := range message.Components() {
		if c.Type == Button && (c.Label == button || c.CustomID == button) {
			return m.use(ctx, message, c, object{})
		}
	}
	return Answer{}, fmt.Errorf("the message has no button %q", button)
}

func (m *Member) use(ctx context.Context, message Message, c Component, data object) (Answer, error) {
	if c.Disabled || c.URL != "" {
		return Answer{}, fmt.Errorf("%q is disabled or a link", cmp.Or(c.Label, c.CustomID))
	}
	data["custom_id"], data["component_type"] = c.CustomID, c.Type
	return m.interact(ctx, func() (*interaction, error) {
		stored, channel := m.box.messages[message.ID], m.box.channels[message.ChannelID]
		if stored == nil || channel == nil || stored.Ephemeral && stored.ViewerID != m.ID {
			return nil, fmt.Errorf("the message: %w", ErrHidden)
		}
		return &interaction{kind: componentInteraction, channel: channel, source: message.ID, data: data}, nil
	})
}
