package storage

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/files/sheet"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/restore"
	"podium/league/rules/pairing"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
)

// played-2 was written by release 0.2.0, and is never edited. The head of played-2.txtar lists its leagues.
var (
	played2     = readFixture("played-2")
	lastPlayed2 = time.Date(2026, 1, 20, 19, 25, 0, 0, time.UTC)
	home2       = strings.TrimSpace(played2.released["server"])
)

const leagues2 = 37

func eachLeague2(t *testing.T, test func(t *testing.T, id int64)) {
	for id := int64(1); id <= leagues2; id++ {
		name, _, _ := strings.Cut(played2.file(id, "state"), ":")
		t.Run(name, func(t *testing.T) { test(t, id) })
	}
}

func (s subject) in(t *testing.T) subject {
	s.t = t
	return s
}

func sameLeague2(t *testing.T, id int64, data league.Data) {
	t.Helper()
	played2.sameExports(t, id, data)
	l := league.FromData(data)
	equal(t, standingsText(l), played2.file(id, "ranks"))
	equal(t, stateText(l), played2.file(id, "state"))

	var file struct {
		Phases []struct{ Settings map[string]string }
	}
	check(t, json.Unmarshal([]byte(played2.file(id, "league.json")), &file))
	for i, phase := range file.Phases {
		var now map[string]string
		check(t, json.Unmarshal(must(json.Marshal(l.Phases()[i].Settings)), &now))
		for key, value := range phase.Settings {
			equal(t, key+": "+now[key], key+": "+value)
		}
	}
}

func leagueFile(t *testing.T, data league.Data) string {
	var file strings.Builder
	check(t, sheet.WriteLeague(&file, league.FromData(data)))
	return file.String()
}

func readLeague(file string) league.Data {
	return must(sheet.Read(strings.NewReader(file), sheet.Options{})).Data
}

func TestFormat2OpensWhole(t *testing.T) {
	played2.each(t, func(t *testing.T, s subject) {
		equal(t, s.number("SELECT count(*) FROM leagues"), leagues2)
		// The upgrade has the clock look at each running league that had nothing due, which is the one thing that it changes.
		equal(t, s.number("SELECT count(*) FROM leagues WHERE finished = 0 AND due = 0"), 0)
		check(t, s.exec("UPDATE leagues SET due = 0 WHERE due = (SELECT alive FROM pulses)"))
		eachLeague2(t, func(t *testing.T, id int64) {
			s := s.in(t)
			sameLeague2(t, id, s.stored(id))
			equal(t, s.logText(id), played2.file(id, "log"))
			equal(t, s.deliveryText(id), played2.file(id, "delivery"))
		})
	})
}

func TestFormat2KeepsCircuitsAndStatistics(t *testing.T) {
	played2.each(t, func(t *testing.T, s subject) {
		for _, state := range []string{"as stored", "worked out again"} {
			t.Run(state, func(t *testing.T) {
				s := open(t, s.address) // with no recaps in its cache
				circuits := must(s.Circuits(s.ctx, home2))
				equal(t, len(circuits), 2)
				for _, c := range circuits {
					sameCSV(t, s.leaderboard(c), played2.released["circuits/"+c.Name+".csv"])
				}
				all := must(s.Recaps(s.ctx, home2, noPause))
				equal(t, len(recap.WithoutCopies(all)), len(all)-1)
				equal(t, careersText(asSeparateEvents(all)), played2.released["stats"])
				check(t, s.exec("DELETE FROM recaps"))
			})
		}
	})
}

// asSeparateEvents hides that one league is a copy of another, as the release counted both.
func asSeparateEvents(all []*recap.Recap) (separate []*recap.Recap) {
	for _, r := range all {
		own := *r
		own.Seed, own.FromFile = 0, false
		separate = append(separate, &own)
	}
	return separate
}

func (s subject) leaderboard(c Circuit) []byte {
	var table bytes.Buffer
	events, awards := must(s.CircuitRecaps(s.ctx, c.ID, noPause)), must(s.Awards(s.ctx, c.ID))
	check(s.t, sheet.WriteLeaderboard(&table, circuit.Rank(c.Name, c.Rules, events, awards)))
	return table.Bytes()
}

func TestFormat2KeepsWhatIsOutsideLeagues(t *testing.T) {
	played2.each(t, func(t *testing.T, s subject) {
		tokens := must(s.SharedTokens(s.ctx))
		equal(t, len(tokens), 3)
		for _, token := range tokens { // each database has its own
			page := must(s.Shared(s.ctx, token))
			if line := fmt.Sprintln(token, "league", page.League, "circuit", page.Circuit); !strings.Contains(played2.released["shares"], line) {
				t.Errorf("the release had no page %s", line)
			}
		}
		for line := range strings.Lines(played2.released["questions"]) {
			id, command, _ := strings.Cut(strings.TrimSpace(line), " ")
			if draft := must(s.Draft(s.ctx, id, lastPlayed2)); !strings.Contains(draft, strconv.Quote(command)) {
				t.Errorf("the question of /%s is now %q", command, draft)
			}
		}
		for line := range strings.Lines(played2.released["zones"]) {
			words := strings.Fields(line)
			equal(t, must(s.Zone(s.ctx, home2, words[0])), words[1])
		}
		equal(t, must(s.CircuitOutbox(s.ctx, lastPlayed2.Add(time.Hour))), []int64{2}) // Fridays, on its way to a new home
	})
}

