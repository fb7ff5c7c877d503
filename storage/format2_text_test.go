package storage

// This file puts a database into the words of played-2.txtar. Those words are fixed: when the
// model changes, change how they are arrived at.

import (
	"fmt"
	"strings"
	"time"

	"podium/league"
	"podium/league/progress"
	"podium/league/shown/recap"
	"podium/league/shown/stats"
)

type account struct{ strings.Builder }

// line writes a subject, and those of some labelled values that are not zero.
func (a *account) line(subject string, labelled ...any) {
	a.WriteString(subject + ":")
	for i := 0; i < len(labelled); i += 2 {
		value := fmt.Sprint(labelled[i+1])
		if at, isTime := labelled[i+1].(time.Time); isTime {
			value = moment(at)
		}
		switch value {
		case "", "0", "false", "[]":
		case "true":
			fmt.Fprintf(a, " %s;", labelled[i])
		default:
			fmt.Fprintf(a, " %s %s;", labelled[i], value)
		}
	}
	a.WriteString("\n")
}

func (a *account) window(subject string, w league.Window) {
	if !w.Ends.IsZero() {
		a.line(subject, "from", w.From, "ends", w.Ends, "repaid", w.Repaid, "told", w.Told, "over", w.Over)
	}
}

func moment(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.UTC().Format(time.RFC3339)
}

// standingsText has the titles and final ranks, and the table as it stood after each round.
func standingsText(l *league.League) string {
	var a account
	for _, p := range l.Entrants() {
		if p.FinalRank > 0 || p.Badge != "" {
			a.line(p.Name, "final rank", p.FinalRank, "title", string(p.Badge))
		}
	}
	for round := 1; round <= l.LastRound(); round++ {
		fmt.Fprintf(&a, "after round %d:", round)
		for _, row := range l.StandingsAfter(round).Rows {
			fmt.Fprintf(&a, " %s%d %s %.2f;", row.Group, row.Rank, row.Entrant.Name, row.Score)
		}
		a.WriteString("\n")
	}
	return a.String()
}

// stateText has what the exports leave out, and play goes on from.
func stateText(l *league.League) string {
	var a account
	a.line(l.Name, "finished", l.Finished, "circuit", l.Circuit(), "hold", l.Hold, "next step", l.NextStep().Until, "deadline", l.Deadline(),
		"zone", l.Zone, "pairings", l.PairingSchedule, "standings", l.StandingsSchedule, "next standings", l.NextStandings,
		"hidden", l.StandingsHidden(), "decks shown", l.DecksVisible(), "repeats", l.Repeats(), "played out", l.PlayedOut())
	a.window("season", l.Season)
	a.window("check-in", l.CheckIn)
	a.window("break", l.Break)
	for _, phase := range l.Phases() {
		a.line("phase "+phase.Name, "rounds paired", l.RoundsIn(phase), "fresh", phase.Fresh, "advance", phase.Advance)
	}
	if playoff := l.Playoff(); playoff != nil {
		a.line("playoff", "style", playoff.Style, "seeds", playoff.Seeds)
	}
	for _, p := range l.Entrants() {
		a.line(fmt.Sprint(p.ID, " ", p.Name), "is", p.Status, "account", p.Account, "walk-in", p.WalkIn, "unseen", p.Unseen, "handle", p.Handle,
			"deck", p.Deck, "group", l.GroupOf(p), "strikes", l.Strikes(p), "struck out", p.StruckOut, "next", p.Next, "checked in", p.CheckedIn,
			"waiting", p.Waiting, "queued", p.Queued, "in the file", p.FileName, "claimed by", p.ClaimedBy.Name)
		for _, given := range p.Adjustments {
			a.line("  by hand", "points", given.Points, "for", given.Reason)
		}
	}
	for _, t := range l.Tables() {
		a.table(l, t)
	}
	return a.String()
}

func (a *account) table(l *league.League, t *league.Table) {
	a.line(fmt.Sprint("table ", t.ID), "seats", t.Seated(), "by", t.Basis, "settled", t.Settled(), "final", t.Final, "disputed", t.Disputed(),
		"takes a late result", l.TakesLateResult(t))
	for _, seat := range t.Seats {
		if seat.Silence != "" {
			a.line("  silent", "player", seat.Entrant, "on", seat.Silence)
		}
	}
	for _, b := range t.Bonuses {
		a.line("  bonus "+b.Name, "player", b.Entrant, "points", b.Points, "times", b.Times, "by", b.By, "pending", b.Pending(), "disputed", b.Disputed())
	}
	if t.Final {
		return
	}
	a.line("  in play", "clock", t.Clock, "agreed", t.Agreed, "objectors", t.Objectors)
	a.window("  deadline", t.Deadline)
	for _, r := range t.Reports {
		a.line(fmt.Sprint("  report ", r.ID), "winner", r.Result.Winner(), "games", r.Result.Games(), "backers", r.Backers)
	}
	a.window("  confirmation", t.Confirmation.Window)
	if t.Offer.By != 0 {
		a.line("  offer", "by", t.Offer.By, "for", t.Offer.For, "answer by", t.Offer.Answer.Ends)
	}
	for _, claim := range t.NoShows {
		a.line("  claim", "by", claim.By, "against", claim.Against, "answer by", claim.Answer.Ends)
	}
}

// deliveryText has what is kept beside a league: its posts, its live messages and threads, and its outages.
func (s subject) deliveryText(id int64) string {
	var a account
	l := league.FromData(s.stored(id))
	a.line("league", "channel", l.Channel, "filed", l.Filed)
	for _, p := range must(s.Posts(s.ctx, id)) {
		a.line("post "+string(p.Kind), "round", p.Round, "table", p.Table, "awaited", progress.Awaits(l, p.Post), "attempts", p.Progress.Attempts,
			"uncertain", p.Progress.Uncertain, "parked", p.Progress.Parked, "cause", p.Progress.Cause)
	}
	live := map[string]int{}
	for _, m := range must(s.Messages(s.ctx, id)) {
		live[string(m.Post.Kind)]++
	}
	a.line("live", "messages", strings.TrimPrefix(fmt.Sprint(live), "map"), "open threads", len(must(s.ThreadsOf(s.ctx, id))))
	for _, outage := range must(s.Outages(s.ctx, id)) {
		a.line("outage", "from", outage.From, "to", outage.To)
	}
	return a.String()
}

func noPause() error { return nil }

// careersText has the figures of /stats for everyone who has played.
func careersText(leagues []*recap.Recap) string {
	var a account
	record := func(t stats.Tally) string { return fmt.Sprintf("%d-%d-%d", t.Wins, t.Losses, t.Draws) }
	archive := stats.Open(leagues)
	for person := range archive.People {
		c := archive.CareerOf(person)
		a.line(c.Name, "leagues", c.Leagues, "titles", strings.Join(c.Titles, ", "), "record", record(c.Record),
			"1v1", record(c.Duels.Tally), "rated", c.Duels.Rating, "pods", record(c.Pods.Tally), "rated", c.Pods.Rating, "opponents", len(c.Opponents))
		for _, deck := range c.Decks {
			a.line("  "+deck.Name, "record", record(deck))
		}
	}
	return a.String()
}
