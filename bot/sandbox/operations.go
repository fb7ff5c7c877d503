package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"time"
)

const (
	// nonceLife is Discord's "a few minutes", at its shortest.
	nonceLife = 2 * time.Minute
	maxPins   = 250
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

func (s *Sandbox) listGuilds(c *call) (any, *refusal) {
	query := c.URL.Query()
	limit, err := strconv.Atoi(cmp.Or(query.Get("limit"), "200"))
	if err != nil || limit < 1 || limit > 200 {
		return nil, invalid("limit", "must be 1 to 200")
	}
	after := cmp.Or(query.Get("after"), "0")
	if query.Has("before") || !isID(after) {
		return nil, invalid("after", "must be an id: the sandbox pages with after only")
	}
	page := []object{}
	for _, id := range slices.SortedFunc(maps.Keys(s.guilds), compareIDs) {
		if g := s.guilds[id]; !g.Bot.gone && compareIDs(id, after) > 0 && len(page) < limit {
			page = append(page, g.wire())
		}
	}
	return page, nil
}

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

func (s *Sandbox) getChannel(c *call) (any, *refusal) { return c.channel.wireWithOverwrites(), nil }

// listChannels leaves out those that the bot cannot view, as Discord obfuscates them.
func (s *Sandbox) listChannels(c *call) (any, *refusal) {
	channels := []object{}
	for _, channel := range c.guild.channels {
		if channel.visibleTo(c.guild.Bot) {
			channels = append(channels, channel.wireWithOverwrites())
		}
	}
	return channels, nil
}

func (c *Channel) wireWithOverwrites() object {
	channel := c.wire()
	if c.Parent == nil {
		overwrites := []object{}
		for id, o := range c.overwrites {
			kind := 0
			if c.Guild.members[id] != nil {
				kind = 1
			}
			overwrites = append(overwrites, object{"id": id, "type": kind, "allow": o.allow.wire(), "deny": o.deny.wire()})
		}
		channel["permission_overwrites"] = overwrites
	}
	return channel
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
	if len(d.Embeds) > 0 && c.needs(EmbedLinks) != nil {
		// The rest of a post gets through, if there is any.
		if rest := d.Content != nil && *d.Content != "" || len(d.Components)+len(c.files) > 0; !rest {
			return d, errMissingPermissions
		}
		d.Embeds = []Embed{}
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
	s.checkMarkdown(c, &message)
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
	if message.System != 0 {
		return nil, errSystemLine
	}
	if refused := d.edit(message, c.files); refused != nil {
		return nil, refused
	}
	s.checkMarkdown(c, message)
	return message.wire(), nil
}

func (s *Sandbox) deleteMessage(c *call) (any, *refusal) {
	message, refused := s.postOf(c)
	switch {
	case refused != nil:
		return nil, refused
	case message.AuthorID != BotID:
		return nil, errMissingPermissions
	case message.System == MemberAdded:
		return nil, errSystemLine
	}
	s.remove(message.ID)
	return nil, nil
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
	c.channel.add(&Message{AuthorID: BotID, System: MessagePinned, About: message.ID})
	return nil, nil
}

func (s *Sandbox) unpinMessage(c *call) (any, *refusal) {
	message, missing := s.postOf(c)
	if refused := cmp.Or(missing, c.needs(PinMessages)); refused != nil || !message.Pinned {
		return nil, refused
	}
	message.Pinned = false
	c.channel.pins--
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
