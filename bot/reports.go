package bot

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
)

var opponentOptions = []string{"opponent", "opponent2", "opponent3", "opponent4"}

// Options that only an answer to a question adds.
const (
	tableOption    = "table"
	samenessOption = "sameness"
)

// opponents lists the people that the opponent options name.
func (r *request) opponents() (members []league.Member, err error) {
	for _, option := range opponentOptions {
		if r.text(option) == "" {
			continue
		}
		member, err := r.member(option)
		if err != nil {
			return nil, err
		}
		members = append(members, member)
	}
	return members, nil
}

func report(r *request) (discord.Message, error) {
	opponents, err := r.opponents()
	if err != nil {
		return discord.Message{}, err
	}
	if len(opponents) > 0 && r.holds(r.League, (*league.League).OpenPlay) {
		return r.logGame(opponents)
	}
	return r.change(func(e *league.Edit) (discord.Message, error) {
		typed := league.Typed{Text: r.text("result")}
		if r.text("winner") != "" {
			winner, err := r.entrant(e.League, "winner")
			if err != nil {
				return discord.Message{}, err
			}
			typed.Winner = winner.ID
		}
		t, err := r.tableToReport(e.League, typed.Winner)
		if err != nil {
			return discord.Message{}, err
		}
		for _, opponent := range opponents {
			if p := e.ByAccount(opponent.Account); t != nil && (p == nil || t.Seat(p.ID) == nil) {
				return refuse("%s is not at your table. `/status` shows who is.", opponent.Name)
			}
		}
		return r.reportAt(e, t, typed)
	})
}

// reportAt reports a result or, if what was typed could be several, offers them as buttons.
func (r *request) reportAt(e *league.Edit, t *league.Table, typed league.Typed) (discord.Message, error) {
	err := e.ReportResult(t, typed)
	p := e.ByAccount(r.in.Caller.ID)
	if errors.Is(err, league.ErrIncomplete) {
		if t.Settled() && !e.TakesLateResult(t) && !e.MayDispute(t, p.ID, e.Now) {
			return view.TableReply(e.League, t, p, "Nothing to report", e.Now), nil
		}
		typed.Side = p.ID
		return view.ResultButtons(e.League, t, p.ID, e.ChoicesAt(t, typed)), nil
	}
	if err != nil {
		return discord.Message{}, err
	}
	return view.TableReply(e.League, t, p, "Saved", e.Now), nil
}

// reportable lists the tables that the caller's report could be for. A table's own thread, or
// a winner who sat at only one of them, leaves no doubt.
func (r *request) reportable(l *league.League, p *league.Entrant, winner int) []*league.Table {
	tables := l.Reportable(p, r.now)
	for _, fits := range []func(*league.Table) bool{
		func(t *league.Table) bool { return t.Thread == r.in.ChannelID },
		func(t *league.Table) bool { return t.Seat(winner) != nil },
	} {
		if slices.ContainsFunc(tables, fits) {
			tables = slices.DeleteFunc(tables, func(t *league.Table) bool { return !fits(t) })
		}
	}
	return tables
}

func (r *request) tableToReport(l *league.League, winner int) (*league.Table, error) {
	if r.text(tableOption) != "" {
		return l.Table(r.number(tableOption)), nil
	}
	openPlay := l.OpenPlay() && !l.PastRegularPlay()
	p, err := r.caller(l)
	if err != nil && !openPlay {
		return nil, err
	}
	var tables []*league.Table
	if p != nil {
		tables = r.reportable(l, p, winner)
		// In the thread of a settled table, a report is about that table and not the next.
		if at := slices.IndexFunc(l.TablesOf(p), func(t *league.Table) bool { return r.in.ParentID != "" && t.Thread == r.in.ChannelID }); at >= 0 {
			return l.TablesOf(p)[at], nil
		}
	}
	switch {
	case openPlay && !slices.ContainsFunc(tables, func(t *league.Table) bool { return !t.Settled() }):
		return nil, phrase.Refuse("Name who you played, such as `/report result:win opponent:@name`, with opponent2 and so on for a pod.")
	case len(tables) == 1:
		return tables[0], nil
	case len(tables) > 1:
		need := question{text: phrase.Say("You have more than one table to report. Which is this?")}
		for _, t := range tables[:min(len(tables), 10)] {
			need.answers = append(need.answers, option(view.TableLabel(l, t, p.ID), tableOption, strconv.Itoa(t.ID)))
		}
		return nil, need
	}
	if latest, err := l.TableFor(p, 0); err == nil && (l.Over() || !latest.Solo()) {
		return latest, nil // whose refusal says how it ended
	}
	return nil, phrase.Refuse("You have no table to report at the moment. `/status` shows what comes next.")
}

