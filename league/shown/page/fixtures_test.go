package page

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/rules/settings"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
	"podium/league/shown/simulate"
)

var (
	sampleNames = strings.Fields("Ana Ben Chloé Dev Emeka Freya Goran Hana Inês Jun Kofi Lena Mateo Nia Oskar Priya")
	sampleDecks = []string{"Izzet Prowess", "Mono Red", "Azorius Control", "Golgari Midrange", "Boros Convoke", "Dimir Faeries", "Domain Ramp"}
)

func assignments(pairs []string) (all []settings.Assignment) {
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		all = append(all, settings.Assignment{Key: key, Value: value})
	}
	return all
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// season plays every round of a league. Each player has an account and a deck.
func season(players int, seed uint64, preset string, pairs ...string) *league.League {
	l, _, err := simulate.Play(must(must(settings.New(preset)).With(assignments(pairs)...)), players, seed, nil)
	data := must(l, err).Data()
	data.Name, data.Server, data.Channel = "Winter League", "800000000000000001", "800000000000000002"
	for i, p := range data.Entrants {
		p.Member = league.Member{Account: fmt.Sprint(900000000000000000 + i), Name: fmt.Sprint("Planeswalker ", i+1), Username: fmt.Sprint("username", i)}
		if p.Deck = sampleDecks[i%len(sampleDecks)]; players <= len(sampleNames) {
			p.Name = sampleNames[i]
		}
	}
	for _, t := range data.Tables {
		for i, seat := range t.Seats {
			t.Seats[i].Deck = data.Entrants[seat.Entrant-1].Deck
		}
	}
	return league.FromData(data)
}

func moderate(t testing.TB, l *league.League, operate func(*league.Edit) error) *league.League {
	t.Helper()
	err := progress.Apply(l, league.Member{Name: "Mod"}, time.Date(2027, time.March, 1, 19, 0, 0, 0, time.UTC), func(e *league.Edit) error {
		e.Sure = true
		return operate(e)
	})
	if err != nil {
		t.Fatal(err)
	}
	return l
}

// playOff makes the planned cut, and plays so many of its stages.
func playOff(t testing.TB, l *league.League, stages int) *league.League {
	t.Helper()
	moderate(t, l, func(e *league.Edit) error { return progress.Cut(e, progress.CutRequest{Size: e.Settings().Cut}) })
	for range stages {
		for _, table := range slices.DeleteFunc(slices.Clone(l.PlayoffTables()), (*league.Table).Settled) {
			typed := league.Typed{Side: table.Seats[table.Slot%3/2].Entrant, Text: "2-1"}
			if l.Settings().Pods() {
				typed.Text = "win"
			}
			moderate(t, l, func(e *league.Edit) error { return play.SetResult(e, e.Table(table.ID), typed) })
		}
	}
	return l
}

// sampleCircuit is so many finished evenings.
func sampleCircuit(t testing.TB, players, events int, pairs ...string) *circuit.Board {
	t.Helper()
	var recaps []*recap.Recap
	for i := range events {
		l := moderate(t, season(players-i%3, uint64(i), "swiss", "rounds=3"), progress.Finish)
		l.ID, l.Name = int64(i+1), fmt.Sprint("Friday ", i+1)
		recaps = append(recaps, recap.Of(l))
	}
	return circuit.Rank("Friday Circuit", must(circuit.DefaultRules().With(assignments(pairs)...)), recaps, nil)
}

var (
	unread = regexp.MustCompile(`(?s)<head>.*</head>|</?(b|bdi)>`)
	tags   = regexp.MustCompile(`(<[^>]*>|\s)+`)
)

// read is what a reader finds on a page, with a space for each run of tags.
func read(p *Page) string {
	return html.UnescapeString(tags.ReplaceAllString(unread.ReplaceAllString(string(must(p.HTML(phrase.English))), ""), " "))
}

func shows(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func lacks(t *testing.T, text string, unwanted ...string) {
	t.Helper()
	for _, leak := range unwanted {
		if at := strings.Index(text, leak); at >= 0 {
			t.Errorf("%q is in: …%s…", leak, text[max(0, at-60):min(len(text), at+60)])
		}
	}
}
