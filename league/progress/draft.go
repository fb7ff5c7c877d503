// Package progress moves a league on: its calendar, pairing, closing, the cut and the finish. Every edit begins with its Draft.
package progress

import (
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// Draft runs operations on a draft of a league, and then takes the steps that they have made possible.
// The league is as it was, and can be read, until Commit; dropping the Edit takes it all back. A league can have one draft at a time.
func Draft(l *league.League, actor league.Member, now time.Time, operate func(*league.Edit) error) (*league.Edit, error) {
	e := l.NewEdit(actor, now)
	roster.Recognise(e, actor)
	if err := operate(e); err != nil {
		return nil, err
	}
	Proceed(e)
	updateDue(e)
	return e, nil
}

// Apply is Draft and Commit, for a league that is not stored.
func Apply(l *league.League, actor league.Member, now time.Time, operate func(*league.Edit) error) error {
	e, err := Draft(l, actor, now, operate)
	if err == nil {
		e.Commit()
	}
	return err
}

// Proceed takes the steps that wait on results and not on the clock. It follows every edit; call
// it earlier to see where one leads.
func Proceed(e *league.Edit) {
	if e.Over() {
		rankAgainIfRegrouped(e)
		return
	}
	forgetOvertakenCloses(e)
	roster.ForgiveStrikes(e)
	roster.FillPlaces(e)
	roster.FollowRoundRobin(e)
	if r := e.OpenRound(); e.Hold == league.Overdue && r != nil &&
		(e.Settings().Unplayed != settings.UnplayedHold || len(e.Unreported(r.Number)) == 0) {
		closeBatch(e, r)
		moveOn(e, true)
	}
	paceEvening(e)
	if e.Hold == league.Ending {
		conclude(e)
	}
	if b := advancePlayoff(e); b != nil && b.Champion() == 0 { // a reopened playoff with matches to play needs no holding back
		SetGoing(e)
	} else if b != nil && e.Hold != league.Paused && len(e.Undecided()) == 0 {
		EndLeague(e)
	}
	if !e.Over() {
		paceEvening(e)
	}
	rotate(e)
	callForSignUps(e)
	play.CallAbout(e, e.TablesInHand())
}

// conclude cuts or finishes a league that is played out, once every result is final.
func conclude(e *league.Edit) {
	s := e.Settings()
	if e.AdvancesNext() && !e.RoundsOver() {
		if !awaitsResults(e.League) {
			moveOn(e, true)
		}
		return
	}
	if s.OpenPlay() && !e.Season.Over || !s.OpenPlay() && !e.RoundsOver() { // it has been lengthened
		SetGoing(e)
		return
	}
	if e.SelectUndecided().Len() > 0 {
		return
	}
	standings, size, style := e.Standings(), e.CutSize(), e.CutSettings().CutStyle()
	tellOfSmallerCut(e, size)
	if size == 0 || !e.Begun() {
		EndLeague(e)
		return
	}
	seeds, tie, _ := seed(standings, standings.Contenders(), CutRequest{Size: size, Style: style}) // only naming who advances can fail
	startPlayoff(e, &league.Playoff{Style: style, Seeds: seeds})
	if len(tie) > 0 {
		e.CallModerators(phrase.Say("%s The last tiebreak decided. To choose yourself, use `/round undo`, then `/cut` with advance.",
			tieOnTheLine(e.League, tie)))
	}
}

// moveOn is the schedule's next step once no round is open.
func moveOn(e *league.Edit, justClosed bool) {
	if e.RunsItself() && !e.PlayedOut() {
		roster.StrikeOut(e) // which can end a round robin
	}
	switch {
	case !e.RunsItself():
		SetGoing(e)
	case e.RoundsOver() || awaitsResults(e.League):
		e.Hold, e.NextPairing = league.Ending, time.Time{}
	default:
		if _, err := pairNext(e, justClosed); err != nil && e.Settings().OnClock() && e.LastRound() > 0 {
			Pause(e)
			e.CallModerators(phrase.Say("Round %s could not be paired. %s The evening is paused, and `/league show` says how to go on.",
				e.LastRound()+1, phrase.Of(err)))
		} else if err != nil {
			SetGoing(e)
			e.CallModerators(phrase.Say("Round %s could not be paired. %s I will try again %s.", e.LastRound()+1, phrase.Of(err), e.NextPairing))
		}
	}
}
