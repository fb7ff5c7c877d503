package board

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// Why explains a player's rank.
type Why struct {
	Summary  []phrase.Phrase
	Verdicts []Verdict // one for each rival
	Workings []Working
}

// Verdict is what separates a player from a rival.
type Verdict struct {
	Heading phrase.Phrase // "Behind Ana (2nd)"
	Reasons []phrase.Phrase
}

// Rooms says how much arithmetic a renderer can show.
type Rooms struct {
	Sum    Room
	Ledger Room // an account of points has what the sums leave of it
}

// Neighbours lists the rows above and below one, in its group.
func (s Standings) Neighbours(own league.Standing) (rivals []league.Standing) {
	for _, index := range []int{s.Index(own.Entrant) - 1, s.Index(own.Entrant) + 1} {
		if index >= 0 && index < len(s.Rows) && s.Rows[index].Group == own.Group {
			rivals = append(rivals, s.Rows[index])
		}
	}
	return rivals
}

// Why explains a row against some others.
func (s Standings) Why(l *league.League, own league.Standing, rivals []league.Standing, rooms Rooms) Why {
	if l.TableOnly() {
		return s.imported(own)
	}
	w := explanation{Standings: s, l: l, rooms: rooms, decimals: map[int]int{}}
	why := Why{Summary: w.summary(own)}
	for _, rival := range rivals {
		heading := phrase.Say("**Ahead of %s** (%s)", rival.Entrant, Place(rival))
		if s.ahead(rival, own) {
			heading = phrase.Say("**Behind %s** (%s)", rival.Entrant, Place(rival))
		}
		why.Verdicts = append(why.Verdicts, Verdict{heading, w.reasons(own, rival)})
	}
	why.Workings = w.workings(own)
	return why
}

// explanation gathers, verdict by verdict, which arithmetic is worth showing.
type explanation struct {
	Standings
	l        *league.League
	rooms    Rooms
	decimals map[int]int // by each step of the chain that decided something, the digits that it took
}

func (w explanation) summary(own league.Standing) []phrase.Phrase {
	total := w.Total(own)
	summary := []phrase.Phrase{phrase.Say("%s from %s", total, RecordOf(own))}
	if own.Byes > 0 {
		summary[0] = phrase.Say("%s from %s, with %s {bye|byes}", total, RecordOf(own), own.Byes)
	}
	if least := w.Settings.MinGames; own.Unranked {
		summary = append(summary, phrase.Say("A rank takes %s {game|games}: %s to go.", least, least-own.Rounds))
	}
	switch s := w.l.LastPhase().Settings; own.Excluded {
	case league.OutOnLosses:
		summary = append(summary, phrase.Say("Out at the %s loss, and so not in any cut.", phrase.Ordinal(s.MaxLosses)))
	case league.NoRecentGame:
		summary = append(summary,
			phrase.Say("The cut takes a game in the last %s {day|days}, from %s on, and there is none.", s.RecentDays, w.l.RecentSince()))
	case league.Eligible:
	}
	summary = append(summary, w.standsWhere(own)...)
	if w.Frozen {
		summary = append(summary, phrase.Say("Frozen at the cut."))
	}
	return summary
}

func (w explanation) reasons(own, rival league.Standing) []phrase.Phrase {
	if own.Group != rival.Group || own.Behind != rival.Behind {
		return w.across(own, rival)
	}
	if own.Unranked != rival.Unranked {
		return sentences(
			phrase.Say("Decided by games: **%s** to %s.", own.Rounds, rival.Rounds),
			phrase.Say("A rank takes %s {game|games}.", w.Settings.MinGames))
	}
	d := w.Scoring.Decide(own.Player, rival.Player)
	mine, theirs := d.AheadValue, d.BehindValue
	if d.Behind == own.Player {
		mine, theirs = theirs, mine
	}
	switch d.Reason {
	case scoring.ByPoints:
		values, _ := toldApart(scoring.Tiebreaker{}, mine, theirs, w.scoreDecimals())
		return sentences(phrase.Say("Decided by %s: %s.", w.pointsName(), values))
	case scoring.ByTiebreaker:
		step := w.Scoring.Chain[d.Step]
		values, decimals := toldApart(step, mine, theirs, step.Decimals)
		w.decimals[d.Step] = max(w.decimals[d.Step], decimals)
		reasons := sentences(w.level(d.Step), phrase.Say("Decided by %s: %s.", stepName(step), values))
		if step.LowerIsBetter {
			reasons = append(reasons, phrase.Say("Lower is better."))
		}
		return reasons
	case scoring.ByEntry:
		return sentences(w.level(d.Step), phrase.Say("Decided by who registered first."))
	default:
		return sentences(w.level(d.Step), phrase.Say("Decided by lot, drawn only once."))
	}
}

