package bot_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"podium/bot/rig"
	"podium/bot/sandbox"
	"podium/bot/sandbox/openapi"
	"podium/bot/view"
	"podium/league"
)

// start is a Monday.
var start = time.Date(2027, time.January, 4, 12, 0, 0, 0, time.UTC)

// world is a bot and the people around it. A Go test gets one from newWorld, and a story has one behind its verbs.
type world struct {
	*rig.Rig
	database string
	ctx      context.Context
	fatalf   func(format string, values ...any)
	log      *logBook
	writer   view.Writer // in the bot's language
	reader   *proofreader
	servers  []*sandbox.Guild
	audited  map[int64]*audited
	here     *sandbox.Channel                          // where people act
	answers  map[string]sandbox.Answer                 // the latest, by member ID
	again    map[string]func() (sandbox.Answer, error) // the latest press, by member ID
	told     map[string]int                            // each running count, as it was last printed
	seen     map[string]int                            // how often each post had been edited when it was last listed
}

// logBook keeps the lines that the bot logs.
type logBook struct {
	sync.Mutex
	lines []string
}

func (b *logBook) Write(line []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	b.lines = append(b.lines, string(line))
	return len(line), nil
}

func (b *logBook) take() (lines []string) {
	b.Lock()
	defer b.Unlock()
	lines, b.lines = b.lines, nil
	return lines
}

func newWorld(t testing.TB, tune ...func(*rig.Config)) *world {
	t.Helper()
	w, err := startWorld(t.TempDir(), tune...)
	if err != nil {
		t.Fatal(err)
	}
	w.fatalf = t.Fatalf
	t.Cleanup(func() {
		if err := w.end(); err != nil {
			t.Error(err)
		}
	})
	return w
}

func startWorld(dir string, tune ...func(*rig.Config)) (*world, error) {
	w := &world{ctx: context.Background(), log: &logBook{}, answers: map[string]sandbox.Answer{}, seen: map[string]int{}, told: map[string]int{}}
	w.audited = map[int64]*audited{}
	w.again = map[string]func() (sandbox.Answer, error){}
	config := rig.Config{Database: filepath.Join(dir, "podium.db"), Start: start, Log: slog.New(slog.NewTextHandler(w.log, nil))}
	w.database = config.Database
	config.Sandbox.Validate = openapi.Reference()
	config.Sandbox.MentionableRoles = true
	for _, change := range tune {
		change(&config)
	}
	w.writer, w.reader = view.Writer{Printer: config.Printer}, newProofreader()
	if config.Printer.Translate != nil {
		w.reader.watch(&config.Sandbox)
	}
	var err error
	if w.Rig, err = rig.Start(w.ctx, config); err != nil {
		return nil, err
	}
	w.server("Home")
	return w, nil
}

// end stops everything, and fails if the bot did what Discord forbids, logged an error or left something untranslated.
func (w *world) end() error {
	err := w.Close()
	if w.writer.Printer.Translate != nil {
		err = errors.Join(err, w.reader.verdict())
	}
	for _, violation := range w.Box.Violations() {
		err = errors.Join(err, fmt.Errorf("violation: %s", violation))
	}
	for _, line := range w.log.take() {
		if strings.Contains(line, "level=ERROR") {
			err = errors.Join(err, fmt.Errorf("logged: %s", line))
		}
	}
	return err
}

func (w *world) check(err error) {
	if err != nil {
		w.fatalf("%v", err)
	}
}

// server goes to #league of a server. A new server has that channel, and a moderator called Mod.
func (w *world) server(name string) {
	at := slices.IndexFunc(w.servers, func(g *sandbox.Guild) bool { return g.Name == name })
	if at < 0 {
		guild := w.Box.AddGuild(name)
		w.reader.allow(name, "Mod", "Organisers")
		guild.AddChannel("league")
		guild.AddMember("Mod", guild.AddRole("Organisers", sandbox.ManageEvents))
		at, w.servers = len(w.servers), append(w.servers, guild)
	}
	w.here = w.servers[at].Channel("league")
}

// channel goes to a channel, which is made if it is new.
func (w *world) channel(name string) {
	guild := w.here.Guild
	if w.here = guild.Channel(name); w.here == nil {
		w.here = guild.AddChannel(name)
	}
}

// member finds someone in this server, and lets them in if they are new. One name is one account in all servers.
func (w *world) member(name string) *sandbox.Member {
	w.reader.allow(name)
	if m := w.here.Guild.Member(name); m != nil {
		return m
	}
	for _, guild := range w.servers {
		if m := guild.Member(name); m != nil {
			return w.here.Guild.Admit(m)
		}
	}
	return w.here.Guild.AddMember(name)
}

