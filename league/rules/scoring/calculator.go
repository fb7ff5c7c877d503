package scoring

// Record is a player's matches and games as typed into the calculator. No count may be negative.
type Record struct {
	Wins, Losses, Draws             int // a bye is a win
	GameWins, GameLosses, GameDraws int
}

// Percentages is the calculator's answer. A term's Opponent and Round are both the
// position of that opponent's record.
type Percentages struct {
	MW, OMW, GW, OGW Working
}

// Calculate gives a player's four percentages without a league. Of the rules it reads
// the points, the floor and the table size.
func Calculate(rules Rules, own Record, opponents []Record) Percentages {
	player := len(opponents)
	t := newTally(player+1, rules)
	t.records[player] = own.totals(rules)
	for i, opponent := range opponents {
		t.records[i] = opponent.totals(rules)
		t.history[player] = append(t.history[player], meeting{round: int32(i), opponent: int32(i)})
	}
	explain := func(key string) Working { return t.explain(*define(key), player) }
	return Percentages{MW: explain("mwp"), OMW: explain("omw"), GW: explain("gw"), OGW: explain("ogw")}
}

func (r Record) totals(rules Rules) record {
	totals := record{
		points:   int64(r.Wins*rules.Win + r.Draws*rules.Draw + r.Losses*rules.Loss),
		possible: int64((r.Wins + r.Draws + r.Losses) * rules.Win),
	}
	totals.addGames(r.GameWins, r.GameDraws, r.GameWins+r.GameLosses+r.GameDraws)
	return totals
}
