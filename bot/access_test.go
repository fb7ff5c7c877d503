package bot_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/bot"
	"podium/bot/sandbox"
)

// disputed is a league of five in its first round. Report 1, P01's, is disputed.
func disputed(t testing.TB) *world {
	w := newWorld(t)
	w.run("Mod", "/league create name:Duels preset:swiss")
	w.register(5, "P%02d")
	w.run("Mod", "/player bye player:P05")
	w.run("Mod", "/pair")
	w.run("P01", "/report result:2-0")
	for _, who := range []string{"P02", "P03", "P04"} {
		if strings.Contains(w.run(who, "/status"), "[Dispute]") {
			w.press(who, "Dispute")
		}
	}
	return w
}

// file is one of the files that /league export gives here.
func (w *world) file(name string) string {
	w.run("Mod", "/league export")
	files := w.answers[w.member("Mod").ID].Message.Files
	return string(files[slices.IndexFunc(files, func(f sandbox.File) bool { return f.Name == name })].Data)
}

// unchanged fails if the league here changes, or posts, while something is done.
func (w *world) unchanged(do func()) {
	here, before := w.here, w.file("league.json")
	w.posts()
	do()
	w.here = here
	if posts := w.posts(); posts != "" || w.file("league.json") != before {
		w.fatalf("the league changed, and posted:\n%s", posts)
	}
}

var resultsFile = sandbox.File{Name: "results.csv", Data: []byte("round,table,player,result\n1,1,A,win\n1,1,B,loss\n")}

// typed is a command with a value for each option that it requires.
func (w *world) typed(path string) string {
	values := map[string]string{
		"name": "Other", "preset": "swiss", "setting": "win", "value": "4", "file": resultsFile.Name, "time": "2 days",
		"player": "P01", "into": "P02", "versus": "P02", "opponents": "P02", "result": "2-0", "user": "@Mod", "points": "1", "reason": "Bounty", "group": "A", "size": "2",
	}
	for _, o := range w.optionsOf(path) {
		if o.Required {
			path += " " + o.Name + ":" + values[o.Name]
		}
	}
	return "/" + path
}

func (w *world) optionsOf(path string) []sandbox.Option {
	name, subcommand, _ := strings.Cut(path, " ")
	commands := w.Box.Commands()
	options := commands[slices.IndexFunc(commands, func(c sandbox.Command) bool { return c.Name == name })].Options
	if subcommand != "" {
		options = options[slices.IndexFunc(options, func(o sandbox.Option) bool { return o.Name == subcommand })].Options
	}
	return options
}

func TestModeratorsRoutesRefuseEveryoneElse(t *testing.T) {
	t.Parallel()
	w := disputed(t)
	guild := w.here.Guild
	for _, command := range w.Box.Commands() {
		guild.OverrideCommand(command.Name, guild.Everyone.ID, true)
	}
	w.member("Judge").SetRoles(guild.AddRole("Judges", 0))
	w.channel("other")
	w.run("Mod", "/league create name:Other preset:swiss")
	w.run("Mod", "/league set setting:mod-role value:@Judges")
	w.channel("league")

	paths, verbs := bot.ModeratorsOnly()
	for _, verb := range []string{"uphold", "next-season", "log", "delete"} {
		if !verbs[verb] {
			t.Errorf("anyone may press %s", verb)
		}
	}
	w.unchanged(func() {
		for _, who := range []string{"P01", "Outsider", "Judge"} {
			replies := map[string]string{}
			for path, guarded := range paths {
				if guarded {
					replies["/"+path] = w.run(who, w.typed(path), resultsFile)
				}
			}
			for verb, guarded := range verbs {
				if guarded {
					replies[verb] = w.shown(w.tryCustomID(who, verb+":1:1"))
				}
			}
			for what, reply := range replies {
				if !strings.HasPrefix(reply, "Only moderators") && !strings.Contains(reply, "it takes Manage Events") {
					t.Errorf("%s got to %s: %s", who, what, reply)
				}
			}
		}
	})
}

