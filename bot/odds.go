package bot

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/singleflight"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/league"
	"podium/league/shown/simulate"
)

const (
	// keptOdds is how many players' odds are kept in all, at about 200 bytes each.
	keptOdds = 8 * league.MaxPlayers
	// Past largeLeague entrants and tables, even copying a league for its odds is heavy work.
	largeLeague = 5000
)

// oddsDesk works the odds out once for a state of a league, for all its players, and keeps
// the latest. To bound its memory, it works on one state at a time in each lane: a small league
// is a lane, and a server's large ones share one.
type oddsDesk struct {
	working singleflight.Group // by lane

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

// answer gives the odds of a league's state. If another asker is at work in its lane, it
// waits for them and gives none, and the caller must look at the league again.
func (d *oddsDesk) answer(
	lane string, state simulate.Fingerprint, workOut func() ([]simulate.Odds, error),
) (all []simulate.Odds, err error) {
	all = d.recall(state)
	if all != nil {
		return all, nil
	}
	_, _, _ = d.working.Do(lane, func() (any, error) {
		all = d.recall(state)
		if all != nil {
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

// oddsQuestion is a copy of what a league's odds depend on, and the entrant that they are asked of.
type oddsQuestion struct {
	outlook *simulate.Outlook
	entrant int
	lane    string
}

func (r *request) oddsQuestion(asker fair.Asker) (q oddsQuestion, err error) {
	take := func(l *league.League) error {
		p, err := r.entrant(l, "player")
		if err != nil {
			return err
		}
		if q.outlook, err = simulate.NewOutlook(l, r.number("cut")); err != nil {
			return err
		}
		q.entrant = p.ID
		return q.outlook.CheckContends(p.ID)
	}
	_, err = r.showStandings(0, func(l *league.League) (none discord.Message, err error) {
		if l.Size() > largeLeague {
			return none, nil
		}
		q.lane = fmt.Sprint("league ", l.ID)
		return none, take(l)
	})
	if err == nil && q.outlook == nil {
		q.lane = "server " + asker.Server
		err = r.heavy.Do(r.ctx, asker, func() error { return r.read(take) })
	}
	return q, err
}

func odds(r *request) (discord.Message, error) {
	asker := r.asker()
	for {
		q, err := r.oddsQuestion(asker)
		if err != nil {
			return discord.Message{}, err
		}
		outlook, entrant := q.outlook, q.entrant // so that an asker who waits holds no copy
		all, err := r.odds.answer(q.lane, outlook.Fingerprint(), func() ([]simulate.Odds, error) {
			return inTurns(r.ctx, r.heavy, asker, outlook)
		})
		if err != nil {
			return discord.Message{}, err
		}
		if all != nil {
			return r.show(func(l *league.League) (discord.Message, error) {
				return r.view.ForModerators(l, r.view.Odds(l, l.Entrant(entrant), all[entrant-1])), nil
			})
		}
	}
}
