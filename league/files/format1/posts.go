package format1

import (
	"fmt"
	"strings"
	"time"

	"podium/league"
	"podium/league/phrase"
)

// Post is news that was waiting to be sent or, with Refresh, an edit.
type Post struct {
	Kind       string        `json:"kind"`
	Refresh    bool          `json:"refresh"`
	Round      int           `json:"round"`
	Table      int           `json:"table"`
	Report     int           `json:"report"`
	Tables     []int         `json:"tables"`
	Players    []int         `json:"players"`
	Accounts   []string      `json:"accounts"`
	Moderators bool          `json:"moderators"`
	Threaded   bool          `json:"threaded"`
	Thread     string        `json:"thread"`
	Text       phrase.Phrase `json:"text"`
	Expires    time.Time     `json:"expires"`
}

// Subject is what the post's messages were remembered under, such as "report:12".
func (p *Post) Subject() string {
	subject := p.Kind
	if id := max(p.Table, p.Report, p.Round); id != 0 {
		subject += fmt.Sprint(":", id)
	}
	if p.Kind == "no-show" && len(p.Players) > 0 {
		subject += fmt.Sprint(":", p.Players[0])
	}
	return subject
}

// PostOn is the reverse of Subject.
func PostOn(subject string) *Post {
	var p Post
	var id, accused int
	_, _ = fmt.Sscan(strings.ReplaceAll(subject, ":", " "), &p.Kind, &id, &accused) // most have fewer parts
	switch p.Kind {
	case "pairings", "reminder":
		p.Round = id
	case "report":
		p.Report = id
	case "no-show":
		p.Table, p.Players = id, []int{accused}
	default:
		p.Table = id
	}
	return &p
}

// IsNews reports whether the post has something to tell, and is no upkeep of messages or threads.
func (p *Post) IsNews() bool {
	return !p.Refresh && p.Kind != "live-standings" && p.Kind != "close-thread" && p.Kind != "roll-call"
}

// ConvertPost gives what a post says of the converted league as today's posts. One about a report that has gone has none.
func (l *League) ConvertPost(p *Post, today *league.League) []league.Post {
	post := league.Post{
		Kind: league.PostKind(p.Kind), Round: p.Round, Table: p.Table, Tables: p.Tables, Players: p.Players,
		Accounts: p.Accounts, Moderators: p.Moderators, Text: p.Text, Expires: p.Expires,
	}
	switch p.Kind {
	case "opening", "invitation", "pairings", "table", "dispute", "overdue", "closed", "standings", "live-standings", "bracket", "final",
		"notice":
	case "proposal":
		post.Kind, post.Expires = league.PostOffer, time.Time{}
	case "no-show":
		post.Kind = league.PostNoShow
	case "report":
		return l.reportPost(p.Report, today)
	case "reminder":
		return reminders(post, today)
	default:
		return nil
	}
	return []league.Post{post}
}

func (l *League) reportPost(id int, today *league.League) []league.Post {
	t := today.Table(stated(l.report(id)).Table)
	if t == nil || t.Report(id) == nil {
		return nil
	}
	return []league.Post{{Kind: league.PostReport, Table: t.ID, Report: id, Text: today.RecordOf(t, t.Report(id))}}
}

// reminders gives each table with a card a reminder of its own.
func reminders(all league.Post, today *league.League) (posts []league.Post) {
	if r := today.Round(all.Round); r != nil && !r.Cards && len(all.Tables) > 0 {
		return []league.Post{all}
	}
	for _, id := range all.Tables {
		posts = append(posts, league.Post{Kind: league.PostReminder, Table: id, Expires: all.Expires})
	}
	return posts
}
