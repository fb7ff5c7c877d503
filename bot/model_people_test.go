package bot_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"podium/bot/sandbox"
	"podium/league"
)

var communities = flag.Int("communities", 3, "how many servers TestPeopleModel plays, from -first-season on")

// The names of each true person. The first is also the member's, if they have an account. Some look like another person's.
var trueNames = [][]string{
	{"Alder", "Alderr", "Moss"}, {"Elder", "Old Oak"}, {"Birch", "Birch B", "Fern"}, {"Cedar", "Sedge"},
	{"Hazel", "Hazell"}, {"Rowan", "Rowen", "Thistle"}, {"Willow"}, {"Juniper", "Gorse"},
}

const withAccounts = 5 // the first so many

// A community is a server whose moderator knows who is who, and tells Podium now and then.
// A label is how Podium may know someone: a name, or "@Name" for an account.
type community struct {
	*world
	*rand.Rand
	trail    []string
	channels []string           // one for each league
	into     map[string]string  // whom each label has been merged into
	played   map[[2]int64][]int // the true persons at each table, by league and table
}

// TestPeopleModel mixes imports, claims, walk-ins, play, merges and splits. After each step every game has to be with the person who
// played it, and whoever has been linked has one row.
func TestPeopleModel(t *testing.T) {
	t.Parallel()
	for seed := *modelFirst; seed < *modelFirst+*communities; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := &community{world: newWorld(t), Rand: rand.New(rand.NewPCG(uint64(seed), 0)), into: map[string]string{}, played: map[[2]int64][]int{}}
			t.Cleanup(func() {
				if t.Failed() {
					t.Log(strings.Join(c.trail, "\n"))
				}
			})
			for _, names := range trueNames[:withAccounts] {
				c.member(names[0])
			}
			c.importGames()
			steps := []func(){c.importGames, c.holdEvening, c.addWalkIns, c.join, c.claim, c.playGame, c.playGame, c.link, c.link, c.unlink, c.mergeByMistake}
			for range 40 {
				c.channel(c.channels[max(0, len(c.channels)-1-c.IntN(3))])
				steps[c.IntN(len(steps))]()
				c.checkPeople()
			}
		})
	}
}

func truePerson(label string) int {
	return slices.IndexFunc(trueNames, func(names []string) bool { return slices.Contains(names, strings.TrimPrefix(label, "@")) })
}

func labelOf(m league.Member) string {
	if m.Account != "" {
		return "@" + m.WithoutUsername().Name
	}
	return m.Name
}

func (c *community) root(label string) string {
	for c.into[label] != "" {
		label = c.into[label]
	}
	return label
}

func (c *community) noteMerge(giver, taker string) {
	if giver, taker = c.root(giver), c.root(taker); giver != taker {
		c.into[giver] = taker
	}
}

func (c *community) note(deed, reply string) string {
	c.trail = append(c.trail, "#"+c.here.Name+" "+deed, "    "+strings.ReplaceAll(strings.TrimSpace(reply), "\n", "\n    "))
	return reply
}

func (c *community) do(who, command string, files ...sandbox.File) string {
	return c.note(who+": "+command, c.run(who, command, files...))
}

func (c *community) tap(who, label string) string { return c.note(who+": "+label, c.press(who, label)) }

var doubted = regexp.MustCompile(`(?m)^(?:Is \*\*(.+)\*\* the same person as \*\*(.+)\*\*|- (.+) may be (.+)\.$)`)

// answerDoubts tells the truth about each name that Podium asks about.
func (c *community) answerDoubts(reply string) string {
	doubts := doubted.FindAllStringSubmatch(reply, -1)
	var same []string
	for _, doubt := range doubts {
		name, told := doubt[1]+doubt[3], doubt[2]+doubt[4]
		like, _, isMember := strings.Cut(told, " (")
		if isMember {
			like = "@" + like
		}
		if truePerson(name) == truePerson(like) {
			same = append(same, name+" is "+told)
			c.noteMerge(name, like)
		}
	}
	switch {
	case len(doubts) == 0:
		return reply
	case len(doubts) == 1:
		return c.answerDoubts(c.tap("Mod", map[bool]string{true: "Same person", false: "Someone else"}[len(same) == 1]))
	case len(same) == 0:
		return c.answerDoubts(c.tap("Mod", "All different"))
	}
	return c.answerDoubts(c.note(fmt.Sprint("Mod picks ", same), c.shown(c.tryChoose("Mod", "Only some", same...))))
}

