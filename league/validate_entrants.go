package league

import (
	"cmp"
	"math"
	"slices"

	"podium/internal/lists"
	"podium/league/phrase"
)

func (v validation) checkEntrants() error {
	if len(v.Entrants()) > MaxPlayers {
		return phrase.Refuse("A league can hold %s players at most.", MaxPlayers)
	}
	taken := make(map[string]bool, len(v.Entrants()))
	for i, p := range v.Entrants() {
		var wrong flaw
		switch {
		case p.ID != i+1:
			wrong = "%s has an id out of order."
		case p.Name == "" || !FitsOneLine(p.Name, MaxNameLength):
			wrong = "%s needs a name of 1 to 100 characters on one line."
		case !FitsOneLine(p.Username, MaxNameLength) || !p.Badge.Valid() || !FitsOneLine(p.Deck, MaxDeckLength):
			wrong = "%s has an unknown badge, or a username or deck that is too long or not on one line."
		case !FitsOneLine(p.Handle, MaxHandleLength):
			wrong = "%s has a handle that is too long or not on one line."
		case p.WalkIn && p.Account != "":
			wrong = "%s is a walk-in, but has an account."
		case p.Account != "" && !IsAccount(p.Account):
			wrong = "%s has an account that is not an id made of digits."
		case p.Account != "" && taken[p.Account]:
			wrong = "%s has the account of an earlier entrant."
		case !slices.Contains([]Status{Active, Waiting, Guest, Absent, Dropped, Barred, StandIn}, p.Status):
			wrong = "%s has an unknown status."
		case !slices.Contains(plans, p.Next):
			wrong = "%s has an unknown plan for the next round."
		case !lists.Between(p.Entered, 0, p.Returned) || p.Returned > v.LastRound():
			wrong = "%s entered or returned in a round that does not fit."
		case !lists.Between(p.SignedUpFor, 0, v.LastRound()+1):
			wrong = "%s has signed up for a round that is not the next."
		case len(p.Formerly) > MaxPlayers || slices.ContainsFunc(p.Formerly, func(m Member) bool { return !m.wellFormed() }):
			wrong = "%s was formerly someone who needs a short name on one line, and any account made of digits."
		case !lists.Between(p.StruckOut, 0, MaxRounds) || p.StruckOut > 0 && p.Status != Dropped && p.Status != Waiting:
			wrong = "%s is out on strikes without having dropped."
		case !lists.Between(p.FinalRank, 0, len(v.Entrants())):
			wrong = "%s has an impossible final rank."
		case !plausible(p.Waiting, p.Queued):
			wrong = implausible
		default:
			wrong = cmp.Or(v.importFault(p), v.adjustmentsFault(p))
		}
		if err := fault(phrase.Say("Entrant %s", i+1), wrong); err != nil {
			return err
		}
		taken[p.Account] = true
	}
	return nil
}

func (m Member) wellFormed() bool {
	return (m.Account == "" || IsAccount(m.Account)) && m.Name != "" && FitsOneLine(m.Name, MaxNameLength) && FitsOneLine(m.Username, MaxNameLength)
}

func (v validation) adjustmentsFault(p *Entrant) flaw {
	return unless(len(p.Adjustments) <= 2*MaxAdjustments && !slices.ContainsFunc(p.Adjustments, func(a Adjustment) bool {
		return !lists.Between(a.Points, -MaxAdjustment, MaxAdjustment) || !FitsOneLine(a.Reason, MaxReasonLength) ||
			!lists.Between(a.Round, 0, v.LatestPeriod())
	}), "%s has points by hand that are too many, in a round that is not there, or without a short reason on one line.")
}

// importFault checks the fields that only imported entrants have.
func (v validation) importFault(p *Entrant) flaw {
	g, claim := p.Given, p.ClaimedBy
	switch {
	case !FitsOneLine(p.FileName, MaxNameLength):
		return "%s has a file_name that is too long or not on one line."
	case p.Status == StandIn && (p.Account != "" || claim != Member{}):
		return "%s is a stand-in, which nobody can be."
	case claim != Member{} && (p.Account != "" || claim.Account == "" || !claim.wellFormed()):
		return "%s has a claim by nobody, or on a record that has its account."
	case !v.TableOnly():
		return unless(g == Line{}, "%s has a line of a final table, which the first entrant has not.")
	}
	possible := lists.Between(g.Rank, 1, MaxPlayers) && math.Abs(g.Points) <= MaxCounter && min(g.Wins, g.Losses, g.Draws) >= 0 &&
		max(g.Wins, g.Losses, g.Draws) <= MaxGames
	return unless(possible && !v.Begun() && v.LastRound() == 0 && v.Playoff() == nil,
		"%s needs a possible line of the final table, in a league with no games.")
}
