package discord_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"

	"podium/bot/discord"
	"podium/bot/sandbox"
)

func TestACommandIsDecoded(t *testing.T) {
	w := newWorld(t)
	w.ana.SetNickname("Judge Ana")
	robot, judges := w.guild.AddBot("Dice"), w.guild.Role("Judges")
	next := w.intercept()
	in, _ := next(w.typing("/league create name:Winter League rounds:5 force:true user:@Dice role:@Judges channel:#league file:a.csv",
		sandbox.File{Name: "a.csv", Data: []byte("round,table")}))

	file := in.Resolved.Attachments[in.Options["file"]]
	everyone := discord.ViewChannel | discord.SendMessages | discord.SendMessagesInThreads | discord.ReadMessageHistory | 1<<31
	caller := everyone | discord.ManageEvents
	bot := everyone | discord.EmbedLinks | discord.AttachFiles | discord.CreatePrivateThreads | discord.PinMessages
	same(t, in, &discord.Interaction{
		ID: in.ID, Kind: discord.Command, Received: in.Received, GuildID: w.guild.ID, ChannelID: w.channel.ID,
		Caller: discord.User{ID: w.ana.ID, Name: "Judge Ana", Username: "ana_lima", Member: true},
		Roles:  []string{judges.ID}, Permissions: caller, AppPermissions: bot, AttachmentLimit: discord.MaxFileSize,
		Path: "league create",
		Options: map[string]string{
			"name": "Winter League", "rounds": "5", "force": "true",
			"user": robot.ID, "role": judges.ID, "channel": w.channel.ID, "file": file.ID,
		},
		Resolved: discord.Resolved{
			Users:       map[string]discord.User{robot.ID: {ID: robot.ID, Name: "Dice", Username: "Dice", Bot: true, Member: true}},
			Roles:       map[string]discord.Role{judges.ID: {ID: judges.ID, Name: "Judges", Permissions: int64(discord.ManageEvents)}},
			Channels:    map[string]discord.Channel{w.channel.ID: {ID: w.channel.ID, Name: "league", Permissions: caller, AppPermissions: bot}},
			Attachments: map[string]discord.Attachment{file.ID: {ID: file.ID, Name: "a.csv", Size: 11, URL: file.URL}},
		},
	})
	w.noToken(fmt.Sprintf("%+v %#v", in, *in))
	var restored discord.Resolved // as a question keeps it until it is answered
	stored, err := json.Marshal(in.Resolved)
	w.ok(errors.Join(err, json.Unmarshal(stored, &restored)))
	same(t, restored, in.Resolved)

	data, err := w.client.Download(t.Context(), file, 11)
	w.ok(err)
	same(t, string(data), "round,table")
	for _, file.Size = range []int{11, 1} { // the stated size is not trusted
		_, err = w.client.Download(t.Context(), file, 10)
		w.fails(err, discord.TooLarge)
	}
	file.URL += "0"
	_, err = w.client.Download(t.Context(), file, 11)
	w.fails(err, discord.Gone)

	robot.Leave()
	in, _ = next(w.typing("/league create user:@Dice"))
	same(t, in.Resolved.Users[robot.ID].Member, false)
}

func TestAConversationInAThread(t *testing.T) {
	w := newWorld(t)
	ctx, next, parent := t.Context(), w.intercept(), w.channel
	threadID, err := w.client.CreateThread(ctx, parent.ID, "Table 1")
	w.ok(err)
	w.ok(w.client.AddThreadMember(ctx, threadID, w.ana.ID))
	w.channel = parent.Threads()[0]

	in, answer := next(w.typing("/hello"))
	same(t, []string{in.ChannelID, in.ParentID}, []string{threadID, parent.ID})
	w.ok(w.client.DeferReply(ctx, in))
	w.ok(w.client.EditReply(ctx, in, rich))
	reply := answer().Message
	same(t, []bool{reply.Ephemeral, len(reply.Files) == 1}, []bool{true, true})

	in, answer = next(func() (sandbox.Answer, error) { return w.ana.Choose(ctx, reply, "winner", "Ana") })
	same(t, fmt.Sprint(in.Kind, in.CustomID, in.Values, in.MessageID, in.MessageEphemeral),
		fmt.Sprint(discord.Component, "winner", []string{"1"}, reply.ID, true))
	w.ok(w.client.DeferUpdate(ctx, in))
	w.ok(w.client.FollowUp(ctx, in, hello))
	followUp := answer()
	same(t, []bool{followUp.Deferred, followUp.Updated, followUp.Message.Ephemeral}, []bool{true, false, true})

	in, answer = next(func() (sandbox.Answer, error) { return w.ana.Press(ctx, reply, "Join") })
	w.ok(w.client.OpenModal(ctx, in, discord.Modal{CustomID: "form", Title: "Join", Inputs: []discordgo.TextInput{
		{CustomID: "zone", Label: "Time zone", Style: discordgo.TextInputShort, Required: true}, {CustomID: "deck", Label: "Deck", Style: discordgo.TextInputParagraph},
	}}))
	modal := answer().Modal

	in, answer = next(func() (sandbox.Answer, error) { return w.ana.Submit(ctx, modal, map[string]string{"Time zone": "UTC"}) })
	same(t, in.Fields, map[string]string{"zone": "UTC", "deck": ""})
	w.ok(w.client.Update(ctx, in, hello))
	updated := answer().Message
	same(t, fmt.Sprint(updated.ID, updated.Text(), len(updated.Rows)+len(updated.Files)), fmt.Sprint(reply.ID, "Hello", 0))
}

