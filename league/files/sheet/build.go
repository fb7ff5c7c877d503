package sheet

import (
	"cmp"
	"slices"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// builder makes a league of a file's games.
type builder struct {
	File
	results  *games.Results
	settings settings.Settings
	byOrder  bool // the standings may depend on the order of the games
	openPlay bool

	firstPreset  settings.Preset
	otherPresets map[settings.Preset]*settings.Settings

	cast
}

func build(results *games.Results, o Options) (File, error) {
	b := &builder{results: results, File: File{Reading: Reading{How: results.How, Notes: results.Notes, Skipped: results.Bad}}}
	b.Data.Header = league.Header{Name: results.Name, Seed: o.Seed}
	err := b.fill(o)
	slices.SortStableFunc(b.Skipped, func(a, b games.BadRow) int { return a.At.Compare(b.At) })
	switch {
	case results.Unanswered != nil: // the answer may clear up whatever else is wrong
		return File{}, results.Unanswered
	case err != nil:
		return File{}, err
	case len(b.Skipped) == 0 && b.empty() && !results.AbsentDropped: // an export of a league that has not begun is empty
		return File{}, phrase.Refuse("%s", phrase.Join("\n", slices.Insert(b.Notes, 0, noResults)...))
	case len(b.Skipped) == 0:
	case b.empty() && results.Misread != nil:
		results.Misread.Why = phrase.Say("No row can be read by these headings.\n%s", b.Skipped.Lines(3))
		return File{}, results.Misread
	case b.empty() || !o.SkipBad:
		return File{}, b.Skipped
	}
	return b.File, nil
}

var noResults = phrase.Say("The file has no results that I can read. " +
	"I read a row for each match, pod or seat, with its players and who won, or else a final table.")

func (b *builder) fill(o Options) error {
	if err := b.choosePreset(o); err != nil {
		return err
	}
	if len(b.results.Table) > 0 {
		return b.addFinalTable(o)
	}
	return b.addGames(o)
}

// empty reports whether nothing of the file was read. Byes are nothing, if they are all that bad rows have left.
func (b *builder) empty() bool {
	counts := func(t *league.Table) bool { return !t.Solo() || len(b.Skipped) == 0 }
	return len(b.results.Table)+len(b.results.Awards) == 0 && !slices.ContainsFunc(b.Data.Tables, counts)
}

func (b *builder) note(sentence string, values ...any) {
	b.Notes = append(b.Notes, phrase.Say(sentence, values...))
}

// keep leaves out the games that a check finds fault with.
func (b *builder) keep(played []*games.Game, check func(*games.Game) *games.BadRow) []*games.Game {
	return slices.DeleteFunc(played, func(g *games.Game) bool {
		fault := check(g)
		if fault != nil {
			b.Skipped = append(b.Skipped, *fault)
		}
		return fault != nil
	})
}

func (b *builder) addGames(o Options) error {
	played := b.results.Games
	if err := b.chooseForm(o, played); err != nil {
		return err
	}
	if err := b.identify(played); err != nil {
		return err
	}
	played = b.keep(played, b.check)
	if !b.results.Native {
		played = b.findRounds(played, o.Settings != nil)
		b.enterByDate(played)
	}
	scored, playoff, err := b.splitRounds(played)
	if err != nil {
		return err
	}
	if err := b.finishSettings(o, slices.Concat(scored, playoff)); err != nil {
		return err
	}
	b.enter(slices.Concat(scored, playoff))
	b.noteMissingGames(played)
	if b.openPlay {
		err = b.addOpenPlay(scored)
	} else {
		err = b.addRounds(scored)
	}
	b.addAwards()
	if err == nil && len(playoff) > 0 {
		b.addPlayoff(playoff)
	}
	return err
}

// table makes the league's table of a game.
func (b *builder) table(g *games.Game, number int, entrants []*league.Entrant) *league.Table {
	t := &league.Table{Number: number, Created: g.Date, Seats: make([]league.Seat, len(g.Seats)), Forfeit: g.Forfeit,
		Basis: league.ByImport, Final: true}
	for i, s := range g.Seats {
		t.Seats[i] = league.Seat{Score: league.Score{Entrant: entrants[i].ID, Outcome: s.Outcome}, Deck: s.Deck}
		entrants[i].Deck = cmp.Or(s.Deck, entrants[i].Deck)
		if b.settingsOf(g).Pods() && !s.SatOut() {
			t.Seats[i].Place = s.Place
		}
		if s.Bonus != 0 {
			t.Bonuses = append(t.Bonuses, league.Bonus{Entrant: entrants[i].ID, Name: "Bonus", Points: s.Bonus, Times: 1})
		}
		if s.Outcome == scoring.Unsettled {
			t.Basis, t.Final = "", false
		}
	}
	if b.isMatch(g) {
		first, second := g.Seats[0], g.Seats[1]
		t.Seats[0].GameWins, t.Seats[1].GameWins, t.GameDraws = max(0, first.Wins), max(0, second.Wins), max(0, g.Draws)
		if first.Outcome == scoring.Draw && max(first.Wins, second.Wins, g.Draws) == games.Blank {
			t.GameDraws = b.settingsOf(g).BestOf // a bare draw is an intentional one
		}
	}
	b.keepPoints(g, t)
	return t
}

// tables makes the league's tables of a round's games.
func (b *builder) tables(rd *round) []*league.Table {
	tables := make([]*league.Table, len(rd.games))
	for i, seated := range b.seating(rd) {
		tables[i] = b.table(rd.games[i], rd.numbers[i], seated)
	}
	return tables
}

func (b *builder) add(t *league.Table) {
	b.Data.LastTable++
	t.ID, t.Phase = b.Data.LastTable, len(b.Data.Phases)
	b.Data.Tables = append(b.Data.Tables, t)
}

// players lists the entrants at a table, but for stand-ins.
func (b *builder) players(t *league.Table) (players []*league.Entrant) {
	for _, seat := range t.Seats {
		if p := b.Data.Entrants[seat.Entrant-1]; p.Status != league.StandIn {
			players = append(players, p)
		}
	}
	return players
}

func (b *builder) addRounds(rounds []*round) error {
	d := &b.Data
	seats, gaps := make([]int, len(d.Entrants)+1), map[*league.Entrant]bool{}
	var absent []*league.Entrant
	ifAbsent := league.Active // from the last round
	if b.results.AbsentDropped {
		ifAbsent = league.Dropped
	}
	for before, rd := range rounds {
		b.enterPhase(rd)
		for len(d.Rounds) < rd.number {
			d.Rounds = append(d.Rounds, &league.Round{Number: len(d.Rounds) + 1, Phase: len(d.Phases)})
		}
		last := before == len(rounds)-1
		for i, t := range b.tables(rd) {
			t.Round = rd.number
			b.add(t)
			if err := b.noteGroups(rd.games[i], t); err != nil {
				return err
			}
			if last && !t.Settled() {
				d.Rounds[rd.number-1].Open = true
			}
			for _, p := range b.players(t) {
				if p.Status == league.Guest {
					p.Status, p.Entered, p.Returned = ifAbsent, rd.number-1, rd.number-1
				}
				if last {
					p.Status = league.Active
				}
				if seats[p.ID] < before && !gaps[p] {
					gaps[p], absent = true, append(absent, p)
				}
				seats[p.ID]++
			}
		}
	}
	if empty := len(d.Rounds) - len(rounds); empty > 0 {
		b.note("The file has no rows for %s of its %s rounds.", empty, len(d.Rounds))
	}
	for _, p := range d.Entrants {
		if p.Status == league.Active && !gaps[p] && seats[p.ID] < len(rounds) {
			absent = append(absent, p)
		}
	}
	if b.results.Native && len(gaps) > 0 && len(d.Phases) == 1 || b.lastPhase().Settings.Pairing == pairing.RoundRobin {
		b.keepLastPhase() // a round robin has no row for whoever is free, so nothing shows who has left
	}
	if len(absent) > 0 { // which is how a misspelt name shows
		b.note("Some rounds have no row for %s, and count for nothing. Check the spelling, or add rows with the result missed.",
			games.Some(absent, 5, nameOf))
	}
	if open := slices.DeleteFunc(slices.Clone(d.Tables), (*league.Table).Settled); len(open) > 0 && !b.results.Native {
		b.note("Kept with no result yet: %s.",
			games.Some(open, 5, func(t *league.Table) phrase.Phrase { return phrase.Say("round %s table %s", t.Round, t.Number) }))
	}
	return b.finishGroups()
}

// keepLastPhase has everyone with a table in the last phase play on.
func (b *builder) keepLastPhase() {
	for _, t := range b.Data.Tables {
		for _, p := range b.players(t) {
			if t.Phase == b.lastPhase().ID {
				p.Status = league.Active
			}
		}
	}
}

func nameOf(p *league.Entrant) phrase.Phrase { return phrase.Say("%s", p.Name) }

// noteMissingGames points out a ranking by games that has none, which is how a misnamed column shows.
func (b *builder) noteMissingGames(played []*games.Game) {
	byGames := slices.ContainsFunc(b.settings.Rules().Chain(), func(t scoring.Tiebreaker) bool { return t.ReadsGames })
	hasGames := func(g *games.Game) bool {
		return slices.ContainsFunc(g.Seats, func(s games.Seat) bool { return s.Wins != games.Blank })
	}
	if byGames && len(played) > 0 && !slices.ContainsFunc(played, hasGames) {
		b.note("The file has no game scores, which the tiebreakers use. Put them in a column called game_wins.")
	}
}

// addOpenPlay leaves out a game with no result, as nobody's report stands behind it.
func (b *builder) addOpenPlay(rounds []*round) error {
	var unsettled []games.Spot
	if len(rounds) > 0 {
		b.enterPhase(rounds[0])
	}
	for _, rd := range rounds {
		for i, t := range b.tables(rd) {
			switch {
			case !t.Settled():
				unsettled = append(unsettled, rd.games[i].At)
				continue
			case len(b.Data.Tables) == league.MaxGames:
				return refuseLongSeason(rd.games[i].At)
			}
			b.Data.LastGame = max(b.Data.LastGame+1, rd.number)
			t.Kind, t.Number = league.Logged, b.Data.LastGame
			b.add(t)
			for _, p := range b.players(t) {
				p.Status = league.Active
			}
		}
	}
	if len(unsettled) > 0 {
		b.note("Left out for having no result: %s {game|games} (%s).", len(unsettled), games.Some(unsettled, 10, games.Spot.Within))
	}
	return nil
}
