package bot_test

// This file has whatever else happens in a season, beside its games.

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"podium/bot/sandbox"
	"podium/league"
)

// planSeason plans what does not follow from a pairing.
func (m *model) planSeason() {
	switch l := m.league; {
	case l.OpenPlay():
		m.planOpenPlay(l.Season.Ends.Sub(m.Now()))
	case m.interval == 0:
		m.planVisit()
	default:
		m.planMishap(m.Now(), l.NextStep().Until)
	}
}

// planEvents has a few things happen within some time.
func (m *model) planEvents(length time.Duration) {
	events := []func(){m.givePoints, m.joinLate, m.joinLate, m.skip, m.drop, m.moveHouse, m.lookAround, m.fumble, m.fumble}
	for range m.random.IntN(3) {
		m.after(m.within(length), nil, oneOf(m.random, events...))
	}
	if m.league.LastBatch().First == 1 && m.chance(15) {
		m.after(m.within(m.longest()/30), nil, m.undoFirstRound)
	}
}

func (m *model) givePoints() {
	g := m.latest(func(g *realGame) bool { return g.played && g.counts() })
	if g == nil { // results.csv has no row for someone who leaves with no table
		return
	}
	p := oneOf(m.random, g.came...)
	reply := m.orders("/player points points:2 reason:Judged player:" + p)
	if strings.HasPrefix(reply.Text(), "Saved") {
		m.given[p] += 2
	}
}

// stranger is a member who has not joined.
func (m *model) stranger() string { return m.member(fmt.Sprint("P", 20+len(m.league.Entrants()))).Name }

func (m *model) addPlayer() { m.orders("/player add deck:Burn user:@" + m.stranger()) }

// joinLate is for the first rounds, or a round robin would grow as fast as it is played.
func (m *model) joinLate() {
	switch {
	case m.league.LastBatch().First > 2:
	case m.chance(50):
		m.addPlayer()
	default:
		m.register(m.stranger())
	}
}

// planSignUps has most players sign up in their own time, once the league asks who is in for a round.
func (m *model) planSignUps() {
	next := m.league.LastRound() + 1
	if !m.league.SigningUp() || m.signingUpFor == next {
		return
	}
	m.signingUpFor = next
	for _, id := range m.league.NotSignedUp() {
		m.after(m.delay(), nil, func() {
			switch p := m.league.Entrant(id); {
			case !m.league.MustSignUp(p) || m.chance(15):
			case p.Account == "":
				m.orders("/player add name:" + p.Name)
			default:
				m.types(p.Name, m.here, "/register")
			}
		})
	}
}

func (m *model) skip() {
	p := oneOf(m.random, m.members()...)
	m.agrees(p, m.types(p, m.here, "/skip"))
}

// drop has someone leave who has nothing to forfeit.
func (m *model) drop() {
	l := m.league
	p := oneOf(m.random, l.Entrants()...)
	busy := slices.ContainsFunc(l.Undecided(), func(t *league.Table) bool { return t.Seat(p.ID) != nil })
	if !p.WalkIn && !busy && l.Playoff() == nil {
		m.agrees(p.Name, m.types(p.Name, m.here, "/drop"))
	}
}

// undoFirstRound takes back a first pairing, unless someone has played.
func (m *model) undoFirstRound() {
	if m.league.LastBatch().First != 1 || m.league.Playoff() != nil || m.latest(func(g *realGame) bool { return g.played }) != nil {
		return
	}
	m.tally["round undone"]++
	m.orders("/round undo")
	m.types("P01", m.here, "/status")
	if m.chance(70) {
		m.after(m.delay(), nil, m.moveOn)
	}
}

// moveHouse exports the league, and goes on with it in another channel.
func (m *model) moveHouse() {
	if m.failing || m.postsWait() || m.upSince(m.Now().Add(-day)) < day { // a file has no record of the time that an outage owes
		return
	}
	m.tally["league moved by its file"]++
	m.importCopy(m.export()["league.json"])
}

func (m *model) importCopy(file sandbox.File) {
	m.channel(fmt.Sprint("league", len(m.here.Guild.Channels())))
	m.note("THE LEAGUE IS IMPORTED in %s", m.here.Name)
	m.run(moderator, "/league import file:league.json", file)
	for question := m.answers[m.member(moderator).ID]; asksYesOrNo(question.Message); question = m.answers[m.member(moderator).ID] {
		m.press(moderator, question.Message.Components()[0].Label)
	}
	m.league, m.promises = nil, nil
	m.refresh()
}

// appendSheet adds a game to the moderator's own sheet, and then the whole sheet to the league.
func (m *model) appendSheet() {
	if !m.league.Begun() { // a file would then fill the league with names that are still to be claimed
		return
	}
	s, last := m.league.Settings(), m.league.LastTable
	g := m.addGame(inOpen, shuffled(m.random, m.members())[:s.TableSize()])
	g.played, g.result = true, gameEnd{winner: g.seated[0]}
	date := start.AddDate(0, -1, len(m.sheet)).Format(time.DateOnly)
	heading, row := "Date,Players,Winner", fmt.Sprintf("%s,%s,%s", date, strings.Join(g.seated, "; "), g.seated[0])
	if !s.Pods() {
		g.result.won = s.WinsNeeded()
		heading, row = "Date,Player 1,Player 2,P1 Wins,P2 Wins", fmt.Sprintf("%s,%s,%d,0", date, strings.Join(g.seated, ","), g.result.won)
	}
	m.subject, m.sheet = g, append(m.sheet, row)
	m.note("TRUTH: %s", g)
	file := sandbox.File{Name: "sheet.csv", Data: []byte(heading + "\n" + strings.Join(m.sheet, "\n"))}
	reply := m.orders("/league import file:sheet.csv append:True", file)
	for _, yes := range []string{"All the same", "Same person"} { // the sheet has the members' names
		if hasButton(reply, yes) {
			reply = m.agrees(moderator, m.presses(moderator, reply, yes).Message)
		}
	}
	switch added := m.league.LastTable - last; {
	case added > 0: // any more than one are of games that nobody played, which the audit finds
		m.tally["game added from a sheet"]++
		g.table, g.ruled, m.atTable[last+1] = last+1, true, g
		m.meetTables()
	case m.league.PastRegularPlay():
		m.sheet = m.sheet[:len(m.sheet)-1]
	default:
		m.fault(g, "result lost", "the sheet's new game was not added: %s", reply.Text())
	}
}

// showCommands only show something.
var showCommands = []string{
	"/status", "/standings", "/pairings", "/why", "/odds", "/stats", "/stats player:P04", "/leaderboard", "/deck", "/help",
}

// lookAround has people use some of the commands that only show something.
func (m *model) lookAround() {
	who := oneOf(m.random, m.members()...)
	for _, typed := range shuffled(m.random, showCommands)[:4] {
		m.types(who, m.here, typed)
	}
	m.orders(oneOf(m.random, "/league show", "/league show", "/league log", "/league share"))
}
