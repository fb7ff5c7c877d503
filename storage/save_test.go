package storage

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"testing"
	"time"

	"gorm.io/gorm"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/restore"
	"podium/league/roster"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// fill gives every field within v a value other than its zero.
func fill(v reflect.Value, next *int) {
	*next++
	switch v.Interface().(type) {
	case time.Time:
		v.Set(reflect.ValueOf(start.Add(time.Duration(*next) * time.Hour)))
		return
	case scoring.Outcome:
		v.Set(reflect.ValueOf(scoring.Draw))
		return
	case settings.Settings: // not every mix of values is legal; package league tests their JSON
		v.Set(reflect.ValueOf(must(must(settings.New("mmta")).With(settings.Assignment{Key: "bye", Value: "4"}))))
		return
	}
	switch {
	case v.CanInt():
		v.SetInt(int64(*next))
	case v.CanFloat():
		v.SetFloat(float64(*next) / 3)
	case v.CanUint():
		v.SetUint(1<<63 + uint64(*next))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprintf(`'); $1 ? "Jötun" \ 🂡 %d`, *next))
	case v.Type() == reflect.TypeFor[*phrase.Phrase](): // clauses nest without end
		v.Set(reflect.ValueOf(new(phrase.Say("a clause"))))
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), next)
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), next)
	case v.Type() == reflect.TypeFor[league.Merge](): // the records that it keeps have no merges of their own
		was := league.Entrant{ID: *next, Member: filled[league.Member](), Status: league.Active, Formerly: filled[[]league.Member]()}
		v.Set(reflect.ValueOf(league.Merge{
			Giver: was, Taker: &was, UpTo: 1, Tables: []int{2}, Adjustments: 3, Merges: 4, SetAside: filled[[]*league.Table](), LastTable: 5,
			Advanced: []int{6}, Substitute: true,
		}))
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, next)
		}
	default:
		panic("fill has no value for a " + v.Type().String())
	}
}

func filled[T any]() (value T) {
	fill(reflect.ValueOf(&value).Elem(), new(int))
	return value
}

// playSeason takes a league of 9 through most kinds of change, up to its cut.
func playSeason(s subject, id int64) {
	s.t.Helper()
	for _, operate := range []func(*league.Edit) error{
		func(e *league.Edit) error {
			return manage.Schedule(e, manage.ScheduleChange{Pairings: "0 18 * * 1", Zone: "Europe/Berlin"})
		},
		func(e *league.Edit) error { return roster.SetDeck(e, e.Entrant(2), "Mono-Red") },
		pair,
		func(e *league.Edit) error {
			tables := e.TablesIn(1)
			return manage.Swap(e, e.Entrant(tables[0].Seats[0].Entrant), e.Entrant(tables[1].Seats[1].Entrant), 0)
		},
		func(e *league.Edit) error { return reporting(e.TablesIn(1)[0].ID, "2-1")(e) },
		undo, pair,
		func(e *league.Edit) error { return reporting(e.TablesIn(1)[0].ID, "2-1")(e) },
		ruleAll,
		func(e *league.Edit) error {
			_, err := manage.StartPhase(e, manage.PhasePlan{Name: "Second", Settings: []settings.Assignment{{Key: "win", Value: "4"}}})
			return err
		},
		add(10), pair, ruleAll,
		func(e *league.Edit) error { return roster.Drop(e, e.Entrant(3), false) },
		cut, undo, cut,
	} {
		s.do(id, operate)
		s.stored(id)
	}
}

func cut(e *league.Edit) error {
	e.Sure = true
	return progress.Cut(e, progress.CutRequest{Size: 8, Force: true})
}

func TestSeasonSurvivesRestart(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 9)
		playSeason(s, id)
		s.do(id, finish)
		want := s.stored(id)
		equal(t, [3]int{len(want.Phases), len(want.Rounds), len(want.Entrants)}, [3]int{3, 2, 10})
		check(t, s.Close())
		equal(t, open(t, s.address).stored(id), want)
	})
}

func TestImportReplacesEveryRow(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		source, id := s.create("a", 5), s.create("b", 8)
		s.do(source, pair, reporting(1, "2-0"), finish)
		s.do(id, func(e *league.Edit) error { e.Sure = true; return restore.Adopt(e, s.stored(source)) })
		got := s.stored(id)
		equal(t, [3]int{len(got.Entrants), len(got.Tables), len(got.Rounds)}, [3]int{5, 3, 1})
	})
}

