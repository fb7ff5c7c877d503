package progress

import (
	"cmp"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/bracket"
)

// Finish ends the league, asking first if anything in it is undecided or still planned.
func Finish(e *league.Edit) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	open := e.Undecided()
	if cost := phrase.Join("\n", undecidedCost(e.League, open), lateResultsCost(e.League), unplayedPlan(e, true)); !cost.Empty() {
		if err := e.Ask(league.AskFinish, phrase.Say("Finish"), cost); err != nil {
			return err
		}
	}
	report.AbandonGames(e)
	play.StopWaiting(e, e.Undecided())
	advancePlayoff(e)
	roster.EvenOutMatchesWith(e, 0)
	EndLeague(e)
	return nil
}

func undecidedCost(l *league.League, open []*league.Table) phrase.Phrase {
	switch {
	case len(open) == 0:
		return phrase.Phrase{}
	case l.OpenPlay() && l.Playoff() == nil:
		return phrase.Say("Not every game is final:\n%s\nFinishing now leaves out those that are not confirmed.", l.ListTables(open))
	}
	return phrase.Say("Not every result is final:\n%s\nFinishing now counts the undisputed reports, and leaves out the other tables.",
		l.ListTables(open))
}

// unplayedPlan says what of the league's plan is given up if regular play ends now, with or without its cut.
func unplayedPlan(e *league.Edit, cutToo bool) phrase.Phrase {
	if e.Playoff() != nil {
		return phrase.Phrase{}
	}
	var planned []phrase.Phrase
	if rounds, _ := e.RoundsToCome(); len(rounds) > 0 {
		planned = append(planned, phrase.Say("%s more {round|rounds}", len(rounds)))
	}
	for _, phase := range lists.Filter(e.Phases(), func(p *league.Phase) bool {
		return (p.Planned || p.Settings.Ends()) && p.Settings.Rounds == 0
	}) {
		if len(e.Phases()) > 1 {
			planned = append(planned, phrase.Say("the %s phase", phase.Name))
		} else if !e.OpenPlay() {
			planned = append(planned, phrase.Say("all its rounds"))
		}
	}
	if e.Season.Ends.After(e.Now) {
		planned = append(planned, phrase.Say("open play until %s", e.Season.Ends))
	}
	if cut := e.LastPhase().Settings.Cut; cutToo && cut > 0 {
		planned = append(planned, phrase.Say("a Top %s", cut))
	}
	if len(planned) == 0 {
		return phrase.Phrase{}
	}
	return phrase.Say("This gives up what is still planned: %s.", phrase.List(phrase.And, planned))
}

// EndLeague finishes the league as it stands, and posts its final table.
func EndLeague(e *league.Edit) {
	if r := e.OpenRound(); r != nil && len(e.Unreported(r.Number)) == 0 {
		setOpen(e, r, false)
	}
	report.CloseQueue(e)
	endLateResults(e)
	award(e)
	e.Finished, e.Due = e.Now, time.Time{}
	SetGoing(e)
	e.Note("Finished the league.")
	e.Post(league.Post{Kind: league.PostFinal, Season: e.Settings().Repeat})
}

// award gives the entrants their final ranks and titles.
func award(e *league.Edit) {
	badges := badges(e.League)
	onlyBracket := e.SelectPlayoff().Len() == e.SelectTables().Len() && e.Playoff() != nil
	for _, row := range e.Overall() {
		row.Entrant.Badge = badges[row.Entrant.ID]
		if !row.Unranked && !onlyBracket {
			row.Entrant.FinalRank = row.Rank
		}
	}
}

func unfinish(e *league.Edit) {
	for _, p := range e.Entrants() {
		p.FinalRank, p.Badge = 0, ""
	}
	e.Finished = time.Time{}
}

