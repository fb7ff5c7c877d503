package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// Application is the Discord application that a token belongs to.
type Application struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// PublicKey verifies interactions that arrive over HTTP.
	PublicKey string `json:"verify_key"`
	// EndpointURL, when set, takes all interactions away from the gateway.
	EndpointURL string `json:"interactions_endpoint_url"`
}

// InviteURL is the link that adds the bot to a server with these permissions.
func (a Application) InviteURL(permissions Permissions) string {
	return fmt.Sprintf("%s/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		DefaultURL, a.ID, uint64(permissions))
}

// Application asks whose token the client holds, which also proves the token.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var application Application
	err := c.call(ctx, &request{op: "identify application", method: http.MethodGet, path: "/oauth2/applications/@me"}, &application)
	return application, err
}

// RegisterCommands replaces the application's global commands with a JSON array
// of definitions. It returns their ids by name, which </name:id> mentions need.
func (c *Client) RegisterCommands(ctx context.Context, applicationID string, definitions []byte) (map[string]string, error) {
	var commands []struct{ ID, Name string }
	err := c.call(ctx, &request{
		op: "register commands", method: http.MethodPut, path: "/applications/" + applicationID + "/commands",
		body: json.RawMessage(definitions),
	}, &commands)
	if err != nil {
		return nil, err
	}
	ids := make(map[string]string, len(commands))
	for _, command := range commands {
		ids[command.Name] = command.ID
	}
	return ids, nil
}

// self is the id of the bot's account, which need not be the application's.
func (c *Client) self(ctx context.Context) (string, error) {
	if id := c.botID.Load(); id != nil {
		return *id, nil
	}
	var user wireUser
	if err := c.call(ctx, &request{op: "identify bot", method: http.MethodGet, path: "/users/@me"}, &user); err != nil {
		return "", err
	}
	c.botID.Store(&user.ID)
	return user.ID, nil
}

// Member looks a user up in a server. Someone who has left is no error: their
// Member is false. [Gone] means that the bot itself is out of the server.
func (c *Client) Member(ctx context.Context, guildID, userID string) (User, error) {
	var member wireMember
	err := c.call(ctx, &request{
		op: "get member", method: http.MethodGet, path: "/guilds/" + guildID + "/members/" + userID, major: guildID,
	}, &member)
	if failure, ok := errors.AsType[*Error](err); ok && (failure.Code == CodeUnknownMember || failure.Code == CodeUnknownUser) {
		return User{ID: userID}, nil
	}
	if err != nil {
		return User{}, err
	}
	return member.User.user(&member), nil
}
