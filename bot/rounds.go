package bot

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/rules/bracket"
	"podium/league/rules/pairing"
	"podium/league/shown/board"
)

func pair(r *request) (discord.Message, error) {
	var quality pairing.Quality
	return r.change(func(e *league.Edit) (err error) {
		if e.Playoff() != nil && (r.flag("force") || e.OnBreak()) {
			return progress.Hurry(e)
		}
		quality, err = progress.Pair(e, r.flag("force"))
		return err
	}, func(l *league.League) discord.Message {
		if l.Playoff() != nil {
			return r.view.Done(l, phrase.Say("The playoff's undisputed reports are final, and any tables that waited on them are made."))
		}
		return r.view.Paired(l, quality)
	})
}

func closeRound(r *request) (discord.Message, error) {
	return r.apply(progress.CloseRound, phrase.Say("The round is closed, and I am posting its standings."))
}

func extend(r *request) (discord.Message, error) {
	var t *league.Table
	return r.change(func(e *league.Edit) error {
		if r.text("player") == "" {
			return manage.Extend(e, r.text("time"))
		}
		p, err := r.entrant(e.League, "player")
		if err == nil {
			t, err = manage.ExtendTable(e, p, r.text("time"))
		}
		return err
	}, func(l *league.League) discord.Message { return r.view.Extended(l, t) })
}

// reseat is for an operation on the two entrants that the player and versus options name.
func (r *request) reseat(
	operate func(e *league.Edit, p, other *league.Entrant, round int) error,
	done func(p, other *league.Entrant) phrase.Phrase,
) (discord.Message, error) {
	var other *league.Entrant
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (err error) {
		if other, err = r.entrant(e.League, "versus"); err != nil {
			return err
		}
		return operate(e, p, other, r.number("round"))
	}, func(_ *league.League, p *league.Entrant) discord.Message { return r.view.Sentence(done(p, other)) })
}

func swap(r *request) (discord.Message, error) {
	return r.reseat(manage.Swap, func(p, other *league.Entrant) phrase.Phrase {
		return phrase.Say("%s and %s have swapped places. I am telling their tables.", p, other)
	})
}

func seat(r *request) (discord.Message, error) {
	return r.reseat(manage.SeatWith, func(p, other *league.Entrant) phrase.Phrase {
		return phrase.Say("%s now has a table with %s. I am telling them.", p, other)
	})
}

func undo(r *request) (discord.Message, error) {
	return r.apply(manage.Undo, phrase.Say("Taken back."))
}

func repost(r *request) (discord.Message, error) {
	reply, err := r.apply(progress.Repost, phrase.Say("I am posting it again."))
	if err != nil {
		return reply, err
	}
	return reply, r.Store.Unpark(r.ctx, r.League)
}

func cut(r *request) (discord.Message, error) {
	return r.apply(func(e *league.Edit) (err error) {
		request := progress.CutRequest{Size: r.number("size"), Style: bracket.Style(r.text("style")), Force: r.flag("force")}
		if request.Advance, err = r.entrants(e.League, "advance"); err != nil {
			return err
		}
		if request.Seeds, err = r.entrants(e.League, "seeds"); err != nil {
			return err
		}
		return progress.Cut(e, request)
	}, phrase.Say("The cut is made, and I am posting the bracket."))
}

var listSeparator, mentionInList = regexp.MustCompile(`[,;\n]`), regexp.MustCompile(`<@!?\d+>`)

// entrants returns those whom an option names, with commas between. Mentions need none.
func (r *request) entrants(l *league.League, option string) (named []*league.Entrant, err error) {
	if p, err := l.Find(r.text(option)); err == nil { // a name may have a comma in it
		return []*league.Entrant{p}, nil
	}
	for _, name := range listSeparator.Split(mentionInList.ReplaceAllString(r.text(option), ",$0,"), -1) {
		if strings.TrimSpace(name) == "" {
			continue
		}
		p, err := r.find(l, name)
		if err != nil {
			return nil, err
		}
		named = append(named, p)
	}
	return named, nil
}

// ruleOn is change for a ruling on the table that the player and round options name.
func (r *request) ruleOn(
	rule func(*league.Edit, *league.Entrant, *league.Table) error, render func(*league.League, *league.Table) discord.Message,
) (discord.Message, error) {
	var t *league.Table
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (err error) {
		t = e.Table(r.number(tableOption))
		if r.text(tableOption) == "" {
			t, err = play.TableFor(e.League, p, r.number("round"), e.Now)
		}
		if doubt, unsure := errors.AsType[league.WhichTable](err); unsure {
			return chooseTable(e.League, p, doubt.Tables, phrase.Say("Which table of %s do you mean?", p))
		}
		if err != nil {
			return err
		}
		return progress.Correct(e, func() error { return rule(e, p, t) })
	}, func(l *league.League, _ *league.Entrant) discord.Message {
		return render(l, t)
	})
}

func setResult(r *request) (discord.Message, error) {
	return r.ruleOn(r.rule, r.ruled)
}

func (r *request) ruled(l *league.League, t *league.Table) discord.Message {
	return r.withPlacesAdvice(r.view.Ruled(l, t), l, t)
}

// rule gives a table the result that the options tell from one player's side.
func (r *request) rule(e *league.Edit, p *league.Entrant, t *league.Table) error {
	order, err := e.FindOrder(r.order())
	if err != nil {
		return err
	}
	typed := league.Typed{Side: p.ID, Text: r.text("result"), Winner: r.number("winner"), Order: order}
	if err := play.SetResult(e, t, typed); !errors.Is(err, league.ErrIncomplete) {
		return err
	}
	need := question{text: phrase.Say("How did %s end?", e.Title(t))}
	if t.Kind == league.Logged && t.Number == 0 {
		need.text = phrase.Say("How did it end?")
	}
	for _, result := range e.ChoicesAt(t, e.RuledAmong(t, p.ID), typed) {
		need.answers = append(need.answers, thenPlaces(answer{Label: view.ResultLabel(e.League, result, board.Anyone), Options: map[string]string{
			"result": view.ResultText(result, p.ID), "winner": strconv.Itoa(result.Winner()), tableOption: strconv.Itoa(t.ID),
		}}))
	}
	return need
}

func clearResult(r *request) (discord.Message, error) {
	return r.ruleOn(func(e *league.Edit, _ *league.Entrant, t *league.Table) error { return play.ClearResult(e, t) }, r.view.Ruled)
}

func uphold(r *request) (discord.Message, error) {
	var t *league.Table
	return r.change(func(e *league.Edit) error {
		t = e.Table(r.action.Number(0))
		return play.Uphold(e, t, r.action.Number(1))
	}, func(l *league.League) discord.Message { return r.view.Ruled(l, t) })
}