// Correct makes a moderator's correction. A finished league that repeats cannot be reopened for it,
// since its next season has its channel, so there it is made in place, and ranks and titles follow.
func Correct(e *league.Edit, correction func() error) error {
	if !e.Over() || !e.Settings().Repeat {
		return correction()
	}
	finished, open, wasChampion := e.Finished, len(e.Undecided()), champion(e.League)
	unfinish(e)
	e.WarnedOfSeeds = true // nobody can act on that now
	if err := correction(); err != nil {
		return err
	}
	advancePlayoff(e)
	if len(e.Undecided()) > open {
		return phrase.Refuse("%s has finished, and that would leave a table to play. "+
			"Give it another channel with `/league move`, then use `/league reopen`.", e.Name)
	}
	award(e)
	e.Finished = finished
	news := titleNews(e.League, wasChampion, champion(e.League))
	if news.Empty() {
		return nil
	}
	e.Announce(nil, news)
	return e.Ask(league.AskFinish, phrase.Say("Change it"), phrase.Say("%s has finished, and this changes who won it. %s", e.Name, news))
}

// rankAgainIfRegrouped has a finished league's ranks and titles follow a merge or a split of its records.
func rankAgainIfRegrouped(e *league.Edit) {
	if e.Regrouped {
		finished := e.Finished
		unfinish(e)
		award(e)
		e.Finished, e.Regrouped = finished, false
	}
}

func champion(l *league.League) *league.Entrant {
	if crowned := l.SelectEntrants().Where(func(p *league.Entrant) bool { return p.Badge == bracket.Champion }); len(crowned) > 0 {
		return crowned[0]
	}
	return nil
}

func titleNews(l *league.League, was, is *league.Entrant) phrase.Phrase {
	switch {
	case was == is:
		return phrase.Phrase{}
	case was == nil:
		return phrase.Say("With this correction, %s is the champion of %s.", is, l.Name)
	case is == nil:
		return phrase.Say("With this correction, %s loses the title, and %s has no champion.", was, l.Name)
	}
	return phrase.Say("With this correction, the title of %s moves from %s to %s.", l.Name, was, is)
}

// Reopen takes the finish back. The calendar is paused if it would finish the league again.
func Reopen(e *league.Edit) error {
	if !e.Over() {
		return phrase.Refuse("%s has not finished. To reopen another league, name it with the league option.", e.Name)
	}
	if e.TableOnly() {
		return phrase.Refuse("%s was imported as a final table, so it has no games to play on from.", e.Name)
	}
	unfinish(e)
	e.Filed, e.Ticked = false, true
	e.NextStandings = e.FiringAfter(e.StandingsSchedule, e.Now)
	forgetPassedEnds(e)
	roster.DropForgotten(e)
	for _, t := range e.Undecided() { // nobody could act on them meanwhile
		if t.Unreported() {
			play.RestartDeadline(e, t)
			play.Retell(e, t)
		}
	}
	e.Announce(nil, phrase.Join(" ", phrase.Say("%s reopened %s.", e.Actor, e.Name), Pause(e)))
	return nil
}

// badges gives each entrant of note the title that they finish with.
func badges(l *league.League) map[int]bracket.Badge {
	badges, standings := map[int]bracket.Badge{}, l.Standings()
	contenders := standings.AcrossGroups(lists.Filter(standings.Rows, mayTakeTitle))
	switch {
	case l.Bracket() != nil:
		for _, id := range l.Playoff().Seeds {
			if p := l.Entrant(id); p.Status != league.Barred {
				badges[id] = cmp.Or(l.PlayoffBadge(p), bracket.Top(len(l.Playoff().Seeds)))
			}
		}
	case l.Playoff() != nil:
		return l.BracketlessBadges()
	case l.TableOnly() && len(contenders) > 1 &&
		contenders[0].Entrant.Given.Rank == contenders[1].Entrant.Given.Rank: // the file names no one winner
	case len(contenders) > 0 && l.Contested():
		badges[contenders[0].Entrant.ID] = bracket.Champion
	}
	return badges
}

// mayTakeTitle reports whether a line's place counts for the title. Leaving gives up only the tables still to come.
func mayTakeTitle(row league.Standing) bool {
	return !row.Unranked && !row.Behind && row.Entrant.Status != league.Barred
}

// Repeated records that the next season is open or, with a refusal, that it cannot be.
func Repeated(e *league.Edit, refusal error) {
	if !e.Repeats() {
		return
	}
	e.Due = time.Time{}
	if refusal != nil {
		e.CallModerators(phrase.Say("I could not open the season after %s. %s Then start it from `/league show`.", e.Name, phrase.Of(refusal)))
	}
}
