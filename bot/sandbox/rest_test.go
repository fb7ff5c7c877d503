package sandbox_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"podium/bot/sandbox"
)

func TestWhoIsCalling(t *testing.T) {
	w := newWorld(t)
	w.call("GET /users/@me", "", "Authorization", sandbox.Token).is(401, 0)
	same(t, len(w.box.Violations()), 0)
	w.call("GET /users/@me", "", "User-Agent", "Go").is(403, 40333)
	w.call("POST /channels/"+w.channel.ID+"/messages", hello, "Content-Type", "text/plain").is(400, 50035)
	w.call("GET /channels/league", "").is(400, 50035)
	w.call("PUT /channels/1/pins/2", "").is(404, 0)
	same(t, len(w.box.Violations()), 4)
	same(t, w.box.Counters().Invalid, 2)
}

func TestPermissionsFollowDiscordsOrder(t *testing.T) {
	w := newWorld(t)
	post := w.post(hello)
	for permission, request := range map[string]func() result{
		"Send Messages":          func() result { return w.send(w.channel, hello) },
		"embed-links":            func() result { return w.send(w.channel, `{"embeds": [{"title": "t"}]}`) },
		"PIN_MESSAGES":           func() result { return w.call("PUT /channels/"+w.channel.ID+"/messages/pins/"+post.ID, "") },
		"Create Private Threads": w.createThread,
	} {
		bit, err := sandbox.ParsePermissions(permission)
		w.ok(err)
		w.channel.Deny(w.guild.Everyone.ID, bit)
		request().is(403, 50013)
		w.channel.Allow(w.guild.BotRole.ID, bit)
		same(t, request().Code, 0)
		w.channel.Deny(sandbox.BotID, bit)
		request().is(403, 50013)
		w.channel.Allow(sandbox.BotID, bit)
	}
	w.channel.Deny(sandbox.BotID, sandbox.ReadMessageHistory)
	same(t, w.call("GET /channels/"+w.channel.ID+"/messages", "").body, "[]")
	w.channel.Deny(sandbox.BotID, sandbox.ViewChannel)
	w.send(w.channel, hello).is(403, 50001)
	w.guild.BotRole.SetPermissions(sandbox.Administrator)
	w.send(w.channel, hello).is(200, 0)
	same(t, w.box.Violations(), nil)
	if _, err := sandbox.ParsePermissions("Send Mail"); err == nil {
		t.Error("an unknown permission passes")
	}
}

func TestThreads(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Unlimited: true, ThreadCap: 1})
	thread := w.guild.Channel(w.createThread().is(200, 0).ID)
	w.createThread().is(400, 160006)
	w.channel.Deny(sandbox.BotID, sandbox.SendMessages) // has no say in a thread
	message := "/channels/" + thread.ID + "/messages/" + w.send(thread, hello).is(200, 0).ID
	add := func(m *sandbox.Member) result { return w.call("PUT /channels/"+thread.ID+"/thread-members/"+m.ID, "") }

	same(t, len(thread.Messages(w.ana)), 0)
	add(w.ana).is(204, 0)
	add(w.ana).is(204, 0)
	same(t, []int{len(thread.Messages(w.ana)), len(thread.Members())}, []int{1, 1})
	w.channel.Deny(w.bo.ID, sandbox.ViewChannel)
	add(w.bo).is(403, 50001)
	w.bo.Leave()
	add(w.bo).is(404, 10007)

	thread.Archive(false)
	w.call("PATCH "+message, hello).is(400, 50083)
	add(w.ana).is(400, 50083)
	other := w.guild.Channel(w.createThread().is(200, 0).ID)
	w.send(thread, hello).is(400, 160006)
	other.Delete()
	w.send(thread, hello).is(200, 0)
	same(t, thread.Archived(), false)

	thread.Archive(true)
	w.send(thread, hello).is(403, 160005)
	w.channel.Deny(sandbox.BotID, sandbox.SendMessagesInThreads)
	w.send(thread, hello).is(403, 50013)
	w.channel.Delete()
	w.send(thread, hello).is(404, 10003)
	same(t, w.box.Violations(), nil)
}

func TestThePinCap(t *testing.T) {
	w := newWorld(t)
	pin := func() result {
		return w.call("PUT /channels/"+w.channel.ID+"/messages/pins/"+w.ana.Say(w.channel, "x").ID, "")
	}
	for range 250 {
		pin().is(204, 0)
	}
	pin().is(400, 30003)
	w.box.DeleteMessage(w.channel.Messages(nil)[7].ID)
	pin().is(204, 0)
}

