package sandbox_test

import (
	"bytes"
	"context"
	"fmt"
	"mime/multipart"
	"path/filepath"
	"strings"
	"testing"

	"podium/bot/sandbox"
	"podium/bot/sandbox/openapi"
)

const button = `{"type": 2, "style": 1, "label": "Join", "custom_id": "join#"}`

// limit is a body with a %s, which takes most letters, or most copies of item.
type limit struct {
	body string
	most int
	item string
}

// holds checks that the limit is allowed and that one more is a violation.
func (l limit) holds(w *world, request func(body string) result) {
	w.Helper()
	filled := func(n int) string {
		if l.item == "" {
			return fmt.Sprintf(l.body, text(n))
		}
		return fmt.Sprintf(l.body, list(n, l.item))
	}
	if got := request(filled(l.most)); got.status >= 300 {
		w.Errorf("%s refused at %d: %s", l.body, l.most, got.body)
	}
	refuses(w, filled(l.most+1), request)
}

func refuses(w *world, body string, request func(body string) result) {
	w.Helper()
	before := len(w.box.Violations())
	if got := request(body); got.Code != 50035 || len(w.box.Violations()) != before+1 {
		w.Errorf("%.200s gave %d %.200s", body, got.status, got.body)
	}
}

func row(components string) string {
	return `{"components": [{"type": 1, "components": [` + components + `]}]}`
}

func menu(options string) string {
	return `{"type": 3, "custom_id": "menu", "options": [` + options + `]}`
}

func TestMessageLimits(t *testing.T) {
	w := newWorld(t)
	send := func(body string) result { return w.send(w.channel, body) }
	limits := []limit{
		{`{"content": "%s"}`, 2000, ""},
		{`{"content": "😀%s"}`, 1998, ""},
		{`{"content": "x", "nonce": "%s"}`, 25, ""},
		{`{"content": "x", "allowed_mentions": {"users": [%s]}}`, 100, `"#"`},
		{`{"embeds": [%s]}`, 10, `{"title": "x"}`},
		{`{"embeds": [{"title": "%s"}]}`, 256, ""},
		{`{"embeds": [{"description": "%s"}]}`, 4096, ""},
		{`{"embeds": [{"footer": {"text": "%s"}}]}`, 2048, ""},
		{`{"embeds": [{"author": {"name": "%s"}}]}`, 256, ""},
		{`{"embeds": [{"fields": [%s]}]}`, 25, `{"name": "n", "value": "v"}`},
		{`{"embeds": [{"fields": [{"name": "%s", "value": "v"}]}]}`, 256, ""},
		{`{"embeds": [{"fields": [{"name": "n", "value": "%s"}]}]}`, 1024, ""},
		{`{"embeds": [{"description": "` + text(4000) + `"}, {"footer": {"text": "%s"}}]}`, 2000, ""},
		{`{"components": [%s]}`, 5, `{"type": 1, "components": [` + button + `]}`},
		{row("%s"), 5, button},
		{row(`{"type": 2, "style": 1, "label": "%s", "custom_id": "c"}`), 80, ""},
		{row(`{"type": 2, "style": 1, "label": "l", "custom_id": "%s"}`), 100, ""},
		{row(`{"type": 2, "style": 5, "label": "l", "url": "https://%s"}`), 504, ""},
		{row(menu("%s")), 25, `{"label": "l", "value": "#"}`},
		{row(menu(`{"label": "%s", "value": "v"}`)), 100, ""},
		{row(menu(`{"label": "l", "value": "%s"}`)), 100, ""},
		{row(menu(`{"label": "l", "value": "v", "description": "%s"}`)), 100, ""},
	}
	for _, l := range limits {
		l.holds(w, send)
	}
	for _, body := range []string{
		`{"content": 5}`,
		`{"content": "x", "flags": 64}`,
		`{"content": "x", "allowed_mentions": {"parse": ["users"], "users": ["1"]}}`,
		`{"content": "x", "allowed_mentions": {"roles": ["1", "1"]}}`,
		`{"content": "x", "allowed_mentions": {"users": ["Ana"]}}`,
		`{"content": "x", "attachments": [{"id": "0"}]}`,
		`{"embeds": [{}]}`,
		`{"embeds": [{"fields": [{"name": "n", "value": " "}]}]}`,
		`{"embeds": [{"image": {"url": "attachment://absent.png"}}]}`,
		`{"components": [` + button + `]}`,
		row(""),
		row(button + "," + button),
		row(`{"type": 2, "style": 1, "label": "l"}`),
		row(`{"type": 2, "style": 5, "label": "l", "url": "https://x", "custom_id": "c"}`),
		row(button + "," + menu(`{"label": "l", "value": "v"}`)),
		row(menu("")),
		row(menu(list(2, `{"label": "#", "value": "same"}`))),
	} {
		refuses(w, body, send)
	}
	send(`{"content": " "}`).is(400, 50006)
	send(`{"content"`).is(400, 50109)
	same(t, len(w.channel.Messages(nil)), len(limits))
}

func TestUploadLimits(t *testing.T) {
	w := newWorld(t)
	upload := func(files, size int) result {
		var body bytes.Buffer
		form := multipart.NewWriter(&body)
		w.ok(form.WriteField("payload_json", "{}"))
		for i := range files {
			part, err := form.CreateFormFile(fmt.Sprintf("files[%d]", i), "results.csv")
			w.ok(err)
			_, err = part.Write(make([]byte, size))
			w.ok(err)
		}
		w.ok(form.Close())
		return w.call("POST /channels/"+w.channel.ID+"/messages", body.String(), "Content-Type", form.FormDataContentType())
	}
	upload(10, 1).is(200, 0)
	upload(11, 1).is(400, 50035)
	upload(1, 10<<20).is(200, 0)
	upload(1, 10<<20+1).is(413, 40005)
	upload(3, 25<<20/3).is(413, 40005)
	w.channel.Deny(sandbox.BotID, sandbox.AttachFiles)
	upload(1, 1).is(403, 50013)
}

