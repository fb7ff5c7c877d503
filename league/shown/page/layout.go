package page

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language"

	"podium/league/phrase"
)

var (
	//go:embed templates/*.html
	templates embed.FS
	//go:embed templates/*.css
	styles embed.FS
)

// indentation is that of the sources, which would be repeated for each of hundreds of rows.
var indentation = regexp.MustCompile(`\r?\n\s*`)

var style = sync.OnceValue(func() string { return joined(styles) })

func joined(files embed.FS) string {
	var all strings.Builder
	entries, _ := files.ReadDir("templates") // they are compiled in
	for _, entry := range entries {
		text, _ := files.ReadFile("templates/" + entry.Name())
		all.Write(indentation.ReplaceAll(text, nil))
	}
	return all.String()
}

// Policy is the content security policy of every page: its own style sheet and icon, and nothing else.
func Policy() string {
	hash := sha256.Sum256([]byte(style()))
	return "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'; img-src data:; base-uri 'none'; form-action 'none'"
}

// labels are the words that the templates ask for, listed here so that they are translated with the rest.
var labels = []phrase.Phrase{
	phrase.Say("Sections"), phrase.Say("Playoff"), phrase.Say("Standings"), phrase.Say("Results"), phrase.Say("Events"),
	phrase.Say("Statistics"), phrase.Say("Rules"), phrase.Say("Made with Podium"), phrase.Say("Champion"), phrase.Say("Leaders"),
	phrase.Say("Rank"), phrase.Say("Player"), phrase.Say("Dropped"), phrase.Say("Why?"), phrase.Say("To be decided"),
	phrase.Say("Rank after each round"), phrase.Say("Round"), phrase.Say("Won"), phrase.Say("Games"),
}

var (
	layoutsLock sync.Mutex
	layouts     = map[language.Tag]*template.Template{}
)

// layoutIn returns the templates for a printer's language, which are parsed when they are first needed.
func layoutIn(printer phrase.Printer) *template.Template {
	layoutsLock.Lock()
	defer layoutsLock.Unlock()
	if layouts[printer.Language] == nil {
		layouts[printer.Language] = template.Must(template.New("").Funcs(template.FuncMap{
			"say":      func(p phrase.Phrase) template.HTML { return say(printer, p) },
			"lines":    func(all []phrase.Phrase) template.HTML { return lines(printer, all) },
			"plain":    func(p phrase.Phrase) string { return Plain(printer, p) },
			"label":    func(english string) (string, error) { return label(printer, english) },
			"language": printer.Tag().String,
			"policy":   Policy,
			"style":    func() template.CSS { return template.CSS(style()) },
		}).Parse(joined(templates)))
	}
	return layouts[printer.Language]
}

func label(printer phrase.Printer, english string) (string, error) {
	at := slices.IndexFunc(labels, func(p phrase.Phrase) bool { return p.Format == english })
	if at < 0 {
		return "", fmt.Errorf("%q is not among the labels", english)
	}
	return printer.Text(labels[at]), nil
}
