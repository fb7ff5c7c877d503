package bot

import (
	"context"
	"strconv"
	"sync"

	"golang.org/x/sync/singleflight"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/view"
	"podium/league"
	"podium/league/simulate"
)

// keptOdds is how many players' odds are kept in all, at about 200 bytes each.
const keptOdds = 8 * league.MaxPlayers

// oddsDesk works the odds out once for a state of a league, for all its players, and keeps
// the latest. It has one state of a league in hand at a time, which bounds its memory.
type oddsDesk struct {
	working singleflight.Group // by league

	mu      sync.Mutex
	kept    map[simulate.Fingerprint][]simulate.Odds
	byAge   []simulate.Fingerprint
	players int // in kept
}

func newOddsDesk() *oddsDesk { return &oddsDesk{kept: map[simulate.Fingerprint][]simulate.Odds{}} }

func (d *oddsDesk) recall(state simulate.Fingerprint) []simulate.Odds {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.kept[state]
}

func (d *oddsDesk) keep(state simulate.Fingerprint, all []simulate.Odds) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.kept[state] != nil { // a copy of the league got there first
		return
	}
	d.kept[state], d.byAge, d.players = all, append(d.byAge, state), d.players+len(all)
	for ; d.players > keptOdds; d.byAge = d.byAge[1:] {
		d.players -= len(d.kept[d.byAge[0]])
		delete(d.kept, d.byAge[0])
	}
}

// answer gives the odds of a league's state. If another asker is at work on that league, it
// waits for them and gives none, and the caller must look at the league again.
func (d *oddsDesk) answer(id int64, state simulate.Fingerprint, workOut func() ([]simulate.Odds, error)) (all []simulate.Odds, err error) {
	if all = d.recall(state); all != nil {
		return all, nil
	}
	_, _, _ = d.working.Do(strconv.FormatInt(id, 10), func() (any, error) {
		if all = d.recall(state); all != nil {
			return nil, nil
		}
		if all, err = workOut(); err == nil {
			d.keep(state, all)
		}
		return nil, nil // one asker's refusal is not another's
	})
	return all, err
}

// inTurns works odds out a slice at a time, so that a small league's never wait long for a large one's.
func inTurns(ctx context.Context, queue *fair.Queue, asker fair.Asker, outlook *simulate.Outlook) ([]simulate.Odds, error) {
	turn, err := queue.Take(ctx, asker)
	if err != nil {
		return nil, err
	}
	defer turn.Release()
	return outlook.Odds(func() error { return turn.Yield(ctx) })
}

// outlook copies what the odds depend on, and finds the entrant that they are asked of.
func (r *request) outlook() (outlook *simulate.Outlook, entrant int, err error) {
	_, err = r.showRanked(0, func(l *league.League) (none discord.Message, err error) {
		p, err := r.entrant(l, "player")
		if err != nil {
			return none, err
		}
		if outlook, err = simulate.NewOutlook(l, r.number("cut")); err != nil {
			return none, err
		}
		entrant = p.ID
		return none, outlook.CheckContends(entrant)
	})
	return outlook, entrant, err
}

func odds(r *request) (discord.Message, error) {
	for {
		outlook, entrant, err := r.outlook()
		if err != nil {
			return discord.Message{}, err
		}
		all, err := r.odds.answer(r.League, outlook.Fingerprint(), func() ([]simulate.Odds, error) {
			return inTurns(r.ctx, r.heavy, fair.Asker{Server: r.in.GuildID, User: r.in.Caller.ID}, outlook)
		})
		if err != nil {
			return discord.Message{}, err
		}
		if all != nil {
			return r.show(func(l *league.League) (discord.Message, error) {
				return view.Odds(l, l.Entrant(entrant), all[entrant-1]), nil
			})
		}
	}
}
