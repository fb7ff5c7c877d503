package demo

import (
	"html"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/bot/view"
)

// serve starts a demo whose clock reads Tuesday 5 January 2027, and checks that it leaves nothing behind.
func serve(t *testing.T) (*Demo, string) {
	t.Parallel()
	server := httptest.NewUnstartedServer(nil)
	d, err := Start(t.Context(), "http://"+server.Listener.Addr().String(), time.Date(2027, time.January, 7, 9, 0, 0, 0, time.UTC), slog.New(slog.NewTextHandler(t.Output(), nil)))
	if err != nil {
		t.Fatal(err)
	}
	server.Config.Handler = d.Handler()
	server.Start()
	t.Cleanup(func() {
		server.Close()
		if err := d.Close(); err != nil {
			t.Error(err)
		}
		if _, err := os.Stat(d.folder); err == nil {
			t.Error("the database is still there")
		}
		for _, violation := range d.rig.Box.Violations() {
			t.Error(violation)
		}
	})
	return d, server.URL
}

func TestOthersPlayASeasonToItsEnd(t *testing.T) {
	d, _ := serve(t)
	do := func(viewer, channel, action, text string) string {
		t.Helper()
		result := d.act(t.Context(), actions[action], d.locate(visit{Viewer: viewer, Channel: channel, Text: text}))
		if result.Problem != "" {
			t.Fatal(result.Problem)
		}
		return result.Notice
	}
	want := func(got, text string) {
		t.Helper()
		if !strings.Contains(got, text) {
			t.Errorf("got %q, want %q in it", got, text)
		}
	}
	links := liveLink.FindAllString(d.guild.Channel("web-pages").Messages(nil)[0].Content, -1)
	for i, text := range []string{"Round 3 of 5", "<small>First blood +1", "Pauper Night 2"} {
		answer := httptest.NewRecorder()
		d.Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, strings.TrimSuffix(links[i], ")"), nil))
		want(html.UnescapeString(answer.Body.String()), text)
	}
	want(do("Ana", "pauper-night", "play", ""), "6 joined")
	do("Ana", "pauper-night", "send", "/register")
	do("Ana", "pauper-night", "wait", "")
	want(do("Ana", "pauper-night", "play", ""), "5 reported, 5 confirmed")
	want(do("Ana", "league", "play", ""), "5 reported, 5 confirmed")
	want(do("Ana", "league", "play", ""), "1 reported.") // her opponent, for her to confirm
	want(do("Ana", "league", "play", ""), "nothing to do")
	want(do("Ana", "new-league", "wait", ""), "Nothing more is scheduled")
	do("Morgan", "new-league", "send", "/league create name:Open preset:mmta pairing:open")
	want(do("Morgan", "new-league", "play", ""), "12 joined")
	want(do("Morgan", "new-league", "play", ""), "3 reported")

	finished := func(m sandbox.Message) bool { return len(buttons(m, view.NextSeason)) > 0 }
	for turns := 0; !slices.ContainsFunc(d.guild.Channel("commander").Messages(nil), finished); turns++ {
		if turns == 12 {
			t.Fatal("the season does not end")
		}
		do("Morgan", "commander", "play", "")
		do("Morgan", "commander", "wait", "")
	}
}

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	d, _ := serve(t)
	for _, c := range []struct {
		host, origin, body string
		status             int
	}{
		{"127.0.0.1:80", "http://127.0.0.1:80", "{}", http.StatusOK},
		{"localhost:80", "", "{}", http.StatusOK},
		{"localhost:80", "", "{", http.StatusBadRequest},
		{"other.example", "", "{}", http.StatusForbidden},
		{"localhost:80", "http://localhost:81", "{}", http.StatusForbidden},
		{"localhost:80", "null", "{}", http.StatusForbidden},
	} {
		request, answer := httptest.NewRequest(http.MethodPost, "/look", strings.NewReader(c.body)), httptest.NewRecorder()
		request.Host = c.host
		request.Header.Set("Origin", c.origin)
		d.Handler().ServeHTTP(answer, request)
		if answer.Code != c.status || c.status == http.StatusOK && answer.Header().Get("Content-Security-Policy") != policy {
			t.Errorf("%+v: status %d, headers %v", c, answer.Code, answer.Header())
		}
	}
}
