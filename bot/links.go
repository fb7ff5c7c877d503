package bot

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
)

// picked is the value chosen from a menu that takes one.
func (r *request) picked() string { return strings.Join(r.in.Values, "") }

func showNames(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.view.Names(l, memberOf(r.in.Caller), r.action.Number(1)), nil
	})
}

func claimName(r *request) (discord.Message, error) {
	id, _ := strconv.Atoi(r.picked())
	return r.change(func(e *league.Edit) error { return roster.ClaimName(e, e.Entrant(id)) }, func(l *league.League) discord.Message {
		return r.view.Claimed(l, l.Entrant(id))
	})
}

func disownName(r *request) (discord.Message, error) {
	return r.change(roster.Disown, func(l *league.League) discord.Message {
		if p := l.ByAccount(r.in.Caller.ID); p != nil && !p.Left() {
			return r.view.Joined(l, p, true)
		}
		return r.view.Say("Your claim is withdrawn.")
	})
}

func showClaims(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.view.Claims(l, r.action.Number(1), phrase.Phrase{}), nil
	})
}

// acceptClaims merges each claimed name into its claimant: throughout the server or, for someone with only a mod-role, in their league.
func acceptClaims(r *request) (none discord.Message, err error) {
	var claims []roster.Claim
	checkShown := func(l *league.League) error {
		if r.action.Number(0) != view.ClaimsStamp(l) {
			return instead{reply: r.view.Claims(l, 1, phrase.Say("The claims have changed since that message, so I linked nobody yet."))}
		}
		return nil
	}
	accept := func(e *league.Edit) error {
		if err := checkShown(e.League); err != nil {
			return err
		}
		return roster.AcceptClaims(e, claims)
	}
	err = r.read(func(l *league.League) error {
		claims = roster.Claims(l)
		return checkShown(l)
	})
	if err == nil && r.moderates(0) {
		err = r.heavy.Do(r.ctx, r.asker(), func() error { return r.acceptEverywhere(claims, accept) })
	} else if err == nil {
		err = r.Store.Update(r.ctx, r.write(), accept)
	}
	if other, stopped := errors.AsType[instead](err); stopped {
		return other.reply, nil
	} else if err != nil {
		return none, err
	}
	return r.show(func(l *league.League) (discord.Message, error) { return r.view.Linked(l, claims), nil })
}

// acceptEverywhere notes in some claims the obstacles that other leagues have for them, and accepts the rest.
func (r *request) acceptEverywhere(claims []roster.Claim, acceptHere func(*league.Edit) error) error {
	clashes, err := r.Store.Clashes(r.ctx, r.in.GuildID, roster.MergesFor(claims))
	if err != nil {
		return err
	}
	for i, claim := range claims {
		claims[i].Obstacle = cmp.Or(claim.Obstacle, clashes[claim.Record.Key])
	}
	return r.Store.Merge(r.ctx, r.write(), r.in.GuildID, roster.MergesFor(claims), acceptHere)
}

func rejectClaim(r *request) (discord.Message, error) {
	return r.change(func(e *league.Edit) error {
		claimed := e.Claimed()
		at := slices.IndexFunc(claimed, func(p *league.Entrant) bool { return view.ClaimValue(p) == r.picked() })
		if at < 0 {
			return instead{reply: r.view.Claims(e.League, r.action.Number(1), phrase.Say("That claim has been decided or withdrawn already."))}
		}
		return roster.RejectClaim(e, claimed[at])
	}, func(l *league.League) discord.Message {
		return r.view.Claims(l, r.action.Number(1), phrase.Say("That claim is turned down."))
	})
}
