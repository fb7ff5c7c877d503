package progress

import (
	"cmp"
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/bracket"
	"podium/league/rules/calendar"
	"podium/league/rules/settings"
)

// CutRequest is the options of `/cut`.
type CutRequest struct {
	Size    int
	Style   bracket.Style     // empty for the league's own
	Advance []*league.Entrant // who goes through from a full tie on the line
	Seeds   []*league.Entrant // best first, in place of the standings; they give the size
	Force   bool              // do not wait for results that can still be disputed
}

// tellOfSmallerCut says why a playoff has fewer players than were promised, or none.
func tellOfSmallerCut(e *league.Edit, size int) {
	switch planned := e.LastPhase().Settings.Cut; {
	case size == planned || !e.Begun():
	case size == 0:
		e.Announce(nil, phrase.Say("Too few players qualify for a playoff, so %s ends without its Top %s.", e.Name, planned))
	default:
		e.Announce(nil, phrase.Say("Too few players qualify for a Top %s, so the playoff is a Top %s.", planned, size))
	}
}

// Cut starts the playoff, after showing the seeds.
func Cut(e *league.Edit, request CutRequest) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	s := e.CutSettings()
	request.Style, request.Size = cmp.Or(request.Style, s.CutStyle()), cmp.Or(request.Size, len(request.Seeds), s.Cut)
	style, named := request.Style, len(request.Seeds) > 0
	switch {
	case e.Playoff() != nil:
		return phrase.Refuse("%s has already been cut. `/round undo` takes that back.", e.Name)
	case s.Pods() && style != bracket.Pods:
		return phrase.Refuse("A pod league cuts to pods. Leave the style out.")
	case !s.Pods() && style != bracket.Single && style != bracket.Double:
		return phrase.Refuse("A 1v1 league cuts to single or double elimination. Choose one of those styles.")
	case request.Size == 0:
		return phrase.Refuse("Say how many go through with size, or name them in order with seeds.")
	case !slices.Contains(bracket.Sizes(style), request.Size):
		return phrase.Refuse("There is no Top %s. The size is %s.", request.Size, settings.CutSizes(style))
	case !e.Begun() && !named:
		return phrase.Refuse("Nothing has been played yet, so there are no standings to cut. " +
			"To seed a bracket yourself, name its players in order with seeds.")
	}
	costs, closes := phrase.Join(" ", forcingCosts(e.League), lateResultsCost(e.League), unplayedPlan(e, false)), e.OpenRound() != nil
	if err := closeForCut(e, request.Force); err != nil {
		return err
	}
	e.BeginCut()
	roster.EvenOutMatchesWith(e, 0)
	seeds, tie, err := seedsFor(e.League, request)
	if err != nil {
		return err
	}
	lines := []phrase.Phrase{phrase.Join(" ", phrase.Say("Start the Top %s with these seeds? The standings freeze.", request.Size), costs)}
	for i, id := range seeds {
		if p := e.Entrant(id); e.GroupOf(p) != 0 {
			lines = append(lines, phrase.Say("%s. %s (group %s)", i+1, p, e.GroupOf(p)))
		} else {
			lines = append(lines, phrase.Say("%s. %s", i+1, p))
		}
	}
	lines = append(lines, league.TooManyGroups(e.PairedPhase().Draw.Groups.Count(), request.Size))
	if len(tie) > 0 && len(request.Advance) == 0 {
		lines = append(lines, phrase.Say("%s To choose who advances, run `/cut` again with advance.", tieOnTheLine(e.League, tie)))
	}
	if err := e.Ask(league.AskCut, phrase.Say("Start the Top %s", request.Size), phrase.Join("\n", lines...)); err != nil {
		return err
	}
	startPlayoff(e, &league.Playoff{Style: style, ByHand: true, Closed: closes, Seeds: seeds, Named: named})
	return nil
}

func seedsFor(l *league.League, request CutRequest) (seeds, tie []int, err error) {
	if len(request.Seeds) > 0 {
		for _, p := range request.Seeds {
			seeds = append(seeds, p.ID)
		}
		return seeds, nil, checkNamedSeeds(l, request)
	}
	standings := l.Standings()
	contenders := standings.Contenders()
	if err := checkField(l, len(contenders), request.Size, request.Style); err != nil {
		return nil, nil, err
	}
	return seed(standings, contenders, request)
}

func checkField(l *league.League, contenders, size int, style bracket.Style) error {
	advice := phrase.Say("Choose a smaller size.")
	switch least := l.Settings().MinGames; {
	case contenders >= size:
		return nil
	case bracket.Largest(style, contenders) > 0:
	case slices.ContainsFunc(l.Standings().Rows, func(row league.Standing) bool { return row.InRunning() && !row.Contends() }):
		advice = phrase.Say("The others are out on max-losses, or have no game within recent-days. " +
			"Change those with `/league set`, or end the league with `/league finish`.")
	case l.OpenPlay() && least > 0:
		advice = phrase.Say("A place takes %s {game|games}: lower min-games with `/league set`, or let more be played.", least)
	default:
		advice = phrase.Say("That is too few for any playoff; `/league finish` ends the league without one.")
	}
	if contenders == 0 {
		return phrase.Refuse("Nobody can make the cut. %s", advice)
	}
	return phrase.Refuse("Only %s {player|players} can make the cut, too few for a Top %s. %s", contenders, size, advice)
}

