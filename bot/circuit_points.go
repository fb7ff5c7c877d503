package bot

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
	"podium/storage"
)

const clearPoints = "clear"

func giveCircuitPoints(r *request) (none discord.Message, err error) {
	points, isNumber := circuit.ParsePoints(r.text("points"))
	if !isNumber && phrase.Lower(r.text("points")) != clearPoints {
		return refuse("points takes a number such as 3, -1 or 0.5, up to %s either way; "+
			"or clear, to take back all that the player has had by hand.", circuit.MaxPoints)
	}
	c, table, err := r.findTable()
	if err != nil {
		return none, err
	}
	at, err := r.person(table.People(), r.text("player"))
	award := circuit.Award{Points: points, Reason: phrase.OneLine(r.text("reason"))}
	switch {
	case err != nil:
	case !isNumber && (at < 0 || len(table.Rows[at].Awards) == 0):
		return refuse("That player has had no points by hand in %s.", c.Name)
	case !isNumber:
		return r.clearCircuitPoints(c, &table.Rows[at])
	case at >= 0 && points == 0:
		return refuse("%s is in the table already, so 0 points would change nothing.", table.Rows[at].Person)
	case at >= 0:
		award.Member = table.Rows[at].Known
	default:
		award.Member, err = r.newcomer(c, r.text("player"))
	}
	if err != nil {
		return none, err
	}
	return r.view.Awarded(c.Name, award), r.Store.Award(r.ctx, r.write(), c.ID, award)
}

func (r *request) clearCircuitPoints(c storage.Circuit, row *circuit.Row) (discord.Message, error) {
	var sum recap.Points
	for _, award := range row.Awards {
		sum += award.Points
	}
	ask := phrase.Say("Take back all that %s has had by hand in %s? It comes to %s.", row.Person, c.Name, sum.Signed())
	if err := r.confirm(phrase.Say("Take them back"), ask); err != nil {
		return discord.Message{}, err
	}
	return r.view.Say("%s has no points by hand in **%s** now.", row.Person, c.Name), r.Store.ClearAwards(r.ctx, r.write(), c.ID, row.Person)
}

// newcomer is someone who is not in a circuit's table yet: a member who is mentioned, or else a name.
func (r *request) newcomer(c storage.Circuit, text string) (league.Member, error) {
	switch name := phrase.OneLine(text); {
	case r.meansCaller(text):
		return memberOf(r.in.Caller), nil
	case unmention(text) != text:
		user, err := r.Discord.Member(r.ctx, r.in.GuildID, unmention(text))
		if err == nil && (!user.Member || user.Bot) {
			err = phrase.Refuse("That is no person in this server. Mention a member, or type a name.")
		}
		return memberOf(user), err
	case phrase.Plain(name) == "" || utf8.RuneCountInString(name) > league.MaxNameLength || strings.HasPrefix(name, recap.HandlePrefix):
		return league.Member{}, refuseStranger(c.Name)
	default:
		ask := phrase.Say("Nobody in %s is called %s. Add them to its table under that name? A member is better mentioned, as @name.",
			c.Name, name)
		return league.Member{Name: name}, r.confirm(phrase.Say("Add them"), ask)
	}
}

// linkInCircuit moves one person's records to a member, in each of a circuit's leagues.
func linkInCircuit(r *request) (none discord.Message, err error) {
	to, err := r.member("user")
	if err != nil {
		return none, err
	}
	c, table, err := r.findTable()
	if err != nil {
		return none, err
	}
	at, err := r.person(table.People(), r.text("player"))
	if at < 0 {
		return none, cmp.Or(err, refuseStranger(c.Name))
	}
	row := &table.Rows[at]
	if row.Account == to.Account {
		return refuse("That record already belongs to %s.", to)
	}
	for _, result := range row.Results {
		if slices.ContainsFunc(result.Event.Players, func(p recap.Player) bool { return p.Account == to.Account && p.Played }) {
			return refuse("%s and %s both played in %s, and two records cannot be merged.", row.Person, to, result.Event.Name)
		}
	}
	ask := phrase.Say("Give the record of %s in %s {event|events} of %s to %s?", row.Person, len(row.Results), c.Name, to)
	if err := r.confirm(phrase.Say("Link them"), ask); err != nil {
		return none, err
	}
	for _, result := range row.Results {
		entrant := 1 + slices.IndexFunc(result.Event.Players, func(p recap.Player) bool { return p.Key == row.Key })
		if err := r.editInTurn(result.Event.League, func(e *league.Edit) error { return roster.Link(e, e.Entrant(entrant), to) }); err != nil {
			return none, err
		}
	}
	return r.view.Say("The record of %s in **%s** now belongs to %s.",
		row.Person, c.Name, to), r.Store.MoveAwards(r.ctx, r.write(), c.ID, row.Known, to)
}