// level names all that two players are tied on before a step.
func (w explanation) level(step int) phrase.Phrase {
	tied := []phrase.Phrase{w.pointsName()}
	for _, earlier := range w.Scoring.Chain[:step] {
		if !earlier.SameAsPoints {
			tied = append(tied, stepName(earlier))
		}
	}
	return phrase.Say("Level on %s.", phrase.List(phrase.Commas, tied))
}

func (w explanation) pointsName() phrase.Phrase {
	switch {
	case w.Settings.Wagers():
		return phrase.Say("score")
	case w.Scoring.RankBy == scoring.ByAverage:
		return phrase.Say("average")
	case w.Scoring.RankBy == scoring.ByRating:
		return phrase.Say("rating")
	}
	return phrase.Say("points")
}

// stepName is the heading that the standings give a tiebreaker, or its name if it has no column.
func stepName(t scoring.Tiebreaker) phrase.Phrase {
	if t.Column {
		return t.Short
	}
	return t.Mention
}

// mostDecimals is as fine as a float can be trusted.
const mostDecimals = 10

// toldApart writes two unequal values, the player's first, with as many decimals as tell them apart.
func toldApart(t scoring.Tiebreaker, mine, theirs float64, decimals int) (phrase.Phrase, int) {
	for ; decimals <= mostDecimals; decimals++ {
		if a, b := figureWithUnit(t, mine, decimals), figureWithUnit(t, theirs, decimals); a != b {
			return phrase.Say("**%s** to %s", a, b), decimals
		}
	}
	return phrase.Say("a margin too small to print"), mostDecimals
}

// workings is the ledger, or else any account and the arithmetic of the steps that decided. Where points did, it is
// that of the first tiebreaker, which the player may need next.
func (w explanation) workings(own league.Standing) (workings []Working) {
	if ledger, wagers := w.Scoring.Ledger(own.Player); wagers {
		return []Working{w.wagers(own, ledger)}
	}
	if first := slices.IndexFunc(w.Scoring.Chain, func(t scoring.Tiebreaker) bool { return t.Column }); len(w.decimals) == 0 && first >= 0 {
		w.decimals[first] = w.Scoring.Chain[first].Decimals
	}
	for step := range w.Scoring.Chain {
		if decimals, decided := w.decimals[step]; decided {
			workings = append(workings, Arithmetic(w.Scoring.Explain(own.Player, step), decimals, w.term, w.rooms.Sum))
		}
	}
	left := w.rooms.Ledger
	for _, working := range workings {
		for _, term := range working.Terms {
			left.take(term)
		}
	}
	return append(w.account(own, left), workings...)
}

func (w explanation) term(t scoring.Term) (when, who phrase.Phrase) {
	if t.Kind == scoring.OpponentTerm {
		who = phrase.Say("%s", w.l.Entrant(t.Opponent+1))
	}
	return w.occasion(t.Round).label(), who
}

// occasion is a round or a game of open play, by its number.
type occasion struct{ round, game int }

// occasionOf is the occasion of a table.
func occasionOf(t *league.Table) occasion {
	if t.InOpenPlay() {
		return occasion{game: t.Number}
	}
	return occasion{round: t.Round}
}

// occasion is that of one of scoring's rounds, in which games follow the rounds.
func (w explanation) occasion(round int) occasion {
	if round >= w.Round {
		return occasion{game: w.Games[round-w.Round]}
	}
	return occasion{round: round + 1}
}

// label is R3 for a round and G41 for a game.
func (o occasion) label() phrase.Phrase {
	if o.round == 0 {
		return phrase.Say("G%s", o.game)
	}
	return phrase.Say("R%s", o.round)
}

var outcomeWords = map[scoring.Outcome]phrase.Phrase{
	scoring.Win: phrase.Say("win"), scoring.Loss: phrase.Say("loss"), scoring.Draw: phrase.Say("draw"),
	scoring.Bye: phrase.Say("bye"), scoring.Missed: phrase.Say("missed"),
}
