package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"time"
)

// Kind is what a user did to cause an [Interaction].
type Kind int

// The kinds of interaction.
const (
	ping         Kind = 1
	Command      Kind = 2 // ran a slash command
	Component    Kind = 3 // pressed a button or picked from a select
	Autocomplete Kind = 4 // is typing an option
	ModalSubmit  Kind = 5 // sent a form
)

// Interaction is one thing that a user did. Parts that its Kind lacks are
// empty, and its maps are safe to read either way.
type Interaction struct {
	ID   string
	Kind Kind
	// Received is when it reached this process.
	Received time.Time

	GuildID   string // empty in a direct message
	ChannelID string // in a thread, the thread's own id
	ParentID  string // in a thread, the channel that holds it; otherwise empty

	Caller         User
	Roles          []string    // the caller's
	Permissions    Permissions // the caller's, in this channel
	AppPermissions Permissions // the bot's, in this channel
	// AttachmentLimit is the size in bytes of the largest file a reply may carry.
	AttachmentLimit int

	// Path is the command with its subcommands, such as "league create".
	Path string
	// Options are the given options by name: text, "12", "true", or the id of
	// something in Resolved. During autocomplete they can hold any text.
	Options  map[string]string
	Focused  string // the name of the option being typed
	Resolved Resolved

	CustomID string            // of the button, select or modal
	Values   []string          // picked from a select
	Fields   map[string]string // a modal's inputs by custom id

	// MessageID is the message whose component was used, also when that opened
	// the modal being submitted. MessageEphemeral says that it is a private reply.
	MessageID        string
	MessageEphemeral bool

	applicationID string
	focusedNumber bool
	// token is behind a pointer so that printing an Interaction does not show it.
	token *string
	// answered, if set, is called once the first answer has been tried.
	answered func()
}

// Resolved describes, by id, what the options refer to.
type Resolved struct {
	Users       map[string]User
	Roles       map[string]Role
	Channels    map[string]Channel
	Attachments map[string]Attachment
}

// User is a Discord account as one server sees it.
type User struct {
	ID       string
	Name     string // the nickname, else the display name, else the username
	Username string
	Bot      bool
	Member   bool // is in the server
}

// Role is a server's role. That of @everyone has the server's id.
type Role struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Mentionable bool   `json:"mentionable"`
}

// Attachment is a file that a user gave as an option. Its URL expires, so
// [Client.Download] it at once.
type Attachment struct {
	ID   string `json:"id"`
	Name string `json:"filename"`
	Size int    `json:"size"`
	URL  string `json:"url"`
}

type wireUser struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

type wireMember struct {
	User        wireUser        `json:"user"`
	Nick        string          `json:"nick"`
	Roles       []string        `json:"roles"`
	Permissions wirePermissions `json:"permissions"`
}

// user joins an account with its membership, which is nil for an outsider.
func (u wireUser) user(member *wireMember) User {
	user := User{ID: u.ID, Name: cmp.Or(u.GlobalName, u.Username), Username: u.Username, Bot: u.Bot}
	if member != nil {
		user.Name, user.Member = cmp.Or(member.Nick, user.Name), true
	}
	return user
}

// wirePermissions reads a decimal string of any length and keeps the low bits,
// because Discord keeps adding permissions.
type wirePermissions Permissions

func (p *wirePermissions) UnmarshalText(text []byte) error {
	var bits big.Int
	if err := bits.UnmarshalText(text); err != nil {
		return err
	}
	*p = wirePermissions(bits.And(&bits, new(big.Int).SetUint64(^uint64(0))).Uint64())
	return nil
}

// scalar reads a JSON string, number or boolean as text.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if data[0] == '"' || data[0] == 'n' {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

type wireCommandOption struct {
	Name    string              `json:"name"`
	Type    int                 `json:"type"`
	Value   scalar              `json:"value"`
	Focused bool                `json:"focused"`
	Options []wireCommandOption `json:"options"`
}

// wireField is a modal's input, or the row or label that wraps one.
type wireField struct {
	CustomID   string      `json:"custom_id"`
	Value      scalar      `json:"value"`
	Components []wireField `json:"components"`
	Component  *wireField  `json:"component"`
}

type wireResolved struct {
	Users       map[string]wireUser    `json:"users"`
	Members     map[string]*wireMember `json:"members"`
	Roles       map[string]Role        `json:"roles"`
	Channels    map[string]wireChannel `json:"channels"`
	Attachments map[string]Attachment  `json:"attachments"`
}

