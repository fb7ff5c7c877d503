package view

import (
	"math/big"
	"regexp"
	"testing"

	"podium/bot/sandbox"
	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/shown/board"
)

func TestWhyNamesTheStepAgainstEachNeighbour(t *testing.T) {
	l := fivePlayers(t)
	m, err := english.Why(l, l.Entrant(2), nil)
	shows(t, reader(t)(m, err),
		"Why is Bo 3rd?\n3 points from 1-1-0",
		"**Behind Cyrus** (2nd)\nLevel on points, OMW%, GW%.\nDecided by OGW%: **65.0%** to 70.0%.",
		"**Ahead of Dee** (4th)\nLevel on points.\nDecided by OMW%: **75.0%** to 50.0%.",
		"`R1 100.0` Ana\n`R2  50.0` Emeka\nAverage: 150.0 ÷ 2 = **75.0%**",
		"`R1 80.0` Ana\n`R2 50.0` Emeka\nAverage: 130.0 ÷ 2 = **65.0%**")

	side := actionOf(t, m, "Dee's side")
	shows(t, reader(t)(english.Why(l, l.Entrant(side.Number(0)), l.Entrant(side.Number(1)))),
		"Why is Dee 4th?", "with 1 bye", "**Behind Bo**", "**50.0%** to 75.0%", "`R2    –` bye, left out", "50.0 ÷ 1")
	shows(t, reader(t)(english.Why(l, l.Entrant(1), nil)), "Decided by points: **6** to 3.")
}

func TestWhyExplainsEachKindOfStep(t *testing.T) {
	for chain, wanted := range map[string][]string{
		"gw":       {"Decided by GW%: **50.0%** to 60.0%.", "6 of 12 game points = **50.0%**"},
		"cmp":      {"Decided by CMP: **3** to 6.", "`R1 0` points so far\n`R2 3` points so far\nTotal: **3**"},
		"omlp":     {"**25.0%** to 50.0%.\nLower is better."},
		"bh-c1":    {"`R1 6` Ana\n`R2 –` Emeka · 3 is cut\nTotal: **6**"},
		"bh,gw,de": {"`R1 6` Ana\n`R2 3` Emeka\nTotal: **9**"},
		"mp,wins":  {"Level on points, wins.\nDecided by lot"},
	} {
		l, versus := fivePlayers(t, "tiebreakers="+chain), 4
		if chain == "cmp" {
			versus = 3
		}
		shows(t, reader(t)(english.Why(l, l.Entrant(2), l.Entrant(versus))), wanted...)
	}
	l := withRound(withRound(newLeague(t, 4, "swiss", "tiebreakers=de"), "Ana Bo 2-0", "Cyrus Dee 2-0"), "Cyrus Ana 2-0", "Bo Dee 2-0")
	shows(t, reader(t)(english.Why(l, l.Entrant(1), l.Entrant(2))), "Decided by direct encounter: **3** to 0.", "`R1 3` Bo")
}

func TestWhyMarksFloorsAndPhantoms(t *testing.T) {
	l := withRound(newLeague(t, 7, "mmta", "tiebreakers=omw", "last-tiebreak=entry"), "Ana Bo Cyrus Dee", "Emeka Farah Gus")
	shows(t, reader(t)(english.Why(l, l.Entrant(5), l.Entrant(1))),
		"Decided by who registered first.", "`R1 14.3` Gus · raised from 0.0\n`R1 14.3` phantom, worth the floor", "Nobody counts as less than 14.3%, the floor.")
}

func TestWhyShowsTheLedger(t *testing.T) {
	play := func(settings ...string) string {
		l := withRound(withRound(newLeague(t, 4, "hareruya", settings...), "Ana Bo Cyrus Dee"), "Bo Cyrus Dee", "Ana")
		return reader(t)(english.Why(l, l.Entrant(1), nil))
	}
	shows(t, play(), "Score 1378", "Decided by score: **1378** to 1060.", "1000` start\n`R1    70 +210  1210` win\nvs Bo (70), Cyrus (70), Dee (70)\n`R2    84 +168  1378` bye, wager ×2")
	l := withRound(withRound(newLeague(t, 4, "hareruya"), "Ana Bo Cyrus Dee"), "Bo Ana Cyrus Dee")
	shows(t, reader(t)(english.Why(l, l.Entrant(3), nil)), "`R2    65 -65   865` loss\nvs Bo (65, won), Ana (84), Dee (65)")
	shows(t, play("shuffle=on"), "Average of all 2 orders: **")
}

