package storage

import (
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"

	"gorm.io/gorm/schema"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/settings"
)

// revision is how far a stored league has got.
type revision struct {
	Version int64 // random at each save: a count could come round again after a restore
	Logged  int
	Size    int64
}

type leagueRow struct {
	ID       int64
	Revision revision `gorm:"embedded"`

	Server, Channel, Creator, Name           string
	Seed, Created, Finished                  int64
	Zone, PairingSchedule, StandingsSchedule string
	Starts, NextPairing, NextStandings       int64
	Season                                   window `gorm:"embedded;embeddedPrefix:season_"`
	CheckIn                                  window `gorm:"embedded;embeddedPrefix:check_in_"`
	Break                                    window `gorm:"embedded;embeddedPrefix:break_"`
	Hold                                     league.Hold
	Due                                      int64
	LastTable, LastReport, LastGame          int
	Filed, StoodDown                         bool
}

func leagueRowOf(h *league.Header, at revision) leagueRow {
	return leagueRow{
		h.ID, at, h.Server, h.Channel, h.Creator, h.Name, int64(h.Seed), toMicros(h.Created), toMicros(h.Finished),
		h.Zone, h.PairingSchedule, h.StandingsSchedule, toMicros(h.Starts), toMicros(h.NextPairing), toMicros(h.NextStandings),
		windowOf(h.Season), windowOf(h.CheckIn), windowOf(h.Break), h.Hold, toMicros(h.Due), h.LastTable, h.LastReport, h.LastGame,
		h.Filed, h.StoodDown,
	}
}

func (r *leagueRow) value() league.Header {
	return league.Header{
		ID: r.ID, Server: r.Server, Channel: r.Channel, Creator: r.Creator, Name: r.Name, Seed: uint64(r.Seed),
		Created: fromMicros(r.Created), Finished: fromMicros(r.Finished), Filed: r.Filed, StoodDown: r.StoodDown,
		Zone: r.Zone, PairingSchedule: r.PairingSchedule, StandingsSchedule: r.StandingsSchedule,
		Starts: fromMicros(r.Starts), NextPairing: fromMicros(r.NextPairing), NextStandings: fromMicros(r.NextStandings),
		Season: r.Season.value(), CheckIn: r.CheckIn.value(), Break: r.Break.value(),
		Hold: r.Hold, Due: fromMicros(r.Due), LastTable: r.LastTable, LastReport: r.LastReport, LastGame: r.LastGame,
	}
}

type window struct {
	Began, Ends, Repaid int64
	Told, Over          bool
}

func windowOf(w league.Window) window {
	return window{toMicros(w.From), toMicros(w.Ends), toMicros(w.Repaid), w.Told, w.Over}
}

func (w window) value() league.Window {
	return league.Window{From: fromMicros(w.Began), Ends: fromMicros(w.Ends), Repaid: fromMicros(w.Repaid), Told: w.Told, Over: w.Over}
}

// key is that of a row which belongs to a league.
type key struct {
	LeagueID int64 `gorm:"primaryKey;autoIncrement:false"`
	ID       int   `gorm:"primaryKey;autoIncrement:false"`
}

type phaseRow struct {
	Key       key `gorm:"embedded"`
	Name      string
	Settings  settings.Settings `gorm:"serializer:document"`
	Planned   bool
	Fresh     bool
	Advance   int
	Draw      league.Draw       `gorm:"serializer:document"`
	Playoff   *league.Playoff   `gorm:"serializer:document"`
	Rotations []league.Rotation `gorm:"serializer:document"`
}

func phaseRowOf(id int64, p *league.Phase) phaseRow {
	return phaseRow{key{id, p.ID}, p.Name, p.Settings, p.Planned, p.Fresh, p.Advance, p.Draw, p.Playoff, p.Rotations}
}

func (r *phaseRow) value() *league.Phase {
	return &league.Phase{ID: r.Key.ID, Name: r.Name, Settings: r.Settings, Planned: r.Planned, Fresh: r.Fresh, Advance: r.Advance,
		Draw: r.Draw, Playoff: r.Playoff, Rotations: r.Rotations}
}

type entrantRow struct {
	Key key `gorm:"embedded"`
	league.Member
	Unseen, WalkIn    bool
	Handle            string
	Status            league.Status
	StruckOut         int
	Deck              string
	Next              league.Plan
	CheckedIn         bool
	Placed            bool
	Entered, Returned int
	Waiting, Queued   int64
	Adjustments       []league.Adjustment `gorm:"serializer:document"`
	SignedUpFor       int
	Formerly          []league.Member `gorm:"serializer:document"`
	Merges            []league.Merge  `gorm:"serializer:document"`
	Mark              league.Mark
	FileName          string
	Claim             league.Member `gorm:"embedded;embeddedPrefix:claim_"`
	Given             league.Line   `gorm:"embedded;embeddedPrefix:given_"`
	FinalRank         int
	Badge             bracket.Badge
}

func entrantRowOf(id int64, p *league.Entrant) entrantRow {
	return entrantRow{
		key{id, p.ID}, p.Member, p.Unseen, p.WalkIn, p.Handle, p.Status, p.StruckOut, p.Deck, p.Next, p.CheckedIn, p.Placed,
		p.Entered, p.Returned, toMicros(p.Waiting), toMicros(p.Queued), p.Adjustments, p.SignedUpFor,
		p.Formerly, p.Merges, p.Mark, p.FileName, p.ClaimedBy, p.Given, p.FinalRank, p.Badge,
	}
}

