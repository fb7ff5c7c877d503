package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	maxInput       = 4000
	lineStyle      = 1
	paragraphStyle = 2
)

// Modal is a form that the bot opened, for [Member.Submit].
type Modal struct {
	CustomID string  `json:"custom_id"`
	Title    string  `json:"title"`
	Labels   []Label `json:"components"`

	channel *Channel
	source  string // the id of the message whose component opened it
}

// Label is one question of a form: a text input or a menu, under its heading.
type Label struct {
	Type        ComponentType `json:"type"`
	Label       string        `json:"label"`
	Description string        `json:"description,omitempty"`
	Component   Component     `json:"component"`
}

// Inputs lists the form's text inputs and menus, each with its heading as its Label.
func (m *Modal) Inputs() []Component {
	inputs := make([]Component, len(m.Labels))
	for i, label := range m.Labels {
		inputs[i] = label.Component
		inputs[i].Label = label.Label
	}
	return inputs
}

func (c Component) longest() int { return cmp.Or(c.MaxLength, maxInput) }

func (c Component) optional() bool { return c.Required != nil && !*c.Required }

// checkModal refuses inputs in action rows, which Discord still takes but has deprecated.
func checkModal(modal *Modal) *refusal {
	var f form
	f.text("data.custom_id", modal.CustomID, 1, 100)
	f.text("data.title", modal.Title, 1, 45)
	f.count("components", len(modal.Labels), 1, 5)
	var customIDs []string
	for _, label := range modal.Labels {
		input := label.Component
		f.require(label.Type == labelled, "components.type", "must be 18, a label")
		f.text("components.label", label.Label, 1, 45)
		f.text("components.description", label.Description, 0, 100)
		f.text("components.component.custom_id", input.CustomID, 1, 100)
		f.require(input.Label == "", "components.component.label", "is not for a component in a label")
		f.require(!input.Disabled, "components.component.disabled", "is not for forms")
		if input.IsMenu() {
			least, _ := input.Takes()
			f.require(least > 0 || input.optional(), "components.component.min_values", "cannot be 0 in a required menu")
			f.menu(input)
		} else {
			f.textInput(input)
		}
		customIDs = append(customIDs, input.CustomID)
	}
	f.distinct("components.component.custom_id", customIDs)
	return f.refused
}

func (f *form) textInput(input Component) {
	f.require(input.Type == TextInput, "components.component.type", "must be a text input or a menu")
	f.require(input.Style == lineStyle || input.Style == paragraphStyle, "components.component.style", "must be 1 or 2")
	f.text("components.component.value", input.Value, 0, input.longest())
	f.text("components.component.placeholder", input.Placeholder, 0, 100)
	f.require(input.longest() <= maxInput, "components.component.max_length", "is over %d", maxInput)
	f.require(input.MinLength <= input.longest(), "components.component.min_length", "is over max_length")
}

// Submit sends a form. Values go by label or custom id; an input that is left out keeps what the
// bot filled in. A menu's value is its entries, as for [Member.Choose], one to a line.
func (m *Member) Submit(ctx context.Context, modal *Modal, values map[string]string) (Answer, error) {
	if modal == nil || modal.channel == nil {
		return Answer{}, errors.New("no form is open")
	}
	inputs := modal.Inputs()
	for i, input := range inputs {
		if input.IsMenu() {
			inputs[i].Value = strings.Join(input.defaults(), "\n")
		}
	}
	for name, value := range values {
		index := slices.IndexFunc(inputs, func(input Component) bool { return input.Label == name || input.CustomID == name })
		if index < 0 {
			return Answer{}, fmt.Errorf("the form has no input %q", name)
		}
		inputs[index].Value = value
	}
	data, err := m.filledIn(inputs)
	if err != nil {
		return Answer{}, err
	}
	data["custom_id"] = modal.CustomID
	return m.interact(ctx, func() (*interaction, error) {
		return &interaction{kind: modalInteraction, channel: modal.channel, source: modal.source, data: data}, nil
	})
}

// filledIn is the interaction's data for some inputs, or why Discord's client would not send them.
func (m *Member) filledIn(inputs []Component) (object, error) {
	defer m.box.read()()
	r := resolver{caller: m}
	var labels []object
	for _, input := range inputs {
		field := object{"type": input.Type, "custom_id": input.CustomID}
		var err error
		switch {
		case !input.IsMenu():
			field["value"], err = input.Value, input.checkTyped()
		case input.Value == "" && input.optional():
			field["values"] = []string{}
		default:
			field["values"], err = r.entries(input, strings.FieldsFunc(input.Value, func(c rune) bool { return c == '\n' }))
		}
		if err != nil {
			return nil, fmt.Errorf("%q: %w", input.Label, err)
		}
		labels = append(labels, object{"type": labelled, "component": field})
	}
	return r.withResolved(object{"components": labels}), nil
}

func (c Component) checkTyped() error {
	size, least, most := length(c.Value), max(c.MinLength, 1), c.longest()
	switch {
	case size == 0 && c.optional():
	case size < least || size > most:
		return fmt.Errorf("it must be %d to %d characters long", least, most)
	case c.Style == lineStyle && strings.Contains(c.Value, "\n"):
		return errors.New("it takes one line")
	}
	return nil
}
