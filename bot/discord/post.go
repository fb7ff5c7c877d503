package discord

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// Send posts a message in a channel or thread and returns its id. For a few
// minutes, a second Send with the same key returns the first one's message
// instead of posting. A key is any text that no other post of this bot has, in
// any channel; an empty one gives no such protection.
func (c *Client) Send(ctx context.Context, channelID, key string, message Message) (string, error) {
	body := message.wire()
	body.Nonce, body.EnforceNonce = nonce(key), key != ""
	var sent struct{ ID string }
	err := c.call(ctx, &request{
		op: "send message", method: http.MethodPost, path: "/channels/" + channelID + "/messages",
		major: channelID, body: body, files: message.Files, creates: true,
	}, &sent)
	return sent.ID, err
}

// Edit replaces a message that the bot posted.
func (c *Client) Edit(ctx context.Context, channelID, messageID string, message Message) error {
	return c.call(ctx, &request{
		op: "edit message", method: http.MethodPatch, path: "/channels/" + channelID + "/messages/" + messageID,
		major: channelID, body: message.wire(), files: message.Files,
	}, nil)
}

// Pin pins a message, which takes [PinMessages].
func (c *Client) Pin(ctx context.Context, channelID, messageID string) error {
	return c.call(ctx, &request{
		op: "pin message", method: http.MethodPut, path: "/channels/" + channelID + "/messages/pins/" + messageID,
		major: channelID,
	}, nil)
}

// clockSlack allows for this machine's clock being ahead of Discord's.
const clockSlack = 10 * time.Second

// FindMessage looks for the post of an [Uncertain] Send that was first tried at
// since, among the channel's last 500 messages. It returns "" if there is none.
//
// Discord's history seldom keeps a nonce, so a post also counts when it is the
// bot's and has the wanted [Message.Fingerprint]. Without [ReadMessageHistory] the
// history looks empty. Sending again with the same key is the right next step.
func (c *Client) FindMessage(ctx context.Context, channelID, key, wanted string, since time.Time) (string, error) {
	const pages, pageSize = 5, 100
	self, err := c.self(ctx)
	if err != nil {
		return "", err
	}
	before := ""
	for range pages {
		var page []pastMessage
		err := c.call(ctx, &request{
			op: "read history", method: http.MethodGet, major: channelID,
			path: fmt.Sprintf("/channels/%s/messages?limit=%d%s", channelID, pageSize, before),
		}, &page)
		if err != nil {
			return "", err
		}
		for _, past := range page {
			if createdAt(past.ID).Before(since.Add(-clockSlack)) {
				return "", nil
			}
			if past.Author.ID == self && past.matches(nonce(key), wanted) {
				return past.ID, nil
			}
			before = "&before=" + past.ID
		}
		if len(page) < pageSize {
			break
		}
	}
	return "", nil
}

// nonce fits a key into the 25 characters that Discord allows.
func nonce(key string) string {
	if key == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(key))
	return base64.RawURLEncoding.EncodeToString(sum[:18])
}

// pastMessage reads no more of history than it must, so that other people's
// messages cannot fail the page.
type pastMessage struct {
	ID         string      `json:"id"`
	Author     wireUser    `json:"author"`
	Nonce      scalar      `json:"nonce"`
	Content    string      `json:"content"`
	Embeds     []wireEmbed `json:"embeds"`
	Components []wireField `json:"components"`
}

func (p pastMessage) matches(nonce, wanted string) bool {
	if p.Nonce != "" && nonce != "" {
		return string(p.Nonce) == nonce
	}
	var customIDs []string
	for _, row := range p.Components {
		for _, component := range row.Components {
			customIDs = append(customIDs, component.CustomID)
		}
	}
	return fingerprint(p.Content, p.Embeds, customIDs) == wanted
}

// Fingerprint is the same for messages with the same text and buttons.
func (m Message) Fingerprint() string {
	wire := m.wire()
	var customIDs []string
	for _, row := range wire.Components {
		for _, component := range row.Components {
			customIDs = append(customIDs, component.CustomID)
		}
	}
	return fingerprint(wire.Content, wire.Embeds, customIDs)
}

// fingerprint digests the words of a message, without what Discord changes: it trims
// white space and adds previews of links.
func fingerprint(content string, embeds []wireEmbed, customIDs []string) string {
	parts := append(customIDs, content)
	for _, embed := range embeds {
		if embed.URL != "" {
			continue
		}
		parts = append(parts, embed.Title, embed.Description, embed.Footer.Text)
		for _, field := range embed.Fields {
			parts = append(parts, field.Name, field.Value)
		}
	}
	return nonce(strings.Join(strings.Fields(strings.Join(parts, " ")), " "))
}
