package sandbox_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
)

func (w *world) newThread() *sandbox.Channel { return w.guild.Channel(w.createThread().is(200, 0).ID) }

func TestWaysIntoAPrivateThread(t *testing.T) {
	w := newWorld(t)
	thread := w.newThread()
	cy, keeper := w.guild.AddMember("Cy"), w.guild.AddMember("Di", w.guild.AddRole("Keepers", sandbox.ManageThreads))
	sees := func() []bool {
		return []bool{thread.VisibleTo(w.ana), thread.VisibleTo(w.bo), thread.VisibleTo(cy), thread.VisibleTo(keeper)}
	}
	judges := w.guild.Role("Judges")
	call := fmt.Sprintf(`{"content": "<@&%s> <@%s> <@%[2]s>"}`, judges.ID, cy.ID)
	same(t, sees(), []bool{false, false, false, true})

	for range 2 {
		w.call("PUT /channels/"+thread.ID+"/thread-members/"+w.bo.ID, "").is(204, 0)
	}
	w.send(thread, call).is(200, 0)
	same(t, sees(), []bool{false, true, true, true})
	same(t, []int{w.bo.Pings(), cy.Pings(), len(thread.SystemLines()), len(thread.Messages(nil))}, []int{1, 1, 1, 1})
	same(t, thread.SystemLines()[0].About, w.bo.ID)

	judges.SetMentionable(true)
	w.send(thread, call).is(200, 0)
	same(t, thread.VisibleTo(w.ana), true)
}

func TestASilentThreadIsArchived(t *testing.T) {
	w := newWorld(t)
	quiet, lively := w.newThread(), w.newThread()
	message := w.send(quiet, hello).is(200, 0).ID
	w.advance(48 * time.Hour)
	w.ana.Say(lively, "Tonight?")
	w.advance(25 * time.Hour)
	same(t, []bool{quiet.Archived(), lively.Archived()}, []bool{true, false})
	w.call("PATCH /channels/"+quiet.ID+"/messages/"+message, hello).is(400, 50083)
	w.ana.Say(quiet, "Back")
	w.advance(48 * time.Hour)
	same(t, []bool{quiet.Archived(), lively.Archived()}, []bool{false, true})
}

func TestSomeChannelsHaveNoPrivateThreads(t *testing.T) {
	w := newWorld(t)
	for _, w.channel = range []*sandbox.Channel{w.guild.AddAnnouncementChannel("news"), w.guild.AddVoiceChannel("table")} {
		w.post(hello)
		w.createThread().is(400, 50024)
	}
}

func TestQuotas(t *testing.T) {
	w := newWorld(t)
	w.box.SetQuota(sandbox.NewThreads, 1)
	w.box.SetQuota(sandbox.OldEdits, 1)
	thread := w.newThread()
	w.advance(20 * time.Second)
	same(t, w.createThread().is(429, 0).header.Get("Retry-After"), "280")
	w.send(thread, hello).is(200, 0)

	edit := "PATCH /channels/" + w.channel.ID + "/messages/" + w.post(hello).ID
	w.call(edit, hello).is(200, 0)
	w.call(edit, hello).is(200, 0)
	w.advance(61 * time.Minute)
	w.newThread()
	w.call(edit, hello).is(200, 0)
	w.call(edit, hello).is(429, 30046)
	w.advance(15 * time.Second)
	w.call(edit, hello).is(200, 0)
}

func TestWhatCountsTowardTheLimits(t *testing.T) {
	w := newWorld(t)
	before := w.box.Counters().Global
	w.box.Inject(sandbox.Fault{Status: 429, Shared: true})
	same(t, w.send(w.channel, hello).is(429, 0).header.Get("X-RateLimit-Scope"), "shared")
	w.callback(w.hello(), 4, hello).is(204, 0)
	counters := w.box.Counters()
	same(t, []int{counters.Global - before, counters.RateLimited, counters.Invalid}, []int{1, 1, 0})
}

func TestEmbedsAreDroppedWithoutEmbedLinks(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Unlimited: true})
	w.channel.Deny(sandbox.BotID, sandbox.EmbedLinks)
	same(t, w.post(`{"content": "Round 1", "embeds": [{"title": "Pairings"}]}`).Text(), "Round 1")
	w.send(w.channel, `{"embeds": [{"title": "Pairings"}]}`).is(403, 50013)
}

func TestMarkdownElements(t *testing.T) {
	for text, want := range map[string]int{
		"plain 2 * 3, snake_case_name and \\*\\*stars\\*\\*": 0,
		"**Table 1** <@1> <@&2> <#3> <t:4:R> </pair:5>":      6,
		"## Round *one*\n-# small\n> quote\n- item":          5,
		"`**a**` ```\n<@1>\n``` ~~b~~ ||c|| __d__ _e_":       6,
		"🏆 **[deck](https://example.com/a_b_c)**":            3,
	} {
		same(t, sandbox.Message{Content: text}.Elements(), want)
	}
	w := newWorldWith(t, sandbox.Config{Unlimited: true})
	card := func(count int) string {
		return `{"embeds": [{"description": "` + strings.Repeat("**a** ", count) + `"}]}`
	}
	w.post(card(200))
	same(t, w.box.Violations(), nil)
	w.post(card(201))
	w.callback(w.hello(), 4, card(201)).is(204, 0)
	same(t, len(w.box.Violations()), 2)
}

func TestTheBotIsRemovedAndAddedBack(t *testing.T) {
	w := newWorld(t)
	w.register(`[{"name": "hello", "description": "d"}, {"name": "local", "description": "d", "integration_types": [0]}]`).is(200, 0)
	bot := w.connect("/gateway/")
	same(t, []string{bot.ask(identify("")), bot.next()}, []string{"READY", "GUILD_CREATE"})
	w.guild.RemoveBot()
	same(t, bot.next(), "GUILD_DELETE")
	w.send(w.channel, hello).is(403, 50001)
	w.hello() // it inherits the install for a user
	_, err := w.try(w.ana, "/local")
	same(t, errors.Is(err, sandbox.ErrHidden), true)

	w.guild.RestoreBot()
	same(t, bot.next(), "GUILD_CREATE")
	w.post(hello)
	w.must(w.try(w.ana, "/local"))
}

func TestTheChannelListLeavesOutWhatTheBotCannotView(t *testing.T) {
	w := newWorld(t)
	staff := w.guild.AddChannel("staff")
	staff.Deny(w.guild.ID, sandbox.ViewChannel)
	listed := w.call("GET /guilds/"+w.guild.ID+"/channels", "").is(200, 0).body
	same(t, []bool{strings.Contains(listed, `"league"`), strings.Contains(listed, `"staff"`)}, []bool{true, false})
	w.guild.SetOwner(w.bo)
	same(t, []bool{staff.VisibleTo(w.ana), staff.VisibleTo(w.bo)}, []bool{false, true})
}

func TestRemovedEmbedsStayRemoved(t *testing.T) {
	w := newWorld(t)
	const card = `{"embeds": [{"title": "Standings"}]}`
	post := w.post(card)
	w.box.RemoveEmbeds(post.ID)
	edited := w.call("PATCH /channels/"+w.channel.ID+"/messages/"+post.ID, card).is(200, 0).body
	if !strings.Contains(edited, `"embeds":[]`) || !strings.Contains(edited, `"flags":4`) {
		t.Errorf("the edited post is %s", edited)
	}
}
