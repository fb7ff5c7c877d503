package bot

import (
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/internal/lists"
	"podium/league"
	"podium/league/people"
	"podium/league/phrase"
	"podium/league/restore"
)

// directory knows the people of the leagues and circuits that the caller may see, and nobody else.
func (r *request) directory() (*people.Directory, error) {
	rolls, err := r.Store.Rolls(r.ctx, r.in.GuildID)
	insider := func(roll *people.Roll) bool {
		return r.moderates(0) || slices.Contains(r.in.Roles, roll.ModRole) || slices.ContainsFunc(roll.Records, func(record people.Record) bool {
			return record.Account == r.in.Caller.ID && slices.Contains(playing, record.Status)
		})
	}
	return people.Open(inSight(r, rolls, r.trust(), func(roll *people.Roll) string { return roll.Channel }, insider)), err
}

// meansCaller reports whether the text of an option stands for whoever gave it, as one that is left out does.
func (r *request) meansCaller(text string) bool {
	return text == "" || strings.EqualFold(text, "me") || unmention(text) == r.in.Caller.ID
}

// person finds whom an option names among some people, and asks if it may be several. It gives -1 if it is none of them.
// Of several, it is not one whom the command names already, whose keys are given.
func (r *request) person(shown []league.Person, name string, named ...string) (int, error) {
	text := r.text(name)
	found := people.Find(shown, unmention(text))
	if len(found) == 0 {
		found = people.Find(shown, r.view.PlayerIn(text))
	}
	if len(found) == 0 && r.meansCaller(text) {
		found = people.Find(shown, r.in.Caller.ID)
	}
	if len(found) > 1 {
		found = lists.Filter(found, func(at int) bool { return !slices.Contains(named, shown[at].Key) })
	}
	switch len(found) {
	case 0:
		return -1, nil
	case 1:
		return found[0], nil
	}
	which := question{text: phrase.Say("More than one player goes by %s. Whom do you mean?", phrase.Clip(text)), cancellable: true}
	for _, at := range found[:min(len(found), mostAnswers)] {
		which.answers = append(which.answers, option(verbatim(shown[at].Name), name, shown[at].PersonID()))
	}
	return -1, which
}

// known finds whom an option names in a directory. A member who is mentioned need not be in it, and is then on no roll.
func (r *request) known(d *people.Directory, name string, named ...string) (*people.Known, error) {
	switch at, err := r.person(d.Shown(), name, named...); {
	case err != nil:
		return nil, err
	case at >= 0:
		return d.Everyone[at], nil
	}
	member, err := r.mentioned(r.text(name))
	if err == nil && member.Account == "" {
		err = phrase.Refuse("I know nobody called %s. Pick a name from the list that appears as you type, or mention a member as @name.",
			phrase.Clip(r.text(name)))
	}
	return &people.Known{Person: league.PersonOf(member)}, err
}

// mentioned returns the member whom some text mentions. They have no account if it is no mention.
func (r *request) mentioned(text string) (league.Member, error) {
	switch {
	case r.meansCaller(text):
		return memberOf(r.in.Caller), nil
	case unmention(text) == text:
		return league.Member{}, nil
	}
	user, err := r.Discord.Member(r.ctx, r.in.GuildID, unmention(text))
	if err == nil && (!user.Member || user.Bot) {
		err = phrase.Refuse("That is no person in this server. Mention a member, or type a name.")
	}
	return memberOf(user), err
}

// samePeopleOption is one that only buttons set: what has been answered about who is who.
const samePeopleOption = "same-people"

// identify says whom some names mean, as Directory.Identify does, once every doubt about them has been answered.
func (r *request) identify(d *people.Directory, names []league.Member) (map[string]league.Person, error) {
	who, doubts := d.Identify(names, r.text(samePeopleOption))
	if len(doubts) == 0 {
		return who, nil
	}
	answering := func(label phrase.Phrase, doubts []people.Doubt, same bool) answer {
		answers := []string{r.text(samePeopleOption)}
		for _, doubt := range doubts {
			answers = append(answers, doubt.Answer(same))
		}
		return option(label, samePeopleOption, strings.Join(answers, " "))
	}
	if len(doubts) == 1 {
		return nil, question{text: view.SamePerson(doubts[0]), cancellable: true, answers: []answer{
			answering(phrase.Say("Same person"), doubts, true), answering(phrase.Say("Someone else"), doubts, false),
		}}
	}
	listed := doubts[:min(len(doubts), discord.MaxChoices)]
	some := answering(phrase.Say("Only some are the same: pick them"), listed, false) // a yes that is picked outweighs its no
	some.Gathers, some.Picks = samePeopleOption, view.SamePeoplePicks(listed)
	return nil, question{text: view.SamePeople(listed, len(doubts)), cancellable: true, answers: []answer{
		answering(phrase.Say("All the same"), listed, true), answering(phrase.Say("All different"), doubts, false), some,
	}}
}

// identifyFile gives a file's records to the people whom its names mean. It asks about no likeness to someone who is passed over.
func (r *request) identifyFile(data *league.Data, passedOver ...league.Member) error {
	d, err := r.directory()
	if err != nil {
		return err
	}
	who, err := r.identify(d, append(people.NamesIn(data), passedOver...))
	if err == nil {
		*data, err = restore.Identify(*data, r.Attachments[r.text("file")].Name, who)
	}
	return err
}

// suggestPeople offers those of the server's people who pass a test.
func suggestPeople(offered func(league.Person) bool) func(*request, string) ([]discord.Choice, error) {
	return func(r *request, typed string) ([]discord.Choice, error) {
		if !r.moderates(0) {
			return nil, nil
		}
		d, err := r.directory()
		return r.view.PersonChoices(lists.Filter(d.Shown(), offered), typed), err
	}
}

func anyone(league.Person) bool { return true }

func hasOnlyAName(p league.Person) bool { return p.Account == "" && !p.Former() }

func wasMergedInto(p league.Person) bool { return len(p.OtherNames()) > 0 }
