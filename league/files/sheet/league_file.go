package sheet

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"podium/league"
)

// version is that of league.json. Raise it when an older release would misread a file.
const version = 3

// The rows of league.json are the league's own, less what goes without saying: a field that
// is nil here has the value that its comment gives. That is what lets the largest league fit in MaxSize.
type (
	tableRow struct {
		league.Table
		Created  *time.Time     `json:"created,omitempty"`  // when its round was paired
		Deadline *league.Window `json:"deadline,omitempty"` // as at the table before
		Seats    []seatRow      `json:"seats"`
		Reports  []reportRow    `json:"reports,omitempty"`
	}
	seatRow struct {
		league.Seat
		Deck *string `json:"deck,omitempty"` // as at the entrant's previous seat, or at their first the entrant's
	}
	reportRow struct {
		league.Report
		Result *league.Result `json:"result,omitempty"` // its table's
	}
)

// usual knows the values that go without saying, as the tables go by in order.
type usual struct {
	*league.League
	decks    map[int]string
	deadline league.Window
}

func usualIn(l *league.League) *usual { return &usual{League: l, decks: map[int]string{}} }

func (u *usual) created(t *league.Table) time.Time {
	if r := u.Round(t.Round); r != nil {
		return r.Paired
	}
	return time.Time{}
}

func (u *usual) deck(entrant int) string {
	deck, seated := u.decks[entrant]
	if p := u.Entrant(entrant); !seated && p != nil {
		return p.Deck
	}
	return deck
}

func unlessUsual[T comparable](value, usual T) *T {
	if value == usual {
		return nil
	}
	return new(value)
}

func orUsual[T any](stated *T, usual T) T {
	if stated == nil {
		return usual
	}
	return *stated
}

// WriteLeague writes league.json, a row to a line.
func WriteLeague(w io.Writer, l *league.League) error {
	u, out := usualIn(l), bufio.NewWriter(w)
	header, err := json.Marshal(l.Header)
	fmt.Fprintf(out, "{\n\"version\": %d,\n\"league\": %s", version, header)
	err = errors.Join(err,
		writeList(out, "phases", l.Phases(), itself),
		writeList(out, "entrants", l.Entrants(), itself),
		writeList(out, "rounds", l.Rounds(), itself),
		writeList(out, "tables", l.Tables(), u.tableRow))
	fmt.Fprint(out, "\n}\n")
	return errors.Join(err, out.Flush())
}

func commaBefore(item int) string {
	if item == 0 {
		return ""
	}
	return ","
}

func itself[Row any](row *Row) *Row { return row }

func (u *usual) tableRow(t *league.Table) *tableRow {
	row := &tableRow{Table: *t, Created: unlessUsual(t.Created.UTC(), u.created(t).UTC()), Deadline: unlessUsual(t.Deadline, u.deadline)}
	u.deadline = t.Deadline
	for _, seat := range t.Seats {
		row.Seats = append(row.Seats, seatRow{Seat: seat, Deck: unlessUsual(seat.Deck, u.deck(seat.Entrant))})
		u.decks[seat.Entrant] = seat.Deck
	}
	for i, report := range t.Reports {
		row.Reports = append(row.Reports, reportRow{Report: report})
		if !report.Result.Equal(t.Result()) {
			row.Reports[i].Result = &report.Result
		}
	}
	return row
}

// table is the reverse of tableRow.
func (u *usual) table(row *tableRow) *league.Table {
	t := new(row.Table)
	u.deadline = orUsual(row.Deadline, u.deadline)
	t.Created, t.Deadline = orUsual(row.Created, u.created(t)), u.deadline
	for _, seat := range row.Seats {
		seat.Seat.Deck = orUsual(seat.Deck, u.deck(seat.Entrant))
		t.Seats, u.decks[seat.Entrant] = append(t.Seats, seat.Seat), seat.Seat.Deck
	}
	if len(t.Seats) <= league.MaxSeats { // or else Validate refuses it, and each report would cost as much as all its seats
		for _, report := range row.Reports {
			report.Report.Result = orUsual(report.Result, t.Result())
			t.Reports = append(t.Reports, report.Report)
		}
	}
	return t
}

func writeList[Row, Written any](out *bufio.Writer, key string, rows []*Row, written func(*Row) *Written) error {
	fmt.Fprintf(out, ",\n%q: [", key)
	for i, row := range rows {
		text, err := json.Marshal(written(row))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n%s", commaBefore(i), text)
	}
	_, err := out.WriteString("\n]")
	return err
}
