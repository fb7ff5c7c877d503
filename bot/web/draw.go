package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/page"
	"podium/storage"
)

const (
	// A page rests so many times as long as it took to draw, or after a failure for failureRest.
	restFactor  = 3
	failureRest = 5 * time.Second
	// layoutLife is how long a circuit's page trusts what Discord said of who sees which channel.
	layoutLife = time.Minute
)

// drawing is a page as of one version of what it shows.
type drawing struct {
	version      int64
	began        time.Time
	expires      time.Time // by the bot's clock; zero if only a change can outdate it
	html, zipped []byte
	tag          string
}

func (s *Site) shows(d *drawing, version int64) bool {
	return d != nil && d.version == version && (d.expires.IsZero() || s.Now().Before(d.expires))
}

// current returns the page that a token opens, as things stand at some moment after the call.
func (s *Site) current(ctx context.Context, token string) (*drawing, error) {
	asked := time.Now()
	shared, err := s.Store.Shared(ctx, token)
	if err != nil {
		return nil, err
	}
	e := s.cache.hold(token)
	if last := e.last.Load(); s.shows(last, shared.Version) {
		return last, nil
	}
	if err := e.drawing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer e.drawing.Release(1)
	if last := e.last.Load(); s.shows(last, shared.Version) || last != nil && last.began.After(asked) {
		if e.limiter.WaitN(ctx, e.weight()) != nil { // those who waited for it leave one by one
			return nil, errBusy
		}
		return last, nil
	}
	if e.failure != nil && time.Now().Before(e.rested) {
		return nil, e.failure
	}
	select {
	case <-time.After(time.Until(e.rested)):
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	// Others wait for this drawing too, and a reader who leaves at once must not be able to waste it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), drawTime)
	defer cancel()
	e.failure, e.rested = errBusy, time.Now().Add(failureRest) // which stands if drawing panics
	fresh, err := s.draw(ctx, token, e)
	e.failure = err
	if err != nil {
		e.rested = time.Now().Add(failureRest)
		return nil, err
	}
	e.rested = time.Now().Add(restFactor * time.Since(fresh.began))
	s.cache.keep(e, fresh)
	return fresh, nil
}

// draw reads the version before the facts, so that a change in between is drawn again and never missed.
func (s *Site) draw(ctx context.Context, token string, e *entry) (*drawing, error) {
	d := &drawing{began: time.Now()}
	shared, err := s.Store.Shared(ctx, token)
	if err != nil {
		return nil, err
	}
	d.version = shared.Version
	layOut := func() (*page.Page, error) { return LeaguePage(ctx, s.Store, shared.League) }
	if shared.Circuit != 0 {
		if layOut, err = s.circuitPage(ctx, shared.Circuit, &e.layout, d); err != nil {
			return nil, err
		}
	}
	// All pages queue as one server, which never gets every slot, and the real servers take turns within it.
	return d, s.Heavy.Do(ctx, fair.Asker{Server: asker, User: shared.Server}, func() error {
		p, err := layOut()
		if err != nil {
			return err
		}
		return d.write(p, s.Printer)
	})
}

const asker = "pages"

func (d *drawing) write(p *page.Page, printer phrase.Printer) (err error) {
	if d.html, err = p.HTML(printer); err != nil {
		return err
	}
	var zipped bytes.Buffer
	zipper, sum := gzip.NewWriter(&zipped), sha256.Sum256(d.html)
	_, err = zipper.Write(d.html)
	err = errors.Join(err, zipper.Close())
	d.zipped, d.tag = zipped.Bytes(), fmt.Sprintf(`W/"%x"`, sum[:12])
	return err
}

// LeaguePage lays out a league's page. It is heavy work, but holds the league only to copy it.
func LeaguePage(ctx context.Context, store *storage.Store, id int64) (*page.Page, error) {
	var own *league.League
	err := store.Read(ctx, id, func(l *league.League) error {
		own = l.Copy()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return page.OfLeague(own), nil
}

// knownLayout keeps readers from spending the bot's requests to Discord.
type knownLayout struct {
	discord.Layout
	expires time.Time
}

// circuitPage loads a circuit's table. If that depends on who sees which channel, the drawing lasts as long as the answer.
func (s *Site) circuitPage(ctx context.Context, id int64, known *knownLayout, d *drawing) (func() (*page.Page, error), error) {
	c, err := s.Store.Circuit(ctx, id)
	if err != nil {
		return nil, err
	}
	table, err := s.Leaderboards.Load(ctx, asker, c, func() (discord.Layout, error) {
		if !s.Now().Before(known.expires) {
			layout, err := s.Leaderboards.Discord.Layout(ctx, c.Server)
			if err != nil {
				return layout, err
			}
			*known = knownLayout{layout, s.Now().Add(layoutLife)}
		}
		d.expires = known.expires
		return known.Layout, nil
	})
	return func() (*page.Page, error) { return page.OfCircuit(table.Board), nil }, err
}
