package view

import (
	"slices"
	"time"

	"podium/bot/discord"
	"podium/league"
)

func tableButtons(l *league.League, t *league.Table, viewer int, now time.Time) []discord.Button {
	if l.Over() || t.Solo() || viewer != anyone && !slices.Contains(t.Present(), viewer) {
		return nil
	}
	var buttons []discord.Button
	r := l.Report(t.Report)
	switch {
	case r != nil && viewer == r.By && (!t.Settled() || l.TakesLateResult(t)):
		buttons = append(buttons, button("Change my report", discord.Secondary, OfferResult, l.ID, t.ID))
	case r != nil:
		buttons = reportButtons(l, t, viewer, now)
	case l.TakesLateResult(t):
		buttons = append(buttons, button("Report a late result", discord.Secondary, OfferResult, l.ID, t.ID))
	case !t.Settled():
		buttons = append(buttons, button("Report result", discord.Primary, OfferResult, l.ID, t.ID))
		buttons = append(buttons, proposalButtons(l, t, viewer, now)...)
	}
	round := l.Round(t.Round)
	podStillOpen := len(t.Present()) > 2 && round != nil && round.Open && !t.Final
	if _, accused := t.NoShowAgainst(viewer); accused {
		buttons = append(buttons, claimButtons(l, t)...)
	} else if t.Round != 0 && (t.Unreported() || podStillOpen) {
		buttons = append(buttons, button("Claim a no-show", discord.Secondary, ClaimNoShow, l.ID, t.ID, 0))
	}
	return buttons
}

func reportButtons(l *league.League, t *league.Table, viewer int, now time.Time) []discord.Button {
	if !slices.ContainsFunc(t.Present(), func(id int) bool { return (viewer == anyone || viewer == id) && l.MayDispute(t, id, now) }) {
		return nil
	}
	label := "Confirm"
	if t.Rival != 0 { // there are two reports on show
		label += ": " + l.Describe(l.Report(t.Report).Result).String()
	}
	buttons := []discord.Button{button(label, discord.Success, Confirm, l.ID, t.Report)}
	if !slices.Contains(t.Disputers, viewer) {
		buttons = append(buttons, button("Dispute", discord.Danger, Dispute, l.ID, t.Report))
	}
	return buttons
}

func proposalButtons(l *league.League, t *league.Table, viewer int, now time.Time) []discord.Button {
	p := t.Proposal
	if p.By == 0 {
		return []discord.Button{button("Propose a time", discord.Secondary, AskTime, l.ID, t.ID)}
	}
	another := button("Propose another", discord.Secondary, AskTime, l.ID, t.ID)
	if t.Agreed() || viewer == p.By || slices.Contains(p.Accepted, viewer) || !p.For.After(now) {
		return []discord.Button{another}
	}
	return []discord.Button{button("Accept time", discord.Success, AcceptTime, l.ID, t.ID, int(p.For.Unix())), another}
}

func claimButtons(l *league.League, t *league.Table) []discord.Button {
	return []discord.Button{
		button("I contest it", discord.Primary, AnswerClaim, l.ID, t.ID, 0),
		button("I did not come", discord.Danger, AnswerClaim, l.ID, t.ID, 1),
	}
}
