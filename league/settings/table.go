package settings

import (
	"slices"
	"strings"

	"podium/league/phrase"
	"podium/league/scoring"
)

// Setting is one key of `/league set`.
type Setting struct {
	Key, Area, Help string
	Scope           Scope
	Effect          Effect
	Lasts           Span
	Rare            bool // few leagues change it, so it stays out of sight until one does
	value
	presets func(*Settings) string    // why a preset has no use for it
	inOpen  string                    // why open play has no use for it
	moves   func(s, before *Settings) // changes the settings below it that follow it
	needs   func(*Settings) string    // why it has no use beside the other settings as they are
	idle    func(*Settings) bool      // it can be set, but seldom comes into play
}

// Scope says which of a league's phases a setting belongs to.
type Scope int

// The scopes.
const (
	OfPhase  Scope = iota // each phase before the playoff has its own
	OfTables              // each phase has its own, and so has the playoff
	OfLast                // only that of the last phase before the playoff counts
	OfLeague              // one value holds for every phase
)

// Span says for how much of a season a setting of the whole league has work to do.
type Span int

// The spans.
const (
	AllSeason Span = iota
	UntilStart
	UntilCut
)

// Effect says what changing a setting does.
type Effect int

// The effects.
const (
	FromNowOn Effect = iota
	Rescores         // results already in count differently
	Replans          // the season takes another course, which players are told of
)

const (
	runningArea  = "Running"
	openPlayArea = "Open play"

	noRounds    = "open play has no rounds"
	noByes      = "open play has no byes"
	noDeadlines = "open play has no deadlines"
)