// logGame reports an open-play game.
func (r *request) logGame(opponents []league.Member) (discord.Message, error) {
	game := league.Game{Opponents: opponents, Seat: r.number("seat"), Result: r.text("result"), Winner: unmention(r.text("winner")), Sameness: league.Sameness(r.number(samenessOption))}
	if strings.EqualFold(game.Winner, "me") {
		game.Winner = r.in.Caller.ID
	}
	return r.change(func(e *league.Edit) (discord.Message, error) {
		t, err := e.LogGame(game)
		p := e.ByAccount(r.in.Caller.ID)
		if twin, unsure := errors.AsType[league.MaybeLogged](err); unsure {
			return discord.Message{}, question{
				text: phrase.Say("%s has the same players, and was reported as: %s. Is this that game?", e.Title(twin.Table), e.Describe(e.Report(twin.Table.Report).Result)),
				answers: []answer{
					option("The same game", samenessOption, fmt.Sprint(int(league.SameGame))),
					option("Another game", samenessOption, fmt.Sprint(int(league.AnotherGame))),
				},
			}
		}
		if errors.Is(err, league.ErrIncomplete) {
			return discord.Message{}, howDidItEnd(e.League, p, game)
		}
		if err != nil {
			return discord.Message{}, err
		}
		return view.TableReply(e.League, t, p, "Saved", e.Now), nil
	})
}

func howDidItEnd(l *league.League, p *league.Entrant, game league.Game) error {
	players := []int{p.ID}
	for _, opponent := range game.Opponents {
		players = append(players, l.ByAccount(opponent.Account).ID)
	}
	typed := league.Typed{Side: p.ID, Text: game.Result}
	if winner, err := l.Find(game.Winner); err == nil {
		typed.Winner = winner.ID
	}
	need := question{text: phrase.Say("How did it end?")}
	for _, result := range league.Choices(l.Settings(), players, typed) {
		a := option(view.ResultLabel(l, result, p.ID), "result", view.ResultText(result, p.ID))
		if winner := l.Entrant(result.Winner); winner != nil {
			a.Options["winner"] = winner.Account
		}
		need.answers = append(need.answers, a)
	}
	return need
}

func offerResults(r *request) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		return r.reportAt(e, e.Table(r.action.Number(0)), league.Typed{})
	})
}

func pickResult(r *request) (discord.Message, error) {
	a := r.action
	typed := league.Typed{Winner: a.Number(1)}
	switch {
	case a.Number(2)+a.Number(3)+a.Number(4) > 0:
		typed.Text = fmt.Sprintf("%d-%d-%d", a.Number(2), a.Number(3), a.Number(4))
	case typed.Winner == 0:
		typed.Text = "draw"
	}
	return r.change(func(e *league.Edit) (discord.Message, error) {
		if typed.Winner != 0 && e.Entrant(typed.Winner) == nil {
			return refuse("That button no longer works. Use `/report`.")
		}
		return r.reportAt(e, e.Table(a.Number(0)), typed)
	})
}

// atTable is change for something that a player does at a table, whose reply is where the table now stands.
func (r *request) atTable(done string, operate func(*league.Edit) (*league.Table, error)) (discord.Message, error) {
	return r.change(func(e *league.Edit) (discord.Message, error) {
		t, err := operate(e)
		if err != nil {
			return discord.Message{}, err
		}
		return view.TableReply(e.League, t, e.ByAccount(r.in.Caller.ID), done, e.Now), nil
	})
}

func confirm(r *request) (discord.Message, error) {
	return r.atTable("Confirmed and saved", func(e *league.Edit) (*league.Table, error) { return e.Confirm(r.action.Number(0)) })
}

func dispute(r *request) (discord.Message, error) {
	reply, err := r.atTable("Disputed", func(e *league.Edit) (*league.Table, error) { return e.Dispute(r.action.Number(0)) })
	return view.WithNote(reply, "Give your own version with `/report`."), err
}
