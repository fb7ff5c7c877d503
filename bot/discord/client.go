package discord

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

// DefaultURL is where Discord's API is.
const DefaultURL = "https://discord.com"

// Config sets up a [Client]. Only Token is required.
type Config struct {
	Token string // with or without "Bot "
	URL   string // DefaultURL, or a proxy or stand-in
	// Logger hears of reconnections and panics; nil means slog's default.
	Logger *slog.Logger
	// OnError is told of every failed request, including those then retried.
	OnError func(*Error)
	// Timeout bounds one request; 0 means 15 seconds.
	Timeout time.Duration
	// Unpaced turns off all waiting for rate limits, for a stand-in on a
	// simulated clock. A 429 then comes straight back as RetryLater.
	Unpaced bool
	// Now measures the time between interactions; nil means time.Now.
	Now func() time.Time
}

// Client calls Discord's REST API. It is safe for concurrent use.
type Client struct {
	config    Config
	base      *url.URL
	transport *http.Transport
	limits    *limits // nil when unpaced
	botID     atomic.Pointer[string]
}

// New checks config and makes a client, without calling Discord.
func New(config Config) (*Client, error) {
	config.Token = strings.TrimPrefix(strings.Trim(config.Token, " \t\r\n\"'"), "Bot ")
	if config.Token == "" {
		return nil, errors.New("there is no bot token: copy it from the Bot page of your application " +
			"at https://discord.com/developers/applications and put it in DISCORD_TOKEN")
	}
	if strings.ContainsFunc(config.Token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the bot token holds a space or an unusual character: copy it again into DISCORD_TOKEN")
	}
	base, err := url.Parse(cmp.Or(strings.TrimSpace(config.URL), DefaultURL))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("PODIUM_DISCORD_URL must be an address such as " + DefaultURL)
	}
	config.Timeout, config.Logger = cmp.Or(config.Timeout, 15*time.Second), cmp.Or(config.Logger, slog.Default())
	if config.Now == nil {
		config.Now = time.Now
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 256, 256
	// Without pings, a connection that has died in silence is used for every further request.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: config.Timeout / 3, PingTimeout: config.Timeout / 5}
	client := &Client{config: config, base: base, transport: transport}
	if !config.Unpaced {
		client.limits = newLimits()
	}
	return client, nil
}

// Close drops the connections that are kept alive between calls.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// request describes one call to the API.
type request struct {
	op string
	// major is the channel, server or interaction that has its own rate limit for op.
	major string
	// creates says that repeating the request would make a second of something.
	creates bool
	// interaction is set on the routes that its token authorises.
	interaction *Interaction
	// answered, if set, is shown the headers of a success.
	answered func(http.Header)
}

// session is a discordgo Session for one request. A shared one would never free
// its rate-limit buckets, and would queue all edits of replies in one of them.
func (c *Client) session(ctx context.Context, r *request) *discordgo.Session {
	session, _ := discordgo.New("Bot " + c.config.Token) // never fails
	session.StateEnabled = false
	session.LogLevel = discordgo.LogError - 1 // its log lines quote URLs and payloads, tokens included
	session.Client = &http.Client{Transport: exchange{c, ctx, r}}
	return session
}

// call makes a request through discordgo. It tries again after a short rate limit, and for
// an answer to an interaction, which cannot be put off. All else is the caller's to schedule.
func (c *Client) call(ctx context.Context, r request, do func(*discordgo.Session) error) error {
	const attempts = 3
	mayHaveArrived := false
	for attempt := 1; ; attempt++ {
		failure := r.classify(do(c.session(ctx, &r)))
		if failure == nil || mayHaveArrived && failure.Kind == AlreadyAnswered {
			return nil
		}
		err := c.report(failure)
		again := r.interaction != nil
		if failure.RetryAfter > 0 {
			again = c.limits != nil && failure.RetryAfter <= longestWait
		}
		if !again || failure.Kind != RetryLater || attempt == attempts || ctx.Err() != nil {
			return err
		}
		mayHaveArrived = mayHaveArrived || failure.RetryAfter == 0
	}
}

