package restore

import (
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// rewindCounters numbers tables, reports and games from 1 again if a file has them so high that play could take them past their limit.
func rewindCounters(e *league.Edit) {
	if max(e.LastTable, e.LastReport, e.LastGame) <= league.MaxCounter/2 {
		return
	}
	data := e.Data()
	e.LastTable, e.LastReport, e.LastGame = len(data.Tables), 0, 0
	for i, t := range data.Tables {
		awaited := t.Confirmation.Report
		t.ID, t.Confirmation.Report, t.BeforeClose = i+1, 0, nil
		for j := range t.Reports {
			e.LastReport++
			if t.Reports[j].ID == awaited {
				t.Confirmation.Report = e.LastReport
			}
			t.Reports[j].ID = e.LastReport
		}
	}
	for _, p := range data.Entrants {
		p.Merges = nil
	}
	for _, r := range data.Rounds {
		r.Prior = league.Prior{}
	}
	games := lists.Filter(data.Tables, func(t *league.Table) bool { return t.InOpenPlay() && t.Number != 0 })
	for _, t := range slices.SortedFunc(slices.Values(games), func(a, b *league.Table) int { return a.Number - b.Number }) {
		e.LastGame++
		t.Number = e.LastGame
	}
	e.Replace(data)
}

// checkTimes refuses a league whose deadlines are so far off that those which follow from them could leave the calendar.
func checkTimes(e *league.Edit) error {
	const years = 50
	var far time.Time
	check := func(times ...time.Time) {
		for _, at := range times {
			if !at.IsZero() && !lists.Between(at.Year()-e.Now.Year(), -years, years) {
				far = at
			}
		}
	}
	checkWindow := func(w league.Window) { check(w.From, w.Ends, w.Repaid) }
	check(e.Created, e.Finished, e.Starts, e.NextPairing, e.NextStandings)
	checkWindow(e.Season)
	for _, phase := range e.Phases() {
		check(phase.Settings.SeasonEnds)
	}
	for _, r := range e.Rounds() {
		check(r.Paired, r.Deadline)
	}
	e.SelectTables().Each(func(t *league.Table) {
		check(t.Agreed, t.Offer.For)
		for _, w := range []league.Window{t.Deadline, t.Confirmation.Window, t.Offer.Answer} {
			checkWindow(w)
		}
		for _, claim := range t.NoShows {
			checkWindow(claim.Answer)
		}
	})
	if far.IsZero() {
		return nil
	}
	return phrase.Refuse("The league has a time in the year %s, and cannot be played on from there. "+
		"Its times must be within %s years of now.", far.Year(), years)
}

// shedDecks takes the decks off the tables if they are past their limit, and says so.
func shedDecks(e *league.Edit) phrase.Phrase {
	if e.DecksFit() {
		return phrase.Phrase{}
	}
	for _, t := range e.Tables() {
		for i := range t.Seats {
			t.Seats[i].Deck = ""
		}
	}
	return phrase.Say("The decks at the file's tables add up to more than %s MiB, which is the limit. "+
		"They will be left out, and each player keeps their latest deck.", league.MaxDeckBytes>>20)
}
