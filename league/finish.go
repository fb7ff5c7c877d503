package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/bracket"
	"podium/league/phrase"
	"podium/league/scoring"
)

// Finish ends the league, asking first if anything in it is undecided or still planned.
func (e *Edit) Finish() error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	open := e.Undecided()
	if cost := phrase.Join("\n", e.undecidedCost(open), e.lateResultsCost(), e.unplayedPlan(true)); !cost.Empty() {
		if err := e.ask(AskFinish, phrase.Say("Finish"), cost); err != nil {
			return err
		}
	}
	e.abandonGames()
	e.stopWaiting(e.Undecided())
	e.advancePlayoff()
	e.evenOutMatchesWith(0)
	e.finish()
	return nil
}

func (l *League) undecidedCost(open []*Table) phrase.Phrase {
	switch {
	case len(open) == 0:
		return phrase.Phrase{}
	case l.OpenPlay() && l.Playoff() == nil:
		return phrase.Say("Not every game is final:\n%s\nFinishing now leaves out those that are not confirmed.", l.listTables(open))
	}
	return phrase.Say("Not every result is final:\n%s\nFinishing now counts the undisputed reports, and leaves out the other tables.", l.listTables(open))
}

// unplayedPlan says what of the league's plan is given up if regular play ends now, with or without its cut.
func (e *Edit) unplayedPlan(cutToo bool) phrase.Phrase {
	if e.Playoff() != nil {
		return phrase.Phrase{}
	}
	var planned []phrase.Phrase
	if rounds, _ := e.RoundsToCome(); len(rounds) > 0 {
		planned = append(planned, phrase.Say("%s more {round|rounds}", len(rounds)))
	}
	for _, phase := range filter(e.Phases(), func(p *Phase) bool { return (p.Planned || p.Settings.Ends()) && p.Settings.Rounds == 0 }) {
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

func (e *Edit) finish() {
	if r := e.OpenRound(); r != nil && len(e.Unreported(r.Number)) == 0 {
		e.setOpen(r, false)
	}
	e.closeQueue()
	e.endLateResults()
	e.award()
	e.Finished, e.Due = e.Now, time.Time{}
	e.run()
	e.note("Finished the league.")
	e.post(Post{Kind: PostFinal, Season: e.Settings().Repeat})
}

// award gives the entrants their final ranks and titles.
func (e *Edit) award() {
	badges := e.badges()
	onlyBracket := e.SelectPlayoff().Len() == e.SelectTables().Len() && e.Playoff() != nil
	for _, row := range e.Overall() {
		if row.Entrant.Badge = badges[row.Entrant.ID]; !row.Unranked && !onlyBracket {
			row.Entrant.FinalRank = row.Rank
		}
	}
}

func (e *Edit) unfinish() {
	for _, p := range e.Entrants() {
		p.FinalRank, p.Badge = 0, ""
	}
	e.Finished = time.Time{}
}

// Correct makes a moderator's correction. A finished league that repeats cannot be reopened for it,
// since its next season has its channel, so there it is made in place, and ranks and titles follow.
func (e *Edit) Correct(correction func() error) error {
	if !e.Over() || !e.Settings().Repeat {
		return correction()
	}
	finished, open, wasChampion := e.Finished, len(e.Undecided()), e.champion()
	e.unfinish()
	e.warnedOfSeeds = true // nobody can act on that now
	if err := correction(); err != nil {
		return err
	}
	e.advancePlayoff()
	if len(e.Undecided()) > open {
		return phrase.Refuse("%s has finished, and that would leave a table to play. Give it another channel with `/league move`, then use `/league reopen`.", e.Name)
	}
	e.award()
	e.Finished = finished
	news := e.titleNews(wasChampion, e.champion())
	if news.Empty() {
		return nil
	}
	e.announce(nil, news)
	return e.ask(AskFinish, phrase.Say("Change it"), phrase.Say("%s has finished, and this changes who won it. %s", e.Name, news))
}

func (l *League) champion() *Entrant {
	if crowned := l.SelectEntrants().Where(func(p *Entrant) bool { return p.Badge == bracket.Champion }); len(crowned) > 0 {
		return crowned[0]
	}
	return nil
}

func (l *League) titleNews(was, is *Entrant) phrase.Phrase {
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
func (e *Edit) Reopen() error {
	if !e.Over() {
		return phrase.Refuse("%s has not finished. To reopen another league, name it with the league option.", e.Name)
	}
	if e.TableOnly() {
		return phrase.Refuse("%s was imported as a final table, so it has no games to play on from.", e.Name)
	}
	e.unfinish()
	e.Filed, e.ticked = false, true
	e.NextStandings = e.firingAfter(e.StandingsSchedule, e.Now)
	e.forgetPassedEnds()
	for _, t := range e.Undecided() { // nobody could act on them meanwhile
		if t.Unreported() {
			e.restartDeadline(t)
			e.retell(t)
		}
	}
	e.announce(nil, phrase.Join(" ", phrase.Say("%s reopened %s.", e.Actor, e.Name), e.pause()))
	return nil
}

// badges gives each entrant of note the title that they finish with.
func (l *League) badges() map[int]bracket.Badge {
	badges, standings := map[int]bracket.Badge{}, l.Standings()
	contenders := standings.across(filter(standings.Rows, Standing.mayTakeTitle))
	switch {
	case l.Bracket() != nil:
		for _, id := range l.Playoff().Seeds {
			if p := l.Entrant(id); p.Status != Barred {
				badges[id] = cmp.Or(l.PlayoffBadge(p), bracket.Top(len(l.Playoff().Seeds)))
			}
		}
	case l.Playoff() != nil:
		return l.BracketlessBadges()
	case l.TableOnly() && len(contenders) > 1 && contenders[0].Entrant.Given.Rank == contenders[1].Entrant.Given.Rank: // the file names no one winner
	case len(contenders) > 0 && l.Contested():
		badges[contenders[0].Entrant.ID] = bracket.Champion
	}
	return badges
}

// mayTakeTitle reports whether a line's place counts for the title. Leaving gives up only the tables still to come.
func (row Standing) mayTakeTitle() bool {
	return !row.Unranked && !row.Behind && row.Entrant.Status != Barred
}

// Contested reports whether anyone has won or drawn against anyone. Without that there is no title and no place.
func (l *League) Contested() bool {
	return l.TableOnly() || l.SelectTables().Any(func(t *Table) bool {
		return slices.ContainsFunc(t.Seats, func(seat Seat) bool { return seat.Outcome == scoring.Win || seat.Outcome == scoring.Draw })
	})
}
