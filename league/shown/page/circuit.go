package page

import (
	"slices"
	"strconv"

	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/board"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
	"podium/league/shown/stats"
)

// OfCircuit lays out a circuit's page.
func OfCircuit(b *circuit.Board) *Page {
	overview := stats.Survey(b.Events...)
	b = b.WithoutUsernames()
	p := &Page{
		Kind: phrase.Say("Circuit"), Title: b.Name, Moment: b.Moment(), Tallies: talliesOf(overview),
		Rules: []board.Rule{{Name: phrase.Say("Points"), Lines: b.Rules.Sentences()}},
	}
	p.addPlayers(len(b.Rows))
	p.addFact(len(b.Events), phrase.Say("**%s** {event|events}", len(b.Events)))
	p.addResults(overview.Games)
	for _, event := range slices.Backward(b.Events) {
		p.Events = append(p.Events, eventOf(event))
	}
	if len(b.Rows) == 0 {
		p.Notice = phrase.Say("The table fills as results come in.")
		return p
	}
	p.room, p.fill = roomFor(len(b.Rows)), func(r room) { p.Rankings = []Ranking{leaderboardOf(b, r)} }
	p.fill(p.room)
	p.Leaders = podiumOf(p.Rankings[0])
	return p
}

func leaderboardOf(b *circuit.Board, room room) Ranking {
	r := Ranking{Medals: true, Legend: []phrase.Phrase{hint(len(b.Rows))}}
	r.Columns = []Column{{Heading: phrase.Say("Pts")}, {Heading: phrase.Say("Events")}}
	var steps []int
	for step, t := range b.Rules.Tiebreakers {
		if t.Key != circuit.EventsKey {
			steps, r.Columns = append(steps, step), append(r.Columns, Column{Heading: t.Heading})
		}
	}
	for i, line := range b.Rows {
		row := Row{Rank: line.Rank, Name: line.Name, Cells: []string{line.Points.String(), strconv.Itoa(line.Events)}}
		for _, step := range steps {
			row.Cells = append(row.Cells, strconv.Itoa(line.Values[step]))
		}
		if i < mostExplained {
			total := phrase.Say("Points: **%s**, from %s {event|events}", line.Points, line.Events)
			row.Why = &board.Why{
				Summary:  append([]phrase.Phrase{total}, b.Verdicts(i)...),
				Workings: []board.Working{line.Arithmetic(max(1, room.terms))},
			}
		}
		if line.Rank == 0 && (i == 0 || b.Rows[i-1].Rank != 0) {
			row.Above = phrase.Say("Unranked: under %s {event|events}", b.Rules.MinEvents)
		}
		r.Rows = append(r.Rows, row)
	}
	return r
}

func eventOf(event *recap.Recap) Event {
	players, details := 0, []phrase.Phrase{}
	for _, p := range event.Players {
		if p.Played && p.Status != league.StandIn {
			players++
		}
		if p.Title {
			details = append(details, phrase.Say("won by **%s**", p.Name))
		}
	}
	if !event.Over() {
		details = append(details, phrase.Say("under way"))
	}
	return Event{event.Name, phrase.Join(" · ", slices.Insert(details, 0, phrase.Say("%s {player|players}", players))...)}
}
