package sandbox

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"
)

const (
	commandInteraction      = 2
	componentInteraction    = 3
	autocompleteInteraction = 4
	modalInteraction        = 5
)

// interaction is one thing that a member did, and how far the bot is with it.
type interaction struct {
	kind    int
	channel *Channel
	data    object
	source  string     // the id of the message whose component was used
	focused OptionType // of an autocomplete

	id, token string
	caller    *Member
	created   time.Time // by the sandbox's clock
	delivered time.Time // in real time
	// disturbed says that an injected fault may make the bot answer twice.
	disturbed bool

	callback int      // the type of the first answer; 0 before it
	original string   // the id of the message that @original means
	replies  []string // the ids of the private messages that go when it is forgotten
	answer   Answer
	failure  error
	finished bool
	done     chan struct{}
}

// finish hands the member the outcome, if they are still waiting for one.
func (in *interaction) finish(message *Message, failure error) {
	if in.finished {
		return
	}
	if message != nil {
		in.answer.Message, in.answer.Updated = *message, message.ID == in.source
	}
	in.failure, in.finished = failure, true
	close(in.done)
}

// DeliverTo sends interactions, signed, to these URLs in turn instead of over
// the gateway. Like a load balancer, it tries the next if it cannot connect.
// Without URLs it goes back to the gateway.
func (s *Sandbox) DeliverTo(urls ...string) {
	defer s.write()()
	s.endpoints = slices.Clone(urls)
}

// interact delivers the interaction that build makes, under the lock, and waits.
// A bot that is still starting is waited for too.
func (m *Member) interact(ctx context.Context, build func() (*interaction, error)) (Answer, error) {
	s := m.box
	ctx, cancel := context.WithTimeout(ctx, s.config.Patience)
	defer cancel()
	if !s.reachable(m.Guild) && s.WaitFor(ctx, func() bool { return s.reachable(m.Guild) }) != nil {
		return Answer{}, fmt.Errorf("%w: it is not connected", ErrNoAnswer)
	}
	in, err := m.begin(build)
	if err != nil {
		return Answer{}, err
	}
	select {
	case <-in.done:
	case <-ctx.Done():
	case <-s.ctx.Done():
	}
	defer s.read()()
	in.finish(nil, ErrNoAnswer)
	return in.answer, in.failure
}

func (s *Sandbox) reachable(g *Guild) bool {
	defer s.read()()
	return len(s.endpoints) > 0 || s.gateway.sessionOf(g) != nil
}

func (m *Member) begin(build func() (*interaction, error)) (*interaction, error) {
	s := m.box
	defer s.write()()
	in, err := build()
	if err != nil {
		return nil, err
	}
	if !in.channel.visibleTo(m) || m.Guild.Bot.gone && in.kind == componentInteraction {
		return nil, fmt.Errorf("the bot in #%s: %w", in.channel.Name, ErrHidden)
	}
	if in.channel.archived {
		return nil, fmt.Errorf("the archived thread %q: %w", in.channel.Name, ErrHidden)
	}
	in.id, in.caller, in.done = s.newID(), m, make(chan struct{})
	in.token = in.id + "-secret-" + rand.Text()
	in.created, in.delivered = s.config.Now(), time.Now()
	if forgotten := s.interactions.put(in.id, in, s.config.Keep); forgotten != nil {
		for _, id := range forgotten.replies {
			s.remove(id)
		}
	}
	payload := mustJSON(in.wire())
	in.data = nil
	s.deliver(in, payload)
	if s.repeats > 0 {
		s.repeats--
		in.disturbed = true
		s.deliver(in, payload)
	}
	return in, nil
}

func (in *interaction) wire() object {
	c := in.channel
	member := in.caller.wire()
	member["user"], member["permissions"] = in.caller.wireUser(), c.permissions(in.caller).wire()
	wire := object{
		"id": in.id, "application_id": ApplicationID, "type": in.kind, "token": in.token, "version": 1, "context": 0,
		"guild_id": c.Guild.ID, "channel_id": c.ID, "channel": c.wire(), "member": member, "data": in.data,
		"app_permissions": c.permissions(c.Guild.Bot).wire(), "attachment_size_limit": maxFileSize, "locale": "en-US",
	}
	if source := c.box.messages[in.source]; source != nil {
		wire["message"] = source.wire()
	}
	return wire
}

func (s *Sandbox) deliver(in *interaction, payload []byte) {
	if len(s.endpoints) == 0 {
		if session := s.gateway.sessionOf(in.channel.Guild); session != nil {
			session.dispatch("INTERACTION_CREATE", payload)
		}
		return
	}
	first := s.deliveries % len(s.endpoints)
	s.deliveries++
	go s.post(in, payload, slices.Concat(s.endpoints[first:], s.endpoints[:first]))
}

// post sends an interaction to the first of urls that takes a connection.
func (s *Sandbox) post(in *interaction, payload []byte, urls []string) {
	timestamp := strconv.FormatInt(time.Now().Unix(), 10)
	signature := hex.EncodeToString(ed25519.Sign(s.key, append([]byte(timestamp), payload...)))
	var err error
	for _, url := range urls {
		err = s.postTo(url, payload, http.Header{
			"Content-Type": {"application/json"}, "X-Signature-Timestamp": {timestamp}, "X-Signature-Ed25519": {signature},
		})
		if network, ok := errors.AsType[*net.OpError](err); !ok || network.Op != "dial" {
			break
		}
	}
	defer s.read()()
	if err != nil && in.callback == 0 {
		in.finish(nil, fmt.Errorf("%w: %w", ErrNoAnswer, err))
	}
}

func (s *Sandbox) postTo(url string, payload []byte, header http.Header) error {
	request, err := http.NewRequestWithContext(s.ctx, http.MethodPost, url, bytes.NewReader(payload))
	if err != nil {
		return err
	}
	request.Header = header
	response, err := s.poster.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusAccepted {
		return fmt.Errorf("its endpoint gave %s, not 202", response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

func mustJSON(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // the sandbox's own values always encode
	}
	return data
}
