package bot

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/storage"
)

// scope says which leagues a command may mean when it is used away from their channels.
type scope int

const (
	ownLeague      scope = iota // those that the caller plays in, if there are any
	joinable                    // those that the caller is not in, if there are any
	finishedLeague              // finished ones
	noLeague
)

func handleOf(l storage.Summary) string { return "league#" + strconv.FormatInt(l.ID, 10) }

// whichLeague is the error of a command that could mean several leagues.
type whichLeague []storage.Summary

func (whichLeague) Error() string { return "several leagues fit" }

func (r *request) askLeague(leagues whichLeague) (discord.Message, error) {
	var answers []answer
	for _, l := range leagues[:min(len(leagues), discord.MaxRows*discord.MaxButtons)] {
		answers = append(answers, option(l.Name, "league", handleOf(l)))
	}
	return r.ask(league.Say("Which league? In a league's own channel, or with the league option, I need not ask."), answers)
}

// here is the channel that the caller is in, or whose thread they are in.
func (r *request) here() string { return cmp.Or(r.in.ParentID, r.in.ChannelID) }

// findLeague settles which league a request means. It only ever looks in the request's own server.
func (r *request) findLeague(chosen route) error {
	all, err := r.Store.Leagues(r.ctx, r.in.GuildID)
	if err != nil {
		return err
	}
	switch fits := r.candidates(all, chosen); {
	case len(fits) > 1:
		return whichLeague(fits)
	case len(fits) == 1 && r.sees(fits[0], 0):
		r.League = fits[0].ID
		return nil
	case r.League != 0:
		return league.Refuse("That league has been deleted, or is not open to you here.")
	case r.text("league") != "":
		return league.Refuse("I know no league called %s. Pick one from the list that appears as you type.", r.text("league"))
	case r.moderates(0):
		return league.Refuse("There is no league here yet. Start one in its channel with `/league create`.")
	}
	return league.Refuse("There is no league here yet. A moderator can start one with `/league create`.")
}

func (r *request) candidates(all []storage.Summary, chosen route) []storage.Summary {
	named := r.text("league")
	likely := func(l storage.Summary) bool { return l.Over == (chosen.scope == finishedLeague) }
	switch {
	case r.League != 0:
		return only(all, func(l storage.Summary) bool { return l.ID == r.League })
	case named != "":
		fits := only(all, func(l storage.Summary) bool {
			return (handleOf(l) == named || strings.EqualFold(l.Name, league.CleanName(named))) && r.sees(l, privacyLife)
		})
		return prefer(fits, likely)
	}
	if local := only(all, func(l storage.Summary) bool { return l.Channel == r.here() }); len(local) > 0 {
		return prefer(local, likely)[:1]
	}
	fits := r.visible(only(all, likely))
	if len(fits) == 0 {
		fits = r.visible(all)
	}
	if chosen.moderators { // never guessed from where they play
		return fits
	}
	return prefer(fits, func(l storage.Summary) bool { return len(fits) > 1 && r.playsIn(l.ID) == (chosen.scope == ownLeague) })
}

func only(leagues []storage.Summary, keep func(storage.Summary) bool) []storage.Summary {
	return slices.DeleteFunc(slices.Clone(leagues), func(l storage.Summary) bool { return !keep(l) })
}

// prefer is only, unless that leaves nothing.
func prefer(leagues []storage.Summary, keep func(storage.Summary) bool) []storage.Summary {
	if kept := only(leagues, keep); len(kept) > 0 {
		return kept
	}
	return leagues
}

// visible lists the leagues that the caller may know of. They are checked side by side, as each may ask Discord.
func (r *request) visible(leagues []storage.Summary) []storage.Summary {
	var seen sync.Map
	var checks sync.WaitGroup
	for _, l := range leagues {
		checks.Go(func() { seen.Store(l.ID, r.sees(l, privacyLife)) })
	}
	checks.Wait()
	return only(leagues, func(l storage.Summary) bool { return seen.CompareAndDelete(l.ID, true) })
}

// sees reports whether the caller may see a league, trusting news of its channel up to some age.
func (r *request) sees(l storage.Summary, age time.Duration) bool {
	return l.Channel == r.here() || r.moderates(l.ID) || r.playsIn(l.ID) || !r.private(l.Channel, l.Private, age)
}

const (
	privacyLife    = time.Minute
	privacyTimeout = time.Second
	privacyLimit   = 10000
)

// privacyCache remembers for a moment which channels are private, so that each key of an
// autocomplete does not ask Discord about every league.
type privacyCache struct {
	sync.Mutex
	channels map[string]privacy
}

type privacy struct {
	private bool
	learned time.Time
}

// private asks Discord whether a channel is private now, as it may have been made so since
// its league began. When Discord does not say, the answer is what was known before.
func (r *request) private(channel string, before bool, age time.Duration) bool {
	cache := &r.privacy
	cache.Lock()
	known, ok := cache.channels[channel]
	cache.Unlock()
	if ok && r.now.Sub(known.learned) < age {
		return known.private
	}
	ctx, cancel := context.WithTimeout(r.ctx, privacyTimeout)
	defer cancel()
	found, err := r.Discord.Channel(ctx, channel)
	private := found.Private || discord.KindOf(err) == discord.NoPermission
	if err != nil && !private {
		return before || known.private
	}
	cache.Lock()
	defer cache.Unlock()
	if cache.channels == nil || len(cache.channels) >= privacyLimit {
		cache.channels = map[string]privacy{}
	}
	cache.channels[channel] = privacy{private, r.now}
	return private
}
