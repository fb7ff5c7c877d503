package view

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// phoneWidth is how many characters fit on a line of an embed on a phone.
const phoneWidth = 34

// listing is a list with a head and a foot, all escaped, that may need several embeds or messages.
type listing struct {
	Writer

	title      string // not escaped
	head, foot string
	columns    string // repeated at the top of every embed
	items      []string
	colour     int
}

// titled is the title of a card about a league or a circuit.
func titled(name, label string) string { return name + " · " + label }

// The room that a listing leaves in a message for a footer, and for the line that says who shared it.
const (
	reservedLength   = 64
	reservedElements = 4
)

// messages lays the listing out in as few messages as hold it, never splitting an item.
func (s listing) messages() []discord.Message {
	first := embed(s.title, "", s.colour)
	all := []discord.Message{{Embeds: []*discordgo.MessageEmbed{first}}}
	parts := s.items
	if s.foot != "" {
		parts = append(slices.Clip(parts), "\n"+s.foot)
	}
	text := fit(paragraphs(s.head, s.columns), discord.MaxEmbedDescription, textElements)
	if s.head != "" && s.columns == "" && len(s.items) > 0 {
		text += "\n"
	}
	body, used := []string{text}, discord.Length(text)
	room := discord.MaxEmbedTotal - reservedLength - discord.Length(first.Title)
	budget := maxElements - reservedElements - elements(first.Title) - elements(text)
	fill := func() *discord.Message {
		m := &all[len(all)-1]
		m.Embeds[len(m.Embeds)-1].Description = strings.TrimSpace(strings.Join(body, "\n"))
		return m
	}
	for i, part := range parts {
		part = fit(part, discord.MaxEmbedDescription, textElements)
		length, cost := discord.Length(part)+1, elements(part)
		if used+length > min(room, discord.MaxEmbedDescription) || cost > budget {
			m, next, heading := fill(), &discordgo.MessageEmbed{Color: s.colour}, s.columns
			if i == len(s.items) {
				heading = ""
			}
			room -= used
			body, used, cost = []string{heading}, discord.Length(heading), cost+elements(heading)
			if used+length <= room && cost <= budget {
				m.Embeds = append(m.Embeds, next)
			} else {
				all = append(all, discord.Message{Embeds: []*discordgo.MessageEmbed{next}})
				room, budget = discord.MaxEmbedTotal-reservedLength, maxElements-reservedElements
			}
		}
		body, used, budget = append(body, part), used+length, budget-cost
	}
	fill()
	if len(all) > 1 {
		for i := range all {
			setFooter(&all[i], s.label("Part %s of %s", i+1, len(all)))
		}
	}
	return all
}

// squeezed is messages for a listing that is meant to be one. Its emoji become plain text before a second message is begun.
func (s listing) squeezed() []discord.Message {
	if all := s.messages(); len(all) == 1 {
		return all
	}
	s.head, s.items = plainEmoji(s.head), slices.Clone(s.items)
	for i, item := range s.items {
		s.items[i] = plainEmoji(item)
	}
	return s.messages()
}

// page is a listing that is short enough for one message.
func (s listing) page() discord.Message { return s.squeezed()[0] }

// spacedItems puts an empty line between a listing's items.
func spacedItems(items []string) []string {
	for i := 1; i < len(items); i++ {
		items[i] = "\n" + items[i]
	}
	return items
}

func setFooter(m *discord.Message, footer string) {
	m.Embeds[len(m.Embeds)-1].Footer = &discordgo.MessageEmbedFooter{Text: footer}
}

// pager is one page of a list.
type pager struct {
	Writer

	number, pages int
	from, to      int // the items on the page
	mine          int // the page of the viewer's item, or 0
}

// turnTo opens a page, or the nearest that there is. Page 0 is that of the item at index mine, which may be -1.
func (w Writer) turnTo(page, items, perPage, mine int) pager {
	p := pager{Writer: w, pages: max(1, (items+perPage-1)/perPage), mine: (mine + perPage) / perPage}
	if page == 0 {
		page = p.mine
	}
	p.number = min(max(page, 1), p.pages)
	p.from = (p.number - 1) * perPage
	p.to = min(p.from+perPage, items)
	return p
}

// finish gives a page its number and the buttons that turn it, above some more.
func (p pager) finish(m discord.Message, verb Verb, l *league.League, round int, more ...[]discordgo.Button) discord.Message {
	return p.finishFor(m, verb, l.ID, round, more...)
}

// finishFor is finish for a list of any league, or of none. Its buttons carry a subject, and then the page.
func (p pager) finishFor(m discord.Message, verb Verb, league int64, subject int, more ...[]discordgo.Button) discord.Message {
	var turns []discordgo.Button
	turn := func(label string, page int) {
		page = min(max(page, 1), p.pages)
		b := button(label, discordgo.SecondaryButton, verb, league, subject, page, len(turns)) // the last number keeps the ids apart
		b.Disabled = page == p.number
		turns = append(turns, b)
	}
	if p.pages > 1 {
		setFooter(&m, p.label("Page %s of %s", p.number, p.pages))
		if p.pages > 2 {
			turn(p.label("First"), 1)
		}
		turn("◀", p.number-1)
		turn("▶", p.number+1)
		if p.pages > 2 {
			turn(p.label("Last"), p.pages)
			if p.mine != 0 {
				turn(p.label("Me"), p.mine)
			}
		}
	}
	m.Rows = append(rows(turns...), rows(slices.Concat(more...)...)...)
	return m
}

// roundSteps are the buttons to the rounds on either side of one.
func (w Writer) roundSteps(verb Verb, l *league.League, round int) []discordgo.Button {
	var steps []discordgo.Button
	if l.Round(round-1) != nil {
		steps = append(steps, button(w.label("◀ Round %s", round-1), discordgo.SecondaryButton, verb, l.ID, round-1, 0))
	}
	if l.Round(round+1) != nil {
		steps = append(steps, button(w.label("Round %s ▶", round+1), discordgo.SecondaryButton, verb, l.ID, round+1, 0))
	}
	return steps
}

// refuseRound says which rounds there are.
func (w Writer) refuseRound(l *league.League, round int) error {
	if l.LastRound() == 0 {
		return phrase.Refuse("%s has no rounds yet. Leave the round out.", l.Name)
	}
	return phrase.Refuse("There is no round %s. The latest is round %s; leave the round out to see it.", round, l.LastRound())
}

// viewerMark points at the viewer's own line.
func (w Writer) viewerMark() string { return " ◀ " + w.say("you") }
