package page

import (
	"context"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"podium/league"
	"podium/league/phrase"
)

var retake = flag.Bool("retake", false, "retake docs/page.png")

// browser is headless Chromium. Its test fails if a page asks for anything, or has anything refused by its policy.
type browser struct {
	*testing.T
	ctx context.Context
}

func browse(t *testing.T) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, giveUp := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var listeners sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stop()
		giveUp()
		listeners.Wait()
	})
	console, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	listeners.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			t.Errorf("console: %s", message.Text)
		}
	})
	listeners.Go(func() {
		for sent, err := range requests {
			if err != nil {
				return
			}
			if sent.Type != network.ResourceTypeDocument && !strings.HasPrefix(sent.Request.URL, "data:") {
				t.Errorf("the page asked for %s", sent.Request.URL)
			}
		}
	})
	return browser{t, ctx}
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b browser) open(p *Page, width, height int64) {
	b.Helper()
	html := must(p.HTML(phrase.English))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(html) }))
	b.Cleanup(server.Close)
	b.do(chromedp.EmulateViewport(width, height), chromedp.Navigate(server.URL))
}

func (b browser) want(expression, want string) {
	b.Helper()
	if got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")")); err != nil || got != want {
		b.Errorf("%s\ngot %q, want %q (%v)", expression, got, want, err)
	}
}

func (b browser) emulate(media, scheme string) {
	must(chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	}))
}

const (
	markupName = `<img src=/x onerror=a()>**b**</td></svg>&amp;"'`
	// tooWide lists what scrolls sideways or is cut off, once everything is opened.
	tooWide = `(document.querySelectorAll("details").forEach(e => e.open = true),
		[...document.querySelectorAll("html, .panel, .card, .cards > li")].filter(e => e.scrollWidth > e.clientWidth).map(e => e.className || e.tagName))`
)

// awkward gives a league the longest names, and its leader one that is full of markup.
func awkward(l *league.League) *league.League {
	l.Name = strings.Repeat("W", league.MaxNameLength)
	for i, p := range l.Entrants() {
		p.Name, p.Deck = fmt.Sprint(strings.Repeat([]string{"W", "漢", "ש"}[i%3], 60), i), strings.Repeat("W", league.MaxDeckLength)
	}
	l.Standings().Rows[0].Entrant.Name = markupName
	return l
}

func TestInABrowser(t *testing.T) {
	b := browse(t)
	for _, p := range []*Page{
		OfLeague(awkward(playOff(t, season(17, 1, "swiss", "rounds=2", "cut=16 double", "decks=public", "tiebreakers=oomw,omw,gw,ogw,cmp,ocmp,bh-m1,oppg"), 2))),
		OfCircuit(sampleCircuit(t, 6, 2, "tiebreakers=game-wins,titles,wins,3-0")),
		OfLeague(awkward(season(8, 1, "hareruya", "rounds=3", "shuffle=on", "start-points=100000", "decks=public"))),
	} {
		b.open(p, 1280, 800)
		for _, width := range []int64{1280, 768, 360} {
			b.do(chromedp.EmulateViewport(width, 740))
			b.want(tooWide, "")
		}
	}
	b.want(`[".row bdi", ".podium b"].map(selector => document.querySelector(selector).textContent)`, markupName+","+markupName)
	b.want(`document.querySelectorAll("img, script").length`, "0")

	b.open(OfLeague(season(4, 1, "swiss", "rounds=2")), 360, 740)
	shown := `["Decided by", "Table 2"].map(text => document.querySelector("main").innerText.split(new RegExp(text, "i")).length - 1)`
	b.want(shown, "0,1")
	at := must(chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](`(box => [box.x + 5, box.y + 5])(document.querySelector(".row bdi").getBoundingClientRect())`)))
	b.do(chromedp.MouseClickXY(at[0], at[1]))
	b.want(shown, "1,1")
	b.emulate("print", "dark")
	b.want(shown, "1,2")
	b.want(`getComputedStyle(document.body).color`, "rgb(28, 27, 41)")
	b.emulate("screen", "dark")
	b.want(`getComputedStyle(document.body).color`, "rgb(236, 235, 245)")
}

// TestScreenshot takes the README's picture: go test ./league/shown/page -run Screenshot -retake, then pngquant --nofs.
func TestScreenshot(t *testing.T) {
	if !*retake {
		t.Skip("needs -retake")
	}
	b := browse(t)
	b.open(OfLeague(season(13, 3, "swiss", "rounds=5", "cut=4", "decks=public")), 1100, 846)
	b.want(`document.querySelectorAll(".ranking details")[3].open = true`, "true")
	if err := os.WriteFile("../../../docs/page.png", must(chromedp.Run(b.ctx, chromedp.CaptureScreenshot())), 0o644); err != nil {
		t.Fatal(err)
	}
}
