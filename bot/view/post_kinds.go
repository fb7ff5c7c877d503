package view

import (
	"fmt"
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// PostLiveStandings is the one message that follows the results. No league posts it: it is there once the league has tables.
const PostLiveStandings league.PostKind = "live-standings"

// Kind describes a kind of post. Its functions depend on the league and the post alone.
type Kind struct {
	name   phrase.Phrase
	render renderer                                                  // gives no pieces once its subject has gone
	stands func(*league.League, league.Post) bool                    // tells that without rendering, if set
	isNews func(*league.League, league.Post) bool                    // whether it is still worth sending, if it can cease to be
	gone   func(Writer, *league.League, league.Post) discord.Message // replaces it once its subject has gone
	veil   veilText                                                  // if it can give a hidden result away
	ranks  bool                                                      // it shows standings

	Live    bool // its messages are kept true, and are superseded by a later post on its subject
	Record  bool // with Live: it tells of one moment, so only corrected results change it
	AddsUp  bool // with Live: a later post does not supersede an earlier one
	Pinned  bool
	follows bool // it is posted wherever the league lacks it
	Roll    Roll
}

// Roll is how a post finds out whether those whom it pings are still in the server.
type Roll int

// The rolls.
const (
	NoRoll     Roll = iota
	AskMissing      // about those whom Discord did not find
	AskAll
)

type renderer func(w Writer, l *league.League, p league.Post, thread string) []Piece

var kinds = map[league.PostKind]Kind{
	league.PostOpening:    {name: phrase.Say("rules"), render: ofLeague(Writer.openingPost), Live: true},
	league.PostInvitation: {name: phrase.Say("invitation"), render: ofLeague(Writer.invitation)},
	league.PostNotice:     {name: phrase.Say("notice"), render: ofLeague(Writer.notice), veil: Writer.noticeVeil},
	league.PostPairings: {
		name: phrase.Say("pairings"), render: ofLeague(Writer.pairingsPost),
		stands: roundStands, isNews: latestPairings, Live: true, Roll: AskMissing,
	},
	league.PostClosed: {name: phrase.Say("deadline"), render: ofLeague(Writer.closedPost), veil: Writer.closedVeil, Roll: AskAll},
	league.PostStandings: {
		name: phrase.Say("standings"), render: ofLeague(Writer.standingsPost),
		stands: standingsStand, isNews: standingsAreNews, ranks: true, Live: true, Record: true,
	},
	PostLiveStandings: {
		name: phrase.Say("live standings"), render: ofLeague(Writer.liveStandingsPost),
		stands: begun, gone: Writer.noStandings, ranks: true, Live: true, Pinned: true, follows: true,
	},
	league.PostBracket: {
		name: phrase.Say("bracket"), render: ofLeague(Writer.bracketPost),
		stands: inPlayoff, Live: true, follows: true,
	},
	league.PostFinal: {
		name: phrase.Say("final standings"), render: ofLeague(Writer.finalPost),
		stands: finished, ranks: true, Live: true, follows: true,
	},
	league.PostLinks: {name: phrase.Say("imported names"), render: ofLeague(Writer.linksPost), Live: true},
	league.PostOverdue: {
		name: phrase.Say("call to moderators"), render: ofLeague(Writer.overduePost), veil: Writer.overdueVeil,
		gone: Writer.noLongerOverdue, Live: true, AddsUp: true,
	},

	league.PostStalled: {name: phrase.Say("call to moderators"), render: ofLeague(Writer.stalledPost), isNews: running},
	league.PostCheckIn: {name: phrase.Say("check-in"), render: ofLeague(Writer.checkInPost), isNews: checkingIn, Live: true},
	league.PostSignUp:  {name: phrase.Say("sign-up"), render: ofLeague(Writer.signUpPost), isNews: takesSignUps, Live: true},
	league.PostLeftOut: {name: phrase.Say("check-in's end"), render: ofLeague(Writer.leftOutPost)},
	league.PostSeats: {
		name: phrase.Say("tables"), render: ofLeague(Writer.seatsPost),
		isNews: stillPlaying, Roll: AskMissing,
	},
	league.PostTablesOut: {
		name: phrase.Say("tables still out"), render: ofLeague(Writer.tablesOutPost),
		stands: roundStands, isNews: roundIsOpen, Live: true,
	},
	league.PostTime: {name: phrase.Say("call of time"), render: ofLeague(Writer.timePost), isNews: stillPlaying},

	league.PostTable: {
		name: phrase.Say("table"), render: ofTable(Writer.cardPost), veil: atTable(Writer.cardVeil),
		isNews: needsCard, Live: true, Roll: AskMissing,
	},
	league.PostReport: {
		name: phrase.Say("report"), render: ofTable(Writer.reportPost), veil: atTable(Writer.reportVeil),
		isNews: running, gone: Writer.withdrawnReport, Live: true,
	},
	league.PostOffer: {
		name: phrase.Say("proposed time"), render: ofTable(Writer.offerPost),
		isNews: tableIs(offered), Live: true,
	},
	league.PostNoShow: {name: phrase.Say("no-show claim"), render: ofTable(Writer.claimPost), veil: atTable(Writer.noShowVeil), Live: true},
	league.PostDispute: {
		name: phrase.Say("dispute"), render: Writer.disputePost, veil: atTable(Writer.disputeVeil),
		isNews: tableIs((*league.Table).Disputed), Live: true,
	},
	league.PostBonus: {
		name: phrase.Say("bonus"), render: ofTable(Writer.bonusPost), veil: atTable(Writer.bonusVeil),
		gone: Writer.pastBonus, Live: true,
	},
	league.PostBonusDispute: {
		name: phrase.Say("disputed bonus"), render: Writer.bonusDisputePost, veil: atTable(Writer.bonusDisputeVeil),
		gone: Writer.bonusDisputeOver, Live: true,
	},
	league.PostReminder: {
		name: phrase.Say("reminder"), render: ofLeague(Writer.reminder), veil: atTable(Writer.reminderVeil),
		isNews: remindsAnyone, gone: Writer.outdatedReminder, Live: true, AddsUp: true,
	},
}

// KindOf describes a post. Standings or pairings as of some moment, which a player or a schedule asked for, are left as they are.
func KindOf(p league.Post) Kind {
	kind := kinds[p.Kind]
	if p.Shared() || p.Kind == league.PostStandings && p.Round == 0 {
		kind.Live, kind.Record, kind.Roll = false, false, NoRoll
	}
	return kind
}

// Subject is the same for those posts on one topic that supersede each other.
func Subject(p league.Post, id int64) string {
	if !kinds[p.Kind].AddsUp {
		id = 0
	}
	if p.Kind == league.PostSignUp { // whose players are only whom it pings
		p.Players = nil
	}
	return fmt.Sprint(p.Kind, p.Report, p.Players, id)
}

// Stands reports whether a post's subject may still be there.
func Stands(l *league.League, p league.Post) bool {
	return kinds[p.Kind].stands == nil || kinds[p.Kind].stands(l, p)
}

// IsNews reports whether a post that has waited is still worth sending.
func IsNews(l *league.League, p league.Post) bool {
	return kinds[p.Kind].isNews == nil || kinds[p.Kind].isNews(l, p)
}

// Post renders a post from the league as it is now, given its table's thread. It has no pieces if its subject has gone.
func (w Writer) Post(l *league.League, p league.Post, thread string) []Piece {
	if !Stands(l, p) {
		return nil
	}
	return w.veiled(l, p, kinds[p.Kind].render(w, l, p, thread))
}

// Live is Post without the pieces that are left alone once sent.
func (w Writer) Live(l *league.League, p league.Post, thread string) []Piece {
	return slices.DeleteFunc(w.Post(l, p, thread), func(piece Piece) bool { return piece.Aside })
}

// Following lists the posts that a league's channel should always have.
func Following(l *league.League) (posts []league.Post) {
	for name, kind := range kinds {
		if p := (league.Post{Kind: name}); kind.follows && !l.Filed && Stands(l, p) {
			posts = append(posts, p)
		}
	}
	slices.SortFunc(posts, func(a, b league.Post) int { return slices.Compare([]byte(a.Kind), []byte(b.Kind)) })
	return posts
}

// SlowRanking returns some slow work that rendering these posts would have to do, or nil. See League.SlowRanking.
func SlowRanking(l *league.League, posts []league.Post) func() {
	for _, p := range posts {
		if !kinds[p.Kind].ranks {
			continue
		}
		rounds := []int{p.Round, l.RoundBefore(p.Round)}
		if p.Round == 0 || p.Round == l.LastRound() {
			rounds = []int{l.LastRound(), l.PreviousRound()}
		}
		for _, round := range rounds {
			if work := l.SlowRanking(round); work != nil {
				return work
			}
		}
	}
	return nil
}

// Gone replaces a message whose subject has gone.
func (w Writer) Gone(l *league.League, p league.Post) Piece {
	if gone := kinds[p.Kind].gone; gone != nil {
		return w.veiled(l, p, pieces(gone(w, l, p)))[0]
	}
	return Piece{Message: w.noLongerApplies()}
}

func (w Writer) noLongerApplies() discord.Message {
	return w.Say("-# This no longer applies. `/status` shows where things stand.")
}

func (w Writer) noStandings(l *league.League, _ league.Post) discord.Message {
	return w.Say("-# %s had no tables left, so these standings ended. New ones come with the next table.", l.Name)
}

// Superseded replaces a message that has been posted again.
func (w Writer) Superseded() discord.Message { return w.Say("-# A newer post replaces this one.") }

// Moved replaces a message in a channel that its league has left.
func (w Writer) Moved(l *league.League) discord.Message {
	return w.Say("-# %s has moved to %s.", l.Name, markup("<#"+l.Channel+">"))
}

func ofLeague(render func(Writer, *league.League, league.Post) []Piece) renderer {
	return func(w Writer, l *league.League, p league.Post, _ string) []Piece { return render(w, l, p) }
}

func ofTable(render func(Writer, *league.League, *league.Table, league.Post) []Piece) renderer {
	return func(w Writer, l *league.League, p league.Post, _ string) []Piece {
		if t := l.Table(p.Table); t != nil {
			return render(w, l, t, p)
		}
		return nil
	}
}

func tableIs(test func(*league.Table) bool) func(*league.League, league.Post) bool {
	return func(l *league.League, p league.Post) bool {
		return !l.Over() && l.Table(p.Table) != nil && test(l.Table(p.Table))
	}
}

func needsCard(l *league.League, p league.Post) bool {
	return tableIs(func(t *league.Table) bool { return !t.Final && l.HasCard(t) })(l, p)
}

func offered(t *league.Table) bool { return t.Offer.By != 0 }

func begun(l *league.League, _ league.Post) bool     { return l.Begun() }
func inPlayoff(l *league.League, _ league.Post) bool { return l.Playoff() != nil }
func finished(l *league.League, _ league.Post) bool  { return l.Over() }
func running(l *league.League, _ league.Post) bool   { return !l.Over() }

func roundStands(l *league.League, p league.Post) bool {
	return p.Round <= l.LastRound() || p.Shared() && (l.OpenPlay() || l.Playoff() != nil)
}

func latestPairings(l *league.League, p league.Post) bool {
	return p.Shared() || l.LastBatch().Has(p.Round)
}

func standingsStand(l *league.League, p league.Post) bool {
	return roundStands(l, p) && !l.StandingsHidden() && (p.Shared() || p.Round == 0 || !l.Round(p.Round).Open)
}

// standingsAreNews leaves the last table to the final post.
func standingsAreNews(l *league.League, p league.Post) bool {
	return p.Shared() || !l.Over() || p.Round != l.LastRound()
}
