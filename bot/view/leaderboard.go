package view

import (
	"slices"
	"strconv"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/phrase"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
)

// leaderboard is a circuit's table with what it takes to show it.
type leaderboard struct {
	Writer

	*circuit.Board
	id   int64
	mine int // the viewer's index in Rows, or -1
}

// Leaderboard is a page of a circuit's table. Page 0 is that of the viewer, who is an account.
func (w Writer) Leaderboard(id int64, b *circuit.Board, viewer string, page int) discord.Message {
	s := leaderboard{w, b, id, slices.IndexFunc(b.Rows, func(row circuit.Row) bool { return row.Key == viewer })}
	p := w.turnTo(page, len(b.Rows), s.perPage(), s.mine)
	var actions []discordgo.Button
	if s.mine >= 0 {
		actions = append(actions, button(w.label("My points"), discordgo.PrimaryButton, ShowCircuitPoints, 0, int(id)))
	}
	return p.finishFor(s.list(p.from, p.to).page(), ShowLeaderboard, 0, int(id), actions)
}

// LeaderboardPost is the top of the table, for the circuit's home channel.
func (w Writer) LeaderboardPost(id int64, b *circuit.Board) discord.Message {
	s := leaderboard{w, b, id, -1}
	shown := min(s.perPage(), len(b.Rows))
	list := s.list(0, shown)
	if rest := len(b.Rows) - shown; rest > 0 {
		list.items = append(list.items, w.say("…and %s more", rest))
	}
	m := list.page()
	m.Rows = rows(
		button(w.label("My row"), discordgo.PrimaryButton, ShowLeaderboard, 0, int(id), 0),
		button(w.label("My points"), discordgo.SecondaryButton, ShowCircuitPoints, 0, int(id)))
	return m
}

// perPage fits a message even with the longest names.
func (s leaderboard) perPage() int {
	if len(s.Rules.Tiebreakers) > 4 {
		return 10
	}
	return 16
}

func (s leaderboard) list(from, to int) listing {
	list := listing{Writer: s.Writer, title: titled(s.Name, s.label("Leaderboard")), head: s.Phrase(s.Moment()), colour: amber}
	if s.mine >= 0 {
		list.head = lines(list.head, s.ownPlace(s.Rows[s.mine].Rank))
	}
	for _, rule := range s.Rules.Sentences() {
		list.foot = lines(list.foot, "-# "+s.Phrase(rule))
	}
	shown := s.Rows[from:to]
	if len(shown) == 0 {
		return list
	}
	g := s.grid(shown)
	list.columns, list.foot = g.heading(), lines(s.say("-# Ev: Events played"), list.foot)
	for i, row := range shown {
		player := Text(row.Name)
		if from+i == s.mine {
			player = "**" + player + "**"
		}
		item := g.line(i, player, textWidth(row.Name), from+i == s.mine)
		if row.Rank == 0 && (i == 0 || shown[i-1].Rank != 0) {
			item = lines(s.say("**Unranked: under %s {event|events}**", s.Rules.MinEvents), item)
		}
		list.items = append(list.items, item)
	}
	return list
}

func (s leaderboard) grid(shown []circuit.Row) grid {
	columns := []gridColumn{{"#"}, {s.label("Pts")}, {s.label("Ev")}}
	for _, t := range s.Rules.Tiebreakers {
		if t.Key != circuit.EventsKey {
			columns = append(columns, gridColumn{s.Printer.Text(t.Heading)})
		}
	}
	for _, row := range shown {
		cells := []string{strconv.Itoa(row.Rank), row.Points.String(), strconv.Itoa(row.Events)}
		if row.Rank == 0 {
			cells[0] = noRank
		}
		for step, t := range s.Rules.Tiebreakers {
			if t.Key != circuit.EventsKey {
				cells = append(cells, strconv.Itoa(row.Values[step]))
			}
		}
		for i, cell := range cells {
			columns[i] = append(columns[i], cell)
		}
	}
	return newGrid(columns, len(s.Rows), func(row int) int { return textWidth(s.Rows[row].Name) })
}

func (s leaderboard) ownPlace(rank int) string {
	if rank == 0 {
		return s.say("You are **unranked**.")
	}
	return s.say("You are **%s**.", phrase.Ordinal(rank))
}

func (w Writer) circuitTotal(row *circuit.Row) string {
	points := pointsWord(row.Points)
	if row.Rank == 0 {
		return w.say("**%s** is **unranked** with **%s** from %s {event|events}.", row.Person, points, row.Events)
	}
	return w.say("**%s** is **%s** with **%s** from %s {event|events}.", row.Person, phrase.Ordinal(row.Rank), points, row.Events)
}

