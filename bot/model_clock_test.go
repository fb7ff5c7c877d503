package bot_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/bot/rig"
	"podium/bot/sandbox"
)

// model is one season: the truth, and what is still to happen.
type model struct {
	*world
	t      *testing.T
	seed   int
	plan   seasonPlan
	random *rand.Rand

	players []string
	games   []*realGame
	numbers map[string]*realGame // which game each of open play's titles was made for
	read    map[string]bool      // posts, by ID
	playoff bool
	over    bool

	agenda  []appointment // in order of time
	outages []downtime
	failing bool // posts

	subject *realGame // what the people are busy with, for the trace
	trace   []traceLine
	faults  map[string]bool
	tally   map[string]int
}

type appointment struct {
	at      time.Time
	subject *realGame
	do      func()
}

type downtime struct{ from, to time.Time }

type traceLine struct {
	subject *realGame
	text    string
}

func newModel(t *testing.T, seed int) *model {
	m := &model{t: t, seed: seed, random: rand.New(rand.NewPCG(uint64(seed), 0))}
	m.world = newWorld(t, func(c *rig.Config) { c.Sandbox.Validate = nil })
	m.plan = planSeason(seed, m.random)
	m.numbers, m.read, m.faults, m.tally = map[string]*realGame{}, map[string]bool{}, map[string]bool{}, map[string]int{}
	return m
}

func (m *model) playSeason() {
	for _, typed := range m.plan.commands() {
		m.types("Mod", m.here, typed)
	}
	for i := range m.plan.players {
		m.players = append(m.players, fmt.Sprintf("P%02d", i+1))
		m.types(m.players[i], m.here, "/register")
	}
	if m.trace = nil; m.plan.open {
		m.planOpenPlay(7 * day)
	}
	for m.look(); !m.over; m.step() {
		if m.Now().Sub(start) > 200*day {
			m.fault(nil, "stalled", "the season does not end, though the moderator has answered every call")
			return
		}
	}
	m.auditEnd()
}

// step goes to the next time at which the bot or a person has something to do, and has it done.
func (m *model) step() {
	to, err := m.Next(m.ctx)
	m.check(err)
	if soonest := m.Now().Add(time.Hour); m.failing && to.Before(soonest) { // not a look at each retry
		to = soonest
	}
	if latest := m.Now().Add(7 * day); to.IsZero() || to.After(latest) {
		to = latest
	}
	if len(m.agenda) == 0 || m.agenda[0].at.After(to) {
		m.check(m.AdvanceTo(m.ctx, to))
		m.look()
		return
	}
	next := m.agenda[0]
	m.agenda = m.agenda[1:]
	m.check(m.AdvanceTo(m.ctx, next.at))
	if !next.at.Before(to) || m.failing {
		m.look()
	}
	lines := len(m.trace)
	if m.subject = next.subject; !m.over {
		next.do()
	}
	if m.subject = nil; len(m.trace) > lines {
		m.look()
	}
}

// at has something happen at a time, whatever the bot's state.
func (m *model) at(when time.Time, subject *realGame, do func()) {
	if when.Before(m.Now()) {
		when = m.Now()
	}
	index := slices.IndexFunc(m.agenda, func(a appointment) bool { return a.at.After(when) })
	if index < 0 {
		index = len(m.agenda)
	}
	m.agenda = slices.Insert(m.agenda, index, appointment{when, subject, do})
}

// after has someone use the bot after a wait. If it is down then, they come back later.
func (m *model) after(wait time.Duration, subject *realGame, do func()) {
	m.at(m.Now().Add(wait), subject, func() {
		switch {
		case subject != nil && subject.void:
		case m.down():
			m.after(m.outages[len(m.outages)-1].to.Sub(m.Now())+m.delay(), subject, do)
		default:
			do()
		}
	})
}

func (m *model) chance(percent int) bool { return m.random.IntN(100) < percent }

// within is a whole number of minutes, from one to a limit.
func (m *model) within(limit time.Duration) time.Duration {
	return time.Duration(1+m.random.Int64N(max(1, int64(limit/time.Minute)))) * time.Minute
}

// delay is how long someone takes to get round to something.
func (m *model) delay() time.Duration {
	return m.within(oneOf(m.random, 10*time.Minute, 10*time.Minute, 2*time.Hour, 10*time.Hour, 30*time.Hour))
}

