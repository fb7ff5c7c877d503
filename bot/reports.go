package bot

import (
	"errors"
	"fmt"
	"strconv"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/report"
	"podium/league/roster"
)

var opponentOptions = []string{"opponent", "opponent2", "opponent3", "opponent4"}

// tableOption names a table. Only a thread, a button or the answer to a question gives it.
const tableOption = "table"

const concession = "concede"

// threadsTable is the table whose thread the caller is in, or 0.
func (r *request) threadsTable() (int, error) {
	if r.in.ParentID == "" {
		return 0, nil
	}
	return r.Store.TableOfThread(r.ctx, r.League, r.in.ChannelID)
}

var saved = phrase.Say("Saved")

// reportResult takes a result: of a new game, if it names opponents in open play, and otherwise of a table.
func reportResult(r *request) (discord.Message, error) {
	opponents, err := r.opponents()
	if err != nil {
		return discord.Message{}, err
	}
	if len(opponents) > 0 && r.holds(r.League, (*league.League).OpenPlay) {
		return r.logGame(opponents, r.number(tableOption))
	}
	reply, err := r.reportTable(opponents)
	if errors.Is(err, report.ErrNoOpponents) {
		return askOpponents(r)
	}
	return reply, err
}

// reportTable reports or concedes a table that the league has already.
func (r *request) reportTable(opponents []league.Member) (discord.Message, error) {
	table, err := r.namedTable()
	if err != nil {
		return discord.Message{}, err
	}
	return r.atTable(saved, func(e *league.Edit) (*league.Table, error) {
		typed, err := r.typedResult(e)
		if err != nil {
			return nil, err
		}
		t, err := r.tableToReport(e, table, typed, opponents)
		if err != nil {
			return nil, err
		}
		if phrase.Lower(typed.Text) == concession {
			return t, play.Concede(e, t)
		}
		if deck := r.text("deck"); deck != "" {
			if err := roster.PlayDeck(e, t, deck); err != nil {
				return nil, err
			}
		}
		return t, r.reportAt(e, t, typed)
	})
}

// namedTable is the table that a button or an answer gave, or else that of the caller's thread, or 0.
func (r *request) namedTable() (int, error) {
	if table := r.number(tableOption); table != 0 {
		return table, nil
	}
	return r.threadsTable()
}

// typedResult reads the options that say how a game ended.
func (r *request) typedResult(e *league.Edit) (league.Typed, error) {
	order, err := e.FindOrder(r.order())
	typed := league.Typed{Text: r.text("result"), Order: order}
	if err != nil || r.text("winner") == "" {
		return typed, err
	}
	winner, err := r.entrant(e.League, "winner")
	if err == nil {
		typed.Winner = winner.ID
	}
	return typed, err
}

func (r *request) tableToReport(e *league.Edit, table int, typed league.Typed, opponents []league.Member) (t *league.Table, err error) {
	p, err := r.caller(e.League)
	switch {
	case table == report.NewGame, err != nil && e.OpenPlay() && !e.PastRegularPlay():
		return nil, report.ErrNoOpponents
	case err != nil:
		return nil, err
	}
	named := make([]int, len(opponents))
	for i, opponent := range opponents {
		if other := e.EntrantOf(opponent); other != nil {
			named[i] = other.ID
		}
	}
	t = e.Table(table)
	if table == 0 {
		if t, err = report.TableToReport(e.League, p, typed, named, e.Now); err != nil {
			return nil, whichTable(e.League, p, err)
		}
	}
	for i, id := range named {
		if t != nil && t.Seat(id) == nil {
			return nil, phrase.Refuse("%s is not at your table. `/status` shows who is.", opponents[i])
		}
	}
	return t, nil
}

// whichTable turns a league's doubt about the table of a report into a question, and leaves any other error alone.
func whichTable(l *league.League, p *league.Entrant, err error) error {
	doubt, unsure := errors.AsType[league.WhichTable](err)
	switch {
	case !unsure:
		return err
	case doubt.Tables[0].InOpenPlay() && len(doubt.Tables) == 1:
		t := doubt.Tables[0]
		return question{text: phrase.Say("%s\nIs this that game?", view.TableSummary(l, t)), answers: []answer{
			option(phrase.Say("The same game"), tableOption, strconv.Itoa(t.ID)), anotherGame,
		}}
	case doubt.Tables[0].InOpenPlay():
		q := chooseTable(l, p, doubt.Tables, phrase.Say("Is this one of these games?"))
		q.answers = append(q.answers, anotherGame)
		return q
	case len(doubt.Tables) > 1 && l.BatchOf(doubt.Tables[0].Round).Several():
		return chooseTable(l, p, doubt.Tables, phrase.Say("You have more than one table that this could be for. Which is it? "+
			"Naming your opponent in `/report` also says."))
	case len(doubt.Tables) == 1:
		return chooseTable(l, p, doubt.Tables, phrase.Say("You have no table to play at the moment. Is this a late result?"))
	}
	return chooseTable(l, p, doubt.Tables, phrase.Say("You have more than one table that this could be for. Which is it?"))
}

