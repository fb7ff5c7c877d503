package discord

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// ChannelType is Discord's number for a kind of channel.
type ChannelType discordgo.ChannelType

// IsThread reports whether the type is one of a thread.
func (t ChannelType) IsThread() bool {
	return (&discordgo.Channel{Type: discordgo.ChannelType(t)}).IsThread()
}

// Channel is a channel or a thread, as an interaction describes it.
type Channel struct {
	ID, Name string
	Type     ChannelType
	ParentID string `json:"parent_id"` // a thread's channel, or a channel's category
	// Permissions are the caller's there and AppPermissions the bot's.
	Permissions    Permissions
	AppPermissions Permissions `json:"app_permissions"`
}

// Channel looks up a channel or thread that the bot can view.
func (c *Client) Channel(ctx context.Context, channelID string) (*discordgo.Channel, error) {
	return fetch(ctx, c, request{op: "get channel", major: channelID}, func(s *discordgo.Session) (*discordgo.Channel, error) {
		return s.Channel(channelID)
	})
}

// CreateThread starts a private thread in a text channel and returns its id.
// Its members cannot invite others, and it stays open for a week of silence.
func (c *Client) CreateThread(ctx context.Context, channelID, name string) (string, error) {
	const weekInMinutes = 7 * 24 * 60
	thread, err := fetch(ctx, c, request{
		op: "create thread", major: channelID, creates: true,
	}, func(s *discordgo.Session) (*discordgo.Channel, error) {
		return s.ThreadStart(channelID, name, discordgo.ChannelTypeGuildPrivateThread, weekInMinutes)
	})
	if err != nil {
		return "", err
	}
	return thread.ID, nil
}

// FindThread looks among the active threads for that of an [Uncertain]
// CreateThread that was first tried at since. It returns "" if there is none.
func (c *Client) FindThread(ctx context.Context, guildID, channelID, name string, since time.Time) (string, error) {
	self, err := c.Self(ctx)
	if err != nil {
		return "", err
	}
	active, err := fetch(ctx, c, request{op: "list threads", major: guildID}, func(s *discordgo.Session) (*discordgo.ThreadsList, error) {
		return s.GuildThreadsActive(guildID)
	})
	if err != nil {
		return "", err
	}
	for _, thread := range active.Threads { // newest first
		if thread.OwnerID == self && thread.ParentID == channelID && thread.Name == strings.TrimSpace(name) &&
			!createdAt(thread.ID).Before(since.Add(-clockSlack)) {
			return thread.ID, nil
		}
	}
	return "", nil
}

// AddThreadMember lets a user into an active thread, and pings them. Repeating it is harmless.
func (c *Client) AddThreadMember(ctx context.Context, threadID, userID string) error {
	return c.call(ctx, request{op: "add thread member", major: threadID}, func(s *discordgo.Session) error {
		return s.ThreadMemberAdd(threadID, userID)
	})
}

// CheckThreadMember fails as [Gone] unless a user is in a thread. Listing them all would take a privileged intent.
func (c *Client) CheckThreadMember(ctx context.Context, threadID, userID string) error {
	return c.call(ctx, request{op: "get thread member", major: threadID}, func(s *discordgo.Session) error {
		return errorOf(s.Request(http.MethodGet, discordgo.EndpointThreadMember(threadID, userID), nil))
	})
}

// Archive closes a thread. Its messages cannot be edited afterwards, so archive last.
func (c *Client) Archive(ctx context.Context, threadID string) error {
	if err := c.setArchived(ctx, threadID, true); KindOf(err) != Archived {
		return err
	}
	return nil
}

// DeleteThread removes a thread, which takes [ManageThreads].
func (c *Client) DeleteThread(ctx context.Context, threadID string) error {
	return c.call(ctx, request{op: "delete thread", major: threadID}, func(s *discordgo.Session) error {
		return errorOf(s.ChannelDelete(threadID))
	})
}

// Unarchive reopens a thread.
func (c *Client) Unarchive(ctx context.Context, threadID string) error {
	return c.setArchived(ctx, threadID, false)
}

func (c *Client) setArchived(ctx context.Context, threadID string, archived bool) error {
	return c.call(ctx, request{op: "archive or unarchive thread", major: threadID}, func(s *discordgo.Session) error {
		return errorOf(s.ChannelEdit(threadID, &discordgo.ChannelEdit{Archived: &archived}))
	})
}
