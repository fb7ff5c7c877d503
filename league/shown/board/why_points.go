package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// account lists what a player's rank is made of, unless their record says it all.
func (w explanation) account(own league.Standing, room Room) []Working {
	a := accountant{explanation: w, own: own, Account: w.Scoring.Account(own.Player), tables: map[occasion]*league.Table{}}
	a.given = w.l.AdjustmentsUpTo(own.Entrant, w.Round)
	start, extras, placed := w.l.TableStart(w.Round), len(a.given) > 0, false
	for _, t := range w.l.TablesOf(own.Entrant) {
		if t.Kind != league.InPlayoff && (t.InOpenPlay() || t.Round >= start) {
			a.tables[occasionOf(t)] = t
			extras, placed = extras || len(t.BonusLines(own.Entrant.ID)) > 0, placed || w.l.SettingsOf(t).ByPlace()
		}
	}
	switch rankBy := w.Scoring.RankBy; {
	case len(a.Lines)+len(a.given) == 0:
	case rankBy == scoring.ByRating && extras:
		room.Terms, room.Length = room.Terms/2, room.Length/2
		return []Working{a.ratings(room), a.points(room)}
	case rankBy == scoring.ByRating:
		return []Working{a.ratings(room)}
	case extras || placed || rankBy == scoring.ByAverage || w.Settings.CountBest > 0:
		return []Working{a.points(room)}
	}
	return nil
}

// An accountant writes one player's account out.
type accountant struct {
	explanation
	scoring.Account
	own    league.Standing
	given  []league.Adjustment
	tables map[occasion]*league.Table
}

func signed[N int | int64](n N) string { return fmt.Sprintf("%+d", n) }

// points shows the latest of the points by hand, and then of the tables, that there is room for.
func (a accountant) points(room Room) Working {
	working, unlisted := Working{Title: phrase.Say("**Points**"), Dated: true}, int64(a.own.Points)
	list := func(worth int64, terms ...Term) bool {
		for _, term := range terms {
			if !room.take(term) {
				return false
			}
		}
		working.Terms, unlisted = append(terms, working.Terms...), unlisted-worth
		return true
	}
	fits := true
	for _, given := range slices.Backward(a.given) {
		fits = fits && list(int64(given.Points), Term{Figures: []string{signed(given.Points)}, Remark: byHand(given)})
	}
	for _, line := range slices.Backward(a.Lines) {
		worth := line.Total()
		if !line.Counted {
			worth = 0
		}
		fits = fits && list(worth, a.table(line)...)
	}
	if !fits {
		working.Terms = slices.Insert(working.Terms, 0, Term{Figures: []string{signed(unlisted)}, Remark: phrase.Say("all before these")})
	}
	working.Result = sentences(phrase.Say("Total: **%s**", int64(a.own.Points)))
	if a.Scoring.RankBy == scoring.ByAverage && a.own.Rounds > 0 {
		working.Result = append(working.Result, phrase.Say("Average: %s ÷ %s = **%s**", int64(a.own.Points), a.own.Rounds, a.score(a.own)))
	}
	if best := a.Settings.CountBest; best > 0 && best < len(a.Lines) {
		working.Note = phrase.Say("Only the best %s of %s count, so not those in brackets.", best, len(a.Lines))
	}
	return working
}

func byHand(given league.Adjustment) phrase.Phrase {
	return phrase.Say("from a moderator: %s", phrase.Clip(given.Reason))
}

// table is a line for a table's result, one for each of its bonuses, and one for what the cap takes off.
func (a accountant) table(line scoring.AccountLine) (terms []Term) {
	add := func(when phrase.Phrase, points int64, remark phrase.Phrase) {
		figure := signed(points)
		if !line.Counted {
			figure = "(" + figure + ")"
		}
		terms = append(terms, Term{when, []string{figure}, remark})
	}
	t, player := a.tables[a.occasion(line.Round)], a.own.Entrant.ID
	add(occasionOf(t).label(), line.Result, a.finish(t))
	for _, bonus := range t.BonusLines(player) {
		remark := phrase.Say("%s", bonus.Name)
		if bonus.Times > 1 {
			remark = phrase.Say("%s ×%s", bonus.Name, bonus.Times)
		}
		add(phrase.Phrase{}, int64(bonus.Points), remark)
	}
	if over := line.Bonus - int64(t.BonusPoints(player)); over != 0 {
		add(phrase.Phrase{}, over, phrase.Say("over the cap of %s", line.Bonus))
	}
	return terms
}

