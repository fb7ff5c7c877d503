package league

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"podium/league/phrase"
)

// echoTime is how soon after a result the same again is likely a slip, and how long a new table
// is too young to have been played.
const echoTime = time.Hour

// quickestGame is how long a table of an evening is too young, as its rounds are shorter than echoTime.
const quickestGame = 10 * time.Minute

// tooYoung reports whether a table was made too recently to have been played.
func (l *League) tooYoung(t *Table, now time.Time) bool {
	if l.TimingOf(t).AtOnce {
		return now.Sub(t.Created) < quickestGame
	}
	return now.Sub(t.Created) < echoTime
}

// WhichTable is the error of an operation that could be meant for several tables, or for one that
// is never the silent choice. The tables are in the order of likelihood.
type WhichTable struct{ Tables []*Table }

func (WhichTable) Error() string { return "the table is in doubt" }

// Reportable lists the tables that an entrant could still report, confirm, dispute or report late, latest first.
func (l *League) Reportable(p *Entrant) []*Table {
	return l.recentOf(p, func(t *Table) bool { return l.MayReport(t, p.ID) })
}

// TableToReport finds the table that a report is for, where neither a thread nor a button says.
// It chooses only if one fits what was typed and the opponents named.
func (l *League) TableToReport(p *Entrant, typed Typed, opponents []int, now time.Time) (*Table, error) {
	typed.Side = p.ID
	named := without(slices.Concat([]int{typed.Winner}, typed.named(), opponents), 0)
	fits := func(t *Table) bool { return count(named, t.Plays) == len(named) }
	fitting := filter(l.Reportable(p), fits)
	switch {
	case l.OpenPlay() && !l.PastRegularPlay():
		return l.gameToReport(fitting, typed)
	case len(fitting) == 0:
		return l.tableToRefuse(p, named)
	}
	// A table that is closed to them may still be the one that they mean.
	likeliest := fitting[0]
	playedSince := l.TimingOf(likeliest).AtOnce && !l.tooYoung(likeliest, now)
	untouched := likeliest.Unreported() && !likeliest.Seat(p.ID).Tried && !playedSince && now.Sub(likeliest.Created) < lastStretch
	meant := l.recentOf(p, func(t *Table) bool {
		justReported := len(t.Reports) == 1 && now.Sub(t.Reports[0].At) < echoTime && t.Reports[0].At.Before(likeliest.Created) &&
			(!playedSince || !t.Reports[0].BackedBy(p.ID))
		current := !t.Solo() && l.LastBatch().Has(t.Round)
		justMissed := t.Basis == ByDeadline && t.Deadline.Over && now.Sub(t.Deadline.Ends) < lastStretch && likeliest.Unreported()
		unanswered := untouched && t.Basis == ByReport && t.ReportOf(p.ID) == nil && t.Round >= l.BatchOf(l.BatchOf(likeliest.Round).First-1).First
		echoes := (justReported || unanswered) && t.Plays(p.ID) && fits(t) && l.couldMean(t, typed)
		return slices.Contains(fitting, t) || echoes || fits(t) && (justMissed || current && likeliest.Basis == ByDeadline)
	})
	if len(meant) > 1 || likeliest.Basis == ByDeadline {
		return nil, WhichTable{meant}
	}
	return likeliest, nil
}

// tableToRefuse is for a report that fits no open table. It says what is amiss, or returns a settled table, whose refusal will.
func (l *League) tableToRefuse(p *Entrant, named []int) (*Table, error) {
	tables := l.recentOf(p, func(t *Table) bool { return !t.Solo() })
	b := l.LastBatch()
	if len(tables) > 0 && !l.Over() && tables[0].Round < b.First {
		tables = l.Reportable(p)
	}
	if len(tables) > 0 && len(named) > 0 && b.Several() && b.Has(tables[0].Round) {
		if tables = filter(tables, func(t *Table) bool { return b.Has(t.Round) && count(named, t.Plays) == len(named) }); len(tables) == 0 {
			return nil, phrase.Refuse("You have no table with %s in %s. `/status` lists yours.", l.Names(named), b.Name())
		}
	}
	if len(tables) == 0 {
		return nil, phrase.Refuse("You have no table to report at the moment. `/status` shows what comes next.")
	}
	if strangers := slices.DeleteFunc(named, tables[0].Plays); len(strangers) > 0 {
		return nil, l.refuseStranger(strangers[0], tables[0].Present())
	}
	return tables[0], nil
}

// couldMean reports whether what was typed fits a result that someone has reported at a table.
func (l *League) couldMean(t *Table, typed Typed) bool {
	result, err := l.ReadResult(l.SettingsOf(t), t.Present(), typed)
	if errors.Is(err, ErrIncomplete) {
		return t.reportWhere(func(r *Report) bool { return typed.fits(r.Result) }) != nil
	}
	return err == nil && t.reportSaying(result) != nil
}

// ErrNoOpponents is the refusal of an open-play report that is for no table that the league has.
// It is wrapped because a refusal cannot be compared.
var ErrNoOpponents = fmt.Errorf("%w", phrase.Refuse("Name who you played, such as `/report result:win opponent:@name`, with opponent2 and so on for a pod."))

// gameToReport is for open play, where a report may always be of a game that is new.
func (l *League) gameToReport(fitting []*Table, typed Typed) (*Table, error) {
	switch {
	case len(fitting) == 0:
		return nil, ErrNoOpponents
	case len(fitting) == 1 && (fitting[0].Unreported() || !fitting[0].Settled() && (typed.Text != "" || typed.Winner != 0) && l.couldMean(fitting[0], typed)):
		return fitting[0], nil
	}
	return nil, WhichTable{fitting}
}

// TableFor finds the table that a ruling is for: an entrant's in a round or, if round is 0, their
// latest, unless that has nothing to correct and an earlier one may be meant. In open play, round is the game's number.
func (l *League) TableFor(p *Entrant, round int, now time.Time) (*Table, error) {
	if round == 0 {
		return l.latestToRule(p, now)
	}
	games := l.SelectTablesOf(p.ID).Where(func(t *Table) bool { return t.Open() && t.Number == round })
	switch t := l.TableIn(p, round); { // in open play, a stage of the playoff
	case len(games) > 0 && t != nil:
		return nil, WhichTable{[]*Table{t, games[0]}}
	case len(games) > 0:
		return games[0], nil
	case t != nil:
		return t, nil
	case l.OpenPlay():
		return nil, phrase.Refuse("%s did not play in game %s. `/pairings` lists the games.", p, round)
	}
	return nil, phrase.Refuse("%s has no table in round %s. `/pairings` shows who played when.", p, round)
}

func (l *League) latestToRule(p *Entrant, now time.Time) (*Table, error) {
	tables := l.recentOf(p, func(*Table) bool { return true })
	if len(tables) == 0 {
		return nil, phrase.Refuse("%s has not been seated yet.", p)
	}
	latest, earlier := tables[0], filter(tables[1:], func(t *Table) bool { return !t.Solo() })
	// Where the bot has moved on by itself, the moderator may not know that it has.
	overtaken := latest.Kind != InRound || l.RunsItself() && now.Sub(latest.Created) < echoTime
	doubts := filter(earlier, func(t *Table) bool {
		return !t.Settled() || t.Disputed() || t.Kind == InRound && l.BatchOf(t.Round).Has(latest.Round) || t == earlier[0] && latest.Unreported() && (overtaken || t.State() != Decided)
	})
	if len(doubts) > 0 {
		return nil, WhichTable{append([]*Table{latest}, doubts...)}
	}
	return latest, nil
}
