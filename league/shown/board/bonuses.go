package board

import (
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// BonusRule states one of a league's bonuses.
func BonusRule(b settings.Bonus) phrase.Phrase {
	var rule phrase.Phrase
	switch points := league.Signed(b.Points); b.Limit {
	case settings.OnceATable:
		rule = phrase.Say("%s: %s", b.Name, points)
	case settings.EachTime:
		rule = phrase.Say("%s: %s each", b.Name, points)
	case settings.OnceASeason:
		rule = phrase.Say("%s: %s, once a season", b.Name, points)
	case settings.ByVote:
		rule = phrase.Say("%s: %s for each player's vote", b.Name, points)
	}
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
		rules = append(rules, Rule{phrase.Say("Bonuses"), list})
	}
	if drawn, until := l.DrawnThisWeek(); len(drawn) > 0 {
		rules = append(rules, Rule{phrase.Say("Rotating bonuses"), sentences(phrase.Say("Until %s: %s", until, league.ListBonuses(drawn)))})
	}
	return rules
}
