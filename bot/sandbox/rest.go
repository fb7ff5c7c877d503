package sandbox

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"strings"
	"time"
)

// Route is a REST route, written as in Discord's OpenAPI description.
type Route string

// The routes that the sandbox serves, under /api/v9 and /api/v10.
const (
	GetApplication    Route = "GET /oauth2/applications/@me"
	GetSelf           Route = "GET /users/@me"
	ListGuilds        Route = "GET /users/@me/guilds"
	GetGateway        Route = "GET /gateway/bot"
	FindGateway       Route = "GET /gateway"
	RegisterCommands  Route = "PUT /applications/{application_id}/commands"
	AnswerInteraction Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	EditReply         Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original"
	FollowUp          Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	SendMessage       Route = "POST /channels/{channel_id}/messages"
	EditMessage       Route = "PATCH /channels/{channel_id}/messages/{message_id}"
	DeleteMessage     Route = "DELETE /channels/{channel_id}/messages/{message_id}"
	ListMessages      Route = "GET /channels/{channel_id}/messages"
	UnpinMessage      Route = "DELETE /channels/{channel_id}/messages/pins/{message_id}"
	PinMessage        Route = "PUT /channels/{channel_id}/messages/pins/{message_id}"
	GetChannel        Route = "GET /channels/{channel_id}"
	CreateThread      Route = "POST /channels/{channel_id}/threads"
	EditThread        Route = "PATCH /channels/{channel_id}"
	DeleteThread      Route = "DELETE /channels/{channel_id}"
	AddThreadMember   Route = "PUT /channels/{channel_id}/thread-members/{user_id}"
	GetThreadMember   Route = "GET /channels/{channel_id}/thread-members/{user_id}"
	ListThreads       Route = "GET /guilds/{guild_id}/threads/active"
	GetMember         Route = "GET /guilds/{guild_id}/members/{user_id}"
	ListChannels      Route = "GET /guilds/{guild_id}/channels"
	ListRoles         Route = "GET /guilds/{guild_id}/roles"
)

// operation carries out a route under the lock. A nil result is a 204.
type operation func(*Sandbox, *call) (any, *refusal)

var operations = map[Route]operation{
	GetApplication:    (*Sandbox).getApplication,
	GetSelf:           (*Sandbox).getSelf,
	ListGuilds:        (*Sandbox).listGuilds,
	GetGateway:        (*Sandbox).getGateway,
	FindGateway:       (*Sandbox).findGateway,
	DeleteMessage:     (*Sandbox).deleteMessage,
	ListChannels:      (*Sandbox).listChannels,
	RegisterCommands:  (*Sandbox).registerCommands,
	AnswerInteraction: (*Sandbox).answerInteraction,
	EditReply:         (*Sandbox).editReply,
	FollowUp:          (*Sandbox).followUp,
	SendMessage:       (*Sandbox).sendMessage,
	EditMessage:       (*Sandbox).editMessage,
	ListMessages:      (*Sandbox).listMessages,
	UnpinMessage:      (*Sandbox).unpinMessage,
	PinMessage:        (*Sandbox).pinMessage,
	GetChannel:        (*Sandbox).getChannel,
	CreateThread:      (*Sandbox).createThread,
	EditThread:        (*Sandbox).editThread,
	DeleteThread:      (*Sandbox).deleteThread,
	AddThreadMember:   (*Sandbox).addThreadMember,
	GetThreadMember:   (*Sandbox).getThreadMember,
	ListThreads:       (*Sandbox).listThreads,
	GetMember:         (*Sandbox).getMember,
	ListRoles:         (*Sandbox).listRoles,
}

// call is one request on its way through.
type call struct {
	*http.Request
	route   Route
	arrived time.Time
	body    []byte
	files   []File
	// token is the interaction's, on the routes that it authorises.
	token string

	// These are what the path names, once the request is let in.
	interaction *interaction
	channel     *Channel
	guild       *Guild
}

func (s *Sandbox) handler() http.Handler {
	mux := http.NewServeMux()
	for route := range operations {
		for _, prefix := range []string{" /api/v9/", " /api/v10/"} {
			mux.HandleFunc(strings.Replace(string(route), " /", prefix, 1), func(w http.ResponseWriter, r *http.Request) {
				s.serve(w, &call{
					Request: r, route: route, arrived: time.Now(),
					token: r.PathValue("interaction_token") + r.PathValue("webhook_token"),
				})
			})
		}
	}
	mux.HandleFunc("GET /gateway/", s.serveGateway)
	mux.HandleFunc("GET /attachments/{id}", s.serveAttachment)
	mux.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		unlock := s.write()
		status, body := s.refuse(&call{route: Route(r.Method + " " + r.URL.Path)}, errNoRoute)
		unlock()
		respond(w, status, body)
	})
	return mux
}

func (s *Sandbox) serve(w http.ResponseWriter, c *call) {
	c.Body = http.MaxBytesReader(w, c.Body, maxRequestSize)
	malformed, err := c.read()
	if err != nil {
		panic(http.ErrAbortHandler) // the bot hung up half-way
	}
	if malformed == nil {
		malformed = s.validate(c)
	}
	status, body, fault := s.process(w.Header(), c, malformed)
	if fault != nil {
		spoil(w, c, fault)
		return
	}
	respond(w, status, body)
}

