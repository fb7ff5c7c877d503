package league

import (
	"slices"

	"podium/league/settings"
)

// hasDivisions reports whether a phase's groups stand one above another. Tiers that chance drew do not.
func (l *League) hasDivisions(phase *Phase) bool {
	d := &phase.Draw
	if phase.Settings.GroupBy != settings.Tiers || d.Groups == nil {
		return false
	}
	drawn := filter(l.Entrants(), func(p *Entrant) bool { return d.Groups.Of(p.ID) != 0 && p.Entered == 0 })
	seeded := slices.ContainsFunc(d.Seeding, func(account string) bool { return slices.Contains(drawn, l.ByAccount(account)) })
	allPlaced := !slices.ContainsFunc(drawn, func(p *Entrant) bool { return d.Placed.Of(p.ID) == 0 })
	return phase.ID > 1 || seeded || allPlaced
}

// ladder lists some rows of a table of divisions from the top, with each division's last and the next one's first exchanged.
func ladder(rows []Standing) []Standing {
	rows = slices.Clone(rows)
	slices.SortFunc(rows, func(a, b Standing) int {
		if a.Group != b.Group {
			return int(a.Group - b.Group)
		}
		return a.Rank - b.Rank
	})
	for i := 1; i < len(rows); i++ {
		if rows[i].Group != rows[i-1].Group {
			rows[i-1], rows[i] = rows[i], rows[i-1]
			i++ // nobody moves twice
		}
	}
	return rows
}

// seeding lists the accounts of the league's players, best first, for next season's groups.
func (l *League) seeding() (accounts []string) {
	played := func(row Standing) bool { return row.Rounds > 0 }
	rows := filter(l.Overall(), played)
	if first := l.Phase(1); l.hasDivisions(first) {
		rows = ladder(filter(l.StandingsAfter(l.RoundsIn(first)).Rows, played))
	}
	for _, row := range rows {
		if row.Entrant.Account != "" {
			accounts = append(accounts, row.Entrant.Account)
		}
	}
	return accounts
}
