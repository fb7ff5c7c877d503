package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"slices"
)

// SelectOption is an entry of a select.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"` // it shows as already chosen
}

// DefaultValue is someone whom a member picker shows as already chosen.
type DefaultValue struct {
	ID   string `json:"id"`
	Type string `json:"type"`
}

// IsMenu reports whether the component is a select or a member picker.
func (c Component) IsMenu() bool { return c.Type == Select || c.Type == UserSelect }

// Takes is how few and how many entries may be chosen from a menu.
func (c Component) Takes() (least, most int) {
	return *cmp.Or(c.MinValues, new(1)), *cmp.Or(c.MaxValues, new(1))
}

// Choose picks entries from the menu with this placeholder or custom id: those of a select
// by value or label, and those of a member picker as @name, a mention or an id.
func (m *Member) Choose(ctx context.Context, message Message, menu string, entries ...string) (Answer, error) {
	for _, c := range message.Components() {
		if c.IsMenu() && (c.Placeholder == menu || c.CustomID == menu) {
			data, err := m.chosen(c, entries)
			if err != nil {
				return Answer{}, err
			}
			return m.use(ctx, message, c, data)
		}
	}
	return Answer{}, fmt.Errorf("the message has no menu %q", menu)
}

func (m *Member) chosen(menu Component, entries []string) (object, error) {
	defer m.box.read()()
	r := resolver{caller: m}
	values, err := r.entries(menu, entries)
	return r.withResolved(object{"values": values}), err
}

// entries are the values of what is chosen from a menu, or why it cannot be.
func (r *resolver) entries(menu Component, entries []string) ([]string, error) {
	if least, most := menu.Takes(); len(entries) < least || len(entries) > most {
		return nil, fmt.Errorf("the menu takes %d to %d choices, not %d", least, most, len(entries))
	}
	values := []string{}
	for _, entry := range entries {
		value := r.entry(menu, entry)
		if value == "" {
			return nil, fmt.Errorf("the menu does not offer %q", entry)
		}
		if slices.Contains(values, value) {
			return nil, fmt.Errorf("%q is chosen twice", entry)
		}
		values = append(values, value)
	}
	return values, nil
}

// defaults are the values that a menu shows as already chosen.
func (c Component) defaults() (values []string) {
	for _, option := range c.Options {
		if option.Default {
			values = append(values, option.Value)
		}
	}
	for _, member := range c.DefaultValues {
		values = append(values, member.ID)
	}
	return values
}

// entry is the value of what some text names in a menu, or "".
func (r *resolver) entry(menu Component, text string) string {
	if menu.Type == UserSelect {
		return r.reference(Option{Type: UserOption}, text)
	}
	if slices.ContainsFunc(menu.Options, func(o SelectOption) bool { return o.Value == text }) {
		return text
	}
	for _, option := range menu.Options {
		if option.Label == text {
			return option.Value
		}
	}
	return ""
}

func (f *form) menu(menu Component) {
	least, most := menu.Takes()
	f.text("components.placeholder", menu.Placeholder, 0, 150)
	f.require(most >= 1 && most <= 25, "components.max_values", "must be 1 to 25")
	f.require(least >= 0 && least <= most, "components.min_values", "must be 0 to max_values")
	if menu.Type == UserSelect {
		f.memberPicker(menu)
		return
	}
	f.count("components.options", len(menu.Options), most, 25)
	f.count("components.default_values", len(menu.DefaultValues), 0, 0)
	var values []string
	for _, option := range menu.Options {
		f.text("components.options.label", option.Label, 1, 100)
		f.text("components.options.value", option.Value, 1, 100)
		f.text("components.options.description", option.Description, 0, 100)
		values = append(values, option.Value)
	}
	f.distinct("components.options.value", values)
	f.require(len(menu.defaults()) <= most, "components.options.default", "is set on more than max_values")
}

func (f *form) memberPicker(menu Component) {
	f.count("components.options", len(menu.Options), 0, 0)
	if least, most := menu.Takes(); len(menu.DefaultValues) > 0 {
		f.count("components.default_values", len(menu.DefaultValues), least, most)
	}
	for _, value := range menu.DefaultValues {
		f.require(value.Type == "user" && isID(value.ID), "components.default_values", "has %q, which is not a user", value.ID)
	}
}
