package games

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// role is what a column holds.
type role uint8

const (
	unused role = iota

	// Who played.
	player
	opponent
	winner
	loser
	order // players in finishing order

	// What belongs to one player.
	wins
	place
	result
	points
	deck
	playerID
	account

	// What belongs to the game.
	score  // 2-1; a player's wins if it is marked as theirs; points in a final table
	games  // the same, but games played in a final table
	record // 2-1-0
	losses
	draws
	status
	rank
	round
	table
	game
	date
	event
	stage
	givenName
	familyName

	// Only in Podium's own file.
	phase
	entry
	seed
	bracketStyle
	group
	preset
	freshTable
	bonus
	forfeit
	reason

	roles
)

// vocabulary lists the headings of each role, without case, accents or anything between their words.
// Where a file has two for one role, the earlier wins. A heading may also say whose it is: see readHeading.
var vocabulary = map[role]string{
	player: `player players name displayname fullname playername participant participants competitor pilot owner user username
		nickname nick handle profile seat p pl person member j spieler joueur jugador jogador giocatore nombre nome nom`,
	opponent: `opponent opponents opp oppo against versus vs rival otherplayers gegner adversaire oponente adversario avversario`,
	winner:   `winner winners winning matchwinner gamewinner podwinner tablewinner victor whowon wonby iswinner sieger gewinner gagnant vainqueur ganador vencedor vincitore`,
	loser:    `loser losers losing matchloser defeated verlierer perdant perdedor perdente`,
	order:    `finishingorder finishorder finalorder`,

	wins:     `matchwins matcheswon wins win w won gamewins gameswon gw victories victory siege victoires victorias vitorias vittorie`,
	place:    `place placement placing finish finished finishingplace finishposition finishingposition finalplace finalposition platz puesto lugar`,
	result:   `result results matchresult gameresult outcome winloss wl ergebnis resultat resultado risultato`,
	points:   `totalpoints leaguepoints points matchpoints pts punkte puntos pontos punti total mp`,
	deck:     `deck deckname commander commanders archetype deckarchetype general cmdr decklistname decklist mazo mazzo baralho`,
	playerID: `id`,
	account:  `discordid`,

	score:  `score scores matchscore gamescore finalscore totalscore marcador placar punteggio`,
	games:  `games`,
	record: `record matchrecord wld wlt wdl matchwld matchwlt`,
	losses: `matchlosses matcheslost losses loss l lost gamelosses gameslost defeats niederlagen defaites derrotas sconfitte`,
	draws:  `matchdraws matchesdrawn draws draw d drawn ties tie t isdraw gamedraws gamesdrawn drawngames unentschieden empates pareggi`,
	status: `status matchstatus`,
	rank:   `rank ranking standing finalrank position pos rang posicion posicao posizione`,

	round: `round rounds rd rnd runde ronde ronda rodada turno`,
	table: `table tbl pod tisch mesa tavolo`,
	game:  `game match pairing matchup spiel partie partida partita`,
	date:  `date gamedate matchdate dateplayed playedon playedat eventdate datetime timestamp datum fecha data`,
	event: `week wk matchday gameweek event eventname tournament tournamentname session night day season woche semaine semana jornada`,
	stage: `stage phase`,

	givenName:  `firstname givenname`,
	familyName: `lastname surname familyname`,
}

// numberWords may follow what is numbered, as in "Round No." and "game_id".
var numberWords = []string{"id", "no", "nr", "num", "number"}

// seatMarks say which seat a column is for, as in "P2 Wins" and "Deck B".
var seatMarks = []string{"1 one a home my", "2 two b away", "3 three c", "4 four d", "5 five e", "6 six f", "7 seven", "8 eight"}

var ordinals = []string{"1st first", "2nd second runnerup", "3rd third", "4th fourth", "5th fifth", "6th sixth", "7th seventh",
	"8th eighth"}

// ownHeadings are those of Podium's results.csv.
var ownHeadings = [roles]string{
	round: "round", table: "table", player: "player", result: "result", wins: "game_wins", draws: "game_draws", account: "player_id",
	phase: "phase", stage: "stage", entry: "entry_order", seed: "playoff_seed", bracketStyle: "bracket", place: "place", deck: "deck", date: "date",
	bonus: "bonus", forfeit: "forfeit", reason: "reason", group: "group", preset: "preset", freshTable: "fresh_table",
}

