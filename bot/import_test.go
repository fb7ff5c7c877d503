package bot_test

import (
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"podium/bot/sandbox"
)

func TestAWorkbookAsksWhichSheet(t *testing.T) {
	t.Parallel()
	w, book := newWorld(t), excelize.NewFile()
	for _, sheet := range [][2]string{{"Week 1", "Ana"}, {"Week 2", "=1+1"}} {
		_, err := book.NewSheet(sheet[0])
		w.check(err)
		w.check(book.SetSheetRow(sheet[0], "A1", &[]string{"Winner", "Loser"}))
		w.check(book.SetSheetRow(sheet[0], "A2", &[]string{sheet[1], "Ben"}))
	}
	data, err := book.WriteToBuffer()
	w.check(err)
	expect := func(got, want string) {
		t.Helper()
		if !strings.Contains(got, want) {
			t.Fatalf("%q is missing from: %s", want, got)
		}
	}
	file := sandbox.File{Name: "season.xlsx", Data: data.Bytes()}
	expect(w.run("Mod", "/league import file:season.xlsx", file), "[All, in order] [Week 1] [Week 2] [Cancel]")
	expect(w.press("Mod", "Week 1"), "2 players, 1 game")
	expect(w.run("Mod", "/league import file:season.xlsx append:True", file), "Several sheets")
	expect(w.press("Mod", "All, in order"), "Passed over 1 game that it had already.\nNew to the league: =1+1.")
}
