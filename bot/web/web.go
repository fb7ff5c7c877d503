// Package web serves the pages that moderators have shared, each behind its own link, and nothing else.
//
// Anyone can ask, as often as they like, so all that a request can cost is rationed: requests are
// paced, a page is drawn once for each change, and drawing takes its turn with the bot's heavy work.
package web

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"podium/bot/fair"
	"podium/bot/leaderboard"
	"podium/league/phrase"
	"podium/league/shown/page"
	"podium/storage"
)

// Prefix begins the path of every page.
const Prefix = "/p/"

// Link is the address of the page that a token opens.
func Link(publicURL, token string) string { return strings.TrimRight(publicURL, "/") + Prefix + token }

// CheckURL refuses a public URL that would give links which do not work.
func CheckURL(publicURL string) error {
	u, err := url.Parse(publicURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" ||
		u.User != nil || strings.ContainsAny(publicURL, "?#<> ") {
		return errors.New("PODIUM_PUBLIC_URL must be the address that browsers reach, such as https://leagues.example.org")
	}
	return nil
}

const (
	// Requests a second, so that a crowd at one page leaves room for the others.
	allRate, pageRate = 600, 400
	// burst is small, so that the bot never waits behind a crowd that arrived together.
	burst = 8
	// A page counts as one more request for each so many bytes.
	bytesPerRequest = 512 << 10
	// How long a request waits for its place, and then for its page.
	patience, drawTime = 2 * time.Second, 25 * time.Second
)

// Config is what a Site works with.
type Config struct {
	Store        *storage.Store
	Leaderboards *leaderboard.Source
	Heavy        *fair.Queue
	Now          func() time.Time
	Log          *slog.Logger
	PublicURL    string
	Printer      phrase.Printer // for all that readers see
}

// Site is the handler of the pages.
type Site struct {
	Config
	base      string // the path of the public URL
	all       *rate.Limiter
	directory *directory
	cache     cache
	logging   rate.Sometimes
}

// New makes a Site. It takes paths with the public URL's own path or without, as proxies differ in what they pass on.
func New(config Config) *Site {
	s := &Site{
		Config: config, all: rate.NewLimiter(allRate, burst), directory: newDirectory(),
		cache: cache{pages: map[string]*entry{}}, logging: rate.Sometimes{Interval: time.Minute},
	}
	if u, err := url.Parse(config.PublicURL); err == nil {
		s.base = strings.TrimRight(u.Path, "/")
	}
	return s
}

var errBusy = errors.New("too many requests")

// busy reports whether a request only ran out of room or time.
func busy(err error) bool {
	return errors.Is(err, errBusy) || errors.Is(err, fair.ErrBusy) ||
		errors.Is(err, context.DeadlineExceeded) || errors.Is(err, context.Canceled)
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", page.Policy()+"; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "no-referrer")
	header.Set("X-Robots-Tag", "noindex")
	header.Set("Cache-Control", "private, no-cache") // so that a correction or a revoked link shows at once
	switch found, err := s.find(r); {
	case err == nil:
		found.serve(w, r)
	case errors.Is(err, storage.ErrNotFound):
		s.refuse(w, http.StatusNotFound,
			phrase.Say("There is no page here. Its link may have been turned off: ask the organisers for a new one."))
	case busy(err):
		header.Set("Retry-After", "5")
		s.refuse(w, http.StatusTooManyRequests, phrase.Say("Too many people are asking at once. Try again in a moment."))
	default:
		s.logging.Do(func() { s.Log.Warn("cannot serve a page", "error", err) }) // never its address, which is its key
		s.refuse(w, http.StatusServiceUnavailable, phrase.Say("The page cannot be shown just now. Try again in a moment."))
	}
}

func (s *Site) refuse(w http.ResponseWriter, status int, why phrase.Phrase) {
	http.Error(w, s.Printer.Text(why), status)
}

// tokenOf is "" for a request that is not for a page.
func (s *Site) tokenOf(r *http.Request) string {
	for _, prefix := range []string{s.base + Prefix, Prefix} {
		if token, found := strings.CutPrefix(r.URL.Path, prefix); found && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
			return token
		}
	}
	return ""
}

func (s *Site) find(r *http.Request) (*drawing, error) {
	token := s.tokenOf(r)
	if err := s.admit(r.Context(), token); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(r.Context(), drawTime)
	defer cancel()
	found, err := s.current(ctx, token)
	if errors.Is(err, storage.ErrNotFound) {
		s.cache.drop(token)
	}
	return found, err
}

// admit waits for a request's place. One that gets none is held as long, or a flood would come straight back.
func (s *Site) admit(ctx context.Context, token string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if s.cache.find(token) == nil {
		if err := s.directory.check(ctx, s.Store, token); err != nil {
			return err
		}
	}
	e := s.cache.hold(token)
	if e.limiter.WaitN(ctx, e.weight()) != nil || s.all.WaitN(ctx, e.weight()) != nil {
		<-ctx.Done()
		return errBusy
	}
	return nil
}

func (d *drawing) serve(w http.ResponseWriter, r *http.Request) {
	header, body := w.Header(), d.html
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", d.tag)
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = d.zipped
	}
	r.Header.Del("Range")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}
