package storage

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/files/sheet"
	"podium/league/progress"
	"podium/storage/storagetest"
)

// The files in testdata were written by the first release, and are never edited. played-1 is six
// leagues played through its bot, once on SQLite and once on PostgreSQL, with what it made of them.
const (
	autumn = iota + 1 // finished, after a playoff
	winter            // round 2 of Swiss: a report, a dispute, an offer, an agreed time and a claim
	pods
	hall // open play
	cup  // two phases and a playoff
	quiet
)

var (
	played1    = readFixture("played-1")
	lastPlayed = time.Date(2027, 1, 12, 12, 0, 0, 0, time.UTC)
)

func sameState(t *testing.T, id int64, l *league.League) {
	t.Helper()
	state := fmt.Sprintln("next step", l.NextStep().Until.Format(time.RFC3339))
	for _, p := range l.Entrants() {
		if strikes := l.Strikes(p); strikes > 0 {
			state += fmt.Sprintln("strikes", p.Name, strikes)
		}
	}
	for _, table := range l.Tables() {
		if table.Disputed() {
			state += fmt.Sprintln("disputed", table.ID)
		}
	}
	// P06 has offered a time since their strike, which now clears it.
	equal(t, state, strings.Replace(played1.file(id, "state"), "strikes P06 1\n", "", 1))
}

func TestUpgradeKeepsResultsLogsAndSchedules(t *testing.T) {
	played1.each(t, func(t *testing.T, s subject) {
		for id := int64(autumn); id <= quiet; id++ {
			played1.sameExports(t, id, s.stored(id))
			sameState(t, id, league.FromData(s.stored(id)))
			equal(t, s.logText(id), played1.file(id, "log"))
		}
	})
}

func TestFilesOfVersion1(t *testing.T) {
	for id := int64(autumn); id <= quiet; id++ {
		old := must(sheet.Read(strings.NewReader(played1.file(id, "league.json")), sheet.Options{})).Data
		played1.sameExports(t, id, old)
		sameState(t, id, league.FromData(old))
		var again bytes.Buffer
		check(t, sheet.WriteLeague(&again, league.FromData(old)))
		equal(t, must(sheet.Read(&again, sheet.Options{})).Data, old)
	}
	text := played1.file(winter, "league.json")
	versionLast := strings.TrimSuffix(strings.Replace(text, `"version": 1,`, "", 1), "}\n") + `, "version": 1}`
	played1.sameExports(t, winter, must(sheet.Read(strings.NewReader(versionLast), sheet.Options{})).Data)
	for broken, cause := range map[string]string{
		strings.Replace(text, `"rival":7`, `"rival":70`, 1): "Table 8 has a report that is missing",
		strings.Replace(text, `"rival":7`, `"claims":7`, 1): `unknown field "claims"`,
		text[:len(text)-40]: "cut short",
	} {
		_, err := sheet.Read(strings.NewReader(broken), sheet.Options{})
		wantText(t, err, cause)
	}
}

func TestUpgradeKeepsWhatIsOutstanding(t *testing.T) {
	played1.each(t, func(t *testing.T, s subject) {
		l, day := league.FromData(s.stored(winter)), league.Window{From: lastPlayed, Ends: lastPlayed.Add(24 * time.Hour), Told: true}
		equal(t, l.Table(7).Reports, []league.Report{{ID: 5, Result: league.Won([]int{7, 12}, 12, 2, 1), At: lastPlayed, Backers: []int{12}}})
		equal(t, l.Table(7).Confirmation, league.Confirmation{Report: 5, Window: day})
		day.Over = day.Ends.Before(time.Now())
		equal(t, l.Table(9).Offer, league.Offer{By: 6, For: time.Date(2027, 1, 14, 19, 0, 0, 0, time.UTC), Answer: day})
		equal(t, l.Table(10).Proceedings, league.Proceedings{Agreed: time.Date(2027, 1, 15, 11, 0, 0, 0, time.UTC)})
		equal(t, l.Table(11).NoShows, []league.NoShow{{By: 1, Against: 9, Answer: day}})
		equal(t, [2]bool{l.Table(12).Deadline.Told, l.Entrant(1).Placed}, [2]bool{true, true})
		equal(t, must(s.Zone(s.ctx, l.Server, l.Entrant(4).Account)), "Asia/Tokyo")
		equal(t, must(s.Seasons(s.ctx, l.Server, l.Entrant(1).Account))[0].Badge, "champion")
		equal(t, len(must(s.Threads(s.ctx, winter))), 6)

		pod := s.stored(pods).Tables[1]
		equal(t, [][]int{pod.Reports[0].Backers, pod.Reports[1].Backers, pod.Objectors}, [][]int{{2, 10}, {11}, {6}})
		open := s.stored(hall)
		equal(t, [3]league.Kind{open.Tables[0].Kind, open.Tables[2].Kind, s.stored(cup).Tables[6].Kind}, [3]league.Kind{league.Logged, league.FromQueue, league.InPlayoff})
		equal(t, open.Season.Told, true)

		var kinds []league.PostKind
		for _, m := range must(s.MessagesOn(s.ctx, winter, Topic{Table: 8})) {
			kinds = append(kinds, m.Post.Kind)
		}
		equal(t, slices.Sorted(slices.Values(kinds)), []league.PostKind{league.PostDispute, league.PostReport, league.PostTable})

		kinds, l = nil, league.FromData(s.stored(quiet))
		for _, p := range must(s.Posts(s.ctx, quiet)) {
			kinds = append(kinds, p.Kind)
			equal(t, progress.Awaits(l, p.Post), p.Kind == league.PostTable || p.Kind == league.PostReport)
		}
		equal(t, kinds, []league.PostKind{league.PostPairings, league.PostTable, league.PostTable, league.PostReport, AllStale})

		s.do(winter, ruleAll, pair, finish)
		log, _, err := s.Log(s.ctx, autumn, 1, 1)
		check(t, err)
		equal(t, slices.Contains(log[0].Text.Args, l.Entrant(1).Named()), true) // so that a name can be erased
	})
}

