// Package settings holds the rules that a league can be given: each setting is one entry of one table.
package settings

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/pairing"
	"podium/league/rules/scoring"
)

// Preset is a scoring system with its usual settings.
type Preset string

// The presets.
const (
	Swiss    Preset = "swiss"
	MMTA     Preset = "mmta"
	Hareruya Preset = "hareruya"
	TopDeck  Preset = "topdeck"
	Casual   Preset = "casual"
)

// Presets lists the presets.
func Presets() []Preset { return []Preset{Swiss, MMTA, Hareruya, TopDeck, Casual} }

// OpenPairing is the pairing mode in which players form their own tables.
const OpenPairing pairing.Mode = "open"

// Unplayed is what becomes of a table with no report at the deadline.
type Unplayed string

// The values of the unplayed setting.
const (
	UnplayedLoss Unplayed = "loss"
	UnplayedDraw Unplayed = "draw"
	UnplayedHold Unplayed = "hold"
)

// LateEntry is what becomes of someone who would join after round 1.
type LateEntry string

// The values of the late-entry setting.
const (
	LateLosses LateEntry = "losses"
	LateByes   LateEntry = "byes"
	LateClosed LateEntry = "closed"
)

// SignUp is how often players say that they are in.
type SignUp string

// The values of the sign-up setting.
const (
	Once      SignUp = "once"
	EachRound SignUp = "each-round"
)

// DeckRule is what a league asks of its players' decks.
type DeckRule string

// The values of the deck-rule setting.
const (
	DeckOptional DeckRule = "optional"
	DeckRequired DeckRule = "required"
	DeckLocked   DeckRule = "locked" // required, and fixed from a player's first table on
)

// The most characters of what a league says of itself.
const (
	MaxNameLength  = 100
	MaxAboutLength = 1000
)

// The limits of a league, and so of the settings that count these.
const (
	MaxPlayers      = 4096
	MaxRounds       = 64
	MaxRoundMinutes = 240
	MaxGames        = 20000 // in an open-play season
)

// Settings are the rules of a phase. The table in table.go says what each means.
type Settings struct {
	Preset Preset

	Name    string // a league keeps its own, and lends it to its settings to be shown or changed
	About   string
	Circuit string

	Places          [][]int
	SharedPlaces    scoring.Sharing
	BonusCap        int
	Bonuses         []Bonus
	RotatingBonuses int

	Win, Draw, Loss int // under places, see Rules
	bye             int
	BestOf          int
	LateEntry       LateEntry

	RankBy      scoring.RankBy
	CountBest   int
	Elo         scoring.Elo
	Tiebreakers []string
	floor       scoring.Fraction
	ExcludeByes bool
	TiesByEntry bool

	StartPoints int
	Wager       int
	AverageBye  bool
	Shuffle     bool

	Pairing      pairing.Mode
	SignUp       SignUp
	Rounds       int
	PodSize      int
	LeftoverByes bool
	Toss         bool
	Cut          int
	DoubleCut    bool
	InPlayoff    []Assignment // the values that the playoff has of its own
	GroupSize    int
	GroupBy      Grouping
	Batch        int

	Confirm     time.Duration
	Unplayed    Unplayed
	Strikes     int
	Reminders   []time.Duration // before the deadline, earliest first
	Threads     bool
	ModRole     string
	MaxPlayers  int
	PublicDecks bool
	DeckRule    DeckRule

	HiddenStandings     bool
	MaxGames, MaxLosses int

	RoundMinutes, OvertimeMinutes, BreakMinutes int
	CheckIn                                     int // minutes before round 1
	Repeat                                      bool
	AutoRounds, AutoCut                         bool // the league keeps Rounds and Cut at what is usual for its field

	MinGames           int
	MaxGamesPerWeek    int
	MaxMeetings        int
	MaxMeetingsPerWeek int
	RecentDays         int
	SeasonEnds         time.Time
}

