package league

import (
	"time"

	"podium/league/phrase"
)

// PostKind is what a post is about.
type PostKind string

// The kinds of post, each with the fields of Post that it uses.
const (
	PostOpening       PostKind = "opening"        // the rules and the Join button
	PostInvitation    PostKind = "invitation"     // Accounts: last season's players
	PostPairings      PostKind = "pairings"       // Round
	PostTable         PostKind = "table"          // Table: its players and buttons, in a thread if Threaded
	PostReport        PostKind = "report"         // Report
	PostProposal      PostKind = "proposal"       // Table
	PostNoShow        PostKind = "no-show"        // Table, Players: the accused
	PostReminder      PostKind = "reminder"       // Round (0 in a playoff), Tables; to refresh, Text: the new deadline
	PostDispute       PostKind = "dispute"        // Table: calls the moderators
	PostOverdue       PostKind = "overdue"        // Tables: calls the moderators
	PostClosed        PostKind = "closed"         // Round, Tables: those that the deadline decided
	PostStandings     PostKind = "standings"      // Round: as it closed, or 0 for now; Text: who shared it
	PostLiveStandings PostKind = "live-standings" // the one message that follows the results
	PostBracket       PostKind = "bracket"        // the one message that follows the playoff
	PostFinal         PostKind = "final"          // the champion and the last table
	PostNotice        PostKind = "notice"         // Text, pinging Players or Moderators; in Table's thread if set
	PostCloseThread   PostKind = "close-thread"   // Thread
	PostRollCall      PostKind = "roll-call"      // Players: find out whether they are still in the server
)

// Post is an intent to tell the league's channel something. It is rendered from the league
// as it stands when it is sent, and dropped if what it is about has gone by then.
type Post struct {
	Kind       PostKind      `json:"kind"`
	Refresh    bool          `json:"refresh,omitempty"` // edit the earlier post on the same subject
	Round      int           `json:"round,omitempty"`
	Table      int           `json:"table,omitempty"`
	Report     int           `json:"report,omitempty"`
	Tables     []int         `json:"tables,omitempty"`
	Players    []int         `json:"players,omitempty"`
	Accounts   []string      `json:"accounts,omitempty"`
	Moderators bool          `json:"moderators,omitempty"`
	Threaded   bool          `json:"threaded,omitempty"`
	Thread     string        `json:"thread,omitempty"`
	Text       phrase.Phrase `json:"text,omitzero"`
	Expires    time.Time     `json:"expires,omitzero"`
}

// LogEntry is a line of the audit trail.
type LogEntry struct {
	At    time.Time
	Actor Member
	Text  phrase.Phrase
}
