package demo

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestPage(t *testing.T) {
	const hostile = `<img src=x onerror=a()>**b**`
	d, url := serve(t)
	d.guild.AddMember(hostile)
	b := browse(t, url)
	b.step("a form", func(b browser) {
		b.want("#about", "stand-in")
		b.tap("#messages button", "Propose")
		b.keys("thu 8pm", kb.Tab, "UTC", kb.Enter)
		b.want(".private .content", "You proposed Thursday")
	})
	b.step("a report by taps", func(b browser) {
		b.tap("#messages button", "Report")
		b.tap("#messages button", "I won 2-1")
		b.want(".private", "Only you can see this")
		b.run("/status")
		b.tap("button.link", "Open thread")
		b.want(".pinged .mention", "@")
		b.want("#messages", "2-1")
	})
	b.step("a confirmation by a tap", func(b browser) {
		for _, m := range d.guild.Channel(b.text("#title")).Members() {
			if m != d.samples[0] {
				b.become(m.Name)
			}
		}
		b.tap("#messages button", "Confirm")
		b.want(".embed", "Result")
		b.want(".edited", "edited")
		b.tap("#slash", "")
		b.keys("report result:")
		b.want("#hint", "this thread is closed")
		b.run("/status")
		b.want("#notice", "this thread is closed")
		evaluate[chromedp.Void](b, `document.getElementById("line").value = ""`)
		b.keys(kb.Escape)
	})
	b.step("the others and the clock", func(b browser) {
		b.tap("#play", "")
		b.want("#notice", "5 reported")
		b.tap("#wait", "")
		b.want("#clock", "Mon, Jan 11")
		b.want("#places", "Round 4")
	})
	b.step("autocomplete by keyboard", func(b browser) {
		b.visit("Round 4")
		b.tap("#slash", "")
		b.keys("repo", kb.Enter, "res", kb.Tab, "2-1")
		b.want("#suggestions", "I won 2-1")
		b.keys(kb.Enter)
		b.want("#line", "/report result:I won 2-1")
		b.keys(kb.Enter)
		b.want(".used", "/report")
		b.want(".private", "2-1")
	})
	b.step("autocomplete by touch, and a file", func(b browser) {
		file := filepath.Join(b.TempDir(), "results.csv")
		if err := os.WriteFile(file, []byte("round,table,player,result\n1,1,Ada,win\n1,1,Bo,loss\n"), 0o600); err != nil {
			b.Fatal(err)
		}
		b.become("Morgan")
		b.visit("new-league")
		b.tap("#slash", "")
		b.tap("[role=option]", "/league import")
		b.do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{file}), until(`document.getElementById("line").value.includes(".csv")`))
		b.tap("[role=option] .label", "preset")
		b.tap("[role=option]", "swiss")
		b.tap("#send", "")
		b.want(".used", "/league import")
		b.want("#messages", "2 players")
		b.run("/league export")
		b.want(".private:has(.file a[download])", "standings.csv")
	})
	b.step("a hostile name", func(b browser) {
		b.become(hostile)
		b.run("/register")
		b.run("/standings")
		b.want(".used b", hostile)
		b.want(".private .embed", hostile)
	})
	b.step("pins", func(b browser) {
		b.visit("commander")
		b.tap("#show-pins", "")
		b.want("dialog .embed", "standings")
	})
	b.step("markdown", testMarkdown)
	b.step("a shared page", func(b browser) {
		b.keys(kb.Escape)
		b.become("Morgan")
		b.visit("new-league")
		b.run("/league share")
		link := evaluate[string](b, find(".private .content a", "/p/")+".href")
		if text := b.open(link, "main"); !strings.Contains(text, hostile) {
			b.Errorf("the page lacks the name as it was typed:\n%s", text)
		}
		if _, err := d.runUnseen(b.Context(), d.moderator, d.locate(visit{Channel: "new-league"}).channel, "/league share off:True"); err != nil {
			b.Fatal(err)
		}
		if text := b.open(link, "body"); !strings.HasPrefix(text, "There is no page here.") {
			b.Errorf("a revoked link shows:\n%s", text)
		}
	})
}

// open leaves the demo for a link, and reads an element there.
func (b browser) open(link, selector string) string {
	b.Helper()
	if err := chromedp.Do(b.ctx, chromedp.Navigate(link)); err != nil {
		b.Fatal(err)
	}
	return b.text(selector)
}

func testMarkdown(b browser) {
	for text, want := range map[string]string{
		`\*a\* snake_case_name \<@1>`: "*a* snake_case_name &lt;@1&gt;",
		"**a __b__** *c* ~~d~~":       "<strong>a <u>b</u></strong> <em>c</em> <s>d</s>",
		"`  **a**`":                   "<code>  **a**</code>",
		"```go\n<b>\n```":             "<pre>&lt;b&gt;</pre>",
		"a\n3. b\n9. c\nd":            "a\n<ol start=\"3\"><li>b</li><li>c</li></ol>d",
		"- a\n  - b":                  "<ul><li>a\n<ul><li>b</li></ul></li></ul>",
		"## a\n-# b\nc # d":           `<div class="heading-2">a</div><div class="subtext">b</div>c # d`,
		"<@1> <#2>":                   `<span class="mention">@Ana</span> <span class="mention">No Access</span>`,
		"[a](javascript:b)":           "[a](javascript:b)",
	} {
		got := evaluate[string](b, `import("/markdown.js").then(({markdown}) => {
			const box = document.createElement("div");
			box.append(...markdown(`+quote(text)+`, {names: {1: "Ana"}}));
			return box.innerHTML;
		})`)
		if got != want {
			b.Errorf("%q renders as %q, want %q", text, got, want)
		}
	}
}
