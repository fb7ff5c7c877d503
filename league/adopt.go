package league

import (
	"cmp"

	"podium/league/phrase"
)

// Adopt fills a league that has played nothing with the contents of a file, which must have
// passed Validate. Those who had already registered stay, and so does a schedule where the file has none.
func (e *Edit) Adopt(data Data) error {
	if e.Begun() || e.Over() {
		return phrase.Refuse("%s already has results, and an import never overwrites any. Import in a channel with no league, or finish this one first.", e.Name)
	}
	home, registered, modRole := e.Header, e.WithStatus(Active), e.Settings().ModRole
	e.Header = data.Header
	e.replace(data)
	if data.Server != home.Server {
		for _, phase := range e.Phases() {
			phase.Settings.ModRole = modRole
		}
		for _, p := range e.Entrants() {
			p.Unseen = p.Account != ""
		}
	}
	e.ID, e.Server, e.Channel, e.Creator = home.ID, home.Server, home.Channel, cmp.Or(home.Creator, e.Actor.Account)
	e.LastTable, e.LastReport = max(e.LastTable, home.LastTable), max(e.LastReport, home.LastReport)
	e.Name = cmp.Or(e.Name, phrase.OneLine(home.Name))
	if err := checkName("league", e.Name); err != nil {
		return err
	}
	if e.Created.IsZero() {
		e.Created = e.Now
	}
	e.note("Imported %s and %s.", phrase.Count(len(data.Entrants), "player"), phrase.Count(len(data.Tables), "table"))
	if e.Over() {
		e.post(Post{Kind: PostFinal})
		return nil
	}
	if e.TableOnly() {
		e.finish()
		return nil
	}
	if e.Season.Ends.IsZero() {
		e.openSeason()
	}
	for _, t := range e.Undecided() { // nobody has been told here
		for _, w := range append(t.windows(), &t.Deadline) {
			w.Told = w.Over
		}
	}
	for _, p := range registered {
		if err := e.rejoin(p); err != nil {
			return err
		}
	}
	e.postAfresh()
	if e.Zone == "" && home.Zone != "" {
		before := e.Header
		e.Zone, e.Starts, e.NextStandings = home.Zone, home.Starts, home.NextStandings
		e.PairingSchedule, e.StandingsSchedule = home.PairingSchedule, home.StandingsSchedule
		return e.followSchedule(&before)
	}
	return nil
}

// rejoin enters someone who had registered before an import, unless the file has them.
func (e *Edit) rejoin(p *Entrant) error {
	e.NoteInServer(p.Account)
	if e.ByAccount(p.Account) != nil || e.Playoff() != nil {
		return nil
	}
	again, err := e.AddPlayer(p.Member)
	if err == nil {
		again.Deck = p.Deck
	}
	return err
}
