package league_test

import (
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
	mod  = "Mod"
	bot  = ""
)

// saturday is two days and ten hours before the first "mon 19:00".
var saturday = time.Date(2027, 1, 2, 9, 0, 0, 0, time.UTC)

// Whether every edit of a season is checked, which a large one takes too long for.
const checked, unchecked = true, false

type operation = func(*league.Edit) error

// A season is a league with a clock, played by people known by their names.
type season struct {
	*league.League
	t       testing.TB
	now     time.Time
	outages []league.Outage
	last    league.Changes
	posts   []league.Post // since the last forget
	saved   *store        // nil skips the checks on every edit

	outbox []league.Post
	lost   func(league.Post) bool // which posts fail to arrive, for now

	onEdit     func(actor string, changes league.Changes)
	onDelivery func(league.Post)
}

// start founds a league with players A, B, C and so on. Its rules are a preset and key=value settings.
func start(t testing.TB, players int, rules string) *season {
	t.Helper()
	return startSeeded(t, players, rules, 1, checked)
}

func startSeeded(t testing.TB, players int, rules string, seed uint64, checks bool) *season {
	t.Helper()
	header := league.Header{Server: "1", Channel: "2", Name: "League", Seed: seed}
	s := &season{League: league.New(header, mustSettings(t, rules)), t: t, now: saturday}
	if checks {
		s.saved = storeOf(s.League)
	}
	s.do(mod, manage.Found)
	for i := range players {
		s.do(nameOf(i), register)
	}
	return s
}

func settingsFrom(rules string) (settings.Settings, error) {
	words := strings.Fields(rules)
	chosen, err := settings.New(words[0])
	if err != nil {
		return chosen, err
	}
	var assignments []settings.Assignment
	for _, word := range words[1:] {
		key, value, _ := strings.Cut(word, "=")
		assignments = append(assignments, settings.Assignment{Key: key, Value: value})
	}
	return chosen.With(assignments...)
}

func mustSettings(t testing.TB, rules string) settings.Settings {
	t.Helper()
	chosen, err := settingsFrom(rules)
	if err != nil {
		t.Fatal(err)
	}
	return chosen
}

func nameOf(i int) string {
	if i < 26 {
		return string(rune('A' + i))
	}
	return fmt.Sprintf("P%d", i+1)
}

func member(name string) league.Member {
	if name == bot {
		return league.Member{}
	}
	account := strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(name))), 10)
	return league.Member{Account: account, Name: name, Username: strings.ToLower(name)}
}

func (s *season) player(name string) *league.Entrant { return s.ByAccount(member(name).Account) }

// try makes one edit, and then delivers its posts.
func (s *season) try(who string, op operation) error {
	s.t.Helper()
	changes, err := s.apply(who, op)
	if err == nil {
		s.deliver()
		s.last = changes
	}
	return err
}

func (s *season) apply(who string, op operation) (changes league.Changes, _ error) {
	s.t.Helper()
	e, err := progress.Draft(s.League, member(who), s.now, op)
	s.checkSaved("a draft")
	if err != nil {
		return changes, err
	}
	changes = e.Changes()
	s.save(changes)
	e.Commit()
	s.checkCommitted()
	s.posts, s.outbox = append(s.posts, changes.Posts...), append(s.outbox, changes.Posts...)
	if s.onEdit != nil {
		s.onEdit(who, changes)
	}
	return changes, nil
}

// deliver sends what it can of the outbox, in order, as the bot would.
func (s *season) deliver() {
	s.t.Helper()
	var kept []league.Post
	for len(s.outbox) > 0 {
		post := s.outbox[0]
		switch s.outbox = s.outbox[1:]; {
		case !post.Expires.IsZero() && !post.Expires.After(s.now):
		case s.lost != nil && s.lost(post):
			kept = append(kept, post)
		default:
			if s.onDelivery != nil {
				s.onDelivery(post)
			}
			if progress.Awaits(s.League, post) {
				s.want(errorOf(s.apply(bot, func(e *league.Edit) error { progress.Delivered(e, post); return nil })), nil)
			}
		}
	}
	s.outbox = kept
}

// mute makes posts of some kinds fail, or else of all.
func (s *season) mute(kinds ...league.PostKind) *season {
	s.lost = func(p league.Post) bool { return len(kinds) == 0 || slices.Contains(kinds, p.Kind) }
	return s
}

func (s *season) unmute() { s.t.Helper(); s.lost = nil; s.deliver() }

func (s *season) do(who string, op operation) {
	s.t.Helper()
	if err := s.try(who, op); err != nil {
		s.t.Fatalf("%s: %v", who, err)
	}
}

func (s *season) refused(who string, op operation, saying string) {
	s.t.Helper()
	wantError[phrase.Refusal](s.t, s.try(who, op), saying)
}

// asked expects a question, and answers yes.
func (s *season) asked(who string, op operation, saying string) {
	s.t.Helper()
	wantError[league.Question](s.t, s.try(who, op), saying)
	s.do(who, sure(op))
}

func wantError[Kind error](t testing.TB, err error, saying string) {
	t.Helper()
	if kind, ok := errors.AsType[Kind](err); !ok || !strings.Contains(err.Error(), saying) {
		t.Fatalf("got %T %q, want %T saying %q", err, fmt.Sprint(err), kind, saying)
	}
}

