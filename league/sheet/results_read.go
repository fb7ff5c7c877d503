package sheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"podium/league"
	"podium/league/phrase"
	"podium/league/settings"
)

// builder makes a league of a results.csv.
type builder struct {
	File
	settings settings.Settings
}

func readResults(text []byte, o Options) (File, error) {
	file, err := readRows(text)
	if err != nil {
		return File{}, err
	}
	people, notes, err := file.identify()
	if err != nil {
		return File{}, err
	}
	openPlay, err := isOpenPlay(file.rows, o)
	if err != nil {
		return File{}, err
	}
	scored, playoff, err := splitRounds(file.rows, openPlay)
	if err != nil {
		return File{}, err
	}
	b := &builder{File: File{Data: league.Data{Header: league.Header{Seed: o.Seed}}, Notes: notes}}
	if err := b.chooseSettings(o, openPlay, slices.Concat(scored, playoff)); err != nil {
		return File{}, err
	}
	if len(file.rows) == 0 {
		b.Notes = append(b.Notes, phrase.Say("The file has no rows below its headings."))
	}
	b.noteMissingGames(file.rows)
	b.Data.Phases = league.New(league.Header{}, b.settings).Phases()
	for i, p := range people {
		p.entrant.ID, p.entrant.Status, p.entrant.Placed = i+1, league.Guest, true
		b.Data.Entrants = append(b.Data.Entrants, p.entrant)
	}
	addScored := b.addRounds
	if openPlay {
		addScored = b.addGames
	}
	if err := addScored(scored); err != nil {
		return File{}, err
	}
	if len(playoff) > 0 {
		err = b.addPlayoff(playoff, people, file.style)
	}
	return b.File, err
}

func isOpenPlay(rows []*row, o Options) (bool, error) {
	open := slices.IndexFunc(rows, func(r *row) bool { return r.stage == inOpenPlay })
	paired := slices.IndexFunc(rows, func(r *row) bool { return r.stage == inRounds })
	switch {
	case open >= 0 && paired >= 0:
		return false, refuseAt(rows[max(open, paired)].line, "the file mixes open play (line %s) with paired rounds (line %s). A league is one or the other.", rows[open].line, rows[paired].line)
	case open >= 0:
		return true, nil
	}
	base, err := o.base(settings.MMTA)
	for _, a := range o.Set { // the others can be judged only once the preset is known
		if setting, _ := settings.Lookup(a.Key); setting.Key == pairingKey {
			base, _ = base.With(a)
		}
	}
	return base.OpenPlay(), err
}

const pairingKey = "pairing"

func (o Options) base(guess settings.Preset) (settings.Settings, error) {
	if o.Settings != nil {
		return *o.Settings, nil
	}
	return settings.New(cmp.Or(o.Preset, string(guess)))
}

func (b *builder) chooseSettings(o Options, openPlay bool, rounds []*round) error {
	podSize, allPairs := tableSizes(rounds, openPlay)
	guess := settings.MMTA
	if allPairs {
		guess = settings.Swiss
	}
	s, err := o.base(guess)
	if err != nil {
		return err
	}
	b.Guessed = o.Settings == nil && o.Preset == ""
	sizeSet := slices.ContainsFunc(o.Set, func(a settings.Assignment) bool {
		setting, _ := settings.Lookup(a.Key)
		return setting.Key == "pod-size"
	})
	if o.Settings == nil && !sizeSet && s.Pods() && podSize != 0 {
		s.PodSize = podSize
		b.Notes = append(b.Notes, phrase.Say("Most pods seat %s, so that is the pod-size.", podSize))
	}
	if openPlay {
		s.Pairing = settings.OpenPairing
	}
	if b.settings, err = s.With(o.Set...); err == nil && b.settings.OpenPlay() != openPlay {
		return phrase.Refuse("The file is of open play, so pairing can only be open.")
	}
	return err
}