// CircuitPoints writes out the total of the row at an index, event by event.
func (w Writer) CircuitPoints(id int64, b *circuit.Board, at int) discord.Message {
	const mostTerms = 40
	row := &b.Rows[at]
	head := lines(w.circuitTotal(row), w.sentences(b.Verdicts(at)))
	var counts []phrase.Phrase
	for step, t := range b.Rules.Tiebreakers {
		counts = append(counts, phrase.Say("%s: %s", t.Name, row.Values[step]))
	}
	foot := ""
	if len(counts) > 0 {
		foot = w.say("**Tiebreakers**\n%s", phrase.Join(" · ", counts...))
	}
	var text string
	for most := mostTerms; most > 1; most /= 2 {
		text = paragraphs(head, w.working(row.Arithmetic(most)), foot)
		if discord.Length(text) <= discord.MaxEmbedDescription && elements(text) <= textElements {
			break
		}
	}
	page := at/leaderboard{Writer: w, Board: b}.perPage() + 1
	return card(titled(b.Name, row.Name), text, amber,
		button(w.label("Leaderboard"), discordgo.SecondaryButton, ShowLeaderboard, 0, int(id), page))
}

func pointsWord(points recap.Points) phrase.Phrase {
	if points >= 0 && points%recap.Point == 0 {
		return phrase.Say("%s {point|points}", int(points/recap.Point))
	}
	return phrase.Say("%s points", points)
}

// Awarded is the reply to points by hand.
func (w Writer) Awarded(name string, a circuit.Award) discord.Message {
	switch {
	case a.Points > 0:
		return w.Say("%s gets %s in **%s**.", a.Member, pointsWord(a.Points), name)
	case a.Points < 0:
		return w.Say("%s loses %s in **%s**.", a.Member, pointsWord(-a.Points), name)
	}
	return w.Say("%s is listed in **%s**.", a.Member, name)
}

// Filed is the reply to a file that has been added to a circuit.
func (w Writer) Filed(l *league.League, file sheet.Reading) discord.Message {
	head := w.say("Added **%s** to **%s**: %s {player|players}, scored as %s. It is kept as a finished league.",
		l.Name, l.Circuit(), listedIn(l), phrase.Key(l.Settings().Preset))
	next := w.say("`/leaderboard` shows the table.")
	if len(l.Linkable()) > 0 {
		next += " " + w.say("A name is a person of its own until `/circuit link` gives it to a member.")
	}
	return w.withReading(head, file, next)
}

// CircuitSettings shows a circuit's rules and its leagues, for those who manage it.
func (w Writer) CircuitSettings(name, home string, rules *circuit.Rules, events []*recap.Recap) discord.Message {
	const mostEvents = 15
	all := []string{w.say("Home: %s", markup("<#"+home+">"))}
	for _, setting := range circuit.Settings() {
		all = append(all, w.say("**%s**: %s", setting.Key, clip(setting.Value(rules), fieldSize))+"\n-# "+w.Phrase(setting.Help))
	}
	listed := []string{w.say("**%s {league|leagues}**", len(events))}
	for _, event := range slices.Backward(recap.InOrder(events)) {
		if len(listed) > mostEvents {
			listed = append(listed, w.say("…and %s more", len(events)-mostEvents))
			break
		}
		listed = append(listed, Text(event.Name))
	}
	return card(titled(name, w.label("Circuit")), paragraphs(lines(all...), lines(listed...)), amber)
}

// CircuitTrouble tells those who manage a circuit what keeps its table or its post from being whole.
func (w Writer) CircuitTrouble(home string, leftOut []*recap.Recap, undelivered bool) (note string) {
	const mostNamed = 5
	channel := markup("<#" + home + ">")
	var named []phrase.Phrase
	for _, event := range leftOut[:min(len(leftOut), mostNamed)] {
		named = append(named, phrase.Say("%s", event.Name))
	}
	if len(leftOut) > mostNamed {
		named = append(named, phrase.Say("and %s more", len(leftOut)-mostNamed))
	}
	if len(named) > 0 {
		note = w.say("Left out, as not everyone who sees %s can see their channels: %s. "+
			"`/league move` or `/circuit set channel` puts that right.", channel, phrase.List(phrase.Commas, named))
	}
	if undelivered {
		note = lines(note, w.say("I could not post the table in %s. "+
			"Allow me to send messages and embed links there, or choose another with `/circuit set channel`.", channel))
	}
	return note
}

// WithRescoring heads a circuit's post with the setting that has rescored its table, unless that is empty.
func (w Writer) WithRescoring(post discord.Message, setting string) discord.Message {
	if setting != "" {
		post.Content = lines(w.say("A moderator changed %s, so the whole table is rescored.", phrase.Key(setting)), post.Content)
	}
	return post
}
