package bot

import (
	"maps"
	"slices"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/internal/lists"
	"podium/league"
	"podium/league/people"
	"podium/league/phrase"
	"podium/league/roster"
)

// tickedOption is one that only the form of Who is here? sets: the PersonIDs of the regulars who were ticked.
const tickedOption = "ticked"

func addPlayer(r *request) (none discord.Message, err error) {
	byName := r.text("name")+r.text(tickedOption) != ""
	switch {
	case byName && r.text("user") != "", !byName && r.text("user") == "" && r.details() != roster.Details{}:
		return refuse("Give either a user, for a member of this server, or a name, for a walk-in.")
	case byName:
		return r.addByName()
	case r.text("user") == "":
		return askWhoIsHere(r)
	}
	member, err := r.member("user")
	if err != nil {
		return none, err
	}
	return r.enter(false, func(e *league.Edit) (*league.Entrant, error) { return roster.Add(e, member, r.details()) })
}

func askWhoIsHere(r *request) (none discord.Message, err error) {
	d, err := r.directory()
	if err != nil {
		return none, err
	}
	return r.show(func(l *league.League) (discord.Message, error) {
		if err := roster.CheckEntry(l); err != nil {
			return none, err
		}
		r.form = new(r.view.WhoIsHere(l, roster.Expected(l, d.Shown())))
		return none, nil
	})
}

// takeAttendance goes on as `/player add`, which can ask who a newcomer is.
func takeAttendance(r *request) (discord.Message, error) {
	var ticked []string
	for _, menu := range slices.Sorted(maps.Keys(r.in.Chosen)) {
		ticked = append(ticked, r.in.Chosen[menu]...)
	}
	r.goOnAs("player add", map[string]string{tickedOption: strings.Join(ticked, ","), "name": r.in.Fields[view.NewcomersInput]})
	if r.text(tickedOption)+r.text("name") == "" {
		return refuse("You ticked nobody and typed no name, so nothing was changed.")
	}
	return r.addByName()
}

func (r *request) addByName() (none discord.Message, err error) {
	d, err := r.directory()
	if err != nil {
		return none, err
	}
	arrivals, err := r.arrivals(d)
	switch {
	case err != nil:
		return none, err
	case len(arrivals) == 1 && r.text(tickedOption) == "" && (r.details() != roster.Details{} || !arrivals[0].UnderAnotherName()):
		reply, err := r.enter(false, func(e *league.Edit) (*league.Entrant, error) { return roster.Enter(e, arrivals[0], r.details()) })
		return view.WithNote(reply, r.view.Aliases(arrivals)), err
	case r.details() != roster.Details{}:
		return refuse("A deck or a handle is one player's, so give only one name with it.")
	}
	isNew := func(who roster.Arrival) bool { return d.ByKey(who.Key) == nil }
	return r.change(func(e *league.Edit) error { return roster.Arrive(e, arrivals) }, func(l *league.League) discord.Message {
		return r.view.Arrived(l, arrivals, lists.Filter(arrivals, isNew))
	})
}

// arrivals says who was ticked, and whom the names that were typed mean.
func (r *request) arrivals(d *people.Directory) (arrivals []roster.Arrival, err error) {
	names, err := d.ReadNames(r.view.PlayerIn, r.text(tickedOption), r.text("name"))
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(names, func(m league.Member) bool { return unmention(m.Name) != m.Name }) {
		return nil, phrase.Refuse("That is a member of this server. Pick them with the user option of `/player add`.")
	}
	who, err := r.identify(d, names)
	if err != nil {
		return nil, err
	}
	given := map[string]league.Member{}
	for _, name := range names {
		arrival := roster.Arrival{Person: league.PersonOf(name)}
		if person, goesByAnother := who[name.Key()]; goesByAnother {
			arrival = roster.Arrival{Person: person, As: name}
		} else if known := d.ByKey(name.Key()); known != nil {
			arrival.Person = known.Person
		} else if name.Former() {
			return nil, people.RefuseFormerName()
		}
		if first, twice := given[arrival.Key]; twice {
			return nil, phrase.Refuse("%s and %s are one person to me, so I entered nobody. Give only one, or another name for a newcomer.", first, name)
		}
		arrivals, given[arrival.Key] = append(arrivals, arrival), name
	}
	return arrivals, nil
}

// suggestArrivals completes the last of several names with commas between.
func suggestArrivals(r *request, typed string) ([]discord.Choice, error) {
	if err := r.admit(route{moderators: true}); err != nil {
		return nil, err
	}
	d, err := r.directory()
	present := lists.Filter(d.Shown(), func(p league.Person) bool { return !p.Former() })
	choices := completeLast(typed, func(begun string) []discord.Choice { return r.view.PersonChoices(present, begun) })
	// What was typed comes first, as a phone takes the first suggestion, and a newcomer's name may be part of a regular's.
	isTyped := func(c discord.Choice) bool {
		return strings.EqualFold(r.view.PlayerIn(c.Name), strings.TrimSpace(typed))
	}
	if slices.ContainsFunc(choices, isTyped) {
		return choices, err
	}
	return append(withTyped(typed, nil), choices...), err
}
