package bot

import (
	"slices"

	"podium/bot/discord"
	"podium/bot/leaderboard"
	"podium/bot/view"
	"podium/league/phrase"
	"podium/league/rules/settings"
	"podium/storage"
)

var errNoLayout = phrase.Refuse("Discord did not tell me who can see which channel, and a circuit depends on that. " +
	"Please try again in a moment.")

func showLeaderboard(r *request) (discord.Message, error) {
	c, table, err := r.findTable()
	if err != nil {
		return discord.Message{}, err
	}
	if r.text("player") != "" {
		return r.circuitPoints(table)
	}
	return r.withTrouble(r.view.Leaderboard(c.ID, table.Board, r.in.Caller.ID, r.action.Number(1)), c, table), nil
}

func showOwnCircuitPoints(r *request) (discord.Message, error) {
	_, table, err := r.findTable()
	if err != nil {
		return discord.Message{}, err
	}
	return r.circuitPoints(table)
}

// circuitPoints shows those of whomever the player option names, or of the caller.
func (r *request) circuitPoints(table leaderboard.Table) (discord.Message, error) {
	switch at, err := r.person(table.People(), "player"); {
	case err != nil:
		return discord.Message{}, err
	case at >= 0:
		return r.view.CircuitPoints(table.ID, table.Board, at), nil
	case r.meansCaller(r.text("player")):
		return refuse("You have no result in %s yet. To see someone's points, use `/leaderboard player`.", table.Name)
	}
	return discord.Message{}, refuseStranger(table.Name)
}

func refuseStranger(circuit string) error {
	return phrase.Refuse("That player is not in %s. Pick a name from the list that appears as you type.", circuit)
}

func (r *request) withTrouble(reply discord.Message, c storage.Circuit, table leaderboard.Table) discord.Message {
	if !r.moderates(0) {
		return reply
	}
	return view.WithNote(reply, r.view.CircuitTrouble(c.Channel, table.LeftOut, c.Post.Attempts > 0 && c.Post.News != 0))
}

func (r *request) findTable() (c storage.Circuit, table leaderboard.Table, err error) {
	if c, err = r.findCircuit(); err == nil {
		table, err = r.tableOf(c)
	}
	return c, table, err
}

func (r *request) tableOf(c storage.Circuit) (leaderboard.Table, error) {
	return r.leaderboards.Load(r.ctx, r.in.Caller.ID, c, r.knownLayout)
}

func (r *request) knownLayout() (discord.Layout, error) {
	if layout := r.layout(r.trust()); layout.Known() {
		return layout, nil
	}
	return discord.Layout{}, errNoLayout
}

// circuits lists those whose home channel the caller can view, or that they manage.
func (r *request) circuits() ([]storage.Circuit, error) {
	all, err := r.Store.Circuits(r.ctx, r.in.GuildID)
	return inSight(r, all, r.trust(), func(c storage.Circuit) string { return c.Channel }, func(storage.Circuit) bool {
		return r.moderates(0)
	}), err
}

func circuitCalled(circuits []storage.Circuit, name string) (storage.Circuit, bool) {
	at := slices.IndexFunc(circuits, func(c storage.Circuit) bool { return settings.CircuitKey(c.Name) == settings.CircuitKey(name) })
	if at < 0 {
		return storage.Circuit{}, false
	}
	return circuits[at], true
}

// findCircuit settles which circuit a request means: that of its button, its option or its channel, or the only one.
func (r *request) findCircuit() (none storage.Circuit, err error) {
	all, err := r.circuits()
	if err != nil {
		return none, err
	}
	withID := func(id int64) int { return slices.IndexFunc(all, func(c storage.Circuit) bool { return c.ID == id }) }
	if r.Path == "" {
		if at := withID(int64(r.action.Number(0))); at >= 0 {
			return all[at], nil
		}
		return none, storage.ErrNoCircuit
	}
	if name := r.text("circuit"); name != "" {
		if c, found := circuitCalled(all, name); found {
			return c, nil
		}
		return none, phrase.Refuse("I know no circuit called %s. Pick one from the list that appears as you type.", phrase.Clip(name))
	}
	fits := slices.DeleteFunc(slices.Clone(all), func(c storage.Circuit) bool { return c.Channel != r.here() })
	local, err := r.Store.CircuitIn(r.ctx, r.in.GuildID, r.here())
	// A change is never guessed between two circuits that share the channel.
	shared := slices.ContainsFunc(fits, func(c storage.Circuit) bool { return c.ID != local })
	if at := withID(local); at >= 0 && (r.Path == "leaderboard" || !shared) {
		fits = all[at : at+1]
	} else if len(fits) == 0 || at >= 0 {
		fits = all
	}
	switch {
	case err != nil:
		return none, err
	case len(fits) == 1:
		return fits[0], nil
	case len(fits) == 0 && r.moderates(0):
		return none, phrase.Refuse("There is no circuit here yet. Name one in a league's circuit setting, or in `/circuit add`.")
	case len(fits) == 0:
		return none, phrase.Refuse("There is no circuit here yet. `/status` shows how you stand in a league.")
	}
	q := question{text: phrase.Say("Which circuit? You can skip this question with the circuit option.")}
	for _, c := range fits[:min(len(fits), discord.MaxRows*discord.MaxButtons)] {
		q.answers = append(q.answers, option(verbatim(c.Name), "circuit", c.Name))
	}
	return none, q
}

func suggestCircuits(r *request, typed string) (choices []discord.Choice, err error) {
	all, err := r.circuits()
	for _, c := range all {
		choices = append(choices, view.Choice(c.Name, c.Name))
	}
	return view.Matching(choices, typed), err
}

// suggestAnyCircuit also offers a new name.
func suggestAnyCircuit(r *request, typed string) ([]discord.Choice, error) {
	choices, err := suggestCircuits(r, typed)
	return withTyped(typed, choices), err
}

func suggestCircuitPlayers(r *request, typed string) ([]discord.Choice, error) {
	_, table, err := r.findTable()
	if err != nil {
		return nil, err
	}
	return r.view.PersonChoices(table.People(), typed), nil
}

func suggestCircuitPlayersOrNew(r *request, typed string) ([]discord.Choice, error) {
	choices, err := suggestCircuitPlayers(r, typed)
	if len(choices) == 0 {
		return withTyped(typed, nil), err
	}
	return choices, err
}
