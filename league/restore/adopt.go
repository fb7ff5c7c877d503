// Package restore takes files into a league: a whole league, or further results.
package restore

import (
	"cmp"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/settings"
)

// CheckAdoptable refuses a league that a file cannot fill.
func CheckAdoptable(l *league.League) error {
	switch {
	case l.Over():
		return phrase.Refuse("%s has finished. Import in a channel with no running league.", l.Name)
	case l.Begun():
		return phrase.Refuse("%s has begun, and an import never overwrites its tables. "+
			"Add the file to them with the append option, or import in another channel.", l.Name)
	}
	return nil
}

// Adopt fills a league that has played nothing with the contents of a file, which must have passed
// Validate. Whatever of its own the league cannot keep, it asks about first.
// The rows become the draft's, so the data cannot be used again.
func Adopt(e *league.Edit, data league.Data) error {
	if err := CheckAdoptable(e.League); err != nil {
		return err
	}
	home := league.FromData(e.Data())
	e.Header = data.Header
	e.Replace(data)
	e.ID, e.Server, e.Channel, e.Creator = home.ID, home.Server, home.Channel, cmp.Or(home.Creator, e.Actor.Account)
	e.Name = cmp.Or(e.Name, phrase.OneLine(home.Name))
	if err := cmp.Or(league.CheckName(phrase.Say("the league"), e.Name), checkTimes(e)); err != nil {
		return err
	}
	if data.Server != home.Server {
		arriveFromElsewhere(e, home.Settings().ModRole)
	}
	rewindCounters(e)
	e.LastTable, e.LastReport = max(e.LastTable, home.LastTable), max(e.LastReport, home.LastReport)
	whole := !data.Created.IsZero() // results alone have no date, nor any settings but those they were read with
	if !whole {
		e.Created, e.Seed = cmp.Or(home.Created, e.Now), home.Seed // which its Join buttons are stamped with
		keepPlan(e, home)
	}
	if cost := phrase.Join("\n", importCost(e, home, whole), shedDecks(e)); !cost.Empty() {
		if err := e.Ask(league.AskImport, phrase.Say("Import"), cost); err != nil {
			return err
		}
	}
	e.Note("Imported %s {player|players} and %s {table|tables}.", len(data.Entrants), len(data.Tables))
	switch {
	case e.Over():
		e.Post(league.Post{Kind: league.PostFinal})
	case e.TableOnly(), !whole && e.BracketlessBadges() != nil:
		progress.EndLeague(e)
	default:
		if err := playOn(e, home); err != nil {
			return err
		}
		if !whole { // a file of results does not say what its byes stand for
			roster.EvenOutMatches(e)
		}
	}
	roster.OfferLinks(e)
	return nil
}

// playOn sets an adopted league going in its new channel, with those who were waiting there.
func playOn(e *league.Edit, home *league.League) error {
	if e.Season.Ends.IsZero() {
		progress.OpenSeason(e)
	}
	e.CheckIn.Told = e.CheckIn.Over
	for _, t := range e.Undecided() { // nobody has been told here
		for _, w := range append(t.AnswerWindows(), &t.Deadline) {
			w.Told = w.Over
		}
		if t.Clock != league.NoClock && t.Deadline.Ends.After(e.Now) { // it keeps its end, which telling would otherwise put back
			t.Deadline.From = e.Now
		}
	}
	for _, p := range home.Entrants() {
		if err := rejoin(e, p); err != nil {
			return err
		}
	}
	progress.PostAfresh(e)
	if e.Zone == "" && home.Zone != "" {
		before := e.Header
		e.Zone, e.Starts, e.NextStandings = home.Zone, home.Starts, home.NextStandings
		e.PairingSchedule, e.StandingsSchedule = home.PairingSchedule, home.StandingsSchedule
		return manage.FollowSchedule(e, &before)
	}
	return nil
}

// arriveFromElsewhere forgets what held only in the file's own server.
func arriveFromElsewhere(e *league.Edit, modRole string) {
	for _, phase := range e.Phases() {
		phase.Settings.ModRole = modRole
	}
	for _, p := range e.Entrants() {
		p.ClaimedBy, p.Formerly = league.Member{}, lists.Filter(p.Formerly, func(m league.Member) bool { return m.Account == "" })
		p.Unseen = isUnseen(p)
	}
}

// keepPlan carries a waiting league's phases over to results that have only one, of the same kind.
func keepPlan(e *league.Edit, home *league.League) {
	first, planned := e.Phase(1), home.Phases()
	if e.SelectPhases().Len() > 1 || first.Settings.Preset != planned[0].Settings.Preset || e.OpenPlay() != home.OpenPlay() || e.TableOnly() {
		return
	}
	if first.Name == league.FirstPhaseName {
		first.Name = planned[0].Name
	}
	for _, phase := range planned[1:] {
		e.AddPhase(phase.Detached())
	}
}

