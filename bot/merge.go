package bot

import (
	"cmp"
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/people"
	"podium/league/phrase"
)

func mergePeople(r *request) (none discord.Message, err error) {
	d, err := r.directory()
	if err != nil {
		return none, err
	}
	taker, err := r.known(d, "into")
	if err != nil {
		return none, err
	}
	giver, err := r.known(d, "player", taker.Key)
	if err != nil {
		return none, err
	}
	if giver.Account != "" && taker.Account == "" { // the one account stays
		giver, taker = taker, giver
	}
	return r.merge(giver, taker, phrase.Say("Merge them"))
}

// linkInCircuit is a merge of someone in a circuit's table into a member.
func linkInCircuit(r *request) (none discord.Message, err error) {
	member, err := r.member("user")
	if err != nil {
		return none, err
	}
	c, table, err := r.findTable()
	if err != nil {
		return none, err
	}
	at, err := r.person(table.People(), "player", member.Key())
	if at < 0 {
		return none, cmp.Or(err, refuseStranger(c.Name))
	}
	d, err := r.directory()
	if err != nil {
		return none, err
	}
	giver, taker := d.ByKey(table.Rows[at].Key), cmp.Or(d.ByKey(member.Key()), &people.Known{})
	if giver == nil { // someone else has just merged them
		return none, refuseStranger(c.Name)
	}
	taker.Person = league.PersonOf(member)
	return r.merge(giver, taker, phrase.Say("Link them"))
}

// merge makes two people one, once the caller has been told what that changes.
func (r *request) merge(giver, taker *people.Known, yes phrase.Phrase) (discord.Message, error) {
	switch {
	case giver.Key == taker.Key:
		return refuse("Those are one person already: %s.", taker)
	case taker.Former():
		return refuse("%s has been forgotten, so no name can be merged into them. To have %s forgotten too, use `/forget player`.", taker, giver)
	case len(giver.Rolls) == 0:
		return refuse("%s has no record in this server, so there is nothing to merge.", giver)
	}
	err := r.giveRecords(giver.Person, taker.Person, func() error { return r.confirm(yes, view.MergeQuestion(giver, taker)) })
	return r.view.Say("%s is now %s, in all of this server's leagues. `/player split` takes that back.", view.Told(giver.Member), view.Told(taker.Member)), err
}

// giveRecords gives all that is one person's to another, if no league rules that out and the caller agrees.
func (r *request) giveRecords(giver, taker league.Person, agree func() error) error {
	into := map[string]league.Person{giver.Key: taker}
	return r.heavy.Do(r.ctx, r.asker(), func() error {
		clashes, err := r.Store.Clashes(r.ctx, r.in.GuildID, into)
		if err = cmp.Or(err, clashes[giver.Key]); err != nil {
			return err
		}
		if err := agree(); err != nil {
			return err
		}
		return r.Store.Merge(r.ctx, r.write(), r.in.GuildID, into, nil)
	})
}

// renamePerson is a merge into a name that is nobody's.
func renamePerson(r *request) (none discord.Message, err error) {
	d, err := r.directory()
	if err != nil {
		return none, err
	}
	person, err := r.known(d, "player")
	if err != nil {
		return none, err
	}
	renamed := league.PersonOf(league.Member{Name: phrase.OneLine(r.text("name"))})
	if unmention(renamed.Name) != renamed.Name {
		return refuse("That is a member of this server. `/player merge` gives them the records of %s.", person)
	}
	if err := d.CheckRename(person, renamed.Member); err != nil {
		return none, err
	}
	err = r.giveRecords(person.Person, renamed, func() error { return nil })
	return r.view.Say("%s is now called %s, in all of this server's leagues. The old name still finds them.", person, renamed), err
}

// formerNameOption is one that only buttons set: which of a person's merges to take back.
const formerNameOption = "former-name"

func splitPerson(r *request) (none discord.Message, err error) {
	d, err := r.directory()
	if err != nil {
		return none, err
	}
	person, err := r.known(d, "player")
	if err != nil {
		return none, err
	}
	name, err := r.formerName(person)
	if err != nil {
		return none, err
	}
	if err := r.confirm(phrase.Say("Split them"), view.SplitQuestion(person, name)); err != nil {
		return none, err
	}
	err = r.heavy.Do(r.ctx, r.asker(), func() error { return r.Store.Split(r.ctx, r.write(), r.in.GuildID, person.Key, name) })
	return r.view.Say("%s and %s are two players again.", view.Told(name), view.Told(person.Member)), err
}

// formerName settles who is to be split off a person: the one who was named, or the only one, or else it asks.
func (r *request) formerName(person *people.Known) (none league.Member, err error) {
	names := person.OtherNames()
	if len(names) == 0 {
		return none, phrase.Refuse("Nobody has been merged or linked into %s, so there is nothing to take back.", person)
	}
	if named := league.Called(cmp.Or(r.text(formerNameOption), r.text("player")), slices.Values(names), league.PersonOf); len(named) == 1 {
		return named[0], nil
	}
	if len(names) == 1 && r.text(formerNameOption) == "" {
		return names[0], nil
	}
	which := question{text: phrase.Say("Who is to be split off %s?", person), cancellable: true}
	for _, name := range names[:min(len(names), mostAnswers)] {
		which.answers = append(which.answers, option(view.Told(name), formerNameOption, league.PersonOf(name).PersonID()))
	}
	return none, which
}
