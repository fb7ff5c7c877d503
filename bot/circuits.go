package bot

import (
	"cmp"
	"errors"
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/rules/settings"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
	"podium/storage"
)

func setCircuit(r *request) (none discord.Message, err error) {
	key, value := r.text("setting"), r.text("value")
	var change []settings.Assignment
	switch setting, err := circuit.Lookup(key); {
	case key == "" && value != "":
		return refuse("Say which setting that value is for.")
	case key == "":
	case err != nil:
		return none, err
	case value == "":
		return refuse("Give %s a value. It takes %s.", phrase.Key(setting.Key), setting.Allowed)
	default:
		change = []settings.Assignment{{Key: setting.Key, Value: value}}
	}
	if _, err := circuit.DefaultRules().With(change...); err != nil {
		return none, err
	}
	c, err := r.circuitOrNew(r.here())
	if err != nil {
		return none, err
	}
	rescores, err := r.confirmRescoring(c, change)
	if err != nil {
		return none, err
	}
	events, err := r.leaderboards.Events(r.ctx, r.in.Caller.ID, c)
	if err == nil && r.text("channel") != "" {
		c.Channel, err = r.moveCircuit(c, events)
	}
	if err == nil && c.ID == 0 {
		if err = r.confirmNew(c); err == nil {
			c.ID, err = r.Store.CreateCircuit(r.ctx, c.Server, c.Channel, c.Name)
		}
	}
	if err != nil {
		return none, err
	}
	if len(change) == 0 && r.text("channel") == "" {
		return r.view.CircuitSettings(c.Name, c.Channel, &c.Rules, events), nil
	}
	err = r.Store.UpdateCircuit(r.ctx, r.write(), c.ID, func(stored *storage.Circuit) (err error) {
		stored.Rules, err = stored.Rules.With(change...)
		stored.Channel, c.Rules = c.Channel, stored.Rules
		if rescores {
			stored.Post.AnnounceRescoring(change[0].Key, r.now)
		}
		return err
	})
	reply := r.view.CircuitSettings(c.Name, c.Channel, &c.Rules, events)
	return r.view.WithSentence(reply, phrase.Say("Saved. The whole table follows these rules.")), err
}

// confirmRescoring reports whether a change of settings alters anyone's points or rank in a circuit, and asks first if so.
func (r *request) confirmRescoring(c storage.Circuit, change []settings.Assignment) (bool, error) {
	const agreed = "rescore" // an option that only the question's answer sets
	if c.ID == 0 || len(change) == 0 {
		return false, nil
	}
	table, err := r.leaderboards.Load(r.ctx, r.in.Caller.ID, c, r.knownLayout)
	if err != nil {
		return false, err
	}
	rules, err := c.Rules.With(change...)
	if err != nil || table.RanksAlikeUnder(rules) {
		return false, err
	}
	if r.flag(agreed) {
		return true, nil
	}
	return false, question{
		text:    phrase.Say("Changing %s rescores every event of %s so far, and is announced.", phrase.Key(change[0].Key), c.Name),
		answers: []answer{option(phrase.Say("Change it"), agreed, "true")}, cancellable: true,
	}
}

// circuitOrNew is findCircuit, but for a name that is new it gives a circuit with no ID, and with some home.
func (r *request) circuitOrNew(home string) (storage.Circuit, error) {
	all, err := r.circuits()
	if _, found := circuitCalled(all, r.text("circuit")); found || err != nil || r.text("circuit") == "" {
		return r.findCircuit()
	}
	name, err := settings.CircuitName(r.text("circuit"))
	if err == nil && name == "" {
		err = phrase.Refuse("A circuit cannot be called %s, which is how a league leaves one.", r.text("circuit"))
	}
	return storage.Circuit{Server: r.in.GuildID, Channel: home, Name: name, Rules: circuit.DefaultRules()}, err
}

// confirmNew asks before making a circuit whose name may be a slip for another's.
func (r *request) confirmNew(c storage.Circuit) error {
	if others, err := r.circuits(); err != nil || len(others) == 0 {
		return err
	}
	return r.confirm(phrase.Say("Make it"), phrase.Say("There is no circuit called %s. Make a new one?", c.Name))
}

