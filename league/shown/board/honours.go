package board

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
)

// Honours is who has the title, and how it was settled.
type Honours struct {
	Champion *league.Entrant // nil if nobody has it
	// Final says what became of the playoff's final. It is empty while that is to come, and where there is no bracket.
	Final phrase.Phrase
}

// HonoursOf works out the honours of a league as it stands.
func HonoursOf(l *league.League) Honours {
	final := l.FinalTable()
	switch {
	case final != nil:
		return honoursFrom(l, final)
	case !l.Over():
		return Honours{}
	case l.Bracket() != nil:
		return Honours{Final: phrase.Say("The playoff ended undecided.")}
	}
	if at := slices.IndexFunc(l.Entrants(), func(p *league.Entrant) bool { return p.Badge == bracket.Champion }); at >= 0 {
		return Honours{Champion: l.Entrants()[at]}
	}
	return Honours{}
}

func honoursFrom(l *league.League, final *league.Table) Honours {
	through, result := l.Entrant(l.Playoff().Seeds[l.Bracket().Champion()-1]), final.Result()
	beaten := final.Others(through.ID)
	switch {
	case l.PlayoffBadge(through) != bracket.Champion:
		return Honours{Final: phrase.Say("There is no champion: the player who came through the final is no longer in the league.")}
	case result.Forfeit || len(beaten) == 0:
		return Honours{through, phrase.Say("The final was won by forfeit.")}
	case result.PartlyDrawn():
		return Honours{through, phrase.Say("The final was drawn, so the title goes to the best seed who was still in.")}
	case result.Drawn():
		return Honours{through, phrase.Say("The final was drawn, so the title goes to its best seed.")}
	case result.Winner() == 0:
		return Honours{through, phrase.Say("The final had no winner, so the title goes to its best seed.")}
	}
	return Honours{through, phrase.Say("Won the final against %s.", phrase.List(phrase.And, l.Names(beaten).Args))}
}