// New returns the defaults of a preset, named in any letter case.
func New(preset string) (Settings, error) {
	s := Settings{
		Preset: Preset(phrase.Lower(preset)), Draw: 1, bye: byeFollowsWin, BestOf: 1, PodSize: 4,
		SharedPlaces: scoring.AverageUp, RankBy: scoring.ByTotal, Elo: scoring.DefaultElo(),
		StartPoints: 1000, Wager: 7, Pairing: pairing.Swiss, Toss: true, GroupBy: AtRandom, Batch: 1,
		Confirm: weekly.confirm, Unplayed: weekly.unplayed, Strikes: 2, Reminders: slices.Clone(weekly.reminders), Threads: true,
		OvertimeMinutes: 15, BreakMinutes: 5,
		LateEntry: LateLosses, SignUp: Once, DeckRule: DeckOptional,
	}
	switch s.Preset {
	case Swiss:
		s.Win, s.BestOf, s.Tiebreakers = 3, 3, []string{"omw", "gw", "ogw"}
		s.floor = scoring.Fraction{Num: 1, Den: 3}
	case MMTA:
		s.Win, s.Tiebreakers, s.ExcludeByes = 7, []string{"mwp", "oamp", "omw"}, true
	case Hareruya:
		s.Win, s.Tiebreakers = 7, []string{"wins"}
	case TopDeck:
		s.Win, s.Tiebreakers = 5, []string{"omw"}
	case Casual:
		s.Win, s.Tiebreakers, s.Places = 4, []string{"oppg", "wins"}, [][]int{{4, 3, 2, 1}, {3, 2, 1}}
		s.Bonuses = starterBonuses()
	default:
		return Settings{}, phrase.Refuse("There is no preset called %s. Choose swiss, mmta, hareruya, topdeck or casual.", phrase.Clip(preset))
	}
	return s, nil
}

// Clone returns a copy that shares no list.
func (s Settings) Clone() Settings {
	s.Bonuses, s.Places, s.InPlayoff = slices.Clone(s.Bonuses), slices.Clone(s.Places), slices.Clone(s.InPlayoff)
	for i, list := range s.Places {
		s.Places[i] = slices.Clone(list)
	}
	s.Tiebreakers, s.Reminders = slices.Clone(s.Tiebreakers), slices.Clone(s.Reminders)
	return s
}

// Pods reports whether tables seat more than two.
func (s *Settings) Pods() bool { return s.Preset != Swiss }

// Wagers reports whether the score is Hareruya's.
func (s *Settings) Wagers() bool { return s.Preset == Hareruya }

// OpenPlay reports whether players form their own tables.
func (s *Settings) OpenPlay() bool { return s.Pairing == OpenPairing }

// EndsSeasons reports whether a limit on games or losses can end a player's season.
func (s *Settings) EndsSeasons() bool { return s.MaxGames > 0 || s.MaxLosses > 0 }

// TableSize is the number of seats at a full table.
func (s *Settings) TableSize() int {
	if s.Pods() {
		return s.PodSize
	}
	return 2
}

// SmallestTable is the fewest players that can be seated together.
func (s *Settings) SmallestTable() int { return min(s.TableSize(), 3) }

// WinsNeeded is the number of games that takes a match.
func (s *Settings) WinsNeeded() int { return s.BestOf/2 + 1 }

// CutStyle is the style of the playoff that the cut setting plans.
func (s *Settings) CutStyle() bracket.Style {
	switch {
	case s.Pods():
		return bracket.Pods
	case s.DoubleCut:
		return bracket.Double
	}
	return bracket.Single
}

