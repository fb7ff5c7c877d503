package demo

import (
	"slices"
	"time"

	"podium/bot/sandbox"
)

// screen is all that one member sees in one channel. page/types.js describes it for the page.
type screen struct {
	Now      time.Time         `json:"now"`
	Server   string            `json:"server"`
	Viewer   string            `json:"viewer"`
	Channel  string            `json:"channel"`
	People   []person          `json:"people"`
	Places   []place           `json:"places"`
	Names    map[string]string `json:"names"` // of all that the viewer can see mentioned, by ID
	Messages []message         `json:"messages,omitempty"`
	Commands []sandbox.Command `json:"commands"`
}

type person struct {
	ID   string `json:"id"`
	Part string `json:"part"`
}

// place is a channel or a thread.
type place struct {
	ID     string `json:"id"`
	Parent string `json:"parent,omitempty"`
	Aside  bool   `json:"aside"` // a thread that is closed, or someone else's
	Unread bool   `json:"unread"`
	Pings  int    `json:"pings"`
}

type message struct {
	ID      string          `json:"id"`
	Author  string          `json:"author"`
	Bot     bool            `json:"bot"`
	SentAt  time.Time       `json:"sentAt"`
	Command string          `json:"command,omitempty"`
	Content string          `json:"content"`
	Embeds  []sandbox.Embed `json:"embeds,omitempty"`
	Rows    []sandbox.Row   `json:"rows,omitempty"`
	Files   []attachment    `json:"files,omitempty"`
	Private bool            `json:"private"`
	Pinned  bool            `json:"pinned"`
	Edited  bool            `json:"edited"`
	Pinged  bool            `json:"pinged"`
}

// screen also marks the channel as read.
func (d *Demo) screen(viewer *sandbox.Member, channel *sandbox.Channel) *screen {
	d.read[bookmark{viewer.ID, channel.ID}] = len(channel.Messages(nil))
	s := &screen{
		Now: d.rig.Now(), Server: d.guild.Name, Viewer: viewer.ID, Channel: channel.ID, Commands: viewer.Commands(channel),
		Names: map[string]string{d.organisers.ID: d.organisers.Name, d.guild.BotRole.ID: d.guild.BotRole.Name, d.guild.ID: "everyone"},
	}
	for _, member := range d.guild.Members() {
		s.Names[member.ID] = member.Name
		if !member.Bot {
			s.People = append(s.People, person{member.ID, d.part(member)})
		}
	}
	for _, parent := range d.guild.Channels() {
		for _, c := range withThreads(parent) {
			if c.VisibleTo(viewer) {
				s.Names[c.ID], s.Places = c.Name, append(s.Places, d.place(viewer, c))
			}
		}
	}
	for _, m := range channel.Messages(viewer) {
		s.Messages = append(s.Messages, message{
			ID: m.ID, Author: m.AuthorID, Bot: m.AuthorID == sandbox.BotID, SentAt: m.SentAt, Command: d.commands[m.ID],
			Content: m.Content, Embeds: m.Embeds, Rows: m.Rows, Files: attachments(m),
			Private: m.Ephemeral, Pinned: m.Pinned, Edited: m.Edits > 0, Pinged: d.pings(m, viewer),
		})
	}
	return s
}

func (d *Demo) part(member *sandbox.Member) string {
	switch {
	case member == d.moderator:
		return "moderator"
	case slices.Contains(d.samples, member):
		return "player"
	}
	return "newcomer"
}

func (d *Demo) place(viewer *sandbox.Member, c *sandbox.Channel) place {
	unread := c.Messages(nil)[d.read[bookmark{viewer.ID, c.ID}]:]
	p := place{ID: c.ID, Unread: len(unread) > 0}
	if c.Parent != nil {
		p.Parent, p.Aside = c.Parent.ID, c.Archived() || !slices.Contains(c.Members(), viewer)
	}
	for _, m := range unread {
		if d.pings(m, viewer) {
			p.Pings++
		}
	}
	return p
}

func (d *Demo) pings(m sandbox.Message, viewer *sandbox.Member) bool {
	return slices.Contains(m.Pinged, viewer.ID) || viewer == d.moderator && slices.Contains(m.PingedRoles, d.organisers.ID)
}
