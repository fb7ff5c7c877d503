//go:build linux

package e2e

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/files/sheet"
)

func (c *club) importFile(file sandbox.File, options string) (string, error) {
	answer, err := c.moderator.Run(c.Context(), c.channel, "/league import file:"+file.Name+" "+options, file)
	return answer.Message.Text(), err
}

// recordsIn lists the players of a CSV file with their wins, losses and draws. Lines above its headings are passed over.
func (w *world) recordsIn(text string) (records []string) {
	rows, err := csv.NewReader(strings.NewReader(text[max(0, strings.Index(text, "rank,player")):])).ReadAll()
	w.check(err)
	for _, row := range rows[1:] {
		record := ""
		for _, heading := range []string{"player", "wins", "losses", "draws"} {
			record += row[slices.Index(rows[0], heading)] + " "
		}
		records = append(records, record)
	}
	slices.Sort(records)
	return records
}

func TestPublishedFilesGiveTheirRecords(t *testing.T) {
	root := os.Getenv("PODIUM_REFERENCE_DATA")
	if root == "" {
		t.Skip("PODIUM_REFERENCE_DATA is not set")
	}
	needs := map[string][]string{
		"elo-manager-night":       {"columns=player,score,player"},
		"guildmaster-order":       {"columns=-,date,order,order,order,order,order,order,order,-", "skip-bad=true"},
		"sao-paulo-rc":            {"columns=-,round,winner,player,player,score,-"},
		"commander-history-seats": {"skip-bad=true"},
		"oslo-all-games":          {"skip-bad=true"},
		"oslo-weeks-xlsx":         {"sheet=all"},
	}
	paths, _ := filepath.Glob(filepath.Join(root, "results", "*", "*"))
	paths = slices.DeleteFunc(paths, func(path string) bool { return filepath.Base(path) == "expected.csv" || filepath.Ext(path) == ".txt" })
	if len(paths) == 0 {
		t.Fatal("no results files")
	}
	w := newTest(t, sandbox.Config{})
	clubs := make([]*club, len(paths))
	for i := range clubs {
		clubs[i] = w.newClub(0)
	}
	w.serve()
	for i, path := range paths {
		set := filepath.Base(filepath.Dir(path))
		data, err := os.ReadFile(path)
		w.check(err)
		expected, err := os.ReadFile(filepath.Join(filepath.Dir(path), "expected.csv"))
		w.check(err)
		flags, options := []string{"standings", "--format=csv", w.write("file", string(data))}, ""
		for _, need := range needs[set] {
			flags, options = append(flags, "--"+need), options+" "+strings.Replace(need, "=", ":", 1)
		}
		command := w.podium(flags...)
		command.ends(0, "read as")
		reply, err := clubs[i].importFile(sandbox.File{Name: filepath.Base(path), Data: data}, options)
		w.check(err)
		t.Log(set, reply)
		w.expect(reply, "imported", "read as")
		for through, standings := range map[string]string{"podium standings": command.output(), "/league import": string(clubs[i].export("standings.csv").Data)} {
			if got, want := w.recordsIn(standings), w.recordsIn(string(expected)); !slices.Equal(got, want) {
				t.Errorf("%s through %s:\ngot  %q\nwant %q", set, through, got, want)
			}
		}
	}
}

// podSheet is a season of open play among 256 players, a row per pod.
func podSheet(games int) [][]string {
	random := rand.New(rand.NewPCG(1, 2))
	rows := [][]string{{"Date", "Player 1", "Player 2", "Player 3", "Player 4", "Winner"}}
	for game := range games {
		row := []string{time.Date(2026, 1, 1+game*300/games, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)}
		for _, player := range random.Perm(256)[:4] {
			row = append(row, fmt.Sprint("Player number ", player))
		}
		rows = append(rows, append(row, row[1+random.IntN(4)]))
	}
	return rows
}

func (w *world) asCSV(rows [][]string) []byte {
	var out bytes.Buffer
	w.check(csv.NewWriter(&out).WriteAll(rows))
	return out.Bytes()
}

func (w *world) asWorkbook(rows [][]string) []byte {
	book := excelize.NewFile()
	for i, row := range rows {
		w.check(book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	out, err := book.WriteToBuffer()
	w.check(err)
	return out.Bytes()
}

func BenchmarkImport(b *testing.B) {
	out := newWorld(b, sandbox.Config{}).table("pods of four", "standings s", "CPU s", "/league import s", "CPU s", "bot's peak MB", "CSV under 1 s and 3 s; workbook under 3 times that")
	for _, games := range []int{2000, 20000} {
		var csvTimes [2]float64
		for _, name := range []string{"games.csv", "games.xlsx"} {
			w := newWorld(b, sandbox.Config{})
			file, limits := sandbox.File{Name: name, Data: w.asCSV(podSheet(games))}, [2]float64{1, 3}
			if name == "games.xlsx" {
				file.Data, limits = w.asWorkbook(podSheet(games)), [2]float64{3 * csvTimes[0], 3 * csvTimes[1]}
			}
			path, began := w.write(name, string(file.Data)), time.Now()
			command := w.podium("standings", path)
			<-command.exited
			ranked, used := time.Since(began).Seconds(), command.command.ProcessState
			command.ends(0)

			c := w.newClub(0)
			bot := w.serve()
			before, began := bot.cpuSeconds(), time.Now()
			reply, err := c.importFile(file, "")
			imported := time.Since(began).Seconds()
			w.check(err)
			w.expect(reply, "imported", "256 players")
			out.row("%d, %s\t%.2f\t%.2f\t%.2f\t%.2f\t%.0f\t%s", games, name, ranked, (used.UserTime() + used.SystemTime()).Seconds(),
				imported, bot.cpuSeconds()-before, bot.megabytes("VmHWM"), verdict(ranked < limits[0] && imported < limits[1]))
			csvTimes = [2]float64{ranked, imported}
			bot.stop()
		}
	}
}

// reportedLeague is some results as a league.json in which every table was arranged, reported and confirmed.
func (w *world) reportedLeague(results sandbox.File) sandbox.File {
	file, err := sheet.Parse(results.Data, sheet.Options{})
	w.check(err)
	d := &file.Data
	d.Name, d.Created, d.LastReport = "Largest", time.Now().UTC().Truncate(time.Second), d.LastTable
	for _, t := range d.Tables {
		at := d.Created.Add(-time.Duration(t.ID) * time.Second)
		t.Basis, t.Reminded, t.Agreed, t.Seats[0].Tried, t.Seats[1].Tried = league.ByReport, at, at, true, true
		t.Reports = []league.Report{{ID: t.ID, Result: t.Result(), At: at, Backers: t.Seated()}}
	}
	var out bytes.Buffer
	w.check(sheet.WriteLeague(&out, league.FromData(*d)))
	return zipped(out.Bytes())
}
