package view

import (
	"slices"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
	"podium/league/shown/board"
)

// Pairings is a page of a round's tables. Round 0 is the present, and page 0 is the viewer's.
// In open play it lists the games, and a round is a game's number.
func (w Writer) Pairings(l *league.League, viewer *league.Entrant, round, page int) (discord.Message, error) {
	return w.pairingsPage(l, viewer, round, page, l.StandingsHidden())
}

// PairingsForModerators is Pairings with every result, even while the standings are hidden.
func (w Writer) PairingsForModerators(l *league.League, viewer *league.Entrant, round, page int) (discord.Message, error) {
	message, err := w.pairingsPage(l, viewer, round, page, false)
	return w.ForModerators(l, message), err
}

func (w Writer) pairingsPage(l *league.League, viewer *league.Entrant, round, page int, secret bool) (discord.Message, error) {
	s, err := w.pairingsOf(l, round)
	if err != nil {
		return discord.Message{}, err
	}
	s.viewer, s.results, s.secret = viewer, true, secret
	p := w.turnTo(page, len(s.tables), s.perPage(), s.opensOn())
	if s.game != nil {
		p.mine = 0
	}
	s.tables = s.tables[p.from:p.to]
	messages := s.list().squeezed()
	if len(messages) > 1 { // only with decks or handles beside the longest names
		s.decks, s.handles = false, false
		messages = s.list().squeezed()
	}
	share := deedButton(w.label("Share"), discordgo.SecondaryButton, SharePairings, l, s.round)
	return p.finish(messages[0], ShowPairings, l, s.round, s.steps(), []discordgo.Button{share}), nil
}

// pairingsMessages announces a round. Round 0 is the latest one, a playoff's present tables, or
// the latest games of open play. It is empty if there is no such round.
func (w Writer) pairingsMessages(l *league.League, round int) []discord.Message {
	s, err := w.pairingsOf(l, round)
	if err != nil {
		return nil
	}
	switch {
	case s.playoff:
		s.results = true
		present := slices.DeleteFunc(slices.Clone(s.tables), func(t *league.Table) bool { return t.State() == league.Decided })
		if len(present) > 0 {
			s.tables = present
		}
	case l.OpenPlay():
		s.results, s.tables = true, s.tables[max(0, s.opensOn()):]
		s.game, s.tables = nil, s.tables[:min(len(s.tables), s.perPage())]
	}
	list := s.list()
	if !s.playoff {
		list.foot = lines(list.foot, w.drawnLine(l, s.round))
	}
	if r := l.Round(s.round); !l.Over() && (s.playoff || r == nil || r.Open) {
		list.foot = lines(list.foot, w.say("Played? Use `/report`."))
	}
	posts := list.messages()
	posts[len(posts)-1].Rows = rows(w.statusButton(l))
	return posts
}

// tableList is some tables with what it takes to show them.
type tableList struct {
	Writer

	l       *league.League
	tables  []*league.Table
	round   int           // as buttons carry it
	game    *league.Table // the open-play game that was asked for
	playoff bool
	viewer  *league.Entrant

	results, decks, handles bool
	secret                  bool // only the viewer's own results are shown, as the others add up to hidden standings
}

func (w Writer) pairingsOf(l *league.League, round int) (tableList, error) {
	s := tableList{Writer: w, l: l, round: round, decks: l.DecksVisible(), handles: true, secret: l.StandingsHidden()}
	switch {
	case l.Playoff() != nil && (round == 0 || !l.OpenPlay() && round > l.LastRound() && len(l.TablesIn(round)) > 0):
		s.playoff, s.round, s.tables = true, 0, slices.Clone(l.PlayoffTables())
		slices.SortFunc(s.tables, func(a, b *league.Table) int {
			if a.Round != b.Round {
				return b.Round - a.Round
			}
			return a.Number - b.Number
		})
	case l.OpenPlay():
		s.tables = latestGames(l)
		switch {
		case len(s.tables) > 0:
		case l.PastRegularPlay() || l.Season.Over:
			return s, phrase.Refuse("No game was played in %s.", l.Name)
		default:
			return s, phrase.Refuse("No game has been played in %s yet. Log one with `/report`, or find a table with `/queue`.", l.Name)
		}
		if round != 0 {
			at := slices.IndexFunc(s.tables, func(t *league.Table) bool { return t.Number == round })
			if at < 0 {
				return s, phrase.Refuse("There is no game %s. Leave the round out to see the latest games.", round)
			}
			s.game = s.tables[at]
		}
	case l.LastRound() == 0 && l.StandingsHidden():
		return s, phrase.Refuse("No round of %s has been paired yet.", l.Name)
	case l.LastRound() == 0:
		return s, phrase.Refuse("No round of %s has been paired yet. `/standings` shows who has joined.", l.Name)
	case round == 0:
		s.round = l.LastBatch().First
		s.tables = l.TablesIn(s.round)
	case l.Round(round) == nil:
		return s, w.refuseRound(l, round)
	default:
		s.tables = l.TablesIn(round)
	}
	return s, nil
}