func (r *entrantRow) value() *league.Entrant {
	return &league.Entrant{
		ID: r.Key.ID, Member: r.Member, Unseen: r.Unseen, WalkIn: r.WalkIn, Handle: r.Handle, Status: r.Status,
		StruckOut: r.StruckOut, Deck: r.Deck, Next: r.Next, CheckedIn: r.CheckedIn, Placed: r.Placed,
		Entered: r.Entered, Returned: r.Returned, Waiting: fromMicros(r.Waiting), Queued: fromMicros(r.Queued),
		Adjustments: r.Adjustments, SignedUpFor: r.SignedUpFor, Formerly: r.Formerly, Merges: r.Merges, Mark: r.Mark,
		FileName: r.FileName, ClaimedBy: r.Claim, Given: r.Given, FinalRank: r.FinalRank, Badge: r.Badge,
	}
}

type roundRow struct {
	Key                                         key `gorm:"embedded"`
	Phase                                       int
	Minutes                                     int
	Paired, Deadline                            int64
	Extended, Open, Cards, Closed, Began, Along bool
	Prior                                       league.Prior `gorm:"serializer:document"`
}

func roundRowOf(id int64, r *league.Round) roundRow {
	return roundRow{
		key{id, r.Number}, r.Phase, r.Minutes, toMicros(r.Paired), toMicros(r.Deadline),
		r.Extended, r.Open, r.Cards, r.Closed, r.Began, r.InBatchWithLast, r.Prior,
	}
}

func (r *roundRow) value() *league.Round {
	return &league.Round{
		Number: r.Key.ID, Phase: r.Phase, Minutes: r.Minutes, Paired: fromMicros(r.Paired), Deadline: fromMicros(r.Deadline),
		Extended: r.Extended, Open: r.Open, Cards: r.Cards, Closed: r.Closed, Began: r.Began, InBatchWithLast: r.Along, Prior: r.Prior,
	}
}

type tableRow struct {
	Key                        key `gorm:"embedded"`
	Kind                       league.Kind
	Phase, Round, Number, Slot int
	Created                    int64
	Deadline                   window `gorm:"embedded;embeddedPrefix:deadline_"`
	GameDraws                  int
	Forfeit                    bool
	Basis                      league.Basis
	Final                      bool
	Proceedings                league.Proceedings `gorm:"serializer:document"`
}

func tableRowOf(id int64, t *league.Table) tableRow {
	return tableRow{
		key{id, t.ID}, t.Kind, t.Phase, t.Round, t.Number, t.Slot, toMicros(t.Created), windowOf(t.Deadline),
		t.GameDraws, t.Forfeit, t.Basis, t.Final, t.Proceedings,
	}
}

// value lacks the table's seats.
func (r *tableRow) value() *league.Table {
	return &league.Table{
		ID: r.Key.ID, Kind: r.Kind, Phase: r.Phase, Round: r.Round, Number: r.Number, Slot: r.Slot, Created: fromMicros(r.Created),
		Deadline: r.Deadline.value(), GameDraws: r.GameDraws, Forfeit: r.Forfeit, Basis: r.Basis, Final: r.Final, Proceedings: r.Proceedings,
	}
}

type seatRow struct {
	LeagueID                      int64
	TableID, Seat, Round, Entrant int
	Outcome                       string
	GameWins, Place               int
	Deck                          string
	Tried                         bool
	Silence                       league.Silence
}

func seatRowsOf(id int64, tables []*league.Table) (rows []seatRow) {
	for _, t := range tables {
		for i, s := range t.Seats {
			rows = append(rows, seatRow{id, t.ID, i + 1, t.Round, s.Entrant, s.Outcome.String(), s.GameWins, s.Place, s.Deck, s.Tried, s.Silence})
		}
	}
	return rows
}

func (r *seatRow) value() (league.Seat, error) {
	seat := league.Seat{
		Score: league.Score{Entrant: r.Entrant, GameWins: r.GameWins, Place: r.Place},
		Deck:  r.Deck, Tried: r.Tried, Silence: r.Silence,
	}
	err := seat.Outcome.UnmarshalText([]byte(r.Outcome))
	return seat, err
}

type logEntryRow struct {
	Key  key `gorm:"embedded"`
	Made int64
	league.Member
	Text phrase.Phrase `gorm:"serializer:document"`
}

func (r *logEntryRow) value() league.LogEntry {
	return league.LogEntry{At: fromMicros(r.Made), Actor: r.Member, Text: r.Text}
}

// document keeps a field as JSON. It refuses what it does not know, which the next write would erase.
type document struct{}

func init() { schema.RegisterSerializer("document", document{}) }

func (document) Scan(ctx context.Context, field *schema.Field, row reflect.Value, stored any) error {
	text, _ := stored.(string)
	if text == "null" {
		return nil
	}
	return decode(text, field.ReflectValueOf(ctx, row).Addr().Interface())
}

func decode(text string, into any) error {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return fmt.Errorf("this release of Podium cannot read what is stored: %w", err)
	}
	return nil
}

func (document) Value(_ context.Context, _ *schema.Field, _ reflect.Value, value any) (any, error) {
	text, err := json.Marshal(value)
	return string(text), err
}

func toMicros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

func fromMicros(micros int64) time.Time {
	if micros == 0 {
		return time.Time{}
	}
	return time.UnixMicro(micros).UTC()
}