// someNames has one name each of some different people.
func (c *community) someNames(count int) (names []string) {
	for _, person := range c.Perm(len(trueNames))[:count] {
		names = append(names, trueNames[person][c.IntN(len(trueNames[person]))])
	}
	return names
}

func (c *community) newChannel() (name string) {
	name = fmt.Sprint("league-", len(c.channels)+1)
	c.channels = append(c.channels, name)
	c.channel(name)
	return name
}

// noteGames takes the league's tables that are new to the model to be between some people, two at each.
func (c *community) noteGames(labels ...string) {
	c.read(func(l *league.League) {
		for _, t := range l.Tables() {
			if key := [2]int64{l.ID, int64(t.ID)}; c.played[key] == nil {
				c.played[key], labels = []int{truePerson(labels[0]), truePerson(labels[1])}, labels[2:]
			}
		}
	})
}

func (c *community) importGames() {
	names := c.someNames(4)
	day := start.AddDate(0, 0, -len(c.channels)-1).Format(time.DateOnly) // or the same games would be a copy of another file's
	file := sandbox.File{Name: "games.csv", Data: fmt.Appendf(nil, "Date,Player,Score,Opponent\n%[1]s,%s,2-0,%s\n%[1]s,%[4]s,2-1,%s\n",
		day, names[0], names[1], names[2], names[3])}
	c.note("file", string(file.Data))
	c.expect(c.answerDoubts(c.do("Mod", "/league import file:games.csv name:"+c.newChannel(), file)), "^Imported")
	c.do("Mod", "/league set setting:circuit value:Tour")
	c.noteGames(names...)
}

// holdEvening plays a league of one round to its end.
func (c *community) holdEvening() {
	c.do("Mod", "/league create preset:swiss rounds:1 name:"+c.newChannel())
	c.do("Mod", "/league set setting:circuit value:Tour")
	names := c.someNames(2)
	c.expect(c.answerDoubts(c.do("Mod", "/player add name:"+strings.Join(names, ", "))), "^2 players are in")
	c.do("Mod", "/pair")
	c.do("Mod", "/result set result:2-0 player:player#1")
	c.noteGames(names...)
	c.do("Mod", "/league finish")
}

func (c *community) running() (running bool) {
	c.read(func(l *league.League) { running = !l.Over() })
	return running
}

func (c *community) addWalkIns() {
	if c.running() {
		c.expect(c.answerDoubts(c.do("Mod", "/player add name:"+strings.Join(c.someNames(2), ", "))), "^2 players are in")
	}
}

func (c *community) join() { c.do(trueNames[c.IntN(withAccounts)][0], "/register") }

// claim has members claim imported names of theirs, and sometimes has the claims accepted.
func (c *community) claim() {
	var unlinked []*league.Entrant
	c.read(func(l *league.League) { unlinked = l.SelectEntrants().Where((*league.Entrant).Linkable) })
	for _, p := range unlinked {
		if person := truePerson(p.Name); person < withAccounts && !p.Claimed() && c.running() && c.IntN(2) == 0 {
			c.tap(trueNames[person][0], "Claim my name")
			c.note("claims "+p.Name, c.shown(c.tryChoose(trueNames[person][0], "From", p.Name)))
		}
	}
	claims := map[string]string{}
	c.read(func(l *league.League) {
		for _, p := range l.Claimed() {
			claims[p.Name] = labelOf(p.ClaimedBy)
		}
	})
	if len(claims) == 0 || !c.running() || c.IntN(3) == 0 {
		return
	}
	c.wait(time.Minute)
	reply := c.note("accepts", c.shown(c.tryPress("Mod", "Accept all claims", "Imported names")))
	c.expect(reply, fmt.Sprintf("^Linked %d ", len(claims)))
	for name, claimant := range claims {
		c.noteMerge(name, claimant)
	}
}

func (c *community) playGame() {
	var players []*league.Entrant
	c.read(func(l *league.League) { players = slices.Clone(l.WithStatus(league.Active)) })
	a, b := players[c.IntN(len(players))], players[c.IntN(len(players))]
	if c.running() && truePerson(labelOf(a.Member)) != truePerson(labelOf(b.Member)) {
		if reply := c.do("Mod", fmt.Sprintf("/result log result:2-0 player:%s opponents:%s", a.RecordID(), b.RecordID())); strings.Contains(reply, "[Cancel]") {
			c.tap("Mod", c.answers[c.member("Mod").ID].Message.Components()[0].Label)
		}
		c.noteGames(labelOf(a.Member), labelOf(b.Member))
	}
}

