//go:build linux

package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"podium/bot/sandbox"
)

var (
	servingPages = regexp.MustCompile(`msg="serving pages" address=(\S+)\n`)
	sharedLink   = regexp.MustCompile(`<https://leagues\.example(/p/\w+)>`)
)

// serveWithPages is serve with the public listener, whose address it leaves in the world's variables.
func (w *world) serveWithPages() *process {
	w.env["PODIUM_WEB_LISTEN"], w.env["PODIUM_PUBLIC_URL"] = "127.0.0.1:0", "https://leagues.example/"
	p := w.serve()
	w.env["PODIUM_WEB_LISTEN"] = servingPages.FindStringSubmatch(p.output())[1]
	return p
}

// share returns the path of the league's live page.
func (c *club) share() string {
	return sharedLink.FindStringSubmatch(c.run(c.moderator, "/league share").Content)[1]
}

func (w *world) readPage(ctx context.Context, client *http.Client, path string) (status int) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+w.env["PODIUM_WEB_LISTEN"]+path, nil)
	w.check(err)
	response, err := client.Do(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	return response.StatusCode
}

func TestEachListenerServesOnlyItsOwn(t *testing.T) {
	w := newTest(t, sandbox.Config{})
	p := w.serveWithPages()
	path := w.newClub(2).found("preset:swiss").share()
	for asked, want := range map[string]int{path: http.StatusOK, "/": http.StatusNotFound, "/healthz": http.StatusNotFound, "/metrics": http.StatusNotFound} {
		if status := w.readPage(t.Context(), http.DefaultClient, asked); status != want {
			t.Errorf("%s has status %d, want %d", asked, status, want)
		}
	}
	if status, _ := p.get(path); status != http.StatusNotFound {
		t.Errorf("the private listener answers a page with %d", status)
	}
	_, metrics := p.get("/metrics")
	if p.stop(); strings.Contains(p.output()+metrics, strings.TrimPrefix(path, "/p/")) {
		t.Error("the log or the metrics give the link away")
	}
}

// floodPages has readers ask without pause for a 256-player page that keeps changing, and for links that do not exist.
func floodPages(w *world) func() {
	const readers = 200
	c := w.newClub(0)
	c.bringIn(resultsFile(256, 8, 2), "")
	path, client := c.share(), &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: readers, DisableCompression: true}}
	return func() {
		ctx, cancel := context.WithTimeout(w.Context(), 10*time.Second)
		defer cancel()
		var all sync.WaitGroup
		var served atomic.Int64
		for n := range readers {
			all.Go(func() {
				for ctx.Err() == nil {
					if n%2 == 0 {
						w.readPage(ctx, client, "/p/"+rand.Text())
					} else if w.readPage(ctx, client, path) == http.StatusOK {
						served.Add(1)
					}
				}
			})
		}
		for n := 0; ctx.Err() == nil; n++ {
			c.run(c.moderator, fmt.Sprint("/league set setting:about value:Edition ", n))
			time.Sleep(100 * time.Millisecond)
		}
		all.Wait()
		w.Logf("%d pages served", served.Load())
	}
}