// planMishap may have something go wrong in a stretch of time, most often near one of its ends.
func (m *model) planMishap(from, to time.Time) {
	length := to.Sub(from)
	begin := oneOf(m.random, from.Add(time.Minute), from.Add(m.within(length)), to.Add(-m.within(day)), to.Add(-m.within(time.Hour)))
	end := oneOf(m.random, begin.Add(m.delay()), begin.Add(m.within(2*day)), to.Add(-time.Minute), to.Add(m.delay()))
	switch m.random.IntN(8) {
	case 0, 1:
		m.at(begin, nil, func() { m.stopUntil(end) })
	case 2, 3:
		m.at(begin, nil, func() { m.failPostsUntil(end) })
	case 4:
		m.at(begin, nil, func() { m.stopUntil(begin) })
	case 5:
		route := oneOf(m.random, sandbox.SendMessage, sandbox.EditMessage, sandbox.CreateThread)
		fault := sandbox.Fault{Route: route, Status: 502, After: m.chance(50), Times: 1 + m.random.IntN(3)}
		m.at(begin, nil, func() {
			m.note("Discord fails: %+v", fault)
			m.Box.Inject(fault)
		})
	}
}

func (m *model) down() bool { return m.Store == nil }

func (m *model) stopUntil(end time.Time) {
	if m.down() {
		return
	}
	if end.Before(m.Now()) {
		end = m.Now()
	}
	m.note("THE BOT STOPS")
	m.tally["outage or restart"]++
	m.check(m.Down())
	m.outages = append(m.outages, downtime{m.Now(), end})
	m.at(end, nil, func() {
		m.note("THE BOT STARTS")
		m.check(errors.Join(m.Up(m.ctx), m.CatchUp(m.ctx)))
	})
}

func (m *model) failPostsUntil(end time.Time) {
	if m.failing {
		return
	}
	fault := oneOf(m.random, sandbox.Fault{Status: 503}, sandbox.Fault{Status: 403, Code: 50013})
	fault.Route, fault.Times = sandbox.SendMessage, -1
	where := "everywhere"
	if threads := m.here.Threads(); len(threads) > 0 && m.chance(25) {
		thread := threads[len(threads)-1]
		fault.ChannelID, where = thread.ID, "in "+thread.Name
	}
	m.note("POSTS FAIL with %d %s", fault.Status, where)
	m.tally["spell of failed posts"]++
	m.failing = true
	m.Box.Inject(fault)
	m.at(end, nil, func() {
		m.note("POSTS WORK AGAIN")
		m.failing = false
		m.Box.ClearFaults()
		m.after(m.within(time.Hour), nil, func() { // the rig leaves out the bot's hourly retry
			m.note("THE BOT RETRIES")
			m.check(errors.Join(m.Store.UnparkAll(m.ctx), m.CatchUp(m.ctx)))
		})
		if m.chance(25) {
			m.after(m.delay(), nil, func() { m.types("Mod", m.here, "/round repost") })
		}
	})
}

// upSince is how long the bot has been running since a time.
func (m *model) upSince(from time.Time) time.Duration {
	up := m.Now().Sub(from)
	for _, o := range m.outages {
		if o.to.After(from) {
			up -= min(o.to.Sub(o.from), o.to.Sub(from))
		}
	}
	return up
}

// justBack reports whether an outage has ended this instant.
func (m *model) justBack() bool {
	return slices.ContainsFunc(m.outages, func(o downtime) bool { return o.to.Equal(m.Now()) && o.to.Sub(o.from) > 5*time.Minute })
}

// types runs a command. It gives an empty message where Discord would not send it, as in a closed thread.
func (m *model) types(who string, channel *sandbox.Channel, typed string) sandbox.Message {
	m.note("%s in %s: %s", who, channel.Name, typed)
	answer, err := m.member(who).Run(m.ctx, channel, typed)
	return m.answered(who, answer, err).Message
}

func (m *model) presses(who string, message sandbox.Message, label string) sandbox.Answer {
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
	return answer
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
	var story strings.Builder
	if len(m.faults) == 0 {
		fmt.Fprintf(&story, "\n%s\n", &m.plan)
		for _, line := range m.trace {
			if *modelTrace || g == nil || line.subject == nil || line.subject == g || line.subject == m.subject {
				fmt.Fprintf(&story, "%.400s\n", line.text)
			}
		}
	}
	m.faults[kind] = true
	m.t.Errorf("seed %d: %s: %s: %s%s", m.seed, kind, g, fmt.Sprintf(format, values...), story.String())
}

// excuse counts a case in which no bot could know the truth. TestModel lists them under -v.
func (m *model) excuse(what string) {
	m.note("(unknowable: %s)", what)
	m.tally["unknowable: "+what]++
}
