package league

import (
	"cmp"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"podium/league/bracket"
	"podium/league/calendar"
	"podium/league/scoring"
)

// The limits on what a file may hold, beyond those of a league.
const (
	MaxSeats    = 6  // at one table
	MaxGameWins = 99 // of one seat, and likewise drawn games
	MaxPhases   = 2 * MaxRounds
	MaxCounter  = 1_000_000_000 // the highest ID or game number

	maxScheduleLength = 500
)

var accountText = regexp.MustCompile(`^\d{1,20}$`)

// IsAccount reports whether text can be an account, and so is safe in a mention or an address.
func IsAccount(text string) bool { return accountText.MatchString(text) }

// Validate checks all that Open, the operations and the views take for granted. The league's
// name may be empty, for Adopt to fill in. The error is a Refusal.
func (d *Data) Validate() error {
	if slices.Contains(d.Phases, nil) || slices.Contains(d.Entrants, nil) || slices.Contains(d.Rounds, nil) ||
		slices.Contains(d.Tables, nil) || slices.Contains(d.Reports, nil) {
		return Refuse("The league has a row that is null.")
	}
	v := validation{League: &League{Data: *d}}
	// Each step relies on those before it.
	for _, step := range []func() error{v.phases, v.header, v.entrants, v.rounds, v.seeds, v.reports, v.tables, v.slots} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// validation reads a league that has no indexes yet.
type validation struct{ *League }

// fault turns what is wrong with a row, if anything is, into a refusal.
func fault(row string, id int, wrong string) error {
	if wrong == "" {
		return nil
	}
	return Refuse("%s %s "+wrong+".", row, id)
}

func between(n, least, most int) bool { return n >= least && n <= most }

func oneLine(text string, most int) bool {
	return text == "" || utf8.ValidString(text) && utf8.RuneCountInString(text) <= most && text == CleanName(text)
}

// plausible keeps times far enough from the ends of the calendar to be added to and written out.
func plausible(times ...time.Time) bool {
	const widestOffset = 14 * 60 * 60
	return !slices.ContainsFunc(times, func(at time.Time) bool {
		_, offset := at.Zone()
		return !at.IsZero() && !between(at.Year(), 1900, 9000) || !between(offset, -widestOffset, widestOffset)
	})
}

const implausible = "has a time outside the years 1900 to 9000, or in no zone on earth"

func (v validation) phases() error {
	if !between(len(v.Phases), 1, MaxPhases) {
		return Refuse("A league has 1 to %s phases, and this one has %s.", MaxPhases, len(v.Phases))
	}
	for i, p := range v.Phases {
		if err := fault("Phase", i+1, v.phaseFault(i, p)); err != nil {
			return err
		}
		if err := p.Settings.check(); err != nil {
			return err
		}
	}
	return nil
}

func (v validation) phaseFault(i int, p *Phase) string {
	s, first := &p.Settings, &v.Phases[0].Settings
	switch {
	case p.ID != i+1:
		return "has an id out of order"
	case p.Name == "" || !oneLine(p.Name, MaxNameLength):
		return "needs a name of 1 to 100 characters on one line"
	case !slices.Contains(Presets(), s.Preset):
		return "has no settings"
	case s.Pods() != first.Pods() || s.Wagers() != first.Wagers() || s.OpenPlay() != first.OpenPlay():
		return "is of another kind than the first: 1v1, pods, wagers and open play do not mix"
	case p.Playoff != nil && (i == 0 || i < len(v.Phases)-1):
		return "is a playoff, which can only be the last of several phases"
	case p.Playoff == nil && i > 0 && s.OpenPlay():
		return "is a second phase of open play, which has only one"
	case s.ModRole != "" && s.ModRole == v.Server:
		return "makes everyone in the server a moderator"
	case !plausible(s.SeasonEnds):
		return implausible
	}
	return ""
}

func (v validation) header() error {
	switch {
	case !oneLine(v.Name, MaxNameLength):
		return Refuse("The league's name must be on one line, of %s characters at most.", MaxNameLength)
	case v.Server != "" && !IsAccount(v.Server):
		return Refuse("The league's server must be an id, made of digits.")
	case !slices.Contains([]Hold{Running, Paused, Overdue, Ending}, v.Hold), v.Playoff() != nil && v.Hold != Running && v.Hold != Paused:
		return Refuse("The league's hold is unknown, or impossible in a playoff.")
	case !plausible(v.Created, v.Finished, v.Starts, v.NextPairing, v.NextStandings):
		return Refuse("The league " + implausible + ".")
	case !between(v.LastTable, 0, MaxCounter) || !between(v.LastReport, 0, MaxCounter) || !between(v.LastGame, 0, MaxCounter):
		return Refuse("last_table, last_report and last_game must be from 0 to %s.", MaxCounter)
	case !oneLine(v.Zone, MaxNameLength) || !oneLine(v.PairingSchedule, maxScheduleLength) || !oneLine(v.StandingsSchedule, maxScheduleLength):
		return Refuse("The league's zone and schedules must each be one short line.")
	case v.Zone == "" && v.PairingSchedule+v.StandingsSchedule != "":
		return Refuse("The league has a schedule and no zone.")
	}
	if _, err := calendar.Zone(v.Zone); v.Zone != "" && err != nil {
		return Refuse("%s", err)
	}
	for _, text := range []string{v.PairingSchedule, v.StandingsSchedule} {
		if _, err := calendar.Parse(text, v.Location(), v.Starts); text != "" && err != nil {
			return Refuse("%s", err)
		}
	}
	return nil
}

func (v validation) entrants() error {
	if len(v.Entrants) > MaxPlayers {
		return Refuse("A league can hold %s players at most.", MaxPlayers)
	}
	taken := make(map[string]bool, len(v.Entrants))
	for i, p := range v.Entrants {
		wrong := ""
		switch {
		case p.ID != i+1:
			wrong = "has an id out of order"
		case p.Name == "" || !oneLine(p.Name, MaxNameLength):
			wrong = "needs a name of 1 to 100 characters on one line"
		case !oneLine(p.Username, MaxNameLength) || !oneLine(p.Badge, MaxNameLength) || !oneLine(p.Deck, maxDeckLength):
			wrong = "has a username, badge or deck that is too long or not on one line"
		case p.Account != "" && !IsAccount(p.Account):
			wrong = "has an account that is not an id made of digits"
		case p.Account != "" && taken[p.Account]:
			wrong = "has the account of an earlier entrant"
		case !slices.Contains([]Status{Active, Waiting, Guest, Dropped, Barred}, p.Status):
			wrong = "has an unknown status"
		case !slices.Contains([]Plan{Plays, SitsOut, AwardedBye}, p.Next):
			wrong = "has an unknown plan for the next round"
		case !between(p.Entered, 0, p.Returned) || p.Returned > len(v.Rounds):
			wrong = "entered or returned in a round that does not fit"
		case !between(p.FinalRank, 0, len(v.Entrants)):
			wrong = "has an impossible final rank"
		case !plausible(p.Waiting, p.Queued):
			wrong = implausible
		}
		if err := fault("Entrant", i+1, wrong); err != nil {
			return err
		}
		taken[p.Account] = true
	}
	return nil
}

func (v validation) rounds() error {
	if len(v.Rounds) > MaxRounds {
		return Refuse("A league can have %s rounds at most.", MaxRounds)
	}
	phase := 1
	for i, r := range v.Rounds {
		wrong := ""
		switch {
		case v.OpenPlay():
			wrong = "is in a league of open play, which has no rounds"
		case r.Number != i+1:
			wrong = "has a number out of order"
		case !between(r.Phase, phase, v.ScoredPhase().ID):
			wrong = "is in a phase that is unknown, out of order or the playoff"
		case r.Open && i < len(v.Rounds)-1:
			wrong = "is open, which only the last round can be"
		case !plausible(r.Paired, r.Posted, r.Deadline):
			wrong = implausible
		}
		if err := fault("Round", i+1, wrong); err != nil {
			return err
		}
		phase = r.Phase
	}
	return nil
}

func (v validation) seeds() error {
	playoff := v.Playoff()
	if playoff == nil {
		return nil
	}
	if style := playoff.Style; style != "" && (v.Settings().Pods() != (style == bracket.Pods) || !slices.Contains(bracket.Sizes(style), len(playoff.Seeds))) {
		return Refuse("The playoff's style is unknown, or does not go with this league and %s.", Plural(len(playoff.Seeds), "seed"))
	}
	seeded := map[int]bool{}
	for i, id := range playoff.Seeds {
		if v.Entrant(id) == nil || seeded[id] {
			return fault("Seed", i+1, "is an entrant who is unknown or already seeded")
		}
		seeded[id] = true
	}
	return nil
}

// reports also checks the order of the tables, by which each report finds its own.
func (v validation) reports() error {
	last := 0
	for _, t := range v.Tables {
		if t.ID <= last || t.ID > v.LastTable || !between(len(t.Seats), 1, MaxSeats) {
			return Refuse("Table %s needs an id above the one before and up to last_table, and 1 to %s seats.", t.ID, MaxSeats)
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
				return Refuse("%s is seated twice in round %s.", v.Entrant(seat.Entrant), t.Round)
			}
			seatedIn[seat.Entrant][t.Round] = true
		}
	}
	delete(numbered[0], 0)
	switch games := len(numbered[0]); {
	case playoffTables > MaxPlayers:
		return Refuse("A playoff can have %s tables at most.", MaxPlayers)
	case games > MaxGames, v.OpenPlay() && len(v.Tables)-playoffTables > MaxGames+MaxPlayers:
		return Refuse("A season can hold %s games at most.", MaxGames)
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
