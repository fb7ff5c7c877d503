package league

import (
	"cmp"
	"slices"

	"podium/league/phrase"
	"podium/league/scoring"
)

// reports also checks the order of the tables, by which each report finds its own.
func (v validation) reports() error {
	last := 0
	for _, t := range v.Tables {
		if t.ID <= last || t.ID > v.LastTable || !between(len(t.Seats), 1, MaxSeats) {
			return phrase.Refuse("Table %s needs an id above the one before and up to last_table, and 1 to %s seats.", t.ID, MaxSeats)
		}
		last = t.ID
	}
	last = 0
	for _, r := range v.Reports {
		t, result, wrong := v.Table(r.Table), r.Result, ""
		switch {
		case r.ID <= last || r.ID > v.LastReport:
			wrong = "needs an id above the one before and up to last_report"
		case t == nil || t.Solo():
			wrong = "is for a table that is unknown or has no opponents"
		case !seatsAll(t, r.By) || !seatsAll(t, r.Confirmed...) || result.Winner != 0 && !seatsAll(t, result.Winner):
			wrong = "names someone who is not at its table"
		case result.Winner != 0 && result.Drawn, result.Winner == 0 && result.Forfeit, !possibleGames(result.WinnerGames, result.LoserGames, result.DrawnGames):
			wrong = "has an impossible result"
		case r.Until.IsZero():
			wrong = "has no time to be confirmed by"
		case !plausible(r.At, r.Until):
			wrong = implausible
		}
		if err := fault("Report", r.ID, wrong); err != nil {
			return err
		}
		last = r.ID
	}
	return nil
}

// seatsAll reports whether a list names only players at a table, and each once.
func seatsAll(t *Table, entrants ...int) bool {
	for i, id := range entrants {
		if t.Seat(id) == nil || slices.Contains(entrants[:i], id) {
			return false
		}
	}
	return true
}

func possibleGames(counts ...int) bool {
	return slices.Min(counts) >= 0 && slices.Max(counts) <= MaxGameWins
}

func (v validation) tables() error {
	const lastRound = 2 * MaxRounds // a playoff's rounds are numbered on
	seatedIn := make([][lastRound + 1]bool, len(v.Entrants)+1)
	var numbered [lastRound + 1]map[int]bool
	playoffTables := 0
	for _, t := range v.Tables {
		if err := fault("Table", t.ID, cmp.Or(v.placeFault(t), v.seatsFault(t), outcomesFault(t), v.stateFault(t), arrangementsFault(t))); err != nil {
			return err
		}
		if v.InPlayoff(t) {
			playoffTables++
		} else if playoffTables > 0 {
			return fault("Table", t.ID, "comes after the playoff's tables, and is not one of them")
		}
		if numbered[t.Round] == nil {
			numbered[t.Round] = map[int]bool{}
		}
		if t.Number != 0 && numbered[t.Round][t.Number] {
			return fault("Table", t.ID, "has the number of another in its round")
		}
		numbered[t.Round][t.Number] = true
		for _, seat := range t.Seats {
			if t.Round != 0 && seatedIn[seat.Entrant][t.Round] {
				return phrase.Refuse("%s is seated twice in round %s.", v.Entrant(seat.Entrant), t.Round)
			}
			seatedIn[seat.Entrant][t.Round] = true
		}
	}
	delete(numbered[0], 0)
	switch games := len(numbered[0]); {
	case playoffTables > MaxPlayers:
		return phrase.Refuse("A playoff can have %s tables at most.", MaxPlayers)
	case games > MaxGames, v.OpenPlay() && len(v.Tables)-playoffTables > MaxGames+MaxPlayers:
		return phrase.Refuse("A season can hold %s games at most.", MaxGames)
	}
	return nil
}

func (v validation) placeFault(t *Table) string {
	if !between(t.Phase, 1, len(v.Phases)) {
		return "is in an unknown phase"
	}
	playoff, r := v.Phase(t.Phase).Playoff, v.Round(t.Round)
	switch {
	case (t.Slot != 0) != (playoff != nil && playoff.Style != ""):
		return "needs a slot if it is in a bracket, and otherwise none"
	case playoff != nil:
		return unless(!t.Solo() && between(t.Round, len(v.Rounds)+1, len(v.Rounds)+MaxRounds) && between(t.Number, 1, MaxPlayers),
			"is in the playoff, so it needs opponents, a number and a round after the last")
	case v.OpenPlay():
		return unless(t.Round == 0 && len(t.Present()) == max(2, len(t.Seats)) && between(t.Number, 0, v.LastGame) && (t.Number != 0 || t.Unreported()),
			"is a game of open play, so it needs no round, everyone present and a number up to last_game")
	case r == nil || r.Phase != t.Phase:
		return "is in a round that its phase does not have"
	}
	return unless(t.Solo() == (t.Number == 0) && between(t.Number, 0, MaxPlayers), "has an impossible number")
}

