package bot_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"podium/league"
	"podium/league/rules/settings"
)

// TestHiddenTwins plays two leagues with hidden standings that differ only in who won, and wants onlookers to see the same
// in both, until their pairings part. It takes TestModel's flags, and plays a pair for every four seasons.
func TestHiddenTwins(t *testing.T) {
	t.Parallel()
	var played, differing atomic.Int64
	for seed := *modelFirst; seed < *modelFirst+(*modelSeasons+3)/4; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			pair := &twins{t: t, seed: seed, random: rand.New(rand.NewPCG(uint64(seed), 1))}
			for i := range pair.both {
				pair.both[i] = &twin{world: newWorld(t), luck: rand.New(rand.NewPCG(uint64(seed), uint64(2+i)))}
			}
			pair.play()
			played.Add(1)
			if asJSON(pair.both[0].league().Tables()) != asJSON(pair.both[1].league().Tables()) {
				differing.Add(1)
			}
		})
	}
	t.Cleanup(func() {
		if played.Load() > 2 && differing.Load() < played.Load()/2 {
			t.Errorf("only %d of %d pairs differed, so the players may no longer understand the bot", differing.Load(), played.Load())
		}
	})
}

// The onlookers are a visitor, and a player whose own tables end alike in both leagues.
const (
	visitor   = "Vis"
	bystander = "P01"
)

type twins struct {
	t      *testing.T
	seed   int
	random *rand.Rand // for all that is the same in both
	both   [2]*twin
}

// twinKinds are taken in turn. They differ in where a table's posts go.
var twinKinds = []func(s *settings.Settings) bool{
	func(s *settings.Settings) bool { return weekly(s) && s.Threads && s.Batch == 1 },
	func(s *settings.Settings) bool { return s.OpenPlay() && len(s.Bonuses) > 0 },
	func(s *settings.Settings) bool { return s.Batch != 1 },
	func(s *settings.Settings) bool { return inRounds(s) && !s.Threads },
	(*settings.Settings).OnClock,
	(*settings.Settings).OpenPlay,
}

func (p *twins) play() {
	p.create()
	for range 3 {
		for _, table := range p.tablesToPlay() {
			p.playTable(table)
		}
		if !p.stillTwins() {
			return
		}
		p.givePoints()
		p.compareChannels()
		p.compareCommands()
		p.wait()
		p.compareChannels()
	}
}

func (p *twins) inBoth(who, typed string) {
	for _, w := range p.both {
		w.says(who, typed)
	}
}

func (p *twins) create() {
	fits := twinKinds[p.seed%len(twinKinds)]
	preset, mix := drawMix(p.random, func(s *settings.Settings) bool { return s.HiddenStandings && fits(s) })
	p.inBoth(moderator, "/league create name:Twin preset:"+string(preset))
	for _, a := range mix {
		p.inBoth(moderator, "/league set setting:"+a.Key+" value:"+a.Value)
	}
	for i := range 2*p.both[0].league().Settings().TableSize() + 2 + p.random.IntN(2) {
		p.inBoth(fmt.Sprintf("P%02d", i+1), "/register deck:Elves")
	}
	if !p.both[0].league().OpenPlay() {
		p.inBoth(moderator, "/league schedule timezone:UTC pairings:mon 19:00")
		p.inBoth(moderator, "/pair")
	}
}

// tablesToPlay has a few of the tables that have no result, or in open play a few meetings. The rest are left to the deadline.
func (p *twins) tablesToPlay() (tables []twinTable) {
	l := p.both[0].league()
	for _, t := range l.Tables() {
		if !t.Solo() && len(t.NoShows) == 0 && len(t.Reports) == 0 && (t.Unreported() || l.TakesLateResult(t)) {
			tables = append(tables, twinTable{id: t.ID, players: countedAt(l, t).with("", "loss", "draw", "win"), rules: l.SettingsOf(t)})
		}
	}
	for len(tables) < 4 && l.OpenPlay() {
		var players []string
		for _, player := range shuffled(p.random, l.WithStatus(league.Active))[:l.Settings().TableSize()] {
			players = append(players, player.Name)
		}
		tables = append(tables, twinTable{players: players, rules: l.Settings()})
	}
	return shuffled(p.random, tables)[:min(5, len(tables))]
}

