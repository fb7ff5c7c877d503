package league

import (
	"cmp"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"time"

	"podium/league/phrase"
	"podium/league/settings"
)

// Rotation is the rotating bonuses that were drawn for a round, or for a week of open play.
type Rotation struct {
	Period  int      `json:"period"` // the number of the round or the week
	Bonuses []string `json:"bonuses"`
}

// weekAt numbers open play's weeks from the league's creation.
func (l *League) weekAt(at time.Time) int { return max(0, int(at.Sub(l.Created)/week)) + 1 }

func (l *League) weekEnd(number int) time.Time { return l.Created.Add(time.Duration(number) * week) }

// Drawn lists the rotating bonuses of one of the phase's rounds or weeks.
func (p *Phase) Drawn(period int) (drawn []settings.Bonus) {
	at := slices.IndexFunc(p.Rotations, func(r Rotation) bool { return r.Period == period })
	return filter(p.Settings.Bonuses, func(b settings.Bonus) bool {
		return at >= 0 && b.Rotating && slices.Contains(p.Rotations[at].Bonuses, b.Name)
	})
}

// DrawnThisWeek lists open play's rotating bonuses, and says when the next are drawn; that is zero if none will be.
func (l *League) DrawnThisWeek() (drawn []settings.Bonus, until time.Time) {
	p := l.CurrentPhase()
	if len(p.Rotations) == 0 || !l.rotatesWeekly() {
		return nil, until
	}
	latest := p.Rotations[len(p.Rotations)-1].Period
	return p.Drawn(latest), l.weekEnd(latest)
}

func (l *League) rotatesWeekly() bool {
	return l.OpenPlay() && l.Settings().RotatingBonuses > 0 && !l.PastRegularPlay() && !l.Season.Over
}

// BonusesAt lists the bonuses that can be earned at a table: those drawn for it, then those that do not rotate.
func (l *League) BonusesAt(t *Table) []settings.Bonus {
	p, period := l.Phase(t.Phase), t.Round
	if t.Open() {
		period = l.weekAt(t.Created)
	}
	return append(p.Drawn(period), filter(p.Settings.Bonuses, func(b settings.Bonus) bool { return !b.Rotating })...)
}

// rotate gives the open rounds, or this week, their rotating bonuses, and says so unless a new post does.
func (e *Edit) rotate() {
	p := e.CurrentPhase()
	if p.Settings.RotatingBonuses == 0 && len(p.Rotations) == 0 || e.PastRegularPlay() {
		return
	}
	if number := e.weekAt(e.Now); e.OpenPlay() {
		if !e.Season.Over && e.draw(p, number) {
			e.tellDrawn(PostOpening, phrase.Say("Rotating bonuses until %s: %s.", e.weekEnd(number), ListBonuses(p.Drawn(number))))
		}
		return
	}
	p.Rotations = filter(p.Rotations, func(r Rotation) bool { return r.Period <= e.LastRound() })
	for _, r := range e.SelectRounds().Where(func(r *Round) bool { return r.Open && r.Phase == p.ID }) {
		if e.draw(p, r.Number) {
			e.tellDrawn(PostPairings, phrase.Say("Rotating bonuses in round %s: %s.", r.Number, ListBonuses(p.Drawn(r.Number))))
		}
	}
}

func (e *Edit) tellDrawn(shownBy PostKind, text phrase.Phrase) {
	if e.hasPosted(shownBy) {
		e.note("%s", text)
	} else {
		e.announce(nil, text)
	}
}

// draw reports whether it changed a period's bonuses. Those drawn already stay for as long as the settings allow.
func (e *Edit) draw(p *Phase, period int) bool {
	var drawn []string
	at, found := slices.BinarySearchFunc(p.Rotations, period, func(r Rotation, period int) int { return r.Period - period })
	if found {
		drawn = p.Rotations[at].Bonuses
	}
	pool, wanted := p.Settings.Rotating(), p.Settings.RotatingBonuses
	kept := filter(drawn, func(name string) bool { return slices.Contains(pool, name) })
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
		p.Rotations = slices.Insert(p.Rotations, at, Rotation{Period: period})
	}
	p.Rotations[at].Bonuses = append(kept, pool...)[:wanted]
	return true
}

// ListBonuses names some bonuses with their points.
func ListBonuses(bonuses []settings.Bonus) phrase.Phrase {
	if len(bonuses) == 0 {
		return phrase.Say("none")
	}
	named := make([]phrase.Phrase, len(bonuses))
	for i, b := range bonuses {
		named[i] = phrase.Say("%s %s", b.Name, Signed(b.Points))
	}
	return phrase.Join("; ", named...)
}

func rotationsFault(p *Phase) flaw {
	last := 0
	for _, r := range p.Rotations {
		if !between(r.Period, last+1, maxWeeks) || len(r.Bonuses) > settings.MaxBonuses || len(slices.Compact(slices.Sorted(slices.Values(r.Bonuses)))) < len(r.Bonuses) {
			return "%s has rotating bonuses that are out of order, too many or drawn twice."
		}
		last = r.Period
	}
	return ""
}

// maxWeeks is a little over as many as a time.Duration holds.
const maxWeeks = 15_300
