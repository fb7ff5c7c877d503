package bot_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/testscript"

	"podium/bot/rig"
	"podium/bot/sandbox"
)

var storiesDir = flag.String("stories", "testdata/stories", "the folder of stories that TestStories plays")

// TestStories plays testdata/stories, each against a bot and a stand-in for Discord of its own.
// A story begins on Monday 4 January 2027 at 12:00 UTC in #league of the server Home, where Mod
// is a moderator. Anyone else exists once named. It fails if the bot ever does what Discord
// forbids, replies in public or logs an error. Verbs print what people see, for testscript's
// stdout to match; run with -v to read it all. Quote anything with a # or a $ in it.
//
//	as WHO /COMMAND...          run a command; file:NAME attaches one of the story's files
//	complete WHO /COMMAND...    list suggestions for the last option, as "name => value"
//	paste WHO /COMMAND...       run a command whose last value is the label of a suggestion, as Discord sends a pasted one
//	press WHO LABEL [PATTERN]   press a button on WHO's latest answer, else on the newest matching post here
//	choose WHO PATTERN LABEL... pick from the menu whose placeholder matches, found as for press; a member is @Name
//	again WHO                   repeat WHO's previous press or choice, as a double tap does
//	custom WHO ID               press a button with any custom ID
//	submit WHO [INPUT=VALUE]... send the form that WHO has open; a VALUE is file:NAME, or text with \n for a new line
//	save WHO [PREFIX]           write the files of WHO's latest answer among the story's
//	link WHO NAME               put the live link of WHO's latest answer in the variable $NAME
//	browse LINK                 give a link's status, and then its page's text
//	posts                       list this server's posts that are new or edited since the last time
//	messages WHO                list all that WHO sees here, private replies included
//	pings WHO                   say how often WHO was notified by name or added to a thread since the last time
//	requests                    say how many requests counted toward the global limit since the last time
//	log                         list what the bot has logged since the last time, and forgive it
//
//	recipe HEADING              have Mod follow a recipe of docs/leagues.md, as it is printed
//	players COUNT [FORMAT]      have P01, P02... register
//	play [WHO]...               report and confirm every open table here, but for WHO's; the earliest to register wins
//
//	advance DURATION|TIME       move the clock, by 90m or to 2027-01-11T19:00 (UTC)
//	jump TIME                   restart the bot with the clock at any time, earlier or later
//	restart, down, up           stop and start the bot
//
//	server NAME                 go to a server's #league, making the server if it is new
//	channel NAME                go to a channel, making it if it is new
//	announcements NAME, voice NAME   make a channel of that kind, and go to it
//	thread WHO                  go to the newest thread of this channel that WHO is in, and describe it
//	role NAME [PERMISSION]...   make a role that can be mentioned
//	mentionable ROLE on|off, grant ROLE|everyone [PERMISSION]...   change a role; grant replaces what it allows
//	owner WHO                   give someone the server
//	kick, invite                remove the bot from this server, and add it back
//	member WHO [ROLE]...        set someone's roles
//	nickname WHO NAME, leave WHO, robot NAME, say WHO TEXT
//	allow|deny WHO|ROLE|bot|everyone PERMISSION...   in this channel
//	unhide COMMAND WHO|ROLE|everyone                 as under Server Settings, Integrations
//	remove channel|post PATTERN                      delete this channel or thread, or its newest matching post
//	remove embeds PATTERN                            take the embeds off the newest matching post here
//	remove role NAME                                 delete a role
//	archive [locked]                                 close this thread
//	fault ROUTE [status=N] [code=N] [times=N] [wait=SECONDS] [after] [here] [shared], fault off   see sandbox.Fault
//	quota threads|edits COUNT                        see sandbox.Quota
//
// With -made-up-language the bot writes in madeUp, and a story also fails on any English that the bot sends.
//
// "! as", "! press" and "! choose" expect Discord's client to refuse, as it does a hidden command.
func TestStories(t *testing.T) {
	t.Parallel()
	commands := map[string]func(*testscript.TestScript, bool, []string){}
	for name, verb := range verbs {
		commands[name] = func(ts *testscript.TestScript, negated bool, args []string) {
			s := ts.Value(story{}).(*story)
			s.ts, s.fatalf = ts, ts.Fatalf
			if slices.Contains(namingVerbs, name) {
				s.reader.allow(args...)
			}
			out, err := verb(s, args)
			if negated && err == nil {
				ts.Fatalf("unexpected success:\n%s", out)
			} else if negated {
				out, err = err.Error(), nil
			}
			ts.Check(err)
			_, err = fmt.Fprint(ts.Stdout(), inEnglish(out))
			ts.Check(err)
		}
	}
	testscript.Run(t, testscript.Params{Dir: *storiesDir, Cmds: commands, ContinueOnError: testing.Verbose(), Setup: func(env *testscript.Env) error {
		w, err := startWorld(env.WorkDir, func(config *rig.Config) {
			config.PublicURL, config.Printer = publicURL, madeUp
		})
		if err != nil {
			return err
		}
		env.Values[story{}] = &story{world: w}
		env.Defer(func() {
			if err := w.end(); err != nil {
				env.T().Fatal(err)
			}
		})
		return nil
	}})
}