// TestFormat1OpensWhole finds every value that is listed beside the first release's own fixture,
// but for the reports, posts and messages, which are now kept in other shapes.
func TestFormat1OpensWhole(t *testing.T) {
	path := storagetest.SQLite(t)
	copyFile(t, "testdata/format-1.db", path)
	s := open(t, path)
	equal(t, s.schema(), open(t, storagetest.SQLite(t)).schema()) // or a released migration was edited
	found := slices.Concat(
		leaves("leagues", reflect.ValueOf(must(s.Leagues(s.ctx, "server")))),
		leaves("seasons", reflect.ValueOf(must(s.Seasons(s.ctx, "server", player(1).Account)))),
		leaves("zone", reflect.ValueOf(must(s.Zone(s.ctx, "server", player(1).Account)))))
	for id := int64(1); id <= 2; id++ { // the third has a made-up value in each field, and is no league
		log, _, err := s.Log(s.ctx, id, 0, 1000)
		check(t, err)
		found = slices.Concat(found, leaves(fmt.Sprint("league", id), reflect.ValueOf(s.stored(id))), leaves(fmt.Sprint("log", id), reflect.ValueOf(log)))
	}
	moved := strings.NewReplacer(".Score.", ".", ".Deadline.Ends", ".Deadline", ".Cards", ".Threads", ".Confirm =", ".ConfirmHours =", ".Confirmation.Report", ".Report",
		fmt.Sprint(".bye = ", math.MinInt), ".bye = -1") // auto, since a bye can be worth -1
	listed := strings.Split(moved.Replace(strings.Join(found, "\n")), "\n")
	reshaped := regexp.MustCompile(`^(\w+3|posts|messages|draft)|\.(Reports\[|Posted |Thread )`)
	for line := range strings.Lines(string(must(os.ReadFile("testdata/format-1.txt")))) {
		if !reshaped.MatchString(line) && !slices.Contains(listed, strings.TrimSpace(line)) {
			t.Errorf("lost %s", line)
		}
	}
	s.do(1, ruleAll, finish)
	equal(t, s.stored(1).Finished, start)
}

func (s subject) schema() (statements []string) {
	check(s.t, s.reader.Table("sqlite_schema").Where("sql IS NOT NULL").Order("name").Pluck("sql", &statements).Error)
	return statements
}

func leaves(path string, v reflect.Value) (lines []string) {
	switch {
	case v.IsZero():
	case v.Type() == reflect.TypeFor[time.Duration](): // format 1 has whole hours
		return leaves(path, reflect.ValueOf(time.Duration(v.Int()).Hours()))
	case v.Kind() == reflect.Pointer:
		return leaves(path, v.Elem())
	case v.Kind() == reflect.Slice:
		for i := range v.Len() {
			lines = append(lines, leaves(fmt.Sprintf("%s[%d]", path, i), v.Index(i))...)
		}
	case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[time.Time]():
		for field, value := range v.Fields() {
			lines = append(lines, leaves(strings.TrimSuffix(path+"."+field.Name, ".Proceedings"), value)...)
		}
	default:
		return []string{fmt.Sprintf("%s = %v", path, v)}
	}
	return lines
}

func TestUpgradeRefusesUnknownFields(t *testing.T) {
	path := storagetest.SQLite(t)
	copyFile(t, "testdata/played-1.db", path)
	pool := must(sqlitePool(path, 1))
	must(pool.Exec(`UPDATE entrants SET data = json_set(data, '$.rating', 1500) WHERE league_id = 3 AND id = 2`))
	check(t, pool.Close())
	_, err := Open(t.Context(), path)
	wantText(t, err, `league 3: entrant 2: this release of Podium cannot read what is stored: json: unknown field "rating"`)
	equal(t, must(sqliteFormat(t.Context(), path)), 1)
}
