package games

import (
	"regexp"
	"slices"
	"strings"

	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// This file asks about games that may not have ended as their results read.

var (
	followRemarks = NewChoice("remarks=follow", phrase.Say("Go by the remarks"))
	ignoreRemarks = NewChoice("remarks=ignore", phrase.Say("Ignore the remarks"))
	zerosDrawn    = NewChoice("zeros=draw", phrase.Say("Agreed draws"))
	zerosUnplayed = NewChoice("zeros=unplayed", phrase.Say("Not played"))
	nobodyDrew    = NewChoice("no-winner=draw", phrase.Say("A draw"))
	nobodyPlayed  = NewChoice("no-winner=unplayed", phrase.Say("Not played"))
	nobodyWon     = NewChoice("no-winner=loss", phrase.Say("A loss for everyone"))
)

// A remark on a draw stands alone or says "a draw", unlike "card draw" and "on the draw".
var (
	remarkOfDraw = regexp.MustCompile(`(^|[,;:.(-] ?|\b(a|intentional|agreed|match|game|was|we|they) )` +
		`(draw|drawn|drew|tied?|id|unentschieden|empate|pareggio)($|[,;:.!)]| [-(\d]| (at|on|by|after|in|due|agreed)\b)`)
	remarkOfForfeit = regexp.MustCompile(`\b(forfeit(ed)?|no[ -]?show|walkover|dq|disqualified)\b`)
)

// noteRemark keeps a cell that is not read as the result, but speaks of how the game ended.
func (r *reader) noteRemark(g *Game) {
	for _, c := range r.remarks {
		cell := r.cell(c.at)
		if cell == "" {
			continue
		}
		text := phrase.Plain(excerpt(cell))
		if isUnreported(text) || remarkOfDraw.MatchString(text) || remarkOfForfeit.MatchString(text) {
			g.remark = strings.Clone(text)
		}
	}
}

// remarkColumns are those that are left out, but for one that says who was on the play and who on the draw.
func (l *layout) remarkColumns() []column {
	return filter(l.with(unused, status), func(c column) bool {
		ofPlay := func(text string) bool { return slices.Contains(words(text), "play") }
		isPlay := func(cell string) bool { return keyword(cell) == "play" }
		return !c.aside && !ofPlay(c.heading) && !slices.ContainsFunc(l.body.values(c.at), isPlay)
	})
}

// correction is what would make a game agree with its remark, or nil if it does.
func (g *Game) correction() func() {
	switch {
	case g.remark == "":
	case isUnreported(g.remark) && g.decided():
		return g.unsettle
	case !g.has(scoring.Win):
	case remarkOfDraw.MatchString(g.remark):
		return g.draw
	case !g.Forfeit:
		return func() { g.Forfeit = true }
	}
	return nil
}

// draw makes a draw of a game. Its score stays, so that one with a leader is turned down.
func (g *Game) draw() {
	for i, s := range g.Seats {
		if !s.SatOut() {
			g.Seats[i].Outcome, g.Seats[i].Place = scoring.Draw, 0
		}
	}
}

func (r *Results) settleRemarks() {
	contradicted := filter(r.Games, func(g *Game) bool { return g.hasOpponents() && g.correction() != nil })
	if len(contradicted) == 0 {
		return
	}
	remarks := Some(contradicted, 5, func(g *Game) phrase.Phrase { return phrase.Say("\"%s\" on %s", g.remark, g.At.Within()) })
	why := phrase.Say("Some results have a remark that says otherwise: %s. Which counts? If that varies, correct the rows.", remarks)
	if r.Ask(why, ignoreRemarks, followRemarks) == ignoreRemarks {
		return
	}
	for _, g := range contradicted {
		g.correction()()
	}
}

// settleZeros asks about a round or a day with nothing but 0-0, as a schedule has before it is played.
// Among other results, 0-0 is how platforms write an agreed draw.
func (r *Results) settleZeros() {
	played := map[occasion]bool{}
	for _, g := range r.Games {
		played[g.occasion()] = played[g.occasion()] || g.hasOpponents() && g.decided() && !g.scoreless
	}
	zeros := filter(r.Games, func(g *Game) bool { return g.scoreless && !played[g.occasion()] })
	if len(zeros) == 0 {
		return
	}
	why := phrase.Say("A round or a day has no result but 0-0: %s. Are those agreed draws, or were they not played?", where(zeros))
	if r.Ask(why, zerosDrawn, zerosUnplayed) == zerosDrawn {
		return
	}
	for _, g := range zeros {
		g.unsettle()
	}
}

// settleWinnerless asks about games in which no row is marked as the winner's.
func (r *Results) settleWinnerless(played []*Game) {
	winnerless := filter(played, func(g *Game) bool {
		return g.hasOpponents() && !slices.ContainsFunc(g.Seats, func(s Seat) bool { return s.Outcome != scoring.Loss || s.Place > 0 })
	})
	if len(winnerless) == 0 {
		return
	}
	why := phrase.Say("Some games have nobody marked as the winner: %s. How did they end?", where(winnerless))
	choice := r.Ask(why, nobodyDrew, nobodyPlayed, nobodyWon)
	for _, g := range winnerless {
		switch choice {
		case nobodyDrew:
			g.draw()
		case nobodyPlayed:
			g.unsettle()
		}
	}
}
