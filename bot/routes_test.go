package bot

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"reflect"
	"runtime"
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
			suggests := o.Name == "league" || chosen.suggest[o.Name] != nil || suggesters[suggesterKey(path, o.Name)] != nil && chosen.scope != noLeague
			if o.Autocomplete != suggests {
				t.Errorf("/%s %s: autocomplete is %t, but having suggestions is %t", path, o.Name, o.Autocomplete, suggests)
			}
			delete(unused, suggesterKey(path, o.Name))
		}
	}
	for name := range unused {
		t.Errorf("no command has an option %s to suggest for", name)
	}
}

// declarations has a package's functions and variables by name, with methods of request as "r.name".
func declarations(t *testing.T, pattern string) map[string]ast.Node {
	t.Helper()
	found := map[string]ast.Node{}
	names, _ := filepath.Glob(pattern)
	for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncDecl:
				if node.Recv != nil {
					found["r."+node.Name.Name] = node
				} else {
					found[node.Name.Name] = node
				}
				return false
			case *ast.ValueSpec:
				found[node.Names[0].Name] = node
			}
			return true
		})
	}
	return found
}

func literals(expressions []ast.Expr) (texts []string) {
	for _, expression := range expressions {
		if literal, ok := expression.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text, _ := strconv.Unquote(literal.Value)
			texts = append(texts, text)
		}
	}
	return texts
}

var optionReaders = []string{"text", "flag", "number", "member", "person", "known", "played", "entrant", "entrants", "assignments"}

// optionsRead lists the options that a function asks for, by itself or through others.
func optionsRead(code map[string]ast.Node, function string, visited map[string]bool) (names []string) {
	if visited[function] || code[function] == nil {
		return nil
	}
	visited[function] = true
	isRequest := func(e ast.Expr) bool { id, ok := e.(*ast.Ident); return ok && id.Name == "r" }
	for node := range ast.Preorder(code[function]) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			if isRequest(node.X) {
				names = append(names, optionsRead(code, "r."+node.Sel.Name, visited)...)
			}
		case *ast.CallExpr:
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && isRequest(method.X) && slices.Contains(optionReaders, method.Sel.Name) {
				names = append(names, literals(node.Args)...)
			} else if called, ok := node.Fun.(*ast.Ident); ok && slices.ContainsFunc(node.Args, isRequest) {
				names = append(names, optionsRead(code, called.Name, visited)...)
			}
		case *ast.Ident:
			if list, ok := code[node.Name].(*ast.ValueSpec); ok && strings.HasSuffix(node.Name, "Options") { // a list of them
				names = append(names, literals(list.Values[0].(*ast.CompositeLit).Elts)...)
			}
		}
	}
	return names
}

func TestHandlersReadTheDeclaredOptions(t *testing.T) {
	code := declarations(t, "*.go")
	// A handler may share code with a command that has more options, or get one from an answer.
	undeclared := map[string][]string{"circuit add": {"league"}, "drop": {"bar", "player"}, "result set": {"winner"}, "result log": {"winner"}}
	for path, d := range declaredCommands(t) {
		handler := strings.TrimPrefix(runtime.FuncForPC(reflect.ValueOf(commands[path].handle).Pointer()).Name(), "podium/bot.")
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
	var verbs []view.Verb
	for _, node := range declarations(t, "view/*.go") {
		if constant, ok := node.(*ast.ValueSpec); ok && fmt.Sprint(constant.Type) == "Verb" {
			verbs = append(verbs, view.Verb(literals(constant.Values)[0]))
		}
	}
	slices.Sort(verbs)
	if routed := slices.Sorted(maps.Keys(buttons)); !slices.Equal(routed, verbs) {
		t.Errorf("routes are %q, but the verbs are %q", routed, verbs)
	}
}
