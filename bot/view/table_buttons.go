package view

import (
	"podium/bot/discord"
	"podium/league"
	"podium/league/board"
)

// moveButtons draws some of the moves that are open at a table.
func moveButtons(l *league.League, t *league.Table, moves []board.Move) (buttons []discord.Button) {
	for _, move := range moves {
		buttons = append(buttons, moveButton(l, t, move))
	}
	return buttons
}

func tableButtons(l *league.League, t *league.Table, viewer int) []discord.Button {
	return moveButtons(l, t, board.TableOf(l, t, viewer).Moves)
}

func moveButton(l *league.League, t *league.Table, move board.Move) discord.Button {
	offered := int(t.Offer.For.Unix())
	switch move.Deed {
	case board.Report:
		return deedButton("Report result", discord.Primary, OfferResult, l, t.ID)
	case board.ReportLate:
		return deedButton("Report a late result", discord.Secondary, OfferResult, l, t.ID)
	case board.ChangeReport:
		return deedButton("Change my report", discord.Secondary, OfferResult, l, t.ID)
	case board.Confirm:
		label := "Confirm"
		if len(t.Reports) > 1 {
			label += ": " + l.Describe(t.Report(move.Report).Result).String()
		}
		return deedButton(label, discord.Success, Confirm, l, t.ID, move.Report)
	case board.Dispute:
		return deedButton("Dispute", discord.Danger, Dispute, l, t.ID, move.Report)
	case board.Withdraw:
		return deedButton("Withdraw", discord.Secondary, Withdraw, l, t.ID, move.Report)
	case board.Propose:
		return deedButton("Propose a time", discord.Secondary, AskTime, l, t.ID)
	case board.ProposeAnother:
		return deedButton("Propose another", discord.Secondary, AskTime, l, t.ID)
	case board.AcceptOffer:
		return deedButton("Accept time", discord.Success, AnswerOffer, l, t.ID, offered, 1)
	case board.DeclineOffer:
		return deedButton("Decline", discord.Secondary, AnswerOffer, l, t.ID, offered, 0)
	case board.ContestClaim:
		return deedButton("I contest it", discord.Primary, AnswerClaim, l, t.ID, 0)
	case board.AdmitClaim:
		return deedButton("I did not come", discord.Danger, AnswerClaim, l, t.ID, 1)
	case board.Claim:
	}
	return deedButton("Claim a no-show", discord.Secondary, ClaimNoShow, l, t.ID, 0)
}
