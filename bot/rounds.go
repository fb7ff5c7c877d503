package bot

import (
	"errors"
	"strconv"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/bracket"
	"podium/league/phrase"
)

func pair(r *request) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		if e.Playoff() != nil && r.flag("force") {
			return view.Say("The playoff's undisputed reports are final, and any tables that waited on them are made."), e.Hurry()
		}
		quality, err := e.Pair(r.flag("force"))
		if err != nil {
			return discord.Message{}, err
		}
		return view.Paired(e.League, quality), nil
	})
}

func closeRound(r *request) (discord.Message, error) {
	return r.apply((*league.Edit).CloseRound, "The round is closed, and I am posting its standings.")
}

func extend(r *request) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		deadline, err := e.Extend(r.text("time"))
		return view.Say("The deadline is now %s. I am telling those who are still to play.", deadline), err
	})
}

func swap(r *request) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
		other, err := r.entrant(e.League, "versus")
		if err != nil {
			return discord.Message{}, err
		}
		return view.Say("%s and %s have swapped places. I am telling their tables.", p, other), e.Swap(p, other)
	})
}

func undo(r *request) (discord.Message, error) { return r.apply((*league.Edit).Undo, "Taken back.") }

func repost(r *request) (discord.Message, error) {
	reply, err := r.apply((*league.Edit).Repost, "I am posting it again.")
	if err != nil {
		return reply, err
	}
	return reply, r.Store.Unpark(r.ctx, r.League)
}

func cut(r *request) (discord.Message, error) {
	return r.apply(func(e *league.Edit) error {
		request := league.CutRequest{Size: r.number("size"), Style: bracket.Style(r.text("style")), Force: r.flag("force")}
		names := strings.FieldsFunc(r.text("advance"), func(c rune) bool { return c == ',' })
		if _, err := e.Find(r.text("advance")); err == nil { // a name may have a comma in it
			names = []string{r.text("advance")}
		}
		for _, name := range names {
			p, err := r.find(e.League, name)
			if err != nil {
				return err
			}
			request.Advance = append(request.Advance, p)
		}
		return e.Cut(request)
	}, "The cut is made, and I am posting the bracket.")
}

// ruleOn is change for a ruling on the table that the player and round options name.
func (r *request) ruleOn(rule func(*league.Edit, *league.Entrant, *league.Table) error) (discord.Message, error) {
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (discord.Message, error) {
		t, err := e.TableFor(p, r.number("round"))
		if r.text(tableOption) != "" {
			t = e.Table(r.number(tableOption))
		}
		if err == nil {
			err = rule(e, p, t)
		}
		if err != nil {
			return discord.Message{}, err
		}
		return view.Ruled(e.League, t), nil
	})
}

func setResult(r *request) (discord.Message, error) {
	return r.ruleOn(func(e *league.Edit, p *league.Entrant, t *league.Table) error {
		typed := league.Typed{Side: p.ID, Text: r.text("result"), Winner: r.number("winner")}
		err := e.SetResult(t, typed)
		if !errors.Is(err, league.ErrIncomplete) {
			return err
		}
		need := question{text: phrase.Say("How did %s end?", e.Title(t))}
		for _, result := range e.ChoicesAt(t, typed) {
			need.answers = append(need.answers, answer{view.ResultLabel(e.League, result, 0), map[string]string{
				"result": view.ResultText(result, p.ID), "winner": strconv.Itoa(result.Winner), tableOption: strconv.Itoa(t.ID),
			}})
		}
		return need
	})
}

func clearResult(r *request) (discord.Message, error) {
	return r.ruleOn(func(e *league.Edit, _ *league.Entrant, t *league.Table) error { return e.ClearResult(t) })
}

func uphold(r *request) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		t, err := e.Uphold(r.action.Number(0))
		if err != nil {
			return discord.Message{}, err
		}
		return view.Ruled(e.League, t), nil
	})
}
