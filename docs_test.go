package podium

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"podium/league/rules/settings"
)

type definition struct {
	Type     int
	Name     string
	Required bool
	Options  []definition
}

// usages spells each command as the guides do. They mention the league option once, in prose.
func usages(prefix string, d definition) []string {
	const subcommand = 1
	usage := prefix + d.Name
	var nested []string
	for _, option := range d.Options {
		switch {
		case option.Type == subcommand:
			nested = append(nested, usages(usage+" ", option)...)
		case option.Required:
			usage += " " + option.Name
		case option.Name != "league":
			usage += " [" + option.Name + "]"
		}
	}
	if nested != nil {
		return nested
	}
	return []string{usage}
}

// tableUnder returns the first two cells of the rows under a heading whose first cell is code.
func tableUnder(t *testing.T, file, heading string) (first, second []string) {
	page, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\| ([^|]+) \\|").FindAllStringSubmatch(section, -1) {
		first, second = append(first, row[1]), append(second, strings.Trim(row[2], "`"))
	}
	return first, second
}

func TestTheGuidesListEveryCommandWithItsOptions(t *testing.T) {
	var definitions []definition
	if err := json.Unmarshal(Commands, &definitions); err != nil {
		t.Fatal(err)
	}
	var want []string
	for _, d := range definitions {
		want = append(want, usages("/", d)...)
	}
	players, _ := tableUnder(t, "docs/players.md", "Commands")
	moderators, _ := tableUnder(t, "docs/moderators.md", "Commands")
	got := slices.Sorted(slices.Values(slices.Concat(players, moderators)))
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), got); diff != "" {
		t.Errorf("commands.json (-) and the guides (+) differ:\n%s", diff)
	}
}

func TestTheGuideListsEverySettingWithItsDefault(t *testing.T) {
	keys, defaults := tableUnder(t, "docs/moderators.md", "Settings")
	all := settings.All()
	if len(keys) != len(all) {
		t.Fatalf("the guide has %d settings, and the code %d", len(keys), len(all))
	}
	swiss, _ := settings.New("swiss")
	for i, setting := range all {
		if keys[i] != setting.Key || defaults[i] != "by preset" && defaults[i] != "as created" && defaults[i] != setting.Value(&swiss) {
			t.Errorf("the guide has %s = %s where the code has %s = %s", keys[i], defaults[i], setting.Key, setting.Value(&swiss))
		}
	}
}
