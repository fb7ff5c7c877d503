package demo

import (
	"context"
	"embed"
	"encoding/json"
	"net/http"
	"net/url"
	"path"

	"podium/bot/web"
)

//go:embed page
var page embed.FS

const (
	// maxVisit leaves room for Discord's 10 MiB attachment, in base64.
	maxVisit = 14 << 20
	policy   = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

// Handler serves the page. It has no login, so it belongs on loopback.
func (d *Demo) Handler() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, page, path.Join("page", r.URL.Path))
	})
	routes.Handle("GET "+web.Prefix, d.rig.Pages)
	routes.HandleFunc("GET /files/{message}/{name}", d.serveFile)
	routes.Handle("POST /suggest", d.serveVisit(d.suggest))
	for name, do := range actions {
		routes.Handle("POST /"+name, d.serveVisit(func(ctx context.Context, v visit) outcome { return d.act(ctx, do, v) }))
	}
	return ownPageOnly(routes)
}

// ownPageOnly keeps other sites out, even one whose name resolves to this machine.
func ownPageOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, origin := (&url.URL{Host: r.Host}).Hostname(), r.Header.Get("Origin")
		if host != "127.0.0.1" && host != "localhost" || origin != "" && origin != "http://"+r.Host {
			http.Error(w, "The demo answers only its own page, at the address that it printed.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}

func (d *Demo) serveVisit(answer func(context.Context, visit) outcome) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var v visit
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxVisit)).Decode(&v); err != nil {
			http.Error(w, "cannot read the request: "+err.Error(), http.StatusBadRequest)
			return
		}
		d.mu.Lock()
		result := answer(context.WithoutCancel(r.Context()), d.locate(v)) // a reload must not leave a turn half played
		d.mu.Unlock()
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(result) // fails only if the page has gone
	}
}
