package bot_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/google/go-cmp/cmp"

	"podium/bot/discord"
	"podium/bot/sandbox"
	"podium/bot/view"
	"podium/league"
	"podium/storage"
)

// Every step of a test ends in one of these three, and so in an audit.

func (w *world) Settle(ctx context.Context) error  { return w.audit(w.Rig.Settle(ctx)) }
func (w *world) CatchUp(ctx context.Context) error { return w.audit(w.Rig.CatchUp(ctx)) }
func (w *world) AdvanceTo(ctx context.Context, to time.Time) error {
	return w.audit(w.Rig.AdvanceTo(ctx, to))
}

// audited is what the last audit found of a league, so that the next need not repeat itself.
type audited struct {
	facts    string
	requests int
	topics   map[string]string // by message, the row that it was last compared with
}

// audit fails unless each cached league equals the one loaded afresh, and each live message a fresh rendering.
func (w *world) audit(err error) error {
	if err != nil || w.Store == nil {
		return err
	}
	for _, guild := range w.servers {
		leagues, failure := w.Store.Leagues(w.ctx, guild.ID)
		err = errors.Join(err, failure)
		for _, summary := range leagues {
			err = errors.Join(err, w.Store.Read(w.ctx, summary.ID, func(l *league.League) error { return w.auditLeague(guild, l) }))
		}
	}
	return err
}

func (w *world) auditLeague(guild *sandbox.Guild, l *league.League) error {
	if w.audited[l.ID] == nil {
		w.audited[l.ID] = &audited{topics: map[string]string{}}
	}
	last, facts, requests := w.audited[l.ID], factsOf(l.Data()), w.Box.Counters().Global
	if facts == last.facts && requests == last.requests {
		return nil
	}
	if facts != last.facts {
		stored, err := w.Store.Load(l.ID)
		if err != nil {
			return err
		}
		if fresh := factsOf(stored); fresh != facts {
			return fmt.Errorf("%s is not as it is stored (-stored +cached):\n%s", l.Name, cmp.Diff(fresh, facts))
		}
	}
	last.facts, last.requests = facts, requests
	return w.auditMessages(guild, l, last.topics)
}

func factsOf(data league.Data) string {
	return fmt.Sprintln(data.ID, data.Channel, data.Creator, data.Due.UTC(), asJSON(data))
}

func asJSON[T any](value T) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// auditMessages leaves out those whose edit is waiting, or was refused for good.
func (w *world) auditMessages(guild *sandbox.Guild, l *league.League, compared map[string]string) error {
	waiting, err := w.Store.Posts(w.ctx, l.ID)
	if err != nil || slices.ContainsFunc(waiting, func(p storage.Pending) bool { return p.Kind == storage.AllStale }) {
		return err
	}
	messages, err := w.Store.Messages(w.ctx, l.ID)
	subjects, places := map[string]int64{}, map[string][]sandbox.Message{}
	for _, m := range messages {
		topic := storage.TopicOf(m.Post)
		row := asJSON(l.Table(topic.Table)) + asJSON(l.Round(topic.Round))
		if m.Wording == "" || !view.KindOf(m.Post).Live || !topic.InPlay(l) && compared[m.ID] == row ||
			slices.ContainsFunc(waiting, func(p storage.Pending) bool { return p.Kind == storage.Stale && storage.TopicOf(p.Post) == topic }) {
			continue
		}
		compared[m.ID] = row
		subject := fmt.Sprint(topic, view.Subject(m.Post, m.PostID))
		if other, found := subjects[subject]; found && other != m.PostID {
			err = errors.Join(err, fmt.Errorf("two posts are live on %s", subject))
		}
		subjects[subject] = m.PostID
		if place := guild.Channel(m.Channel); place != nil && places[m.Channel] == nil {
			places[m.Channel] = place.Messages(nil)
		}
		if at := slices.IndexFunc(places[m.Channel], func(shown sandbox.Message) bool { return shown.ID == m.ID }); at >= 0 {
			err = errors.Join(err, w.auditMessage(l, m, places[m.Channel][at]))
		}
	}
	if live := fmt.Sprint(storage.Topic{}, view.Subject(league.Post{Kind: view.PostLiveStandings}, 0)); l.Begun() && !l.Filed && len(waiting) == 0 && subjects[live] == 0 {
		err = errors.Join(err, fmt.Errorf("%s has no live standings", l.Name))
	}
	return err
}

func (w *world) auditMessage(l *league.League, m storage.Message, shown sandbox.Message) error {
	if view.KindOf(m.Post).Record && view.Stands(l, m.Post) {
		return nil
	}
	if m.Home != l.Channel {
		return fmt.Errorf("a message is live in a channel that %s has left:\n%s", l.Name, shown.Text())
	}
	threads, err := w.Store.Threads(w.ctx, l.ID, m.Post.Table)
	fresh := w.writer.Gone(l, m.Post).In(m.InThread()).Message
	if pieces := w.writer.Live(l, m.Post, threads[m.Post.Table]); m.Part < len(pieces) {
		fresh = pieces[m.Part].In(m.InThread()).Message
	}
	if shown.EmbedsRemoved {
		fresh.Embeds = nil
	}
	if want, got := wordsOf(fresh), wordsShown(shown); err == nil && !slices.Equal(want, got) {
		err = fmt.Errorf("a %s message is stale (-fresh +shown):\n%s", m.Post.Kind, cmp.Diff(want, got))
	}
	return err
}

func wordsOf(m discord.Message) []string {
	parts := []string{m.Content}
	for _, embed := range m.Embeds {
		parts = append(parts, embed.Title, embed.Description)
		for _, field := range embed.Fields {
			parts = append(parts, field.Name, field.Value)
		}
		if embed.Footer != nil {
			parts = append(parts, embed.Footer.Text)
		}
	}
	for _, row := range m.Rows {
		for _, component := range row.Components {
			switch component := component.(type) {
			case discordgo.Button:
				parts = append(parts, component.Label, component.CustomID)
			case discordgo.SelectMenu:
				parts = append(parts, component.CustomID)
			}
		}
	}
	return strings.Fields(strings.Join(parts, " "))
}

func wordsShown(m sandbox.Message) []string {
	parts := []string{m.Text()}
	for _, component := range m.Components() {
		parts = append(parts, component.Label, component.CustomID)
	}
	return strings.Fields(strings.Join(parts, " "))
}