// playTable has the same people do the same kinds of thing at a table of each league.
func (p *twins) playTable(table twinTable) {
	if table.id == 0 && p.both[0].hasOpenGame(table.players) { // which a report with the same winner would confirm
		return
	}
	story, shared := oneOf(p.random, twinStories...), p.random.Uint64()
	if slices.Contains(table.players, bystander) {
		story = oneOf(p.random, twinStories[:2]...)
	}
	var ours [2]*twinTable
	for i, w := range p.both {
		ours[i] = new(table)
		ours[i].twin, ours[i].luck = w, w.luck
		if slices.Contains(table.players, bystander) {
			ours[i].luck = rand.New(rand.NewPCG(shared, 0))
		}
		ours[i].end = drawEnd(ours[i].luck, table.rules, table.players, false)
	}
	for _, deed := range story {
		if !p.stillTwins() {
			return
		}
		deed(ours[0])
		deed(ours[1])
		p.compareChannels()
	}
}

func (p *twins) givePoints() {
	player := oneOf(p.random, "P02", "P03")
	for i, w := range p.both {
		w.says(moderator, fmt.Sprintf("/player points player:%s points:%d reason:Judged", player, 2+3*i))
	}
}

// wait goes past the deadline, or in open play past the time to confirm.
func (p *twins) wait() {
	l, now := p.both[0].league(), p.both[0].Now()
	until := now.Add(l.Settings().Confirm)
	if !l.Deadline().IsZero() {
		until = l.Deadline().Add(time.Duration(l.Settings().OvertimeMinutes) * time.Minute)
	}
	for _, w := range p.both {
		w.advanceInSteps(until)
	}
}

var resultInWords = regexp.MustCompile(`P\d\d\W* won\b|: (\*\*)?(no winner|a [\d-]* ?draw)`)

// stillTwins reports whether both leagues hide their standings, and have seated everyone alike.
func (p *twins) stillTwins() bool {
	a, b := p.both[0].league(), p.both[1].league()
	return bothHidden(a, b) && partedAt(a, b) == nil
}

// bothHidden reports whether two leagues are still to be compared. In open play they part once max-losses refuses a game in one.
func bothHidden(a, b *league.League) bool {
	return a.StandingsHidden() && b.StandingsHidden() && a.LastGame == b.LastGame
}

// compareChannels compares what onlookers see in the channel and its threads, but for the rounds that are not paired alike.
func (p *twins) compareChannels() {
	a, b := p.both[0].league(), p.both[1].league()
	if !bothHidden(a, b) {
		return
	}
	parted := partedAt(a, b)
	for _, who := range []string{visitor, bystander} {
		p.compare(who+" in the channel", func(w *twin) string { return w.channelFor(who, parted) })
	}
	if seen := p.both[0].channelFor(visitor, nil); resultInWords.MatchString(seen) { // such as a deadline's, which is the same in both
		p.fail("a visitor reads a result, %q, in:\n%s", resultInWords.FindString(seen), seen)
	}
}

// partedAt is the first round that two leagues have not paired alike, or nil.
func partedAt(a, b *league.League) *league.Round {
	seating := func(l *league.League, round int) (tables [][]int) {
		for _, t := range l.TablesIn(round) {
			tables = append(tables, t.Seated())
		}
		return tables
	}
	for round := 1; round <= max(a.LastRound(), b.LastRound()); round++ {
		if cmp.Equal(seating(a, round), seating(b, round)) {
			continue
		}
		if a.Round(round) == nil {
			a = b
		}
		return a.Round(a.BatchOf(round).First)
	}
	return nil
}

// compareCommands has the onlookers use all that only shows something, about another player too, and read the shared page.
func (p *twins) compareCommands() {
	about := []string{"/status player:P02", "/why player:P02 versus:P03", "/odds player:P02 cut:4", "/stats player:P02 versus:P03",
		"/standings round:1", "/pairings round:1", "/leaderboard player:P02", "/deck player:P02"}
	for _, typed := range slices.Concat(showCommands, about) {
		who := oneOf(p.random, visitor, bystander)
		p.compare(who+" with "+typed, func(w *twin) string { return w.run(who, typed) })
	}
	p.compare("a reader of the page", (*twin).page)
	for _, who := range []string{visitor, bystander} {
		p.compare(who+" with "+showMe, func(w *twin) string { return w.pry(who) })
	}
}

var discordLink = regexp.MustCompile(`https://discord\.com/[\w/]+`)

func (p *twins) compare(what string, view func(*twin) string) {
	a, b := discordLink.ReplaceAllString(view(p.both[0]), ""), discordLink.ReplaceAllString(view(p.both[1]), "")
	if a != b {
		p.fail("%s can tell the leagues apart:\n%s", what, cmp.Diff(strings.Split(a, "\n"), strings.Split(b, "\n")))
	}
}

func (p *twins) fail(format string, values ...any) {
	p.t.Fatalf("seed %d: %s\nThe first league, and then the second:\n%s\n\n%s", p.seed, fmt.Sprintf(format, values...),
		strings.Join(p.both[0].trail, "\n"), strings.Join(p.both[1].trail, "\n"))
}
