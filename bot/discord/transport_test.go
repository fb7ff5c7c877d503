package discord

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

// mutingListener can make the connections that it has accepted so far say no more, without closing.
type mutingListener struct {
	net.Listener
	accepted, muted atomic.Int64
}

type mutableConn struct {
	net.Conn
	muted func() bool
}

func (l *mutingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	number := l.accepted.Add(1)
	return mutableConn{conn, func() bool { return number <= l.muted.Load() }}, err
}

func (c mutableConn) Write(p []byte) (int, error) {
	if c.muted() {
		return len(p), nil
	}
	return c.Conn.Write(p)
}

func TestASilentHTTP2ConnectionIsReplaced(t *testing.T) {
	t.Parallel()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"name": %q}`, r.Proto)
	}))
	listener := &mutingListener{Listener: server.Listener}
	server.Listener, server.EnableHTTP2 = listener, true
	server.StartTLS()
	defer server.Close()
	client, err := New(Config{Token: "token", URL: server.URL, Timeout: 3 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	client.transport.TLSClientConfig = server.Client().Transport.(*http.Transport).TLSClientConfig

	if application, err := client.Application(t.Context()); application.Name != "HTTP/2.0" {
		t.Fatal(application, err)
	}
	listener.muted.Store(listener.accepted.Load())
	if _, err := client.Application(t.Context()); KindOf(err) != RetryLater {
		t.Fatalf("a silent connection gave %v", err)
	}
	if _, err := client.Application(t.Context()); err != nil {
		t.Errorf("the silent connection is still in use: %v", err)
	}
}
