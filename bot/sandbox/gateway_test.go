package sandbox_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"podium/bot/sandbox"
)

type peer struct {
	w       *world
	socket  *websocket.Conn
	session string
}

// connect opens a gateway connection and reads its hello.
func (w *world) connect(path string) *peer {
	socket, _, err := websocket.DefaultDialer.Dial(strings.Replace(w.box.URL(), "http", "ws", 1)+path, nil)
	w.ok(err)
	w.Cleanup(func() { socket.Close() })
	p := &peer{w: w, socket: socket}
	same(w.T, p.next(), "op 10")
	return p
}

// next describes the next frame by its event, op or close code.
func (p *peer) next() string {
	var frame struct {
		Op int
		T  string
		D  any
	}
	err := p.socket.ReadJSON(&frame)
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return fmt.Sprint("close ", closed.Code)
	}
	p.w.ok(err)
	if frame.T == "READY" {
		p.session = frame.D.(map[string]any)["session_id"].(string)
	}
	if frame.T != "" {
		return frame.T
	}
	return fmt.Sprint("op ", frame.Op)
}

func (p *peer) ask(frame string) string {
	p.w.ok(p.socket.WriteMessage(websocket.TextMessage, []byte(frame)))
	return p.next()
}

func identify(extra string) string {
	return `{"op": 2, "d": {"token": "` + sandbox.Token + `"` + extra + `}}`
}

func (p *peer) resume(sequence int) string {
	return fmt.Sprintf(`{"op": 6, "d": {"token": %q, "session_id": %q, "seq": %d}}`, sandbox.Token, p.session, sequence)
}

func TestTheGatewayRefuses(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Shards: 2})
	for frame, want := range map[string]string{
		`{"op": 1}`:                          "op 11",
		`{"op": 99}`:                         "close 4001",
		`{`:                                  "close 4002",
		`{"op": 2, "d": {"token": "wrong"}}`: "close 4004",
		identify(`, "shard": [2, 2]`):        "close 4010",
		identify(""):                         "close 4011",
		identify(`, "intents": 3`):           "close 4014",
	} {
		same(t, w.connect("/gateway/").ask(frame), want)
	}
	same(t, w.connect("/gateway/").ask(identify(`, "shard": [0, 2]`)), "READY")
	same(t, w.connect("/gateway/").ask(identify(`, "shard": [1, 2]`)), "op 9") // too soon
	same(t, w.box.Connected(), false)
}

func TestAResumeReplaysUnlessTheSessionWasClosed(t *testing.T) {
	w := newWorld(t)
	first := w.connect("/gateway/")
	same(t, []string{first.ask(identify("")), first.next()}, []string{"READY", "GUILD_CREATE"})
	w.box.Disrupt(sandbox.DropSocket)

	second := w.connect("/gateway/resume/")
	same(t, []string{second.ask(first.resume(1)), second.next()}, []string{"GUILD_CREATE", "RESUMED"})
	w.ok(second.socket.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")))
	w.ok(w.box.WaitFor(t.Context(), func() bool { return !w.box.Connected() }))
	same(t, w.connect("/gateway/resume/").ask(first.resume(3)), "op 9")
	same(t, w.box.Violations(), nil)
}
