package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"podium/bot/fair"
	"podium/league"
	"podium/league/page"
	"podium/storage"
)

// restFactor is how many times as long as a page took to draw must pass before it is drawn again.
const restFactor = 3

// drawing is a page as of one version of what it shows.
type drawing struct {
	version       int64
	html, zipped  []byte
	tag           string
	began, rested time.Time
}

// PageOf lays out the page of a league or a circuit. It is heavy work, and holds no league up.
func PageOf(ctx context.Context, store *storage.Store, subject storage.Subject) (*page.Page, error) {
	var own *league.League
	err := store.Read(ctx, subject.League, func(l *league.League) error {
		own = l.Copy()
		return nil
	})
	if err != nil {
		return nil, err
	}
	return page.OfLeague(own), nil
}

// current returns the page that a token opens, as things stand at some moment after the call.
func (s *Site) current(ctx context.Context, token string) (*drawing, error) {
	shared, err := s.Store.Shared(ctx, token)
	if err != nil {
		return nil, err
	}
	e := s.cache.hold(token)
	if last := e.last.Load(); last != nil && last.version == shared.Version {
		return last, nil
	}
	asked := time.Now()
	if err := e.drawing.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer e.drawing.Release(1)
	if last := e.last.Load(); last != nil {
		if last.version == shared.Version || last.began.After(asked) {
			return last, nil
		}
		select {
		case <-time.After(time.Until(last.rested)):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	var fresh *drawing
	// All pages queue as one server, which never gets every slot, and the real servers take turns within it.
	err = s.Heavy.Do(ctx, fair.Asker{Server: "pages", User: shared.Server}, func() (err error) {
		fresh, err = s.draw(ctx, token)
		return err
	})
	if err == nil {
		s.cache.keep(e, fresh)
	}
	return fresh, err
}

// draw reads the version before the facts, so that a change in between is drawn again and never missed.
func (s *Site) draw(ctx context.Context, token string) (*drawing, error) {
	began := time.Now()
	shared, err := s.Store.Shared(ctx, token)
	if err != nil {
		return nil, err
	}
	p, err := PageOf(ctx, s.Store, shared.Subject)
	if err != nil {
		return nil, err
	}
	html, err := p.HTML()
	if err != nil {
		return nil, err
	}
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, err = zipper.Write(html)
	if err := errors.Join(err, zipper.Close()); err != nil {
		return nil, err
	}
	sum := sha256.Sum256(html)
	return &drawing{
		version: shared.Version, html: html, zipped: zipped.Bytes(), tag: fmt.Sprintf(`W/"%x"`, sum[:12]),
		began: began, rested: time.Now().Add(restFactor * time.Since(began)),
	}, nil
}
