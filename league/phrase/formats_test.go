package phrase

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestEveryFormatIsALiteralThatFitsItsValues reads the module's source. A format that is put together
// as the program runs cannot be listed for a translator.
func TestEveryFormatIsALiteralThatFitsItsValues(t *testing.T) {
	positions := token.NewFileSet()
	files := parseModule(t, positions)
	sayers := findSayers(files)
	checked := 0
	for _, file := range files {
		for _, declaration := range file.Decls {
			ast.Inspect(declaration, func(node ast.Node) bool {
				call, isCall := node.(*ast.CallExpr)
				if !isCall {
					return true
				}
				at, says := sayers.formatIndex(file, call)
				if !says || sayers.forwards(file, declaration, call) {
					return true
				}
				checked++
				format, isLiteral := literal(call.Args[at])
				switch given := len(call.Args) - at - 1; {
				case !isLiteral:
					t.Errorf("%s: the format is not a literal", positions.Position(call.Pos()))
				case !call.Ellipsis.IsValid() && !fits(format, given):
					t.Errorf("%s: %q does not fit %d values", positions.Position(call.Pos()), format, given)
				}
				return true
			})
		}
	}
	if checked < 1000 {
		t.Errorf("only %d formats were found", checked)
	}
}

func TestAFormatFitsOnlyIfItUsesEveryValue(t *testing.T) {
	for format, values := range map[string]int{"100% {sic}": 0, "%s of %s": 2, "%[2]s, %[1]s, %s": 2, "%s {2:is|are}": 2, "%s {a|b}": 1} {
		if !fits(format, values) || fits(format, values+1) || values > 0 && fits(format, values-1) {
			t.Errorf("%q should fit %d values and no other number", format, values)
		}
	}
	if fits("%[2]s", 2) || fits("%d", 0) {
		t.Error("a format fits that skips a value, or has one of fmt's verbs")
	}
}

func parseModule(t *testing.T, positions *token.FileSet) (files []*ast.File) {
	err := filepath.WalkDir("../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
		files = append(files, file)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// sayers are Say and the functions that hand it their own format and values. Each has the index of its format.
type sayers map[sayer]int

// sayer is a function's name, and its package's unless it is exported.
type sayer struct{ pkg, name string }

func sayerIn(file *ast.File, name string) sayer {
	if ast.IsExported(name) {
		return sayer{name: name}
	}
	return sayer{file.Name.Name, name}
}

func findSayers(files []*ast.File) sayers {
	found := sayers{{name: "Say"}: 0}
	for known := 0; known < len(found); {
		known = len(found)
		for _, file := range files {
			for _, declaration := range file.Decls {
				function, isFunction := declaration.(*ast.FuncDecl)
				if !isFunction || formatParameter(function) < 0 {
					continue
				}
				ast.Inspect(function, func(node ast.Node) bool {
					if call, isCall := node.(*ast.CallExpr); isCall && found.forwards(file, function, call) {
						found[sayerIn(file, function.Name.Name)] = formatParameter(function)
					}
					return true
				})
			}
		}
	}
	return found
}

func parameterNames(function *ast.FuncDecl) (names []string) {
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

// formatParameter is the index of the parameter before a variadic one, or is negative.
func formatParameter(function *ast.FuncDecl) int {
	fields := function.Type.Params.List
	if len(fields) == 0 {
		return -1
	}
	if _, variadic := fields[len(fields)-1].Type.(*ast.Ellipsis); !variadic {
		return -1
	}
	return len(parameterNames(function)) - 2
}

func (s sayers) formatIndex(file *ast.File, call *ast.CallExpr) (at int, says bool) {
	switch called := call.Fun.(type) {
	case *ast.Ident:
		at, says = s[sayerIn(file, called.Name)]
	case *ast.SelectorExpr:
		at, says = s[sayerIn(file, called.Sel.Name)]
	}
	return at, says && at < len(call.Args) && !slices.Contains([]string{"sandbox", "demo"}, file.Name.Name)
}

// forwards reports whether a call only hands on the format and values of the function that it is in.
func (s sayers) forwards(file *ast.File, within ast.Decl, call *ast.CallExpr) bool {
	function, isFunction := within.(*ast.FuncDecl)
	at, says := s.formatIndex(file, call)
	if !isFunction || !says || !call.Ellipsis.IsValid() || formatParameter(function) < 0 {
		return false
	}
	format, isName := call.Args[at].(*ast.Ident)
	return isName && format.Name == parameterNames(function)[formatParameter(function)]
}

// literal is the value of a string literal, or of several joined by +.
func literal(expression ast.Expr) (string, bool) {
	switch e := expression.(type) {
	case *ast.BasicLit:
		text, err := strconv.Unquote(e.Value)
		return text, err == nil
	case *ast.BinaryExpr:
		left, leftOK := literal(e.X)
		right, rightOK := literal(e.Y)
		return left + right, leftOK && rightOK
	}
	return "", false
}

// fits reports whether a format uses each of so many values, and no other.
func fits(format string, values int) bool {
	used, next := map[int]bool{}, 0
	for ; format != ""; format = format[1:] {
		if index, _, found := cutPlaceholder(format, next); found {
			used[index], next = true, index+1
		} else if _, index, _, found := cutForms(format, next-1); found {
			used[index] = true
		} else if len(format) > 1 && format[0] == '%' && strings.Contains("dvq", format[1:2]) {
			return false
		}
	}
	for index := range values {
		if !used[index] {
			return false
		}
	}
	return len(used) == values
}
