package report

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// TableToReport finds the table that a report is for, where neither a thread nor a button says.
// It chooses only if one fits what was typed and the opponents named.
func TableToReport(l *league.League, p *league.Entrant, typed league.Typed, opponents []int, now time.Time) (*league.Table, error) {
	typed.Side = p.ID
	named := lists.Without(slices.Concat([]int{typed.Winner}, typed.NamedPlayers(), opponents), 0)
	fits := func(t *league.Table) bool { return lists.Count(named, t.Plays) == len(named) }
	fitting := lists.Filter(l.Reportable(p), fits)
	switch {
	case l.OpenPlay() && !l.PastRegularPlay():
		return gameToReport(l, fitting, typed)
	case len(fitting) == 0:
		return tableToRefuse(l, p, named)
	}
	// A table that is closed to them may still be the one that they mean.
	likeliest := fitting[0]
	playedSince := l.TimingOf(likeliest).AtOnce && !l.TooYoung(likeliest, now)
	untouched := likeliest.Unreported() && !likeliest.Seat(p.ID).Tried && !playedSince && now.Sub(likeliest.Created) < league.LastStretch
	lastPlayed := batchPlayedBefore(l, p, l.BatchOf(likeliest.Round))
	meant := l.RecentOf(p, func(t *league.Table) bool {
		justReported := len(t.Reports) == 1 && now.Sub(t.Reports[0].At) < league.EchoTime && t.Reports[0].At.Before(likeliest.Created) &&
			(!playedSince || !t.Reports[0].BackedBy(p.ID))
		current := !t.Solo() && l.LastBatch().Has(t.Round)
		justMissed := t.Basis == league.ByDeadline && t.Deadline.Over && now.Sub(t.Deadline.Ends) < league.LastStretch && likeliest.Unreported()
		unanswered := untouched && t.Basis == league.ByReport && t.ReportOf(p.ID) == nil && t.Round >= lastPlayed.First
		echoes := (justReported || unanswered) && t.Plays(p.ID) && fits(t) && couldMean(l, t, typed)
		return slices.Contains(fitting, t) || echoes || fits(t) && (justMissed || current && likeliest.Basis == league.ByDeadline)
	})
	if len(meant) > 1 || likeliest.Basis == league.ByDeadline {
		return nil, league.WhichTable{Tables: meant}
	}
	return likeliest, nil
}

// batchPlayedBefore is the latest batch before another in which a player had opponents. They may have had a bye since.
func batchPlayedBefore(l *league.League, p *league.Entrant, b league.Batch) league.Batch {
	round := 0
	for _, t := range l.RecentOf(p, func(t *league.Table) bool { return !t.Solo() && t.Round < b.First }) {
		round = max(round, t.Round)
	}
	return l.BatchOf(round)
}

// tableToRefuse is for a report that fits no open table. It says what is amiss, or returns a settled table, whose refusal will.
func tableToRefuse(l *league.League, p *league.Entrant, named []int) (*league.Table, error) {
	tables := l.RecentOf(p, func(t *league.Table) bool { return !t.Solo() })
	b := l.LastBatch()
	if len(tables) > 0 && !l.Over() && tables[0].Round < b.First {
		tables = l.Reportable(p)
	}
	if len(tables) > 0 && len(named) > 0 && b.Several() && b.Has(tables[0].Round) {
		tables = lists.Filter(tables, func(t *league.Table) bool { return b.Has(t.Round) && lists.Count(named, t.Plays) == len(named) })
		if len(tables) == 0 {
			return nil, phrase.Refuse("You have no table with %s in %s. `/status` lists yours.", l.Names(named), b.Name())
		}
	}
	if len(tables) == 0 {
		return nil, phrase.Refuse("You have no table to report at the moment. `/status` shows what comes next.")
	}
	if strangers := slices.DeleteFunc(named, tables[0].Plays); len(strangers) > 0 {
		return nil, l.RefuseStranger(strangers[0], tables[0].Present())
	}
	return tables[0], nil
}

// couldMean reports whether what was typed fits a result that someone has reported at a table.
func couldMean(l *league.League, t *league.Table, typed league.Typed) bool {
	result, err := l.ReadResult(l.SettingsOf(t), t.Present(), typed)
	if errors.Is(err, league.ErrIncomplete) {
		return t.ReportWhere(func(r *league.Report) bool { return typed.Fits(r.Result) }) != nil
	}
	return err == nil && t.ReportSaying(result) != nil
}

// ErrNoOpponents is the refusal of an open-play report that is for no table that the league has.
// It is wrapped because a refusal cannot be compared.
var ErrNoOpponents = fmt.Errorf("%w",
	phrase.Refuse("Name who you played, such as `/report result:win opponent:@name`, with opponent2 and so on for a pod."))

// gameToReport is for open play, where a report may always be of a game that is new.
func gameToReport(l *league.League, fitting []*league.Table, typed league.Typed) (*league.Table, error) {
	switch {
	case len(fitting) == 0:
		return nil, ErrNoOpponents
	case len(fitting) == 1 &&
		(fitting[0].Unreported() || !fitting[0].Settled() && (typed.Text != "" || typed.Winner != 0) && couldMean(l, fitting[0], typed)):
		return fitting[0], nil
	}
	return nil, league.WhichTable{Tables: fitting}
}
