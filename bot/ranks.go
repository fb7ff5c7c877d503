package bot

import (
	"cmp"
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/progress"
)

// showRanked is show for a reply with the standings after a round, or with 0 the present ones. Where
// ranking is slow, it takes its turn with other heavy work, and is done without holding the league.
func (r *request) showRanked(round int, render func(*league.League) (discord.Message, error)) (reply discord.Message, err error) {
	var slow []func()
	find := func(l *league.League) {
		rounds := []int{round, l.RoundBefore(round)}
		if round == 0 || round == l.LastRound() {
			rounds = []int{l.LastRound(), l.PreviousRound()}
		}
		slow = slices.DeleteFunc([]func(){l.SlowRanking(rounds[0]), l.SlowRanking(rounds[1])}, func(rank func()) bool { return rank == nil })
	}
	reply, err = r.show(func(l *league.League) (discord.Message, error) {
		find(l)
		if len(slow) > 0 {
			return discord.Message{}, nil
		}
		return render(l)
	})
	if err != nil || len(slow) == 0 {
		return reply, err
	}
	slow = nil // or every request that waits would hold a copy of the league
	err = r.heavy.Do(r.ctx, r.asker(), func() error {
		err := r.read(func(l *league.League) error {
			find(l)
			return nil
		})
		if err != nil {
			return err
		}
		for _, rank := range slow {
			rank()
		}
		reply, err = r.show(render)
		return err
	})
	return reply, err
}

// showStandings is showRanked for a reply that would give hidden standings away, which only moderators get.
func (r *request) showStandings(round int, render func(*league.League) (discord.Message, error)) (discord.Message, error) {
	if err := r.checkSeesStandings(); err != nil {
		return discord.Message{}, err
	}
	return r.showRanked(round, func(l *league.League) (discord.Message, error) {
		reply, err := render(l)
		return r.view.ForModerators(l, reply), err
	})
}

func (r *request) checkSeesStandings() error {
	if err := r.read(checkPublic); err != nil && !r.moderates(r.League) {
		return err
	}
	return nil
}

func checkPublic(l *league.League) error {
	if l.StandingsHidden() {
		return view.RefuseHidden(l)
	}
	return nil
}

// page is the round and the page that a command or a button asks for.
func (r *request) page() (round, page int) {
	if r.Path == "" {
		return r.action.Number(0), r.action.Number(1)
	}
	return r.number("round"), 0
}

func standings(r *request) (discord.Message, error) {
	round, page := r.page()
	return r.showStandings(round, func(l *league.League) (discord.Message, error) {
		return r.view.Standings(l, l.ByAccount(r.in.Caller.ID), round, page)
	})
}

func pairings(r *request) (discord.Message, error) {
	render := r.view.Pairings
	if r.moderates(r.League) {
		render = r.view.PairingsForModerators
	}
	round, page := r.page()
	return r.showRanked(round, func(l *league.League) (discord.Message, error) {
		return render(l, l.ByAccount(r.in.Caller.ID), round, page)
	})
}

func shareStandings(r *request) (discord.Message, error) { return r.share(league.PostStandings) }

func sharePairings(r *request) (discord.Message, error) { return r.share(league.PostPairings) }

func (r *request) share(kind league.PostKind) (discord.Message, error) {
	if !r.moderates(r.League) && !r.playsIn(r.League) {
		return refuse("Only this league's players and moderators can post in its name.")
	}
	return r.change(func(e *league.Edit) error {
		if err := checkPublic(e.League); err != nil && kind == league.PostStandings {
			return err
		}
		progress.Share(e, kind, r.action.Number(0))
		return nil
	}, func(l *league.League) discord.Message {
		return r.view.Say("I am posting it in the channel of %s.", l.Name)
	})
}

func why(r *request) (discord.Message, error) {
	return r.showStandings(0, func(l *league.League) (discord.Message, error) {
		p, err := r.entrant(l, "player")
		var versus *league.Entrant
		if err == nil && r.text("versus") != "" {
			versus, err = r.entrant(l, "versus")
		}
		if err != nil {
			return discord.Message{}, err
		}
		reply, err := r.view.Why(l, p, versus)
		return view.WithNote(reply, r.view.LeagueNote(r.away)), err
	})
}

func whyButton(r *request) (discord.Message, error) {
	return r.showStandings(0, func(l *league.League) (discord.Message, error) {
		p := cmp.Or(l.Entrant(r.action.Number(0)), l.ByAccount(r.in.Caller.ID))
		if p == nil {
			return refuse("You are not in %s. To see why someone has their rank, use `/why player`.", l.Name)
		}
		return r.view.Why(l, p, l.Entrant(r.action.Number(1)))
	})
}

func calculator(r *request) (discord.Message, error) {
	return r.view.Calculator(view.CalculatorInput{
		Record: r.text("record"), Games: r.text("games"),
		Opponents: r.text("opponents"), OpponentGames: r.text("opponent-games"), Players: r.number("players"),
	})
}

func calculatorSample(r *request) (discord.Message, error) {
	return r.view.CalculatorSample(r.action.Number(0))
}