func TestEditsLeaveWhatTheyDoNotName(t *testing.T) {
	w := newWorld(t)
	before := w.post(`{"content": "old", "embeds": [{"title": "kept"}]}`)
	edit := "PATCH /channels/" + w.channel.ID + "/messages/"
	w.call(edit+before.ID, `{"content": "new", "embeds": null}`).is(200, 0)
	w.call(edit+before.ID, `{"content": "", "embeds": []}`).is(400, 50006)
	w.call(edit+w.ana.Say(w.channel, "mine").ID, hello).is(403, 50005)
	after, _ := w.box.Message(before.ID)
	same(t, fmt.Sprint(before.Text(), after.Text(), after.Edits), "old\nkeptnew\nkept1")
}

func TestANonceLastsAFewMinutes(t *testing.T) {
	w := newWorld(t)
	const enforced = `{"content": "x", "nonce": "n", "enforce_nonce": true}`
	first := w.post(enforced).ID
	same(t, w.post(enforced).ID, first)
	same(t, strings.Contains(w.call("GET /channels/"+w.channel.ID+"/messages", "").body, "nonce"), false)
	w.advance(5 * time.Minute)
	w.post(enforced)
	w.post(`{"content": "x", "nonce": "n"}`)
	same(t, len(w.channel.Messages(nil)), 3)
}

func TestWhoIsPinged(t *testing.T) {
	w := newWorld(t)
	judges := w.guild.Role("@judges")
	content := fmt.Sprintf(`"content": "@here <@%s> <@&%s>", "embeds": [{"description": "<@%s>"}]`, w.ana.ID, judges.ID, w.bo.ID)
	pinged := func(allowed string) []string {
		post := w.post("{" + content + allowed + "}")
		return append(post.Pinged, post.PingedRoles...)
	}
	same(t, pinged(""), []string{w.ana.ID})
	judges.SetMentionable(true)
	same(t, pinged(""), []string{w.ana.ID, judges.ID})
	same(t, pinged(`, "allowed_mentions": {"parse": []}`), nil)
	judges.SetMentionable(false)
	same(t, pinged(""), []string{w.ana.ID})
	w.channel.Allow(sandbox.BotID, sandbox.MentionEveryone)
	w.channel.Deny(w.ana.ID, sandbox.ViewChannel)
	same(t, pinged(""), []string{w.guild.ID, judges.ID})
}

func TestARouteLimitIsPerChannel(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{RouteWindow: time.Hour})
	for remaining := 4; remaining >= 0; remaining-- {
		same(t, w.send(w.channel, hello).is(200, 0).header.Get("X-RateLimit-Remaining"), fmt.Sprint(remaining))
	}
	refused := w.send(w.channel, hello).is(429, 0)
	same(t, refused.header.Get("X-RateLimit-Scope"), "user")
	same(t, strings.Contains(refused.body, `"retry_after":3`), true)
	w.send(w.guild.AddChannel("other"), hello).is(200, 0)
	same(t, []int{len(w.channel.Messages(nil)), w.box.Counters().RateLimited}, []int{5, 1})
}

func TestTheGlobalLimitSparesInteractions(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{})
	for tries := 0; w.call("GET /users/@me", "").header.Get("X-RateLimit-Global") != "true"; tries++ {
		if tries == 1000 {
			t.Fatal("never limited")
		}
	}
	w.callback(w.hello(), 4, hello).is(204, 0)
	same(t, []int{w.box.Counters().PeakRate, len(w.box.Violations())}, []int{51, 1})
}

func TestFaultsHitWhatTheyName(t *testing.T) {
	w := newWorld(t)
	other := w.guild.AddChannel("other")
	w.box.Inject(sandbox.Fault{Route: sandbox.SendMessage, ChannelID: other.ID, Status: 502, Times: 2})
	w.box.Inject(sandbox.Fault{ChannelID: other.ID, Status: 500, After: true, Times: -1})
	w.post(hello)
	for _, status := range []int{502, 502, 500, 500} {
		w.send(other, hello).is(status, 0)
	}
	w.box.ClearFaults()
	w.send(other, hello).is(200, 0)
	same(t, len(other.Messages(nil)), 3)
}

func TestOnlyTheLatestIsKept(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Unlimited: true, Keep: 3})
	first := w.post(hello)
	for range 10 {
		w.post(hello)
		w.callback(w.hello(), 4, `{"content": "x", "flags": 64}`).is(204, 0)
	}
	_, kept := w.box.Message(first.ID)
	same(t, kept, false)
	same(t, []int{len(w.channel.Messages(w.bo)), len(w.channel.Messages(w.ana))}, []int{3, 6})
}
