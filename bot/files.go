package bot

import (
	"cmp"
	"strings"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/league/files/sheet"
	"podium/league/phrase"
)

func export(r *request) (discord.Message, error) {
	r.think() // an upload can outlast the time for a first answer
	return r.show(func(l *league.League) (discord.Message, error) {
		return r.withExport(l, r.view.Say("Here are the files of **%s**. "+
			"The two CSV files open in a spreadsheet; league.json is the whole league, for `/league import`.", l.Name))
	})
}

func (r *request) withExport(l *league.League, message discord.Message) (discord.Message, error) {
	files, err := sheet.Export(l, cmp.Or(r.in.AttachmentLimit, discord.MaxFileSize))
	for _, file := range files {
		message.Files = append(message.Files, discord.File(file))
	}
	return message, err
}

func askDelete(r *request) (discord.Message, error) {
	return r.show(func(l *league.League) (discord.Message, error) {
		r.form = new(r.view.DeleteForm(l))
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
		name = l.Name
		if !strings.EqualFold(phrase.OneLine(r.in.Fields[view.NameInput]), name) {
			return refuse("That is not the league's name, so nothing was erased. It is called %s.", name)
		}
		return r.withExport(l, r.view.Say("Erasing %s. This is its last export: save it now, as `/league import` can bring league.json back.",
			name))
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
	return r.view.WithSentence(r.view.Say("%s is erased.", name), r.closeThreads(threads)), nil
}

// closeThreads archives an erased league's threads, as it has no outbox left. It returns a note of any that stay open.
func (r *request) closeThreads(threads map[int]string) (note phrase.Phrase) {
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
		return note
	}
	return phrase.Say("I left %s {thread|threads} open, which Discord closes after a week of silence.", left)
}
