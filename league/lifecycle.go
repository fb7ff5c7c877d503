package league

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"time"
	"unicode/utf8"

	"podium/league/bracket"
	"podium/league/phrase"
	"podium/league/settings"
)

// New makes an empty league. Its first edit must be Found, FoundAfter or Adopt.
func New(header Header, first settings.Settings) *League {
	return Open(Data{Header: header, Phases: []*Phase{{ID: 1, Name: firstPhaseName, Settings: first}}})
}

const firstPhaseName = "Main"

// checkName refuses the name of a league, a phase or a player that is empty or too long.
func checkName(of phrase.Phrase, name string) error {
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return phrase.Refuse("Give %s a name of 1 to %s characters.", of, MaxNameLength)
	}
	return nil
}

// Found opens a new league, and posts its rules.
func (e *Edit) Found() error {
	e.Name, e.Creator, e.Created = phrase.OneLine(e.Name), cmp.Or(e.Actor.Account, e.Creator), e.Now
	if err := checkName(phrase.Say("the league"), e.Name); err != nil {
		return err
	}
	e.replace(e.Data())
	e.openSeason()
	e.fitToField()
	e.note("Created %s with the %s preset.", e.Name, e.Settings().Preset)
	e.post(Post{Kind: PostOpening})
	return nil
}

// Rename gives the league another name.
func (e *Edit) Rename(name string) error {
	name = phrase.OneLine(name)
	if err := checkName(phrase.Say("the league"), name); err != nil || name == e.Name {
		return err
	}
	e.announce(nil, phrase.Say("%s renamed %s to %s.", e.Actor, e.Name, name))
	e.Name = name
	return nil
}

// seasonNumber ends a name with a number that is a word of its own, or follows S or Season. It leaves
// a year alone, as the season after "March 2027" is not "March 2028".
var seasonNumber = regexp.MustCompile(`^(|.*[\s#]|(?i:.*\b(?:s|season)))(\d{1,3})$`)

func nextName(name string) string {
	next := name + " 2"
	if parts := seasonNumber.FindStringSubmatch(name); parts != nil {
		number, _ := strconv.Atoi(parts[2])
		next = fmt.Sprintf("%s%0*d", parts[1], len(parts[2]), number+1)
	}
	if checkName(phrase.Say("the league"), next) != nil {
		return name
	}
	return next
}

// NextSeason makes an empty league like this one, in which a bar still holds, and lists the accounts to invite to it.
func (l *League) NextSeason(seed uint64, now time.Time) (next *League, invited []string) {
	data := Data{Phases: l.phasesAgain(now), Header: Header{
		Server: l.Server, Channel: l.Channel, Creator: l.Creator, Name: nextName(l.Name), Seed: seed,
		Zone: l.Zone, PairingSchedule: l.PairingSchedule, StandingsSchedule: l.StandingsSchedule, Starts: l.Starts,
	}}
	for _, p := range l.Entrants() {
		switch {
		case p.Status == Barred && (p.Account != "" || p.Mark != ""):
			data.Entrants = append(data.Entrants, &Entrant{ID: len(data.Entrants) + 1, Member: p.Member, Mark: p.Mark, Status: Barred})
		case p.Account == "":
		case p.Status != Guest || len(l.TablesOf(p)) > 0:
			invited = append(invited, p.Account)
		}
	}
	return Open(data), invited
}

// phasesAgain plans the league's phases and its cut anew, as they were played.
func (l *League) phasesAgain(now time.Time) (phases []*Phase) {
	last := l.LastPhase()
	for _, played := range l.Phases()[:last.ID] {
		phase := played.Detached()
		phase.Rotations = nil
		if phase.ID < l.ScoredPhase().ID {
			phase.Settings.Rounds = l.RoundsIn(played)
		}
		phase.undraw()
		phase.Draw = Draw{}
		phase.Planned, phases = phase.ID > 1, append(phases, phase)
	}
	phases[0].Draw.Seeding = l.seeding()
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

// FoundAfter opens a league made by NextSeason. Its first round leaves players time to join.
func (e *Edit) FoundAfter(invited []string) error {
	if err := e.Found(); err != nil {
		return err
	}
	if e.run(); !e.Settings().OnClock() { // an evening is at the very next time
		e.awaitPairing(e.deadlineFrom(e.Now))
	}
	e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
	if len(invited) > 0 {
		e.post(Post{Kind: PostInvitation, Accounts: invited})
	}
	return nil
}

// Move gives the league another channel, and posts there what is being played.
func (e *Edit) Move(channel string) error {
	if channel == e.Channel {
		return phrase.Refuse("%s is already in that channel.", e.Name)
	}
	e.Channel = channel
	e.note("Moved the league to another channel.")
	if !e.Over() {
		e.postAfresh()
	}
	e.offerLinks()
	return nil
}
