package view

import (
	"time"

	"podium/bot/discord"
	"podium/league"
)

// tablePost renders the kinds of post that are about one table.
func tablePost(l *league.League, t *league.Table, p league.Post, now time.Time) []Piece {
	switch p.Kind {
	case league.PostTable:
		if !p.Refresh && t.Thread == "" && (t.Final || l.Over()) {
			return nil // decided before it could be announced
		}
		message := tableCard(l, t, now)
		players := mention(l, t.Present()...)
		message.Content, message.PingUsers = players.text, players.accounts
		return atTable(t, Piece{Message: message})
	case league.PostProposal:
		if t.Proposal.By != 0 && t.Unreported() {
			text := Text(l.Title(t)) + ": " + proposalState(l, t)
			if !t.Proposal.Asked.IsZero() && !t.Deadline.IsZero() && !l.SettingsOf(t).Pods() && l.Round(t.Round) != nil {
				text += "\n-# Please answer: an offer that is still ignored at the deadline wins the match."
			}
			return addressed(l, t, t.Others(t.Proposal.By), text, proposalButtons(l, t, anyone, now)...)
		}
	case league.PostNoShow:
		if claim, stands := t.NoShowAgainst(p.Players[0]); stands {
			return addressed(l, t, p.Players, claimText(l, t, claim), claimButtons(l, t)...)
		}
	case league.PostDispute:
		return disputePost(l, t, p.Refresh)
	}
	return nil
}

func addressed(l *league.League, t *league.Table, players []int, text string, buttons ...discord.Button) []Piece {
	to := mention(l, players...)
	message := plain(lines(to.text, text), buttons...)
	message.PingUsers = to.accounts
	return atTable(t, Piece{Message: message})
}

func claimText(l *league.League, t *league.Table, claim league.NoShow) string {
	accused := l.Entrant(claim.Against)
	text := say("%s: %s says that %s did not come.", l.Title(t), l.Entrant(claim.By), accused)
	if l.InPlayoff(t) {
		return text + " With no answer, a moderator decides."
	}
	return text + say(" With no answer by %s, %s %s when the round closes.", claim.At.Add(l.Settings().ConfirmTime()), accused, l.AbsenceCost(t))
}

func reportPost(l *league.League, id int, now time.Time) []Piece {
	r := l.Report(id)
	if r == nil {
		return nil
	}
	t := l.Table(r.Table)
	if t.Report != id && t.Rival != id && t.Basis != league.ByReport {
		return nil
	}
	if t.Report != id {
		return atTable(t, Piece{Message: plain(say("-# %s: %s reported %s. That report has been replaced.", l.Title(t), l.Entrant(r.By), l.Describe(r.Result)))})
	}
	text := Text(l.Title(t)) + "\n" + reportState(l, t, r, anyone)
	if t.Basis == league.ByReport {
		agreed := "with no objection"
		if len(r.Confirmed) > 0 {
			agreed = "confirmed by " + names(l, r.Confirmed)
		}
		text = say("✅ %s: **%s**. Reported by %s, ", l.Title(t), l.Describe(r.Result), l.Entrant(r.By)) + agreed + "."
		if !t.Final {
			text = lines(text, reportState(l, t, r, anyone))
		}
	}
	return addressed(l, t, t.Others(r.By), text, reportButtons(l, t, anyone, now)...)
}

func disputePost(l *league.League, t *league.Table, refresh bool) []Piece {
	switch {
	case t.Disputed() && !l.Over():
	case refresh && t.Settled():
		return pieces(plain(say("✅ %s: the dispute is over: %s.", l.Title(t), l.Describe(t.Result()))))
	default:
		return nil
	}
	var buttons []discord.Button
	for _, id := range []int{t.Report, t.Rival} {
		if r := l.Report(id); r != nil {
			buttons = append(buttons, button("Rule: "+l.Describe(r.Result).String(), discord.Primary, Uphold, l.ID, id))
		}
	}
	r, where := l.Report(t.Report), ""
	if t.Thread != "" {
		where = " <#" + t.Thread + ">"
	}
	return []Piece{toModerators(l, lines(
		Text(l.Title(t))+" is disputed."+where,
		say("%s reports: **%s**.", l.Entrant(r.By), l.Describe(r.Result)),
		disputeState(l, t),
		"Moderators: rule with a button, or with `/result set`."), buttons...)}
}

// reminders has a piece for each thread, then the tables with none together. A table that no
// longer needs one keeps an empty piece, so that a send that resumes skips nobody.
func reminders(l *league.League, ids []int, now time.Time) []Piece {
	var all []Piece
	var together []*league.Table
	for _, t := range existing(l, ids, func(*league.Table) bool { return true }) {
		open := t.Unreported() && t.Deadline.After(now) && !l.Over()
		switch {
		case t.Thread == "" && !l.InPlayoff(t):
			if open {
				together = append(together, t)
			}
			if r := l.Round(t.Round); r != nil && r.Threads { // it may have had a thread at the first try
				all = append(all, Piece{})
			}
		case open:
			text := lines(reminderText(l, t, Text(l.Title(t))+" has"), proposalState(l, t))
			all = append(all, addressed(l, t, t.Present(), text, tableButtons(l, t, anyone, now)...)...)
		default:
			all = append(all, Piece{})
		}
	}
	var players []int
	for _, t := range together {
		players = append(players, t.Present()...)
	}
	if calls := mentionEach(l, players); len(calls) > 0 {
		all = append(all, calling(reminderText(l, together[0], "Your table has"), calls, " ", statusButton(l))...)
	}
	return all
}

func reminderText(l *league.League, t *league.Table, subject string) string {
	text := "⏰ " + subject + " no result yet. The deadline is " + whenAndIn(t.Deadline) + "."
	if l.InPlayoff(t) {
		return text + " After that a moderator decides."
	}
	text += say(" After that, %s.", l.UnplayedCost())
	if s := l.Settings(); s.Strikes > 0 && s.Unplayed != league.UnplayedHold {
		text += " Whoever has not tried to play gets a strike."
	}
	return text
}
