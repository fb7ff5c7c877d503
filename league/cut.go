package league

import (
	"fmt"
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
	Force   bool          // do not wait for results that can still be disputed
}

// Contenders lists who could make a cut, best first.
func (l *League) Contenders() []Standing {
	return filter(l.Standings().Rows, Standing.contends)
}

// contends leaves out those who have dropped, even if they now wait for a place again.
func (row Standing) contends() bool {
	return !row.Unranked && (row.Entrant.Status == Active || row.Entrant.Status == Guest)
}

// Cut starts the playoff, after showing the seeds.
func (e *Edit) Cut(request CutRequest) error {
	if err := e.checkRunning(); err != nil {
		return err
	}
	s, style := e.Settings(), request.Style
	if style == "" {
		style = s.CutStyle()
	}
	switch {
	case e.Playoff() != nil:
		return phrase.Refuse("%s has already been cut. `/round undo` takes that back.", e.Name)
	case s.Pods() && style != bracket.Pods:
		return phrase.Refuse("A pod league cuts to pods. Leave the style out.")
	case !s.Pods() && style != bracket.Single && style != bracket.Double:
		return phrase.Refuse("A 1v1 league cuts to single or double elimination. Choose one of those styles.")
	case !slices.Contains(bracket.Sizes(style), request.Size):
		return phrase.Refuse("There is no Top %s. The size is %s.", request.Size, settings.CutSizes(style))
	case len(e.Tables) == 0:
		return phrase.Refuse("Nothing has been played yet, so there are no standings to cut.")
	}
	forced := e.forcingCosts()
	if err := e.closeForCut(request.Force); err != nil {
		return err
	}
	contenders := e.Contenders()
	if request.Size > len(contenders) {
		return phrase.Refuse("Only %s can make the cut, too few for a Top %s. Choose a smaller size.", phrase.Count(len(contenders), "player"), request.Size)
	}
	seeds, tie, err := e.seed(contenders, request)
	if err != nil {
		return err
	}
	question := phrase.Say("Start the Top %s with these seeds? The standings freeze.%s", request.Size, forced)
	for i, row := range seeds {
		question = phrase.Say("%s\n%s. %s", question, i+1, row.Entrant)
	}
	if len(tie) > 0 && len(request.Advance) == 0 {
		question = phrase.Say("%s\n%s To choose who advances, run `/cut` again with advance.", question, e.tieOnTheLine(tie))
	}
	if err := e.ask(fmt.Sprintf("Start the Top %d", request.Size), question); err != nil {
		return err
	}
	e.startPlayoff(style, seeds)
	return nil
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
	if games := count(l.TablesIn(0), func(t *Table) bool { return t.Number != 0 && !t.Settled() }); games > 0 {
		return phrase.Say(" That leaves out %s not yet confirmed.", phrase.Count(games, "game"))
	}
	if r := l.OpenRound(); r != nil && len(l.Unreported(r.Number)) > 0 {
		return phrase.Say(" Round %s closes, and %s.", r.Number, l.UnplayedCost())
	}
	return phrase.Phrase{}
}

// closeForCut ends regular play, provided that every result is in and beyond dispute.
func (e *Edit) closeForCut(force bool) error {
	if r := e.OpenRound(); r != nil && (force || len(e.Unreported(r.Number)) == 0) {
		e.closeRound(r)
	}
	if e.OpenPlay() {
		e.closeQueue()
		if force {
			e.removeTables(filter(e.Tables, func(t *Table) bool { return !t.Settled() && !t.Disputed() }))
		}
	}
	if force {
		e.stopWaiting(e.Undecided())
	}
	undecided := e.Undecided()
	if len(undecided) == 0 {
		return nil
	}
	var until time.Time
	for _, t := range undecided {
		if t.Unreported() || t.Disputed() {
			return phrase.Refuse("The cut needs every result. Still open:%s\nWait for them or rule with `/result set`, then cut again.", e.listTables(undecided))
		}
		until = later(until, e.Report(t.Report).Until)
	}
	return phrase.Refuse("These results can be disputed until %s:%s\nCut then, or once everyone there has confirmed; or now, with `/cut force:True`.", until, e.listTables(undecided))
}

