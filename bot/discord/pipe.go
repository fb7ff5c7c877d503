package discord

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// openOnPipe opens library on an in-memory WebSocket and returns the server's
// end of it. Closing that end makes the library let go of everything.
func openOnPipe(ctx context.Context, library *discordgo.Session) (*websocket.Conn, error) {
	near, far := net.Pipe()
	context.AfterFunc(ctx, func() { near.Close() })
	library.Client = &http.Client{Transport: pipeAddress{}}
	library.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return far, nil }}
	go func() {
		if library.Open() != nil {
			far.Close()
		}
	}()
	buffered := bufio.NewReadWriter(bufio.NewReader(near), bufio.NewWriter(near))
	handshake, err := http.ReadRequest(buffered.Reader)
	if err != nil {
		return nil, err
	}
	upgrader := websocket.Upgrader{Error: func(http.ResponseWriter, *http.Request, int, error) {}}
	return upgrader.Upgrade(pipeResponse{conn: near, buffered: buffered}, handshake, nil)
}

// pipeAddress answers the library's question where the gateway is.
type pipeAddress struct{}

func (pipeAddress) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"url":"ws://pipe"}`))}, nil
}

// pipeResponse hands a pipe to an Upgrader, which only hijacks it.
type pipeResponse struct {
	http.ResponseWriter
	conn     net.Conn
	buffered *bufio.ReadWriter
}

func (p pipeResponse) Hijack() (net.Conn, *bufio.ReadWriter, error) { return p.conn, p.buffered, nil }
