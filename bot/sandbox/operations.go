package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// nonceLife is Discord's "a few minutes", at its shortest.
	nonceLife        = 2 * time.Minute
	maxPins          = 250
	maxThreadMembers = 1000
)

var botUser = object{"id": BotID, "username": BotName, "discriminator": "0", "bot": true}

func (s *Sandbox) getApplication(*call) (any, *refusal) {
	application := object{"id": ApplicationID, "name": BotName, "verify_key": s.PublicKey(), "bot": botUser}
	if len(s.endpoints) > 0 {
		application["interactions_endpoint_url"] = s.endpoints[0]
	}
	return application, nil
}

func (s *Sandbox) getSelf(*call) (any, *refusal) { return botUser, nil }

func (s *Sandbox) getMember(c *call) (any, *refusal) {
	m := c.guild.members[c.PathValue("user_id")]
	if m == nil || m.gone {
		return nil, errUnknownMember
	}
	member := m.wire()
	member["user"] = m.wireUser()
	return member, nil
}

func (s *Sandbox) listRoles(c *call) (any, *refusal) {
	roles := make([]object, len(c.guild.roles))
	for i, role := range c.guild.roles {
		roles[i] = role.wire()
	}
	return roles, nil
}

func (s *Sandbox) getChannel(c *call) (any, *refusal) {
	channel := c.channel.wire()
	if c.channel.Parent == nil {
		overwrites := []object{}
		for id, o := range c.channel.overwrites {
			kind := 0
			if c.guild.members[id] != nil {
				kind = 1
			}
			overwrites = append(overwrites, object{"id": id, "type": kind, "allow": o.allow.wire(), "deny": o.deny.wire()})
		}
		channel["permission_overwrites"] = overwrites
	}
	return channel, nil
}

// needs refuses unless the bot has these permissions in the call's channel.
func (c *call) needs(permissions Permissions) *refusal {
	if !c.channel.permissions(c.guild.Bot).has(permissions) {
		return errMissingPermissions
	}
	return nil
}

// draft reads a post and checks the permissions that its parts take.
func (c *call) draft() (draft, *refusal) {
	var d draft
	if refused := c.decode(&d); refused != nil {
		return d, refused
	}
	if d.Flags&flagEphemeral != 0 {
		return d, invalid("flags", "can be ephemeral in answers to interactions only")
	}
	var needed Permissions
	if len(d.Embeds) > 0 {
		needed |= EmbedLinks
	}
	if len(c.files) > 0 {
		needed |= AttachFiles
	}
	return d, c.needs(needed)
}

func (s *Sandbox) sendMessage(c *call) (any, *refusal) {
	d, refused := c.draft()
	message, malformed := d.onto(Message{AuthorID: BotID}, c.files)
	if refused := cmp.Or(refused, malformed, c.needs(c.channel.sendPermission())); refused != nil {
		return nil, refused
	}
	if earlier := s.nonces.values[d.Nonce]; d.EnforceNonce && earlier != nil && s.config.Now().Sub(earlier.SentAt) < nonceLife {
		return earlier.wire(), nil
	}
	if refused := s.reopen(c); refused != nil {
		return nil, refused
	}
	c.channel.ping(&message, *cmp.Or(d.Mentions, &allowedMentions{Parse: []string{"users", "roles", "everyone"}}))
	c.channel.add(&message)
	if d.Nonce != "" {
		s.nonces.put(d.Nonce, &message, s.config.Keep)
	}
	return message.wire(), nil
}

// postOf is the public message that the path names.
func (s *Sandbox) postOf(c *call) (*Message, *refusal) {
	message := s.messages[c.PathValue("message_id")]
	if message == nil || message.Ephemeral || message.ChannelID != c.channel.ID {
		return nil, errUnknownMessage
	}
	if c.channel.archived {
		return nil, errArchived
	}
	return message, nil
}

func (s *Sandbox) editMessage(c *call) (any, *refusal) {
	message, missing := s.postOf(c)
	d, refused := c.draft()
	if refused := cmp.Or(missing, refused); refused != nil {
		return nil, refused
	}
	if message.AuthorID != BotID {
		return nil, errNotAuthor
	}
	if refused := d.edit(message, c.files); refused != nil {
		return nil, refused
	}
	return message.wire(), nil
}

func (s *Sandbox) pinMessage(c *call) (any, *refusal) {
	message, missing := s.postOf(c)
	if refused := cmp.Or(missing, c.needs(PinMessages)); refused != nil || message.Pinned {
		return nil, refused
	}
	if c.channel.pins == maxPins {
		return nil, errPinCap
	}
	message.Pinned = true
	c.channel.pins++
	return nil, nil
}

