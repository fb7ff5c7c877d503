package page

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"podium/league"
	"podium/league/phrase"
	"podium/league/play"
	"podium/league/roster"
	"podium/league/rules/bracket"
	"podium/league/rules/settings"
	"podium/league/shown/board"
	"podium/league/shown/circuit"
	"podium/league/shown/recap"
)

func TestEachRowHasItsFiguresAndItsExplanation(t *testing.T) {
	l := season(9, 1, "swiss", "rounds=3", "cut=4")
	text, s, from := read(OfLeague(l)), board.StandingsOf(l, 0), 0
	for _, row := range s.Rows {
		line := fmt.Sprintf(` %d %s( [▲▼]\d)? %d %s `, row.Rank, row.Entrant.Name, int(row.Points), board.RecordOf(row))
		at := regexp.MustCompile(line).FindStringIndex(text[from:])
		if at == nil {
			t.Fatalf("no %q after the row above, in:\n%s", line, text)
		}
		from += at[1]
		why := s.Why(l, row, s.Neighbours(row), roomFor(9).rooms())
		for _, sentence := range slices.Concat(why.Summary, why.Verdicts[0].Reasons, why.Workings[0].Result) {
			shows(t, text[from:], Plain(phrase.English, sentence))
		}
	}
	table := l.TablesIn(2)[0]
	first, second := table.Seats[0], table.Seats[1]
	shows(t, text, "Top 4 cut", "Rank after each round", "Wins by seat", "Win 3, draw 1, loss 0", "Bye: ",
		fmt.Sprintf("Round 2 of 3 Table 1 %s %d %s %d", l.Entrant(first.Entrant).Name, first.GameWins, l.Entrant(second.Entrant).Name, second.GameWins))
}

func TestAPageKeepsSecrets(t *testing.T) {
	l := season(8, 1, "swiss", "rounds=3", "cut=4",
		"about=Ask <@900000000000000001> or <@&900000000000000002> in <#900000000000000003> <:cup:900000000000000004> https://discord.com/channels/800000000000000001/800000000000000002")
	source := string(must(OfLeague(l).HTML(phrase.English)))
	lacks(t, source, append(sampleDecks, "00000000000000", "username")...)
	shows(t, source, "Ask @member or @role in #channel :cup: https://discord.com/…")
	shows(t, read(OfLeague(playOff(t, l, 2))), sampleDecks...)
}

func TestNothingOnAPageDependsOnHiddenResults(t *testing.T) {
	l := season(8, 1, "swiss", "rounds=3", "cut=4", "standings=hidden")
	before := read(OfLeague(l))
	for _, table := range l.Tables() {
		a, b := &table.Seats[0], &table.Seats[1]
		a.Outcome, a.GameWins, b.Outcome, b.GameWins = b.Outcome, b.GameWins, a.Outcome, a.GameWins
	}
	l = league.FromData(l.Data())
	if after := read(OfLeague(l)); after != before {
		t.Errorf("reversing every result turned\n%s\ninto\n%s", before, after)
	}
	shows(t, before, "hidden until the cut", "Round 3 of 3 Table 1")
	shows(t, read(OfLeague(playOff(t, l, 0))), "Decided by", "Seed 1")
}

func TestThePolicyAllowsThePagesOwnStyleAlone(t *testing.T) {
	source := string(must(OfLeague(playOff(t, season(8, 1, "swiss", "rounds=3", "cut=4"), 2)).HTML(phrase.English)))
	hash := sha256.Sum256([]byte(regexp.MustCompile(`<style>(.*)</style>`).FindStringSubmatch(source)[1]))
	shows(t, html.UnescapeString(source), `content="default-src 'none'; style-src 'sha256-`+base64.StdEncoding.EncodeToString(hash[:])+`';`)
	lacks(t, source, "<script", " style=", " src=", "url(", "ZgotmplZ")
}

