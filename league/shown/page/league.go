package page

import (
	"slices"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/board"
	"podium/league/shown/recap"
	"podium/league/shown/stats"
)

// OfLeague lays out a league's page. That can take seconds in the largest leagues.
func OfLeague(l *league.League) *Page {
	l = l.WithoutUsernames()
	p := &Page{Kind: phrase.Say("League"), Title: l.Name, About: l.Settings().About}
	if !l.TableOnly() {
		p.Rules = board.RulesOf(l)
	}
	if l.StandingsHidden() {
		p.showHidden(l)
	} else {
		p.show(l)
	}
	return p
}

func (p *Page) show(l *league.League) {
	s, overview := board.StandingsOf(l, 0), stats.Survey(recap.Of(l))
	p.Moment, p.Bracket, p.Tallies = s.Moment, sidesOf(l), talliesOf(overview)
	p.addPlayers(len(l.Overall()))
	p.addFact(l.LastRound(), phrase.Say("**%s** {round|rounds}", l.LastRound()))
	p.addResults(overview.Games)
	if len(l.Overall()) == 0 {
		p.Notice = phrase.Say("The table fills as players join.")
		return
	}
	earlier := board.EarlierTables(l)
	p.room, p.fill = roomFor(len(l.Overall())), func(r room) {
		p.Rankings, p.Results = rankingsOf(l, s, r), resultsOf(l, r.seats)
		for _, table := range slices.Backward(earlier) {
			p.Rankings = append(p.Rankings, rankingsOf(l, table, r)...)
		}
	}
	p.fill(p.room)
	if courses := board.Chart(l); courses != nil {
		p.Chart = chartOf(courses(), roundsWithResults(l))
	}
	if l.Playoff() != nil && l.Over() {
		p.Moment = phrase.Say("Finished")
	} else if l.Playoff() != nil {
		p.Moment = phrase.Say("%s · Playoff under way", l.CurrentPhase().Name)
	}
	switch honours := board.HonoursOf(l); {
	case honours.Champion != nil:
		p.Champion = &Champion{honours.Champion.Name, honours.Final}
	case len(p.Rankings) > 0:
		p.Leaders = podiumOf(p.Rankings[0])
	}
}

// roundsWithResults leaves out the latest rounds while they have only been paired.
func roundsWithResults(l *league.League) int {
	round := l.LastRound()
	for round > 0 && !slices.ContainsFunc(l.TablesIn(round), func(t *league.Table) bool { return t.Settled() && !t.Solo() }) {
		round--
	}
	return round
}

// showHidden lists who plays and who meets whom now. It reads no result, as any would give the table away.
func (p *Page) showHidden(l *league.League) {
	p.Moment, p.Notice = phrase.Say("Open play"), phrase.Say("The standings and results are hidden until the cut or the finish.")
	var players Ranking
	for _, entrant := range l.WithStatus(league.Active) {
		players.Rows = append(players.Rows, Row{Name: entrant.Name, Deck: visibleDeck(l, entrant.Deck)})
	}
	slices.SortStableFunc(players.Rows, func(a, b Row) int { return strings.Compare(phrase.Fold(a.Name), phrase.Fold(b.Name)) })
	if len(players.Rows) > 0 {
		p.Rankings = []Ranking{players}
	}
	p.addPlayers(len(players.Rows))
	if l.LastRound() > 0 {
		p.Moment = board.RoundTitle(l, l.LastRound())
	} else if !l.OpenPlay() {
		p.Moment = phrase.Say("Before round 1")
	}
	for _, r := range l.Rounds() {
		if r.Open {
			p.Results.Rounds = append(p.Results.Rounds, runOf(l, r).round(l, pairingOf))
		}
	}
}
