package league

import (
	"cmp"
	"regexp"
	"slices"
	"time"
	"unicode/utf8"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/calendar"
	"podium/league/rules/settings"
)

// The limits on what a file may hold, beyond those of a league.
const (
	MaxSeats    = 6  // at one table
	MaxGameWins = 99 // of one seat, and likewise drawn games
	MaxPhases   = 2 * MaxRounds
	MaxCounter  = 1_000_000_000 // the highest ID or game number

	maxScheduleLength = 500
)

var (
	holds = []Hold{Running, Paused, Overdue, Ending}
	plans = []Plan{Plays, SitsOut, AwardedBye}
)

// digitID is the form of an account, a role or a server.
var digitID = regexp.MustCompile(`^\d{1,20}$`)

// IsAccount reports whether text can be an account, and so is safe in a mention or an address.
func IsAccount(text string) bool { return digitID.MatchString(text) }

// Validate checks all that Open, the operations and the views take for granted. The league's
// name may be empty, for Adopt to fill in. The error is a Refusal.
func (d *Data) Validate() error {
	if slices.Contains(d.Phases, nil) || slices.Contains(d.Entrants, nil) || slices.Contains(d.Rounds, nil) || slices.Contains(d.Tables, nil) {
		return phrase.Refuse("The league has a row that is null.")
	}
	v := validation{League: unindexed(*d)}
	// Each step relies on those before it.
	for _, step := range []func() error{v.checkPhases, v.checkHeader, v.checkEntrants, v.checkRounds, v.checkDraws, v.checkSeeds, v.checkOrder, v.checkTables, v.checkSlots} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// validation reads a league that has no indexes yet.
type validation struct{ *League }

// flaw is a sentence that says what is wrong with a row, which its %s stands for. It is empty for a sound row.
type flaw string

// fault turns a row's flaw, if it has one, into a refusal.
func fault(row phrase.Phrase, wrong flaw) error {
	if wrong == "" {
		return nil
	}
	return phrase.Refusal{Phrase: phrase.Phrase{Format: string(wrong), Args: []phrase.Arg{{Clause: &row}}}}
}

// FitsOneLine reports whether text is one tidy line, of so many characters at most.
func FitsOneLine(text string, most int) bool {
	return text == "" || utf8.ValidString(text) && utf8.RuneCountInString(text) <= most && text == phrase.OneLine(text)
}

// plausible keeps times far enough from the ends of the calendar to be added to and written out.
func plausible(times ...time.Time) bool {
	const widestOffset = 14 * 60 * 60
	return !slices.ContainsFunc(times, func(at time.Time) bool {
		_, offset := at.Zone()
		return !at.IsZero() && !lists.Between(at.Year(), 1900, 9000) || !lists.Between(offset, -widestOffset, widestOffset)
	})
}

func plausibleWindows(windows ...Window) bool {
	return !slices.ContainsFunc(windows, func(w Window) bool { return !plausible(w.From, w.Ends, w.Repaid) })
}

const implausible flaw = "%s has a time outside the years 1900 to 9000, or in no zone on earth."

func (v validation) checkPhases() error {
	if !lists.Between(len(v.Phases()), 1, MaxPhases) {
		return phrase.Refuse("A league has 1 to %s phases, and this one has %s.", MaxPhases, len(v.Phases()))
	}
	for i, p := range v.Phases() {
		if err := fault(phrase.Say("Phase %s", i+1), cmp.Or(v.phaseFault(i, p), rotationsFault(p))); err != nil {
			return err
		}
		if err := p.Settings.Check(); err != nil {
			return err
		}
	}
	return nil
}

func (v validation) phaseFault(i int, p *Phase) flaw {
	s, first := &p.Settings, &v.Phases()[0].Settings
	switch {
	case p.ID != i+1:
		return "%s has an id out of order."
	case p.Name == "" || !FitsOneLine(p.Name, MaxNameLength):
		return "%s needs a name of 1 to 100 characters on one line."
	case !slices.Contains(settings.Presets(), s.Preset):
		return "%s has no settings."
	case s.OpenPlay() != first.OpenPlay() || i > 0 && !p.Fresh && !s.SameKind(&v.Phase(i).Settings):
		return "%s is of another kind than the one before: 1v1, pods and wagers share no table, and open play has no rounds."
	case p.Planned && (i == 0 || v.Playoff() != nil), !p.Planned && i > 0 && v.Phase(i).Planned:
		return "%s is planned or begun out of order."
	case p.Playoff != nil && (i == 0 || i < len(v.Phases())-1):
		return "%s is a playoff, which can only be the last of several phases."
	case p.Playoff == nil && i > 0 && s.OpenPlay():
		return "%s is a second phase of open play, which has only one."
	case s.ModRole != "" && s.ModRole == v.Server:
		return "%s makes everyone in the server a moderator."
	case !plausible(s.SeasonEnds):
		return implausible
	}
	return ""
}

func (v validation) checkHeader() error {
	switch {
	case !FitsOneLine(v.Name, MaxNameLength):
		return phrase.Refuse("The league's name must be on one line, of %s characters at most.", MaxNameLength)
	case v.Server != "" && !IsAccount(v.Server):
		return phrase.Refuse("The league's server must be an id, made of digits.")
	case !slices.Contains(holds, v.Hold), v.Playoff() != nil && v.Hold != Running && v.Hold != Paused:
		return phrase.Refuse("The league's hold is unknown, or impossible in a playoff.")
	case v.OnBreak() && (!v.Settings().OnClock() || v.Hold != Running || v.Over()), v.CheckingIn() && v.OpenPlay():
		return phrase.Refuse("The league has a break or a check-in that its settings or its state rule out.")
	case !plausible(v.Created, v.Finished, v.Starts, v.NextPairing, v.NextStandings) || !plausibleWindows(v.Season, v.CheckIn, v.Break):
		return fault(phrase.Say("The league"), implausible)
	case !lists.Between(v.LastTable, 0, MaxCounter) || !lists.Between(v.LastReport, 0, MaxCounter) ||
		!lists.Between(v.LastGame, 0, MaxCounter):
		return phrase.Refuse("last_table, last_report and last_game must be from 0 to %s.", MaxCounter)
	case !FitsOneLine(v.Zone, MaxNameLength) || !FitsOneLine(v.PairingSchedule, maxScheduleLength) ||
		!FitsOneLine(v.StandingsSchedule, maxScheduleLength):
		return phrase.Refuse("The league's zone and schedules must each be one short line.")
	case v.Zone == "" && v.PairingSchedule+v.StandingsSchedule != "":
		return phrase.Refuse("The league has a schedule and no zone.")
	}
	if _, err := calendar.Zone(v.Zone); v.Zone != "" && err != nil {
		return phrase.Refusal{Phrase: phrase.Of(err)}
	}
	for _, text := range []string{v.PairingSchedule, v.StandingsSchedule} {
		if _, err := calendar.Parse(text, v.Location(), v.Starts); text != "" && err != nil {
			return phrase.Refusal{Phrase: phrase.Of(err)}
		}
	}
	return nil
}

func (v validation) checkRounds() error {
	if v.LastRound() > MaxRounds {
		return phrase.Refuse("A league can have %s rounds at most.", MaxRounds)
	}
	phase := 1
	for i, r := range v.Rounds() {
		var wrong flaw
		switch {
		case v.OpenPlay():
			wrong = "%s is in a league of open play, which has no rounds."
		case r.Number != i+1:
			wrong = "%s has a number out of order."
		case !lists.Between(r.Phase, phase, v.ScoredPhase().ID):
			wrong = "%s is in a phase that is unknown, out of order or the playoff."
		case r.Closed && i == 0:
			wrong = "%s has no round before it to have closed."
		case r.Began && r.Phase == phase:
			wrong = "%s is not the first of a later phase, so it cannot have begun one."
		case r.InBatchWithLast && (i == 0 || r.Phase != phase || r.Closed || r.Open != v.Round(i).Open || !r.Deadline.Equal(v.Round(i).Deadline)):
			wrong = "%s is in a batch with the round before, so it needs the same phase, state and deadline."
		case r.Open && !v.LastBatch().Has(i+1):
			wrong = "%s is open, which only the last round or batch can be."
		case !lists.Between(r.Minutes, 0, settings.MaxRoundMinutes) || r.OnClock() && (r.InBatchWithLast || r.Deadline.IsZero()):
			wrong = "%s has an impossible clock."
		case !plausible(r.Paired, r.Deadline):
			wrong = implausible
		default:
			wrong = v.priorFault(r)
		}
		if err := fault(phrase.Say("Round %s", i+1), wrong); err != nil {
			return err
		}
		phase = r.Phase
	}
	return nil
}

func (v validation) checkSeeds() error {
	playoff := v.Playoff()
	if playoff == nil {
		return nil
	}
	if style := playoff.Style; style != "" &&
		(v.Settings().Pods() != (style == bracket.Pods) || !slices.Contains(bracket.Sizes(style), len(playoff.Seeds))) {
		return phrase.Refuse("The playoff's style is unknown, or does not go with this league and %s {seed|seeds}.", len(playoff.Seeds))
	}
	if playoff.Closed && v.LastRound() == 0 {
		return phrase.Refuse("The playoff has no round before it to have closed.")
	}
	seeded := map[int]bool{}
	for i, id := range playoff.Seeds {
		if v.Entrant(id) == nil || seeded[id] {
			return fault(phrase.Say("Seed %s", i+1), "%s is an entrant who is unknown or already seeded.")
		}
		seeded[id] = true
	}
	return nil
}

func (v validation) priorFault(r *Round) flaw {
	prior := r.Prior
	if c := prior.Calendar; c != nil && (!slices.Contains(holds, c.Hold) || !plausible(c.NextPairing) || !plausibleWindows(c.Break)) {
		return "%s has an impossible calendar from before its pairing."
	}
	impossible := func(change EntryChange) bool {
		was := change.Was
		return v.Entrant(change.Entrant) == nil || was.Status != Active && was.Status != Waiting || !slices.Contains(plans, was.Next) ||
			!lists.Between(was.Entered, 0, was.Returned) || was.Returned >= r.Number || !plausible(was.Waiting) ||
			!lists.Between(was.StruckOut, 0, MaxRounds) || was.StruckOut > 0 && was.Status == Active
	}
	possible := len(prior.Entries) <= 2*MaxPlayers && !slices.ContainsFunc(prior.Entries, impossible) &&
		(prior.Length.Was == 0 || lists.Between(prior.Length.Was, 1, MaxRounds))
	return unless(possible, "%s has impossible changes to the field from before its pairing.")
}
