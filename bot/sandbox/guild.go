package sandbox

import (
	"cmp"
	"slices"
	"strings"
)

// Guild is a server that the bot is in.
type Guild struct {
	ID, Name string
	// Everyone may view, read, send and use commands.
	Everyone *Role
	// Bot holds BotRole, which adds embeds, files, pins and private threads.
	Bot     *Member
	BotRole *Role

	box      *Sandbox
	owner    *Member
	members  map[string]*Member // by id, those who left included
	named    map[string]*Member // by lower-case name; the first to take it
	joined   []*Member
	roles    []*Role
	channels []*Channel
	active   map[string]*Channel        // threads, by id
	access   map[string]map[string]bool // admins' overrides, by command and then role or member
}

// Role is a role of a [Guild].
type Role struct {
	ID, Name string

	box         *Sandbox
	permissions Permissions
	mentionable bool
}

// Member is a user in a [Guild].
type Member struct {
	ID, Name string
	Bot      bool
	Guild    *Guild

	box   *Sandbox
	nick  string
	roles []*Role
	gone  bool
	pings int
}

// AddGuild makes a server with the bot in it and no channels.
func (s *Sandbox) AddGuild(name string) *Guild {
	defer s.write()()
	s.lastID += idMillisecond // spreads servers over the shards while the clock stands still
	g := &Guild{
		ID: s.newID(), Name: name, box: s,
		members: map[string]*Member{}, named: map[string]*Member{},
		active: map[string]*Channel{}, access: map[string]map[string]bool{},
	}
	g.Everyone = &Role{ID: g.ID, Name: "@everyone", box: s, permissions: everyonePermissions}
	g.BotRole = &Role{ID: s.newID(), Name: BotName, box: s, permissions: botPermissions}
	g.roles = []*Role{g.Everyone, g.BotRole}
	g.Bot = g.admit(BotID, BotName, true, []*Role{g.BotRole})
	s.guilds[g.ID] = g
	g.announce("GUILD_CREATE", g.wire())
	return g
}

// RemoveBot takes the bot out of the server, as a kick does.
func (g *Guild) RemoveBot() { g.Bot.Leave() }

// RestoreBot adds the bot to the server again.
func (g *Guild) RestoreBot() { g.Admit(g.Bot, g.BotRole) }

// Outage tells the bot that the server is unavailable, and then that it is back.
func (g *Guild) Outage() {
	defer g.box.write()()
	g.announce("GUILD_DELETE", object{"id": g.ID, "unavailable": true})
	g.announce("GUILD_CREATE", g.wire())
}

// announce sends an event about the server, if the bot has a session to hear it.
func (g *Guild) announce(event string, data object) {
	if session := g.box.gateway.sessionOf(g); session != nil {
		session.dispatch(event, mustJSON(data))
	}
}

func (g *Guild) wire() object { return object{"id": g.ID, "name": g.Name} }

// SetOwner gives the server to a member, who may then do anything whatever their roles.
func (g *Guild) SetOwner(m *Member) {
	defer g.box.write()()
	g.owner = m
}

// AddRole makes a role. As on Discord, it is not mentionable until [Role.SetMentionable].
func (g *Guild) AddRole(name string, permissions Permissions) *Role {
	defer g.box.write()()
	role := &Role{ID: g.box.newID(), Name: name, box: g.box, permissions: permissions, mentionable: g.box.config.MentionableRoles}
	g.roles = append(g.roles, role)
	return role
}

// SetPermissions replaces what the role grants throughout the server.
func (r *Role) SetPermissions(permissions Permissions) {
	defer r.box.write()()
	r.permissions = permissions
}

// SetMentionable says whether the role can be pinged without [MentionEveryone].
func (r *Role) SetMentionable(mentionable bool) {
	defer r.box.write()()
	r.mentionable = mentionable
}

// DeleteRole removes a role from the server and from those who hold it.
func (g *Guild) DeleteRole(role *Role) {
	defer g.box.write()()
	deleted := func(other *Role) bool { return other == role }
	g.roles = slices.DeleteFunc(g.roles, deleted)
	for _, m := range g.joined {
		m.roles = slices.DeleteFunc(m.roles, deleted)
	}
}

// AddMember makes a new user, in this server.
func (g *Guild) AddMember(name string, roles ...*Role) *Member {
	defer g.box.write()()
	return g.admit(g.box.newID(), name, false, roles)
}

