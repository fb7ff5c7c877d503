package bot

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/report"
)

// opponents lists the people that the opponent options name, and then the walk-ins, who have only a name.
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
	for name := range strings.SplitSeq(r.text("walk-in"), ",") {
		name = r.nameIn(name)
		if name != "" {
			members = append(members, league.Member{Name: name})
		}
	}
	return members, nil
}

// unorderedOption is given by the member picker, which keeps no order of seats.
const unorderedOption = "unordered"

// logGame reports an open-play game.
func (r *request) logGame(opponents []league.Member, table int) (discord.Message, error) {
	game := report.Game{
		Opponents: opponents, Seat: r.number("seat"), Unordered: r.flag(unorderedOption), Deck: r.text("deck"),
		Result: r.text("result"), Winner: r.nameIn(r.text("winner")), Order: r.order(), Table: table,
	}
	return r.atTable(saved, func(e *league.Edit) (*league.Table, error) {
		t, err := report.LogGame(e, game)
		p := e.ByAccount(r.in.Caller.ID)
		if errors.Is(err, league.ErrIncomplete) {
			return nil, howDidItEnd(e.League, p, game)
		}
		return t, whichTable(e.League, p, err)
	})
}

func howDidItEnd(l *league.League, p *league.Entrant, game report.Game) error {
	players := []int{p.ID}
	for _, opponent := range game.Opponents {
		players = append(players, l.EntrantOf(opponent).ID)
	}
	typed := league.Typed{Side: p.ID, Text: game.Result}
	if winner, err := l.Find(game.Winner); err == nil {
		typed.Winner = winner.ID
	}
	need := question{text: phrase.Say("How did it end?")}
	for _, result := range league.Choices(l.Settings(), players, typed) {
		a := option(view.ResultLabel(l, result, p.ID), "result", view.ResultText(result, p.ID))
		if winner := l.Entrant(result.Winner()); winner != nil {
			a.Options["winner"] = cmp.Or(winner.Account, winner.RecordID())
		}
		need.answers = append(need.answers, thenPlaces(a))
	}
	return need
}

// askOpponents opens the member picker, unless that would lose something that was typed.
func askOpponents(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		if err := l.CheckTakesGames(); err != nil {
			return discord.Message{}, err
		}
		if r.text("result")+r.text("winner")+r.text("deck") != "" {
			return discord.Message{}, report.ErrNoOpponents
		}
		return r.view.WhoDidYouPlay(l), nil
	})
}

// pickOpponents goes on as `/report`, which asks how the game ended.
func pickOpponents(r *request) (discord.Message, error) {
	others := slices.DeleteFunc(slices.Clone(r.in.Values), func(account string) bool { return account == r.in.Caller.ID })
	err := r.read(func(l *league.League) error {
		if least := l.Settings().SmallestTable() - 1; len(others) < least {
			return phrase.Refuse("Pick at least %s {player|players} besides yourself. Start again with `/report`.", least)
		}
		return l.CheckTakesGames()
	})
	if err != nil {
		return discord.Message{}, err
	}
	r.goOnAs("report", map[string]string{unorderedOption: "true"})
	for i, account := range others[:min(len(others), len(opponentOptions))] {
		r.Options[opponentOptions[i]] = account
	}
	return reportResult(r)
}

// logBetween is a moderator's record of a game between others.
func logBetween(r *request) (discord.Message, error) {
	var t *league.Table
	return r.changePlayer(func(e *league.Edit, p *league.Entrant) (err error) {
		opponents, err := r.entrants(e.League, "opponents")
		if err != nil {
			return err
		}
		t, err = report.LogGameBetween(e, append([]*league.Entrant{p}, opponents...), func(t *league.Table) error { return r.rule(e, p, t) })
		return err
	}, func(l *league.League, _ *league.Entrant) discord.Message {
		return r.ruled(l, t)
	})
}
