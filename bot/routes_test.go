package bot

import (
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"podium"
	"podium/bot/sandbox"
	"podium/bot/view"
)

// declared is a command path of commands.json.
type declared struct {
	options []sandbox.Option
	hidden  bool // from those without Manage Events
}

func declaredCommands(t *testing.T) map[string]declared {
	t.Helper()
	var all []sandbox.Command
	if err := json.Unmarshal(podium.Commands, &all); err != nil {
		t.Fatal(err)
	}
	paths := map[string]declared{}
	for _, c := range all {
		hidden := c.DefaultPermissions.String() == strconv.FormatUint(uint64(sandbox.ManageEvents), 10)
		if len(c.Options) == 0 || c.Options[0].Type != sandbox.Subcommand {
			paths[c.Name] = declared{c.Options, hidden}
			continue
		}
		for _, sub := range c.Options {
			paths[c.Name+" "+sub.Name] = declared{sub.Options, hidden}
		}
	}
	return paths
}

func TestRoutesMatchTheDeclaredCommands(t *testing.T) {
	paths := declaredCommands(t)
	if routed, want := slices.Sorted(maps.Keys(commands)), slices.Sorted(maps.Keys(paths)); !slices.Equal(routed, want) {
		t.Fatalf("routes are %q, but commands.json has %q", routed, want)
	}
	unused := maps.Clone(suggesters)
	for path, d := range paths {
		chosen := commands[path]
		if chosen.moderators != d.hidden {
			t.Errorf("/%s: for moderators is %t, but hidden from players is %t", path, chosen.moderators, d.hidden)
		}
		if endsWithLeague := len(d.options) > 0 && d.options[len(d.options)-1].Name == "league"; endsWithLeague == (chosen.scope == noLeague) {
			t.Errorf("/%s: its last option must be league if, and only if, it has a league", path)
		}
		for _, o := range d.options {
			suggests := o.Name == "league" || suggesters[o.Name] != nil && chosen.scope != noLeague
			if o.Autocomplete != suggests {
				t.Errorf("/%s %s: autocomplete is %t, but having suggestions is %t", path, o.Name, o.Autocomplete, suggests)
			}
			delete(unused, o.Name)
		}
	}
	for name := range unused {
		t.Errorf("no command has an option %s to suggest for", name)
	}
}

// source is this package's code, as the text of each function or variable by name.
func source(t *testing.T) map[string]string {
	t.Helper()
	texts := map[string]string{}
	names, _ := filepath.Glob("*.go")
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		code, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, code, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			text := string(code[declaration.Pos()-1 : declaration.End()-1])
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
				texts["r."+function.Name.Name] = text
			} else {
				texts[strings.FieldsFunc(text, func(c rune) bool { return c == ' ' || c == '(' })[1]] = text
			}
		}
	}
	return texts
}

var (
	reference  = regexp.MustCompile(`\br\.\w+|\b\w+\(r\b|\bopponentOptions\b`)
	optionRead = regexp.MustCompile(`r\.(?:text|flag|number|member|entrant|assignments)\([^()]*\)|opponentOptions = .*`)
	quoted     = regexp.MustCompile(`"([a-z0-9-]+)"`)
)

// optionsRead lists the options that a function asks for, by itself or through others.
func optionsRead(code map[string]string, function string, visited map[string]bool) (names []string) {
	if visited[function] {
		return nil
	}
	visited[function] = true
	for _, call := range optionRead.FindAllString(code[function], -1) {
		for _, name := range quoted.FindAllStringSubmatch(call, -1) {
			names = append(names, name[1])
		}
	}
	for _, next := range reference.FindAllString(code[function], -1) {
		names = append(names, optionsRead(code, strings.TrimSuffix(next, "(r"), visited)...)
	}
	return names
}

func TestHandlersReadTheDeclaredOptions(t *testing.T) {
	code := source(t)
	// A handler may share code with a command that has more options, or get one from an answer.
	undeclared := map[string][]string{"drop": {"bar", "player"}, "skip": {"player"}, "result set": {"winner"}}
	for path, d := range declaredCommands(t) {
		handler := regexp.MustCompile(`"` + path + `": +\{handle: (\w+)`).FindStringSubmatch(code["commands"])[1]
		read, want := optionsRead(code, handler, map[string]bool{"r.findLeague": true}), undeclared[path]
		for _, o := range d.options {
			if o.Name != "league" {
				want = append(want, o.Name)
			}
		}
		slices.Sort(read)
		slices.Sort(want)
		if read = slices.Compact(read); !slices.Equal(read, want) {
			t.Errorf("/%s reads %q, but has %q", path, read, want)
		}
	}
}

func TestEveryVerbHasARoute(t *testing.T) {
	code, err := os.ReadFile("view/buttons.go")
	if err != nil {
		t.Fatal(err)
	}
	var verbs []view.Verb
	for _, constant := range regexp.MustCompile(`Verb = "(.+?)"`).FindAllSubmatch(code, -1) {
		verbs = append(verbs, view.Verb(constant[1]))
	}
	slices.Sort(verbs)
	if routed := slices.Sorted(maps.Keys(buttons)); !slices.Equal(routed, verbs) {
		t.Errorf("routes are %q, but the verbs are %q", routed, verbs)
	}
}
