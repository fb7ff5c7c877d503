package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/storage"
)

// question is the error of a command that changes nothing until its caller has pressed a button.
type question struct {
	text        phrase.Phrase
	answers     []answer
	cancellable bool
	terms       string // what its one answer says yes to, if it is a question of yes or no
}

func (q question) Error() string { return q.text.String() }

// answer is a button of a question, and the options that pressing it adds to the command.
type answer struct {
	Label   phrase.Phrase `json:"-"`
	Options map[string]string
	// With picks it is a menu, and the values that are picked are added to the option that it gathers them in.
	Picks   []view.Pick `json:"-"`
	Gathers string      `json:",omitempty"`
}

// mostAnswers is how many buttons fit beside Cancel.
const mostAnswers = discord.MaxRows*discord.MaxButtons - 1

func option(label phrase.Phrase, name, value string) answer {
	return answer{Label: label, Options: map[string]string{name: value}}
}

// verbatim makes a label of users' text, such as a name.
func verbatim(text string) phrase.Phrase { return phrase.Say("%s", text) }

// confirm returns a question, until the caller has said yes to just that.
func (r *request) confirm(action, text phrase.Phrase) error {
	if r.agreed == text.String() {
		return nil
	}
	return question{text: text, answers: []answer{{Label: action}}, cancellable: true, terms: text.String()}
}

// questionIn finds a handler's question, or a league's, in an error.
func questionIn(err error) (question, bool) {
	if sure, asked := errors.AsType[league.Question](err); asked {
		return question{text: sure.Phrase, answers: []answer{{Label: sure.Action}}, cancellable: true, terms: sure.Terms()}, true
	}
	if next, asked := errors.AsType[league.WhoNext](err); asked {
		return askPlace(next), true
	}
	return errors.AsType[question](err)
}

// draft is a command that waits for an answer. It is stored, as its options would not fit in a button.
type draft struct {
	Command command
	Answers []answer
	Terms   string
	Columns *games.Question `json:",omitempty"` // of a file, as answered so far
}

// draftID keeps one person's drafts from everyone else.
func (r *request) draftID(number int) string {
	return fmt.Sprint("draft:", r.in.GuildID, ":", r.in.Caller.ID, ":", number)
}

func (r *request) ask(q question) (discord.Message, error) {
	d := draft{Command: r.command, Answers: q.answers, Terms: q.terms}
	shown := make([]view.Answer, len(d.Answers))
	for i, a := range d.Answers {
		shown[i] = view.Answer{Label: a.Label, Picks: a.Picks}
	}
	return r.view.Ask(q.text, r.draftNumber(), shown, q.terms != "", q.cancellable), r.keep(d, r.draftNumber())
}

func (r *request) draftNumber() int { return int(crc32.ChecksumIEEE([]byte(r.in.ID)) >> 1) }

func (r *request) keep(d draft, number int) error {
	data, err := json.Marshal(d)
	if err != nil {
		return err
	}
	stored := storage.Draft{ID: r.draftID(number), Server: r.in.GuildID, Account: r.in.Caller.ID, League: r.League, Data: string(data)}
	return r.Store.SaveDraft(r.ctx, stored, r.now)
}

// storedDraft returns one of the caller's drafts, or nil if it has lapsed.
func (r *request) storedDraft(number int) (*draft, error) {
	data, err := r.Store.Draft(r.ctx, r.draftID(number), r.now)
	var d *draft
	if json.Unmarshal([]byte(data), &d) != nil {
		d = nil
	}
	return d, err
}

// recall takes up the command that a button answers. Its change is made once, however often the button is pressed.
func (r *request) recall() (draft, error) {
	d, err := r.storedDraft(r.action.Number(0))
	if err != nil {
		return draft{}, err
	}
	if d == nil || r.action.Number(1) >= len(d.Answers) {
		return draft{}, phrase.Refuse("That question has lapsed, so I did nothing. Run the command again if you need to.")
	}
	r.command, r.once, r.agreed = d.Command, r.draftID(r.action.Number(0)), d.Terms
	return *d, nil
}

// resume runs a waiting command again with its answer, and with every check made anew.
func resume(r *request) (discord.Message, error) {
	d, err := r.recall()
	if err != nil {
		return discord.Message{}, err
	}
	given := d.Answers[r.action.Number(1)]
	maps.Copy(r.Options, given.Options)
	if given.Gathers != "" {
		r.Options[given.Gathers] += " " + strings.Join(r.in.Values, " ")
	}
	return r.follow(commands[r.Path])
}

func cancel(r *request) (discord.Message, error) {
	if _, err := r.recall(); err != nil {
		return discord.Message{}, err
	}
	if err := r.checkUndone(); err != nil {
		return discord.Message{}, err
	}
	return r.view.Say("Cancelled. Nothing was changed."), r.Store.DeleteDraft(r.ctx, r.once)
}

// checkUndone finds out whether the yes was pressed first. An empty write waits for one that is under way.
func (r *request) checkUndone() error {
	if r.League == 0 { // the yes would have made the league
		return r.Store.CheckFirst(r.ctx, r.write())
	}
	return r.Store.Update(r.ctx, r.write(), func(*league.Edit) error { return nil })
}

// checkAgreement makes sure that a yes still meant what it did: that the operation just run
// would have asked the same question. If it now asks another, that is put to the caller.
func (r *request) checkAgreement(asked *league.Question) error {
	switch {
	case r.agreed == "":
		return nil
	case asked == nil:
		return phrase.Refuse("Things have changed since I asked, so I did nothing. Run the command again.")
	case asked.Terms() != r.agreed:
		return *asked
	}
	return nil
}
