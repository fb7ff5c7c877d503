package bot

import (
	"cmp"
	"strings"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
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
	at, err := r.person(table.People(), "player")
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

// newcomer is someone who is not in a circuit's table yet: a member who is mentioned, or else whom a name means.
func (r *request) newcomer(c storage.Circuit, text string) (league.Member, error) {
	if member, err := r.mentioned(text); err != nil || member.Account != "" {
		return member, err
	}
	name := league.Member{Name: phrase.OneLine(text)}
	if phrase.Plain(name.Name) == "" || strings.HasPrefix(name.Name, league.PersonIDPrefix) {
		return name, refuseStranger(c.Name)
	}
	d, err := r.directory()
	if err = cmp.Or(err, league.CheckName(phrase.Say("the player"), name.Name)); err != nil {
		return name, err
	}
	who, err := r.identify(d, []league.Member{name})
	if person, goesByAnother := who[name.Key()]; goesByAnother || err != nil {
		return person.Member, err
	}
	if known := d.ByKey(name.Key()); known != nil {
		return known.Member, nil
	}
	ask := phrase.Say("Nobody in %s is called %s. Add them to its table under that name? A member is better mentioned, as @name.", c.Name, name)
	return name, r.confirm(phrase.Say("Add them"), ask)
}