// latestGames lists open play's tables, latest first: those in play, then the games that count.
func latestGames(l *league.League) []*league.Table {
	games := append(make([]*league.Table, 0, len(l.OpenPlayTables())), l.Games()...)
	for _, t := range l.OpenPlayTables() {
		if !t.Settled() {
			games = append(games, t)
		}
	}
	slices.Reverse(games)
	return games
}

func (s tableList) pods() bool { return len(s.tables) > 0 && s.l.SettingsOf(s.tables[0]).Pods() }

// perPage is about a phone screen of tables, and fits a message even with the longest names.
func (s tableList) perPage() int {
	if s.pods() {
		return 4
	}
	return 10
}

// opensOn is the index of the game asked for or of the viewer's table, or -1.
func (s tableList) opensOn() int {
	switch {
	case s.game != nil:
		return slices.Index(s.tables, s.game)
	case s.viewer == nil:
		return -1
	case s.playoff:
		return slices.IndexFunc(s.tables, func(t *league.Table) bool { return t.Seat(s.viewer.ID) != nil })
	case s.l.OpenPlay():
		return -1
	}
	return slices.Index(s.tables, s.l.TableIn(s.viewer, s.round))
}

// steps are the buttons to the tables that come before and after these.
func (s tableList) steps() []discordgo.Button {
	l := s.l
	switch {
	case !s.playoff:
		var steps []discordgo.Button
		if !l.OpenPlay() {
			steps = s.roundSteps(ShowPairings, l, s.round)
		}
		if l.Playoff() != nil && (l.OpenPlay() || s.round == l.LastRound()) {
			steps = append(steps, button(s.label("Playoff ▶"), discordgo.SecondaryButton, ShowPairings, l.ID, 0, 0))
		}
		return steps
	case l.OpenPlay() && len(l.Standings().Games) > 0:
		games := l.Standings().Games
		return []discordgo.Button{button(s.label("◀ Games"), discordgo.SecondaryButton, ShowPairings, l.ID, games[len(games)-1], 0)}
	}
	return s.roundSteps(ShowPairings, l, l.LastRound()+1)
}

func (s tableList) list() listing {
	l := s.l
	list := listing{Writer: s.Writer, colour: blue, items: s.items()}
	switch {
	case s.playoff:
		list.title, list.head = titled(l.Name, s.label("Playoff")), "**"+Text(l.CurrentPhase().Name)+"**"
		list.foot = s.say("The better seed plays first.")
	case l.OpenPlay():
		list.title = titled(l.Name, s.label("Games"))
		list.head = s.say("%s {game|games} counted, latest first", len(l.Standings().Games))
	default:
		r := l.Round(s.round)
		list.title, list.head = titled(l.Name, s.label("Pairings")), "**"+s.Phrase(board.RoundTitle(l, s.round))+"**"
		if b := l.BatchOf(r.Number); b.Several() {
			list.head += " · " + s.say("rounds %s to %s are played in any order", b.First, b.Last)
		}
		if !r.Open || l.Over() {
			list.head += " · " + s.say("closed")
		} else if !r.Deadline.IsZero() {
			list.head = lines(list.head, s.say("Play by %s", phrase.At(r.Deadline, phrase.WithWait)))
		}
		if settings := &l.Phase(r.Phase).Settings; settings.Pods() {
			list.foot = s.say("Seat 1 plays first.")
		} else if settings.Toss {
			list.foot = s.say("The first name plays first.")
		}
	}
	return list
}
