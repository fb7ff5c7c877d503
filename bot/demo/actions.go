package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

// visit is a request from the page: who does what, where.
type visit struct {
	Viewer  string            `json:"viewer"`
	Channel string            `json:"channel"`
	Text    string            `json:"text"` // what was typed, or the custom ID of a button or a menu
	Message string            `json:"message"`
	Chosen  []string          `json:"chosen"`
	Values  map[string]string `json:"values"`
	Files   []sandbox.File    `json:"files"`

	viewer  *sandbox.Member
	channel *sandbox.Channel
}

// outcome is the answer to a visit.
type outcome struct {
	Screen  *screen          `json:"screen,omitempty"`
	Form    *sandbox.Modal   `json:"form,omitempty"`
	Choices []sandbox.Choice `json:"choices,omitempty"`
	Notice  string           `json:"notice,omitempty"`
	Problem string           `json:"problem,omitempty"` // why nothing was done
}

type action func(*Demo, context.Context, visit) (outcome, error)

// actions are what the page can ask for, by path. Each is answered with the screen as it then is.
var actions = map[string]action{
	"look":    func(*Demo, context.Context, visit) (outcome, error) { return outcome{}, nil },
	"send":    (*Demo).send,
	"press":   onMessage(press),
	"choose":  onMessage(choose),
	"submit":  (*Demo).submit,
	"dismiss": (*Demo).dismiss,
	"play":    onLeague((*Demo).othersPlay),
	"wait":    onLeague((*Demo).nextEvent),
}

// locate fills in a visit's viewer and channel. Someone who cannot open a thread lands in its channel.
func (d *Demo) locate(v visit) visit {
	v.viewer = cmp.Or(d.guild.Member(v.Viewer), d.samples[0])
	v.channel = cmp.Or(d.guild.Channel(v.Channel), d.guild.Channels()[0])
	if !v.channel.VisibleTo(v.viewer) {
		v.channel = v.channel.Parent
	}
	return v
}

func (d *Demo) act(ctx context.Context, do action, v visit) outcome {
	result, err := do(d, ctx, v)
	if err != nil {
		result = outcome{Problem: err.Error()}
	}
	result.Screen = d.screen(v.viewer, v.channel)
	return result
}

var errClosed = errors.New("this thread is closed, so Discord takes no commands in it: " +
	"use the league's channel, or write a message to reopen it")

// suggest has no choices for a line that cannot be read yet; sending it says why.
func (d *Demo) suggest(ctx context.Context, v visit) outcome {
	if v.channel.Archived() {
		return outcome{Problem: errClosed.Error()}
	}
	answer, _ := v.viewer.Autocomplete(ctx, v.channel, v.Text)
	return outcome{Choices: answer.Choices}
}

var firstOption = regexp.MustCompile(`(?s)\s+\S+:.*`)

func (d *Demo) send(ctx context.Context, v visit) (outcome, error) {
	if !strings.HasPrefix(v.Text, "/") {
		if v.Text == "" || discord.Length(v.Text) > discord.MaxContent {
			return outcome{}, fmt.Errorf("a message has 1 to %d characters", discord.MaxContent)
		}
		v.viewer.Say(v.channel, v.Text)
		return outcome{}, nil
	}
	if v.channel.Archived() {
		return outcome{}, errClosed
	}
	answer, err := v.viewer.Run(ctx, v.channel, v.Text, v.Files...)
	if answer.Message.ID != "" {
		d.commands[answer.Message.ID] = firstOption.ReplaceAllString(v.Text, "")
	}
	return d.settle(ctx, v, answer, err)
}

func press(ctx context.Context, v visit, message sandbox.Message) (sandbox.Answer, error) {
	return v.viewer.Press(ctx, message, v.Text)
}

func choose(ctx context.Context, v visit, message sandbox.Message) (sandbox.Answer, error) {
	return v.viewer.Choose(ctx, message, v.Text, v.Chosen...)
}

func onMessage(use func(context.Context, visit, sandbox.Message) (sandbox.Answer, error)) action {
	return func(d *Demo, ctx context.Context, v visit) (outcome, error) {
		message, exists := d.rig.Box.Message(v.Message)
		if !exists {
			return outcome{}, errors.New("that message is gone")
		}
		answer, err := use(ctx, v, message)
		return d.settle(ctx, v, answer, err)
	}
}

func onLeague(do func(*Demo, context.Context, *sandbox.Member, *sandbox.Channel) (string, error)) action {
	return func(d *Demo, ctx context.Context, v visit) (outcome, error) {
		notice, err := do(d, ctx, v.viewer, cmp.Or(v.channel.Parent, v.channel))
		return outcome{Notice: notice}, err
	}
}

func (d *Demo) submit(ctx context.Context, v visit) (outcome, error) {
	answer, err := v.viewer.Submit(ctx, d.forms[v.viewer.ID], v.Values)
	return d.settle(ctx, v, answer, err)
}

func (d *Demo) dismiss(_ context.Context, v visit) (outcome, error) {
	if message, _ := d.rig.Box.Message(v.Message); message.ViewerID == v.viewer.ID {
		d.rig.Box.DeleteMessage(message.ID)
	}
	return outcome{}, nil
}

// settle lets the bot finish with an interaction and deliver its posts.
func (d *Demo) settle(ctx context.Context, v visit, answer sandbox.Answer, err error) (outcome, error) {
	if err != nil {
		return outcome{}, err
	}
	d.forms[v.viewer.ID] = answer.Modal
	return outcome{Form: answer.Modal}, d.rig.Settle(ctx)
}
