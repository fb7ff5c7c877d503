package sandbox

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// line is a typed command, matched with its definition.
type line struct {
	command Command
	path    []Option // the group and the subcommand, if any
	options []Option // those that may be given
	given   []argument
}

type argument struct {
	option Option
	text   string
}

func (m *Member) parse(channel *Channel, typed string) (line, error) {
	name, rest := firstWord(strings.TrimPrefix(strings.TrimSpace(typed), "/"))
	index := slices.IndexFunc(m.box.commands, func(c Command) bool { return c.Name == name })
	if index < 0 {
		return line{}, fmt.Errorf("there is no command /%s", name)
	}
	l := line{command: m.box.commands[index], options: m.box.commands[index].Options}
	if !m.mayUse(l.command, channel) {
		return line{}, fmt.Errorf("/%s: %w", name, ErrHidden)
	}
	for len(l.options) > 0 && l.options[0].nests() {
		name, rest = firstWord(rest)
		subcommand, known := l.option(name)
		if !known {
			return line{}, fmt.Errorf("/%s needs one of: %s", l.command.Name, l.names())
		}
		l.path, l.options = append(l.path, subcommand), subcommand.Options
	}
	for rest != "" {
		name, after, labelled := strings.Cut(rest, ":")
		option, known := l.option(name)
		if !labelled || !known {
			return line{}, fmt.Errorf("/%s has no option %q; write option:value with one of: %s", l.command.Name, name, l.names())
		}
		if l.has(name) {
			return line{}, fmt.Errorf("%s is given twice", name)
		}
		var text string
		text, rest = l.cutValue(after)
		l.given = append(l.given, argument{option, text})
	}
	return l, nil
}

func firstWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(text, " ")
	return word, strings.TrimSpace(rest)
}

func (l line) option(name string) (Option, bool) {
	for _, option := range l.options {
		if option.Name == name {
			return option, true
		}
	}
	return Option{}, false
}

func (l line) has(name string) bool {
	return slices.ContainsFunc(l.given, func(a argument) bool { return a.option.Name == name })
}

func (l line) names() string {
	var names []string
	for _, option := range l.options {
		names = append(names, option.Name)
	}
	return cmp.Or(strings.Join(names, ", "), "(none)")
}

var (
	quotedValue = regexp.MustCompile(`(?s)^\s*"(.*?)"(?:$|\s+([a-z][-_a-z0-9]*:.*))`)
	label       = regexp.MustCompile(`\s([a-z][-_a-z0-9]*):`)
)

// cutValue splits text where the next option begins. An unknown word counts as
// one too, so that a slip is reported, unless it reads like prose or a link.
func (l line) cutValue(text string) (value, rest string) {
	if quoted := quotedValue.FindStringSubmatch(text); quoted != nil {
		return quoted[1], quoted[2]
	}
	for _, match := range label.FindAllStringSubmatchIndex(text, -1) {
		_, known := l.option(text[match[2]:match[3]])
		if after := text[match[1]:]; known || after != "" && after[0] != ' ' && after[0] != '/' {
			return strings.TrimSpace(text[:match[0]]), text[match[2]:]
		}
	}
	return strings.TrimSpace(text), ""
}

// resolver turns typed values into Discord's, and gathers what they refer to.
type resolver struct {
	caller   *Member
	files    []File
	resolved map[string]object
}

// data is the interaction's data for a command that is run.
func (r *resolver) data(l line) (object, error) {
	for _, option := range l.options {
		if option.Required && !l.has(option.Name) {
			return nil, fmt.Errorf("%s is required", option.Name)
		}
	}
	options, err := r.values(l.given)
	return r.wrap(l, options), err
}

// partialData is the same for an autocomplete. The last option goes as typed,
// even where a number is due.
func (r *resolver) partialData(l line) (object, error) {
	last := len(l.given) - 1
	options, err := r.values(l.given[:last])
	focused := l.given[last]
	options = append(options, object{"name": focused.option.Name, "type": focused.option.Type, "value": focused.text, "focused": true})
	r.resolved = nil
	return r.wrap(l, options), err
}

func (r *resolver) wrap(l line, options []object) object {
	for _, step := range slices.Backward(l.path) {
		options = []object{{"name": step.Name, "type": step.Type, "options": options}}
	}
	data := object{"id": l.command.ID, "name": l.command.Name, "type": 1}
	if len(options) > 0 {
		data["options"] = options
	}
	return r.withResolved(data)
}

func (r *resolver) withResolved(data object) object {
	if r.resolved != nil {
		data["resolved"] = r.resolved
	}
	return data
}

func (r *resolver) values(given []argument) ([]object, error) {
	options := []object{}
	for _, a := range given {
		value, err := r.value(a.option, a.text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", a.option.Name, err)
		}
		options = append(options, object{"name": a.option.Name, "type": a.option.Type, "value": value})
	}
	return options, nil
}

