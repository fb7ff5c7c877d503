package league

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// New makes an empty league. Its first edit must be Found, FoundAfter or Adopt.
func New(header Header, settings Settings) *League {
	return Open(Data{Header: header, Phases: []*Phase{{ID: 1, Name: firstPhaseName, Settings: settings}}})
}

const firstPhaseName = "Main"

func checkName(what, name string) error {
	if name == "" || utf8.RuneCountInString(name) > MaxNameLength {
		return Refuse("Give the %s a name of 1 to %s characters.", what, MaxNameLength)
	}
	return nil
}

// Found opens a new league, and posts its rules.
func (e *Edit) Found() error {
	e.Name, e.Creator, e.Created = CleanName(e.Name), e.Actor.Account, e.Now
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
	settings := l.Phases[0].Settings
	settings.Cut, settings.DoubleCut = l.ScoredPhase().Settings.Cut, l.ScoredPhase().Settings.DoubleCut
	if !settings.SeasonEnds.IsZero() {
		zone := l.Location()
		length := int(settings.SeasonEnds.Sub(l.Created)/(24*time.Hour)) + 1
		end, today := settings.SeasonEnds.In(zone), now.In(zone)
		settings.SeasonEnds = time.Date(today.Year(), today.Month(), today.Day()+length, end.Hour(), end.Minute(), 0, 0, zone).UTC()
	}
	for _, p := range l.Entrants {
		if p.Account != "" && p.Status != Barred && p.Status != Guest {
			invited = append(invited, p.Account)
		}
	}
	return New(Header{
		Server: l.Server, Channel: l.Channel, Private: l.Private, Name: name, Seed: seed,
		Zone: l.Zone, PairingSchedule: l.PairingSchedule, StandingsSchedule: l.StandingsSchedule, Starts: l.Starts,
	}, settings), invited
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

// Adopt fills a league that has played nothing with the contents of a file, which must have
// passed Validate. Those who had already registered stay, and so does a schedule where the file has none.
func (e *Edit) Adopt(data Data) error {
	if len(e.Tables) > 0 || e.Over() {
		return Refuse("%s already has results, and an import never overwrites any. Import in a channel with no league, or finish this one first.", e.Name)
	}
	home, registered := e.Header, e.WithStatus(Active)
	if data.Server != home.Server {
		for _, phase := range data.Phases {
			e.changePhase(phase).Settings.ModRole = e.Settings().ModRole
		}
	}
	e.Data = data
	e.ID, e.Server, e.Channel, e.Private, e.Creator = home.ID, home.Server, home.Channel, home.Private, cmp.Or(home.Creator, e.Actor.Account)
	e.LastTable, e.LastReport = max(e.LastTable, home.LastTable), max(e.LastReport, home.LastReport)
	e.Name = cmp.Or(e.Name, CleanName(home.Name))
	if err := checkName("league", e.Name); err != nil {
		return err
	}
	if e.Created.IsZero() {
		e.Created = e.Now
	}
	e.replaceAll()
	e.log("Imported %s and %s.", Plural(len(e.Entrants), "player"), Plural(len(e.Tables), "table"))
	if e.Over() {
		e.post(Post{Kind: PostFinal})
		return nil
	}
	for _, p := range registered {
		if err := e.rejoin(p); err != nil {
			return err
		}
	}
	e.post(Post{Kind: PostOpening})
	if r := e.OpenRound(); r != nil {
		e.post(Post{Kind: PostPairings, Round: r.Number})
	}
	if e.Bracket() != nil {
		e.post(Post{Kind: PostBracket})
	}
	for _, t := range filter(e.Tables, (*Table).Unreported) {
		e.openTable(t)
	}
	if e.Zone == "" && home.Zone != "" {
		e.Zone, e.Starts, e.NextStandings = home.Zone, home.Starts, home.NextStandings
		e.PairingSchedule, e.StandingsSchedule = home.PairingSchedule, home.StandingsSchedule
		if e.PairingSchedule != "" {
			e.restartCalendar()
		}
	}
	e.rescore()
	return nil
}

// rejoin enters someone who had registered before an import, unless the file has them.
func (e *Edit) rejoin(p *Entrant) error {
	if e.ByAccount(p.Account) != nil || e.Playoff() != nil {
		return nil
	}
	again, err := e.AddPlayer(p.Member)
	if err == nil {
		again.Deck = p.Deck
	}
	return err
}

// Finish ends the league, asking first if anything in it is undecided.
func (e *Edit) Finish() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	if open := e.Undecided(); len(open) > 0 {
		question := Say("Not every result is final:%s\nFinishing now counts the undisputed reports, and leaves out the other tables.", e.listTables(open))
		if e.OpenPlay() && e.Playoff() == nil {
			question = Say("Not every game is final:%s\nFinishing now leaves out those that are not confirmed.", e.listTables(open))
		}
		if err := e.ask("Finish", question); err != nil {
			return err
		}
		e.stopWaiting(filter(open, func(t *Table) bool { return t.Round != 0 || t.Settled() }))
	}
	e.finish()
	return nil
}