func TestWhySumsUpALongSeason(t *testing.T) {
	l := extremeLeague(t, 4, 100, "hareruya", "pairing=open")
	shows(t, reader(t)(english.Why(l, l.Entrant(1), nil)), "` after G9", "`G100 ")
	l = extremeLeague(t, 4, 100, "topdeck", "pairing=open")
	shows(t, reader(t)(english.Why(l, l.Entrant(1), nil)), " more, worth ", "÷ 300 = ")
}

var (
	printedTerm    = regexp.MustCompile("(?m)(?:^`\\w+ +|more, worth )([\\d.]+)")
	printedAverage = regexp.MustCompile(`Average: ([\d.]+) ÷ (\d+) ([=≈]) \*\*([\d.]+)`)
)

func TestPrintedTermsGiveTheirTotalAndTheirAverage(t *testing.T) {
	number := func(text string) *big.Rat {
		n, _ := new(big.Rat).SetString(text)
		return n
	}
	label := func(scoring.Term) (when, who phrase.Phrase) { return phrase.Say("R1"), phrase.Say("Ana") }
	signs := map[string]int{}
	for _, l := range []*league.League{
		extremeLeague(t, 31, 7, "swiss", "tiebreakers=omw,ogw,oomw,ocmp,omlp"), extremeLeague(t, 30, 3, "swiss", "tiebreakers=omw,ogw"),
		extremeLeague(t, 23, 6, "mmta", "tiebreakers=omw,oamp,oppg"), extremeLeague(t, 8, 41, "topdeck", "pairing=open"),
	} {
		s := l.Standings().Scoring
		for _, row := range s.Rows {
			for step, tiebreaker := range s.Chain {
				text := english.working(board.Arithmetic(s.Explain(row.Player, step), tiebreaker.Decimals, label, english.whyRooms().Sum))
				sum, average := new(big.Rat), printedAverage.FindStringSubmatch(text)
				for _, term := range printedTerm.FindAllStringSubmatch(text, -1) {
					sum.Add(sum, number(term[1]))
				}
				mean := new(big.Rat).Quo(sum, number(average[2])).FloatString(tiebreaker.Decimals)
				if signs[average[3]]++; sum.Cmp(number(average[1])) != 0 || (mean == average[4]) != (average[3] == "=") {
					t.Fatalf("the terms come to %s, and %s each:\n%s", sum.FloatString(5), mean, text)
				}
			}
		}
	}
	if signs["≈"] > signs["="]/20 {
		t.Errorf("too many averages are inexact: %v", signs)
	}
}

func TestWhyStaysWithinWhatClientsDraw(t *testing.T) {
	for preset, settings := range map[string][]string{"hareruya": nil, "topdeck": nil, "mmta": {"tiebreakers=oamp,omw"}} {
		l := extremeLeague(t, 4, 150, preset, append(settings, "pairing=open")...)
		for i, p := range l.Entrants() {
			p.Name = playerNames[i][:1] // short names leave room for the most lines
		}
		for _, p := range l.Entrants() {
			text := reader(t)(english.Why(l, p, nil))
			shows(t, text, map[bool]string{true: "`G150 ", false: "Average: "}[preset == "hareruya"])
			if count := (sandbox.Message{Content: text}).Elements(); count > 150 || count < 50 {
				t.Errorf("%s: %d Markdown elements", preset, count)
			}
		}
	}
}

func TestWhyExplainsMinGames(t *testing.T) {
	l := extremeLeague(t, 6, 3, "hareruya", "pairing=open", "min-games=3")
	rows := l.Standings().Rows
	shows(t, reader(t)(english.Why(l, rows[5].Entrant, rows[0].Entrant)), "unranked?", "A rank takes 3 games: ", "Decided by games: ")
}

func TestWhyRefusals(t *testing.T) {
	l := newLeague(t, 2, "swiss")
	refusesWith(t, "No result counts")(english.Why(l, l.Entrant(1), nil))
	l = fivePlayers(t)
	refusesWith(t, "two different players")(english.Why(l, l.Entrant(1), l.Entrant(1)))
	refusesWith(t, "You are not playing")(english.Why(l, nil, nil))
	refusesWith(t, "Zoe is not in the standings")(english.Why(l, l.Entrant(1), &league.Entrant{ID: 6, Member: league.Member{Name: "Zoe"}}))
}