func (v validation) seatsFault(t *Table) string {
	if len(t.Seats) > 2 && !v.Settings().Pods() {
		return "seats more than two in a 1v1 league"
	}
	for i, seat := range t.Seats {
		switch {
		case v.Entrant(seat.Entrant) == nil || t.Seat(seat.Entrant) != &t.Seats[i]:
			return "seats an entrant who is unknown or already at it"
		case seat.Outcome > scoring.Missed || !possibleGames(seat.GameWins, t.GameDraws):
			return "has an unknown outcome or an impossible number of games"
		case seat.Deck != v.Entrant(seat.Entrant).Deck && !oneLine(seat.Deck, maxDeckLength):
			return "has a deck that is too long or not on one line"
		}
	}
	return ""
}

func outcomesFault(t *Table) string {
	seats := func(outcome scoring.Outcome) int {
		return count(t.Seats, func(seat Seat) bool { return seat.Outcome == outcome })
	}
	present, wins, draws := len(t.Seats)-seats(scoring.Missed), seats(scoring.Win), seats(scoring.Draw)
	switch {
	case t.Forfeit && wins != 1:
		return "is a forfeit with no winner"
	case !t.Settled():
		return unless(present > 1 && seats(scoring.Unsettled) == present, "has no basis, so it needs two players or more and no outcomes")
	case seats(scoring.Unsettled) > 0:
		return "has a basis, so every seat needs an outcome"
	case present == 1:
		return unless(seats(scoring.Bye) == 1, "has one player, who can only have a bye")
	}
	return unless(seats(scoring.Bye) == 0 && wins <= 1 && (draws == 0 || draws == present), "must have one winner, or be drawn for all, or be lost by all")
}

func (v validation) stateFault(t *Table) string {
	own := func(id int) bool {
		r := v.Report(id)
		return id == 0 || r != nil && r.Table == t.ID
	}
	switch {
	case !slices.Contains([]Basis{"", ByReport, ByRuling, ByConcession, ByDeadline, ByPairing, ByPlan, ByAbsence, ByImport}, t.Basis):
		return "has an unknown basis"
	case !t.Solo() && (t.Basis == ByPairing || t.Basis == ByPlan || t.Basis == ByAbsence):
		return "has the basis of a bye or a missed round"
	case !own(t.Report) || !own(t.Rival):
		return "names a report that is unknown or for another table"
	case t.Basis == ByReport && (t.Report == 0 || t.Disputed()):
		return "is settled by a report, so it needs one that is undisputed"
	case t.Basis != ByReport && t.Final != t.Settled():
		return "must be final if it has a basis, and otherwise not"
	case t.Report != 0 && t.Settled() && t.Basis != ByReport && t.Basis != ByDeadline:
		return "has a report that its basis overrules"
	case t.Disputed() && t.Report == 0, t.Rival != 0 && (t.Rival == t.Report || !t.Disputed()):
		return "has a dispute that does not fit its reports"
	}
	return ""
}

func arrangementsFault(t *Table) string {
	p := t.Proposal
	if !seatsAll(t, t.Disputers...) || !seatsAll(t, p.Accepted...) || (p.By != 0 || !p.Asked.IsZero()) && !seatsAll(t, p.By) {
		return "has a dispute or a proposal by someone who is not at it"
	}
	var accused []int
	for _, claim := range t.NoShows {
		accused = append(accused, claim.Against)
		if t.Round == 0 || !seatsAll(t, claim.By, claim.Against) || !seatsAll(t, accused...) || !plausible(claim.At) {
			return "has an impossible no-show claim"
		}
	}
	return unless(plausible(t.Created, t.Deadline, t.Reminded, t.Called, p.For, p.Asked), implausible)
}

func (v validation) slots() error {
	b := v.Bracket()
	if b == nil {
		return nil
	}
	taken := map[int]bool{}
	for _, t := range v.PlayoffTables() {
		if !between(t.Slot, 1, len(b.Slots)) || taken[t.Slot] {
			return fault("Table", t.ID, "has a slot that is taken or not in the bracket")
		}
		taken[t.Slot] = true
		slot := b.Slots[t.Slot-1]
		sits := func(seed int, seat Seat) bool { return seed != 0 && v.Playoff().SeedOf(seat.Entrant) == seed }
		if t.Round != len(v.Rounds)+slot.Stage || !slices.EqualFunc(slot.Seeds, t.Seats, sits) {
			return fault("Table", t.ID, "does not have the round and the players that the bracket gives its slot")
		}
	}
	return nil
}

func unless(sound bool, fault string) string {
	if sound {
		return ""
	}
	return fault
}
