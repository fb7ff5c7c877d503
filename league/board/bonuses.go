package board

import (
	"podium/league"
	"podium/league/phrase"
	"podium/league/settings"
)

var limitRules = map[settings.Limit]string{
	settings.OnceATable:  "%s: %s",
	settings.EachTime:    "%s: %s each",
	settings.OnceASeason: "%s: %s, once a season",
	settings.ByVote:      "%s: %s for each player's vote",
}

// BonusRule states one of a league's bonuses.
func BonusRule(b settings.Bonus) phrase.Phrase {
	rule := phrase.Say(limitRules[b.Limit], b.Name, league.Signed(b.Points))
	if b.Rotating {
		return phrase.Say("%s (when drawn)", rule)
	}
	return rule
}

// bonusRules has nothing for a league without bonuses.
func bonusRules(l *league.League) (rules []Rule) {
	list := byPhase(l, func(s *settings.Settings) (lines []phrase.Phrase) {
		for _, b := range s.Bonuses {
			lines = append(lines, BonusRule(b))
		}
		return lines
	})
	if len(list) > 0 {
		rules = append(rules, Rule{"Bonuses", list})
	}
	if drawn, until := l.DrawnThisWeek(); len(drawn) > 0 {
		rules = append(rules, Rule{"Rotating bonuses", sentences(phrase.Say("Until %s: %s", until, league.ListBonuses(drawn)))})
	}
	return rules
}
