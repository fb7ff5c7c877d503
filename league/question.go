package league

import (
	"encoding/json"

	"podium/league/phrase"
)

// Doubt is what a Question is about.
type Doubt string

// The doubts.
const (
	AskBonus      Doubt = "bonus"
	AskCheckIn    Doubt = "check-in"
	AskClose      Doubt = "close"
	AskConcede    Doubt = "concede"
	AskCut        Doubt = "cut"
	AskDrop       Doubt = "drop"
	AskFinish     Doubt = "finish"
	AskGroup      Doubt = "group"
	AskImport     Doubt = "import"
	AskLogGame    Doubt = "log-game"
	AskMerge      Doubt = "merge"
	AskPhase      Doubt = "phase"
	AskReschedule Doubt = "reschedule"
	AskSetting    Doubt = "setting"
	AskSignUp     Doubt = "sign-up"
	AskUndo       Doubt = "undo"
)

// Question is the error of an operation that needs a yes first. Asking again with Edit.Sure set goes ahead.
type Question struct {
	phrase.Phrase
	About  Doubt
	Action phrase.Phrase // what the yes does, as a button would say it
}

func (q Question) Error() string { return q.String() }

// Terms is what a yes agrees to: the doubt and its values.
func (q Question) Terms() string {
	values, _ := json.Marshal(q.Args) // plain values cannot fail
	return string(q.About) + string(values)
}

// Ask returns a Question unless the actor has already said yes.
func (e *Edit) Ask(about Doubt, action, question phrase.Phrase) error {
	e.Asked = &Question{Phrase: question, About: about, Action: action}
	if e.Sure {
		return nil
	}
	return *e.Asked
}
