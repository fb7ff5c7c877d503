package view

import (
	"slices"

	"podium/bot/discord"
	"podium/league"
	"podium/league/phrase"
)

// Piece is one message of a post.
type Piece struct {
	discord.Message
	Aside     bool // only pings, and is left alone once sent; these come last
	InChannel bool // although its table has a thread
	// Veil takes its place in the channel, if it could give hidden standings away.
	Veil *discord.Message
	// Draw makes the message's picture, if it has one, without touching the league.
	Draw func() ([]discord.File, error)
}

func (w Writer) openingPost(l *league.League, _ league.Post) []Piece { return pieces(w.opening(l)) }

func (w Writer) liveStandingsPost(l *league.League, _ league.Post) []Piece {
	return pieces(w.liveStandings(l))
}

func (w Writer) standingsPost(l *league.League, p league.Post) []Piece {
	return pieces(w.signed(w.standingsMessages(l, p.Round), p.Text)...)
}

func (w Writer) bracketPost(l *league.League, _ league.Post) []Piece {
	message, draw := w.bracketMessage(l)
	return []Piece{{Message: message, Draw: draw}}
}

func (w Writer) finalPost(l *league.League, _ league.Post) []Piece {
	if l.CalledOff() {
		return pieces(w.Say("-# %s has ended with nothing played.", l.Name))
	}
	messages, draw := w.finalMessages(l)
	all := pieces(messages...)
	all[0].Draw = draw
	return all
}

func pieces(messages ...discord.Message) []Piece {
	all := make([]Piece, len(messages))
	for i, message := range messages {
		all[i].Message = message
	}
	return all
}

func (w Writer) signed(messages []discord.Message, by phrase.Phrase) []discord.Message {
	if !by.Empty() && len(messages) > 0 {
		messages[0].Content = lines("-# "+w.Phrase(by), messages[0].Content)
	}
	return messages
}

func (w Writer) invitation(l *league.League, p league.Post) []Piece {
	calls := make([]call, len(p.Accounts))
	for i, account := range p.Accounts {
		calls[i] = call{"<@" + account + ">", []string{account}}
	}
	news := w.say("A new season, **%s**, is open. Play again?", l.Name)
	if l.Settings().OnClock() {
		news = w.say("The next evening, **%s**, is open. Play again?", l.Name)
	}
	return pinging(calls, lines(news, w.nextStep(l)), w.joinButton(l)...)
}

func (w Writer) pairingsPost(l *league.League, p league.Post) []Piece {
	all := pieces(w.signed(w.pairingsMessages(l, p.Round), p.Text)...)
	r, b := l.Round(p.Round), l.BatchOf(p.Round)
	if p.Shared() || r == nil || !r.Open || r.Number != b.Last {
		return all
	}
	if r.OnClock() && !r.Cards {
		seated := slices.DeleteFunc(slices.Clone(l.TablesIn(r.Number)), func(t *league.Table) bool { return t.Solo() && !t.PairedOut() })
		return append(all, aside(w.seatCalls(l, r, seated))...)
	}
	text := w.say("Round %s is paired: see above.", r.Number)
	if b.Several() {
		text = w.say("Rounds %s to %s are paired, to play in any order: see above. `/status` lists your tables.", b.First, b.Last)
	} else if r.Cards { // the cards ping their own players, which leaves only the byes
		text = w.byeText(r.Number)
	}
	var players, waiting []int
	for _, t := range l.BatchTables(r.Number) {
		if t.PairedOut() || !r.Cards && !t.Solo() {
			players = append(players, t.Seated()...)
		}
		if t.PairedOut() || !r.Cards && t.Unreported() {
			waiting = append(waiting, t.Present()...)
		}
	}
	if len(waiting) == 0 {
		return all
	}
	for _, piece := range pingingSome(l, players, waiting, text) {
		piece.Aside = true
		all = append(all, piece)
	}
	return all
}

func (w Writer) byeText(round int) string {
	return w.say("You have a bye in round %s, so you score without playing.", round)
}

func (w Writer) notice(l *league.League, p league.Post) []Piece {
	if p.Moderators {
		return []Piece{w.toModerators(l, w.Phrase(p.Text))}
	}
	return pinging(mentionEach(l, p.Players), w.Phrase(p.Text))
}
