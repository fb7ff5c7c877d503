package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"podium/bot/web"
)

// browser is the page in headless Chromium, on a narrow touch screen.
type browser struct {
	*testing.T
	ctx context.Context
}

// browse skips the test without Chromium, and fails it if anything reaches the console but the blocking of a file's script, or a revoked link.
func browse(t *testing.T, url string) browser {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Env("TZ=UTC", "LANGUAGE=en_US"),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, giveUp := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	console, heard := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range console {
			if err != nil {
				return
			}
			if !strings.HasPrefix(message.Text, "Blocked script execution in '"+url+"/files/") && !strings.HasPrefix(message.URL, url+web.Prefix) {
				t.Errorf("console: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		stop()
		giveUp()
		<-heard
	})
	b := browser{t, ctx}
	b.do(chromedp.EmulateViewport(360, 740, chromedp.EmulateTouch), chromedp.Navigate(url))
	return b
}

func (b browser) step(name string, play func(browser)) {
	b.Run(name, func(t *testing.T) { play(browser{t, b.ctx}) })
}

func evaluate[T any](b browser, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.Fatalf("%s: %v", expression, err)
	}
	return value
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func until(condition string) chromedp.Action[chromedp.Void] {
	return chromedp.Poll[chromedp.Void](condition)
}

// do acts, waits for the page to have its answers, and checks that all of it fits the screen's width.
func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, append(steps, until(`document.body.ariaBusy === "false"`))...); err != nil {
		b.Fatal(err)
	}
	if evaluate[bool](b, `[...document.querySelectorAll("html, #messages, dialog, .entries")].some(e => e.scrollWidth > e.clientWidth)`) {
		b.Error("something is wider than the screen")
	}
}

// find is an expression for the last element that fits a selector and has some text in it.
func find(selector, text string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%s)].findLast(e => e.textContent.includes(%s))`, quote(selector), quote(text))
}

func (b browser) tap(selector, text string) {
	b.Helper()
	evaluate[chromedp.Void](b, `window.tapped = false; addEventListener("click", () => tapped = true, {once: true, capture: true})`)
	at := evaluate[[2]float64](b, `(e => {
		e.scrollIntoView({block: "nearest"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width/2, box.y + box.height/2];
	})(`+find(selector, text)+`)`)
	b.do(chromedp.TapXY(at[0], at[1]), until("tapped"))
}

// keys types each piece once the suggestions for the one before have come.
func (b browser) keys(pieces ...string) {
	b.Helper()
	for _, piece := range pieces {
		b.do(chromedp.KeyEvent(piece))
	}
}

func (b browser) run(command string) {
	b.Helper()
	evaluate[chromedp.Void](b, `document.getElementById("line").value = `+quote(command))
	b.tap("#send", "")
}

func (b browser) become(name string) {
	b.Helper()
	evaluate[chromedp.Void](b, find("#viewer option", name)+`.selected = true; document.getElementById("viewer").dispatchEvent(new Event("change"))`)
	b.do()
}

func (b browser) visit(channel string) {
	b.Helper()
	b.tap("#menu", "")
	b.tap(".place", channel)
}

func (b browser) text(selector string) string {
	b.Helper()
	return evaluate[string](b, `(e => e?.value || e?.textContent || "")(`+find(selector, "")+`)`)
}

// want checks the last element that fits a selector.
func (b browser) want(selector, text string) {
	b.Helper()
	if got := b.text(selector); !strings.Contains(got, text) {
		b.Fatalf("%s has %q, want %q in it (notice: %q)", selector, got, text, b.text("#notice"))
	}
}
