package sandbox

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
)

const (
	maxThreadMembers = 1000
	// maxHoldersAdded is the size of the largest role that a mention brings into a thread.
	maxHoldersAdded = 99
)

// activate opens a thread, or starts its time of silence afresh.
func (c *Channel) activate() {
	s := c.box
	c.archived, c.Guild.active[c.ID], c.idleAt = false, c, s.config.Now().Add(c.patience)
	s.watchIdle(c)
}

func (c *Channel) archive() {
	c.archived = true
	delete(c.Guild.active, c.ID)
}

func (s *Sandbox) watchIdle(thread *Channel) {
	if s.nextIdle.IsZero() || thread.idleAt.Before(s.nextIdle) {
		s.nextIdle = thread.idleAt
	}
}

// archiveIdle closes the threads that have been silent for their time. It runs before every
// look at the sandbox, since a simulated clock fires no timers.
func (s *Sandbox) archiveIdle() {
	if s.nextIdle.IsZero() {
		return
	}
	now := s.config.Now()
	if !now.After(s.nextIdle) {
		return
	}
	s.nextIdle = time.Time{}
	for _, g := range s.guilds {
		for _, thread := range g.active {
			if now.After(thread.idleAt) {
				thread.archive()
			} else {
				s.watchIdle(thread)
			}
		}
	}
}

// admitHolders adds to a thread those who hold a role that was pinged in it.
func (c *Channel) admitHolders(role *Role) {
	if c.Parent == nil {
		return
	}
	holders := slices.DeleteFunc(slices.Clone(c.Guild.joined), func(m *Member) bool { return m.gone || !slices.Contains(m.roles, role) })
	for _, m := range holders {
		if len(holders) <= maxHoldersAdded && c.Parent.visibleTo(m) {
			c.members = appendNew(c.members, m)
		}
	}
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
	if c.channel.kind != textChannel {
		return nil, errChannelType
	}
	if len(c.guild.active) >= s.config.ThreadCap {
		return nil, errThreadCap
	}
	thread := c.guild.newChannel(strings.TrimSpace(body.Name), privateThread, c.channel)
	thread.members = []*Member{c.guild.Bot}
	thread.patience = time.Duration(cmp.Or(body.AutoArchive, 4320)) * time.Minute
	thread.activate()
	c.channel.threads = append(c.channel.threads, thread)
	return thread.wire(), nil
}

func (s *Sandbox) editThread(c *call) (any, *refusal) {
	var body struct{ Archived *bool }
	refused := c.decode(&body)
	switch {
	case refused != nil:
	case c.channel.Parent == nil:
		refused = errChannelType.because("only a thread can be archived")
	case body.Archived == nil:
		refused = invalid("archived", "is required: the sandbox edits nothing else")
	case !*body.Archived:
		refused = s.reopen(c)
	case c.channel.archived:
		refused = errArchived
	default:
		c.channel.archive()
	}
	return c.channel.wire(), refused
}

func (s *Sandbox) deleteThread(c *call) (any, *refusal) {
	if c.channel.Parent == nil {
		return nil, errMissingPermissions.because("a channel is not the bot's to delete")
	}
	if refused := c.needs(ManageThreads); refused != nil {
		return nil, refused
	}
	c.channel.delete()
	return c.channel.wire(), nil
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
	c.channel.activate()
	return nil
}

func (s *Sandbox) addThreadMember(c *call) (any, *refusal) {
	thread, m := c.channel, c.guild.members[c.PathValue("user_id")]
	switch {
	case thread.Parent == nil:
		return nil, errChannelType.because("only a thread has members")
	case thread.archived:
		return nil, errArchived
	case m == nil || m.gone:
		return nil, errUnknownMember
	case c.needs(SendMessagesInThreads) != nil, !thread.Parent.visibleTo(m):
		return nil, errMissingAccess
	case slices.Contains(thread.members, m):
		return nil, nil
	case len(thread.members) >= maxThreadMembers:
		return nil, errThreadMemberCap
	}
	thread.members = append(thread.members, m)
	thread.add(&Message{AuthorID: BotID, System: MemberAdded, About: m.ID, Pinged: []string{m.ID}})
	m.pings++
	return nil, nil
}

func (s *Sandbox) getThreadMember(c *call) (any, *refusal) {
	m := c.guild.members[c.PathValue("user_id")]
	switch {
	case c.channel.Parent == nil:
		return nil, errChannelType.because("only a thread has members")
	case m == nil || m.gone || !slices.Contains(c.channel.members, m):
		return nil, errUnknownMember
	}
	return object{"id": c.channel.ID, "user_id": m.ID}, nil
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
