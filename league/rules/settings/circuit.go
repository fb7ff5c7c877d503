package settings

import (
	"cmp"
	"unicode/utf8"

	"podium/league/phrase"
)

// CircuitKey is the same for all ways of typing one circuit's name.
func CircuitKey(name string) string { return phrase.Fold(phrase.Plain(name)) }

// CircuitName tidies what was typed as a circuit's name. It is empty for off.
func CircuitName(typed string) (string, error) {
	switch name := phrase.OneLine(typed); {
	case IsOff(CircuitKey(name)):
		return "", nil
	case CircuitKey(name) == "" || utf8.RuneCountInString(name) > MaxNameLength:
		return "", phrase.Refuse("Give the circuit a name of 1 to %s characters.", MaxNameLength)
	default:
		return name, nil
	}
}

var circuitName = value{
	Takes: Circuit,
	get:   func(s *Settings) string { return cmp.Or(s.Circuit, Off) },
	parse: func(s *Settings, text string) (err error) {
		s.Circuit, err = CircuitName(text)
		return err
	},
	allowed:  always(phrase.Say("the name of a circuit, which is made if it is new; or off")),
	examples: always([]string{Off}),
}
