package bot

import (
	"cmp"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
)

// pager is a view with rounds and pages.
type pager func(l *league.League, viewer *league.Entrant, round, page int) (discord.Message, error)

func (r *request) page(render pager) (discord.Message, error) {
	round, page := r.number("round"), 0
	if r.Path == "" {
		round, page = r.action.Number(0), r.action.Number(1)
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		return render(l, l.ByAccount(r.in.Caller.ID), round, page)
	})
}

func standings(r *request) (discord.Message, error) { return r.page(view.Standings) }

func pairings(r *request) (discord.Message, error) { return r.page(view.Pairings) }

func shareStandings(r *request) (discord.Message, error) { return r.share(league.PostStandings) }

func sharePairings(r *request) (discord.Message, error) { return r.share(league.PostPairings) }

func (r *request) share(kind league.PostKind) (discord.Message, error) {
	if !r.moderates(r.League) && !r.playsIn(r.League) {
		return refuse("Only this league's players and moderators can post in its name.")
	}
	return r.change(func(e *league.Edit) (discord.Message, error) {
		e.Share(kind, r.action.Number(0))
		return view.Say("I am posting it in the channel of %s.", e.Name), nil
	})
}

func why(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		p, err := r.entrant(l, "player")
		var versus *league.Entrant
		if err == nil && r.text("versus") != "" {
			versus, err = r.entrant(l, "versus")
		}
		if err != nil {
			return discord.Message{}, err
		}
		return view.Why(l, p, versus)
	})
}

func whyButton(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		p := cmp.Or(l.Entrant(r.action.Number(0)), l.ByAccount(r.in.Caller.ID))
		if p == nil {
			return refuse("You are not in %s. To see why someone has their rank, use `/why player`.", l.Name)
		}
		return view.Why(l, p, l.Entrant(r.action.Number(1)))
	})
}

func calculator(r *request) (discord.Message, error) {
	return view.Calculator(view.CalculatorInput{
		Record: r.text("record"), Games: r.text("games"),
		Opponents: r.text("opponents"), OpponentGames: r.text("opponent-games"), Players: r.number("players"),
	})
}

func calculatorSample(r *request) (discord.Message, error) {
	return view.CalculatorSample(r.action.Number(0))
}
