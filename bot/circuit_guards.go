package bot

import (
	"cmp"
	"errors"
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
	"podium/league/shown/recap"
	"podium/storage"
)

var errNotManager = phrase.Refuse("That reaches beyond one league, so it takes Manage Events. A league's mod-role is not enough.")

// checkOpenTo refuses to have a league in a channel count toward a circuit whose viewers cannot all see that channel.
func (r *request) checkOpenTo(c storage.Circuit, channel string) error {
	if c.Channel == channel {
		return nil
	}
	layout, err := r.knownLayout()
	switch {
	case err != nil:
		return err
	case layout.Name(c.Channel) == "":
		return phrase.Refuse("I cannot see the home channel of %s. Give it another with `/circuit set channel` first.", c.Name)
	case !layout.OpenTo(c.Channel, channel):
		return phrase.Refuse("Some who see the home channel of %s cannot see the league's channel, "+
			"and its table would show them the results. Open that channel to them, or keep the league out of the circuit.", c.Name)
	}
	return nil
}

// circuitFor checks a new value of the circuit setting of a league in a channel, and spells it as the circuit does.
func (r *request) circuitFor(typed, was, channel string) (string, error) {
	name, err := settings.CircuitName(typed)
	switch {
	case err != nil || settings.CircuitKey(name) == settings.CircuitKey(was):
		return was, err
	case !r.moderates(0):
		return was, errNotManager
	}
	all, err := r.circuits()
	if c, found := circuitCalled(all, name); found {
		return c.Name, r.checkOpenTo(c, channel)
	}
	return name, err
}

// place is where the request's league is.
func (r *request) place() (circuit, channel string, err error) {
	err = r.read(func(l *league.League) error {
		circuit, channel = l.Circuit(), l.Channel
		return nil
	})
	return circuit, channel, err
}

// checkCircuitSetting is circuitFor for some assignments to the request's league.
func (r *request) checkCircuitSetting(assignments []settings.Assignment) error {
	for i, a := range assignments {
		if setting, _ := settings.Lookup(a.Key); setting.Takes != settings.Circuit {
			continue
		}
		was, channel, err := r.place()
		if err != nil {
			return err
		}
		name, err := r.circuitFor(cmp.Or(r.text(meantCircuitOption), a.Value), was, channel)
		if err == nil && name != was && r.text(meantCircuitOption) == "" {
			err = r.askOfNearMiss(name)
		}
		if err != nil {
			return err
		}
		assignments[i].Value = cmp.Or(name, settings.Off)
	}
	return nil
}

// meantCircuitOption is one that only buttons set: the circuit that a name was meant for.
const meantCircuitOption = "meant-circuit"

// askOfNearMiss asks before a name that is nearly a circuit's makes another.
func (r *request) askOfNearMiss(name string) error {
	all, err := r.circuits()
	_, exact := circuitCalled(all, name)
	at := slices.IndexFunc(all, func(c storage.Circuit) bool { return phrase.NearlySame(c.Name, name) })
	if exact || at < 0 {
		return err
	}
	return question{text: phrase.Say("There is no circuit called %s. Do you mean %s?", name, all[at].Name), cancellable: true, answers: []answer{
		option(phrase.Say("Yes, that one"), meantCircuitOption, all[at].Name), option(phrase.Say("Make a new one"), meantCircuitOption, name),
	}}
}

// checkCircuitMove refuses to move the request's league out of its circuit's sight.
func (r *request) checkCircuitMove(channel string) error {
	name, _, err := r.place()
	if err != nil || name == "" {
		return err
	}
	all, err := r.Store.Circuits(r.ctx, r.in.GuildID)
	if c, found := circuitCalled(all, name); found {
		return r.checkOpenTo(c, channel)
	}
	return err
}

// admitCircuitOf lets an imported file keep its circuit if the caller could have set that, and else says why not.
// A league that the file goes into keeps its own. The caller has a turn for heavy work.
func (r *request) admitCircuitOf(data *league.Data) (notes []phrase.Phrase, err error) {
	name, channel, wanted := "", r.here(), data.Phases[0].Settings.Circuit
	if r.League != 0 {
		if name, channel, err = r.place(); err != nil {
			return nil, err
		}
	}
	if name == "" && wanted != "" {
		if name, err = r.circuitFor(wanted, "", channel); err == nil {
			err = r.checkNoCopy(name, data)
		}
		if refusal, refused := errors.AsType[phrase.Refusal](err); refused {
			name, err, notes = "", nil, []phrase.Phrase{phrase.Say("I left it out of the circuit %s. %s", wanted, refusal.Phrase)}
		}
	}
	for _, phase := range data.Phases {
		phase.Settings.Circuit = name
	}
	return notes, err
}

func (r *request) checkNoCopy(name string, data *league.Data) error {
	all, err := r.circuits()
	if c, found := circuitCalled(all, name); found {
		twin, err := r.twinIn(c, recap.Of(league.FromData(*data)))
		if twin != nil {
			return phrase.Refuse("That seems to have the same results already, as %s. `/circuit add` offers to put this in its place.", twin.Name)
		}
		return err
	}
	return err
}