// fetch is call for a request with a result.
func fetch[T any](ctx context.Context, c *Client, r request, do func(*discordgo.Session) (T, error)) (result T, err error) {
	err = c.call(ctx, r, func(s *discordgo.Session) (err error) {
		result, err = do(s)
		return err
	})
	return result, err
}

// get reads a route whose own call in discordgo drops fields or fails on newer ones.
func get[T any](ctx context.Context, c *Client, r request, endpoint string) (T, error) {
	return fetch(ctx, c, r, func(s *discordgo.Session) (T, error) { return decode[T](s.Request(http.MethodGet, endpoint, nil)) })
}

func decode[T any](body []byte, err error) (result T, _ error) {
	if err == nil {
		err = discordgo.Unmarshal(body, &result)
	}
	return result, err
}

func errorOf[T any](_ T, err error) error { return err }

func (c *Client) report(failure *Error) error {
	if c.config.OnError != nil {
		c.config.OnError(failure)
	}
	return failure
}

// exchange is the transport under a Session. It keeps to the rate limits, and turns each refusal
// into an error: discordgo would repeat a POST after a 502, and sleep through any 429.
type exchange struct {
	client  *Client
	ctx     context.Context
	request *request
}

func (e exchange) RoundTrip(out *http.Request) (*http.Response, error) {
	c, r := e.client, e.request
	if err := e.ctx.Err(); err != nil {
		return nil, r.failed(RetryLater, err)
	}
	done := func(http.Header, *Error) {}
	if c.limits != nil {
		var held *Error
		done, held = c.limits.admit(e.ctx, r)
		if held != nil {
			return nil, held
		}
	}
	ctx, cancel := context.WithTimeout(e.ctx, c.config.Timeout)
	defer cancel()
	address := *c.base
	address.Path, address.RawQuery = strings.TrimSuffix(address.Path, "/")+out.URL.Path, out.URL.RawQuery
	out = out.Clone(ctx)
	out.URL, out.Host = &address, ""
	var body []byte
	response, err := c.transport.RoundTrip(out)
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(response.Body)
	}
	if err != nil {
		done(nil, nil)
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		failure := r.refusal(response, body)
		failure.Message = c.redact(r, failure.Message)
		done(response.Header, failure)
		return nil, failure
	}
	done(response.Header, nil)
	if r.answered != nil {
		r.answered(response.Header)
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// redact removes the tokens from an answer, since a proxy may quote the request.
func (c *Client) redact(r *request, text string) string {
	if r.interaction != nil {
		text = strings.ReplaceAll(text, r.interaction.reference().Token, "[token]")
	}
	return strings.ReplaceAll(text, c.config.Token, "[token]")
}

// Download fetches a user's file. One of more than limit bytes is [TooLarge].
func (c *Client) Download(ctx context.Context, file Attachment, limit int) ([]byte, error) {
	r := &request{op: "download attachment"}
	data, err := c.download(ctx, r, file, limit)
	if err != nil {
		return nil, c.report(r.classify(err))
	}
	return data, nil
}

func (c *Client) download(ctx context.Context, r *request, file Attachment, limit int) ([]byte, error) {
	tooLarge := r.failed(TooLarge, fmt.Errorf("the file is over %d bytes", limit))
	if file.Size > limit {
		return nil, tooLarge
	}
	out, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return nil, r.failed(Bug, err)
	}
	response, err := (&http.Client{Transport: c.transport, Timeout: 4 * c.config.Timeout}).Do(out)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		failure := r.refusal(response, nil)
		if failure.Kind != RetryLater {
			failure.Kind = Gone // the link has expired
		}
		return nil, failure
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if len(data) > limit {
		return nil, tooLarge
	}
	return data, err
}