// moveCircuit checks the new home that the channel option names, and takes there the events that were filed in the old one.
func (r *request) moveCircuit(c storage.Circuit, events []*recap.Recap) (string, error) {
	home := r.Channels[r.text("channel")]
	if missing := cmp.Or(home.AppPermissions, Permissions).Missing(essential); missing != 0 {
		return "", phrase.Refuse("I cannot post in that channel. In its permissions, allow me %s, then try again.", missing)
	}
	if !r.mayPostIn(home.ID) {
		return "", errCannotPost
	}
	closed, err := r.leaderboards.Closed(r.ctx, home.ID, events, r.knownLayout)
	follows := func(event *recap.Recap) bool {
		return event.Filed && event.Channel == c.Channel && home.ID != c.Channel
	}
	if at := slices.IndexFunc(closed, func(event *recap.Recap) bool { return !follows(event) }); at >= 0 {
		return "", phrase.Refuse("Some who see that channel cannot see %s, so the circuit cannot live there. "+
			"Choose another, or take that league out with `/circuit remove`.", closed[at].Name)
	}
	if len(closed) > 0 {
		ask := phrase.Say("Some who see that channel cannot see %s now. Its %s {event|events} from files will go along, and be open to them.",
			c.Name, len(closed))
		err = r.confirm(phrase.Say("Move it"), ask)
	}
	for _, event := range events {
		if err == nil && follows(event) {
			err = r.editInTurn(event.League, func(e *league.Edit) error { return manage.Move(e, home.ID) })
		}
	}
	return home.ID, err
}

// editInTurn makes one of a request's many edits, each of which is done with once it is saved.
func (r *request) editInTurn(id int64, operate func(*league.Edit) error) error {
	return r.heavy.Do(r.ctx, r.asker(), func() error {
		return r.Store.Update(r.ctx, storage.Write{League: id, Actor: memberOf(r.in.Caller), Now: r.now}, operate)
	})
}

func deleteCircuit(r *request) (none discord.Message, err error) {
	c, err := r.findCircuit()
	if err != nil {
		return none, err
	}
	events, err := r.leaderboards.Events(r.ctx, r.in.Caller.ID, c)
	if err != nil {
		return none, err
	}
	r.Options["circuit"] = c.Name // so that the yes is to this one
	ask := phrase.Say("Erase the circuit %s, with its settings and its points by hand? This cannot be undone. "+
		"Its %s {league|leagues} and their results stay.",
		c.Name, len(events))
	err = r.confirm(phrase.Say("Erase it"), ask)
	for _, event := range events {
		if err == nil {
			err = r.editInTurn(event.League, func(e *league.Edit) error { manage.SetCircuit(e, ""); return nil })
		}
	}
	if err != nil {
		return none, err
	}
	err = r.Store.DeleteCircuit(r.ctx, r.write(), c.ID)
	if err != nil && !errors.Is(err, storage.ErrNoCircuit) { // it may go with its last league
		return none, err
	}
	reply := r.view.Say("The circuit %s is erased.", c.Name)
	if c.Post.Message != "" {
		if err := r.Discord.Delete(r.ctx, c.Post.Channel, c.Post.Message); err != nil && discord.KindOf(err) != discord.Gone {
			reply = r.view.WithSentence(reply, phrase.Say("I could not delete its last post in <#%s>.", c.Post.Channel))
		}
	}
	return reply, nil
}

func suggestCircuitSettings(_ *request, typed string) (choices []discord.Choice, _ error) {
	for _, setting := range circuit.Settings() {
		choices = append(choices, view.Choice(setting.Key, setting.Key))
	}
	return view.Matching(choices, typed), nil
}

func suggestCircuitValues(r *request, typed string) ([]discord.Choice, error) {
	setting, _ := circuit.Lookup(r.text("setting"))
	return withTyped(typed, asChoices(setting.Examples...)), nil
}
