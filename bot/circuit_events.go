package bot

import (
	"cmp"
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/recap"
	"podium/league/sheet"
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
	err = r.heavy.Do(r.ctx, r.asker(), func() error {
		var event *recap.Recap
		err := r.read(func(l *league.League) error {
			if event = recap.Of(l); l.Circuit() != "" {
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
		return r.confirmJoining(c, event)
	})
	if err != nil {
		return none, err
	}
	r.agreed = "" // which the league did not ask for
	return r.change(func(e *league.Edit) error { e.SetCircuit(c.Name); return nil }, func(l *league.League) discord.Message {
		return view.Say("**%s** now counts toward **%s**. `/leaderboard` shows the table.", l.Name, c.Name)
	})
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
	earlier, err := r.Store.CircuitRecaps(r.ctx, c.ID, r.ctx.Err)
	if err != nil {
		return none, err
	}
	l, reply := league.New(league.Header{Server: c.Server, Channel: c.Channel}, file.Data.Phases[0].Settings), none
	_, err = r.Store.Create(r.ctx, r.write(), l, func(e *league.Edit) error {
		if err := e.File(file.Data); err != nil {
			return err
		}
		event := recap.Of(e.League)
		if alike := event.Lookalikes(earlier); !alike.Empty() {
			file.Notes = append(file.Notes, alike)
		}
		reply = view.Filed(e.League, file.Reading)
		return r.confirmJoining(c, event)
	})
	return reply, err
}

// confirmJoining asks before an event makes a circuit that may be a slip, or counts in one twice. The caller has a turn for heavy work.
func (r *request) confirmJoining(c storage.Circuit, event *recap.Recap) error {
	if c.ID == 0 {
		return r.confirmNew(c)
	}
	twin, err := r.twinIn(c, event)
	if twin == "" {
		return err
	}
	return r.confirm("Add it anyway", phrase.Say("%s has the same results already, as %s. Count them twice?", c.Name, twin))
}

// twinIn names the event of a circuit that another repeats, if there is one.
func (r *request) twinIn(c storage.Circuit, event *recap.Recap) (string, error) {
	events, err := r.Store.CircuitRecaps(r.ctx, c.ID, r.ctx.Err)
	if at := slices.IndexFunc(events, event.Repeats); at >= 0 {
		return events[at].Name, nil
	}
	return "", err
}

func removeFromCircuit(r *request) (discord.Message, error) {
	was := ""
	return r.change(func(e *league.Edit) error {
		if was = e.Circuit(); was == "" {
			return phrase.Refuse("%s counts toward no circuit. Name another with the league option.", e.Name)
		}
		e.SetCircuit("")
		return nil
	}, func(l *league.League) discord.Message {
		return view.Say("**%s** no longer counts toward **%s**. It keeps its own results, and `/circuit add` brings it back.", l.Name, was)
	})
}