func TestFilesOfVersion2(t *testing.T) {
	eachLeague2(t, func(t *testing.T, id int64) {
		old := readLeague(played2.file(id, "league.json"))
		sameLeague2(t, id, old)
		equal(t, readLeague(leagueFile(t, old)), old)

		l := blank("elsewhere", "channel")
		check(t, progress.Apply(l, moderator, lastPlayed2, func(e *league.Edit) error { e.Sure = true; return restore.Adopt(e, old) }))
		sameCSV(t, must(sheet.Export(l, sheet.MaxSize))[1].Data, played2.file(id, "standings.csv"))
	})
}

// TestFormat2AgreesWithItsFiles reaches the fields that played-2.txtar does not put into words.
func TestFormat2AgreesWithItsFiles(t *testing.T) {
	played2.each(t, func(t *testing.T, s subject) {
		eachLeague2(t, func(t *testing.T, id int64) {
			equal(t, leagueFile(t, s.in(t).stored(id)), leagueFile(t, readLeague(played2.file(id, "league.json"))))
		})
	})
}

func TestFormat2PlaysOn(t *testing.T) {
	played2.each(t, func(t *testing.T, s subject) {
		for _, server := range must(s.Servers(s.ctx)) {
			check(t, s.Returned(s.ctx, server, lastPlayed2))
		}
		eachLeague2(t, func(t *testing.T, id int64) {
			s := s.in(t)
			before := league.FromData(s.stored(id))
			if before.Over() {
				return
			}
			after := s.playOut(id)
			for _, table := range before.Tables() {
				if before.SettingsOf(table).Pairing == pairing.RoundRobin && table.Basis == league.ByAbsence {
					if now := after.TableIn(after.Entrant(table.Seats[0].Entrant), table.Round); now != nil && now.Basis == league.ByAbsence {
						t.Errorf("round %d of a round robin still counts for a late entrant", table.Round)
					}
				} else if table.Final && !after.Table(table.ID).Result().Equal(table.Result()) {
					t.Errorf("table %d has another result", table.ID)
				}
			}
			if after.LastTable <= before.LastTable && len(unsettled(before)) == 0 && !before.PlayedOut() {
				t.Error("nothing more was played")
			}
			if !slices.ContainsFunc(after.Entrants(), func(p *league.Entrant) bool { return p.FinalRank == 1 }) {
				t.Error("nobody came first")
			}
			if before.Settings().Pairing == pairing.RoundRobin {
				allHaveMet(t, after)
			}
		})
	})
}

func allHaveMet(t *testing.T, l *league.League) {
	players := l.WithStatus(league.Active)
	for i, a := range players {
		for _, b := range players[:i] {
			if l.GroupOf(a) == l.GroupOf(b) && l.Meetings(a.ID, b.ID, l.LastRound()+1) == 0 {
				t.Errorf("%s and %s never met", a.Name, b.Name)
			}
		}
	}
}

// playOut has a moderator take a league to its finish, with a step every ten minutes.
func (s subject) playOut(id int64) *league.League {
	w := Write{League: id, Actor: moderator, Now: lastPlayed2}
	for range 20 {
		outages := must(s.Outages(s.ctx, id))
		tick := func(e *league.Edit) error { progress.Tick(e, outages); return nil }
		for _, step := range []func(*league.Edit) error{tick, ruleOnEverything, moveOn} {
			check(s.t, s.Update(s.ctx, w, func(e *league.Edit) error { e.Sure = true; return step(e) }))
			data := s.stored(id)
			check(s.t, data.Validate())
			if l := league.FromData(data); l.Over() {
				return l
			}
		}
		w.Now = w.Now.Add(10 * time.Minute)
	}
	s.t.Fatal("the league does not finish")
	return nil
}

func unsettled(l *league.League) []*league.Table {
	return slices.DeleteFunc(l.Undecided(), (*league.Table).Settled)
}

func ruleOnEverything(e *league.Edit) error {
	for _, t := range e.Tables() {
		for _, b := range slices.Clone(t.Bonuses) {
			if b.Disputed() {
				if err := play.SettleBonus(e, e.Table(t.ID), b.Change.ID, true); err != nil {
					return err
				}
			}
		}
	}
	for _, t := range unsettled(e.League) {
		typed := league.Typed{Winner: t.Present()[0], Side: t.Present()[0]}
		if rules := e.SettingsOf(t); !rules.Pods() {
			typed.Text = fmt.Sprint(rules.WinsNeeded(), "-0")
		}
		if err := play.SetResult(e, t, typed); err != nil {
			return err
		}
	}
	return nil
}

func moveOn(e *league.Edit) error {
	const enough = 3 // rounds, where there is no last one
	switch players := e.CountStatus(league.Active); {
	case !e.Begun() && players < 4:
		return add(players)(e)
	case len(unsettled(e.League)) > 0:
		return nil
	case e.Playoff() == nil && e.PlayedOut() && e.Settings().Cut > 0:
		return progress.Cut(e, progress.CutRequest{Size: e.Settings().Cut, Force: true})
	case e.Playoff() != nil || e.OpenPlay() || e.PlayedOut() || e.Settings().Rounds == 0 && e.LastRound() >= enough:
		return progress.Finish(e)
	}
	return pair(e)
}
