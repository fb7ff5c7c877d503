package bot_test

// This file checks that nothing waits in silence, and that the dates shown for a league's next step come true.

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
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

func (m *model) noteCall() { m.waiting.called = m.Now() }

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
	w.since = slices.MaxFunc([]time.Time{w.since, w.called, l.NextStep().Until, l.Deadline()}, time.Time.Compare)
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

// A promise is a date that the bot has shown.
type promise struct {
	step  *nextStep
	at    time.Time
	words string
	shown time.Time
	then  *league.League // as it was when the date was shown
}

// A nextStep is something that the bot gives a date for.
type nextStep struct {
	words    *regexp.Regexp
	happened func(p promise, now *league.League) bool
	atLatest bool // players can bring it about sooner
}

func dated(words string) *regexp.Regexp { return regexp.MustCompile(`(?:` + words + `) <t:(\d+)`) }

var nextSteps = []nextStep{
	{words: dated(`is (?:now )?paired`), happened: roundPaired},
	{words: dated(`Check-in opens`), happened: func(_ promise, now *league.League) bool { return now.CheckingIn() }},
	{words: dated(`The last round ends|These rounds end|\d closes`), happened: roundClosed},
	{words: dated(`[Oo]pen play(?: in [^<]*)? ends`), happened: openPlayEnded},
	{words: dated(`The Top \d+ begins|stage of the playoff begins`), happened: playoffWentOn},
	{words: dated(`finishes`), happened: func(_ promise, now *league.League) bool { return now.Over() }},
	{words: dated(`Play and report by|Time is called at|Overtime ends at|Report the game by`), happened: timeRanOut, atLatest: true},
	{words: dated(`by itself on|it counts on|expires on`), happened: reportHadItsTime, atLatest: true},
}

func openPlayEnded(_ promise, now *league.League) bool { return now.CheckTakesGames() != nil }
func roundPaired(p promise, now *league.League) bool   { return now.LastRound() > p.then.LastRound() }
func roundClosed(p promise, now *league.League) bool   { return !now.Round(p.then.LastRound()).Open }

func playoffWentOn(p promise, now *league.League) bool {
	return len(now.PlayoffTables()) > len(p.then.PlayoffTables())
}

func timeRanOut(p promise, now *league.League) bool {
	return waitEnded(p, now, func(t *league.Table) bool { return t.Deadline.Ends.Equal(p.at) && t.Unreported() })
}

func reportHadItsTime(p promise, now *league.League) bool {
	return waitEnded(p, now, func(t *league.Table) bool { return t.Confirmation.Ends.Equal(p.at) && t.State() == league.Reported })
}

// waitEnded reports whether some tables were waiting when a date was shown, and none still waits for its players.
func waitEnded(p promise, now *league.League, waits func(*league.Table) bool) bool {
	stillWaits := func(t *league.Table) bool { return waits(t) && !now.WaitsForRuling(t) }
	return slices.ContainsFunc(p.then.Tables(), waits) && !slices.ContainsFunc(now.Tables(), stillWaits)
}

func (m *model) notePromises(message sandbox.Message) {
	if strings.Contains(message.Text(), m.league.Name+": log") { // which says what held at the time
		return
	}
	for i, step := range nextSteps {
		for _, found := range step.words.FindAllStringSubmatch(message.Text(), -1) {
			p := promise{&nextSteps[i], time.Unix(int64(number(found[1])), 0).UTC(), m.oneLine(message), m.Now(), m.league}
			known := slices.ContainsFunc(m.promises, func(old promise) bool { return old.step == p.step && old.at.Equal(p.at) })
			if overdue := step.atLatest && !p.at.After(m.Now()); !known && !overdue {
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
	disputed := slices.ContainsFunc(l.Undecided(), (*league.Table).Disputed)
	if l.OnBreak() { // whose end waits for whatever is newly said of a table
		return fmt.Sprint(l.NextStep().Until.Unix(), field(l), asJSON(l.Undecided()))
	}
	dates := []int64{l.NextStep().Until.Unix(), l.Deadline().Unix(), l.CheckInOpens().Unix()}
	return fmt.Sprint(dates, l.LastRound(), l.PlayedOut(), l.Hold, disputed, field(l))
}

// field counts those who can still be paired.
func field(l *league.League) int {
	return len(slices.DeleteFunc(l.WithStatus(league.Active), func(p *league.Entrant) bool { return l.LimitReached(p) != league.NoLimit }))
}

// auditPromises wants each step to happen at its date and no sooner. Where people's silence holds it up, they are called then.
func (m *model) auditPromises() {
	var open []promise
	for _, p := range m.promises {
		lastDay := slices.MinFunc([]time.Time{p.shown, p.at.Add(-day)}, time.Time.Compare) // time lost then is given back at the end
		switch happened := p.step.happened(p, m.league); {
		case m.waiting.behind || m.upSince(lastDay) < m.Now().Sub(lastDay):
		case !happened && p.at.After(m.Now()):
			open = append(open, p)
		case happened && (p.at.Equal(m.Now()) || p.step.atLatest):
			m.tally["date kept"]++
		case !happened && (m.waiting.called.Equal(p.at) || field(m.league) < field(p.then)):
			m.tally["date missed for want of players or results"]++
		default:
			m.fault(nil, "wrong date", "at %s (done: %t), after: %s", m.Now().Format("Mon 2 Jan 15:04"), happened, p.words)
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
