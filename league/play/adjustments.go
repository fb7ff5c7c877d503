package play

import (
	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// Adjust gives a player points, or takes some away. Without a round they follow the latest results.
func Adjust(e *league.Edit, p *league.Entrant, a league.Adjustment) error {
	a.Reason = phrase.OneLine(a.Reason)
	switch latest := e.LatestPeriod(); {
	case e.Over():
		return e.CheckRunning()
	case a.Points == 0 || !lists.Between(a.Points, -league.MaxAdjustment, league.MaxAdjustment):
		return phrase.Refuse("Give a number of points other than 0, and at most %s. A negative one takes points away.", league.MaxAdjustment)
	case a.Reason == "" || !league.FitsOneLine(a.Reason, league.MaxReasonLength):
		return phrase.Refuse("Give a reason of 1 to %s characters. It is posted with the points.", league.MaxReasonLength)
	case len(p.Adjustments) >= league.MaxAdjustments:
		return phrase.Refuse("%s has had points by hand %s times, which is the limit.", p, league.MaxAdjustments)
	case !p.Placed && p.Status != league.Guest || p.Status == league.StandIn:
		return phrase.Refuse("%s has no place in %s, so they have no points to change.", p, e.Name)
	case a.Round > latest && e.OpenPlay():
		return phrase.Refuse("There is no game %s yet. Leave round out.", a.Round)
	case a.Round > latest:
		return phrase.Refuse("Round %s has not been paired. Leave round out, or give an earlier one.", a.Round)
	case a.Round == 0:
		a.Round = latest
		if e.TableStart(e.LastRound()) > 1 {
			if table, _ := e.LastStanding(p); table != nil { // they may have been left behind in an earlier one
				a.Round = table.Round
			}
		}
	}
	p.Adjustments = append(p.Adjustments, a)
	text := phrase.Say("%s gave %s %s {point|points}: %s", e.Actor, p, a.Points, a.Reason)
	if a.Points < 0 {
		text = phrase.Say("%s took %s {point|points} from %s: %s", e.Actor, -a.Points, p, a.Reason)
	}
	if a.Round > 0 && !e.OpenPlay() {
		text = phrase.Say("Round %s: %s", a.Round, text)
	}
	e.AnnounceResult([]int{p.ID}, text)
	CheckSeeds(e, e.PhaseAt(min(a.Round, e.LastRound())).ID)
	return nil
}
