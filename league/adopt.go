package league

import (
	"cmp"

	"podium/league/phrase"
)

// Adopt fills a league that has played nothing with the contents of a file, which must have
// passed Validate. Those who had already registered stay, and so does a schedule where the file has none.
func (e *Edit) Adopt(data Data) error {
	if len(e.Tables) > 0 || e.Over() {
		return phrase.Refuse("%s already has results, and an import never overwrites any. Import in a channel with no league, or finish this one first.", e.Name)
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
	e.Name = cmp.Or(e.Name, phrase.OneLine(home.Name))
	if err := checkName("league", e.Name); err != nil {
		return err
	}
	if e.Created.IsZero() {
		e.Created = e.Now
	}
	e.replaceAll()
	e.log("Imported %s and %s.", phrase.Count(len(e.Entrants), "player"), phrase.Count(len(e.Tables), "table"))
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
