package outbox

import (
	"context"
	"slices"

	"podium/bot/discord"
	"podium/bot/view"
	"podium/league"
	"podium/storage"
)

// edit is what a live message should say. One without an ID is a part that its post has gained.
type edit struct {
	storage.Message
	says view.Piece
	last bool // it is never edited again
}

// edits lists the messages of one topic that differ from a fresh rendering, or are done with.
func (s *Sender) edits(l *league.League, messages []storage.Message, thread string) (all []edit) {
	messages = slices.DeleteFunc(slices.Clone(messages), func(m storage.Message) bool { return !view.KindOf(m.Post).Live })
	newest := map[string]int64{} // by subject
	for _, m := range messages {
		newest[view.Subject(m.Post, m.PostID)] = m.PostID
	}
	var pieces []view.Piece
	for i, m := range messages {
		kind, gone := view.KindOf(m.Post), s.View.Gone(l, m.Post).In(m.InThread()).Message
		if i == 0 || messages[i-1].PostID != m.PostID {
			pieces = s.View.Live(l, m.Post, thread)
		}
		e, superseded := edit{Message: m, last: true}, newest[view.Subject(m.Post, m.PostID)] != m.PostID
		switch {
		case m.Wording == gone.Fingerprint() && (superseded || m.Home != l.Channel):
			e.says.Message = gone
		case m.Home != l.Channel && len(pieces) > 0:
			e.says.Message = s.View.Moved(l)
		case superseded:
			e.says.Message = s.View.Superseded()
		case m.Part < len(pieces):
			e.says, e.last = pieces[m.Part].In(m.InThread()), false
		default: // a table's subject can come back without a new post, as when a finish is taken back
			e.says.Message, e.last = gone, m.Home != l.Channel || len(pieces) > 0 || l.Table(m.Post.Table) == nil && !kind.AddsUp
		}
		if e.last || e.says.Fingerprint() != m.Wording {
			all = append(all, e)
		}
		if lastPart := i+1 == len(messages) || messages[i+1].PostID != m.PostID; lastPart && !e.last {
			for m.ID, m.Wording, m.Part = "", "", m.Part+1; m.Part < len(pieces); m.Part++ {
				all = append(all, edit{Message: m, says: pieces[m.Part].In(m.InThread())})
			}
		}
	}
	return all
}

func postsOf(messages []storage.Message) (posts []league.Post) {
	for _, m := range messages {
		posts = append(posts, m.Post)
	}
	return posts
}

// refresh brings the messages on a topic up to date, and then looks after its threads.
func (d *delivery) refresh(ctx context.Context) error {
	topic := storage.TopicOf(d.Post)
	messages, err := d.Store.MessagesOn(ctx, d.league, topic)
	if err != nil {
		return err
	}
	var needed []edit
	var wanted []league.Post
	err = d.render(ctx, postsOf(messages), func(l *league.League) {
		needed = d.edits(l, messages, d.thread().ID)
		if topic == (storage.Topic{}) {
			wanted = view.Following(l)
		}
	})
	if err != nil {
		return err
	}
	d.Covers = d.latest
	forgotten := map[string]bool{}
	for i, e := range needed {
		if forgotten[e.ID], err = d.apply(ctx, e); err == nil && i+1 < len(needed) {
			d.Progress.Attempts = 0
			err = d.checkpoint(ctx)
		}
		if err != nil {
			return err
		}
	}
	for _, post := range wanted {
		if !slices.ContainsFunc(messages, func(m storage.Message) bool { return m.Post.Kind == post.Kind && !forgotten[m.ID] }) {
			d.Next = append(d.Next, post)
		}
	}
	return d.tendThreads(ctx)
}

// apply makes an edit, and reports whether its message is forgotten.
func (d *delivery) apply(ctx context.Context, e edit) (forgotten bool, err error) {
	wording := e.says.Fingerprint()
	switch {
	case e.ID == "":
		return false, d.addPart(ctx, e)
	case wording != e.Wording:
		err = d.rewrite(ctx, e)
	}
	switch outOfReach := shutOut(err) && e.Channel != d.channel; {
	case e.last && (err == nil || outOfReach), discord.KindOf(err) == discord.Gone:
		d.Forget = append(d.Forget, e.ID)
		return true, nil
	case outOfReach: // a locked thread holds up nothing
		wording, err = "", nil
	case err != nil: // which may have come after the edit
		wording = ""
	}
	e.Wording = wording
	d.Remember = append(d.Remember, e.Message)
	return false, err
}

func (d *delivery) rewrite(ctx context.Context, e edit) error {
	if e.last && view.KindOf(e.Post).Pinned {
		if err := d.Discord.Unpin(ctx, e.Channel, e.ID); discord.KindOf(err) == discord.RetryLater {
			return err
		}
	}
	return d.withPicture(e.says, func(message discord.Message) error {
		if press := d.pressOn(e.ID); press != nil && d.Discord.EditReply(ctx, press, message) == nil {
			return nil
		}
		return d.awake(ctx, e.Channel, func() error { return d.Discord.Edit(ctx, e.Channel, e.ID, message) })
	})
}

// addPart sends a message that a post has come to need, unless the post is still on its way.
func (d *delivery) addPart(ctx context.Context, e edit) (err error) {
	if pending, err := d.Store.IsPending(ctx, e.PostID); pending || err != nil {
		return err
	}
	e.Wording = e.says.Fingerprint()
	if d.Progress.Uncertain {
		e.ID, err = d.Discord.FindMessage(ctx, e.Channel, d.key(e.Channel, e.Part), e.Wording, d.Created)
	}
	if e.ID == "" && err == nil {
		var sent discord.Sent
		e.says.PingUsers = nil
		sent, err = d.sendNew(ctx, e.Channel, e.Part, e.says)
		e.ID = sent.ID
	}
	if err == nil {
		d.Remember = append(d.Remember, e.Message)
	}
	return err
}

// survey marks those of the topics in play that have something to put right.
func (d *delivery) survey(ctx context.Context) error {
	messages, err := d.Store.Messages(ctx, d.league)
	if err != nil {
		return err
	}
	threads, err := d.Store.ThreadsOf(ctx, d.league)
	if err != nil {
		return err
	}
	var topics []storage.Topic
	byTopic, changed := map[storage.Topic][]storage.Message{}, map[int]bool{}
	for _, m := range messages {
		topic := storage.TopicOf(m.Post)
		byTopic[topic] = append(byTopic[topic], m)
		if len(byTopic[topic]) == 1 && topic != (storage.Topic{}) {
			topics = append(topics, topic)
		}
	}
	for _, id := range d.Tables {
		changed[id] = true
	}
	d.Covers, d.Next = d.latest, []league.Post{storage.Topic{}.Mark()}
	return d.read(ctx, func(l *league.League) {
		for _, topic := range topics {
			// Leaving a thread out can only make for a needless mark.
			if (changed[topic.Table] || topic.InPlay(l)) && len(d.edits(l, byTopic[topic], "")) > 0 {
				d.Next = append(d.Next, topic.Mark())
			}
		}
		for _, thread := range threads {
			if !inUse(l, thread) || thread.Roster != digest(accountsAt(l, thread.Table)) {
				d.Next = append(d.Next, storage.Topic{Table: thread.Table}.Mark())
			}
		}
	})
}
