package settings

import (
	"slices"
	"strings"

	"podium/league/phrase"
)

// Setting is one key of `/league set`.
type Setting struct {
	Key    string
	Area   Area
	Help   phrase.Phrase
	Scope  Scope
	Effect Effect
	Lasts  Span
	Rare   bool // few leagues change it, so it stays out of sight until one does
	value
	presets func(*Settings) phrase.Phrase // why a preset has no use for it
	inOpen  phrase.Phrase                 // why open play has no use for it
	moves   func(s, before *Settings)     // changes the settings below it that follow it
	needs   func(*Settings) phrase.Phrase // why it has no use beside the other settings as they are
	idle    func(*Settings) bool          // it can be set, but seldom comes into play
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

// Area is a heading that settings are listed under.
type Area int

const (
	leagueArea Area = iota
	pointsArea
	rankingArea
	hareruyaArea
	eveningArea
	pairingArea
	runningArea
	openPlayArea
)

var areaTitles = [...]phrase.Phrase{
	leagueArea: phrase.Say("League"), pointsArea: phrase.Say("Points"), rankingArea: phrase.Say("Ranking"),
	hareruyaArea: phrase.Say("Hareruya"), eveningArea: phrase.Say("Evening"), pairingArea: phrase.Say("Pairing"),
	runningArea: phrase.Say("Running"), openPlayArea: phrase.Say("Open play"),
}

// Title is the heading.
func (a Area) Title() phrase.Phrase { return areaTitles[a] }

// unless gives the reason why a setting has no use, or nothing if it applies.
func unless(applies bool, reason phrase.Phrase) phrase.Phrase {
	if applies {
		return phrase.Phrase{}
	}
	return reason
}

func (s Setting) notFor(settings *Settings) phrase.Phrase {
	if s.presets == nil {
		return phrase.Phrase{}
	}
	return s.presets(settings)
}

// fits reports whether the preset of some settings has the setting at all.
func (s Setting) fits(settings *Settings) bool { return s.notFor(settings).Empty() }

func (s Setting) inapplicable(settings *Settings) phrase.Phrase {
	switch {
	case !s.fits(settings):
		return s.notFor(settings)
	case settings.OpenPlay() && !s.inOpen.Empty():
		return s.inOpen
	case !settings.OpenPlay() && s.Area == openPlayArea:
		return phrase.Say("it is for open play; set pairing to open first")
	case s.needs != nil:
		return s.needs(settings)
	}
	return phrase.Phrase{}
}

// CheckApplies is Applies, with the reason as a refusal.
func (s Setting) CheckApplies(settings *Settings) error { return s.refuse(s.inapplicable(settings)) }

func (s Setting) refuse(reason phrase.Phrase) error {
	if reason.Empty() {
		return nil
	}
	return phrase.Refuse("%s does not apply here: %s.", phrase.Key(s.Key), reason)
}

// Copy gives one phase the value that the setting has in another, if both their presets have it.
func (s Setting) Copy(to, from *Settings) {
	if s.fits(to) && s.fits(from) {
		_ = s.assign(to, s.Value(from)) // a setting reads what it writes
	}
}

// Applies reports whether the setting has any effect beside some others.
func (s Setting) Applies(settings *Settings) bool { return s.inapplicable(settings).Empty() }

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
func (s Setting) Allowed(settings *Settings) phrase.Phrase { return s.allowed(settings) }

// Examples lists values to offer.
func (s Setting) Examples(settings *Settings) []string { return s.examples(settings) }

func (s Setting) assign(settings *Settings, text string) error {
	if s.parse != nil {
		return s.parse(settings, phrase.OneLine(text))
	}
	if !s.set(settings, phrase.Lower(text)) {
		return phrase.Refuse("%s cannot be \"%s\". It takes %s.", phrase.Key(s.Key), phrase.Clip(text), s.Allowed(settings))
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
		return Setting{}, phrase.Refuse("There is no setting called \"%s\". `/league set` lists them as you type its setting option.",
			phrase.Clip(key))
	}
	return Setting{}, phrase.Refuse("There is no setting called \"%s\". Did you mean %s?", phrase.Clip(key), phrase.Keys(phrase.Or, alike))
}

// resembles reports whether a key has a word that begins as one of those typed does.
func resembles(key, typed string) bool {
	const stem = 4
	return slices.ContainsFunc(strings.Split(typed, "-"), func(word string) bool {
		return len(word) >= stem && strings.Contains("-"+key, "-"+word[:stem])
	})
}

// InForce reports whether the setting is one that a league runs by, and not a feature that it does without.
func (s Setting) InForce(settings *Settings) bool {
	if !s.Applies(settings) || s.Value(settings) == "" {
		return false
	}
	return s.Changed(settings) || !s.Rare && s.Value(settings) != Off && (s.idle == nil || !s.idle(settings))
}
