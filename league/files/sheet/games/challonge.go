package games

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
)

// challongeEvent is a tournament of Challonge's API, with its participants and matches included.
type challongeEvent struct {
	Tournament   *challongeEvent
	Name         string
	Type         string `json:"tournament_type"`
	Participants []struct{ Participant *challongePlayer }
	Matches      []struct{ Match *challongeMatch }
}

type challongePlayer struct {
	ID, Name, Username, Seed scalar
	DisplayName              scalar   `json:"display_name"`
	GroupIDs                 []scalar `json:"group_player_ids"`
}

type challongeMatch struct {
	State, Round scalar
	Forfeited    scalar
	First        scalar `json:"player1_id"`
	Second       scalar `json:"player2_id"`
	Winner       scalar `json:"winner_id"`
	Group        scalar `json:"group_id"`
	Order        scalar `json:"suggested_play_order"`
	Scores       scalar `json:"scores_csv"`
	Completed    scalar `json:"completed_at"`
}

var challongeBrackets = map[string]bracket.Style{"single elimination": bracket.Single, "double elimination": bracket.Double}

// negativeScore is how Challonge marks a disqualification, as in 0--1.
var negativeScore = regexp.MustCompile(`(^|[-,])-\d`)

func (r *Results) readChallonge(text []byte) error {
	var events []challongeEvent
	if err := decode(text, &events); err != nil {
		return err
	}
	if len(events) > 1 {
		return phrase.Refuse("The file lists %s tournaments from Challonge. Fetch one, with its participants and matches.", len(events))
	}
	event := cmp.Or(events[0].Tournament, &events[0])
	r.Name, r.Bracket = event.Name, challongeBrackets[event.Type]
	r.How = append(r.How, phrase.Say("Read as a tournament from Challonge."))
	var matches []*challongeMatch
	for _, wrapped := range event.Matches {
		if m := wrapped.Match; m != nil && m.First != "" && m.Second != "" { // the others wait for an earlier result
			matches = append(matches, m)
		}
	}
	grouped := slices.ContainsFunc(matches, func(m *challongeMatch) bool { return m.Group != "" })
	players := event.players(r.Bracket != "" && !grouped)
	slices.SortStableFunc(matches, func(a, b *challongeMatch) int {
		return cmp.Or(flag(a.Group == "")-flag(b.Group == ""), flag(r.Bracket != "")*(a.Order.number()-b.Order.number()))
	})
	reached := map[scalar]int{} // the playoff round, as Challonge numbers a losers' bracket apart
	for _, m := range matches {
		g := r.challongeGame(m, players)
		switch {
		case m.Group == "" && r.Bracket != "":
			g.Stage, g.Round = InPlayoff, 1+max(reached[m.First], reached[m.Second])
			reached[m.First], reached[m.Second] = g.Round, g.Round
		case m.Group == "" && grouped:
			g.Event = "final stage"
		}
		if err := g.keep(); err != nil {
			return err
		}
	}
	return nil
}

// players finds a participant by their id, or by the one that they have in a group stage.
func (e *challongeEvent) players(seeded bool) map[scalar]spelling {
	players := map[scalar]spelling{}
	for _, wrapped := range e.Participants {
		p := cmp.Or(wrapped.Participant, &challongePlayer{})
		spelt := identified(string(cmp.Or(p.Name, p.DisplayName, p.Username)), p.ID)
		if byeName.MatchString(phrase.Plain(spelt.name)) { // organisers enter one to even out a round robin
			spelt.id = ""
		}
		if seeded {
			spelt.seed = max(Blank, p.Seed.number())
		}
		for _, id := range append(p.GroupIDs, p.ID) {
			players[id] = spelt
		}
	}
	return players
}

func (r *Results) challongeGame(m *challongeMatch, players map[scalar]spelling) *platformGame {
	g := r.newPlatformGame(string(m.Round), "")
	g.Round, g.Date = max(0, m.Round.number()), m.Completed.date(0)
	ids := []scalar{m.First, m.Second}
	for _, id := range ids {
		spelt, known := players[id]
		if !known {
			g.fail("player %s is not among the participants. Fetch the tournament with include_participants=1.", excerpt(string(id)))
		}
		g.seat(spelt, "")
	}
	switch won := slices.Index(ids, m.Winner); {
	case g.fault != nil, m.State != "complete":
		return g
	case won >= 0:
		g.fill(func(at int) scoring.Outcome { return winIf(at == won) })
		g.Forfeit = m.Forfeited == "true" || negativeScore.MatchString(string(m.Scores))
	case m.Winner == "" || m.Winner == "tie":
		g.fillWith(scoring.Draw)
	default:
		g.fail("the winner is not one of the match's players.")
	}
	// The winner is stated, so scores that are not games, or that mark a forfeit, are only left off.
	t, a, b := m.games(), &g.Seats[0], &g.Seats[1]
	if t.first+t.second > 0 && (t.first > t.second) == (a.Outcome == scoring.Win) && (t.second > t.first) == (b.Outcome == scoring.Win) {
		a.Wins, b.Wins, g.Draws = t.first, t.second, t.draws
	}
	return g
}

// games reads one score as games won, and several as a game each.
func (m *challongeMatch) games() (total tally) {
	sets := strings.Split(string(m.Scores), ",")
	for _, set := range sets {
		t, _ := readScore(strings.TrimSpace(set))
		if len(sets) == 1 {
			return t
		}
		total.first, total.second = total.first+flag(t.first > t.second), total.second+flag(t.second > t.first)
	}
	return total
}
