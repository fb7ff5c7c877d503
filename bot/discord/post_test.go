package discord_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

var rich = discord.Message{
	Content: "Round 1 ",
	Embeds: []*discordgo.MessageEmbed{{
		Title: "Pairings", Description: "Table 1", Color: 0x5865F2,
		Footer: &discordgo.MessageEmbedFooter{Text: "Page 1"}, Image: &discordgo.MessageEmbedImage{URL: "attachment://bracket.png"},
		Fields: []*discordgo.MessageEmbedField{{Name: "Bye", Value: "Cy", Inline: true}},
	}},
	Rows: []discordgo.ActionsRow{
		{Components: []discordgo.MessageComponent{discordgo.Button{Label: "Join", CustomID: "join"}, discordgo.Button{Label: "Rules", URL: "https://example.com", Style: discordgo.LinkButton}}},
		{},
		{Components: []discordgo.MessageComponent{discordgo.SelectMenu{CustomID: "winner", Options: []discordgo.SelectMenuOption{{Label: "Ana", Value: "1"}}}}},
	},
	Files: []discord.File{{Name: "bracket.png", Data: []byte("picture")}},
}

func TestNewChecksItsConfig(t *testing.T) {
	for _, test := range []struct{ token, url, want string }{
		{" \n", "", "DISCORD_TOKEN"},
		{"top secret", "", "DISCORD_TOKEN"},
		{"secret", "discord.com", "PODIUM_DISCORD_URL"},
		{"secret", "ftp://name:secret@host", "PODIUM_DISCORD_URL"},
	} {
		_, err := discord.New(discord.Config{Token: test.token, URL: test.url})
		if err == nil || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%+v: %v", test, err)
		}
	}
}

func TestTokenAndURLWorkAsPeoplePasteThem(t *testing.T) {
	w := newWorld(t)
	client, err := discord.New(discord.Config{Token: `"Bot ` + sandbox.Token + "\"\n", URL: w.box.URL() + "/"})
	w.ok(err)
	application, err := client.Application(t.Context())
	w.ok(err)
	same(t, application, discord.Application{ID: sandbox.ApplicationID, Name: sandbox.BotName, PublicKey: w.box.PublicKey()})
	same(t, application.InviteURL(discord.PinMessages),
		"https://discord.com/oauth2/authorize?client_id=900000000000000001&scope=bot+applications.commands&permissions=2251799813685248")
	w.ok(client.RegisterCommands(t.Context(), application.ID, []byte(commands)))
	same(t, w.box.Commands()[1].Name, "league")
}

func TestAnEditReplacesEveryPart(t *testing.T) {
	w := newWorld(t)
	id := w.send(w.channel.ID, rich)
	w.ok(w.client.Edit(t.Context(), w.channel.ID, id, rich))
	w.ok(w.client.Pin(t.Context(), w.channel.ID, id))
	got, _ := w.box.Message(id)
	same(t, got.Text(), "Round 1\nPairings\nTable 1\nBye\nCy\nPage 1")
	same(t, got.Files, []sandbox.File{{Name: "bracket.png", Data: []byte("picture")}})
	same(t, len(got.Components()), 3)
	same(t, got.Pinned, true)

	w.ok(w.client.Edit(t.Context(), w.channel.ID, id, hello))
	got, _ = w.box.Message(id)
	same(t, got.Text(), "Hello")
	same(t, len(got.Rows)+len(got.Files), 0)
}

func TestOnlyTheNamedArePinged(t *testing.T) {
	w := newWorld(t)
	w.channel.Allow(sandbox.BotID, sandbox.MentionEveryone)
	bo, judges := w.guild.AddMember("Bo"), w.guild.Role("Judges")
	message := discord.Message{Content: fmt.Sprintf("@everyone <@%s> <@%s> <@&%s>", w.ana.ID, bo.ID, judges.ID)}
	silent, _ := w.box.Message(w.send(w.channel.ID, message))
	same(t, len(silent.Pinged)+len(silent.PingedRoles), 0)

	message.PingUsers, message.PingRoles = []string{bo.ID, bo.ID, ""}, []string{judges.ID}
	for range 200 {
		message.PingUsers = append(message.PingUsers, w.guild.AddMember("Unmentioned").ID)
	}
	loud, _ := w.box.Message(w.send(w.channel.ID, message))
	same(t, loud.Pinged, []string{bo.ID})
	same(t, loud.PingedRoles, []string{judges.ID})
}

func TestAKeyStopsADoublePost(t *testing.T) {
	w := newWorld(t)
	long := strings.Repeat("league 12 round 3 ", 5)
	for _, key := range []string{long + "a", long + "a", long + "b", "", ""} {
		_, err := w.client.Send(t.Context(), w.channel.ID, key, hello)
		w.ok(err)
	}
	same(t, len(w.channel.Messages(nil)), 4)
}

