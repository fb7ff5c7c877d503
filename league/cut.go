package league

import (
	"cmp"
	"slices"
	"time"

	"podium/league/bracket"
	"podium/league/phrase"
	"podium/league/settings"
)

// CutRequest is the options of `/cut`.
type CutRequest struct {
	Size    int
	Style   bracket.Style // empty for the league's own
	Advance []*Entrant    // who goes through from a full tie on the line
	Seeds   []*Entrant    // best first, in place of the standings; they give the size
	Force   bool          // do not wait for results that can still be disputed
}

// Contenders lists who could make a cut, best first.
func (l *League) Contenders() []Standing { return l.Standings().Contenders() }

// Contends reports whether the line's player could make a cut.
func (row Standing) Contends() bool { return row.inRunning() && row.Excluded == Eligible }

// inRunning reports whether the line's player is ranked, and there for the tables to come.
func (row Standing) inRunning() bool { return !row.Unranked && !row.Behind && row.Entrant.Contends() }

// PlannedSeeds lists whom the planned cut would take from some standings: fewer than planned, if too few contend.
func (l *League) PlannedSeeds(standings *Standings) []Standing {
	s, contenders := &l.LastPhase().Settings, standings.Contenders()
	return contenders[:bracket.Largest(s.CutStyle(), min(s.Cut, len(contenders)))]
}

// tellOfSmallerCut says why a playoff has fewer players than were promised, or none.
func (e *Edit) tellOfSmallerCut(size int) {
	switch planned := e.LastPhase().Settings.Cut; {
	case size == planned || !e.Begun():
	case size == 0:
		e.announce(nil, phrase.Say("Too few players qualify for a playoff, so %s ends without its Top %s.", e.Name, planned))
	default:
		e.announce(nil, phrase.Say("Too few players qualify for a Top %s, so the playoff is a Top %s.", planned, size))
	}
}

// cutSettings gives the style of a cut made now: the planned one's, unless it comes early, in a phase of another kind.
func (l *League) cutSettings() *settings.Settings {
	if last := &l.LastPhase().Settings; last.SameKind(l.Settings()) {
		return last
	}
	return l.Settings()
}

// cutSize is that of the planned cut, if it is made now.
func (l *League) cutSize() int {
	return bracket.Largest(l.cutSettings().CutStyle(), len(l.PlannedSeeds(l.Standings())))
}

// Cut starts the playoff, after showing the seeds.
func (e *Edit) Cut(request CutRequest) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	s := e.cutSettings()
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
		return phrase.Refuse("Nothing has been played yet, so there are no standings to cut. To seed a bracket yourself, name its players in order with seeds.")
	}
	costs, closes := phrase.Join(" ", e.forcingCosts(), e.lateResultsCost(), e.unplayedPlan(false)), e.OpenRound() != nil
	if err := e.closeForCut(request.Force); err != nil {
		return err
	}
	e.BeginCut()
	e.evenOutMatchesWith(0)
	seeds, tie, err := e.seedsFor(request)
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
	lines = append(lines, tooManyGroups(e.pairedPhase().Draw.Groups.Count(), request.Size))
	if len(tie) > 0 && len(request.Advance) == 0 {
		lines = append(lines, phrase.Say("%s To choose who advances, run `/cut` again with advance.", e.tieOnTheLine(tie)))
	}
	if err := e.ask(AskCut, phrase.Say("Start the Top %s", request.Size), phrase.Join("\n", lines...)); err != nil {
		return err
	}
	e.startPlayoff(&Playoff{Style: style, ByHand: true, Closed: closes, Seeds: seeds, Named: named})
	return nil
}

func (l *League) seedsFor(request CutRequest) (seeds, tie []int, err error) {
	if len(request.Seeds) > 0 {
		for _, p := range request.Seeds {
			seeds = append(seeds, p.ID)
		}
		return seeds, nil, l.checkNamedSeeds(request)
	}
	standings := l.Standings()
	contenders := standings.Contenders()
	if err := l.checkField(len(contenders), request.Size, request.Style); err != nil {
		return nil, nil, err
	}
	return standings.seed(contenders, request)
}

