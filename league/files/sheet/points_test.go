package sheet

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"podium/league"
	"podium/league/progress"
	"podium/league/restore"
)

// totals lists the standings as "Ana 7", with what ranks them.
func totals(l *league.League) string {
	var rows []string
	for _, row := range l.Standings().Rows {
		rows = append(rows, fmt.Sprint(row.Entrant.Name, " ", row.Score))
	}
	return strings.Join(rows, ", ")
}

func under(t *testing.T, kind string) Options { return Options{Settings: new(settingsOf(t, kind))} }

func TestPointsSurviveAnExport(t *testing.T) {
	pods := rowsOf(",place,bonus,forfeit,reason", `
		1,1,Ana,,1,+1,, 1,1,Bo,,2,-4,, 1,1,Cy,,3,9,, 1,1,Dee,,3,,,
		2,1,Ana,loss,4,,, 2,1,Bo,draw,,,, 2,1,Cy,draw,,,, 2,1,Dee,draw,,'-1,,
		3,1,Ana,loss,,,yes, 3,1,Dee,win,,,yes, 3,,Bo,bye,,2,, 3,,Cy,missed,,,,
		1,,Dee,Points,,20,,=Hosting 0,,Ana,points,,-2,,`)
	wagered := rowsOf(",bonus", "1,1,Ana,win, 1,1,Bo,loss, 1,1,Cy,loss, 1,,Bo,points,1070 2,1,Ana,win, 2,1,Bo,loss, 2,1,Cy,loss,")
	for _, c := range []struct{ kind, file, want string }{
		{"casual", pods, "Dee 28, Cy 14, Bo 8, Ana 4"},
		{"casual bonus-cap=2 loss=-1 shared-places=lower", pods, "Dee 26, Bo 7, Cy 4, Ana 3"},
		{"casual count-best=1", pods, "Dee 24, Cy 11, Bo 6, Ana 3"},
		{"mmta rank-by=average", pods, "Dee 9, Cy 3.3333333333333335, Ana 2, Bo 2"},
		{"mmta rank-by=rating", pods, "Bo 1515, Ana 1498, Dee 1493, Cy 1493"},
		{"hareruya", wagered, "Bo 1860, Ana 1345, Cy 865"},
	} {
		o := under(t, c.kind+" last-tiebreak=entry")
		l := opened(t, c.file, o)
		if got := totals(l); got != c.want {
			t.Errorf("%s: got %s, want %s", c.kind, got, c.want)
		}
		text := written(t, WriteResults, l)
		if got := totals(adopted(t, mustRead(t, text, o), opening).League); got != totals(l) || strings.Contains(text, ",=") {
			t.Errorf("%s: %s comes back as %s from:\n%s", c.kind, totals(l), got, text)
		}
	}
}

func TestBadPointsAreRefusedByLineAndCause(t *testing.T) {
	const pod = "1,1,Bo,loss,, 1,1,Cy,loss,, "
	for _, c := range []struct{ kind, rows, want string }{
		{"casual", pod + "1,1,Ana,win,1.5,", `Line 4: bonus is "1.5"`},
		{"casual", pod + "1,1,Ana,win,2000000,", "from -1000000 to 1000000"},
		{"casual", pod + "1,1,Ana,win,,maybe", `forfeit is "maybe"`},
		{"casual", pod + "1,1,Ana,loss,,yes", "nobody won it"},
		{"casual", pod + "1,,Ana,missed,1,", "Ana has a bonus in a missed round"},
		{"casual", pod + "1,,Ana,points,,", "does not say how many"},
		{"casual", pod + "1,,,points,3,", "the row names none"},
		{"hareruya", pod + "1,1,Ana,win,1,", "hareruya preset has no use for"},
	} {
		wantRefusal(t, rowsOf(",bonus,forfeit", c.rows), under(t, c.kind), c.want)
	}
}

func TestAppendedPointsGoToTheirPlayersOnce(t *testing.T) {
	const first, second = "1,1,Ana,win, 1,1,Bo,loss, 1,,Bo,points,5 ", "2,1,Cy,win,2 2,1,Ana,loss, 2,,Cy,points,10"
	s := adopted(t, mustRead(t, rowsOf(",bonus", first), Options{}), opening)
	file := mustRead(t, rowsOf(",bonus", second+" "+first), Options{Settings: s.Settings()})
	err := progress.Apply(s.League, moderator, opening, func(e *league.Edit) error {
		_, err := restore.Append(e, file.Data, restore.AskAboutRepeats)
		return err
	})
	if got, want := totals(s.League), "Cy 15, Bo 5, Ana 3"; err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestPublishedRatings(t *testing.T) {
	root := os.Getenv("PODIUM_REFERENCE_DATA")
	if root == "" {
		t.Skip("PODIUM_REFERENCE_DATA is not set")
	}
	dir := filepath.Join(root, "circuits", "guildmaster-ratings")
	l := opened(t, contents(t, dir, "results.csv"), Options{Set: assignments("rank-by=rating rating-k=40 rating-scale=800")})
	got, want := byPlayer(t, written(t, WriteStandings, l)), byPlayer(t, contents(t, dir, "published.csv"))
	// The source seats one player twice in a game. Its note gives the ratings that differ without that.
	for player, rating := range map[string]float64{"11": 1901, "04": 1628, "01": 1595, "20": 1572, "18": 1557, "02": 1513, "17": 1490} {
		want["Player "+player]["rating"] = rating
	}
	for player, figures := range want {
		if got[player]["rating"] != figures["rating"] {
			t.Errorf("%s has %v, want %v", player, got[player]["rating"], figures["rating"])
		}
	}
}
