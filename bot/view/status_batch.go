package view

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/shown/board"
)

// batchButtons leaves a row for a player's other buttons, and one for the standings.
const batchButtons = 3 * discord.MaxButtons

// batchTables lists a player's tables that are not yet decided, a line each, with a button to each of the first few.
func (w Writer) batchTables(l *league.League, p *league.Entrant, current []board.Table) (text string, buttons []discordgo.Button) {
	var list []string
	for _, status := range slices.Backward(current) {
		t := status.Table
		if t.State() == league.Decided {
			continue
		}
		match := phrase.Say("R%s vs %s", t.Round, shortNames(l, t.Others(p.ID)...))
		line := w.Phrase(match)
		if note := board.TableNote(l, t); t.State() == league.Counted {
			line += " · " + w.say("counts, and can still be disputed")
		} else if !note.Empty() {
			line += " · " + w.Phrase(note)
		}
		list = append(list, line)
		if len(buttons) < batchButtons {
			buttons = append(buttons, deedButton(w.Printer.Text(match), discordgo.PrimaryButton, ShowTable, l, t.ID))
		}
	}
	if len(list) == 0 {
		return "", nil
	}
	how := w.say("Play them in any order.")
	if deadline := l.Deadline(); !deadline.IsZero() {
		how = w.say("Play them in any order, by %s.", phrase.At(deadline, phrase.WithWait))
	}
	if len(l.Reportable(p)) == 0 {
		return lines(w.say("__Your open tables__"), lines(list...)), buttons
	}
	how = inLine(how, w.say("Press one to report or arrange it, or use `/report` with opponent."))
	return lines(w.say("__Your open tables__"), lines(list...), how), buttons
}

// TableOfPlayer is one of a player's tables, with all that they can do at it.
func (w Writer) TableOfPlayer(l *league.League, t *league.Table, p *league.Entrant) discord.Message {
	return plain(lines("__"+w.Phrase(l.Title(t))+"__", w.seatList(l, t, p.ID), w.tableState(l, t, p.ID)), w.tableButtons(l, t, p.ID)...)
}

// roundsOff says in which rounds of the open batch a player has no table.
func (w Writer) roundsOff(l *league.League, p *league.Entrant) (state []string) {
	var byes, missed, satOut []int
	for round := l.LastBatch().First; round <= l.LastRound(); round++ {
		switch t := l.TableIn(p, round); {
		case t == nil && l.SatOut(p, l.Round(round)):
			satOut = append(satOut, round)
		case t == nil || !t.Solo():
		case t.Seats[0].Outcome == scoring.Bye:
			byes = append(byes, round)
		default:
			missed = append(missed, round)
		}
	}
	if len(byes) == 1 {
		state = append(state, w.byeText(byes[0]))
	} else if len(byes) > 1 {
		state = append(state, w.say("You have byes in %s, so you score without playing.", roundList(byes)))
	}
	if len(missed) > 0 {
		state = append(state, w.say("You have no table in %s.", roundList(missed)))
	}
	if len(satOut) > 0 {
		state = append(state, w.say("The round robin has no match for you in %s, which counts for nothing.", roundList(satOut)))
	}
	return state
}

// roundList is "round 2", "rounds 2 to 4" or "rounds 2, 5".
func roundList(rounds []int) phrase.Phrase {
	first, last := rounds[0], rounds[len(rounds)-1]
	switch {
	case first == last:
		return phrase.Say("round %s", first)
	case last-first+1 == len(rounds):
		return phrase.Say("rounds %s to %s", first, last)
	}
	return phrase.Say("rounds %s", phrase.List(phrase.Commas, rounds))
}
