package phrase

import "errors"

// Refusal is an error meant for the user: what happened and what to do.
type Refusal struct{ Phrase }

func (r Refusal) Error() string { return r.String() }

// Is lets errors.Is find a refusal that has no values. Refusals cannot be compared with ==.
func (r Refusal) Is(target error) bool {
	other, refused := target.(Refusal)
	return refused && r.Format == other.Format && len(r.Args)+len(other.Args) == 0
}

// Refuse makes a Refusal from the arguments of Say.
func Refuse(sentence string, values ...any) error { return Refusal{Say(sentence, values...)} }

// Of is what an error has to say, as a value for another sentence.
func Of(err error) Phrase {
	if refusal, ok := errors.AsType[Refusal](err); ok {
		return refusal.Phrase
	}
	return Say("%s.", err)
}

// RefuseAll makes one Refusal, a line for each of the first few, of those of some errors that are not nil.
func RefuseAll(errs ...error) error {
	const shown = 8
	var lines []Phrase
	for _, err := range errs {
		if err != nil {
			lines = append(lines, Of(err))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	if len(lines) > shown {
		lines = append(lines[:shown], Say("There are %s more like these.", len(lines)-shown))
	}
	return Refusal{Join("\n", lines...)}
}