func TestFailureHalfwayThroughPairing(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 64)
		before, posts := s.stored(id), must(s.Posts(s.ctx, id))
		w := by(id)
		w.Request = "pairing"
		// A stray seat lets the tables and some seats be written before the unique index objects.
		check(t, s.write(s.ctx, func(tx *gorm.DB) error {
			return tx.Create(&seatRow{LeagueID: id, TableID: -1, Round: 1, Entrant: 40}).Error
		}))
		if err := s.Update(s.ctx, w, pair); err == nil {
			t.Fatal("an entrant got two seats in a round")
		}
		check(t, s.exec("DELETE FROM seats WHERE table_id = -1"))
		equal(t, s.stored(id), before)
		equal(t, must(s.Posts(s.ctx, id)), posts)
		check(t, s.Update(s.ctx, w, pair))
		equal(t, len(s.stored(id).Tables), 32)
	})
}

func TestOpenPlayHasNoLimitOfSeats(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		id := s.create("a", 3, settings.Assignment{Key: "pairing", Value: "open"})
		for _, opponent := range []int{2, 3} {
			check(t, s.Update(s.ctx, Write{League: id, Actor: player(1), Now: start}, func(e *league.Edit) error {
				_, err := report.LogGame(e, report.Game{Opponents: []league.Member{player(opponent)}, Result: "2-0"})
				return err
			}))
		}
		equal(t, len(s.stored(id).Tables), 2)
	})
}

func TestOneUnfinishedLeaguePerChannel(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		first, other := s.create("a", 2), s.create("b", 2)
		const taken = "League a is still running"
		_, err := s.Create(s.ctx, by(0), blank("server", "a"), found(0))
		wantRefusal(t, err, taken)
		wantRefusal(t, s.Update(s.ctx, by(other), moveTo("a")), taken)
		equal(t, s.stored(other).Channel, "b")
		s.do(first, finish)
		s.create("a", 0)
		wantRefusal(t, s.Update(s.ctx, by(first), progress.Reopen), taken)
		equal(t, s.stored(first).Finished, start)
		if s.exec("UPDATE leagues SET channel = 'a'") == nil {
			t.Error("the database itself allows two leagues in a channel")
		}
	})
}

func TestLimitOfUnfinishedLeagues(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		old := s.create("old", 2)
		s.do(old, finish)
		stores := []subject{s, open(t, s.address)}
		refused := failures(together(maxUnfinished+10, func(i int) error {
			_, err := stores[i%2].Create(s.ctx, by(0), blank("server", strconv.Itoa(i)), found(0))
			return err
		}))
		equal(t, len(refused), 10)
		for _, err := range append(refused, s.Update(s.ctx, by(old), progress.Reopen)) {
			wantRefusal(t, err, "100 unfinished leagues")
		}
		s.do(must(s.Leagues(s.ctx, "server"))[0].ID, moveTo("elsewhere"))
		must(s.Create(s.ctx, by(0), blank("another server", "x"), found(0)))
	})
}

func TestLargeLeagueKeepsItsOrder(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		l := played("a", 2*pageRows+2, 3)
		id := must(s.Create(s.ctx, by(0), l, found(0)))
		equal(t, s.stored(id), l.Data())
	})
}

func TestEveryFieldIsSaved(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		want := filled[league.Data]()
		want.LastTable = want.Tables[0].ID
		for _, want.ID = range []int64{0, s.create("a", 0)} { // inserted, then updated
			changes, from := creation(want, league.Changes{Log: []league.LogEntry{filled[league.LogEntry]()}}), revision{}
			if changes.Header.Was.ID = want.ID; want.ID != 0 {
				check(t, s.exec("DELETE FROM phases"))
				_, from, _ = s.load(want.ID)
			}
			row := leagueRowOf(&want.Header, from.after(&changes))
			check(t, s.write(s.ctx, func(tx *gorm.DB) error {
				return errors.Join(saveLeague(tx, &row, from), saveRows(tx, row.ID, from.Logged, &changes))
			}))
			want.ID = row.ID
			got, _, err := s.load(want.ID)
			check(t, err)
			equal(t, got, want)
			log, _, err := s.Log(s.ctx, want.ID, 0, 1)
			check(t, err)
			equal(t, log, changes.Log)
		}
	})
}

func TestUnknownFieldsAreRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		const future = `{"offer":{"by":1,"venue":"the shop"}}`
		id := s.create("a", 2)
		s.do(id, pair)
		check(t, s.exec("UPDATE tables SET proceedings = ?", future))
		wantText(t, open(t, s.address).Update(s.ctx, by(id), reporting(1, "2-0")), `unknown field "venue"`)
		equal(t, s.number("SELECT length(proceedings) FROM tables"), len(future))
	})
}

func TestResultsCanBeAskedAcrossLeagues(t *testing.T) {
	onBoth(t, func(t *testing.T, s subject) {
		s.do(s.create("a", 4), pair, ruleAll)
		s.do(s.create("b", 2), pair, ruleAll, pair)
		equal(t, s.number("SELECT sum(game_wins) FROM seats JOIN tables t ON (t.league_id, t.id) = (seats.league_id, table_id) WHERE outcome = 'win' AND final AND created > 0"), 6)
	})
}