func TestNothingReachesAnotherServerOrAPrivateChannel(t *testing.T) {
	t.Parallel()
	w := disputed(t)
	paths, verbs := bot.ModeratorsOnly()
	tryAll := func(who string) {
		replies := map[string]string{}
		for path := range paths {
			if slices.ContainsFunc(w.optionsOf(path), func(o sandbox.Option) bool { return o.Name == "league" }) {
				replies["/"+path] = w.run(who, w.typed(path)+" league:league#1", resultsFile)
			}
		}
		for verb := range verbs {
			if ofNoLeague := []string{"sample", "resume", "cancel", "column", "career", "stats"}; !slices.Contains(ofNoLeague, verb) {
				replies[verb] = w.shown(w.tryCustomID(who, verb+":1:1"))
			}
		}
		for what, reply := range replies {
			if !strings.Contains(reply, "not open to you") && !strings.Contains(reply, "it takes Manage Events") {
				t.Errorf("%s got to %s: %s", who, what, reply)
			}
		}
	}
	w.unchanged(func() {
		w.server("Away")
		w.run("Mod", "/league create name:Duels preset:swiss")
		w.member("P01").SetRoles(w.here.Guild.Role("Organisers"))
		tryAll("P01")
	})
	guild := w.here.Guild
	for _, command := range w.Box.Commands() {
		guild.OverrideCommand(command.Name, guild.Everyone.ID, true)
	}
	w.here.Allow(guild.Role("Organisers").ID, sandbox.ViewChannel)
	w.here.Allow(sandbox.BotID, sandbox.ViewChannel)
	w.here.Deny(guild.Everyone.ID, sandbox.ViewChannel)
	w.unchanged(func() {
		w.channel("general")
		tryAll("Outsider")
	})
}

func TestAnOutsiderChangesNothingAtATable(t *testing.T) {
	t.Parallel()
	w := disputed(t)
	_, verbs := bot.ModeratorsOnly()
	delete(verbs, "join")
	w.unchanged(func() {
		for verb := range verbs {
			for _, numbers := range []string{"1", "1:1", "2:1:2:0:0"} {
				w.shown(w.tryCustomID("Outsider", verb+":1:"+numbers))
			}
		}
	})
}

func TestAQuestionIsOnlyItsOwnersToAnswer(t *testing.T) {
	t.Parallel()
	w := disputed(t)
	w.member("Other").SetRoles(w.here.Guild.Role("Organisers"))
	w.run("Mod", "/round undo")
	buttons := w.answers[w.member("Mod").ID].Message.Components()
	yes, no := buttons[0].CustomID, buttons[1].CustomID
	expect := func(who, id, want string) {
		t.Helper()
		if reply := w.shown(w.tryCustomID(who, id)); !strings.Contains(reply, want) {
			t.Errorf("%s pressed %s and got %q, not %q", who, id, reply, want)
		}
	}
	w.unchanged(func() {
		expect("Other", yes, "lapsed")
		expect("Other", no, "lapsed")
		w.server("Away")
		expect("Mod", yes, "lapsed")
	})
	expect("Mod", yes, "Taken back")
	expect("Mod", no, "already done")
}

// FuzzButtons presses any custom ID as a player who is also a moderator. There must be an
// answer, and the world's own checks want no error logged.
func FuzzButtons(f *testing.F) {
	_, verbs := bot.ModeratorsOnly()
	for _, numbers := range []string{"", ":", ":0", ":1", ":1:1", ":1:2:1:2", ":1:3:3", ":1:1:99:99:99:99", ":1:99", ":1:-1", ":9:1", ":1:0:9223372036854775807", ":1:9223372036854775807:1", ":1:2:9223372036854775807"} {
		f.Add(uint8(len(verbs)), numbers)
	}
	f.Fuzz(func(t *testing.T, which uint8, numbers string) {
		t.Parallel()
		chosen := slices.Sorted(maps.Keys(verbs))
		if int(which) < len(chosen) {
			chosen = chosen[which : which+1]
		}
		w := disputed(t)
		w.member("P01").SetRoles(w.here.Guild.Role("Organisers"))
		for _, verb := range append(chosen, "x") {
			if id := fmt.Sprintf("%.100s", verb+numbers); w.shown(w.tryCustomID("P01", id)) == "" {
				t.Errorf("%q got an empty answer", id)
			}
		}
	})
}

func TestTypingDoesNotAskDiscordAboutEachLeague(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	for i := range 8 {
		w.channel(fmt.Sprint("league-", i))
		w.run("Mod", fmt.Sprint("/league create preset:swiss name:Season ", i))
		if i > 1 {
			w.here.Delete()
		}
	}
	w.channel("general")
	typing := func(wantShown int) {
		t.Helper()
		w.wait(time.Hour)
		before := w.Box.Counters().Global
		for keys := range len("Season") {
			answer, err := w.member("Outsider").Autocomplete(w.ctx, w.here, "/standings league:"+"Season"[:keys])
			if err != nil || len(answer.Choices) != wantShown {
				t.Fatalf("got %v and %v, want %d leagues", answer.Choices, err, wantShown)
			}
		}
		if requests := w.Box.Counters().Global - before; requests != 2 {
			t.Errorf("typing took %d requests, want one for the roles and one for the channels", requests)
		}
	}
	typing(2)
	w.Box.Inject(sandbox.Fault{Route: sandbox.ListChannels, Status: 502, Times: -1})
	typing(0)
}
