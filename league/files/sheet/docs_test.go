package sheet

import (
	"os"
	"regexp"
	"testing"
)

func TestDocumentedLayoutsAreRead(t *testing.T) {
	page, err := os.ReadFile("../../../docs/files.md")
	examples := regexp.MustCompile("(?s)```csv\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if err != nil || len(examples) == 0 {
		t.Fatal("no examples:", err)
	}
	for _, example := range examples {
		if file := mustRead(t, example[1], Options{}); len(file.Data.Entrants) < 2 {
			t.Errorf("%s has no players", example[1])
		}
	}
}
