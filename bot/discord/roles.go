package discord

import (
	"context"
	"net/http"
)

// Roles lists a server's roles.
func (c *Client) Roles(ctx context.Context, guildID string) ([]Role, error) {
	var roles []Role
	err := c.call(ctx, &request{op: "list roles", method: http.MethodGet, path: "/guilds/" + guildID + "/roles", major: guildID}, &roles)
	return roles, err
}
