package sheet

import (
	"cmp"
	"fmt"
	"slices"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
)

// addPlayoff adds the rows after the cut, as a bracket if they are one that Podium would have played.
func (b *builder) addPlayoff(rounds []*round) {
	d := &b.Data
	var tables []*league.Table
	appears := map[int]bool{}
	for i, rd := range rounds {
		for _, t := range b.tables(rd) {
			for _, p := range b.players(t) {
				appears[p.ID], p.Status = true, league.Active
			}
			t.Kind, t.Round = league.InPlayoff, len(d.Rounds)+i+1
			if !t.Solo() { // a bracket has no table for a bye
				tables = append(tables, t)
			}
		}
	}
	name := rounds[0].games[0].Phase
	if !b.results.Native {
		b.How = append(b.How, phrase.Say("The playoff has %s {game|games}, which the standings leave out.", len(tables)))
	}
	if len(d.Rounds) > 0 {
		d.Rounds[len(d.Rounds)-1].Open = false
	}
	b.narrowToGroups()
	seedings := seedings(league.FromData(*d), b.entered, appears)
	if first := rounds[0].games[0]; first.Preset != "" && first.Preset != b.lastPhase().Settings.Preset {
		// The cut came in a phase that had had no round. A fresh one leaves the table to be ranked as it was played.
		phase := b.addPhase("Before the cut")
		phase.Settings, phase.Fresh = *b.settingsOf(first), true
	}
	playoff := findBracket(seedings, b.styles(b.results.Bracket, len(appears), len(tables)), tables, len(d.Rounds))
	if playoff == nil {
		playoff = &league.Playoff{Seeds: seedings[0]}
		b.Notes = append(b.Notes, phrase.Say("The playoff's rows fit no bracket that Podium plays, "+
			"so they are kept as results and no further tables follow from them."))
	}
	if name == "" || name == d.Phases[len(d.Phases)-1].Name {
		name = fmt.Sprintf("Top %d", len(playoff.Seeds))
	}
	b.addPhase(name).Playoff = playoff
	for _, t := range tables {
		b.add(t)
	}
}

func (b *builder) styles(stated bracket.Style, players, tables int) []bracket.Style {
	switch {
	case b.lastPhase().Settings.Pods():
		return []bracket.Style{bracket.Pods}
	case cmp.Or(stated, b.lastPhase().Settings.CutStyle()) == bracket.Double:
		return []bracket.Style{bracket.Double, bracket.Single}
	case players == 4 && tables == 4: // a match for third place, which would also pass for the start of a losers' side
		return nil
	}
	return []bracket.Style{bracket.Single, bracket.Double}
}

// seedings lists the likely seeds, likeliest first: those that the file states; the top of the
// standings down to the last who appears, as seeds with a bye may not have yet; only those who appear.
func seedings(l *league.League, people []*person, appears map[int]bool) [][]int {
	var stated, top, seen []int
	seeded := slices.DeleteFunc(slices.Clone(people), func(p *person) bool { return p.Seed == games.Blank })
	slices.SortStableFunc(seeded, func(a, b *person) int { return a.Seed - b.Seed })
	covered := 0
	for _, p := range seeded {
		stated = append(stated, p.entrant.ID)
		if appears[p.entrant.ID] {
			covered++
		}
	}
	for _, row := range l.Standings().Rows {
		id := row.Entrant.ID
		if len(seen) < len(appears) && !row.Entrant.Left() {
			top = append(top, id)
		}
		if appears[id] {
			seen = append(seen, id)
		}
	}
	if covered == len(appears) {
		return [][]int{stated, seen, top}
	}
	return [][]int{seen, top}
}

func findBracket(seedings [][]int, styles []bracket.Style, tables []*league.Table, roundsBefore int) *league.Playoff {
	for _, seeds := range seedings {
		for _, style := range styles {
			playoff := &league.Playoff{Style: style, Seeds: seeds}
			if slices.Contains(bracket.Sizes(style), len(seeds)) && fit(playoff, tables, roundsBefore) {
				return playoff
			}
		}
	}
	return nil
}

// fit replays the tables in a bracket. If each finds its slot, it puts them there.
func fit(playoff *league.Playoff, tables []*league.Table, roundsBefore int) bool {
	fitted, winners := make([]league.Table, 0, len(tables)), map[int]int{}
	for _, original := range tables {
		t := *original
		t.Seats = slices.SortedFunc(slices.Values(t.Seats), func(a, b league.Seat) int {
			return playoff.SeedOf(a.Entrant) - playoff.SeedOf(b.Entrant)
		})
		slots := bracket.Build(playoff.Style, len(playoff.Seeds), winners).Slots
		at := slices.IndexFunc(slots, func(slot bracket.Slot) bool {
			_, taken := winners[slot.ID]
			return !taken && slot.Ready() && slices.EqualFunc(slot.Seeds, t.Seats, func(seed int, seat league.Seat) bool {
				return playoff.Seeds[seed-1] == seat.Entrant
			})
		})
		winner := t.Result().Winner()
		if t.Result().Drawn() && playoff.Style == bracket.Pods {
			winner = t.Seats[slices.IndexFunc(t.Seats, func(seat league.Seat) bool { return seat.Outcome == scoring.Draw })].Entrant
		}
		if at < 0 || t.Settled() && winner == 0 {
			return false
		}
		slot := slots[at]
		t.Slot, t.Round = slot.ID, roundsBefore+slot.Stage
		t.Number = 1 + at - slices.IndexFunc(slots, func(first bracket.Slot) bool { return first.Stage == slot.Stage })
		winners[slot.ID] = playoff.SeedOf(winner)
		fitted = append(fitted, t)
	}
	for i, t := range fitted {
		*tables[i] = t
	}
	return true
}
