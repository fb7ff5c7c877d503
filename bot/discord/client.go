package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"mime/multipart"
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
}

// Client calls Discord's REST API. It is safe for concurrent use.
type Client struct {
	api       string
	session   *discordgo.Session // never opened
	transport *http.Transport
	timeout   time.Duration
	limits    *limits // nil when unpaced
	logger    *slog.Logger
	onError   func(*Error)
	botID     atomic.Pointer[string]
}

// New checks config and makes a client, without calling Discord.
func New(config Config) (*Client, error) {
	token := strings.TrimPrefix(strings.Trim(config.Token, " \t\r\n\"'"), "Bot ")
	if token == "" {
		return nil, errors.New("there is no bot token: copy it from the Bot page of your application " +
			"at https://discord.com/developers/applications and put it in DISCORD_TOKEN")
	}
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("the bot token holds a space or an unusual character: copy it again into DISCORD_TOKEN")
	}
	base, err := url.Parse(cmp.Or(strings.TrimSpace(config.URL), DefaultURL))
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("PODIUM_DISCORD_URL must be an address such as " + DefaultURL)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConns, transport.MaxIdleConnsPerHost = 256, 256
	client := &Client{
		api:       base.JoinPath("api", "v"+discordgo.APIVersion).String(),
		session:   newSession("Bot " + token),
		transport: transport,
		timeout:   cmp.Or(config.Timeout, 15*time.Second),
		logger:    cmp.Or(config.Logger, slog.Default()),
		onError:   config.OnError,
	}
	if !config.Unpaced {
		client.limits = newLimits()
	}
	return client, nil
}

// Close drops the connections that are kept alive between calls.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

func newSession(token string) *discordgo.Session {
	session, _ := discordgo.New(token) // never fails
	session.StateEnabled = false
	session.LogLevel = discordgo.LogError - 1 // its log lines quote URLs and payloads, tokens included
	return session
}

// request is one call to the API.
type request struct {
	op     string
	method string
	path   string
	// major is the channel, server or interaction that has its own rate limit for op.
	major string
	body  any
	files []File
	// creates says that repeating the request would make a second of something.
	creates bool
	// interaction is set on the routes that its token authorises.
	interaction *Interaction
	// retried says that an earlier attempt may have taken effect.
	retried bool
}

// call makes a request and decodes the answer into result, unless that is nil.
func (c *Client) call(ctx context.Context, r *request, result any) error {
	const attempts = 3
	contentType, body, err := r.encode()
	if err != nil {
		return c.report(r.failed(Bug, err))
	}
	for attempt := 1; ; attempt++ {
		failure := c.attempt(ctx, r, contentType, body, result)
		if failure == nil || r.retried && failure.Kind == AlreadyAnswered {
			return nil
		}
		err := c.report(failure)
		if attempt == attempts || ctx.Err() != nil || !c.worthRetrying(r, failure) {
			return err
		}
		r.retried = r.retried || failure.RetryAfter == 0
	}
}

// worthRetrying allows for a short rate limit, and for an answer to an
// interaction, which cannot be put off. All else is the caller's to schedule.
func (c *Client) worthRetrying(r *request, failure *Error) bool {
	if failure.Kind != RetryLater {
		return false
	}
	if failure.RetryAfter > 0 {
		return c.limits != nil && failure.RetryAfter <= longestWait
	}
	return r.interaction != nil
}

func (c *Client) report(failure *Error) error {
	if c.onError != nil {
		c.onError(failure)
	}
	return failure
}

func (c *Client) attempt(ctx context.Context, r *request, contentType string, body []byte, result any) (failure *Error) {
	if err := ctx.Err(); err != nil {
		return r.failed(RetryLater, err)
	}
	exchange := &exchange{transport: c.transport}
	if c.limits != nil {
		done, refused := c.limits.admit(ctx, r)
		if refused != nil {
			return refused
		}
		defer func() { done(exchange.header, failure) }()
	}
	ctx, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()

	// discordgo's own buckets are never freed, ignore contexts and make all
	// interaction edits queue, so each request gets one that is thrown away.
	bucket := new(discordgo.Bucket)
	bucket.Lock()
	answer, err := c.session.RequestWithLockedBucket(r.method, c.api+r.path, contentType, body, bucket, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(&http.Client{Transport: exchange}))
	switch {
	case err != nil:
		return r.unanswered(err)
	case exchange.status >= http.StatusMultipleChoices:
		failure = r.refusal(exchange.status, exchange.header, answer)
		failure.Message = c.redact(r, failure.Message)
		return failure
	case result != nil:
		if err := json.Unmarshal(answer, result); err != nil {
			return r.unanswered(fmt.Errorf("the answer is not Discord's: %w", err))
		}
	}
	return nil
}

// redact removes the tokens from an answer, since a proxy may quote the request.
func (c *Client) redact(r *request, text string) string {
	if r.interaction != nil {
		text = strings.ReplaceAll(text, r.interaction.secret(), "[token]")
	}
	return strings.ReplaceAll(text, strings.TrimPrefix(c.session.Token, "Bot "), "[token]")
}

// exchange keeps the status and headers of one answer and shows discordgo a
// plain success. Left to itself, it repeats a POST after a 502 and sleeps
// through a 429 whatever the context says.
type exchange struct {
	transport http.RoundTripper
	status    int
	header    http.Header
}

func (e *exchange) RoundTrip(r *http.Request) (*http.Response, error) {
	response, err := e.transport.RoundTrip(r)
	if err != nil {
		return nil, err
	}
	e.status, e.header = response.StatusCode, response.Header
	return &http.Response{StatusCode: http.StatusOK, Body: response.Body}, nil
}

func (r *request) encode() (contentType string, body []byte, err error) {
	if r.body == nil {
		return "", nil, nil
	}
	payload, err := json.Marshal(r.body)
	if err != nil || len(r.files) == 0 {
		return "application/json", payload, err
	}
	var buffer bytes.Buffer
	form := multipart.NewWriter(&buffer)
	// Writes to a buffer cannot fail.
	_ = form.WriteField("payload_json", string(payload))
	for i, file := range r.files {
		part, _ := form.CreateFormFile(fmt.Sprintf("files[%d]", i), file.Name)
		_, _ = part.Write(file.Data)
	}
	_ = form.Close()
	return form.FormDataContentType(), buffer.Bytes(), nil
}

// Download fetches a user's file. One of more than limit bytes is [TooLarge].
func (c *Client) Download(ctx context.Context, file Attachment, limit int) ([]byte, error) {
	r := &request{op: "download attachment"}
	tooLarge := r.failed(TooLarge, fmt.Errorf("the file is over %d bytes", limit))
	if file.Size > limit {
		return nil, c.report(tooLarge)
	}
	get, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return nil, c.report(r.failed(Bug, err))
	}
	response, err := (&http.Client{Transport: c.transport, Timeout: 4 * c.timeout}).Do(get)
	if err != nil {
		return nil, c.report(r.unanswered(err))
	}
	defer response.Body.Close()
	if status := response.StatusCode; status != http.StatusOK {
		failure := r.refusal(status, response.Header, nil)
		if failure.Kind != RetryLater {
			failure.Kind = Gone // the link has expired
		}
		return nil, c.report(failure)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if err != nil {
		return nil, c.report(r.unanswered(err))
	}
	if len(data) > limit {
		return nil, c.report(tooLarge)
	}
	return data, nil
}