type story struct {
	*world
	ts *testscript.TestScript
}

// namingVerbs are those whose arguments name something in the server, and so are users' text.
var namingVerbs = []string{"server", "channel", "announcements", "voice", "role", "nickname", "robot"}

var verbs = map[string]func(s *story, args []string) (string, error){
	"as": func(s *story, args []string) (string, error) {
		var files []sandbox.File
		for _, arg := range args {
			if name, attached := strings.CutPrefix(arg, "file:"); attached {
				files = append(files, sandbox.File{Name: name, Data: []byte(s.ts.ReadFile(name))})
			}
		}
		return s.print(s.try(args[0], strings.Join(args[1:], " "), files...))
	},
	"complete": func(s *story, args []string) (string, error) {
		s.reader.allowCommand(strings.Join(args[1:], " "))
		return s.print(s.member(args[0]).Autocomplete(s.ctx, s.here, strings.Join(args[1:], " ")))
	},
	"paste": (*story).paste,
	"press": func(s *story, args []string) (string, error) {
		return s.print(s.tryPress(args[0], args[1], strings.Join(args[2:], " ")))
	},
	"choose": func(s *story, args []string) (string, error) {
		return s.print(s.tryChoose(args[0], args[1], args[2:]...))
	},
	"again": func(s *story, args []string) (string, error) {
		if press := s.again[s.member(args[0]).ID]; press != nil {
			return s.print(press())
		}
		return "", errors.New("nothing has been pressed")
	},
	"custom": func(s *story, args []string) (string, error) { return s.print(s.tryCustomID(args[0], args[1])) },
	"submit": func(s *story, args []string) (string, error) {
		m := s.member(args[0])
		answer, err := m.Submit(s.ctx, s.answers[m.ID].Modal, s.typed(args[1:]))
		return s.print(s.settle(m, answer, err))
	},
	"save": func(s *story, args []string) (_ string, err error) {
		for _, file := range s.answers[s.member(args[0]).ID].Message.Files {
			if utf8.Valid(file.Data) {
				file.Data = []byte(inEnglish(string(file.Data)))
			}
			err = errors.Join(err, os.WriteFile(s.ts.MkAbs(strings.Join(args[1:], "")+file.Name), file.Data, 0o600))
		}
		return "", err
	},
	"link":   (*story).keepLink,
	"browse": (*story).browse,
	"posts":  func(s *story, _ []string) (string, error) { return s.posts(), nil },
	"messages": func(s *story, args []string) (out string, _ error) {
		for _, message := range s.here.Messages(s.member(args[0])) {
			out += "==\n" + s.render(message)
		}
		return out, nil
	},
	"log": func(s *story, _ []string) (string, error) { return strings.Join(s.log.take(), ""), nil },
	"pings": func(s *story, args []string) (string, error) {
		m := s.member(args[0])
		return s.since(m.Guild.ID+m.ID, "pings", m.Pings())
	},
	"requests": func(s *story, _ []string) (string, error) { return s.since("", "requests", s.Box.Counters().Global) },

	"recipe": (*story).recipe,
	"players": func(s *story, args []string) (string, error) {
		count, err := strconv.Atoi(args[0])
		s.register(count, append(args, "P%02d")[1])
		return "", err
	},
	"play": quiet(func(s *story, args []string) { s.play(args...) }),

	"advance": func(s *story, args []string) (string, error) {
		if by, err := time.ParseDuration(args[0]); err == nil {
			return "", s.AdvanceTo(s.ctx, s.Now().Add(by))
		}
		to, err := time.Parse("2006-01-02T15:04", args[0])
		return "", errors.Join(err, s.AdvanceTo(s.ctx, to))
	},
	"jump": func(s *story, args []string) (string, error) {
		to, err := time.Parse("2006-01-02T15:04", args[0])
		err = errors.Join(err, s.Down())
		s.Jump(to)
		return "", errors.Join(err, s.Up(s.ctx), s.CatchUp(s.ctx))
	},
	"restart": func(s *story, _ []string) (string, error) {
		return "", errors.Join(s.Down(), s.Up(s.ctx), s.CatchUp(s.ctx))
	},
	"down": func(s *story, _ []string) (string, error) { return "", s.Down() },
	"up":   func(s *story, _ []string) (string, error) { return "", errors.Join(s.Up(s.ctx), s.CatchUp(s.ctx)) },

	"server":  quiet(func(s *story, args []string) { s.server(args[0]) }),
	"channel": quiet(func(s *story, args []string) { s.channel(args[0]) }),
	"thread":  (*story).thread,
	"role": quiet(func(s *story, args []string) {
		s.here.Guild.AddRole(args[0], s.permissions(args[1:])).SetMentionable(true)
	}),
	"member": quiet(func(s *story, args []string) {
		var roles []*sandbox.Role
		for _, name := range args[1:] {
			roles = append(roles, s.here.Guild.Role(name))
		}
		s.member(args[0]).SetRoles(roles...)
	}),
	"nickname": quiet(func(s *story, args []string) { s.member(args[0]).SetNickname(args[1]) }),
	"leave":    quiet(func(s *story, args []string) { s.member(args[0]).Leave() }),
	"robot":    quiet(func(s *story, args []string) { s.here.Guild.AddBot(args[0]) }),
	"say":      quiet(func(s *story, args []string) { s.member(args[0]).Say(s.here, args[1]) }),
	"allow":    quiet(func(s *story, args []string) { s.here.Allow(s.id(args[0]), s.permissions(args[1:])) }),
	"deny":     quiet(func(s *story, args []string) { s.here.Deny(s.id(args[0]), s.permissions(args[1:])) }),
	"unhide":   quiet(func(s *story, args []string) { s.here.Guild.OverrideCommand(args[0], s.id(args[1]), true) }),
	"archive":  quiet(func(s *story, args []string) { s.here.Archive(len(args) > 0) }),
	"remove":   (*story).remove,
	"fault":    quiet((*story).fault),

	"announcements": quiet(func(s *story, args []string) { s.here = s.here.Guild.AddAnnouncementChannel(args[0]) }),
	"voice":         quiet(func(s *story, args []string) { s.here = s.here.Guild.AddVoiceChannel(args[0]) }),
	"mentionable":   quiet(func(s *story, args []string) { s.here.Guild.Role(args[0]).SetMentionable(args[1] == "on") }),
	"grant":         quiet(func(s *story, args []string) { s.here.Guild.Role(args[0]).SetPermissions(s.permissions(args[1:])) }),
	"owner":         quiet(func(s *story, args []string) { s.here.Guild.SetOwner(s.member(args[0])) }),
	"kick": func(s *story, _ []string) (string, error) {
		s.here.Guild.RemoveBot()
		return "", errors.Join(s.Box.Heard(s.ctx), s.Settle(s.ctx))
	},
	"invite": func(s *story, _ []string) (string, error) {
		s.here.Guild.RestoreBot()
		return "", errors.Join(s.Box.Heard(s.ctx), s.Settle(s.ctx))
	},
	"quota": func(s *story, args []string) (string, error) {
		quota, known := map[string]sandbox.Quota{"threads": sandbox.NewThreads, "edits": sandbox.OldEdits}[args[0]]
		count, err := strconv.Atoi(args[1])
		if !known || err != nil {
			return "", errors.New("usage: quota threads|edits COUNT")
		}
		s.Box.SetQuota(quota, count)
		return "", nil
	},
}