// importCost says what a waiting league gives up for the file that it has just taken in, if anything.
func importCost(e *league.Edit, home *league.League, whole bool) phrase.Phrase {
	if home.Created.IsZero() { // it was made for the file
		return phrase.Phrase{}
	}
	var lost []phrase.Phrase
	lose := func(what phrase.Phrase) { lost = append(lost, phrase.Say("- %s", what)) }
	if e.Name != home.Name {
		lose(phrase.Say("Its name becomes %s.", e.Name))
	}
	if changed := changedSettings(home.Settings(), &e.Phase(1).Settings, whole); !changed.Empty() {
		lose(phrase.Say("Its settings change: %s.", changed))
	}
	if last := home.SelectPhases().Len(); last > 1 && (whole || e.SelectPhases().Len() != last || !e.Phase(last).Planned) {
		lose(home.LosingPhases(1))
	}
	if home.PairingSchedule != "" && e.Zone != "" && (e.Zone != home.Zone || e.PairingSchedule != home.PairingSchedule) {
		lose(phrase.Say("Its schedule, %s, gives way to the file's.", home.PairingSchedule))
	}
	left := lists.Filter(home.Entrants(), func(p *league.Entrant) bool {
		return (p.Status == league.Active || p.Status == league.Waiting) && e.ByAccount(p.Account) == nil
	})
	switch closed := e.PastRegularPlay() || e.TableOnly(); {
	case closed && len(left) > 0:
		lose(phrase.Say("Its %s {registration|registrations} will be gone, as the file's league takes no more players.", len(left)))
	case e.Over() || e.TableOnly():
		lose(phrase.Say("It finishes, as the file's league has."))
	}
	if len(lost) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("This file goes into %s, which is waiting to begin.\n%s\nTo keep it as it is, import in another channel.",
		home.Name, phrase.Join("\n", lost...))
}

// changedSettings lists what differs between two settings. Unless all count, a default that gives way to another preset's does not.
func changedSettings(was, is *settings.Settings, all bool) phrase.Phrase {
	var changed []phrase.Phrase
	if all && was.Preset != is.Preset {
		changed = append(changed, phrase.Say("preset from %s to %s", was.Preset, is.Preset))
	}
	defaults, _ := settings.New(string(was.Preset))
	for _, setting := range settings.All() {
		if !setting.Applies(was) {
			continue
		}
		chosen := !setting.Applies(&defaults) || setting.Value(was) != setting.Value(&defaults)
		switch {
		case !setting.Applies(is) && chosen && setting.Value(was) != settings.Off:
			changed = append(changed, phrase.Say("%s (%s) no longer applies", setting.Key, setting.Shown(was)))
		case setting.Applies(is) && setting.Value(was) != setting.Value(is) && (chosen || was.Preset == is.Preset):
			changed = append(changed, phrase.Say("%s from %s to %s", setting.Key, setting.Shown(was), setting.Shown(is)))
		}
	}
	return phrase.Join("; ", changed...)
}

// rejoin gives someone the standing that they had before an import. If the file has them, only a bar outweighs it.
func rejoin(e *league.Edit, was *league.Entrant) (err error) {
	roster.NoteInServer(e, was.Account)
	p := e.ByAccount(was.Account)
	switch {
	case p != nil && was.Status == league.Barred && p.Status != league.Barred:
		roster.TakeOut(e, p, league.Barred)
		return nil
	case p != nil, was.Status == league.Dropped, was.Status == league.Guest, e.Playoff() != nil:
		return nil
	case was.Status != league.Active:
		if p, err = roster.EntrantFor(e, was.Member); err == nil {
			p.Status, p.Waiting = was.Status, was.Waiting
		}
		if record := e.Namesake(was.Member); record != nil && was.Status == league.Waiting {
			record.ClaimedBy = was.Member
		}
	case was.Account != "":
		p, err = roster.AddPlayer(e, was.Member)
	default: // a walk-in, whom the file may have too
		p = e.ByPerson(was.Key())
		if p == nil {
			if p, err = roster.EntrantFor(e, was.Member); err != nil {
				return err
			}
		}
		p.WalkIn = was.WalkIn
		if p.Status != league.Active {
			roster.GivePlace(e, p)
		}
	}
	if err == nil {
		p.TakeOver(was)
	}
	return err
}

// StandDown stops the clock of a league whose players go on in a copy of it, so that their silence here costs them nothing.
func StandDown(e *league.Edit) error {
	if e.Over() {
		return nil
	}
	progress.StopCalendar(e)
	for _, t := range e.Undecided() {
		t.Offer, t.NoShows, t.Deadline.Ends = league.Offer{}, nil, time.Time{}
	}
	report.CloseQueue(e)
	e.Announce(nil, phrase.Say("%s imported %s into another channel, where play goes on. This copy is paused, and has no deadline.",
		e.Actor, e.Name))
	return nil
}

// File is Adopt for a past event, which is finished as its file leaves it, and posts nothing.
func File(e *league.Edit, data league.Data) error {
	e.Sure = true
	if err := Adopt(e, data); err != nil {
		return err
	}
	e.Filed = true
	if !e.Begun() && !e.TableOnly() {
		return phrase.Refuse("That file has no results.")
	}
	var err error
	if !e.Over() {
		err = progress.Finish(e)
	}
	e.Unpost(func(league.Post) bool { return true })
	return err
}
