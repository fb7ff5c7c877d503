package games

import (
	"slices"

	"podium/league/phrase"
)

// Choice is one way to read something that a file leaves open.
type Choice struct {
	Answer string         // what picks it in Options.Answers, as in repeats=once
	label  *phrase.Phrase // a pointer, so that choices can be compared
}

// NewChoice makes a choice, with the label of its button.
func NewChoice(answer string, label phrase.Phrase) Choice { return Choice{answer, &label} }

// Label is what the choice's button says.
func (c Choice) Label() phrase.Phrase { return *c.label }

// Ask is how every reader raises a doubt. It gives the choice that the file's owner made last.
// If they have made none, the reading goes on with the first, and the file is held back by Unanswered.
func (r *Results) Ask(why phrase.Phrase, choices ...Choice) Choice {
	for _, answer := range slices.Backward(r.answers) {
		if at := slices.IndexFunc(choices, func(c Choice) bool { return c.Answer == phrase.Lower(answer) }); at >= 0 {
			return choices[at]
		}
	}
	if r.Unanswered == nil { // later doubts may go away with the answer to this one
		r.Unanswered = &Question{Why: why, Choices: choices}
	}
	return choices[0]
}

// where names the first few of some games' rows, in the middle of a sentence.
func where(played []*Game) phrase.Phrase {
	return Some(played, 5, func(g *Game) phrase.Phrase { return g.At.Within() })
}

func filter[T any](items []T, matches func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !matches(item) })
}
