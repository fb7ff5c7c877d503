package bot

import (
	"cmp"
	"errors"
	"maps"
	"strings"
	"sync"

	"podium/bot/discord"
	"podium/bot/fair"
	"podium/bot/view"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/files/sheet/games"
	"podium/league/phrase"
	"podium/league/restore"
	"podium/storage"
)

// A file of up to smallFile bytes, once unpacked, makes a league of a few megabytes.
const smallFile = 256 << 10

func importLeague(r *request) (discord.Message, error) {
	if r.flag("append") && r.League == 0 {
		return refuse("This channel has no running league to add the file to. Name one with the league option, or leave append out to make one.")
	}
	return r.withFile(r.importFile)
}

// withFile reads a file in its turn. Large ones take theirs one at a time, which bounds the memory of all imports.
func (r *request) withFile(use func(fetch func() ([]byte, error)) (discord.Message, error)) (reply discord.Message, err error) {
	r.think()
	fetch, queue, asker := r.download, r.largeImports, fair.Asker{User: r.in.GuildID}
	if r.Attachments[r.text("file")].Size <= smallFile {
		fetch = sync.OnceValues(r.download)
		if data, err := fetch(); err != nil || sheet.UnpacksWithin(data, smallFile) {
			queue, asker = r.heavy, r.asker()
		}
	}
	err = queue.Do(r.ctx, asker, func() (err error) {
		if queue == r.largeImports {
			r.Store.MakeRoom(r.ctx)
		}
		reply, err = use(fetch)
		return err
	})
	if errors.Is(err, fair.ErrBusy) {
		return refuse("I have too much heavy work waiting, so nothing was imported. Please try again in a few minutes.")
	}
	return reply, err
}

func (r *request) download() ([]byte, error) {
	attachment := r.Attachments[r.text("file")]
	data, err := r.Discord.Download(r.ctx, attachment, sheet.MaxSize)
	if discord.KindOf(err) == discord.TooLarge {
		return nil, phrase.Refuse("%s is over the limit of %s MiB.", attachment.Name, sheet.MaxSize>>20)
	}
	if err != nil {
		r.Log.Warn("cannot fetch an attachment", "server", r.in.GuildID, "error", err)
		return nil, phrase.Refuse("I could not fetch %s from Discord, so nothing was imported. Please attach it again.", attachment.Name)
	}
	return data, nil
}

// fileAnswers is an option that only buttons set: what has been answered about the file so far.
const fileAnswers = "answers"

func (r *request) fileOptions() sheet.Options {
	reading := games.Options{Sheet: r.text("sheet"), Columns: r.text("columns"), Answers: strings.Fields(r.text(fileAnswers))}
	return sheet.Options{Options: reading, SkipBad: r.flag("skip-bad"), Preset: r.text("preset")}
}

// importFile adds to the request's league, fills it if it is waiting, or makes one.
func (r *request) importFile(fetch func() ([]byte, error)) (discord.Message, error) {
	options := r.fileOptions()
	options.Seed = r.Seed()
	appending := false
	var waiting []league.Member // who claim their names in the file, and so are not asked about
	if r.League != 0 {
		err := r.read(func(l *league.League) error {
			options.Settings = new(l.NextPhase().Settings.Clone())
			appending = r.flag("append") && l.Begun()
			if appending {
				return nil
			}
			waiting = membersIn(l)
			return restore.CheckAdoptable(l)
		})
		if err != nil {
			return discord.Message{}, err
		}
	}
	data, err := fetch()
	if err != nil {
		return discord.Message{}, err
	}
	file, err := sheet.Parse(data, options)
	if err != nil {
		return r.askOfFile(err)
	}
	if err := r.identifyFile(&file.Data, waiting...); err != nil {
		return discord.Message{}, err
	}
	if appending {
		return r.appendFile(file)
	}
	return r.adoptFile(file)
}

func membersIn(l *league.League) (members []league.Member) {
	for _, p := range l.SelectEntrants().Where(func(p *league.Entrant) bool { return p.Account != "" }) {
		members = append(members, p.Member)
	}
	return members
}

// repeatsOption is one that only buttons set: what becomes of a file's games that the league may have already.
const repeatsOption = "repeats"

func (r *request) appendFile(file sheet.File) (discord.Message, error) {
	if r.text("name") != "" {
		return refuse("A file that is added to a league does not rename it. Leave name out, and use `/league set` for that.")
	}
	var done restore.Appended
	reply, err := r.change(func(e *league.Edit) (err error) {
		done, err = restore.Append(e, file.Data, restore.Repeats(r.text(repeatsOption)))
		return err
	}, func(l *league.League) discord.Message { return r.view.Appended(l, done, file.Reading) })
	if doubt, unsure := errors.AsType[restore.MayRepeat](err); unsure {
		return reply, question{text: doubt.Phrase, cancellable: true, answers: []answer{
			option(phrase.Say("Leave those out"), repeatsOption, string(restore.SkipRepeats)),
			option(phrase.Say("Add them all"), repeatsOption, string(restore.AddRepeats)),
		}}
	}
	return reply, err
}

