package discord

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	maxInteractionSize = 1 << 20
	// maxSignatureAge stops a recorded request from being played again later.
	maxSignatureAge = 5 * time.Minute
)

// Endpoint is the http.Handler that takes interactions over HTTP, in place of a
// [Gateway]. It checks each request's size, signature and age.
type Endpoint struct {
	key        ed25519.PublicKey
	dispatcher *dispatcher
}

// Endpoint makes an endpoint for the application with this public key, in hex.
func (c *Client) Endpoint(publicKey string, handler Handler) (*Endpoint, error) {
	key, err := hex.DecodeString(strings.TrimSpace(publicKey))
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, errors.New("DISCORD_PUBLIC_KEY must be the 64 characters shown as Public Key " +
			"on the General Information page of your application")
	}
	return &Endpoint{key: key, dispatcher: c.newDispatcher(context.Background(), handler)}, nil
}

// Close waits for the handlers in hand. Call it after the HTTP server's Shutdown.
func (e *Endpoint) Close() { e.dispatcher.close() }

func (e *Endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		http.Error(w, "interactions are sent by POST", http.StatusMethodNotAllowed)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxInteractionSize))
	if err != nil {
		http.Error(w, "the body is too large or cut short", http.StatusRequestEntityTooLarge)
		return
	}
	if !e.signed(r, body) {
		http.Error(w, "the signature is wrong or too old", http.StatusUnauthorized)
		return
	}
	in, err := decodeInteraction(body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if in.Kind == discordgo.InteractionPing {
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, `{"type":1}`)
		return
	}
	// The answer goes by the callback route, as in gateway mode. The 202 follows
	// it, lest Discord take an empty response for no answer at all.
	waiting, answered := context.WithTimeout(r.Context(), discordgo.InteractionDeadline)
	defer answered()
	in.answered = answered
	if !e.dispatcher.dispatch(in) {
		http.Error(w, "shutting down", http.StatusServiceUnavailable)
		return
	}
	<-waiting.Done()
	w.WriteHeader(http.StatusAccepted)
}

func (e *Endpoint) signed(r *http.Request, body []byte) bool {
	unix, err := strconv.ParseInt(r.Header.Get("X-Signature-Timestamp"), 10, 64)
	r.Body = io.NopCloser(bytes.NewReader(body))
	return err == nil && time.Since(time.Unix(unix, 0)).Abs() <= maxSignatureAge && discordgo.VerifyInteraction(r, e.key)
}