func tieOnTheLine(l *league.League, tie []int) phrase.Phrase {
	const shown = 8
	if len(tie) > shown {
		return phrase.Say("Fully tied on the line: %s and %s more.", l.Names(tie[:shown]), len(tie)-shown)
	}
	return phrase.Say("Fully tied on the line: %s.", l.Names(tie))
}

// forcingCosts says what a cut that does not wait does to the tables still open.
func forcingCosts(l *league.League) phrase.Phrase {
	if games := l.SelectOpenPlay().Count(func(t *league.Table) bool { return !t.Settled() }); games > 0 {
		return phrase.Say("That leaves out %s {game|games} not yet confirmed.", games)
	}
	if r := l.OpenRound(); r != nil && len(l.Unreported(r.Number)) > 0 {
		return phrase.Say("%s closes, and %s.", l.LastBatch().Title(), l.UnplayedCost())
	}
	return phrase.Phrase{}
}

// closeForCut ends regular play, provided that every result is in and beyond dispute.
func closeForCut(e *league.Edit, force bool) error {
	if r := e.OpenRound(); r != nil && (force || len(e.Unreported(r.Number)) == 0) {
		closeBatch(e, r)
	}
	report.CloseQueue(e)
	if force {
		report.AbandonGames(e)
		play.StopWaiting(e, e.Undecided())
	}
	undecided := e.Undecided()
	if len(undecided) == 0 {
		return nil
	}
	if !slices.ContainsFunc(undecided, (*league.Table).ResultOpen) {
		return refuseOpenBonuses(e.League, undecided)
	}
	var until time.Time
	for _, t := range undecided {
		if t.Kind == league.FromQueue && t.Unreported() {
			return phrase.Refuse("These games are still being played:\n%s\nCut once they count; or now, without them, with `/cut force:True`.",
				e.ListTables(undecided))
		}
		if t.Unreported() || t.Disputed() {
			return phrase.Refuse("The cut needs every result. Still open:\n%s\nWait for them or rule with `/result set`, then cut again.",
				e.ListTables(undecided))
		}
		until = calendar.Later(until, t.Confirmation.Ends)
	}
	return phrase.Refuse("These results can be disputed until %s:\n%s\nCut then, or once everyone there has confirmed; "+
		"or now, with `/cut force:True`.", until, e.ListTables(undecided))
}

func startPlayoff(e *league.Edit, playoff *league.Playoff) {
	seeds := playoff.Seeds
	endLateResults(e)
	rules := e.Settings().ForPlayoff(e.LastPhase().Settings.InPlayoff)
	e.KeepPhases(e.CurrentPhase().ID)
	e.AddPhase(&league.Phase{Name: bracket.Top(len(seeds)).String(), Settings: rules, Playoff: playoff})
	SetGoing(e)
	e.Note("Cut to a Top %s: %s.", len(seeds), e.Names(playoff.Seeds))
	e.Post(league.Post{Kind: league.PostBracket})
}

func lateResults(l *league.League) []*league.Table {
	return l.SelectTables().Where(func(t *league.Table) bool { return t.State() == league.ReportedLate })
}

// lateResultsCost says what endLateResults takes away, if anything.
func lateResultsCost(l *league.League) phrase.Phrase {
	if late := len(lateResults(l)); late > 0 {
		return phrase.Say("Ending the rounds now leaves out %s late {result|results} not yet confirmed.", late)
	}
	return phrase.Phrase{}
}

func endLateResults(e *league.Edit) {
	for _, t := range lateResults(e.League) {
		e.Announce(t.Reports[0].Backers,
			phrase.Say("%s: the late result was not confirmed before the rounds ended, and does not count.", e.Title(t)))
		play.DropReports(t)
	}
}

// refuseOpenBonuses is for a cut, while a bonus could still move it.
func refuseOpenBonuses(l *league.League, undecided []*league.Table) error {
	if disputed := lists.Filter(undecided, (*league.Table).BonusDisputed); len(disputed) > 0 {
		return phrase.Refuse("A bonus is disputed at:\n%s\nRule with the buttons of its post or with `/bonus`, then cut again.",
			l.ListTables(disputed))
	}
	var until time.Time
	for _, t := range undecided {
		for _, w := range t.BonusWindows() {
			until = calendar.Later(until, w.Ends)
		}
	}
	return phrase.Refuse("These tables' bonuses can change until %s:\n%s\nCut then; or now, with `/cut force:True`.",
		until, l.ListTables(undecided))
}
