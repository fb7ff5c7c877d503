package bot_test

// This file checks that nothing waits in silence, and that the dates shown for a league's next step come true.

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"podium/bot/sandbox"
	"podium/league"
)

const week = 7 * day

// wait is what a league is waiting for, and since when nobody has been called to it.
type wait struct {
	state  string
	since  time.Time
	called time.Time // when the moderators, or the players of an open table, were last pinged
	behind bool      // posts are held up, or were at the last look
}

func (m *model) noteCall(post sandbox.Message) {
	m.waiting.called = post.SentAt
}

// auditWait wants a league that has no date ahead to call someone every week.
func (m *model) auditWait() {
	l, w := m.league, &m.waiting
	state := fmt.Sprint(l.ID, l.Hold, l.LastRound(), len(l.Undecided()))
	if !l.Over() && !w.behind && w.state == state && m.upSince(w.since) > week {
		m.fault(nil, "silence", "it has no date ahead, and has called nobody since %s", w.since.Format("Mon 2 Jan 15:04"))
		m.after(0, nil, m.ruleOpenTables) // so that the rest of the season is checked too
		m.after(0, nil, m.moveOn)
		w.state = ""
	}
	if w.state != state || w.behind {
		w.state, w.since = state, m.Now()
	}
	w.since = slices.MaxFunc([]time.Time{w.since, w.called, l.NextStep(), l.Deadline()}, time.Time.Compare)
}

// nextAudit is when there is something to check, even if the bot sees nothing to do.
func (m *model) nextAudit() time.Time {
	at := m.waiting.since.Add(week + time.Minute)
	if !at.After(m.Now()) {
		at = m.Now().Add(day)
	}
	for _, p := range m.promises {
		if p.at.After(m.Now()) && p.at.Before(at) {
			at = p.at
		}
	}
	return at
}

// A nextStep is something that the bot gives a date for.
type nextStep struct {
	words *regexp.Regexp
	// happened compares the league with what it was when the date was shown.
	happened func(then, now *league.League) bool
}

func dated(words string) *regexp.Regexp { return regexp.MustCompile(`(?:` + words + `) <t:(\d+)`) }

var nextSteps = []nextStep{
	{dated(`is (?:now )?paired`), func(then, now *league.League) bool { return now.LastRound() > then.LastRound() }},
	{dated(`Check-in opens`), func(_, now *league.League) bool { return now.CheckingIn() }},
	{dated(`The last round ends|These rounds end|\d closes|the deadline for (?:round|the batch)[^<]* is now`), func(then, now *league.League) bool {
		return !now.Round(then.LastRound()).Open
	}},
	{dated(`[Oo]pen play(?: in [^<]*)? ends`), func(_, now *league.League) bool { return now.CheckTakesGames() != nil }},
	{dated(`The Top \d+ begins|stage of the playoff begins`), func(then, now *league.League) bool {
		return len(now.PlayoffTables()) > len(then.PlayoffTables())
	}},
	{dated(`finishes`), func(_, now *league.League) bool { return now.Over() }},
}

// A promise is a date that the bot has shown.
type promise struct {
	step  *nextStep
	at    time.Time
	words string
	shown time.Time
	then  *league.League
}

func (m *model) notePromises(message sandbox.Message) {
	for i, step := range nextSteps {
		for _, found := range step.words.FindAllStringSubmatch(message.Text(), -1) {
			p := promise{&nextSteps[i], time.Unix(int64(number(found[1])), 0).UTC(), m.oneLine(message), m.Now(), m.league}
			if !slices.ContainsFunc(m.promises, func(old promise) bool { return old.step == p.step && old.at.Equal(p.at) }) {
				m.promises = append(m.promises, p)
			}
		}
	}
}

// releasePromises is for when someone has acted. Dates that were shown before still hold, unless that has moved the calendar.
func (m *model) releasePromises(before *league.League) {
	if before != nil && calendarOf(before) != calendarOf(m.league) {
		m.promises = nil
	}
}

func calendarOf(l *league.League) string {
	return fmt.Sprint(l.NextStep().Unix(), l.CheckInOpens().Unix(), l.LastRound(), l.PlayedOut(), l.Hold, l.LastTable, l.Over())
}

// auditPromises wants each step to happen at its date and no sooner. Where people's silence holds it up, they are called then.
func (m *model) auditPromises() {
	var open []promise
	for _, p := range m.promises {
		lastDay := slices.MinFunc([]time.Time{p.shown, p.at.Add(-day)}, time.Time.Compare) // time lost then is given back at the end
		switch happened := p.step.happened(p.then, m.league); {
		case m.waiting.behind || m.upSince(lastDay) < m.Now().Sub(lastDay):
		case !happened && p.at.After(m.Now()):
			open = append(open, p)
		case happened && p.at.Equal(m.Now()):
			m.tally["date kept"]++
		case !happened && m.waiting.called.Equal(p.at) || m.league.CalledOff():
			m.tally["date missed for want of players or results"]++
		default:
			m.fault(nil, "wrong date", "at %s, happened is %t for %s in: %s", m.Now().Format("Mon 2 Jan 15:04"), happened, p.step.words, p.words)
		}
	}
	m.promises = open
	if calendar := calendarOf(m.league); calendar != m.calendar && !m.league.Over() { // someone wonders what comes next
		m.calendar = calendar
		m.after(time.Minute, nil, m.askWhatNext)
	}
}

func (m *model) askWhatNext() {
	if m.chance(50) {
		m.orders("/league show")
	} else {
		m.types(oneOf(m.random, m.members()...), m.here, "/status")
	}
}
