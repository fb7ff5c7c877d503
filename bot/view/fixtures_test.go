package view

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/bot/sandbox"
	"podium/league"
	"podium/league/manage"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/progress"
	"podium/league/roster"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
	"podium/league/shown/simulate"
)

var (
	testNow     = time.Date(2026, time.March, 2, 19, 0, 0, 0, time.UTC)
	playerNames = strings.Fields("Ana Bo Cyrus Dee Emeka Farah Gus Hana Ines Jun Kofi Lena Mateo Nia Oskar Priya")
)

// newSettings takes settings as key=value.
func newSettings(t testing.TB, preset string, pairs ...string) settings.Settings {
	t.Helper()
	var assignments []settings.Assignment
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		assignments = append(assignments, settings.Assignment{Key: key, Value: value})
	}
	defaults, err := settings.New(preset)
	settings, errWith := defaults.With(assignments...)
	if err := errors.Join(err, errWith); err != nil {
		t.Fatal(err)
	}
	return settings
}

func editAs(t testing.TB, l *league.League, actor league.Member, operate func(*league.Edit) error) {
	t.Helper()
	err := progress.Apply(l, actor, testNow, func(e *league.Edit) error {
		e.Sure = true
		return operate(e)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func moderate(t testing.TB, l *league.League, operate func(*league.Edit) error) {
	t.Helper()
	editAs(t, l, league.Member{Account: "mod", Name: "Mod"}, operate)
}

// newLeague has players and no rounds. Each one's account is their name.
func newLeague(t testing.TB, players int, preset string, settings ...string) *league.League {
	t.Helper()
	l := league.New(league.Header{ID: 7, Name: "Spring", Seed: 1}, newSettings(t, preset, settings...))
	moderate(t, l, func(e *league.Edit) error {
		err := manage.Found(e)
		for _, name := range playerNames[:players] {
			_, errAdd := roster.AddPlayer(e, league.Member{Account: name, Name: name})
			err = errors.Join(err, errAdd)
		}
		return err
	})
	return l
}

// withRound adds a settled round. A table is "Ana Bo 2-1" or "Ana Bo Cyrus", won by the first named, or a lone name for a bye.
func withRound(l *league.League, tables ...string) *league.League {
	data, round := l.Data(), l.LastRound()+1
	data.Rounds = append(data.Rounds, &league.Round{Number: round, Phase: 1})
	for i, text := range tables {
		data.LastTable++
		table := &league.Table{ID: data.LastTable, Phase: 1, Round: round, Number: i + 1, Basis: league.ByImport, Final: true}
		for _, word := range strings.Fields(text) {
			if id := slices.Index(playerNames, word) + 1; id > 0 {
				table.Seats = append(table.Seats, league.Seat{Score: league.Score{Entrant: id, Outcome: scoring.Loss}})
			} else {
				table.Seats[0].GameWins, table.Seats[1].GameWins = int(word[0]-'0'), int(word[2]-'0')
			}
		}
		if table.Seats[0].Outcome = scoring.Win; table.Solo() {
			table.Seats[0].Outcome, table.Seats[0].GameWins = scoring.Bye, 2
		}
		data.Tables = append(data.Tables, table)
	}
	return league.FromData(data)
}

// fivePlayers is a five-player league after two rounds.
func fivePlayers(t testing.TB, settings ...string) *league.League {
	l := withRound(newLeague(t, 5, "swiss", settings...), "Ana Bo 2-0", "Cyrus Dee 2-1", "Emeka")
	return withRound(l, "Ana Cyrus 2-1", "Bo Emeka 2-0", "Dee")
}

// playedSeason plays all the rounds of a league with the real pairer.
func playedSeason(t testing.TB, players int, preset string, settings ...string) *league.League {
	t.Helper()
	l, _, err := simulate.Play(newSettings(t, preset, settings...), players, 3, nil)
	if err != nil {
		t.Fatal(err)
	}
	l.Name = "Spring"
	for i, p := range l.Entrants()[:min(players, len(playerNames))] {
		p.Name = playerNames[i]
	}
	return l
}

// playStage has the first seat win every open playoff table, and reports whether there was one.
func playStage(t testing.TB, l *league.League) bool {
	t.Helper()
	open := slices.DeleteFunc(slices.Clone(l.PlayoffTables()), (*league.Table).Settled)
	for _, table := range open {
		typed := league.Typed{Side: table.Seats[0].Entrant, Text: "2-1"}
		if l.Settings().Pods() {
			typed.Text = "win"
		}
		moderate(t, l, func(e *league.Edit) error { return play.SetResult(e, e.Table(table.ID), typed) })
	}
	return len(open) > 0
}

// awkwardName is a name of some length that is as long as can be once it is escaped.
func awkwardName(id, length int) string {
	filler := []string{"*", "😀", "_", "`", "ש", "漢"}[id%6]
	number := fmt.Sprintf("p%dq", id)
	return number + strings.Repeat(filler, length-len(number))
}

// extremeLeague seats players with the longest names at random. In open play, each round is one game.
func extremeLeague(t testing.TB, players, rounds int, preset string, settings ...string) *league.League {
	s := newSettings(t, preset, settings...)
	data := league.Data{
		Header: league.Header{ID: 1 << 62, Name: strings.Repeat("*", league.MaxNameLength), Seed: 1},
		Phases: []*league.Phase{{ID: 1, Name: "Main", Settings: s}},
	}
	for id := 1; id <= players; id++ {
		member := league.Member{Name: awkwardName(id, league.MaxNameLength)}
		data.Entrants = append(data.Entrants, &league.Entrant{ID: id, Member: member, Status: league.Active})
	}
	rng, deck := rand.New(rand.NewPCG(1, 2)), "https://example.com/"+strings.Repeat("d", 180)
	for round := 1; round <= rounds; round++ {
		for i, group := range slices.Collect(slices.Chunk(rng.Perm(players), s.TableSize())) {
			data.LastTable++
			table := &league.Table{ID: data.LastTable, Phase: 1, Round: round, Number: i + 1, Basis: league.ByImport, Final: true}
			for _, index := range group {
				table.Seats = append(table.Seats, league.Seat{Score: league.Score{Entrant: index + 1, Outcome: scoring.Loss}, Deck: deck})
			}
			if table.Seats[0].Outcome = scoring.Win; table.Solo() {
				table.Seats[0].Outcome = scoring.Bye
			} else if !s.Pods() {
				table.Seats[0].GameWins, table.Seats[1].GameWins = 2, rng.IntN(2)
			}
			if data.Tables = append(data.Tables, table); s.OpenPlay() {
				table.Kind, table.Round, table.Number = league.Logged, 0, round
				break
			}
		}
		if !s.OpenPlay() {
			data.Rounds = append(data.Rounds, &league.Round{Number: round, Phase: 1, Open: round == rounds, Deadline: testNow})
		}
	}
	return league.FromData(data)
}

// textOf checks messages against Discord's limits, and returns all that a player reads in them.
func textOf(t testing.TB, messages ...discord.Message) string {
	t.Helper()
	var all []string
	for _, m := range messages {
		total, from := 0, len(all)
		all = append(all, m.Content)
		for _, e := range m.Embeds {
			footer := cmp.Or(e.Footer, &discordgo.MessageEmbedFooter{}).Text
			total += discord.Length(e.Title + e.Description + footer)
			if discord.Length(e.Title) > discord.MaxEmbedTitle || discord.Length(e.Description) > discord.MaxEmbedDescription || e.Description == "" {
				t.Fatalf("an embed has a title of %d and a description of %d", discord.Length(e.Title), discord.Length(e.Description))
			}
			all = append(all, e.Title, e.Description)
			for _, field := range e.Fields {
				all = append(all, field.Name, field.Value)
			}
			all = append(all, footer)
		}
		if count := (sandbox.Message{Content: lines(slices.Clone(all[from:])...)}).Elements(); count > maxElements {
			t.Fatalf("a message has %d Markdown elements:\n%s", count, lines(all[from:]...))
		}
		if total > discord.MaxEmbedTotal || len(m.Embeds) > discord.MaxEmbeds || len(m.Rows) > discord.MaxRows {
			t.Fatalf("a message has %d characters in %d embeds, and %d rows", total, len(m.Embeds), len(m.Rows))
		}
		ids := map[string]bool{}
		for _, row := range m.Rows {
			labels := ""
			for _, component := range row.Components {
				b := component.(discordgo.Button)
				if ids[b.CustomID] || len(b.CustomID) > discord.MaxCustomID || discord.Length(b.Label) > discord.MaxButtonLabel || len(row.Components) > discord.MaxButtons {
					t.Fatalf("Discord would refuse the button %+v", b)
				}
				ids[b.CustomID], labels = true, labels+"["+b.Label+"]"
			}
			all = append(all, labels)
		}
	}
	return lines(all...)
}

// reader is textOf for a view that can refuse.
func reader(t testing.TB) func(discord.Message, error) string {
	return func(m discord.Message, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return textOf(t, m)
	}
}

func shows(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from:\n%s", want, clip(text, 3000))
		}
	}
}

func lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, piece := range unwanted {
		if strings.Contains(text, piece) {
			t.Errorf("%q should not be in:\n%s", piece, clip(text, 3000))
		}
	}
}

func refusesWith(t testing.TB, want string) func(discord.Message, error) {
	return func(_ discord.Message, err error) {
		t.Helper()
		if !errors.As(err, new(phrase.Refusal)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

// actionOf returns what the button with a label does.
func actionOf(t testing.TB, m discord.Message, label string) Action {
	t.Helper()
	for _, row := range m.Rows {
		for _, component := range row.Components {
			b := component.(discordgo.Button)
			if action := ParseAction(b.CustomID); action.Verb != "" && b.Label == label && !b.Disabled {
				return action
			}
		}
	}
	t.Fatalf("there is no %s button to press", label)
	return Action{}
}

var english Writer
