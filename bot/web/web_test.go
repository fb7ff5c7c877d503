package web

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"podium/bot/fair"
	"podium/league"
	"podium/league/manage"
	"podium/league/restore"
	"podium/league/rules/settings"
	"podium/league/shown/simulate"
	"podium/storage"
	"podium/storage/storagetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// shared is a site with one league's page on it.
type shared struct {
	*Site
	testing.TB
	subject storage.Subject
	path    string
}

func share(t testing.TB, database string, players int) shared {
	store := must(storage.Open(t.Context(), database))
	t.Cleanup(func() { store.Close() })
	plan := must(must(settings.New("swiss")).With(settings.Assignment{Key: "rounds", Value: fmt.Sprint(min(8, players-1))}))
	played, _, err := simulate.Play(plan, players, 1, nil)
	blank := league.New(league.Header{Server: "home", Channel: "league", Name: "Winter League"}, plan)
	id := must(store.Create(t.Context(), storage.Write{Now: time.Now()}, blank, func(e *league.Edit) error { return restore.Adopt(e, must(played, err).Data()) }))
	s := shared{TB: t, subject: storage.Subject{League: id}}
	s.Site = New(Config{Store: store, Heavy: fair.New(2), Now: time.Now, Log: slog.New(slog.NewTextHandler(t.Output(), nil)), PublicURL: "https://example.org/podium/"})
	token, _, err := store.Share(t.Context(), s.subject)
	s.path = Prefix + must(token, err)
	return s
}

func (s shared) ask(ctx context.Context, method, path string, headers ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequestWithContext(ctx, method, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	s.ServeHTTP(answer, request)
	return answer
}

func (s shared) get(path string, status int, headers ...string) *httptest.ResponseRecorder {
	s.Helper()
	answer := s.ask(s.Context(), http.MethodGet, path, headers...)
	if answer.Code != status {
		s.Fatalf("%s: status %d, want %d: %s", path, answer.Code, status, answer.Body)
	}
	return answer
}

func (s shared) rename(name string) {
	s.Helper()
	err := s.Store.Update(s.Context(), storage.Write{League: s.subject.League, Now: time.Now()}, func(e *league.Edit) error {
		_, err := manage.SetAll(e, []settings.Assignment{{Key: "name", Value: name}}, "")
		return err
	})
	if err != nil {
		s.Fatal(err)
	}
}

func TestALinkFollowsItsLeagueUntilItIsRevoked(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, database string) {
		s := share(t, database, 4)
		first := s.get(s.path, http.StatusOK)
		tag := first.Header().Get("ETag")
		s.get(s.path, http.StatusNotModified, "If-None-Match", tag)
		if zipped := s.get(s.path, http.StatusOK, "Accept-Encoding", "gzip, br"); string(must(io.ReadAll(must(gzip.NewReader(zipped.Body))))) != first.Body.String() {
			t.Error("the compressed page is another")
		}
		s.rename("Spring League")
		if body := s.get(s.path, http.StatusOK, "If-None-Match", tag).Body.String(); !strings.Contains(body, "<h1>Spring League") {
			t.Errorf("the page is out of date:\n%s", body)
		}
		if token, made, err := s.Store.Share(t.Context(), s.subject); Prefix+token != s.path || made || err != nil {
			t.Errorf("sharing again gave %s, %v, %v", token, made, err)
		}
		if !must(s.Store.Unshare(t.Context(), s.subject)) || must(s.Store.Unshare(t.Context(), s.subject)) {
			t.Error("a link is revoked once")
		}
		token, _, err := s.Store.Share(t.Context(), s.subject)
		s.get(s.path, http.StatusNotFound)
		s.get(Prefix+must(token, err), http.StatusOK)
		if err := s.Store.Delete(t.Context(), s.subject.League); err != nil {
			t.Fatal(err)
		}
		s.get(Prefix+token, http.StatusNotFound)
	})
}

