package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"
)

// The kinds of interaction that a handler tells apart.
const (
	Command      = discordgo.InteractionApplicationCommand
	Component    = discordgo.InteractionMessageComponent
	Autocomplete = discordgo.InteractionApplicationCommandAutocomplete
	ModalSubmit  = discordgo.InteractionModalSubmit
)

// Interaction is one thing that a user did. Parts that its Kind lacks are
// empty, and its maps are safe to read either way.
type Interaction struct {
	ID   string
	Kind discordgo.InteractionType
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

	CustomID string              // of the button, select or modal
	Values   []string            // picked from a select
	Fields   map[string]string   // a modal's inputs by custom id
	Chosen   map[string][]string // picked from a modal's menus, by custom id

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

// Resolved describes, by id, what the options or a member picker's choices refer to.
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
type Role = discordgo.Role

// Attachment is a file that a user gave as an option. Its URL expires, so
// [Client.Download] it at once.
type Attachment struct {
	ID   string `json:"id"`
	Name string `json:"filename"`
	Size int    `json:"size"`
	URL  string `json:"url"`
}

// userOf joins an account with its membership, which is nil for an outsider.
func userOf(account discordgo.User, member *wireMember) User {
	user := User{ID: account.ID, Name: cmp.Or(account.GlobalName, account.Username), Username: account.Username, Bot: account.Bot}
	if member != nil {
		user.Name, user.Member = cmp.Or(member.Nick, user.Name), true
	}
	return user
}

type wireMember struct {
	User        discordgo.User
	Nick        string
	Roles       []string
	Permissions Permissions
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

type wireOption struct {
	Name    string
	Type    discordgo.ApplicationCommandOptionType
	Value   scalar
	Focused bool
	Options []wireOption
}

// wireField is a component, or the row or label that wraps one.
type wireField struct {
	CustomID   string `json:"custom_id"`
	Value      scalar
	Values     []string // nil unless it is a menu
	Components []wireField
	Component  *wireField
}

// leaves lists the components inside some rows or labels.
func leaves(fields []wireField) (found []wireField) {
	for _, field := range fields {
		if field.Component != nil {
			found = append(found, *field.Component)
		}
		found = append(found, field.Components...)
	}
	return found
}

// wireInteraction stands in for discordgo's, which drops a thread's parent and the
// permissions in a named channel, and fails on components newer than it is.
type wireInteraction struct {
	ID, Token       string
	Type            discordgo.InteractionType
	ApplicationID   string      `json:"application_id"`
	GuildID         string      `json:"guild_id"`
	ChannelID       string      `json:"channel_id"`
	AppPermissions  Permissions `json:"app_permissions"`
	AttachmentLimit int         `json:"attachment_size_limit"`
	Channel         Channel
	Member          *wireMember
	User            discordgo.User
	Message         struct {
		ID    string
		Flags discordgo.MessageFlags
	}
	Data struct {
		Name       string
		CustomID   string `json:"custom_id"`
		Options    []wireOption
		Values     []string
		Components []wireField
		Resolved   struct {
			Resolved
			Users   map[string]discordgo.User
			Members map[string]*wireMember
		}
	}
}

func decodeInteraction(data []byte) (*Interaction, error) {
	var wire wireInteraction
	if err := json.Unmarshal(data, &wire); err != nil {
		return nil, fmt.Errorf("decode interaction: %w", err)
	}
	if wire.Type != discordgo.InteractionPing && (wire.ID == "" || wire.Token == "") {
		return nil, errors.New("decode interaction: no id or no token")
	}
	in := &Interaction{
		ID: wire.ID, Kind: wire.Type, Received: time.Now(), applicationID: wire.ApplicationID, token: new(wire.Token),
		GuildID: wire.GuildID, ChannelID: cmp.Or(wire.ChannelID, wire.Channel.ID),
		Caller: userOf(wire.User, nil), AppPermissions: wire.AppPermissions, AttachmentLimit: cmp.Or(wire.AttachmentLimit, MaxFileSize),
		Path: wire.Data.Name, Options: map[string]string{}, Resolved: wire.Data.Resolved.Resolved,
		CustomID: wire.Data.CustomID, Values: wire.Data.Values, Fields: map[string]string{}, Chosen: map[string][]string{},
		MessageID: wire.Message.ID, MessageEphemeral: wire.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
	}
	if wire.Channel.Type.IsThread() {
		in.ParentID = wire.Channel.ParentID
	}
	if member := wire.Member; member != nil {
		in.Caller, in.Roles, in.Permissions = userOf(member.User, member), member.Roles, member.Permissions
	}
	in.Resolved.Users = map[string]User{}
	for id, user := range wire.Data.Resolved.Users {
		in.Resolved.Users[id] = userOf(user, wire.Data.Resolved.Members[id])
	}
	for _, field := range leaves(wire.Data.Components) {
		if field.Values != nil {
			in.Chosen[field.CustomID] = field.Values
		} else {
			in.Fields[field.CustomID] = string(field.Value)
		}
	}
	in.readOptions(wire.Data.Options)
	return in, nil
}

func (in *Interaction) readOptions(options []wireOption) {
	for _, option := range options {
		switch option.Type {
		case discordgo.ApplicationCommandOptionSubCommand, discordgo.ApplicationCommandOptionSubCommandGroup:
			in.Path += " " + option.Name
			in.readOptions(option.Options)
		default:
			in.Options[option.Name] = string(option.Value)
		}
		if option.Focused {
			in.Focused, in.focusedNumber = option.Name, option.Type != discordgo.ApplicationCommandOptionString
		}
	}
}

// reference is as much of the interaction as discordgo needs to answer it.
func (in *Interaction) reference() *discordgo.Interaction {
	return &discordgo.Interaction{ID: in.ID, AppID: in.applicationID, Token: *cmp.Or(in.token, new("no-token"))}
}

// createdAt is the time that Discord wrote into an id. What is no id counts as oldest.
func createdAt(id string) time.Time {
	created, _ := discordgo.SnowflakeTimestamp(id)
	return created
}