// Rules resolves the settings for scoring.
func (s *Settings) Rules() scoring.Rules {
	rules := scoring.Rules{
		TableSize: s.TableSize(), BestOf: s.BestOf, Win: s.Win, Draw: s.Draw, Loss: s.Loss, Bye: s.bye,
		Tiebreakers: s.Tiebreakers, Floor: s.floor, ExcludeByes: s.ExcludeByes, TiesByEntry: s.TiesByEntry,
		Wagers: s.Wagers(), StartPoints: int64(s.StartPoints), WagerPercent: int64(s.Wager),
		AverageBye: s.AverageBye, Shuffle: s.Shuffle,
		Places: s.Places, SharedPlaces: s.SharedPlaces, BonusCap: s.BonusCap, RankBy: s.RankBy, CountBest: s.CountBest, Elo: s.Elo,
	}
	if s.ByPlace() {
		rules.Win = s.Places[0][0]
	}
	if s.bye == byeFollowsWin {
		rules.Bye = rules.Win
	}
	if s.Pods() {
		rules.Floor = scoring.Fraction{Num: 1, Den: int64(rules.Win)}
	}
	switch s.Preset {
	case MMTA:
		rules.Phantoms = scoring.PhantomPerEmptySeat
	case TopDeck:
		rules.Phantoms = scoring.PhantomsPerBye
	case Swiss, Hareruya, Casual:
	}
	return rules
}

// Check refuses settings that do not go together.
func (s *Settings) Check() error {
	chain := s.Rules().Chain()
	byRound := slices.IndexFunc(chain, func(t scoring.Tiebreaker) bool { return t.NeedsRounds })
	switch {
	case s.OpenPlay() && s.OnClock():
		return phrase.Refuse("Open play has no rounds to put on a clock. Set round-minutes to off first.")
	case s.OpenPlay() && s.Shuffle:
		return phrase.Refuse("Open play has no rounds to shuffle. Set shuffle to off first.")
	case s.OpenPlay() && byRound >= 0:
		return phrase.Refuse("%s adds up points round by round, and open play has no rounds. Leave it out of tiebreakers.", chain[byRound].Key)
	case s.Batched() && s.EndsSeasons():
		return phrase.Refuse("A batch is paired before its results are in, so nobody's season can end within one. " +
			"Set max-games and max-losses to off, or batch to 1.")
	case s.Pairing == pairing.RoundRobin && s.SignUp == EachRound:
		return phrase.Refuse("In a round robin everyone plays everyone, so nobody signs up round by round. " +
			"Set sign-up to once, or choose another pairing.")
	case s.Pairing == pairing.RoundRobin && s.EndsSeasons():
		return phrase.Refuse("In a round robin everyone plays everyone, so nobody's season can end early. " +
			"Set max-games and max-losses to off, or choose another pairing.")
	}
	return cmp.Or(s.checkPoints(), s.checkBonuses(), s.checkGroups())
}

// MarshalJSON writes the settings by their keys, with every default spelled out, so that
// a later change of a default never rescores a league.
func (s Settings) MarshalJSON() ([]byte, error) {
	values := map[string]string{"preset": string(s.Preset)}
	for _, setting := range settingsTable {
		if setting.fits(&s) && setting.Value(&s) != "" {
			values[setting.Key] = setting.Value(&s)
		}
	}
	for _, a := range s.InPlayoff {
		values[playoffPrefix+a.Key] = a.Value
	}
	return json.Marshal(values)
}

// UnmarshalJSON reads what MarshalJSON wrote, checking every value.
func (s *Settings) UnmarshalJSON(data []byte) error {
	var values map[string]string
	if err := json.Unmarshal(data, &values); err != nil {
		return err
	}
	read, err := New(values["preset"])
	if err != nil {
		return err
	}
	delete(values, "preset")
	for _, key := range slices.Sorted(maps.Keys(values)) {
		if err := read.readValue(key, values[key]); err != nil {
			return err
		}
	}
	*s = read
	return s.Check()
}

func (s *Settings) readValue(key, value string) error {
	if key, forPlayoff := strings.CutPrefix(key, playoffPrefix); forPlayoff {
		return s.readPlayoffValue(key, value)
	}
	setting, err := Lookup(key)
	if err != nil {
		return err
	}
	return cmp.Or(setting.refuse(setting.notFor(s)), setting.assign(s, value))
}
