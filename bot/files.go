package bot

import (
	"bytes"
	"cmp"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/phrase"
	"podium/league/sheet"
)

func export(r *request) (discord.Message, error) {
	r.think() // an upload can outlast the time for a first answer
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.withExport(l, view.Say("Here are the files of **%s**. The two CSV files open in a spreadsheet; league.json is the whole league, for `/league import`.", l.Name))
	})
}

func (r *request) withExport(l *league.League, message discord.Message) (discord.Message, error) {
	files, err := sheet.Export(l, cmp.Or(r.in.AttachmentLimit, discord.MaxFileSize))
	for _, file := range files {
		message.Files = append(message.Files, discord.File(file))
	}
	return message, err
}

// importLeague fills the league that is waiting in this channel, or makes one.
func importLeague(r *request) (discord.Message, error) {
	file, err := r.readFile()
	if err != nil {
		return discord.Message{}, err
	}
	file.Data.Name = cmp.Or(phrase.OneLine(r.text("name")), file.Data.Name)
	adopt := func(e *league.Edit) error { return e.Adopt(file.Data) }
	if r.League != 0 {
		return r.change(adopt, func(l *league.League) discord.Message { return view.Imported(l, file.Guessed, file.Notes) })
	}
	header, err := r.newHeader("Imported league")
	if err != nil {
		return discord.Message{}, err
	}
	blank := file.Data.Phases[0].Settings
	blank.ModRole = ""
	return r.found(league.New(header, blank), adopt, func(l *league.League) discord.Message { return view.Imported(l, file.Guessed, file.Notes) })
}

func (r *request) readFile() (sheet.File, error) {
	attachment := r.Attachments[r.text("file")]
	options := sheet.Options{Preset: r.text("preset"), Seed: r.Seed()}
	if r.League != 0 && options.Preset == "" {
		r.holds(r.League, func(l *league.League) bool {
			options.Settings = new(*l.Settings())
			return true
		})
	}
	data, err := r.Discord.Download(r.ctx, attachment, sheet.MaxSize)
	if discord.KindOf(err) == discord.TooLarge {
		return sheet.File{}, phrase.Refuse("%s is over the limit of %s MiB.", attachment.Name, sheet.MaxSize>>20)
	}
	if err != nil {
		r.Log.Warn("cannot fetch an attachment", "server", r.in.GuildID, "error", err)
		return sheet.File{}, phrase.Refuse("I could not fetch %s from Discord, so nothing was imported. Please attach it again.", attachment.Name)
	}
	return sheet.Read(bytes.NewReader(data), options)
}

func askDelete(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		r.form = new(view.DeleteForm(l))
		return discord.Message{}, nil
	})
}

// deleteLeague erases nothing until the last export has reached the moderator.
func deleteLeague(r *request) (discord.Message, error) {
	r.think()
	var name string
	threads, err := r.Store.Threads(r.ctx, r.League)
	if err != nil {
		return discord.Message{}, err
	}
	last, err := r.show(func(l *league.League) (discord.Message, error) {
		if name = l.Name; !strings.EqualFold(phrase.OneLine(r.in.Fields[view.NameInput]), name) {
			return refuse("That is not the league's name, so nothing was erased. It is called %s.", name)
		}
		return r.withExport(l, view.Say("Erasing %s. This is its last export: save it now, as `/league import` can bring league.json back.", name))
	})
	if err != nil {
		return discord.Message{}, err
	}
	if err := r.send(last); err != nil {
		r.noteUnanswered(err)
		return refuse("Discord did not take the last export, so nothing was erased. Please try again.")
	}
	if err := r.Store.Delete(r.ctx, r.League); err != nil {
		return discord.Message{}, err
	}
	r.Log.Info("a league was erased", "league", r.League, "server", r.in.GuildID, "by", r.in.Caller.ID)
	return view.WithNote(view.Say("%s is erased.", name), r.closeThreads(threads)), nil
}

// closeThreads archives an erased league's threads, as it has no outbox left. It returns a note of any that stay open.
func (r *request) closeThreads(threads map[int]string) string {
	left := 0
	for _, thread := range threads {
		if thread == r.in.ChannelID { // closing it would stop the reply
			left++
			continue
		}
		if err := r.Discord.Archive(r.ctx, thread); err != nil && discord.KindOf(err) != discord.Gone {
			left++
		}
	}
	if left == 0 {
		return ""
	}
	return "I left " + phrase.Plural(left, "thread") + " open, which Discord closes after a week of silence."
}
