package league

import (
	"slices"
	"strings"
)

// Setting is one key of `/league set`.
type Setting struct {
	Key, Area, Help string
	Rescores        bool // changing it changes the standings
	value
	scope  func(*Settings) string // why a preset has no use for it
	inOpen string                 // why open play has no use for it
}

const (
	runningArea  = "Running"
	openPlayArea = "Open play"

	noRounds    = "open play has no rounds"
	noByes      = "open play has no byes"
	noDeadlines = "open play has no deadlines"
)

var settingsTable = []Setting{
	{Key: "win", Area: "Points", Help: "Points for a win", Rescores: true, scope: fixedPoints,
		value: points(func(s *Settings) *int { return &s.Win })},
	{Key: "draw", Area: "Points", Help: "Points for a draw", Rescores: true, scope: fixedPoints,
		value: points(func(s *Settings) *int { return &s.Draw })},
	{Key: "loss", Area: "Points", Help: "Points for a loss", Rescores: true, scope: fixedPoints,
		value: points(func(s *Settings) *int { return &s.Loss })},
	{Key: "bye", Area: "Points", Help: "Points for a bye; auto follows win", Rescores: true, scope: fixedPoints, inOpen: noByes,
		value: points(func(s *Settings) *int { return &s.bye }).or("auto", byeFollowsWin, func(s *Settings) *int { return &s.bye })},
	{Key: "best-of", Area: "Points", Help: "Games in a match", Rescores: true, scope: duels,
		value: bestOf},
	{Key: "late-entry", Area: "Points", Help: "What a late entrant gets for earlier rounds", inOpen: noRounds,
		value: either("losses", "byes", func(s *Settings) *bool { return &s.LateByes })},

	{Key: "tiebreakers", Area: "Ranking", Help: "What separates equal points, in order", Rescores: true, scope: fixedPoints,
		value: chain},
	{Key: "floor", Area: "Ranking", Help: "The least that a win percentage counts as", Rescores: true, scope: settableFloor,
		value: floor},
	{Key: "byes-in-mwp", Area: "Ranking", Help: "Whether byes count in match win %", Rescores: true, scope: fixedPoints, inOpen: noByes,
		value: either("counted", "excluded", func(s *Settings) *bool { return &s.ExcludeByes })},
	{Key: "last-tiebreak", Area: "Ranking", Help: "What breaks a full tie", Rescores: true,
		value: either("random", "entry", func(s *Settings) *bool { return &s.TiesByEntry })},

	{Key: "start-points", Area: "Hareruya", Help: "Everyone's score at the start", Rescores: true, scope: wagers,
		value: number(100, 1_000_000, func(s *Settings) *int { return &s.StartPoints }, "1000", "1500")},
	{Key: "wager", Area: "Hareruya", Help: "Percent of one's score at stake at each table", Rescores: true, scope: wagers,
		value: number(1, 50, func(s *Settings) *int { return &s.Wager }, "5", "7", "10")},
	{Key: "bye-method", Area: "Hareruya", Help: "A bye gains two wagers, or one's average", Rescores: true, scope: wagers, inOpen: noByes,
		value: either("fixed", "average", func(s *Settings) *bool { return &s.AverageBye })},
	{Key: "shuffle", Area: "Hareruya", Help: "Average the score over every order of rounds", Rescores: true, scope: wagers, inOpen: noRounds,
		value: either("off", "on", func(s *Settings) *bool { return &s.Shuffle })},

	{Key: "pairing", Area: "Pairing", Help: "How tables are formed",
		value: pairingMode},
	{Key: "rounds", Area: "Pairing", Help: "Rounds in this phase", inOpen: "open play has no rounds; set season-ends",
		value: optional(MaxRounds, func(s *Settings) *int { return &s.Rounds }, "4", "6", "8")},
	{Key: "pod-size", Area: "Pairing", Help: "Players in a full pod", Rescores: true, scope: pods,
		value: number(3, 5, func(s *Settings) *int { return &s.PodSize }, "3", "4", "5")},
	{Key: "leftovers", Area: "Pairing", Help: "What happens when pods do not fill evenly", scope: pods, inOpen: noByes,
		value: either("short-pods", "byes", func(s *Settings) *bool { return &s.LeftoverByes })},
	{Key: "toss", Area: "Pairing", Help: "Name who plays first", scope: duels,
		value: either("off", "on", func(s *Settings) *bool { return &s.Toss })},
	{Key: "cut", Area: "Pairing", Help: "Players in the playoff after the last round",
		value: cut},

	{Key: "confirm-hours", Area: runningArea, Help: "Hours to confirm or dispute a report",
		value: number(1, 336, func(s *Settings) *int { return &s.ConfirmHours }, "12", "24", "48")},
	{Key: "unplayed", Area: runningArea, Help: "What a table with no report gets at the deadline", inOpen: noDeadlines,
		value: word(func(s *Settings) *Unplayed { return &s.Unplayed }, func(*Settings) []Unplayed {
			return []Unplayed{UnplayedLoss, UnplayedDraw, UnplayedHold}
		})},
	{Key: "strikes", Area: runningArea, Help: "Silent rounds in a row that drop a player", inOpen: noDeadlines,
		value: optional(MaxRounds, func(s *Settings) *int { return &s.Strikes }, "1", "2", "3")},
	{Key: "reminders", Area: runningArea, Help: "Hours before the deadline to ping open tables",
		value: reminders},
	{Key: "threads", Area: runningArea, Help: "Give each table a private thread",
		value: either("off", "on", func(s *Settings) *bool { return &s.Threads })},
	{Key: "mod-role", Area: runningArea, Help: "A role that moderates and is called to disputes",
		value: role},
	{Key: "max-players", Area: runningArea, Help: "Places before the waiting list starts",
		value: optional(MaxPlayers, func(s *Settings) *int { return &s.MaxPlayers }, "16", "32", "64")},
	{Key: "decks", Area: runningArea, Help: "Whether others see decks before the finish",
		value: either("hidden", "public", func(s *Settings) *bool { return &s.PublicDecks })},

	{Key: "min-games", Area: openPlayArea, Help: "Games needed to be ranked and make the cut", Rescores: true,
		value: optional(MaxGames, func(s *Settings) *int { return &s.MinGames }, "3", "5", "10")},
	{Key: "max-games-per-week", Area: openPlayArea, Help: "Games a player may log in any 7 days",
		value: optional(MaxGames, func(s *Settings) *int { return &s.MaxGamesPerWeek }, "3", "5", "10")},
	{Key: "max-meetings", Area: openPlayArea, Help: "Games with the same opponent in a season",
		value: optional(MaxGames, func(s *Settings) *int { return &s.MaxMeetings }, "2", "3", "5")},
	{Key: "season-ends", Area: openPlayArea, Help: "When open play closes",
		value: seasonEnd},
}

