package bracket

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func favourite(slot Slot) int { return slot.Seeds[0] }
func underdog(slot Slot) int  { return slot.Seeds[len(slot.Seeds)-1] }

func openSlots(b *Bracket) []Slot {
	return slices.DeleteFunc(slices.Clone(b.Slots), func(slot Slot) bool { return !slot.Ready() || slot.Winner != 0 })
}

func playOut(style Style, size int, pick func(Slot) int) *Bracket {
	winners := map[int]int{}
	for {
		b := Build(style, size, winners)
		open := openSlots(b)
		if len(open) == 0 {
			return b
		}
		for _, slot := range open {
			winners[slot.ID] = pick(slot)
		}
	}
}

// tables writes a bracket as "1-4 2-3 | 1-2", with a bar between stages.
func tables(b *Bracket) string {
	var words []string
	for i, slot := range b.Slots {
		if i > 0 && slot.Stage != b.Slots[i-1].Stage {
			words = append(words, "|")
		}
		words = append(words, strings.ReplaceAll(strings.Trim(fmt.Sprint(slot.Seeds), "[]"), " ", "-"))
	}
	return strings.Join(words, " ")
}

func TestTablesWhenFavouritesWin(t *testing.T) {
	const top16 = "1-8-9-16 2-7-10-15 3-6-11-14 4-5-12-13 | 1-2-3-4"
	for _, c := range []struct {
		style Style
		size  int
		want  string
	}{
		{Single, 2, "1-2"},
		{Single, 6, "4-5 3-6 | 1-4 2-3 | 1-2"},
		{Single, 8, "1-8 4-5 2-7 3-6 | 1-4 2-3 | 1-2"},
		{Double, 2, "1-2 | 1-2"},
		{Double, 3, "2-3 | 1-2 | 2-3 | 1-2"},
		{Double, 6, "4-5 3-6 | 1-4 2-3 | 1-2 3-5 4-6 | 3-4 | 2-3 | 1-2"},
		{Double, 8, "1-8 4-5 2-7 3-6 | 1-4 2-3 5-8 6-7 | 1-2 3-5 4-6 | 3-4 | 2-3 | 1-2"},
		{Pods, 4, "1-2-3-4"},
		{Pods, 7, "4-5-6-7 | 1-2-3-4"},
		{Pods, 10, "3-6-7-10 4-5-8-9 | 1-2-3-4"},
		{Pods, 13, "2-7-8-13 3-6-9-12 4-5-10-11 | 1-2-3-4"},
		{Pods, 16, top16},
		{Pods, 40, "9-24-25-40 10-23-26-39 11-22-27-38 12-21-28-37 13-20-29-36 14-19-30-35 15-18-31-34 16-17-32-33 | " + top16},
		{Pods, 64, "1-32-33-64 2-31-34-63 3-30-35-62 4-29-36-61 5-28-37-60 6-27-38-59 7-26-39-58 8-25-40-57 " +
			"9-24-41-56 10-23-42-55 11-22-43-54 12-21-44-53 13-20-45-52 14-19-46-51 15-18-47-50 16-17-48-49 | " + top16},
	} {
		if got := tables(playOut(c.style, c.size, favourite)); got != c.want {
			t.Errorf("%s %d:\n got %s\nwant %s", c.style, c.size, got, c.want)
		}
	}
}

func TestPodsAreSeededAgainByRank(t *testing.T) {
	got := tables(playOut(Pods, 40, underdog))
	if want := "| 1-8-33-40 2-7-34-39 3-6-35-38 4-5-36-37 | 37-38-39-40"; !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end %s", got, want)
	}
	got = tables(Build(Pods, 40, map[int]int{1: 40}))
	if want := "| 1-8-0-0 2-7-0-0 3-6-0-0 4-5-0-0 | 0-0-0-0"; !strings.HasSuffix(got, want) {
		t.Errorf("with one result got %s, want it to end %s", got, want)
	}
}

func TestNamesAndBadges(t *testing.T) {
	for _, c := range []struct {
		b             *Bracket
		names, badges string
	}{
		{playOut(Single, 9, favourite), "Round of 16,Quarterfinal,Semifinal,Final", "Champion,Finalist,Top 4,Top 4,Top 8,Top 8,Top 8,Top 8,Top 9"},
		{Build(Single, 4, map[int]int{1: 4}), "Semifinal,Final", "Top 4,,,"},
		{playOut(Pods, 7, underdog), "Semifinal,Final", "Finalist,Finalist,Finalist,Top 7,Top 7,Top 7,Champion"},
		{
			playOut(Double, 6, favourite),
			"Winners' round 1,Winners' round 2,Winners' final,Losers' round 1,Losers' round 2,Losers' final,Final",
			"Champion,Finalist,Top 3,Top 4,Top 6,Top 6",
		},
		{Build(Double, 2, map[int]int{1: 1, 2: 2}), "Winners' final,Final,Second final", ","},
		{Build(Double, 2, map[int]int{1: 1, 2: 2, 3: 2}), "Winners' final,Final,Second final", "Finalist,Champion"},
	} {
		var names, badges []string
		for _, slot := range c.b.Slots {
			names = append(names, slot.Name.String())
		}
		for seed := 1; seed <= c.b.Size; seed++ {
			badges = append(badges, c.b.Badge(seed).String())
		}
		if got := strings.Join(slices.Compact(names), ","); got != c.names {
			t.Errorf("names are %s, want %s", got, c.names)
		}
		if got := strings.Join(badges, ","); got != c.badges {
			t.Errorf("badges are %s, want %s", got, c.badges)
		}
	}
}