// known has everyone who has a record, by label.
func (c *community) known() map[string]league.Person {
	known := map[string]league.Person{}
	rolls, err := c.Store.Rolls(c.ctx, c.here.Guild.ID)
	c.check(err)
	for _, roll := range rolls {
		for _, record := range roll.Records {
			if record.Someone {
				known[labelOf(record.Member)] = record.Person
			}
		}
	}
	return known
}

// pair picks two labels with records, of one person or of two, the second of which is not a name unless both are.
func (c *community) pair(onePerson bool) (giver, taker string) {
	labels := slices.Sorted(maps.Keys(c.known()))
	for range 20 {
		giver, taker = labels[c.IntN(len(labels))], labels[c.IntN(len(labels))]
		if giver != taker && truePerson(giver) == truePerson(taker) == onePerson && (giver[0] != '@' || taker[0] == '@') {
			return giver, taker
		}
	}
	return "", ""
}

func (c *community) askToMerge(giver, taker string) string {
	known := c.known()
	return c.note("merge "+giver+" into "+taker, c.run("Mod", fmt.Sprintf("/player merge player:%s into:%s", known[giver].PersonID(), known[taker].PersonID())))
}

func (c *community) link() {
	if giver, taker := c.pair(true); giver != "" {
		c.askToMerge(giver, taker)
		c.expect(c.tap("Mod", "Merge them"), "in all of this server's leagues")
		c.noteMerge(giver, taker)
	}
}

func (c *community) split(label, from string) {
	reply := c.note("split "+label+" off "+from, c.run("Mod", "/player split player:"+c.known()[from].PersonID()))
	if name, isMember := strings.CutPrefix(label, "@"); strings.HasPrefix(reply, "Who is") && isMember {
		c.tap("Mod", name+" ("+strings.ToLower(name)+")")
	} else if strings.HasPrefix(reply, "Who is") {
		c.tap("Mod", name)
	}
	c.expect(c.tap("Mod", "Split them"), "are two players again")
}

func (c *community) unlink() {
	if merged := slices.Sorted(maps.Keys(c.into)); len(merged) > 0 {
		label := merged[c.IntN(len(merged))]
		c.split(label, c.root(label))
		delete(c.into, label)
	}
}

// mergeByMistake merges two people and splits them, which has to give back all that anyone can see.
func (c *community) mergeByMistake() {
	giver, taker := c.pair(false)
	if giver == "" {
		return
	}
	before := c.everythingShown(giver, taker)
	if strings.Contains(c.askToMerge(giver, taker), "[Merge them]") {
		c.tap("Mod", "Merge them")
		c.split(giver, taker)
	}
	if diff := cmp.Diff(before, c.everythingShown(giver, taker)); diff != "" {
		c.fatalf("a merge and a split left (-before +after):\n%s", diff)
	}
}

func (c *community) everythingShown(labels ...string) (shown []string) {
	for _, name := range c.channels {
		shown = append(shown, c.run("Mod", "/standings league:"+name))
	}
	for _, label := range labels {
		shown = append(shown, c.run("Mod", "/stats player:"+c.known()[label].PersonID()))
	}
	return append(shown, c.run("Mod", "/leaderboard"))
}

func (c *community) checkPeople() {
	here, games := c.here, map[string]int{}
	defer func() { c.here = here }()
	for _, name := range c.channels {
		c.channel(name)
		c.read(func(l *league.League) {
			for _, t := range l.Tables() {
				var seated []int
				for _, id := range t.Seated() {
					label := labelOf(l.Entrant(id).Member)
					seated, games[label] = append(seated, truePerson(label)), games[label]+1
				}
				if want := c.played[[2]int64{l.ID, int64(t.ID)}]; !slices.Equal(slices.Sorted(slices.Values(seated)), slices.Sorted(slices.Values(want))) {
					c.fatalf("game %d of %s is between persons %v, and was between %v", t.ID, name, seated, want)
				}
			}
		})
	}
	for label := range c.known() {
		if c.into[label] != "" {
			c.fatalf("%s still has a record, and is %s", label, c.root(label))
		}
	}
	label := slices.Sorted(maps.Keys(games))[c.IntN(len(games))]
	c.expect(c.run("Mod", "/stats player:"+c.known()[label].PersonID()), fmt.Sprintf(`\b%d games?\b`, games[label]))
	board := c.allPages("/leaderboard")
	if rows := len(leaderboardRow.FindAllString(board, -1)); rows > len(c.known()) || rows < len(games) {
		c.fatalf("the circuit has %d rows for %d people, of whom %d have played:\n%s", rows, len(c.known()), len(games), board)
	}
}

var leaderboardRow = regexp.MustCompile("(?m)^` ?[0-9]+ ")