func TestAFailedPostIsNeverRepeatedAndCanBeFound(t *testing.T) {
	for _, fault := range []sandbox.Fault{
		{Status: 502}, {Status: 502, After: true}, {Status: 500, After: true}, {Status: 504}, {After: true}, {},
	} {
		t.Run(fmt.Sprint(fault.Status, fault.After), func(t *testing.T) {
			w := newWorld(t)
			w.ana.Say(w.channel, "Round 1")
			w.box.Inject(fault)
			_, err := w.client.Send(t.Context(), w.channel.ID, "key", rich)
			w.fails(err, discord.Uncertain)
			same(t, w.box.Counters().ByRoute[sandbox.SendMessage], 1)

			want := ""
			if fault.After {
				want = w.channel.Messages(nil)[1].ID
			}
			w.send(w.channel.ID, discord.Message{Content: "Round 1"})
			for range 150 {
				w.ana.Say(w.channel, "chatter")
			}
			found, err := w.client.FindMessage(t.Context(), w.channel.ID, "key", rich.Fingerprint(), time.Now().Add(-time.Hour))
			w.ok(err)
			same(t, found, want)
		})
	}
}

func TestAnOlderLookalikeIsNotFound(t *testing.T) {
	w := newWorld(t)
	w.send(w.channel.ID, hello)
	_, err := w.client.CreateThread(t.Context(), w.channel.ID, "Table 1")
	w.ok(err)
	later := time.Now().Add(time.Minute)
	message, err := w.client.FindMessage(t.Context(), w.channel.ID, "key", hello.Fingerprint(), later)
	w.ok(err)
	thread, err := w.client.FindThread(t.Context(), w.guild.ID, w.channel.ID, "Table 1", later)
	w.ok(err)
	same(t, message+thread, "")
}

// stub is a client of a server that says things which the sandbox does not.
func stub(t *testing.T, handler http.HandlerFunc) *discord.Client {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client, err := discord.New(discord.Config{Token: sandbox.Token, URL: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	return client
}

func TestHistoryWithNewComponentsAndLinkPreviews(t *testing.T) {
	client := stub(t, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "@me") {
			fmt.Fprint(w, `{"id": "7"}`)
			return
		}
		fmt.Fprint(w, `[
		 {"id": "4", "author": {"id": "8"}, "nonce": 5, "components": [{"type": 17, "components": [{"type": 10, "content": "x"}]}]},
		 {"id": "3", "author": {"id": "8"}, "content": "Hello"},
		 {"id": "2", "author": {"id": "7"}, "content": "Hello", "nonce": "another post's"},
		 {"id": "1", "author": {"id": "7"}, "content": "Hello", "embeds": [{"url": "https://example.com", "title": "Preview"}]}]`)
	})
	found, err := client.FindMessage(t.Context(), "9", "key", hello.Fingerprint(), time.Time{})
	same(t, fmt.Sprint(found, err), "1<nil>")
}

func TestAProxysAnswers(t *testing.T) {
	w := &world{TB: t}
	for status, kind := range map[int]discord.ErrorKind{
		200: discord.Uncertain, 302: discord.Bug, 404: discord.Bug, 429: discord.RetryLater, 502: discord.Uncertain,
	} {
		client := stub(t, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Retry-After", "3600")
			w.WriteHeader(status)
			fmt.Fprint(w, "<html>")
		})
		_, err := client.Send(t.Context(), "1", "", hello)
		if failure := w.fails(err, kind); status == 429 {
			same(t, failure.RetryAfter, time.Hour)
		}
	}
	echo := stub(t, func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, fmt.Sprintf(`{"message": %q}`, r.Header.Get("Authorization")), http.StatusBadRequest)
	})
	_, err := echo.Send(t.Context(), "1", "", hello)
	same(t, err.Error(), "send message: Bot [token] (HTTP 400, code 0)")
}

