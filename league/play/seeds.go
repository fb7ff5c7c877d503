package play

import (
	"slices"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
)

// CheckSeeds tells the moderators if rescoring a phase would have changed the cut, or who went on to a later phase.
func CheckSeeds(e *league.Edit, phase int) {
	checkAdvanced(e, phase)
	playoff := e.Playoff()
	if playoff == nil || playoff.Named || e.Phase(phase).Playoff != nil {
		return
	}
	standings := e.Standings()
	rows := standings.AcrossGroups(lists.Filter(standings.Rows, func(row league.Standing) bool {
		return playoff.SeedOf(row.Entrant.ID) != 0 || row.Contends()
	}))
	seeds, moved := standings.KeepApart(slices.Clone(rows[:min(len(rows), len(playoff.Seeds))]), playoff.Style), false
	for i, row := range seeds {
		// A moderator may have chosen among a full tie.
		at := slices.IndexFunc(rows, func(row league.Standing) bool { return row.Entrant.ID == playoff.Seeds[i] })
		moved = moved || at < 0 || !standings.Tied(row, rows[at])
	}
	if moved && !e.WarnedOfSeeds {
		e.WarnedOfSeeds = true
		e.CallModerators(phrase.Say("With that change the seeds would have been: %s. The bracket stays as it is; "+
			"`/round undo` takes the cut back.", e.Names(league.EntrantIDs(seeds))))
	}
}

// checkAdvanced tells the moderators if rescoring a phase would have changed who went on from it.
func checkAdvanced(e *league.Edit, rescored int) {
	for _, phase := range e.Phases()[rescored:] {
		if first := slices.IndexFunc(e.Rounds(), func(r *league.Round) bool { return r.Phase == phase.ID }); phase.Draw.Field != nil &&
			first > 0 {
			checkFieldOf(e, phase, e.StandingsAfter(first))
		}
		if phase.Fresh {
			return
		}
	}
}

func checkFieldOf(e *league.Edit, phase *league.Phase, before *league.Standings) {
	advanced := func(row league.Standing) bool { return e.InFieldOf(phase, row.Entrant.ID) }
	rows := before.AcrossGroups(lists.Filter(before.Rows, func(row league.Standing) bool { return advanced(row) || row.Contends() }))
	size := min(phase.Advance, len(rows))
	tie := before.TiedOnTheLine(rows, size)
	missed := lists.Filter(rows[:size], func(row league.Standing) bool { return !advanced(row) && !slices.Contains(tie, row.Entrant.ID) })
	if len(missed) > 0 && !e.WarnedOfSeeds {
		e.WarnedOfSeeds = true
		e.ConfideInModerators(phrase.Say("With that change %s would have gone on to %s. Its field stays as it is; "+
			"`/player add` lets a player in.", e.Names(league.EntrantIDs(missed)), phase.Name))
	}
}
