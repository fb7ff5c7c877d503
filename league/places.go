package league

import (
	"cmp"
	"slices"

	"podium/internal/lists"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// NamedPlaces is how many places a report can name after the first: second, third and fourth.
const NamedPlaces = 3

// Order is how the losers of a pod finished. Those whom it does not name share the place that is left, or the draw.
type Order struct {
	Next   [NamedPlaces]int // entrants, or 0
	Out    []int            // who were out before a draw, and share the last place
	Asking Asking
}

// OrderByName is an Order as it is typed, with names as Find takes them.
type OrderByName struct {
	Next   [NamedPlaces]string
	Out    []string
	Asking Asking
}

// Asking is how far buttons have got with an order. It is empty for one that is typed.
type Asking string

// The stages of asking.
const (
	AskMore  Asking = "more" // for the places that it leaves open
	AskedAll Asking = "all"
)

// FindOrder looks up the players of an order.
func (l *League) FindOrder(named OrderByName) (Order, error) {
	order := Order{Asking: named.Asking}
	for i, name := range slices.Concat(named.Next[:], named.Out) {
		if name == "" {
			continue
		}
		switch p, err := l.Find(name); {
		case err != nil:
			return order, err
		case i < NamedPlaces:
			order.Next[i] = p.ID
		default:
			order.Out = append(order.Out, p.ID)
		}
	}
	return order, nil
}

// byName uses accounts where it can, as a game that is still being logged has yet to enter its players.
func (l *League) byName(order Order) OrderByName {
	named := OrderByName{Asking: order.Asking}
	for i, id := range slices.Concat(order.Next[:], order.Out) {
		switch p := l.Entrant(id); {
		case p == nil:
		case i < NamedPlaces:
			named.Next[i] = cmp.Or(p.Account, p.RecordID())
		default:
			named.Out = append(named.Out, cmp.Or(p.Account, p.RecordID()))
		}
	}
	return named
}

// NamedPlayers lists the entrants that the order gives a place.
func (o Order) NamedPlayers() []int { return lists.Without(slices.Concat(o.Next[:], o.Out), 0) }

// WhoNext is the error of a report that is being given place by place, and has some to go.
type WhoNext struct {
	Question phrase.Phrase
	Steps    []PlaceChoice
}

func (w WhoNext) Error() string { return w.Question.String() }

// PlaceChoice is an answer to WhoNext, with the order that it makes.
type PlaceChoice struct {
	Label phrase.Phrase
	Order OrderByName
}

var placeWords = [MaxSeats + 1]phrase.Phrase{
	1: phrase.Say("first"), phrase.Say("second"), phrase.Say("third"), phrase.Say("fourth"), phrase.Say("fifth"), phrase.Say("sixth"),
}

// checkOrder refuses an order that fits no result of some players.
func (l *League) checkOrder(s *settings.Settings, players []int, typed Typed) error {
	named := typed.NamedPlayers()
	verdict, _ := typed.split()
	switch {
	case len(named) == 0:
		return nil
	case !s.Pods():
		return phrase.Refuse("Places are for pods. A match needs only its result.")
	case len(typed.Out) > 0 && verdict != scoring.Draw:
		return phrase.Refuse("The out option is for those who were out before a draw, so it needs draw as the result.")
	case !s.ByPlace() && verdict != scoring.Draw:
		return phrase.Refuse("%s gives no points for places, so name only the winner.", l.Name)
	}
	for i, id := range named {
		switch place := slices.Index(typed.Next[:], id) + 2; {
		case !slices.Contains(players, id):
			return l.RefuseStranger(id, players)
		case slices.Contains(named[:i], id), id == typed.Winner, id == typed.Side && verdict == scoring.Win:
			return phrase.Refuse("%s is named twice, and can have only one place. Name each player once.", l.Entrant(id))
		case place > len(players):
			return phrase.Refuse("A table of %s has no %s place.", len(players), placeWords[place])
		}
	}
	return nil
}

// placed completes a pod's win or draw with how its losers finished.
func (l *League) placed(s *settings.Settings, players []int, r Result, order Order) (Result, error) {
	if !s.Pods() {
		return r, nil
	}
	rest := lists.Filter(players, func(id int) bool { return id != r.Winner() && !slices.Contains(order.NamedPlayers(), id) })
	if order.Asking == AskMore && (s.ByPlace() || len(order.NamedPlayers()) > 0) {
		if next := l.AskWhoNext(r, rest, order); len(next.Steps) > 0 {
			return Result{}, next
		}
	}
	if r.Drawn() && len(rest) < 2 {
		return Result{}, phrase.Refuse("A draw needs two players who were still in. If only one was, they won.")
	}
	taken := 0
	give := func(outcome scoring.Outcome, ids ...int) {
		for _, id := range ids {
			r.scoreOf(id).Outcome = outcome
			if s.ByPlace() {
				r.scoreOf(id).Place = taken + 1
			}
		}
		taken += len(ids)
	}
	if r.Drawn() {
		give(scoring.Draw, rest...)
		rest = nil
	} else {
		give(scoring.Win, r.Winner())
	}
	for i, id := range order.Next {
		if id == 0 {
			continue
		}
		if taken < i+1 {
			give(scoring.Loss, rest...)
			rest = nil
		}
		if taken != i+1 {
			return Result{}, phrase.Refuse("%s cannot be %s, as those you did not name share one place, which leaves them %s. Name more places.",
				l.Entrant(id), placeWords[i+2], placeWords[taken+1])
		}
		give(scoring.Loss, id)
	}
	give(scoring.Loss, rest...)
	give(scoring.Loss, order.Out...)
	return r, nil
}

// AskWhoNext asks for one more place: after a win from the top, and after a draw from the bottom.
// It has no steps if none is in doubt.
func (l *League) AskWhoNext(r Result, rest []int, order Order) (next WhoNext) {
	offer := func(label phrase.Phrase, further Order, asking Asking) {
		further.Asking = asking
		next.Steps = append(next.Steps, PlaceChoice{label, l.byName(further)})
	}
	with := func(place, id int) Order {
		further := order
		further.Next[place-2] = id
		return further
	}
	switch named := len(order.NamedPlayers()); {
	case !r.Drawn() && len(rest) > 1 && named < NamedPlaces:
		next.Question = phrase.Say("%s won. Who came %s?", l.Entrant(r.Winner()), placeWords[named+2])
		for _, id := range rest {
			offer(phrase.Say("%s came %s", l.Entrant(id), placeWords[named+2]), with(named+2, id), AskMore)
		}
		offer(phrase.Say("The rest went out together"), order, AskedAll)
	case r.Drawn() && len(rest) > 2 && named == 0:
		next.Question = phrase.Say("Was anyone out before the draw?")
		offer(phrase.Say("Everyone drew"), order, AskedAll)
		for _, id := range rest {
			offer(phrase.Say("%s was out first", l.Entrant(id)), Order{Out: []int{id}}, AskMore)
		}
	case r.Drawn() && len(rest) > 2 && len(rest) <= NamedPlaces+1:
		next.Question = phrase.Say("Was anyone else out before the draw?")
		offer(phrase.Say("The rest drew"), order, AskedAll)
		for _, id := range rest {
			offer(phrase.Say("%s was out next", l.Entrant(id)), with(len(rest), id), AskMore)
		}
	}
	return next
}

// finishers groups a result's players by how they finished, the best first.
func (r Result) finishers() (groups [][]int) {
	rank := func(s Score) int {
		if s.Outcome == scoring.Loss {
			return cmp.Or(s.Place, MaxSeats)
		}
		return 0
	}
	scores := slices.SortedStableFunc(slices.Values(r.Scores), func(a, b Score) int { return rank(a) - rank(b) })
	for i, s := range scores {
		if i == 0 || rank(s) != rank(scores[i-1]) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], s.Entrant)
	}
	return groups
}

