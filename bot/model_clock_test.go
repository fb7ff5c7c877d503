package bot_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
)

// model is one league: the truth, and what is still to happen.
type model struct {
	*world
	modelSeason
	t        *testing.T
	seed     int
	random   *rand.Rand
	interval time.Duration // between scheduled pairings; 0 with no schedule

	read    map[string]int // how often each post had been edited when it was last read
	outages []downtime
	failing bool // posts

	subject *realGame // what the people are busy with, for the trace
	trace   []traceLine
	faults  map[string]bool
	tally   map[string]int
}

// modelSeason is what starts afresh when a league repeats.
type modelSeason struct {
	number  int
	league  *league.League // a copy, as of the last thing that happened
	games   []*realGame
	atTable map[int]*realGame // by the ID of the league's table
	given   map[string]int    // points by hand
	sheet   []string          // the rows of games that the moderator keeps
	agenda  []appointment     // in order of time

	signingUpFor int  // the latest round that people have been asked about
	visitPlanned bool // by the moderator of a league that is paired by hand

	calendar string // as someone last asked about it
	promises []promise
	waiting  wait
	advised  map[string]bool // the commands that only show, and have been tried
}

type appointment struct {
	at      time.Time
	subject *realGame
	do      func()
}

type downtime struct{ from, to time.Time }

func newModel(t *testing.T, seed int) *model {
	m := &model{world: newWorld(t), t: t, seed: seed, random: rand.New(rand.NewPCG(uint64(seed), 0))}
	m.read, m.faults, m.tally = map[string]int{}, map[string]bool{}, map[string]int{}
	m.fatalf = func(format string, values ...any) {
		m.fault(nil, "broken", format, values...)
		t.FailNow()
	}
	if *modelTrace {
		t.Cleanup(func() { t.Log(m.story(func(*realGame) bool { return true })) })
	}
	return m
}

func (m *model) play() {
	m.beginSeason()
	m.create()
	m.playSeason()
	if m.league.Settings().Repeat && !m.t.Failed() && m.chance(33) { // not always, as it costs as much again
		m.beginSeason()
		m.refresh()
		m.playSeason()
	}
}

func (m *model) beginSeason() {
	m.modelSeason = modelSeason{number: m.number + 1, atTable: map[int]*realGame{}, given: map[string]int{}, advised: map[string]bool{}}
}

func (m *model) playSeason() {
	began := m.Now()
	m.gather()
	m.planSeason()
	for m.look(); !m.league.Over(); m.step() {
		if m.Now().Sub(began) > 300*day {
			m.fault(nil, "stalled", "the season does not end, though the moderator answers calls")
			return
		}
	}
	m.endMishaps()
	m.auditEnd()
	m.lookAround()
	m.auditFiles()
}

// refresh copies the league that is being played, or at first the newest of the channel.
func (m *model) refresh() {
	if m.league == nil {
		m.world.read(func(l *league.League) { m.league = l })
	}
	m.check(m.Store.Read(m.ctx, m.league.ID, func(l *league.League) error {
		m.league = l.Copy()
		return nil
	}))
	m.meetTables()
}

// step goes to the next time at which the bot or a person has something to do, and has it done.
func (m *model) step() {
	to, err := m.Next(m.ctx)
	m.check(err)
	if soonest := m.Now().Add(m.longest() / 24); m.failing && to.Before(soonest) { // not a look at each retry
		to = soonest
	}
	if latest := m.nextAudit(); to.IsZero() || to.After(latest) {
		to = latest
	}
	if len(m.agenda) == 0 || m.agenda[0].at.After(to) {
		m.advance(to)
		return
	}
	next := m.agenda[0]
	m.agenda = m.agenda[1:]
	if next.at.Before(to) && !m.failing {
		m.check(m.AdvanceTo(m.ctx, next.at))
	} else {
		m.advance(next.at)
	}
	if m.league.Over() {
		return
	}
	lines := len(m.trace)
	m.subject = next.subject
	next.do()
	m.subject = nil
	if len(m.trace) > lines {
		m.look()
	}
}

// advanceInSteps stops wherever the bot has something to do. The audit of live messages must see a table
// become final before the league finishes, as such a table's messages then no longer follow the league.
func (w *world) advanceInSteps(to time.Time) {
	for next := (time.Time{}); !next.Equal(to); {
		due, err := w.Next(w.ctx)
		w.check(err)
		next = to
		if !due.IsZero() && due.Before(to) {
			next = due
		}
		w.check(w.AdvanceTo(w.ctx, next))
	}
}

func (m *model) advance(to time.Time) {
	m.advanceInSteps(to)
	if !m.down() {
		m.refresh()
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

// longest is about the most that anyone takes to get round to something. All goes faster in an evening.
func (m *model) longest() time.Duration {
	if m.league.Settings().OnClock() {
		return 90 * time.Minute
	}
	return 30 * time.Hour
}

// delay is how long someone takes to get round to something.
func (m *model) delay() time.Duration {
	return m.within(m.longest() / oneOf[time.Duration](m.random, 180, 180, 15, 3, 1))
}

// planMishap may have something go wrong in a stretch of time, most often near one of its ends.
func (m *model) planMishap(from, to time.Time) {
	length, long := to.Sub(from), m.longest()
	begin := oneOf(m.random, from.Add(time.Minute), from.Add(m.within(length)), to.Add(-m.within(long)), to.Add(-m.within(long/24)))
	end := oneOf(m.random, begin.Add(m.delay()), begin.Add(m.within(2*long)), to.Add(-time.Minute), to.Add(m.delay()))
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
		m.refresh()
	})
}

func (m *model) failPostsUntil(end time.Time) {
	if m.failing {
		return
	}
	fault := sandbox.Fault{Status: 403, Code: 50013}
	if end.Sub(m.Now()) < 6*time.Hour && m.chance(80) { // the bot tries again every few minutes, which is slow to play for days
		fault = sandbox.Fault{Status: 503}
	}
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
		m.after(m.within(time.Hour), nil, m.retryPosts)
		if m.chance(25) {
			m.after(m.delay(), nil, func() { m.orders("/round repost") })
		}
	})
}

// retryPosts is the bot's hourly retry, which the rig leaves out.
func (m *model) retryPosts() {
	m.note("THE BOT RETRIES")
	m.check(errors.Join(m.Store.UnparkAll(m.ctx), m.CatchUp(m.ctx)))
	m.refresh()
}

// endMishaps lets the last posts of a season through.
func (m *model) endMishaps() {
	m.failing = false
	m.Box.ClearFaults()
	m.retryPosts()
	m.advance(m.Now().Add(time.Hour))
}

// postsWait reports whether the channel may be behind the league.
func (m *model) postsWait() bool {
	count, _, err := m.Store.Backlog(m.ctx)
	m.check(err)
	parked, err := m.Store.FailedPosts(m.ctx, m.league.ID)
	m.check(err)
	return count+len(parked) > 0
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
