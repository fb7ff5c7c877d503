package sandbox

import (
	"slices"
	"strings"
	"time"
)

const (
	textChannel         = 0
	voiceChannel        = 2
	announcementChannel = 5
	privateThread       = 12
)

// Channel is a channel that takes messages, or a private thread that the bot made in one.
type Channel struct {
	ID, Name string
	Guild    *Guild
	Parent   *Channel // nil unless it is a thread

	box        *Sandbox
	kind       int
	overwrites map[string]overwrite
	posts      []*Message            // oldest first, system lines included
	replies    map[string][]*Message // private ones, by who sees them
	pins       int
	deleted    bool
	threads    []*Channel

	members          []*Member // of a thread
	archived, locked bool
	patience         time.Duration // how long a thread stays open in silence
	idleAt           time.Time
}

// AddChannel makes a text channel that everyone can see.
func (g *Guild) AddChannel(name string) *Channel { return g.addChannel(name, textChannel) }

// AddAnnouncementChannel makes an announcement channel, which has no private threads.
func (g *Guild) AddAnnouncementChannel(name string) *Channel {
	return g.addChannel(name, announcementChannel)
}

// AddVoiceChannel makes a voice channel, whose chat has no threads.
func (g *Guild) AddVoiceChannel(name string) *Channel { return g.addChannel(name, voiceChannel) }

func (g *Guild) addChannel(name string, kind int) *Channel {
	defer g.box.write()()
	c := g.newChannel(name, kind, nil)
	g.channels = append(g.channels, c)
	return c
}

// AddPrivateChannel makes a text channel for the bot and the roles or members
// with these ids.
func (g *Guild) AddPrivateChannel(name string, ids ...string) *Channel {
	c := g.AddChannel(name)
	c.Deny(g.ID, ViewChannel)
	c.Allow(BotID, ViewChannel)
	for _, id := range ids {
		c.Allow(id, ViewChannel)
	}
	return c
}

func (g *Guild) newChannel(name string, kind int, parent *Channel) *Channel {
	c := &Channel{
		ID: g.box.newID(), Name: name, Guild: g, Parent: parent, box: g.box, kind: kind,
		overwrites: map[string]overwrite{}, replies: map[string][]*Message{},
	}
	g.box.channels[c.ID] = c
	return c
}

// Channels lists the server's channels, oldest first, without threads.
func (g *Guild) Channels() []*Channel {
	defer g.box.read()()
	return existing(g.channels)
}

// Threads lists the channel's threads, oldest first, archived ones included.
func (c *Channel) Threads() []*Channel {
	defer c.box.read()()
	return existing(c.threads)
}

func existing(channels []*Channel) []*Channel {
	return slices.DeleteFunc(slices.Clone(channels), func(c *Channel) bool { return c.deleted })
}

// Channel finds a channel or thread by id, mention, name or #name. Of threads
// with one name, it is the newest.
func (g *Guild) Channel(reference string) *Channel {
	defer g.box.read()()
	return g.channel(reference)
}

func (g *Guild) channel(reference string) *Channel {
	if c := g.box.channels[strings.Trim(reference, "<#>")]; c != nil && c.Guild == g {
		return c
	}
	for _, parent := range g.channels {
		for _, c := range slices.Backward(append(slices.Clone(parent.threads), parent)) {
			if !c.deleted && strings.EqualFold(c.Name, strings.TrimPrefix(reference, "#")) {
				return c
			}
		}
	}
	return nil
}

// Delete removes the channel or thread with all that is in it.
func (c *Channel) Delete() {
	defer c.box.write()()
	c.delete()
}

func (c *Channel) delete() {
	for _, gone := range append(slices.Clone(c.threads), c) {
		gone.deleted = true
		delete(c.box.channels, gone.ID)
		delete(c.Guild.active, gone.ID)
		for _, post := range gone.posts {
			delete(c.box.messages, post.ID)
		}
		gone.posts = nil
	}
}

// Members lists those who were added to a thread, without the bot.
func (c *Channel) Members() []*Member {
	defer c.box.read()()
	return slices.DeleteFunc(slices.Clone(c.members), func(m *Member) bool { return m.gone || m.ID == BotID })
}

// Archived reports whether a thread is archived.
func (c *Channel) Archived() bool {
	defer c.box.read()()
	return c.archived
}

// Archive closes a thread as Discord does after a time of silence or, locked,
// as a moderator can.
func (c *Channel) Archive(locked bool) {
	defer c.box.write()()
	c.archive()
	c.locked = locked
}

// Messages lists what viewer sees there, oldest first: the posts and their own
// private replies, or nothing without access. A nil viewer sees just the posts.
// Discord's own lines are left to [Channel.SystemLines].
func (c *Channel) Messages(viewer *Member) []Message {
	defer c.box.read()()
	seen := c.posts
	if viewer != nil {
		if !c.visibleTo(viewer) {
			return nil
		}
		seen = slices.Concat(c.posts, c.replies[viewer.ID])
	}
	messages := make([]Message, 0, len(seen))
	for _, message := range seen {
		if message.System == 0 {
			messages = append(messages, *message)
		}
	}
	slices.SortFunc(messages, func(a, b Message) int { return compareIDs(a.ID, b.ID) })
	return messages
}

// SystemLines lists what Discord itself has written there, oldest first.
func (c *Channel) SystemLines() (lines []Message) {
	defer c.box.read()()
	for _, message := range c.posts {
		if message.System != 0 {
			lines = append(lines, *message)
		}
	}
	return lines
}

func (c *Channel) root() *Channel {
	if c.Parent != nil {
		return c.Parent
	}
	return c
}

// wire is the part of a channel that interactions carry too.
func (c *Channel) wire() object {
	channel := object{"id": c.ID, "name": c.Name, "guild_id": c.Guild.ID, "type": c.kind, "parent_id": nil}
	if c.Parent != nil {
		channel["parent_id"], channel["owner_id"] = c.Parent.ID, BotID
		channel["thread_metadata"] = object{"archived": c.archived, "locked": c.locked}
	}
	return channel
}
