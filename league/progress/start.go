package progress

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/roster"
	"podium/league/rules/calendar"
)

// meetStart takes a league to its first round, through its check-in if it has one.
func meetStart(e *league.Edit, step league.Step, outages []league.Outage) {
	const latestEvening = 2 * time.Hour // after which its players have gone home
	switch due := step.Until; {
	case e.Settings().OnClock() && e.Now.Sub(due) > latestEvening:
		CancelCheckIn(e)
		SetGoing(e)
		e.Announce(nil, phrase.Say("I was offline when %s was to begin, so round 1 is now paired %s.", e.Name, e.NextPairing))
		if calendar.HasCome(e.CheckInOpens(), e.Now) {
			checkInUntil(e, e.NextPairing)
		}
	case step.For == league.ForCheckInToOpen:
		owed, _ := league.Window{From: step.Due, Ends: due}.Owed(outages, e.Now)
		checkInUntil(e, calendar.Later(due, e.Now).Add(owed))
	case e.CheckIn.Elapse(outages, e.Now):
		e.Announce(e.NotCheckedIn(),
			phrase.Say("I was offline during check-in, so it stays open until %s, when round 1 is paired.", e.CheckIn.Ends))
	case tooFewCame(e.League):
		callOff(e)
	default:
		moveOn(e, false)
	}
}

// checkInUntil asks players to check in, and leaves them some minutes for it however near the start is.
func checkInUntil(e *league.Edit, start time.Time) {
	e.CheckIn = e.WindowUntil(calendar.Later(start, e.Now.Add(league.LeastRepaid)))
	e.Note("Opened check-in, until %s.", e.CheckIn.Ends)
	e.Post(league.Post{Kind: league.PostCheckIn})
}

// CancelCheckIn calls off a check-in that is open.
func CancelCheckIn(e *league.Edit) {
	if e.CheckingIn() {
		e.CheckIn = league.Window{}
		roster.ForgetCheckIns(e)
	}
}

// askToEndCheckIn is for a moderator who pairs round 1 early.
func askToEndCheckIn(e *league.Edit) error {
	missing := e.NotCheckedIn()
	if len(missing) == 0 || !e.CheckIn.Told {
		return nil
	}
	return e.Ask(league.AskCheckIn, phrase.Say("Pair without them"),
		phrase.Say("Check-in is open until %s. Pairing now leaves out those who have not checked in: %s.", e.CheckIn.Ends, e.SomeNames(missing)))
}

// tooFewCame reports whether an evening that repeats has too few players for its first table.
func tooFewCame(l *league.League) bool {
	s := l.Settings()
	return s.Repeat && s.OnClock() && !l.Begun() && l.CountCheckedIn() < s.SmallestTable()
}

func callOff(e *league.Edit) {
	var came []int
	for _, p := range lists.Filter(e.Entrants(), (*league.Entrant).Expected) {
		if !e.MustCheckIn(p) {
			came = append(came, p.ID)
		}
		roster.TakeOut(e, p, league.Absent)
	}
	e.Announce(came, phrase.Say("%s is called off: a table needs %s players, and %s came.", e.Name, e.Settings().SmallestTable(), len(came)))
	EndLeague(e)
}
