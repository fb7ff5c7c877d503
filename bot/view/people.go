package view

import (
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/internal/lists"
	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/people"
	"podium/league/phrase"
)

// PersonChoices offers the people whose name, username or former name holds what was typed.
func (w Writer) PersonChoices(all []league.Person, typed string) []discord.Choice {
	typed = phrase.Fold(strings.TrimPrefix(w.PlayerIn(strings.TrimSpace(typed)), "@"))
	holdsTyped := func(m league.Member) bool {
		return strings.Contains(phrase.Fold(m.Name), typed) || strings.Contains(strings.ToLower(m.Username), typed)
	}
	var first, rest []discord.Choice
	for _, p := range all {
		switch name := phrase.Fold(p.Name); {
		case name == typed:
			first = slices.Insert(first, 0, Choice(p.Name, p.PersonID()))
		case len(first) < discord.MaxChoices && strings.HasPrefix(name, typed):
			first = append(first, Choice(p.Name, p.PersonID()))
		case len(rest) < discord.MaxChoices && (holdsTyped(p.Member) || slices.ContainsFunc(p.Formerly, holdsTyped)):
			rest = append(rest, Choice(p.Name, p.PersonID()))
		}
	}
	return append(first, rest...)
}

// Told names someone so that a member cannot be taken for a name that is the same as theirs.
func Told(m league.Member) phrase.Phrase {
	if m.Username == "" {
		return phrase.Say("%s", m)
	}
	return phrase.Say("%s (%s)", m, m.Username)
}

// SamePerson asks whether a name is someone's.
func SamePerson(doubt people.Doubt) phrase.Phrase {
	if doubt.Like.Former() {
		return phrase.Say("Someone called %s asked to be forgotten, and is now %s. Is this the same person? "+
			"If so, they go on under that name.", doubt.Name, doubt.Like)
	}
	return phrase.Say("Is **%s** the same person as **%s**, whom I know already?", doubt.Name, Told(doubt.Like.Member))
}

// SamePeople asks that of the first of so many names.
func SamePeople(listed []people.Doubt, total int) phrase.Phrase {
	const longest = 40 // so that all fit in a message
	short := func(m league.Member) league.Member {
		m.Name = phrase.Shorten(m.Name, longest)
		return m
	}
	lines := []phrase.Phrase{phrase.Say("These names may be people whom I know already. Are they the same?")}
	for _, doubt := range listed {
		lines = append(lines, phrase.Say("- %s may be %s.", short(doubt.Name), Told(short(doubt.Like.Member))))
	}
	if more := total - len(listed); more > 0 {
		lines = append(lines, phrase.Say("I ask about %s more after these, unless you say that all are different.", more))
	}
	return phrase.Join("\n", lines...)
}

// SamePeoplePicks has a line for each doubt, whose value says yes to it.
func SamePeoplePicks(listed []people.Doubt) (picks []Pick) {
	for _, doubt := range listed {
		picks = append(picks, Pick{phrase.Say("%s is %s", doubt.Name, Told(doubt.Like.Member)), doubt.Answer(true)})
	}
	return picks
}

// MergeQuestion says what a merge changes.
func MergeQuestion(giver, taker *people.Known) phrase.Phrase {
	lines := []phrase.Phrase{
		phrase.Say("Make %s and %s one person, called %s?", Told(giver.Member), Told(taker.Member), taker),
		phrase.Say("The results and points of %s go to %s in %s.", giver, taker, rollNames(giver.Rolls)),
	}
	shared := lists.Filter(giver.Rolls, func(roll *people.Roll) bool { return roll.League != 0 && slices.Contains(taker.Rolls, roll) })
	if len(shared) > 0 {
		lines = append(lines, phrase.Say("Both are in %s. There their two records become one, so ranks and titles may change.", rollNames(shared)))
	}
	if giver.Account != "" {
		lines = append(lines, phrase.Say("The account of %s is left with no record.", Told(giver.Member)))
	}
	return phrase.Join("\n", append(lines, phrase.Say("`/player split` takes it back."))...)
}

// SplitQuestion says what a split changes.
func SplitQuestion(person *people.Known, name league.Member) phrase.Phrase {
	had := lists.Filter(person.Rolls, func(roll *people.Roll) bool { return roll.Merged(name.Key(), person.Key) })
	return phrase.Say("Make %s and %s two players again?\nWhat was played as %s goes back to that name in %s. The rest stays with %s.",
		Told(name), Told(person.Member), name, rollNames(had), person)
}

// rollNames names the latest of some leagues and circuits, and counts the rest.
func rollNames(rolls []*people.Roll) phrase.Phrase {
	const most = 5
	var names []string
	for _, roll := range slices.Backward(rolls) {
		if !slices.Contains(names, roll.Name) {
			names = append(names, roll.Name)
		}
	}
	return games.Some(names, most, func(name string) phrase.Phrase { return phrase.Say("%s", name) })
}
