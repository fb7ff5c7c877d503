package progress

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// rotate gives the open rounds, or this week, their rotating bonuses, and says so unless a new post does.
func rotate(e *league.Edit) {
	p := e.CurrentPhase()
	if p.Settings.RotatingBonuses == 0 && len(p.Rotations) == 0 || e.PastRegularPlay() {
		return
	}
	if number := e.WeekAt(e.Now); e.OpenPlay() {
		if !e.Season.Over && drawBonuses(e, p, number) {
			tellDrawn(e, league.PostOpening, phrase.Say("Rotating bonuses until %s: %s.", e.WeekEnd(number), league.ListBonuses(p.Drawn(number))))
		}
		return
	}
	p.Rotations = lists.Filter(p.Rotations, func(r league.Rotation) bool { return r.Period <= e.LastRound() })
	for _, r := range e.SelectRounds().Where(func(r *league.Round) bool { return r.Open && r.Phase == p.ID }) {
		if drawBonuses(e, p, r.Number) {
			tellDrawn(e, league.PostPairings, phrase.Say("Rotating bonuses in round %s: %s.", r.Number, league.ListBonuses(p.Drawn(r.Number))))
		}
	}
}

func tellDrawn(e *league.Edit, shownBy league.PostKind, text phrase.Phrase) {
	if e.HasPosted(shownBy) {
		e.Note("%s", text)
	} else {
		e.Announce(nil, text)
	}
}

// drawBonuses reports whether it changed a period's bonuses. Those drawn already stay for as long as the settings allow.
func drawBonuses(e *league.Edit, p *league.Phase, period int) bool {
	var drawn []string
	at, found := slices.BinarySearchFunc(p.Rotations, period, func(r league.Rotation, period int) int { return r.Period - period })
	if found {
		drawn = p.Rotations[at].Bonuses
	}
	pool, wanted := p.Settings.Rotating(), p.Settings.RotatingBonuses
	kept := lists.Filter(drawn, func(name string) bool { return slices.Contains(pool, name) })
	if len(kept) == len(drawn) && len(kept) == wanted {
		return false
	}
	lot := func(name string) uint64 {
		hash := fnv.New64()
		hash.Write([]byte(name))
		return rand.NewPCG(e.Seed+uint64(period), hash.Sum64()).Uint64()
	}
	pool = slices.DeleteFunc(pool, func(name string) bool { return slices.Contains(kept, name) })
	slices.SortFunc(pool, func(a, b string) int { return cmp.Compare(lot(a), lot(b)) })
	if !found {
		p.Rotations = slices.Insert(p.Rotations, at, league.Rotation{Period: period})
	}
	p.Rotations[at].Bonuses = append(kept, pool...)[:wanted]
	return true
}
