package bot

import (
	"context"
	"sync"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/simulate"
)

const keptOdds = 4096

// oddsDesk works out one player's odds at a time, which leaves a core for everything else,
// and keeps each answer for as long as its league gives the same outlook.
type oddsDesk struct {
	turn chan struct{}
	mu   sync.Mutex
	kept map[oddsQuestion]simulate.Odds
}

type oddsQuestion struct {
	outlook simulate.Fingerprint
	entrant int
}

func newOddsDesk() *oddsDesk {
	return &oddsDesk{turn: make(chan struct{}, 1), kept: map[oddsQuestion]simulate.Odds{}}
}

func (d *oddsDesk) recall(question oddsQuestion) (simulate.Odds, bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	odds, known := d.kept[question]
	return odds, known
}

func (d *oddsDesk) answer(ctx context.Context, outlook *simulate.Outlook, entrant int) (simulate.Odds, error) {
	question := oddsQuestion{outlook.Fingerprint(), entrant}
	if odds, known := d.recall(question); known {
		return odds, nil
	}
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
	case <-ctx.Done():
		return simulate.Odds{}, ctx.Err()
	}
	if odds, known := d.recall(question); known {
		return odds, nil
	}
	odds, err := outlook.Odds(ctx, entrant)
	if err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		if len(d.kept) >= keptOdds {
			clear(d.kept)
		}
		d.kept[question] = odds
	}
	return odds, err
}

func odds(r *request) (discord.Message, error) {
	var outlook *simulate.Outlook
	var entrant int
	err := r.Store.Read(r.ctx, r.League, func(l *league.League) error {
		p, err := r.entrant(l, "player")
		if err != nil {
			return err
		}
		entrant = p.ID
		outlook, err = simulate.NewOutlook(l, r.number("cut"))
		return err
	})
	if err != nil {
		return discord.Message{}, err
	}
	chances, err := r.odds.answer(r.ctx, outlook, entrant)
	if err != nil {
		return discord.Message{}, err
	}
	return r.show(func(l *league.League) (discord.Message, error) { return view.Odds(l, l.Entrant(entrant), chances), nil })
}