func (r *request) adoptFile(file sheet.File) (reply discord.Message, err error) {
	originals, err := r.runningOriginals(&file.Data)
	if err != nil {
		return reply, err
	}
	notes, err := r.admitCircuitOf(&file.Data)
	if err != nil {
		return reply, err
	}
	file.Notes = append(notes, file.Notes...)
	file.Data.Name = cmp.Or(phrase.OneLine(r.text("name")), file.Data.Name)
	render := func(l *league.League) discord.Message { return r.view.Imported(l, file.Reading) }
	if r.League != 0 {
		used := false
		reply, err = r.change(func(e *league.Edit) error {
			if used { // another process got in first
				return phrase.Refuse("%s changed while I was importing, so I did nothing. Run the command again.", e.Name)
			}
			used = true
			return restore.Adopt(e, file.Data)
		}, render)
	} else {
		reply, err = r.foundFrom(file.Data, render)
	}
	for _, id := range originals {
		if err == nil {
			err = r.Store.Update(r.ctx, storage.Write{League: id, Actor: memberOf(r.in.Caller), Now: r.now}, restore.StandDown)
		}
	}
	return reply, err
}

func (r *request) foundFrom(data league.Data, render func(*league.League) discord.Message) (discord.Message, error) {
	header, err := r.newHeader(r.view.Printer.Text(phrase.Say("Unnamed league")))
	if err != nil {
		return discord.Message{}, err
	}
	blank := data.Phases[0].Settings
	blank.ModRole = ""
	return r.found(league.New(header, blank), func(e *league.Edit) error {
		e.Sure = r.agreed != ""
		if err := restore.Adopt(e, data); err != nil {
			return err
		}
		return r.checkAgreement(e.Asked)
	}, render)
}

// runningOriginals finds the server's running leagues that a file is an export of. Their players cannot
// play in both, and would lose by silence in one, so it asks whether those are to be paused.
func (r *request) runningOriginals(data *league.Data) (originals []int64, err error) {
	const agreed = "pause-original" // an option that only the question's answer sets
	if data.Server != r.in.GuildID || data.Over() {
		return nil, nil
	}
	all, err := r.Store.Leagues(r.ctx, r.in.GuildID)
	for _, l := range all {
		if l.Over || l.ID == r.League || !r.holds(l.ID, func(l *league.League) bool { return l.Copies(data) && !l.StoodDown }) {
			continue
		}
		if !r.moderates(l.ID) {
			return nil, phrase.Refuse("This file is of a league that is still running in this server, and only its moderators can start a copy.")
		}
		originals = append(originals, l.ID)
		if !r.flag(agreed) {
			return nil, question{
				text: phrase.Say("This file is of %s, which is still running in another channel. "+
					"If I import it, I pause the league there, and take its deadlines away. To take the league itself along, use `/league move`.",
					data.Name),
				answers: []answer{option(phrase.Say("Import, and pause the other"), agreed, "true")}, cancellable: true,
			}
		}
	}
	return originals, r.orUnread(err)
}

// askOfFile turns a file's error into the question that gets past it, if there is one.
func (r *request) askOfFile(err error) (discord.Message, error) {
	if bad, ok := errors.AsType[sheet.BadRows](err); ok {
		if r.flag("skip-bad") {
			return r.view.WithBadRows(r.view.Sentence(view.NoGoodRows(bad)), bad), nil
		}
		skip := option(phrase.Say("Import the rest"), "skip-bad", "true")
		reply, err := r.ask(question{text: view.BadRows(bad), answers: []answer{skip}, cancellable: true})
		return r.view.WithBadRows(reply, bad), err
	}
	q, ok := errors.AsType[*games.Question](err)
	switch {
	case !ok:
		return discord.Message{}, err
	case len(q.Choices) > 0:
		return discord.Message{}, r.whichChoice(q)
	case len(q.Sheets) > 0:
		return discord.Message{}, whichSheet(q)
	case len(q.Guess) == 0:
		return discord.Message{}, err
	}
	d := draft{Command: r.command, Columns: q}
	d.Command.Options = maps.Clone(r.Options)
	if q.Sheet != "" && r.text("sheet") == "" {
		d.Command.Options["sheet"] = q.Sheet
	}
	return r.askColumns(d, r.draftNumber(), 1)
}

func (r *request) whichChoice(q *games.Question) question {
	which := question{text: phrase.Say("%s\nNothing is imported yet.", q.Why), cancellable: true}
	for _, c := range q.Choices {
		which.answers = append(which.answers, option(c.Label(), fileAnswers, r.text(fileAnswers)+" "+c.Answer))
	}
	return which
}

func whichSheet(q *games.Question) question {
	const room = discord.MaxRows*discord.MaxButtons - 2
	which := question{text: phrase.Say("%s Which is it to be? The sheet option names any of them.", q.Why), cancellable: true}
	if q.OrAll {
		which.answers = []answer{option(phrase.Say("All, in order"), "sheet", games.AllSheets)}
	}
	for _, name := range q.Sheets[:min(len(q.Sheets), room)] {
		which.answers = append(which.answers, option(verbatim(name), "sheet", name))
	}
	return which
}

func (r *request) askColumns(d draft, number, page int) (discord.Message, error) {
	d.Answers = []answer{{Options: map[string]string{"columns": d.Columns.Option()}}}
	return r.view.WhichColumn(d.Columns, number, page), r.keep(d, number)
}

// pickColumn notes what one column is, or only turns the page.
func pickColumn(r *request) (discord.Message, error) {
	d, err := r.recall()
	if err != nil || d.Columns == nil {
		return discord.Message{}, cmp.Or[error](err, errOldButton)
	}
	d.Columns.Answer(r.action.Number(3), r.picked())
	return r.askColumns(d, r.action.Number(0), r.action.Number(2))
}
