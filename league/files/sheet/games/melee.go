package games

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"podium/league/phrase"
	"podium/league/rules/scoring"
)

// meleeList is a page of matches from Melee's API or its site, or one match of a bare list.
type meleeList struct {
	Content, Data []meleeMatch
	HasMore       bool
	meleeMatch
}

type meleeMatch struct {
	GUID, TournamentID, PhaseSortOrder       scalar
	RoundNumber, RoundName, RoundDescription scalar
	TableNumber, GameDraws, DateCreated      scalar
	HasResult, ResultString, ByeReason       scalar
	Competitors                              []meleeCompetitor
}

type meleeCompetitor struct {
	GameWins, GameWinsAndGameByes scalar
	Team                          struct {
		Players []struct{ ID, DisplayName, Name, Username scalar }
	}
	Decklists []struct{ DecklistName string }
}

func (c meleeCompetitor) spelling() spelling {
	var names, ids []string
	for _, p := range c.Team.Players {
		names, ids = append(names, string(cmp.Or(p.DisplayName, p.Name, p.Username))), append(ids, string(p.ID))
	}
	return identified(strings.Join(names, " / "), scalar(strings.Join(ids, "")))
}

var pagesEnough = NewChoice("pages=enough", phrase.Say("Import these matches"))

func (r *Results) readMelee(text []byte) error {
	var lists []meleeList
	if err := decode(text, &lists); err != nil {
		return err
	}
	var matches []meleeMatch
	for _, list := range lists {
		matches = append(append(append(matches, list.Content...), list.Data...), list.meleeMatch)
	}
	if lists[len(lists)-1].HasMore {
		r.Ask(phrase.Say("Melee has more pages of matches than this file holds. Import it without the others?"), pagesEnough)
	}
	slices.SortStableFunc(matches, func(a, b meleeMatch) int {
		return cmp.Or(a.TournamentID.number()-b.TournamentID.number(), a.PhaseSortOrder.number()-b.PhaseSortOrder.number(),
			a.RoundNumber.number()-b.RoundNumber.number())
	})
	matches = slices.DeleteFunc(matches, func(m meleeMatch) bool { return len(m.Competitors) == 0 })
	if len(matches) == 0 {
		return nil
	}
	r.AbsentDropped = matches[0].TournamentID == matches[len(matches)-1].TournamentID && !lists[len(lists)-1].HasMore
	seen, events, offset := map[scalar]bool{}, 0, r.offsetOf(matches[0].DateCreated)
	for i, match := range matches {
		// Rounds may count from 1 again in each phase, but a playoff belongs to the rounds before it.
		if i > 0 && (match.TournamentID != matches[i-1].TournamentID ||
			match.PhaseSortOrder != matches[i-1].PhaseSortOrder && !match.inPlayoff()) {
			events++
		}
		if seen[match.GUID] {
			continue
		}
		seen[match.GUID] = match.GUID != ""
		g := r.meleeGame(match)
		g.Event, g.Date = strconv.Itoa(events), match.DateCreated.date(offset)
		if err := g.keep(); err != nil {
			return err
		}
	}
	r.How = append(r.How, phrase.Say("Read as matches from Melee."))
	return nil
}

func (m meleeMatch) inPlayoff() bool {
	return isPlayoff(string(m.RoundName)) || isPlayoff(string(m.RoundDescription))
}

func (r *Results) meleeGame(m meleeMatch) *platformGame {
	g := r.newPlatformGame(string(cmp.Or(m.RoundDescription, m.RoundNumber)), string(m.TableNumber))
	g.Round, g.Draws = max(0, m.RoundNumber.number()), m.GameDraws.number()
	if m.inPlayoff() {
		g.Stage = InPlayoff
	}
	for _, c := range m.Competitors {
		deck := ""
		if len(c.Decklists) > 0 {
			deck = c.Decklists[0].DecklistName
		}
		g.seat(c.spelling(), deck)
		if g.fault != nil {
			return g
		}
		g.Seats[len(g.Seats)-1].Wins = cmp.Or(c.GameWinsAndGameByes, c.GameWins).number()
	}
	said := keyword(string(m.ResultString))
	level := !slices.ContainsFunc(g.Seats, func(s Seat) bool { return max(0, s.Wins) != max(0, g.Seats[0].Wins) })
	seatThat := func(did string) int {
		return slices.IndexFunc(g.Seats, func(s Seat) bool { return strings.HasPrefix(said, s.Player.Key+" "+did) })
	}
	switch won, quit := seatThat("won"), seatThat("forfeited"); {
	case len(g.Seats) == 1 && (m.ByeReason != "" || givenBye.MatchString(said) || said == "" && g.Seats[0].Wins > 0):
		g.fillWith(scoring.Bye)
	case len(g.Seats) == 1:
		g.fillWith(scoring.Missed)
	case m.HasResult == "false", unreported.MatchString(said):
		g.unsettle()
	case won >= 0:
		g.fill(func(at int) scoring.Outcome { return winIf(at == won) })
	case quit >= 0 && len(g.Seats) == 2:
		g.fill(func(at int) scoring.Outcome { return winIf(at != quit) })
		g.Forfeit = true
	case allLost.MatchString(said):
		g.fillWith(scoring.Loss)
	case strings.HasSuffix(said, "draw"):
		g.fillWith(scoring.Draw)
	case level && said != "":
		g.fail("\"%s\" is not a result that I know.", excerpt(string(m.ResultString)))
	default:
		g.conclude()
	}
	return g
}
