package board

import (
	"slices"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/settings"
)

// Line is a row of the standings with what is shown beside it.
type Line struct {
	league.Standing
	Moved    int // places gained since Standings.MovedSince
	Seed     int // in the playoff, or 0
	Badge    bracket.Badge
	Dropped  bool
	CutBelow bool // the last of their group who would go through
}

// ExclusionMark says why a cut would pass over a ranked player, if it would.
func (line Line) ExclusionMark() phrase.Phrase {
	switch {
	case line.Excluded == league.OutOnLosses:
		return phrase.Say("out")
	case line.Excluded == league.NoRecentGame && !line.Unranked && line.Seed == 0:
		return phrase.Say("no recent game")
	}
	return phrase.Phrase{}
}

// Standings is the table at one moment.
type Standings struct {
	*league.Standings
	Lines    []Line             // one for each of Rows
	Groups   []Group            // Lines, under their headings
	Title    phrase.Phrase      // its phase, where the league has had more than one table
	Settings *settings.Settings // those that rank it
	Moment   phrase.Phrase      // what it shows: "After round 3 of 5"

	Current    bool          // no later round has been paired
	Played     bool          // some result counts
	Frozen     bool          // by the cut
	MovedSince int           // a round, or 0 where no movement is shown
	CutTitle   phrase.Phrase // what goes under a line that has CutBelow
}

// StandingsOf works out the table after a round that has been paired, or with 0 the present one.
func StandingsOf(l *league.League, round int) Standings {
	s := Standings{Current: round == 0 || round == l.LastRound()}
	if s.Current {
		s.Standings, s.Frozen = l.Standings(), l.Playoff() != nil
		if !l.PastRegularPlay() {
			s.MovedSince = l.PreviousRound()
		}
	} else {
		s.Standings, s.MovedSince = l.StandingsAfter(round), l.RoundBefore(round)
	}
	s.Settings = &s.Phase.Settings
	if len(l.TableEnds()) > 0 {
		s.Title = phrase.Say("%s", s.Phase.Name)
	}
	s.Played = l.TableOnly() || slices.ContainsFunc(s.Rows, func(row league.Standing) bool { return row.Rounds > 0 })
	s.Lines, s.Moment = s.lines(l), s.moment(l)
	s.Groups = groupsOf(s.Lines)
	s.drawCutLine(l)
	return s
}

func (s Standings) lines(l *league.League) []Line {
	var before *league.Standings
	if s.MovedSince > 0 {
		before = l.StandingsAfter(s.MovedSince)
	}
	lines, playoff := make([]Line, len(s.Rows)), l.Playoff()
	for i, row := range s.Rows {
		line := Line{Standing: row, Dropped: !row.Entrant.Contends()}
		if before != nil {
			if was, listed := before.Of(row.Entrant); listed && was.Group == row.Group {
				line.Moved = was.Rank - row.Rank
			}
		}
		if s.Current {
			line.Badge = row.Entrant.Badge
		}
		if s.Frozen {
			line.Seed = playoff.SeedOf(row.Entrant.ID)
		}
		lines[i] = line
	}
	return lines
}

func (s Standings) moment(l *league.League) phrase.Phrase {
	switch {
	case l.TableOnly():
		return phrase.Say("Final · Imported as a table, with no games")
	case !s.Played && s.Frozen && s.Round == 0:
		return phrase.Say("Nothing was played before the playoff.")
	case !s.Played && !s.Title.Empty():
		return phrase.Say("%s · %s {player|players}, no results yet.", s.Title, len(s.Rows))
	case !s.Played && l.Over():
		return phrase.Say("Finished with nothing played.")
	case len(s.Rows) == 0:
		return phrase.Say("No players yet.")
	case !s.Played:
		return phrase.Say("%s {player|players}, no results yet.", len(s.Rows))
	}
	after, out := phrase.Say("After %s {game|games}", len(s.Games)), 0
	shown := league.Batch{First: l.BatchOf(s.Round).First, Last: s.Round}
	if s.Round > 0 {
		after = phrase.Say("After round %s", roundNumber(l, s.Round))
		for _, t := range l.BatchTables(s.Round) {
			if !t.Settled() && shown.Has(t.Round) {
				out++
			}
		}
	}
	switch {
	case s.Frozen:
	case s.Current && l.Over():
		return phrase.Say("Final · %s", after)
	case out > 0 && shown.Several():
		return phrase.Say("Rounds %s to %s · %s {table|tables} still out", shown.First, roundNumber(l, s.Round), out)
	case out > 0:
		return phrase.Say("%s · %s {table|tables} still out", RoundTitle(l, s.Round), out)
	}
	return after
}

// RoundTitle is "Round 3 of 5", or has the phase where the league has several.
func RoundTitle(l *league.League, round int) phrase.Phrase {
	return phrase.Say("Round %s", roundNumber(l, round))
}

func roundNumber(l *league.League, round int) phrase.Phrase {
	switch phase := l.Phase(l.Round(round).Phase); {
	case l.LastPhase().ID > 1:
		return phrase.Say("%s · %s", round, phase.Name)
	case phase.Settings.Rounds >= round:
		return phrase.Say("%s of %s", round, phase.Settings.Rounds)
	}
	return phrase.Say("%s", round)
}
