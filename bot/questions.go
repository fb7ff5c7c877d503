package bot

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
)

// draft is a command that waits for its caller to press a button. It is stored, as its
// options would not fit in the button.
type draft struct {
	Command command
	Answers []answer
	Asked   string // the question, if it is one of yes or no
}

// answer is a button of a question, and the options that pressing it adds to the command.
type answer struct {
	Label   string
	Options map[string]string
}

func option(label, name, value string) answer { return answer{label, map[string]string{name: value}} }

// draftID keeps one person's drafts from everyone else.
func (r *request) draftID(number int) string {
	return fmt.Sprint("draft:", r.in.GuildID, ":", r.in.Caller.ID, ":", number)
}

func (r *request) ask(question league.Phrase, answers []answer) (discord.Message, error) {
	return r.put(question, draft{Answers: answers})
}

func (r *request) askSure(question league.Question) (discord.Message, error) {
	return r.put(question.Phrase, draft{Answers: []answer{{Label: question.Action}}, Asked: question.String()})
}

func (r *request) put(question league.Phrase, d draft) (discord.Message, error) {
	d.Command = r.command
	data, err := json.Marshal(d)
	if err != nil {
		return discord.Message{}, err
	}
	labels := make([]string, len(d.Answers))
	for i, a := range d.Answers {
		labels[i] = a.Label
	}
	number := int(crc32.ChecksumIEEE([]byte(r.in.ID)) >> 1)
	return view.Ask(question, number, labels, d.Asked != ""), r.Store.SaveDraft(r.ctx, r.draftID(number), string(data), r.now)
}

// resume runs a waiting command again with its answer, and with every check made anew.
func resume(r *request) (discord.Message, error) {
	id := r.draftID(r.action.Number(0))
	data, err := r.Store.Draft(r.ctx, id, r.now)
	if err != nil {
		return discord.Message{}, err
	}
	var d draft
	if json.Unmarshal([]byte(data), &d) != nil || r.action.Number(1) >= len(d.Answers) {
		return refuse("That question has lapsed, and nothing was changed. Run the command again.")
	}
	r.command, r.once, r.agreed = d.Command, id, d.Asked
	r.Options = map[string]string{}
	maps.Copy(r.Options, d.Command.Options)
	maps.Copy(r.Options, d.Answers[r.action.Number(1)].Options)
	return r.follow(commands[r.Path])
}

func cancel(r *request) (discord.Message, error) {
	return view.Say("Cancelled. Nothing was changed."), r.Store.DeleteDraft(r.ctx, r.draftID(r.action.Number(0)))
}

// checkAgreement makes sure that a yes still means what it did: that the operation, tried
// without it, asks the same question. If it now asks another, that is put to the caller.
func (r *request) checkAgreement(operate func(*league.Edit) (discord.Message, error)) error {
	moot := league.Refuse("Things have changed since I asked, so I did nothing. Run the command again.")
	err := r.Store.Update(r.ctx, r.write(), func(e *league.Edit) error {
		if _, err := operate(e); err != nil {
			return err
		}
		return moot
	})
	if question, asked := errors.AsType[league.Question](err); asked && question.String() == r.agreed {
		return nil
	}
	return err
}
