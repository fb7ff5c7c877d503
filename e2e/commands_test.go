//go:build linux

package e2e

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/rules/settings"
)

// tour goes through every command in one league, in an order in which none is refused.
type tour struct {
	seeded
	samples map[string]*timings
	order   []string
}

func (t *tour) sample(name string) *timings {
	if t.samples[name] == nil {
		t.samples[name], t.order = new(timings), append(t.order, name)
	}
	return t.samples[name]
}

// pathOf is a typed command without its options.
func pathOf(typed string) string {
	words := strings.Fields(typed)
	if at := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, ":") }); at >= 0 {
		words = words[:at]
	}
	return strings.Join(words, " ")
}

// look times a command, with the yes to its question if it asks one.
func (t *tour) look(member *sandbox.Member, typed string, files ...sandbox.File) sandbox.Answer {
	t.Helper()
	return t.sample(pathOf(typed)).measure(time.Now(), func() (sandbox.Answer, error) {
		answer, err := member.Run(t.Context(), t.channel, typed, files...)
		t.check(err)
		if answer.Modal != nil { // the one form asks for the league's name
			return member.Submit(t.Context(), answer.Modal, map[string]string{answer.Modal.Inputs()[0].CustomID: "Winter League"})
		}
		answer.Message = t.agree(member, answer.Message)
		return answer, nil
	})
}

// read is look for a command that answers with a card or a file, as no refusal does.
func (t *tour) read(member *sandbox.Member, typed string) sandbox.Message {
	t.Helper()
	reply := t.look(member, typed).Message
	if len(reply.Embeds)+len(reply.Files) == 0 {
		t.Errorf("%s was refused: %s", typed, reply.Text())
	}
	return reply
}

// change is look for a command that must be saved.
func (t *tour) change(member *sandbox.Member, typed string, files ...sandbox.File) {
	t.Helper()
	const saved = "SELECT count(*) FROM requests"
	before := t.count(saved)
	if reply := t.look(member, typed, files...).Message; t.count(saved) == before {
		t.Errorf("%s changed nothing: %s", typed, reply.Text())
	}
}

func (t *tour) playRounds() {
	guild, judge := t.channel.Guild, t.moderator
	seat := func(table, seat int) *sandbox.Member { return t.player(t.open[table].Seats[seat].Entrant) }
	ana, late := seat(0, 0), guild.AddMember("Late")
	t.sample("(first use after a restart)").time(t.club, ana, "/status")
	t.change(ana, "/report result:2-1")
	for i, typed := range []string{"/status", "/standings", "/pairings", "/why", "/odds cut:8"} {
		t.change(judge, fmt.Sprintf("/result set player:<@%s> result:2-%d", ana.ID, i%2)) // so that each ranks anew
		t.read(ana, typed)
	}
	t.sample("(suggesting a player)").measure(time.Now(), func() (sandbox.Answer, error) {
		return ana.Autocomplete(t.Context(), t.channel, "/why player:player 001")
	})
	t.read(ana, "/help")
	t.read(ana, fmt.Sprint("/calculator players:", len(t.players)))
	t.change(ana, "/deck deck:Mono Red")
	t.change(ana, "/bonus name:Style")
	t.change(judge, "/player points points:1 reason:Bounty player:"+mention(ana))
	t.change(ana, "/skip")
	t.change(seat(1, 0), "/drop")
	t.change(judge, "/player drop player:"+mention(seat(2, 0)))
	t.change(seat(1, 0), "/register")
	t.change(judge, "/player add user:"+mention(seat(2, 0)))
	newcomers := t.players[len(t.players)-2:]
	for _, member := range newcomers {
		t.run(member, "/register")
	}
	for _, typed := range []string{
		"/player bye player:" + mention(seat(3, 0)),
		"/player transfer player:" + mention(seat(3, 1)) + " user:" + mention(late),
		"/result clear player:" + mention(ana),
		"/round swap player:" + mention(seat(4, 0)) + " versus:" + mention(seat(5, 0)),
		"/round seat player:" + mention(newcomers[0]) + " versus:" + mention(newcomers[1]),
		"/league schedule pairings:mon 19:00 timezone:Europe/Berlin",
		"/round extend time:2 days", "/round repost", "/league set setting:win value:4",
		"/round close", "/league phase name:Second half", "/pair", "/round undo",
	} {
		t.change(judge, typed)
	}
	t.edit(func(e *league.Edit) error { return settle(e, e.Unreported(e.LastRound()), rand.New(rand.NewPCG(1, 0))) })
	t.run(ana, "/status")
	for _, typed := range []string{"/cut size:8 force:True", "/league finish", "/league reopen"} {
		t.change(judge, typed)
	}
	t.read(judge, "/league show")
	t.read(judge, "/league log")
	t.read(judge, "/league share")
}

