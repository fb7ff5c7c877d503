package sandbox_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
)

func TestTypedLines(t *testing.T) {
	w := newWorld(t)
	w.guild.AddPrivateChannel("staff")
	for typed, want := range map[string]string{
		"name:Winter League preset:swiss":    "[{name Winter League} {preset swiss}]",
		"preset:pods  name: Mon 19:00 ":      "[{preset mmta} {name Mon 19:00}]",
		"name:Part two: see https://x.org/a": "[{name Part two: see https://x.org/a}]",
		`name:"a rounds:3" rounds:4`:         "[{name a rounds:3} {rounds 4}]",
		`name:"The" League force:True`:       `[{name "The" League} {force true}]`,
		"name:@everyone user:@bo li":         "[{name @everyone} {user " + w.bo.ID + "}]",
		"name:@Nobody player:@Bo Li":         "[{name @Nobody} {player <@" + w.bo.ID + ">}]",
		"name:@Judges channel:#league":       "[{name <@&" + w.guild.Role("Judges").ID + ">} {channel " + w.channel.ID + "}]",
	} {
		var data struct {
			Options []struct{ Options []struct{ Name, Value any } }
		}
		w.ok(json.Unmarshal(w.must(w.try(w.ana, "/league create "+typed)).Data, &data))
		same(t, fmt.Sprint(data.Options[0].Options), want)
	}
	for typed, want := range map[string]string{
		"/nope":                                "no command /nope",
		"/league":                              "needs one of: create",
		"/hello there":                         `no option "there"`,
		"/league create":                       "name is required",
		"/league create name:":                 "1 to 40",
		"/league create name:" + text(41):      "1 to 40",
		"/league create name:a name:b":         "twice",
		"/league create name:a round:3":        `no option "round"`,
		"/league create name:a preset:chess":   "not one of the choices",
		"/league create name:a rounds:many":    "not a number",
		"/league create name:a rounds:1.5":     "whole",
		"/league create name:a rounds:0":       "at least 1",
		"/league create name:a rounds:65":      "at most 64",
		"/league create name:a force:maybe":    "true or false",
		"/league create name:a user:@Nobody":   "user:",
		"/league create name:a channel:#staff": "channel:",
		"/league create name:a file:a.csv":     "file:",
	} {
		if _, err := w.try(w.ana, typed); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", typed, err, want)
		}
	}
}

func TestWhoSeesACommand(t *testing.T) {
	w := newWorld(t)
	sees := func(m *sandbox.Member) (names []string) {
		for _, command := range m.Commands(w.channel) {
			names = append(names, command.Name)
		}
		return names
	}
	same(t, sees(w.ana), []string{"hello", "league"})
	same(t, sees(w.guild.AddMember("Owner", w.guild.AddRole("Admins", sandbox.Administrator))), []string{"hello", "admin", "league"})
	_, err := w.try(w.bo, "/league create name:a")
	same(t, errors.Is(err, sandbox.ErrHidden), true)

	helpers := w.guild.AddRole("Helpers", 0)
	w.bo.SetRoles(helpers)
	w.guild.OverrideCommand("league", helpers.ID, true)
	w.guild.OverrideCommand("hello", w.guild.ID, false)
	same(t, sees(w.bo), []string{"league"})
	w.guild.OverrideCommand("league", w.bo.ID, false)
	same(t, sees(w.bo), nil)
	w.ana.Leave()
	same(t, sees(w.ana), nil)
	same(t, sees(w.box.AddGuild("Other").Admit(w.ana)), nil)
}

func TestTheClientsOwnSuggestions(t *testing.T) {
	w := newWorld(t)
	for typed, want := range map[string]string{"preset:po": "mmta", "user:li": "@Bo Li", "force:t": "true", "channel:": "#league"} {
		answer, err := w.ana.Autocomplete(t.Context(), w.channel, "/league create "+typed)
		w.ok(err)
		if len(answer.Choices) != 1 || answer.Choices[0].Value != want {
			t.Errorf("%s: %v", typed, answer.Choices)
		}
	}
}

