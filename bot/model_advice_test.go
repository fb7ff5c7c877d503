package bot_test

// This file checks that a command which the bot advises is not then refused. One that changes the
// league is tried on a draft that is thrown away, so that all advice can be tried, and none need be followed.

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/manage"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/report"
	"podium/league/roster"
	"podium/league/rules/bracket"
	"podium/league/rules/settings"
)

type trial func(e *league.Edit) error

// moderatorTrials has the operation behind each command, with options that should do wherever it is advised.
var moderatorTrials = map[string]trial{
	"/pair":            func(e *league.Edit) error { return tryPairing(e, false) },
	"/pair force:True": func(e *league.Edit) error { return tryPairing(e, true) },
	"/cut":             func(e *league.Edit) error { return tryCut(e, false) },
	"/cut force:True":  func(e *league.Edit) error { return tryCut(e, true) },
	"/round undo":      manage.Undo,
	"/round close":     progress.CloseRound,
	"/round repost":    progress.Repost,
	"/league finish":   progress.Finish,
	"/league reopen":   progress.Reopen,
	"/round extend":    func(e *league.Edit) error { return manage.Extend(e, "1 hour") },
	"/league schedule": func(e *league.Edit) error {
		return manage.Schedule(e, manage.ScheduleChange{Pairings: "mon 19:00", Zone: "UTC"})
	},
	"/league phase": func(e *league.Edit) error {
		_, err := manage.StartPhase(e, manage.PhasePlan{Name: "Another"})
		return err
	},
	"/player add": func(e *league.Edit) error {
		_, err := roster.Add(e, newcomer, roster.Details{Deck: "Burn"})
		return err
	},
	"/result set": func(e *league.Edit) error {
		return anyOf(e.Tables(), func(t *league.Table) error {
			return play.SetResult(e, t, league.Typed{Side: t.Seats[0].Entrant, Text: clearWin(e.SettingsOf(t))})
		})
	},
	"/result clear": func(e *league.Edit) error {
		return anyOf(e.Tables(), func(t *league.Table) error { return play.ClearResult(e, t) })
	},
	"/league set":                     trySetting("about", "Anything"),
	"/league set setting:rounds":      trySetting("rounds", "20"),
	"/league set setting:season-ends": trySetting("season-ends", "in 4 weeks"),
}

var playerTrials = map[string]trial{
	"/queue": report.ToggleQueue,
	"/register": func(e *league.Edit) error {
		deck := "Elves"
		if p := e.ByAccount(e.Actor.Account); p != nil && p.Deck != "" {
			deck = "" // it may be locked
		}
		_, err := roster.Join(e, roster.Details{Deck: deck})
		return err
	},
	"/report": func(e *league.Edit) error {
		if p := e.ByAccount(e.Actor.Account); p != nil && len(e.Reportable(p)) > 0 {
			return nil
		}
		return e.CheckTakesGames()
	},
}

var newcomer = league.Member{Account: "1", Name: "Newcomer"}

func clearWin(s *settings.Settings) string {
	if s.Pods() {
		return "win"
	}
	return fmt.Sprint(s.WinsNeeded(), "-0")
}

func tryPairing(e *league.Edit, force bool) error {
	if e.Playoff() != nil && (force || e.OnBreak()) {
		return progress.Hurry(e)
	}
	_, err := progress.Pair(e, force)
	return err
}

// tryCut names the smallest size.
func tryCut(e *league.Edit, force bool) error {
	return progress.Cut(e, progress.CutRequest{Force: force, Size: bracket.Sizes(e.Settings().CutStyle())[0]})
}

func trySetting(key, value string) trial {
	return func(e *league.Edit) error {
		_, err := manage.SetAll(e, []settings.Assignment{{Key: key, Value: value}}, e.LastPhase().Name)
		return err
	}
}

// anyOf is nil if some choice is accepted, and otherwise the last refusal.
func anyOf[T any](choices []T, try func(T) error) error {
	err := errors.New("there is nothing to use it on")
	for _, choice := range slices.Backward(choices) {
		err = try(choice)
		if err == nil {
			break
		}
	}
	return err
}

