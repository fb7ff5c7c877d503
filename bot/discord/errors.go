package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// ErrorKind says what to do about a failed call. Its text suits a metric's label.
type ErrorKind string

// The kinds of failure.
const (
	// RetryLater: the call is safe to repeat, after [Error.RetryAfter] if that is set.
	RetryLater ErrorKind = "retry_later"
	// Uncertain: the post or thread may have been made. Look before trying again.
	Uncertain ErrorKind = "uncertain"
	// NoPermission: a server's admin has to act before a retry can work.
	NoPermission ErrorKind = "no_permission"
	// Gone: the channel, message, member or interaction is no more; see [Error.Code].
	Gone ErrorKind = "gone"
	// Archived: the thread has to be unarchived first.
	Archived ErrorKind = "archived"
	// ThreadCap: the server has as many active threads as Discord allows.
	ThreadCap ErrorKind = "thread_cap"
	// WrongChannelType: this kind of channel never allows it, as with a private thread in a voice channel.
	WrongChannelType ErrorKind = "wrong_channel_type"
	// EmbedsDropped: the message is there without its embeds, since the bot lacks [EmbedLinks].
	EmbedsDropped ErrorKind = "embeds_dropped"
	// Refused: AutoMod, the cap on pins or the like stands in the way for good.
	Refused ErrorKind = "refused"
	// TooLarge: a file is over the limit.
	TooLarge ErrorKind = "too_large"
	// AlreadyAnswered: the interaction has had its first answer.
	AlreadyAnswered ErrorKind = "already_answered"
	// Bug: the request itself is wrong. Never retry.
	Bug ErrorKind = "bug"
	// BadToken: Discord rejects the bot's token.
	BadToken ErrorKind = "bad_token"
)

// Discord's codes for what is [Gone].
const (
	CodeUnknownChannel = discordgo.ErrCodeUnknownChannel
	CodeUnknownMessage = discordgo.ErrCodeUnknownMessage
)

const badTokenAdvice = "Discord rejected the bot token: copy a new one from the Bot page of your application " +
	"at https://discord.com/developers/applications (Reset Token) and put it in DISCORD_TOKEN"

var kindOfCode = map[int]ErrorKind{
	30003:  Refused, // pins
	30033:  Refused, // thread members
	30034:  Refused, // commands created in a day
	40005:  TooLarge,
	40060:  AlreadyAnswered,
	50001:  NoPermission,
	50013:  NoPermission,
	50024:  WrongChannelType,
	50027:  Gone, // an interaction's token, although the status is 401
	50045:  TooLarge,
	50083:  Archived,
	160005: NoPermission, // locked thread
	160006: ThreadCap,
	200000: Refused, // AutoMod
	200001: Refused,
	240000: Refused, // link filter
}

// Error is a failed call. It never holds a token or a URL.
type Error struct {
	Kind       ErrorKind
	Op         string // such as "send message"
	Status     int    // HTTP's; 0 without an answer
	Code       int    // Discord's; 0 without one
	Message    string
	RetryAfter time.Duration // 0 unless a rate limit names a time

	cause  error
	global bool // the rate limit covers every route
}

func (e *Error) Error() string {
	switch {
	case e.Kind == BadToken:
		return badTokenAdvice
	case e.Status == 0:
		return fmt.Sprintf("%s: %s", e.Op, e.Message)
	}
	return fmt.Sprintf("%s: %s (HTTP %d, code %d)", e.Op, e.Message, e.Status, e.Code)
}

// Unwrap gives the network's or the context's error, if that was the cause.
func (e *Error) Unwrap() error { return e.cause }

// KindOf is the kind of the [*Error] in err, or "" if there is none.
func KindOf(err error) ErrorKind {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Kind
	}
	return ""
}

// refusal classifies an answer that is not a success.
func (r *request) refusal(response *http.Response, body []byte) *Error {
	status, header := response.StatusCode, response.Header
	var answer struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		Errors     json.RawMessage `json:"errors"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
	}
	_ = json.Unmarshal(body, &answer) // a proxy's page is not JSON; then the status decides
	failure := &Error{Op: r.op, Status: status, Code: answer.Code}
	failure.Message = strings.TrimSpace(cmp.Or(answer.Message, http.StatusText(status)) + " " + string(answer.Errors))
	switch {
	case status == http.StatusTooManyRequests:
		failure.Kind = RetryLater
		failure.RetryAfter = cmp.Or(seconds(answer.RetryAfter), headerSeconds(header, "Retry-After"), time.Second)
		// A 429 that is not Discord's own comes from the firewall in front of it.
		failure.global = answer.Global || header.Get("X-RateLimit-Global") != "" || answer.Message == ""
	case kindOfCode[answer.Code] != "":
		failure.Kind = kindOfCode[answer.Code]
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		failure.Kind = r.kindWhenUnanswered()
	case status == http.StatusUnauthorized && r.interaction == nil:
		failure.Kind = BadToken
	case status == http.StatusUnauthorized, status == http.StatusNotFound && answer.Code != 0:
		failure.Kind = Gone
	case status == http.StatusForbidden:
		failure.Kind = NoPermission
	case status == http.StatusRequestEntityTooLarge:
		failure.Kind = TooLarge
	default:
		failure.Kind = Bug
	}
	return failure
}

// classify turns what a request ended with into an Error, or nil.
func (r *request) classify(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok || err == nil {
		return failure
	}
	if _, ok := errors.AsType[*json.MarshalerError](err); ok {
		return r.failed(Bug, err)
	}
	if network, ok := errors.AsType[*net.OpError](err); ok && network.Op == "dial" {
		return r.failed(RetryLater, err)
	}
	return r.failed(r.kindWhenUnanswered(), err)
}

func (r *request) kindWhenUnanswered() ErrorKind {
	if r.creates {
		return Uncertain
	}
	return RetryLater
}

func (r *request) failed(kind ErrorKind, cause error) *Error {
	// The URL can hold an interaction's token or a file's signature.
	if withURL, ok := errors.AsType[*url.Error](cause); ok {
		cause = withURL.Err
	}
	return &Error{Kind: kind, Op: r.op, Message: cause.Error(), cause: cause}
}

func seconds(count float64) time.Duration {
	return time.Duration(max(count, 0) * float64(time.Second))
}

func headerSeconds(header http.Header, name string) time.Duration {
	count, _ := strconv.ParseFloat(header.Get(name), 64) // absent is 0
	return seconds(count)
}