var settingsTable = []Setting{
	{Key: "name", Area: "League", Help: "What the league is called", Scope: OfLeague,
		value: leagueName},
	{Key: "about", Area: "League", Help: "The format, ban list and prizes, for the opening post", Scope: OfLeague,
		value: about},
	{Key: "circuit", Rare: true, Area: "League", Help: "The leaderboard that this league counts toward", Scope: OfLeague,
		value: circuitName},
	{Key: "repeat", Area: "League", Help: "Open the next evening or season when this one finishes", Scope: OfLeague, Effect: Replans,
		value: either("off", "on", func(s *Settings) *bool { return &s.Repeat })},

	{Key: "win", Area: "Points", Help: "Points for a win", Effect: Rescores, presets: fixedPoints, needs: withoutPlaces,
		value: points(func(s *Settings) *int { return &s.Win }, "1", "2", "3", "5", "7")},
	{Key: "draw", Area: "Points", Help: "Points for a draw", Effect: Rescores, presets: fixedPoints, needs: withoutPlaces,
		value: points(func(s *Settings) *int { return &s.Draw }, "0", "1", "2")},
	{Key: "loss", Area: "Points", Help: "Points for a loss", Effect: Rescores, presets: fixedPoints, idle: (*Settings).ByPlace,
		value: points(func(s *Settings) *int { return &s.Loss }, "0", "1", "-1")},
	{Key: "bye", Area: "Points", Help: "Points for a bye; auto follows win", Effect: Rescores, presets: fixedPoints, inOpen: noByes,
		value: points(func(s *Settings) *int { return &s.bye }, "0", "1", "2", "3", "5", "7").or("auto", byeFollowsWin, func(s *Settings) *int { return &s.bye })},
	{Key: "places", Area: "Points", Help: "Points by finishing place in a pod", Effect: Rescores, presets: placeable,
		value: places},
	{Key: "shared-places", Area: "Points", Help: "What players who finish level get of their places", Effect: Rescores, presets: placeable, needs: withPlaces,
		value: sharedPlaces},
	{Key: "bonuses", Area: "Points", Help: "Achievements and penalties to record at a table", Effect: Replans, presets: fixedPoints,
		value: bonusList},
	{Key: "rotating-bonuses", Rare: true, Area: "Points", Help: "Rotating bonuses to draw each round or week", presets: fixedPoints, needs: withBonuses,
		value: optional(MaxBonuses, func(s *Settings) *int { return &s.RotatingBonuses }, "1", "2", "3")},
	{Key: "bonus-cap", Rare: true, Area: "Points", Help: "The most that bonuses give a player at one table", Effect: Rescores, presets: fixedPoints,
		value: optional(1000, func(s *Settings) *int { return &s.BonusCap }, "2", "3", "5")},
	{Key: "best-of", Area: "Points", Help: "Games in a match", Scope: OfTables, Effect: Rescores, presets: duels,
		value: bestOf},
	{Key: "late-entry", Area: "Points", Help: "Entry after round 1, and what the rounds missed count as", inOpen: noRounds,
		value: word(func(s *Settings) *LateEntry { return &s.LateEntry }, always([]LateEntry{LateLosses, LateByes, LateClosed}))},

	{Key: "rank-by", Rare: true, Area: "Ranking", Help: "What sorts first: points, their average, or Elo", Scope: OfLast, Effect: Rescores, presets: fixedPoints,
		value: rankBy},
	{Key: "count-best", Rare: true, Area: "Ranking", Help: "How many of a player's best rounds or games count", Scope: OfLast, Effect: Rescores, presets: fixedPoints,
		value: optional(MaxGames, func(s *Settings) *int { return &s.CountBest }, "3", "5", "7", "10")},
	{Key: "rating-start", Area: "Ranking", Help: "Everyone's Elo rating at the start", Scope: OfLast, Effect: Rescores, presets: fixedPoints, needs: rated,
		value: number(0, 10_000, func(s *Settings) *int { return &s.Elo.Start }, "1000", "1500")},
	{Key: "rating-k", Area: "Ranking", Help: "The most that Elo moves against one opponent", Scope: OfLast, Effect: Rescores, presets: fixedPoints, needs: rated,
		value: number(1, 1000, func(s *Settings) *int { return &s.Elo.K }, "16", "32", "40").or("auto", scoring.AutoK, func(s *Settings) *int { return &s.Elo.K })},
	{Key: "rating-scale", Area: "Ranking", Help: "The Elo gap that means odds of ten to one", Scope: OfLast, Effect: Rescores, presets: fixedPoints, needs: rated,
		value: number(10, 10_000, func(s *Settings) *int { return &s.Elo.Scale }, "400", "800", "2000")},
	{Key: "tiebreakers", Area: "Ranking", Help: "What separates equal points, in order", Scope: OfLast, Effect: Rescores, presets: fixedPoints,
		value: chain},
	{Key: "floor", Rare: true, Area: "Ranking", Help: "The least that a win percentage counts as", Scope: OfLast, Effect: Rescores, presets: settableFloor,
		value: floor},
	{Key: "byes-in-mwp", Rare: true, Area: "Ranking", Help: "Whether byes count in match win %", Scope: OfLast, Effect: Rescores, presets: fixedPoints, inOpen: noByes,
		value: either("counted", "excluded", func(s *Settings) *bool { return &s.ExcludeByes })},
	{Key: "last-tiebreak", Rare: true, Area: "Ranking", Help: "What breaks a full tie", Scope: OfLast, Effect: Rescores,
		value: either("random", "entry", func(s *Settings) *bool { return &s.TiesByEntry })},

	{Key: "start-points", Area: "Hareruya", Help: "Everyone's score at the start", Scope: OfLeague, Effect: Rescores, presets: wagers,
		value: number(100, 1_000_000, func(s *Settings) *int { return &s.StartPoints }, "1000", "1500")},
	{Key: "wager", Area: "Hareruya", Help: "Percent of one's score at stake at each table", Effect: Rescores, presets: wagers,
		value: number(1, 50, func(s *Settings) *int { return &s.Wager }, "5", "7", "10")},
	{Key: "bye-method", Rare: true, Area: "Hareruya", Help: "A bye gains two wagers, or one's average", Effect: Rescores, presets: wagers, inOpen: noByes,
		value: either("fixed", "average", func(s *Settings) *bool { return &s.AverageBye })},
	{Key: "shuffle", Rare: true, Area: "Hareruya", Help: "Average the score over every order of rounds", Effect: Rescores, presets: wagers, inOpen: noRounds,
		value: either("off", "on", func(s *Settings) *bool { return &s.Shuffle })},

	{Key: "round-minutes", Area: eveningArea, Help: "Minutes on the clock of each round, for a league of one evening", Scope: OfLeague, Effect: Replans, inOpen: noRounds,
		moves: followClock, value: minutes(10, MaxRoundMinutes, func(s *Settings) *int { return &s.RoundMinutes }, "50", "55", "80")},
	{Key: "overtime-minutes", Area: eveningArea, Help: "Minutes to finish in once time is called", Scope: OfLeague, needs: onClock,
		value: minutes(1, 120, func(s *Settings) *int { return &s.OvertimeMinutes }, "5", "15", "20")},
	{Key: "break-minutes", Area: eveningArea, Help: "Minutes from a round's last result to the next pairing", Scope: OfLeague, needs: onClock,
		value: minutes(1, 120, func(s *Settings) *int { return &s.BreakMinutes }, "2", "5", "10")},
	{Key: "check-in", Area: eveningArea, Help: "Minutes before a scheduled round 1 in which players check in", Scope: OfLeague, Lasts: UntilStart, inOpen: noRounds,
		value: minutes(5, 7*24*60, func(s *Settings) *int { return &s.CheckIn }, "15", "30", "60")},

	{Key: "pairing", Area: "Pairing", Help: "How tables are formed", Effect: Replans,
		value: pairingMode},
	{Key: "rounds", Area: "Pairing", Help: "How many rounds are played", Effect: Replans, inOpen: "open play has no rounds; set season-ends",
		value: optional(MaxRounds, func(s *Settings) *int { return &s.Rounds }, "4", "6", "8").orAuto(func(s *Settings) *bool { return &s.AutoRounds })},
	{Key: "batch", Rare: true, Area: "Pairing", Help: "Rounds paired at once, to play in any order", Effect: Replans, inOpen: noRounds,
		value: batch},
	{Key: "group-size", Rare: true, Area: "Pairing", Help: "Split the field into groups of at most this many", Effect: Replans, inOpen: noRounds,
		value: groupSize},
	{Key: "group-by", Area: "Pairing", Help: "Draw groups by chance, balanced, or the best together", Effect: Replans, inOpen: noRounds, needs: grouped,
		value: groupBy},
	{Key: "pod-size", Area: "Pairing", Help: "Players in a full pod", Effect: Rescores, presets: pods,
		value: number(3, 5, func(s *Settings) *int { return &s.PodSize }, "3", "4", "5")},
	{Key: "leftovers", Area: "Pairing", Help: "What happens when pods do not fill evenly", presets: pods, inOpen: noByes,
		value: either("short-pods", "byes", func(s *Settings) *bool { return &s.LeftoverByes })},
	{Key: "toss", Rare: true, Area: "Pairing", Help: "Name who plays first", Scope: OfTables, presets: duels,
		value: either("off", "on", func(s *Settings) *bool { return &s.Toss })},
	{Key: "cut", Area: "Pairing", Help: "Players in the playoff after the last round", Scope: OfLast, Effect: Replans,
		value: cut.orAuto(func(s *Settings) *bool { return &s.AutoCut })},

	{Key: "confirm-hours", Area: runningArea, Help: "Time to confirm or dispute a report", Scope: OfLeague,
		value: confirmTime},
	{Key: "unplayed", Area: runningArea, Help: "What a table with no report gets at the deadline", Scope: OfLeague, Lasts: UntilCut, inOpen: noDeadlines,
		value: word(func(s *Settings) *Unplayed { return &s.Unplayed }, func(*Settings) []Unplayed {
			return []Unplayed{UnplayedLoss, UnplayedDraw, UnplayedHold}
		})},
	{Key: "strikes", Area: runningArea, Help: "Silent rounds in a row that drop a player", Scope: OfLeague, Lasts: UntilCut, inOpen: noDeadlines, needs: offClock,
		value: optional(MaxRounds, func(s *Settings) *int { return &s.Strikes }, "1", "2", "3")},
	{Key: "reminders", Area: runningArea, Help: "How long before a deadline players are reminded", Scope: OfLeague,
		value: reminders},
	{Key: "threads", Rare: true, Area: runningArea, Help: "Give each table a private thread", Scope: OfLeague,
		value: either("off", "on", func(s *Settings) *bool { return &s.Threads })},
	{Key: "mod-role", Area: runningArea, Help: "A role that moderates and is called to disputes", Scope: OfLeague,
		value: role},
	{Key: "max-players", Area: runningArea, Help: "Places before the waiting list starts", Scope: OfLeague, Lasts: UntilCut,
		value: optional(MaxPlayers, func(s *Settings) *int { return &s.MaxPlayers }, "16", "32", "64")},
	{Key: "decks", Area: runningArea, Help: "Whether others see decks before the finish", Scope: OfLeague,
		value: either("hidden", "public", func(s *Settings) *bool { return &s.PublicDecks })},
	{Key: "deck-rule", Rare: true, Area: runningArea, Help: "Whether a deck is needed to join, and can be changed", Scope: OfLeague,
		value: word(func(s *Settings) *DeckRule { return &s.DeckRule }, always([]DeckRule{DeckOptional, DeckRequired, DeckLocked}))},
	{Key: "standings", Rare: true, Area: runningArea, Help: "Whether players see ranks before the cut or the finish", Scope: OfLeague, Lasts: UntilCut,
		value: either("public", "hidden", func(s *Settings) *bool { return &s.HiddenStandings })},
	{Key: "max-games", Rare: true, Area: runningArea, Help: "Games that end a player's season", Scope: OfLeague, Effect: Replans,
		value: optional(MaxGames, func(s *Settings) *int { return &s.MaxGames }, "6", "10", "20")},
	{Key: "max-losses", Rare: true, Area: runningArea, Help: "Losses that put a player out", Scope: OfLeague, Effect: Replans,
		value: optional(MaxGames, func(s *Settings) *int { return &s.MaxLosses }, "2", "3", "11")},

	{Key: "min-games", Area: openPlayArea, Help: "Games needed to be ranked and make the cut", Effect: Rescores,
		value: optional(MaxGames, func(s *Settings) *int { return &s.MinGames }, "3", "5", "10")},
	{Key: "max-games-per-week", Area: openPlayArea, Help: "Games a player may log in any 7 days",
		value: optional(MaxGames, func(s *Settings) *int { return &s.MaxGamesPerWeek }, "3", "5", "10")},
	{Key: "max-meetings", Area: openPlayArea, Help: "Games with the same opponent in a season",
		value: optional(MaxGames, func(s *Settings) *int { return &s.MaxMeetings }, "2", "3", "5")},
	{Key: "max-meetings-per-week", Rare: true, Area: openPlayArea, Help: "Games with the same opponent in any 7 days",
		value: optional(MaxGames, func(s *Settings) *int { return &s.MaxMeetingsPerWeek }, "1", "2", "3")},
	{Key: "recent-days", Rare: true, Area: openPlayArea, Help: "The cut needs a game in the season's last so many days", Effect: Replans,
		value: optional(365, func(s *Settings) *int { return &s.RecentDays }, "7", "10", "14")},
	{Key: "season-ends", Area: openPlayArea, Help: "When open play closes", Effect: Replans,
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
	if s.presets == nil {
		return ""
	}
	return s.presets(settings)
}

func (s Setting) inapplicable(settings *Settings) string {
	switch {
	case s.notFor(settings) != "":
		return s.notFor(settings)
	case settings.OpenPlay() && s.inOpen != "":
		return s.inOpen
	case !settings.OpenPlay() && s.Area == openPlayArea:
		return "it is for open play; set pairing to open first"
	case s.needs != nil:
		return s.needs(settings)
	}
	return ""
}

// CheckApplies is Applies, with the reason as a refusal.
func (s Setting) CheckApplies(settings *Settings) error { return s.refuse(s.inapplicable(settings)) }

func (s Setting) refuse(reason string) error {
	if reason == "" {
		return nil
	}
	return phrase.Refuse("%s does not apply here: %s.", s.Key, phrase.Say(reason))
}

// Copy gives one phase the value that the setting has in another, if both their presets have it.
func (s Setting) Copy(to, from *Settings) {
	if s.notFor(to) == "" && s.notFor(from) == "" {
		_ = s.assign(to, s.Value(from)) // a setting reads what it writes
	}
}

// Applies reports whether the setting has any effect beside some others.
func (s Setting) Applies(settings *Settings) bool { return s.inapplicable(settings) == "" }

// Value writes the setting as it can be typed.
func (s Setting) Value(settings *Settings) string { return s.get(settings) }

// Shown is the setting's value for reading.
func (s Setting) Shown(settings *Settings) phrase.Phrase {
	switch {
	case s.shown != nil:
		return s.shown(settings)
	case s.Takes == Date && !s.date(settings).IsZero():
		return phrase.Say("%s", s.date(settings))
	case s.Takes == Role && s.Value(settings) != Off:
		return phrase.Say("%s", phrase.Role(s.Value(settings)))
	}
	return phrase.Say("%s", s.Value(settings))
}

// Allowed describes the values that the setting takes.
func (s Setting) Allowed(settings *Settings) string { return s.allowed(settings) }

// Examples lists values to offer.
func (s Setting) Examples(settings *Settings) []string { return s.examples(settings) }

func (s Setting) assign(settings *Settings, text string) error {
	if s.parse != nil {
		return s.parse(settings, phrase.OneLine(text))
	}
	if !s.set(settings, phrase.Lower(text)) {
		return phrase.Refuse("%s cannot be \"%s\". It takes %s.", s.Key, phrase.Clip(text), s.Allowed(settings))
	}
	return nil
}

// All lists every setting, area by area.
func All() []Setting { return slices.Clone(settingsTable) }

// Lookup finds a setting by its key, typed in any case and with spaces or underscores for hyphens.
func Lookup(key string) (Setting, error) {
	wanted := phrase.Keyword(key)
	if at := slices.IndexFunc(settingsTable, func(s Setting) bool { return s.Key == wanted }); at >= 0 {
		return settingsTable[at], nil
	}
	var alike []string
	for _, setting := range settingsTable {
		if resembles(setting.Key, wanted) {
			alike = append(alike, setting.Key)
		}
	}
	if len(alike) == 0 {
		return Setting{}, phrase.Refuse("There is no setting called \"%s\". `/league set` lists them as you type its setting option.", phrase.Clip(key))
	}
	return Setting{}, phrase.Refuse("There is no setting called \"%s\". Did you mean %s?", phrase.Clip(key), strings.Join(alike, " or "))
}

// resembles reports whether a key has a word that begins as one of those typed does.
func resembles(key, typed string) bool {
	const stem = 4
	return slices.ContainsFunc(strings.Split(typed, "-"), func(word string) bool {
		return len(word) >= stem && strings.Contains("-"+key, "-"+word[:stem])
	})
}
