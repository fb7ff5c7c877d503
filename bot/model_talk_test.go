package bot_test

// This file has how the model's people talk to the bot, and the trace that is kept of it.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"podium/bot/sandbox"
)

const moderator = "Mod"

type traceLine struct {
	subject *realGame
	text    string
}

func hasButton(message sandbox.Message, label string) bool {
	return slices.ContainsFunc(message.Components(), func(c sandbox.Component) bool { return c.Label == label && !c.Disabled })
}

// asksYesOrNo reports whether a reply is a question whose first button is the yes.
func asksYesOrNo(reply sandbox.Message) bool {
	return hasButton(reply, "Cancel") && len(reply.Components()) == 2
}

// types runs a command. It gives an empty message where Discord would not send it, as in a closed thread.
func (m *model) types(who string, channel *sandbox.Channel, typed string, files ...sandbox.File) sandbox.Message {
	m.note("%s in %s: %s", who, channel.Name, typed)
	answer, err := m.member(who).Run(m.ctx, channel, typed, files...)
	return m.answered(who, answer, err).Message
}

// orders is a command of the moderator, who says yes if it asks whether to go on.
func (m *model) orders(typed string, files ...sandbox.File) sandbox.Message {
	return m.agrees(moderator, m.types(moderator, m.here, typed, files...))
}

func (m *model) agrees(who string, reply sandbox.Message) sandbox.Message {
	for asksYesOrNo(reply) {
		reply = m.presses(who, reply, reply.Components()[0].Label).Message
	}
	return reply
}

// presses does nothing in a channel that the league has left, as its people have gone with it.
func (m *model) presses(who string, message sandbox.Message, label string) sandbox.Answer {
	if place := m.here.Guild.Channel(message.ChannelID); place != m.here && place.Parent != m.here {
		return sandbox.Answer{}
	}
	m.note("%s presses [%s] under: %.70s", who, label, m.oneLine(message))
	answer, err := m.member(who).Press(m.ctx, message, label)
	return m.answered(who, answer, err)
}

func (m *model) answered(who string, answer sandbox.Answer, err error) sandbox.Answer {
	if errors.Is(err, sandbox.ErrHidden) {
		m.note("  Discord: %v", err)
		return sandbox.Answer{}
	}
	answer, err = m.settle(m.member(who), answer, err)
	m.check(err)
	m.note("  -> %s", m.oneLine(answer.Message))
	before := m.league
	m.refresh()
	m.releasePromises(before)
	m.auditWords(answer.Message, who)
	return answer
}

var rankShown = regexp.MustCompile(`Rank \*\*\d|\d pts|\*\*\d+(st|nd|rd|th)\*\*|\x60 *\d+ +-?\d`)

// auditWords is for all that the bot says, to one reader or, with "", in a post.
func (m *model) auditWords(message sandbox.Message, reader string) {
	text := message.Text()
	if strings.Contains(text, "%s") || strings.Contains(text, "%!") {
		m.fault(nil, "gap", "in %q", text)
	}
	// A second season has the ranks of the first to show.
	if m.number == 1 && reader != moderator && m.league.StandingsHidden() && rankShown.MatchString(text) {
		m.fault(nil, "not hidden", "this gives away the standings: %s", text)
	}
	if !m.league.Over() && (reader != "" || !m.waiting.behind) {
		m.notePromises(message)
		m.auditAdvice(message, reader)
	}
}

func (m *model) oneLine(message sandbox.Message) string {
	return strings.ReplaceAll(strings.TrimSpace(m.render(message)), "\n", " | ")
}

func (m *model) note(format string, values ...any) {
	m.trace = append(m.trace, traceLine{m.subject, m.Now().Format("Mon _2 Jan 15:04 ") + fmt.Sprintf(format, values...)})
}

// fault fails the season, once for each kind of fault. The first comes with the story of its table.
func (m *model) fault(g *realGame, kind, format string, values ...any) {
	if m.faults[kind] {
		return
	}
	story := ""
	if len(m.faults) == 0 && !*modelTrace {
		story = m.story(func(subject *realGame) bool { return subject == nil || subject == g || subject == m.subject })
	}
	m.faults[kind] = true
	m.note("FAULT: %s", kind)
	m.t.Errorf("seed %d: %s: %s: %s%s", m.seed, kind, g, fmt.Sprintf(format, values...), story)
}

func (m *model) story(about func(subject *realGame) bool) string {
	var story strings.Builder
	for _, line := range m.trace {
		if about(line.subject) {
			fmt.Fprintf(&story, "\n%.500s", line.text)
		}
	}
	return story.String()
}

// allow counts a case in which no bot could know the truth. TestModel caps each kind.
func (m *model) allow(u unknowable) {
	m.note("(unknowable: %s)", u.what)
	m.tally[u.what]++
}
