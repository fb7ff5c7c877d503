package view

import (
	"cmp"
	"strings"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/restore"
)

// Imported is the reply to /league import.
func (w Writer) Imported(l *league.League, file sheet.Reading) discord.Message {
	played := phrase.Say("%s {round|rounds}", l.LastRound())
	switch {
	case l.TableOnly():
		played = phrase.Say("a final table")
	case l.OpenPlay():
		played = phrase.Say("%s {game|games}", len(l.Games()))
	}
	head := w.say("Imported **%s**: %s {player|players}, %s, scored as %s.", l.Name, listedIn(l), played, phrase.Key(l.Settings().Preset))
	if file.Guessed {
		head += " " + w.say("I chose that from the size of the tables; the preset option names another.")
	}
	return w.withNextSteps(l, head, file)
}

// listedIn counts a league's players without ranking them, which in a large one is slow.
func listedIn(l *league.League) (listed int) {
	for _, p := range l.Entrants() {
		if p.Status != league.StandIn && (p.Contends() || len(l.TablesOf(p)) > 0) {
			listed++
		}
	}
	return listed
}

// Appended is the reply to /league import with append.
func (w Writer) Appended(l *league.League, done restore.Appended, file sheet.Reading) discord.Message {
	head := w.say("Added %s {round|rounds} to **%s**.", done.Added, l.Name)
	known := w.say("Passed over %s {round|rounds} that it had already.", done.Known)
	if l.OpenPlay() {
		head = w.say("Added %s {game|games} to **%s**.", done.Added, l.Name)
		known = w.say("Passed over %s {game|games} that it had already.", done.Known)
	}
	if done.Known > 0 {
		head += " " + known
	}
	if done.Differing > 0 {
		head += " " + w.say("The file has other results for %s of those, and the league's own stand. `/result set` corrects them.",
			done.Differing)
	}
	if len(done.Newcomers) > 0 { // listed so that a misspelt name is noticed
		newcomers := games.Some(done.Newcomers, 20, func(id int) phrase.Phrase { return phrase.Say("%s", l.Entrant(id)) })
		head = lines(head, w.say("New to the league: %s.", newcomers))
	}
	return w.withNextSteps(l, head, file)
}

const badRowsShown = 8

func (w Writer) withNextSteps(l *league.League, head string, file sheet.Reading) discord.Message {
	message := w.withReading(head, file, lines(w.linkHint(l), w.nextStep(l), w.moderatorHint(l)))
	if len(l.Claimed()) > 0 {
		message.Rows = rows(w.reviewButton(l))
	}
	return message
}

// withReading says how a file was read and what comes next. What a message cannot hold is attached.
func (w Writer) withReading(head string, file sheet.Reading, next string) discord.Message {
	text, shown := head, 0
	told := file.Told(badRowsShown)
	for ; shown < len(told); shown++ {
		longer := lines(text, "- "+w.Phrase(told[shown]))
		if discord.Length(longer+next) > discord.MaxEmbedDescription-100 || elements(longer+next) > textElements-10 {
			break
		}
		text = longer
	}
	whole := shown == len(told) && len(file.Skipped) <= badRowsShown
	if !whole {
		text = lines(text, w.say("The attached file has all that I have to say of yours."))
	}
	message := plain(lines(text, next))
	if discord.Length(lines(text, next)) > discord.MaxContent-500 { // with room for a note
		message = card("", lines(text, next), grey)
	}
	if !whole {
		message.Files = w.textFile("import.txt", phrase.Join("\n", file.Told(len(file.Skipped))...))
	}
	return message
}

func (w Writer) textFile(name string, text phrase.Phrase) []discord.File {
	return []discord.File{{Name: name, Data: []byte(w.Printer.Text(text) + "\n")}}
}

func (w Writer) linkHint(l *league.League) string {
	switch claimed := len(l.Claimed()); {
	case claimed > 0:
		return w.say("Members claim %s imported {name|names}, which you can link with one press. "+
			"Others can claim theirs on my post, or you can use `/player merge`.", claimed)
	case len(l.Linkable()) > 0:
		return w.say("Members can claim their imported names on my post, and one press of yours links them all. " +
			"So does `/player merge`, one by one.")
	}
	return ""
}

// BadRows says why a file was not imported.
func BadRows(bad sheet.BadRows) phrase.Phrase {
	return phrase.Say("Nothing was imported, as the file has %s bad {row|rows}.\n%s\n"+
		"Correct the file, or leave those games out with skip-bad. If I misread the columns, name them with the columns option.",
		len(bad), bad.Lines(badRowsShown))
}

// NoGoodRows says why a file was not imported even without its bad rows.
func NoGoodRows(bad sheet.BadRows) phrase.Phrase {
	return phrase.Say("Nothing was imported, as no game is left without the bad rows.\n%s\n"+
		"If I misread the columns, name them with the columns option.", bad.Lines(badRowsShown))
}

// WithBadRows attaches the rows, if BadRows lists only some.
func (w Writer) WithBadRows(message discord.Message, bad sheet.BadRows) discord.Message {
	if len(bad) > badRowsShown {
		message.Files = w.textFile("bad-rows.txt", bad.Lines(len(bad)))
	}
	return message
}

// WhichColumn asks what a file's columns are, with a menu for each of a page of them. The draft's one answer reads the file so.
func (w Writer) WhichColumn(q *games.Question, draft, page int) discord.Message {
	pages := w.turnTo(page, len(q.Guess), discord.MaxRows-1, -1)
	var shown []string
	var menus []discordgo.ActionsRow
	for column := pages.from; column < pages.to; column++ {
		cells := make([]string, len(q.Rows))
		for i, row := range q.Rows {
			cells[i] = cmp.Or(Text(row[column]), w.say("(empty)"))
		}
		shown = append(shown, w.say("**Column %s:** %s", column+1, markup(strings.Join(cells, " · "))))
		options := make([]discordgo.SelectMenuOption, len(games.ColumnWords))
		for i, kind := range games.ColumnWords {
			options[i] = discordgo.SelectMenuOption{
				Label: w.label("Column %s: %s", column+1, phrase.Key(kind.Word)), Description: w.Printer.Text(kind.Meaning),
				Value: kind.Word, Default: kind.Word == q.Guess[column],
			}
		}
		pick := Action{Verb: PickColumn, Numbers: []int{draft, 0, pages.number, column}}
		menus = append(menus, menuRow(pick, w.label("Column %s", column+1), options))
	}
	var buttons []discordgo.Button
	if pages.number > 1 {
		buttons = append(buttons, button(w.label("◀ Earlier columns"), discordgo.SecondaryButton, PickColumn, 0, draft, 0, pages.number-1))
	}
	if pages.number < pages.pages {
		buttons = append(buttons, button(w.label("More columns ▶"), discordgo.PrimaryButton, PickColumn, 0, draft, 0, pages.number+1))
	}
	buttons = append(buttons,
		button(w.label("Read it this way"), discordgo.SuccessButton, Resume, 0, draft, 0),
		button(w.label("Cancel"), discordgo.SecondaryButton, Cancel, 0, draft))
	message := card(w.label("What are the columns?"), paragraphs(
		lines(clip(w.Phrase(q.Why), 1000),
			w.say("Nothing is imported yet. These are the first rows of %s {column|columns}; check my guess for each.", len(q.Guess))),
		lines(shown...),
		w.say("As the columns option, which skips this question: `%s`", markup(q.Option())),
	), amber)
	message.Rows = append(menus, rows(buttons...)...)
	return message
}
