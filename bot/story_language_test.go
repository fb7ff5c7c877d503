package bot_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/language"

	"podium"
	"podium/bot/discord"
	"podium/bot/rig"
	"podium/bot/sandbox"
	"podium/bot/view"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/rules/scoring"
	"podium/league/rules/settings"
	"podium/league/shown/circuit"
)

// madeUp is English spelt in Armenian letters. Whatever the bot sends in Latin letters has therefore not been translated.
// The sandbox holds what the bot sent, and a story reads it through inEnglish.
var madeUp = phrase.Printer{Language: language.MustParse("en-XA"), Translate: func(format string) string {
	return formatPart.ReplaceAllStringFunc(format, func(part string) string {
		if strings.ContainsAny(part, "%<:") {
			return part
		}
		return strings.Map(func(r rune) rune { return shift(shift(r, 'a', madeUpLower), 'A', madeUpUpper) }, part)
	})
}}

// formatPart matches a placeholder, a timestamp, the scheme of a link or a word.
var formatPart = regexp.MustCompile(`%(\[\d+\])?s|<t:[^>]*>|https?://|[A-Za-z]+`)

const madeUpLower, madeUpUpper = 'ա', 'Ա'

// shift moves a letter from the alphabet that begins at one rune to the alphabet that begins at another.
func shift(r, from, to rune) rune {
	if r >= from && r < from+26 {
		return r - from + to
	}
	return r
}

// inEnglish undoes madeUp.
func inEnglish(text string) string {
	return strings.Map(func(r rune) rune { return shift(shift(r, madeUpLower, 'a'), madeUpUpper, 'A') }, text)
}

// proofreader finds English in what the bot sends. It lets through what users have typed so far, and the keywords.
type proofreader struct {
	sync.Mutex
	usersWords map[string]bool
	leftovers  map[string]string // the first line in which each run of English was seen
}

func newProofreader() *proofreader {
	return &proofreader{usersWords: map[string]bool{}, leftovers: map[string]string{}}
}

// watch has the proofreader see every request that a sandbox gets.
func (p *proofreader) watch(config *sandbox.Config) {
	validate := config.Validate
	config.Validate = func(route string, body []byte) error {
		var decoded any
		if route != string(sandbox.RegisterCommands) && json.Unmarshal(body, &decoded) == nil {
			p.readJSON("", "", decoded)
		}
		if validate == nil {
			return nil
		}
		return validate(route, body)
	}
}

var (
	latinWord = regexp.MustCompile(`[A-Za-z]+(-[A-Za-z]+)*…?`)
	// notWords matches Discord's markup, links, the names of time zones and the channel that every server begins with.
	notWords = regexp.MustCompile(`<t:-?\d+(:\w)?>|https?://\S+|\bUTC\b|#league\b|` +
		`\b(Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific)(/[\w-]+)+`)
	// storedNames matches the names that Podium gives to things. They are kept with the league, as names that users give are.
	storedNames = regexp.MustCompile(`\b(Podium|Main|Top \d+|[A-H]|First blood|Elimination|Play of the game)\b|Former playe(r|…)`)
	// pageCode matches all of a page that is not read, and pageLabel the attributes that are.
	pageCode  = regexp.MustCompile(`(?s)<style.*?</style>|<script.*?</script>|<[^>]*>`)
	pageLabel = regexp.MustCompile(` (?:title|alt|aria-label|placeholder|data-label)="([^"]*)"`)
)

// allow notes users' text. The bot may quote it in lower case, or cut short.
func (p *proofreader) allow(texts ...string) {
	p.Lock()
	defer p.Unlock()
	for _, text := range texts {
		for _, word := range latinWord.FindAllString(text, -1) {
			for _, part := range append(strings.Split(word, "-"), word) {
				p.usersWords[part], p.usersWords[strings.ToLower(part)] = true, true
			}
		}
	}
}

// allowCommand notes the values of a typed command, and its files. With a file come the words of the columns option.
func (p *proofreader) allowCommand(typed string, files ...sandbox.File) {
	p.allow(vocabulary().commandSyntax.ReplaceAllString(typed, " "))
	for _, file := range files {
		p.allow(file.Name, string(file.Data))
		for _, column := range games.ColumnWords {
			p.allow(column.Word)
		}
	}
}

// readJSON reads the strings of a request that Discord shows. key is the name of a value, and parent that of what holds it.
func (p *proofreader) readJSON(parent, key string, value any) {
	switch value := value.(type) {
	case map[string]any:
		if typed, isText := value["value"].(string); isText && key == "choices" { // a suggestion may show the words that it types
			value["name"] = strings.TrimPrefix(fmt.Sprint(value["name"]), typed)
		}
		for name, inner := range value {
			p.readJSON(key, name, inner)
		}
	case []any:
		for _, inner := range value {
			p.readJSON(parent, key, inner)
		}
	case string:
		shown := slices.Contains([]string{"content", "title", "description", "name", "text", "label", "placeholder"}, key)
		if shown || key == "value" && parent != "choices" && parent != "options" {
			p.read(value)
		}
	}
}

func (p *proofreader) readPage(page string) {
	for _, label := range pageLabel.FindAllStringSubmatch(page, -1) {
		p.read(html.UnescapeString(label[1]))
	}
	p.read(html.UnescapeString(pageCode.ReplaceAllString(page, "\n")))
}

