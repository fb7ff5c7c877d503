package play

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// TableFor finds the table that a ruling is for: an entrant's in a round or, if round is 0, their
// latest, unless that has nothing to correct and an earlier one may be meant. In open play, round is the game's number.
func TableFor(l *league.League, p *league.Entrant, round int, now time.Time) (*league.Table, error) {
	if round == 0 {
		return latestToRule(l, p, now)
	}
	games := l.SelectTablesOf(p.ID).Where(func(t *league.Table) bool { return t.InOpenPlay() && t.Number == round })
	switch t := l.TableIn(p, round); { // in open play, a stage of the playoff
	case len(games) > 0 && t != nil:
		return nil, league.WhichTable{Tables: []*league.Table{t, games[0]}}
	case len(games) > 0:
		return games[0], nil
	case t != nil:
		return t, nil
	case l.OpenPlay():
		return nil, phrase.Refuse("%s did not play in game %s. `/pairings` lists the games.", p, round)
	}
	return nil, phrase.Refuse("%s has no table in round %s. `/pairings` shows who played when.", p, round)
}

func latestToRule(l *league.League, p *league.Entrant, now time.Time) (*league.Table, error) {
	tables := l.RecentOf(p, func(*league.Table) bool { return true })
	if len(tables) == 0 {
		return nil, phrase.Refuse("%s has not been seated yet.", p)
	}
	latest, earlier := tables[0], lists.Filter(tables[1:], func(t *league.Table) bool { return !t.Solo() })
	// Where the bot has moved on by itself, the moderator may not know that it has.
	overtaken := latest.Kind != league.InRound || l.RunsItself() && now.Sub(latest.Created) < league.EchoTime
	doubts := lists.Filter(earlier, func(t *league.Table) bool {
		return !t.Settled() || t.Disputed() || t.Kind == league.InRound && l.BatchOf(t.Round).Has(latest.Round) ||
			t == earlier[0] && latest.Unreported() && (overtaken || t.State() != league.Decided)
	})
	if len(doubts) > 0 {
		return nil, league.WhichTable{Tables: append([]*league.Table{latest}, doubts...)}
	}
	return latest, nil
}

// TableForBonus finds the table at which a caller, who may be nil if they moderate, records a bonus for a player: in a round
// or a game, if that is not 0. Failing one that is open to them it is the likeliest, whose refusal says why; or nil.
func TableForBonus(l *league.League, caller, earner *league.Entrant, round int, moderator bool, now time.Time) (*league.Table, error) {
	meant := func(t *league.Table) bool {
		return l.TakesBonuses(t) && (round == 0 || round == t.Round || t.InOpenPlay() && round == t.Number)
	}
	open := l.RecentOf(earner, func(t *league.Table) bool { return meant(t) && caller != nil && t.Plays(caller.ID) })
	if moderator {
		open = l.RecentOf(earner, meant)
	}
	switch {
	case len(open) == 1 && round == 0 && tableBefore(l, open[0], earner, now) != nil:
		return nil, league.WhichTable{Tables: []*league.Table{tableBefore(l, open[0], earner, now), open[0]}}
	case len(open) == 1:
		return open[0], nil
	case len(open) > 1:
		return nil, league.WhichTable{Tables: open}
	case moderator && l.Begun():
		return TableFor(l, earner, round, now)
	case caller == nil:
		return nil, nil
	case round > 0:
		return TableFor(l, caller, round, now)
	}
	return l.LatestTable(caller), nil
}

// tableBefore returns a player's table of the round before, while their new one is too young to have been played; or else nil.
func tableBefore(l *league.League, t *league.Table, p *league.Entrant, now time.Time) *league.Table {
	if t.Kind != league.InRound || !t.Unreported() || !l.TooYoung(t, now) {
		return nil
	}
	before := l.TableIn(p, l.BatchOf(t.Round).First-1)
	if before == nil || before.Solo() || !before.Plays(p.ID) || len(l.SettingsOf(before).Bonuses) == 0 {
		return nil
	}
	return before
}