func (s *season) want(got, want any) {
	s.t.Helper()
	if !reflect.DeepEqual(got, want) {
		s.t.Fatalf("got %v, want %v", got, want)
	}
}

// wait lets time pass with the bot up, ticking whenever the league asks to be woken.
func (s *season) wait(length time.Duration) { s.t.Helper(); s.until(s.now.Add(length)) }

func (s *season) until(end time.Time) {
	s.t.Helper()
	for !s.Over() && !s.Due.IsZero() && !s.Due.After(end) {
		if s.Due.After(s.now) {
			s.now = s.Due
		}
		s.tick()
	}
	s.now = end
}

func (s *season) tick() {
	s.t.Helper()
	s.do(bot, s.ticking)
	if !s.Over() && !s.Due.IsZero() && !s.Due.After(s.now) { // a finished league is due for its next season
		s.t.Fatalf("after a tick at %v the league is due at %v", s.now, s.Due)
	}
}

func (s *season) ticking(e *league.Edit) error { progress.Tick(e, s.outages); return nil }

// outage lets time pass with the bot down.
func (s *season) outage(length time.Duration) {
	s.t.Helper()
	s.outages = append(s.outages, league.Outage{From: s.now, To: s.now.Add(length)})
	s.now = s.now.Add(length)
	s.tick()
}

// jumpAhead has the clock run one tick a year ahead, and then be put right.
func (s *season) jumpAhead() {
	s.t.Helper()
	now := s.now
	s.now = now.AddDate(1, 0, 0)
	s.tick()
	s.now = now
	s.do(bot, rewind)
}

// weekly schedules Monday evenings, and waits for round 1.
func (s *season) weekly() *season {
	s.t.Helper()
	s.do(mod, schedule(manage.ScheduleChange{Pairings: "mon 19:00", Zone: "UTC"}))
	s.until(s.NextPairing)
	return s
}

func (s *season) paired() *season { s.t.Helper(); s.do(mod, pair); return s }

func (s *season) untilDeadline() { s.t.Helper(); s.until(s.OpenRound().Deadline) }

// table is a table of the latest round, by its number.
func (s *season) table(number int) *league.Table { return s.TablesIn(s.LastRound())[number-1] }

func (s *season) names(ids []int) (names []string) {
	for _, id := range ids {
		names = append(names, s.Entrant(id).Name)
	}
	return names
}

func (s *season) match(number int) (t *league.Table, a, b string) {
	t = s.table(number)
	at := s.names(t.Present())
	return t, at[0], at[1]
}

func (s *season) firstPod() (t *league.Table, a, b, c, d string) {
	t = s.table(1)
	at := s.names(t.Present())
	return t, at[0], at[1], at[2], at[3]
}

// play has one seat report a win and all the others confirm it.
func (s *season) play(t *league.Table, seat int) {
	s.t.Helper()
	at := s.names(t.Present())
	s.do(at[seat], reporting(t, s.win()))
	for _, name := range slices.Delete(at, seat, seat+1) {
		s.do(name, confirm(version(t, 0)))
	}
}

func (s *season) win() string {
	if s.Settings().Pods() {
		return "win"
	}
	return fmt.Sprintf("%d-0", s.Settings().WinsNeeded())
}

// playRound has the first seat win each unreported table of the latest round, but for some.
func (s *season) playRound(except ...*league.Table) {
	s.t.Helper()
	for _, t := range s.Unreported(s.LastRound()) {
		if !slices.Contains(except, t) {
			s.play(t, 0)
		}
	}
}

// outcomes spells a table's seats: "win loss", with "-" for an unsettled one.
func outcomes(t *league.Table) string {
	var words []string
	for _, seat := range t.Seats {
		if seat.Outcome == scoring.Unsettled {
			words = append(words, "-")
		} else {
			words = append(words, seat.Outcome.String())
		}
	}
	return strings.Join(words, " ")
}

// history spells a player's outcomes, round by round.
func (s *season) history(name string) string {
	row := &league.Table{}
	for _, t := range s.TablesOf(s.player(name)) {
		row.Seats = append(row.Seats, *t.Seat(s.player(name).ID))
	}
	return outcomes(row)
}

func (s *season) points(name string) int {
	row, _ := s.Standings().Of(s.player(name))
	return int(row.Points)
}

func spell(standings *league.Standings) (lines []string) {
	for _, row := range standings.Rows {
		lines = append(lines, fmt.Sprint(row.Rank, row.Entrant.ID, row.Unranked, *row.Row))
	}
	return lines
}

func (s *season) forget() { s.posts = nil }

// posted lists the new posts of a kind.
func (s *season) posted(kind league.PostKind) []league.Post {
	return slices.DeleteFunc(slices.Clone(s.posts), func(p league.Post) bool { return p.Kind != kind })
}

func (s *season) notices() (said []string) {
	for _, post := range s.posted(league.PostNotice) {
		said = append(said, post.Text.String())
	}
	return said
}

// told returns the notice that says something.
func (s *season) told(saying string) league.Post {
	s.t.Helper()
	at := slices.IndexFunc(s.notices(), func(text string) bool { return strings.Contains(text, saying) })
	if at < 0 {
		s.t.Fatalf("no notice says %q among %q", saying, s.notices())
	}
	return s.posted(league.PostNotice)[at]
}
