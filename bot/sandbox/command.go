package sandbox

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Command is a slash command as the bot registered it.
type Command struct {
	ID          string   `json:"id"`
	Type        int      `json:"type,omitempty"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Options     []Option `json:"options,omitempty"`
	// DefaultPermissions is empty for a command that everyone sees.
	DefaultPermissions json.Number `json:"default_member_permissions,omitempty"`
	// IntegrationTypes are the ways of installing the application that give the command:
	// 0 in a server, 1 for a user. Without any it inherits both.
	IntegrationTypes []int `json:"integration_types,omitempty"`
}

// followsUsers reports whether the command can be used in servers that the bot is not in.
func (c Command) followsUsers() bool {
	return len(c.IntegrationTypes) == 0 || slices.Contains(c.IntegrationTypes, 1)
}

// OptionType is Discord's number for a kind of option.
type OptionType int

// The kinds of option.
const (
	Subcommand OptionType = iota + 1
	SubcommandGroup
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption
	RoleOption
	MentionableOption
	NumberOption
	AttachmentOption
)

// Option is an option, a subcommand or a group of subcommands.
type Option struct {
	Type         OptionType `json:"type"`
	Name         string     `json:"name"`
	Description  string     `json:"description"`
	Required     bool       `json:"required,omitempty"`
	Autocomplete bool       `json:"autocomplete,omitempty"`
	Choices      []Choice   `json:"choices,omitempty"`
	Options      []Option   `json:"options,omitempty"`
	ChannelTypes []int      `json:"channel_types,omitempty"`
	MinValue     *float64   `json:"min_value,omitempty"`
	MaxValue     *float64   `json:"max_value,omitempty"`
	MinLength    int        `json:"min_length,omitempty"`
	MaxLength    int        `json:"max_length,omitempty"`
}

func (o Option) nests() bool { return o.Type == Subcommand || o.Type == SubcommandGroup }

// Choice is a fixed choice of an option, or a suggestion for one.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`

	numeric bool
}

// UnmarshalJSON takes a number for a value too.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var raw struct {
		Name  string
		Value json.RawMessage
	}
	if err := json.Unmarshal(data, &raw); err != nil {
		return err
	}
	if _, err := strconv.ParseFloat(string(raw.Value), 64); err == nil {
		*c = Choice{Name: raw.Name, Value: string(raw.Value), numeric: true}
		return nil
	}
	c.Name = raw.Name
	return json.Unmarshal(raw.Value, &c.Value)
}

// Commands lists the registered commands; none until the bot has started.
func (s *Sandbox) Commands() []Command {
	defer s.read()()
	return slices.Clone(s.commands)
}

// Commands lists those that Discord's client offers the member in a channel.
func (m *Member) Commands(channel *Channel) []Command {
	defer m.box.read()()
	return slices.DeleteFunc(slices.Clone(m.box.commands), func(c Command) bool { return !m.mayUse(c, channel) })
}

// mayUse follows Discord: an override for the member, else for any of their
// roles, else for @everyone, else the command's default.
func (m *Member) mayUse(command Command, channel *Channel) bool {
	if m.Guild.Bot.gone && !command.followsUsers() {
		return false
	}
	granted := channel.permissions(m)
	if granted.has(Administrator) {
		return true
	}
	if !granted.has(UseApplicationCommands | channel.sendPermission()) {
		return false
	}
	overrides := m.Guild.access[command.Name]
	if allowed, set := overrides[m.ID]; set {
		return allowed
	}
	hidden := false
	for _, role := range m.roles {
		allowed, set := overrides[role.ID]
		if allowed {
			return true
		}
		hidden = hidden || set
	}
	if allowed, set := overrides[m.Guild.ID]; set || hidden {
		return allowed && !hidden
	}
	needed, _ := command.DefaultPermissions.Int64() // checked when registered
	return command.DefaultPermissions == "" || needed != 0 && granted.has(Permissions(needed))
}

func (s *Sandbox) registerCommands(c *call) (any, *refusal) {
	if c.PathValue("application_id") != ApplicationID {
		return nil, errMissingAccess
	}
	var commands []Command
	if refused := c.decode(&commands); refused != nil {
		return nil, refused
	}
	if refused := checkCommands(commands); refused != nil {
		return nil, refused
	}
	for i, command := range commands {
		commands[i].ID = s.newID()
		if known := slices.IndexFunc(s.commands, func(old Command) bool { return old.Name == command.Name }); known >= 0 {
			commands[i].ID = s.commands[known].ID
		}
	}
	s.commands = commands
	return commands, nil
}

var namePattern = regexp.MustCompile(`^[-_'\p{L}\p{N}]+$`)

func checkCommands(commands []Command) *refusal {
	var f form
	f.require(commands != nil, "commands", "must be a list")
	f.count("commands", len(commands), 0, 100)
	var names []string
	for _, command := range commands {
		f.require(command.Type <= 1, command.Name+".type", "must be 1: the sandbox has slash commands only")
		f.require(command.DefaultPermissions == "" || isID(string(command.DefaultPermissions)),
			command.Name+".default_member_permissions", "is not a set of permissions")
		size := f.option(command.Name, Option{Name: command.Name, Description: command.Description, Options: command.Options})
		f.require(size <= 8000, command.Name, "has %d characters in all, over 8000", size)
		names = append(names, command.Name)
	}
	f.distinct("commands", names)
	return f.refused
}

// option checks an option, or a command as one of type 0, with all that it
// holds, and returns its size in characters.
func (f *form) option(path string, o Option) int {
	f.require(namePattern.MatchString(o.Name) && len([]rune(o.Name)) <= 32 && o.Name == strings.ToLower(o.Name),
		path+".name", "must be 1 to 32 lower-case letters, digits, - or _")
	f.text(path+".description", o.Description, 1, 100)
	numeric := o.Type == IntegerOption || o.Type == NumberOption
	suggests := o.Autocomplete || len(o.Choices) > 0
	f.require(!suggests || numeric || o.Type == StringOption, path, "is of a type that has no choices")
	f.require(!o.Autocomplete || len(o.Choices) == 0, path, "has both choices and autocomplete")
	f.require(numeric || o.MinValue == nil && o.MaxValue == nil, path, "is of a type that has no min_value or max_value")
	f.require(o.Type == StringOption || o.MinLength+o.MaxLength == 0, path, "is of a type that has no length")
	f.require(max(o.MinLength, o.MaxLength) <= 6000, path+".max_length", "is over 6000")
	f.require(!o.Required || !o.nests(), path, "is a subcommand and cannot be required")
	f.choices(path+".choices", o.Choices, o.Type)
	f.count(path+".options", len(o.Options), 0, 25)

	size := length(o.Name) + length(o.Description)
	for _, choice := range o.Choices {
		size += length(choice.Name) + length(choice.Value)
	}
	var names []string
	for i, child := range o.Options {
		childPath := path + "." + child.Name
		f.require(child.Type >= Subcommand && child.Type <= AttachmentOption, childPath+".type", "must be 1 to 11")
		f.require(o.Type == 0 || o.Type == SubcommandGroup && child.Type == Subcommand || o.Type == Subcommand && !child.nests(),
			childPath, "cannot be nested there")
		f.require(child.nests() == o.Options[0].nests(), childPath, "mixes subcommands with options")
		f.require(i == 0 || !child.Required || o.Options[i-1].Required, childPath, "is required but follows an optional one")
		size += f.option(childPath, child)
		names = append(names, child.Name)
	}
	f.distinct(path+".options", names)
	return size
}
