package pairing

import "slices"

// A bye is worth a win, so nobody gets one while someone who has had fewer plays. That comes
// before all that a seating is judged by: the searches consider no other seatings.

// byesOf returns how many byes each of some players has had.
func (f *field) byesOf(players []int) []int {
	byes := make([]int, len(players))
	for i, p := range players {
		byes[i] = f.entrants[p].Byes
	}
	return byes
}

// rota says who, among the few players of one search, may have a bye and who must.
type rota struct{ may, must set }

// rotaFor takes each player's byes so far, and the last place of the round.
func rotaFor(byes []int, last place) rota {
	if !last.bye {
		return rota{}
	}
	var r rota
	for r.may.size() < last.size {
		var next set
		for s := everyone(len(byes)) &^ r.may; s != 0; s = s.rest() {
			switch i := s.first(); {
			case next == 0 || byes[i] < byes[next.first()]:
				next = only(i)
			case byes[i] == byes[next.first()]:
				next |= only(i)
			}
		}
		r = rota{may: r.may | next, must: r.may}
	}
	if r.may.size() == last.size {
		r.must = r.may
	}
	return r
}

// allowedAt returns those of some players who can go to a place.
func (r rota) allowedAt(pl place, players set) set {
	if pl.bye {
		return players & r.may
	}
	return players &^ r.must
}

// sharesByesEvenly reports whether a seating follows the rule.
func (f *field) sharesByesEvenly(s seating) bool {
	tables, bench := f.tablesAndByes(s)
	return bench == nil || slices.Max(f.byesOf(bench)) <= slices.Min(f.byesOf(slices.Concat(tables...)))
}
