package sheet

import (
	"slices"
	"strconv"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/scoring"
)

func (r resultRow) bonus() string {
	rules := r.SettingsOf(r.table).Rules()
	return unlessZero(rules.Capped(r.table.BonusPoints(r.player.ID)))
}

// forfeit marks a forfeit only where it is scored unlike any other win.
func (r resultRow) forfeit() string {
	rated := func(p *league.Phase) bool { return p.Settings.RankBy == scoring.ByRating }
	if r.table.Forfeit && r.seat.Outcome.Played() && (r.SettingsOf(r.table).ByPlace() || slices.ContainsFunc(r.Phases(), rated)) {
		return "yes"
	}
	return ""
}

// awardRows gives the cells, by their headings, of a row for each time that a listed player got points by hand.
func awardRows(l *league.League) (rows []map[string]string) {
	for _, p := range l.Entrants() {
		for _, given := range p.Adjustments {
			if p.Status == league.Active || len(l.TablesOf(p)) > 0 {
				rows = append(rows, map[string]string{
					"round": strconv.Itoa(given.Round), "player": games.Escape(p.Name), "result": games.ByHand, "player_id": p.Account,
					"entry_order": strconv.Itoa(p.ID), "bonus": strconv.Itoa(given.Points), "reason": games.Escape(given.Reason),
				})
			}
		}
	}
	return rows
}

func (b *builder) checkPoints(g *games.Game) *games.BadRow {
	for _, s := range g.Seats {
		switch {
		case s.Bonus == 0:
		case b.settingsOf(g).Wagers():
			return g.Of(s).Fault("%s has a bonus, which the hareruya preset has no use for. Give it a row of its own, with the result points.",
				s.Player.Name)
		case s.Outcome == scoring.Missed || g.Stage == games.InPlayoff:
			return g.Of(s).Fault("%s has a bonus in a missed round or the playoff. Give it a row of its own, with the result points.", s.Player.Name)
		}
	}
	if g.Forfeit && !slices.ContainsFunc(g.Seats, func(s games.Seat) bool { return s.Outcome == scoring.Win }) {
		return g.At.Fault("%s is marked as a forfeit, but nobody won it.", b.title(g))
	}
	return nil
}

var (
	filesPoints   = games.NewChoice("points=file", phrase.Say("Keep the file's points"))
	leaguesPoints = games.NewChoice("points=league", phrase.Say("Use the league's scoring"))
)

// keepPoints asks about points in the file that the settings would not give. It keeps them as a bonus of the difference.
func (b *builder) keepPoints(g *games.Game, t *league.Table) {
	if !t.Settled() || g.Stage == games.InPlayoff || !slices.ContainsFunc(g.Seats, func(s games.Seat) bool { return s.Points != nil }) {
		return
	}
	rules, scored := b.settingsOf(g).Rules(), t.Scored()
	for i, s := range g.Seats {
		stated, earned := s.Earned(), rules.Earned(scored, i).Total()
		extra, wagers := stated-float64(earned), b.settingsOf(g).Wagers()
		switch {
		case extra == 0 && !wagers, s.Player.StandIn, s.Outcome == scoring.Missed:
		case wagers || s.Bonus != 0 || float64(rules.Capped(int(extra))) != extra:
			why := phrase.Say("The file gives %s a score of %s on %s, which this league cannot give: it has whole points "+
				"within its bonus-cap, or else wagers. Score all games the league's way?", s.Player.Name, stated, g.Of(s).Within())
			b.results.Ask(why, leaguesPoints)
		default:
			why := phrase.Say("The file gives %s a score of %s on %s, where the league's scoring gives %s. Whose points count?",
				s.Player.Name, stated, g.Of(s).Within(), earned)
			if b.results.Ask(why, filesPoints, leaguesPoints) == filesPoints {
				bonus := league.Bonus{Entrant: t.Seats[i].Entrant, Name: "From the file", Points: int(extra), Times: 1}
				t.Bonuses = append(t.Bonuses, bonus)
			}
		}
	}
}

// addAwards gives the file's points by hand. Those of a round that it does not have follow its last.
func (b *builder) addAwards() {
	for _, award := range b.results.Awards {
		p := b.people[award.Player].entrant
		if len(p.Adjustments) == league.MaxAdjustments {
			b.Skipped = append(b.Skipped, *award.At.Fault("%s has points by hand %s times already, which is the most.",
				p.Name, league.MaxAdjustments))
			continue
		}
		award.Round = min(award.Round, max(len(b.Data.Rounds), b.Data.LastGame))
		if p.Status == league.Guest && b.lastPhase().Draw.Groups != nil { // with no table, they have no group to play on in
			p.Status = league.Dropped
		} else if p.Status == league.Guest {
			p.Status = league.Active
		}
		p.Adjustments = append(p.Adjustments, award.Adjustment)
	}
}
