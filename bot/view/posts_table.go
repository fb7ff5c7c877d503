package view

import (
	"time"

	"podium/bot/discord"
	"podium/league"
	"podium/league/settings"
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
		if t.Agreed() { // a notice gives the time, and pings
			return atTable(t, Piece{Message: Say("-# %s: the time that %s proposed is agreed.", l.Title(t), l.Entrant(t.Proposal.By))})
		}
		if t.Proposal.By != 0 && t.Unreported() {
			text := Text(l.Title(t)) + ": " + proposalState(l, t, anyone)
			if ripeByDeadline(l, t, t.Proposal.Asked) && !l.SettingsOf(t).Pods() {
				text += say("\n-# If you have not answered by the deadline, %s wins the match.", l.Entrant(t.Proposal.By))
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
	if round := l.Round(t.Round); round == nil || !round.Open {
		return text + " With no answer, a moderator decides."
	}
	if !t.Deadline.IsZero() && !ripeByDeadline(l, t, claim.At) {
		return text + say(" The deadline is too near for silence to decide it, so it counts only if %s accepts.", accused)
	}
	return text + say(" With no answer before the round closes, %s %s.", accused, l.AbsenceCost(t))
}

func reportPost(l *league.League, p league.Post, now time.Time) []Piece {
	r := l.Report(p.Report)
	if r == nil {
		return nil
	}
	t := l.Table(r.Table)
	if l.Over() && !p.Refresh {
		return nil // the final post has the last word
	}
	if t.Report != r.ID {
		if !p.Refresh {
			return nil
		}
		return pieces(plain(say("-# %s: %s reported: %s. That no longer stands.", l.Title(t), l.Entrant(r.By), l.Describe(r.Result))))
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
		return pieces(plain(say("✅ %s: the dispute is over: %s.", l.Title(t), l.DescribeTable(t))))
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

// reminders has a piece for each table with a thread or stakes of its own, then the rest together.
// Where tables have threads, one that needs no piece keeps an empty one, so that a send that resumes skips nobody.
func reminders(l *league.League, ids []int, now time.Time) []Piece {
	var all []Piece
	var together []int
	var shared string
	for _, t := range existing(l, ids) {
		r, stakes := l.Round(t.Round), attemptStakes(l, t)
		open := t.Unreported() && t.Deadline.After(now) && !l.Over()
		if open && (t.Thread != "" || r == nil || stakes != "") {
			if stakes == "" || l.SettingsOf(t).Pods() {
				stakes = lines(stakes, unplayedStakes(l, t))
			}
			text := reminderText(t, Text(l.Title(t))+" has", stakes)
			if t.Proposal.For.After(now) {
				text = lines(text, proposalState(l, t, anyone))
			}
			all = append(all, addressed(l, t, t.Present(), text, tableButtons(l, t, anyone, now)...)...)
			continue
		}
		if open {
			together, shared = append(together, t.Present()...), reminderText(t, "Your table has", unplayedStakes(l, t))
		}
		if r == nil || r.Threads {
			all = append(all, Piece{})
		}
	}
	if calls := mentionEach(l, together); len(calls) > 0 {
		all = append(all, pinging(calls, shared, statusButton(l))...)
	}
	return all
}

func reminderText(t *league.Table, subject, stakes string) string {
	return "⏰ " + subject + " no result yet. The deadline is " + whenAndIn(t.Deadline) + ".\n" + stakes
}

// ripeByDeadline reports whether a claim or an offer will have waited long enough for silence to decide its table.
func ripeByDeadline(l *league.League, t *league.Table, since time.Time) bool {
	return !since.IsZero() && l.Round(t.Round) != nil && t.Deadline.Sub(since) >= l.Settings().ConfirmTime()
}

// attemptStakes says who loses by not answering a claim or an offer, if anyone does.
func attemptStakes(l *league.League, t *league.Table) string {
	var stakes []string
	for _, claim := range t.NoShows {
		if ripeByDeadline(l, t, claim.At) {
			stakes = append(stakes, say("Unless they answer the no-show claim, %s %s.", l.Entrant(claim.Against), l.AbsenceCost(t)))
		}
	}
	if len(stakes) == 0 && !l.SettingsOf(t).Pods() && ripeByDeadline(l, t, t.Proposal.Asked) {
		return "Unless they answer the proposed time, " + names(l, t.Others(t.Proposal.By)) + " forfeits the match."
	}
	return lines(stakes...)
}

func unplayedStakes(l *league.League, t *league.Table) string {
	if l.InPlayoff(t) {
		return "After that a moderator decides."
	}
	text := say("After that, %s.", l.UnplayedCost())
	if s := l.Settings(); s.Strikes > 0 && s.Unplayed != settings.UnplayedHold {
		text += " Whoever has not tried to play gets a strike."
	}
	return text
}