// finish says how a table ended for the player: "win", "2nd of 4" or "shared 3rd to 4th of 4".
func (a accountant) finish(t *league.Table) phrase.Phrase {
	seat, table := slices.Index(t.Seated(), a.own.Entrant.ID), t.Scored()
	outcome, f := table.Seats[seat].Outcome, table.Finish(seat)
	placed := a.l.SettingsOf(t).ByPlace() || a.Scoring.RankBy == scoring.ByRating && f.Of > 2 && table.Seats[seat].Place > 0
	switch {
	case !outcome.Played():
	case t.Forfeit:
		return phrase.Say("%s by forfeit", outcomeWords[outcome])
	case !table.Rated():
		return phrase.Say("no winner")
	case !placed:
	case f.First == f.Last:
		return phrase.Say("%s of %s", phrase.Ordinal(f.First), f.Of)
	case outcome == scoring.Draw:
		return phrase.Say("draw, sharing 1st to %s of %s", phrase.Ordinal(f.Last), f.Of)
	default:
		return phrase.Say("shared %s to %s of %s", phrase.Ordinal(f.First), phrase.Ordinal(f.Last), f.Of)
	}
	return outcomeWords[outcome]
}

// ratings shows as many of a player's latest tables as there is room for.
func (a accountant) ratings(room Room) Working {
	working := Working{Title: phrase.Say("**Elo rating**"), Dated: true, Columns: []phrase.Phrase{gainHeading, phrase.Say("Rating")}}
	opening, since := int64(a.Settings.Elo.Start), phrase.Say("start")
	for _, line := range slices.Backward(a.Lines) {
		term := a.rating(line)
		if !room.take(term) {
			opening, since = line.Rating, phrase.Say("after %s", a.occasion(line.Round).label())
			break
		}
		working.Terms = append(working.Terms, term)
	}
	working.Terms = append(working.Terms, Term{Figures: []string{"", fmt.Sprint(opening)}, Remark: since})
	slices.Reverse(working.Terms)
	working.Note = phrase.Say("Against each opponent: K × (score − expected), where expected is 1 ÷ (1 + 10^(their lead ÷ %s)) and K is %s.",
		a.Settings.Elo.Scale, eloK(a.Settings.Elo, a.Settings.Pods()))
	return working
}

func eloK(elo scoring.Elo, pods bool) phrase.Phrase {
	if elo.K == scoring.AutoK && pods {
		return phrase.Say("%s at a pod, or %s at a table of two", elo.KAt(3), elo.KAt(2))
	}
	return phrase.Say("%s", elo.KAt(2))
}

func (a accountant) rating(line scoring.AccountLine) Term {
	t := a.tables[a.occasion(line.Round)]
	if !line.Outcome.Played() || !t.Scored().Rated() {
		return Term{occasionOf(t).label(), []string{noFigure, fmt.Sprint(line.Rating)}, phrase.Say("%s, not rated", a.finish(t))}
	}
	var opponents []phrase.Phrase
	for _, id := range t.Others(a.own.Entrant.ID) {
		opponents = append(opponents, phrase.Say("%s (%s)", a.l.Entrant(id), a.Scoring.RatingBefore(id-1, line.Round)))
	}
	remark := phrase.Say("%s vs %s", a.finish(t), phrase.List(phrase.Commas, opponents))
	change := line.Rating - a.Scoring.RatingBefore(a.own.Player, line.Round)
	return Term{occasionOf(t).label(), []string{signed(change), fmt.Sprint(line.Rating)}, remark}
}

// Total is what ranks a row, in words: "9 points", "Score 1210" or "Rating 1516".
func (s Standings) Total(row league.Standing) phrase.Phrase {
	switch {
	case s.Settings.Wagers():
		return phrase.Say("Score %s", s.score(row))
	case s.Scoring.RankBy == scoring.ByRating:
		return phrase.Say("Rating %s", s.score(row))
	case s.Scoring.RankBy == scoring.ByAverage:
		return phrase.Say("Average %s", s.score(row))
	case row.Points == 1:
		return phrase.Say("1 point")
	}
	return phrase.Say("%s points", strings.TrimSuffix(s.score(row), ".00"))
}

func (s Standings) score(row league.Standing) string {
	return league.Rounded(row.Score, s.scoreDecimals())
}

func (s Standings) scoreDecimals() int { return cmp.Or(s.Decimals(), s.Scoring.RankBy.Decimals()) }

// imported is all that can be said of a row in a table that came without its games.
func (s Standings) imported(own league.Standing) Why {
	total := s.Total(own)
	if own.Rounds > 0 {
		total = phrase.Say("%s from %s", total, RecordOf(own))
	}
	return Why{Summary: sentences(total, phrase.Say("That is the rank in the table that was imported. It came without its games, "+
		"so there are no tiebreakers to work out."))}
}