var anotherGame = option(phrase.Say("Another game"), tableOption, strconv.Itoa(report.NewGame))

func chooseTable(l *league.League, p *league.Entrant, tables []*league.Table, text phrase.Phrase) question {
	const most = 2 * discord.MaxButtons
	q := question{text: text, cancellable: true}
	for _, t := range tables[:min(len(tables), most)] {
		q.text = phrase.Join("\n", q.text, view.TableSummary(l, t))
		q.answers = append(q.answers, option(view.TableLabel(l, t, p.ID), tableOption, strconv.Itoa(t.ID)))
	}
	return q
}

// reportAt reports a result or, if what was typed could be several, offers them as buttons.
func (r *request) reportAt(e *league.Edit, t *league.Table, typed league.Typed) error {
	err := report.Submit(e, t, typed)
	if _, asking := errors.AsType[league.WhoNext](err); !asking && !errors.Is(err, league.ErrIncomplete) {
		return err
	}
	p := e.ByAccount(r.in.Caller.ID)
	hasDeck := r.text("deck") != "" // which is saved, although the result is not
	if !e.MayReport(t, p.ID) {
		return instead{reply: r.view.TableReply(e.League, t, p, phrase.Say("Nothing to report")), saves: hasDeck}
	}
	if !errors.Is(err, league.ErrIncomplete) { // the answer runs the command again, for this very table
		r.Options[tableOption] = strconv.Itoa(t.ID)
		return err
	}
	typed.Side = p.ID
	return instead{reply: r.view.ResultButtons(e.League, t, p.ID, e.ChoicesAt(t, t.Present(), typed)), saves: hasDeck}
}

// atTable is change for something that a player does at a table, whose reply is where the table now stands.
func (r *request) atTable(done phrase.Phrase, operate func(*league.Edit) (*league.Table, error)) (discord.Message, error) {
	var t *league.Table
	return r.change(func(e *league.Edit) (err error) {
		t, err = operate(e)
		return err
	}, func(l *league.League) discord.Message {
		return r.withPlacesAdvice(r.view.TableReply(l, t, l.ByAccount(r.in.Caller.ID), done), l, t)
	})
}

// atButtonsTable is atTable for a button that carries its table first.
func (r *request) atButtonsTable(done phrase.Phrase, operate func(*league.Edit, *league.Table) error) (discord.Message, error) {
	return r.atTable(done, func(e *league.Edit) (*league.Table, error) {
		t := e.Table(r.action.Number(0))
		return t, operate(e, t)
	})
}

func offerResults(r *request) (discord.Message, error) {
	return r.atButtonsTable(saved, func(e *league.Edit, t *league.Table) error { return r.reportAt(e, t, league.Typed{}) })
}

func pickResult(r *request) (discord.Message, error) {
	a := r.action
	typed := league.Typed{Winner: a.Number(1), Order: league.Order{Asking: league.AskMore}}
	switch {
	case a.Number(2)+a.Number(3)+a.Number(4) > 0:
		typed.Text = fmt.Sprintf("%d-%d-%d", a.Number(2), a.Number(3), a.Number(4))
	case typed.Winner == 0:
		typed.Text = "draw"
	}
	return r.atButtonsTable(saved, func(e *league.Edit, t *league.Table) error {
		if typed.Winner != 0 && e.Entrant(typed.Winner) == nil {
			return errOldButton
		}
		r.goOnAs("report", map[string]string{"result": typed.Text}) // which can wait for the other places
		if typed.Winner != 0 {
			r.Options["winner"] = e.Entrant(typed.Winner).RecordID()
		}
		return r.reportAt(e, t, typed)
	})
}

func confirm(r *request) (discord.Message, error) {
	var t *league.Table
	return r.change(func(e *league.Edit) error {
		t = e.Table(r.action.Number(0))
		return report.Confirm(e, t, r.action.Number(1))
	}, func(l *league.League) discord.Message {
		done := phrase.Say("Confirmed, but it does not count yet")
		if t.Basis == league.ByReport {
			done = phrase.Say("Confirmed and saved")
		}
		return r.view.TableReply(l, t, l.ByAccount(r.in.Caller.ID), done)
	})
}

func dispute(r *request) (discord.Message, error) {
	reply, err := r.atButtonsTable(phrase.Say("Disputed"), func(e *league.Edit, t *league.Table) error {
		return report.Dispute(e, t, r.action.Number(1))
	})
	return r.view.WithSentence(reply, phrase.Say("Give your own version with `/report`.")), err
}

func withdraw(r *request) (discord.Message, error) {
	return r.atButtonsTable(phrase.Say("Withdrawn"), func(e *league.Edit, t *league.Table) error {
		return report.Withdraw(e, t, r.action.Number(1))
	})
}

// concede goes on as the command, which can wait for a yes.
func concede(r *request) (discord.Message, error) {
	r.goOnAs("report", map[string]string{"result": concession, tableOption: strconv.Itoa(r.action.Number(0))})
	return reportResult(r)
}