// tableSizes gives a pod size only where pods of four cannot explain the tables:
// those leave up to three short pods in a round, or one of five.
func tableSizes(rounds []*round, openPlay bool) (podSize int, allPairs bool) {
	total, tables, most := 0, map[int]int{}, map[int]int{}
	for _, r := range rounds {
		here := map[int]int{}
		for _, g := range r.tables {
			if size := len(g.rows); size > 1 {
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
			podSize = size
		}
	}
	return podSize, tables[2] == total
}

func (b *builder) add(t *league.Table) {
	b.Data.LastTable++
	t.ID, t.Phase = b.Data.LastTable, len(b.Data.Phases)
	b.Data.Tables = append(b.Data.Tables, t)
}

func (b *builder) addRounds(rounds []*round) error {
	d := &b.Data
	for _, rd := range rounds {
		if err := b.enterPhase(rd); err != nil {
			return err
		}
		for len(d.Rounds) < rd.number {
			d.Rounds = append(d.Rounds, &league.Round{Number: len(d.Rounds) + 1, Phase: len(d.Phases)})
		}
		last := rd == rounds[len(rounds)-1]
		for _, g := range rd.tables {
			t, err := g.table(&b.settings)
			if err != nil {
				return err
			}
			t.Round = rd.number
			b.add(t)
			if last && !t.Settled() {
				d.Rounds[rd.number-1].Open = true
			}
		}
		for _, r := range rd.rows {
			p := r.player.entrant
			if p.Status == league.Guest {
				p.Status, p.Entered, p.Returned = league.Dropped, rd.number-1, rd.number-1
			}
			if last {
				p.Status = league.Active
			}
		}
	}
	b.noteGaps(rounds)
	return nil
}

// noteMissingGames points out a ranking by games that has none, which is how a misnamed column shows.
func (b *builder) noteMissingGames(rows []*row) {
	byGames := slices.Contains(b.settings.Tiebreakers, "gw") || slices.Contains(b.settings.Tiebreakers, "ogw")
	if byGames && len(rows) > 0 && !slices.ContainsFunc(rows, func(r *row) bool { return r.gameWins != blank }) {
		b.Notes = append(b.Notes, phrase.Say("The file has no game scores, which the tiebreakers use. Put them in a column called game_wins."))
	}
}

// noteGaps points out rounds that a player has no row for, which is how a misspelt name shows.
func (b *builder) noteGaps(rounds []*round) {
	const shown = 5
	if empty := len(b.Data.Rounds) - len(rounds); empty > 0 {
		b.Notes = append(b.Notes, phrase.Say("The file has no rows for %s of its %s rounds.", empty, len(b.Data.Rounds)))
	}
	rows, hasGap := make([]int, len(b.Data.Entrants)+1), map[*player]bool{}
	var names []string
	for before, rd := range rounds {
		for _, r := range rd.rows {
			id := r.player.entrant.ID
			if rows[id] < before && !hasGap[r.player] {
				hasGap[r.player], names = true, append(names, r.player.name)
			}
			rows[id]++
		}
	}
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	if len(names) > 0 {
		b.Notes = append(b.Notes, phrase.Say("Some rounds have no row for %s, and count for nothing. Check the spelling, or add rows with the result missed.", strings.Join(names, ", ")))
	}
}

// enterPhase starts a phase if a round names another than the one before.
func (b *builder) enterPhase(rd *round) error {
	name, err := phaseName(rd.rows)
	switch current := b.Data.Phases[len(b.Data.Phases)-1]; {
	case name == "":
	case len(b.Data.Tables) == 0:
		current.Name = name
	case !strings.EqualFold(name, current.Name):
		b.addPhase(name)
	}
	return err
}

func (b *builder) addPhase(name string) *league.Phase {
	phase := &league.Phase{ID: len(b.Data.Phases) + 1, Name: name, Settings: b.settings}
	b.Data.Phases = append(b.Data.Phases, phase)
	return phase
}

// phaseName is the phase that a round's rows agree on, where they name one.
func phaseName(rows []*row) (string, error) {
	var named *row
	name := ""
	for _, r := range rows {
		if r.phase == "" || named != nil && r.phase == named.phase {
			continue
		}
		switch clean := phrase.OneLine(unescape(r.phase)); {
		case utf8.RuneCountInString(clean) > league.MaxNameLength:
			return "", refuseAt(r.line, "the phase \"%s\" has a name longer than %s characters.", excerpt(clean), league.MaxNameLength)
		case named == nil:
			named, name = r, clean
		case !strings.EqualFold(clean, name):
			return "", refuseAt(r.line, "round %s is in the phase %s here, but in %s on line %s.", r.round, clean, name, named.line)
		}
	}
	return name, nil
}

// addGames adds the games of open play. One with no result is left out, as nobody's report stands behind it.
func (b *builder) addGames(rounds []*round) error {
	unsettled := 0
	for i, rd := range rounds {
		if i == 0 {
			if err := b.enterPhase(rd); err != nil {
				return err
			}
		}
		for _, g := range rd.tables {
			t, err := g.table(&b.settings)
			switch {
			case err != nil:
				return err
			case !t.Settled():
				unsettled++
				continue
			case len(b.Data.Tables) == league.MaxGames:
				return refuseLongSeason(g.rows[0].line)
			}
			b.Data.LastGame = max(b.Data.LastGame+1, rd.number)
			t.Kind, t.Number = league.Logged, b.Data.LastGame
			b.add(t)
			for _, r := range g.rows {
				r.player.entrant.Status = league.Active
			}
		}
	}
	if unsettled > 0 {
		b.Notes = append(b.Notes, phrase.Say("Left out for having no result: %s.", phrase.Plural(unsettled, "game")))
	}
	return nil
}