// RanksLosers reports whether a result says more than who won, or that everyone drew.
func (r Result) RanksLosers() bool { return r.PartlyDrawn() || len(r.finishers()) > 2 }

// PartlyDrawn reports whether some were out before the rest drew.
func (r Result) PartlyDrawn() bool { return r.Drawn() && len(r.finishers()) > 1 }

// RestsOn reports whether a result cannot be true without one of its players: its winner, or one of the only two who drew.
func (r Result) RestsOn(entrant int) bool {
	return r.Winner() == entrant || r.PartlyDrawn() && r.OutcomeOf(entrant) == scoring.Draw && len(r.finishers()[0]) == 2
}

// ClosedUp numbers a result's places anew, once a player has been taken out.
func (r Result) ClosedUp() Result {
	if !r.Placed() {
		return r
	}
	taken := 0
	for _, group := range r.finishers() {
		for _, id := range group {
			r.scoreOf(id).Place = taken + 1
		}
		taken += len(group)
	}
	return r
}

// Placed reports whether a result has places.
func (r Result) Placed() bool {
	return slices.ContainsFunc(r.Scores, func(s Score) bool { return s.Place > 0 })
}

// describeLosers lists the places after the first: "2nd Ben; 3rd Cy, Di".
func (l *League) describeLosers(r Result) phrase.Phrase {
	groups := r.finishers()
	if !r.Placed() {
		return phrase.Say("out before it: %s", l.Names(groups[1]))
	}
	var places []phrase.Phrase
	taken := len(groups[0])
	for _, group := range groups[1:] {
		places = append(places, phrase.Say("%s %s", phrase.Ordinal(taken+1), l.Names(group)))
		taken += len(group)
	}
	return phrase.Join("; ", places...)
}

// AdvancingBy is who goes through from a playoff table with a result: its winner, or else the best seed who drew, as seeds sit in order.
func (t *Table) AdvancingBy(r Result) int {
	for _, id := range t.Present() {
		if r.Winner() == id || r.Winner() == 0 && (!r.Drawn() || r.OutcomeOf(id) == scoring.Draw) {
			return id
		}
	}
	return 0
}
