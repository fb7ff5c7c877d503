package view

import (
	"strconv"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league/phrase"
	"podium/league/shown/board"
	"podium/league/shown/stats"
)

const (
	talliesPerPage = 12
	fewTallies     = 6  // in each list of a career
	shortName      = 60 // of a deck, which may be a link
)

var playedOnly = phrase.Say("-# Byes, forfeits and missed rounds are left out, and so is whatever a league still hides.")

// Overview is a page of a server's wins by deck, with its wins by seat on the first.
func (w Writer) Overview(o stats.Overview, page int) discord.Message {
	mine := []discordgo.Button{button(w.label("My stats"), discordgo.PrimaryButton, ShowCareer, 0)}
	if o.Leagues == 0 {
		return w.Say("There are no results to count yet, in the leagues that you can see.")
	}
	p := w.turnTo(page, len(o.Decks), talliesPerPage, -1)
	parts := []string{
		w.say("%s {game|games} in %s {league|leagues}", o.Games, o.Leagues),
		w.tallies(phrase.Say("Wins by deck"), o.Decks[p.from:p.to], len(o.Decks)),
	}
	if len(o.Decks) == 0 {
		parts[1] = w.say("No deck is on show yet. Players name theirs with `/deck`.")
	}
	for _, seating := range o.Seats {
		if p.number == 1 {
			parts = append(parts, w.working(w.seatWorking(seating)))
		}
	}
	return p.finishFor(card(w.label("Statistics"), paragraphs(append(parts, w.Phrase(playedOnly))...), blue), ShowStats, 0, 0, mine)
}

func (w Writer) seatWorking(seating stats.Seating) board.Working {
	games := seating[0].Games()
	sum := board.Working{Title: phrase.Say("**Wins by seat in pods of %s** · %s {game|games}", len(seating), games)}
	if len(seating) == 2 {
		sum.Title = phrase.Say("**Wins by seat in 1v1** · %s {game|games}", games)
	}
	for i, seat := range seating {
		cells := []string{w.label("Seat %s", i+1), percent(seat)}
		sum.Terms = append(sum.Terms, board.Term{Figures: cells, Remark: phrase.Say("%s {win|wins}", seat.Wins)})
	}
	return sum
}

func percent(t stats.Tally) string { return strconv.Itoa(t.Percent()) + "%" }

func recordOf(t stats.Tally) string { return board.Record(t.Wins, t.Losses, t.Draws) }

// tallies lists some of so many records, each with the games behind it. It is empty without any.
func (w Writer) tallies(title phrase.Phrase, shown []stats.Tally, all int) string {
	if len(shown) == 0 {
		return ""
	}
	sum := board.Working{Title: phrase.Say("**%s**", title)}
	sum.Columns = []phrase.Phrase{phrase.Say("Games"), phrase.Say("W-L-D"), phrase.Say("Won")}
	if all > len(shown) {
		sum.Title = phrase.Say("%s · %s of %s", sum.Title, len(shown), all)
	}
	for _, t := range shown {
		cells := []string{strconv.Itoa(t.Games()), recordOf(t), percent(t)}
		sum.Terms = append(sum.Terms, board.Term{Figures: cells, Remark: phrase.Say("%s", clip(t.Name, shortName))})
	}
	return w.working(sum)
}

func (w Writer) topTallies(title phrase.Phrase, all []stats.Tally) string {
	return w.tallies(title, all[:min(len(all), fewTallies)], len(all))
}

// Career is one person's statistics.
func (w Writer) Career(c stats.Career) discord.Message {
	head := w.say("**%s** in %s {league|leagues}", recordOf(c.Record), c.Leagues)
	if c.Record.Games() > 0 {
		head = w.say("**%s** in %s {league|leagues}, %s won", recordOf(c.Record), c.Leagues, percent(c.Record))
	}
	form := func(format phrase.Phrase, f stats.Form) string {
		if f.Games() == 0 {
			return ""
		}
		return w.say("%s: rated **%s** after %s {game|games}, %s", format, f.Rating, f.Games(), recordOf(f.Tally))
	}
	titles := []string{w.say("No title yet.")}
	if len(c.Titles) > 0 {
		titles[0] = w.say("🏆 **%s {title|titles}**", len(c.Titles))
	}
	for _, name := range c.Titles[:min(len(c.Titles), fewTallies)] {
		titles = append(titles, Text(clip(name, shortName)))
	}
	if rest := len(c.Titles) - fewTallies; rest > 0 {
		titles = append(titles, w.say("…and %s more", rest))
	}
	opponents := w.topTallies(phrase.Say("Most met"), c.Opponents)
	if c.Pods.Games() > 0 && opponents != "" {
		opponents = lines(opponents, w.say("-# Against one player, a pod that neither won is a draw."))
	}
	return card(w.label("%s · Statistics", c.Name), paragraphs(
		lines(head, form(phrase.Say("1v1"), c.Duels), form(phrase.Say("Pods"), c.Pods)), lines(titles...),
		w.topTallies(phrase.Say("Decks"), c.Decks), opponents, w.Phrase(playedOnly),
	), blue, button(w.label("Decks and seats"), discordgo.SecondaryButton, ShowStats, 0))
}

// Rivalry is two people's head to head.
func (w Writer) Rivalry(r stats.Rivalry) discord.Message {
	if len(r.Latest) == 0 {
		return w.Say("%s and %s have not met, in the leagues that you can see.", r.Player, r.Versus)
	}
	var parts []string
	if d := r.Duels; d.Games() > 0 {
		parts = append(parts, w.say("**1v1** · %s {game|games}\n%s won **%s**, %s won **%s**, and %s drawn.",
			d.Games(), r.Player, d.Wins, r.Versus, d.Losses, d.Draws))
	}
	if p := r.Pods; p.Games() > 0 {
		parts = append(parts, w.say("**Pods** · %s {game|games} together\n%s won **%s**, %s won **%s**, and neither won %s.",
			p.Games(), r.Player, p.Wins, r.Versus, p.Losses, p.Draws))
	}
	latest := []string{w.say("**Latest**")}
	for _, m := range r.Latest[:min(len(r.Latest), fewTallies)] {
		outcome := phrase.Say("neither won")
		if m.Outcome.Wins > 0 {
			outcome = phrase.Say("%s won", r.Player)
		} else if m.Outcome.Losses > 0 {
			outcome = phrase.Say("%s won", r.Versus)
		}
		latest = append(latest, w.say("%s: %s", clip(m.League, shortName), outcome))
	}
	return card(w.label("%s vs %s", r.Player, r.Versus), paragraphs(append(parts, lines(latest...), w.Phrase(playedOnly))...), blue)
}
