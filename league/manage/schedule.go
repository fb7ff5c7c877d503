package manage

import (
	"cmp"
	"errors"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/rules/calendar"
	"podium/league/rules/settings"
)

// ScheduleChange is the options of `/league schedule`, as typed. An empty one is left as it is.
type ScheduleChange struct{ Pairings, Standings, Zone, Starts string }

// Schedule sets when rounds are paired and standings posted, and sets a paused league going again.
func Schedule(e *league.Edit, change ScheduleChange) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	before := e.Header
	if change.Zone != "" {
		zone, err := calendar.Zone(change.Zone)
		if err != nil {
			return err
		}
		e.Zone = zone.String()
	}
	if err := cmp.Or(readSchedule(e, change.Pairings, &e.PairingSchedule),
		readSchedule(e, change.Standings, &e.StandingsSchedule)); err != nil {
		return err
	}
	if e.OpenPlay() && e.PairingSchedule != before.PairingSchedule && e.PairingSchedule != "" && e.Playoff() == nil {
		return phrase.Refuse("Open play has no rounds to pair. Schedule the standings only, and end the season with the season-ends setting.")
	}
	if e.Starts.IsZero() || e.Starts.Before(e.Now) &&
		e.DaysBetweenPairings() != before.DaysBetweenPairings() { // every second week goes on being the same weeks
		e.Starts = e.Now
	}
	if change.Starts != "" {
		starts, err := calendar.ParseTime(change.Starts, e.KnownZone(), e.Now)
		if err != nil {
			return refuseTime(err)
		}
		if err := play.CheckYear(e, starts); err != nil {
			return err
		}
		e.Starts = starts.UTC().Truncate(time.Second)
	}
	for _, text := range []string{e.PairingSchedule, e.StandingsSchedule} {
		if _, err := calendar.Parse(text, e.Location(), e.Starts); text != "" && err != nil {
			return err
		}
	}
	e.NextStandings = e.FiringAfter(e.StandingsSchedule, e.Now)
	if err := FollowSchedule(e, &before); err != nil {
		return err
	}
	if e.Header != before {
		progress.ForgetPriorCalendars(e)
		e.Note("Set the schedule: pairings %s, standings %s, zone %s.",
			cmp.Or(e.PairingSchedule, settings.Off), cmp.Or(e.StandingsSchedule, settings.Off), cmp.Or(e.Zone, settings.Off))
	}
	return nil
}

// readSchedule stores a schedule as typed. The first to name a zone gives the league its own.
func readSchedule(e *league.Edit, typed string, stored *string) error {
	switch {
	case typed == "":
	case settings.IsOff(phrase.Lower(typed)):
		*stored = ""
	default:
		text, zone, err := calendar.ReadSchedule(phrase.OneLine(typed), e.KnownZone())
		if err != nil {
			return refuseTime(err)
		}
		*stored, e.Zone = text, zone.String()
	}
	return nil
}

func refuseTime(err error) error {
	if errors.Is(err, calendar.ErrNoZone) {
		return phrase.Refuse("I need the league's time zone, once. Give it to `/league schedule` as timezone, such as Europe/Berlin or New York.")
	}
	return err
}

// FollowSchedule fits the current deadline, or the next pairing, to a schedule that may have changed.
func FollowSchedule(e *league.Edit, before *league.Header) error {
	next := e.PairingAfter(e.Now)
	same := next.Equal(before.PairingAfter(e.Now)) && e.PairingAfter(next).Equal(before.PairingAfter(next))
	current, r := e.Deadline(), e.OpenRound()
	switch {
	case same && e.Hold != league.Paused, e.Hold == league.Ending:
		return nil
	case r.OnClock(), r == nil && (len(e.TimedTables()) == 0 || e.Settings().OnClock()), r != nil && r.Extended && current.After(e.Now):
		progress.SetGoing(e)
		return nil
	}
	deadline := e.DeadlineFrom(e.Now)
	if current.After(e.Now) { // another hour of the same day is no reason to wait for the next
		deadline = calendar.Sooner(deadline, e.PairingAfter(calendar.Later(e.Now, current.Add(-calendar.SameDay))))
	}
	if deadline.Equal(current) {
		progress.SetGoing(e)
		return nil
	}
	if !deadline.IsZero() && deadline.Before(current) && deadline.Sub(e.Now) < calendar.SameDay {
		if err := e.Ask(league.AskReschedule, phrase.Say("Change it"),
			phrase.Say("That brings the deadline forward from %s to %s.", current, deadline)); err != nil {
			return err
		}
	}
	progress.MoveDeadline(e, deadline, phrase.Say("The schedule has changed"))
	return nil
}