func (l *League) checkField(contenders, size int, style bracket.Style) error {
	advice := phrase.Say("Choose a smaller size.")
	switch least := l.Settings().MinGames; {
	case contenders >= size:
		return nil
	case bracket.Largest(style, contenders) > 0:
	case slices.ContainsFunc(l.Standings().Rows, func(row Standing) bool { return row.inRunning() && !row.Contends() }):
		advice = phrase.Say("The others are out on max-losses, or have no game within recent-days. Change those with `/league set`, or end the league with `/league finish`.")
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

func (l *League) tieOnTheLine(tie []int) phrase.Phrase {
	const shown = 8
	if len(tie) > shown {
		return phrase.Say("Fully tied on the line: %s and %s more.", l.Names(tie[:shown]), len(tie)-shown)
	}
	return phrase.Say("Fully tied on the line: %s.", l.Names(tie))
}

// forcingCosts says what a cut that does not wait does to the tables still open.
func (l *League) forcingCosts() phrase.Phrase {
	if games := l.SelectOpenPlay().Count(func(t *Table) bool { return !t.Settled() }); games > 0 {
		return phrase.Say("That leaves out %s {game|games} not yet confirmed.", games)
	}
	if r := l.OpenRound(); r != nil && len(l.Unreported(r.Number)) > 0 {
		return phrase.Say("%s closes, and %s.", l.LastBatch().Title(), l.UnplayedCost())
	}
	return phrase.Phrase{}
}

// closeForCut ends regular play, provided that every result is in and beyond dispute.
func (e *Edit) closeForCut(force bool) error {
	if r := e.OpenRound(); r != nil && (force || len(e.Unreported(r.Number)) == 0) {
		e.closeRound(r)
	}
	if e.closeQueue(); force {
		e.abandonGames()
		e.stopWaiting(e.Undecided())
	}
	undecided := e.Undecided()
	if len(undecided) == 0 {
		return nil
	}
	if !slices.ContainsFunc(undecided, (*Table).resultOpen) {
		return e.refuseOpenBonuses(undecided)
	}
	var until time.Time
	for _, t := range undecided {
		if t.Kind == FromQueue && t.Unreported() {
			return phrase.Refuse("These games are still being played:\n%s\nCut once they count; or now, without them, with `/cut force:True`.", e.listTables(undecided))
		}
		if t.Unreported() || t.Disputed() {
			return phrase.Refuse("The cut needs every result. Still open:\n%s\nWait for them or rule with `/result set`, then cut again.", e.listTables(undecided))
		}
		until = later(until, t.Confirmation.Ends)
	}
	return phrase.Refuse("These results can be disputed until %s:\n%s\nCut then, or once everyone there has confirmed; or now, with `/cut force:True`.", until, e.listTables(undecided))
}

func (e *Edit) startPlayoff(playoff *Playoff) {
	seeds := playoff.Seeds
	e.endLateResults()
	rules := e.Settings().ForPlayoff(e.LastPhase().Settings.InPlayoff)
	e.keepPhases(e.CurrentPhase().ID)
	e.addPhase(&Phase{Name: bracket.Top(len(seeds)).String(), Settings: rules, Playoff: playoff})
	e.run()
	e.note("Cut to a Top %s: %s.", len(seeds), e.Names(playoff.Seeds))
	e.post(Post{Kind: PostBracket})
}

func (l *League) lateResults() []*Table {
	return l.SelectTables().Where(func(t *Table) bool { return t.State() == ReportedLate })
}

// lateResultsCost says what endLateResults takes away, if anything.
func (l *League) lateResultsCost() phrase.Phrase {
	if late := len(l.lateResults()); late > 0 {
		return phrase.Say("Ending the rounds now leaves out %s late {result|results} not yet confirmed.", late)
	}
	return phrase.Phrase{}
}

func (e *Edit) endLateResults() {
	for _, t := range e.lateResults() {
		e.announce(t.Reports[0].Backers, phrase.Say("%s: the late result was not confirmed before the rounds ended, and does not count.", e.Title(t)))
		t.dropReports()
	}
}
