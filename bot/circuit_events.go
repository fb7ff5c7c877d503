package bot

import (
	"cmp"
	"slices"
	"strconv"

	"podium/bot/discord"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/restore"
	"podium/league/shown/recap"
	"podium/storage"
)

func addToCircuit(r *request) (none discord.Message, err error) {
	switch {
	case r.text("file") != "" && r.text("league") != "":
		return refuse("Give a league or a file, not both.")
	case r.text("file") != "":
		r.League, r.away = 0, ""
		return r.withFile(r.addFileToCircuit)
	case r.League == 0:
		return refuse("Say what to add: a league of this server, or a file of results.")
	}
	var c storage.Circuit
	var replaced *recap.Recap
	err = r.heavy.Do(r.ctx, r.asker(), func() error {
		var event *recap.Recap
		err := r.read(func(l *league.League) error {
			event = recap.Of(l)
			if l.Circuit() != "" {
				return phrase.Refuse("%s counts toward %s already, and a league has one circuit. `/circuit remove` takes it out.", l.Name, l.Circuit())
			}
			return nil
		})
		if err == nil {
			c, err = r.circuitOrNew(event.Channel)
		}
		if err != nil {
			return err
		}
		if err := r.checkOpenTo(c, event.Channel); err != nil {
			return err
		}
		replaced, err = r.confirmJoining(c, event)
		return err
	})
	if err != nil {
		return none, err
	}
	r.agreed = "" // which the league did not ask for
	reply, err := r.change(func(e *league.Edit) error { manage.SetCircuit(e, c.Name); return nil }, func(l *league.League) discord.Message {
		return r.view.Say("**%s** now counts toward **%s**. `/leaderboard` shows the table.", l.Name, c.Name)
	})
	if err != nil {
		return none, err
	}
	return reply, r.retire(replaced)
}

// addFileToCircuit keeps a file as a finished league in the circuit's home channel.
func (r *request) addFileToCircuit(fetch func() ([]byte, error)) (none discord.Message, err error) {
	c, err := r.circuitOrNew(r.here())
	if err != nil {
		return none, err
	}
	data, err := fetch()
	if err != nil {
		return none, err
	}
	file, err := sheet.Parse(data, r.fileOptions()) // with no seed of its own, so that a full tie falls as in `podium leaderboard`
	if err != nil {
		return r.askOfFile(err)
	}
	file.Data.Name = cmp.Or(phrase.OneLine(r.text("name")), file.Data.Name, sheet.EventName(r.Attachments[r.text("file")].Name))
	for _, phase := range file.Data.Phases {
		phase.Settings.Circuit, phase.Settings.ModRole = c.Name, ""
	}
	if err := r.identifyFile(&file.Data); err != nil {
		return none, err
	}
	l, reply := league.New(league.Header{Server: c.Server, Channel: c.Channel}, file.Data.Phases[0].Settings), none
	var replaced *recap.Recap
	_, err = r.Store.Create(r.ctx, r.write(), l, func(e *league.Edit) (err error) {
		if err := restore.File(e, file.Data); err != nil {
			return err
		}
		reply = r.view.Filed(e.League, file.Reading)
		replaced, err = r.confirmJoining(c, recap.Of(e.League))
		return err
	})
	if err != nil {
		return none, err
	}
	return reply, r.retire(replaced)
}

// twinOption is one that only buttons set: the league that a new event replaces in its circuit, or 0 for none.
const twinOption = "replaces"

// confirmJoining asks before an event makes a circuit that may be a slip, or counts in one twice.
// It returns the event that the new one replaces, if any. The caller has a turn for heavy work.
func (r *request) confirmJoining(c storage.Circuit, event *recap.Recap) (*recap.Recap, error) {
	if c.ID == 0 {
		return nil, r.confirmNew(c)
	}
	twin, err := r.twinIn(c, event)
	switch {
	case twin == nil || r.text(twinOption) == "0":
		return nil, err
	case r.text(twinOption) == strconv.FormatInt(twin.League, 10):
		return twin, nil
	}
	text := phrase.Say("%s has an event that looks like this one: %s. Is this a correction of it?", c.Name, twin.Name)
	if event.Repeats(twin) {
		text = phrase.Say("%s has the same results already, as %s. Count them twice?", c.Name, twin.Name)
	}
	fate := phrase.Say("Replacing it takes that league out of the circuit.")
	if twin.Filed {
		fate = phrase.Say("Replacing it erases the earlier file's results.")
	}
	return nil, question{text: phrase.Join(" ", text, fate), cancellable: true, answers: []answer{
		option(phrase.Say("Replace it"), twinOption, strconv.FormatInt(twin.League, 10)), option(phrase.Say("Add it anyway"), twinOption, "0"),
	}}
}

// twinIn finds the event of a circuit that another repeats or may correct, if there is one.
func (r *request) twinIn(c storage.Circuit, event *recap.Recap) (*recap.Recap, error) {
	events, err := r.Store.CircuitRecaps(r.ctx, c.ID, r.ctx.Err)
	for _, alike := range []func(*recap.Recap) bool{event.Repeats, event.MayBe} {
		if at := slices.IndexFunc(events, alike); at >= 0 {
			return events[at], nil
		}
	}
	return nil, err
}

// retire takes out an event that another has replaced, if there is one. A file has no life outside its circuit, so it is erased.
func (r *request) retire(twin *recap.Recap) error {
	switch {
	case twin == nil:
		return nil
	case twin.Filed:
		return r.Store.Delete(r.ctx, twin.League)
	}
	write := storage.Write{League: twin.League, Actor: memberOf(r.in.Caller), Now: r.now}
	return r.Store.Update(r.ctx, write, func(e *league.Edit) error { manage.SetCircuit(e, ""); return nil })
}

func removeFromCircuit(r *request) (discord.Message, error) {
	was := ""
	return r.change(func(e *league.Edit) error {
		was = e.Circuit()
		if was == "" {
			return phrase.Refuse("%s counts toward no circuit. Name another with the league option.", e.Name)
		}
		manage.SetCircuit(e, "")
		return nil
	}, func(l *league.League) discord.Message {
		return r.view.Say("**%s** no longer counts toward **%s**. It keeps its own results, and `/circuit add` brings it back.", l.Name, was)
	})
}