// refusalOf tries a command as each of some people, who say yes to any question. It is nil if one of them may run it.
func (m *model) refusalOf(command string, people ...string) error {
	try := moderatorTrials[command]
	if try == nil {
		try = playerTrials[command]
	}
	return anyOf(people, func(name string) error {
		actor := newcomer
		if name != newcomer.Name {
			actor = league.Member{Account: m.member(name).ID, Name: name}
		}
		_, err := progress.Draft(m.league, actor, m.Now(), func(e *league.Edit) error {
			e.Sure = true
			return try(e)
		})
		return err
	})
}

var (
	commandAdvised = regexp.MustCompile("`(/[^`]+)`")
	// What follows these in a sentence is not advice for here and now.
	adviceForLater = regexp.MustCompile(`(?i)(\b(then|once|while|after that|players log)\b|Played\?)[^.\n]*`)
	// A list of commands, a log of what was said in the past, and the rules of open play.
	noAdvice = regexp.MustCompile(`(?m)(Help|: log)$|Play when you like`)
)

// auditAdvice tries each command that a message names, as its reader or, for a post, as those whom it is for.
func (m *model) auditAdvice(message sandbox.Message, reader string) {
	if noAdvice.MatchString(message.Text()) {
		return
	}
	for _, found := range commandAdvised.FindAllStringSubmatch(adviceForLater.ReplaceAllString(message.Text(), ""), -1) {
		command := found[1]
		if strings.HasPrefix(command, "/report ") { // its options are examples
			command = "/report"
		}
		var refusal error
		switch {
		case moderatorTrials[command] != nil:
			refusal = m.refusalOf(command, moderator)
		case playerTrials[command] != nil:
			refusal = m.refusalOf(command, m.audience(message, reader)...)
		case slices.Contains([]string{"/status", "/standings", "/pairings", "/leaderboard", "/league show"}, command):
			refusal = m.refusalToShow(command, m.audience(message, reader)[0], message)
		default:
			m.tally["advice that needs its reader's own options: "+command]++
			continue
		}
		m.tally["advice tried"]++
		if refusal != nil {
			m.fault(nil, "bad advice "+command, "%q follows: %s", refusal, m.oneLine(message))
		}
	}
}

// audience lists the players whom a message is for.
func (m *model) audience(message sandbox.Message, reader string) (players []string) {
	if playerName.MatchString(reader) {
		return []string{reader}
	}
	for _, id := range message.Pinged {
		players = append(players, playersIn(m.nameOf(id))...)
	}
	if len(players) == 0 {
		return slices.Concat([]string{"P01"}, m.members(), []string{newcomer.Name})
	}
	return players
}

var particulars = regexp.MustCompile(`\d+`)

// refusalToShow runs a command that only shows something, once for each wording that advises it. What it shows is a card.
func (m *model) refusalToShow(command, who string, advice sandbox.Message) error {
	wording := command + particulars.ReplaceAllString(advice.Text(), "")
	if m.advised[wording] {
		return nil
	}
	m.advised[wording] = true
	if advice.ViewerID == m.member(moderator).ID || strings.HasPrefix(command, "/league") {
		who = moderator
	}
	answer, err := m.try(who, command)
	m.check(err)
	if len(answer.Message.Embeds) == 0 {
		return errors.New(answer.Message.Text())
	}
	return nil
}

// fumble has someone type a command that is refused as things stand, for the advice that comes with the refusal.
func (m *model) fumble() {
	p := oneOf(m.random, m.members()...)
	for _, command := range []string{"/pair", "/cut", "/round undo", "/round close", "/league reopen", "/queue"} {
		who := p
		if moderatorTrials[command] != nil {
			who = moderator
		}
		if m.chance(50) && m.refusalOf(command, who) != nil {
			m.types(who, m.here, command)
		}
	}
	if g := m.latest(func(g *realGame) bool { return len(g.rows) > 0 && !g.seats(walkIn) }); g != nil && m.chance(50) {
		pair := g.rows.with()
		m.types(moderator, m.here, "/player transfer player:"+pair[0]+" user:@"+pair[1])
	}
}
