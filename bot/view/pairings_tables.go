package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/shown/board"
)

// items shows each table. In a playoff, the first of a stage carries the stage's name.
func (s tableList) items() []string {
	var b *bracket.Bracket
	if s.playoff {
		b = s.l.Bracket()
	}
	digits := 1
	for _, t := range s.tables {
		digits = max(digits, len(strconv.Itoa(t.Number)))
	}
	items := make([]string, len(s.tables))
	stages := stageHeadings{spaced: s.pods()}
	for i, t := range s.tables {
		item := s.table(t, digits)
		switch {
		case b != nil && t.Slot != 0:
			item = stages.under(s.Phrase(b.Slots[t.Slot-1].Name), item)
		case s.playoff:
			item = stages.under(s.say("Playoff round %s", t.Round-s.l.LastRound()), item)
		case s.l.GroupAt(t) != 0 && !t.Solo():
			item = stages.under(s.say("Group %s", s.l.GroupAt(t)), item)
		case i > 0 && !s.tables[i-1].Solo() && (t.Solo() || s.pods()):
			item = "\n" + item
		}
		items[i] = item
	}
	return items
}

func (s tableList) table(t *league.Table, digits int) string {
	switch {
	case t.Solo() && s.l.GroupAt(t) != 0:
		return s.say("**%s** in group %s", board.Absence(t), s.l.GroupAt(t)) + ": " + s.seat(t, t.Seats[0]) + s.mark(t.Seats...)
	case t.Solo():
		return s.say("**%s**", board.Absence(t)) + ": " + s.seat(t, t.Seats[0]) + s.mark(t.Seats...)
	case s.l.SettingsOf(t).Pods() || len(t.Seats) > 2:
		return s.pod(t)
	}
	return s.match(t, digits)
}

// match is "Ana vs Bo" or "Ana 2-1 Bo", with anything else on a line below.
func (s tableList) match(t *league.Table, digits int) string {
	first, second, score := t.Seats[0], t.Seats[1], ""
	if s.showsResult(t) && t.Settled() && !t.Forfeit {
		score = t.Result().GamesFor(first.Entrant)
	}
	var line string
	if score == "" {
		line = s.versus(s.seat(t, first), s.seat(t, second))
	} else {
		line = s.seat(t, first) + " " + score + " " + s.seat(t, second)
	}
	switch {
	case s.playoff:
	case t.Number == 0:
		line = s.say("`queue`") + " " + line
	default:
		line = fmt.Sprintf("`%*d` %s", digits, t.Number, line)
	}
	if mark := s.mark(t.Seats...); mark != "" {
		line += mark
	} else if t == s.game {
		line += " ◀"
	}
	notes := s.notes(t)
	if a, b := s.deck(first), s.deck(second); a != "" || b != "" {
		notes = append([]string{s.versus(cmp.Or(a, "?"), cmp.Or(b, "?"))}, notes...)
	}
	if len(notes) > 0 {
		line += "\n└ " + strings.Join(notes, " · ")
	}
	return line
}

// versus sets two sides, which are already escaped, against each other.
func (w Writer) versus(first, second string) string {
	return w.say("%s vs %s", markup(first), markup(second))
}

// pod is a heading and then a line for each seat.
func (s tableList) pod(t *league.Table) string {
	var all []string
	switch {
	case s.playoff:
	case !t.InOpenPlay():
		all = append(all, s.say("**Table %s**", t.Number))
	case t == s.game:
		all = append(all, "**"+s.Phrase(s.l.Title(t))+"** ◀")
	default:
		all = append(all, "**"+s.Phrase(s.l.Title(t))+"**")
	}
	for i, seat := range t.Seats {
		line := s.seat(t, seat)
		if !s.playoff && !t.Unordered {
			line = fmt.Sprintf("`%d` %s", i+1, line)
		}
		if note := board.SeatNote(t, seat); !note.Empty() && s.showsResult(t) {
			line += " · " + s.Phrase(note)
		}
		if deck := s.deck(seat); deck != "" {
			line += " · " + deck
		}
		all = append(all, line+s.mark(seat))
	}
	if notes := s.notes(t); len(notes) > 0 {
		all = append(all, "└ "+strings.Join(notes, " · "))
	}
	return lines(all...)
}

// seat is a player's name, bold for a winner, after their seed in a playoff.
func (s tableList) seat(t *league.Table, seat league.Seat) string {
	text := name(s.l, seat.Entrant)
	if s.showsResult(t) && seat.Outcome == scoring.Win {
		text = "**" + text + "**"
	}
	if s.handles && !t.Solo() {
		text += handleOf(s.l.Entrant(seat.Entrant))
	}
	if t.Kind == league.InPlayoff {
		return seedTag(s.l, seat.Entrant) + text
	}
	return text
}

func (s tableList) showsResult(t *league.Table) bool {
	return s.results && (!s.secret || s.viewer != nil && t.Seat(s.viewer.ID) != nil)
}

func (s tableList) mark(seats ...league.Seat) string {
	if s.viewer != nil && slices.ContainsFunc(seats, func(seat league.Seat) bool { return seat.Entrant == s.viewer.ID }) {
		return s.viewerMark()
	}
	return ""
}

// deck is the start of a deck's name, or a link that is labelled with where it leads.
func (s tableList) deck(seat league.Seat) string {
	if !s.decks {
		return ""
	}
	if deckLink.MatchString(seat.Deck) {
		host, _, _ := strings.Cut(strings.TrimPrefix(seat.Deck, "https://"), "/")
		return "[" + Text(strings.TrimPrefix(host, "www.")) + "](" + seat.Deck + ")"
	}
	return Text(clip(seat.Deck, phoneWidth))
}

// notes say what the names and the score do not.
func (s tableList) notes(t *league.Table) []string {
	var notes []string
	if s.results {
		notes = append(notes, s.state(t))
	}
	if s.l.Round(t.Round) != nil {
		notes = append(notes, s.rematch(t))
	} else if t.Unreported() && !t.Deadline.Ends.IsZero() && !s.l.Over() {
		notes = append(notes, s.say("by %s", t.Deadline.Ends))
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (s tableList) state(t *league.Table) string {
	if t.Settled() && !s.showsResult(t) {
		return s.say("result hidden")
	}
	return s.Phrase(board.TableNote(s.l, t))
}

// rematch says who at a table has met before: in a pod, by their seats.
func (s tableList) rematch(t *league.Table) string {
	var pairs []string
	for i, a := range t.Seats {
		for j, b := range t.Seats[i+1:] {
			if s.l.Meetings(a.Entrant, b.Entrant, t.Round) > 0 {
				pairs = append(pairs, fmt.Sprintf("%d+%d", i+1, i+j+2))
			}
		}
	}
	switch seats := len(t.Seats); {
	case len(pairs) == 0:
		return ""
	case seats == 2:
		return s.say("rematch")
	case len(pairs) == seats*(seats-1)/2:
		return s.say("rematch for all")
	}
	return s.say("rematch: seats %s", phrase.List(phrase.Commas, pairs))
}