func TestDeadlines(t *testing.T) {
	w := newWorld(t)
	prompt, late := w.hello(), w.hello()
	w.advance(3 * time.Second)
	w.callback(prompt, 5, `{"flags": 64}`).is(204, 0)
	w.advance(time.Millisecond)
	w.callback(late, 4, hello).is(404, 10062)
	_, err := late.answer()
	same(t, errors.Is(err, sandbox.ErrNoAnswer), true)

	w.advance(14 * time.Minute)
	w.editReply(prompt, hello).is(200, 0)
	answer, err := prompt.answer()
	w.ok(err)
	same(t, fmt.Sprintln(answer.Deferred, answer.Message.Content, answer.Message.Ephemeral, answer.Message.Loading), "true Hello true false\n")
	same(t, len(w.channel.Messages(w.bo)), 0)

	w.callback(prompt, 4, hello).is(400, 40060)
	w.advance(time.Minute)
	w.editReply(prompt, hello).is(401, 50027)
	w.editReply(w.hello(), hello).is(404, 10015)
	same(t, len(w.box.Violations()), 4)
}

func TestARepeatedEventExcusesASecondAnswer(t *testing.T) {
	w := newWorld(t)
	w.box.RepeatEvents(1)
	w.callback(w.hello(), 4, hello).is(204, 0)
	w.callback(<-w.received, 4, hello).is(400, 40060)
	same(t, w.box.Violations(), nil)
}

func (w *world) openModal(in received) *sandbox.Modal {
	w.callback(in, 9, modal("Join", input("Zone", `"max_length": 3`))).is(204, 0)
	answer, err := in.answer()
	w.ok(err)
	return answer.Modal
}

func (w *world) press(m *sandbox.Member, message sandbox.Message) (received, error) {
	return w.start(func(ctx context.Context) (sandbox.Answer, error) { return m.Press(ctx, message, "Join") })
}

func (w *world) submit(form *sandbox.Modal, zone string) (received, error) {
	return w.start(func(ctx context.Context) (sandbox.Answer, error) {
		return w.ana.Submit(ctx, form, map[string]string{"Zone": zone})
	})
}

func TestWhichCallbackSuitsWhichInteraction(t *testing.T) {
	w := newWorld(t)
	post := w.post(row(button))
	press := func() received { return w.must(w.press(w.ana, post)) }
	data := map[int]string{1: "{}", 4: hello, 5: "{}", 6: "{}", 7: hello, 8: `{"choices": []}`, 9: modal("t", input("Zone"))}
	for want, begin := range map[string]func() received{
		"4 5 9":     w.hello,
		"4 5 6 7 9": press,
		"8":         w.autocomplete,
		"4 5":       func() received { return w.must(w.submit(w.openModal(w.hello()), "UTC")) },
		"4 5 6 7":   func() received { return w.must(w.submit(w.openModal(press()), "UTC")) },
	} {
		var taken []int
		for _, kind := range []int{1, 4, 5, 6, 7, 8, 9} {
			if w.callback(begin(), kind, data[kind]).status == 204 {
				taken = append(taken, kind)
			}
		}
		same(t, fmt.Sprint(taken), "["+want+"]")
	}
}

func TestWhatAMemberCannotDo(t *testing.T) {
	w := newWorld(t)
	refused := func(_ received, err error) {
		t.Helper()
		if err == nil {
			t.Error("it reached the bot")
		}
	}
	w.callback(w.hello(), 4, `{"flags": 64, `+row(button)[1:]).is(204, 0)
	private := w.channel.Messages(w.ana)[0]
	refused(w.press(w.bo, private))
	refused(w.press(w.ana, w.post(hello)))
	refused(w.press(w.ana, w.post(row(`{"type": 2, "style": 1, "label": "Join", "custom_id": "c", "disabled": true}`))))
	form := w.openModal(w.must(w.press(w.ana, private)))
	refused(w.submit(form, ""))
	refused(w.submit(form, "Europe/Berlin"))
	w.box.DeleteMessage(private.ID)
	refused(w.press(w.ana, private))
	post := w.post(row(button))
	w.channel.Deny(w.bo.ID, sandbox.ViewChannel)
	refused(w.press(w.bo, post))
}

func TestWaitingEnds(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Patience: 10 * time.Millisecond})
	_, err := w.ana.Run(t.Context(), w.channel, "/hello")
	same(t, errors.Is(err, sandbox.ErrNoAnswer), true)
	same(t, errors.Is(w.box.WaitFor(t.Context(), func() bool { return false }), context.DeadlineExceeded), true)

	w = newWorld(t)
	go w.ana.Say(w.channel, "Hello")
	w.ok(w.box.WaitFor(t.Context(), func() bool { return len(w.channel.Messages(nil)) == 1 }))
}
