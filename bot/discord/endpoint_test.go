package discord_test

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"podium/bot/discord"
)

func TestTwoEndpointsShareTheInteractions(t *testing.T) {
	w := newWorld(t)
	w.register()
	var handled [2]atomic.Int64
	var urls []string
	for i := range handled {
		endpoint, err := w.client.Endpoint(w.box.PublicKey(), func(ctx context.Context, in *discord.Interaction) {
			handled[i].Add(1)
			w.greet(ctx, in)
		})
		w.ok(err)
		server := httptest.NewServer(endpoint)
		defer endpoint.Close()
		defer server.Close()
		urls = append(urls, server.URL)
	}
	w.box.DeliverTo(urls...)
	for range 4 {
		same(t, w.hello().Message.Content, "Hello")
	}
	same(t, []int64{handled[0].Load(), handled[1].Load()}, []int64{2, 2})
}

func TestEndpointChecksEachRequest(t *testing.T) {
	w := newWorld(t)
	_, err := w.client.Endpoint("abc", w.greet)
	same(t, strings.Contains(fmt.Sprint(err), "DISCORD_PUBLIC_KEY"), true)
	public, key, _ := ed25519.GenerateKey(nil)
	_, otherKey, _ := ed25519.GenerateKey(nil)
	var handled atomic.Int64
	endpoint, err := w.client.Endpoint(hex.EncodeToString(public), func(context.Context, *discord.Interaction) { handled.Add(1) })
	w.ok(err)

	const ping, command = `{"type": 1}`, `{"type": 2, "id": "1", "token": "t"}`
	post := func(key ed25519.PrivateKey, age time.Duration, body string) *httptest.ResponseRecorder {
		request, response := httptest.NewRequest(http.MethodPost, "/", strings.NewReader(body)), httptest.NewRecorder()
		if timestamp := fmt.Sprint(time.Now().Add(-age).Unix()); key != nil {
			request.Header.Set("X-Signature-Timestamp", timestamp)
			request.Header.Set("X-Signature-Ed25519", hex.EncodeToString(ed25519.Sign(key, []byte(timestamp+body))))
		}
		endpoint.ServeHTTP(response, request)
		return response
	}
	same(t, post(key, 0, ping).Body.String(), `{"type":1}`)
	same(t, post(otherKey, 0, ping).Code, 401)
	same(t, post(nil, 0, command).Code, 401)
	same(t, post(key, 6*time.Minute, command).Code, 401)
	same(t, post(key, -6*time.Minute, command).Code, 401)
	same(t, post(key, 0, command+strings.Repeat(" ", 1<<20)).Code, 413)
	same(t, post(key, 0, `{"type": 2}`).Code, 400)
	same(t, handled.Load(), 0)
	same(t, post(key, 0, command).Code, 202)
	same(t, post(key, 0, command).Code, 202)
	endpoint.Close()
	same(t, post(key, 0, `{"type": 2, "id": "2", "token": "t"}`).Code, 503)
	same(t, handled.Load(), 1)
}
