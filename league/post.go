package league

import (
	"time"

	"podium/league/phrase"
)

// PostKind is what a post is about.
type PostKind string

// The kinds of post, each with the fields of Post that it uses.
const (
	PostOpening      PostKind = "opening"       // the rules and the Join button
	PostInvitation   PostKind = "invitation"    // Accounts: last season's players
	PostPairings     PostKind = "pairings"      // Round; Text: who shared it
	PostTable        PostKind = "table"         // Table: its card, with its players and buttons
	PostReport       PostKind = "report"        // Table, Report; Text: what it said, for when it has gone
	PostOffer        PostKind = "offer"         // Table
	PostNoShow       PostKind = "claim"         // Table, Players: the accused
	PostReminder     PostKind = "reminder"      // Table, or else Round and Tables; Expires: their deadline
	PostDispute      PostKind = "dispute"       // Table: calls the moderators
	PostOverdue      PostKind = "overdue"       // Tables: calls the moderators
	PostClosed       PostKind = "closed"        // Round, Tables: those that the deadline decided
	PostStandings    PostKind = "standings"     // Round: as it closed, or 0 for now; Text: who shared it
	PostBracket      PostKind = "bracket"       // the playoff
	PostFinal        PostKind = "final"         // the champion and the last table; Season: the next follows it
	PostCheckIn      PostKind = "check-in"      // asks players to check in
	PostLeftOut      PostKind = "left-out"      // Players: who did not
	PostSignUp       PostKind = "sign-up"       // Round: the one to sign up for; Players: whom it pings
	PostSeats        PostKind = "seats"         // Round, Tables: those on the clock that have no card after all
	PostTablesOut    PostKind = "tables-out"    // Round: its tables that have no result
	PostTime         PostKind = "time"          // Round, Tables: those that go into overtime
	PostLinks        PostKind = "links"         // the imported names that wait for their members
	PostBonus        PostKind = "bonus"         // Table, Report: the ID of a change to a bonus; Text: what that was
	PostBonusDispute PostKind = "bonus-dispute" // Table, Report: likewise; calls the moderators
	PostStalled      PostKind = "stalled"       // calls the moderators to a league with no date ahead
	// PostNotice is Text, pinging Players or Moderators. It is for Table's players alone if that
	// is set. Tables are those whose deadline it tells, and Season says that it tells the season's end.
	PostNotice PostKind = "notice"
)

// Post is news that a league has for its channel. It is rendered from the league as it stands
// when it is sent, and dropped if what it is about has gone by then, or if it has expired.
type Post struct {
	Kind       PostKind      `json:"kind"`
	Round      int           `json:"round,omitempty"`
	Table      int           `json:"table,omitempty"`
	Report     int           `json:"report,omitempty"`
	Tables     []int         `json:"tables,omitempty"`
	Players    []int         `json:"players,omitempty"`
	Accounts   []string      `json:"accounts,omitempty"`
	Moderators bool          `json:"moderators,omitempty"`
	Secret     bool          `json:"secret,omitempty"` // a notice for the channel that tells of results or ranks
	Season     bool          `json:"season,omitempty"`
	Text       phrase.Phrase `json:"text,omitzero"`
	Expires    time.Time     `json:"expires,omitzero"`
}

// Shared reports whether the post is standings or pairings that someone asked to have posted.
func (p Post) Shared() bool {
	return (p.Kind == PostPairings || p.Kind == PostStandings) && !p.Text.Empty()
}

// LogEntry is a line of the audit trail.
type LogEntry struct {
	At    time.Time
	Actor Member
	Text  phrase.Phrase
}

// HasCard reports whether a table has a message of its own, beyond its line in the pairings.
func (l *League) HasCard(t *Table) bool {
	return !t.Solo() && t.Kind != Logged && (t.Kind != InRound || l.Round(t.Round).Cards)
}
