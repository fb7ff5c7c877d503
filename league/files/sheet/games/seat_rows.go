package games

import (
	"slices"
	"strings"
	"unicode/utf8"

	"podium/league"
	"podium/league/phrase"
	"podium/league/rules/bracket"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
)

// tableKey is what the rows of one game share.
type tableKey struct {
	event, day, game, label string
	stage                   Stage
	round, number           int
}

// seatRowsState gathers rows, which may come in any order, into games.
type seatRowsState struct {
	tables map[tableKey]*Game
	phases map[tableKey]namedPhase // by stage and round
	last   *Game
	// adrift is the table of a row with no usable round. The games on either side of it may be missing a seat.
	adrift *string
}

type namedPhase struct {
	cell, name string
	line       int
}

func (r *reader) readSeatRow() {
	if r.tables == nil {
		r.tables, r.phases = map[tableKey]*Game{}, map[tableKey]namedPhase{}
	}
	at := &r.layout.seats[0].at
	s := r.seat(at, r.cell(at[player]))
	if r.native && strings.EqualFold(r.cell(at[result]), ByHand) {
		r.readAward(s.Player)
		return
	}
	r.readFigures(&s, at)
	s.Bonus = r.readBonus(scoring.MaxBonus)
	if s.Player != nil && s.Player.nobody && !s.Player.bye {
		r.fail("the row has no player.")
	}
	placed := r.newGame
	if r.native {
		placed = r.newOwnGame
	} else if s.Player != nil {
		r.readWinnerMark(&s)
	}
	g := r.gameOf(placed(), s)
	if g == nil {
		return
	}
	if n := r.number(at[draws], 0, league.MaxGameWins); n != Blank {
		if g.Draws != Blank && g.Draws != n && len(g.Seats) == 1 && r.native {
			r.fail("game_draws is %s, but %s for the opponent on line %s.", n, g.Draws, g.Seats[0].Line)
		}
		g.Draws = max(g.Draws, n)
	}
	r.noteRemark(g)
	g.Forfeit = r.readForfeit() || g.Forfeit
	g.bad = g.bad || r.fault != nil
	if s.Player != nil {
		g.Seats = append(g.Seats, s)
	}
}

// newOwnGame places a row of Podium's own file, which leaves nothing to the rows above it. It is nil if it cannot.
func (r *reader) newOwnGame() *Game {
	g := &Game{At: r.spot(), Draws: Blank, Day: r.day(), Table: strings.Clone(r.cell(r.at[table])),
		Round: r.number(r.at[round], 1, league.MaxCounter)}
	text := r.cell(r.at[stage])
	in := slices.IndexFunc(stageNames, func(name string) bool {
		return text == "" || strings.EqualFold(text, name) || strings.TrimSuffix(keyword(text), "s") == strings.TrimSuffix(name, "s")
	})
	switch {
	case g.Round == Blank:
		r.fail("the row has no round. Every row needs its own, so cells cannot be merged.")
		return nil
	case in < 0:
		r.fail("\"%s\" is not a stage. Write swiss, open or playoff, or nothing for swiss.", excerpt(text))
		return nil
	}
	g.Stage = Stage(in)
	if cell := r.cell(r.at[bracketStyle]); cell != "" && bracket.Sizes(bracket.Style(keyword(cell))) != nil {
		r.Bracket = bracket.Style(keyword(cell))
	}
	r.readPhase(tableKey{stage: g.Stage, round: g.Round})
	r.readDivision(g)
	return g
}

// readDivision takes a row's group, and how its phase is scored.
func (r *reader) readDivision(g *Game) {
	var known bool
	if cell := r.cell(r.at[group]); cell != "" {
		g.Group, known = league.ReadGroup(cell)
		if !known {
			r.fail("\"%s\" is not a group. Write a letter, such as B.", excerpt(cell))
		}
	}
	if at := slices.Index(settings.Presets(), settings.Preset(keyword(r.cell(r.at[preset])))); at >= 0 {
		g.Preset = settings.Presets()[at]
	} else if cell := r.cell(r.at[preset]); cell != "" {
		r.fail("there is no preset called \"%s\".", excerpt(cell))
	}
	g.Fresh, _ = readFlag(r.cell(r.at[freshTable]))
}