func TestFailuresAreClassified(t *testing.T) {
	for name, test := range map[string]struct {
		cause func(w *world, id string)
		kind  discord.ErrorKind
		code  int
	}{
		"no view":         {func(w *world, _ string) { w.channel.Deny(sandbox.BotID, sandbox.ViewChannel) }, discord.NoPermission, 50001},
		"no files":        {func(w *world, _ string) { w.channel.Deny(sandbox.BotID, sandbox.AttachFiles) }, discord.NoPermission, 50013},
		"deleted channel": {func(w *world, _ string) { w.channel.Delete() }, discord.Gone, discord.CodeUnknownChannel},
		"deleted message": {func(w *world, id string) { w.box.DeleteMessage(id) }, discord.Gone, discord.CodeUnknownMessage},
		"reset token":     {func(w *world, _ string) { w.box.RevokeToken() }, discord.BadToken, 0},
		"outage":          {func(w *world, _ string) { w.box.Inject(sandbox.Fault{Status: 503}) }, discord.RetryLater, 0},
		"rate limit":      {func(w *world, _ string) { w.box.Inject(sandbox.Fault{Status: 429}) }, discord.RetryLater, 0},
		"AutoMod":         {func(w *world, _ string) { w.box.Inject(sandbox.Fault{Status: 400, Code: 200000}) }, discord.Refused, 200000},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			id := w.send(w.channel.ID, hello)
			test.cause(w, id)
			same(t, w.fails(w.client.Edit(t.Context(), w.channel.ID, id, rich), test.kind).Code, test.code)
			same(t, strings.Count(w.log.String(), "kind="+string(test.kind)), 1)
		})
	}
}

func TestOurOwnMistakesSayWhatIsWrong(t *testing.T) {
	w := newWorld(t)
	w.provokes = true
	_, err := w.client.Send(t.Context(), w.channel.ID, "", discord.Message{Content: strings.Repeat("x", discord.MaxContent+1)})
	same(t, strings.Contains(w.fails(err, discord.Bug).Message, "content has a length of 2001"), true)
	_, err = w.client.Send(t.Context(), w.channel.ID, "", discord.Message{Files: []discord.File{{Name: "a", Data: make([]byte, discord.MaxFileSize+1)}}})
	w.fails(err, discord.TooLarge)
	err = w.client.RegisterCommands(t.Context(), sandbox.ApplicationID, []byte("[{"))
	w.fails(err, discord.Bug)
}

func TestAPostThatNeverLeftIsSafeToRetry(t *testing.T) {
	w := newWorld(t)
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := w.client.Send(ended, w.channel.ID, "", hello)
	w.fails(err, discord.RetryLater)

	server := httptest.NewServer(nil)
	server.Close()
	client, err := discord.New(discord.Config{Token: sandbox.Token, URL: server.URL})
	w.ok(err)
	_, err = client.Send(t.Context(), w.channel.ID, "", hello)
	w.fails(err, discord.RetryLater)
}

func TestARequestTimesOut(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{}, discord.Config{Timeout: 50 * time.Millisecond})
	w.box.Inject(sandbox.Fault{Hang: true})
	_, err := w.client.Send(t.Context(), w.channel.ID, "", hello)
	w.fails(err, discord.Uncertain)
	same(t, errors.Is(err, context.DeadlineExceeded), true)
}

func TestThreads(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Unlimited: true, ThreadCap: 1}, discord.Config{Unpaced: true})
	ctx := t.Context()
	w.box.Inject(sandbox.Fault{Status: 502, After: true})
	_, err := w.client.CreateThread(ctx, w.channel.ID, "Table 1")
	w.fails(err, discord.Uncertain)
	id, err := w.client.FindThread(ctx, w.guild.ID, w.channel.ID, "Table 1", time.Now().Add(-time.Hour))
	w.ok(err)
	same(t, id, w.channel.Threads()[0].ID)
	_, err = w.client.CreateThread(ctx, w.channel.ID, "Table 2")
	w.fails(err, discord.ThreadCap)

	w.ok(w.client.Archive(ctx, id))
	w.ok(w.client.Archive(ctx, id))
	thread, err := w.client.Channel(ctx, id)
	w.ok(err)
	same(t, fmt.Sprint(thread.Name, thread.ParentID, thread.ThreadMetadata.Archived), fmt.Sprint("Table 1", w.channel.ID, true))
	w.fails(w.client.AddThreadMember(ctx, id, w.ana.ID), discord.Archived)
	w.ok(w.client.Unarchive(ctx, id))
	w.ok(w.client.AddThreadMember(ctx, id, w.ana.ID))
	same(t, w.channel.Threads()[0].VisibleTo(w.ana), true)
}

func TestLookingUpMembers(t *testing.T) {
	w := newWorld(t)
	user, err := w.client.Member(t.Context(), w.guild.ID, w.ana.ID)
	w.ok(err)
	same(t, user, discord.User{ID: w.ana.ID, Name: "Ana Lima", Username: "ana_lima", Member: true})
	w.ana.Leave()
	user, err = w.client.Member(t.Context(), w.guild.ID, w.ana.ID)
	w.ok(err)
	same(t, user.Member, false)
	// A bot that was kicked must not conclude that everyone has left.
	w.guild.Bot.Leave()
	_, err = w.client.Member(t.Context(), w.guild.ID, w.ana.ID)
	w.fails(err, discord.Gone)
}