// stopWaiting makes the undisputed reports of some tables final.
func (e *Edit) stopWaiting(tables []*Table) {
	for _, t := range filter(tables, (*Table).awaitsObjection) {
		r := e.changeReport(e.Report(t.Report))
		r.Until = e.Now
		e.log("%s: made final without waiting: %s.", e.Title(t), e.Describe(r.Result))
		e.refreshReports(t)
		e.accept(t, r)
	}
}

// seed picks the seeds, and lists everyone in a full tie across the line.
func (l *League) seed(contenders []Standing, request CutRequest) (seeds []Standing, tie []int, err error) {
	last := contenders[request.Size-1]
	tied := func(row Standing) bool { return row.Entrant == last.Entrant || l.Standings().Tied(row, last) }
	from := slices.IndexFunc(contenders, tied)
	group := contenders[from : from+count(contenders, tied)] // Contenders made this list for us to reorder
	if from+len(group) > request.Size {
		for _, row := range group {
			tie = append(tie, row.Entrant.ID)
		}
	}
	for _, p := range request.Advance {
		if !slices.Contains(tie, p.ID) {
			return nil, nil, phrase.Refuse("%s is not in a full tie on the line, so the standings decide. Leave advance out.", p)
		}
	}
	if len(request.Advance) > request.Size-from {
		return nil, nil, phrase.Refuse("Only %s of the tied players can advance.", request.Size-from)
	}
	chosen := func(row Standing) bool { return slices.Contains(request.Advance, row.Entrant) }
	copy(group, append(filter(group, chosen), filter(group, func(row Standing) bool { return !chosen(row) })...))
	return contenders[:request.Size], tie, nil
}

func (e *Edit) startPlayoff(style bracket.Style, seeds []Standing) {
	playoff := &Playoff{Style: style}
	for _, row := range seeds {
		playoff.Seeds = append(playoff.Seeds, row.Entrant.ID)
	}
	for _, t := range filter(e.Tables, func(t *Table) bool { return t.Basis == ByDeadline && t.Report != 0 }) {
		e.dropReports(t) // a late result that nobody confirmed
	}
	e.addPhase(&Phase{Name: fmt.Sprintf("Top %d", len(seeds)), Settings: *e.Settings(), Playoff: playoff})
	e.Hold, e.NextPairing = Running, time.Time{}
	e.log("Cut to a Top %s: %s.", len(seeds), e.Names(playoff.Seeds))
	e.postOnce(Post{Kind: PostBracket})
	e.refreshOpening()
	e.rescore()
}

func (e *Edit) undoCut() error {
	if err := e.discard(slices.Clone(e.PlayoffTables()), phrase.Say("the cut")); err != nil {
		return err
	}
	e.keepPhases(len(e.Phases) - 1)
	e.rescore()
	e.refreshBracket()
	e.refreshOpening()
	e.announce(nil, phrase.Say("%s took back the cut.%s", e.Actor.Name, e.pause()))
	return nil
}

// checkSeeds tells the moderators if rescoring a phase would have changed the cut.
func (e *Edit) checkSeeds(phase int) {
	playoff := e.Playoff()
	if playoff == nil || e.Phase(phase).Playoff != nil {
		return
	}
	standings, moved := e.Standings(), false
	var seeds []int
	for _, row := range standings.Rows {
		if len(seeds) < len(playoff.Seeds) && (playoff.SeedOf(row.Entrant.ID) != 0 || row.contends()) {
			// A moderator may have chosen among a full tie.
			seeded, listed := standings.Of(e.Entrant(playoff.Seeds[len(seeds)]))
			moved = moved || !listed || !standings.Tied(row, seeded)
			seeds = append(seeds, row.Entrant.ID)
		}
	}
	if moved {
		e.callModerators(phrase.Say("With that change the seeds would have been: %s. The bracket stays as it is; `/round undo` takes the cut back.", e.Names(seeds)))
	}
}
