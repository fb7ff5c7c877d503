package bot_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"podium/bot/view"
)

// allPages runs a command as Mod, and turns its pages to the last.
func (w *world) allPages(command string) string {
	shown := w.run("Mod", command)
	for reply := shown; strings.Contains(reply, "[▶]"); shown += reply {
		reply = w.press("Mod", "▶")
	}
	return shown
}

func TestALargeLeagueLeavesNobodyOut(t *testing.T) {
	t.Parallel()
	const players = 256
	format := "%03d" + strings.Repeat("_", 29) // each underscore takes two characters in a message
	for _, preset := range []string{"swiss", "hareruya"} {
		t.Run(preset, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t)
			w.run("Mod", "/league create preset:"+preset+" name:"+strings.Repeat("*__🂡", 20))
			w.register(players, format)
			everyoneIn := func(what, shown string) {
				t.Helper()
				for i := range players {
					if name := view.Text(fmt.Sprintf(format, i+1)); !strings.Contains(shown, name) {
						t.Fatalf("%s leave out %s:\n%.2000s", what, name, shown)
					}
				}
			}
			inChannel := func() (shown string) {
				for _, post := range strings.Split(w.posts(), "== ") {
					if strings.HasPrefix(post, "post in #league") && !strings.Contains(post, "Live standings") {
						shown += post
					}
				}
				return shown
			}
			w.run("Mod", "/pair")
			everyoneIn("the posted pairings", inChannel())
			everyoneIn("the pages of pairings", w.allPages("/pairings"))
			if reply := w.run("Mod", "/pair"); !strings.Contains(reply, "more") {
				t.Errorf("the open tables are listed as %q", reply)
			}
			w.run("Mod", "/round close")
			w.press("Mod", "Close the round")
			everyoneIn("the posted standings", inChannel())
			everyoneIn("the pages of standings", w.allPages("/standings"))
			last := fmt.Sprintf(format, players)
			for _, command := range []string{"/standings", "/pairings", "/why"} {
				if reply := w.run(last, command); !strings.Contains(reply, view.Text(last)) {
					t.Errorf("%s does not open on the caller:\n%s", command, reply)
				}
			}
			if choices := w.shown(w.member("Mod").Autocomplete(w.ctx, w.here, "/why player:256")); !strings.HasPrefix(choices, last) {
				t.Errorf("the suggestions are %q", choices)
			}
			for _, command := range []string{"/pair", "/league show", "/league log", "/league finish", "/league delete"} {
				w.run("Mod", command)
			}
		})
	}
}

func TestHostileNamesAreShownAsTyped(t *testing.T) {
	t.Parallel()
	names := []string{
		"@everyone", "@here", "<@&1> <#1> <t:1>", "__a__ *b* ~~c~~ ||d||", "`e` ```f", "[g](https://h.example)",
		"https://i.example/j_k", "> l", "# m", "-# n", "1. o", ":100: :p:", `q\`, "%s %d", "שלום", "\u202eevil", "\u202e",
	}
	w := newWorld(t)
	w.member("Bystander")
	shown := w.run("Mod", "/league create preset:swiss name:@everyone **League** `x`")
	for i, name := range names {
		who := fmt.Sprint("P", i)
		w.member(who).SetNickname(name)
		shown += w.run(who, "/register deck:@here _deck_")
	}
	shown += w.run("Mod", "/league set setting:decks value:public") + w.run("Mod", "/pair") + w.run("Mod", "/pair")
	w.play()
	shown += w.run("Mod", "/pair")
	standings := w.allPages("/standings")
	for i, name := range names {
		who := fmt.Sprint("P", i)
		shown += w.run(who, "/status") + w.run(who, "/why") + w.run(who, "/report") + w.run(who, "/report result:2-0") + w.run(who, "/register")
		if row := regexp.MustCompile(`(?m)^\*\*\d+\.\*\* ` + regexp.QuoteMeta(view.Text(name)) + "(\u00a0[▲▼]\\d+)?$"); !row.MatchString(standings) {
			t.Errorf("%q has no row of its own in:\n%s", name, standings)
		}
	}
	w.shown(w.member("Mod").Autocomplete(w.ctx, w.here, "/why player:"))
	shown += w.run("Mod", "/league show") + w.run("Mod", "/league log") + w.run("Mod", "/league finish") + w.press("Mod", "Finish") + w.posts()

	const footer = "@everyone **League** `x`" // footers, buttons and threads' names have no markdown
	for line := range strings.Lines(shown) {
		if pinged, ok := strings.CutPrefix(line, "pinged: "); ok && slices.ContainsFunc(strings.Fields(pinged), func(who string) bool { return who[0] != 'P' && who != "Mod" }) {
			t.Errorf("bystanders were %s", line)
		}
		if line == footer+"\n" || strings.HasPrefix(line, "buttons: ") || strings.HasPrefix(line, "== ") {
			continue
		}
		line, _, _ = strings.Cut(line, " #Round") // a link to a thread, as render spells it
		line, _, _ = strings.Cut(line, " · [Open thread](https://discord.com/channels/")
		for _, raw := range []string{" @everyone", "**League** ", "__a__", "`e`", "[g](", "https://", " _deck_", " :100:", "*:100:", "\u202e", "%!"} {
			if strings.Contains(" "+line, raw) {
				t.Errorf("%q is not escaped in %q", raw, line)
			}
		}
	}
}