func quiet(verb func(*story, []string)) func(*story, []string) (string, error) {
	return func(s *story, args []string) (string, error) {
		verb(s, args)
		return "", nil
	}
}

func (s *story) print(answer sandbox.Answer, err error) (string, error) {
	if err != nil {
		return "", err
	}
	return s.shown(answer, nil), nil
}

func (s *story) paste(args []string) (string, error) {
	option, label, _ := strings.Cut(args[len(args)-1], ":")
	typed := strings.Join(args[1:len(args)-1], " ") + " " + option + ":"
	suggested, err := s.member(args[0]).Autocomplete(s.ctx, s.here, typed)
	for _, choice := range suggested.Choices {
		if inEnglish(choice.Name) == label {
			return s.print(s.try(args[0], typed+choice.Name))
		}
	}
	return "", errors.Join(err, fmt.Errorf("%q is not suggested", label))
}

func pairs(args []string) map[string]string {
	values := map[string]string{}
	for _, arg := range args {
		key, value, _ := strings.Cut(arg, "=")
		values[key] = value
	}
	return values
}

func (s *story) permissions(names []string) sandbox.Permissions {
	if len(names) == 0 {
		return 0
	}
	permissions, err := sandbox.ParsePermissions(strings.Join(names, ","))
	s.check(err)
	return permissions
}

