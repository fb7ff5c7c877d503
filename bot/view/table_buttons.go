package view

import (
	"github.com/bwmarrin/discordgo"

	"podium/league"
	"podium/league/shown/board"
)

// moveButtons draws some of the moves that are open at a table.
func (w Writer) moveButtons(l *league.League, t *league.Table, moves []board.Move) (buttons []discordgo.Button) {
	for _, move := range moves {
		buttons = append(buttons, w.moveButton(l, t, move))
	}
	return buttons
}

func (w Writer) tableButtons(l *league.League, t *league.Table, viewer int) []discordgo.Button {
	return w.moveButtons(l, t, board.TableOf(l, t, viewer).Moves)
}

func (w Writer) moveButton(l *league.League, t *league.Table, move board.Move) discordgo.Button {
	offered := int(t.Offer.For.Unix())
	switch move.Deed {
	case board.Report:
		return deedButton(w.label("Report result"), discordgo.PrimaryButton, OfferResult, l, t.ID)
	case board.ReportLate:
		return deedButton(w.label("Report a late result"), discordgo.SecondaryButton, OfferResult, l, t.ID)
	case board.ChangeReport:
		return deedButton(w.label("Change my report"), discordgo.SecondaryButton, OfferResult, l, t.ID)
	case board.Confirm:
		label := w.label("Confirm")
		if len(t.Reports) > 1 {
			label = w.label("Confirm: %s", l.Describe(t.Report(move.Report).Result))
		}
		return deedButton(label, discordgo.SuccessButton, Confirm, l, t.ID, move.Report)
	case board.Dispute:
		return deedButton(w.label("Dispute"), discordgo.DangerButton, Dispute, l, t.ID, move.Report)
	case board.Withdraw:
		return deedButton(w.label("Withdraw"), discordgo.SecondaryButton, Withdraw, l, t.ID, move.Report)
	case board.Propose:
		return deedButton(w.label("Propose a time"), discordgo.SecondaryButton, AskTime, l, t.ID)
	case board.ProposeAnother:
		return deedButton(w.label("Propose another"), discordgo.SecondaryButton, AskTime, l, t.ID)
	case board.AcceptOffer:
		return deedButton(w.label("Accept time"), discordgo.SuccessButton, AnswerOffer, l, t.ID, offered, 1)
	case board.DeclineOffer:
		return deedButton(w.label("Decline"), discordgo.SecondaryButton, AnswerOffer, l, t.ID, offered, 0)
	case board.ContestClaim:
		return deedButton(w.label("I contest it"), discordgo.PrimaryButton, AnswerClaim, l, t.ID, 0)
	case board.AdmitClaim:
		return deedButton(w.label("I did not come"), discordgo.DangerButton, AnswerClaim, l, t.ID, 1)
	case board.Bonuses:
		return deedButton(w.label("Bonuses"), discordgo.SecondaryButton, ShowBonuses, l, t.ID)
	case board.Claim:
	}
	return deedButton(w.label("Claim a no-show"), discordgo.SecondaryButton, ClaimNoShow, l, t.ID, 0)
}
