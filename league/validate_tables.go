package league

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

func (v validation) checkOrder() error {
	last := 0
	for _, t := range v.Tables() {
		if t.ID <= last || t.ID > v.LastTable || !lists.Between(len(t.Seats), 1, MaxSeats) {
			return phrase.Refuse("Table %s needs an id above the one before and up to last_table, and 1 to %s seats.", t.ID, MaxSeats)
		}
		last = t.ID
	}
	return nil
}

func (v validation) reportsFault(t *Table) flaw {
	speakers, last := slices.Clone(t.Objectors), 0
	for _, r := range t.Reports {
		speakers = append(speakers, r.Backers...)
		told := &Table{Basis: ByReport, GameDraws: r.Result.GameDraws, Forfeit: r.Result.Forfeit}
		for _, score := range r.Result.Scores {
			told.Seats = append(told.Seats, Seat{Score: score})
		}
		switch {
		case r.ID <= last || r.ID > v.LastReport:
			return "%s has a report that needs an id above the one before and up to last_report."
		case t.Solo() || len(r.Backers) == 0 || !slices.Equal(told.Seated(), slices.Sorted(slices.Values(t.Present()))):
			return "%s has a report that nobody backs, or that is not of its players in the order of their ids."
		case cmp.Or(outcomesFault(told), placesFault(told)) != "" ||
			slices.ContainsFunc(told.Seats, func(seat Seat) bool { return !possibleScore(seat.Score, told.GameDraws) }):
			return "%s has a report of an impossible result."
		case !plausible(r.At):
			return implausible
		}
		last = r.ID
	}
	return unless(seatsAll(t, speakers...), "%s has a report or a dispute by someone who is not at it, or two by one player.")
}

