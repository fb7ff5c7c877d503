package discord

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Send posts a message in a channel or thread and returns its id, also with [EmbedsDropped].
// For a few minutes, a second Send with the same key returns the first one's message
// instead of posting. A key is any text that no other post of this bot has, in
// any channel; an empty one gives no such protection.
func (c *Client) Send(ctx context.Context, channelID, key string, message Message) (string, error) {
	sent, err := c.Post(ctx, channelID, key, message)
	return sent.ID, err
}

// Sent is a message as Discord took it.
type Sent struct {
	ID        string
	Mentioned []string // the users whom Discord found among its mentions
}

// Post is [Client.Send] with more of Discord's answer.
func (c *Client) Post(ctx context.Context, channelID, key string, message Message) (Sent, error) {
	r := request{op: "send message", major: channelID, creates: true}
	sent, err := fetch(ctx, c, r, func(s *discordgo.Session) (discordgo.Message, error) {
		data, endpoint := message.data(), discordgo.EndpointChannelMessages(channelID)
		body := struct { // discordgo's own call has no nonce
			*discordgo.InteractionResponseData
			Nonce   string `json:"nonce,omitempty"`
			Enforce bool   `json:"enforce_nonce,omitempty"`
		}{data, nonce(key), key != ""}
		if len(data.Files) == 0 {
			return decode[discordgo.Message](s.Request(http.MethodPost, endpoint, body))
		}
		contentType, form, err := discordgo.MultipartBodyWithJSON(body, data.Files)
		if err != nil {
			return discordgo.Message{}, err
		}
		return decode[discordgo.Message](s.RequestWithLockedBucket(http.MethodPost, endpoint, contentType, form,
			s.Ratelimiter.LockBucket(endpoint), 0))
	})
	if err != nil {
		return Sent{}, err
	}
	taken := Sent{ID: sent.ID}
	for _, user := range sent.Mentions {
		taken.Mentioned = append(taken.Mentioned, user.ID)
	}
	return taken, c.checkEmbeds(r, message, &sent)
}

// Edit replaces a message that the bot posted.
func (c *Client) Edit(ctx context.Context, channelID, messageID string, message Message) error {
	r := request{op: "edit message", major: channelID}
	edited, err := fetch(ctx, c, r, func(s *discordgo.Session) (*discordgo.Message, error) {
		d := message.data()
		return s.ChannelMessageEditComplex(&discordgo.MessageEdit{
			Channel: channelID, ID: messageID,
			Content: &d.Content, Embeds: &d.Embeds, Components: &d.Components, Files: d.Files, Attachments: d.Attachments, AllowedMentions: d.AllowedMentions,
		})
	})
	if err != nil {
		return err
	}
	return c.checkEmbeds(r, message, edited)
}

// checkEmbeds notices the embeds that Discord drops in silence. Those that a moderator has removed are no fault.
func (c *Client) checkEmbeds(r request, wanted Message, got *discordgo.Message) error {
	removed := got.Flags&discordgo.MessageFlagsSuppressEmbeds != 0
	if len(wanted.Embeds) > 0 && len(got.Embeds) == 0 && !removed {
		return c.report(r.failed(EmbedsDropped, errors.New("the embeds were dropped, for want of Embed Links")))
	}
	return nil
}

// Delete removes a message that the bot posted.
func (c *Client) Delete(ctx context.Context, channelID, messageID string) error {
	return c.call(ctx, request{op: "delete message", major: channelID}, func(s *discordgo.Session) error {
		return s.ChannelMessageDelete(channelID, messageID)
	})
}

// Pin pins a message, which takes [PinMessages]. discordgo knows only the deprecated route.
func (c *Client) Pin(ctx context.Context, channelID, messageID string) error {
	return c.call(ctx, request{op: "pin message", major: channelID}, func(s *discordgo.Session) error {
		return errorOf(s.Request(http.MethodPut, discordgo.EndpointChannelMessages(channelID)+"/pins/"+messageID, nil))
	})
}

// Unpin undoes [Client.Pin].
func (c *Client) Unpin(ctx context.Context, channelID, messageID string) error {
	return c.call(ctx, request{op: "unpin message", major: channelID}, func(s *discordgo.Session) error {
		return errorOf(s.Request(http.MethodDelete, discordgo.EndpointChannelMessages(channelID)+"/pins/"+messageID, nil))
	})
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
	return c.search(ctx, channelID, since.Add(-clockSlack), func(past pastMessage) bool {
		if past.Nonce != "" && key != "" {
			return string(past.Nonce) == nonce(key)
		}
		var customIDs []string
		for _, component := range leaves(past.Components) {
			customIDs = append(customIDs, component.CustomID)
		}
		return fingerprint(past.Content, past.Embeds, customIDs) == wanted
	})
}

// FindPinNotice looks for the line that Discord wrote when the bot pinned a message.
func (c *Client) FindPinNotice(ctx context.Context, channelID, messageID string) (string, error) {
	return c.search(ctx, channelID, createdAt(messageID), func(past pastMessage) bool {
		return past.Type == discordgo.MessageTypeChannelPinnedMessage && past.Reference.MessageID == messageID
	})
}

// pastMessage stands in for discordgo's type, in which anyone's newer component fails the whole page.
type pastMessage struct {
	ID, Content string
	Type        discordgo.MessageType
	Author      discordgo.User
	Nonce       scalar
	Embeds      []*discordgo.MessageEmbed
	Components  []wireField
	Reference   discordgo.MessageReference `json:"message_reference"`
}

// search returns the id of the bot's newest message that matches, or "".
func (c *Client) search(ctx context.Context, channelID string, since time.Time, matches func(pastMessage) bool) (string, error) {
	const pages, pageSize = 5, 100
	self, err := c.Self(ctx)
	if err != nil {
		return "", err
	}
	before := ""
	for range pages {
		endpoint := fmt.Sprintf("%s?limit=%d%s", discordgo.EndpointChannelMessages(channelID), pageSize, before)
		page, err := get[[]pastMessage](ctx, c, request{op: "read history", major: channelID}, endpoint)
		if err != nil {
			return "", err
		}
		for _, past := range page {
			if createdAt(past.ID).Before(since) {
				return "", nil
			}
			if past.Author.ID == self && matches(past) {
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