func TestOnlyOurOwnWordsAreMarkedUp(t *testing.T) {
	got := say(phrase.English, phrase.Say("**Behind %s**\n%s", "**<i>", "שלום"))
	if want := "<b>Behind &#42;&#42;&lt;i&gt;</b><br><bdi>שלום</bdi>"; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for text, want := range map[string]Deck{
		"https://www.example.org/d/1": {"example.org", "https://www.example.org/d/1"},
		"javascript:alert(1)":         {Name: "javascript:alert(1)"},
		"https://example.org and co":  {Name: "https://example.org and co"},
	} {
		if got := deckOf(text); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestEveryBracketShowsEachTableOnceBesideTheOneItFeeds(t *testing.T) {
	for _, style := range []bracket.Style{bracket.Single, bracket.Double, bracket.Pods} {
		for _, size := range bracket.Sizes(style) {
			b, shown := bracket.Build(style, size, nil), map[int]int{}
			for _, side := range layOut(b, func(bracket.Slot) *Card { return &Card{} }) {
				for i, stage := range side {
					for at, fork := range stage.Forks {
						for _, place := range fork {
							if shown[place.slot.ID]++; place.Feeds && !slices.Contains(slices.Concat(side[i+1].Forks...)[at].slot.Feeders, place.slot.ID) {
								t.Errorf("%s of %d: slot %d has a line to a table that it does not feed", style, size, place.slot.ID)
							}
						}
					}
				}
			}
			if at := slices.IndexFunc(b.Slots, func(slot bracket.Slot) bool { return shown[slot.ID] != 1 }); at >= 0 {
				t.Errorf("%s of %d: slot %d is shown %d times", style, size, at+1, shown[at+1])
			}
		}
	}
}

func TestEachKindOfLeague(t *testing.T) {
	for name, c := range map[string]struct {
		league *league.League
		wanted []string
	}{
		"empty":    {league.New(league.Header{Name: "New"}, must(settings.New("swiss"))), []string{"No players yet."}},
		"groups":   {season(8, 1, "swiss", "pairing=round-robin", "group-size=4", "rounds=3", "cut=4"), []string{"Group A # Player", "Group B # Player", "Table 3 · Group B", "Groups of up to 4"}},
		"ratings":  {season(6, 1, "swiss", "rounds=2", "rank-by=rating"), []string{"# Player Elo Pts", "1532 Elo 1 ", "Decided by rating"}},
		"wagers":   {season(8, 1, "hareruya", "rounds=2"), []string{"Wager +/- Score", "A winner takes the others' wagers."}},
		"playoff":  {playOff(t, season(8, 1, "swiss", "rounds=3", "cut=4"), 1), []string{"Top 4 · Playoff under way", "Semifinal 1 ", "Frozen at the cut"}},
		"champion": {playOff(t, season(8, 1, "mmta", "rounds=2", "cut=4"), 1), []string{"Finished", "Champion ", "Won the final against"}},
	} {
		t.Run(name, func(t *testing.T) { shows(t, read(OfLeague(c.league)), c.wanted...) })
	}
}

func TestACircuitShowsItsArithmetic(t *testing.T) {
	b := sampleCircuit(t, 6, 3, "count-best=2", "finish-points=3", "min-events=2")
	p := OfCircuit(b)
	shows(t, read(p), "After 3 events", "Event by event", "+ 3 for 1st", "Total: "+b.Rows[0].Points.String(), "Friday 3 4 players · won by",
		"Unranked: under 2 events", "Each player counts their best 2 events.", "Wins by deck")
	lacks(t, string(must(p.HTML(phrase.English))), "00000000000000", "username")
}

func TestAHeavyPageGivesUpDetailAndSaysSo(t *testing.T) {
	p := OfLeague(season(16, 1, "mmta", "rounds=40", "pairing=random", "tiebreakers=omw"))
	whole := len(must(p.HTML(phrase.English)))
	p.room.bytes = whole * 3 / 4
	shows(t, read(p), " more, worth ", "Round 1 of 40")
	p.room.bytes = 1
	shows(t, read(p), "Decided by", "Round 40 of 40", "The page has no room for")
}

// BenchmarkPage draws the pages of 256 players with names as long as Discord's, and fails if one reaches 500 KB.
func BenchmarkPage(b *testing.B) {
	for _, c := range [][]string{{"swiss", "rounds=8"}, {"swiss", "rounds=15"}, {"mmta", "rounds=8"}, {"hareruya", "rounds=8"}, {"casual", "rounds=8"}} {
		b.Run(strings.Join(c, ","), func(b *testing.B) {
			l := playOff(b, season(256, 1, c[0], c[1], "cut=16"), 4)
			for _, p := range l.Entrants() {
				p.Name = (p.Name + strings.Repeat("x", 32))[:32]
			}
			size := 0
			for b.Loop() {
				size = len(must(OfLeague(l.Copy()).HTML(phrase.English)))
			}
			if b.ReportMetric(float64(size)/1000, "KB"); size >= 500_000 {
				b.Errorf("the page has %d bytes", size)
			}
		})
	}
}

func TestNamesakesAreToldApartByNumbersAndNotUsernames(t *testing.T) {
	l := season(4, 1, "swiss", "rounds=1")
	namesake := league.Member{Account: "77", Name: l.Entrant(1).Name, Username: "secret_login"}
	l = moderate(t, l, func(e *league.Edit) error { _, err := roster.AddPlayer(e, namesake); return err })
	l = moderate(t, l, func(e *league.Edit) error {
		return play.Adjust(e, e.ByAccount("77"), league.Adjustment{Points: 9, Reason: "Bounty"})
	})
	shows(t, l.ByAccount("77").Name, "secret_login")
	tour := circuit.Rank("Tour", circuit.DefaultRules(), []*recap.Recap{recap.Of(l)}, nil)
	for _, p := range []*Page{OfLeague(l), OfCircuit(tour)} {
		shows(t, read(p), namesake.Name+" (2)")
		lacks(t, string(must(p.HTML(phrase.English))), "secret_login")
	}
}
