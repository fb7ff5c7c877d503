package league_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers are the packages that make up a league, each of which may import only those before it.
var layers = []string{"league", "league/play", "league/roster", "league/report", "league/progress", "league/manage", "league/restore"}

func eachSourceFile(t *testing.T, visit func(path string, file *ast.File)) {
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(strings.TrimPrefix(filepath.ToSlash(path), "../"), file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsRunOneWay(t *testing.T) {
	eachSourceFile(t, func(path string, file *ast.File) {
		own := slices.Index(layers, filepath.ToSlash(filepath.Dir(path)))
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "podium/")
			upward := own >= 0 && slices.Index(layers, imported) > own
			outward := strings.HasPrefix(path, "league/") && !strings.HasPrefix(imported, "league") && imported != "internal/lists"
			impure := strings.HasPrefix(path, "league/rules/") && slices.Contains(layers, imported)
			if ours && (upward || outward || impure) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	})
}

func TestNoEditCanSkipTheStepsThatFollowIt(t *testing.T) {
	var callers []string
	eachSourceFile(t, func(path string, file *ast.File) {
		ast.Inspect(file, func(node ast.Node) bool {
			if selector, selects := node.(*ast.SelectorExpr); selects && selector.Sel.Name == "NewEdit" {
				callers = append(callers, path)
			}
			return true
		})
	})
	if want := []string{"league/edit.go", "league/edit.go", "league/progress/draft.go"}; !slices.Equal(callers, want) {
		t.Errorf("drafts are begun in %v, want only Trial, Rewrite and Draft, in %v", callers, want)
	}
}

func TestOnlyTheDraftsOwnFilesChangeALeagueInItsTopPackage(t *testing.T) {
	var files []string
	eachSourceFile(t, func(path string, file *ast.File) {
		ast.Inspect(file, func(node ast.Node) bool {
			if name, isName := node.(*ast.Ident); isName && name.Name == "Edit" && filepath.Dir(path) == "league" {
				files = append(files, filepath.Base(path))
			}
			return true
		})
	})
	if want := []string{"edit.go", "edit_news.go", "edit_rows.go", "question.go"}; !slices.Equal(slices.Compact(files), want) {
		t.Errorf("Edit is used in %v, want only %v", slices.Compact(files), want)
	}
}
