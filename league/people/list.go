package people

import (
	"strings"

	"podium/league"
	"podium/league/phrase"
)

// ReadNames reads lists with commas or new lines between their entries, and gives each name once. An entry is a name, or what
// a suggestion has for someone: their PersonID, or the label that tells them from a namesake, which unlabel makes plain.
// A known name may have a comma in it.
func (d *Directory) ReadNames(unlabel func(string) string, typed ...string) (names []league.Member, err error) {
	picked := map[string]league.Member{}
	for i, shown := range d.Shown() {
		picked[shown.PersonID()] = d.Everyone[i].Member
		if shown.Name != d.Everyone[i].Name {
			picked[shown.Name] = d.Everyone[i].Member
		}
	}
	listed := map[string]bool{}
	for line := range strings.Lines(strings.Join(typed, "\n")) {
		for _, entry := range d.entriesOf(line) {
			entry = unlabel(phrase.OneLine(entry))
			name, isPicked := picked[entry]
			if !isPicked && strings.HasPrefix(entry, league.PersonIDPrefix) {
				return nil, phrase.Refuse("Someone whom you picked has since been merged, renamed or forgotten. Please pick them again.")
			} else if !isPicked {
				name = league.Member{Name: entry}
			}
			if entry != "" && !listed[name.Key()] {
				names, listed[name.Key()] = append(names, name), true
			}
		}
	}
	if len(names) == 0 {
		return nil, league.CheckName(phrase.Say("the player"), "")
	}
	return names, nil
}

const mostPartsOfAName = 4

// entriesOf splits a line at its commas, but for one that is within a known name, such as "Smith, Jo".
func (d *Directory) entriesOf(line string) (entries []string) {
	parts := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(",;，、", r) })
	isKnown := func(name string) bool {
		key := league.Member{Name: name}.Key()
		return d.byKey[key] != nil || len(d.byOldName[key]) > 0
	}
	if isKnown(line) {
		return []string{line}
	}
	for len(parts) > 0 {
		taken := min(len(parts), mostPartsOfAName)
		for taken > 1 && !isKnown(strings.Join(parts[:taken], ",")) {
			taken--
		}
		entries, parts = append(entries, strings.Join(parts[:taken], ",")), parts[taken:]
	}
	return entries
}
