package discord

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bwmarrin/discordgo"
)

// Member looks a user up in a server. Someone who has left is no error: their
// Member is false. [Gone] means that the bot itself is out of the server.
func (c *Client) Member(ctx context.Context, guildID, userID string) (User, error) {
	member, err := get[wireMember](ctx, c, request{op: "get member", major: guildID}, discordgo.EndpointGuildMember(guildID, userID))
	if failure, ok := errors.AsType[*Error](err); ok &&
		(failure.Code == discordgo.ErrCodeUnknownMember || failure.Code == discordgo.ErrCodeUnknownUser) {
		return User{ID: userID}, nil
	}
	if err != nil {
		return User{}, err
	}
	return userOf(member.User, &member), nil
}

// Servers is the set of ids of the servers that the bot is in. It takes a request for every 200.
func (c *Client) Servers(ctx context.Context) (map[string]bool, error) {
	const pageSize = 200
	servers, after := map[string]bool{}, "0"
	for {
		endpoint := fmt.Sprintf("%s?limit=%d&after=%s", discordgo.EndpointUserGuilds("@me"), pageSize, after)
		page, err := get[[]struct{ ID string }](ctx, c, request{op: "list servers"}, endpoint)
		if err != nil {
			return nil, err
		}
		for _, server := range page {
			servers[server.ID], after = true, server.ID
		}
		if len(page) < pageSize {
			return servers, nil
		}
	}
}

// Roles lists a server's roles.
func (c *Client) Roles(ctx context.Context, guildID string) ([]Role, error) {
	return get[[]Role](ctx, c, request{op: "list roles", major: guildID}, discordgo.EndpointGuildRoles(guildID))
}

// Layout is what decides who may do what in a server: its roles, and the channels that the bot can view.
type Layout struct {
	guildID  string
	roles    map[string]Permissions
	channels map[string]layoutChannel
}

type layoutChannel struct {
	name       string
	overwrites []*discordgo.PermissionOverwrite
}

// Layout reads a server's layout, in two requests.
func (c *Client) Layout(ctx context.Context, guildID string) (Layout, error) {
	const obfuscated = 1 << 17 // such a channel's overwrites are stand-ins
	roles, err := c.Roles(ctx, guildID)
	if err != nil {
		return Layout{}, err
	}
	channels, err := fetch(ctx, c, request{op: "list channels", major: guildID}, func(s *discordgo.Session) ([]*discordgo.Channel, error) {
		return s.GuildChannels(guildID)
	})
	if err != nil {
		return Layout{}, err
	}
	layout := Layout{guildID, map[string]Permissions{}, map[string]layoutChannel{}}
	for _, role := range roles {
		layout.roles[role.ID] = Permissions(role.Permissions)
	}
	for _, channel := range channels {
		if channel.Flags&obfuscated == 0 {
			layout.channels[channel.ID] = layoutChannel{channel.Name, channel.PermissionOverwrites}
		}
	}
	return layout, nil
}

// Name is a channel's name, or "" if it is deleted or hidden from the bot.
func (l Layout) Name(channelID string) string { return l.channels[channelID].name }

// Permissions is what a member with some roles may do in a channel, which is nothing in one that
// the layout lacks. It does not know the server's owner, who may do anything.
func (l Layout) Permissions(channelID, userID string, roles []string) Permissions {
	channel, known := l.channels[channelID]
	if !known {
		return 0
	}
	granted := l.roles[l.guildID]
	for _, role := range roles {
		granted |= l.roles[role]
	}
	if granted&Administrator != 0 {
		return granted
	}
	for _, ids := range [][]string{{l.guildID}, roles, {userID}} { // each step overrules the last
		var allow, deny Permissions
		for _, overwrite := range channel.overwrites {
			if slices.Contains(ids, overwrite.ID) {
				allow, deny = allow|Permissions(overwrite.Allow), deny|Permissions(overwrite.Deny)
			}
		}
		granted = granted&^deny | allow&^Administrator
	}
	if granted&ViewChannel == 0 {
		return 0
	}
	return granted
}
