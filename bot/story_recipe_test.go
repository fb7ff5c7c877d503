package bot_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"podium/bot/view"
)

// recipes returns the code blocks under each heading of docs/leagues.md.
func recipes() (map[string][]string, error) {
	page, err := os.ReadFile("../docs/leagues.md")
	blocks := map[string][]string{}
	for _, section := range strings.Split(string(page), "\n## ")[1:] {
		heading, _, _ := strings.Cut(section, "\n")
		for _, block := range regexp.MustCompile("(?s)```\n(.*?)\n```").FindAllStringSubmatch(section, -1) {
			blocks[heading] = append(blocks[heading], block[1])
		}
	}
	return blocks, err
}

// recipe has Mod type a recipe's commands, and paste its settings below what the form has.
func (s *story) recipe(args []string) (out string, err error) {
	all, err := recipes()
	if err != nil || all[args[0]] == nil {
		return "", fmt.Errorf("no recipe %q: %w", args[0], err)
	}
	mod := s.member("Mod")
	for _, block := range all[args[0]] {
		if strings.HasPrefix(block, "/") {
			for command := range strings.SplitSeq(block, "\n") {
				out += s.run("Mod", command)
			}
			continue
		}
		s.reader.allow(block)
		form := s.answers[mod.ID].Modal
		answer, err := mod.Submit(s.ctx, form, map[string]string{view.SettingsInput: form.Inputs()[0].Value + "\n" + block})
		out += s.shown(s.settle(mod, answer, err))
	}
	return out, nil
}

func TestEveryRecipeHasAStory(t *testing.T) {
	all, err := recipes()
	if err != nil || len(all) == 0 {
		t.Fatalf("no recipes: %v", err)
	}
	files, _ := filepath.Glob("testdata/stories/recipe_*")
	var stories []byte
	for _, file := range files {
		story, _ := os.ReadFile(file)
		stories = append(stories, story...)
	}
	for heading := range all {
		if !strings.Contains(string(stories), "\nrecipe '"+heading+"'\n") {
			t.Errorf("no story runs the recipe %q", heading)
		}
	}
}