func fixedPoints(s *Settings) string {
	return unless(!s.Wagers(), "Hareruya scores by wagers, and breaks ties by wins")
}
func wagers(s *Settings) string { return unless(s.Wagers(), "it belongs to the hareruya preset") }
func duels(s *Settings) string  { return unless(!s.Pods(), "it is for 1v1 leagues") }
func pods(s *Settings) string   { return unless(s.Pods(), "it is for pod leagues") }
func settableFloor(s *Settings) string {
	if s.Wagers() {
		return fixedPoints(s)
	}
	return unless(!s.Pods(), "in pods the floor is always 1 / win")
}

func unless(applies bool, reason string) string {
	if applies {
		return ""
	}
	return reason
}

func (s Setting) notFor(settings *Settings) string {
	if s.scope == nil {
		return ""
	}
	return s.scope(settings)
}

func (s Setting) inapplicable(settings *Settings) string {
	switch {
	case s.notFor(settings) != "":
		return s.notFor(settings)
	case settings.OpenPlay():
		return s.inOpen
	}
	return unless(s.Area != openPlayArea, "it is for open play; set pairing to open first")
}

func (s Setting) refuse(reason string) error {
	if reason == "" {
		return nil
	}
	return Refuse("%s does not apply here: %s.", s.Key, Say(reason))
}

// Applies reports whether the setting has any effect beside some others.
func (s Setting) Applies(settings *Settings) bool { return s.inapplicable(settings) == "" }

// Value writes the setting as it can be typed.
func (s Setting) Value(settings *Settings) string { return s.get(settings) }

// Allowed describes the values that the setting takes.
func (s Setting) Allowed(settings *Settings) string { return s.allowed(settings) }

// Examples lists values to offer.
func (s Setting) Examples(settings *Settings) []string { return s.examples(settings) }

func (s Setting) assign(settings *Settings, text string) error {
	if !s.set(settings, fold(text)) {
		return Refuse("%s cannot be \"%s\". It takes %s.", s.Key, clip(text), s.Allowed(settings))
	}
	return nil
}

// AllSettings lists every setting, area by area.
func AllSettings() []Setting { return slices.Clone(settingsTable) }

// LookupSetting finds a setting by its key, typed in any case and with spaces or underscores for hyphens.
func LookupSetting(key string) (Setting, error) {
	wanted := hyphenate(fold(key))
	keys := make([]string, len(settingsTable))
	for i, setting := range settingsTable {
		if setting.Key == wanted {
			return setting, nil
		}
		keys[i] = setting.Key
	}
	return Setting{}, Refuse("There is no setting called \"%s\". The settings are %s.", clip(key), strings.Join(keys, ", "))
}

var hyphenate = strings.NewReplacer(" ", "-", "_", "-").Replace
