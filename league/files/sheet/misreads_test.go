package sheet

import (
	"strings"
	"testing"
)

func TestStandingsAsPlatformsPrintThem(t *testing.T) {
	const head, won = "rank,player,points,wins,losses,draws,byes,status\n", "1,Ana,10,3,0,1,0,Champion // 2,Ben,6,2,2,0,0,"
	for rows, want := range map[string]string{
		"Rank,Name,Points,W/L/D,OMW%,GW%,OGW% // 1,Ana,10,3/0/1,55.5%,85.7%,50% // 2,Ben,6,2/2/0,66%,60%,55%": won,
		"Rank,Player,Points,Record,Win % // 1.,Ana,10,3-0-1,75 // 2.,Ben,6,2-2 drop,50":                       won,
		"Rank,Player,W-D-L,Points // 1,Ana,3-1-0,10 // 2,Ben,2-0-2,6":                                         won,
		"Player,MP,W,L,D,Score // Ana,4,3,0,1,10 // Ben,4,2,2,0,6":                                            won,
		"Player,MP,W,L,D // Ana,10,3,0,1 // Ben,6,2,2,0":                                                      won,
		"Player,W,L,D,Points,Bonus,Total // Ana,3,0,1,7,3,10 // Ben,2,2,0,4,2,6":                              won,
		"Rank,Player,W,L,D,Points,Opp Points,Opp Wins // 1,Ana,3,0,1,10,12,4 // 2,Ben,2,2,0,6,15,5":           won,
		"Rank,Player,1st,2nd,Record,Points // 1,Ana,3,1,3-0-1,10 // 2,Ben,2,2,2-2,6":                          won,
		"Place,Player,Points,OMW,GW // 1,Ana,9,50,100 // 2,Ben,6,66,67":                                       "1,Ana,9,0,0,0,0,Champion // 2,Ben,6,0,0,0,0,",
		"Place,Player,Matches Won,Games Won,Games Lost // 1,Ana,3,6,1 // 2,Ben,2,5,3":                         "1,Ana,9,3,0,0,0,Champion // 2,Ben,6,2,0,0,0,",
		"Place,Player // 1st,A // 2nd,B // 3rd-4th,C // 3rd-4th,D // Top 8,E":                                 "1,A,0,0,0,0,0,Champion // 2,B,0,0,0,0,0, // 3,C,0,0,0,0,0, // 3,D,0,0,0,0,0, // 5,E,0,0,0,0,0,",
	} {
		if got := written(t, WriteStandings, adopted(t, mustRead(t, lines(rows), Options{}), opening).League); got != head+lines(want) {
			t.Errorf("%s\n%s", rows, got)
		}
	}
	shared := adopted(t, mustRead(t, lines("Rank,Player,Points // T1,Ana,9 // T1,Ben,9"), Options{}), opening).League
	if got := written(t, WriteStandings, shared); strings.Contains(got, "Champion") {
		t.Errorf("one of two who share first place is crowned:\n%s", got)
	}
}

func TestOtherWaysToWriteAMatch(t *testing.T) {
	const two = "Ana:w Ben:l, Ana:l Cy:w"
	for rows, want := range map[string]string{
		"Player,Opponent,Won? // Ana,Ben,yes // Ana,Cy,no":                                             two,
		"Player 1,Player 2,P1 Win // Ana,Ben,1 // Ana,Cy,0":                                            two,
		"Player,Opponent,Winner // Ana,Ben,TRUE // Ana,Cy,FALSE":                                       two,
		"Player 1,Player 2,Loser // Ana,Ben,Ben // Ana,Cy,Ana":                                         two,
		"Round,P1,P2,Winner // 1,Ana,Ben,Ana // Top 2 - Finals,Ana,Ben,Ben":                            "R1 Ana:w Ben:l, playoff Ana:l Ben:w",
		"Home,Away,Winner // Ana,Ben,Home // Ana,Cy,away":                                              two,
		"p1_id,p1_name,p2_id,p2_name,winner_id // 2,Ana,1,Ben,2 // 2,Ana,3,Cy,3":                       two,
		"Winner,Other players // Ana,Ben; Cy":                                                          "Ana:w Ben:l Cy:l",
		"P1,P2,Result // Ana,Ben,½-½ // Ana,Cy,0.5-0.5 // Ben,Cy,1/2-1/2 // Ed,,Awarded Bye":           "Ana:d Ben:d, Ana:d Cy:d, Ben:d Cy:d, Ed:b",
		"Match,Result // Ana vs Ben,2-1 // Cy vs Spielfrei,2-0":                                        "Ana:w2 Ben:l1, Cy:b",
		"Winner,Loser // Ana,Ben //  // Player,Points // Ana,3 // Ben,0 //  // Winner,Loser // Cy,Ana": "Ana:w Ben:l, Cy:w Ana:l",
		"P1,P2,Winner // January 8 // Group B // Ana,Ben,Ana // Playoffs // Ana,Ben,Ben":               "Ana:w Ben:l, playoff Ana:l Ben:w",
		"Type,Round,P1,P2,Winner // Swiss,1,Ana,Ben,Ana // Playoff,2,Ana,Ben,Ben":                      "R1 Ana:w Ben:l, playoff Ana:l Ben:w",
		"Round,P1,P2,Winner // 1,A,B,A // 1,C,D,C // 3rd place match,B,D,D // Finale,A,C,C":            "R1 A:w B:l, R1 C:w D:l, playoff B:l D:w, playoff A:l C:w",
	} {
		wantStory(t, rows, Options{}, want)
	}
}

func TestLookalikesAreNotReadAsResults(t *testing.T) {
	for rows, why := range map[string]string{
		"Table,Player,Points,Opponent,Points // 1,Ana,6,Ben,6 // 2,Cy,4,Di,3":         "before the match",
		"Pod,Player,Wins,Losses // 1,Ana,3,0 // 1,Ben,2,1 // 1,Cy,1,2 // 1,Di,0,3":    "standings of several",
		"Round,Game,P1,P2,Winner // 1,1,A,B,A // 1,2,B,A,A // 1,1,C,D,D // 1,2,C,D,D": "single games",
		"P1,P2,Winner // Ana,Ben,0 // Ana,Cy,1":                                       "which player a 1 is",
		"Round,Player,Opponent,Result // 1,Ana,Ben,2-0 // 2,Ana,No Show,2-0":          "stands where a player should be",
		"P1 ID,P1,P2 ID,P2,Winner // 3,Ana,4,Cy,Ana // 2,Ben,1,Di,2":                  "the id of one player and the seat of another",
		"Rank,Player,Event 1,Event 2,Best // 1,Ana,9,6,9 // 2,Ben,6,3,6":              "holds the points",
		"Winners,Losers // Ana & Ben,Cy & Di":                                         "several winners",
		"Platz;Spieler;Punkte // 1;Ana;1.250 // 2;Ben;980":                            "no mark between thousands",
	} {
		wantRefusal(t, lines(rows), Options{}, why)
	}
}
