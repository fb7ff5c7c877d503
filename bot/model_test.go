package bot_test

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
)

var (
	modelSeasons = flag.Int("seasons", len(leagueKinds), "how many seasons TestModel plays")
	modelFirst   = flag.Int("first-season", 0, "the seed of the first of them")
	modelTrace   = flag.Bool("trace", false, "print all of a season that fails, and not only the table at fault")
)

// TestModel plays whole seasons under settings drawn at random. Its people know what really happened at each
// table, and act only through Discord, among outages, failed posts, slips and silence. It asserts that:
//
//   - every result that counts is the true one, and silence costs only those who were told (model_audit_test.go);
//   - nothing waits in silence, and the dates shown come true (model_promises_test.go);
//   - a command that is advised is not refused (model_advice_test.go);
//   - the exported files say what happened (model_files_test.go, model_points_test.go).
//
// To run more seasons, or to read one:
//
//	go test ./bot -run TestModel -seasons 500
//	go test ./bot -run TestModel -seasons 1 -first-season 417 -trace
func TestModel(t *testing.T) {
	t.Parallel()
	var lock sync.Mutex
	played, tally := 0, map[string]int{}
	for seed := *modelFirst; seed < *modelFirst+*modelSeasons; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := newModel(t, seed)
			m.play()
			lock.Lock()
			defer lock.Unlock()
			played++
			for what, count := range m.tally {
				tally[what] += count
			}
		})
	}
	t.Cleanup(func() { auditTally(t, played, tally) })
}

// modelStaples happen in any run that has every kind of league.
var modelStaples = []string{
	"true result in rounds", "true result in open play", "true result in the playoff", "table decided by silence", "question answered",
	"Saved in the channel", "Saved in the thread", "Saved by button", "Saved by naming the others", "Confirm", "Time proposed", "ruling",
	"bonus", "outage or restart", "date kept", "advice tried",
}

// An unknowable is a way in which a league can differ from the truth with no sign that a bot could see.
type unknowable struct {
	what      string
	perSeason float64 // as measured; a run with clearly more fails
}

var (
	uncorrectedSlip   = unknowable{"a mistyped result that nobody put right before the finish", 0.003}
	unclaimedAbsence  = unknowable{"an absentee scored with their pod, as no claim was made or none had its time", 0.065}
	loggedAgain       = unknowable{"a game that was logged again days later, or with another winner, was taken for a new one", 0.003}
	reportedTooLate   = unknowable{"a report for a closed table, with no sign of that, went to the sender's only other table", 0.41}
	takenForQueued    = unknowable{"a report of an earlier game went to the sender's table from the queue", 0.045}
	takenForConfirmed = unknowable{"a game was taken to confirm a pending one with the same players and result", 0.015}

	unknowables = []unknowable{uncorrectedSlip, unclaimedAbsence, loggedAgain, reportedTooLate, takenForQueued, takenForConfirmed}
)

// auditTally lists what happened under -v, and holds the run as a whole to its staples and its caps.
func auditTally(t *testing.T, seasons int, tally map[string]int) {
	for _, what := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%6d %s", tally[what], what)
	}
	for _, what := range modelStaples {
		if tally[what] == 0 && seasons >= len(leagueKinds) {
			t.Errorf("no season had this, so the players may no longer understand the bot: %s", what)
		}
	}
	for _, u := range unknowables {
		usual := u.perSeason * float64(seasons)
		most := int(usual + 5*math.Sqrt(usual) + 5) // room for chance, as cases come in clusters
		if tally[u.what] > most {
			t.Errorf("%d times in %d seasons, where %d is the most: %s", tally[u.what], seasons, most, u.what)
		}
	}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func shuffled[T any](random *rand.Rand, items []T) []T {
	items = slices.Clone(items)
	random.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items
}