func ownRole(heading string) role {
	heading = squeezed(heading)
	return role(max(0, slices.IndexFunc(ownHeadings[:], func(own string) bool { return strings.ReplaceAll(own, "_", "") == heading })))
}

type term struct {
	role     role
	priority int // lower is better
}

var terms = func() map[string]term {
	terms := map[string]term{}
	for role, words := range vocabulary {
		for i, word := range strings.Fields(words) {
			terms[word] = term{role, i}
		}
	}
	return terms
}()

// column is what a heading says of the cells below it.
type column struct {
	term
	at      int    // from 1
	heading string // as written
	owner   owner
	plural  bool // of a heading such as "Players"
	ordinal bool // of one such as "First player", who may only be the one who began
	ticks   bool // its cells say yes or no to whether the first player won
	aside   bool // of another table on the same sheet
}

// owner is whose a column is: "Loser 2", "P1", "Opponent". The zero owner is nobody in particular.
type owner struct {
	side   role
	number int
}

func (r role) names() bool { return r >= player && r <= order }

// words splits a heading at marks, spaces, digits and capitals, and takes off its accents.
func words(heading string) []string {
	const longest = 100
	var spaced strings.Builder
	last := ' '
	for _, r := range norm.NFKD.String(heading[:min(len(heading), longest)]) {
		switch {
		case unicode.In(r, unicode.Mn, unicode.Cf):
			continue
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			r = ' '
		case unicode.IsDigit(r) != unicode.IsDigit(last), unicode.IsUpper(r) && unicode.IsLower(last):
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.Fields(spaced.String())
}

func squeezed(heading string) string { return strings.Join(words(heading), "") }

func numberIn(marks []string, word string) int {
	return 1 + slices.IndexFunc(marks, func(list string) bool { return slices.Contains(strings.Fields(list), word) })
}

// readHeading looks a heading up whole, and then as an owner and what is theirs.
func readHeading(heading string) column {
	c := column{heading: heading}
	if strings.ContainsAny(heading, "%％") { // "GW%" is no count of games
		return c
	}
	parts := slices.DeleteFunc(words(heading), func(word string) bool { return word == "you" || word == "your" }) // as a form asks
	whole := strings.Join(parts, "")
	c.plural = strings.HasSuffix(whole, "s")
	c.term = terms[whole]
	if c.role == playerID { // a bare id could be anything's
		c.role = unused
	}
	if c.role != unused {
		return c
	}
	for _, suffix := range numberWords {
		if t := terms[strings.TrimSuffix(whole, suffix)]; t.role >= round && t.role <= event {
			c.term = t
			return c
		}
	}
	for n, list := range ordinals {
		for _, ordinal := range strings.Fields(list) {
			if rest, found := strings.CutPrefix(whole, ordinal); found && (rest == "" || terms[rest].role == place) {
				c.role, c.owner = order, owner{order, n + 1}
				return c
			}
		}
	}
	var rest string
	for _, word := range parts {
		t, mark, ordinal := terms[word], numberIn(seatMarks, word), numberIn(ordinals, word)
		switch {
		case word == "s", word == "of": // as in "Opponent's deck"
		case c.owner.number == 0 && mark+ordinal > 0:
			c.owner.number, c.ordinal = mark+ordinal, ordinal > 0
			if word == "home" || word == "away" {
				c.owner.side = max(c.owner.side, player)
			}
		case t.role.names():
			c.owner.side, c.priority = max(c.owner.side, t.role), c.priority+t.priority
		default:
			rest += word
		}
	}
	theirs := terms[rest]
	switch {
	case rest == "":
		c.role = c.owner.side
	case theirs.role == score, theirs.role == games:
		c.term = term{wins, len(terms) + theirs.priority}
	case theirs.role == playerID && c.owner.side == unused:
	case theirs.role >= wins && theirs.role <= account:
		c.term = theirs
	}
	return c
}
