package bot

import (
	"context"
	"sync"
	"time"

	"podium/bot/discord"
	"podium/storage"
)

const (
	// privacyLife is how long a server's layout is trusted for a league's name in a suggestion.
	privacyLife = time.Minute
	// How long Discord gets to give a layout. A suggestion cannot be deferred.
	layoutTimeout        = 10 * time.Second
	layoutTimeoutSuggest = 2 * time.Second
)

// visible lists the leagues that the caller may know of.
func (r *request) visible(leagues []storage.Summary) []storage.Summary {
	return r.seen(leagues, r.trust())
}

// trust is how old a layout may be for this request.
func (r *request) trust() time.Duration {
	if r.in.Kind == discord.Autocomplete {
		return privacyLife
	}
	return 0
}

// sees reports whether the caller may see a league, trusting news of its channel up to some age.
func (r *request) sees(l storage.Summary, age time.Duration) bool {
	return len(r.seen([]storage.Summary{l}, age)) > 0
}

// seen keeps the leagues whose channel the caller can view, and those that they play in or moderate.
// A server's owner moderates all, since Discord gives them every permission.
func (r *request) seen(leagues []storage.Summary, age time.Duration) []storage.Summary {
	return inSight(r, leagues, age, func(l storage.Summary) string { return l.Channel }, func(l storage.Summary) bool {
		return r.moderates(l.ID) || r.playsIn(l.ID)
	})
}

// inSight keeps the things whose channel the caller can view, and those to which they are an insider.
func inSight[Thing any](
	r *request, things []Thing, age time.Duration, channelOf func(Thing) string, insider func(Thing) bool,
) (kept []Thing) {
	outside := make([]bool, len(things))
	var channels []string
	for i, thing := range things {
		outside[i] = channelOf(thing) != r.here() && !insider(thing)
		if outside[i] {
			channels = append(channels, channelOf(thing))
		}
	}
	var layout discord.Layout
	if len(channels) > 0 {
		layout = r.layout(age, channels...)
	}
	for i, thing := range things {
		if !outside[i] || layout.Permissions(channelOf(thing), r.in.Caller.ID, r.in.Roles).Has(discord.ViewChannel) {
			kept = append(kept, thing)
		}
	}
	return kept
}

// mayPostIn reports whether the caller can view and post in the channel that they are in, or one that an option names.
func (r *request) mayPostIn(channel string) bool {
	permissions := r.Channels[channel].Permissions
	if channel == r.in.ChannelID {
		permissions = r.in.Permissions
	}
	return permissions.Has(discord.ViewChannel | discord.SendMessages)
}

// privacyCache keeps each server's layout for a moment, so that typing does not ask Discord at every key.
type privacyCache struct {
	sync.Mutex
	servers map[string]*knownLayout
}

// knownLayout is Discord's last answer about a server. After a failure it is empty, which hides every channel.
type knownLayout struct {
	sync.Mutex
	discord.Layout
	asked   time.Time       // in real time, as an interaction's arrival is
	learned time.Time       // by the bot's clock
	sought  map[string]bool // channels that it was asked for, so one that it lacks is not just newer
}

func (c *privacyCache) of(server string) *knownLayout {
	c.Lock()
	defer c.Unlock()
	if c.servers == nil {
		c.servers = map[string]*knownLayout{}
	}
	if c.servers[server] == nil {
		c.servers[server] = &knownLayout{sought: map[string]bool{}}
		time.AfterFunc(privacyLife, func() {
			c.Lock()
			defer c.Unlock()
			delete(c.servers, server)
		})
	}
	return c.servers[server]
}

// layout returns the server's layout for looking at some channels, trusting one up to some age.
// One that was asked for after the interaction arrived is always fresh.
func (r *request) layout(age time.Duration, channels ...string) discord.Layout {
	timeout := layoutTimeout
	if r.in.Kind == discord.Autocomplete {
		timeout = layoutTimeoutSuggest
	}
	known := r.privacy.of(r.in.GuildID)
	known.Lock()
	defer known.Unlock()
	trusted := r.now.Sub(known.learned).Abs() < age
	for _, channel := range channels {
		trusted = trusted && (known.sought[channel] || known.Name(channel) != "")
		known.sought[channel] = true
	}
	if trusted || known.asked.After(r.in.Received) {
		return known.Layout
	}
	ctx, cancel := context.WithTimeout(r.ctx, timeout)
	defer cancel()
	known.asked, known.learned = time.Now(), r.now
	var err error
	if known.Layout, err = r.Discord.Layout(ctx, r.in.GuildID); err != nil {
		r.Log.Warn("cannot tell who sees a server's channels", "server", r.in.GuildID, "error", err)
	}
	return known.Layout
}
