package view

import "podium/league/phrase"

// Writer makes messages in one language. The zero Writer writes English.
type Writer struct{ Printer phrase.Printer }
