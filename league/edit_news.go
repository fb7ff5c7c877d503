package league

import (
	"slices"

	"podium/league/phrase"
	"podium/league/rules/calendar"
)

// Note adds a sentence to the league's log.
func (e *Edit) Note(sentence string, values ...any) {
	e.log = append(e.log, LogEntry{At: e.Now, Actor: e.Actor, Text: phrase.Say(sentence, values...)})
}

// Post queues news for the channel. It is sent once the edit has been saved.
func (e *Edit) Post(p Post) { e.posts = append(e.posts, p) }

// PostFirst puts a post before all that the edit has to tell.
func (e *Edit) PostFirst(p Post) { e.posts = slices.Insert(e.posts, 0, p) }

// Unpost takes back those of the edit's posts that pass a test.
func (e *Edit) Unpost(test func(Post) bool) { e.posts = slices.DeleteFunc(e.posts, test) }

// HasPost reports whether one of the edit's posts passes a test.
func (e *Edit) HasPost(test func(Post) bool) bool { return slices.ContainsFunc(e.posts, test) }

// HasPosted reports whether the edit has a post of some kind.
func (e *Edit) HasPosted(kind PostKind) bool {
	return e.HasPost(func(p Post) bool { return p.Kind == kind })
}

// Tell logs a notice and posts it.
func (e *Edit) Tell(notice Post) {
	notice.Kind = PostNotice
	e.log = append(e.log, LogEntry{At: e.Now, Actor: e.Actor, Text: notice.Text})
	e.Post(notice)
}

// Announce is tell for the channel, pinging some players.
func (e *Edit) Announce(players []int, text phrase.Phrase) {
	e.Tell(Post{Text: text, Players: players})
}

// AnnounceResult is announce for news that hidden standings keep to those whom it pings.
func (e *Edit) AnnounceResult(players []int, text phrase.Phrase) {
	e.Tell(Post{Text: text, Players: players, Secret: true})
}

// ConfideInModerators is CallModerators for news that hidden standings keep from everyone else.
func (e *Edit) ConfideInModerators(text phrase.Phrase) {
	e.Tell(Post{Text: text, Moderators: true, Secret: true})
}

// CallModerators is Tell for the channel, pinging the moderators.
func (e *Edit) CallModerators(text phrase.Phrase) { e.Tell(Post{Text: text, Moderators: true}) }

// WithAdvice follows the news of a lost game with the way to another, while there is one.
func (e *Edit) WithAdvice(news, advice phrase.Phrase) phrase.Phrase {
	if e.CheckTakesGames() != nil || calendar.HasCome(e.Season.DueAt(), e.Now) {
		return news
	}
	return phrase.Join(" ", news, advice)
}