func TestNothingElseIsServed(t *testing.T) {
	s := share(t, storagetest.SQLite(t), 4)
	for name, want := range map[string]string{"Content-Security-Policy": "default-src 'none'", "Referrer-Policy": "no-referrer", "Cache-Control": "no-cache", "X-Robots-Tag": "noindex"} {
		if got := s.get("/podium"+s.path+"?from=feed", http.StatusOK).Header().Get(name); !strings.Contains(got, want) {
			t.Errorf("%s is %q", name, got)
		}
	}
	for _, path := range []string{"/", "/p/", "/p/1", "/healthz", "/metrics", "/interactions", s.path + "/", s.path + "A", s.path[:len(s.path)-1], "/other" + s.path} {
		s.get(path, http.StatusNotFound)
	}
	if answer := s.ask(t.Context(), http.MethodPost, s.path); answer.Code != http.StatusNotFound {
		t.Errorf("a POST has status %d", answer.Code)
	}
}

func TestACrowdSharesOneDrawing(t *testing.T) {
	s := share(t, storagetest.SQLite(t), 4)
	drawings := make([]*drawing, 20)
	var crowd sync.WaitGroup
	for i := range drawings {
		crowd.Go(func() { drawings[i] = must(s.current(t.Context(), strings.TrimPrefix(s.path, Prefix))) })
	}
	crowd.Wait()
	for _, d := range drawings {
		if d != drawings[0] {
			t.Fatal("the page was drawn more than once")
		}
	}
}

func TestGuessesCannotCrowdOutAReader(t *testing.T) {
	s := share(t, storagetest.SQLite(t), 4)
	s.get(s.path, http.StatusOK)
	s.directory.readings = rate.NewLimiter(0, 1)
	s.all = rate.NewLimiter(0, 1)
	s.get(Prefix+"GUESS", http.StatusNotFound)
	s.get(Prefix+"GUESS", http.StatusTooManyRequests)
	s.get(s.path, http.StatusOK)
}

func TestAPageHasItsRate(t *testing.T) {
	s := share(t, storagetest.SQLite(t), 4)
	s.get(s.path, http.StatusOK)
	s.cache.find(strings.TrimPrefix(s.path, Prefix)).limiter = rate.NewLimiter(0, 0)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if answer := s.ask(ctx, http.MethodGet, s.path); answer.Code != http.StatusTooManyRequests || answer.Header().Get("Retry-After") == "" {
		t.Errorf("status %d, headers %v", answer.Code, answer.Header())
	}
}

func TestTheCacheLetsTheLeastReadGo(t *testing.T) {
	c, third := cache{pages: map[string]*entry{}}, &drawing{html: make([]byte, cacheBytes/3)}
	for _, token := range []string{"a", "b", "c", "a", "d"} {
		c.keep(c.hold(token), third)
	}
	if len(c.pages) != 3 || c.find("b") != nil {
		t.Errorf("kept %v", c.pages)
	}
}

func TestPublicURLs(t *testing.T) {
	for url, good := range map[string]bool{
		"https://example.org": true, "http://localhost:8081/podium/": true,
		"example.org": false, "ftp://example.org": false, "https://": false, "https://a:b@example.org": false, "https://example.org/?x": false,
	} {
		if err := CheckURL(url); (err == nil) != good {
			t.Errorf("%s: %v", url, err)
		}
	}
}

// BenchmarkUnchangedPage fetches a 256-player page over loopback, uncompressed, and without the pacing.
func BenchmarkUnchangedPage(b *testing.B) {
	s := share(b, storagetest.SQLite(b), 256)
	size := s.get(s.path, http.StatusOK).Body.Len()
	s.all.SetLimit(rate.Inf)
	s.cache.find(strings.TrimPrefix(s.path, Prefix)).limiter.SetLimit(rate.Inf)
	server := httptest.NewServer(s.Site)
	defer server.Close()
	client := &http.Client{Transport: &http.Transport{DisableCompression: true}}
	for b.Loop() {
		answer := must(client.Get(server.URL + s.path))
		if read := must(io.Copy(io.Discard, answer.Body)); answer.Body.Close() != nil || int(read) != size {
			b.Fatalf("read %d of %d bytes", read, size)
		}
	}
	b.ReportMetric(float64(size)/1000, "KB")
}