// readPhase holds the rows of a round to one phase, where they name one.
func (r *reader) readPhase(key tableKey) {
	cell, known := r.cell(r.at[phase]), r.phases[key]
	if cell == "" || cell == known.cell {
		return
	}
	switch name := phrase.OneLine(Unescape(cell)); {
	case utf8.RuneCountInString(name) > league.MaxNameLength:
		r.fail("the phase \"%s\" has a name longer than %s characters.", excerpt(name), league.MaxNameLength)
	case known.name == "":
		r.phases[key] = namedPhase{strings.Clone(cell), strings.Clone(name), r.line}
	case phrase.Plain(name) != phrase.Plain(known.name):
		r.fail("round %s is in the phase %s here, but in %s on line %s.", key.round, name, known.name, known.line)
	}
}

// readWinnerMark takes a winner column that has a tick, or the winner's name on every row of the game.
func (r *reader) readWinnerMark(s *Seat) {
	cell := r.cell(r.at[winner])
	won, isFlag := readFlag(cell)
	outcome, isWord := readOutcome(cell)
	switch {
	case cell == "", isUnreported(cell):
		return
	case phrase.Plain(cell) == s.Player.Key:
		outcome = scoring.Win
	case isFlag:
		outcome = winIf(won)
	case !isWord:
		outcome = scoring.Loss
	}
	if s.Outcome == scoring.Unsettled {
		s.Outcome = outcome
	} else if (s.Outcome == scoring.Win) != (outcome == scoring.Win) && s.Outcome != scoring.Bye {
		r.fail("the row's columns disagree on who won.")
	}
}

// gameOf finds the game that a row belongs to, which is the row's own if no earlier row began it.
func (r *reader) gameOf(own *Game, s Seat) *Game {
	label := r.cell(r.at[table])
	if own == nil {
		r.adrift = new(strings.Clone(label))
		if r.last != nil && (label == "" || label == r.last.Table) {
			r.last.bad = true
		}
		return nil
	}
	key := tableKey{event: own.Event, game: strings.Clone(r.cell(r.at[game])), stage: own.Stage, round: own.Round}
	if number, ok := Number(label, "table"); ok {
		key.number = number
	} else if key.label = phrase.Plain(label); label == "" {
		key.number = Blank
	}
	if !r.native {
		key.day = own.Day
	}
	unlabelled := label == "" && key.game == ""
	g := r.tables[key]
	switch {
	case s.SatOut() && unlabelled, s.Outcome == scoring.Bye && own.Stage != InPlayoff:
		r.Games = append(r.Games, own)
		return own
	case unlabelled && !r.native && r.at[table]+r.at[game] != 0 && r.last != nil && r.last.Round == own.Round: // under merged cells
		g = r.last
	case g == nil:
		g, r.tables[key], r.Games = own, own, append(r.Games, own)
	}
	if r.adrift != nil && *r.adrift == label {
		g.bad = true
	}
	r.last, r.adrift = g, nil
	return g
}

// closeTables finishes the games once all their rows are in.
func (r *reader) closeTables(all []*Game) (played []*Game) {
	for _, g := range all {
		if g.bad {
			continue
		}
		g.Phase = r.phases[tableKey{stage: g.Stage, round: g.Round}].name
		if r.native {
			g.byPlaces()
		} else {
			g.conclude()
		}
		if fault := r.withoutNobodies(g); fault != nil {
			r.Bad = append(r.Bad, *fault)
			continue
		}
		byes, missed := count(g.Seats, func(s Seat) bool { return s.Outcome == scoring.Bye }), count(g.Seats, func(s Seat) bool {
			return s.Outcome == scoring.Missed
		})
		// Byes and missed rounds may share a label such as "-". A playoff pod that only one player came to is a table.
		if byes+missed == len(g.Seats) && (byes != 1 || missed == 0) {
			played = append(played, g.alone()...)
			continue
		}
		played = append(played, g)
	}
	if !r.native {
		r.settleWinnerless(played)
	}
	return played
}
