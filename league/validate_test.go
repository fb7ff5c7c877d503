package league_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// soundData is three players after one round, with a final that has been reported.
func soundData(t *testing.T) league.Data {
	swiss, err := settings.New("swiss")
	if err != nil {
		t.Fatal(err)
	}
	seat := func(entrant int, outcome scoring.Outcome) league.Seat {
		return league.Seat{Score: league.Score{Entrant: entrant, Outcome: outcome}}
	}
	return league.Data{
		Header: league.Header{Name: "Spring", Server: "5", LastTable: 3, LastReport: 1},
		Phases: []*league.Phase{
			{ID: 1, Name: "Main", Settings: swiss},
			{ID: 2, Name: "Top 2", Settings: swiss, Playoff: &league.Playoff{Style: bracket.Single, Seeds: []int{1, 3}}},
		},
		Entrants: []*league.Entrant{
			{ID: 1, Member: league.Member{Name: "Ana", Account: "11"}, Status: league.Active},
			{ID: 2, Member: league.Member{Name: "Ben"}, Status: league.Dropped},
			{ID: 3, Member: league.Member{Name: "Cy"}, Status: league.Active},
		},
		Rounds: []*league.Round{{Number: 1, Phase: 1}},
		Tables: []*league.Table{
			{ID: 1, Phase: 1, Round: 1, Number: 1, Basis: league.ByRuling, Final: true, Seats: []league.Seat{seat(1, scoring.Win), seat(2, scoring.Loss)}},
			{ID: 2, Phase: 1, Round: 1, Basis: league.ByPairing, Final: true, Seats: []league.Seat{seat(3, scoring.Bye)}},
			{ID: 3, Phase: 2, Round: 2, Number: 1, Slot: 1, Kind: league.InPlayoff, Seats: []league.Seat{seat(1, scoring.Unsettled), seat(3, scoring.Unsettled)},
				Proceedings: league.Proceedings{
					Reports:      []league.Report{{ID: 1, Backers: []int{1}, Result: league.Won([]int{1, 3}, 1, 2, 0)}},
					Confirmation: league.Confirmation{Report: 1, Window: league.Window{Ends: saturday}},
				}},
		},
	}
}

// The seasons and the fuzzing that hold Validate to real leagues are in package sheet, beside the files.
func TestValidateNamesWhatIsWrong(t *testing.T) {
	if d := soundData(t); d.Validate() != nil {
		t.Fatal(d.Validate())
	}
	for want, spoil := range map[string]func(*league.Data){
		"row that is null":                 func(d *league.Data) { d.Tables[1] = nil },
		"1 to 128 phases":                  func(d *league.Data) { d.Phases = nil },
		"Phase 1 has no settings":          func(d *league.Data) { d.Phases[0].Settings = settings.Settings{} },
		"Phase 2 is of another kind":       func(d *league.Data) { d.Phases[1].Settings.Preset = settings.MMTA },
		"Phase 1 is a playoff":             func(d *league.Data) { d.Phases[0].Playoff = d.Phases[1].Playoff },
		"Phase 1 makes everyone":           func(d *league.Data) { d.Phases[0].Settings.ModRole = d.Server },
		"league's name":                    func(d *league.Data) { d.Name = "two\nlines" },
		"impossible in a playoff":          func(d *league.Data) { d.Hold = league.Ending },
		"outside the years":                func(d *league.Data) { d.Starts = time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC) },
		"no zone on earth":                 func(d *league.Data) { d.Created = time.Date(2027, 1, 1, 0, 0, 0, 0, time.FixedZone("", 24*60*60)) },
		"schedule and no zone":             func(d *league.Data) { d.PairingSchedule = "mon 19:00" },
		"not a time zone":                  func(d *league.Data) { d.Zone = "Nowhere" },
		"Entrant 2 has an id out of order": func(d *league.Data) { d.Entrants[1].ID = 3 },
		"Entrant 2 needs a name":           func(d *league.Data) { d.Entrants[1].Name = strings.Repeat("a", 101) },
		"Entrant 2 has an account that":    func(d *league.Data) { d.Entrants[1].Account = "1>@everyone" },
		"Entrant 2 has the account of":     func(d *league.Data) { d.Entrants[1].Account = "11" },
		"Entrant 2 has an unknown status":  func(d *league.Data) { d.Entrants[1].Status = "" },
		"Entrant 2 entered or returned":    func(d *league.Data) { d.Entrants[1].Returned = 2 },
		"Round 1 is in a phase":            func(d *league.Data) { d.Rounds[0].Phase = 2 },
		"playoff's style":                  func(d *league.Data) { d.Phases[1].Playoff.Style = bracket.Pods },
		"Seed 2 is":                        func(d *league.Data) { d.Phases[1].Playoff.Seeds[1] = 1 },
		"Table 3 needs an id":              func(d *league.Data) { d.LastTable = 2 },
		"a report that needs an id":        func(d *league.Data) { d.LastReport = 0 },
		"is not of its players":            func(d *league.Data) { d.Tables[2].Reports[0].Result.Scores[1].Entrant = 2 },
		"Table 1 is in a round":            func(d *league.Data) { d.Tables[0].Round = 2 },
		"Table 1 seats an entrant":         func(d *league.Data) { d.Tables[0].Seats[1].Entrant = 4 },
		"Ben is seated twice in round 1":   func(d *league.Data) { d.Tables[1].Seats[0].Entrant = 2 },
		"Table 1 must have one winner":     func(d *league.Data) { d.Tables[0].Seats[1].Outcome = scoring.Draw },
		"Table 2 has one player":           func(d *league.Data) { d.Tables[1].Seats[0].Outcome = scoring.Win },
		"Table 2 is a forfeit":             func(d *league.Data) { d.Tables[1].Forfeit = true },
		"Table 1 must be final":            func(d *league.Data) { d.Tables[0].Final = false },
		"Table 1 is settled by a report":   func(d *league.Data) { d.Tables[0].Basis = league.ByReport },
		"no time to be confirmed by":       func(d *league.Data) { d.Tables[2].Confirmation.Report = 0 },
		"Table 1 has a dispute with no":    func(d *league.Data) { d.Tables[0].Objectors = []int{1} },
		"Table 3 has an offer":             func(d *league.Data) { d.Tables[2].Offer.By = 2 },
		"Table 3 has an impossible no-":    func(d *league.Data) { d.Tables[2].NoShows = []league.NoShow{{By: 1, Against: 2}} },
		"Table 3 has a slot":               func(d *league.Data) { d.Tables[2].Slot = 2 },
		"Table 3 does not have the round":  func(d *league.Data) { d.Phases[1].Playoff.Seeds[1] = 2 },
	} {
		d := soundData(t)
		spoil(&d)
		err := d.Validate()
		if _, refused := errors.AsType[phrase.Refusal](err); !refused || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}