func (s *story) id(name string) string {
	switch role := s.here.Guild.Role(name); {
	case name == "bot":
		return sandbox.BotID
	case name == "everyone":
		return s.here.Guild.Everyone.ID
	case role != nil:
		return role.ID
	}
	return s.member(name).ID
}

func (s *story) thread(args []string) (string, error) {
	parent := s.here
	if parent.Parent != nil {
		parent = parent.Parent
	}
	for _, thread := range slices.Backward(parent.Threads()) {
		var names []string
		for _, m := range thread.Members() {
			names = append(names, m.Name)
		}
		if slices.Sort(names); slices.Contains(names, args[0]) {
			s.here = thread
			return fmt.Sprintf("%s\nmembers: %s\narchived: %t\n", thread.Name, strings.Join(names, " "), thread.Archived()), nil
		}
	}
	return "", fmt.Errorf("%s is in no thread", args[0])
}

func (s *story) remove(args []string) (string, error) {
	if args[0] == "channel" {
		s.here.Delete()
		return "", nil
	}
	if args[0] == "role" {
		s.here.Guild.DeleteRole(s.here.Guild.Role(args[1]))
		return "", nil
	}
	remove := s.Box.DeleteMessage
	if args[0] == "embeds" {
		remove = s.Box.RemoveEmbeds
	}
	for _, message := range slices.Backward(s.here.Messages(nil)) {
		if regexp.MustCompile("(?m)" + args[1]).MatchString(s.render(message)) {
			remove(message.ID)
			return "", nil
		}
	}
	return "", errors.New("no post matches")
}

func (s *story) fault(args []string) {
	if args[0] == "off" {
		s.Box.ClearFaults()
		return
	}
	fault, numbers := sandbox.Fault{Route: sandbox.Route(args[0]), After: slices.Contains(args, "after")}, pairs(args[1:])
	for name, number := range map[string]*int{"status": &fault.Status, "code": &fault.Code, "times": &fault.Times} {
		*number, _ = strconv.Atoi(numbers[name])
	}
	wait, _ := strconv.Atoi(numbers["wait"])
	fault.RetryAfter, fault.Shared = time.Duration(wait)*time.Second, slices.Contains(args, "shared")
	if slices.Contains(args, "here") {
		fault.ChannelID = s.here.ID
	}
	s.Box.Inject(fault)
}
