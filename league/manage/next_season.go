package manage

import (
	"fmt"
	"regexp"
	"strconv"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/rules/bracket"
	"podium/league/rules/calendar"
)

// NextSeason makes an empty league like this one, in which a bar still holds, and lists the accounts to invite to it.
func NextSeason(l *league.League, seed uint64, now time.Time) (next *league.League, invited []string) {
	data := league.Data{Phases: phasesAgain(l, now), Header: league.Header{
		Server: l.Server, Channel: l.Channel, Creator: l.Creator, Name: nextName(l.Name), Seed: seed,
		Zone: l.Zone, PairingSchedule: l.PairingSchedule, StandingsSchedule: l.StandingsSchedule, Starts: l.Starts,
	}}
	for _, p := range l.Entrants() {
		switch {
		case p.Status == league.Barred:
			data.Entrants = append(data.Entrants, &league.Entrant{ID: len(data.Entrants) + 1, Member: p.Member, Mark: p.Mark, Status: league.Barred})
		case p.Account == "":
		case p.Status != league.Guest || len(l.TablesOf(p)) > 0:
			invited = append(invited, p.Account)
		}
	}
	return league.FromData(data), invited
}

// phasesAgain plans the league's phases and its cut anew, as they were played.
func phasesAgain(l *league.League, now time.Time) (phases []*league.Phase) {
	last := l.LastPhase()
	for _, played := range l.Phases()[:last.ID] {
		phase := played.Detached()
		phase.Rotations = nil
		if phase.ID < l.ScoredPhase().ID {
			phase.Settings.Rounds = l.RoundsIn(played)
		}
		undraw(phase)
		phase.Draw = league.Draw{}
		phase.Planned, phases = phase.ID > 1, append(phases, phase)
	}
	phases[0].Draw.Seeding = finishingOrder(l)
	s := &phases[len(phases)-1].Settings
	if playoff := l.Playoff(); playoff != nil && playoff.Style != "" && (s.Cut == 0 || playoff.ByHand) && !s.AutoCut {
		s.Cut, s.DoubleCut = len(playoff.Seeds), playoff.Style == bracket.Double
	}
	if !s.SeasonEnds.IsZero() && s.Repeat {
		s.SeasonEnds = monthsOn(s.SeasonEnds.In(l.Location()), now)
	} else if !s.SeasonEnds.IsZero() {
		zone := l.Location()
		length := int(s.SeasonEnds.Sub(l.Created)/(24*time.Hour)) + 1
		end, today := s.SeasonEnds.In(zone), now.In(zone)
		s.SeasonEnds = time.Date(today.Year(), today.Month(), today.Day()+length, end.Hour(), end.Minute(), 0, 0, zone).UTC()
	}
	return phases
}

func nextName(name string) string {
	next := name + " 2"
	if parts := seasonNumber.FindStringSubmatch(name); parts != nil {
		number, _ := strconv.Atoi(parts[2])
		next = fmt.Sprintf("%s%0*d", parts[1], len(parts[2]), number+1)
	}
	if league.CheckName(phrase.Say("the league"), next) != nil {
		return name
	}
	return next
}

// seasonNumber ends a name with a number that is a word of its own, or follows S or Season. It leaves
// a year alone, as the season after "March 2027" is not "March 2028".
var seasonNumber = regexp.MustCompile(`^(|.*[\s#]|(?i:.*\b(?:s|season)))(\d{1,3})$`)

// FoundAfter opens a league made by NextSeason. Its first round leaves players time to join.
func FoundAfter(e *league.Edit, invited []string) error {
	if err := Found(e); err != nil {
		return err
	}
	progress.SetGoing(e)
	if !e.Settings().OnClock() { // an evening is at the very next time
		progress.AwaitPairing(e, e.DeadlineFrom(e.Now))
	}
	e.NextStandings = e.FiringAfter(e.StandingsSchedule, e.Now)
	if len(invited) > 0 {
		e.Post(league.Post{Kind: league.PostInvitation, Accounts: invited})
	}
	return nil
}

// monthsOn is the first end of a monthly season that is a week or more away. It keeps the day and the
// hour of the last one, and the last day of a month stays the last.
func monthsOn(last, now time.Time) time.Time {
	lastOfMonth := last.AddDate(0, 0, 1).Day() == 1
	for month := last.Month(); ; month++ {
		day := time.Date(last.Year(), month+1, 0, 0, 0, 0, 0, time.UTC).Day()
		if !lastOfMonth {
			day = min(day, last.Day())
		}
		if next := time.Date(last.Year(), month, day, last.Hour(), last.Minute(), 0, 0, last.Location()); next.Sub(now) >= calendar.Week {
			return next.UTC()
		}
	}
}

// finishingOrder lists the accounts of the league's players, best first, for next season's groups.
func finishingOrder(l *league.League) (accounts []string) {
	played := func(row league.Standing) bool { return row.Rounds > 0 }
	rows := lists.Filter(l.Overall(), played)
	if first := l.Phase(1); l.HasDivisions(first) {
		rows = league.InLadderOrder(lists.Filter(l.StandingsAfter(l.RoundsIn(first)).Rows, played))
	}
	for _, row := range rows {
		if row.Entrant.Account != "" {
			accounts = append(accounts, row.Entrant.Account)
		}
	}
	return accounts
}