func TestCommandDefinitions(t *testing.T) {
	w := newWorld(t)
	options := func(options string) string {
		return `[{"name": "c", "description": "d", "options": [` + options + `]}]`
	}
	const option = `{"type": 3, "name": "o#", "description": "d"}`
	for _, l := range []limit{
		{`[%s]`, 100, `{"name": "c#", "description": "d"}`},
		{`[{"name": "%s", "description": "d"}]`, 32, ""},
		{`[{"name": "c", "description": "%s"}]`, 100, ""},
		{options("%s"), 25, option},
		{options(`{"type": 4, "name": "o", "description": "d", "choices": [%s]}`), 25, `{"name": "#", "value": #}`},
		{options("%s"), 3, `{"type": 3, "name": "o#", "description": "d", "choices": [` + list(20, `{"name": "`+text(100)+`", "value": "v"}`) + `]}`},
	} {
		l.holds(w, w.register)
	}
	for _, body := range []string{
		`null`,
		`[{"name": "Pair", "description": "d"}]`,
		`[{"name": "two words", "description": "d"}]`,
		`[{"name": "c"}]`,
		`[` + list(2, `{"name": "c", "description": "d"}`) + `]`,
		options(option + "," + option),
		options(option + `, {"type": 3, "name": "r", "description": "d", "required": true}`),
		options(option + `, {"type": 1, "name": "s", "description": "d"}`),
		options(`{"type": 1, "name": "s", "description": "d", "options": [{"type": 1, "name": "s", "description": "d"}]}`),
		options(`{"type": 3, "name": "o", "description": "d", "autocomplete": true, "choices": [{"name": "n", "value": "v"}]}`),
		options(`{"type": 4, "name": "o", "description": "d", "choices": [{"name": "n", "value": "5"}]}`),
		options(`{"type": 6, "name": "o", "description": "d", "autocomplete": true}`),
		options(`{"type": 3, "name": "o", "description": "d", "min_value": 1}`),
		options(`{"type": 3, "name": "o", "description": "d", "max_length": 6001}`),
		options(`{"type": 12, "name": "o", "description": "d"}`),
	} {
		refuses(w, body, w.register)
	}
}

func modal(title, inputs string) string {
	return `{"custom_id": "form", "title": "` + title + `", "components": [` + inputs + `]}`
}

func input(label string, fields ...string) string {
	return labelled(label, strings.Join(append(fields, `"type": 4, "style": 1`), ", "))
}

func labelled(label, fields string) string {
	return `{"type": 18, "label": "` + label + `", "component": {"custom_id": "input#", ` + fields + `}}`
}

func (w *world) autocomplete() received {
	return w.must(w.start(func(ctx context.Context) (sandbox.Answer, error) {
		return w.ana.Autocomplete(ctx, w.channel, "/league create player:")
	}))
}

func TestModalAndSuggestionLimits(t *testing.T) {
	w := newWorld(t)
	open := func(body string) result { return w.callback(w.hello(), 9, body) }
	limit{modal("%s", input("Zone")), 45, ""}.holds(w, open)
	limit{modal("t", "%s"), 5, input("Zone")}.holds(w, open)
	limit{modal("t", input("%s")), 45, ""}.holds(w, open)
	limit{modal("t", input("l", `"value": "%s"`)), 4000, ""}.holds(w, open)
	limit{modal("t", input("l", `"placeholder": "%s"`)), 100, ""}.holds(w, open)
	refuses(w, modal("t", ""), open)
	refuses(w, modal("t", `{"type": 1, "components": [{"type": 4, "style": 1, "custom_id": "i", "label": "l"}]}`), open)
	refuses(w, modal("t", input("l", `"label": "again"`)), open)
	refuses(w, modal("t", input("l")+","+input("m")), open)
	refuses(w, modal("t", labelled("l", `"type": 2, "style": 1`)), open)
	refuses(w, modal("t", labelled("l", fruit+`, "disabled": true`)), open)
	refuses(w, modal("t", labelled("l", fruit+`, "min_values": 0`)), open)
	refuses(w, modal("t", labelled("l", fruit+`, "max_values": 3`)), open)

	suggest := func(body string) result { return w.callback(w.autocomplete(), 8, body) }
	limit{`{"choices": [%s]}`, 25, `{"name": "#", "value": "#"}`}.holds(w, suggest)
	limit{`{"choices": [{"name": "%s", "value": "v"}]}`, 100, ""}.holds(w, suggest)
	limit{`{"choices": [{"name": "n", "value": "%s"}]}`, 100, ""}.holds(w, suggest)
	refuses(w, `{}`, suggest)
}

func TestTheOpenAPIDescriptionIsApplied(t *testing.T) {
	if openapi.Validator(filepath.Join(t.TempDir(), "absent.json"))(string(sandbox.GetSelf), nil) == nil {
		t.Error("a missing description passes")
	}
	if openapi.Reference() == nil {
		t.Skip("PODIUM_REFERENCE_DATA is not set")
	}
	const beyondOwnChecks = `{"content": "x", "tts": "yes"}`
	newWorld(t).post(beyondOwnChecks)
	w := newWorldWith(t, sandbox.Config{Validate: openapi.Reference()})
	w.post(hello)
	w.send(w.channel, beyondOwnChecks).is(400, 50035)
	w.callback(w.hello(), 4, beyondOwnChecks).is(400, 50035)
	same(t, strings.Count(fmt.Sprint(w.box.Violations()), "OpenAPI"), 2)
}
