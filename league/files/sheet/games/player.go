package games

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"podium/league"
	"podium/league/phrase"
)

// spelling is the cells by which a row names its player.
type spelling struct {
	name, account, id string
	entry, seed       int
}

func named(name string) spelling { return spelling{name: name, entry: Blank, seed: Blank} }

// Player is one spelling of a player. Several may be the same person.
type Player struct {
	At          Spot // of first appearance
	Name        string
	Key         string // the name, however it was typed
	Account     string // what the file gives as a Discord id
	ID          string // the id on another platform
	Entry, Seed int    // or Blank
	StandIn     bool   // a placeholder, which may fill any number of seats

	nobody bool // BYE, or a dash in an unused seat
	bye    bool
}

// Nobody reports whether the spelling is that of a bye or an unused seat, which no game keeps.
func (p *Player) Nobody() bool { return p.nobody }

var (
	placeholder = regexp.MustCompile(`^\(?(guest|stranger|rando|random|visitor|unknown|anon|anonymous|placeholder|\?+)( ?player)?( ?#?\d{1,2})?\)?$`)
	byeName     = regexp.MustCompile(`^[-*(\[< ]*(byes?|freilos|spielfrei|descansa|descanso|exempte?|riposo|folga)( ?\d| round| week)?[-*)\]>. ]*$`)
	unusedSeat  = regexp.MustCompile(`^(-*|n/a|none|null|nan|tbd|\(?(empty|no opponent)\)?)$`)
	absence     = regexp.MustCompile(`^\(?(drop(ped)?|no[ -]?show|forfeit|walkover|libre)\)?$`)
	errorValue  = regexp.MustCompile(`^#(value!|ref!|n/a|name\?|div/0!|num!|null!|spill!|calc!|error!)$`)
)

func (r *Results) player(at Spot, spelt spelling) (*Player, *BadRow) {
	if p := r.players[spelt]; p != nil {
		return p, nil
	}
	p := &Player{At: at, Name: phrase.OneLine(Unescape(spelt.name)), Account: strings.Trim(spelt.account, `'="<@!>`), ID: spelt.id,
		Entry: spelt.entry, Seed: spelt.seed}
	if utf8.RuneCountInString(p.Name) > league.MaxNameLength {
		return nil, at.Fault("the name \"%s\" is longer than %s characters.", excerpt(p.Name), league.MaxNameLength)
	}
	p.Key = phrase.Plain(p.Name)
	_, isScore := readScore(p.Key)
	switch identified := p.Account != "" || p.ID != ""; {
	case p.Name == "":
		p.nobody = true
	case identified: // a real person, whatever they call themselves
	case errorValue.MatchString(p.Key):
		return nil, at.Fault("%s is a spreadsheet's error, and not a player.", p.Name)
	case byeName.MatchString(p.Key):
		p.nobody, p.bye = true, true
	case placeholder.MatchString(p.Key):
		p.StandIn = true
	case r.Native:
	case isScore:
		return nil, at.Fault("\"%s\" is a score, where a player should be.", p.Name)
	case absence.MatchString(p.Key):
		return nil, at.Fault("\"%s\" stands where a player should be. Write their name, or BYE.", p.Name)
	default:
		p.nobody = unusedSeat.MatchString(p.Key)
	}
	if r.players == nil {
		r.players = map[spelling]*Player{}
	}
	// The cells are parts of their row's text, which they would keep in memory.
	spelt.name, spelt.account, spelt.id = strings.Clone(spelt.name), strings.Clone(spelt.account), strings.Clone(spelt.id)
	r.players[spelt], r.Players = p, append(r.Players, p)
	return p, nil
}

// A cell also starts after a semicolon, where a spreadsheet's locale splits on those.
const formulaSigns, cellStart = "=+@＝＋－＠-", `(^|;[ "]*)`

var (
	formula        = regexp.MustCompile(cellStart + `('*[` + formulaSigns + `])`)
	escapedFormula = regexp.MustCompile(cellStart + `'('*[` + formulaSigns + `])`)
)

// Escape keeps a spreadsheet from running text as a formula. Apostrophes that the text
// already has before the sign get one more, so that Unescape can always take one off.
func Escape(text string) string {
	if !strings.ContainsAny(text, formulaSigns) {
		return text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}

// Unescape takes back what Escape did.
func Unescape(text string) string {
	if !strings.Contains(text, "'") {
		return text
	}
	return escapedFormula.ReplaceAllString(text, "$1$2")
}

// deckName is a deck as a league can keep it. A whole decklist is no name, and is left out.
func deckName(cell string) string {
	if utf8.RuneCountInString(cell) > league.MaxDeckLength || strings.HasPrefix(cell, "#") && errorValue.MatchString(phrase.Plain(cell)) {
		return ""
	}
	return strings.Clone(phrase.OneLine(Unescape(cell)))
}

// listSeparators are in order of strength: "Lee, Ana; Ray, Ben" is two players.
var listSeparators = []*regexp.Regexp{
	regexp.MustCompile(`\n`), regexp.MustCompile(`;`), regexp.MustCompile(`\|`), regexp.MustCompile(`(?i) vs?\.? `), regexp.MustCompile(`>`),
	regexp.MustCompile(`,( and | & )?`), regexp.MustCompile(`/`), regexp.MustCompile(` (&|\+|-|and) `),
}

// mostListed is enough names to tell that a table has too many.
const mostListed = 2 * league.MaxSeats

// splitNames reads a cell that lists players.
func splitNames(cell string) []string {
	for _, separator := range listSeparators {
		if names := separator.Split(cell, mostListed); len(names) > 1 {
			return names
		}
	}
	return []string{cell}
}
