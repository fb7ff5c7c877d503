package picture

import (
	"slices"

	"podium/league/phrase"
	"podium/league/rules/bracket"
)

const (
	// mostColumns leaves room for a dozen letters of each name.
	mostColumns   = 3
	headingHeight = 20.0
	footerHeight  = 16.0
	listGap       = 6.0
	branchGap     = 12.0
	tallestRow    = 24.0
	shortestRow   = 14.0
)

// A round is the slots that share a name, and a side is rounds in playing order.
type (
	round []bracket.Slot
	side  []round
)

// A layout says where the parts of a bracket go.
type layout struct {
	rowHeight float64
	headings  []heading
	cards     []card
	// branches join a card to the one that its winner moves on to.
	branches [][2]box
	bottom   float64
}

type heading struct {
	box
	name phrase.Phrase
}

type card struct {
	box
	slot bracket.Slot
}

func (l *layout) height() float64 { return l.bottom + footerHeight }

func (l *layout) shows(slot bracket.Slot) bool {
	return slices.ContainsFunc(l.cards, func(c card) bool { return c.slot.ID == slot.ID })
}

func (l *layout) cardHeight(slot bracket.Slot) float64 {
	return l.rowHeight * float64(len(slot.Seeds))
}

func (l *layout) place(slot bracket.Slot, at box) {
	l.cards = append(l.cards, card{at, slot})
	l.bottom = max(l.bottom, at.bottom()+0.4*l.rowHeight)
}

func undecided(slot bracket.Slot) bool { return slot.Winner == 0 }
func inPlay(slot bracket.Slot) bool    { return slot.Ready() && undecided(slot) }

// arrange shows as much of a bracket as a phone can, and always every table
// that is in play. Its choices run from the whole tree to a list of those tables.
func arrange(b *bracket.Bracket) *layout {
	rounds := roundsOf(b.Slots)
	sides := sidesOf(b.Style, rounds)
	playing := keep(b.Slots, inPlay)
	playingRounds := keep(rounds, func(r round) bool { return slices.ContainsFunc(r, inPlay) })
	playingSides := keep(sides, func(s side) bool { return slices.ContainsFunc(slices.Concat(s...), inPlay) })

	var l *layout
	for _, draft := range []func(){
		func() { l.trees(sides) },
		func() { l.trees(playingSides) },
		func() { l.list(slices.Concat(playingRounds...)) },
		func() { l.list(playing) },
	} {
		for rowHeight := tallestRow; rowHeight >= shortestRow; rowHeight-- {
			l = &layout{rowHeight: rowHeight, bottom: headerHeight}
			draft()
			if l.height() <= tallest && len(keep(playing, l.shows)) == len(playing) {
				return l
			}
		}
	}
	return l
}

func keep[T any](all []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(one T) bool { return !wanted(one) })
}

func roundsOf(slots []bracket.Slot) []round {
	var rounds []round
	for i, slot := range slots {
		if i == 0 || !slot.SameRound(slots[i-1]) {
			rounds = append(rounds, nil)
		}
		rounds[len(rounds)-1] = append(rounds[len(rounds)-1], slot)
	}
	return rounds
}

// sidesOf splits a double elimination into winners, losers and finals.
func sidesOf(style bracket.Style, rounds []round) []side {
	if style != bracket.Double {
		return []side{rounds}
	}
	final := slices.IndexFunc(rounds, func(r round) bool { return r[0].Joins })
	winners := keep(rounds[:final], func(r round) bool { return !r[0].Losers })
	losers := keep(rounds[:final], func(r round) bool { return r[0].Losers })
	if len(losers) == 0 {
		return []side{rounds}
	}
	// The finals have a column to spare, which lets a Top 8 show whole.
	if len(losers) > mostColumns {
		losers, final = losers[:len(losers)-1], final-1
	}
	return []side{winners, losers, rounds[final:]}
}

// current returns the rounds of a side that get a column: those from the first
// unfinished one, or else the last ones.
func (s side) current() side {
	first, columns := 0, mostColumns
	if pods := len(s[0][0].Seeds) > 2; pods {
		columns = 2 // Three stages of pods are too tall for one tree.
	}
	for len(s)-first > columns && !slices.ContainsFunc(s[first], undecided) {
		first++
	}
	return s[first:min(first+columns, len(s))]
}

// column returns the place of a column's heading.
func column(i, columns int, gap, top float64) box {
	w := (width - 2*margin - gap*float64(columns-1)) / float64(columns)
	return box{margin + float64(i)*(w+gap), top, w, headingHeight}
}

// trees stacks the sides, each with a column for a round.
func (l *layout) trees(sides []side) {
	columns := 1
	for _, s := range sides {
		columns = max(columns, len(s.current()))
	}
	for _, s := range sides {
		rounds := s.current()
		for i, r := range rounds {
			l.headings = append(l.headings, heading{column(i, columns, branchGap, l.bottom), r[0].Name})
		}
		l.bottom += headingHeight
		for _, slot := range rounds[len(rounds)-1] {
			l.branch(slot, rounds[:len(rounds)-1], columns)
		}
	}
}

// branch places a slot's feeders from the earlier rounds, and then the slot
// midway between them.
func (l *layout) branch(slot bracket.Slot, earlier side, columns int) box {
	at := column(len(earlier), columns, branchGap, l.bottom)
	at.h = l.cardHeight(slot)
	var feeders []box
	if last := len(earlier) - 1; last >= 0 {
		for _, feeder := range earlier[last] {
			if slices.Contains(slot.Feeders, feeder.ID) && !l.shows(feeder) {
				feeders = append(feeders, l.branch(feeder, earlier[:last], columns))
			}
		}
	}
	if len(feeders) > 0 {
		at.y = (feeders[0].y + feeders[len(feeders)-1].y) / 2
	}
	for _, feeder := range feeders {
		l.branches = append(l.branches, [2]box{feeder, at})
	}
	l.place(slot, at)
	return at
}

// list runs slots down even columns, under the names of their rounds.
func (l *layout) list(slots []bracket.Slot) {
	if len(slots) == 0 {
		return
	}
	for i, part := range slices.Collect(slices.Chunk(slots, (len(slots)+mostColumns-1)/mostColumns)) {
		at := column(i, mostColumns, listGap, headerHeight)
		for _, r := range roundsOf(part) {
			at.h = headingHeight
			l.headings = append(l.headings, heading{at, r[0].Name})
			at.y += headingHeight
			for _, slot := range r {
				at.h = l.cardHeight(slot)
				l.place(slot, at)
				at.y += at.h + 0.3*l.rowHeight
			}
		}
	}
}
