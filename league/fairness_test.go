package league_test

import (
	"slices"
	"time"

	"podium/league"
)

// The monkey keeps its own record of who was told what, and when the bot was up, to hold silence against.

// A telling is a table's players hearing of the table, an offer, a report or a claim against one of them.
type telling struct {
	kind         league.PostKind
	table, about int
}

// least is nine tenths of the shortest confirm-hours, and of half the shortest round, that the monkey
// sets. Once it has had a clock, that is the shortest confirmation or overtime of an evening.
func (m *monkey) least() (notice, round time.Duration) {
	if m.hadClock {
		return 3 * time.Minute * 9 / 10, 5 * time.Minute * 9 / 10
	}
	return 12 * time.Hour * 9 / 10, 6 * time.Hour * 9 / 10
}

func (m *monkey) noteTold(p league.Post) {
	var tellings []telling
	switch p.Kind {
	case league.PostTable, league.PostOffer, league.PostReport:
		tellings = append(tellings, telling{p.Kind, p.Table, p.Report})
	case league.PostNoShow:
		tellings = append(tellings, telling{p.Kind, p.Table, p.Players[0]})
	default:
		for _, t := range m.Tables() {
			pinged := !slices.ContainsFunc(t.Present(), func(id int) bool { return !slices.Contains(p.Players, id) })
			if p.Kind == league.PostPairings && p.Round == t.Round && !m.HasCard(t) || pinged && slices.Contains(p.Tables, t.ID) {
				tellings = append(tellings, telling{league.PostTable, t.ID, 0})
			}
		}
	}
	for _, key := range tellings {
		if m.told[key].IsZero() {
			m.told[key] = m.now
		}
	}
}

// had reports whether players were told something, and the bot has been up for some time since.
func (m *monkey) had(key telling, least time.Duration) bool {
	since := m.told[key]
	up := m.now.Sub(since)
	for _, o := range m.outages {
		if o.To.After(since) {
			up -= min(o.To.Sub(o.From), o.To.Sub(since))
		}
	}
	return !since.IsZero() && up >= least
}

func (m *monkey) checkFairness(actor string, changes league.Changes) {
	m.hadClock = m.hadClock || m.Settings().OnClock() || m.Settings().Confirm < time.Hour
	for _, change := range changes.Tables {
		if change.Was == nil {
			continue
		}
		if fault := m.unfairness(actor, change.Was, change.Is); fault != "" {
			m.t.Fatalf("%s, untold or too soon: %s", fault, asJSON(change))
		}
	}
}

func (m *monkey) unfairness(actor string, was, is *league.Table) string {
	leastNotice, leastRound := m.least()
	table, report := telling{league.PostTable, was.ID, 0}, telling{league.PostReport, was.ID, was.Confirmation.Report}
	if is == nil {
		lapsed := was.Unreported() && !m.had(table, leastNotice) || !was.Unreported() && !m.had(report, leastNotice)
		return when(actor == bot && was.InOpenPlay() && lapsed && !slices.ContainsFunc(was.Seated(), func(id int) bool { return m.Entrant(id).Left() }), "an open-play table lapsed")
	}
	if is.Basis == league.ByReport && len(is.Reports[0].Backers) == 1 {
		report.about = is.Reports[0].ID
		if !was.Settled() && !m.had(report, 0) && actor != mod || is.Final && !was.Final && actor != mod && !m.had(report, leastNotice) {
			return "silence settled a report"
		}
	}
	for _, seat := range is.Seats {
		switch old := was.Seat(seat.Entrant); {
		case old == nil || old.Silence == seat.Silence:
		case m.Struck(is, seat.Entrant) && actor == bot && !m.had(table, 0):
			return "a strike"
		case seat.Silence == league.NoReport && (!m.had(table, 0) || actor == bot && !m.had(table, leastRound)):
			return "a table was lost unreported"
		case seat.Silence == league.IgnoredOffer && !m.had(telling{league.PostOffer, is.ID, 0}, leastNotice):
			return "an offer won a match"
		case seat.Silence == league.IgnoredNoShow && !m.had(telling{league.PostNoShow, is.ID, seat.Entrant}, leastNotice):
			return "a claim stood"
		}
	}
	return ""
}

func when(faulty bool, fault string) string {
	if faulty {
		return fault
	}
	return ""
}
