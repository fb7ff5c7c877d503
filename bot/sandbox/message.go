package sandbox

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"
)

// Message is a snapshot of a post or a private reply.
type Message struct {
	ID        string
	ChannelID string
	AuthorID  string
	SentAt    time.Time
	Content   string
	Embeds    []Embed
	Rows      []Row
	Files     []File
	// Ephemeral says that only the member with the id ViewerID sees it.
	Ephemeral bool
	ViewerID  string
	Loading   bool // a deferred reply that has not been filled in
	Pinned    bool
	Edits     int
	// EmbedsRemoved says that a moderator has removed its embeds. No edit brings any back.
	EmbedsRemoved bool
	// Pinged are the ids of the users, and PingedRoles of the roles, that were
	// notified when it was sent. @everyone is the role with the server's id.
	Pinged, PingedRoles []string
	// System is set on a line that Discord writes, and About is the id of the
	// member or message that it tells of.
	System SystemLine
	About  string
}

// SystemLine is Discord's number for a kind of line that it writes itself.
type SystemLine int

// The kinds of system line.
const (
	MemberAdded   SystemLine = 1
	MessagePinned SystemLine = 6
)

// Embed is a card under a message, as the bot sent it.
type Embed struct {
	Title       string  `json:"title,omitempty"`
	Description string  `json:"description,omitempty"`
	Color       int     `json:"color,omitempty"`
	Fields      []Field `json:"fields,omitempty"`
	Author      struct {
		Name string `json:"name"`
	} `json:"author,omitzero"`
	Footer struct {
		Text string `json:"text"`
	} `json:"footer,omitzero"`
	Image struct {
		URL string `json:"url"` // attachment://NAME for one of the message's Files
	} `json:"image,omitzero"`
}

// Field is a headed part of an [Embed].
type Field struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Inline bool   `json:"inline,omitempty"`
}

// Row is a line of components.
type Row struct {
	Type       ComponentType `json:"type"`
	Components []Component   `json:"components"`
}

// ComponentType is Discord's number for a kind of component.
type ComponentType int

// The kinds of component that the sandbox takes.
const (
	actionRow  ComponentType = 1
	Button     ComponentType = 2
	Select     ComponentType = 3
	TextInput  ComponentType = 4
	UserSelect ComponentType = 5
	labelled   ComponentType = 18
)

// Component is a button, a menu or a modal's text input.
type Component struct {
	Type     ComponentType `json:"type"`
	CustomID string        `json:"custom_id,omitempty"`
	Label    string        `json:"label,omitempty"`
	// Style is, for a button, 1 blue, 2 grey, 3 green, 4 red or 5 a link; for an
	// input, 1 a line or 2 a paragraph.
	Style         int            `json:"style,omitempty"`
	URL           string         `json:"url,omitempty"`
	Disabled      bool           `json:"disabled,omitempty"`
	Placeholder   string         `json:"placeholder,omitempty"`
	Options       []SelectOption `json:"options,omitempty"`
	DefaultValues []DefaultValue `json:"default_values,omitempty"`
	MinValues     *int           `json:"min_values,omitempty"`
	MaxValues     *int           `json:"max_values,omitempty"`
	Value         string         `json:"value,omitempty"`
	MinLength     int            `json:"min_length,omitempty"`
	MaxLength     int            `json:"max_length,omitempty"`
	Required      *bool          `json:"required,omitempty"` // nil means true
}

// File is an upload, the bot's or a user's.
type File struct {
	Name string
	Data []byte
}

