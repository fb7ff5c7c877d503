package circuit

import (
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/shown/recap"
)

// Tiebreaker is something that is counted over all of a player's events. More is better.
type Tiebreaker struct {
	Key     string
	Heading phrase.Phrase // of its column
	Name    phrase.Phrase // as in "more titles"
	count   func(*Result) int
}

func (t Tiebreaker) String() string { return t.Key }

// EventsKey is the key of the tiebreaker whose value every row has anyway, as Row.Events.
const EventsKey = "events"

var tiebreakers = []Tiebreaker{
	{"titles", phrase.Say("Titles"), phrase.Say("titles"), func(r *Result) int { return oneIf(r.Title) }},
	{EventsKey, phrase.Say("Events"), phrase.Say("events played"), func(r *Result) int { return oneIf(r.Played) }},
	{"wins", phrase.Say("Wins"), phrase.Say("match wins"), func(r *Result) int { return r.Wins }},
	{"game-wins", phrase.Say("Games"), phrase.Say("game wins"), func(r *Result) int { return r.GameWins }},
}

func tiebreakerFor(key string) (Tiebreaker, bool) {
	for _, t := range tiebreakers {
		if t.Key == key {
			return t, true
		}
	}
	records, err := scoring.ParseRecords(key)
	if err != nil || len(records) != 1 {
		return Tiebreaker{}, false
	}
	record := records[0]
	return Tiebreaker{record.String(), phrase.Say("%s", record), phrase.Say("%s records", record), func(r *Result) int {
		return oneIf(r.Played && r.Event.Over() && r.Record == record)
	}}, true
}

func oneIf(is bool) int {
	if is {
		return 1
	}
	return 0
}

// worth is what the rules give for one result, part by part.
func (r *Rules) worth(p *recap.Player) (scored, finish, attendance recap.Points) {
	if r.EventPoints {
		scored = p.Points
	}
	if p.Place > 0 && p.Place <= len(r.FinishPoints) {
		finish = r.FinishPoints[p.Place-1]
	}
	if p.Played {
		attendance = r.Attendance
	}
	return scored, finish, attendance
}