func (t *tour) keepCircuit() {
	judge, ana := t.moderator, t.players[0]
	t.change(judge, "/circuit add circuit:Series")
	past := resultsFile(len(t.players), 6, 2)
	past.Data = bytes.ReplaceAll(past.Data, []byte("Player "), []byte("Rival ")) // or it asks about each member's name
	t.change(judge, "/circuit add circuit:Series file:"+past.Name, past)
	t.read(ana, "/leaderboard")
	t.read(ana, "/stats player:"+mention(ana))
	t.read(judge, "/circuit share")
	for _, step := range [][2]string{
		{"/circuit set setting:count-best value:1", "Saved"},
		{"/circuit points points:2 player:" + mention(ana), "gets 2 points"},
		{"/circuit link player:Rival 1 user:" + mention(ana), "is now"},
		{"/circuit remove", "no longer counts"},
		{"/circuit delete circuit:Series", "is erased"},
		{"/forget", "forgotten"},
	} {
		t.expect(t.look(judge, step[0]).Message.Text(), step[1])
	}
}

func (t *tour) moveFiles() {
	guild, judge := t.channel.Guild, t.moderator
	files := t.read(judge, "/league export").Files
	whole := files[slices.IndexFunc(files, func(file sandbox.File) bool { return strings.HasPrefix(file.Name, "league.json") })]
	t.channel = guild.AddChannel("elsewhere")
	t.change(judge, "/league move")
	t.look(judge, "/league delete")
	t.await("the league to be erased", func() bool { return t.count("SELECT count(*) FROM leagues WHERE id = $1", t.id) == 0 })
	t.change(judge, "/league import file:"+whole.Name, whole)
	t.channel = guild.AddChannel("another")
	t.change(judge, "/league create name:Spring League preset:swiss")
}

// knowPeople needs a league with room for one more.
func (t *tour) knowPeople() {
	for _, typed := range []string{
		"/player add name:Walk In", "/player rename player:Walk In name:Walker",
		"/player merge player:Walker into:" + mention(t.channel.Guild.AddMember("Newer")), "/player split player:Walker",
	} {
		t.change(t.moderator, typed)
	}
}

func BenchmarkEveryCommand(b *testing.B) {
	const repeats = 3
	sizes := []int{16, 256, 4096}
	tours := make([]tour, len(sizes))
	var w *world
	for i, players := range sizes {
		tours[i].samples = map[string]*timings{}
		for range repeats { // each with a bot of its own, and so with no backlog of posts
			w = newWorld(b, sandbox.Config{})
			t, open := &tours[i], w.seed(season{leagues: 1, players: players, settings: []settings.Assignment{{Key: "pairing", Value: "open"}}})[0]
			t.seeded = w.seed(season{leagues: 1, players: players, late: 2, rounds: 6, settings: []settings.Assignment{{Key: "rounds", Value: "8"}, {Key: "bonuses", Value: "Style +1"}}})[0]
			grouped := w.seed(season{leagues: 1, players: players, settings: []settings.Assignment{{Key: "group-size", Value: "8"}}})[0]
			bot := w.serve()
			t.playRounds()
			t.keepCircuit()
			t.moveFiles()
			t.knowPeople()
			t.seeded = open
			t.run(t.players[0], "/status")
			t.change(t.players[0], "/queue")
			t.change(t.moderator, fmt.Sprintf("/result log player:%s opponents:%s result:2-0", mention(t.players[1]), mention(t.players[2])))
			t.seeded = grouped
			t.run(t.players[0], "/status")
			t.change(t.moderator, "/player group group:B player:"+mention(t.players[0]))
			bot.kill()
		}
	}

	largest := tours[len(tours)-1]
	for _, command := range w.box.Commands() {
		for _, path := range pathsOf(command) {
			if largest.samples[path] == nil {
				b.Errorf("%s is not timed", path)
			}
		}
	}
	slices.SortStableFunc(largest.order, func(a, b string) int {
		return cmp.Compare(largest.samples[b].percentile(50), largest.samples[a].percentile(50))
	})
	out := w.table("median ms to the whole answer, in round 6", "16 players", "256", "4,096", "late")
	for _, name := range largest.order {
		small, medium, large := tours[0].samples[name], tours[1].samples[name], largest.samples[name]
		out.row("%s\t%.1f\t%.1f\t%.1f\t%d", name, small.percentile(50), medium.percentile(50), large.percentile(50), small.missed+medium.missed+large.missed)
	}
}

func pathsOf(command sandbox.Command) (paths []string) {
	for _, option := range command.Options {
		if option.Type == sandbox.Subcommand {
			paths = append(paths, "/"+command.Name+" "+option.Name)
		}
	}
	if paths == nil {
		return []string{"/" + command.Name}
	}
	return paths
}

func mention(member *sandbox.Member) string { return "<@" + member.ID + ">" }