func (r *resolver) value(o Option, text string) (any, error) {
	if len(o.Choices) > 0 {
		index := slices.IndexFunc(o.Choices, func(c Choice) bool { return c.Value == text || strings.EqualFold(c.Name, text) })
		if index < 0 {
			return nil, fmt.Errorf("%q is not one of the choices", text)
		}
		text = o.Choices[index].Value
	}
	switch o.Type {
	case StringOption:
		if least, most := max(o.MinLength, 1), cmp.Or(o.MaxLength, 6000); length(text) < least || length(text) > most {
			return nil, fmt.Errorf("must be %d to %d characters long", least, most)
		}
		return r.mention(text), nil
	case IntegerOption, NumberOption:
		return number(o, text)
	case BooleanOption:
		if !strings.EqualFold(text, "true") && !strings.EqualFold(text, "false") {
			return nil, fmt.Errorf("%q is not true or false", text)
		}
		return strings.EqualFold(text, "true"), nil
	default:
		if id := r.reference(o, text); id != "" {
			return id, nil
		}
		return nil, fmt.Errorf("%q is not something that this option can take", text)
	}
}

func number(o Option, text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil || math.IsNaN(value) || math.Abs(value) >= 1<<53:
		return 0, fmt.Errorf("%q is not a number", text)
	case o.Type == IntegerOption && value != math.Trunc(value):
		return 0, fmt.Errorf("%q is not a whole number", text)
	case o.MinValue != nil && value < *o.MinValue:
		return 0, fmt.Errorf("must be at least %v", *o.MinValue)
	case o.MaxValue != nil && value > *o.MaxValue:
		return 0, fmt.Errorf("must be at most %v", *o.MaxValue)
	}
	return value, nil
}

// mention turns a text that is exactly @name or #channel into markup, as
// picking from the client's pop-up does.
func (r *resolver) mention(text string) string {
	if text == "@everyone" || !strings.ContainsAny(text[:1], "@#<") {
		return text
	}
	for _, kind := range []struct {
		sign, markup string
		option       OptionType
	}{{"@", "<@", UserOption}, {"@", "<@&", RoleOption}, {"#", "<#", ChannelOption}} {
		if strings.HasPrefix(text, kind.sign) || strings.HasPrefix(text, kind.markup) {
			if id := r.reference(Option{Type: kind.option}, text); id != "" {
				return kind.markup + id + ">"
			}
		}
	}
	return text
}

// reference resolves a user, role, channel or file and returns its id, or "".
func (r *resolver) reference(o Option, text string) string {
	g := r.caller.Guild
	switch o.Type {
	case MentionableOption:
		return cmp.Or(r.reference(Option{Type: UserOption}, text), r.reference(Option{Type: RoleOption}, text))
	case UserOption:
		if m := g.member(text); m != nil {
			if !m.gone {
				r.resolve("members", m.ID, m.wire())
			}
			return r.resolve("users", m.ID, m.wireUser())
		}
	case RoleOption:
		if role := g.role(text); role != nil {
			return r.resolve("roles", role.ID, role.wire())
		}
	case ChannelOption:
		if c := g.channel(text); c != nil && c.visibleTo(r.caller) &&
			(len(o.ChannelTypes) == 0 || slices.Contains(o.ChannelTypes, c.kind)) {
			wire := c.wire()
			wire["permissions"], wire["app_permissions"] = c.permissions(r.caller).wire(), c.permissions(g.Bot).wire()
			return r.resolve("channels", c.ID, wire)
		}
	case AttachmentOption:
		if index := slices.IndexFunc(r.files, func(file File) bool { return file.Name == text }); index >= 0 {
			const keptUploads = 32
			s, file := g.box, r.files[index]
			id := s.newID()
			s.uploads.put(id, file.Data, keptUploads)
			return r.resolve("attachments", id, object{"id": id, "filename": file.Name, "size": len(file.Data), "url": s.url + "/attachments/" + id})
		}
	default: // the other types refer to nothing
	}
	return ""
}

func (r *resolver) resolve(kind, id string, value object) string {
	if r.resolved == nil {
		r.resolved = map[string]object{}
	}
	if r.resolved[kind] == nil {
		r.resolved[kind] = object{}
	}
	r.resolved[kind][id] = value
	return id
}

// ownChoices are what Discord's client suggests without asking the bot.
func (m *Member) ownChoices(a argument) []Choice {
	choices := slices.Clone(a.option.Choices)
	offer := func(text string) { choices = append(choices, Choice{Name: text, Value: text}) }
	switch a.option.Type {
	case BooleanOption:
		offer("true")
		offer("false")
	case UserOption:
		for _, member := range m.Guild.joined {
			offer("@" + member.Name)
		}
	case RoleOption:
		for _, role := range m.Guild.roles[1:] {
			offer("@" + role.Name)
		}
	case ChannelOption:
		for _, channel := range m.Guild.channels {
			if channel.visibleTo(m) {
				offer("#" + channel.Name)
			}
		}
	default: // only the option's own choices
	}
	choices = slices.DeleteFunc(choices, func(c Choice) bool {
		return !strings.Contains(strings.ToLower(c.Name+"\n"+c.Value), strings.ToLower(a.text))
	})
	return choices[:min(len(choices), 25)]
}
