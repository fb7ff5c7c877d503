package bot

import (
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

func acceptClaims(r *request) (discord.Message, error) {
	var linked, unmerged []int
	return r.change(func(e *league.Edit) error {
		if r.action.Number(0) != view.ClaimsStamp(e.League) {
			return instead{reply: r.view.Claims(e.League, 1, phrase.Say("The claims have changed since that message, so I linked nobody yet."))}
		}
		linked, unmerged = roster.AcceptClaims(e)
		return nil
	}, func(l *league.League) discord.Message { return r.view.Linked(l, len(linked), unmerged) })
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