func (p *proofreader) read(text string) {
	p.Lock()
	defer p.Unlock()
	for line := range strings.Lines(text) {
		bare := notWords.ReplaceAllString(strings.ReplaceAll(line, `\`, ""), " ")
		bare = storedNames.ReplaceAllString(bare, " ")
		if !latinWord.MatchString(bare) {
			continue
		}
		words := latinWord.FindAllString(vocabulary().commandSyntax.ReplaceAllString(bare, " "), -1)
		if english := strings.Join(slices.DeleteFunc(words, p.allows), " "); english != "" && p.leftovers[english] == "" {
			p.leftovers[english] = strings.TrimSpace(line)
		}
	}
}

func (p *proofreader) allows(word string) bool {
	start, clipped := strings.CutSuffix(word, "…")
	if p.usersWords[start] || vocabulary().keywords[start] {
		return true
	}
	begins := func(whole string) bool { return strings.HasPrefix(whole, start) }
	return clipped && slices.ContainsFunc(slices.Collect(maps.Keys(p.usersWords)), begins)
}

// verdict lists all the English that was found.
func (p *proofreader) verdict() (err error) {
	p.Lock()
	defer p.Unlock()
	for _, english := range slices.Sorted(maps.Keys(p.leftovers)) {
		err = errors.Join(err, fmt.Errorf("untranslated: %s <= %.200s", english, inEnglish(p.leftovers[english])))
	}
	return err
}

// typedWords are the words that people type to Podium, which are the same in every language.
type typedWords struct {
	// commandSyntax matches a command with its slash, or an option with its colon. Without those marks they count as English.
	commandSyntax *regexp.Regexp
	keywords      map[string]bool // the keys and values of settings, the codes of tiebreakers and the choices of options
}

var vocabulary = sync.OnceValue(func() typedWords {
	var paths, options, keywords []string
	type node struct {
		Name    string
		Type    int
		Options []node
		Choices []struct{ Value any }
	}
	var walk func(path string, nodes []node)
	walk = func(path string, nodes []node) {
		const lastSubcommandType = 2
		for _, n := range nodes {
			if n.Type > lastSubcommandType {
				options = append(options, n.Name)
			} else {
				walk(path+n.Name+" ", n.Options)
				paths = append(paths, path+n.Name) // after its subcommands, so that the longest matches
			}
			for _, choice := range n.Choices {
				keywords = append(keywords, fmt.Sprint(choice.Value))
			}
		}
	}
	var commands []node
	if err := json.Unmarshal(podium.Commands, &commands); err != nil {
		panic(err)
	}
	walk("/", commands)
	words := typedWords{keywords: map[string]bool{}}
	words.commandSyntax = regexp.MustCompile(`(` + strings.Join(paths, "|") + `)\b|(^|[^\w-])(` + strings.Join(options, "|") + `):(True|False)?`)
	for _, word := range latinWord.FindAllString(strings.Join(append(keywords, settingWords()...), " "), -1) {
		words.keywords[word] = true
	}
	return words
})

// settingWords lists the keys and values of settings. Examples of free text, such as a league's name, are left out.
func settingWords() []string {
	words := []string{string(settings.EachTime), string(settings.OnceASeason), string(settings.ByVote), "record"}
	for _, tiebreaker := range scoring.Tiebreakers() {
		words = append(words, tiebreaker.Key)
	}
	for _, setting := range circuit.Settings() {
		words = append(append(words, setting.Key), setting.Examples...)
	}
	for _, preset := range settings.Presets() {
		defaults, _ := settings.New(string(preset))
		words = append(words, string(preset))
		for _, setting := range settings.All() {
			values := append([]string{setting.Key}, setting.Examples(&defaults)...)
			words = append(words, slices.DeleteFunc(values, func(value string) bool { return value != strings.ToLower(value) })...)
		}
	}
	return words
}

func TestEnglishThatIsLeftIsFound(t *testing.T) {
	t.Parallel()
	w := newWorld(t, func(config *rig.Config) { config.Printer = madeUp })
	reader := w.reader
	client, err := discord.New(discord.Config{Token: sandbox.Token, URL: w.Box.URL(), Unpaced: true})
	w.check(err)
	defer client.Close()
	send := func(message discord.Message) {
		_, err := client.Send(w.ctx, w.here.ID, "", message)
		w.check(err)
	}
	writer := view.Writer{Printer: madeUp}
	reader.allowCommand("/league create name:Friday Duels")

	send(writer.Say("%s has %s {round|rounds} of %s. Use `/pair`.", "Friday Duels", 2, phrase.Key("best-of")))
	if got, want := w.posts(), "Friday Duels has 2 rounds of best-of. Use `/pair`.\n"; !strings.HasSuffix(got, want) {
		t.Errorf("the post reads %q, not %q", got, want)
	}
	w.check(reader.verdict())

	send(discord.Message{Content: "The league is over."})
	send(writer.Say("Play %s now.", "round 3"))
	reader.readPage(`<style>p { color: red }</style><p class="note" title="Final">Friday</p>`)
	if got, want := slices.Sorted(maps.Keys(reader.leftovers)), []string{"Final", "The league is over", "round"}; !slices.Equal(got, want) {
		t.Errorf("found %q, not %q", got, want)
	}
	if reader.verdict() == nil {
		t.Error("the English would not fail a story")
	}
	clear(reader.leftovers)
}