func TestABurstStaysWithinTheRateLimits(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{RouteWindow: 200 * time.Millisecond}, discord.Config{})
	var posts sync.WaitGroup
	for range 5 {
		channel := w.guild.AddChannel("busy")
		for range 12 {
			posts.Go(func() {
				if _, err := w.client.Send(t.Context(), channel.ID, "", hello); err != nil {
					t.Error(err)
				}
			})
		}
	}
	posts.Wait()
	if counters := w.box.Counters(); counters.PeakRate > 50 || counters.RateLimited > 0 || counters.Requests != 60 {
		t.Errorf("%+v", counters)
	}
}

func TestAShortRateLimitIsSatOutAndALongOneReturned(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{}, discord.Config{})
	w.box.Inject(sandbox.Fault{Status: 429, RetryAfter: time.Millisecond, Times: 2})
	w.send(w.channel.ID, hello)

	w.box.Inject(sandbox.Fault{Status: 429, RetryAfter: time.Hour})
	for range 3 {
		_, err := w.client.Send(t.Context(), w.channel.ID, "", hello)
		same(t, w.fails(err, discord.RetryLater).RetryAfter.Round(time.Minute), time.Hour)
	}
	same(t, w.box.Counters().Requests, 4)
	w.send(w.guild.AddChannel("other").ID, hello)
}

func TestAGlobalPauseHoldsPostsButNotReplies(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{}, discord.Config{})
	w.serve(w.greet)
	w.box.Inject(sandbox.Fault{Status: 429, RetryAfter: time.Hour, Global: true})
	for _, name := range []string{"one", "two"} {
		_, err := w.client.Send(t.Context(), w.guild.AddChannel(name).ID, "", hello)
		w.fails(err, discord.RetryLater)
	}
	same(t, w.box.Counters().ByRoute[sandbox.SendMessage], 1)
	same(t, w.hello().Message.Content, "Hello")
}

func TestARejectedTokenIsNotTriedAgainAtOnce(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{}, discord.Config{})
	w.box.RevokeToken()
	for range 3 {
		_, err := w.client.Application(t.Context())
		w.fails(err, discord.BadToken)
		same(t, strings.Contains(err.Error(), "DISCORD_TOKEN"), true)
	}
	same(t, w.box.Counters().Invalid, 1)
}

func TestPermissionsAndLength(t *testing.T) {
	wanted := discord.SendMessages | discord.EmbedLinks | discord.PinMessages
	same(t, discord.SendMessages.Missing(wanted).String(), "Embed Links, Pin Messages")
	same(t, discord.SendMessages.Has(wanted), false)
	same(t, discord.Administrator.Has(wanted), true)
	same(t, discord.Length("aé😀\xff"), 5)
}

func TestDroppedEmbedsAreNoticed(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{Unlimited: true}, discord.Config{Unpaced: true})
	w.channel.Deny(sandbox.BotID, sandbox.EmbedLinks)
	id, err := w.client.Send(t.Context(), w.channel.ID, "", rich)
	w.fails(err, discord.EmbedsDropped)
	w.fails(w.client.Edit(t.Context(), w.channel.ID, id, rich), discord.EmbedsDropped)
	w.ok(w.client.Delete(t.Context(), w.channel.ID, id))
	same(t, len(w.channel.Messages(nil)), 0)
}

func TestAChannelWithoutPrivateThreads(t *testing.T) {
	w := newWorld(t)
	_, err := w.client.CreateThread(t.Context(), w.guild.AddAnnouncementChannel("news").ID, "Table 1")
	w.fails(err, discord.WrongChannelType)
}

func TestALongWaitForAThreadHoldsUpNothingElse(t *testing.T) {
	start := time.Now()
	w := newWorldWith(t, sandbox.Config{Now: func() time.Time { return start }}, discord.Config{})
	w.box.SetQuota(sandbox.NewThreads, 1)
	open, err := w.client.CreateThread(t.Context(), w.channel.ID, "Table 1")
	w.ok(err)
	for range 3 {
		_, err = w.client.CreateThread(t.Context(), w.channel.ID, "Table 2")
		same(t, w.fails(err, discord.RetryLater).RetryAfter.Round(time.Minute), 5*time.Minute)
	}
	same(t, w.box.Counters().ByRoute[sandbox.CreateThread], 2)
	w.send(open, hello)
	w.send(w.channel.ID, hello)
	_, err = w.client.CreateThread(t.Context(), w.box.AddGuild("Other").AddChannel("league").ID, "Table 1")
	w.ok(err)
}

// A post that an earlier release was unsure of is looked for by this.
func TestAFingerprintIsStable(t *testing.T) { same(t, rich.Fingerprint(), "YpJ7AMnmtzM4HKih8HRUxUfn") }
