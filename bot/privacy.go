package bot

import (
	"context"
	"slices"
	"sync"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/storage"
)

const (
	privacyLife    = time.Minute
	privacyTimeout = time.Second
	privacyLimit   = 10000
)

// visible lists the leagues that the caller may know of. They are checked side by side, as each may ask Discord.
func (r *request) visible(leagues []storage.Summary) []storage.Summary {
	leagues = slices.Clone(leagues)
	var checks sync.WaitGroup
	for i, l := range leagues {
		checks.Go(func() {
			if !r.sees(l, privacyLife) {
				leagues[i] = storage.Summary{}
			}
		})
	}
	checks.Wait()
	return only(leagues, func(l storage.Summary) bool { return l.ID != 0 })
}

// sees reports whether the caller may see a league, trusting news of its channel up to some age.
func (r *request) sees(l storage.Summary, age time.Duration) bool {
	if l.Channel == r.here() || r.moderates(l.ID) || r.playsIn(l.ID) {
		return true
	}
	private := r.private(l.Channel, l.Private, age)
	if private != l.Private { // kept for when Discord does not answer; if this fails, the next look tries again
		_ = r.Store.Update(r.ctx, storage.Write{League: l.ID, Now: r.now}, func(e *league.Edit) error {
			e.Private = private || e.Channel != l.Channel && e.Private
			return nil
		})
	}
	return !private
}

// privacyCache remembers for a moment which channels are private, so that each key of an
// autocomplete does not ask Discord about every league.
type privacyCache struct {
	sync.Mutex
	channels map[string]privacy
}

type privacy struct {
	name    string
	private bool
	learned time.Time
}

// private asks Discord whether a channel is private now, as it may have been made so since
// its league began. When Discord does not say, the answer is what was known before.
func (r *request) private(channel string, before bool, age time.Duration) bool {
	if found, known := r.channel(channel, age); known {
		return found.private
	}
	return before
}

// channel looks a channel up, trusting news of it up to some age. It reports false if Discord does not say.
func (r *request) channel(channel string, age time.Duration) (privacy, bool) {
	cache := &r.privacy
	cache.Lock()
	known, ok := cache.channels[channel]
	cache.Unlock()
	if ok && r.now.Sub(known.learned) < age {
		return known, true
	}
	ctx, cancel := context.WithTimeout(r.ctx, privacyTimeout)
	defer cancel()
	found, err := r.Discord.Channel(ctx, channel)
	private := found.Private || discord.KindOf(err) == discord.NoPermission
	if err != nil && !private {
		return privacy{}, false
	}
	cache.Lock()
	defer cache.Unlock()
	if cache.channels == nil || len(cache.channels) >= privacyLimit {
		cache.channels = map[string]privacy{}
	}
	cache.channels[channel] = privacy{found.Name, private, r.now}
	return cache.channels[channel], true
}
