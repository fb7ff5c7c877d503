package discord

import (
	"context"
	"net/http"
	"strings"
	"time"
)

// ChannelType is Discord's number for a kind of channel.
type ChannelType int

// The first and the last of the types of thread.
const (
	AnnouncementThread ChannelType = 10
	PrivateThread      ChannelType = 12
)

// IsThread reports whether the type is one of a thread.
func (t ChannelType) IsThread() bool { return t >= AnnouncementThread && t <= PrivateThread }

// Channel is a channel or a thread.
type Channel struct {
	ID       string
	Name     string
	Type     ChannelType
	ParentID string // of a thread; empty for a channel, even one in a category
	Archived bool
	// Private says that @everyone is denied View Channel, or that it is a
	// private thread. Only [Client.Channel] can tell the first.
	Private bool
	// Permissions are the caller's there and AppPermissions the bot's. Only a
	// channel in [Resolved] has them.
	Permissions, AppPermissions Permissions
}

type wireChannel struct {
	ID             string          `json:"id"`
	Name           string          `json:"name"`
	Type           ChannelType     `json:"type"`
	GuildID        string          `json:"guild_id"`
	ParentID       string          `json:"parent_id"`
	OwnerID        string          `json:"owner_id"`
	Permissions    wirePermissions `json:"permissions"`
	AppPermissions wirePermissions `json:"app_permissions"`
	Overwrites     []struct {
		ID   string          `json:"id"`
		Deny wirePermissions `json:"deny"`
	} `json:"permission_overwrites"`
	Thread struct {
		Archived bool `json:"archived"`
	} `json:"thread_metadata"`
}

func (w wireChannel) channel() Channel {
	channel := Channel{
		ID: w.ID, Name: w.Name, Type: w.Type, Archived: w.Thread.Archived, Private: w.Type == PrivateThread,
		Permissions: Permissions(w.Permissions), AppPermissions: Permissions(w.AppPermissions),
	}
	if w.Type.IsThread() {
		channel.ParentID = w.ParentID
	}
	for _, overwrite := range w.Overwrites {
		if overwrite.ID == w.GuildID && Permissions(overwrite.Deny)&ViewChannel != 0 {
			channel.Private = true
		}
	}
	return channel
}

// Channel looks up a channel or thread that the bot can view.
func (c *Client) Channel(ctx context.Context, channelID string) (Channel, error) {
	var wire wireChannel
	err := c.call(ctx, &request{op: "get channel", method: http.MethodGet, path: "/channels/" + channelID, major: channelID}, &wire)
	return wire.channel(), err
}

// CreateThread starts a private thread in a text channel and returns its id.
// Its members cannot invite others, and it stays open for a week of silence.
func (c *Client) CreateThread(ctx context.Context, channelID, name string) (string, error) {
	const weekInMinutes = 7 * 24 * 60
	body := struct {
		Name        string      `json:"name"`
		Type        ChannelType `json:"type"`
		AutoArchive int         `json:"auto_archive_duration"`
		Invitable   bool        `json:"invitable"`
	}{Name: name, Type: PrivateThread, AutoArchive: weekInMinutes}
	var thread wireChannel
	err := c.call(ctx, &request{
		op: "create thread", method: http.MethodPost, path: "/channels/" + channelID + "/threads",
		major: channelID, body: body, creates: true,
	}, &thread)
	return thread.ID, err
}

// FindThread looks among the active threads for that of an [Uncertain]
// CreateThread that was first tried at since. It returns "" if there is none.
func (c *Client) FindThread(ctx context.Context, guildID, channelID, name string, since time.Time) (string, error) {
	self, err := c.self(ctx)
	if err != nil {
		return "", err
	}
	var active struct{ Threads []wireChannel }
	err = c.call(ctx, &request{
		op: "list threads", method: http.MethodGet, path: "/guilds/" + guildID + "/threads/active", major: guildID,
	}, &active)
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

// AddThreadMember lets a user into an active thread. Repeating it is harmless.
func (c *Client) AddThreadMember(ctx context.Context, threadID, userID string) error {
	return c.call(ctx, &request{
		op: "add thread member", method: http.MethodPut, path: "/channels/" + threadID + "/thread-members/" + userID,
		major: threadID,
	}, nil)
}

// Archive closes a thread. Its messages cannot be edited afterwards, so archive last.
func (c *Client) Archive(ctx context.Context, threadID string) error {
	if err := c.setArchived(ctx, threadID, true); KindOf(err) != Archived {
		return err
	}
	return nil
}

// Unarchive reopens a thread.
func (c *Client) Unarchive(ctx context.Context, threadID string) error {
	return c.setArchived(ctx, threadID, false)
}

func (c *Client) setArchived(ctx context.Context, threadID string, archived bool) error {
	return c.call(ctx, &request{
		op: "archive or unarchive thread", method: http.MethodPatch, path: "/channels/" + threadID,
		major: threadID, body: map[string]bool{"archived": archived},
	}, nil)
}