// Text is the content and all the text of the embeds, each part on a new line.
func (m Message) Text() string {
	parts := []string{m.Content}
	for _, embed := range m.Embeds {
		parts = append(parts, embed.texts()...)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}

func (e Embed) texts() []string {
	texts := []string{e.Author.Name, e.Title, e.Description}
	for _, field := range e.Fields {
		texts = append(texts, field.Name, field.Value)
	}
	return append(texts, e.Footer.Text)
}

// Components lists the buttons and selects of all rows.
func (m Message) Components() []Component {
	var components []Component
	for _, row := range m.Rows {
		components = append(components, row.Components...)
	}
	return components
}

// Message is the message with this id as it is now, if it still exists.
func (s *Sandbox) Message(id string) (Message, bool) {
	defer s.read()()
	if message := s.messages[id]; message != nil {
		return *message, true
	}
	return Message{}, false
}

// DeleteMessage removes a post as a moderator can, or dismisses a private reply.
func (s *Sandbox) DeleteMessage(id string) {
	defer s.write()()
	s.remove(id)
}

// RemoveEmbeds takes the embeds off a post, as a moderator can. It does nothing to one that has none.
func (s *Sandbox) RemoveEmbeds(id string) {
	defer s.write()()
	if m := s.messages[id]; m != nil && !m.Ephemeral && len(m.Embeds) > 0 {
		m.Embeds, m.EmbedsRemoved = nil, true
	}
}

// Say posts a member's own words, which opens an archived thread unless it is locked.
func (m *Member) Say(channel *Channel, content string) Message {
	defer m.box.write()()
	message := &Message{AuthorID: m.ID, Content: content}
	if channel.archived && !channel.locked {
		channel.activate()
	}
	channel.add(message)
	return *message
}

func (c *Channel) add(m *Message) {
	s := c.box
	m.ID, m.ChannelID, m.SentAt = s.newID(), c.ID, s.config.Now()
	s.messages[m.ID] = m
	if m.Ephemeral {
		c.replies[m.ViewerID] = append(c.replies[m.ViewerID], m)
		return
	}
	if c.Parent != nil && !c.archived {
		c.activate()
	}
	c.posts = append(c.posts, m)
	if len(c.posts) > s.config.Keep {
		s.remove(c.posts[0].ID)
	}
}

func (s *Sandbox) remove(id string) {
	m := s.messages[id]
	delete(s.messages, id)
	if m == nil || s.channels[m.ChannelID] == nil {
		return
	}
	c := s.channels[m.ChannelID]
	if m.Pinned {
		c.pins--
	}
	if !m.Ephemeral {
		c.posts = without(c.posts, m)
	} else if c.replies[m.ViewerID] = without(c.replies[m.ViewerID], m); len(c.replies[m.ViewerID]) == 0 {
		delete(c.replies, m.ViewerID)
	}
}

// without takes constant time for the oldest message, the usual one to go.
func without(messages []*Message, m *Message) []*Message {
	if messages[0] == m {
		messages[0] = nil
		return messages[1:]
	}
	return slices.DeleteFunc(messages, func(other *Message) bool { return other == m })
}

const (
	flagEmbedsRemoved = 4
	flagEphemeral     = 64
	flagLoading       = 128
)

// draft is the body of a request that makes or edits a message. What is absent
// or null leaves that part of an edited message as it is.
type draft struct {
	Content     *string `json:"content"`
	Embeds      []Embed `json:"embeds"`
	Components  []Row   `json:"components"`
	Attachments []struct {
		ID json.Number `json:"id"`
	} `json:"attachments"`
	Mentions     *allowedMentions `json:"allowed_mentions"`
	Flags        int              `json:"flags"`
	Nonce        string           `json:"nonce"`
	EnforceNonce bool             `json:"enforce_nonce"`
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Users []string `json:"users"`
	Roles []string `json:"roles"`
}

// onto is m as the draft and its uploads leave it, or why Discord refuses that.
func (d draft) onto(m Message, uploads []File) (Message, *refusal) {
	if d.Content != nil {
		m.Content = strings.TrimSpace(*d.Content)
	}
	if d.Embeds != nil {
		m.Embeds = d.Embeds
	}
	if d.Components != nil {
		m.Rows = d.Components
	}
	if d.Attachments != nil {
		m.Files = nil
	}
	m.Files, m.Loading = slices.Concat(m.Files, uploads), false
	return m, checkMessage(d, m, len(uploads))
}

// edit applies a draft to a stored message.
func (d draft) edit(m *Message, uploads []File) *refusal {
	edited, refused := d.onto(*m, uploads)
	if refused != nil {
		return refused
	}
	if !m.Loading {
		edited.Edits++
	}
	if m.EmbedsRemoved {
		edited.Embeds = nil
	}
	*m = edited
	return nil
}

var mentionPattern = regexp.MustCompile(`<@[!&]?\d+>|@everyone|@here`)

// ping works out whom a new message notifies. In a thread, a ping also adds the
// user to it, or those who hold the role.
func (c *Channel) ping(m *Message, allowed allowedMentions) {
	if m.Ephemeral {
		return
	}
	g := c.Guild
	anyRole := c.permissions(g.Bot).has(MentionEveryone)
	permits := func(kind string, listed []string, id string) bool {
		return slices.Contains(allowed.Parse, kind) || slices.Contains(listed, id)
	}
	for _, mention := range mentionPattern.FindAllString(m.Content, -1) {
		id := strings.Trim(mention, "<@!&>")
		switch {
		case mention[0] == '@':
			if anyRole && permits("everyone", nil, "") {
				m.PingedRoles = appendNew(m.PingedRoles, g.ID)
			}
		case mention[2] == '&':
			if role := g.role(id); role != nil && (role.mentionable || anyRole) && permits("roles", allowed.Roles, id) {
				m.PingedRoles = appendNew(m.PingedRoles, id)
				c.admitHolders(role)
			}
		case g.members[id] != nil && c.permissions(g.members[id]).has(ViewChannel) && permits("users", allowed.Users, id):
			if !slices.Contains(m.Pinged, id) {
				m.Pinged = append(m.Pinged, id)
				g.members[id].pings++
			}
			if c.Parent != nil {
				c.members = appendNew(c.members, g.members[id])
			}
		}
	}
}

func appendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// wire has no nonce, which Discord's history does not keep either.
func (m Message) wire() object {
	flags := 0
	if m.EmbedsRemoved {
		flags |= flagEmbedsRemoved
	}
	if m.Ephemeral {
		flags |= flagEphemeral
	}
	if m.Loading {
		flags |= flagLoading
	}
	mentions := []object{}
	for _, id := range m.Pinged {
		mentions = append(mentions, object{"id": id})
	}
	wire := object{
		"id": m.ID, "type": m.System, "channel_id": m.ChannelID, "author": object{"id": m.AuthorID}, "timestamp": m.SentAt,
		"content": m.Content, "embeds": append([]Embed{}, m.Embeds...), "components": append([]Row{}, m.Rows...),
		"flags": flags, "pinned": m.Pinned, "mentions": mentions,
	}
	if m.System == MessagePinned {
		wire["message_reference"] = object{"message_id": m.About, "channel_id": m.ChannelID}
	}
	return wire
}
