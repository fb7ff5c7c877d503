package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/restore"
	"podium/league/roster"
	"podium/league/rules/bracket"
	"podium/league/rules/settings"
)

var (
	opening   = time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)
	moderator = league.Member{Account: "9", Name: "Mod"}
	kinds     = []string{
		"swiss", "swiss last-tiebreak=entry late-entry=byes unplayed=hold", "swiss rounds=3 cut=4 unplayed=draw", "swiss pairing=open",
		"mmta", "mmta rounds=3 cut=7 leftovers=byes", "topdeck pod-size=5", "hareruya shuffle=on rounds=4", "hareruya pairing=open min-games=2",
		"swiss pairing=round-robin group-size=4 batch=2", "mmta group-size=8 rounds=2",
	}
	awkwardNames = []string{"=1+1", "'=2", "'Tis", `Cy, "Jr"`, "Alex", "alex", "@everyone", "-", "山田 太郎", "a;b", "player", "007"}
)

func assignments(text string) (set []settings.Assignment) {
	for _, field := range strings.Fields(text) {
		key, value, _ := strings.Cut(field, "=")
		set = append(set, settings.Assignment{Key: key, Value: value})
	}
	return set
}

func settingsOf(t testing.TB, kind string) settings.Settings {
	t.Helper()
	preset, rest, _ := strings.Cut(kind, " ")
	s, err := settings.New(preset)
	if err == nil {
		s, err = s.With(assignments(rest)...)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func member(i int) league.Member {
	m := league.Member{Account: strconv.Itoa(812345678901234567 + 1e9*i + i), Name: fmt.Sprint("Player ", i), Username: fmt.Sprint("user", i)}
	if i < len(awkwardNames) {
		m.Name = awkwardNames[i]
	}
	return m
}

// season plays a league at random, through the operations that the bot uses.
type season struct {
	*league.League
	*rand.Rand
	t   testing.TB
	now time.Time
}

func newSeason(t testing.TB, kind string, seed uint64) *season {
	s := &season{league.New(league.Header{Name: "Spring", Server: "1", Seed: seed}, settingsOf(t, kind)), rand.New(rand.NewPCG(seed, 1)), t, opening}
	s.do(moderator, manage.Found)
	for i := range 5 + s.IntN(10) {
		s.do(member(i), func(e *league.Edit) error { return second(roster.Register(e)) })
	}
	if seed%2 == 0 {
		s.do(moderator, func(e *league.Edit) error {
			return manage.Schedule(e, manage.ScheduleChange{Pairings: "mon 19:00", Zone: "Europe/Berlin"})
		})
	}
	return s
}

func (s *season) validate() error { return new(s.Data()).Validate() }

func second[T any](_ T, err error) error { return err }

func pick[T any](s *season, items ...T) T { return items[s.IntN(len(items))] }

func (s *season) do(actor league.Member, operate func(*league.Edit) error) {
	_ = progress.Apply(s.League, actor, s.now, func(e *league.Edit) error { // most of what is tried at random is refused
		e.Sure = true
		return operate(e)
	})
}

func (s *season) step() {
	s.now = s.now.Add(time.Duration(s.IntN(200)) * time.Minute)
	s.do(league.Member{}, func(e *league.Edit) error {
		for _, t := range e.Undecided() {
			progress.Delivered(e, league.Post{Kind: league.PostNotice, Tables: []int{t.ID}})
			progress.Delivered(e, league.Post{Kind: league.PostReport, Table: t.ID, Report: t.Confirmation.Report})
		}
		progress.Tick(e, nil)
		return nil
	})
	switch roll := s.IntN(10); {
	case len(s.Entrants()) == 0:
	case roll < 2 || len(s.Tables()) == 0 && !s.OpenPlay():
		s.moderate(pick(s, s.Entrants()...))
	case s.OpenPlay() && roll < 5:
		game := report.Game{Result: "draw", Table: report.NewGame}
		order := s.Perm(14)
		for _, i := range order[1:s.Settings().TableSize()] {
			game.Opponents = append(game.Opponents, member(i))
		}
		if s.IntN(4) > 0 {
			game.Result = s.winningText()
		}
		s.do(member(order[0]), func(e *league.Edit) error { return second(report.LogGame(e, game)) })
	case len(s.Undecided()) > 0 && roll < 9:
		s.play(pick(s, s.Undecided()...))
	case len(s.Tables()) > 0:
		s.play(pick(s, s.Tables()...))
	}
}

func (s *season) winningText() string {
	if s.Settings().Pods() {
		return "win"
	}
	return pick(s, "2-0", "2-1", "1-2", "1-0-1")
}

func (s *season) moderate(p *league.Entrant) {
	s.do(moderator, func(e *league.Edit) error {
		switch s.IntN(24) {
		case 0, 1:
			return roster.Drop(e, p, s.IntN(4) == 0)
		case 2, 3:
			return second(roster.AddPlayer(e, member(s.IntN(18))))
		case 4, 5:
			return roster.PlanNext(e, p, pick(s, league.SitsOut, league.AwardedBye))
		case 6:
			return roster.SetDeck(e, p, pick(s, "Burn", "Tron"))
		case 7:
			_, err := manage.StartPhase(e, manage.PhasePlan{Name: fmt.Sprint("Phase ", len(e.Phases())+1)})
			return err
		case 8:
			return manage.Undo(e)
		case 9:
			return manage.Swap(e, p, pick(s, s.Entrants()...), 0)
		case 10:
			return roster.Transfer(e, p, member(s.IntN(18)))
		case 11:
			return progress.Reopen(e)
		case 12, 13, 14:
			if e.Settings().Pods() {
				return progress.Cut(e, progress.CutRequest{Size: pick(s, 4, 7, 10), Force: true})
			}
			return progress.Cut(e, progress.CutRequest{Size: 2 + s.IntN(7), Style: pick(s, bracket.Single, bracket.Double), Force: true})
		}
		return second(progress.Pair(e, true))
	})
}

func (s *season) play(t *league.Table) {
	p := s.Entrant(pick(s, t.Seats...).Entrant)
	s.do(p.Member, func(e *league.Edit) error {
		switch s.IntN(20) {
		case 0:
			return report.Dispute(e, t, t.Confirmation.Report)
		case 1:
			return play.Propose(e, t, s.now.Add(time.Hour))
		case 2:
			return play.ClaimNoShow(e, t, pick(s, t.Seats...).Entrant)
		case 3:
			return play.AnswerNoShow(e, t, true)
		case 4:
			return play.ClearResult(e, t)
		case 5:
			return report.ToggleQueue(e)
		case 6, 7, 8, 9:
			return play.SetResult(e, t, league.Typed{Side: p.ID, Text: pick(s, "missed", "forfeit", "no-winner", "bye", "draw", s.winningText(), s.winningText())})
		case 10, 11, 12, 13, 14:
			return report.Confirm(e, t, t.Confirmation.Report)
		}
		return report.Submit(e, t, league.Typed{Text: s.winningText()})
	})
}

// eachMoment visits leagues of every kind, every few steps of their lives.
func eachMoment(t *testing.T, seeds int, visit func(*season)) {
	for _, kind := range kinds {
		t.Run(kind, func(t *testing.T) {
			for seed := range uint64(seeds) {
				s := newSeason(t, kind, seed)
				for step := range 300 {
					s.step()
					if err := s.validate(); err != nil {
						t.Fatalf("seed %d, step %d: %v\n%s", seed, step, err, written(t, WriteLeague, s.League))
					}
					if step%30 == 29 {
						visit(s)
					}
				}
			}
		})
	}
}

func written(t testing.TB, write func(io.Writer, *league.League) error, l *league.League) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out, l); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func mustRead(t testing.TB, text string, o Options) File {
	t.Helper()
	file, err := Read(strings.NewReader(text), o)
	if err != nil {
		t.Fatalf("%v\n%s", err, strings.ToValidUTF8(text[:min(len(text), 2000)], ""))
	}
	return file
}

func wantRefusal(t *testing.T, text string, o Options, want string) {
	t.Helper()
	_, err := Read(strings.NewReader(text), o)
	if _, refused := errors.AsType[phrase.Refusal](err); !refused || !strings.Contains(err.Error(), want) {
		t.Errorf("%q\ngot  %v\nwant a refusal with %q", text[:min(len(text), 200)], err, want)
	}
}

// adopt imports a file into a new league, as the bot does.
func adopt(t testing.TB, file File, now time.Time) (*season, error) {
	l := league.New(league.Header{Name: "Imported", Server: "1"}, settingsOf(t, "swiss"))
	err := progress.Apply(l, moderator, now, func(e *league.Edit) error { return restore.Adopt(e, file.Data) })
	return &season{l, rand.New(rand.NewPCG(1, 1)), t, now}, err
}

func adopted(t testing.TB, file File, now time.Time) *season {
	t.Helper()
	s, err := adopt(t, file, now)
	if err != nil {
		t.Fatal(err)
	}
	return s
}
