package league_test

import (
	"fmt"
	"slices"
	"testing"

	"podium/league"
	"podium/league/rules/bracket"
)

// firstMeetings counts, by stage, the pairs of groupmates who meet there if both win until then.
func firstMeetings(meet map[[2]int]int, groups []league.Group) []int {
	byStage := make([]int, 8)
	for pair, stage := range meet {
		if groups[pair[0]-1] == groups[pair[1]-1] {
			byStage[stage]++
		}
	}
	return byStage
}

// stagesMet plays a bracket out for each two seeds, who win until they meet.
func stagesMet(style bracket.Style, size int) map[[2]int]int {
	meet := map[[2]int]int{}
	for a := 1; a <= size; a++ {
		for b := 1; b < a; b++ {
			winners := map[int]int{}
			for id := 1; meet[[2]int{a, b}] == 0; id++ {
				slot := bracket.Build(style, size, winners).Slots[id-1]
				winners[id] = slot.Seeds[max(0, slices.Index(slot.Seeds, a), slices.Index(slot.Seeds, b))]
				if slices.Contains(slot.Seeds, a) && slices.Contains(slot.Seeds, b) {
					meet[[2]int{a, b}] = slot.Stage
				}
			}
		}
	}
	return meet
}

// latestMeetings tries every order of the groups from some seed on, but for those that move a bye.
func latestMeetings(meet map[[2]int]int, groups []league.Group, byes, from int) []int {
	best, end := firstMeetings(meet, groups), len(groups)
	if from < byes {
		end = byes
	}
	for i := from; i < end; i++ {
		if slices.Contains(groups[from:i], groups[i]) {
			continue
		}
		order := slices.Clone(groups)
		order[from], order[i] = order[i], order[from]
		if later := latestMeetings(meet, order, byes, from+1); slices.Compare(later, best) < 0 {
			best = later
		}
	}
	return best
}

func TestGroupmatesMeetAsLateAsTheBracketAllows(t *testing.T) {
	for size := 3; size <= 10; size++ {
		meet := stagesMet(bracket.Single, size)
		byes := size - 2*len(slices.DeleteFunc(bracket.Build(bracket.Single, size, nil).Slots, func(s bracket.Slot) bool { return s.Stage > 1 }))
		for seed := range uint64(4 * *seeds) {
			t.Run(fmt.Sprint(size, " ", seed), func(t *testing.T) {
				s := stir(t, fmt.Sprintf("swiss rounds=2 group-size=%d", 4+seed%3), seed, func(*season) {})
				contenders := s.Contenders()
				if len(contenders) < size {
					return
				}
				s.do(mod, sure(cut(size)))
				var groups []league.Group
				for i, id := range s.Playoff().Seeds {
					groups = append(groups, s.GroupOf(s.Entrant(id)))
					s.want(slices.ContainsFunc(contenders[:byes], func(row league.Standing) bool { return row.Entrant.ID == id }), i < byes)
				}
				s.want(firstMeetings(meet, groups), latestMeetings(meet, groups, byes, 0))
			})
		}
	}
}
