package progress

import (
	"time"

	"podium/internal/lists"
	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
)

// Repost posts the tables being played again.
func Repost(e *league.Edit) error {
	if err := e.CheckRunning(); err != nil {
		return err
	}
	PostTables(e)
	e.Note("Posted the tables again.")
	return nil
}

// PostTables posts what is being played: the bracket, the pairings, or else the rules.
func PostTables(e *league.Edit) {
	switch {
	case e.Playoff() != nil:
		e.Post(league.Post{Kind: league.PostBracket})
	case e.LastRound() > 0:
		for round := e.LastBatch().First; round <= e.LastRound(); round++ {
			e.Post(league.Post{Kind: league.PostPairings, Round: round})
		}
	case !e.HasPosted(league.PostOpening):
		e.Post(league.Post{Kind: league.PostOpening})
	}
	for _, t := range lists.Filter(e.Undecided(), (*league.Table).Unreported) {
		play.OpenTable(e, t)
	}
	postTablesOut(e)
	if e.CheckingIn() {
		e.Post(league.Post{Kind: league.PostCheckIn})
	}
	postSignUp(e)
}

// PostAfresh posts, in a channel that is new to the league, all that its players have to act on.
func PostAfresh(e *league.Edit) {
	e.Post(league.Post{Kind: league.PostOpening})
	PostTables(e)
	for _, t := range e.SelectTables().Where(func(t *league.Table) bool { return t.Undecided() || t.State() == league.ReportedLate }) {
		if r := t.Report(t.Confirmation.Report); r != nil {
			e.Post(league.Post{Kind: league.PostReport, Table: t.ID, Report: r.ID, Text: e.RecordOf(t, r)})
		}
		if t.Offer.By != 0 && t.Unreported() {
			e.Post(league.Post{Kind: league.PostOffer, Table: t.ID})
		}
		for _, claim := range t.OpenNoShows() {
			e.Post(league.Post{Kind: league.PostNoShow, Table: t.ID, Players: []int{claim.Against}})
		}
		play.RepostBonuses(e, t)
		t.Called = time.Time{}
	}
}

// Share posts the standings or the pairings of a round at a player's wish. Round 0 is the present.
func Share(e *league.Edit, kind league.PostKind, round int) {
	e.Post(league.Post{Kind: kind, Round: round, Text: phrase.Say("Shared by %s", e.Actor), Expires: e.Now.Add(time.Hour)})
}
