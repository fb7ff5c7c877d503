package bot_test

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"time"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/rules/settings"
)

// A stage is the part of a league that a table belongs to.
type stage string

const (
	inRound   stage = "rounds"
	inPlayoff stage = "the playoff"
	inOpen    stage = "open play"
)

// realGame is what happened at a table, and what its players and the bot have told each other of it.
type realGame struct {
	stage   stage
	rules   *settings.Settings
	table   int // its ID in the league; a game of open play has a new one each time that it is logged
	round   int // or its number in open play
	batch   league.Batch
	titles  []string // the bot's names for it, the latest last
	queued  bool
	seated  []string
	came    []string
	result  gameEnd
	bonuses []realBonus
	played  bool
	begun   bool // its players know of it
	void    bool // its table was taken back
	created time.Time
	cleared time.Time // when a moderator last took its result away
	due     time.Time // its first deadline
	logged  time.Time // when it got its latest number in open play
	card    sandbox.Message

	words     []playerWord    // that the bot has taken, and that stand
	spoke     map[string]bool // who has ever given one
	ruled     bool            // a moderator has given its true result
	calledOff bool            // or has ruled that it has none
	absent    string          // who has owned up to not coming, or been ruled or marked absent
	claimed   string
	offered   map[string]bool
	tried     map[string]bool

	// When a ping reached each player: about the table, its report, and an offer or claim that they have not answered.
	told, toldOfReport, pressed map[string]time.Time

	rows      countedTable    // as the league last had it
	bySilence string          // the rows that silence fairly gave it
	punished  map[string]bool // whose silence that was
}

type playerWord struct {
	by   string
	says gameEnd
}

func (m *model) addGame(at stage, seated []string) *realGame {
	g := &realGame{stage: at, rules: m.league.Settings(), seated: seated, came: seated, created: m.Now()}
	g.offered, g.tried, g.punished, g.spoke = map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	g.told, g.toldOfReport, g.pressed = map[string]time.Time{}, map[string]time.Time{}, map[string]time.Time{}
	m.games = append(m.games, g)
	return g
}

func (m *model) latest(fits func(*realGame) bool) *realGame {
	for _, g := range slices.Backward(m.games) {
		if !g.void && fits(g) {
			return g
		}
	}
	return nil
}

func (m *model) drawEnd(g *realGame) gameEnd {
	return drawEnd(m.random, g.rules, g.came, g.stage == inPlayoff)
}

// counted is the result that the league counts, if there is one.
func (g *realGame) counted() (gameEnd, bool) { return g.rows.end(g.came) }

func (g *realGame) counts() bool {
	_, counts := g.counted()
	return counts
}

// youth is how long a new table is too young to be surely the one that a player means. An evening's are played at once.
func (g *realGame) youth(otherwise time.Duration) time.Duration {
	if g.rules.OnClock() {
		return 10 * time.Minute
	}
	return otherwise
}

// members are those who came, and can use the bot.
func (g *realGame) members() []string { return except(g.came, walkIn) }

func (g *realGame) String() string {
	switch {
	case g == nil:
		return "the league"
	case !g.played:
		return fmt.Sprintf("%q of %v, not played", g.titles, g.seated)
	}
	return fmt.Sprintf("%q of %v, where %s among %v", g.titles, g.seated, g.result, g.came)
}

func (g *realGame) title() string {
	if len(g.titles) == 0 {
		return ""
	}
	return g.titles[len(g.titles)-1]
}

func (g *realGame) seats(player string) bool { return slices.Contains(g.seated, player) }

func (g *realGame) absentee() string {
	return cmp.Or(except(g.seated, g.came...)...)
}

func (g *realGame) isTrue(e gameEnd) bool { return g.played && e == g.result }

func (g *realGame) wordOf(player string) (gameEnd, bool) {
	if at := slices.IndexFunc(g.words, func(w playerWord) bool { return w.by == player }); at >= 0 {
		return g.words[at].says, true
	}
	return gameEnd{}, false
}

func (g *realGame) backers(e gameEnd) (players []string) {
	for _, w := range g.words {
		if w.says == e {
			players = append(players, w.by)
		}
	}
	return players
}

func (g *realGame) takeBack(player string) {
	g.words = slices.DeleteFunc(g.words, func(w playerWord) bool { return w.by == player })
}

func (g *realGame) say(player string, e gameEnd) {
	if said, has := g.wordOf(player); !has || said != e {
		g.takeBack(player)
		g.words = append(g.words, playerWord{player, e})
	}
	g.spoke[player] = true
	g.attempt(player)
}

// attempt notes that a player has shown themselves, unless the deadline has already decided the table.
func (g *realGame) attempt(player string) {
	if !g.punished[player] {
		g.tried[player] = true
		delete(g.pressed, player)
	}
}

// namedIn reports whether a text has one of the table's titles. As a playoff's are not unique, it must name a player too.
func (g *realGame) namedIn(text string) bool {
	named := g.stage != inPlayoff || slices.ContainsFunc(playersIn(text), g.seats)
	return named && slices.ContainsFunc(tableTitle.FindAllString(text, -1), func(title string) bool {
		return title != queueTitle && slices.Contains(g.titles, title)
	})
}

const queueTitle = "Queue table"

var (
	playerName = regexp.MustCompile(`P\d\d`)
	tableTitle = regexp.MustCompile(`Round \d+, table \d+|Game \d+|` + queueTitle + `|(Winners'|Losers') (round \d+|final)|` +
		`Round of \d+|Quarterfinal|Semifinal|Second final|Final\b`)
)

func playersIn(text string) []string {
	return slices.Compact(slices.Sorted(slices.Values(playerName.FindAllString(text, -1))))
}

func except(players []string, without ...string) []string {
	return slices.DeleteFunc(slices.Clone(players), func(p string) bool { return slices.Contains(without, p) })
}

func samePlayers(a, b []string) bool { return len(a) == len(b) && len(except(a, b...)) == 0 }
