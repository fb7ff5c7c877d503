package sandbox_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"podium/bot/sandbox"
)

const commands = `[
 {"name": "hello", "description": "d"},
 {"name": "admin", "description": "d", "default_member_permissions": "0"},
 {"name": "league", "description": "d", "default_member_permissions": "8589934592", "options": [
  {"type": 1, "name": "create", "description": "d", "options": [
   {"type": 3, "name": "name", "description": "d", "required": true, "max_length": 40},
   {"type": 3, "name": "preset", "description": "d", "choices": [{"name": "Swiss 1v1", "value": "swiss"}, {"name": "Pods", "value": "mmta"}]},
   {"type": 4, "name": "rounds", "description": "d", "min_value": 1, "max_value": 64},
   {"type": 3, "name": "player", "description": "d", "autocomplete": true},
   {"type": 5, "name": "force", "description": "d"},
   {"type": 6, "name": "user", "description": "d"},
   {"type": 7, "name": "channel", "description": "d", "channel_types": [0]},
   {"type": 11, "name": "file", "description": "d"}]}]}]`

// world is a sandbox on a simulated clock, with the test as its bot: it makes
// raw requests, and takes interactions over HTTP.
type world struct {
	*testing.T
	box      *sandbox.Sandbox
	guild    *sandbox.Guild
	channel  *sandbox.Channel
	ana, bo  *sandbox.Member // a moderator and a player
	clock    atomic.Int64
	received chan received
}

type received struct {
	ID, Token string
	Data      json.RawMessage
	answer    func() (sandbox.Answer, error)
}

func newWorld(t *testing.T) *world { return newWorldWith(t, sandbox.Config{Unlimited: true}) }

func newWorldWith(t *testing.T, config sandbox.Config) *world {
	w := &world{T: t, received: make(chan received, 1)}
	config.Now = func() time.Time {
		return time.Date(2027, 1, 4, 19, 0, 0, 0, time.UTC).Add(time.Duration(w.clock.Load()))
	}
	var err error
	w.box, err = sandbox.Start(config)
	w.ok(err)
	t.Cleanup(w.box.Close)
	w.guild = w.box.AddGuild("Friday Magic")
	w.channel = w.guild.AddChannel("league")
	w.ana, w.bo = w.guild.AddMember("Ana", w.guild.AddRole("Judges", sandbox.ManageEvents)), w.guild.AddMember("Bo Li")
	endpoint := httptest.NewServer(http.HandlerFunc(func(response http.ResponseWriter, r *http.Request) {
		var in received
		if json.NewDecoder(r.Body).Decode(&in) == nil {
			w.received <- in
			response.WriteHeader(http.StatusAccepted)
		}
	}))
	t.Cleanup(endpoint.Close)
	w.box.DeliverTo(endpoint.URL)
	w.register(commands).is(200, 0)
	return w
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) advance(d time.Duration) { w.clock.Add(int64(d)) }

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

type result struct {
	t      *testing.T
	status int
	header http.Header
	body   string
	ID     string
	Code   int
}

func (r result) is(status, code int) result {
	r.t.Helper()
	if r.status != status || r.Code != code {
		r.t.Errorf("got %d %.300s, want %d with code %d", r.status, r.body, status, code)
	}
	return r
}

// call makes a request such as "GET /users/@me". Headers come as name, value.
func (w *world) call(route, body string, headers ...string) result {
	w.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(w.Context(), method, w.box.URL()+"/api/v10"+path, strings.NewReader(body))
	w.ok(err)
	request.Header = http.Header{
		"Authorization": {"Bot " + sandbox.Token}, "User-Agent": {"DiscordBot (test, 1)"}, "Content-Type": {"application/json"},
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	w.ok(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	w.ok(err)
	r := result{t: w.T, status: response.StatusCode, header: response.Header, body: string(data)}
	_ = json.Unmarshal(data, &r) // lists and empty bodies have neither field
	return r
}

func (w *world) register(definitions string) result {
	return w.call("PUT /applications/"+sandbox.ApplicationID+"/commands", definitions)
}

const hello = `{"content": "Hello"}`

func (w *world) send(c *sandbox.Channel, body string) result {
	return w.call("POST /channels/"+c.ID+"/messages", body)
}

func (w *world) post(body string) sandbox.Message {
	w.Helper()
	message, _ := w.box.Message(w.send(w.channel, body).is(200, 0).ID)
	return message
}

func (w *world) createThread() result {
	return w.call("POST /channels/"+w.channel.ID+"/threads", `{"name": "Table 1", "type": 12}`)
}

// start begins a member's action, and returns the interaction or why none came.
func (w *world) start(act func(context.Context) (sandbox.Answer, error)) (received, error) {
	var answer sandbox.Answer
	ended := make(chan error, 1)
	go func() {
		var err error
		answer, err = act(w.Context())
		ended <- err
	}()
	select {
	case err := <-ended:
		return received{}, err
	case in := <-w.received:
		in.answer = func() (sandbox.Answer, error) {
			err := <-ended
			return answer, err
		}
		return in, nil
	}
}

func (w *world) try(m *sandbox.Member, line string) (received, error) {
	return w.start(func(ctx context.Context) (sandbox.Answer, error) { return m.Run(ctx, w.channel, line) })
}

func (w *world) must(in received, err error) received {
	w.Helper()
	w.ok(err)
	return in
}

func (w *world) hello() received { return w.must(w.try(w.ana, "/hello")) }

func (w *world) callback(in received, kind int, data string) result {
	return w.call("POST /interactions/"+in.ID+"/"+in.Token+"/callback", fmt.Sprintf(`{"type": %d, "data": %s}`, kind, data))
}

func (w *world) editReply(in received, body string) result {
	return w.call("PATCH /webhooks/"+sandbox.ApplicationID+"/"+in.Token+"/messages/@original", body)
}

func text(n int) string { return strings.Repeat("x", n) }

// list joins n copies of item, with each # replaced by the copy's number.
func list(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i+1))
	}
	return strings.Join(items, ",")
}
