package sheet

import (
	"cmp"
	"slices"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// firstPreset is the one that the file names for its first round, if any.
func firstPreset(played []*games.Game) settings.Preset {
	if len(played) == 0 {
		return ""
	}
	return slices.MinFunc(played, func(a, b *games.Game) int { return cmp.Or(int(a.Stage)-int(b.Stage), a.Round-b.Round) }).Preset
}

// settingsOf returns the settings of a game's phase. The options are for the file's first preset, and another has its own way of scoring.
func (b *builder) settingsOf(g *games.Game) *settings.Settings {
	if g.Preset == "" || g.Preset == b.firstPreset {
		return &b.settings
	}
	if b.otherPresets[g.Preset] == nil {
		s, _ := b.settings.WithPreset(string(g.Preset)) // the reader has checked the name
		b.otherPresets[g.Preset] = &s
	}
	return b.otherPresets[g.Preset]
}

func (b *builder) lastPhase() *league.Phase { return b.Data.Phases[len(b.Data.Phases)-1] }

// enterPhase starts a phase if a round names another than the one before.
func (b *builder) enterPhase(rd *round) {
	g, current := rd.games[0], b.lastPhase()
	switch {
	case g.Phase == "":
	case len(b.Data.Tables) == 0:
		current.Name = g.Phase
	case phrase.Plain(g.Phase) != phrase.Plain(current.Name):
		phase := b.addPhase(g.Phase)
		phase.Settings = *b.settingsOf(g)
		phase.Fresh = g.Fresh || !phase.Settings.SameKind(&current.Settings)
	}
}

func (b *builder) addPhase(name string) *league.Phase {
	phase := &league.Phase{ID: len(b.Data.Phases) + 1, Name: name, Settings: b.lastPhase().Settings}
	b.Data.Phases = append(b.Data.Phases, phase)
	return phase
}

// noteGroups puts the players of a game in the group that it names, for the whole of its phase.
func (b *builder) noteGroups(g *games.Game, t *league.Table) error {
	d := &b.lastPhase().Draw
	if g.Group != 0 && d.Groups == nil {
		d.Groups = make(league.Groups, len(b.Data.Entrants))
	}
	for i, seat := range t.Seats {
		switch known := d.Groups.Of(seat.Entrant); {
		case g.Group == 0:
		case known == 0:
			d.Groups[seat.Entrant-1] = g.Group
		case known != g.Group:
			return g.Of(g.Seats[i]).Refuse("%s is in group %s here, but in group %s before. A player has one group in a phase.",
				g.Seats[i].Player.Name, g.Group, known)
		}
	}
	return nil
}

// finishGroups gives each phase that has groups its settings, and keeps in those whose group only sat out the last rounds.
func (b *builder) finishGroups() error {
	d := &b.Data
	reached, played := map[league.Group]int{}, map[int]int{}
	for _, t := range d.Tables {
		groups := d.Phases[t.Phase-1].Draw.Groups
		for _, seat := range t.Seats {
			g := groups.Of(seat.Entrant)
			joinedLater := t.Solo() && t.Phase < len(d.Phases)
			if groups != nil && g == 0 && !joinedLater && t.Solo() && seat.Outcome == scoring.Missed { // they left before they had a group
				d.Entrants[seat.Entrant-1].Status = league.Dropped
				continue
			}
			if groups != nil && (g == 0 && !joinedLater || g != groups.Of(t.Seats[0].Entrant)) {
				return phrase.Refuse("Round %s is in a phase with groups, so %s needs one, and the same as their opponents.",
					t.Round, d.Entrants[seat.Entrant-1].Name)
			}
			if g != 0 && t.Phase == len(d.Phases) {
				reached[g], played[seat.Entrant] = t.Round, t.Round
			}
		}
	}
	for id, round := range played {
		if p := d.Entrants[id-1]; p.Status == league.Dropped && round == reached[b.lastPhase().Draw.Groups.Of(id)] {
			p.Status = league.Active
		}
	}
	for _, p := range d.Entrants {
		if groups := b.lastPhase().Draw.Groups; groups != nil && groups.Of(p.ID) == 0 && p.Status == league.Active {
			p.Status = league.Dropped // they have no part in the last phase, so no group to play on in
		}
	}
	for _, phase := range d.Phases {
		if err := b.fitSettings(phase); err != nil {
			return err
		}
	}
	return nil
}

// fitSettings does for a phase what its draw would have done, had its rounds been paired here.
func (b *builder) fitSettings(phase *league.Phase) error {
	s, groups, largest, rounds := &phase.Settings, phase.Draw.Groups, len(b.Data.Entrants), 0
	for _, r := range b.Data.Rounds {
		if r.Phase == phase.ID {
			rounds++
		}
	}
	switch {
	case rounds == 0:
		return nil
	case groups != nil:
		largest = slices.Max(groups.Sizes())
		s.GroupSize = min(max(largest, s.GroupSize, s.TableSize(), settings.MinGroupSize), settings.MaxGroupSize)
	case s.GroupSize > 0:
		s.GroupSize = 0
		b.note("The file has no group column for %s, so it has no groups.", phase.Name)
	}
	if s.EndsWhenAllHaveMet() && s.Rounds == 0 {
		s.Rounds = min(max(rounds, league.RoundRobinLength(largest)), league.MaxRounds)
	}
	return s.Check()
}

// narrowToGroups leaves behind whoever still plays, as a seed named by hand does, and was in no group of the last phase.
func (b *builder) narrowToGroups() {
	phase := b.lastPhase()
	d := &phase.Draw
	if d.Groups == nil || phase.ID == 1 ||
		!slices.ContainsFunc(b.Data.Entrants, func(p *league.Entrant) bool { return p.Status == league.Active && d.Groups.Of(p.ID) == 0 }) {
		return
	}
	for _, p := range b.Data.Entrants {
		if d.Groups.Of(p.ID) != 0 {
			d.Field = append(d.Field, p.ID)
		}
	}
}
