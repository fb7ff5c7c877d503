package discord

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"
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
	return get[Application](ctx, c, request{op: "identify application"}, discordgo.EndpointOAuth2Application("@me"))
}

// RegisterCommands replaces the application's global commands with a JSON array of definitions.
// They go as they are, since discordgo's type has no contexts or integration_types.
func (c *Client) RegisterCommands(ctx context.Context, applicationID string, definitions json.RawMessage) error {
	return c.call(ctx, request{op: "register commands"}, func(s *discordgo.Session) error {
		return errorOf(s.Request(http.MethodPut, discordgo.EndpointApplicationGlobalCommands(applicationID), definitions))
	})
}

// Self is the id of the bot's account, which need not be the application's.
func (c *Client) Self(ctx context.Context) (string, error) {
	if id := c.botID.Load(); id != nil {
		return *id, nil
	}
	user, err := fetch(ctx, c, request{op: "identify bot"}, func(s *discordgo.Session) (*discordgo.User, error) { return s.User("@me") })
	if err != nil {
		return "", err
	}
	c.botID.Store(&user.ID)
	return user.ID, nil
}