func (e *Edit) finish() {
	if r := e.OpenRound(); r != nil && len(e.Unreported(r.Number)) == 0 {
		e.changeRound(r).Open = false
	}
	e.closeQueue()
	for _, t := range filter(e.Tables, func(t *Table) bool { return !t.Final }) {
		e.closeThread(t)
	}
	badges := e.badges()
	for _, row := range e.Standings().Rows {
		p := e.changeEntrant(row.Entrant)
		p.Badge = badges[p.ID]
		if !row.Unranked {
			p.FinalRank = row.Rank
		}
	}
	e.Finished, e.Hold, e.NextPairing = e.Now, Running, time.Time{}
	e.log("Finished the league.")
	e.rescore()
	e.postOnce(Post{Kind: PostOpening, Refresh: true})
	e.post(Post{Kind: PostFinal})
}

// Reopen takes the finish back. The calendar is paused if it would finish the league again.
func (e *Edit) Reopen() error {
	if !e.Over() {
		return Refuse("%s has not finished. To reopen another league, name it with the league option.", e.Name)
	}
	for _, p := range e.Entrants {
		e.changeEntrant(p)
		p.FinalRank, p.Badge = 0, ""
	}
	e.Finished, e.ticked = time.Time{}, true
	e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
	e.rescore()
	e.post(Post{Kind: PostFinal, Refresh: true})
	e.postOnce(Post{Kind: PostOpening, Refresh: true})
	e.announce(nil, Say("%s reopened %s.%s", e.Actor.Name, e.Name, e.pause()))
	return nil
}

// Move gives the league another channel, and posts there what is being played.
func (e *Edit) Move(channel string, private bool) error {
	if channel == e.Channel {
		return Refuse("%s is already in that channel.", e.Name)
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

// StartPhase begins a further phase with the next round, under a copy of the current settings.
func (e *Edit) StartPhase(name string, assignments ...Assignment) error {
	if err := e.checkHasRounds(); err != nil {
		return err
	}
	name = CleanName(name)
	if err := checkName("phase", name); err != nil {
		return err
	}
	settings, err := e.Settings().With(assignments...)
	if err != nil {
		return err
	}
	current := e.CurrentPhase()
	switch {
	case settings.OpenPlay():
		return errOpenPlayFixed
	case len(e.Rounds) >= MaxRounds:
		return errMostRounds
	}
	if other, _ := e.FindPhase(name); other != nil && (other != current || e.RoundsIn(current) > 0) {
		return Refuse("There is already a phase called %s. Choose another name.", other.Name)
	}
	if e.RoundsIn(current) == 0 { // a phase with no rounds has nothing to keep
		e.changePhase(current)
		current.Name, current.Settings = name, settings
	} else {
		e.addPhase(&Phase{Name: name, Settings: settings})
	}
	e.announce(nil, Say("The %s phase begins with round %s. Points carry over.", name, len(e.Rounds)+1))
	e.rescore()
	e.postOnce(Post{Kind: PostOpening, Refresh: true})
	return nil
}

// FindPhase returns a phase by its name or number.
func (l *League) FindPhase(text string) (*Phase, error) {
	text = CleanName(text)
	at := slices.IndexFunc(l.Phases, func(p *Phase) bool { return strings.EqualFold(p.Name, text) })
	if at < 0 {
		at = slices.IndexFunc(l.Phases, func(p *Phase) bool { return strconv.Itoa(p.ID) == text })
	}
	if at < 0 {
		return nil, Refuse("There is no phase called %s. Pick one from the list that appears as you type.", clip(text))
	}
	return l.Phases[at], nil
}