type wireInteraction struct {
	ID              string          `json:"id"`
	ApplicationID   string          `json:"application_id"`
	Type            Kind            `json:"type"`
	Token           string          `json:"token"`
	GuildID         string          `json:"guild_id"`
	ChannelID       string          `json:"channel_id"`
	Channel         wireChannel     `json:"channel"`
	Member          *wireMember     `json:"member"`
	User            wireUser        `json:"user"`
	AppPermissions  wirePermissions `json:"app_permissions"`
	AttachmentLimit int             `json:"attachment_size_limit"`
	Message         struct {
		ID    string `json:"id"`
		Flags int    `json:"flags"`
	} `json:"message"`
	Data struct {
		Name       string              `json:"name"`
		Options    []wireCommandOption `json:"options"`
		Resolved   wireResolved        `json:"resolved"`
		CustomID   string              `json:"custom_id"`
		Values     []string            `json:"values"`
		Components []wireField         `json:"components"`
	} `json:"data"`
}

// decodeInteraction reads Discord's JSON itself, since discordgo drops several
// fields and fails on components newer than it is.
func decodeInteraction(data []byte) (*Interaction, error) {
	var wire wireInteraction
	if err := json.Unmarshal(data, &wire); err != nil {
		return nil, fmt.Errorf("decode interaction: %w", err)
	}
	if wire.Type != ping && (wire.ID == "" || wire.Token == "") {
		return nil, errors.New("decode interaction: no id or no token")
	}
	in := &Interaction{
		ID:               wire.ID,
		Kind:             wire.Type,
		Received:         time.Now(),
		GuildID:          wire.GuildID,
		ChannelID:        cmp.Or(wire.ChannelID, wire.Channel.ID),
		ParentID:         wire.Channel.channel().ParentID,
		Caller:           wire.User.user(nil),
		AppPermissions:   Permissions(wire.AppPermissions),
		AttachmentLimit:  cmp.Or(wire.AttachmentLimit, MaxFileSize),
		Path:             wire.Data.Name,
		Options:          map[string]string{},
		Resolved:         wire.Data.Resolved.resolved(),
		CustomID:         wire.Data.CustomID,
		Values:           wire.Data.Values,
		MessageID:        wire.Message.ID,
		MessageEphemeral: wire.Message.Flags&flagEphemeral != 0,
		applicationID:    wire.ApplicationID,
		token:            new(wire.Token),
	}
	if member := wire.Member; member != nil {
		in.Caller, in.Roles, in.Permissions = member.User.user(member), member.Roles, Permissions(member.Permissions)
	}
	in.readOptions(wire.Data.Options)
	if in.Kind == ModalSubmit {
		in.Fields = map[string]string{}
		in.readFields(wire.Data.Components)
	}
	return in, nil
}

func (in *Interaction) readOptions(options []wireCommandOption) {
	const subcommand, group, integer, number = 1, 2, 4, 10
	for _, option := range options {
		if option.Type == subcommand || option.Type == group {
			in.Path += " " + option.Name
			in.readOptions(option.Options)
			continue
		}
		in.Options[option.Name] = string(option.Value)
		if option.Focused {
			in.Focused, in.focusedNumber = option.Name, option.Type == integer || option.Type == number
		}
	}
}

func (in *Interaction) readFields(fields []wireField) {
	for _, field := range fields {
		if field.Component != nil {
			field = *field.Component
		}
		if field.CustomID != "" {
			in.Fields[field.CustomID] = string(field.Value)
		}
		in.readFields(field.Components)
	}
}

func (r wireResolved) resolved() Resolved {
	resolved := Resolved{Roles: r.Roles, Attachments: r.Attachments}
	if len(r.Users)+len(r.Channels) == 0 {
		return resolved
	}
	resolved.Users, resolved.Channels = map[string]User{}, map[string]Channel{}
	for id, user := range r.Users {
		resolved.Users[id] = user.user(r.Members[id])
	}
	for id, channel := range r.Channels {
		resolved.Channels[id] = channel.channel()
	}
	return resolved
}

// createdAt is the time that Discord wrote into an id.
func createdAt(id string) time.Time {
	const discordEpoch = 1420070400000
	number, _ := strconv.ParseUint(id, 10, 64) // anything else counts as oldest
	return time.UnixMilli(int64(number>>22) + discordEpoch)
}