func TestImpossibleWinnersAreIgnored(t *testing.T) {
	got := Build(Single, 3, map[int]int{1: 1, 2: 1, 9: 2})
	if want := Build(Single, 3, nil); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestDependents(t *testing.T) {
	for _, c := range []struct {
		style    Style
		size, id int
		want     []int
	}{
		{Single, 8, 3, []int{6, 7}},
		{Single, 8, 7, nil},
		{Double, 4, 1, []int{3, 4, 5, 6}},
		{Double, 4, 4, []int{5, 6}},
		{Pods, 40, 2, []int{9, 10, 11, 12, 13}},
	} {
		if got := Build(c.style, c.size, nil).Dependents(c.id); !slices.Equal(got, c.want) {
			t.Errorf("%s %d: slot %d has dependents %v, want %v", c.style, c.size, c.id, got, c.want)
		}
	}
}

func TestEveryCutPlaysToOneChampion(t *testing.T) {
	for style, lives := range map[Style]int{Single: 1, Double: 2, Pods: 1} {
		for _, size := range Sizes(style) {
			t.Run(fmt.Sprint(style, size), func(t *testing.T) {
				for seed := range uint64(4) {
					playAtRandom(t, style, size, lives, rand.New(rand.NewPCG(seed, uint64(size))))
				}
			})
		}
	}
}

// playAtRandom reports one result at a time, in any order that is possible.
func playAtRandom(t *testing.T, style Style, size, lives int, random *rand.Rand) {
	winners, losses := map[int]int{}, map[int]int{}
	b := Build(style, size, nil)
	for open := openSlots(b); len(open) > 0; open = openSlots(b) {
		if b.Champion() != 0 {
			t.Fatalf("a champion with tables open: %s", tables(b))
		}
		slot := open[random.IntN(len(open))]
		winners[slot.ID] = slot.Seeds[random.IntN(len(slot.Seeds))]
		next := Build(style, size, winners)
		checkOnlyDependentsChange(t, b, next, slot.ID)
		for _, seed := range slot.Seeds {
			if seed != winners[slot.ID] {
				losses[seed]++
			}
			if out := losses[seed] == lives || seed == next.Champion(); out != (next.Badge(seed) != "") {
				t.Fatalf("seed %d has %d losses and the badge %q", seed, losses[seed], next.Badge(seed))
			}
		}
		b = next
	}
	for seed := 1; seed <= size; seed++ {
		if (seed == b.Champion()) != (losses[seed] < lives) || losses[seed] > lives {
			t.Fatalf("seed %d lost %d times and the champion is %d", seed, losses[seed], b.Champion())
		}
	}
	checkStages(t, b)
	checkTopBadges(t, b)
}

func checkOnlyDependentsChange(t *testing.T, before, after *Bracket, played int) {
	dependents := before.Dependents(played)
	for i, was := range before.Slots {
		now := after.Slots[i]
		if now.Name.String() != was.Name.String() || now.Stage != was.Stage || !slices.Equal(now.Feeders, was.Feeders) ||
			!slices.Equal(now.Seeds, was.Seeds) && (was.Ready() || !slices.Contains(dependents, was.ID)) {
			t.Fatalf("slot %d changed %+v to %+v", played, was, now)
		}
	}
}

func checkStages(t *testing.T, b *Bracket) {
	lastStage, stage := map[int]int{}, 1
	for i, slot := range b.Slots {
		if slot.ID != i+1 || !slices.IsSorted(slot.Seeds) || slot.Stage != stage && slot.Stage != stage+1 {
			t.Fatalf("slot %d, after stage %d, is %+v", i+1, stage, slot)
		}
		stage = slot.Stage
		for _, feeder := range slot.Feeders {
			if b.Slots[feeder-1].Stage >= stage {
				t.Fatalf("%+v is not after its feeder %d", slot, feeder)
			}
		}
		for _, seed := range slot.Seeds {
			if lastStage[seed] == stage {
				t.Fatalf("seed %d plays twice in stage %d", seed, stage)
			}
			lastStage[seed] = stage
		}
	}
}

// checkTopBadges checks that exactly N players have "Top N" or better.
func checkTopBadges(t *testing.T, b *Bracket) {
	tops := make([]int, b.Size)
	for i := range tops {
		fmt.Sscanf(b.Badge(i+1).String(), "Top %d", &tops[i]) //nolint:errcheck // Better badges stay 0.
	}
	slices.Sort(tops)
	for _, top := range tops {
		if asGood, _ := slices.BinarySearch(tops, top+1); top != 0 && asGood != top {
			t.Fatalf("%d players are Top %d or better", asGood, top)
		}
	}
}

func TestOneMatchIsTheLosersFinal(t *testing.T) {
	for _, size := range Sizes(Double)[1:] { // two players have no losers' side
		slots := Build(Double, size, nil).Slots
		named := slices.DeleteFunc(slices.Clone(slots), func(slot Slot) bool { return slot.Name.String() != "Losers' final" })
		if len(named) != 1 || named[0].ID != len(slots)-1 {
			t.Errorf("with %d players, the losers' final is %+v", size, named)
		}
	}
}
