package sheet

import (
	"cmp"
	"slices"

	"podium/league"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

func isPod(g *games.Game) bool { return len(g.Seats) > 2 }

// choosePreset settles whether the league is of pods, by which its games are checked.
func (b *builder) choosePreset(o Options) (err error) {
	pod := slices.IndexFunc(b.results.Games, isPod)
	guess := settings.Swiss
	if pod >= 0 {
		guess = settings.MMTA
	}
	b.firstPreset, b.otherPresets = firstPreset(b.results.Games), map[settings.Preset]*settings.Settings{}
	guess = cmp.Or(b.firstPreset, guess)
	b.Guessed = o.Settings == nil && o.Preset == "" && b.firstPreset == "" && len(b.results.Table) == 0
	b.settings, err = settings.New(cmp.Or(o.Preset, string(guess)))
	switch {
	case err != nil:
		return err
	case o.Settings != nil && (o.Preset == "" || b.settings.Preset == o.Settings.Preset):
		b.settings = o.Settings.Clone()
	case o.Settings != nil:
		b.settings = carryOver(o.Settings, b.settings)
	}
	if pod := slices.IndexFunc(b.results.Games, func(g *games.Game) bool { return isPod(g) && !b.settingsOf(g).Pods() }); pod >= 0 {
		g := b.results.Games[pod]
		return g.Of(g.Seats[2]).Refuse("%s seats %s players, and the swiss preset is for two. Pods need mmta, hareruya, topdeck or casual.",
			b.title(g), len(g.Seats))
	}
	return nil
}

// carryOver gives another preset all that a league has chosen for itself, where that preset can have it.
func carryOver(chosen *settings.Settings, to settings.Settings) settings.Settings {
	defaults, _ := settings.New(string(chosen.Preset))
	for _, setting := range settings.All() {
		if !setting.Applies(chosen) || !setting.Applies(&to) || setting.Value(chosen) == setting.Value(&defaults) {
			continue
		}
		if next, err := to.With(settings.Assignment{Key: setting.Key, Value: setting.Value(chosen)}); err == nil &&
			(next.OpenPlay() || !to.OpenPlay()) {
			to = next
		}
	}
	return to
}

func sets(o Options, key string) (found []settings.Assignment) {
	for _, a := range o.Set {
		if setting, _ := settings.Lookup(a.Key); setting.Key == key {
			found = append(found, a)
		}
	}
	return found
}

// chooseForm makes the league one of open play if the file or the settings say so. Another's file may still turn out to be.
func (b *builder) chooseForm(o Options, played []*games.Game) error {
	open := slices.IndexFunc(played, func(g *games.Game) bool { return g.Stage == games.InOpenPlay })
	paired := slices.IndexFunc(played, func(g *games.Game) bool { return g.Stage == games.InRounds })
	if open >= 0 && paired >= 0 {
		return played[max(open, paired)].At.Refuse("the file mixes open play (%s) with paired rounds (%s). A league is one or the other.",
			played[open].At.Within(), played[paired].At.Within())
	}
	asked, _ := b.settings.With(sets(o, "pairing")...) // a bad value is refused with the other settings
	b.openPlay = open >= 0 || asked.OpenPlay()
	b.byOrder = b.settings.Wagers() || b.settings.RankBy == scoring.ByRating || len(sets(o, "rank-by")) > 0
	return nil
}

// finishSettings settles those that depend on the games, and applies the options.
func (b *builder) finishSettings(o Options, rounds []*round) (err error) {
	s := b.settings
	if size := podSize(rounds, b.openPlay); o.Settings == nil && len(sets(o, "pod-size")) == 0 && s.Pods() && size != 0 {
		s.PodSize = size
		b.note("Most pods seat %s, so that is the pod-size.", size)
	}
	if b.openPlay && !s.OpenPlay() {
		open, _ := settings.New(string(s.Preset))
		open.Pairing = settings.OpenPairing
		s = carryOver(&s, open)
	}
	if b.settings, err = s.With(o.Set...); err != nil {
		return err
	}
	if b.openPlay && !b.settings.OpenPlay() {
		return phrase.Refuse("The file is of open play, so pairing can only be open.")
	}
	clear(b.otherPresets)
	b.Data.Phases = league.New(league.Header{}, b.settings).Phases()
	return nil
}

// podSize gives a size only where pods of four cannot explain the tables:
// those leave up to three short pods in a round, or one of five.
func podSize(rounds []*round, openPlay bool) int {
	total, tables, most := 0, map[int]int{}, map[int]int{}
	for _, r := range rounds {
		var here [league.MaxSeats + 1]int
		for _, g := range r.games {
			if size := len(g.Seats); size > 1 {
				total, tables[size], here[size] = total+1, tables[size]+1, here[size]+1
				most[size] = max(most[size], here[size])
			}
		}
	}
	if openPlay {
		most = tables
	}
	for size, explained := range map[int]int{3: 3, 5: 1} {
		if 2*tables[size] > total && most[size] > explained {
			return size
		}
	}
	return 0
}
