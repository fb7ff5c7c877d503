package settings

import (
	"regexp"
	"slices"
	"strings"

	"podium/league/phrase"
)

// settingLine allows for the bullets of a list that was copied from somewhere.
var settingLine = regexp.MustCompile(`^(?:[-*•] +)?([^:=：]+?) *[:=：] *(.*)$`)

// ReadLines reads `key: value` lines. It passes over empty ones, those that begin with #, and a code block's fences.
func ReadLines(text string) (assignments []Assignment, err error) {
	var faults []error
	for i, line := range strings.Split(text, "\n") {
		line = phrase.OneLine(line)
		if line == "" || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "```") {
			continue
		}
		parts := settingLine.FindStringSubmatch(line)
		if parts == nil {
			faults = append(faults,
				phrase.Refuse("Line %s, \"%s\", has no colon. Write each setting on one line, as in `win: 3`.", i+1, phrase.Clip(line)))
			continue
		}
		switch setting, err := Lookup(parts[1]); {
		case err != nil:
			faults = append(faults, phrase.Refuse("Line %s: %s", i+1, phrase.Of(err)))
		case parts[2] == "":
			faults = append(faults,
				phrase.Refuse("Line %s gives %s no value. Give it one, or take the line out to leave it as it is.", i+1, setting.Key))
		case slices.Contains(assignments, Assignment{setting.Key, parts[2]}):
		case slices.ContainsFunc(assignments, func(a Assignment) bool { return a.Key == setting.Key }):
			faults = append(faults, phrase.Refuse("Line %s: %s is given twice, with different values. Keep one.", i+1, setting.Key))
		default:
			assignments = append(assignments, Assignment{setting.Key, parts[2]})
		}
	}
	return assignments, phrase.RefuseAll(faults...)
}

// String is the assignment as ReadLines reads it.
func (a Assignment) String() string { return a.Key + ": " + a.Value }
