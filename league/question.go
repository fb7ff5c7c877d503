package league

import "podium/league/phrase"

// Question is the error of an operation that needs a yes first. Asking again with Edit.Sure set goes ahead.
type Question struct {
	phrase.Phrase
	Action string // what the yes does, as a button would say it
}

func (q Question) Error() string { return q.String() }