// settle lets the bot finish with an interaction and deliver its posts.
func (w *world) settle(m *sandbox.Member, answer sandbox.Answer, err error) (sandbox.Answer, error) {
	if err != nil {
		return answer, err
	}
	if answer.Message.ID != "" && !answer.Message.Ephemeral {
		w.fatalf("a reply was public: %s", answer.Message.Text())
	}
	for _, file := range answer.Message.Files {
		if strings.HasSuffix(file.Name, ".html") {
			w.reader.readPage(string(file.Data))
		}
	}
	w.answers[m.ID] = answer
	return answer, w.Settle(w.ctx)
}

var userOption = regexp.MustCompile(`\b(?:user|opponent\d?):@(\w+)`)

func (w *world) try(who, typed string, files ...sandbox.File) (sandbox.Answer, error) {
	for _, named := range userOption.FindAllStringSubmatch(typed, -1) {
		w.member(named[1])
	}
	w.reader.allowCommand(typed, files...)
	m := w.member(who)
	answer, err := m.Run(w.ctx, w.here, typed, files...)
	return w.settle(m, answer, err)
}

// run types a command and returns the answer as a story would see it.
func (w *world) run(who, typed string, files ...sandbox.File) string {
	return w.shown(w.try(who, typed, files...))
}

// tryPress presses a button on someone's latest answer or else on the newest message here that has it.
// The message must also match a pattern, which may be empty.
func (w *world) tryPress(who, label, pattern string) (sandbox.Answer, error) {
	m, wanted := w.member(who), regexp.MustCompile("(?m)"+pattern)
	for _, message := range slices.Backward(w.withinReach(m)) {
		for _, button := range message.Components() {
			if inEnglish(button.Label) == inEnglish(label) && wanted.MatchString(w.render(message)) {
				return w.tap(m, func() (sandbox.Answer, error) { return m.Press(w.ctx, message, button.Label) })
			}
		}
	}
	return sandbox.Answer{}, fmt.Errorf("%s sees no button %q", who, label)
}

// withinReach lists the posts that someone sees here, and then their latest answer.
func (w *world) withinReach(m *sandbox.Member) []sandbox.Message {
	posts := slices.DeleteFunc(w.here.Messages(m), func(message sandbox.Message) bool { return message.Ephemeral })
	return append(posts, w.answers[m.ID].Message)
}

// tap uses a button or a menu, and keeps the deed for the verb again.
func (w *world) tap(m *sandbox.Member, use func() (sandbox.Answer, error)) (sandbox.Answer, error) {
	w.again[m.ID] = func() (sandbox.Answer, error) {
		answer, err := use()
		return w.settle(m, answer, err)
	}
	return w.again[m.ID]()
}

func (w *world) press(who, label string) string { return w.shown(w.tryPress(who, label, "")) }

// tryCustomID presses a button with any custom ID, as a stale or altered client could.
func (w *world) tryCustomID(who, id string) (sandbox.Answer, error) {
	m := w.member(who)
	answer, err := m.Run(w.ctx, w.here, "/calculator")
	if err == nil {
		answer.Message.Rows = []sandbox.Row{{Components: []sandbox.Component{{Type: sandbox.Button, CustomID: id}}}}
		answer, err = m.Press(w.ctx, answer.Message, id)
	}
	return w.settle(m, answer, err)
}

// posts lists what is new or edited since the last call, in every channel and thread of this server.
func (w *world) posts() string {
	var out strings.Builder
	for _, parent := range w.here.Guild.Channels() {
		for _, channel := range append([]*sandbox.Channel{parent}, parent.Threads()...) {
			for _, message := range channel.Messages(nil) {
				edits, known := w.seen[message.ID]
				if known && edits == message.Edits {
					continue
				}
				w.seen[message.ID] = message.Edits
				kind, place := "post", "#"+channel.Name
				if known {
					kind = "edit"
				}
				if channel != parent {
					place = "thread " + channel.Name
				}
				fmt.Fprintf(&out, "== %s in %s\n%s", kind, place, w.render(message))
			}
		}
	}
	return out.String()
}

// since prints how far a running count has gone since the last time.
func (w *world) since(key, what string, count int) (string, error) {
	defer func() { w.told[key] = count }()
	return fmt.Sprintf("%s: %d\n", what, count-w.told[key]), nil
}

// read looks at the newest league of this channel.
func (w *world) read(look func(*league.League)) {
	all, err := w.Store.Leagues(w.ctx, w.here.Guild.ID)
	w.check(err)
	for _, summary := range all {
		if summary.Channel == cmp.Or(w.here.Parent, w.here).ID {
			w.check(w.Store.Read(w.ctx, summary.ID, func(l *league.League) error {
				look(l)
				return nil
			}))
			return
		}
	}
	w.fatalf("#%s has no league", w.here.Name)
}

