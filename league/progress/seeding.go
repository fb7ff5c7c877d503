package progress

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// seed picks the seeds, and lists everyone in a full tie across the line. It reorders the contenders.
func seed(s *league.Standings, contenders []league.Standing, request CutRequest) (seeds, tie []int, err error) {
	tie = s.TiedOnTheLine(contenders, request.Size)
	chosen := func(row league.Standing) bool {
		return slices.ContainsFunc(request.Advance, func(p *league.Entrant) bool { return p.ID == row.Entrant.ID })
	}
	for _, p := range request.Advance {
		if !slices.Contains(tie, p.ID) {
			return nil, nil, phrase.Refuse("%s is not in a full tie on the line, so the standings decide. Leave advance out.", p)
		}
		own := contenders[slices.IndexFunc(contenders, func(row league.Standing) bool { return row.Entrant.ID == p.ID })]
		tied := func(row league.Standing) bool { return s.Tied(row, own) }
		level := lists.Filter(contenders, tied)
		level = append(lists.Filter(level, chosen), lists.Filter(level, func(row league.Standing) bool { return !chosen(row) })...)
		for i, row := range contenders {
			if tied(row) {
				contenders[i], level = level[0], level[1:]
				contenders[i].Place = row.Place
			}
		}
	}
	if slices.ContainsFunc(contenders[request.Size:], chosen) {
		room := lists.Count(contenders[:request.Size], func(row league.Standing) bool { return slices.Contains(tie, row.Entrant.ID) })
		return nil, nil, phrase.Refuse("Only %s of the tied players can advance.", room)
	}
	return league.EntrantIDs(s.KeepApart(contenders[:request.Size], request.Style)), tie, nil
}

// checkNamedSeeds refuses seeds that a moderator cannot have meant.
func checkNamedSeeds(l *league.League, request CutRequest) error {
	switch {
	case len(request.Advance) > 0:
		return phrase.Refuse("seeds already says who goes through. Leave advance out.")
	case request.Size != len(request.Seeds):
		return phrase.Refuse("seeds names %s {player|players}, and size is %s. "+
			"Name them all, best first and with commas between, or leave size out.", len(request.Seeds), request.Size)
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
