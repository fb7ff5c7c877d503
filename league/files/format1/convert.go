package format1

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
)

type converter struct {
	*League
	waiting map[string]bool
	now     time.Time
}

// Convert gives a league as it is kept today; one from a file has yet to pass Validate. Every wait
// is told unless its post is among the waiting. An offer or a claim is ripe if it would be by now.
func (l *League) Convert(waiting []*Post, now time.Time) league.Data {
	c := converter{l, map[string]bool{}, now}
	for _, p := range waiting {
		c.waiting[p.Subject()] = c.waiting[p.Subject()] || p.IsNews()
	}
	data, seated := league.Data{Header: c.header()}, map[int]bool{}
	for _, p := range l.Phases {
		phase := &league.Phase{ID: p.ID, Name: p.Name, Settings: p.Settings}
		if p.Playoff != nil {
			phase.Playoff = &league.Playoff{Style: p.Playoff.Style, Seeds: p.Playoff.Seeds}
		}
		data.Phases = append(data.Phases, phase)
	}
	for _, r := range l.Rounds {
		data.Rounds = append(data.Rounds, &league.Round{
			Number: r.Number, Phase: r.Phase, Paired: r.Paired, Deadline: r.Deadline, Open: r.Open, Cards: r.Threads,
		})
	}
	for _, old := range l.Tables {
		t := c.table(old)
		for _, seat := range t.Seats {
			seated[seat.Entrant] = true
		}
		data.Tables = append(data.Tables, t)
	}
	for _, p := range l.Entrants {
		data.Entrants = append(data.Entrants, &league.Entrant{
			ID: p.ID, Member: league.Member(p.member), Status: p.Status, Deck: p.Deck, Next: p.Next,
			Placed:  p.Status != league.Guest && (p.Status != league.Waiting || seated[p.ID]),
			Entered: p.Entered, Returned: p.Returned, Waiting: p.Waiting, Queued: p.Queued, FinalRank: p.FinalRank, Badge: c.badge(p.Badge),
		})
		if added := data.Entrants[len(data.Entrants)-1]; added.Account == "" &&
			added.Name != added.RecordID() { // only a file left anyone without an account
			added.FileName = added.Name
		}
	}
	return data
}

func (c converter) told(by Post) bool { return !c.waiting[by.Subject()] }

func (c converter) current() *Phase { return nth(c.Phases, len(c.Phases)) }

func (c converter) header() league.Header {
	h := c.Header
	header := league.Header{
		Server: h.Server, Name: h.Name, Seed: h.Seed, Created: h.Created, Finished: h.Finished,
		Zone: h.Zone, PairingSchedule: h.PairingSchedule, StandingsSchedule: h.StandingsSchedule,
		Starts: h.Starts, NextPairing: h.NextPairing, NextStandings: h.NextStandings, Hold: h.Hold,
		LastTable: h.LastTable, LastReport: h.LastReport, LastGame: h.LastGame,
	}
	if s := &c.current().Settings; s.OpenPlay() && !s.SeasonEnds.IsZero() {
		stopped := h.Hold == league.Paused || header.Over() || c.current().Playoff != nil
		header.Season = league.Window{
			From: h.Created, Ends: s.SeasonEnds, Told: c.told(Post{Kind: "opening"}),
			Over: h.Hold == league.Ending || stopped && s.SeasonEnds.Before(c.now),
		}
	}
	return header
}

func (c converter) badge(text string) bracket.Badge {
	if badge := bracket.Badge(strings.ReplaceAll(strings.ToLower(text), " ", "-")); badge.Valid() {
		return badge
	}
	if playoff := c.current().Playoff; playoff != nil { // they were still in it at the finish
		return bracket.Top(len(playoff.Seeds))
	}
	return ""
}

func (c converter) table(old *Table) *league.Table {
	t := &league.Table{
		ID: old.ID, Phase: old.Phase, Round: old.Round, Number: old.Number, Slot: old.Slot, Created: stated(old.Created),
		GameDraws: old.GameDraws, Forfeit: old.Forfeit, Basis: old.Basis, Final: old.Final,
		Proceedings: league.Proceedings{Reminded: old.Reminded, Called: old.Called},
	}
	switch {
	case nth(c.Phases, old.Phase).Playoff != nil:
		t.Kind = league.InPlayoff
	case old.Round == 0 && stated(old.Deadline).IsZero():
		t.Kind = league.Logged
	case old.Round == 0:
		t.Kind = league.FromQueue
	}
	for _, s := range old.Seats {
		score := league.Score{Entrant: s.Entrant, Outcome: s.Outcome, GameWins: s.GameWins}
		t.Seats = append(t.Seats, league.Seat{Score: score, Deck: stated(s.Deck), Tried: s.Tried && !s.Strike, Silence: silence(old, s)})
	}
	if !t.Solo() && t.Kind != league.Logged {
		t.Deadline = c.deadline(old, t.Kind)
	}
	c.addArrangements(t, old)
	c.addReports(t, old)
	return t
}

