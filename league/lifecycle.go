package league

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
	"unicode/utf8"

	"podium/league/phrase"
	"podium/league/settings"
)

// New makes an empty league. Its first edit must be Found, FoundAfter or Adopt.
func New(header Header, first settings.Settings) *League {
	return Open(Data{Header: header, Phases: []*Phase{{ID: 1, Name: firstPhaseName, Settings: first}}})
}

const firstPhaseName = "Main"

func checkName(what, name string) error {
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return phrase.Refuse("Give the %s a name of 1 to %s characters.", what, MaxNameLength)
	}
	return nil
}

// Found opens a new league, and posts its rules.
func (e *Edit) Found() error {
	e.Name, e.Creator, e.Created = phrase.OneLine(e.Name), e.Actor.Account, e.Now
	if err := checkName("league", e.Name); err != nil {
		return err
	}
	e.replaceAll()
	e.log("Created %s with the %s preset.", e.Name, e.Settings().Preset)
	e.post(Post{Kind: PostOpening})
	return nil
}

// seasonNumber leaves a year alone, as the season after "March 2027" is not "March 2028".
var seasonNumber = regexp.MustCompile(`^(|.*\D)(\d{1,3})$`)

// NextSeason makes an empty league like this one, and lists the accounts to invite to it.
func (l *League) NextSeason(seed uint64, now time.Time) (next *League, invited []string) {
	name := l.Name + " 2"
	if parts := seasonNumber.FindStringSubmatch(l.Name); parts != nil {
		number, _ := strconv.Atoi(parts[2])
		name = fmt.Sprintf("%s%0*d", parts[1], len(parts[2]), number+1)
	}
	if checkName("league", name) != nil {
		name = l.Name
	}
	first := l.Phases[0].Settings
	first.Cut, first.DoubleCut = l.ScoredPhase().Settings.Cut, l.ScoredPhase().Settings.DoubleCut
	if !first.SeasonEnds.IsZero() {
		zone := l.Location()
		length := int(first.SeasonEnds.Sub(l.Created)/(24*time.Hour)) + 1
		end, today := first.SeasonEnds.In(zone), now.In(zone)
		first.SeasonEnds = time.Date(today.Year(), today.Month(), today.Day()+length, end.Hour(), end.Minute(), 0, 0, zone).UTC()
	}
	for _, p := range l.Entrants {
		if p.Account != "" && p.Status != Barred && p.Status != Guest {
			invited = append(invited, p.Account)
		}
	}
	return New(Header{
		Server: l.Server, Channel: l.Channel, Private: l.Private, Name: name, Seed: seed,
		Zone: l.Zone, PairingSchedule: l.PairingSchedule, StandingsSchedule: l.StandingsSchedule, Starts: l.Starts,
	}, first), invited
}

// FoundAfter opens a league made by NextSeason. Its first round leaves players time to join.
func (e *Edit) FoundAfter(invited []string) error {
	if err := e.Found(); err != nil {
		return err
	}
	e.NextPairing, e.NextStandings = e.deadlineFrom(e.Now), e.firingAfter(e.StandingsSchedule, e.Now)
	if len(invited) > 0 {
		e.post(Post{Kind: PostInvitation, Accounts: invited})
	}
	return nil
}

// Move gives the league another channel, and posts there what is being played.
func (e *Edit) Move(channel string, private bool) error {
	if channel == e.Channel {
		return phrase.Refuse("%s is already in that channel.", e.Name)
	}
	e.Channel, e.Private = channel, private
	e.log("Moved the league to another channel.")
	if e.Over() {
		return nil
	}
	for _, t := range filter(e.Tables, func(t *Table) bool { return t.Thread != "" }) {
		if !t.Final {
			e.closeThread(t)
		}
		e.changeTable(t).Thread = ""
	}
	if len(e.Rounds) > 0 || e.Playoff() != nil {
		e.post(Post{Kind: PostOpening})
	}
	for _, t := range filter(e.Tables, func(t *Table) bool { return t.Report != 0 && !t.Settled() }) {
		e.post(Post{Kind: PostReport, Report: t.Report})
	}
	return e.Repost()
}