func TestSuggestions(t *testing.T) {
	w := newWorld(t)
	next := w.intercept()
	for offered, shown := range map[int]int{0: 0, 30: 25} {
		for _, option := range []string{"rounds", "player"} {
			in, answer := next(func() (sandbox.Answer, error) {
				return w.ana.Autocomplete(t.Context(), w.channel, "/league create name:x "+option+":")
			})
			same(t, in.Focused, option)
			same(t, in.Options, map[string]string{"name": "x", option: ""})
			w.ok(w.client.Suggest(t.Context(), in, slices.Repeat([]discord.Choice{{Name: "Five", Value: "5"}}, offered)))
			same(t, len(answer().Choices), shown)
		}
	}
}

func TestAnAnswerSurvivesAFault(t *testing.T) {
	w := newWorld(t)
	next := w.intercept()
	for i, fault := range []sandbox.Fault{{Status: 502}, {Status: 502, After: true}, {After: true}, {Times: 2}} {
		in, answer := next(w.typing("/hello"))
		w.box.Inject(fault)
		w.ok(w.client.Reply(t.Context(), in, rich))
		same(t, string(answer().Message.Files[0].Data), "picture")
		same(t, len(w.channel.Messages(w.ana)), i+1)
	}
}

func TestFailedAnswersNeverShowTheToken(t *testing.T) {
	w := newWorld(t)
	in, _ := w.intercept()(w.typing("/hello"))
	for _, fault := range []sandbox.Fault{{}, {Status: 429}, {Status: 502}} {
		fault.Times = -1
		w.box.Inject(fault)
		err := w.client.Reply(t.Context(), in, hello)
		w.noToken(fmt.Sprintf("%v %#v", err, w.fails(err, discord.RetryLater)))
		w.box.ClearFaults()
	}
}

func TestLateAndSecondAnswers(t *testing.T) {
	var minutes atomic.Int64
	start := time.Now()
	now := func() time.Time { return start.Add(time.Duration(minutes.Load()) * time.Minute) }
	w := newWorldWith(t, sandbox.Config{Now: now}, discord.Config{})
	w.provokes = true
	next := w.intercept()
	answered, _ := next(w.typing("/hello"))
	late, _ := next(w.typing("/hello"))
	w.ok(w.client.Reply(t.Context(), answered, hello))
	w.fails(w.client.Reply(t.Context(), answered, hello), discord.AlreadyAnswered)
	minutes.Store(16)
	w.fails(w.client.Reply(t.Context(), late, hello), discord.Gone)
	w.fails(w.client.EditReply(t.Context(), answered, hello), discord.Gone)
	w.send(w.channel.ID, hello) // that 401 was not about the bot's token
}

func TestOneStuckEditHoldsUpNoOther(t *testing.T) {
	w := newWorldWith(t, sandbox.Config{}, discord.Config{Timeout: time.Hour})
	next := w.intercept()
	stuck, _ := next(w.typing("/hello"))
	w.ok(w.client.DeferReply(t.Context(), stuck))
	w.box.Inject(sandbox.Fault{Route: sandbox.EditReply, Hang: true})
	ctx, giveUp := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() { ended <- w.client.EditReply(ctx, stuck, hello) }()
	w.waitFor(func() bool { return w.box.Counters().ByRoute[sandbox.EditReply] == 1 })

	free, _ := next(w.typing("/hello"))
	w.ok(w.client.DeferReply(t.Context(), free))
	w.ok(w.client.EditReply(t.Context(), free, hello))
	giveUp()
	w.fails(<-ended, discord.RetryLater)
}

// BenchmarkRoundTrip is the whole way from a typed command to its reply, in the
// sandbox and the client together, across 1,000 servers.
func BenchmarkRoundTrip(b *testing.B) {
	w := newWorldWith(b, sandbox.Config{}, discord.Config{})
	var members []*sandbox.Member
	var channels []*sandbox.Channel
	for range 1000 {
		guild := w.box.AddGuild("Guild")
		members, channels = append(members, guild.AddMember("Bo")), append(channels, guild.AddChannel("league"))
	}
	w.serve(w.greet)
	var turn atomic.Int64
	b.ReportAllocs()
	b.SetParallelism(8)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			i := turn.Add(1) % 1000
			if _, err := members[i].Run(b.Context(), channels[i], "/hello"); err != nil {
				b.Error(err)
			}
		}
	})
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "interactions/s")
}