// silence works out what a player left unanswered, which was not recorded.
func silence(t *Table, s seat) league.Silence {
	switch defaulted := t.Basis == league.ByDeadline; {
	case defaulted && t.Forfeit && s.Outcome == scoring.Loss && !t.Proposal.Asked.IsZero() && t.Proposal.By != s.Entrant:
		return league.IgnoredOffer
	case defaulted && t.Forfeit && s.Outcome == scoring.Loss, s.Strike && s.Outcome == scoring.Missed:
		return league.IgnoredNoShow
	case s.Strike, defaulted && !t.Forfeit && (s.Outcome == scoring.Loss || s.Outcome == scoring.Draw):
		return league.NoReport
	}
	return ""
}

func (c converter) deadline(t *Table, kind league.Kind) league.Window {
	w, r := league.Window{From: stated(t.Created), Ends: stated(t.Deadline)}, nth(c.Rounds, t.Round)
	w.Told = c.told(Post{Kind: "table", Table: t.ID})
	if kind == league.InRound && !r.Threads {
		w.Told = !r.Posted.IsZero()
	}
	struck := slices.ContainsFunc(t.Seats, func(s seat) bool { return s.Strike })
	held := r.Open && c.Header.Hold == league.Overdue && !t.Final
	overdue := kind == league.InPlayoff && t.Report == 0 && !w.Ends.IsZero() && !t.Called.Before(w.Ends)
	w.Over = struck || w.Told && (held || overdue)
	return w
}

func (c converter) addArrangements(t *league.Table, old *Table) {
	answer := func(since time.Time, by Post) league.Window {
		ends, told := since.Add(c.current().Settings.Confirm), c.told(by)
		return league.Window{From: since, Ends: ends, Told: told, Over: told && ends.Before(c.now)}
	}
	switch p := old.Proposal; {
	case p.By == 0:
	case !slices.ContainsFunc(t.Others(p.By), func(id int) bool { return !slices.Contains(p.Accepted, id) }):
		t.Agreed = p.For
	default:
		t.Offer = league.Offer{By: p.By, For: p.For, Accepted: p.Accepted}
		if !p.Asked.IsZero() {
			t.Offer.Answer = answer(p.Asked, Post{Kind: "proposal", Table: t.ID})
		}
	}
	for _, claim := range old.NoShows {
		post := Post{Kind: "no-show", Table: t.ID, Players: []int{claim.Against}}
		t.NoShows = append(t.NoShows, league.NoShow{By: claim.By, Against: claim.Against, Answer: answer(claim.At, post)})
	}
	if t.Basis == league.ByReport && len(t.NoShows) > 0 { // an open claim now keeps a result from being final
		t.Final = false
	}
}

// addReports gives each player one word on the result. They used to be able to back both reports.
func (c converter) addReports(t *league.Table, old *Table) {
	t.Objectors = slices.Clone(old.Disputers)
	standing := c.report(old.Report)
	if standing == nil {
		return
	}
	t.Reports = []league.Report{standing.convert(t)}
	t.Objectors = slices.DeleteFunc(t.Objectors, t.Reports[0].BackedBy)
	if c.report(old.Rival) != nil {
		rival := c.report(old.Rival).convert(t)
		rival.Backers = slices.DeleteFunc(rival.Backers, func(id int) bool { return !slices.Contains(t.Objectors, id) })
		t.Objectors = slices.DeleteFunc(t.Objectors, rival.BackedBy)
		if len(rival.Backers) > 0 {
			t.Reports = append(t.Reports, rival)
			slices.SortFunc(t.Reports, func(a, b league.Report) int { return cmp.Compare(a.ID, b.ID) })
		}
	}
	told := c.told(Post{Kind: "report", Report: standing.ID})
	over := old.Final && t.Basis == league.ByReport || told && t.Disputed() && standing.Until.Before(c.now)
	t.Confirmation = league.Confirmation{
		Report: standing.ID, Window: league.Window{From: standing.At, Ends: standing.Until, Told: told, Over: over},
	}
}

func (r *Report) convert(t *league.Table) league.Report {
	report := league.Report{ID: r.ID, Result: t.Result(), At: r.At, Backers: append([]int{r.By}, r.Confirmed...)}
	if said := r.Result; said != nil {
		report.Result.GameDraws, report.Result.Forfeit = said.DrawnGames, said.Forfeit
		for i := range report.Result.Scores {
			score := &report.Result.Scores[i]
			score.Outcome, score.GameWins = scoring.Loss, said.LoserGames
			switch {
			case said.Drawn:
				score.Outcome = scoring.Draw
			case score.Entrant == said.Winner:
				score.Outcome, score.GameWins = scoring.Win, said.WinnerGames
			}
		}
	}
	return report
}

// ConvertLog marks the values that are an entrant's name as theirs, so that they can be erased.
func (l *League) ConvertLog(old []*LogEntry) []league.LogEntry {
	named := map[string]phrase.Arg{}
	for _, p := range l.Entrants {
		named[p.Name] = (&league.Entrant{ID: p.ID, Member: league.Member(p.member)}).Named()
	}
	log := make([]league.LogEntry, len(old))
	for i, entry := range old {
		log[i] = league.LogEntry{At: entry.At, Actor: league.Member(entry.Actor), Text: entry.Text}
		for at, arg := range entry.Text.Args {
			if arg.Text != "" && arg.Text == entry.Actor.Name {
				arg = log[i].Actor.Named()
			}
			entry.Text.Args[at] = cmp.Or(named[arg.Text], arg)
		}
	}
	return log
}
