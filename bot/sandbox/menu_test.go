package sandbox_test

import (
	"context"
	"strings"
	"testing"

	"podium/bot/sandbox"
)

const fruit = `"type": 3, "options": [{"label": "Fig", "value": "f"}, {"label": "Date", "value": "d"}]`

func withMenu(fields string) string {
	return `{"components": [{"type": 1, "components": [{"custom_id": "menu", ` + fields + `}]}]}`
}

func TestMenusThatDiscordRefuses(t *testing.T) {
	w := newWorld(t)
	for _, fields := range []string{
		fruit + `, "max_values": 3`,
		fruit + `, "max_values": 0, "min_values": 0`,
		fruit + `, "min_values": 2`,
		fruit + `, "min_values": -1`,
		fruit + `, "default_values": [{"id": "1", "type": "user"}]`,
		`"type": 3, "options": [` + list(2, `{"label": "l", "value": "#", "default": true}`) + `]`,
		`"type": 5, "max_values": 26`,
		`"type": 5, "options": [{"label": "l", "value": "v"}]`,
		`"type": 5, "default_values": [{"id": "1", "type": "role"}]`,
		`"type": 5, "default_values": [` + list(2, `{"id": "#", "type": "user"}`) + `]`,
	} {
		if got := w.send(w.channel, withMenu(fields)); got.Code != 50035 {
			t.Errorf("%s: got %d %s", fields, got.status, got.body)
		}
	}
}

func TestOnlyWhatAMenuOffersCanBeChosen(t *testing.T) {
	w := newWorld(t)
	for _, c := range []struct{ menu, entries, want string }{
		{fruit, "Date", `"values":["d"]`},
		{fruit, "", "takes 1 to 1 choices, not 0"},
		{fruit, "Fig Date", "takes 1 to 1 choices, not 2"},
		{fruit, "Plum", `does not offer "Plum"`},
		{fruit + `, "disabled": true`, "Fig", "disabled"},
		{fruit + `, "min_values": 0`, "", `"values":[]`},
		{fruit + `, "max_values": 2`, "d Fig", `"values":["d","f"]`},
		{fruit + `, "max_values": 2`, "f Fig", "chosen twice"},
		{`"type": 5`, "@Ana", `"values":["` + w.ana.ID + `"]`},
		{`"type": 5`, "@Nobody", `does not offer "@Nobody"`},
	} {
		message := w.post(withMenu(c.menu))
		in, err := w.start(func(ctx context.Context) (sandbox.Answer, error) {
			return w.bo.Choose(ctx, message, "menu", strings.Fields(c.entries)...)
		})
		got := string(in.Data)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q from %s: got %s, want %s in it", c.entries, c.menu, got, c.want)
		}
	}
}

func TestAFormsTextFitsItsInput(t *testing.T) {
	w := newWorld(t)
	form := func(fields string) string { return modal("t", labelled("i", `"type": 4, `+fields)) }
	w.callback(w.hello(), 9, form(`"style": 2, "max_length": 3, "value": "four"`)).is(400, 50035)
	w.callback(w.hello(), 9, form(`"style": 2, "max_length": 3, "min_length": 4`)).is(400, 50035)
	in := w.hello()
	w.callback(in, 9, form(`"style": 1`)).is(204, 0)
	answer, err := in.answer()
	w.ok(err)
	if _, err := w.ana.Submit(t.Context(), answer.Modal, map[string]string{"i": "a\nb"}); err == nil || !strings.Contains(err.Error(), "one line") {
		t.Errorf("two lines in a short input: %v", err)
	}
}
