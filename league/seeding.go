package league

import (
	"slices"

	"podium/league/phrase"
)

// Tied reports whether only the last tiebreak separates two rows. Those of different groups must have come from one ordering.
func (s *Standings) Tied(a, b Standing) bool {
	if a.Group == b.Group {
		return s.Scoring.Tied(a.Player, b.Player)
	}
	return a.Place == b.Place && s.Scoring.Across().Decide(a.Player, b.Player).Step == len(s.Scoring.Chain)
}

// tiedOnTheLine lists every contender who is fully tied with one on the other side of a line under the first few.
func (s *Standings) tiedOnTheLine(contenders []Standing, size int) (tie []int) {
	if size == 0 || size >= len(contenders) {
		return nil
	}
	// Whoever is tied with anyone across the line is tied with the nearest, of all or of their group.
	lastIn, firstOut := map[Group]Standing{}, map[Group]Standing{}
	for _, row := range contenders[:size] {
		lastIn[row.Group] = row
	}
	for _, row := range slices.Backward(contenders[size:]) {
		firstOut[row.Group] = row
	}
	for i, row := range contenders {
		nearest, inGroup := contenders[size], firstOut
		if i >= size {
			nearest, inGroup = contenders[size-1], lastIn
		}
		if mate, found := inGroup[row.Group]; s.Tied(row, nearest) || found && row.Group != nearest.Group && s.Tied(row, mate) {
			tie = append(tie, row.Entrant.ID)
		}
	}
	return tie
}

// seed picks the seeds, and lists everyone in a full tie across the line. It reorders the contenders.
func (s *Standings) seed(contenders []Standing, request CutRequest) (seeds, tie []int, err error) {
	tie = s.tiedOnTheLine(contenders, request.Size)
	chosen := func(row Standing) bool {
		return slices.ContainsFunc(request.Advance, func(p *Entrant) bool { return p.ID == row.Entrant.ID })
	}
	for _, p := range request.Advance {
		if !slices.Contains(tie, p.ID) {
			return nil, nil, phrase.Refuse("%s is not in a full tie on the line, so the standings decide. Leave advance out.", p)
		}
		own := contenders[slices.IndexFunc(contenders, func(row Standing) bool { return row.Entrant.ID == p.ID })]
		tied := func(row Standing) bool { return s.Tied(row, own) }
		level := filter(contenders, tied)
		level = append(filter(level, chosen), filter(level, func(row Standing) bool { return !chosen(row) })...)
		for i, row := range contenders {
			if tied(row) {
				contenders[i], level = level[0], level[1:]
				contenders[i].Place = row.Place
			}
		}
	}
	if slices.ContainsFunc(contenders[request.Size:], chosen) {
		room := count(contenders[:request.Size], func(row Standing) bool { return slices.Contains(tie, row.Entrant.ID) })
		return nil, nil, phrase.Refuse("Only %s of the tied players can advance.", room)
	}
	return entrantIDs(s.keepApart(contenders[:request.Size], request.Style)), tie, nil
}

// checkNamedSeeds refuses seeds that a moderator cannot have meant.
func (l *League) checkNamedSeeds(request CutRequest) error {
	switch {
	case len(request.Advance) > 0:
		return phrase.Refuse("seeds already says who goes through. Leave advance out.")
	case request.Size != len(request.Seeds):
		return phrase.Refuse("seeds names %s {player|players}, and size is %s. Name them all, best first and with commas between, or leave size out.", len(request.Seeds), request.Size)
	}
	for i, p := range request.Seeds {
		if slices.Contains(request.Seeds[:i], p) {
			return phrase.Refuse("seeds names %s twice.", p)
		}
		if !p.Contends() {
			return phrase.Refuse("%s is not playing in %s at the moment. Add them with `/player add`, or leave them out of seeds.", p, l.Name)
		}
	}
	return nil
}

// checkSeeds tells the moderators if rescoring a phase would have changed the cut, or who went on to a later phase.
func (e *Edit) checkSeeds(phase int) {
	e.checkAdvanced(phase)
	playoff := e.Playoff()
	if playoff == nil || playoff.Named || e.Phase(phase).Playoff != nil {
		return
	}
	standings := e.Standings()
	rows := standings.across(filter(standings.Rows, func(row Standing) bool { return playoff.SeedOf(row.Entrant.ID) != 0 || row.Contends() }))
	seeds, moved := standings.keepApart(slices.Clone(rows[:min(len(rows), len(playoff.Seeds))]), playoff.Style), false
	for i, row := range seeds {
		// A moderator may have chosen among a full tie.
		at := slices.IndexFunc(rows, func(row Standing) bool { return row.Entrant.ID == playoff.Seeds[i] })
		moved = moved || at < 0 || !standings.Tied(row, rows[at])
	}
	if moved && !e.warnedOfSeeds {
		e.warnedOfSeeds = true
		e.callModerators(phrase.Say("With that change the seeds would have been: %s. The bracket stays as it is; `/round undo` takes the cut back.", e.Names(entrantIDs(seeds))))
	}
}