func possibleScore(s Score, gameDraws int) bool {
	return s.Outcome <= scoring.Missed && lists.Between(s.GameWins, 0, MaxGameWins) && lists.Between(gameDraws, 0, MaxGameWins) &&
		lists.Between(s.Place, 0, MaxSeats)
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

func (v validation) checkTables() error {
	const lastRound = 2 * MaxRounds // a playoff's rounds are numbered on
	seatedIn := make([][lastRound + 1]bool, len(v.Entrants())+1)
	var numbered [lastRound + 1]map[int]bool
	playoffTables := 0
	for _, t := range v.Tables() {
		if err := fault(phrase.Say("Table %s", t.ID), cmp.Or(v.tableFault(t), v.beforeCloseFault(t))); err != nil {
			return err
		}
		if t.Kind == InPlayoff {
			playoffTables++
		} else if playoffTables > 0 {
			return fault(phrase.Say("Table %s", t.ID), "%s comes after the playoff's tables, and is not one of them.")
		}
		if numbered[t.Round] == nil {
			numbered[t.Round] = map[int]bool{}
		}
		if t.Number != 0 && numbered[t.Round][t.Number] {
			return fault(phrase.Say("Table %s", t.ID), "%s has the number of another in its round.")
		}
		numbered[t.Round][t.Number] = true
		for _, seat := range t.Seats {
			if !t.InOpenPlay() && seatedIn[seat.Entrant][t.Round] {
				return phrase.Refuse("%s is seated twice in round %s.", v.Entrant(seat.Entrant), t.Round)
			}
			seatedIn[seat.Entrant][t.Round] = true
		}
	}
	delete(numbered[0], 0)
	switch games := len(numbered[0]); {
	case playoffTables > MaxPlayers:
		return phrase.Refuse("A playoff can have %s tables at most.", MaxPlayers)
	case games > MaxGames, v.OpenPlay() && len(v.Tables())-playoffTables > MaxGames+MaxPlayers:
		return phrase.Refuse("A season can hold %s games at most.", MaxGames)
	}
	return nil
}

func (v validation) tableFault(t *Table) flaw {
	return cmp.Or(v.seatingFault(t), outcomesFault(t), placesFault(t), v.bonusesFault(t), v.reportsFault(t), stateFault(t),
		arrangementsFault(t))
}

// seatingFault checks a table's place, its seats and its group, each of which relies on those before.
func (v validation) seatingFault(t *Table) flaw {
	for _, check := range []func(*Table) flaw{v.placeFault, v.seatsFault, v.groupFault} {
		if wrong := check(t); wrong != "" {
			return wrong
		}
	}
	return ""
}

func (v validation) placeFault(t *Table) flaw {
	if !lists.Between(t.Phase, 1, len(v.Phases())) {
		return "%s is in an unknown phase."
	}
	playoff, r := v.Phase(t.Phase).Playoff, v.Round(t.Round)
	switch {
	case !slices.Contains([]Kind{InRound, InPlayoff, FromQueue, Logged}, t.Kind), (t.Kind == InPlayoff) != (playoff != nil),
		t.InOpenPlay() != (playoff == nil && v.OpenPlay()):
		return "%s is of a kind that its phase does not have."
	case t.Clock != NoClock && (t.Kind != InRound || !r.OnClock()):
		return "%s has a clock, and its round has none."
	case (t.Slot != 0) != (playoff != nil && playoff.Style != ""):
		return "%s needs a slot if it is in a bracket, and otherwise none."
	case playoff != nil:
		return unless(!t.Solo() && lists.Between(t.Round, v.LastRound()+1, v.LastRound()+MaxRounds) && lists.Between(t.Number, 1, MaxPlayers),
			"%s is in the playoff, so it needs opponents, a number and a round after the last.")
	case v.OpenPlay():
		return unless(t.Round == noRound && len(t.Present()) == len(t.Seats) && (!t.Solo() || t.Basis == ByImport) &&
			lists.Between(t.Number, 0, v.LastGame) && (t.Number == 0) == t.Unreported(),
			"%s is a game of open play, so it needs no round, everyone present and a number up to last_game.")
	case r == nil || r.Phase != t.Phase:
		return "%s is in a round that its phase does not have."
	}
	return unless(t.Solo() == (t.Number == 0) && lists.Between(t.Number, 0, MaxPlayers), "%s has an impossible number.")
}

func (v validation) seatsFault(t *Table) flaw {
	if len(t.Seats) > 2 && !v.SettingsOf(t).Pods() {
		return "%s seats more than two in a 1v1 league."
	}
	for i, seat := range t.Seats {
		switch {
		case v.Entrant(seat.Entrant) == nil || t.Seat(seat.Entrant) != &t.Seats[i]:
			return "%s seats an entrant who is unknown or already at it."
		case !possibleScore(seat.Score, t.GameDraws) || !slices.Contains([]Silence{"", NoReport, IgnoredOffer, IgnoredNoShow}, seat.Silence):
			return "%s has an unknown outcome or an impossible number of games."
		case seat.Deck != v.Entrant(seat.Entrant).Deck && !FitsOneLine(seat.Deck, MaxDeckLength):
			return "%s has a deck that is too long or not on one line."
		}
	}
	return ""
}

func outcomesFault(t *Table) flaw {
	seats := func(outcome scoring.Outcome) int {
		return lists.Count(t.Seats, func(seat Seat) bool { return seat.Outcome == outcome })
	}
	present, wins, draws := len(t.Seats)-seats(scoring.Missed), seats(scoring.Win), seats(scoring.Draw)
	switch {
	case t.Forfeit && wins != 1:
		return "%s is a forfeit with no winner."
	case !t.Settled():
		return unless(present > 1 && seats(scoring.Unsettled) == present, "%s has no basis, so it needs two players or more and no outcomes.")
	case seats(scoring.Unsettled) > 0:
		return "%s has a basis, so every seat needs an outcome."
	case present == 1:
		return unless(seats(scoring.Bye) == 1, "%s has one player, who can only have a bye.")
	}
	return unless(seats(scoring.Bye) == 0 && wins <= 1 && (draws == 0 || draws > 1 && wins == 0),
		"%s must have one winner, or a draw of two or more, or be lost by all.")
}

func stateFault(t *Table) flaw {
	switch {
	case !slices.Contains([]Basis{
		"", ByReport, ByRuling, ByConcession, ByDeadline, ByPairing, ByLostMatch, ByPlan, ByAbsence, ByImport,
	}, t.Basis):
		return "%s has an unknown basis."
	case !slices.Contains([]Clock{NoClock, InTime, InOvertime}, t.Clock):
		return "%s has an unknown clock."
	case !t.Solo() && (t.PairedOut() || t.Basis == ByPlan || t.Basis == ByAbsence), t.Basis == ByDeadline && t.Kind != InRound:
		return "%s has a basis that its kind cannot have."
	case t.Basis == ByReport && (len(t.Reports) == 0 || t.Disputed()):
		return "%s is settled by a report, so it needs one that is undisputed."
	case t.Basis != ByReport && t.Final != t.Settled():
		return "%s must be final if it has a basis, and otherwise not."
	case len(t.Reports) > 0 && t.Settled() && t.Basis != ByReport && t.Basis != ByDeadline:
		return "%s has a report that its basis overrules."
	case len(t.Reports) == 0 && t.Disputed():
		return "%s has a dispute with no report."
	case len(t.Reports) == 1 && !t.Final && (t.Confirmation.Report != t.Reports[0].ID || t.Confirmation.Ends.IsZero()):
		return "%s has a report with no time to be confirmed by."
	}
	return ""
}

func arrangementsFault(t *Table) flaw {
	offer := t.Offer
	if !seatsAll(t, offer.Accepted...) || (offer.By != 0 || offer.Answer != Window{}) && !seatsAll(t, offer.By) {
		return "%s has an offer of a time by someone who is not at it."
	}
	var accused []int
	for _, claim := range t.NoShows {
		accused = append(accused, claim.Against)
		if t.InOpenPlay() || !seatsAll(t, claim.By, claim.Against) || !seatsAll(t, accused...) || !plausibleWindows(claim.Answer) {
			return "%s has an impossible no-show claim."
		}
	}
	return unless(plausible(t.Created, t.Reminded, t.Called, t.Agreed, offer.For) &&
		plausibleWindows(t.Deadline, t.Confirmation.Window, offer.Answer), implausible)
}

func (v validation) checkSlots() error {
	b := v.Bracket()
	if b == nil {
		return nil
	}
	taken := map[int]bool{}
	for _, t := range v.PlayoffTables() {
		if !lists.Between(t.Slot, 1, len(b.Slots)) || taken[t.Slot] {
			return fault(phrase.Say("Table %s", t.ID), "%s has a slot that is taken or not in the bracket.")
		}
		taken[t.Slot] = true
		slot := b.Slots[t.Slot-1]
		sits := func(seed int, seat Seat) bool { return seed != 0 && v.Playoff().SeedOf(seat.Entrant) == seed }
		if t.Round != v.LastRound()+slot.Stage || !slices.EqualFunc(slot.Seeds, t.Seats, sits) {
			return fault(phrase.Say("Table %s", t.ID), "%s does not have the round and the players that the bracket gives its slot.")
		}
	}
	return nil
}

func unless(sound bool, wrong flaw) flaw {
	if sound {
		return ""
	}
	return wrong
}

func (v validation) bonusesFault(t *Table) flaw {
	switch {
	case len(t.Bonuses) > 0 && (t.Kind == InPlayoff || v.SettingsOf(t).Wagers()), len(t.Bonuses) > MaxTableBonuses:
		return "%s has too many bonuses, or some although it is in the playoff or played for wagers."
	case !plausibleWindows(t.BonusTime) || !t.InOpenPlay() && t.BonusTime != Window{}:
		return "%s has an impossible time for bonuses."
	}
	for _, b := range t.Bonuses {
		switch c := b.Change; {
		case t.Seat(b.Entrant) == nil || b.By != 0 && v.Entrant(b.By) == nil || c.Objector != 0 && v.Entrant(c.Objector) == nil:
			return "%s has a bonus for someone who is not at it, or by someone unknown."
		case b.Name == "" || !FitsOneLine(b.Name, settings.MaxBonusNameLength):
			return "%s has a bonus that needs a short name on one line."
		case !lists.Between(b.Points, -MaxAdjustment, MaxAdjustment) || !lists.Between(b.Times, 0, MaxBonusTimes) ||
			!lists.Between(c.Was, 0, MaxBonusTimes):
			return "%s has a bonus of impossible points or times."
		case c != BonusChange{} &&
			(!lists.Between(c.ID, 1, v.LastReport) || b.By == 0 || c.Answer.Ends.IsZero() || c.Answer.Over || !plausibleWindows(c.Answer)):
			return "%s has a change to a bonus that needs a player, an id up to last_report and a time to be disputed by."
		}
	}
	return ""
}

func placesFault(t *Table) flaw {
	won := slices.ContainsFunc(t.Seats, func(seat Seat) bool { return seat.Outcome == scoring.Win || seat.Outcome == scoring.Draw })
	return unless(!slices.ContainsFunc(t.Seats, func(seat Seat) bool {
		if seat.Outcome == scoring.Loss {
			return won && seat.Place == 1
		}
		return seat.Place > 1 || seat.Place == 1 && (seat.Outcome == scoring.Unsettled || seat.Outcome == scoring.Missed)
	}), "%s has a place that does not go with its seat's outcome.")
}

func (v validation) beforeCloseFault(t *Table) flaw {
	before := t.BeforeClose
	sameSeat := func(a, b Seat) bool { return a.Entrant == b.Entrant }
	possible := before == nil ||
		t.Kind == InRound && slices.EqualFunc(before.Seats, t.Seats, sameSeat) && v.tableFault(t.AsItWas(before)) == ""
	return unless(possible, "%s has an impossible state from before its close.")
}