// AddBot makes another bot, in this server.
func (g *Guild) AddBot(name string) *Member {
	defer g.box.write()()
	return g.admit(g.box.newID(), name, true, nil)
}

// Admit lets in a user from another server, or one who left, under the same id.
func (g *Guild) Admit(user *Member, roles ...*Role) *Member {
	defer g.box.write()()
	if known := g.members[user.ID]; known != nil {
		if known == g.Bot && known.gone {
			g.announce("GUILD_CREATE", g.wire())
		}
		known.gone, known.roles = false, slices.Clone(roles)
		return known
	}
	return g.admit(user.ID, user.Name, user.Bot, roles)
}

func (g *Guild) admit(id, name string, bot bool, roles []*Role) *Member {
	m := &Member{ID: id, Name: name, Bot: bot, Guild: g, box: g.box, roles: slices.Clone(roles)}
	g.members[id], g.joined = m, append(g.joined, m)
	if key := strings.ToLower(name); g.named[key] == nil {
		g.named[key] = m
	}
	return m
}

// Leave takes the member out of the server. For [Guild.Bot], that kicks the bot.
func (m *Member) Leave() {
	defer m.box.write()()
	if m == m.Guild.Bot && !m.gone {
		m.Guild.announce("GUILD_DELETE", object{"id": m.Guild.ID})
	}
	m.gone = true
}

// Pings is how often the member has been notified in this server, by a mention of
// their name or by being added to a thread.
func (m *Member) Pings() int {
	defer m.box.read()()
	return m.pings
}

// SetRoles replaces the member's roles.
func (m *Member) SetRoles(roles ...*Role) {
	defer m.box.write()()
	m.roles = slices.Clone(roles)
}

// SetNickname gives the member a name for this server only.
func (m *Member) SetNickname(nickname string) {
	defer m.box.write()()
	m.nick = nickname
}

// Members lists those in the server, bots included, in order of joining.
func (g *Guild) Members() []*Member {
	defer g.box.read()()
	return slices.DeleteFunc(slices.Clone(g.joined), func(m *Member) bool { return m.gone })
}

// Member finds a user by id, mention, name or @name, even one who has left.
// It is nil if there is none, and so are [Guild.Role] and [Guild.Channel].
func (g *Guild) Member(reference string) *Member {
	defer g.box.read()()
	return g.member(reference)
}

func (g *Guild) member(reference string) *Member {
	return cmp.Or(g.members[strings.Trim(reference, "<@!>")],
		g.named[strings.ToLower(strings.TrimPrefix(reference, "@"))], g.named[strings.ToLower(reference)])
}

// Role finds a role by id, mention, name or @name.
func (g *Guild) Role(reference string) *Role {
	defer g.box.read()()
	return g.role(reference)
}

func (g *Guild) role(reference string) *Role {
	for _, role := range g.roles {
		if role.ID == strings.Trim(reference, "<@&>") ||
			strings.EqualFold(strings.TrimPrefix(role.Name, "@"), strings.TrimPrefix(reference, "@")) {
			return role
		}
	}
	return nil
}

// OverrideCommand shows or hides a top-level command for the role or member
// with this id, as an admin can under Server Settings, Integrations.
func (g *Guild) OverrideCommand(command, id string, allowed bool) {
	defer g.box.write()()
	if g.access[command] == nil {
		g.access[command] = map[string]bool{}
	}
	g.access[command][id] = allowed
}

func (m *Member) wireUser() object {
	user := object{"id": m.ID, "username": m.Name, "global_name": nil, "discriminator": "0", "bot": m.Bot}
	if !m.Bot {
		user["username"], user["global_name"] = strings.ReplaceAll(strings.ToLower(m.Name), " ", "_"), m.Name
	}
	return user
}

// wire leaves out the user, as Discord does in resolved data.
func (m *Member) wire() object {
	roles := make([]string, len(m.roles))
	for i, role := range m.roles {
		roles[i] = role.ID
	}
	member := object{"roles": roles, "nick": nil}
	if m.nick != "" {
		member["nick"] = m.nick
	}
	return member
}

func (r *Role) wire() object {
	return object{"id": r.ID, "name": r.Name, "mentionable": r.mentionable, "permissions": r.permissions.wire()}
}
