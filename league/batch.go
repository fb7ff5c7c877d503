package league

import (
	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// Batch is the rounds that are paired at once and share a deadline. A round by itself is a batch of one.
type Batch struct{ First, Last int }

// Several reports whether the batch is more than one round.
func (b Batch) Several() bool { return b.Last > b.First }

// Has reports whether a round is one of the batch.
func (b Batch) Has(round int) bool { return lists.Between(round, b.First, b.Last) }

// Name is the batch within a sentence: "round 3", or "the batch of rounds 1 to 4".
func (b Batch) Name() phrase.Phrase {
	if b.Several() {
		return phrase.Say("the batch of rounds %s to %s", b.First, b.Last)
	}
	return phrase.Say("round %s", b.First)
}

// Title is Name for the start of a sentence.
func (b Batch) Title() phrase.Phrase {
	if b.Several() {
		return phrase.Say("The batch of rounds %s to %s", b.First, b.Last)
	}
	return phrase.Say("Round %s", b.First)
}

// BatchOf returns the batch that a round was paired in.
func (l *League) BatchOf(round int) Batch {
	along := func(round int) bool {
		return lists.Between(round, 2, l.LastRound()) && l.rounds.peek(l.rounds.list[round-1]).InBatchWithLast
	}
	b := Batch{round, round}
	for along(b.First) {
		b.First--
	}
	for along(b.Last + 1) {
		b.Last++
	}
	return b
}

// LastBatch is the batch of the latest round.
func (l *League) LastBatch() Batch { return l.BatchOf(l.LastRound()) }

// RoundsWith lists the rounds of a round's batch.
func (l *League) RoundsWith(r *Round) []*Round {
	b := l.BatchOf(r.Number)
	return l.rounds.handAll(l.rounds.list[b.First-1 : b.Last])
}

// BatchTables lists the tables of a round's batch, round by round.
func (l *League) BatchTables(round int) []*Table { return l.tables.handAll(l.batchAsListed(round)) }

func (l *League) batchAsListed(round int) []*Table {
	b := l.BatchOf(round)
	if !b.Several() {
		return l.byRound.get(round)
	}
	var listed []*Table
	for number := b.First; number <= b.Last; number++ {
		listed = append(listed, l.byRound.get(number)...)
	}
	return listed
}

// BatchLength is how many rounds a phase pairs at once, of some that it has left. For a phase with no end, left is 0.
func (l *League) BatchLength(phase *Phase, left int) int {
	length := phase.Settings.Batch
	if length == settings.WholeRoundRobin {
		largest := l.LargestGroup(phase)
		length = RoundRobinLength(largest)
		if l.RoundsIn(phase) > 0 && left > 0 {
			length = left // however a late entry has lengthened it
		}
	}
	if left > 0 {
		return min(length, left)
	}
	return length
}

// BatchesToCome lists the batches that are planned and not yet paired, or where the league has no end, up to some number of them.
func (l *League) BatchesToCome(least int) (batches []Batch) {
	rounds, ends := l.RoundsToCome()
	last := l.LastRound()
	add := func(length int) {
		batches, last = append(batches, Batch{last + 1, last + length}), last+length
	}
	for len(rounds) > 0 {
		length := l.BatchLength(rounds[0], lists.Count(rounds, func(phase *Phase) bool { return phase == rounds[0] }))
		add(length)
		rounds = rounds[length:]
	}
	if ends || l.OpenPlay() {
		return batches
	}
	endless := lists.Filter(l.Phases()[l.CurrentPhase().ID-1:], func(phase *Phase) bool { return phase.Settings.Rounds == 0 })[0]
	for len(batches) < least {
		add(l.BatchLength(endless, 0))
		if endless.Settings.Ends() { // only its draw tells how many more there are
			break
		}
	}
	return batches
}

// NextBatch is what the next pairing makes, as the league now stands.
func (l *League) NextBatch() Batch {
	if batches := l.BatchesToCome(1); len(batches) > 0 {
		return batches[0]
	}
	return Batch{l.LastRound() + 1, l.LastRound() + 1}
}