func (s *Sandbox) listMessages(c *call) (any, *refusal) {
	query := c.URL.Query()
	limit, err := strconv.Atoi(cmp.Or(query.Get("limit"), "50"))
	if err != nil || limit < 1 || limit > 100 {
		return nil, invalid("limit", "must be 1 to 100")
	}
	if query.Has("after") || query.Has("around") {
		return nil, invalid("after", "is not served: the sandbox pages with before only")
	}
	page, posts := []object{}, c.channel.posts
	if c.needs(ReadMessageHistory) != nil {
		return page, nil // Discord shows an empty history, not an error
	}
	if before := query.Get("before"); before != "" {
		end, _ := slices.BinarySearchFunc(posts, before, func(m *Message, id string) int { return compareIDs(m.ID, id) })
		posts = posts[:end]
	}
	for _, post := range slices.Backward(posts[max(0, len(posts)-limit):]) {
		wire := post.wire()
		if post.AuthorID != BotID {
			wire["content"] = "" // reading others' words takes a privileged intent
		}
		page = append(page, wire)
	}
	return page, nil
}

func (s *Sandbox) createThread(c *call) (any, *refusal) {
	var body struct {
		Name        string `json:"name"`
		Type        int    `json:"type"`
		AutoArchive int    `json:"auto_archive_duration"`
	}
	f := form{refused: c.decode(&body)}
	f.text("name", body.Name, 1, 100)
	f.require(body.Type == privateThread, "type", "must be 12: the sandbox has private threads only")
	f.require(slices.Contains([]int{0, 60, 1440, 4320, 10080}, body.AutoArchive), "auto_archive_duration", "is not one of the choices")
	if refused := cmp.Or(f.refused, c.needs(CreatePrivateThreads)); refused != nil {
		return nil, refused
	}
	if c.channel.Parent != nil {
		return nil, errChannelType
	}
	if len(c.guild.active) >= s.config.ThreadCap {
		return nil, errThreadCap
	}
	thread := c.guild.newChannel(strings.TrimSpace(body.Name), c.channel)
	thread.members = []*Member{c.guild.Bot}
	c.channel.threads, c.guild.active[thread.ID] = append(c.channel.threads, thread), thread
	return thread.wire(), nil
}

func (s *Sandbox) editThread(c *call) (any, *refusal) {
	var body struct{ Archived *bool }
	refused := c.decode(&body)
	switch {
	case refused != nil:
	case c.channel.Parent == nil:
		refused = errChannelType
	case body.Archived == nil:
		refused = invalid("archived", "is required: the sandbox edits nothing else")
	case !*body.Archived:
		refused = s.reopen(c)
	case c.channel.archived:
		refused = errArchived
	default:
		c.channel.archived = true
		delete(c.guild.active, c.channel.ID)
	}
	return c.channel.wire(), refused
}

// reopen makes the call's thread active, if it is archived.
func (s *Sandbox) reopen(c *call) *refusal {
	switch {
	case c.channel.locked && c.needs(ManageThreads) != nil:
		return errLocked
	case !c.channel.archived:
		return nil
	case len(c.guild.active) >= s.config.ThreadCap:
		return errThreadCap
	}
	c.channel.archived, c.guild.active[c.channel.ID] = false, c.channel
	return nil
}

func (s *Sandbox) addThreadMember(c *call) (any, *refusal) {
	thread, m := c.channel, c.guild.members[c.PathValue("user_id")]
	switch {
	case thread.Parent == nil:
		return nil, errChannelType
	case thread.archived:
		return nil, errArchived
	case m == nil || m.gone:
		return nil, errUnknownMember
	case c.needs(SendMessagesInThreads) != nil, !thread.Parent.visibleTo(m):
		return nil, errMissingAccess
	case len(thread.members) >= maxThreadMembers && !slices.Contains(thread.members, m):
		return nil, errThreadMemberCap
	}
	thread.members = appendNew(thread.members, m)
	return nil, nil
}

func (s *Sandbox) listThreads(c *call) (any, *refusal) {
	threads := []object{}
	for _, id := range slices.Backward(slices.SortedFunc(maps.Keys(c.guild.active), compareIDs)) {
		if thread := c.guild.active[id]; thread.visibleTo(c.guild.Bot) {
			threads = append(threads, thread.wire())
		}
	}
	return object{"threads": threads, "members": []object{}}, nil
}