// register has P01, P02 and so on join, or whoever a format with one number names.
func (w *world) register(count int, format string) {
	for i := range count {
		w.run(fmt.Sprintf(format, i+1), "/register")
	}
}

// play has every open table but those of some players reported and confirmed.
// Whoever joined the league first wins, with the first score on offer.
func (w *world) play(except ...string) {
	var tables, matches [][]string // the matches are those of a batch, where a report names the opponent
	var games int
	w.read(func(l *league.League) {
		games = l.Settings().WinsNeeded()
		for _, t := range l.Tables() {
			spared := slices.ContainsFunc(t.Present(), func(id int) bool { return slices.Contains(except, l.Entrant(id).Name) })
			if present := slices.Sorted(slices.Values(t.Present())); !spared && !t.Settled() && len(present) > 1 {
				players := []string{l.Entrant(present[0]).Account, l.Entrant(present[1]).Account}
				if l.BatchOf(t.Round).Several() {
					matches = append(matches, players)
				} else {
					tables = append(tables, players)
				}
			}
		}
	})
	for _, players := range matches {
		w.run(players[0], fmt.Sprintf("/report result:%d-0 opponent:<@%s>", games, players[1]))
		if reply := w.run(players[1], fmt.Sprintf("/report result:0-%d opponent:<@%s>", games, players[0])); !strings.Contains(reply, "Saved") {
			w.fatalf("cannot report: %s", reply)
		}
	}
	for _, players := range tables {
		for reply := w.run(players[0], "/report result:win"); !strings.Contains(reply, "Saved"); {
			buttons := w.answers[players[0]].Message.Components()
			if len(buttons) == 0 {
				w.fatalf("cannot report: %s", reply)
			}
			reply = w.press(players[0], buttons[0].Label)
		}
		w.run(players[1], "/status")
		w.press(players[1], "Confirm")
	}
}

func (w *world) shown(answer sandbox.Answer, err error) string {
	w.check(err)
	var out strings.Builder
	if form := answer.Modal; form != nil {
		fmt.Fprintf(&out, "form: %s\n", form.Title)
		for _, input := range form.Inputs() {
			fmt.Fprintf(&out, "input: %s = %s\n", input.Label, input.Value)
		}
	}
	for _, choice := range answer.Choices {
		fmt.Fprintf(&out, "%s => %s\n", choice.Name, choice.Value)
	}
	return inEnglish(out.String()) + w.render(answer.Message)
}

var markup = regexp.MustCompile(`\\.|<(@&|@|#|t:)(\d+)(:\w)?>`)

// render is a message's text with its mentions and times made readable, then its menus, and a line each for its buttons, files and pings.
func (w *world) render(message sandbox.Message) string {
	var out strings.Builder
	if text := message.Text(); text != "" {
		out.WriteString(markup.ReplaceAllStringFunc(text, w.readable) + "\n")
	}
	var buttons, files, pinged []string
	for _, c := range message.Components() {
		switch {
		case c.IsMenu():
			out.WriteString(w.renderMenu(c))
		case c.Disabled:
			buttons = append(buttons, "("+c.Label+")")
		default:
			buttons = append(buttons, "["+c.Label+"]")
		}
	}
	for _, file := range message.Files {
		files = append(files, file.Name)
	}
	for _, id := range slices.Concat(message.Pinged, message.PingedRoles) {
		pinged = append(pinged, w.nameOf(id))
	}
	slices.Sort(pinged)
	for i, parts := range [][]string{buttons, files, pinged} {
		if len(parts) > 0 {
			fmt.Fprintf(&out, "%s: %s\n", []string{"buttons", "files", "pinged"}[i], strings.Join(parts, " "))
		}
	}
	if message.Pinned {
		out.WriteString("pinned\n")
	}
	return inEnglish(out.String())
}

func (w *world) readable(tag string) string {
	switch parts := markup.FindStringSubmatch(tag); parts[1] {
	case "":
		return tag
	case "t:":
		seconds, _ := strconv.ParseInt(parts[2], 10, 64)
		if parts[3] == ":R" {
			return "<in " + time.Unix(seconds, 0).Sub(w.Now()).String() + ">"
		}
		return time.Unix(seconds, 0).UTC().Format("<Mon 2 Jan 15:04>")
	default:
		return parts[1][:1] + w.nameOf(parts[2])
	}
}

func (w *world) nameOf(id string) string {
	guild := w.here.Guild
	if m := guild.Member(id); m != nil {
		return m.Name
	}
	if role := guild.Role(id); role != nil {
		return role.Name
	}
	if channel := guild.Channel(id); channel != nil {
		return channel.Name
	}
	return id
}