// process takes a request through Discord's layers in turn.
func (s *Sandbox) process(header http.Header, c *call, malformed *refusal) (status int, body any, fault *Fault) {
	defer s.write()()
	s.counters.Requests++
	s.counters.ByRoute[c.route]++
	c.interaction = s.interactionOf(c.token)
	header.Set("Date", s.config.Now().UTC().Format(http.TimeFormat))
	limit := s.throttle(header, c)
	if limit == nil {
		limit = s.ration(header, c)
	}
	if limit != nil {
		s.count(http.StatusTooManyRequests, header.Get("X-RateLimit-Scope") == scopeShared)
		return http.StatusTooManyRequests, limit, nil
	}
	fault = s.takeFault(c)
	if fault != nil && !fault.After {
		return 0, nil, fault
	}
	refused := cmp.Or(s.admit(c), malformed)
	if refused == nil {
		body, refused = operations[c.route](s, c)
	}
	switch {
	case refused != nil:
		status, body = s.refuse(c, refused)
		return status, body, fault
	case body == nil:
		return http.StatusNoContent, nil, fault
	}
	return http.StatusOK, body, fault
}

// admit checks who is calling, and finds the channel or server in the path.
func (s *Sandbox) admit(c *call) *refusal {
	if !strings.HasPrefix(c.UserAgent(), "DiscordBot (") {
		return errUserAgent
	}
	if c.token == "" && c.route != FindGateway && !s.accepts(c.Header.Get("Authorization")) {
		return errUnauthorized
	}
	for _, name := range []string{"channel_id", "guild_id", "message_id", "user_id"} {
		if id := c.PathValue(name); id != "" && !isID(id) {
			return invalid(name, "is %q, which is not an id", id)
		}
	}
	if id := c.PathValue("guild_id"); id != "" {
		c.guild = s.guilds[id]
		if c.guild == nil || c.guild.Bot.gone {
			return errUnknownGuild
		}
	}
	if id := c.PathValue("channel_id"); id != "" {
		c.channel = s.channels[id]
		if c.channel == nil {
			return errUnknownChannel
		}
		c.guild = c.channel.Guild
		if !c.channel.visibleTo(c.guild.Bot) {
			return errMissingAccess
		}
	}
	return nil
}

func (s *Sandbox) accepts(authorization string) bool {
	return authorization == "Bot "+Token && !s.tokenRevoked
}

func (s *Sandbox) refuse(c *call, refused *refusal) (int, object) {
	s.count(refused.status, false)
	if refused.blame != "" {
		s.violate("%s: %s", c.route, refused.blame)
		if c.interaction != nil {
			c.interaction.finish(nil, fmt.Errorf("%w: %s", ErrNoAnswer, refused.blame))
		}
	}
	return refused.status, refused.wire()
}

func (s *Sandbox) count(status int, shared bool) {
	switch status {
	case http.StatusTooManyRequests:
		s.counters.RateLimited++
		if !shared {
			s.counters.Invalid++
		}
	case http.StatusUnauthorized, http.StatusForbidden:
		s.counters.Invalid++
	}
}

func respond(w http.ResponseWriter, status int, body any) {
	if body == nil {
		w.WriteHeader(status)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(mustJSON(body)) // the bot may have hung up
}

// read takes in the JSON and the uploads. An error means a broken connection.
func (c *call) read() (*refusal, error) {
	mediaType, parameters, _ := mime.ParseMediaType(c.Header.Get("Content-Type")) // judged below
	whole, err := io.ReadAll(c.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return errTooLarge, nil
	}
	switch {
	case err != nil || len(whole) == 0:
		return nil, err
	case mediaType == "multipart/form-data":
		return c.readParts(multipart.NewReader(bytes.NewReader(whole), parameters["boundary"])), nil
	case mediaType != "application/json":
		return invalid("Content-Type", "is %q", mediaType), nil
	}
	c.body = whole
	return nil, nil
}

func (c *call) readParts(parts *multipart.Reader) *refusal {
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			return nil
		}
		var data []byte
		if err == nil {
			data, err = io.ReadAll(part)
		}
		switch {
		case err != nil:
			return invalid("body", "is not a multipart form: %v", err)
		case len(data) > maxFileSize:
			return errTooLarge
		case part.FormName() == "payload_json":
			c.body = data
		case part.FormName() == fmt.Sprintf("files[%d]", len(c.files)) && part.FileName() != "":
			c.files = append(c.files, File{Name: part.FileName(), Data: data})
		default:
			return invalid(part.FormName(), "is neither payload_json nor the next named file")
		}
	}
}

func (c *call) decode(into any) *refusal {
	err := json.Unmarshal(c.body, into)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return invalid(cmp.Or(mistyped.Field, "body"), "cannot be a JSON %s", mistyped.Value)
	}
	if err != nil {
		return errInvalidJSON
	}
	return nil
}

func (s *Sandbox) serveAttachment(w http.ResponseWriter, r *http.Request) {
	unlock := s.write()
	data, known := s.uploads.values[r.PathValue("id")]
	if r.Header.Get("Authorization") != "" {
		s.violate("the bot's token was sent with a download")
	}
	unlock()
	if !known {
		http.NotFound(w, r)
		return
	}
	_, _ = w.Write(data) // the bot may have read enough
}

func (s *Sandbox) validate(c *call) *refusal {
	if s.config.Validate == nil {
		return nil
	}
	if err := s.config.Validate(string(c.route), c.body); err != nil {
		return invalid("body", "does not fit the OpenAPI description: %.1500s", err)
	}
	return nil
}
