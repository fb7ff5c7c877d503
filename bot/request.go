package bot

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"podium/bot/discord"
	"podium/bot/outbox"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/settings"
)

// command is what a slash command asked for, in a form that can wait for a button press.
type command struct {
	Path    string
	League  int64
	Options map[string]string
	discord.Resolved
}

// request is one interaction on its way through the bot.
type request struct {
	*Bot
	command
	view   view.Writer
	ctx    context.Context
	in     *discord.Interaction
	now    time.Time
	action view.Action           // of a button or a form
	away   string                // the name of its league, if that is not this channel's present one
	once   string                // keeps its change from being made twice
	agreed string                // the terms of the question that the caller has said yes to
	unread atomic.Pointer[error] // the first failure to read a league while checking the caller

	form   *discord.Modal // to open in place of a reply
	answer answerState
}

// goOnAs has a button stand for a command. A question can then wait for its answer, and run that command again.
func (r *request) goOnAs(path string, options map[string]string) { r.Path, r.Options = path, options }

func refuse(sentence string, values ...any) (discord.Message, error) {
	return discord.Message{}, phrase.Refuse(sentence, values...)
}

func (r *request) text(option string) string { return strings.TrimSpace(r.Options[option]) }

func (r *request) flag(option string) bool { return r.Options[option] == "true" }

// number returns an integer option, which Discord has checked, or 0 if it was left out.
func (r *request) number(option string) int {
	n, _ := strconv.Atoi(r.Options[option])
	return n
}

// assignments turns those of some options that were given into settings of the same names.
func (r *request) assignments(options ...string) (given []settings.Assignment) {
	for _, option := range options {
		if value := r.text(option); value != "" {
			given = append(given, settings.Assignment{Key: option, Value: value})
		}
	}
	return given
}

var mention = regexp.MustCompile(`^<@[!&]?(\d+)>$`)

// unmention turns a mention into its ID, and leaves other text alone.
func unmention(text string) string { return mention.ReplaceAllString(strings.TrimSpace(text), "$1") }

// find returns the entrant that some text names.
func (r *request) find(l *league.League, text string) (*league.Entrant, error) {
	account := unmention(text)
	if account != strings.TrimSpace(text) && l.ByAccount(account) == nil {
		return nil, phrase.Refuse("The member you mentioned is not in %s. Pick a name from the list that appears as you type.", l.Name)
	}
	p, err := l.Find(account)
	if label := r.view.PlayerIn(account); err != nil && label != account {
		p, err = l.Find(label)
	}
	if err != nil && strings.EqualFold(account, "me") {
		return r.caller(l)
	}
	return p, err
}

// entrant returns the entrant that an option names or, if it was left out, the caller.
func (r *request) entrant(l *league.League, option string) (*league.Entrant, error) {
	if r.text(option) == "" {
		return r.caller(l)
	}
	return r.find(l, r.text(option))
}

func (r *request) caller(l *league.League) (*league.Entrant, error) { return l.Player(r.in.Caller.ID) }

// member returns the person that a user option names.
func (r *request) member(option string) (league.Member, error) {
	switch user := r.Users[r.Options[option]]; {
	case user.Bot:
		return league.Member{}, phrase.Refuse("%s is a bot, and bots cannot play. Pick a person.", user.Name)
	case !user.Member:
		return league.Member{}, phrase.Refuse("%s is not in this server. Invite them first.", user.Name)
	default:
		return memberOf(user), nil
	}
}

func memberOf(user discord.User) league.Member {
	return league.Member{Account: user.ID, Name: user.Name, Username: user.Username}
}

func (r *request) undelivered() (stuck []view.Undelivered, err error) {
	posts, err := r.Store.FailedPosts(r.ctx, r.League)
	for _, post := range posts {
		if cause := outbox.Trouble(post.Progress); cause != "" {
			stuck = append(stuck, view.Undelivered{Kind: post.Kind, Cause: cause})
		}
	}
	return stuck, err
}
